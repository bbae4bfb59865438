//! A column's values, cut into cells; and sets of cells written back as conditions.

use std::ops::Range;

use dashu_base::DivEuclid;
use dashu_int::IBig;

use super::boxes::{Run, complement, hull};
use super::read::quoted;
use super::value::{LAST_DAY, Value, day_text, fold, number_text, ten_to};

/// How many choices a description spells out.
const FEW_WORDS: usize = 12;

/// The kind of value that a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Whole numbers.
    Integers,
    /// All numbers, with no gaps between them.
    Reals,
    /// Calendar days.
    Days,
    /// Words, which have no order.
    Words,
}

impl Kind {
    pub(super) fn of(value: &Value) -> Self {
        match value {
            Value::Number { .. } => Self::Reals,
            Value::Day(_) => Self::Days,
            Value::Word => Self::Words,
        }
    }
}

/// Where a column's domain comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// These bytes of [`Options::domain`](super::Options::domain).
    Declared(Range<usize>),
    /// Its name is one letter, so it holds the integers 0 to 100.
    Contest,
    /// It is the widest that its values suggest.
    Inferred,
}

/// A column.
#[derive(Debug)]
pub struct Axis {
    name: String,
    kind: Kind,
    origin: Origin,
    /// Whether it holds only values that were listed one by one.
    pub(super) listed: bool,
    /// For words, a cell each; unless they were listed, one more cell stands for all others.
    pub(super) words: Vec<String>,
    /// For the other kinds, each value that a constraint names, in order, times `10^places`.
    pub(super) cuts: Vec<IBig>,
    pub(super) places: usize,
    /// What is written after each number.
    pub(super) unit: &'static str,
    /// Each cell's piece: 2k + 1 is the k-th cut itself, and 2k is the interval just below it.
    pub(super) pieces: Vec<u32>,
}

/// One end of an interval.
struct End {
    value: IBig,
    closed: bool,
}

impl Axis {
    pub(super) fn new(name: String, kind: Kind, origin: Origin) -> Self {
        Self {
            name,
            kind,
            origin,
            listed: false,
            words: Vec::new(),
            cuts: Vec::new(),
            places: 0,
            unit: "",
            pieces: Vec::new(),
        }
    }

    /// The name, as it was first spelled.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind of its values.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Where its domain comes from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How many classes of values the constraints tell apart, at most.
    pub fn cells(&self) -> usize {
        match self.kind {
            Kind::Words => self.words.len() + usize::from(!self.listed),
            _ => self.pieces.len(),
        }
    }

    /// Its domain in words, such as `integers 0..150`.
    pub fn domain(&self) -> String {
        let noun = match self.kind {
            Kind::Words if self.words.is_empty() => return "anything".into(),
            Kind::Words if !self.listed => {
                return format!("{} or anything else", self.first_choices(self.words.len()));
            }
            _ if self.listed => return self.first_choices(self.cells()),
            Kind::Days => "days",
            Kind::Integers => "integers",
            _ => "reals",
        };
        match self.limits() {
            [None, None] => format!("all {noun}"),
            ends => format!("{noun} {}", self.interval(ends)),
        }
    }

    /// For an inferred domain, a narrower declaration that may have been meant, such as `n=int`.
    pub fn narrower(&self) -> Option<String> {
        let domain = match self.kind {
            _ if self.origin != Origin::Inferred => return None,
            Kind::Reals if self.places == 0 => "int".into(),
            Kind::Words if (2..=FEW_WORDS).contains(&self.words.len()) => {
                self.choices(&[Run::new(0, self.words.len() as i32)], false)
            }
            _ => return None,
        };
        Some(format!("{}={domain}", quoted(&self.name, false)))
    }

    pub(super) fn whole(&self) -> Run {
        Run::new(0, self.cells() as i32)
    }

    pub(super) fn is_choice(&self) -> bool {
        self.listed || self.kind == Kind::Words
    }

