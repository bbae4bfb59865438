//! Splits each row of a band whose gutters have closed into the lines of its columns.
//!
//! A row can be split in a few ways that leave no line too wide. A beam search picks those by
//! which each column reads on: its lines break where the next word would not have fitted, between words
//! that go together. Scores are logarithms of odds.

use std::cell::OnceCell;
use std::ops::Range;

use super::bigrams::{Bigrams, WordFacts};
use super::column_width::ColumnWidth;
use super::print_widths::{SPACE, printed_widths};
use super::region::{Region, gap};
use super::tuning::*;
use crate::solvers::Stopped;
use crate::solvers::reflow::cues::{Ending, Opening};
use crate::solvers::sheet::{Poller, Progress, Word};

/// The position of the word after each column's line.
type LineEnds = [usize; MOST_COLUMNS];

/// One way to split a row.
#[derive(Clone, Copy)]
struct RowSplit {
    ends: LineEnds,
    score: f32,
}

impl RowSplit {
    fn line(&self, column: usize) -> Range<usize> {
        column.checked_sub(1).map_or(0, |left| self.ends[left])..self.ends[column]
    }
}

/// The last line so far in a column.
struct ColumnEnd {
    /// Its words, in its row.
    line: Range<usize>,
    /// The share of the width that it leaves.
    room: f32,
    last: WordFacts,
}

/// A reading of the rows so far.
#[derive(Clone, Copy)]
struct Hypothesis {
    score: f32,
    /// The position of its last step, among those of all paths.
    step: Option<usize>,
    /// For each column, the position of its tail among those of all paths. Paths that agree on these
    /// score alike from here on, so only the best is kept.
    tails: [Option<usize>; MOST_COLUMNS],
}

/// The columns that start at `margins`, unless many rows cannot be split so.
pub fn columns<'a>(
    band: &Region<'a>,
    margins: &[u32],
    fit: ColumnWidth,
    bigrams: &Bigrams,
    poller: &mut Poller,
) -> Result<Option<Vec<Region<'a>>>, Stopped<Progress>> {
    let mut row = RowSplitter {
        band,
        margins,
        fit,
        bigrams,
        words: &[],
        before: Vec::new(),
        tokens: Vec::new(),
    };
    let mut paths = vec![Hypothesis {
        score: 0.0,
        step: None,
        tails: [None; MOST_COLUMNS],
    }];
    let (mut steps, mut tails) = (
        Vec::with_capacity(2 * band.rows.len()),
        Vec::with_capacity(8 * band.rows.len()),
    );
    let (mut splits, mut longer) = (Vec::new(), Vec::new());
    let mut misfits = 0;
    for words in &band.rows {
        poller.pass(4)?;
        row.load(words);
        misfits += usize::from(!row.find_splits(&mut splits));
        let fresh = tails.len();
        for split in &splits {
            let first = longer.len();
            longer.extend(paths.iter().map(|&path| (path, split.ends)));
            row.follow(split, &mut longer[first..], &mut tails, fresh);
        }
        longer.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
        let least = longer[0].0.score - BEAM_MARGIN;
        paths.clear();
        for (path, ends) in longer.drain(..).take_while(|(path, _)| path.score >= least) {
            if paths.len() < BEAM_WIDTH && paths.iter().all(|better| better.tails != path.tails) {
                paths.push(Hypothesis {
                    step: Some(steps.len()),
                    ..path
                });
                steps.push((ends, path.step));
            }
        }
    }
    let mut columns = vec![band.clone(); margins.len()];
    let chosen = std::iter::successors(paths[0].step, |&step| steps[step].1);
    for (at, step) in (0..band.rows.len()).rev().zip(chosen) {
        let split = RowSplit {
            ends: steps[step].0,
            score: 0.0,
        };
        for (column, region) in columns.iter_mut().enumerate() {
            region.rows[at] = &band.rows[at][split.line(column)];
        }
    }
    Ok((10 * misfits <= band.rows.len()).then_some(columns))
}

/// Scores the splits of one row at a time.
struct RowSplitter<'a> {
    band: &'a Region<'a>,
    margins: &'a [u32],
    fit: ColumnWidth,
    bigrams: &'a Bigrams,
    words: &'a [Word],
    /// Before each word: the share of a column that the words fill, each with a space, and how many
    /// of them have more than one space after them.
    before: Vec<(f32, usize)>,
    /// Only the words near a gutter are looked up.
    tokens: Vec<OnceCell<WordFacts>>,
}

