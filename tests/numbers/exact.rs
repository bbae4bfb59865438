//! Exact arithmetic against dashu's fractions, where one representation gives way to the next.

use dashu_base::{Abs, Signed};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use proptest::prelude::{ProptestConfig, Strategy, any, prop, prop_oneof, proptest};
use proptest::test_runner::RngSeed;
use reckon::value::number::{MathContext, Number, NumberError, Rounding, Settings};

use crate::{printed, with_math};

fn integer() -> impl Strategy<Value = IBig> + Clone {
    let edge = prop::sample::select(vec![0, 31, 32, 62, 63, 64, 127, 128, 200]);
    let size = prop_oneof![
        (edge, -2..=2).prop_map(|(bits, step)| (IBig::ONE << bits) + step),
        (0..21usize, -1..=1).prop_map(|(zeros, step)| IBig::from(10).pow(zeros) + step),
        (any::<u64>(), 0..64).prop_map(|(bits, shift)| IBig::from(bits >> shift)),
    ];
    (size, any::<bool>()).prop_map(|(n, negative)| if negative { -n } else { n })
}

fn fraction() -> impl Strategy<Value = RBig> + Clone {
    let denom = prop_oneof![
        (0..3usize).prop_map(|zeros| IBig::from(10).pow(zeros)),
        (0..21usize, 0..21usize).prop_map(|(twos, fives)| IBig::from(5).pow(fives) << twos),
        integer().prop_map(|n| n.max(IBig::ONE)),
    ];
    (integer(), denom).prop_map(|(numer, denom)| RBig::from_parts_signed(numer, denom))
}

fn number(value: &RBig, math: MathContext) -> Number {
    Number::parse(&value.to_string(), math).unwrap()
}

#[track_caller]
fn same(found: Result<Number, NumberError>, expected: impl Into<RBig>, math: MathContext) {
    let (found, expected, mut text) = (found.unwrap(), expected.into(), String::new());
    found.write_exact(&mut text, math).unwrap();
    assert_eq!(text, expected.to_string());
    assert_eq!(
        found.to_i64(),
        text.parse().ok(),
        "an integer that fits is small"
    );
}

fn check_pair(a: &RBig, b: &RBig, math: MathContext) {
    let (x, y) = (number(a, math), number(b, math));
    same(x.add(&y, math), a + b, math);
    same(x.sub(&y, math), a - b, math);
    same(x.mul(&y, math), a * b, math);
    assert_eq!(x.compare(&y, math), Ok(a.cmp(b)));
    if b.is_zero() {
        for divide in [Number::div, Number::floor_div, Number::modulo, Number::rem] {
            assert_eq!(
                divide(&x, &y, math).err(),
                Some(NumberError::DivisionByZero)
            );
        }
        return;
    }
    let quotient = a / b;
    same(x.floor_div(&y, math), quotient.floor(), math);
    same(x.modulo(&y, math), a - b * quotient.floor(), math);
    same(x.rem(&y, math), a - b * quotient.trunc(), math);
    same(x.div(&y, math), quotient, math);
}

fn check_one(a: &RBig, count: usize, math: MathContext) {
    let (x, n) = (number(a, math), Number::from(count));
    same(x.neg(math), -a, math);
    same(x.abs(math), a.clone().abs(), math);
    same(x.round(Rounding::Floor, math), a.floor(), math);
    same(x.round(Rounding::Ceil, math), a.ceil(), math);
    same(x.round(Rounding::Trunc, math), a.trunc(), math);
    same(x.round(Rounding::Nearest, math), a.round(), math);
    let unit = RBig::from(UBig::from(10u8).pow(count));
    same(
        x.round_to(&n, math),
        RBig::from((a * &unit).round()) / &unit,
        math,
    );
    same(
        x.round_to(&n.neg(math).unwrap(), math),
        (a / &unit).round() * &unit,
        math,
    );
    let power = x.pow(&n, math);
    same(
        power.clone(),
        RBig::from_parts(a.numerator().pow(count), a.denominator().pow(count)),
        math,
    );
    if count % 2 == 1 || count > 0 && !a.is_negative() {
        same(power.unwrap().root(&n, math), a.clone(), math);
    }
}

fn check_integers(a: &IBig, b: &IBig, count: usize, math: MathContext) {
    let (x, y, n) = (
        Number::from(a.clone()),
        Number::from(b.clone()),
        Number::from(count),
    );
    same(x.bit_and(&y, math), a & b, math);
    same(x.bit_or(&y, math), a | b, math);
    same(x.bit_xor(&y, math), a ^ b, math);
    same(x.shift_left(&n, math), a * IBig::from(2).pow(count), math);
    same(
        x.shift_right(&n, math),
        RBig::from_parts(a.clone(), UBig::ONE << count).floor(),
        math,
    );
    let (mut divisor, mut rest) = (a.abs(), b.abs());
    while !rest.is_zero() {
        (rest, divisor) = (divisor % &rest, rest);
    }
    same(x.gcd(&y, math), divisor.clone(), math);
    if !b.is_zero() {
        same(x.lcm(&y, math), (a * b).abs() / divisor, math);
        let power = a.pow(count);
        same(
            x.powmod(&n, &y, math),
            &power - b * RBig::from_parts_signed(power.clone(), b.clone()).floor(),
            math,
        );
    }
}

/// An exact form reads back as the same number, and a rounded one as the nearest of its length.
fn check_reads_back(a: &RBig, math: MathContext) {
    let x = number(a, math);
    let text = printed(&x, math).unwrap();
    let back = Number::parse(&text, math).unwrap();
    if a.is_int() || a.to_string().len() <= 40 {
        return same(Ok(back), a.clone(), math);
    }
    let is_reached = |&exponent: &i64| {
        Number::parse(&format!("1e{exponent}"), math)
            .unwrap()
            .compare(&x.abs(math).unwrap(), math)
            .unwrap()
            .is_le()
    };
    let exponent = (-70..70).rfind(is_reached).unwrap();
    let places = i64::from(math.settings.precision) - 1 - exponent;
    let rounded = x.round_to(&places.into(), math).unwrap();
    assert!(
        [x, rounded]
            .iter()
            .any(|x| back.compare(x, math).unwrap().is_eq()),
        "{a} as {text}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arithmetic_is_exact(a in fraction(), b in fraction()) {
        with_math(Settings::default(), |math| check_pair(&a, &b, math));
    }

    #[test]
    fn rounding_and_powers_are_exact(a in fraction(), count in 0..22usize) {
        with_math(Settings::default(), |math| check_one(&a, count, math));
    }

    #[test]
    fn integer_words_are_exact(a in integer(), b in integer(), count in 0..70usize) {
        with_math(Settings::default(), |math| check_integers(&a, &b, count, math));
    }

    #[test]
    fn a_printed_number_reads_back(a in fraction(), precision in 1..30u32, base in prop::sample::select(vec![2, 8, 10, 16])) {
        with_math(Settings { precision, base, ..Settings::default() }, |math| check_reads_back(&a, math));
    }

    #[test]
    fn totals_match_a_plain_fold(items in prop::collection::vec(fraction(), 0..40)) {
        with_math(Settings::default(), |math| {
            let numbers = items.iter().map(|item| number(item, math));
            same(Number::sum(numbers.clone(), math), items.iter().fold(RBig::ZERO, |a, b| a + b), math);
            same(Number::product(numbers, math), items.iter().fold(RBig::ONE, |a, b| a * b), math);
        });
    }
}
