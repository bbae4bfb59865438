//! `chart`, `explain` for RPN, `stack`, and pictures.

mod common;

use common::{Ran, reckon, script};

fn narrow(code: &str) -> Ran {
    reckon(&[]).env("COLUMNS", "27").stdin(code).run()
}

#[test]
fn bars_are_in_proportion_and_fill_the_width() {
    narrow("[[\"ab\" 10] [\"c\" 5] [\"d\" 0]] chart")
        .prints("ab 10 ████████████████████\nc   5 ██████████\nd   0");
}

#[test]
fn negative_bars_grow_to_the_left() {
    narrow("[-1 2] chart").prints("0 -1 ███████\n1  2        ██████████████");
}

#[test]
fn a_long_figure_is_rounded_and_keeps_its_size() {
    assert!(
        script("[2 100 ^ 2 sqrt] chart")
            .output()
            .starts_with("0 1.26765e30 █")
    );
}

#[test]
fn a_chart_takes_numbers_or_pairs_within_its_limit() {
    script("[] chart").prints("");
    script("[1 \"a\"] chart").fails("item 1 is the text");
    script("1 100001 range chart").fails("100,000 bars");
    assert!(
        !script("[[\"\\u{1b}[31m\" 1]] chart")
            .output()
            .contains('\x1b')
    );
}

#[test]
fn explain_uses_the_stack_that_is_there() {
    let expected = "token  stack\n1      4 1\n+      5\ndup    5 5\n*      25\n\ninfix     (4 + 1) * (4 + 1)\n25";
    script("4\nexplain 1 + dup *").prints(expected);
}

#[test]
fn explain_shows_the_steps_up_to_an_error() {
    let ran = script("explain 1 0 /");
    ran.fails_at("1:13", "division by zero");
    assert_eq!(ran.stdout, "token  stack\n1      1\n0      1 0\n");
}

#[test]
fn stack_cuts_nothing() {
    let expected =
        "3: 1267650600228229401496703205376\n2: 2/3  ≈ 0.66666666666666666667\n1: \"a\\n\"";
    narrow("2 100 ^ 2/3 \"a\\n\"\nstack\nclear").prints(expected);
    script("stack").prints("(empty)");
}

#[test]
fn a_brief_value_fits_its_room() {
    let mut session = reckon::Session::default();
    let numbers = "1 7 20 ^ 7 99 ^ ~ 7 9999 ^ 1/3 -123456789/987654321011 7 99 ^ inv 2 sqrt 1e-99 * 1e30 sqrt pi *";
    let others = "\"日本語\" 99 pad [[1 [2 1/3 7 99 ^]] \"text\" pi] (tictactoe ... ... ...)";
    session.eval(&format!("{numbers} {others}")).unwrap();
    let host = reckon::host::Sandbox::default();
    for base in [2, 10, 16] {
        session.eval(&format!("set base {base}")).unwrap();
        for (value, cells) in session
            .stack()
            .iter()
            .flat_map(|value| (12..90).map(move |cells| (value, cells)))
        {
            let line = value.annotated(cells, &session.context(&host)).unwrap();
            assert!(line.width() <= cells, "{line} in {cells}");
        }
    }
}

/// The texts in the picture that `code` writes to `out.svg`, which must be well-formed XML.
fn texts_drawn(code: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    reckon(&[]).within(&folder).stdin(code).run().output();
    let file = std::fs::read_to_string(folder.path().join("out.svg")).unwrap();
    assert!(file.len() < 10 << 20 && !file.contains("NaN"), "{code}");
    let document = roxmltree::Document::parse(&file).unwrap();
    let texts = document.descendants().filter(|it| it.has_tag_name("text"));
    texts.map(|it| it.text().unwrap_or("").into()).collect()
}

#[test]
fn every_solver_draws_a_picture() {
    for solver in reckon::commands::SOLVERS {
        let code = format!("{} --random 1 --svg out.svg", solver.name);
        assert!(!texts_drawn(&code).is_empty(), "{code}");
    }
}

