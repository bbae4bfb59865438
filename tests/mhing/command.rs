//! The command, through the binary.

use unicode_width::UnicodeWidthStr;

use crate::common::{Ran, quiet, reckon, script};

fn with_file(code: &str, file: impl AsRef<[u8]>) -> Ran {
    reckon(&["--quiet", "-e", code]).stdin(file).run()
}

#[test]
fn answers_in_every_spelling() {
    for (hand, answer) in [
        ("b1 b2 b3 b4 b5 b6 b7 b8 b9 c1 c1 c1 dr", "1"),
        (
            r#"{"b1","b4","b7","c1","c4","c7","d1","d4","d7","wn","ws","we","ww"}"#,
            "9",
        ),
        ("mh mh mh mh mh mh mh mh mh mh mh mh mh", "1"),
        ("dr dr dr dr dr dr dr dr dr dr dr dr dr", "1"),
        ("b1 b2 b3 c5 c5 mh d7 d8 dr dr wn ws we", "3"),
        ("B8 B9 B1 C8 C9 C1 D8 D9 D1 WN WS WE DR", "6"),
        (r#""123s 55m" [78p 77z, 124z] mh"#, "3"),
        ("123406789m11122p", "0"),
        ("123456789m1111p --rules contest", "1"),
        ("123456789m1111p --rules=RIICHI", "2"),
        ("1z", "1"),
        ("1122m3344p5566s77z", "0"),
        ("1122m3344p5566s7z --rules contest", "4"),
        ("c1 c1 c2 c2 d3 d3 d4 d4 b5 b5 b6 b6 dr", "4"),
        ("19m19p19s1234567z", "1"),
        ("123456789m1111p", "2"),
        ("123m456p789s1z", "1"),
        ("123m456p789s1z --called 111z", "2"),
        ("123m456p789s1z --seen 111z", "1"),
        ("13m55z --called [2222m 456p 789s]", "2"),
    ] {
        quiet(&format!("mhing {hand}")).prints(answer);
    }
}

#[test]
fn fields_use_the_notation_that_was_typed() {
    let fields = "-> r [r.shanten r.discard r.draw r.useful] r.hand";
    quiet(&format!(
        "(mhing c2 c3 b1 b2 b3 d4 d5 d6 dr dr dr we we) {fields}"
    ))
    .prints(
        r#"[0 [] ["c1"] ["c1" "c4"]]
[["b1" "b2" "b3"] ["c1" "c2" "c3"] ["d4" "d5" "d6"] ["dr" "dr" "dr"] ["we" "we"]]"#,
    );
    quiet(&format!("(mhing mh 13m456p789s11127z) {fields}")).prints(
        r#"[0 ["2z"] ["7z"] []]
[["1m" "mh" "3m"] ["4p" "5p" "6p"] ["7s" "8s" "9s"] ["1z" "1z" "1z"] ["7z" "7z"]]"#,
    );
}

#[test]
fn input_is_taken_back() {
    for input in [
        "--random 7",
        "--random 7 --size 14",
        "@examples/data/hands.txt",
    ] {
        for rules in ["contest", "riichi"] {
            let first = format!("(mhing {input} --rules {rules}) -> r r.input -> x");
            quiet(&format!(
                "{first} (mhing $x --rules {rules}) .hand r.hand =="
            ))
            .prints("true");
        }
    }
}

#[test]
fn a_seed_always_deals_the_same_hand() {
    quiet("(mhing --random 1) .input").prints("b2 b7 b8 c3 c3 c4 c5 c6 d4 d5 d5 d8 wn");
    quiet("(mhing --random 1 --size 14 --rules riichi) .input").prints("33456m 4457p 167s 36z");
    assert!(
        script("mhing --random 1")
            .output()
            .contains("b2 b7 b8 c3 c3 c4 c5 c6 d4 d5 d5 d8 wn")
    );
}

#[test]
fn a_file_gets_an_answer_a_line() {
    let file = "hand\r\n123m456p789s1122z\r\n\r\n11M\r\n";
    with_file("mhing @- --rules riichi", file).prints("1\n0");
    let utf16 = "\u{feff}"
        .encode_utf16()
        .chain(file.encode_utf16())
        .flat_map(u16::to_le_bytes);
    with_file("mhing @- --rules riichi", Vec::from_iter(utf16)).prints("1\n0");
    with_file("(mhing @- --rules riichi) -> r r.shanten r.useful", file)
        .prints("[0 -1]\n[[\"1z\" \"2z\"] []]");
    with_file("(mhing @- --rules riichi) .answer", "11m").prints("[0]");
}

#[test]
fn errors_point_at_their_cause() {
    for (arguments, place, message) in [
        ("", ":1:1", "needs a hand"),
        ("[]", ":1:7", "not 0"),
        ("b1 b2 b3", ":1:7", "13 or 14 cards, not 3"),
        ("b1 b2 b3 b4", ":1:7", "--rules riichi"),
        ("b1 b2 dx", ":1:13", "not a card"),
        ("b1 \"b2 123\"", ":1:14", "no suit"),
        ("11111m23456789p --rules riichi", ":1:11", "fifth copy"),
        ("1m mh --rules riichi", ":1:10", "no jokers"),
        ("1m --rules richi", ":1:18", "riichi"),
        ("1z --called 12m", ":1:19", "not runs, triples"),
        ("1z --called 1111z", ":1:19", "fifth `1z`"),
        ("1z --called 111z --seen 1z", ":1:31", "fifth `1z`"),
        ("1z --seen [2z 3x]", ":1:21", "no suit"),
        ("1z --seen mh", ":1:17", "no jokers"),
        ("123456789m1122p --called 111z", ":1:32", "too large"),
        ("123456789m112p mh --seen 1z", ":1:32", "--rules riichi"),
        ("--random 1 --seen 1z", ":1:25", "a given hand"),
        ("--random 1 --size 12", ":1:25", "not 12"),
    ] {
        quiet(&format!("mhing {arguments}")).fails_at(place, message);
    }
    with_file("mhing @- --rules riichi", "11m\n\n123m9z\n").fails_at(":3:5", "`1z` to `7z`");
    with_file("mhing @-", "# nothing\n").fails("no hand");
}

#[test]
fn a_line_is_limited() {
    let padded = |bytes: usize| with_file("mhing @- --rules riichi", format!("{:bytes$}\n", "11m"));
    padded(10_000).prints("0");
    padded(10_001).fails_at(":1:1", "10,000 bytes");
}

#[test]
fn a_file_is_limited() {
    let length =
        |field, hands| with_file(&format!("(mhing @-) .{field} len"), "1m\n".repeat(hands));
    length("draw", 1_000_001).fails("1,000,000 hands");
    // The other sides of the limits take minutes without optimisation.
    if !cfg!(debug_assertions) {
        length("draw", 1_000_000).prints("1000000");
        length("answer", 10_000_000).prints("10000000");
        length("answer", 10_000_001).fails("10,000,000 hands");
    }
}

#[test]
fn a_timeout_says_how_far_a_file_got() {
    with_file(
        "mhing @- --rules riichi --timeout 1e-9",
        "11m\n".repeat(1_000),
    )
    .fails("hands done");
}

#[test]
fn reports_fit_a_narrow_terminal() {
    let hands = [
        "19m19p19s1234567z",
        "1199m1199p1199s1z",
        "147m258p369s12345z",
        "@examples/data/hands.txt",
    ];
    for width in [40, 80] {
        for hand in hands {
            for rules in ["contest", "riichi"] {
                let code = format!("explain mhing {hand} --rules {rules}");
                let ran = reckon(&["-e", &code])
                    .env("COLUMNS", width.to_string())
                    .run();
                assert!(
                    ran.output().lines().all(|line| line.width() <= width),
                    "{}",
                    ran.stdout
                );
            }
        }
    }
}

#[test]
fn a_file_has_the_fields_of_its_hands_whichever_is_asked_for_first() {
    let hands = [
        "b1 b2 b3 c3 c4 c5 mh d7 d8 dr dr wn ws",
        "3445m2468p23567s7z",
        "345m19p19s123456z",
    ];
    let fields = ["draw", "useful", "hand", "discard", "shanten"];
    let mut code = format!("(mhing \"{}\") -> all\n", hands.join("\\n"));
    for field in fields {
        let singly = hands.map(|hand| format!("(mhing {hand} --rules contest) .{field}"));
        code += &format!("all.{field} [{}] ==\n", singly.join(" "));
    }
    reckon(&["-e", &code]).run().prints(&["true"; 5].join("\n"));
}

#[test]
fn explain_counts_the_useful_cards_without_listing_them_again() {
    let code = "explain mhing 23m456p789s11122z --rules riichi";
    let ran = reckon(&["-e", code]).run();
    let report = ran.output();
    assert!(report.contains("useful    14m"), "{report}");
    assert!(
        report.contains("2 useful cards, with 8 tiles left."),
        "{report}"
    );
    assert_eq!(report.matches("4m").count(), 1, "{report}");
}

#[test]
fn a_file_goes_by_its_first_hand() {
    let (pairs, joker) = ("1122m3344p5566s77z\n", "123s55m78p77z124z mh\n");
    with_file(
        "(mhing @-) -> r r.rules r.answer",
        format!("Hands\n{pairs}c1 c1"),
    )
    .prints("riichi\n[0 0]");
    with_file(
        "(mhing @-) -> r r.rules r.answer",
        format!("{joker}{pairs}"),
    )
    .prints("contest\n[3 4]");
    with_file("mhing @-", format!("{pairs}{joker}")).fails_at(":2:19", "--rules contest");
    with_file("mhing @- --called 111z", "1z\n2z").prints("2\n1");
    with_file("mhing @- --called 111z", "1z\n11z").fails("hand 2");
}

#[test]
fn seen_tiles_change_the_best_discard_but_not_the_answer() {
    for (seen, best) in [("11z", "1z"), ("22z", "2z")] {
        quiet(&format!(
            "(mhing 123456789m123p12z --seen {seen}) -> r r.answer r.discard"
        ))
        .prints(&format!("1\n[\"{best}\"]"));
    }
    let ran = script("explain mhing 23m55z --called 111m --seen 44m");
    assert!(ran.output().contains("with 3 tiles left"), "{}", ran.stdout);
}

#[test]
fn a_saved_result_keeps_its_rules_and_tiles() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("s.rpn");
    let hands = "(mhing 123456789m1111p) -> a (mhing 123456789m1111p --rules contest) -> b \
                 (mhing 1z --called [111z 234m]) -> c";
    quiet(&format!("{hands}\nsave {path:?}")).output();
    let saved = std::fs::read_to_string(&path).unwrap();
    assert_eq!(saved.matches("--rules").count(), 3, "{saved}");
    quiet(&format!("load {path:?}\n[a.answer b.answer c.answer]")).prints("[2 1 2]");
}

#[test]
fn the_picture_has_the_hand_its_win_and_what_helps() {
    let folder = tempfile::tempdir().unwrap();
    let code = "mhing 23m55z7z --called 111m --seen 4m --svg hand.svg";
    reckon(&["-q", "-e", code])
        .within(&folder)
        .run()
        .prints("1");
    let text = crate::common::read(folder.path().join("hand.svg"));
    let svg = roxmltree::Document::parse(&text).unwrap();
    let texts = Vec::from_iter(svg.descendants().filter_map(|node| node.text()));
    for wanted in [
        "1 draw from winning",
        "Called",
        "Useful after discarding 7z",
        "1m ×1",
        "4m ×3",
    ] {
        assert!(texts.contains(&wanted), "{wanted}: {texts:?}");
    }
}
