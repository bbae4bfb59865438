//! The EBNF and the parser must accept the same statements.

use std::collections::BTreeSet;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use reckon::commands::{self, takes};
use reckon::host::Sandbox;
use reckon::syntax::{self, Body, Item, ItemKind, KEYWORDS, RESERVED, Splitter, Takes, is_name};
use reckon::value::Value;
use reckon::{Session, words};

use crate::ebnf::{Expression, Grammar};
use crate::generated::commands_taking;

/// Tokens of every kind, good and bad, beside the keywords.
#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "1", "-2.5", "5+", "3-4i", "5km/h", "2024-03-01T12:30Z",
    "1+2", "\"t\"", "\"\\q\"", "\"\"\"\nraw\n\"\"\"", "`r`", "$\"{x:>2}\"", "+", "x", "x.y", ".y", "IF", "circle", "set",
    "time", "[", "]", "{", "}", "(", ")", ",", "$x", "$1", "@", "@f", "--k", "--k=", "--k=@", "--k=v", "x:", "1:",
];

/// Whether each name and number is one that the checker could accept in some script.
fn are_well_spelt(items: &[Item], text: &str) -> bool {
    items.iter().all(|item| {
        let spelling = item.span.of(text);
        match &item.kind {
            ItemKind::Name if is_name(spelling) => {
                // `if.x` names a keyword, which can have no value.
                takes(spelling).is_none_or(|it| it == Takes::Command)
                    && !RESERVED.contains(&spelling)
            }
            ItemKind::Name => words::find(spelling).is_some(),
            ItemKind::Number => {
                let (session, host) = (Session::default(), Sandbox::default());
                !matches!(
                    Value::parse(spelling, session.context(&host).math),
                    Ok(None)
                )
            }
            ItemKind::Control(name, _)
                if takes(name.of(text)).is_some_and(|it| it != Takes::Command) =>
            {
                false
            }
            other => {
                let mut all = true;
                other.for_each_inner(&mut |items| all &= are_well_spelt(items, text));
                all
            }
        }
    })
}

/// Asserts that both agree on the first statement of `text`, and returns their verdict.
fn agree(grammar: &Grammar, text: &str) -> bool {
    let (mut splitter, mut faults) = (Splitter::default(), Vec::new());
    let Some(piece) = splitter.next(text) else {
        return true;
    };
    let is_parsed = match syntax::parse(&piece, takes, &mut faults).body {
        Body::Rpn(items) => faults.is_empty() && are_well_spelt(&items, piece.text),
        Body::Command(_) => faults.is_empty(),
    };
    let mut end = 0;
    let tokens = piece.tokens.iter().map(|token| {
        let touches = std::mem::replace(&mut end, token.span.end()) == token.span.start();
        (token.span.of(piece.text), touches)
    });
    assert_eq!(
        grammar.is_statement(&Vec::from_iter(tokens)),
        is_parsed,
        "{text:?}"
    );
    is_parsed
}

/// Adds the tokens of a random derivation, each followed by a space unless the next touches it.
fn derive(grammar: &Grammar, expression: &Expression, random: &mut TestRng, out: &mut Vec<String>) {
    let mut pick = |count: usize| random.next_u32() as usize % count;
    match expression {
        Expression::Rule(name) if name.starts_with(char::is_uppercase) => {
            let fitting = Vec::from_iter(TOKENS.iter().filter(|it| grammar.spells(name, it)));
            out.push(format!("{} ", fitting[pick(fitting.len())]));
        }
        Expression::Rule(name) => derive(grammar, &grammar.rules[name], random, out),
        Expression::Spelling(word) => out.push(format!("{word} ")),
        Expression::Touch => drop(out.last_mut().and_then(String::pop)),
        Expression::Choice(options) => derive(grammar, &options[pick(options.len())], random, out),
        Expression::Sequence(parts) => parts.iter().for_each(|it| derive(grammar, it, random, out)),
        Expression::Repeat(part) => {
            let times = if out.len() < 20 { pick(3) } else { 0 };
            (0..times).for_each(|_| derive(grammar, part, random, out));
        }
        Expression::Class(_) | Expression::Except(_) => unreachable!("these spell tokens"),
    }
}