impl<'a> RowSplitter<'a> {
    fn load(&mut self, words: &'a [Word]) {
        let ColumnWidth { face, width, .. } = self.fit;
        self.words = words;
        self.tokens.clear();
        self.tokens.resize(words.len(), OnceCell::new());
        self.before.clear();
        let (mut fill, mut wide) = (0.0, 0);
        self.before.push((fill, wide));
        let cell = width.recip();
        for (at, word) in words.iter().enumerate() {
            fill += (printed_widths(self.band.sheet.slice(word.from..word.to))[face] + SPACE[face])
                * cell;
            wide += usize::from(words.get(at + 1).is_some_and(|next| gap(word, next) > 1));
            self.before.push((fill, wide));
        }
    }

    fn token(&self, at: usize) -> WordFacts {
        *self.tokens[at].get_or_init(|| self.bigrams.token(self.band.text(&self.words[at..=at])))
    }

    /// The share of its column that a line leaves, before it is justified.
    fn room(&self, line: &Range<usize>) -> f32 {
        1.0 + SPACE[self.fit.face] / self.fit.width - self.before[line.end].0
            + self.before[line.start].0
    }

    /// The share of its column that is taken by the indent of a line that starts at a word.
    fn indent(&self, column: usize, at: usize) -> f32 {
        let word = &self.words[at];
        let stands_apart = at == 0 || gap(&self.words[at - 1], word) > 1;
        let cells = word.start.saturating_sub(self.margins[column]);
        let is_first = || self.token(at).opening != Opening::Lower;
        if stands_apart && (cells > DEEPEST_INDENT || (cells >= 2 && is_first())) {
            cells as f32 / (self.margins[1] - self.margins[0]) as f32
        } else {
            0.0
        }
    }

    /// How many of the gaps in a line are wide, and how many are not.
    fn gaps(&self, line: &Range<usize>) -> (usize, usize) {
        let wide = self.before[line.end - 1].1 - self.before[line.start].1;
        (wide, line.len() - 1 - wide)
    }

    /// Finds the likeliest ways to split the row. If there is none, splits it at the margins.
    fn find_splits(&self, splits: &mut Vec<RowSplit>) -> bool {
        splits.clear();
        if self.words.len() <= ROW_WORDS {
            self.extend(
                RowSplit {
                    ends: [self.words.len(); MOST_COLUMNS],
                    score: 0.0,
                },
                0,
                splits,
            );
        }
        splits.sort_by(|a, b| b.score.total_cmp(&a.score));
        let Some(best) = splits.first().map(|split| split.score) else {
            let end = |column: usize| {
                let margin = self.margins.get(column + 1).unwrap_or(&u32::MAX);
                self.words.partition_point(|word| word.end <= *margin)
            };
            splits.push(RowSplit {
                ends: std::array::from_fn(end),
                score: 0.0,
            });
            return false;
        };
        splits.truncate(
            splits
                .partition_point(|split| split.score > best - BEAM_MARGIN)
                .min(BEAM_WIDTH),
        );
        true
    }

    /// Adds the ways that agree with `split` on the lines before `column`.
    fn extend(&self, mut split: RowSplit, column: usize, splits: &mut Vec<RowSplit>) {
        let (start, count, score) = (split.line(column).start, self.words.len(), split.score);
        if start == count {
            split.ends[column..].fill(count);
            return splits.push(split);
        }
        let is_last = column + 1 == self.margins.len();
        if !is_last
            && self.words[start].start + 3 * DEEPEST_INDENT > self.margins[column + 1]
            && (start == 0 || gap(&self.words[start - 1], &self.words[start]) > 1)
        {
            split.ends[column] = start;
            self.extend(split, column + 1, splits);
        }
        let Some(placing) = self.placing(column, start) else {
            return;
        };
        // What is left over must fit in the other columns.
        let least = self.before[count].0 - LONGEST_LINE * (self.margins.len() - column - 1) as f32;
        let indent = self.indent(column, start);
        let first = if is_last {
            count
        } else {
            self.before.partition_point(|&(fill, _)| fill < least)
        };
        for end in first.max(start + 1)..=count {
            let line = start..end;
            let room = self.room(&line);
            if room < 1.0 - LONGEST_LINE {
                break;
            }
            // Justification widens all of a line's gaps alike.
            let (wide, narrow) = self.gaps(&line);
            let Some(closing) = self.closing(&line, room - indent) else {
                continue;
            };
            let overrun = (indent - 0.25).max(0.0) - room;
            split.ends[column] = end;
            split.score =
                score + placing + closing + self.fit.stray(overrun) - 4.0 * wide.min(narrow) as f32;
            if is_last {
                splits.push(split);
            } else if split.score > -2.0 * BEAM_MARGIN {
                self.extend(split, column + 1, splits);
            }
        }
    }

