//! The command, through the binary.

use crate::common::{quiet, reckon, script};

#[test]
fn every_form_gives_the_same_wires() {
    for wires in [
        "0-3 2-5 4-1",
        "0-3, 2-5, 4-1",
        "[0-3 2-5] [4-1]",
        "[[0 3] [2 5] [4 1]]",
        "[0 3] [2 5] [4 1]",
        "{0,2,4} {3,5,1} 6",
        "\"0 3\\n2 5\" 4-1",
        "$pairs",
        "$cells",
    ] {
        let names = "[[0 3] [2 5] [4 1]] -> pairs\n\"0,3\\n2, 5\\n4,1\" csv -> cells";
        quiet(&format!("{names}\n(circle {wires}) .input")).prints("[[0 3] [2 5] [1 4]]");
    }
    quiet("circle []\ncircle {} {} 3\ncircle \"\"").prints("0\n0\n0");
}

#[test]
fn the_contest_s_examples_hold() {
    // These are TopCoder's examples for TelephoneGame.
    for (arguments, answer) in [
        ("{0,1} {2,3} 4", "0"),
        ("{4,4,4,5,5,6} {6,7,8,7,8,8} 10", "1"),
        ("{0,0,0,1,1,2} {2,3,4,3,4,4} 10000", "1"),
        ("{0,9,19,29,39,49,59,69} {10,20,30,40,50,60,70,5} 100", "0"),
        ("{2,3,4,5,3,4,5,4,5,5} {0,0,0,0,1,1,1,2,2,3} 10000", "3"),
    ] {
        quiet(&format!("circle {arguments}")).prints(answer);
    }
}

#[test]
fn the_fields_share_out_the_wires() {
    let code = "(circle --random 7 --size 40) -> r\nr.input -> wires\n\
                r.inside r.outside concat -> kept\n\
                kept r.removed concat sort wires sort ==\n\
                r.removed len r.answer ==\n\
                (circle $wires) .answer r.answer ==\n\
                (circle $kept) .answer";
    quiet(code).prints("true\ntrue\ntrue\n0");
}

#[test]
fn an_error_points_at_its_cause() {
    for (arguments, place, message) in [
        ("", "1:1", "needs wires"),
        ("0-3 2-2", "1:12", "joins point 2 to itself"),
        ("0-3 2-x", "1:14", "not the number of a point"),
        ("0 3", "1:8", "no other end"),
        ("wires.txt", "1:8", "`@wires.txt`"),
        ("[0 3] [2 5]", "1:8", "need the number of points"),
        ("[[0 3] [2 5 7]]", "1:15", "this has 3"),
        ("[[0 3] [4 4]]", "1:15", "joins point 4 to itself"),
        ("[[0 3] [4 -1]]", "1:18", "not the number of a point"),
        ("[[0 3] [-1 4]]", "1:16", "not the number of a point"),
        ("{0,2} {3,9} 6", "1:17", "no point 9 on a ring of 6 points"),
        ("{0,2} {3} 6", "1:14", "has 1 end, but the first has 2"),
        ("{0,2} {3,5} six", "1:20", "whole number"),
        ("--random 1 --size 2000001", "1:26", "2000000"),
    ] {
        quiet(&format!("circle {arguments}")).fails_at(place, message);
    }
}

#[test]
fn an_error_in_a_file_points_into_it() {
    let run = reckon(&["-e", "circle @-"])
        .stdin("from;to\r\n0;3\r\n2;5;7\r\n")
        .run();
    run.fails_at("<stdin>:3:1", "3 numbers");
}

#[test]
fn the_wires_have_a_limit() {
    let run = |count| {
        reckon(&["-q", "-e", "circle @-"])
            .stdin("0 1\n".repeat(count))
            .run()
    };
    run(2_000_000).prints("0");
    run(2_000_001).fails_at("2000001:1", "limit of 2,000,000 wires");
}

#[test]
fn a_timeout_gives_the_bounds() {
    quiet("circle --random 1 --size 20000 --timeout 0.05").fails("the answer is between");
}

#[test]
fn the_picture_joins_shared_ends() {
    let report = "\
1
  inside    1-3 1-5 3-5
  outside   0-2 0-4 2-4
  removed   0-3

      ╭───────────╮
      ├─────┬─────┤
  ─0──1──2──3──4──5─
   ├─────┴─────┤
   ╰───────────╯";
    script("circle 0-2 0-4 2-4 1-3 1-5 3-5 0-3").prints(report);
}

#[test]
fn reports_fit_the_terminal() {
    for width in [40, 80] {
        for size in [1, 8, 12, 19, 39, 60] {
            let code = format!("explain circle --random 2 --size {size}");
            let run = reckon(&["-e", &code])
                .env("COLUMNS", width.to_string())
                .run();
            let report = run.output();
            assert!(
                report.lines().all(|line| line.chars().count() <= width),
                "{report}"
            );
            assert_eq!(
                report.contains(['╭', '╰']),
                2 * size <= width - 2,
                "{report}"
            );
        }
    }
}

#[test]
fn explain_says_what_proves_the_answer() {
    for (wires, proof) in [
        ("0-2 1-3", "no odd cycle"),
        ("0-3 2-5 4-1", "2 × 1 = 2"),
        (
            "0-3 2-5 4-1 10-13 12-15 14-11",
            "Why 1 must go from a group of 3",
        ),
        (
            "23-12 16-20 8-11 2-9 0-4 17-1 7-19 5-22 6-13 14-21 10-18 3-15",
            "only 8 can stay",
        ),
    ] {
        let run = reckon(&["-e", &format!("explain circle {wires}")])
            .env("COLUMNS", "200")
            .run();
        assert!(run.output().contains(proof), "{}", run.stdout);
    }
}

#[test]
fn a_layout_is_printed_as_dot_brackets() {
    let code = "(circle \".(([[{))]]}..\") -> r r.answer r.brackets r.input r.removed";
    quiet(code).prints("1\n.(([[.))]]...\n.(([[{))]]}..\n[[5 10]]");
    quiet("(circle 0-2 1-4) .brackets").prints("([).]");
    quiet("(circle 0-2 2-4) .brackets (circle 0-1000000) .brackets").prints("null\nnull");
    assert!(script("circle \"(.)\"").output().contains("brackets  (.)"));
}

#[test]
fn the_ring_is_drawn_at_any_size() {
    let folder = tempfile::tempdir().unwrap();
    let chain = "1 20000 range map { -> a [a a 2 +] } -> w\ncircle $w";
    for (code, paths) in [
        ("circle []", 0..=0),
        ("circle 0-3 2-5 4-1", 3..=3),
        (chain, 1000..=9000),
    ] {
        let code = format!("{code} --svg ring.svg");
        reckon(&["-q", "-e", &code]).within(&folder).run().output();
        let text = crate::common::read(folder.path().join("ring.svg"));
        let svg = roxmltree::Document::parse(&text).unwrap();
        let drawn = svg
            .descendants()
            .filter(|node| node.has_tag_name("path"))
            .count();
        assert!(
            paths.contains(&drawn) && !text.contains("NaN"),
            "{code}: {drawn}"
        );
    }
}
