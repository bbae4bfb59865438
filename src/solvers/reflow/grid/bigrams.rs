//! How well one word reads after another, going by the pages nearby.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::tuning::*;
use crate::solvers::reflow::cues::{Ending, Opening};
use crate::solvers::sheet::Sheet;

/// How often each word is seen, and each pair of neighbours.
#[derive(Default)]
pub struct Bigrams {
    counts: FxHashMap<u64, u32>,
    words: u32,
}

/// What is known of a word at the start or the end of a line.
#[derive(Clone, Copy)]
pub struct WordFacts {
    keys: [u64; 2],
    counts: [f32; 2],
    role: WordClass,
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
enum WordClass {
    Article,
    Preposition,
    Conjunction,
    Auxiliary,
    Pronoun,
    Other,
}

impl WordClass {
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

impl Bigrams {
    pub fn gather(sheet: &Sheet, rows: Range<usize>) -> Self {
        let mut bigrams = Self::default();
        bigrams.counts.reserve(BIGRAM_WORDS);
        let mut previous = 0;
        for word in rows
            .flat_map(|row| sheet.row(row).split_ascii_whitespace())
            .take(BIGRAM_WORDS)
        {
            let [key, last] = keys(word);
            if last != key {
                *bigrams.counts.entry(last).or_default() += 1;
            }
            *bigrams.counts.entry(key).or_default() += 1;
            *bigrams.counts.entry(pair_key(previous, key)).or_default() += 1;
            bigrams.words += 1;
            previous = last;
        }
        bigrams
    }

    fn count(&self, key: u64) -> f32 {
        self.counts.get(&key).map_or(0.0, |&count| count as f32)
    }

    pub fn token(&self, word: &str) -> WordFacts {
        let keys = keys(word);
        let opening = Opening::of_word(word);
        WordFacts {
            keys,
            counts: keys.map(|key| self.count(key)),
            role: WordClass::of(word),
            opening,
            ending: Ending::of(word),
        }
    }

    /// The logarithm of how much likelier `second` is after `first` than after any word. Two that are
    /// `side_by_side` on the page are no evidence for themselves.
    pub fn link(&self, first: WordFacts, second: WordFacts, side_by_side: bool) -> f32 {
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
        wording
            + ((seen + BIGRAM_PRIOR * first.role.draws(second.role)) / (by_chance + BIGRAM_PRIOR))
                .ln()
    }
}
