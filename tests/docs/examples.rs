//! The scripts in `examples/`.

use crate::common::{assert_none, files, reckon};

#[test]
fn every_example_runs() {
    assert_none(files("examples", &["rpn", "cmd"]).filter_map(|path| {
        let ran = reckon(&[&path]).run();
        (ran.status != 0 || ran.stdout.is_empty()).then(|| format!("{path} ends with {ran}"))
    }));
}

#[test]
fn every_example_is_formatted_and_passes_the_check() {
    let paths = Vec::from_iter(files("examples", &["rpn", "cmd"]));
    for tool in [&["check"][..], &["fmt", "--check"]] {
        let mut run = reckon(tool);
        run.command.args(&paths);
        let ran = run.run();
        assert!(
            ran.status == 0 && ran.stderr.is_empty(),
            "{tool:?} ends with {ran}"
        );
    }
}

/// The lines that an example prints, with each run of spaces as one.
fn lines(name: &str, args: &[&str]) -> Vec<String> {
    let path = format!("examples/{name}");
    let ran = reckon(&[&[&*path], args].concat()).run();
    let squeeze = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    ran.output().lines().map(squeeze).collect()
}

#[test]
fn a_loan_is_repaid_to_the_cent() {
    let schedule = lines("loan.rpn", &[]);
    assert_eq!(schedule[1], "1 862.96 54.17 9191.21");
    assert_eq!(
        schedule[12..],
        ["12 863.01 4.65 0.00", "interest in all: 355.57"]
    );
    assert_eq!(
        lines("loan.rpn", &["200000", "6", "360"])[1],
        "1 1199.10 1000.00 199800.90"
    );
    assert_eq!(
        lines("loan.rpn", &["100", "0", "3"])[3],
        "3 33.34 0.00 0.00"
    );
    reckon(&["examples/loan.rpn", "100"])
        .run()
        .fails("give the amount");
}

#[test]
fn statistics_skip_an_empty_cell() {
    assert_eq!(
        lines("statistics.rpn", &[])[1..],
        [
            "rain (mm) 12 49.3 60.6 67.09 14.50 91.8",
            "high, in °C 12 7.9 14.85 15.06 5.64 23.1",
            "sun (hours) 11 51 118 128.55 61.10 212",
        ]
    );
}

#[test]
fn words_are_counted_without_case_or_punctuation() {
    let ran = reckon(&["examples/word-count.rpn", "-"])
        .stdin("Tide, TIDE; the mill.\nÉbène tide-mill")
        .run();
    let counts = ran
        .output()
        .split_whitespace()
        .filter(|it| it.starts_with(char::is_alphanumeric));
    assert_eq!(
        Vec::from_iter(counts),
        ["tide", "3", "mill", "2", "ébène", "1"]
    );
}

#[test]
fn the_small_jobs_give_the_answers_of_their_data() {
    let bank = lines("bank.rpn", &[]);
    assert_eq!(bank[1..3], ["rent 2 -2,500.00", "food 3 -181.90"]);
    assert_eq!(bank[6], "balance: +3,156.20");
    let log = lines("log-summary.rpn", &[]);
    assert_eq!(log[1..3], ["/tides 3 0 36334", "/orders 2 1 399"]);
    assert_eq!(
        lines("json-report.rpn", &[]),
        [r#"{"orders":3,"unpaid":[2],"cities":{"Leith":16.95,"Hull":31},"largest":"Bo"}"#]
    );
    assert_eq!(lines("maze.rpn", &[])[7], "20 moves");
    let walled = reckon(&["examples/maze.rpn", "-"]).stdin("S#E").run();
    walled.fails("no way through");
}

#[test]
fn the_primes_are_the_known_ones() {
    assert_eq!(
        lines("primes.rpn", &[]),
        [
            "primes to 50: [2 3 5 7 11 13 17 19 23 29 31 37 41 43 47]",
            "primes to 100,000: 9592",
            "factors of 2^32 + 1: [641 6700417]",
            "odd p to 700 with 2^p - 1 prime: [3 5 7 13 17 19 31 61 89 107 127 521 607]",
        ]
    );
}

#[test]
fn units_convert_exactly() {
    let printed = lines("units.rpn", &[]);
    let answers = printed.iter().filter_map(|line| line.rsplit(' ').next());
    assert_eq!(
        Vec::from_iter(answers),
        [
            "1.8034m",
            "26.219mi",
            "7.84L",
            "38.5degC",
            "53min",
            "$100.80",
            "499s",
            "2024-05-30"
        ]
    );
}

#[test]
fn a_circuit_at_resonance_is_only_its_resistor() {
    let printed = lines("resonance.rpn", &[]);
    assert_eq!(printed[..2], ["resonance: 5.033kHz", "quality: 6.73"]);
    assert!(printed.contains(&"5.03kHz 106.4mA 0deg".into()));
}

#[test]
fn a_spring_has_the_stiffness_of_its_line() {
    assert_eq!(
        lines("spring.rpn", &[])[..2],
        ["stiffness: 48.8N/m", "length at rest: 119.7mm"]
    );
}

#[test]
fn the_tour_of_rpn_gives_these_answers() {
    let tour = lines("rpn.cmd", &[]);
    for answer in ["47", "MALFORMED", "5/3", "505", "12 ^ 2 - 1"] {
        assert!(tour.contains(&answer.into()), "{answer}");
    }
}
