//! Tells a typesetter's hyphen from an author's, by the words of the document itself.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cues::{Ending, first_word, is_hyphen, last_word};
use crate::solvers::Stopped;
use crate::solvers::script::is_unspaced;
use crate::solvers::sheet::{Poller, Progress, append_words};

/// English words that keep their hyphen when they come first in a compound, and when they come last.
const FIRST_PARTS: &[&str] = &[
    "self", "non", "well", "half", "cross", "so", "third", "quasi", "built",
];
const LAST_PARTS: &[&str] = &[
    "based", "known", "level", "specific", "free", "defined", "oriented", "purpose", "party",
    "related", "called", "term", "scale", "only", "driven",
];

/// English words that close up with the word after them, as in `anywhere` and `throughout`.
const CLOSING_PARTS: &[&str] = &[
    "any", "every", "some", "there", "where", "here", "what", "which", "when", "with", "through",
    "other", "under", "over", "inter", "after", "back", "down", "micro", "multi", "trans",
];

/// How the English suffixes start that are longer than a short word.
const SUFFIXES: &[&str] = &[
    "ab", "al", "an", "ar", "at", "en", "ful", "ib", "ic", "if", "in", "is", "it", "iv", "iz",
    "less", "ment", "ness", "ol", "or", "ous", "ship", "ward",
];

/// What goes between two lines of a paragraph.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineJoin {
    Space,
    /// Nothing, and the hyphen goes.
    Mend,
    /// Nothing, and the hyphen stays.
    Compound,
    /// Nothing: after a closed dash, or in a script without spaces.
    Close,
}

/// What became of the hyphens at the ends of lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hyphens {
    /// How many were the typesetter's, and were taken out.
    pub undone: usize,
    /// How many belong to their word, and were kept.
    pub kept: usize,
}

/// The words that a document has unbroken, in lower case.
#[derive(Default)]
pub struct Vocabulary {
    /// How often each word is seen, and each hyphenated pair of words.
    counts: FxHashMap<String, u32>,
    /// The same words in order, to find those that start alike.
    sorted: Vec<String>,
    first_parts: FxHashSet<String>,
    last_parts: FxHashSet<String>,
    /// Whether the typesetter breaks words at all.
    hyphenates: bool,
}

/// The parts of a word before and after the hyphen at the end of a line.
struct BrokenWord {
    head: String,
    tail: String,
}

impl BrokenWord {
    fn between(above: &str, below: &str) -> Option<Self> {
        let head = above.strip_suffix(is_hyphen)?.rsplit(is_mark).next()?;
        let tail = below.split(is_mark).next()?;
        (!head.is_empty()).then(|| Self {
            head: head.to_lowercase(),
            tail: tail.to_lowercase(),
        })
    }
}

fn is_mark(letter: char) -> bool {
    !letter.is_alphanumeric()
}

