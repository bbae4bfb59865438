//! Finds the gutters of a region: each line that starts apart from the text on its left votes for a
//! margin there.

use std::cmp::Reverse;

use super::region::{Region, excess, gap};
use super::tuning::*;
use crate::solvers::reflow::cues::Opening;
use crate::solvers::sheet::Word;

/// The votes for each cell of a region.
pub struct Margins {
    left: u32,
    right: u32,
    votes: Vec<Votes>,
}

#[derive(Clone, Copy, Default)]
struct Votes {
    /// The lines that stand apart here, and those of them that are surely not indented.
    lines: u32,
    flush: u32,
    /// All the signs of a margin, each by how plain it is.
    weight: u32,
    /// The row after the latest run of rows in which a word starts here, and the run's length.
    run: (u32, u32),
}

/// Whether `row[at]` starts a line that stands apart from the one on its left. A wide gap next to
/// another is more likely within a justified line.
pub fn stands_apart(row: &[Word], at: usize) -> bool {
    let is_wide = |at: usize| (1..row.len()).contains(&at) && gap(&row[at - 1], &row[at]) > 1;
    at == 0 || (is_wide(at) && !is_wide(at + 1) && !is_wide(at - 1))
}

impl Margins {
    pub fn count(region: &Region) -> Self {
        let left = region.margin();
        let right = region
            .lines()
            .map(|line| line[line.len() - 1].end)
            .max()
            .unwrap_or(0);
        let mut votes = vec![Votes::default(); (right - left) as usize + 1];
        for (row, words) in (0_u32..).zip(&region.rows) {
            for (at, word) in words.iter().enumerate() {
                let votes = &mut votes[(word.start - left) as usize];
                votes.run = (
                    row + 1,
                    if votes.run.0 == row {
                        votes.run.1 + 1
                    } else {
                        1
                    },
                );
                votes.weight += match at {
                    0 => 2,
                    _ if gap(&words[at - 1], word) >= WIDE_GAP && excess(words, at) >= 2 => 3,
                    _ if votes.run.1 >= ALIGNED_ROWS => 3,
                    _ => 0,
                };
                if at + 1 < words.len() && stands_apart(words, at) {
                    votes.lines += 1;
                    votes.flush +=
                        u32::from(Opening::of(region.text(&words[at..])) == Opening::Lower);
                }
            }
        }
        Self { left, right, votes }
    }

    fn at(&self, cell: u32) -> Votes {
        self.votes
            .get((cell - self.left) as usize)
            .copied()
            .unwrap_or_default()
    }

    /// The cells at which a right-hand column may start, the likeliest first.
    pub fn likeliest(&self) -> Vec<u32> {
        let mut peaks: Vec<u32> = (self.left + NARROWEST_COLUMN..self.right)
            .filter(|&cell| self.at(cell).weight > 2)
            .collect();
        peaks.sort_by_key(|&cell| Reverse(self.at(cell).weight));
        let mut taken: Vec<u32> = Vec::new();
        for cell in peaks {
            if taken.len() < MARGINS_TRIED
                && taken
                    .iter()
                    .all(|other| other.abs_diff(cell) > NARROWEST_COLUMN / 2)
            {
                taken.push(cell);
            }
        }
        taken
    }

    /// The margins of two or more columns of about one width, each time with the number of lines that
    /// show the faintest of them. The likeliest come first.
    pub fn evenly_spaced(&self, last_pitch: Option<u32>) -> Vec<(Vec<u32>, u32)> {
        let width = self.right - self.left;
        if width < 4 * NARROWEST_COLUMN || self.right >= WIDEST_PAGE {
            return Vec::new();
        }
        let counts = 2..=MOST_COLUMNS as u32;
        // The last column of a text may be too short to show the width of the page.
        let kept = last_pitch.map(|pitch| ((width + pitch * 3 / 4) / pitch, pitch));
        let kept = kept.filter(|(count, _)| counts.contains(count));
        let even = counts
            .filter(|count| width >= count * 2 * NARROWEST_COLUMN)
            .map(|count| (count, width / count));
        let mut found: Vec<_> = even
            .chain(kept)
            .map(|(count, pitch)| self.near_pitch(count, pitch))
            .collect();
        found.sort_by_key(|&(_, support)| Reverse(support));
        found
    }

    /// The best margins for `count` columns that are about `pitch` cells apart, and their support.
    fn near_pitch(&self, count: u32, pitch: u32) -> (Vec<u32>, u32) {
        let (mut margins, mut support) = (vec![self.left], u32::MAX);
        for column in 1..count {
            let near = self.left + column * pitch;
            // A margin that no line shows is as far from the last as that is from the one before.
            let even = margins
                .last_chunk()
                .map_or(near, |[first, second]| 2 * second - first);
            let weight = |&cell: &u32| {
                (
                    self.at(cell).lines + 4 * self.at(cell).flush,
                    Reverse(cell.abs_diff(even)),
                )
            };
            let margin = (near - pitch / 8..=self.right.min(near + pitch / 4))
                .max_by_key(weight)
                .unwrap_or(near);
            let indented = (1..=DEEPEST_INDENT)
                .map(|indent| self.at(margin + indent).lines)
                .max();
            support = support.min(self.at(margin).lines + indented.unwrap_or(0));
            margins.push(margin);
        }
        (margins, support)
    }
}
