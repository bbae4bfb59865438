//! The contest's answer by brute force: put each card in a group, in the pair, or aside.

use std::collections::HashMap;

use reckon::solvers::mhing::Counts;

/// Remembers the searches that it has finished.
#[derive(Default)]
pub struct Oracle(HashMap<(Vec<u8>, u8, bool), u8>);

impl Oracle {
    pub fn draws(&mut self, counts: &Counts, jokers: u8) -> u8 {
        let copies = |(card, &count): (u8, &u8)| vec![card; count.into()];
        let cards = (0..).zip(counts).flat_map(copies).collect();
        14 - jokers - self.most_placed(cards, 4, true)
    }

    /// The most of the sorted `cards` that fit in so many groups, and perhaps a pair.
    fn most_placed(&mut self, cards: Vec<u8>, groups: u8, pair: bool) -> u8 {
        let key = (cards, groups, pair);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let Some((&first, rest)) = key.0.split_first() else {
            return 0;
        };
        let mut best = self.most_placed(rest.to_vec(), groups, pair);
        let mut place = |partners: &[u8], groups, pair| {
            if let Some(rest) = without(rest, partners) {
                best = best.max(1 + partners.len() as u8 + self.most_placed(rest, groups, pair));
            }
        };
        if pair {
            place(&[], groups, false);
            place(&[first], groups, false);
        }
        if groups > 0 {
            let equal: [&[u8]; 3] = [&[], &[first], &[first, first]];
            let runs: [&[u8]; 3] = [&[first + 1], &[first + 2], &[first + 1, first + 2]];
            let in_suit = |card: &u8| first < 27 && card / 9 == first / 9;
            let runs = runs.into_iter().filter(|run| run.iter().all(in_suit));
            equal
                .into_iter()
                .chain(runs)
                .for_each(|group| place(group, groups - 1, pair));
        }
        self.0.insert(key, best);
        best
    }
}

fn without(cards: &[u8], taken: &[u8]) -> Option<Vec<u8>> {
    let mut rest = cards.to_vec();
    for card in taken {
        rest.remove(rest.iter().position(|other| other == card)?);
    }
    Some(rest)
}
