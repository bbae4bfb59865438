//! The language's rules for numbers, through the binary.

use crate::check;
use crate::common::{quiet, reckon};

#[track_caller]
pub fn refused(message: &str, scripts: &[&str]) {
    for script in scripts {
        quiet(script).fails(message);
    }
}

#[test]
fn literals() {
    check(
        "[007 -0 1_0.0_1 .5 5. 1.e2 1E+2 25e-1 −3] => [7 0 10.01 0.5 5 100 100 2.5 -3]
        [0X1f -0o17 0B1_01 6/4 0/5 0e99999999999999] => [31 -15 5 1.5 0 0]
        0.00000000000000000000931322574615478515625 exact => 1/107374182400000000000",
    );
    for text in [
        "", ".", "-", "1_", "1__0", "1._5", ".e1", "1e", "1e+-2", "0x", "0b2", "0x1.8", "1/-2",
        "1.5/2", "١",
    ] {
        quiet(&format!("\"{text}\" number")).fails("is not a number");
    }
}

#[test]
fn a_text_of_numbers_may_hold_every_form() {
    check(
        r#""1.50\r\n-2e1\u{a0}+3\t1/4 0x10 1234567890123456789.5 .5 7" numbers => [1.5 -20 3 0.25 16 1234567890123456789.5 0.5 7]"#,
    );
    refused(
        "line 3 of the text",
        &[r#""1\n\n2x\n3" numbers"#, r#""1\u{a0}\n\n-\n" numbers"#],
    );
}

#[test]
fn fractions_take_the_first_form_that_fits_40_characters() {
    check(
        "1e-38 => 0.00000000000000000000000000000000000001
        -1e-38 => -1e-38
        2 -100 ^ => 1/1267650600228229401496703205376
        3 -79 ^ => 1/49269609804781974438694403402127765867
        3 -80 ^ => 6.7654957011853766665e-39
        1e45 1/3 + => 1e45
        set precision 1
        [2.5e-50 -9.5e-50] => [3e-50 -1e-49]
        2.5e-50 1e-200 - => 2e-50",
    );
}

#[test]
fn reals_print_at_the_precision_in_force() {
    check(
        "[1e-7 1e-8 1e19 1e20] map { approx } => [0.0000001 1e-8 10000000000000000000 1e20]
        99999999999999999999.5 approx => 1e20
        0 approx neg => 0
        pi -> short
        set precision 40
        [short short pi +] => [3.141592653589793238462643383279502884197 6.283185307179586476925286766559005768394]
        pi -> long
        set precision 3
        [long 2.675 approx] => [3.14 2.68]",
    );
}

#[test]
fn the_base_is_only_for_displaying_integers() {
    let code = "set base 16\n[-255 2 64 ^ 1/3 0.5 255 approx]";
    quiet(code).prints("[-0xff 0x10000000000000000 1/3 0.5 255]");
    let json = reckon(&["--json"]).stdin(code).run();
    let expected = "{\"value\":[-255,18446744073709551616,0.33333333333333333333,0.5,255]}";
    assert_eq!(json.output().replace(' ', ""), expected);
}

#[test]
fn rational_values_stay_exact() {
    check(
        "[1e60 sqrt 8/27 -2/3 ^ -32 0.2 ^ 8 -3 root] map { exact } \" \" join => 1000000000000000000000000000000 9/4 -2 1/2
        [0 exp 1 ln 1e-400 log10 2 300 ^ log2 0 sinh 0 cosh 0 tanh] map { numer } => [1 0 -400 300 0 1 0]
        [0 sin 0 cos 0 tan 0 asin 1 acos 0 atan 0 5 atan2] map { numer } => [0 1 0 0 0 0 0]
        [0 0 ^ -1 1e30 ^ 0 1e30 ^ 0 1/2 ^] map { numer } => [1 1 0 0]
        set angle deg
        [-30 sin 120 cos 270 sin 135 tan 180 tan 360e50 60 + cos] map { 2 * numer } => [-1 -1 -2 -2 0 1]
        [-1/2 asin -1/2 acos -1 acos -1 atan 0 -1 atan2 -3 -3 atan2 2 0 atan2] map { numer } => [-30 120 180 -45 180 -135 90]",
    );
    refused(
        "needs an exact number",
        &[
            "2 sqrt exact",
            "4 approx sqrt numer",
            "pi 0 * denom",
            "3 approx isqrt",
        ],
    );
}

#[test]
fn only_a_true_zero_counts_as_zero() {
    check(
        "1 approx 1e-5000 + 1 == => false
        1e-2000 sin 1e-2000 tan - => -5e-6001
        1e-400 tan sin 1e-400 sin tan - => -3.3333333333333333333e-2802
        1e-400 cos 1 - dup * dup * dup * dup * => 1.52587890625e-12805
        [10000 tanh 20000 tanh < -5000 exp 2 sqrt + 2 sqrt >] => [true true]
        [pi sin pi 2 / cos pi 1000000 * tan] => [0 0 0]
        [2 sqrt dup * 2 / acos 2 sqrt dup * 2 - sqrt] => [0 0]
        [pi 3 * pi div pi 3 * pi mod -7.5 approx 2 rem] => [3 0 -1.5]
        -2 3 sqrt dup * ^ => -8
        [1e6 exp 1 + -1e6 exp 1 +] => [3.0332153968020875451e434294 1]
        set precision 60
        1 approx 1e-40 + -> fine
        fine 1 == => false
        set precision 4
        fine 1 approx == => false
        1e13 approx sin => -0.2889",
    );
}

#[test]
fn reals_round_by_their_true_values() {
    check(
        "[3 sqrt dup * dup floor swap ceil 2.675 approx 2 roundto -1/2 approx round] => [3 3 2.68 -1]
        [1e-25 cos 1e30 * round -1000 exp ceil -1000 exp neg floor] => [1000000000000000000000000000000 1 -1]
        1e30 1 - sqrt floor => 999999999999999
        2 sqrt 1e30 * floor => 1414213562373095048801688724209
        pi 34 fixed => 3.1415926535897932384626433832795029
        [-0.001 2 fixed 1250 -2 fixed 0.5 0 fixed] => [\"0.00\" \"1300\" \"1\"]
        pi 45 fixed => 3.141592653589793238462643383279502884197169399
        [2 128 ^ 1 - sqrt floor 1e-50 cos floor] => [18446744073709551615 0]
        1e40 pi div => 3183098861837906715377675267450287240689
        0.00125 sqrt dup * 4 roundto => 0.0013",
    );
}

#[test]
fn the_sorted_order_is_that_of_the_values_held() {
    check(
        "[pi 22/7 1e6 exp 3 0 approx -1e400 1e-400 e] sort map { approx } 6 take => [-1e400 0 1e-400 2.7182818284590452354 3 3.1415926535897932385]",
    );
}

#[test]
fn counting_agrees_with_its_definitions() {
    check(
        "0 300 range filter { dup ! 1 rot range product != } => []
        0 90 range filter { -> k 90 k choose k ! * 90 k - ! * 90 ! != } => []
        1e30 3 choose 6 * 1e30 2 - 1e30 range product == => true
        [5 7 choose 1e30 1e30 choose 1e30 dup 1 - choose 1e30 ==] => [0 1 true]",
    );
}

#[test]
fn statistics() {
    check(
        "[9223372036854775807 9223372036854775807 1] sum => 18446744073709551615
        [1/3 0.5 2 1e30] median => 1.25
        [1e18 1e18 2 + 1e18 4 +] stdev => 2
        [1 3 5] map { pi 1e9 * + } stdev => 2
        [pi pi pi] stdev => 0",
    );
    refused(
        "position 0 holds the boolean",
        &["[true] sum", "[true] median"],
    );
    refused("at least", &["[] mean", "[1] stdev"]);
    refused("position 1 holds the text", &["[1 \"2\"] sum"]);
}

#[test]
fn domains() {
    refused(
        "division by zero",
        &[
            "0 inv",
            "1 pi sin /",
            "0 -1/2 ^",
            "0 approx -1 ^",
            "2 3 0 powmod",
        ],
    );
    refused(
        "negative",
        &[
            "-4 float sqrt",
            "-1 isqrt",
            "-1 !",
            "1 -1 <<",
            "2 -1 4 powmod",
            "5 -1 choose",
        ],
    );
    refused("logarithm", &["0 ln", "0 log10", "-1 float log2"]);
    refused("between -1 and 1", &["1.5 float asin", "-2 float acos"]);
    refused("no tangent", &["pi -2 / tan", "set angle deg\n270 tan"]);
    refused("no angle", &["0 0 atan2"]);
    refused(
        "integer",
        &["2.5 2 choose", "1.5 1 &", "1 0.5 roundto", "0.5 hex"],
    );
}

#[test]
fn limits_hold_on_both_sides() {
    check(
        "1 33219280 << log10 floor => 9999999
        [10 approx 1e7 ^ 10 approx -1e7 ^] => [1e10000000 1e-10000000]
        1e22 approx sin => -0.85220084976718880177
        [0 1e30 << 5 1e30 >> -5 1e30 >> 1e30 tanh] => [0 0 -1 1]",
    );
    let too_long = [
        "1 33219281 <<",
        "1 33219280 << dup +",
        "1e10000001",
        "1e-10000001",
        "1.5 5e7 ^ numer",
        "1800000 !",
        "4e7 2e7 choose",
        "1 10000001 fixed",
    ];
    refused("10,000,000 digits", &too_long);
    refused(
        "10,000,000 on an exponent",
        &[
            "10 approx 10000001 ^",
            "10 approx -10000001 ^",
            "1e30 exp",
            "-1e8 sinh",
            "pi 1e30 ^",
            "pi 99 times { dup * }",
        ],
    );
}
