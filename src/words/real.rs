//! Roots, logarithms, and circular and hyperbolic functions.

use super::Action::{Arithmetic, Binary, Function, Unary};
use super::Word;
use crate::value::{Number, Operator};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("sqrt", "x -- root", "The square root, exact if it is rational.",
        &[("2 sqrt", "1.4142135623730950488"), ("9/4 sqrt", "1.5")], Arithmetic(Operator::SquareRoot)),
    Word::new("root", "x n -- root", "The nth root, exact if it is rational. An odd root of a negative number is real.",
        &[("-27 3 root", "-3"), ("2 12 root", "1.0594630943592952646")], Binary(Number::root)),
    Word::new("exp", "x -- y", "e to the power of x.",
        &[("100 exp", "2.6881171418161354484e43")], Unary(Number::exp)),
    Word::new("ln", "x -- y", "The natural logarithm.",
        &[("2 ln", "0.69314718055994530942")], Unary(Number::ln)),
    Word::new("log10", "x -- y", "The logarithm to base 10.",
        &[("1000 log10", "3"), ("2 log10", "0.30102999566398119521")], Unary(Number::log10)),
    Word::new("log2", "x -- y", "The logarithm to base 2.",
        &[("1/8 log2", "-3")], Unary(Number::log2)),
    Word::new("sin", "angle -- x", "The sine. Angles are in radians until `set angle deg`.",
        &[("1 sin", "0.84147098480789650665"), ("pi sin", "0")], Unary(Number::sin)),
    Word::new("cos", "angle -- x", "The cosine. Angles are in radians until `set angle deg`.",
        &[("0 cos", "1"), ("pi 3 / cos", "0.5")], Unary(Number::cos)),
    Word::new("tan", "angle -- x", "The tangent. Angles are in radians until `set angle deg`.",
        &[("1 tan", "1.5574077246549022305")], Unary(Number::tan)),
    Word::new("asin", "x -- angle", "The angle that has this sine, within a quarter turn of 0.",
        &[("1/2 asin 6 *", "3.1415926535897932385")], Unary(Number::asin)),
    Word::new("acos", "x -- angle", "The angle that has this cosine, from 0 to half a turn.",
        &[("1 acos", "0"), ("0 acos", "1.5707963267948966192")], Unary(Number::acos)),
    Word::new("atan", "x -- angle", "The angle that has this tangent, within a quarter turn of 0.",
        &[("1 atan", "0.78539816339744830962")], Unary(Number::atan)),
    Word::new("atan2", "y x -- angle", "The angle from the positive x axis to the point (x, y), within half a turn of 0.",
        &[("-1 -1 atan2", "-2.3561944901923449288")], Binary(Number::atan2)),
    Word::new("sinh", "x -- y", "The hyperbolic sine.",
        &[("1 sinh", "1.1752011936438014569")], Unary(Number::sinh)),
    Word::new("cosh", "x -- y", "The hyperbolic cosine.",
        &[("1 cosh", "1.5430806348152437785")], Unary(Number::cosh)),
    Word::new("tanh", "x -- y", "The hyperbolic tangent.",
        &[("1 tanh", "0.76159415595576488812")], Unary(Number::tanh)),
    Word::new("pi", "-- pi", "The ratio of a circle's circumference to its diameter.",
        &[("pi", "3.1415926535897932385")], Function(|call| Ok(Number::pi(call.math())?.into()))),
    Word::new("e", "-- e", "The base of natural logarithms.",
        &[("e", "2.7182818284590452354")], Function(|call| Ok(Number::Small(1).exp(call.math())?.into()))),
];
