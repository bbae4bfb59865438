//! Checks a proof from `circle --proof`, by the rules in `docs/circle.md`. It uses only `std`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
struct Wire {
    ends: [u64; 2],
    /// Its ends, in order, counted from where the ring is cut.
    span: [u64; 2],
    weight: i64,
    price: i64,
    is_pinned: bool,
}

type Wires = BTreeMap<i64, Wire>;
type Lines<'a> = std::iter::Peekable<std::vec::IntoIter<(&'a str, Vec<i64>)>>;

/// The bound of a case that cannot arise.
const IMPOSSIBLE: i64 = -(1 << 50);

/// The fewest wires to remove, if `proof` proves it.
pub fn check(input: &[[u64; 2]], proof: &str) -> Option<usize> {
    let mut lines = Vec::new();
    for line in proof.lines() {
        let mut words = line.split(' ');
        let rule = words.next()?;
        let numbers = words.map(|word| word.parse().ok().filter(|&number| number >= 0));
        lines.push((rule, numbers.collect::<Option<Vec<i64>>>()?));
    }
    let (mut lines, mut wires, mut listed) =
        (lines.into_iter().peekable(), Wires::new(), Vec::new());
    while let Some((_, numbers)) = lines.next_if(|line| line.0 == "wire") {
        let [a, b, weight] = numbers[..] else {
            return None;
        };
        let ends = [a as u64, b as u64];
        require(a < b && weight as usize <= input.len())?;
        listed.extend(vec![ends; weight as usize]);
        wires.insert(
            wires.len() as i64,
            Wire {
                ends,
                span: ends,
                weight,
                price: 0,
                is_pinned: false,
            },
        );
    }
    let mut input = input.to_vec();
    input.sort_unstable();
    listed.sort_unstable();
    require(input == listed)?;

    let (most, mut kept) = (bound(wires.clone(), &mut lines)?, 0);
    for name in ["inside", "outside"] {
        let side = take(&mut wires, &lines.next_if(|line| line.0 == name)?.1)?;
        let mut open: Vec<Wire> = Vec::new();
        for (_, wire) in in_order(&side) {
            open.retain(|other| other.span[1] > wire.span[0]);
            require(open.last().is_none_or(|other| !cross(other, &wire)))?;
            open.push(wire);
        }
        kept += weight(&side);
    }
    (kept == most).then(|| input.len() - kept as usize)
}

