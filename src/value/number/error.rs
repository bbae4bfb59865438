//! What can go wrong with a number.

use std::fmt;

use crate::budget::Stop;

/// Why a numeric operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    /// The budget ended the work.
    Stopped(Stop),
    /// The text is not a number literal.
    NotANumber,
    /// A divisor or a modulus is 0.
    DivisionByZero,
    /// The result is past the limit on digits.
    TooManyDigits,
    /// The result's exponent is past the limit.
    ExponentTooLarge,
    /// The operation is for integers.
    NotAnInteger,
    /// The operation is for exact numbers.
    Approximate,
    /// An approximate number does not hold the digits that would decide the result.
    TooFewDigits,
    /// An approximate angle is too large to place on the circle.
    AngleTooLarge,
    /// An argument is outside the function's domain, for the reason given.
    Domain(&'static str),
}

impl NumberError {
    /// A way to put it right, where there is one.
    pub fn help(&self) -> Option<String> {
        let help = match self {
            Self::TooManyDigits => "if it is a long fraction, `approx` earlier on keeps it short",
            Self::NotAnInteger => "`round`, `floor` or `ceil` makes an integer",
            Self::Approximate => "`round` or `10 roundto` makes an exact number",
            Self::TooFewDigits => "raise the precision first, as in `set precision 100`",
            Self::AngleTooLarge => "an exact angle may be of any size",
            _ => return None,
        };
        Some(help.to_owned())
    }
}

impl fmt::Display for NumberError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Stopped(_) => "the calculation was stopped",
            Self::NotANumber => "this is not a number",
            Self::DivisionByZero => "division by zero",
            Self::TooManyDigits => "this is past the limit of 10,000,000 digits in a number",
            Self::ExponentTooLarge => "this is past the limit of 10,000,000 on an exponent",
            Self::NotAnInteger => "this needs an integer, not a fraction",
            Self::Approximate => "this needs an exact number, not an approximate one",
            Self::TooFewDigits => "the approximate number holds too few digits to round there",
            Self::AngleTooLarge => "an approximate angle is past the limit of 1e15",
            Self::Domain(reason) => reason,
        })
    }
}

impl std::error::Error for NumberError {}

impl From<Stop> for NumberError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
