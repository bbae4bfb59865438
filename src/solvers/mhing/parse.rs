//! Reads hands in either notation, alone or a line each.

use std::ops::Range;

use super::card::{Card, HONOURS, KINDS, Notation};
use super::error::Fault;
use super::hand::{COPIES, Hand, Rules};
use super::packed::PackedCounts;
use crate::input::{InputError, is_space, located_lines};

/// The most bytes that one hand, or one line of a file, may take.
const MAX_BYTES: usize = 10_000;

impl Hand {
    /// Reads one hand. The two notations may be mixed; the first card decides how it is reported.
    ///
    /// If `rules` is `None`, mahjong notation with no joker means riichi, and anything else the contest.
    pub fn parse(text: &str, rules: impl Into<Option<Rules>>) -> Result<Self, InputError> {
        if text.len() > MAX_BYTES {
            let error = InputError::limit("this is past the limit of 10,000 bytes for a hand");
            return Err(error.help("write one hand on each line"));
        }
        let (mut counts, mut jokers, mut size) = (PackedCounts::default(), 0_u8, 0);
        let notation = scan(text, |card, _| {
            match card {
                Card::JOKER => jokers = jokers.wrapping_add(1),
                _ => counts.add(card),
            }
            size += 1;
        })?;
        let rules = rules.into().unwrap_or(match (notation, jokers) {
            (Notation::Mahjong, 0) => Rules::Riichi,
            _ => Rules::Contest,
        });
        match Self::new(counts, jokers, size, rules) {
            Ok(hand) => Ok(Self { notation, ..hand }),
            Err(fault) => Err(locate(fault, text)),
        }
    }
}

/// Reads any number of cards, in either notation.
pub fn parse_cards(text: &str) -> Result<Vec<Card>, InputError> {
    let mut cards = Vec::new();
    scan(text, |card, _| cards.push(card))?;
    Ok(cards)
}

/// Calls `found` with each card and its bytes, and returns the first card's notation.
#[inline]
fn scan(text: &str, mut found: impl FnMut(Card, Range<usize>)) -> Result<Notation, InputError> {
    let bytes = text.as_bytes();
    let mut notation = None;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if byte.is_ascii_digit() {
            notation.get_or_insert(Notation::Mahjong);
            at = scan_ranks(text, at, &mut found)?;
        } else if let Some(card) = contest_card(&bytes[at..]) {
            if card != Card::JOKER {
                notation.get_or_insert(Notation::Contest);
            }
            found(card, at..at + 2);
            at += 2;
        } else if byte == b'#' {
            at += text[at..].find(['\n', '\r']).unwrap_or(text.len() - at);
        } else {
            let separator = text[at..].chars().next().filter(|&next| is_separator(next));
            at += separator.ok_or_else(|| not_a_card(text, at))?.len_utf8();
        }
    }
    Ok(notation.unwrap_or(Notation::Contest))
}

/// Reads digits and their suit, as in `123m`, and returns where they end.
#[inline]
fn scan_ranks(
    text: &str,
    start: usize,
    found: &mut impl FnMut(Card, Range<usize>),
) -> Result<usize, InputError> {
    let bytes = text.as_bytes();
    let end = start
        + bytes[start..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
    let first = match bytes.get(end).map(u8::to_ascii_lowercase) {
        Some(b'm') => 0,
        Some(b'p') => 9,
        Some(b's') => 18,
        Some(b'z') => HONOURS as u8,
        _ => {
            return Err(Fault::NoSuit.at(start..word_end(text, start)));
        }
    };
    for (at, &digit) in (start..).zip(&bytes[start..end]) {
        if first == HONOURS as u8 && !matches!(digit, b'1'..=b'7') {
            return Err(Fault::NoSuchHonour.at(at..at + 1));
        }
        let rank = if digit == b'0' { b'5' } else { digit };
        found(Card(first + rank - b'1'), at..at + 1);
    }
    Ok(end + 1)
}

/// The card that starts `bytes`, in the contest's notation. `b12m` is not `b1` and `2m`.
#[inline]
fn contest_card(bytes: &[u8]) -> Option<Card> {
    let (&name, rest) = bytes.split_first_chunk()?;
    let runs_on = name[1].is_ascii_digit() && rest.first().is_some_and(u8::is_ascii_digit);
    if runs_on || !name[0].is_ascii_alphabetic() {
        None
    } else {
        Card::from_contest_name(name)
    }
}

/// Besides space, this is the punctuation of spreadsheets and of the contest's lists.
fn is_separator(next: char) -> bool {
    is_space(next) || ",;|\"'{}[]".contains(next)
}

fn word_end(text: &str, start: usize) -> usize {
    text[start..]
        .find(is_separator)
        .map_or(text.len(), |length| start + length)
}

#[cold]
fn not_a_card(text: &str, at: usize) -> InputError {
    // `west` starts like a card, but it is the whole word that is wrong.
    let glued = text[..at].trim_end_matches(|last: char| last.is_ascii_alphabetic());
    let after_ranks = glued.ends_with(|last: char| last.is_ascii_digit());
    let start = if after_ranks { at } else { glued.len() };
    Fault::NotACard.at(start..word_end(text, at))
}

/// Finds the card that breaks a rule, or else blames the whole hand.
#[cold]
fn locate(fault: Fault, text: &str) -> InputError {
    let (mut seen, mut found) = ([0; KINDS + 1], None);
    let scanned = scan(text, |card, span| {
        seen[card.index()] += 1;
        let breaks_rule = match fault {
            Fault::Joker => card == Card::JOKER,
            Fault::FifthCopy => seen[card.index()] > usize::from(COPIES),
            _ => false,
        };
        found = found.take().or(breaks_rule.then_some(span));
    });
    debug_assert!(scanned.is_ok());
    let start = text.len() - text.trim_start().len();
    fault.at(found.unwrap_or(start..start + text.trim().len()))
}

/// Reads a text that has a hand on each line, and yields an item for every line.
///
/// That is `None` for a line with no cards, a `#` comment, or a title above the first hand.
/// If `rules` is `None`, the first hand decides them, as in [`Hand::parse`].
pub fn lines(
    text: &str,
    rules: impl Into<Option<Rules>>,
) -> impl Iterator<Item = Result<Option<Hand>, InputError>> {
    let mut rules = rules.into();
    let mut is_past_titles = false;
    located_lines(text).map(move |(start, line)| {
        let is_skipped = |line| {
            parse_cards(line).is_ok_and(|cards| cards.is_empty())
                || !is_past_titles && is_title(line)
        };
        match Hand::parse(line, rules) {
            Ok(hand) => {
                (rules, is_past_titles) = (Some(hand.rules()), true);
                Ok(Some(hand))
            }
            Err(error) if !error.is_limit && is_skipped(line) => Ok(None),
            Err(error) => Err(error.moved(start)),
        }
    })
}

/// A title has a real word and no card, so a mistyped hand is never taken for one.
fn is_title(line: &str) -> bool {
    let mut words = line.split(|next: char| !next.is_alphanumeric());
    let is_real = |word: &str| {
        let letters = word
            .find(|next: char| !next.is_alphabetic())
            .unwrap_or(word.len());
        letters >= 3 && scan(word, |_, _| ()).is_err()
    };
    let has_card = |word: &str| {
        let mut cards = 0;
        // What counts is any card before the fault, not the fault.
        let _ = scan(word, |_, _| cards += 1);
        cards > 0
    };
    words.clone().any(is_real) && words.all(|word| is_real(word) || !has_card(word))
}
