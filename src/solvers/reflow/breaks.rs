//! Decides where paragraphs end.
//!
//! One document parts its paragraphs by blank rows, another by indents, a third by nothing but a
//! short last line. A model of that is learnt from the pairs of lines that leave no doubt, and
//! then every pair is weighed by them. Weights are logarithms of the odds of a break.

use super::cues::{self, Ending, Opening};

/// A line that fills this share of its column may well go on.
const FULL: f32 = 0.8;
/// A column of prose holds more characters than this.
const FEWEST_CELLS: f32 = 11.0;

/// A line and the next, with what shows whether a paragraph ends between them.
pub struct LinePair {
    pub ending: Ending,
    pub opening: Opening,
    pub gap: Gap,
    pub step: IndentStep,
    pub heading: Heading,
    /// The upper line is a row of a table, or an entry in a list of contents.
    pub is_tabular: bool,
    pub above: LineSize,
    pub below: LineSize,
}

impl LinePair {
    /// Corrects the step for the labels of a list, given how the upper line opens.
    pub fn allow_for_labels(&mut self, above: Opening) {
        let is_labelled = |opening| matches!(opening, Opening::Label | Opening::Bullet);
        let hangs = self.gap == Gap::None && is_labelled(above) && self.above.length[0] > FULL;
        self.step = match self.step {
            _ if self.heading == Heading::Within => IndentStep::Level,
            IndentStep::In if hangs && !is_labelled(self.opening) => IndentStep::Hang,
            IndentStep::Back if is_labelled(self.opening) => IndentStep::Out,
            step => step,
        };
    }

    /// The lines meet in the middle of a sentence.
    pub fn surely_continues(&self) -> bool {
        self.ending.is_unfinished()
            && matches!(self.opening, Opening::Lower | Opening::Other)
            && !self.is_tabular
            && self.above.length[0]
                > if self.opening == Opening::Lower {
                    0.5
                } else {
                    0.75
                }
            && self.above.cell < 1.0 / FEWEST_CELLS
    }

    /// `pdftotext` may drop the end of a widely spaced line to the next row.
    pub fn is_dropped_end(&self) -> bool {
        let start = self.below.indent as f32 * self.below.cell;
        self.ending.is_unfinished()
            && self.opening == Opening::Lower
            && self.gap == Gap::None
            && start > 0.25
    }

    /// A sentence ends with room to spare.
    pub fn surely_breaks(&self) -> bool {
        self.ending == Ending::Sentence
            && self.opening != Opening::Lower
            && self.above.length[0] + self.below.word[0] < 0.8
    }
}

/// Where the pair lies in relation to lines that look like a heading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    None,
    Above,
    Within,
    Below,
}

/// What lies between two lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    None,
    /// Space that may mean nothing: room for a tall formula, or a row that `pdftotext` left blank
    /// only to hold a line of another column.
    Slight,
    /// Such a row, where the other column falls into step or out of it, as after a little extra space.
    Shift,
    BlankRow,
    BlankRows,
    /// The first runs to the foot of its column, and the second is at the head of the next.
    Turn,
    /// The same, with blank rows at the foot or the head.
    LooseTurn,
    /// The number of columns changes.
    Band,
}

impl Gap {
    const KINDS: usize = 8;
}

/// How the second of two lines is set against its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IndentStep {
    Level,
    /// It is indented as a first line.
    In,
    /// It is the first of several that are indented, as under a label.
    Hang,
    /// It comes back out after several that were indented.
    Out,
    /// It comes back out after one that was indented.
    Back,
}

impl IndentStep {
    const KINDS: usize = 5;

    /// The step of a line, given its indent and how far it starts to the right of its neighbours in
    /// its column. A distance of 2 or more shows.
    pub fn of(
        indent: i32,
        second_above: Option<i32>,
        above: Option<i32>,
        below: Option<i32>,
    ) -> Self {
        match (above.unwrap_or(indent), below.unwrap_or(indent)) {
            (2.., 2..) => Self::In,
            (-1.., 2..) if indent >= 2 && second_above.is_some_and(|past| past >= 2) => Self::In,
            (2.., _) => Self::Hang,
            (..=-2, _) if second_above.is_some_and(|past| past <= -2) => Self::Out,
            (..=-2, _) if above.is_some() => Self::Back,
            _ => Self::Level,
        }
    }
}

/// The ways to measure a line. Which one the typesetter used shows in how even the lines come out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// Every character is as wide as its cells.
    Typewriter,
    /// Letters differ in width.
    Serif,
    Sans,
}

pub const METRICS: [Metric; 3] = [Metric::Typewriter, Metric::Serif, Metric::Sans];

/// A line's size by each of [`METRICS`], as a share of its column's full width.
#[derive(Clone, Copy, Default)]
pub struct LineSize {
    pub length: [f32; 3],
    /// Its first word, with a space.
    pub word: [f32; 3],
    pub cell: f32,
    /// Its start, in cells from its column's margin.
    pub indent: i32,
}

/// How full this document's lines are when their paragraph goes on.
struct Fill {
    metric: Metric,
    /// The most cells that the next word needs at the end of a line.
    need: f32,
    /// The room that few such lines exceed, and how fast they thin out beyond it.
    edge: f32,
    spread: f32,
}

