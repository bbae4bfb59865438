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
    /// A number without a recipe has lost the digits that would decide the result.
    LostDigits,
    /// The result would take more digits to decide than refinement may use.
    TooClose,
    /// The result is too large for a hardware double.
    Overflow,
    /// A function that is being sampled has no value at some point.
    Undefined,
    /// A numerical method has found no answer: why, and what to try.
    Unsolved(&'static [&'static str; 2]),
    /// An argument is outside the function's domain, for the reason given.
    Domain(&'static str),
}

impl NumberError {
    /// Whether the work went past one of the stated limits.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::TooManyDigits | Self::ExponentTooLarge | Self::TooClose
        )
    }

    /// A way to put it right, where there is one.
    pub fn help(&self) -> Option<String> {
        let help = match self {
            Self::NotAnInteger => "`round`, `floor` or `ceil` makes an integer",
            Self::Approximate => "`round` or `10 roundto` makes an exact number",
            Self::LostDigits => {
                "`set precision 100` beforehand carries more digits; `float` goes on without checking"
            }
            Self::TooClose => "to test for convergence, start from `approx` or use a tolerance",
            Self::Overflow => "without `float`, exponents go up to 10,000,000",
            Self::Unsolved([_, help]) => help,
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
            Self::LostDigits => {
                "this depends on digits lost from a number that can no longer be refined"
            }
            Self::TooClose => "the numbers are too close to tell apart within the limit on digits",
            Self::Overflow => "this is past the range of a hardware double, about 1.8e308",
            Self::Undefined => "the block has no value here",
            Self::Domain(reason) => reason,
            Self::Unsolved([reason, _]) => reason,
        })
    }
}

impl std::error::Error for NumberError {}

impl From<Stop> for NumberError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