/// A weight that no layout of `wires` exceeds if it keeps all the pinned ones.
fn bound(mut wires: Wires, lines: &mut Lines) -> Option<i64> {
    // What has been set aside counts for `aside`, and the cases already closed reach `closed`.
    let (mut aside, mut closed, mut unit) = (0, IMPOSSIBLE, 1);
    loop {
        let (rule, numbers) = lines.next()?;
        if let "whole" | "part" = rule {
            let part = take(&mut wires, &numbers)?;
            aside += if rule == "part" {
                bound(part, lines)?
            } else {
                weight(&part)
            };
            continue;
        }
        let divisor = wires
            .values()
            .fold(0, |divisor, wire| gcd(divisor, wire.weight))
            .max(1);
        let mut close = |most: i64| closed = closed.max(aside + most - most.rem_euclid(divisor));
        match (rule, &numbers[..]) {
            ("merge", pairs) => {
                for &[inner, outer] in pairs.as_chunks().0 {
                    let (inner, twin) = (wires.remove(&inner)?, *wires.get(&outer)?);
                    require(!cross(&inner, &twin) && !inner.is_pinned && !twin.is_pinned)?;
                    require(
                        wires
                            .values()
                            .all(|wire| cross(wire, &inner) == cross(wire, &twin)),
                    )?;
                    wires.get_mut(&outer)?.weight += inner.weight;
                }
            }
            ("cut", &[id, end]) => {
                let cut = *wires.get(&id)?.ends.get(end as usize)?;
                for wire in wires.values_mut() {
                    wire.span = wire.ends.map(|end| end.wrapping_sub(cut));
                    wire.span.sort_unstable();
                }
            }
            ("prices", [parts, pairs @ ..]) if *parts > 0 => {
                unit = *parts;
                wires.values_mut().for_each(|wire| wire.price = 0);
                for &[id, price] in pairs.as_chunks().0 {
                    wires.get_mut(&id)?.price = price;
                }
            }
            ("bound" | "drop", ids) => {
                let prices: i64 = wires.values().map(|wire| wire.price).sum();
                let (best, holding) = one_side(&wires, unit);
                for id in ids {
                    wires.remove(id)?;
                    close((prices + best + holding[id]).div_euclid(unit));
                }
                if rule == "bound" {
                    close((prices + 2 * best) / unit);
                }
            }
            ("branch", &[id, bonus]) => {
                let mut keeping = wires.clone();
                let wire = wires.remove(&id)?;
                keeping.insert(
                    id,
                    Wire {
                        weight: wire.weight + bonus,
                        is_pinned: true,
                        ..wire
                    },
                );
                close(bound(keeping, lines)? - bonus);
            }
            ("odd", ids) => {
                let cycle: Vec<_> = ids.iter().map(|id| wires.get(id)).collect::<Option<_>>()?;
                let mut links = cycle.iter().zip(cycle.iter().cycle().skip(1));
                require(ids.len() % 2 == 1 && links.all(|(a, b)| a.is_pinned && cross(a, b)))?;
            }
            ("ends", triples) => {
                let (mut ends, mut middles) = (Vec::new(), Wires::new());
                for &[id, first, second] in triples.as_chunks().0 {
                    let wire = wires.remove(&id)?;
                    ends.extend(
                        [(wire.span[0], first), (wire.span[1], second)]
                            .map(|(point, weight)| (point, Wire { weight, ..wire })),
                    );
                    let weight = wire.weight - first - second;
                    middles.extend((weight > 0).then_some((id, Wire { weight, ..wire })));
                }
                close(sweep(&wires, ends)? + bound(middles, lines)?);
            }
            ("sweep", []) => close(sweep(&wires, Vec::new())?),
            ("end", []) => close(weight(&wires)),
            _ => return None,
        }
        if let "bound" | "odd" | "ends" | "sweep" | "end" = rule {
            return Some(closed);
        }
    }
}

/// The most that uncrossed wires count for, less their prices: overall, and holding each wire.
fn one_side(wires: &Wires, unit: i64) -> (i64, BTreeMap<i64, i64>) {
    let value = |(id, wire): (i64, Wire)| (id, wire.span, wire.weight * unit - wire.price);
    let mut list = vec![(-1, [0, u64::MAX], 0)];
    list.extend(in_order(wires).into_iter().map(value));
    let after = Vec::from_iter(
        list.iter()
            .map(|wire| list.partition_point(|next| next.1[0] < wire.1[1])),
    );
    let is_under = |inner: usize, outer: usize| list[inner].1[1] <= list[outer].1[1];
    let [mut filled, mut around, mut suffix, mut prefix] =
        [0, IMPOSSIBLE, 0, 0].map(|start| vec![start; list.len() + 1]);
    let scan = |outer: usize, filled: &[i64], suffix: &mut [i64]| {
        suffix[after[outer]] = 0;
        for at in (outer + 1..after[outer]).rev() {
            let with = if is_under(at, outer) {
                filled[at] + suffix[after[at]]
            } else {
                0
            };
            suffix[at] = suffix[at + 1].max(with);
        }
    };
    for outer in (0..list.len()).rev() {
        scan(outer, &filled, &mut suffix);
        filled[outer] = list[outer].2 + suffix[outer + 1];
    }
    around[0] = 0;
    for outer in 0..list.len() {
        scan(outer, &filled, &mut suffix);
        prefix[outer..=after[outer]].fill(around[outer] + list[outer].2);
        for at in outer + 1..after[outer] {
            prefix[at] = prefix[at].max(prefix[at - 1]);
            if is_under(at, outer) {
                around[at] = around[at].max(prefix[at] + suffix[after[at]]);
                prefix[after[at]] = prefix[after[at]].max(prefix[at] + filled[at]);
            }
        }
    }
    let holding = (0..list.len()).map(|at| (list[at].0, around[at] + filled[at]));
    (filled[0], holding.collect())
}

