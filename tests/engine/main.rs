//! Seeded properties of the checker, the engine and the session. `ROUNDS=100000` runs more.

mod containers;
mod generator;
mod tree;
mod versions;

use std::time::Duration;

use generator::Generator;
use reckon::budget::Budget;
use reckon::check::Script;
use reckon::host::{Sandbox, Style};
use reckon::solvers::Seeded;
use reckon::value::Context;
use reckon::value::Form;
use reckon::value::number::Settings;
use reckon::{Session, Tier, Value};
use tree::{Evaluator, Exit};

fn rounds(usual: u64) -> u64 {
    std::env::var("ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

fn spell<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    let (host, settings) = (Sandbox::default(), Settings::default());
    let context = Context::new(&host, &settings);
    values
        .into_iter()
        .map(|value| value.to_form(Form::Quoted, &context).unwrap())
        .collect()
}

/// Runs random programs at one tier, with each line repeated, and compares them with a plain evaluator.
fn compare_with_evaluator(tier: Tier, rounds: u64, repeats: i64) {
    let mut completed = 0;
    for seed in 0..rounds {
        let mut generator = Generator::new(seed);
        let mut lines = vec![generator.prologue()];
        (0..generator.random.below(4)).for_each(|_| generator.define());
        // Inside a loop, a line's own shuffles, choices and variables are compiled too.
        let is_looped = tier == Tier::Eager || seed % 2 == 0;
        lines.extend((0..3).map(|_| {
            if is_looped {
                generator.looped_line(repeats)
            } else {
                generator.line()
            }
        }));

        let (host, settings) = (Sandbox::default(), Settings::default());
        let mut plain = Evaluator {
            words: &generator.words,
            context: Context::new(&host, &settings),
            stack: Vec::new(),
            frames: vec![Default::default()],
            current: 0,
            fuel: 3_000,
        };
        let expected = lines.iter().try_for_each(|line| plain.run(line));
        if expected == Err(Exit::TooMuch) {
            continue;
        }

        let mut code = format!("{}\n", lines[0]);
        for (number, word) in generator.words.iter().enumerate() {
            let (parameters, body) = (word.parameters.join(" "), &word.body);
            let block = if word.takes_block { " {f x -- y}" } else { "" };
            code += &format!("def word{number}({parameters}{block}) {{ {body}}}\n");
        }
        code.extend(lines[1..].iter().map(|line| format!("{line}\n")));
        let run = |tier| {
            let (mut session, engine) = (Session::default(), Sandbox::default());
            session.set_tier(tier);
            let error = session.run(&code, &Script::named("<test>"), &engine).err();
            (
                session,
                engine.take_output(),
                error.map(|error| error.to_string()),
            )
        };
        let ((session, output, error), about) = (run(tier), format!("seed {seed}:\n{code}"));

        assert_eq!(error.is_none(), expected.is_ok(), "{about}{error:?}");
        assert_eq!(output, host.take_output(), "{about}");
        if error.is_some() {
            assert_eq!(error, run(Tier::Interpreted).2, "{about}");
            continue;
        }
        assert_eq!(spell(session.stack()), spell(&plain.stack), "{about}");
        for (name, _) in generator::GLOBALS {
            let expected = plain.frames[0].variables.get(name);
            assert_eq!(
                spell(session.variable(name)),
                spell(expected),
                "{name}, {about}"
            );
        }
        completed += 1;
    }
    assert!(
        completed > rounds / 3,
        "only {completed} programs ran to their end"
    );
}

#[test]
fn interpreted_code_agrees_with_a_plain_evaluator() {
    compare_with_evaluator(Tier::Interpreted, rounds(600), 2);
}

#[test]
fn native_code_agrees_with_a_plain_evaluator() {
    compare_with_evaluator(Tier::Eager, rounds(60), 4);
}

#[test]
fn a_text_is_indexed_rightly_from_wherever_it_was_last_indexed() {
    let code = r#"
        def same?(s i) { s i nth s chars i nth == }
        "" 1 90 for { str "é😀" concat concat } -> s
        s reverse -> t
        1 500 for {
          -> k
          s k s len mod same? assert
          s k 3 * s len mod neg same? assert
          k 7 mod 0 == if { t k dup * t len mod same? assert }
          k 99 mod 0 == if { "ü" s concat -> s }
        }"#;
    Session::default().eval(code).unwrap();
}

/// A line of tokens in no sensible order, with its brackets matched.
fn soup(random: &mut Seeded, depth: usize) -> String {
    const TOKENS: &[&str] = &[
        "1", "2", "0", "3", "true", "false", "\"a\"", "1/2", "[1 2]", "dup", "drop", "swap",
        "over", "rot", "+", "*", "<", "==", "not", "len", "nth", "put", "append", "range", "x",
        "y", "f", "g", "-> x", "-> y", "-> f", "break", "return", "fail", "print", "depth", "pack",
        "max", "-> max",
    ];
    const BLOCKS: &[&str] = &[
        "if { _ }",
        "true if { _ } else { _ }",
        "2 times { _ }",
        "1 3 for { _ }",
        "while { _ } { _ }",
        "while { true } { _ break }",
        "[1 2] each { _ }",
        "map { _ }",
        "1 2 range filter { _ }",
        "[ _ ]",
        "def f { _ }",
        "def g(x) { _ }",
        "def x { _ }",
    ];
    let tokens = (0..random.below(5)).map(|_| {
        if depth == 0 || random.below(4) > 0 {
            return TOKENS[random.below(TOKENS.len())].to_string();
        }
        let mut parts = BLOCKS[random.below(BLOCKS.len())].split('_');
        let first = parts.next().unwrap().to_string();
        parts.fold(first, |text, part| text + &soup(random, depth - 1) + part)
    });
    tokens.collect::<Vec<_>>().join(" ")
}

/// All that a user could find out about a session.
fn describe(session: &Session) -> String {
    let names = session
        .scope()
        .iter()
        .map(|(_, name, meaning)| match meaning {
            reckon::check::Meaning::Variable => {
                format!("{name} = {:?}", spell(session.variable(name)))
            }
            reckon::check::Meaning::Word(word) => word.span.of(&word.source.text).to_string(),
        });
    let settings = *session.context(&Sandbox::default()).math.settings;
    format!(
        "{:?} {:?} {settings:?}",
        spell(session.stack()),
        names.collect::<Vec<_>>()
    )
}

#[test]
fn checked_code_never_underflows_and_lines_can_be_taken_back() {
    let (script, mut accepted) = (Script::named("<test>"), 0);
    let host = || {
        Sandbox::new(
            Budget::default().within(Duration::from_millis(20)),
            Style::default(),
        )
    };
    for seed in 0..rounds(400) {
        let (mut random, mut session) = (Seeded::new(seed), Session::default());
        for _ in 0..40 {
            let line = match random.below(20) {
                0 => format!("set precision {}", random.below(30)),
                _ => soup(&mut random, 3),
            };
            let before = describe(&session);
            session.preview(&line, &script, &host(), |_, _| ());
            assert_eq!(
                describe(&session),
                before,
                "seed {seed}, previewing: {line}"
            );

            // The mark is printed only if the checker lets the line run.
            let (marked, host) = (
                if line.starts_with("set") {
                    line
                } else {
                    format!("0 print {line}")
                },
                host(),
            );
            if let Err(error) = session.run(&marked, &script, &host) {
                let underflowed =
                    error.message.contains("but the stack") && !host.take_output().is_empty();
                assert!(!underflowed, "seed {seed}: {error}");
                assert_eq!(describe(&session), before, "seed {seed}, failing: {marked}");
                continue;
            }
            accepted += 1;
            let after = describe(&session);
            if after != before {
                session.eval("undo").unwrap();
                assert_eq!(describe(&session), before, "seed {seed}, undoing: {marked}");
                session.eval("redo").unwrap();
                assert_eq!(describe(&session), after, "seed {seed}, redoing: {marked}");
            }
        }
    }
    assert!(accepted > 1_000, "only {accepted} lines ran");
}
