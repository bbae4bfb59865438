//! `solve`, `integrate`, `derivative` and `irr`, through the binary.

use crate::check;
use crate::common::quiet;
use crate::rules::refused;

#[test]
fn numerical_methods_match_closed_forms() {
    let cases = include_str!("calculus.txt")
        .lines()
        .filter_map(|line| line.split_once(" => "));
    for (code, expected) in cases {
        match expected.strip_prefix("error ") {
            Some(message) => quiet(code).fails(message),
            None => assert_eq!(quiet(code).output(), quiet(expected).output(), "{code}"),
        }
    }
}

#[test]
fn results_hold_enough_digits_to_be_compared() {
    check(
        "[0 1 integrate { 2 * } 1 == 0 2 solve { dup * 2 - } 2 sqrt == 2 derivative { 3 ^ } 12 ==] => [true true true]
        set precision 60
        0 1 integrate { dup * 1 + inv } 4 * => 3.14159265358979323846264338327950288419716939937510582097494
        0 2 solve { dup * 2 - } => 1.41421356237309504880168872420969807856967187537694807317668
        0 derivative { 1 + exp } => 2.71828182845904523536028747135266249775724709369995957496697",
    );
}

#[test]
fn a_block_with_errors_of_its_own_gives_fewer_digits() {
    check(
        "0 1 integrate { float exp } 9 roundto => 1.718281828
        0 2 solve { float dup * 2 - } 12 roundto => 1.414213562373
        1 derivative { float sin } 7 roundto => 0.5403023
        1 derivative { 0 swap integrate { cos } } 15 roundto => 0.54030230586814",
    );
    refused("digits lost", &["0 1 integrate { float exp } 18 roundto"]);
    refused("no derivative", &["0 derivative { float abs }"]);
}

#[test]
fn blocks_may_use_units_and_complex_numbers() {
    check(
        "0s 2s integrate { 9.81m/s^2 * } => 19.62m
        0 50cm integrate { 200N/m * } \"J\" to => 25J
        0s 1min solve { dup * 4.905m/s^2 * 19.62m - } => 2s
        3s derivative { dup * 5m/s^2 * } => 30m/s
        0degC 100degC solve { 26.85degC - } => 26.85degC
        0 pi integrate { 1i * exp } => 2i
        0 derivative { 1+2i * exp } => 1+2i
        -5 5 solve { sqrt 2 - } => 4
        [-$100 $0 $121] irr => 0.1",
    );
    refused("cannot mix", &["1 2m solve { }"]);
    refused(
        "not on the text",
        &["0 1 integrate { str }", "\"a\" derivative { }"],
    );
}

#[test]
fn rates_of_return() {
    check(
        "[-100 110 0 0] irr => 0.1
        [0 -100 50] irr => -0.5
        [-1 1000] irr => 999
        [-100 230 -132] irr => 0.1
        [-1000] 1 360 for { drop 10 append } irr 6 roundto => 0.009689",
    );
    refused("both signs", &["[] irr", "[1 2] irr"]);
    refused("no rate", &["[-1 1 -1] irr"]);
}
