//! Makes the TextMate grammar from the tables. `REWRITE=1 cargo test --test grammar` writes it.

use reckon::commands::{self, takes};
use reckon::syntax::{KEYWORDS, Takes, is_name};
use reckon::value::CURRENCIES;
use reckon::words;
use serde_json::{Value as Json, json};

const PATH: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/grammar/vscode/reckon.tmLanguage.json"
);

/// One character of a bare token.
const BARE: &str = r#"[^\s\[\]{}()",]"#;
const NAME: &str = r"[\p{XID_Start}_][\p{XID_Continue}?-]*";

/// Any of `names`, in any letter case.
fn any(names: impl IntoIterator<Item = &'static str>) -> String {
    let escape = |it: char| format!("{}{it}", if it.is_ascii_punctuation() { "\\" } else { "" });
    let names = names
        .into_iter()
        .map(|name| String::from_iter(name.chars().map(escape)));
    format!("(?i:{})", Vec::from_iter(names).join("|"))
}

/// A rule for a whole token, or for its groups if it has several scopes.
fn token(pattern: &str, scopes: &[&str]) -> Json {
    let pattern = format!("(?<!{BARE})(?:{pattern})(?!{BARE})");
    match scopes {
        [scope] => json!({ "match": pattern, "name": format!("{scope}.reckon") }),
        _ => json!({ "match": pattern, "captures": groups(scopes) }),
    }
}

fn groups(scopes: &[&str]) -> Json {
    let group = |(scope, number): (_, usize)| {
        (
            number.to_string(),
            json!({ "name": format!("{scope}.reckon") }),
        )
    };
    scopes.iter().zip(1..).map(group).collect()
}

fn include(rule: &str) -> Json {
    json!({ "include": format!("#{rule}") })
}

fn number() -> String {
    let digits = |class| format!("[{class}]+(?:_[{class}]+)*");
    let (ten, hex, octal, binary) = (digits("0-9"), digits("0-9a-f"), digits("0-7"), digits("01"));
    let decimal = format!(r"(?:{ten}(?:\.(?:{ten})?)?|\.{ten})(?:e[-−+]?{ten})?");
    format!("(?i:[-−]?(?:0x{hex}|0o{octal}|0b{binary}|{ten}/{ten}|{decimal}))")
}

/// A number with whatever may touch it, or a date.
fn literal() -> String {
    let (number, currency) = (number(), format!("[{}]", String::from_iter(CURRENCIES)));
    let factor = format!(r"(?:[\p{{Alphabetic}}°]|{currency})+(?:\^-?[0-9]+|[²³])?");
    let unit = format!("/?{factor}(?:[*·/]{factor})*");
    let grouped = r"[-−]?[0-9]+(?:[.,][0-9]+){2,}";
    let complex = format!("{number}(?:[-−+](?:{number})?)?i");
    let money = format!("[-−]?{currency}(?:{grouped}|[0-9]+,[0-9]+|{number})(?:[*/]{factor})*");
    let date = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9:.]+(?:Z|[-+][0-9:]+)?(?:\[[^\s\]]+\])?)?";
    format!(r"{date}|{money}|{complex}|\({complex}\){unit}|(?:{grouped}|{number})(?:%|{unit})?")
}

fn rpn() -> Json {
    let (truths, keywords): (Vec<_>, Vec<_>) =
        (KEYWORDS.iter().map(|it| it.0)).partition(|it| matches!(*it, "true" | "false"));
    let (named, operators): (Vec<_>, Vec<_>) = words::names().partition(|it| is_name(it));
    let solvers = any(commands::SOLVERS.iter().map(|it| it.name));
    let nested = |open, close| json!({ "begin": open, "end": close, "patterns": [include("rpn")] });
    json!([
        { "match": format!("(?<!{BARE})`[^`]*`?"), "name": "string.quoted.other.reckon" },
        template(),
        include("shared"),
        {
            "begin": format!(r"(?<!{BARE})((?i:def))\s+({NAME})\s*\("),
            "beginCaptures": groups(&["storage.type.function", "entity.name.function"]),
            "end": r"\)|(?=\{)",
            "patterns": [include("shared"), token(NAME, &["variable.parameter"])],
        },
        token(&format!(r"((?i:def))\s+({NAME})"), &["storage.type.function", "entity.name.function"]),
        token(&format!(r"(->)\s+({NAME})"), &["keyword.operator.assignment", "variable.other"]),
        token(&any(truths), &["constant.language"]),
        token(&any(keywords), &["keyword.control"]),
        token(&format!("({})([-−+*×/÷^!])?", literal()), &["constant.numeric", "keyword.operator"]),
        token(&any(operators), &["keyword.operator"]),
        token(&any(named), &["support.function"]),
        token(&format!(r"({NAME})?((?:\.{NAME})+)"), &["variable.other", "variable.other.property"]),
        {
            "begin": format!(r"\(\s*({solvers})(?!{BARE})"),
            "beginCaptures": groups(&["support.class.command"]),
            "end": r"\)",
            "patterns": [include("arguments")],
        },
        nested(r"\[", r"\]"),
        nested(r"\{", r"\}"),
    ])
}

