//! How well one word reads after another, going by the pages nearby.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cues::{Ending, Opening};
use crate::solvers::sheet::Sheet;

/// How often each word is seen, and each pair of neighbours.
#[derive(Default)]
pub struct Pairs {
    counts: FxHashMap<u64, u32>,
    words: u32,
}

/// What is known of a word at the start or the end of a line.
#[derive(Clone, Copy)]
pub struct Token {
    keys: [u64; 2],
    counts: [f32; 2],
    role: Role,
    pub opening: Opening,
    pub ending: Ending,
}

/// The keys of a word, and of what the next word follows, which is its last mark if it has one.
fn keys(word: &str) -> [u64; 2] {
    match word.as_bytes() {
        [bare @ .., mark @ (b'.' | b',' | b';' | b':')] => {
            [FxBuildHasher.hash_one(bare), FxBuildHasher.hash_one(mark)]
        }
        bare => [FxBuildHasher.hash_one(bare); 2],
    }
}

/// The small words of English that say most about their neighbours.
#[derive(Clone, Copy)]
enum Role {
    Article,
    Preposition,
    Conjunction,
    Auxiliary,
    Pronoun,
    Other,
}

impl Role {
    fn of(word: &str) -> Self {
        match word {
            "the" | "The" | "a" | "an" | "An" | "every" | "Every" | "its" | "their" | "your"
            | "our" | "my" | "any" => Self::Article,
            "of" | "in" | "In" | "on" | "to" | "for" | "For" | "with" | "by" | "from" | "at"
            | "into" | "under" => Self::Preposition,
            "and" | "or" | "but" | "if" | "because" => Self::Conjunction,
            "is" | "are" | "was" | "were" | "can" | "may" | "will" | "must" | "should"
            | "would" | "has" | "does" => Self::Auxiliary,
            "we" | "We" | "they" | "They" | "he" | "she" | "I" => Self::Pronoun,
            _ => Self::Other,
        }
    }

    /// How many times likelier than by chance it is that `next` follows.
    fn draws(self, next: Self) -> f32 {
        const DRAWS: [[f32; 6]; 6] = [
            [0.01, 0.02, 0.02, 0.02, 0.02, 1.4],
            [3.0, 0.1, 0.1, 0.03, 0.05, 1.0],
            [1.2, 0.4, 0.15, 0.6, 3.0, 1.0],
            [1.3, 0.4, 0.1, 0.05, 0.3, 1.1],
            [0.05, 0.05, 0.05, 5.0, 0.05, 1.1],
            [0.8, 1.3, 1.3, 1.2, 0.8, 0.9],
        ];
        DRAWS[self as usize][next as usize]
    }
}

fn pair_key(first: u64, second: u64) -> u64 {
    first.rotate_left(21) ^ second
}

impl Pairs {
    pub fn gather(sheet: &Sheet, rows: Range<usize>) -> Self {
        const ENOUGH_WORDS: usize = 3000;
        let mut pairs = Self::default();
        pairs.counts.reserve(ENOUGH_WORDS);
        let mut previous = 0;
        for word in rows
            .flat_map(|row| sheet.row(row).split_ascii_whitespace())
            .take(ENOUGH_WORDS)
        {
            let [key, last] = keys(word);
            if last != key {
                *pairs.counts.entry(last).or_default() += 1;
            }
            *pairs.counts.entry(key).or_default() += 1;
            *pairs.counts.entry(pair_key(previous, key)).or_default() += 1;
            pairs.words += 1;
            previous = last;
        }
        pairs
    }

    fn count(&self, key: u64) -> f32 {
        self.counts.get(&key).map_or(0.0, |&count| count as f32)
    }

    pub fn token(&self, word: &str) -> Token {
        let keys = keys(word);
        let opening = Opening::of_word(word);
        Token {
            keys,
            counts: keys.map(|key| self.count(key)),
            role: Role::of(word),
            opening,
            ending: Ending::of(word),
        }
    }

    /// The logarithm of how much likelier `second` is after `first` than after any word. Two that are
    /// `side_by_side` on the page are no evidence for themselves.
    pub fn link(&self, first: Token, second: Token, side_by_side: bool) -> f32 {
        const ASSUMED: f32 = 0.3;
        let seen = (self.count(pair_key(first.keys[1], second.keys[0])) - f32::from(side_by_side))
            .max(0.0);
        let by_chance = first.counts[1] * second.counts[0] / self.words.max(1) as f32;
        let wording = match (first.ending, second.opening) {
            (Ending::Hyphen, _) if side_by_side => -5.0,
            (Ending::Sentence, Opening::Lower) => -4.0,
            (Ending::Sentence, _) => 2.0,
            (Ending::Word | Ending::Comma, Opening::Capital) if first.opening == Opening::Lower => {
                -0.7
            }
            _ => 0.0,
        };
        wording + ((seen + ASSUMED * first.role.draws(second.role)) / (by_chance + ASSUMED)).ln()
    }
}
