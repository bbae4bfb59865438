//! A valid hand, and how far it is from winning.

use std::{fmt, iter};

use super::card::{Card, Counts, KINDS, Notation};
use super::error::Fault;
use super::form::Form;
use super::packed::PackedCounts;
use crate::solvers::Seeded;

/// The cards in a winning hand with no called groups.
pub(super) const FULL_HAND: u8 = 14;

/// How many of each card a real set has.
pub(super) const COPIES: u8 = 4;

/// How many jokers are shuffled in for a random hand under the contest's rules.
const JOKERS_IN_DECK: usize = 6;

/// Which game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    /// Jokers, an unlimited supply of every card, and only the standard form wins.
    #[default]
    Contest,
    /// No jokers, four of each tile, and seven pairs and thirteen orphans also win.
    Riichi,
}

impl Rules {
    /// Their name in `--rules`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Contest => "contest",
            Self::Riichi => "riichi",
        }
    }

    #[inline]
    pub(super) fn check_size(self, cards: usize) -> Result<(), Fault> {
        let allowed = match self {
            Self::Contest => cards == 13 || cards == 14,
            Self::Riichi => cards <= FULL_HAND.into() && !cards.is_multiple_of(3),
        };
        if allowed {
            Ok(())
        } else {
            Err(Fault::Size(cards, self))
        }
    }
}

/// Cards that make a hand under some rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    pub(super) counts: PackedCounts,
    pub(super) called: PackedCounts,
    pub(super) seen: PackedCounts,
    pub(super) jokers: u8,
    /// How many cards there are, jokers included.
    pub(super) size: u8,
    /// The most cards, jokers aside, that it shares with any winning hand.
    pub(super) shared: u8,
    pub(super) rules: Rules,
    pub(super) notation: Notation,
}

impl Hand {
    /// The hand with these cards and jokers, if the rules allow it.
    #[inline(always)]
    pub fn from_counts(counts: &Counts, jokers: u8, rules: Rules) -> Result<Self, Fault> {
        let Some(packed) = PackedCounts::new(counts) else {
            return Err(Fault::Size(long_sum(counts) + usize::from(jokers), rules));
        };
        let cards = usize::from(packed.totals().size);
        Self::new(packed, jokers, cards + usize::from(jokers), rules)
    }

    #[inline(always)]
    pub(super) fn new(
        counts: PackedCounts,
        jokers: u8,
        size: usize,
        rules: Rules,
    ) -> Result<Self, Fault> {
        rules.check_size(size)?;
        let notation = match rules {
            Rules::Contest => Notation::Contest,
            Rules::Riichi if jokers > 0 => return Err(Fault::Joker),
            Rules::Riichi if counts.totals().has_fifth => return Err(Fault::FifthCopy),
            Rules::Riichi => Notation::Mahjong,
        };
        let hand = Self {
            counts,
            called: PackedCounts::default(),
            seen: PackedCounts::default(),
            jokers,
            size: size as u8,
            shared: 0,
            rules,
            notation,
        };
        Ok(Self {
            shared: hand.shared_by(&counts),
            ..hand
        })
    }

    /// Deals `size` cards from a shuffled set: four of each card, and six jokers if they count.
    pub fn random(seed: u64, size: usize, rules: Rules) -> Result<Self, Fault> {
        rules.check_size(size)?;
        let mut deck: Vec<u8> = (0..KINDS as u8)
            .flat_map(|card| [card; COPIES as usize])
            .collect();
        if rules == Rules::Contest {
            deck.extend([Card::JOKER.0; JOKERS_IN_DECK]);
        }
        let mut random = Seeded::new(seed);
        let mut dealt = [0; KINDS + 1];
        for _ in 0..size {
            dealt[usize::from(deck.swap_remove(random.below(deck.len())))] += 1;
        }
        let [counts @ .., jokers] = dealt;
        Self::from_counts(&counts, jokers, rules)
    }

    /// The fewest cards that must be drawn to win: the shanten number plus one.
    #[inline]
    pub fn draws(&self) -> u8 {
        self.winning_size() - self.jokers - self.shared
    }

    /// The fewest draws to each form that this hand may win in.
    pub fn draws_by_form(&self) -> impl Iterator<Item = (Form, u8)> {
        let wanted = self.winning_size() - self.jokers;
        let draws = move |form: Form| Some((form, wanted - form.shared(&self.counts, self)?));
        [Form::Standard, Form::SevenPairs, Form::ThirteenOrphans]
            .into_iter()
            .filter_map(draws)
    }

    /// Whether the hand is one card short of a winning one's size, so that it draws next.
    pub fn is_waiting(&self) -> bool {
        self.size < self.winning_size()
    }

    /// The rules that it was checked against.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The notation that it was written in; if it was not, the one usual for its rules.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// How many of `card` it holds.
    pub fn count(&self, card: Card) -> u8 {
        if card == Card::JOKER {
            self.jokers
        } else {
            self.counts.count(card)
        }
    }

    /// Its cards in the order of its notation, jokers last.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        let jokers = iter::repeat_n(Card::JOKER, self.jokers.into());
        self.counts.cards(self.notation).chain(jokers)
    }

    /// How many cards it has when it wins.
    #[inline]
    pub(super) fn winning_size(&self) -> u8 {
        self.size / 3 * 3 + 2
    }

    /// The most of `counts`, its own cards or others in their place, that a winning hand shares.
    #[inline(always)]
    pub(super) fn shared_by(&self, counts: &PackedCounts) -> u8 {
        let shared = |form: Form| form.shared(counts, self).unwrap_or(0);
        shared(Form::Standard)
            .max(shared(Form::SevenPairs))
            .max(shared(Form::ThirteenOrphans))
    }
}

#[cold]
fn long_sum(counts: &Counts) -> usize {
    counts.iter().map(|&count| usize::from(count)).sum()
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.notation.write(self.cards()))
    }
}
