//! Very long numbers: their digits, their short forms, and the budget's say over them.

use std::time::Duration;

use dashu_int::IBig;
use reckon::budget::{Budget, Stop};
use reckon::value::number::{MathContext, Number, NumberError, Rounding, Settings};

use crate::{printed, with_math};

/// Integers on each side of the lengths at which conversion changes its method.
fn long_integers() -> impl Iterator<Item = IBig> {
    [30, 3999, 4000, 4001, 8001, 30_001, 70_000]
        .into_iter()
        .flat_map(|digits| {
            let round = IBig::from(10).pow(digits);
            [
                &round - 1,
                &round + 1,
                -IBig::from(7).pow(digits * 1183 / 1000),
                round,
            ]
        })
}

#[test]
fn long_integers_print_and_parse_as_dashu_has_them() {
    with_math(Settings::default(), |math| {
        for n in long_integers() {
            let text = n.to_string();
            assert!(printed(&n.clone().into(), math).unwrap() == text);
            assert!(*Number::parse(&text, math).unwrap().integer().unwrap() == n);
        }
    });
}

#[test]
fn an_abridged_integer_has_the_ends_of_the_whole_one() {
    for base in [2, 8, 10, 16] {
        with_math(
            Settings {
                base,
                ..Settings::default()
            },
            |math| {
                for number in long_integers().map(Number::from) {
                    let (text, ends) = (
                        printed(&number, math).unwrap(),
                        number.abridged(9, math).unwrap().unwrap(),
                    );
                    let prefix =
                        usize::from(text.starts_with('-')) + if base == 10 { 0 } else { 2 };
                    assert_eq!(ends.head, text[..prefix + 9]);
                    assert_eq!(ends.tail, text[text.len() - 9..]);
                    assert_eq!(ends.digits, text.len() - prefix);
                }
                assert_eq!(Number::Small(255).abridged(4, math), Ok(None));
                assert_eq!(Number::Small(0).abridged(4, math), Ok(None));
            },
        );
    }
}

#[test]
fn a_preview_declines_long_work_without_starting_it() {
    let settings = Settings::default();
    let huge = Number::from((IBig::ONE << 30_000_000) - 1);
    let half = Number::from((IBig::ONE << 15_000_000) - 3);
    let million = Number::Small(1_000_000);
    type Job<'a> = &'a dyn Fn(MathContext) -> Result<Number, NumberError>;
    let jobs: [Job; _] = [
        &|math| half.mul(&half, math),
        &|math| huge.div(&half, math),
        &|math| huge.modulo(&half, math),
        &|math| huge.gcd(&half, math),
        &|math| huge.sqrt(math),
        &|math| huge.isqrt(math),
        &|math| huge.sin(math)?.float(math),
        &|math| million.exp(math)?.round(Rounding::Floor, math),
        &|math| million.pow(&million, math),
        &|math| million.powmod(&million, &half, math),
        &|math| Number::parse("1e9999999", math),
        &|math| printed(&huge, math).map(|text| text.len().into()),
    ];
    for (index, job) in jobs.iter().enumerate() {
        let budget = Budget::default().within(Duration::from_millis(20));
        let result = job(MathContext {
            settings: &settings,
            budget: &budget,
        });
        assert_eq!(
            result.err(),
            Some(NumberError::Stopped(Stop::PreviewTime)),
            "job {index}"
        );
    }
}
