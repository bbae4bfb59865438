//! `save` writes a script that rebuilds the session.

mod common;

use std::path::Path;

use common::{Ran, reckon};
use proptest::prelude::{Just, Strategy, any};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use proptest::{collection, prop_oneof};
use reckon::budget::Budget;
use reckon::check::{Meaning, Script};
use reckon::commands::SOLVERS;
use reckon::host::{Host, Sandbox, Style};
use reckon::report::Report;
use reckon::{Diagnostic, Session, Value};

fn run_in(folder: &Path, code: &str) -> Ran {
    reckon(&["--quiet"]).within(folder).stdin(code).run()
}

/// Asserts that `probe` prints the same after `code` as after loading what `code` saved.
#[track_caller]
fn round_trip(code: &str, probe: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let before = run_in(folder.path(), &format!("{code}\nsave s.rpn\n{probe}"));
    run_in(folder.path(), &format!("load s.rpn\n{probe}")).prints(before.output());
    before.output().into()
}

#[test]
fn complex_numbers_quantities_and_dates_come_back_whole() {
    let code = "1 -> to  2 -> float\nset format sci 1\nset group on\n\
        [1/3-2i  2 sqrt 1i * 1 +  1/3m  €1 8 /  -$1/3  1/3€  pi 1/s *  (1+2i)ohm  (1i)V pi *  1234.5$/h\n\
        20degC pi 1K * +  0.1kg FLOAT  2024-03-01  2024-03-30T12:00:00.5[Europe/Paris]] -> all\n\
        [1ft: 1, 2i: 2, 2024-03-01: 3] -> keyed";
    let probe = "set format auto\nset precision 60\nall keyed  all last 1day +";
    assert!(round_trip(code, probe).ends_with("2024-03-31T13:00:00.5+02:00"));
}

#[test]
fn the_script_is_plain_to_read() {
    let folder = tempfile::tempdir().unwrap();
    let code = "0.2 -> vat\n# Adds tax.\ndef gross { vat 1 + * }\n1/3 [1 \"a\"]\nsave s.rpn";
    run_in(folder.path(), code).output();
    let expected = "# A reckon session, format 2. `load` brings it back.\n\n\
        set precision 20\n\n\
        0.2 -> vat\n\n# Adds tax.\ndef gross { vat 1 + * }\n\n1/3\n[1 \"a\"]\n";
    let saved = std::fs::read_to_string(folder.path().join("s.rpn")).unwrap();
    let lines = saved.split_inclusive('\n');
    let kept = lines.filter(|line| !line.starts_with("set ") || line.contains("precision"));
    assert_eq!(String::from_iter(kept), expected);
}

#[test]
fn a_file_is_replaced_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "1\nsave s.rpn").prints("1");
    run_in(folder.path(), "2\nsave s.rpn").fails("exists");
    run_in(folder.path(), "load s.rpn").prints("1");
    run_in(folder.path(), "3\nsave s.rpn --force").prints("3");
    run_in(folder.path(), "load s.rpn").prints("3");
}

#[cfg(unix)]
#[test]
fn a_path_may_start_from_the_home_folder() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("wires"), "0-2 1-3").unwrap();
    let code = "7\nsave ~/s.rpn\nload ~/s.rpn\n\"~/wires\" read\ncircle @~/wires";
    let ran = reckon(&["--quiet"])
        .env("HOME", home.path())
        .stdin(code)
        .run();
    ran.prints("0\n7\n7\n0-2 1-3");
    assert!(home.path().join("s.rpn").exists());
}

#[test]
fn a_word_reads_the_same_file_wherever_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    write("sum", "1 2 +");
    write("sub/sum", "10 20 +");
    write("sub/lib.rpn", "def far { (rpn @sum) .answer }");
    let words = "load sub/lib.rpn\ndef near { true if { [(rpn @sum) .answer] } else { [] } }";
    for saved in ["s.rpn", "sub/s.rpn"] {
        run_in(folder.path(), &format!("{words}\nsave {saved}")).output();
        run_in(folder.path(), &format!("load {saved}\nfar near")).prints("30\n[3]");
    }
    let saved = std::fs::read_to_string(folder.path().join("s.rpn")).unwrap();
    assert!(saved.contains("[(rpn @sum)"), "{saved}");
}

