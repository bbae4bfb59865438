//! Incremental edits, against a text that is searched afresh for every position.

use gen_lsp_types::{Position, Range};
use proptest::collection::vec;
use proptest::prelude::{ProptestConfig, Strategy, prop_assert_eq, proptest};
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use reckon::lsp::{Buffer, Encoding};

/// Every offset that a UTF-16 position can name, with that position.
fn places(text: &str) -> Vec<(usize, Position)> {
    let (mut found, mut at) = (Vec::new(), Position::default());
    for (offset, character) in text.char_indices() {
        if character == '\n' && text[..offset].ends_with('\r') {
            continue;
        }
        found.push((offset, at));
        at = match character {
            '\r' | '\n' => Position::new(at.line + 1, 0),
            _ => Position::new(at.line, at.character + character.len_utf16() as u32),
        };
    }
    found.push((text.len(), at));
    found
}

fn offset(text: &str, position: Position) -> usize {
    let last = places(text).into_iter().rfind(|(_, at)| *at <= position);
    last.unwrap().0
}

fn texts() -> impl Strategy<Value = String> {
    vec(select(&["a", "é", "😀", "\r", "\n", "\r\n"]), 0..6).prop_map(|parts| parts.concat())
}

fn positions() -> impl Strategy<Value = Position> {
    (0..5u32, 0..5u32).prop_map(|(line, column)| Position::new(line, column))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1_000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edits_keep_text_and_lines_true(
        mut plain in texts(),
        edits in vec((positions(), positions(), texts()), 1..6),
    ) {
        let mut text = Buffer::new(plain.clone().into(), Encoding::Utf16);
        for (start, end, new) in edits {
            let (from, to) = (offset(&plain, start), offset(&plain, end));
            plain.replace_range(from.min(to)..from.max(to), &new);
            text.replace(Range::new(start, end), &new);
            prop_assert_eq!(text.as_str(), &plain);
            for (offset, position) in places(&plain) {
                prop_assert_eq!((text.offset(position), text.position(offset)), (offset, position));
            }
        }
    }
}
