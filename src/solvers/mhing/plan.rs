//! A nearest winning hand, and how to reach it.

use std::iter;

use super::card::Card;
use super::form::Form;
use super::hand::Hand;
use super::packed::PackedCounts;

/// Where a card of the winning hand comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is in the hand already.
    Held,
    /// A joker in the hand stands for it.
    Joker,
    /// It must be drawn.
    Drawn,
}

impl Origin {
    /// What lies on the table in the place of `card`: the card itself, or a joker.
    pub fn shown(self, card: Card) -> Card {
        if self == Self::Joker {
            Card::JOKER
        } else {
            card
        }
    }
}

/// A nearest winning hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Its shape.
    pub form: Form,
    /// Its groups in the order of the notation; in the standard form the pair comes last.
    /// Each of thirteen orphans is a group.
    pub groups: Vec<Vec<(Card, Origin)>>,
    /// The cards in the hand that it has no use for.
    pub discard: Vec<Card>,
    /// The cards that it still needs.
    pub draw: Vec<Card>,
}

impl Hand {
    /// A winning hand that takes the fewest draws, and that the best discard leads to.
    pub fn plan(&self) -> Plan {
        let kept = self.without_spare_cards();
        let target = self.completed(kept);
        let order: Vec<Card> = self.notation.cards().collect();
        let (form, groups) = match standard_groups(&target, &order) {
            Some(groups) => (Form::Standard, groups),
            None => equal_groups(&target, &order),
        };

        let (mut unplaced, mut jokers) = (kept, self.jokers);
        let mut origin = |card: Card| {
            if let Some(rest) = unplaced.without(&[card]) {
                unplaced = rest;
                Origin::Held
            } else if jokers > 0 {
                jokers -= 1;
                Origin::Joker
            } else {
                Origin::Drawn
            }
        };
        let groups: Vec<Vec<_>> = groups
            .into_iter()
            .map(|group| group.into_iter().map(|card| (card, origin(card))).collect())
            .collect();

        let drawn = groups
            .iter()
            .flatten()
            .filter(|(_, origin)| *origin == Origin::Drawn);
        let mut draw: Vec<Card> = drawn.map(|&(card, _)| card).collect();
        draw.sort_by_key(|card| order.iter().position(|other| other == card));
        let spare =
            |&card: &Card| iter::repeat_n(card, (self.count(card) - kept.count(card)).into());
        let discard = order.iter().flat_map(spare).collect();
        Plan {
            form,
            groups,
            discard,
            draw,
        }
    }

    /// Drops cards while that costs nothing. Dropping one only narrows the choice of nearest
    /// winning hands, so a card that is needed stays needed, and one pass is enough.
    fn without_spare_cards(&self) -> PackedCounts {
        let mut kept = self.counts;
        let best = self.best_discard().map(|discard| discard.card);
        for card in best.into_iter().chain(self.notation.cards().rev()) {
            while let Some(fewer) = kept.without(&[card])
                && self.shared_by(&fewer) == self.shared
            {
                kept = fewer;
            }
        }
        kept
    }

    /// Adds useful cards to `counts`, which has no spare ones, until they win. One pass is enough
    /// here too.
    fn completed(&self, mut counts: PackedCounts) -> PackedCounts {
        let mut size = self.shared;
        for card in self.notation.cards() {
            while size < self.winning_size() && self.improves(&counts, size, card) {
                counts.add(card);
                size += 1;
            }
        }
        counts
    }
}

/// Splits the cards into groups of three and a pair, if that can be done.
fn standard_groups(counts: &PackedCounts, order: &[Card]) -> Option<Vec<Vec<Card>>> {
    order.iter().find_map(|&pair| {
        let mut rest = counts.without(&[pair; 2])?;
        let mut groups = Vec::new();
        for &card in order {
            // Three runs from one card are also three triples, so triples may always go first.
            while rest.count(card) > 0 {
                let group = if rest.count(card) >= 3 {
                    [card; 3]
                } else {
                    card.run()?
                };
                rest = rest.without(&group)?;
                groups.push(group.to_vec());
            }
        }
        groups.push(vec![pair; 2]);
        Some(groups)
    })
}

/// Groups equal cards, which is all that the two other forms need.
fn equal_groups(counts: &PackedCounts, order: &[Card]) -> (Form, Vec<Vec<Card>>) {
    let held = order.iter().filter(|&&card| counts.count(card) > 0);
    let groups: Vec<_> = held
        .map(|&card| vec![card; counts.count(card).into()])
        .collect();
    let form = if groups.len() == 7 {
        Form::SevenPairs
    } else {
        Form::ThirteenOrphans
    };
    (form, groups)
}