#[test]
fn pictures_show_the_answer() {
    let board = texts_drawn("tictactoe O.. .X. ..O --svg out.svg");
    let count = |text: &str| board.iter().filter(|it| *it == text).count();
    assert_eq!([count("DRAW"), count("="), count("−")], [1, 4, 2]);

    let tree = texts_drawn("rpn 1 2 + 3 * --svg out.svg");
    assert_eq!(tree, ["9", "(1 + 2) * 3", "1", "2", "+", "3", "*"]);
    assert_eq!(texts_drawn("rpn 1 + --svg out.svg")[0], "MALFORMED");
    let doubled = format!("rpn 0 {} --svg out.svg", "dup + ".repeat(200));
    assert!(texts_drawn(&doubled).contains(&"…".into()));
}

#[test]
fn svg_writes_the_latest_chart_and_keeps_text_as_text() {
    let code = r#"[1] chart [["<b>&amp;]]>\u{1b}\u{ffff}" -2]] chart "out.svg" svg"#;
    assert_eq!(texts_drawn(code), ["<b>&amp;]]>␛�", "-2"]);
    assert!(texts_drawn("[] chart \"out.svg\" svg").is_empty());
    script("\"out.svg\" svg").fails("no chart or plot yet");
}

#[test]
fn a_picture_replaces_only_a_picture_and_only_when_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let run = |args: &[&str]| reckon(args).within(&folder).run();
    std::fs::create_dir(path("in")).unwrap();
    std::fs::write(
        path("in/draw.rpn"),
        "rpn 1 --svg a.svg\nsave --force saved.rpn",
    )
    .unwrap();
    run(&["check", "in/draw.rpn"]).prints("");
    assert!(!path("in/a.svg").exists());
    run(&["in/draw.rpn"]).output();
    run(&["in/draw.rpn"]).output();
    std::fs::remove_file(path("in/a.svg")).unwrap();
    run(&["in/saved.rpn"]).output();
    assert!(!path("in/a.svg").exists());
    run(&["-e", "rpn 1 --svg in/draw.rpn"]).fails("ends in `.svg`");
}

#[test]
fn a_chart_of_quantities_has_one_scale() {
    let ran = common::script("[1m 50cm] chart");
    let lengths = ran.output().lines().map(|line| line.matches('█').count());
    assert_eq!(Vec::from_iter(lengths), [60, 30]);
}

/// The rows of a plot, without its labels.
fn plotted(code: &str, columns: usize) -> Vec<(String, String)> {
    let ran = common::reckon(&["-e", code])
        .env("COLUMNS", columns.to_string())
        .run();
    assert!(
        ran.output()
            .lines()
            .all(|line| line.chars().count() <= columns)
    );
    let rows = ran
        .output()
        .lines()
        .filter_map(|line| line.split_once(['┤', '│']));
    rows.map(|(label, row)| (label.trim().into(), row.into()))
        .collect()
}

fn is_drawn(cell: char) -> bool {
    ('\u{2801}'..='\u{28ff}').contains(&cell)
}

#[test]
fn a_pole_runs_off_a_plot_but_a_peak_is_shown_whole() {
    for columns in [80, 40] {
        assert_eq!(plotted("-1 1 plot { inv }", columns)[0].0, "10");
        assert_eq!(
            plotted("-1 1 plot { dup * 0.001 + inv }", columns)[0].0,
            "1000"
        );
    }
}

#[test]
fn a_plot_bridges_no_jump_and_leaves_out_what_fails() {
    let rows = plotted("-1 2 plot { 0 > if { 1 } else { 0 } }", 80);
    assert_eq!(
        rows.iter().filter(|row| row.1.contains(is_drawn)).count(),
        2
    );
    let rows = plotted("-1 1 plot { dup 0 >= assert }", 80);
    assert!(rows.iter().all(|row| !row.1.chars().take(35).any(is_drawn)));
    assert!(rows[0].1.contains(is_drawn));
    common::script("0 1 plot { 0 / }").fails("division by zero");
    common::script("[1m 1s] plot").fails("item 1");
}