/// The best layout's weight, from left to right. Each of `ends` meets only the wires over its point.
fn sweep(wires: &Wires, ends: Vec<(u64, Wire)>) -> Option<i64> {
    let (closes, visits, opens) = (0, 1, 2);
    let mut events = Vec::from_iter(
        ends.into_iter()
            .map(|(point, wire)| (point, visits, -1, wire)),
    );
    for (id, wire) in in_order(wires) {
        events.extend([
            (wire.span[0], opens, id, wire),
            (wire.span[1], closes, id, wire),
        ]);
    }
    events.sort_by_key(|event| (event.0, event.1));
    // A state is a weight, and for each side the open wires that are blocked there, as bits.
    let (mut open, mut states) = (Vec::<(i64, Wire, u128)>::new(), vec![(0, [0_u128; 2])]);
    for (_, kind, id, wire) in events {
        if kind == opens {
            let used = open.iter().fold(0, |used, other| used | other.2);
            open.push((id, wire, 1_u128.checked_shl(used.trailing_ones())?));
            continue;
        }
        let own = open
            .iter()
            .find(|other| other.0 == id)
            .map_or(0, |other| other.2);
        open.retain(|other| other.0 != id);
        let crossed = open
            .iter()
            .filter(|other| cross(&other.1, &wire))
            .fold(0, |bits, other| bits | other.2);
        let mut next = Vec::new();
        for (weight, [a, b]) in states.drain(..) {
            next.push((weight, [a & !own, b & !own]));
            next.extend((a & own == 0).then_some((weight + wire.weight, [a | crossed, b & !own])));
            next.extend((b & own == 0).then_some((weight + wire.weight, [a & !own, b | crossed])));
        }
        next.sort_by_key(|&(weight, [a, b])| (Reverse(weight), a.count_ones() + b.count_ones()));
        // One side can take only a nest of the open wires, so that is the most that it loses.
        let among = |bits: u128| {
            open.iter()
                .filter(move |other| other.2 & bits != 0)
                .map(|other| other.1)
        };
        let nest = |bits: u128| {
            let mut nests: Vec<(u64, i64)> = Vec::new();
            for wire in among(bits) {
                let outer = nests
                    .iter()
                    .filter(|outer| outer.0 >= wire.span[1])
                    .map(|outer| outer.1)
                    .max();
                nests.push((wire.span[1], wire.weight + outer.unwrap_or(0)));
            }
            nests.iter().map(|nest| nest.1).max().unwrap_or(0)
        };
        let pays = |lead, a, b| {
            among(a | b).map(|wire| wire.weight).sum::<i64>() <= lead || nest(a) + nest(b) <= lead
        };
        for (weight, [a, b]) in next {
            let dominates = |&(more, [c, d]): &(i64, [u128; 2])| {
                pays(more - weight, c & !a, d & !b) || pays(more - weight, d & !a, c & !b)
            };
            if !states.iter().any(dominates) {
                states.push((weight, [a, b]));
            }
        }
    }
    Some(states[0].0)
}

fn cross(x: &Wire, y: &Wire) -> bool {
    let ([a, b], [c, d]) = (x.ends.min(y.ends), x.ends.max(y.ends));
    a < c && c < b && b < d
}

fn in_order(wires: &Wires) -> Vec<(i64, Wire)> {
    let mut list = Vec::from_iter(wires.clone());
    list.sort_by_key(|(_, wire)| (wire.span[0], Reverse(wire.span[1])));
    list
}

fn take(wires: &mut Wires, ids: &[i64]) -> Option<Wires> {
    ids.iter().map(|id| wires.remove_entry(id)).collect()
}

fn weight(wires: &Wires) -> i64 {
    wires.values().map(|wire| wire.weight).sum()
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
