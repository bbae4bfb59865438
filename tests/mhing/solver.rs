//! Answers against a brute-force search and the xiangting crate, and evidence against the rules.

use reckon::solvers::Seeded;
use reckon::solvers::mhing::{Card, Counts, Fault, Form, Hand, Notation, Origin, Rules};
use xiangting::{PlayerCount, calculate_necessary_tiles, calculate_replacement_number};

use crate::deal::{deal, every_hand};
use crate::oracle::Oracle;

const RIICHI_SIZES: [usize; 14] = [1, 2, 4, 5, 7, 8, 10, 11, 13, 13, 13, 14, 14, 14];

/// An optimised build has time for far more hands.
fn sized(debug: usize, optimised: usize) -> usize {
    if cfg!(debug_assertions) {
        debug
    } else {
        optimised
    }
}

/// The first ranks of a suit and of the honours; in an optimised build, all of them.
fn ranks(suit: usize, honours: usize) -> [std::ops::Range<usize>; 2] {
    [0..sized(suit, 9), 27..27 + sized(honours, 7)]
}

fn riichi_hands(seed: u64) -> impl Iterator<Item = Counts> {
    let mut random = Seeded::new(seed);
    RIICHI_SIZES
        .into_iter()
        .cycle()
        .map(move |size| deal(&mut random, size, 4))
}

fn contest_hands(seed: u64) -> impl Iterator<Item = (Counts, u8)> {
    let mut random = Seeded::new(seed);
    std::iter::repeat_with(move || {
        let jokers = [0, 0, 1, random.below(14)][random.below(4)];
        let size = 13 + random.below(2);
        (deal(&mut random, size - jokers, 14), jokers as u8)
    })
}

fn riichi(counts: &Counts) -> Hand {
    Hand::from_counts(counts, 0, Rules::Riichi).unwrap()
}

fn contest(counts: &Counts, jokers: u8) -> Hand {
    Hand::from_counts(counts, jokers, Rules::Contest).unwrap()
}

fn flags(cards: &[Card]) -> u64 {
    cards.iter().map(|card| 1 << card.index()).sum()
}

fn assert_agrees_with_xiangting(counts: &Counts) {
    let hand = riichi(counts);
    let (draws, useful) = calculate_necessary_tiles(counts, PlayerCount::Four).unwrap();
    assert_eq!(hand.draws(), draws, "{hand}");
    let useful = if hand.is_waiting() { useful } else { 0 };
    assert_eq!(flags(&hand.useful()), useful, "{hand}");
}

fn assert_agrees_with_brute_force(oracle: &mut Oracle, counts: &Counts, jokers: u8) {
    let hand = contest(counts, jokers);
    assert_eq!(hand.draws(), oracle.draws(counts, jokers), "{hand}");
}

#[test]
fn riichi_agrees_with_xiangting() {
    riichi_hands(1)
        .take(sized(20_000, 10_000_000))
        .for_each(|counts| assert_agrees_with_xiangting(&counts));
}

#[test]
fn riichi_agrees_with_xiangting_on_every_hand_of_a_few_ranks() {
    for cards in ranks(6, 5) {
        every_hand([0; 34], &Vec::from_iter(cards), 4, &mut |counts| {
            if counts.iter().sum::<u8>() % 3 != 0 {
                assert_agrees_with_xiangting(counts);
            }
        });
    }
}

#[test]
fn contest_agrees_with_brute_force() {
    for (counts, jokers) in contest_hands(3).take(sized(500, 100_000)) {
        assert_agrees_with_brute_force(&mut Oracle::default(), &counts, jokers);
    }
}

#[test]
fn contest_agrees_with_brute_force_on_every_hand_of_a_few_ranks() {
    for cards in ranks(4, 3) {
        let mut oracle = Oracle::default();
        every_hand([0; 34], &Vec::from_iter(cards), 14, &mut |counts| {
            assert_agrees_with_brute_force(&mut oracle, counts, 14 - counts.iter().sum::<u8>());
        });
    }
}

