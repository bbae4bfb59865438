//! Words on quantities.

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::value::{Complex, Date, List, Quantity, Unit, Value, constant, split_numeral};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("to", "x unit -- y", "Converts a quantity to a unit, given as a text or as any quantity in it; or a date to a time zone. A plain number counts as an angle.",
        &[("60mph \"km/h\" to", "96.56064km/h"), ("98.6degF 1degC to", "37degC"),
          ("2024-03-01T12:30Z \"Europe/Paris\" to", "2024-03-01T13:30:00+01:00")], Function(to)),
    Word::new("magnitude", "x -- amount", "The number of a quantity, without its unit.",
        &[("1mi \"m\" to magnitude", "1609.344")], Function(magnitude)),
    Word::new("quantity", "s -- x", "The quantity that a text spells. A space may stand before its unit.",
        &[("\"2.5 km\" quantity 2 *", "5km")], Function(quantity)),
    Word::new("constant", "name -- x", "A physical constant, with its unit. `help constants` lists them.",
        &[("\"c\" constant", "299792458m/s")], Function(|call| constant(call.text(0)?, call.math()))),
];

/// What `change` makes of a value or, for a list, of each item.
pub(super) fn item_by_item(
    value: &Value,
    call: &Call,
    change: &dyn Fn(&Value) -> Result<Value>,
) -> Result<Value> {
    let Value::List(items) = value else {
        return change(value);
    };
    let changed = items.iter().map(|item| item_by_item(&item, call, change));
    Ok(List::try_gather(changed, call.context.budget())?.into())
}

/// The error for an item of the first input that is not what the word needs.
pub(super) fn wrong_item(call: &Call, item: &Value, wanted: &str) -> Diagnostic {
    let args = &mut call.args.to_vec();
    args[0] = item.clone();
    Call::new(call.name, call.effect, args, call.context).wrong(0, wanted)
}

fn to(call: &mut Call) -> Result<Value> {
    item_by_item(&call.args[0], call, &|value| {
        if let Some(date) = value.downcast::<Date>() {
            return date.in_zone(call.text(1)?);
        }
        let unit = match &call.args[1] {
            Value::Text(text) => Unit::parse(text, call.math())?,
            other if let Some(model) = other.downcast::<Quantity>() => model.unit.clone(),
            _ => return Err(call.wrong(1, "a text or a quantity")),
        };
        match Quantity::amount_of(value) {
            Some(_) => Quantity::convert(value, unit, call.context),
            None => Err(wrong_item(call, value, "a quantity or a date")),
        }
    })
}

fn magnitude(call: &mut Call) -> Result<Value> {
    item_by_item(&call.args[0], call, &|value| {
        let amount = Quantity::amount_of(value).cloned();
        amount.ok_or_else(|| wrong_item(call, value, "a quantity"))
    })
}

fn quantity(call: &mut Call) -> Result<Value> {
    let (text, math) = (call.scan_text(0)?.trim(), call.math());
    let (digits, unit) = split_numeral(text);
    let read = match Value::parse_number(text, math)? {
        None if !digits.is_empty() && unit.starts_with(char::is_whitespace) => {
            let amount = Value::parse_number(digits, math)?;
            (amount.map(|it| Quantity::value(it, Unit::parse(unit, math)?, math))).transpose()?
        }
        None => Value::parse(text, math)?,
        money => money,
    };
    read.filter(|value| Complex::of(value).is_none() && Quantity::amount_of(value).is_some())
        .ok_or_else(|| Diagnostic::new(format!("{} is not a number with a unit", quote(text))))
}
