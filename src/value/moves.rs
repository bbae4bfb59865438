//! Quick ways to move values about, for the engine's inner loops.
//!
//! A value is written in parts: its kind, and then its fields. To copy it whole just after that
//! stalls the processor, so these move it in the same parts. They also make no call to free a value
//! that holds no memory.

use super::number::NumberError;
use super::{Number, Value};
use crate::diagnostic;

impl Value {
    /// Makes it null.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        match self {
            Self::Null
            | Self::Bool(_)
            | Self::Number(Number::Small(_) | Number::Decimal(..) | Number::Double(_)) => {
                std::mem::forget(self.take());
            }
            _ => *self = Self::Null,
        }
    }

    /// Moves the value into `target`, and leaves nothing to free.
    #[inline(always)]
    pub(crate) fn move_to(&mut self, target: &mut Self) {
        target.clear();
        let mut store = |value| std::mem::forget(std::mem::replace(target, value));
        match *self {
            Self::Number(Number::Small(integer)) => store(Number::Small(integer).into()),
            Self::Number(Number::Double(double)) => store(Number::Double(double).into()),
            Self::Number(Number::Decimal(digits, places)) => {
                store(Number::Decimal(digits, places).into());
            }
            Self::Bool(truth) => store(Self::Bool(truth)),
            Self::Text(ref mut text) => {
                store(Self::Text(text.take()));
                std::mem::forget(self.take());
            }
            Self::List(_) => match self.take() {
                Self::List(list) => store(Self::List(list)),
                other => std::mem::forget(other),
            },
            _ => store(self.take()),
        }
    }

    /// The same, for a copy.
    #[inline(always)]
    pub(crate) fn copy_to(&self, target: &mut Self) {
        let mut copy = match *self {
            Self::Number(Number::Small(integer)) => return Self::from(integer).move_to(target),
            Self::Text(ref text) => Self::Text(text.clone()),
            _ => self.clone(),
        };
        copy.move_to(target);
        std::mem::forget(copy);
    }

    /// Takes on a result, unless it is an error.
    #[inline(always)]
    pub(crate) fn set(&mut self, mut result: diagnostic::Result<Self>) -> diagnostic::Result<()> {
        let Ok(value) = &mut result else {
            return result.map(drop);
        };
        value.move_to(self);
        std::mem::forget(result);
        Ok(())
    }

    /// Takes on the result of arithmetic. `None` if that may be of another kind, as `-1 sqrt` is.
    #[inline(always)]
    pub(crate) fn set_number(
        &mut self,
        result: Result<Number, NumberError>,
    ) -> Option<diagnostic::Result<()>> {
        match result {
            Ok(Number::Small(integer)) => Self::from(integer).move_to(self),
            Ok(Number::Double(double)) => Self::from(Number::Double(double)).move_to(self),
            Ok(Number::Decimal(digits, places)) => {
                Self::from(Number::Decimal(digits, places)).move_to(self);
            }
            Ok(number) => *self = number.into(),
            Err(NumberError::Domain(_)) => return None,
            Err(error) => return Some(Err(error.into())),
        }
        Some(Ok(()))
    }

    /// Moves it onto the end of `stack`.
    #[inline(always)]
    pub(crate) fn move_onto(&mut self, stack: &mut Vec<Self>) {
        self.move_to(stack.push_mut(Self::Null));
    }
}

/// The same as `Vec::truncate`.
#[inline(always)]
pub(crate) fn truncate(stack: &mut Vec<Value>, length: usize) {
    while let Some(last) = stack.get_mut(length..).and_then(<[_]>::last_mut) {
        last.clear();
        std::mem::forget(stack.pop());
    }
}
