//! Makes the TextMate grammar from the tables. `REWRITE=1 cargo test --test grammar` writes it.

use reckon::commands;
use reckon::syntax::{KEYWORDS, Takes, is_name};
use reckon::words;
use serde_json::{Value as Json, json};

use crate::generated::{NAME, assert_up_to_date, commands_taking, literal};

/// One character of a bare token.
const BARE: &str = r#"[^\s\[\]{}()",]"#;

/// Any of `names`, in any letter case.
fn any(names: impl IntoIterator<Item = &'static str>) -> String {
    let names = names.into_iter().map(regex::escape);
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

fn rpn() -> Json {
    let (truths, keywords): (Vec<_>, Vec<_>) =
        (KEYWORDS.iter().map(|it| it.0)).partition(|it| matches!(*it, "true" | "false"));
    let (named, operators): (Vec<_>, Vec<_>) = words::names().partition(|it| is_name(it));
    let solvers = any(commands::SOLVERS.iter().map(|it| it.name));
    json!([
        { "match": format!("(?<!{BARE})`[^`]*`?"), "name": "string.quoted.other.reckon" },
        template(),
        include("shared"),
        {
            "begin": format!(r"(?<!{BARE})((?i:def))\s+({NAME})\s*\("),
            "beginCaptures": groups(&["storage.type.function", "entity.name.function"]),
            // A body also ends the parameters, in case their `)` is missing.
            "end": r"\)|(?=\{(?![^{}]*--))",
            "patterns": [include("shared"), signature(), token(NAME, &["variable.parameter"])],
        },
        {
            "begin": format!(r"(?<!{BARE})(->)\s*\["),
            "beginCaptures": groups(&["keyword.operator.assignment"]),
            "end": r"\]",
            "patterns": [include("pattern")],
        },
        token(&format!(r"((?i:def))\s+({NAME})"), &["storage.type.function", "entity.name.function"]),
        token(&format!(r"(->)\s+({NAME})"), &["keyword.operator.assignment", "variable.other"]),
        token(&any(truths), &["constant.language"]),
        token(&any(keywords), &["keyword.control"]),
        numeric(".,"),
        token(&any(operators), &["keyword.operator"]),
        token(&any(named), &["support.function"]),
        token(&format!(r"({NAME})?((?:\.{NAME})+)"), &["variable.other", "variable.other.property"]),
        {
            "begin": format!(r"\(\s*({solvers})(?!{BARE})"),
            "beginCaptures": groups(&["support.class.command"]),
            "end": r"\)",
            "patterns": [include("arguments")],
        },
        { "begin": r"\[", "end": r"\]", "patterns": list_items() },
        { "begin": r"\{", "end": r"\}", "patterns": [include("rpn")] },
    ])
}

/// A literal whose digits `marks` may group, and the operator that may touch it.
fn numeric(marks: &str) -> Json {
    let pattern = format!("({})([-−+*×/÷^!])?", literal(marks));
    token(&pattern, &["constant.numeric", "keyword.operator"])
}

/// A rule that colours the first group of `pattern` as code.
fn code_in(pattern: &str) -> Json {
    json!({ "match": pattern, "captures": { "1": { "patterns": [include("rpn")] } } })
}

fn list_items() -> Json {
    json!([
        token(
            "((?i:true|false|null))(:)",
            &["constant.language", "punctuation.separator"]
        ),
        token(
            &format!("({NAME})(:)"),
            &["support.type.property-name", "punctuation.separator"]
        ),
        code_in(&format!("(?<!{BARE})(?![#`])({BARE}+):(?!{BARE})")),
        numeric("."),
        include("rpn"),
    ])
}

fn signature() -> Json {
    json!({
        "begin": format!(r"\{{\s*({NAME})"),
        "beginCaptures": groups(&["variable.parameter"]),
        "end": r"\}",
        "patterns": [include("shared"), token(NAME, &["entity.name.type"])],
    })
}

fn pattern() -> Json {
    json!([
        include("shared"),
        token(NAME, &["variable.other"]),
        { "begin": r"\[", "end": r"\]", "patterns": [include("pattern")] },
    ])
}

fn template() -> Json {
    let spec = json!({ "match": ":[^}]*", "name": "constant.other.format.reckon" });
    // A token ends at the colon of a format, though a colon is bare anywhere else.
    let before_spec = code_in(&format!("((?:(?![:`]){BARE})+)(?=:)"));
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
    let taking = |what| any(commands_taking(what));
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
            "pattern": { "patterns": pattern() },
            "escapes": { "patterns": escapes() },
            "shared": { "patterns": shared() },
        },
    })
}

#[test]
fn the_textmate_grammar_is_up_to_date() {
    assert_up_to_date("vscode/reckon.tmLanguage.json", &grammar());
}