#[test]
fn useful_cards_are_those_that_lower_the_answer() {
    for (counts, jokers) in contest_hands(5).take(1_000) {
        let hand = contest(&counts, jokers);
        let lowers = |card: &Card| {
            let mut more = counts;
            more[card.index()] += 1;
            hand.is_waiting() && contest(&more, jokers).draws() < hand.draws()
        };
        assert_eq!(
            hand.useful(),
            Vec::from_iter(Notation::Contest.cards().filter(lowers)),
            "{hand}"
        );
    }
}

#[test]
fn discards_are_complete_and_ranked() {
    for counts in riichi_hands(6).take(1_000) {
        let hand = riichi(&counts);
        let discards = hand.discards();
        if hand.is_waiting() {
            assert_eq!(discards, []);
            continue;
        }
        assert_eq!(
            discards.len(),
            counts.iter().filter(|&&count| count > 0).count()
        );
        assert!(discards.is_sorted_by_key(|choice| (choice.draws, !choice.unseen.unwrap())));
        let best = hand.best_discard();
        assert_eq!(
            best.as_ref(),
            discards.first().filter(|_| hand.draws() > 0),
            "{hand}"
        );
        assert!(
            best.is_none_or(|best| hand.plan().discard.contains(&best.card)),
            "{hand}"
        );
        for choice in discards {
            let mut rest = counts;
            rest[choice.card.index()] -= 1;
            let (draws, useful) = calculate_necessary_tiles(&rest, PlayerCount::Four).unwrap();
            assert_eq!(
                (choice.draws, flags(&choice.useful)),
                (draws, useful),
                "{hand}"
            );
            let unseen = choice
                .useful
                .iter()
                .map(|card| usize::from(4 - counts[card.index()]));
            assert_eq!(choice.unseen, Some(unseen.sum()), "{hand}");
        }
    }
}

fn is_group(cards: &[usize]) -> bool {
    let &[first, second, third] = cards else {
        return false;
    };
    let is_run = first < 27 && first % 9 < 7 && [second, third] == [first + 1, first + 2];
    is_run || [second, third] == [first, first]
}

/// Checks the plan's shape and its bookkeeping, and returns the winning hand.
fn checked_plan(hand: &Hand) -> Counts {
    let plan = hand.plan();
    let indices =
        |group: &Vec<(Card, Origin)>| Vec::from_iter(group.iter().map(|(card, _)| card.index()));
    let groups: Vec<_> = plan.groups.iter().map(indices).collect();
    let is_pair = |cards: &Vec<usize>| cards.len() == 2 && cards[0] == cards[1];
    let (last, others) = groups.split_last().unwrap();
    match plan.form {
        Form::Standard => assert!(
            is_pair(last) && others.iter().all(|group| is_group(group)),
            "{hand}"
        ),
        Form::SevenPairs => assert!(groups.len() == 7 && groups.iter().all(is_pair), "{hand}"),
        Form::ThirteenOrphans => assert_eq!(groups.len(), 13, "{hand}"),
    }
    assert!(
        hand.draws_by_form()
            .any(|way| way == (plan.form, hand.draws())),
        "{hand}"
    );
    assert_eq!(plan.draw.len(), usize::from(hand.draws()), "{hand}");
    assert_eq!(
        plan.discard.len() + usize::from(hand.is_waiting()),
        plan.draw.len(),
        "{hand}"
    );

    let shown = |&(card, origin): &(Card, Origin)| {
        if origin == Origin::Joker {
            Card::JOKER
        } else {
            card
        }
    };
    let mut after: Vec<Card> = plan
        .groups
        .iter()
        .flatten()
        .map(shown)
        .chain(plan.discard)
        .collect();
    let mut before: Vec<Card> = hand.cards().chain(plan.draw).collect();
    after.sort();
    before.sort();
    assert_eq!(before, after, "{hand}");

    let mut counts = [0; 34];
    groups.iter().flatten().for_each(|&card| counts[card] += 1);
    counts
}

#[test]
fn plans_reach_a_winning_hand_in_the_fewest_draws() {
    for counts in riichi_hands(7).take(3_000) {
        let won = checked_plan(&riichi(&counts));
        assert_eq!(
            calculate_replacement_number(&won, PlayerCount::Four).unwrap(),
            0
        );
    }
    for (counts, jokers) in contest_hands(8).take(3_000) {
        checked_plan(&contest(&counts, jokers));
    }
}

