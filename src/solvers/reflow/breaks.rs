//! Decides where paragraphs end.
//!
//! One document parts its paragraphs by blank rows, another by indents, a third by nothing but a
//! short last line. Its habits are learnt from the joints between lines that leave no doubt, and
//! then every joint is weighed by them. Weights are logarithms of the odds of a break.

use std::ops::Range;

use super::cues::{self, Ending, Opening};
use super::joints::{Gap, Heading, Joint, Step};
use super::layout::Layout;
use super::measure::{self, RULERS, Ruler};
use super::region::percentile;
use crate::solvers::Stopped;
use crate::solvers::sheet::{NANOS_A_ROW, Poller, Progress, Sheet};

/// Habits are learnt afresh for each stretch of about this many lines.
const STRETCH: usize = 3000;

/// For each line, whether it starts a paragraph.
pub fn paragraph_starts(
    sheet: &Sheet,
    layout: &mut Layout,
    poller: &mut Poller,
) -> Result<Vec<bool>, Stopped<Progress>> {
    let count = layout.lines.len();
    let mut stretches = Vec::new();
    let mut start = 1;
    while start < count {
        // A stretch ends with a column, and the last one is no scrap.
        let last = if count - start < 2 * STRETCH {
            count - 1
        } else {
            start + STRETCH
        };
        let end = layout.columns[layout.lines[last].column as usize].lines.end;
        stretches.push(std::mem::replace(&mut start, end)..end);
    }
    let judged = poller.share(stretches, count * NANOS_A_ROW, |lines, poller| {
        judge(sheet, layout, lines, poller)
    })?;
    let verdicts = std::iter::once(Verdict::Starts)
        .chain(judged.into_iter().flatten())
        .take(count);
    let (mut starts, mut unfinished) = (Vec::with_capacity(count), Vec::new());
    for verdict in verdicts {
        if verdict == Verdict::CutsIn && starts.last() == Some(&false) {
            unfinished.push(starts.len());
        }
        starts.push(verdict != Verdict::Continues);
    }
    resume(sheet, layout, &mut starts, &unfinished);
    Ok(starts)
}

/// What a line does to the paragraph above it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Continues,
    Starts,
    /// It starts a paragraph, though the line above is full and ends in the middle of a sentence.
    CutsIn,
}

fn judge(
    sheet: &Sheet,
    layout: &Layout,
    lines: Range<usize>,
    poller: &mut Poller,
) -> Result<Vec<Verdict>, Stopped<Progress>> {
    let [first, last] =
        [lines.start - 1, lines.end - 1].map(|line| layout.lines[line].column as usize);
    let sizes = measure::sizes(sheet, layout, first..last + 1, poller)?;
    let base = layout.columns[first].lines.start;
    let mut joints = Vec::with_capacity(lines.len());
    for below in lines {
        poller.pass(1)?;
        joints.push(Joint::new(sheet, layout, below, |line| {
            sizes.get(line.checked_sub(base)?)
        }));
    }
    let habits = Habits::learn(&joints);
    let verdict = |joint: &Joint| {
        let is_full = joint.above.length[habits.fill.ruler as usize] > 0.8;
        match habits.weigh(joint) > 0.0 {
            false => Verdict::Continues,
            true if is_full && joint.ending.is_unfinished() && joint.heading == Heading::None => {
                Verdict::CutsIn
            }
            true => Verdict::Starts,
        }
    };
    Ok(joints.iter().map(verdict).collect())
}

/// A footnote or a caption may come between a paragraph's lines in one column and those in the next.
/// Brings the rest up to each paragraph that is cut off before a line of `unfinished`.
fn resume(sheet: &Sheet, layout: &mut Layout, starts: &mut [bool], unfinished: &[usize]) {
    const LONGEST_ASIDE: usize = 25;
    let mut settled = 0;
    for &aside in unfinished {
        let lines = &layout.lines;
        let resumes = |&at: &usize| {
            let is_new = starts[at]
                || (lines[at].column > lines[at - 1].column
                    && Ending::of(lines[at - 1].text(sheet)) == Ending::Sentence);
            is_new
                && lines[at].column > lines[aside - 1].column
                && Opening::of(lines[at].text(sheet)) == Opening::Lower
        };
        if aside >= settled
            && let Some(rest) = (aside + 1..lines.len().min(aside + LONGEST_ASIDE)).find(resumes)
        {
            settled = (rest + 1..lines.len())
                .find(|&at| starts[at])
                .unwrap_or(lines.len());
            starts[rest] = false;
            starts[aside..settled].rotate_left(rest - aside);
            layout.lines[aside..settled].rotate_left(rest - aside);
        }
    }
}

/// How full this document's lines are when their paragraph goes on.
struct Fill {
    ruler: Ruler,
    /// The most cells that the next word needs at the end of a line.
    need: f32,
    /// The room that few such lines exceed, and how fast they thin out beyond it.
    edge: f32,
    spread: f32,
}

