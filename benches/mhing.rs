//! The mhing solver beside the xiangting crate, on the same hands, and its other costs.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use reckon::solvers::Seeded;
use reckon::solvers::mhing::{Counts, Hand, Rules, lines};
use xiangting::{PlayerCount, calculate_replacement_number};

const HANDS: usize = 10_000;

/// Hands of 14 from four copies of the first `kinds` tiles.
fn deal(kinds: usize) -> Vec<Counts> {
    let mut random = Seeded::new(1);
    let mut wall: Vec<usize> = (0..4 * kinds).map(|tile| tile / 4).collect();
    let hand = |_| {
        random.shuffle(&mut wall);
        let mut counts = [0; 34];
        wall[..14].iter().for_each(|&tile| counts[tile] += 1);
        counts
    };
    (0..HANDS).map(hand).collect()
}

fn total<T>(items: &[T], measure: impl Fn(&T) -> usize) -> usize {
    items.iter().map(|item| measure(black_box(item))).sum()
}

/// Both sides start from the counts, check them, and try all three forms.
fn beside_xiangting(criterion: &mut Criterion) {
    let ours = |counts: &Counts| {
        Hand::from_counts(counts, 0, Rules::Riichi)
            .unwrap()
            .draws()
            .into()
    };
    let theirs = |counts: &Counts| {
        calculate_replacement_number(counts, PlayerCount::Four)
            .unwrap()
            .into()
    };
    for (name, kinds) in [("any tiles", 34), ("one suit", 9)] {
        let dealt = deal(kinds);
        assert_eq!(total(&dealt, ours), total(&dealt, theirs));
        let mut group = criterion.benchmark_group(format!("mhing/{name}"));
        group.throughput(Throughput::Elements(HANDS as u64));
        group.bench_function("reckon", |bencher| bencher.iter(|| total(&dealt, ours)));
        group.bench_function("xiangting", |bencher| {
            bencher.iter(|| total(&dealt, theirs))
        });
    }
}

fn reading_and_evidence(criterion: &mut Criterion) {
    for (name, rules) in [("contest", Rules::Contest), ("riichi", Rules::Riichi)] {
        let random = |seed| Hand::random(seed, 14, rules).unwrap();
        let dealt: Vec<Hand> = (0..HANDS as u64).map(random).collect();
        let file: String = dealt.iter().map(|hand| format!("{hand}\n")).collect();
        let answer = |line: Result<Option<Hand>, _>| line.unwrap().map(|hand| hand.draws());
        let answers = || lines(&file, rules).filter_map(answer).collect::<Vec<_>>();
        let mut group = criterion.benchmark_group(format!("mhing/{name}"));
        group.throughput(Throughput::Elements(HANDS as u64));
        group.bench_function("file", |bencher| bencher.iter(answers));
        group.throughput(Throughput::Elements(100));
        group.bench_function("plan", |bencher| {
            bencher.iter(|| total(&dealt[..100], |hand| hand.plan().draw.len()))
        });
        group.bench_function("discards", |bencher| {
            bencher.iter(|| total(&dealt[..100], |hand| hand.discards().len()))
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20);
    targets = beside_xiangting, reading_and_evidence
}
criterion_main!(benches);