#[test]
fn a_word_keeps_the_built_in_that_a_later_name_hides() {
    let code = "def total { sum }\n5 -> sum\ndef twice { sum 2 * }";
    assert_eq!(round_trip(code, "[1 2] total twice"), "3\n10");
}

#[test]
fn words_that_call_each_other_come_back() {
    let code = "def odd?(n) { false }\n\
        def even?(n) { n 0 == if { true } else { n 1 - odd? } }\n\
        def odd?(n) { n 0 == if { false } else { n 1 - even? } }";
    assert_eq!(round_trip(code, "7 odd? 7 even?"), "true\nfalse");
    let never = "def stop { fail }\ndef f { 1 > if { \"big\" stop } 0 }\ndef stop { upper fail }";
    assert_eq!(round_trip(never, "0 f"), "0");
}

#[test]
fn numbers_keep_their_true_values_or_their_errors() {
    let code = "1 -> approx 2 -> append\nset precision 50\n2 sqrt\nset precision 5\npi\npack";
    let printed = round_trip(code, "set precision 60");
    assert_eq!(
        printed,
        "[1.41421356237309504880168872420969807856967187537694807317668 \
          3.14159265358979323846264338327950288419716939937510582097494]"
    );
    let shared =
        "set angle deg\n1 -> from-recipe 2 sqrt inv 3000 times { dup 1 swap - * 3.9 * } sin";
    let long = "2 sqrt inv 3500 times { dup 1 swap - * 3.9 * }";
    for code in [
        shared,
        long,
        "1 1e-9 + 1e9 ^",
        "0.1 float",
        "-2e7 exp 20000 times { 1.5 / 1.5 * }",
    ] {
        assert_eq!(
            round_trip(code, ""),
            common::quiet(code).output().trim_end()
        );
    }
    assert_eq!(
        round_trip("1.0000001 14 times { dup * }", "denom str len"),
        "114689"
    );
    assert_eq!(round_trip("0 1 100 for { inv + }", "denom str len"), "40");
}

#[test]
fn the_deepest_list_comes_back() {
    assert_eq!(
        round_trip("[] 127 times { [] swap append }", "str len"),
        "256"
    );
}

#[test]
fn a_result_keeps_its_options_and_its_settings() {
    assert_eq!(
        round_trip("set angle deg\n(rpn 30 sin)\nset angle rad", ".answer"),
        "0.5"
    );
    assert_eq!(
        round_trip("(tictactoe --size 3x3 --k 2)", ".answer"),
        "FIRST"
    );
}

#[test]
fn every_solver_takes_back_its_input() {
    for command in SOLVERS {
        let mut code = vec![format!("({} --random 7)", command.name)];
        let lines = command.examples.iter().map(|example| example.0);
        let calls =
            lines.filter(|line| line.starts_with(command.name) && !line.contains(['\n', '@']));
        code.extend(calls.map(|call| format!("({call})")));
        round_trip(
            &code.join("\n"),
            "pack map { dup .input [] swap append swap .answer append }",
        );
    }
}

#[test]
fn a_long_list_is_saved_in_parts() {
    let code = "1 150000 range -> xs\n[0 xs [xs \"a\"]] -> nested";
    let probe = "xs sum nested 2 nth 0 nth xs == nested len";
    assert_eq!(round_trip(code, probe), "11250075000\ntrue\n3");
}

#[test]
fn a_session_of_version_0_1_prints_what_it_did() {
    let folder = Path::new(common::ROOT).join("tests/stored/0.1.0");
    let expected = common::read(folder.join("look.txt"));
    reckon(&["look.rpn"])
        .within(&folder)
        .run()
        .prints(expected.trim_end());

    let copy = tempfile::tempdir().unwrap();
    let old = folder.join("session.rpn");
    run_in(copy.path(), &format!("load {old:?}\nsave session.rpn")).output();
    run_in(copy.path(), &common::read(folder.join("look.rpn"))).prints(expected.trim_end());
}

