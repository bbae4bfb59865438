//! The contest's answer by brute force: put each card in a group, in the pair, or aside.

use reckon::solvers::mhing::Counts;

pub fn draws(counts: &Counts, jokers: u8) -> u8 {
    let cards: Vec<usize> = (0..34)
        .flat_map(|card| vec![card; counts[card].into()])
        .collect();
    14 - jokers - most_placed(&cards, 4, true)
}

/// The most of the sorted `cards` that fit in so many groups, and perhaps a pair.
fn most_placed(cards: &[usize], groups: u8, pair: bool) -> u8 {
    let Some((&first, rest)) = cards.split_first() else {
        return 0;
    };
    if groups == 0 && !pair {
        return 0;
    }
    let (next, after) = (first + 1, first + 2);
    let in_suit = |card: &usize| first < 27 && card / 9 == first / 9;
    let place = |partners: &[usize], groups, pair| {
        let mut rest = rest.to_vec();
        for partner in partners {
            rest.remove(rest.iter().position(|card| card == partner)?);
        }
        Some(1 + partners.len() as u8 + most_placed(&rest, groups, pair))
    };
    // If one copy is set aside, the others may as well be: those that are used can go first.
    let others = &rest[rest.partition_point(|&card| card == first)..];
    let mut ways = vec![Some(most_placed(others, groups, pair))];
    if pair {
        ways.extend([place(&[], groups, false), place(&[first], groups, false)]);
    }
    if groups > 0 {
        let equal: [&[usize]; 3] = [&[], &[first], &[first, first]];
        let runs: [&[usize]; 3] = [&[next], &[after], &[next, after]];
        let runs = runs.into_iter().filter(|run| run.iter().all(in_suit));
        ways.extend(
            equal
                .into_iter()
                .chain(runs)
                .map(|group| place(group, groups - 1, pair)),
        );
    }
    ways.into_iter().flatten().max().unwrap()
}