impl Fill {
    /// Chooses the metric by which the lengths of full lines vary least.
    fn learn(continuing: &[&LinePair]) -> Self {
        const ENOUGH_LINES: usize = 10;
        const SAMPLE: usize = 400;
        /// Ragged lines need room for a whole word or a syllable, and justified ones leave none.
        const NEEDS: [f32; 3] = [f32::INFINITY, 5.0, 1.0];
        let mut best = Self {
            metric: Metric::Typewriter,
            need: NEEDS[0],
            edge: 0.0,
            spread: 0.03,
        };
        if continuing.len() < ENOUGH_LINES {
            return best;
        }
        let mut least = f32::INFINITY;
        for (metric, need) in METRICS
            .into_iter()
            .flat_map(|metric| NEEDS.map(|need| (metric, need)))
            .filter(|&(metric, need)| need > 1.0 || metric == Metric::Typewriter)
        {
            let fill = Self {
                metric,
                need,
                ..best
            };
            let sample = continuing.iter().step_by(continuing.len().div_ceil(SAMPLE));
            let (mut rooms, words): (Vec<f32>, Vec<f32>) =
                sample.map(|pair| fill.room(pair)).unzip();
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
    fn room(&self, pair: &LinePair) -> (f32, f32) {
        let metric = self.metric as usize;
        let word = pair.below.word[metric].min(self.need * pair.below.cell);
        (1.0 - pair.above.length[metric] - word, word)
    }

    /// A last line may have any length. Any other ends within a word of the margin.
    fn weigh(&self, pair: &LinePair) -> f32 {
        let (room, word) = self.room(pair);
        let fits = 1.0 / (1.0 + ((room - self.edge) / self.spread).exp());
        let stray = 0.01 * (-8.0 * room.max(0.0) * (1.0 + room)).exp();
        ((word + 2.0 * self.spread).min(1.0) / (fits + stray)).ln()
    }
}

pub struct BreakModel {
    fill: Fill,
    gaps: [f32; Gap::KINDS],
    steps: [f32; IndentStep::KINDS],
}

impl BreakModel {
    /// Learns from the pairs of lines of a document, whose lines may lie `on_grid`, in rows and cells.
    pub fn learn(pairs: &[LinePair], on_grid: bool) -> Self {
        let continuing: Vec<&LinePair> = pairs
            .iter()
            .filter(|pair| pair.surely_continues())
            .collect();
        let breaking: Vec<&LinePair> = pairs.iter().filter(|pair| pair.surely_breaks()).collect();
        let fill = Fill::learn(&continuing);
        let typed = on_grid && fill.metric == Metric::Typewriter;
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
        let gaps = weights(gap_shares, &breaking, &continuing, |pair| pair.gap as usize);
        let mut steps = weights(step_shares, &breaking, &continuing, |pair| {
            pair.step as usize
        });
        // Even a document that indents its paragraphs leaves some flush, as after a figure.
        if !on_grid {
            steps[IndentStep::Level as usize] = steps[IndentStep::Level as usize].max(-2.0);
        }
        Self { fill, gaps, steps }
    }

    /// Whether a line nearly fills its column.
    pub fn is_full(&self, line: &LineSize) -> bool {
        line.length[self.fill.metric as usize] > FULL
    }

    pub fn weigh(&self, pair: &LinePair) -> f32 {
        if pair.is_tabular {
            return f32::INFINITY;
        }
        if pair.is_dropped_end() {
            return f32::NEG_INFINITY;
        }
        let fill = self.fill.weigh(pair);
        let length = match pair.heading {
            Heading::None => fill,
            Heading::Above if pair.opening == Opening::Capital => fill + 5.0,
            Heading::Above => fill + 2.0,
            Heading::Below => fill + 3.0,
            // A heading's type is larger, so its lines hold less.
            Heading::Within => fill.min(0.0),
        };
        cues::odds(pair.ending, pair.opening)
            + length
            + self.gaps[pair.gap as usize]
            + self.steps[pair.step as usize]
    }
}

/// The weight of each kind of pair: the general `shares`, corrected by this document's counts.
fn weights<const KINDS: usize>(
    shares: [(f32, f32); KINDS],
    breaking: &[&LinePair],
    continuing: &[&LinePair],
    kind_of: fn(&LinePair) -> usize,
) -> [f32; KINDS] {
    const BREAKS_ASSUMED: f32 = 2.0;
    const CONTINUATIONS_ASSUMED: f32 = 50.0;
    let counts = |pairs: &[&LinePair]| {
        pairs.iter().fold([0.0_f32; KINDS], |mut counts, pair| {
            counts[kind_of(pair)] += 1.0;
            counts
        })
    };
    let (breaks, continuations) = (counts(breaking), counts(continuing));
    std::array::from_fn(|kind| {
        let at_break = (breaks[kind] + BREAKS_ASSUMED * shares[kind].0)
            / (breaking.len() as f32 + BREAKS_ASSUMED);
        // A single exception may be a break after all, so it is not counted.
        let seen = (continuations[kind] - 1.0).max(0.0);
        let within = (seen + CONTINUATIONS_ASSUMED * shares[kind].1)
            / (continuing.len() as f32 + CONTINUATIONS_ASSUMED);
        (at_break / within).ln()
    })
}

/// The value that `percent` of the values do not exceed.
pub fn percentile<T: Copy + PartialOrd>(values: &mut [T], percent: usize) -> Option<T> {
    let at = (values.len() * percent / 100).min(values.len().checked_sub(1)?);
    Some(
        *values
            .select_nth_unstable_by(at, |a, b| {
                a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal)
            })
            .1,
    )
}