#[test]
fn format_1_keeps_its_defaults_however_it_is_read() {
    let old = "# A reckon session. `load` brings it back.\n\n\
        def draws(hand) { (MHING $hand) .answer }\n\
        def verdict(rules) { (partitions $rules) .answer }\n\
        \"1122m3344p5566s77z\" draws\n\
        (mhing \"1122m3344p5566s77z\" --rules=riichi) .answer\n\
        [\"t<=100\"] verdict\n";
    let folder = tempfile::tempdir().unwrap();
    for text in [
        old.to_string(),
        format!("\u{feff}{}", old.replace('\n', "\r\n")),
    ] {
        std::fs::write(folder.path().join("old.rpn"), &text).unwrap();
        reckon(&["old.rpn"])
            .within(&folder)
            .run()
            .prints("4\n0\nOK");
        run_in(folder.path(), &text).prints("4\n0\nOK");
        run_in(folder.path(), "load old.rpn").prints("4\n0\nOK");
    }
    let is_migrated = |code: &str| {
        let then = "def later { (mhing 1m) }\nhelp later";
        let ran = run_in(folder.path(), &format!("{code}\n{then}"));
        ran.output().contains("--rules")
    };
    let marked = |format| old.replace("session.", &format!("session, format {format}."));
    assert_eq!(
        [old, "load old.rpn", &marked(2)].map(is_migrated),
        [true, false, false]
    );
    run_in(folder.path(), &marked(3)).fails("a later version");
}

#[test]
fn format_1_keeps_its_reals_and_its_commas() {
    let old = "# A reckon session. `load` brings it back.\n\nset precision 20\n\
        def pairs { [1,5 2,5] }\n\
        1.4142135623730950488016887242096981 approx -> root2\n0.5 approx -> half\n";
    let run = |code| common::quiet(&format!("{old}{code}"));
    run("pairs root2 dup * 2 == half 1/2 ==").prints("[1 5 2 5]\ntrue\ntrue");
    let more_digits = run("set precision 60\nroot2");
    let held = more_digits.output();
    assert!(
        held.starts_with("1.41421356237309504880168872") && held.len() < 37,
        "{held}"
    );
}

#[test]
fn maps_come_back_whatever_their_keys() {
    let code = "[a: null, \"b c\": [-1: [:]], if: 2 sqrt] 2 sqrt 1 put [1] 2 put 3 float true put\n\
        set angle deg\n\"r\" (rpn 30 sin) put\nset angle rad\n\"s\" (rpn 0 cos) put -> m\n\
        [:] 1 120000 for { dup put } -> big\n1 -> a 2 -> put 3 -> null";
    round_trip(code, "m big len big 120000 get");
}

#[test]
fn a_word_that_takes_a_block_may_be_defined_again() {
    let code = "def apply(x {f a -- b}) { x f }\nmemo def twice(n) { n apply { 2 * } }\n\
        def apply(x {f a -- b}) { x f f }";
    assert_eq!(round_trip(code, "3 twice"), "12");
}

/// A host that keeps the one file that is written to it.
#[derive(Default)]
struct Memory(Sandbox, std::cell::RefCell<String>);

impl Host for Memory {
    fn budget(&self) -> &Budget {
        self.0.budget()
    }
    fn style(&self) -> Style {
        self.0.style()
    }
    fn args(&self) -> &[String] {
        &[]
    }
    fn print(&self, text: &str) -> Result<(), Diagnostic> {
        self.0.print(text)
    }
    fn show(&self, report: &Report) -> Result<(), Diagnostic> {
        self.0.show(report)
    }
    fn read(&self, path: &Path) -> Result<String, Diagnostic> {
        self.0.read(path)
    }
    fn input(&self) -> Result<String, Diagnostic> {
        self.0.input()
    }
    fn write(&self, _: &Path, text: &str, _: bool) -> Result<(), Diagnostic> {
        self.1.replace(text.into());
        Ok(())
    }
}

const NAMES: &[&str] = &["a", "b", "c", "sum", "approx", "append", "e", "é?"];