impl Vocabulary {
    pub fn gather<'a>(
        texts: impl Iterator<Item = &'a str> + Clone,
        poller: &mut Poller,
    ) -> Result<Self, Stopped<Progress>> {
        let mut vocabulary = Self::default();
        if !texts.clone().any(|text| text.ends_with(is_hyphen)) {
            return Ok(vocabulary);
        }
        let mut tokens: FxHashMap<&str, u32> = FxHashMap::default();
        let mut broken: FxHashSet<(&str, &str)> = FxHashSet::default();
        let mut head = None;
        for mut text in texts {
            poller.pass(2)?;
            let ends_broken = Ending::of(text) == Ending::Hyphen;
            let last = last_word(text);
            if let Some(head) = head {
                let tail = first_word(text);
                broken.insert((head, tail));
                text = &text[tail.len()..];
            }
            head = ends_broken.then_some(last);
            if ends_broken {
                text = text.strip_suffix(last).unwrap_or(text);
            }
            for token in text.split_ascii_whitespace() {
                *tokens.entry(token).or_default() += 1;
            }
        }
        for (token, count) in tokens {
            poller.pass(1)?;
            vocabulary.add(&token.to_lowercase(), count);
        }
        vocabulary.sorted = vocabulary
            .counts
            .keys()
            .filter(|word| !word.contains('-'))
            .cloned()
            .collect();
        vocabulary.sorted.sort_unstable();
        vocabulary.hyphenates = vocabulary.shows_hyphenation(
            broken
                .iter()
                .filter_map(|(head, tail)| BrokenWord::between(head, tail)),
        );
        Ok(vocabulary)
    }

    fn add(&mut self, token: &str, count: u32) {
        for compound in token.split(|letter| is_mark(letter) && !is_hyphen(letter)) {
            let mut previous = "";
            for word in compound.split(is_hyphen) {
                *self.counts.entry(word.to_owned()).or_default() += count;
                if !previous.is_empty() && !word.is_empty() {
                    *self.counts.entry(format!("{previous}-{word}")).or_default() += count;
                    self.first_parts.insert(previous.to_owned());
                    self.last_parts.insert(word.to_owned());
                }
                previous = word;
            }
        }
    }

    fn count(&self, word: &str) -> u32 {
        self.counts.get(word).copied().unwrap_or(0)
    }

    /// Whether the document spells this word closed up, if it has it elsewhere.
    fn is_closed(&self, BrokenWord { head, tail }: &BrokenWord) -> Option<bool> {
        let (closed, open) = (
            self.count(&format!("{head}{tail}")),
            self.count(&format!("{head}-{tail}")),
        );
        (closed + open > 0).then_some(closed > open)
    }

    /// Whether some word starts with the head and a little of the tail: `measured` for `measur-ing`.
    fn has_relative(&self, BrokenWord { head, tail }: &BrokenWord) -> bool {
        let stem: String = head.chars().chain(tail.chars().take(2)).collect();
        let next = self
            .sorted
            .get(self.sorted.partition_point(|word| *word < stem));
        next.is_some_and(|word| word.starts_with(&stem))
    }

    /// With no word elsewhere to go by, a hyphen at the end of a line is taken for the typesetter's.
    fn shows_hyphenation(&self, breaks: impl Iterator<Item = BrokenWord>) -> bool {
        let (mut closed, mut open, mut unknown) = (0, 0, 0);
        for broken in breaks {
            match self.is_closed(&broken) {
                Some(true) => closed += 1,
                None if !self.looks_compound(&broken) => unknown += 1,
                _ => open += 1,
            }
        }
        let is_short = self.sorted.len() < 150;
        4 * closed > open || (is_short && unknown > 0) || unknown > 2 * open + 5
    }

    fn looks_compound(&self, broken: &BrokenWord) -> bool {
        let (head, tail) = (broken.head.as_str(), broken.tail.as_str());
        let is_word = |word: &str| word.len() >= 3 && self.count(word) > 0;
        let leads =
            FIRST_PARTS.contains(&head) || (head.len() >= 3 && self.first_parts.contains(head));
        let trails =
            LAST_PARTS.contains(&tail) || (tail.len() >= 4 && self.last_parts.contains(tail));
        let signs = [leads, trails, is_word(head), is_word(tail)]
            .into_iter()
            .filter(|&sign| sign)
            .count();
        let is_stock = (head.len() >= 3 && FIRST_PARTS.contains(&head))
            || (head.len() >= 4 && LAST_PARTS.contains(&tail));
        // A typesetter's break seldom leaves a whole word of the document before a long remainder.
        let is_two_words = head.len() >= 4
            && tail.len() >= 5
            && self.count(head) > 1
            && !CLOSING_PARTS.contains(&head)
            && !SUFFIXES.iter().any(|suffix| tail.starts_with(suffix))
            && !self.has_relative(broken);
        is_stock
            || is_two_words
            || ((leads || is_word(head))
                && (trails || is_word(tail))
                && signs >= 2
                && !CLOSING_PARTS.contains(&head)
                && head.len() + tail.len() >= 8
                && !self.has_relative(broken))
    }

    /// The lines of a paragraph as one text, with single spaces between its words.
    pub fn join_lines<'a>(
        &self,
        lines: impl Iterator<Item = &'a str> + Clone,
        hyphens: &mut Hyphens,
    ) -> String {
        let mut text = String::with_capacity(lines.clone().map(|line| line.len() + 1).sum());
        let mut above = None;
        for below in lines {
            match above.replace(below).map(|above| self.join(above, below)) {
                Some(LineJoin::Space) => text.push(' '),
                Some(LineJoin::Mend) => {
                    text.pop();
                    hyphens.undone += 1;
                }
                Some(LineJoin::Compound) => hyphens.kept += 1,
                Some(LineJoin::Close) | None => {}
            }
            append_words(&mut text, below);
        }
        text
    }

    fn join(&self, above: &str, below: &str) -> LineJoin {
        let Some(broken) = BrokenWord::between(above, below) else {
            return if runs_on(above, below) {
                LineJoin::Close
            } else {
                LineJoin::Space
            };
        };
        let mut before_hyphen = above.chars().rev().skip(1);
        let is_capital = |letter: Option<char>| letter.is_some_and(char::is_uppercase);
        let (last, first) = (before_hyphen.next(), below.chars().next());
        // No typesetter breaks beside a digit, after one letter, or where the case changes.
        let is_breakable = last.is_some_and(char::is_alphabetic)
            && first.is_some_and(char::is_alphabetic)
            && broken.head.chars().nth(1).is_some()
            && is_capital(last) == is_capital(first);
        let is_chain = last_word(above).matches(is_hyphen).count()
            + first_word(below).matches(is_hyphen).count()
            > 1;
        let is_link = is_chain
            && self.count(&broken.head) > 0
            && (self.count(&broken.tail) > 0
                || broken.tail.len() > 2 && !self.has_relative(&broken));
        match self.is_closed(&broken) {
            _ if above.ends_with('\u{ad}') => LineJoin::Mend,
            _ if is_address(last_word(above)) || first_word(below).contains('@') => {
                LineJoin::Compound
            }
            Some(true) if !broken.tail.is_empty() && !last.is_some_and(char::is_numeric) => {
                LineJoin::Mend
            }
            None if matches!(first_word(below), "and" | "or") => LineJoin::Space,
            None if self.hyphenates
                && is_breakable
                && !is_link
                && !self.looks_compound(&broken) =>
            {
                LineJoin::Mend
            }
            _ => LineJoin::Compound,
        }
    }
}

/// Whether a word is a URL or an e-mail address, to which no typesetter adds a hyphen.
fn is_address(word: &str) -> bool {
    let has_host = |(host, _): (&str, &str)| {
        let domain = host.rsplit_once('.').map_or("", |(_, domain)| domain);
        domain.len() >= 2 && domain.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    ["://", "www.", "@"].iter().any(|sign| word.contains(sign))
        || word.split_once('/').is_some_and(has_host)
}

/// Whether two lines with no hyphen between them are parts of one run of characters.
fn runs_on(above: &str, below: &str) -> bool {
    let closed_dash = above
        .strip_suffix(['—', '–'])
        .is_some_and(|rest| rest.ends_with(char::is_alphanumeric));
    let unspaced = above.ends_with(is_unspaced) && below.starts_with(is_unspaced);
    let has_spaces = |line: &str| {
        line.split(' ')
            .filter(|word| word.starts_with(is_unspaced))
            .count()
            > 2
    };
    closed_dash || (unspaced && !has_spaces(above) && !has_spaces(below))
}