    /// Makes a cell of each allowed piece that holds a value.
    pub(super) fn keep_pieces(&mut self, allowed: &[Run]) {
        let pieces = allowed.iter().flat_map(|run| run.start..run.end);
        let inhabited = pieces.map(|piece| piece as u32).filter(|&piece| {
            self.kind == Kind::Reals
                || match (self.low(piece), self.high(piece)) {
                    (Some(low), Some(high)) => low.value <= high.value,
                    _ => true,
                }
        });
        self.pieces = inhabited.collect();
    }

    /// The lower end of a piece. For integers and days it is the first of them.
    fn low(&self, piece: u32) -> Option<End> {
        let cut = &self.cuts[(piece as usize).checked_sub(1)? / 2];
        Some(self.inwards(cut, piece % 2 == 1, 1))
    }

    /// The upper end of a piece. For integers and days it is the last of them.
    fn high(&self, piece: u32) -> Option<End> {
        let cut = self.cuts.get(piece as usize / 2)?;
        Some(self.inwards(cut, piece % 2 == 1, -1))
    }

    fn inwards(&self, cut: &IBig, closed: bool, direction: i8) -> End {
        if self.kind == Kind::Reals {
            let value = cut.clone();
            return End { value, closed };
        }
        let value = match (self.places, closed) {
            (0, true) => cut.clone(),
            (0, false) => cut + direction,
            _ => {
                let unit = ten_to(self.places);
                let steps = (cut * direction - u8::from(closed)).div_euclid(&unit) + 1;
                steps * unit * direction
            }
        };
        End {
            value,
            closed: true,
        }
    }

    fn ends(&self, run: Run) -> [Option<End>; 2] {
        let piece = |cell: i32| self.pieces[cell as usize];
        [self.low(piece(run.start)), self.high(piece(run.end - 1))]
    }

    /// The ends of the domain, other than those of the calendar.
    fn limits(&self) -> [Option<End>; 2] {
        let calendar = |end: &End| end.value.is_zero() || end.value == LAST_DAY.into();
        let stated = |end: &End| self.kind != Kind::Days || !calendar(end);
        self.ends(self.whole()).map(|end| end.filter(stated))
    }

    fn text(&self, value: &IBig) -> String {
        match self.kind {
            Kind::Days => day_text(i32::try_from(value).unwrap_or(LAST_DAY)),
            _ => number_text(value, self.places) + self.unit,
        }
    }

    fn comparison(&self, end: &End, sign: char) -> String {
        let equal = if end.closed { "=" } else { "" };
        format!("{sign}{equal}{}", self.text(&end.value))
    }

    fn interval(&self, ends: [Option<End>; 2]) -> String {
        match ends {
            [None, None] => "-".into(),
            [Some(low), None] => self.comparison(&low, '>'),
            [None, Some(high)] => self.comparison(&high, '<'),
            [Some(low), Some(high)] if low.value == high.value => self.text(&low.value),
            [Some(low), Some(high)] => {
                let range = format!("{}..{}", self.text(&low.value), self.text(&high.value));
                match (low.closed, high.closed) {
                    (true, true) => range,
                    (true, false) => format!("[{range})"),
                    (false, true) => format!("({range}]"),
                    (false, false) => format!("({range})"),
                }
            }
        }
    }

    /// The ends of a run that the domain does not imply; both, if it is a single value.
    fn needed_ends(&self, run: Run) -> [Option<End>; 2] {
        let (single, [low, high]) = (self.is_one_value(run), self.ends(run));
        [
            low.filter(|_| single || run.start > 0),
            high.filter(|_| single || run.end < self.whole().end),
        ]
    }

    pub(super) fn is_one_value(&self, run: Run) -> bool {
        self.kind != Kind::Words
            && matches!(self.ends(run), [Some(low), Some(high)] if low.value == high.value)
    }

