//! `reckon fmt`: its layout, its handling of files, and that it never changes what a script means.

mod common;

use std::fs;

use common::reckon;
use proptest::prelude::{ProptestConfig, Strategy, prop_assert_eq, proptest};
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use proptest::{collection::vec, prop_oneof};
use reckon::commands::takes;
use reckon::syntax::{self, Splitter};

fn format(text: &str) -> Option<String> {
    syntax::format(text, "<code>", takes).ok()
}

#[test]
fn the_layout() {
    #[rustfmt::skip]
    let cases = [
        ("", ""),
        (" \n\n", ""),
        ("  1\t2\u{a0} +  ", "1 2 +\n"),
        ("1\n\n\n2\n\n", "1\n\n\n2\n"),
        ("def f (a b){a b+}", "def f(a b) { a b+ }\n"),
        ("[ 1 ,2,[ ]]each{}", "[1, 2, []] each { }\n"),
        ("( circle  0-3 ).answer 5+ DUP", "(circle 0-3) .answer 5+ DUP\n"),
        ("\"a  b\"\"c\"==\"d\"", "\"a  b\" \"c\" == \"d\"\n"),
        ("reflow  @\"a b\"  --k=\"x\" --l=[1  2] --m=@\"y\"", "reflow @\"a b\" --k=\"x\" --l=[1 2] --m=@\"y\"\n"),
        ("def f {\nif {\n# why\n1\n    } else {\n2 }\n}", "def f {\n  if {\n    # why\n    1\n  } else {\n    2 }\n}\n"),
        ("[[\n1\n]] each {\ndrop\n}", "[[\n  1\n]] each {\n  drop\n}\n"),
        ("def f {\n\"\"\"\n  a  \n\n\"\"\"   len\n}", "def f {\n  \"\"\"\n  a  \n\n\"\"\" len\n}\n"),
        ("#!/bin/reckon\n1 #a  \n\"日本\"      # b\n\n3 4\t# c", "#!/bin/reckon\n1       #a\n\"日本\"  # b\n\n3 4  # c\n"),
        ("1  2\r\n # c\r\n+", "1 2\r\n# c\r\n+\r\n"),
        ("true if{(circle { 1,2 } {3})drop}", "true if { (circle {1, 2} {3}) drop }\n"),
        ("1,234.5+  $1,000 (3+4i)ohm [2024-03-01T12:30[UTC],1]", "1,234.5+ $1,000 (3+4i)ohm [2024-03-01T12:30[UTC], 1]\n"),
        ("def g(x { f a -- b }){x f}  def h({f --}){}", "def g(x {f a -- b}) { x f } def h({f --}) { }\n"),
        ("[ \"a\":  1 ,b:  2] dup  : drop", "[\"a\": 1, b: 2] dup : drop\n"),
        ("unknown  + +", "unknown + +\n"),
    ];
    for (untidy, tidy) in cases {
        let ran = reckon(&["fmt", "-"]).stdin(untidy).run();
        assert_eq!((ran.status, ran.stdout.as_str()), (0, tidy), "{untidy:?}");
    }
}

#[test]
fn a_long_line_does_not_drag_the_comments_around_it() {
    for (width, gap) in [(72, 73), (73, 2)] {
        let long = "1".repeat(width);
        let tidy = format!("{long}  # a\n2{}# b\n", " ".repeat(gap));
        assert_eq!(format(&format!("{long} # a\n2 # b")), Some(tidy));
    }
}

#[test]
fn files_are_replaced_unless_they_have_syntax_errors() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("a.rpn", "1  2"), ("b.rpn", "1  [2"), ("c.rpn", "3\n")];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |args: &[&str]| reckon(args).within(&folder).run();
    let texts = || files.map(|(name, _)| fs::read_to_string(folder.path().join(name)).unwrap());

    let listed = run(&["fmt", "--check", "a.rpn", "c.rpn"]);
    assert_eq!((listed.status, listed.stdout.as_str()), (1, "a.rpn\n"));
    let listed = run(&["fmt", "--check", "--json", "a.rpn"]);
    assert_eq!(listed.stdout, "{\"unformatted\":\"a.rpn\"}\n");
    assert_eq!(texts(), files.map(|(_, text)| text));

    run(&["fmt", "b.rpn", "a.rpn", "c.rpn"]).fails_at("b.rpn:1:4", "never closed");
    assert_eq!(texts(), ["1 2\n", "1  [2", "3\n"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len());
    run(&["fmt", "--check", "a.rpn", "c.rpn"]).prints("");
    assert_eq!(run(&["fmt", "missing.rpn"]).status, 2);
}

