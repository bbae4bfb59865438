//! Arithmetic, rounding, and words on integers.

use super::Action::{Arithmetic, Binary, Function, Unary};
use super::Word;
use crate::value::{Number, Operator};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("+", "a b -- sum", "Adds.",
        &[("2 3 +", "5"), ("0.1 0.2 +", "0.3")], Arithmetic(Operator::Add)),
    Word::new("-", "a b -- difference", "Subtracts the top value from the one under it.",
        &[("10 3 -", "7")], Arithmetic(Operator::Subtract)).also(&["−"]),
    Word::new("*", "a b -- product", "Multiplies.",
        &[("6 7 *", "42")], Arithmetic(Operator::Multiply)).also(&["×"]),
    Word::new("/", "a b -- quotient", "Divides exactly.",
        &[("1 4 /", "0.25"), ("100 7 /", "100/7")], Arithmetic(Operator::Divide)).also(&["÷"]),
    Word::new("^", "base exponent -- power", "Raises to a power, exactly if the result is rational. Odd roots of negative numbers are real.",
        &[("2 64 ^", "18446744073709551616"), ("-8 1/3 ^", "-2"), ("2 0.1 ^", "1.0717734625362931642")], Arithmetic(Operator::Power)),
    Word::new("neg", "x -- negative", "Changes the sign.",
        &[("5 neg", "-5"), ("-1/3 ~", "1/3")], Arithmetic(Operator::Negate)).also(&["~"]),
    Word::new("abs", "x -- magnitude", "A number without its sign; the length of a complex number.",
        &[("-2.5 abs", "2.5")], Arithmetic(Operator::Absolute)),
    Word::new("inv", "x -- reciprocal", "One divided by a number.",
        &[("8 inv", "0.125"), ("2/3 inv", "1.5")], Arithmetic(Operator::Invert)),
    Word::new("sign", "x -- sign", "-1, 0 or 1, as a number is negative, zero or positive.",
        &[("-0.5 sign", "-1")], Arithmetic(Operator::Sign)),
    Word::new("min", "a b -- lesser", "The lesser of two numbers.",
        &[("1/3 0.3 min", "0.3")], Arithmetic(Operator::Minimum)),
    Word::new("max", "a b -- greater", "The greater of two numbers.",
        &[("1/3 0.3 max", "1/3")], Arithmetic(Operator::Maximum)),
    Word::new("numer", "x -- p", "The numerator of an exact number in lowest terms, with its sign.",
        &[("-0.75 numer", "-3")], Unary(Number::numer)),
    Word::new("denom", "x -- q", "The denominator of an exact number in lowest terms.",
        &[("-0.75 denom", "4")], Unary(Number::denom)),
    Word::new("approx", "x -- y", "The same value as a real, which prints as a decimal and does not grow as it is used.",
        &[("1/3 approx", "0.33333333333333333333"), ("9 approx 1e6 ^", "3.2317616635983165234e954242")], Arithmetic(Operator::Approximate)),
    Word::new("float", "x -- y", "The nearest hardware double. Arithmetic on it is fast, and rounds at every step.",
        &[("0.1 float 0.2 +", "0.30000000000000004"), ("2 float sqrt", "1.4142135623730951")], Arithmetic(Operator::Float)),
    Word::new("div", "a b -- quotient", "Divides, and rounds down to an integer.",
        &[("7 2 div", "3"), ("-7 2 div", "-4")], Arithmetic(Operator::FloorDivide)),
    Word::new("mod", "a b -- remainder", "The remainder that goes with `div`, which has the sign of b.",
        &[("-7 3 mod", "2"), ("5.5 2 %", "1.5")], Arithmetic(Operator::Modulo)).also(&["%"]),
    Word::new("rem", "a b -- remainder", "The remainder that has the sign of a, as in C.",
        &[("-7 3 rem", "-1")], Arithmetic(Operator::Remainder)),
];

#[rustfmt::skip]
pub(super) static ROUNDING: &[Word] = &[
    Word::new("floor", "x -- n", "Rounds down to an integer.",
        &[("-2.5 floor", "-3"), ("2 sqrt dup * floor", "2")], Arithmetic(Operator::Floor)),
    Word::new("ceil", "x -- n", "Rounds up to an integer.",
        &[("-2.5 ceil", "-2")], Arithmetic(Operator::Ceil)),
    Word::new("trunc", "x -- n", "Rounds towards zero, to an integer.",
        &[("-2.9 trunc", "-2")], Arithmetic(Operator::Truncate)),
    Word::new("round", "x -- n", "Rounds to the nearest integer. A half goes away from zero.",
        &[("2.5 round", "3"), ("-2.5 round", "-3")], Arithmetic(Operator::Round)),
    Word::new("roundto", "x places -- y", "Rounds to decimal places, or to tens, hundreds and so on if they are negative. The result is exact.",
        &[("2.675 2 roundto", "2.68"), ("1234 -2 roundto", "1200")], Arithmetic(Operator::RoundTo)),
];

#[rustfmt::skip]
pub(super) static INTEGERS: &[Word] = &[
    Word::new("!", "n -- factorial", "The product of the integers from 1 to n.",
        &[("5 !", "120"), ("25 !", "15511210043330985984000000")], Unary(Number::factorial)),
    Word::new("choose", "n k -- ways", "The ways to pick k things out of n, in no order; 0 if k is more than n.",
        &[("52 5 choose", "2598960")], Binary(Number::choose)),
    Word::new("gcd", "a b -- divisor", "The greatest common divisor.",
        &[("12 18 gcd", "6")], Binary(Number::gcd)),
    Word::new("lcm", "a b -- multiple", "The least common multiple.",
        &[("12 18 lcm", "36")], Binary(Number::lcm)),
    Word::new("isqrt", "n -- root", "The square root of an integer, rounded down.",
        &[("99 isqrt", "9")], Unary(Number::isqrt)),
    Word::new("powmod", "base exponent modulus -- remainder", "What `^` and then `mod` would give, without the huge power. An exponent of -1 gives the modular inverse.",
        &[("2 100 1000000007 powmod", "976371285"), ("3 -1 7 powmod", "5")],
        Function(|call| Ok(call.number(0)?.powmod(call.number(1)?, call.number(2)?, call.math())?.into()))),
    Word::new("&", "a b -- bits", "The bits set in both integers. A negative one has endless leading ones.",
        &[("12 10 &", "8"), ("-1 0xff &", "255")], Arithmetic(Operator::BitAnd)),
    Word::new("|", "a b -- bits", "The bits set in either integer.",
        &[("12 10 |", "14")], Arithmetic(Operator::BitOr)),
    Word::new("xor", "a b -- bits", "The bits set in just one of two integers.",
        &[("12 10 xor", "6")], Arithmetic(Operator::BitXor)),
    Word::new("<<", "n count -- m", "Shifts bits left, doubling for each. None is lost.",
        &[("1 70 <<", "1180591620717411303424")], Arithmetic(Operator::ShiftLeft)),
    Word::new(">>", "n count -- m", "Shifts bits right, halving for each and rounding down.",
        &[("40 3 >>", "5"), ("-5 1 >>", "-3")], Arithmetic(Operator::ShiftRight)),
    Word::new("bnot", "n -- m", "Flips every bit, which gives -1 - n.",
        &[("5 bnot", "-6")], Arithmetic(Operator::BitNot)),
];
