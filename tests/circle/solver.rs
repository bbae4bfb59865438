//! The solver against a slow, obvious search, and on inputs whose answer is known.

use std::ops::ControlFlow;

use reckon::solvers::circle::{self, Bounds, Layout, Wire};
use reckon::solvers::{Seeded, Stopped, patient};

fn wire(a: usize, b: usize) -> Wire {
    Wire::new(a as u64, b as u64).unwrap()
}

fn cross(x: Wire, y: Wire) -> bool {
    let ([a, b], [c, d]) = (x.ends(), y.ends());
    let between = |point| a < point && point < b;
    a != c && a != d && b != c && b != d && between(c) != between(d)
}

/// Tries each wire inside, outside and removed.
fn oracle(wires: &[Wire]) -> usize {
    fn fits(wires: &[Wire], sides: &mut [Vec<Wire>; 2], spare: usize) -> bool {
        let Some((&next, rest)) = wires.split_first() else {
            return true;
        };
        let placed = (0..2).any(|side| {
            if sides[side].iter().any(|&other| cross(next, other)) {
                return false;
            }
            sides[side].push(next);
            let fitted = fits(rest, sides, spare);
            sides[side].pop();
            fitted
        });
        placed || spare > 0 && fits(rest, sides, spare - 1)
    }
    (0..)
        .find(|&spare| fits(wires, &mut Default::default(), spare))
        .unwrap()
}

/// Solves, and checks that nothing on one side crosses and that the proof holds.
fn checked(wires: &[Wire]) -> Layout {
    let (layout, proof) = circle::prove(wires, &mut patient).unwrap();
    let ends = Vec::from_iter(wires.iter().map(|wire| wire.ends()));
    assert_eq!(
        crate::checker::check(&ends, &proof),
        Some(layout.removed()),
        "{wires:?}"
    );
    let mut kept: Vec<_> = (wires.iter().zip(&layout.sides))
        .filter(|(_, side)| side.is_some())
        .collect();
    kept.sort_by_key(|(wire, _)| **wire);
    for (index, (x, side)) in kept.iter().enumerate() {
        for (y, other) in kept[index..]
            .iter()
            .take_while(|(y, _)| y.ends()[0] < x.ends()[1])
        {
            assert!(side != other || !cross(**x, **y), "{x} crosses {y}");
        }
    }
    layout
}

/// Wires of up to `reach` on a ring of `points`; on a small ring they share ends and repeat.
pub fn scattered(random: &mut Seeded, count: usize, points: usize, reach: usize) -> Vec<Wire> {
    let mut next = || {
        let a = random.below(points);
        wire(a, (a + 1 + random.below(reach)) % points)
    };
    (0..count).map(|_| next()).collect()
}

pub fn gaps() -> impl Iterator<Item = (Vec<Wire>, usize)> {
    include_str!("gaps.txt").lines().skip(1).map(|line| {
        let (wires, answer) = line.split_once(" => ").unwrap();
        (circle::parse(wires).unwrap(), answer.parse().unwrap())
    })
}

#[test]
fn agrees_with_the_oracle() {
    let mut random = Seeded::new(1);
    for round in 0..5000 {
        let (count, points) = (random.below(14), 4 + random.below(24));
        let wires = match round % 3 {
            0 => circle::random(round, count),
            _ => scattered(&mut random, count, points, points - 1),
        };
        assert_eq!(checked(&wires).removed(), oracle(&wires), "{wires:?}");
    }
}

#[test]
fn closes_the_gaps_that_the_bound_leaves() {
    for (wires, answer) in gaps() {
        assert_eq!(checked(&wires).removed(), answer);
        let kept = wires.len() - answer;
        assert!(
            circle::prices(&wires, kept, &mut patient)
                .unwrap()
                .most_kept()
                > kept
        );
    }
}

#[test]
fn the_answer_does_not_depend_on_how_the_ring_is_turned() {
    let mut random = Seeded::new(2);
    for round in 0..9 {
        let points = [30, 80, 400][round % 3];
        let wires = scattered(&mut random, 200, points, points - 1);
        let turn = |end: u64| (2 * points - end as usize - points / 3) % points;
        let turned: Vec<_> = wires
            .iter()
            .map(|w| wire(turn(w.ends()[0]), turn(w.ends()[1])))
            .collect();
        let layouts = [checked(&wires), checked(&turned)];
        assert_eq!(layouts[0].removed(), layouts[1].removed());
    }
}

#[test]
fn repeating_every_wire_multiplies_the_answer() {
    for seed in 0..3 {
        let wires = circle::random(seed, 150);
        assert_eq!(
            checked(&wires.repeat(7)).removed(),
            7 * checked(&wires).removed()
        );
    }
}

#[test]
fn a_complete_graph_keeps_its_ring_and_two_triangulations() {
    for points in [3, 4, 5, 9, 40] {
        let wires: Vec<_> = (0..points)
            .flat_map(|a| (0..a).map(move |b| wire(a, b)))
            .collect();
        assert_eq!(checked(&wires).removed(), wires.len() - (3 * points - 6));
    }
}

