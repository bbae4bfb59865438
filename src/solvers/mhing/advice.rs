//! What to draw and what to throw away.

use std::cmp::Reverse;

use super::card::Card;
use super::hand::{Hand, Rules};
use super::packed::PackedCounts;

/// One choice for a hand that must throw a card away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Discard {
    /// The card thrown away.
    pub card: Card,
    /// The fewest draws that win afterwards.
    pub draws: u8,
    /// The cards that would then lower that number.
    pub useful: Vec<Card>,
    /// How many copies of those the player has not seen; `None` if the supply is unlimited.
    pub unseen: Option<usize>,
}

impl Discard {
    /// What discards with equal draws are ranked by: the unseen useful cards, or with an unlimited
    /// supply, how many different ones there are.
    pub fn chances(&self) -> usize {
        self.unseen.unwrap_or(self.useful.len())
    }

    fn rank(&self) -> (u8, Reverse<usize>) {
        (self.draws, Reverse(self.chances()))
    }
}

impl Hand {
    /// The cards, jokers aside, that bring a waiting hand nearer to winning, in the order of its
    /// notation. A hand that must discard first has none.
    pub fn useful(&self) -> Vec<Card> {
        if !self.is_waiting() {
            return Vec::new();
        }
        let cards = self.notation.cards();
        cards
            .filter(|&card| self.improves(&self.counts, self.shared, card))
            .collect()
    }

    /// Every different discard, best first: by fewest draws, then by most useful cards.
    /// A waiting hand has none.
    pub fn discards(&self) -> Vec<Discard> {
        let mut discards: Vec<_> = self
            .choices()
            .map(|(card, rest)| self.rate(card, &rest))
            .collect();
        discards.sort_by_key(Discard::rank);
        discards
    }

    /// The first of [`Hand::discards`], unless the hand has won.
    pub fn best_discard(&self) -> Option<Discard> {
        let harmless = self
            .choices()
            .filter(|(_, rest)| rest.draws() == self.draws());
        harmless
            .map(|(card, rest)| self.rate(card, &rest))
            .min_by_key(Discard::rank)
    }

    /// Each card that may be discarded now, and the hand that is left.
    fn choices(&self) -> impl Iterator<Item = (Card, Self)> {
        let cards = self.notation.cards().chain([Card::JOKER]);
        cards
            .filter(|&card| !self.is_waiting() && self.count(card) > 0)
            .map(|card| {
                let mut rest = Self {
                    size: self.size - 1,
                    ..*self
                };
                match self.counts.without(&[card]) {
                    Some(fewer) => rest.counts = fewer,
                    None => rest.jokers -= 1,
                }
                rest.shared = rest.shared_by(&rest.counts);
                (card, rest)
            })
    }

    fn rate(&self, card: Card, rest: &Self) -> Discard {
        let useful = rest.useful();
        Discard {
            card,
            draws: rest.draws(),
            unseen: self.unseen(&useful),
            useful,
        }
    }

    /// Whether one more `card` exists, and lets `counts` share more than `shared` with a winning hand.
    pub(super) fn improves(&self, counts: &PackedCounts, shared: u8, card: Card) -> bool {
        let mut more = *counts;
        more.add(card);
        (self.rules == Rules::Contest || more.count(card) <= self.supply(card))
            && self.shared_by(&more) > shared
    }
}
