//! Words that read and write JSON and tables.

use super::Action::{Function, Procedure};
use super::{Call, Word, export, read_json};
use crate::diagnostic::Result;
use crate::value::{Form, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("json", "s -- x", "The value that a JSON text spells. An object is a map, and numbers are read exactly.",
        &[("`{\"a\": [0.1, null]}` json", "[a: [0.1 null]]")], Function(json)),
    Word::new("to-json", "x -- s", "A value as compact JSON. A map whose keys are not all texts becomes a list of pairs.",
        &[("[a: [1/4 null]] to-json", "{\"a\":[0.25,null]}")], Function(|call| call.context.text(&call.args[0].to_form(Form::Json, call.context)?))),
    Word::new("to-csv", "rows -- s", "Lists, or maps under a header, as CSV. A text that a spreadsheet would run as a formula gets a `'` before it.",
        &[("[[\"a,b\" 1/4] [\"=1+1\" null]] to-csv trim", "\"a,b\",0.25\n'=1+1,")], Function(export::to_csv)),
    Word::new("table", "rows --", "Prints lists, or maps under a header, in aligned columns.",
        &[("[[\"figs\" 12] [\"pears\" 7]] table", "figs   12\npears   7")], Procedure(export::table)).with_effects(),
];

fn json(call: &mut Call) -> Result<Value> {
    let text = call.text(0)?;
    read_json(text, None, call.context, |error| {
        error.within(text.origin(), text, 1)
    })
}
