//! Tables large enough for the planes and the second core, against comparing all pairs.

use std::ops::ControlFlow;

use reckon::solvers::partitions::{self, Error, LISTED, Options, Progress, Table, Verdict};
use reckon::solvers::{Seeded, Stopped, patient};

use crate::{cases, solve};

fn contest() -> Options<'static> {
    Options {
        is_contest: true,
        ..Options::default()
    }
}

/// The values that a line allows in each of the columns a to e, as bits.
fn allowed(line: &str) -> [u128; 5] {
    let mut columns = [(1 << 101) - 1; 5];
    for constraint in line.split_whitespace().filter(|&text| text != "-") {
        let (op, values) = constraint[1..].split_at(constraint.find('=').unwrap());
        let bits: u128 = values
            .split('|')
            .map(|v| 1 << v.parse::<u8>().unwrap())
            .sum();
        columns[usize::from(constraint.as_bytes()[0] - b'a')] &= match op {
            ">=" => !(bits - 1),
            "<=" => bits * 2 - 1,
            "!=" => !bits,
            _ => bits,
        };
    }
    columns
}

fn assert_agrees_with_all_pairs(lines: &[String]) -> Verdict {
    let boxes: Vec<[u128; 5]> = lines.iter().map(|line| allowed(line)).collect();
    let meet = |&[i, j]: &[usize; 2]| (0..5).all(|c| boxes[i][c] & boxes[j][c] != 0);
    let pairs = (0..lines.len()).flat_map(|i| (i + 1..lines.len()).map(move |j| [i, j]));
    let pairs: Vec<_> = pairs.filter(meet).take(LISTED).collect();
    let volume = |sets: &[u128; 5]| sets.iter().map(|s| u64::from(s.count_ones())).product();
    let volumes: Vec<u64> = boxes.iter().map(volume).collect();
    let verdict = if volumes.contains(&0) {
        Verdict::Empty
    } else if !pairs.is_empty() {
        Verdict::Overlap
    } else if volumes.iter().sum::<u64>() < 101u64.pow(5) {
        Verdict::Incomplete
    } else {
        Verdict::Ok
    };
    let (table, check, gaps) = solve(&lines.join("\n"), &contest());
    assert_eq!((check.verdict, &check.overlaps.pairs), (verdict, &pairs));
    // Idle columns make the table too wide for the cache, which takes another path.
    let domain = &(0..300).map(|c| format!("c{c}=int ")).collect::<String>();
    let options = Options {
        domain,
        ..contest()
    };
    let wide = Table::read(&lines.join("\n"), &options, &mut patient).unwrap();
    let check = wide.check(&mut patient).unwrap();
    assert_eq!((check.verdict, check.overlaps.pairs), (verdict, pairs));
    let gaps_only = gaps.found.iter().map(|gap| table.constraints(&gap.region));
    if verdict == Verdict::Incomplete {
        let mended: Vec<String> = lines.iter().cloned().chain(gaps_only).collect();
        let wanted = if gaps.more { verdict } else { Verdict::Ok };
        assert_eq!(solve(&mended.join("\n"), &contest()).1.verdict, wanted);
    }
    verdict
}

fn random_lines(seed: u64, count: usize) -> Vec<String> {
    let text = partitions::random(seed, count);
    text.lines().map(String::from).collect()
}

#[test]
fn tilings_with_rules_lost_repeated_and_widened() {
    for seed in 0..cases(900) / 100 {
        let random = &mut Seeded::new(seed);
        let count = 100 + random.below(1100);
        let mut lines = random_lines(seed, count);
        assert_eq!(lines.len(), count);
        for _ in 0..[0, 1, 5, 150][random.below(4)].min(count / 2) {
            let index = random.below(lines.len());
            match seed % 3 {
                0 => drop(lines.remove(index)),
                1 => lines.push(lines[index].clone()),
                _ => lines[index] = lines[index].replacen(">=", "!=", 1),
            }
        }
        assert_agrees_with_all_pairs(&lines);
    }
}

