//! The kinds of value that native code holds in a machine register.

use crate::value::{Number, Value};

/// The most places of a decimal, whose power of ten must fit a register.
pub(super) const MAX_PLACES: u8 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// An `i64`.
    Integer,
    /// A `u64`.
    Unsigned,
    /// An `i64` that counts units of this many decimal places. It may end in zeros.
    Decimal(u8),
    Double,
    Bool,
    /// A text of one character.
    Character,
    /// A counted reference to a list.
    List,
    /// Any value. It stays in the interpreter's register.
    Boxed,
}

impl Kind {
    #[inline]
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Number(Number::Small(_)) => Self::Integer,
            Value::Number(Number::Decimal(_, places @ 1..)) => Self::Decimal(*places),
            Value::Number(Number::Double(_)) => Self::Double,
            Value::Bool(_) => Self::Bool,
            Value::List(_) => Self::List,
            _ => [Self::Unsigned, Self::Character]
                .into_iter()
                .find(|kind| kind.bits_of(value).is_some())
                .unwrap_or(Self::Boxed),
        }
    }

    /// The kind of an exact number with this many places.
    pub fn with_places(places: u8) -> Self {
        if places == 0 {
            Self::Integer
        } else {
            Self::Decimal(places)
        }
    }

    /// How many places it has, if it is an integer or a decimal.
    pub fn places(self) -> Option<u8> {
        match self {
            Self::Integer => Some(0),
            Self::Decimal(places) => Some(places),
            _ => None,
        }
    }

    /// The kind that is likely to hold the values of both.
    #[inline]
    pub fn join(self, other: Self) -> Self {
        match (self, other, self.places().zip(other.places())) {
            _ if self == other => self,
            (.., Some((a, b))) => Self::Decimal(a.max(b)),
            (Self::Integer, Self::Unsigned, _) | (Self::Unsigned, Self::Integer, _) => {
                Self::Unsigned
            }
            _ => Self::Boxed,
        }
    }

    /// The bits that stand for `value`, if it is of this kind, and this is not a list or boxed.
    #[inline(always)]
    pub fn bits_of(self, value: &Value) -> Option<i64> {
        match (self, value) {
            (Self::Integer, Value::Number(Number::Small(integer))) => Some(*integer),
            (Self::Bool, Value::Bool(truth)) => Some(i64::from(*truth)),
            (Self::Double, Value::Number(Number::Double(double))) => Some(double.to_bits() as i64),
            (Self::Decimal(wanted), Value::Number(number)) => {
                let (digits, places) = match *number {
                    Number::Small(integer) => (integer, 0),
                    Number::Decimal(digits, places @ 1..) => (digits, places),
                    _ => return None,
                };
                digits.checked_mul(power_of_ten(wanted.checked_sub(places)?))
            }
            (Self::Unsigned, Value::Number(Number::Small(integer @ 0..))) => Some(*integer),
            (Self::Unsigned, Value::Number(number @ Number::Large(_))) => {
                u64::try_from(&*number.integer().ok()?)
                    .ok()
                    .map(u64::cast_signed)
            }
            (Self::Character, Value::Text(text)) if text.char_count() == 1 => {
                text.chars().next().map(|character| character as i64)
            }
            _ => None,
        }
    }

    /// The value that `bits` stand for, under the same condition.
    #[inline(always)]
    pub fn value_of(self, bits: i64) -> Value {
        match self {
            Self::Integer => bits.into(),
            Self::Unsigned => bits.cast_unsigned().into(),
            Self::Decimal(places) => {
                Number::from_decimal(bits, places).map_or(Value::Null, Value::Number)
            }
            // Adding zero turns a negative zero, which no number is, into zero.
            Self::Double => Number::Double(f64::from_bits(bits as u64) + 0.0).into(),
            Self::Bool => (bits as u8 != 0).into(),
            Self::Character => char::from_u32(bits as u32).map_or(Value::Null, Value::from),
            Self::List | Self::Boxed => Value::Null,
        }
    }
}

#[inline]
pub(super) fn power_of_ten(exponent: u8) -> i64 {
    10i64.pow(exponent.into())
}