#[test]
fn a_file_keeps_its_encoding_its_mark_and_its_line_endings() {
    let encodings: [fn(String) -> Vec<u8>; 4] = [
        String::into_bytes,
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| {
            [0xfeff]
                .into_iter()
                .chain(text.encode_utf16())
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            [0xfeff]
                .into_iter()
                .chain(text.encode_utf16())
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for encode in encodings {
        for end in ["\n", "\r\n", "\r"] {
            fs::write(&file, encode(format!("1  \"😀\"{end} 2"))).unwrap();
            reckon(&["fmt", file.path().to_str().unwrap()])
                .run()
                .prints("");
            assert_eq!(
                fs::read(&file).unwrap(),
                encode(format!("1 \"😀\"{end}2{end}"))
            );
        }
    }
}

#[test]
fn a_read_only_file_is_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1  2").unwrap();
    let mut permissions = file.path().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    let ran = reckon(&["fmt", file.path().to_str().unwrap()]).run();
    ran.fails("read-only");
    assert_eq!(fs::read_to_string(&file).unwrap(), "1  2");
}

#[test]
fn the_examples_are_formatted() {
    let ran = reckon(&["fmt", "--check"]).with_examples().run();
    assert_eq!((ran.status, ran.stdout.as_str()), (0, ""), "{}", ran.stderr);
}

/// Each statement's tree without its positions, with its line, its tokens and its comments.
fn meaning(text: &str) -> Vec<String> {
    let (mut splitter, mut found) = (Splitter::default(), Vec::new());
    while let Some(piece) = splitter.next(text) {
        let tree = format!("{:?}", syntax::parse(&piece, takes, &mut Vec::new()));
        let tree = tree.replace(|character: char| character.is_ascii_digit(), "");
        let tokens = piece.tokens.iter().map(|token| token.span.of(piece.text));
        let comments = piece.comments.iter().map(|at| at.of(piece.text).trim_end());
        let words: Vec<_> = tokens.chain(comments).collect();
        if !words.is_empty() {
            found.push(format!("{} {tree} {words:?}", piece.first_line));
        }
    }
    found
}

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "1", "234", "-2/7", "5+", "dup", "==", "é", "r.answer", ".answer", "-> x", "true", "@", "a@", "--k=",
    "\"\"", "\"a  #b\"", "\"\\\"\"", "\"\"\" \n a \n\n\"\"\"", "\"\"\"\r\n\r\n\"\"\"", "a#b",
];

#[rustfmt::skip]
const ARGUMENTS: &[&str] = &[
    "0-3", "def", "$x", "@a", "@\"a b\"", "@$x", "@[a]", "--k", "--k=v", "--k=\"x\"", "--k=[1 2]", "--k={1}",
    "--k=@\"p\"", "--k=a=", "a=", ",", "1,234", "\"t\"", "{}", "[1,2]", "\"\"\"\nraw\n\"\"\"",
];

const GAPS: &[&str] = &[
    "",
    "",
    " ",
    " ",
    "  ",
    "\t",
    "\u{a0}",
    "\n",
    " \r\n ",
    " # c \n",
    "\n\n  #\n",
];

fn joined(part: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let spaced = (part, select(GAPS)).prop_map(|(part, gap)| part + gap);
    vec(spaced, 0..5).prop_map(|parts| parts.concat())
}

fn scripts() -> impl Strategy<Value = String> {
    let command = || {
        joined(select(ARGUMENTS).prop_map(String::from)).prop_map(|rest| format!("circle {rest}"))
    };
    let leaf = prop_oneof![
        5 => select(TOKENS).prop_map(String::from),
        1 => command().prop_map(|call| format!("({call})")),
        1 => command().prop_map(|call| format!("\n{call}\n")),
    ];
    let forms = [
        ("[", "]"),
        ("[1,", "]"),
        ("map{", "}"),
        ("if{}else {", "}"),
        ("def f (a){", "}"),
    ];
    joined(leaf.prop_recursive(3, 20, 4, move |inner| {
        (select(forms.to_vec()), select(GAPS), joined(inner))
            .prop_map(|((open, close), gap, inside)| [open, gap, &inside, close].concat())
    }))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn formatting_keeps_the_meaning_and_is_idempotent(
        (text, tidy) in scripts().prop_filter_map("syntax", |text| Some((text.clone(), format(&text)?)))
    ) {
        prop_assert_eq!(meaning(&tidy), meaning(&text));
        prop_assert_eq!(format(&tidy), Some(tidy));
    }
}
