//! Exact arithmetic, conversions and real functions, on small and on very long numbers.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use reckon::budget::{Budget, patient};
use reckon::value::number::{MathContext, Number, NumberError, Settings};

type Function = fn(&Number, MathContext) -> Result<Number, NumberError>;

fn at_precision(precision: u32, work: impl FnOnce(MathContext)) {
    let settings = &Settings {
        precision,
        ..Settings::default()
    };
    work(MathContext {
        settings,
        budget: &Budget::default(),
    });
}

fn printed(number: &Number, math: MathContext) -> String {
    let mut text = String::new();
    number.write(&mut text, math).unwrap();
    text
}

fn small(criterion: &mut Criterion) {
    at_precision(20, |math| {
        let parse = |text: &str| Number::parse(text, math).unwrap();
        let prices: Vec<String> = (0..10_000)
            .map(|i| format!("{}.{:02}", i * 7, i % 100))
            .collect();
        criterion.bench_function("parse and sum 10,000 prices", |bencher| {
            bencher.iter(|| Number::sum(prices.iter().map(|price| parse(price)), math));
        });
        let pi = Number::pi(math).unwrap();
        for (kind, a, b) in [
            ("prices", parse("19.99"), parse("1.075")),
            ("fractions", parse("1/3"), parse("2/7")),
            ("reals", pi.clone(), pi),
            ("doubles", Number::Double(19.99), Number::Double(1.075)),
        ] {
            criterion.bench_function(&format!("multiply and add/{kind}"), |bencher| {
                bencher.iter(|| black_box(&a).mul(black_box(&b), math)?.add(&a, math));
            });
        }
    });
}

fn long(criterion: &mut Criterion) {
    at_precision(20, |math| {
        let million_digits = Number::Small(3)
            .pow(&Number::Small(2_095_903), math)
            .unwrap();
        let text = printed(&million_digits, math);
        let harmonic = || {
            (1..=10_000).try_fold(Number::Small(0), |sum, k| {
                sum.add(&Number::Small(k).inv(math)?, math)
            })
        };
        criterion
            .bench_function("a million digits/print", |b| {
                b.iter(|| printed(&million_digits, math))
            })
            .bench_function("a million digits/parse", |b| {
                b.iter(|| Number::parse(&text, math))
            })
            .bench_function("a million digits/abridge", |b| {
                b.iter(|| million_digits.abridged(20, math))
            })
            .bench_function("20000 !", |b| {
                b.iter(|| Number::Small(20_000).factorial(math))
            })
            .bench_function("harmonic sum to 10,000", |b| b.iter(harmonic));
    });
}

fn real(criterion: &mut Criterion) {
    let functions: [(&str, Function); 5] = [
        ("sqrt", Number::sqrt),
        ("exp", Number::exp),
        ("ln", Number::ln),
        ("sin", Number::sin),
        ("atan", Number::atan),
    ];
    for precision in [20, 100, 10_000] {
        at_precision(precision, |math| {
            let x = Number::Small(7).sqrt(math).unwrap();
            for (name, function) in functions {
                criterion.bench_function(&format!("{name}/{precision} digits"), |bencher| {
                    bencher.iter(|| function(black_box(&x), math));
                });
            }
        });
    }
}

fn numerical(criterion: &mut Criterion) {
    at_precision(20, |math| {
        let (zero, one) = (Number::Small(0), Number::Small(1));
        let tiny = Number::parse("1e-60", math).unwrap();
        let semiprime = Number::parse("296818624286116895773442096771", math).unwrap();
        criterion
            .bench_function("refine exp(1e-60) - 1", |b| {
                b.iter(|| tiny.exp(math)?.sub(&one, math).map(|x| printed(&x, math)))
            })
            .bench_function("solve cos x = x", |b| {
                b.iter(|| zero.solve(&one, &mut |x| x.cos(math)?.sub(&x, math), math))
            })
            .bench_function("integrate exp", |b| {
                b.iter(|| zero.integrate(&one, &mut |x| x.exp(math), math))
            })
            .bench_function("factor 30 digits", |b| {
                b.iter(|| {
                    semiprime
                        .factor::<NumberError>(math, |search| Ok(search(&mut patient).unwrap()))
                })
            });
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    targets = small, long, real, numerical
}
criterion_main!(benches);
