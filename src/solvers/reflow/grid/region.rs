//! A part of a page, and what its words say about it.

use super::tuning::*;
pub use crate::solvers::reflow::breaks::percentile;
use crate::solvers::sheet::{Sheet, Word};

/// For each of some consecutive rows, the words that lie in one part of a page.
#[derive(Clone)]
pub struct Region<'a> {
    pub sheet: &'a Sheet<'a>,
    pub first_row: usize,
    pub rows: Vec<&'a [Word]>,
}

impl<'a> Region<'a> {
    pub fn part(&self, rows: std::ops::Range<usize>) -> Self {
        Self {
            first_row: self.first_row + rows.start,
            rows: self.rows[rows].to_vec(),
            ..*self
        }
    }

    /// What lies left and right of the cuts, which give the number of words on the left in each row.
    pub fn split(&self, cuts: impl Iterator<Item = usize>) -> (Self, Self) {
        let (left, right) = self
            .rows
            .iter()
            .zip(cuts)
            .map(|(row, cut)| row.split_at(cut))
            .unzip();
        (
            Self {
                rows: left,
                ..*self
            },
            Self {
                rows: right,
                ..*self
            },
        )
    }

    /// The columns that result when a new one starts at each of the cells `margins`.
    pub fn columns(&self, margins: &[u32]) -> Vec<Self> {
        let mut columns = Vec::new();
        let mut rest = self.clone();
        for &margin in margins {
            let (column, others) = rest.split(
                rest.rows
                    .iter()
                    .map(|row| row.partition_point(|word| word.start < margin)),
            );
            columns.push(column);
            rest = others;
        }
        columns.push(rest);
        columns
    }

    /// The text from the first of some words in a row to the last.
    pub fn text(&self, words: &[Word]) -> &'a str {
        words
            .first()
            .zip(words.last())
            .map_or("", |(first, last)| self.sheet.slice(first.from..last.to))
    }

    /// The rows that have words.
    pub fn lines(&self) -> impl Iterator<Item = &'a [Word]> + Clone {
        self.rows.iter().copied().filter(|row| !row.is_empty())
    }

    /// The first cell that any row has text in.
    pub fn margin(&self) -> u32 {
        self.lines().map(|line| line[0].start).min().unwrap_or(0)
    }

    /// Whether most lines reach nearly as far as the longest do, as in running text.
    pub fn is_filled(&self) -> bool {
        let mut lengths: Vec<u32> = self
            .lines()
            .map(|line| line[line.len() - 1].end - line[0].start)
            .collect();
        let [usual, full] = [40, 90].map(|percent| percentile(&mut lengths, percent).unwrap_or(0));
        4 * usual >= 3 * full
    }

    /// The typical length of a stretch of text between wide gaps, in cells: long in prose and
    /// short in a table. Each stretch counts by its length, so short last lines matter little.
    pub fn phrase_length(&self) -> u32 {
        let (sum, squares) = self
            .lines()
            .flat_map(phrases)
            .map(|phrase| u64::from(ink(phrase)))
            .fold((0, 0), |(sum, squares), length| {
                (sum + length, squares + length * length)
            });
        squares.checked_div(sum).unwrap_or(0) as u32
    }
}

pub fn gap(left: &Word, right: &Word) -> u32 {
    right.start.saturating_sub(left.end)
}

/// Whether a text has [`WIDE_GAP`] spaces in a row. Folding, which does not stop early, is vectorised.
pub fn has_wide_gap(text: &str) -> bool {
    let is_wide = |cells: &[u8]| cells.iter().fold(true, |all, &byte| all & (byte == b' '));
    text.as_bytes()
        .windows(WIDE_GAP as usize)
        .fold(false, |any, cells| any | is_wide(cells))
}

/// The stretches of text between wide gaps.
pub fn phrases(words: &[Word]) -> impl DoubleEndedIterator<Item = &[Word]> {
    words.chunk_by(|left, right| gap(left, right) < WIDE_GAP)
}

/// The cells that the words would fill with one space between them.
pub fn ink(words: &[Word]) -> u32 {
    words
        .iter()
        .map(|word| word.width() + 1)
        .sum::<u32>()
        .saturating_sub(1)
}

/// Whether the words are spread out evenly, as justification does to a line with few of them.
pub fn is_stretched(words: &[Word]) -> bool {
    let mut gaps = words.windows(2).map(|pair| gap(&pair[0], &pair[1]));
    gaps.next().is_some_and(|first| {
        first >= WIDE_GAP && gaps.all(|gap| gap >= 2 && gap.abs_diff(first) <= 3)
    })
}

/// By how much the gap before `row[at]` is wider than those beside it. Justified text has wide
/// gaps too, but all of a line's are alike.
pub fn excess(row: &[Word], at: usize) -> u32 {
    let before = |at: usize| Some(gap(row.get(at.checked_sub(1)?)?, row.get(at)?));
    let usual = match (before(at - 1), before(at + 1)) {
        (Some(left), Some(right)) => left.min(right),
        (left, right) => left.or(right).unwrap_or(1),
    };
    gap(&row[at - 1], &row[at]).saturating_sub(usual)
}
