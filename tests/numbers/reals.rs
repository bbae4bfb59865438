//! True reals, deferred fractions and doubles, through the binary.

use std::collections::HashSet;

use reckon::Session;
use reckon::host::Sandbox;

use crate::check;
use crate::common::{quiet, reckon};
use crate::rules::refused;

const LOST: &str = "digits lost";

/// The digits of a printed number without the zeros at either end, and the first one's exponent.
fn digits_of(text: &str) -> (String, i64) {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let whole = mantissa
        .split('.')
        .next()
        .unwrap()
        .trim_start_matches('-')
        .len() as i64;
    let digits = mantissa.replace(['-', '.'], "");
    let zeros = (digits.len() - digits.trim_start_matches('0').len()) as i64;
    let exponent = exponent.parse::<i64>().unwrap() + whole - 1 - zeros;
    (digits.trim_matches('0').into(), exponent)
}

#[test]
fn ill_conditioned_calculations_match_mpmath() {
    check(include_str!("conditioning.txt"));
}

/// Each line gives a calculation too long to refine, and its true value to 60 digits.
#[test]
fn long_calculations_print_only_digits_that_hold() {
    let cases = include_str!("long.txt")
        .lines()
        .filter_map(|line| line.split_once(" => "));
    for (code, truth) in cases {
        let (truth, is_stable) = (
            truth.trim_end_matches(" stable"),
            truth.ends_with(" stable"),
        );
        let ran = quiet(&format!("{code} print"));
        if ran.status != 0 && !is_stable {
            ran.fails(LOST);
            continue;
        }
        let printed = ran.output().trim_end();
        let (digits, exponent) = digits_of(printed);
        let count = if is_stable { 20 } else { digits.len() as i64 };
        let is_right = format!("{truth} {} roundto {printed} ==", count - 1 - exponent);
        assert_eq!(
            quiet(&is_right).output().trim_end(),
            "true",
            "{code}: {printed}"
        );
    }
}

#[test]
fn iterations_can_test_for_convergence() {
    check(
        "1 approx -> x while { x 2 x / + 2 / -> y y x != } { y -> x } x => 1.4142135623730950488
        1 approx 20000 times { cos } -> x [x dup cos == x dup cos - abs 1e-25 <] => [true true]
        [x dup cos - dup * sqrt 1e-25 < x x -] => [true 0]
        0 approx 20000 times { 1 + } -> n [n floor n 20000 ==] => [20000 true]",
    );
}

#[test]
fn lost_digits_decide_nothing() {
    let chaos = "2 sqrt inv 5000 times { dup 1 swap - * 3.9 * }";
    for verdict in [
        "",
        "0.5 <",
        "floor",
        "sign",
        "dup 1 + ==",
        "inv",
        "[0.5] swap append sort",
    ] {
        quiet(&format!("{chaos} {verdict}")).fails(LOST);
    }
    refused(
        LOST,
        &[
            "\"1±1e-20\" from-recipe 1 ==",
            "\"1e20±1e-6\" from-recipe floor",
        ],
    );
    check(
        "\"1±1e-30\" from-recipe 1 == => true
        \"123456±100\" from-recipe => 1.2e5
        1e-60 exp 1 - 1e60 * 20000 times { 1 + } => 20001",
    );
}

#[test]
fn explain_says_where_digits_went() {
    let ran = reckon(&[
        "-e",
        "explain 0 approx 20000 times { 0.1 + } 1e-15 + 2000 -",
    ])
    .run();
    assert!(ran.output().contains("`-` leaves 1"), "{ran}");
}

#[test]
fn deferred_fractions_stay_exact() {
    check(
        "1.001 20000 ^ -> big
        [big 3 * big / 9 / big big - big 1 + big - isqrt] => [1/3 0 1]
        [big 1e-50000 + big > big big * 1.001 40000 ^ ==] => [true true]
        1.5 30000 ^ 2 30000 ^ * 3 30000 ^ - => 0
        1.5 40000 ^ 2 40000 ^ * 1000 mod => 1
        big numer 1001 20000 ^ == => true
        1 30000 times { 1.0000001 * } denom str len => 210001
        0 1 60000 for { inv + } => 11.579323839415955783",
    );
    refused("too close", &["1e30 tanh 1 <"]);
}

#[test]
fn equal_numbers_hash_alike_and_close_ones_do_not() {
    let distinct_hashes = |code: &str| {
        let (mut session, host) = (Session::default(), Sandbox::default());
        session.eval(code).unwrap();
        let context = session.context(&host);
        let hashes = session
            .stack()
            .iter()
            .map(|value| value.hash_key(&context).unwrap());
        hashes.collect::<HashSet<_>>().len()
    };
    for equal in [
        "2 2 sqrt dup * 2 float 0 approx 20000 times { 0.0001 + }",
        "-0.5 -1/2 approx -0.5 float 0.5 sqrt dup * neg",
        "1/3 3 sqrt dup * inv 0 approx 30000 times { 1/90000 + }",
        "2 100 ^ dup float 2 sqrt 200 ^",
        "1e-30 1e-30 sqrt 2 sqrt * dup * 2 /",
        "0 pi sin 0 float",
    ] {
        assert_eq!(distinct_hashes(equal), 1, "{equal}");
    }
    for close in [
        "1e-30 * 1 +",
        "1e30 +",
        "1e-300 *",
        "1e-17 * pi +",
        "1e-15 * 1 + float",
    ] {
        assert_eq!(
            distinct_hashes(&format!("1 500 range map {{ {close} }} unpack")),
            500
        );
    }
}

#[test]
fn doubles_round_as_the_hardware_does() {
    check(
        "[1/3 float 1e22 float 1e23 float 5e-324 float 1e-400 float -0.0 float 100 float] => [0.3333333333333333 1e22 1e23 5e-324 0 0 100]
        [9007199254740993 1e30 * 1e30 / float 2 64 ^ 2048 + float 2 64 ^ 2049 + float] map { floor } => [9007199254740992 18446744073709551616 18446744073709555712]
        [1e-30 exp 1 - float pi float 2.4703282292062328e-324 float] => [1e-30 3.141592653589793 5e-324]
        [0.1 float 0.1 == 0.1 float 0.1 > 0.5 float 0.5 == 2 float 2 sqrt dup * ==] => [false true true true]
        [-7.5 float 2 mod -7.5 float 2 rem -7.5 float 2 div 2.675 float 2 roundto] => [0.5 -1.5 -4 2.67]
        [-8 float 3 root 2 float 10 ^ 1000 float log10 1 float asin 3 float 4 hypot] => [-2 1024 3 1.5707963267948966 5]
        set angle deg
        [180 float sin 45 float tan 1 float atan] => [0 1 45]"
    );
    refused(
        "hardware double",
        &["1e309 float", "1000 float exp", "1 float 1e400 +"],
    );
    refused(
        "division by zero",
        &["1 0 float /", "0 float -1 ^", "1 float 0 mod"],
    );
    refused("logarithm", &["0 float ln"]);
}

#[test]
fn a_malformed_recipe_is_an_error() {
    for recipe in [
        "",
        "+",
        "1 2",
        "@",
        "1 @1",
        "1±x",
        "1±-1",
        "1e99999999999999999999±1",
    ] {
        quiet(&format!("\"{recipe}\" from-recipe")).fails("not a recipe");
    }
    quiet("\"1 0 /\" from-recipe").fails("division by zero");
}
