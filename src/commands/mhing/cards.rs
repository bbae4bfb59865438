//! Cards as values.

use rustc_hash::FxHashMap;

use crate::solvers::mhing::{Card, Hand, Origin};
use crate::value::Value;

/// The fields that come from a hand's plan, in the order of [`Cards::planned`].
pub(super) const PLANNED: [&str; 3] = ["hand", "discard", "draw"];

/// Makes each name and each group once, for all the hands of a file to share.
#[derive(Default)]
pub(super) struct Cards {
    names: FxHashMap<&'static str, Value>,
    groups: FxHashMap<Vec<&'static str>, Value>,
}

impl Cards {
    /// A list of `cards`, in the notation of `hand`.
    pub fn list(&mut self, hand: &Hand, cards: &[Card]) -> Value {
        let names = cards.iter().map(|card| card.name(hand.notation()));
        let value = |name| {
            self.names
                .entry(name)
                .or_insert_with(|| name.into())
                .clone()
        };
        names.map(value).collect()
    }

    /// The fields in [`PLANNED`].
    pub fn planned(&mut self, hand: &Hand) -> [Value; 3] {
        let plan = hand.plan();
        let name = |&(card, origin): &(Card, Origin)| origin.shown(card).name(hand.notation());
        let groups = plan.groups.iter().map(|group| {
            let entry = self.groups.entry(group.iter().map(name).collect());
            let value = entry.or_insert_with_key(|names| names.iter().copied().collect());
            value.clone()
        });
        [
            groups.collect(),
            self.list(hand, &plan.discard),
            self.list(hand, &plan.draw),
        ]
    }
}
