//! One unit of the table with its prefix, such as `km`, and how large it is.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::table::{BASES, BINARY_PREFIXES, DECIMAL_PREFIXES, Prefixes, UNITS, UnitEntry};
use super::unit::factors;
use crate::diagnostic::Result;
use crate::value::Number;
use crate::value::number::MathContext;

/// The power of each base unit.
pub(super) type Dimension = [i32; BASES.len()];

/// A size in base units. The power of pi is kept apart, so that it cancels exactly.
#[derive(Clone, Debug)]
pub(super) struct UnitSize {
    pub scale: Number,
    pub pi: i32,
    pub dimension: Dimension,
}

impl UnitSize {
    pub const ONE: Self = Self::of(Number::Small(1));

    const fn of(scale: Number) -> Self {
        Self {
            scale,
            pi: 0,
            dimension: [0; BASES.len()],
        }
    }

    /// This times a power of `other`.
    pub fn times(&self, other: &Self, power: i32, math: MathContext) -> Result<Self> {
        let factor = other.scale.pow(&i64::from(power).into(), math)?;
        Ok(Self {
            scale: self.scale.mul(&factor, math)?,
            pi: self.pi + power * other.pi,
            dimension: std::array::from_fn(|i| self.dimension[i] + power * other.dimension[i]),
        })
    }

    /// How many base units it is.
    pub fn factor(&self, math: MathContext) -> Result<Number> {
        if self.pi == 0 {
            return Ok(self.scale.clone());
        }
        let pi = Number::pi(math)?.pow(&i64::from(self.pi).into(), math)?;
        Ok(self.scale.mul(&pi, math)?)
    }
}

/// A unit of the table, as it was spelt.
#[derive(Debug)]
pub(super) struct UnitSymbol {
    pub prefix: &'static str,
    pub name: &'static str,
    pub entry: &'static UnitEntry,
    pub size: UnitSize,
}

impl UnitSymbol {
    /// The symbol with this spelling. Each is worked out from the table when it is first used.
    pub fn find(spelling: &str, math: MathContext) -> Result<Option<Rc<Self>>> {
        thread_local! {
            static KNOWN: RefCell<FxHashMap<String, Rc<UnitSymbol>>> = RefCell::default();
        }
        if let Some(known) = KNOWN.with_borrow(|known| known.get(spelling).cloned()) {
            return Ok(Some(known));
        }
        let Some((prefix, name, entry)) = look_up(spelling) else {
            return Ok(None);
        };
        let mut size = UnitSize::ONE;
        if let Some(base) = BASES.iter().position(|base| *base == entry.name()) {
            size.dimension[base] = 1;
        }
        for (name, power) in factors(entry.definition).unwrap_or_default() {
            let factor = match Self::find(name, math)? {
                Some(symbol) => symbol.size.clone(),
                None if name == "pi" => UnitSize {
                    pi: 1,
                    ..UnitSize::ONE
                },
                None => UnitSize::of(Number::parse(name, math)?),
            };
            size = size.times(&factor, power, math)?;
        }
        let size = size.times(&UnitSize::of(prefix.base.into()), prefix.power, math)?;
        let symbol = Rc::new(Self {
            prefix: prefix.spelling,
            name,
            entry,
            size,
        });
        KNOWN.with_borrow_mut(|known| known.insert(spelling.into(), symbol.clone()));
        Ok(Some(symbol))
    }

    /// Whether it is a unit of the SI, or a power of ten of one.
    pub fn is_metric(&self) -> bool {
        let name = self.entry.name();
        super::table::NAMED.contains(&name) || matches!(name, "kg" | "Hz")
    }
}

impl fmt::Display for UnitSymbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.prefix, self.name)
    }
}

#[derive(Clone, Copy)]
struct Prefix {
    spelling: &'static str,
    base: i64,
    power: i32,
}

impl Prefixes {
    /// The prefixes, the empty one first and then the commonest.
    fn iter(self) -> impl Iterator<Item = Prefix> {
        let decimal = [("", 0)].into_iter().chain(DECIMAL_PREFIXES);
        let decimal = decimal.filter(move |&(_, power)| match self {
            Self::None => power == 0,
            Self::Metric => true,
            Self::Large | Self::Data => power == 0 || power >= 3,
        });
        let binary = BINARY_PREFIXES.into_iter().zip(1..);
        let binary = binary.filter(move |_| self == Self::Data);
        let of = |base| {
            move |(spelling, power)| Prefix {
                spelling,
                base,
                power,
            }
        };
        decimal.map(of(10)).chain(binary.map(of(1024)))
    }
}

impl UnitEntry {
    /// Every unit.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        UNITS.iter().flat_map(|(_, entries)| *entries)
    }

    /// The unit that has this spelling, with or without a prefix.
    pub fn find(spelling: &str) -> Option<&'static Self> {
        look_up(spelling).map(|(.., entry)| entry)
    }

    /// Its main name.
    pub fn name(&self) -> &'static str {
        self.names.split(' ').next().unwrap_or_default()
    }

    /// Its spellings, with each prefix whose power of ten is at most `reach` either way.
    pub fn spellings(&self, reach: i32) -> impl Iterator<Item = String> {
        let prefixes = self.prefixes.iter();
        let prefixes = prefixes.filter(move |prefix| prefix.power.abs() <= reach);
        prefixes.flat_map(|prefix| {
            (self.names.split(' ')).map(move |name| [prefix.spelling, name].concat())
        })
    }
}

/// A whole name comes before a prefixed one, so `min` is the minute and `ft` the foot.
fn look_up(spelling: &str) -> Option<(Prefix, &'static str, &'static UnitEntry)> {
    let names =
        UnitEntry::all().flat_map(|entry| entry.names.split(' ').map(move |it| (it, entry)));
    let readings = names.filter_map(|(name, entry)| {
        let start = spelling.strip_suffix(name)?;
        let prefix = entry.prefixes.iter().find(|it| it.spelling == start)?;
        Some((prefix, name, entry))
    });
    readings.min_by_key(|(prefix, ..)| prefix.spelling.len())
}
