//! Words that write a number as a text, in a chosen form.

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::Result;
use crate::value::{Number, Value, WriteNumber};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("fixed", "x places -- s", "A number or a quantity as a text with just that many decimal places, rounded as `roundto` does.",
        &[("2.5 2 fixed", "2.50"), ("pi 4 fixed", "3.1416")], Function(fixed)),
    Word::new("hex", "n -- s", "An integer as a text in base 16.",
        &[("255 hex", "0xff")], Function(|call| in_base(call, 16))),
    Word::new("oct", "n -- s", "An integer as a text in base 8.",
        &[("493 oct", "0o755")], Function(|call| in_base(call, 8))),
    Word::new("bin", "n -- s", "An integer as a text in base 2.",
        &[("-5 bin", "-0b101")], Function(|call| in_base(call, 2))),
    Word::new("exact", "x -- s", "An exact number as a text, in full however long: `p/q`, or an integer.",
        &[("0.75 exact", "3/4"), ("2 -150 ^ exact len", "48")], Function(exact)),
    Word::new("from-recipe", "s -- x", "Rebuilds a real from the text that `save` writes for it: its recipe, or its value and error.",
        &[("\"2 sqrt @ @0 *\" from-recipe", "2"), ("\"3.14159±0.001\" from-recipe", "3.14")],
        Function(|call| Ok(Number::from_recipe(call.text(0)?, call.math())?.into()))),
];

fn fixed(call: &mut Call) -> Result<Value> {
    call.integer(1)?;
    let (places, mut text) = (call.number(1)?, String::new());
    let write: WriteNumber = &|out, number| Ok(number.write_fixed(out, places, call.math())?);
    match call.args[0].write_numbers(&mut text, write)? {
        true => Ok(text.into()),
        false => Err(call.wrong(0, "a number")),
    }
}

fn in_base(call: &Call, base: u32) -> Result<Value> {
    let mut text = String::new();
    call.integer(0)?;
    call.number(0)?
        .write_in_base(&mut text, base, call.math())?;
    Ok(text.into())
}

fn exact(call: &mut Call) -> Result<Value> {
    let mut text = String::new();
    call.number(0)?.write_exact(&mut text, call.math())?;
    Ok(text.into())
}
