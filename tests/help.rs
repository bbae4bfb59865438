//! `help`, and the examples on its pages.

mod common;

use common::{reckon, script};
use reckon::Session;
use reckon::ide::Subject;
use unicode_width::UnicodeWidthStr;

#[test]
fn every_page_fits_the_screen() {
    let code: String = Subject::built_in()
        .map(|(name, _)| format!("help \"{name}\"\n"))
        .collect();
    for columns in [80, 40] {
        let ran = reckon(&[])
            .env("COLUMNS", columns.to_string())
            .stdin(&code)
            .run();
        let wide: Vec<_> = ran
            .output()
            .lines()
            .filter(|line| line.width() > columns)
            .collect();
        assert!(wide.is_empty(), "{wide:#?}");
    }
}

#[test]
fn the_examples_of_topics_and_keywords_are_true() {
    let subjects = Subject::built_in().map(|(_, subject)| subject);
    for subject in subjects.filter(|it| matches!(it, Subject::Topic(_) | Subject::Keyword(_))) {
        for (code, output) in subject.page().examples {
            assert_eq!(
                Session::default()
                    .eval(&format!("{code} print"))
                    .unwrap()
                    .trim_end(),
                *output
            );
        }
    }
}

#[test]
fn the_examples_of_the_overview_are_true() {
    let overview = script("help");
    let examples: Vec<_> = overview
        .output()
        .lines()
        .filter_map(|line| line.split_once(" → "))
        .collect();
    assert!(examples.len() > 3);
    for (code, output) in examples {
        common::quiet(code).prints(output);
    }
}

#[test]
fn a_word_has_its_effect_its_description_and_examples() {
    script("help SWAP")
        .prints("swap ( a b -- b a )\n  Exchanges the top two values.\n\n  2 10 swap -  → 8");
}

#[test]
fn a_users_word_has_its_comment_and_its_code() {
    script("# Squares.\ndef sq(x) { x x * }\nhelp sq")
        .prints("sq ( x -- _ )\n  Squares.\n  def sq(x) { x x * }");
    script("[1 2] -> xs\nhelp xs").prints("xs\n  A variable.\n  [1 2]");
}

#[test]
fn help_words_lists_every_word() {
    let listing = script("def mine { }\nhelp words");
    let listed: Vec<_> = listing.output().split_whitespace().collect();
    assert!(
        reckon::words::names()
            .chain(["mine", "while"])
            .all(|name| listed.contains(&name))
    );
}

#[test]
fn options_and_fields_have_pages() {
    assert_eq!(
        script("help --timeout")
            .output()
            .matches("--timeout SECONDS")
            .count(),
        1
    );
    assert!(
        script("help .infix")
            .output()
            .starts_with("(rpn ...) .infix")
    );
}

#[test]
fn a_near_miss_gets_suggestions_and_another_word_is_searched_for() {
    script("help sqr").fails_at("1:6", "did you mean `sqrt`");
    script("help zzzzz").fails("`help words`");
    assert!(script("help logarithm").output().contains("log10"));
}
