//! Where a line overruns its column, `pdftotext` sets the next column's line against it with no
//! space at all: `weather.for`. This parts the two words again.

use rustc_hash::FxHashSet;

use super::region::{Region, gap};
use super::tuning::*;
use crate::solvers::sheet::Word;

/// The rows of the page that have such words, with their words parted.
pub fn parted_rows(page: &Region) -> Vec<(usize, Vec<Word>)> {
    let text = |word: &Word| page.sheet.slice(word.from..word.to);
    let margins: Vec<(usize, u32)> = page
        .rows
        .iter()
        .enumerate()
        .flat_map(|(row, words)| {
            let is_margin = |&at: &usize| {
                words[at].start > NARROWEST_COLUMN
                    && (at == 0 || gap(&words[at - 1], &words[at]) >= WIDE_GAP)
            };
            (0..words.len())
                .filter(is_margin)
                .map(move |at| (row, words[at].start))
        })
        .collect();
    let mut known = None;
    let mut parted = Vec::new();
    for (row, &words) in page.rows.iter().enumerate() {
        let near = &margins[margins.partition_point(|&(other, _)| other + MARGIN_ROWS < row)
            ..margins.partition_point(|&(other, _)| other <= row + MARGIN_ROWS)];
        let is_in_text = [row.wrapping_sub(1), row + 1]
            .iter()
            .any(|&row| page.rows.get(row).is_some_and(|row| !row.is_empty()));
        let glued = near
            .iter()
            .filter(|_| is_in_text && near.len() <= 64)
            .find_map(|&(_, cell)| {
                let at = words.partition_point(|word| word.end <= cell);
                let word = words
                    .get(at)
                    .filter(|word| at > 0 && word.start < cell && text(word).is_ascii())?;
                let is_margin = near.iter().filter(|&&(_, other)| other == cell).count() >= 2;
                let is_full = gap(&words[at - 1], word) < WIDE_GAP
                    && cell - words[0].start > NARROWEST_COLUMN;
                let (head, tail) = text(word)
                    .split_at_checked((cell - word.start) as usize)
                    .filter(|_| is_margin && is_full)?;
                let known = known.get_or_insert_with(|| {
                    page.lines()
                        .flatten()
                        .map(|word| bare(text(word)))
                        .collect::<FxHashSet<_>>()
                });
                are_two_words(head, tail, known).then_some((at, cell))
            });
        if let Some((at, cell)) = glued {
            let word = words[at];
            let middle = word.from + (cell - word.start);
            let halves = [
                Word {
                    end: cell,
                    to: middle,
                    ..word
                },
                Word {
                    start: cell,
                    from: middle,
                    ..word
                },
            ];
            parted.push((row, [&words[..at], &halves, &words[at + 1..]].concat()));
        }
    }
    parted
}

fn bare(word: &str) -> &str {
    word.trim_matches(|letter: char| !letter.is_alphanumeric())
}

/// Punctuation or a capital shows the join, or else the page has both words elsewhere.
fn are_two_words(head: &str, tail: &str, known: &FxHashSet<&str>) -> bool {
    let is_known = |word: &str| bare(word).len() >= 2 && known.contains(bare(word));
    let is_marked = head.ends_with(['.', ',', ';', ':'])
        || (head.ends_with(char::is_lowercase) && tail.starts_with(char::is_uppercase));
    let is_long = bare(head).len() + bare(tail).len() >= 7;
    tail.starts_with(char::is_alphabetic)
        && if is_marked {
            is_known(head) || is_known(tail)
        } else {
            is_long && is_known(head) && is_known(tail)
        }
}
