//! What the TextMate and tree-sitter grammars share. The patterns suit the regex engines of both.

use reckon::commands::{self, takes};
use reckon::syntax::Takes;
use reckon::value::CURRENCIES;
use serde_json::Value as Json;

pub const NAME: &str = r"[\p{XID_Start}_][\p{XID_Continue}?-]*";

pub fn commands_taking(what: Takes) -> impl Iterator<Item = &'static str> {
    let names = commands::all().map(|it| it.name);
    names.filter(move |it| takes(it) == Some(what))
}

fn number() -> String {
    let digits = |class| format!("[{class}]+(?:_[{class}]+)*");
    let (ten, hex, octal, binary) = (digits("0-9"), digits("0-9a-f"), digits("0-7"), digits("01"));
    let decimal = format!(r"(?:{ten}(?:\.(?:{ten})?)?|\.{ten})(?:e[-−+]?{ten})?");
    format!("(?i:[-−]?(?:0x{hex}|0o{octal}|0b{binary}|{ten}/{ten}|{decimal}))")
}

/// A number with whatever may touch it, or a date. `marks` may group digits: in a list, no comma does.
pub fn literal(marks: &str) -> String {
    let (number, currency) = (number(), String::from_iter(CURRENCIES));
    let factor = format!(r"[\p{{Alphabetic}}°{currency}]+(?:\^-?[0-9]+|[²³])?");
    let unit = format!("/?{factor}(?:[*·/]{factor})*");
    let amount = format!("(?:[-−]?[0-9]+(?:[{marks}][0-9]+)+(?:[eE][-−+]?[0-9]+)?|{number})");
    let complex = format!("{number}(?:[-−+](?:{number})?)?i");
    let money = format!("[-−]?[{currency}]{amount}(?:[*/]{factor})*");
    let time = "[Tt][0-9]+(?:[:.][0-9]+)*(?:[Zz]|[-+][0-9]+(?::[0-9]+)?)?";
    let date = format!(r"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}(?:{time})?(?:\[[^\s\[\]]+\])?");
    format!(r"{date}|{money}|{complex}|\({complex}\){unit}|{amount}(?:%|{unit})?")
}

/// Compares a file in `grammar/` with what it should hold. With `REWRITE` set, writes it first.
pub fn assert_up_to_date(file: &str, expected: &Json) {
    let path = format!("{}/grammar/{file}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("REWRITE").is_some() {
        std::fs::write(&path, format!("{expected:#}\n")).unwrap();
    }
    let saved: Json = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(
        saved == *expected,
        "run `REWRITE=1 cargo test --test grammar`"
    );
}
