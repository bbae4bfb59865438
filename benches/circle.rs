//! Random rings, long rings of short wires, and rings on which wires share ends or repeat.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use reckon::solvers::circle::{self, Wire};
use reckon::solvers::{Seeded, patient};

/// Wires that each span up to `reach` steps of a ring of `points`.
fn scattered(count: usize, points: usize, reach: usize) -> Vec<Wire> {
    let mut random = Seeded::new(1);
    let wire = |_| {
        let a = random.below(points);
        Wire::new(a as u64, ((a + 1 + random.below(reach)) % points) as u64)
    };
    (0..count).filter_map(wire).collect()
}

fn rings(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("circle");
    group.sampling_mode(SamplingMode::Flat);
    let mut bench = |name: String, rings: Vec<Vec<Wire>>| {
        let answer = |wires: &Vec<Wire>| {
            circle::solve(black_box(wires), &mut patient)
                .unwrap()
                .removed()
        };
        group.bench_function(name, |bencher| {
            bencher.iter(|| rings.iter().map(answer).sum::<usize>())
        });
    };
    // Some seeds need branching and most do not, so one would say little.
    for (seeds, count) in [(100, 18), (20, 250), (20, 1000)] {
        let rings = (0..seeds).map(|seed| circle::random(seed, count));
        bench(
            format!("{seeds} rings of {count} random wires"),
            rings.collect(),
        );
    }
    for (count, reach) in [(100_000, 20), (100_000, 50), (1_000_000, 20)] {
        bench(
            format!("{count} wires of up to {reach} steps"),
            vec![scattered(count, 2 * count, reach)],
        );
    }
    bench(
        "3 rings of 4000 random wires".into(),
        (4..7).map(|seed| circle::random(seed, 4000)).collect(),
    );
    let (short, long) = (
        scattered(100_000, 200_000, 20),
        scattered(100, 200_000, 199_999),
    );
    bench(
        "100000 short wires and 100 long ones".into(),
        vec![[short, long].concat()],
    );
    for (count, points) in [(1000, 100), (100_000, 100)] {
        bench(
            format!("{count} wires on {points} points"),
            vec![scattered(count, points, points - 1)],
        );
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    targets = rings
}
criterion_main!(benches);