fn template() -> Json {
    let spec = json!({ "match": ":[^}]*", "name": "constant.other.format.reckon" });
    // A token ends at the colon of a format, though a colon is bare anywhere else.
    let before_spec = json!({
        "match": format!("((?:(?![:`]){BARE})+)(?=:)"),
        "captures": { "1": { "patterns": [token(&number(), &["constant.numeric"])] } },
    });
    let hole = json!({
        "begin": r"\{",
        "end": r"\}|$",
        "name": "meta.embedded.line.reckon",
        "patterns": [spec, before_spec, include("rpn")],
    });
    json!({
        "begin": format!(r#"(?<!{BARE})\$""#),
        "end": "\"|$",
        "name": "string.interpolated.reckon",
        "patterns": [
            { "match": r"\{\{|\}\}", "name": "constant.character.escape.reckon" },
            include("escapes"),
            hole,
        ],
    })
}

fn escapes() -> Json {
    json!([
        { "match": r#"\\(?:[nrt"\\]|u\{\h+\})"#, "name": "constant.character.escape.reckon" },
        { "match": r"\\.", "name": "invalid.illegal.escape.reckon" },
    ])
}

fn arguments() -> Json {
    let nested =
        |open, close| json!({ "begin": open, "end": close, "patterns": [include("arguments")] });
    json!([
        include("shared"),
        { "match": format!(r"--\p{{Alphabetic}}(?:(?!=){BARE})*=?"), "name": "constant.other.option.reckon" },
        { "match": "@", "name": "keyword.operator.file.reckon" },
        { "match": format!(r"\${NAME}(?:\.{NAME})*"), "name": "variable.other.reckon" },
        { "match": format!("{BARE}+"), "name": "string.unquoted.reckon" },
        nested(r"\[", r"\]"),
        nested(r"\{", r"\}"),
    ])
}

fn shared() -> Json {
    json!([
        { "match": format!("(?<!{BARE})#.*"), "name": "comment.line.number-sign.reckon" },
        { "begin": r#""""(?=\s*$)"#, "end": r#"^""""#, "name": "string.quoted.triple.reckon" },
        {
            "begin": "\"",
            "end": "\"|$",
            "name": "string.quoted.double.reckon",
            "patterns": [include("escapes")],
        },
    ])
}

fn grammar() -> Json {
    let taking = |what| {
        any(commands::all()
            .map(|it| it.name)
            .filter(|it| takes(it) == Some(what)))
    };
    let prefixes = format!(
        r"^\s*((?:{}(?!{BARE})\s*)*(?:{}\s+)?)",
        taking(Takes::Line),
        taking(Takes::Command)
    );
    json!({
        "comment": "Made from reckon's tables by tests/grammar/textmate.rs.",
        "name": "reckon",
        "scopeName": "source.reckon",
        "patterns": [
            {
                "begin": format!("{prefixes}({})(?!{BARE})", taking(Takes::Arguments)),
                "beginCaptures": groups(&["support.class.command"; 2]),
                "end": "$",
                "patterns": [include("arguments")],
            },
            {
                "match": format!(r"^\s*((?:{}(?!{BARE})\s*)+)", taking(Takes::Line)),
                "captures": groups(&["support.class.command"]),
            },
            include("rpn"),
        ],
        "repository": {
            "rpn": { "patterns": rpn() },
            "arguments": { "patterns": arguments() },
            "escapes": { "patterns": escapes() },
            "shared": { "patterns": shared() },
        },
    })
}

#[test]
fn the_textmate_grammar_is_up_to_date() {
    if std::env::var_os("REWRITE").is_some() {
        std::fs::write(PATH, format!("{:#}\n", grammar())).unwrap();
    }
    let saved: Json = serde_json::from_str(&std::fs::read_to_string(PATH).unwrap()).unwrap();
    assert!(
        saved == grammar(),
        "run `REWRITE=1 cargo test --test grammar`"
    );
}
