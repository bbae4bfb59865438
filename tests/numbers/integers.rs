//! Primes, factors and machine words, through the binary.

use crate::check;
use crate::rules::refused;

#[test]
fn primes_agree_with_trial_division() {
    check(
        "def slow?(n) { n 2 >= 2 n isqrt range all? { n swap mod 0 != } and }
        0 3000 range 1062000 1063000 range concat filter { dup prime? swap slow? != } => []
        [-7 next-prime 2.5 next-prime 1e30 next-prime 1e30 -] => [2 3 57]
        # Strong pseudoprimes to base 2 and many others, and a Mersenne prime.
        [1194649 12327121 3825123056546413051 318665857834031151167461] any? { prime? } => false
        2 521 ^ 1 - prime? => true",
    );
}

#[test]
fn factors_are_found_by_every_method() {
    check(
        "def refound?(primes) { primes product factor primes sort == }
        def primes(sizes) { sizes map { 2 swap ^ 1.3 * next-prime } }
        [[1 1 5 9] [11 11 11] [12 20] [25 26] [18 30 33] [43 44] [30 30 40] [50 52] [58 60] [28 200]] filter { primes refound? not } => []
        [1 factor 2 1000 ^ factor len 1e30 next-prime 6 ^ factor len] => [[] 1000 6]",
    );
    refused("above 0", &["0 factor", "-6 factor"]);
    refused("integer", &["1.5 factor", "1.5 prime?"]);
}

#[test]
fn machine_words() {
    check(
        "[-1 100 wrap popcount 128 8 signed 127 8 signed -129 8 signed 1 1 signed] => [100 -128 127 127 -1]
        [0x12345678 8 32 rotl hex 0x12345678 -40 32 rotl hex 5 0 3 rotl] => [\"0x34567812\" \"0x78123456\" 5]",
    );
    refused(
        "at least one bit",
        &["1 0 wrap", "1 -8 signed", "1 1 0 rotl"],
    );
    refused("endless ones", &["-1 popcount"]);
}

#[test]
fn the_divisor_of_very_long_numbers() {
    check(
        "2 700000 ^ 1 - 2 630000 ^ 1 - gcd 2 70000 ^ - => -1
        5 9000 ^ 2 + -> common
        7 230000 ^ common * 3 400000 ^ common * gcd common == => true",
    );
}

#[test]
fn special_functions_are_exact_where_they_can_be() {
    check(
        "[5 gamma 0 erf 0 normcdf 1/2 norminv 1 acosh 0 atanh 8/27 9/4 logb 1 7 logb] map { exact } \" \" join => 24 0 1/2 0 0 0 -3/2 0
        [-0.5 ! dup * pi == 0.3 norminv normcdf 0.3 == 30 erf 1 <] => [true true true]
        [0.5 float ! 0.975 float norminv] => [0.886226925452758 1.9599639845400538]",
    );
    refused("poles", &["0 gamma", "-3 gamma", "2 sqrt dup * neg gamma"]);
    refused("chance", &["0 norminv", "1 norminv"]);
    refused("limit", &["1e7 0.5 + gamma", "-1e5 normcdf"]);
}
