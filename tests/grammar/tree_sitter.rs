//! Makes the tables that the tree-sitter grammar reads. `.ci/editors` tests the grammar itself.

use reckon::syntax::{KEYWORDS, Takes, is_name};
use reckon::words;
use serde_json::json;

use crate::generated::{NAME, assert_up_to_date, commands_taking, literal};

#[test]
fn the_tree_sitter_tables_are_up_to_date() {
    let (named, operators): (Vec<_>, Vec<_>) = words::names().partition(|it| is_name(it));
    let taking = |what| Vec::from_iter(commands_taking(what)).join(" ");
    let tables = json!({
        "comment": "Made from reckon's tables by tests/grammar/tree_sitter.rs.",
        "patterns": { "name": NAME, "literal": literal(".,"), "literalInList": literal(".") },
        "spellings": {
            "keywords": Vec::from_iter(KEYWORDS.iter().map(|it| it.0)).join(" "),
            "words": named.join(" "),
            "operators": operators.join(" "),
            "commands": taking(Takes::Arguments),
            "linePrefixes": taking(Takes::Line),
            "commandPrefixes": taking(Takes::Command),
        },
    });
    assert_up_to_date("tree-sitter/tables.json", &tables);
}