#[test]
fn derived_statements_parse_and_their_mutants_fare_alike() {
    let (grammar, mut refused) = (Grammar::read(), 0);
    let mut random = TestRng::deterministic_rng(RngAlgorithm::default());
    let alphabet = Vec::from_iter(TOKENS.iter().copied().chain(KEYWORDS.iter().map(|it| it.0)));
    for _ in 0..3_000 {
        let mut tokens = Vec::new();
        derive(
            &grammar,
            &grammar.rules["statement"],
            &mut random,
            &mut tokens,
        );
        assert!(agree(&grammar, &tokens.concat()), "{tokens:?}");
        for (removed, added) in [(1, 0), (0, 1), (1, 1)] {
            let (mut mutant, at) = (
                tokens.clone(),
                random.next_u32() as usize % (tokens.len() + 1),
            );
            let token = format!("{} ", alphabet[random.next_u32() as usize % alphabet.len()]);
            mutant.splice(at..tokens.len().min(at + removed), vec![token; added]);
            refused += usize::from(!agree(&grammar, &mutant.concat()));
        }
    }
    assert!(refused > 2_000, "only {refused} mutants were bad");
}

#[test]
fn every_short_token_fares_alike() {
    let grammar = Grammar::read();
    let families: [(&str, &[&str], u32); 6] = [
        ("", &["1", "-", ".", "e", "/", "_", "+"], 4),
        ("−", &["0", "0X", "0o", "0b", "1", "8", "f", "_", "÷"], 3),
        ("", &["é", "_", "1", "-", "?", ".", "<"], 3),
        ("\"", &["\"", "\\", "n", "N", "u{", "41", "}\""], 4),
        ("\"\"\"", &["\"\"\"", "\n", " ", "a"], 4),
        ("circle ", &["--", "k", "=", "@", "$", "1", "\"t\""], 4),
    ];
    for (start, parts, longest) in families {
        let mut texts = vec![start.to_string()];
        for _ in 0..longest {
            let longer = |text: String| parts.iter().map(move |part| format!("{text}{part}"));
            texts = texts.into_iter().flat_map(longer).collect();
            texts.iter().for_each(|text| _ = agree(&grammar, text));
        }
    }
}

#[test]
fn the_lists_of_names_are_those_of_the_tables() {
    fn spellings(expression: &Expression) -> BTreeSet<&'static str> {
        match expression {
            Expression::Spelling(word) => [*word].into(),
            Expression::Choice(all) | Expression::Sequence(all) => {
                all.iter().flat_map(spellings).collect()
            }
            _ => panic!("{expression:?} is no spelling"),
        }
    }
    let grammar = Grammar::read();
    let listed = |rule| spellings(&grammar.rules[rule]);
    assert_eq!(listed("PREFIX"), commands_taking(Takes::Line).collect());
    assert_eq!(
        listed("COMMAND"),
        commands_taking(Takes::Arguments).collect()
    );
    assert_eq!(listed("KEYWORD"), RESERVED.iter().copied().collect());
    assert_eq!(
        listed("OPERATOR"),
        words::names().filter(|it| !is_name(it)).collect()
    );
}

#[test]
fn backquotes_are_ordinary_among_the_arguments_of_every_command() {
    let count = |text: String| Splitter::default().next(&text).unwrap().tokens.len();
    for name in commands::all().map(|it| it.name) {
        match takes(name) {
            Some(Takes::Arguments) => assert_eq!(count(format!("{name} `a b`")), 3, "{name}"),
            _ => assert_eq!(count(format!("{name} rpn `a b`")), 4, "{name}"),
        }
    }
    assert_eq!(count("1 (rpn `a b`) `a b`".into()), 7);
}
