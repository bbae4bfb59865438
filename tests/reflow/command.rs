//! The command, through the binary.

use unicode_width::UnicodeWidthStr;

use crate::common::{quiet, reckon};
use crate::{ARTICLE, ARTICLE_PARAGRAPHS};

const FILE: &str = "@examples/data/tide-mill.txt";

#[test]
fn prints_the_paragraphs_and_nothing_else() {
    let utf16 = format!("\u{feff}{ARTICLE}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [ARTICLE.as_bytes().to_vec(), utf16] {
        reckon(&["-e", "reflow @-"])
            .stdin(bytes)
            .run()
            .prints(ARTICLE_PARAGRAPHS.trim_end());
    }
}

#[test]
fn heads_move_from_dropped_to_the_answer() {
    let counts = |options| {
        quiet(&format!(
            "(reflow {FILE} {options}) dup .answer len swap .dropped len"
        ))
    };
    counts("").prints("18\n5");
    counts("--keep-heads").prints("23\n0");
}

#[test]
fn a_random_input_has_the_size_asked_for_and_is_taken_back() {
    let code = "(reflow --random 4 --size 120) -> r\nr .input -> pages\n(reflow $pages) .answer r .answer == r .dropped";
    quiet(code).prints(
        "true\n[\"- 1 -\" \"The Town Its Trades\" \"- 2 -\" \"The Town Its Trades\" \"- 3 -\"]",
    );
}

#[test]
fn a_timeout_stops_it() {
    quiet("reflow --random 1 --size 5000 --timeout 0.000001").fails("timeout");
}

#[test]
fn the_picture_fits_the_terminal() {
    for width in [24, 40, 80] {
        for file in [
            FILE,
            "@tests/reflow/pages/wide2-korean.txt",
            "@tests/reflow/pages/rl3-tight.txt",
        ] {
            let ran = reckon(&["-e", &format!("explain reflow {file}")])
                .env("COLUMNS", width.to_string())
                .run();
            let picture = ran.output().split_once("  Page 1\n").unwrap().1;
            assert!(
                picture.contains("¶2") && picture.lines().all(|line| line.width() <= width),
                "{picture}"
            );
        }
    }
}

#[test]
fn the_picture_cannot_restyle_the_terminal() {
    let ran = reckon(&["-e", "explain reflow @-"])
        .stdin("in \x1b[2Jred")
        .run();
    assert!(ran.output().contains("¶1 in ␛[2Jred"), "{}", ran.stdout);
}