impl Fill {
    /// The way of measuring that leaves the lines the least play.
    fn learn(continuing: &[&Joint]) -> Self {
        const ENOUGH_LINES: usize = 10;
        const SAMPLE: usize = 400;
        /// Ragged lines need room for a whole word or a syllable, and justified ones leave none.
        const NEEDS: [f32; 3] = [f32::INFINITY, 5.0, 1.0];
        let mut best = Self {
            ruler: Ruler::Typewriter,
            need: NEEDS[0],
            edge: 0.0,
            spread: 0.03,
        };
        if continuing.len() < ENOUGH_LINES {
            return best;
        }
        let mut least = f32::INFINITY;
        for (ruler, need) in RULERS
            .into_iter()
            .flat_map(|ruler| NEEDS.map(|need| (ruler, need)))
            .filter(|&(ruler, need)| need > 1.0 || ruler == Ruler::Typewriter)
        {
            let fill = Self {
                ruler,
                need,
                ..best
            };
            let sample = continuing.iter().step_by(continuing.len().div_ceil(SAMPLE));
            let (mut rooms, words): (Vec<f32>, Vec<f32>) =
                sample.map(|joint| fill.room(joint)).unzip();
            let [usual, edge] =
                [70, 96].map(|percent| percentile(&mut rooms, percent).unwrap_or(0.0));
            let play = edge + words.iter().sum::<f32>() / words.len() as f32;
            if play < least {
                least = play;
                best = Self {
                    edge,
                    spread: ((edge - usual) / 3.0).max(0.005),
                    ..fill
                };
            }
        }
        best
    }

    /// The room that would be left if the next word were brought up, and the room that word needs.
    fn room(&self, joint: &Joint) -> (f32, f32) {
        let ruler = self.ruler as usize;
        let word = joint.below.word[ruler].min(self.need * joint.below.cell);
        (1.0 - joint.above.length[ruler] - word, word)
    }

    /// A last line may have any length. Any other ends within a word of the margin.
    fn weigh(&self, joint: &Joint) -> f32 {
        let (room, word) = self.room(joint);
        let fits = 1.0 / (1.0 + ((room - self.edge) / self.spread).exp());
        let stray = 0.01 * (-8.0 * room.max(0.0) * (1.0 + room)).exp();
        ((word + 2.0 * self.spread).min(1.0) / (fits + stray)).ln()
    }
}

struct Habits {
    fill: Fill,
    gaps: [f32; Gap::KINDS],
    steps: [f32; Step::KINDS],
}

impl Habits {
    fn learn(joints: &[Joint]) -> Self {
        let continuing: Vec<&Joint> = joints
            .iter()
            .filter(|joint| joint.surely_continues())
            .collect();
        let breaking: Vec<&Joint> = joints
            .iter()
            .filter(|joint| joint.surely_breaks())
            .collect();
        let fill = Fill::learn(&continuing);
        let typed = fill.ruler == Ruler::Typewriter;
        // For each kind, how often it is seen at a break and within a paragraph, in documents at large.
        let gap_shares = [
            (0.3, 0.97),
            (0.1, if typed { 0.00002 } else { 0.03 }),
            (0.15, if typed { 0.00002 } else { 0.005 }),
            (0.4, 0.00002),
            (0.05, 0.00002),
            (if typed { 0.005 } else { 0.02 }, 0.02),
            (0.02, if typed { 0.0005 } else { 0.004 }),
            (0.05, 0.0005),
        ];
        let step_shares = [
            (0.6, 0.98),
            (0.3, 0.002),
            (0.04, 0.01),
            (0.06, 0.002),
            (0.02, 0.04),
        ];
        let gaps = weights(gap_shares, &breaking, &continuing, |joint| {
            joint.gap as usize
        });
        let steps = weights(step_shares, &breaking, &continuing, |joint| {
            joint.step as usize
        });
        Self { fill, gaps, steps }
    }

    fn weigh(&self, joint: &Joint) -> f32 {
        if joint.is_tabular {
            return f32::INFINITY;
        }
        if joint.is_dropped_end() {
            return f32::NEG_INFINITY;
        }
        let fill = self.fill.weigh(joint);
        let length = match joint.heading {
            Heading::None => fill,
            Heading::Above if joint.opening == Opening::Capital => fill + 5.0,
            Heading::Above => fill + 2.0,
            Heading::Below => fill + 3.0,
            // A heading's type is larger, so its lines hold less.
            Heading::Within => fill.min(0.0),
        };
        cues::odds(joint.ending, joint.opening)
            + length
            + self.gaps[joint.gap as usize]
            + self.steps[joint.step as usize]
    }
}

/// The weight of each kind of joint: the general `shares`, corrected by this document's counts.
fn weights<const KINDS: usize>(
    shares: [(f32, f32); KINDS],
    breaking: &[&Joint],
    continuing: &[&Joint],
    kind_of: fn(&Joint) -> usize,
) -> [f32; KINDS] {
    const BREAKS_ASSUMED: f32 = 2.0;
    const CONTINUATIONS_ASSUMED: f32 = 50.0;
    let counts = |joints: &[&Joint]| {
        joints.iter().fold([0.0_f32; KINDS], |mut counts, joint| {
            counts[kind_of(joint)] += 1.0;
            counts
        })
    };
    let (breaks, continuations) = (counts(breaking), counts(continuing));
    std::array::from_fn(|kind| {
        let at_break = (breaks[kind] + BREAKS_ASSUMED * shares[kind].0)
            / (breaking.len() as f32 + BREAKS_ASSUMED);
        // A single exception may be a break after all, and is no evidence for itself.
        let seen = (continuations[kind] - 1.0).max(0.0);
        let within = (seen + CONTINUATIONS_ASSUMED * shares[kind].1)
            / (continuing.len() as f32 + CONTINUATIONS_ASSUMED);
        (at_break / within).ln()
    })
}
