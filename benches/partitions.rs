//! Reading and checking partitions, small and large, in the shapes that are hard in different ways.

use std::fmt::Write;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use reckon::solvers::partitions::{self, Form, Options, Policy, Table, Verdict};
use reckon::solvers::{Seeded, patient};

const SIDE: u64 = 1_000_000_000;

/// Nested pinwheels, which no straight cut divides: `5^depth` of them in all.
fn pinwheels(columns: usize, depth: u32) -> Vec<String> {
    let mut random = Seeded::new(1);
    let mut boxes = vec![vec![(0, SIDE); columns]];
    for _ in 0..depth {
        let divide = |bounds: &Vec<(u64, u64)>| {
            let x = random.below(columns);
            let y = (x + 1 + random.below(columns - 1)) % columns;
            let [[x0, x1, x2, x3], [y0, y1, y2, y3]] = [bounds[x], bounds[y]].map(|(low, high)| {
                let mut at = |least| low + (high - low) * (least + random.below(200) as u64) / 1000;
                [low, at(200), at(600), high]
            });
            let arms = [
                ((x0, x2), (y0, y1)),
                ((x2, x3), (y0, y2)),
                ((x1, x3), (y2, y3)),
                ((x0, x1), (y1, y3)),
                ((x1, x2), (y1, y2)),
            ];
            arms.map(|arm| {
                let mut part = bounds.clone();
                (part[x], part[y]) = arm;
                part
            })
        };
        boxes = boxes.iter().flat_map(divide).collect();
    }
    let line = |bounds: &Vec<(u64, u64)>| {
        let mut line = String::new();
        for (column, &(low, high)) in bounds.iter().enumerate() {
            if low > 0 {
                write!(line, "c{column}>={low} ").unwrap();
            }
            if high < SIDE {
                write!(line, "c{column}<{high} ").unwrap();
            }
        }
        line
    };
    boxes.iter().map(line).collect()
}

fn shuffled(mut lines: Vec<String>) -> String {
    Seeded::new(2).shuffle(&mut lines);
    lines.join("\n")
}

fn solve(text: &str, form: Form, policy: Policy) -> Verdict {
    let options = Options {
        form,
        policy,
        ..Options::default()
    };
    let table = Table::read(text, &options, &mut patient).unwrap();
    let verdict = table.check(&mut patient).unwrap().verdict;
    if verdict != Verdict::Ok {
        std::hint::black_box(table.gaps(&mut patient).unwrap());
    }
    verdict
}

/// Makes a case's text, which is done only if that case is run.
type Maker = fn() -> String;

fn bench(criterion: &mut Criterion) {
    let cases: [(&str, usize, Maker); 12] = [
        ("contest", 3, || "a>3\na<=3 b>5\nb<6 a<=3".into()),
        ("random", 10_000, || partitions::random(1, 10_000)),
        ("pinwheels-8", 78_125, || shuffled(pinwheels(8, 7))),
        ("pinwheels-8-large", 1_953_125, || shuffled(pinwheels(8, 9))),
        ("pinwheels-2-gap", 390_624, || {
            shuffled(pinwheels(2, 8).split_off(1))
        }),
        ("pinwheels-50-gap", 390_624, || {
            shuffled(pinwheels(50, 8).split_off(1))
        }),
        ("grid", 1_030_301, || {
            let cell = |n| format!("a={} b={} c={}", n % 101, n / 101 % 101, n / 10_201);
            shuffled((0..1_030_301).map(cell).collect())
        }),
        ("slabs-overlap", 1_000_001, || {
            let slab = |n| format!("price>={n}.5 price<{}.5", n + 1);
            shuffled((0..1_000_000).chain([777]).map(slab).collect())
        }),
        ("sets", 100_000, || {
            let rule = |n| {
                format!(
                    "customer=c{n}|c{} region=r{}|r{}",
                    (n * 7919 + 1) % 100_000,
                    n % 997,
                    n % 991
                )
            };
            shuffled((0..100_000).map(rule).collect())
        }),
        ("first-thresholds", 100_001, || {
            (0..100_000)
                .map(|n| format!("price<{n}\n"))
                .collect::<String>()
                + "-"
        }),
        ("first-pinwheels", 78_126, || {
            shuffled(pinwheels(8, 7)) + "\n-"
        }),
        ("table", 100_000, || {
            let row = |n| format!("[{}..{}),zone{}", n / 100, n / 100 + 1, n % 100);
            format!("weight,zone\n{}", shuffled((0..100_000).map(row).collect()))
        }),
    ];
    let mut group = criterion.benchmark_group("partitions");
    group.sample_size(10);
    group.warm_up_time(Duration::from_millis(200));
    group.measurement_time(Duration::from_secs(1));
    for (name, count, make) in cases {
        let form = match name {
            "table" => Form::Table { inputs: None },
            "contest" => Form::Lines { columns: Some(2) },
            "random" | "grid" => Form::Lines { columns: Some(4) },
            _ => Form::default(),
        };
        let policy = if name.starts_with("first") {
            Policy::First
        } else {
            Policy::Unique
        };
        let text = std::cell::LazyCell::new(make);
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(name, |bencher| {
            let text: &str = &text;
            bencher.iter(|| solve(text, form, policy));
        });
    }
    group.finish();
}

criterion_group!(benches, bench);
criterion_main!(benches);