#[test]
fn counts_are_checked_against_the_rules() {
    let check = |card: usize, count, jokers, rules| {
        let mut counts = [0; 34];
        counts[card] = count;
        Hand::from_counts(&counts, jokers, rules).map(|hand| hand.draws())
    };
    for card in 0..34 {
        assert_eq!(check(card, 14, 0, Rules::Contest), Ok(0));
        assert_eq!(check(card, 4, 0, Rules::Riichi), Ok(2));
        assert_eq!(check(card, 5, 0, Rules::Riichi), Err(Fault::FifthCopy));
        assert_eq!(check(card, 1, 1, Rules::Riichi), Err(Fault::Joker));
        for (count, jokers) in [(12, 0), (15, 0), (16, 0), (29, 0), (14, 255), (255, 14)] {
            let size = usize::from(count) + usize::from(jokers);
            assert_eq!(
                check(card, count, jokers, Rules::Contest),
                Err(Fault::Size(size, Rules::Contest))
            );
        }
    }
    assert_eq!(
        Hand::from_counts(&[15; 34], 0, Rules::Riichi),
        Err(Fault::Size(510, Rules::Riichi))
    );
}

/// The fewest draws, by trying every winning hand of `groups` more groups that the supply allows.
fn draws_within(held: &Counts, supply: &Counts, target: Counts, groups: usize, from: usize) -> u8 {
    let with = |cards: &[usize]| {
        let mut more = target;
        cards.iter().for_each(|&card| more[card] += 1);
        cards
            .iter()
            .all(|&card| more[card] <= supply[card])
            .then_some(more)
    };
    let fewest = if groups == 0 {
        let missing = |won: Counts| {
            won.iter()
                .zip(held)
                .map(|(won, held)| won.saturating_sub(*held))
                .sum()
        };
        (0..34)
            .filter_map(|pair| with(&[pair; 2]))
            .map(missing)
            .min()
    } else {
        let shapes = (from..34).flat_map(|card| [[card; 3], [card, card + 1, card + 2]]);
        let next = |group: [usize; 3]| {
            Some(draws_within(
                held,
                supply,
                with(&group)?,
                groups - 1,
                group[0],
            ))
        };
        shapes
            .filter(|group| is_group(group))
            .filter_map(next)
            .min()
    };
    fewest.unwrap_or(u8::MAX)
}

#[test]
fn called_tiles_leave_the_supply() {
    let cards = Vec::from_iter(Notation::Mahjong.cards());
    let (mut random, mut changed) = (Seeded::new(9), 0);
    for round in 0..300 {
        // Everything comes from a few neighbours, so that the supply runs out.
        let size = [1, 2, 4, 5, 4, 5, 4, 5, 4, 7 + round / 10 % 2][round % 10];
        let first = [0, 4, 27][random.below(3)];
        let (mut supply, mut held, mut called) = ([4; 34], [0; 34], Vec::new());
        for _ in 0..2 {
            let card = first + random.below(3);
            let group = [vec![card; 3], vec![card; 4], vec![card, card + 1, card + 2]];
            let group = &group[random.below(if first < 27 { 3 } else { 2 })];
            if group.iter().all(|&card| supply[card] == 4) {
                group.iter().for_each(|&card| supply[card] -= 1);
                called.extend(group.iter().map(|&card| cards[card]));
            }
        }
        while usize::from(held.iter().sum::<u8>()) < size {
            let card = first + random.below(5);
            held[card] = supply[card].min(held[card] + 1);
        }
        let hand = riichi(&held).with_called(&called).unwrap();
        assert_eq!(
            hand.draws(),
            draws_within(&held, &supply, [0; 34], size / 3, 0),
            "{hand} {called:?}"
        );
        let won = checked_plan(&hand);
        assert!(
            won.iter().zip(supply).all(|(&used, supply)| used <= supply),
            "{hand} {called:?}"
        );
        changed += usize::from(hand.draws() != riichi(&held).draws());
    }
    assert!(changed > 10, "{changed}");
}