    /// The score of starting the line of `column` at a word.
    fn placing(&self, column: usize, at: usize) -> Option<f32> {
        let pitch = self.margins[1] - self.margins[0];
        let (start, margin) = (self.words[at].start, self.margins[column]);
        let runs_on = at > 0 && gap(&self.words[at - 1], &self.words[at]) == 1;
        match start.abs_diff(margin) {
            0 => Some(if runs_on { 1.0 } else { 4.0 }),
            off if runs_on => (off < pitch).then_some(-0.05 * off as f32),
            1..=DEEPEST_INDENT => Some(2.0),
            off if start < margin => Some(2.0 - 0.8 * off as f32),
            off => (off < pitch).then_some(-4.0),
        }
    }

    /// The score of ending a line. Only one that reaches its margin has the next line run on from it.
    fn closing(&self, line: &Range<usize>, room: f32) -> Option<f32> {
        let next = self.words.get(line.end);
        if next.is_none_or(|next| gap(&self.words[line.end - 1], next) != 1) {
            return Some(0.0);
        }
        let (wide, narrow) = self.gaps(line);
        let slack = if wide > 0 { 0.0 } else { room };
        let short = slack - HIDDEN_STRETCH * narrow as f32 / self.fit.width;
        (short < 0.05).then(|| {
            self.fit.stray(short)
                - 3.0 * slack
                - self
                    .bigrams
                    .link(self.token(line.end - 1), self.token(line.end), true)
        })
    }

    /// Takes each of the `paths` on by `split`. The `tails` from `fresh` on are of this row.
    fn follow(
        &self,
        split: &RowSplit,
        paths: &mut [(Hypothesis, LineEnds)],
        tails: &mut Vec<ColumnEnd>,
        fresh: usize,
    ) {
        for column in (0..self.margins.len()).filter(|&column| !split.line(column).is_empty()) {
            let line = split.line(column);
            let (first, indent) = (self.token(line.start), self.indent(column, line.start));
            // The end of a widely spaced line may drop to the next row, whatever room is left.
            let need = if indent > 0.2 {
                1.0
            } else {
                self.before[line.start + 1].0 - self.before[line.start].0
            };
            let tail = (fresh..tails.len())
                .find(|&at| tails[at].line == line)
                .unwrap_or_else(|| {
                    tails.push(ColumnEnd {
                        room: self.room(&line) - indent,
                        last: self.token(line.end - 1),
                        line,
                    });
                    tails.len() - 1
                });
            // Most paths agree on the line above.
            let mut pair = (None, 0.0);
            for (path, _) in paths.iter_mut() {
                let above = path.tails[column].replace(tail);
                if above != pair.0 {
                    let score =
                        |at: usize| self.joining(tails[at].last, first, tails[at].room - need);
                    pair = (above, above.map_or(0.0, score));
                }
                path.score += pair.1;
            }
        }
        paths
            .iter_mut()
            .for_each(|(path, _)| path.score += split.score);
    }

    /// The score of a break between two words, where the second would have left `room` on the line above.
    fn joining(&self, last: WordFacts, first: WordFacts, room: f32) -> f32 {
        let goes_on = self.fit.stray(room) + self.bigrams.link(last, first, false);
        let ends = match (last.ending, first.opening) {
            (_, Opening::Lower) => -6.0,
            (Ending::Sentence | Ending::Colon | Ending::Semicolon, _) => 0.5,
            (_, Opening::Label) => -1.5,
            _ => -3.0,
        };
        goes_on.max(ends)
    }
}
