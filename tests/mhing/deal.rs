//! Seeded hands, from ordinary to awkward.

use reckon::solvers::Seeded;
use reckon::solvers::mhing::Counts;

/// Deals `size` cards with at most `supply` of each. The styles take turns: any cards, one suit,
/// a few neighbours, honours, orphans, pairs, and fours.
pub fn deal(random: &mut Seeded, size: usize, supply: u8) -> Counts {
    let start = random.below(30);
    let style = random.below(8);
    let pool: Vec<usize> = match style {
        0 => (start / 10 * 9..start / 10 * 9 + 9).collect(),
        1 => (start..start + 5).collect(),
        2 => (18..34).collect(),
        3 => [0, 1, 8, 9, 17, 18].into_iter().chain(26..34).collect(),
        _ => (0..34).collect(),
    };
    let mut counts = [0; 34];
    let mut left = size;
    while left > 0 {
        let card = pool[random.below(pool.len())];
        let copies = match style {
            4 => 1 + random.below(2),
            5 => [1, 3, 4, 4][random.below(4)],
            6 => 1 + random.below(supply.into()),
            _ => 1,
        };
        let copies = copies.min(left).min((supply - counts[card]).into());
        counts[card] += copies as u8;
        left -= copies;
    }
    counts
}

/// Calls `visit` with every way to put up to 14 cards on `cards`, at most `supply` on each.
pub fn every_hand(counts: Counts, cards: &[usize], supply: u8, visit: &mut impl FnMut(&Counts)) {
    let Some((&card, rest)) = cards.split_first() else {
        return visit(&counts);
    };
    for copies in 0..=supply.min(14 - counts.iter().sum::<u8>()) {
        let mut more = counts;
        more[card] = copies;
        every_hand(more, rest, supply, visit);
    }
}
