//! The tiles that a riichi player can see outside the concealed hand.

use super::card::{Card, Notation};
use super::coverage::PartialCoverage;
use super::error::Fault;
use super::hand::{COPIES, FULL_HAND, Hand, Rules};
use super::packed::PackedCounts;

impl Hand {
    /// This hand beside its called groups and quads, whose tiles no winning hand can use again.
    pub fn with_called(mut self, cards: &[Card]) -> Result<Self, Fault> {
        for &card in cards {
            self.check_available(card)?;
            self.called.add(card);
        }
        let groups = fewest_groups(self.called).ok_or(Fault::CalledNotGroups)?;
        if groups > (FULL_HAND - self.size) / 3 {
            return Err(Fault::TooManyCalled);
        }
        self.shared = self.shared_by(&self.counts);
        Ok(self)
    }

    /// This hand once the player has seen `cards` elsewhere. That changes only [`Hand::unseen`].
    pub fn with_seen(mut self, cards: &[Card]) -> Result<Self, Fault> {
        for &card in cards {
            self.check_available(card)?;
            self.seen.add(card);
        }
        Ok(self)
    }

    /// This hand after it has thrown away a card that it holds, which is then seen, and drawn an
    /// unseen card that is no joker.
    pub(crate) fn exchange(mut self, discard: Option<Card>, drawn: Option<Card>) -> Self {
        if let Some(card) = discard {
            match self.counts.without(&[card]) {
                Some(fewer) => self.counts = fewer,
                None => self.jokers -= 1,
            }
            if self.rules == Rules::Riichi {
                self.seen.add(card);
            }
            self.size -= 1;
        }
        if let Some(card) = drawn {
            self.counts.add(card);
            self.size += 1;
        }
        self.shared = self.shared_by(&self.counts);
        self
    }

    /// The tiles of its called groups, in the order of its notation.
    pub fn called(&self) -> impl Iterator<Item = Card> {
        self.called.cards(self.notation)
    }

    /// The tiles that were seen elsewhere, in the same order.
    pub fn seen(&self) -> impl Iterator<Item = Card> {
        self.seen.cards(self.notation)
    }

    /// How many copies of `cards` are not held, called or seen; `None` if the supply is unlimited.
    pub fn unseen(&self, cards: &[Card]) -> Option<usize> {
        let copies = |&card| self.supply(card) - self.count(card) - self.seen.count(card);
        (self.rules == Rules::Riichi).then(|| cards.iter().map(copies).map(usize::from).sum())
    }

    /// The most copies of `card` that a winning riichi hand may have, its called groups aside.
    pub(super) fn supply(&self, card: Card) -> u8 {
        COPIES - self.called.count(card)
    }

    fn check_available(&self, card: Card) -> Result<(), Fault> {
        match self.rules {
            Rules::Contest => Err(Fault::UnlimitedSupply),
            Rules::Riichi if card == Card::JOKER => Err(Fault::Joker),
            Rules::Riichi if self.unseen(&[card]) == Some(0) => {
                Err(Fault::NoCopyLeft(card.name(self.notation)))
            }
            Rules::Riichi => Ok(()),
        }
    }

    /// The most of `counts` that fits in groups and a pair, for a supply that the tables do not cover.
    #[cold]
    pub(super) fn shared_within_supply(&self, counts: &PackedCounts) -> u8 {
        let advance = |coverage: PartialCoverage, card: Card| {
            let (held, supply) = (counts.count(card).into(), self.supply(card).into());
            coverage.advance(held, supply, card.run().is_some())
        };
        let coverage = Notation::Mahjong
            .cards()
            .fold(PartialCoverage::START, advance);
        coverage.finish().get((self.size / 3).into(), 1) as u8
    }
}

/// The fewest runs, triples and quads that the cards split into, if they do.
fn fewest_groups(counts: PackedCounts) -> Option<u8> {
    let Some(card) = Notation::Mahjong
        .cards()
        .find(|&card| counts.count(card) > 0)
    else {
        return Some(0);
    };
    let rests = [
        counts.without(&[card; 4]),
        counts.without(&[card; 3]),
        card.run().and_then(|run| counts.without(&run)),
    ];
    let fewest = rests.into_iter().flatten().filter_map(fewest_groups).min();
    fewest.map(|groups| groups + 1)
}
