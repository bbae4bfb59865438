//! Answers against a brute-force search and the xiangting crate, and evidence against the rules.

use reckon::solvers::Seeded;
use reckon::solvers::mhing::{Card, Counts, Fault, Form, Hand, Notation, Origin, Rules};
use xiangting::{PlayerCount, calculate_necessary_tiles, calculate_replacement_number};

use crate::deal::{deal, every_hand};
use crate::oracle::Oracle;

const RIICHI_SIZES: [usize; 14] = [1, 2, 4, 5, 7, 8, 10, 11, 13, 13, 13, 14, 14, 14];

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
        .take(20_000)
        .for_each(|counts| assert_agrees_with_xiangting(&counts));
}

#[test]
#[ignore = "ten million hands; run it with --release"]
fn riichi_agrees_with_xiangting_on_millions() {
    riichi_hands(2)
        .take(10_000_000)
        .for_each(|counts| assert_agrees_with_xiangting(&counts));
    for cards in [0..9, 27..34] {
        every_hand([0; 34], &Vec::from_iter(cards), 4, &mut |counts| {
            if counts.iter().sum::<u8>() % 3 != 0 {
                assert_agrees_with_xiangting(counts);
            }
        });
    }
}

#[test]
fn contest_agrees_with_brute_force() {
    for (counts, jokers) in contest_hands(3).take(500) {
        assert_agrees_with_brute_force(&mut Oracle::default(), &counts, jokers);
    }
}

#[test]
#[ignore = "every hand of one suit; run it with --release"]
fn contest_agrees_with_brute_force_on_every_suit() {
    for (counts, jokers) in contest_hands(4).take(100_000) {
        assert_agrees_with_brute_force(&mut Oracle::default(), &counts, jokers);
    }
    for cards in [0..9, 27..34] {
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