fn value() -> impl Strategy<Value = String> {
    let text = any::<String>().prop_map(|text| {
        let escapes: String = text.chars().flat_map(char::escape_unicode).collect();
        format!("\"{escapes}\\n\\\"\\u{{1b}}#\"")
    });
    let leaf = prop_oneof![
        any::<i128>().prop_map(|n| n.to_string()),
        (any::<i32>(), 1..u64::MAX).prop_map(|(p, q)| format!("{p}/{q}")),
        (2..999, -2000..2000).prop_map(|(n, e)| format!("{n} SQRT 1e{e} *")),
        select(
            &[
                "true",
                "-0.5",
                "PI",
                "0 APPROX",
                "(rpn 1 sin)",
                "(circle --random 1)"
            ][..]
        )
        .prop_map(String::from),
        text,
    ];
    leaf.prop_recursive(3, 8, 3, |item| {
        collection::vec(item, 0..3).prop_map(|items| format!("[{}]", items.join(" ")))
    })
}

fn line() -> impl Strategy<Value = String> {
    let name = || select(NAMES);
    let settings = &[
        "precision 7",
        "precision 45",
        "angle deg",
        "base 16",
        "base 10",
    ][..];
    prop_oneof![
        2 => value(),
        2 => (value(), name()).prop_map(|(value, name)| format!("{value} -> {name}")),
        1 => name().prop_map(|name| format!("false if {{ 1 -> {name} }}")),
        2 => (name(), 0..99).prop_map(|(name, n)| format!("# note {n}\ndef {name} {{ {n} }}")),
        4 => (name(), name()).prop_map(|(name, used)| format!("def {name} {{ [{used}] }}")),
        1 => name().prop_map(|name| format!("def {name} {{ [1 2] sum }}")),
        2 => select(settings).prop_map(|setting| format!("set {setting}")),
        1 => Just("pack".to_string()),
        1 => Just("undo".to_string()),
    ]
}

/// A value in full, with the recipes of its reals.
fn spell(value: &Value, session: &Session) -> String {
    let host = Sandbox::default();
    let context = session.context(&host);
    match value {
        Value::Number(number) => {
            format!("{:?}", number.source(context.math))
        }
        Value::List(items) => format!(
            "{:?}",
            items
                .iter()
                .map(|item| spell(&item, session))
                .collect::<Vec<_>>()
        ),
        Value::Text(text) => format!("{:?}", &**text),
        other => format!("{other:?}"),
    }
}

/// Everything that a user could find out about a session.
fn observe(session: &mut Session) -> Vec<String> {
    let mut facts = vec![session.eval("set").unwrap()];
    facts.extend(session.stack().iter().map(|value| spell(value, session)));
    for name in NAMES {
        let scope = session.scope();
        facts.push(match scope.find(name) {
            None => "nothing".into(),
            Some((_, Meaning::Variable)) => format!(
                "{:?}",
                session.variable(name).map(|value| spell(value, session))
            ),
            Some((_, Meaning::Word(word))) => {
                let mut uses: Vec<_> = word.uses.iter().map(|&slot| scope.name(slot)).collect();
                uses.sort_unstable();
                let comment: Vec<_> = word.comment().collect();
                format!(
                    "{} {uses:?} {comment:?} {}",
                    word.span.of(&word.source.text),
                    word.effect
                )
            }
        });
    }
    facts
}

#[test]
fn any_session_comes_back() {
    let config = Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    };
    let check = |lines: Vec<String>| {
        let (mut session, mut loaded, host) =
            (Session::default(), Session::default(), Memory::default());
        // A line that fails changes nothing, as in the REPL.
        lines.iter().for_each(|line| drop(session.eval(line)));
        session
            .run("save file", &Script::named("test"), &host)
            .unwrap();
        let script = host.1.take();
        loaded
            .eval(&script)
            .unwrap_or_else(|error| panic!("{error}\n{script}"));
        assert_eq!(observe(&mut loaded), observe(&mut session), "{script}");
        Ok(())
    };
    TestRunner::new(config)
        .run(&collection::vec(line(), 0..25), check)
        .unwrap();
}
