//! The table of built-in words. The checker, the engine, help, completion, the editor and the
//! reference pages all read it, so a new word is one entry in one of the files here.

mod access;
mod arithmetic;
mod blocks;
mod call;
mod chart;
mod complex;
mod csv;
mod data;
mod dates;
mod export;
mod filter;
mod finance;
mod format;
mod heap;
mod intrinsic;
mod json;
mod lists;
mod logic;
mod maps;
mod matrix;
mod numerals;
mod numerical;
mod output;
mod outside;
mod patterns;
mod plot;
mod primes;
mod random;
mod ranges;
mod real;
mod reshape;
mod stack;
mod statistics;
mod stream;
mod text;
mod units;
mod word;

use std::sync::LazyLock;

pub use blocks::{BlockFunction, BlockUse, ItemStream};
pub use call::Call;
pub use csv::field_value;
pub(crate) use filter::{FieldName, FilterInput, Layout};
pub use format::FormatSpec;
pub use intrinsic::{Comparison, Intrinsic};
pub use json::read_json;
pub(crate) use lists::slice_range;
pub use output::{announce, print};
pub(crate) use ranges::{range_length, steps_length};
use rustc_hash::FxHashMap;
pub(crate) use stream::note_streamed_line;
pub use word::{Action, Example, WholeStack, Word, shuffle};

/// Words that belong together.
#[derive(Debug)]
pub struct Group {
    /// What help calls the group.
    pub name: &'static str,
    /// Whether its words take and leave only numbers, as those in an `rpn` expression must.
    pub on_numbers: bool,
    /// The words.
    pub words: &'static [Word],
}

/// Every word, by group.
pub static GROUPS: &[Group] = &[
    Group {
        name: "Stack",
        on_numbers: true,
        words: stack::SHUFFLES,
    },
    Group {
        name: "Whole stack",
        on_numbers: false,
        words: stack::WHOLE_STACK,
    },
    Group {
        name: "Arithmetic",
        on_numbers: true,
        words: arithmetic::WORDS,
    },
    Group {
        name: "Rounding",
        on_numbers: true,
        words: arithmetic::ROUNDING,
    },
    Group {
        name: "Integers",
        on_numbers: true,
        words: arithmetic::INTEGERS,
    },
    Group {
        name: "Primes",
        on_numbers: false,
        words: primes::WORDS,
    },
    Group {
        name: "Real functions",
        on_numbers: true,
        words: real::WORDS,
    },
    Group {
        name: "Numerical work",
        on_numbers: false,
        words: numerical::WORDS,
    },
    Group {
        name: "Logic",
        on_numbers: false,
        words: logic::WORDS,
    },
    Group {
        name: "Lists",
        on_numbers: false,
        words: lists::WORDS,
    },
    Group {
        name: "Reshaping lists",
        on_numbers: false,
        words: reshape::WORDS,
    },
    Group {
        name: "Heaps",
        on_numbers: false,
        words: heap::WORDS,
    },
    Group {
        name: "Maps",
        on_numbers: false,
        words: maps::WORDS,
    },
    Group {
        name: "Random",
        on_numbers: false,
        words: random::WORDS,
    },
    Group {
        name: "Ranges",
        on_numbers: false,
        words: ranges::WORDS,
    },
    Group {
        name: "Reading an item",
        on_numbers: false,
        words: access::WORDS,
    },
    Group {
        name: "With a block",
        on_numbers: false,
        words: blocks::WORDS,
    },
    Group {
        name: "Statistics",
        on_numbers: false,
        words: statistics::WORDS,
    },
    Group {
        name: "Complex numbers",
        on_numbers: false,
        words: complex::WORDS,
    },
    Group {
        name: "Units",
        on_numbers: false,
        words: units::WORDS,
    },
    Group {
        name: "Money",
        on_numbers: false,
        words: finance::WORDS,
    },
    Group {
        name: "Dates",
        on_numbers: false,
        words: dates::WORDS,
    },
    Group {
        name: "Matrices",
        on_numbers: false,
        words: matrix::WORDS,
    },
    Group {
        name: "Graphs",
        on_numbers: false,
        words: plot::WORDS,
    },
    Group {
        name: "Text",
        on_numbers: false,
        words: text::WORDS,
    },
    Group {
        name: "Tables",
        on_numbers: false,
        words: csv::WORDS,
    },
    Group {
        name: "Patterns",
        on_numbers: false,
        words: patterns::WORDS,
    },
    Group {
        name: "JSON and tables",
        on_numbers: false,
        words: data::WORDS,
    },
    Group {
        name: "Numbers as text",
        on_numbers: false,
        words: numerals::WORDS,
    },
    Group {
        name: "Outside",
        on_numbers: false,
        words: outside::WORDS,
    },
];

/// Every word.
pub fn all() -> impl Iterator<Item = &'static Word> {
    GROUPS.iter().flat_map(|group| group.words)
}

/// Every name of every word, aliases included.
pub fn names() -> impl Iterator<Item = &'static str> {
    all().flat_map(Word::names)
}

/// The word of this name, in any letter case.
#[inline]
pub fn find(name: &str) -> Option<&'static Word> {
    static INDEX: LazyLock<NameIndex> = LazyLock::new(NameIndex::new);
    match name.as_bytes() {
        [only] => INDEX.single[usize::from(only.to_ascii_lowercase() & 0x7f)],
        bytes if bytes.iter().any(u8::is_ascii_uppercase) => find(&name.to_ascii_lowercase()),
        _ => INDEX.longer.get(name).copied(),
    }
}

struct NameIndex {
    /// The names of one character, which are most of any arithmetic.
    single: [Option<&'static Word>; 128],
    longer: FxHashMap<&'static str, &'static Word>,
}

impl NameIndex {
    fn new() -> Self {
        let (mut single, mut longer) = ([None; 128], FxHashMap::default());
        longer.reserve(names().count());
        for word in all() {
            for name in word.names() {
                match name.as_bytes() {
                    [only] => single[usize::from(*only)] = Some(word),
                    _ => _ = longer.insert(name, word),
                }
            }
        }
        Self { single, longer }
    }
}
