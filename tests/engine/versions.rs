//! Loops that change containers while older versions are still read, natively and interpreted.

use reckon::check::Script;
use reckon::host::Sandbox;
use reckon::solvers::Seeded;
use reckon::{Session, Tier};

use crate::{rounds, spell};

/// `a` and `b` are long enough to keep versions, and `c` is short enough to be copied.
const START: &str = "1 40 range -> a  a -> b  [1 2 3] -> c  a 40 repeat -> g  g -> h
    [0: 0, 1: 1] -> m  m -> n  \"\" -> s  [] -> log";

/// Each `I` stands for a position, and each `X` for an item.
const STATEMENTS: &[&str] = &[
    "a -> b",
    "b -> a",
    "g -> h",
    "m -> n",
    "a I X put -> a",
    "a I X put -> b",
    "a I update { drop X } -> a",
    "a X append pop drop -> b",
    "b shift append -> b",
    "c i 3 mod X put",
    "c i 3 mod X put -> c",
    "g [I I] X put -> g",
    "g I b put -> g",
    "g I update { I X put } -> g",
    "m I X put -> m",
    "m I 0 update-or { drop X } -> m",
    "m [I] 0 update-or { 1 + } -> m",
    "m c true put -> n",
    "s i 65 + chr concat -> s",
    "a I nth",
    "b I nth",
    "b last",
    "h [I I] get",
    "g I nth I nth",
    "n I 7 get-or",
    "m [I] has?",
    "n c has?",
    "b I nth \"ab\" ==",
    "s I I slice",
    "try { b i nth } else { }",
    "try { a i X put -> a 0 } else { }",
];

const POSITIONS: &[&str] = &["3", "-1", "i 40 mod", "i 7 * 40 mod", "i 40 mod 40 -"];

const ITEMS: &[&str] = &[
    "i",
    "i 1 +",
    "b I nth",
    "h [I I] get",
    "i float",
    "i 4 /",
    "\"ab\"",
    "i 97 + chr",
    "[i 2]",
    "i 30 > if { null } else { i }",
];

fn program(random: &mut Seeded) -> String {
    // With few sorts of item, some lists stay packed.
    let items = &ITEMS[..1 + random.below(ITEMS.len())];
    let mut body = String::new();
    for _ in 0..3 + random.below(8) {
        let statement = STATEMENTS[random.below(STATEMENTS.len())];
        body += &match statement.split(' ').rev().nth(1) {
            Some("->") => format!("{statement}\n"),
            _ => format!("log {statement} append -> log\n"),
        };
    }
    for (mark, choices) in [('X', items), ('I', POSITIONS)] {
        while body.contains(mark) {
            body = body.replacen(mark, choices[random.below(choices.len())], 1);
        }
    }
    format!("{START}\n0 90 for {{ -> i\n{body}}}\na b c g h m n s log")
}

#[test]
fn native_code_changes_no_other_version() {
    for seed in 0..rounds(25) {
        let code = program(&mut Seeded::new(seed));
        let run = |tier| {
            let mut session = Session::default();
            session.set_tier(tier);
            let outcome = session.run(&code, &Script::named("<test>"), &Sandbox::default());
            assert!(outcome.is_ok(), "seed {seed}:\n{code}\n{outcome:?}");
            spell(session.stack())
        };
        assert_eq!(
            run(Tier::Eager),
            run(Tier::Interpreted),
            "seed {seed}:\n{code}"
        );
    }
}