    fn choices(&self, set: &[Run], in_cell: bool) -> String {
        let cells = set.iter().flat_map(|run| run.start..run.end);
        let choices = cells.map(|cell| self.example(Run::new(cell, cell + 1), in_cell));
        choices.collect::<Vec<_>>().join("|")
    }

    fn first_choices(&self, count: usize) -> String {
        let first = self.choices(&[Run::new(0, count.min(FEW_WORDS) as i32)], true);
        match count.saturating_sub(FEW_WORDS) {
            0 => first,
            rest => format!("{first}, {rest} more"),
        }
    }

    /// A set of cells as a decision table's cell, such as `-`, `[1..5)` or `!=gold`.
    pub(super) fn condition(&self, set: &[Run], in_cell: bool) -> String {
        let whole = self.whole();
        if set == [whole] {
            return "-".into();
        }
        let others = complement(set, whole);
        let unequal = match self.is_choice() {
            true => !self.listed && hull(set).end == whole.end,
            false => set.len() > 1 && others.iter().all(|&run| self.is_one_value(run)),
        };
        if unequal {
            format!("!={}", self.choices(&others, in_cell))
        } else if self.is_choice() {
            self.choices(set, in_cell)
        } else {
            let intervals = set.iter().map(|&run| self.interval(self.needed_ends(run)));
            intervals.collect::<Vec<_>>().join("|")
        }
    }

    /// A set of cells as constraints, such as `a>=1 a<5`; none if it is every cell.
    pub(super) fn constraints(&self, set: &[Run]) -> Option<String> {
        if set == [self.whole()] {
            return None;
        }
        let name = quoted(&self.name, false);
        if let (&[run], false) = (set, self.is_choice())
            && let [Some(low), Some(high)] = self.needed_ends(run)
            && low.value != high.value
        {
            let (low, high) = (self.comparison(&low, '>'), self.comparison(&high, '<'));
            return Some(format!("{name}{low} {name}{high}"));
        }
        let condition = self.condition(set, false);
        let equals = if condition.starts_with(['<', '>', '!']) {
            ""
        } else {
            "="
        };
        Some(format!("{name}{equals}{condition}"))
    }

    /// A value in `run`, near a bound that some constraint names.
    pub(super) fn example(&self, run: Run, in_cell: bool) -> String {
        if self.kind == Kind::Words {
            return match self.words.get(run.start as usize) {
                Some(word) => quoted(word, in_cell).into(),
                None => self.unseen_word(),
            };
        }
        let endless = run.start == 0 && self.limits()[0].is_none();
        let cell = match endless {
            true if run == self.whole() => run.end / 2,
            true => run.end - 1,
            false => run.start,
        };
        let [low, high] = self.ends(Run::new(cell, cell + 1));
        let unit = ten_to(self.places);
        let value = match (low.filter(|_| !endless || run == self.whole()), high) {
            (None, None) => IBig::ZERO,
            (Some(end), _) | (None, Some(end)) if end.closed => end.value,
            (None, Some(high)) => {
                let whole = (&high.value - 1u8).div_euclid(&unit) * &unit;
                return self.inside(cell, whole);
            }
            (Some(low), _) => {
                let whole = (low.value.div_euclid(&unit) + 1u8) * &unit;
                return self.inside(cell, whole);
            }
        };
        self.text(&value)
    }

    /// `value` if it lies in the open interval that is `cell`, or else the middle of that.
    fn inside(&self, cell: i32, value: IBig) -> String {
        match self.ends(Run::new(cell, cell + 1)) {
            [Some(low), Some(high)] if value <= low.value || value >= high.value => {
                number_text(&((low.value + high.value) * 5u8), self.places + 1) + self.unit
            }
            _ => self.text(&value),
        }
    }

    fn unseen_word(&self) -> String {
        let words = self.words.iter().map(|word| fold(word));
        let alike = words.filter(|word| word.starts_with("other"));
        let longest = alike.map(|word| word.len()).max();
        format!("{:_<1$}", "other", longest.map_or(0, |length| length + 1))
    }
}