#[test]
fn interleaved_sets_overlap_only_where_they_share_a_value() {
    let mut lines = Vec::new();
    for (a, b) in (0..33).flat_map(|a| (0..33).map(move |b| (a, b))) {
        lines.push(format!("a={a}|{}|{} b={b}|{}", a + 33, 98 - a, 100 - b));
    }
    assert_eq!(assert_agrees_with_all_pairs(&lines), Verdict::Incomplete);
    lines.insert(500, "a=70 b=3|4".into());
    assert_eq!(assert_agrees_with_all_pairs(&lines), Verdict::Overlap);
}

#[test]
fn trees_of_equal_and_unequal_with_rules_moved() {
    for seed in 0..cases(200) / 100 {
        let random = &mut Seeded::new(seed);
        let mut lines = vec![String::new()];
        while lines.len() < 480 {
            let line = lines.swap_remove(random.below(lines.len()));
            let column = char::from(b'a' + random.below(5) as u8);
            let values = format!("{}|{}", random.below(50), 50 + random.below(50));
            let halves = ["=", "!="].map(|op| format!("{line} {column}{op}{values}"));
            match halves.iter().all(|half| !allowed(half).contains(&0)) {
                true => lines.extend(halves),
                false => lines.push(line),
            }
        }
        assert_eq!(assert_agrees_with_all_pairs(&lines), Verdict::Ok);
        let index = random.below(lines.len());
        lines[index] = lines[index].rsplit_once(' ').unwrap().0.into();
        assert_eq!(assert_agrees_with_all_pairs(&lines), Verdict::Overlap);
    }
}

#[test]
fn a_lost_rule_comes_back_as_one_gap() {
    let is_tiling =
        |lines: &Vec<String>| solve(&lines.join("\n"), &contest()).1.verdict == Verdict::Ok;
    let mut tilings = (0..).map(|seed| random_lines(seed, 12_000));
    let mut lines = tilings.find(is_tiling).unwrap();
    let lost = lines.remove(777);
    let (table, check, gaps) = solve(&lines.join("\n"), &contest());
    assert_eq!(check.verdict, Verdict::Incomplete);
    let gaps: Vec<String> = gaps
        .found
        .iter()
        .map(|g| table.constraints(&g.region))
        .collect();
    assert_eq!(gaps, [lost]);
    assert!(check.overlaps.compared < 12_000 * 500);
}

#[test]
fn a_decision_list_of_sixty_unequal_columns() {
    let unequal = |count| (0..count).map(|c| format!("c{c}!=1 ")).collect::<String>();
    let lines: Vec<String> = (0..60).map(|c| format!("{}c{c}=1", unequal(c))).collect();
    let (table, check, gaps) = solve(&lines.join("\n"), &contest());
    assert_eq!(check.verdict, Verdict::Incomplete);
    let gaps = gaps.found.iter().map(|gap| table.constraints(&gap.region));
    let wanted = ["c59<1", "c59>1"].map(|last| unequal(59) + last);
    assert_eq!(gaps.collect::<Vec<_>>(), wanted);
    let text = format!("{}\n{}", lines.join("\n"), unequal(60));
    let (_, check, gaps) = solve(&text, &contest());
    assert_eq!((check.verdict, gaps.found.len()), (Verdict::Ok, 0));
}

#[test]
fn a_poll_stops_every_stage() {
    let text = partitions::random(1, 6000);
    let stop = &mut |_: &Progress| ControlFlow::Break(());
    let stopped = Table::read(&text, &contest(), stop).unwrap_err();
    assert_eq!(stopped, Error::Stopped(Stopped(Progress::Reading)));
    let (table, ..) = solve(&text[text.find('\n').unwrap()..], &contest());
    let stopped = table.check(stop).unwrap_err();
    assert_eq!(stopped, Stopped(Progress::Overlaps { empty: 0 }));
    assert!(matches!(
        table.gaps(stop),
        Err(Stopped(Progress::Gaps { .. }))
    ));
}