#[test]
fn wires_that_all_cross_keep_two() {
    let wires: Vec<_> = (0..500).map(|a| wire(a, a + 500)).collect();
    assert_eq!(checked(&wires).removed(), 498);
}

#[test]
fn a_long_odd_cycle_loses_one_wire() {
    // Each wire crosses its two neighbours, so only an odd ring loses one.
    for (count, answer) in [(20_000, 0), (20_001, 1)] {
        let wires: Vec<_> = (0..count).map(|a| wire(a, (a + 2) % count)).collect();
        let layout = circle::solve(&wires, &mut patient).unwrap();
        assert_eq!(layout.removed(), answer);
        assert_eq!(
            circle::odd_cycle(&wires, &mut patient).unwrap().len(),
            answer * count
        );
    }
}

#[test]
fn a_regular_ring_is_settled_by_the_bound() {
    // A side holds wires only end to end, so one in twenty.
    let wires: Vec<_> = (0..20_000).map(|a| wire(a, (a + 20) % 20_000)).collect();
    let layout = circle::solve(&wires, &mut patient).unwrap();
    assert_eq!((layout.removed(), layout.counters.states), (18_000, 0));
}

#[test]
fn the_components_are_those_that_lose_a_wire() {
    let wires = circle::parse("0-3 20-22 2-5 21-23 4-1 10-13 11-14 12-15 0-3").unwrap();
    assert_eq!(
        checked(&wires).components,
        [vec![0, 2, 4, 8], vec![5, 6, 7]]
    );
}

#[test]
fn the_proof_holds() {
    let mut random = Seeded::new(3);
    for _ in 0..200 {
        let (count, points) = (random.below(12), 5 + random.below(20));
        let wires = scattered(&mut random, count, points, points - 1);
        let removed = oracle(&wires);

        let cycle = circle::odd_cycle(&wires, &mut patient).unwrap();
        assert_eq!(
            (cycle.is_empty(), cycle.len().is_multiple_of(2)),
            (removed == 0, removed == 0)
        );
        for (index, &wire) in cycle.iter().enumerate() {
            assert!(wires.contains(&wire) && cross(wire, cycle[(index + 1) % cycle.len()]));
        }

        let prices = circle::prices(&wires, count - removed, &mut patient).unwrap();
        let worth = |set: usize| {
            let held: Vec<_> = (0..count)
                .filter(|bit| set >> bit & 1 == 1)
                .map(|bit| wires[bit])
                .collect();
            let paid = prices.priced.iter().filter(|(wire, _)| held.contains(wire));
            let uncrossed = held.iter().all(|&x| held.iter().all(|&y| !cross(x, y)));
            let full = held.len() as u64 * prices.denominator;
            uncrossed.then(|| full.saturating_sub(paid.map(|priced| priced.1).sum()))
        };
        assert_eq!(
            (0..1 << count).filter_map(worth).max(),
            Some(prices.one_side)
        );
        assert!(prices.most_kept() >= count - removed);
    }
}

#[test]
fn every_bound_along_the_way_is_true() {
    let mut random = Seeded::new(4);
    for wires in [
        circle::random(1, 600),
        scattered(&mut random, 5000, 10_000, 24),
    ] {
        let mut seen: Vec<Bounds> = Vec::new();
        let mut note = |bounds: &Bounds| {
            seen.push(*bounds);
            ControlFlow::Continue(())
        };
        let answer = circle::solve(&wires, &mut note).unwrap().removed();
        assert!(
            seen.iter()
                .all(|bounds| (bounds.at_least..=bounds.at_most).contains(&answer))
        );
        assert!(seen[0].at_least < seen[seen.len() - 1].at_least);

        let stopped = circle::solve(&wires, &mut |_| ControlFlow::Break(()));
        assert_eq!(stopped, Err(Stopped(seen[0])));
    }
}

#[test]
fn a_seed_always_gives_the_same_wires() {
    assert_eq!(
        circle::random(7, 4),
        circle::parse("2-6 0-7 1-4 3-5").unwrap()
    );
}

#[test]
fn wires_side_by_side_count_as_repeats_do() {
    let mut random = Seeded::new(5);
    for seed in 0..8 {
        let (mut repeats, mut bundles) = (Vec::new(), Vec::new());
        for single in circle::random(seed, 40) {
            let [a, b] = single.ends().map(|end| 10 * end as usize);
            let copies = 1 + random.below(4);
            repeats.extend(vec![single; copies]);
            bundles.extend((0..copies).map(|depth| wire(a + depth, b - depth)));
        }
        assert_eq!(checked(&bundles).removed(), checked(&repeats).removed());
    }
}

#[test]
fn a_wire_may_be_repeated_any_number_of_times() {
    let (wires, answer) = gaps().next().unwrap();
    let mut heavy = wires.repeat(33_000);
    heavy.push(wires[0]);
    let removed = circle::solve(&heavy, &mut patient).unwrap().removed();
    assert_eq!(removed, 33_000 * answer);
}
