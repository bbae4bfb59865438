//! Equality, order, and the hash that agrees with them.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hasher};
use std::rc::Rc;
use std::sync::LazyLock;

use foldhash::fast::RandomState;

use super::{Context, Form, Number, Value};
use crate::diagnostic::{Diagnostic, Result};

/// It differs from run to run, so that keys cannot be chosen to collide.
static HASH_SEED: LazyLock<RandomState> = LazyLock::new(RandomState::default);

impl Value {
    /// The language's `==`: values of different kinds are unequal.
    #[inline(always)]
    pub fn equals(&self, other: &Self, context: &Context) -> Result<bool> {
        match (self, other) {
            (Self::Number(Number::Small(a)), Self::Number(Number::Small(b))) => Ok(a == b),
            (Self::Text(a), Self::Text(b)) if a.len() < 4096 => Ok(a == b),
            (Self::List(a), Self::List(b))
                if a.len() < 512
                    && a.len() == b.len()
                    && let (Some(a), Some(b)) = (a.integers(), b.integers()) =>
            {
                Ok(a.iter().eq(b.iter()))
            }
            _ => self.equals_in_general(other, context),
        }
    }

    fn equals_in_general(&self, other: &Self, context: &Context) -> Result<bool> {
        match (self, other) {
            (Self::Null, Self::Null) => Ok(true),
            (Self::Bool(a), Self::Bool(b)) => Ok(a == b),
            (Self::Number(_), Self::Number(_)) | (Self::Text(_), Self::Text(_)) => {
                Ok(self.compare(other, context)?.is_eq())
            }
            (Self::List(a), Self::List(b)) => {
                if a.0.is_same(&b.0) || a.len() != b.len() || a.weight() != b.weight() {
                    return Ok(a.0.is_same(&b.0));
                }
                a.charge_walk(context.budget())?;
                if let (Some(a), Some(b)) = (a.integers(), b.integers()) {
                    return Ok(*a == *b);
                }
                all(a.iter().zip(b.iter()).map(|(a, b)| a.equals(&b, context)))
            }
            (Self::Map(a), Self::Map(b)) if a.len() == b.len() => {
                self.charge_walk(context.budget())?;
                all(a.iter().map(|(key, value)| match b.get(&key, context)? {
                    Some(other) => value.equals(&other, context),
                    None => Ok(false),
                }))
            }
            (Self::Object(object), Self::Object(_)) => object.equals(other, context),
            _ => Ok(false),
        }
    }

    /// Whether no program can tell two values apart, as it can `2` and `2 float`, which are equal.
    #[inline]
    pub fn is_identical(&self, other: &Self, context: &Context) -> Result<bool> {
        let identical = |(a, b): (Self, Self)| a.is_identical(&b, context);
        match (self, other) {
            (Self::Number(Number::Small(a)), Self::Number(Number::Small(b))) => Ok(a == b),
            (Self::List(a), Self::List(b)) if a.0.is_same(&b.0) => Ok(true),
            (Self::Map(a), Self::Map(b)) if a.0.is_same(&b.0) => Ok(true),
            (Self::Object(a), Self::Object(b)) if Rc::ptr_eq(a, b) => Ok(true),
            (Self::Number(Number::Real(a)), Self::Number(Number::Real(b))) if Rc::ptr_eq(a, b) => {
                Ok(true)
            }
            (Self::List(a), Self::List(b)) if a.len() == b.len() => {
                self.charge_walk(context.budget())?;
                all(a.iter().zip(b.iter()).map(identical))
            }
            (Self::Map(a), Self::Map(b)) if a.len() == b.len() => {
                self.charge_walk(context.budget())?;
                all(a
                    .iter()
                    .zip(b.iter())
                    .flat_map(|(a, b)| [(a.0, b.0), (a.1, b.1)])
                    .map(identical))
            }
            (Self::Number(a), Self::Number(b)) if !a.is_approximate() && !b.is_approximate() => {
                self.equals(other, context)
            }
            (Self::Number(_), Self::Number(_)) | (Self::Object(_), Self::Object(_)) => {
                Ok(self.to_form(Form::Source, context)? == other.to_form(Form::Source, context)?)
            }
            _ => self.equals(other, context),
        }
    }

    /// The language's order. It is an error if the values have none between them.
    #[inline]
    pub fn compare(&self, other: &Self, context: &Context) -> Result<Ordering> {
        self.order(other, context, &|a, b| {
            let (a, b) = (a.describe(), b.describe());
            Err(Diagnostic::new(format!(
                "there is no order between {a} and {b}"
            )))
        })
    }

    /// An order on values of any kinds, which keeps each kind together. Those of one kind that
    /// have no order between them count as equal.
    pub fn compare_by_kind(&self, other: &Self, context: &Context) -> Result<Ordering> {
        self.order(other, context, &|a, b| {
            Ok((a.rank(), a.kind()).cmp(&(b.rank(), b.kind())))
        })
    }

    #[inline]
    fn order(
        &self,
        other: &Self,
        context: &Context,
        unordered: &dyn Fn(&Self, &Self) -> Result<Ordering>,
    ) -> Result<Ordering> {
        let order = match (self, other) {
            (Self::Number(a), Self::Number(b)) => Some(a.compare(b, context.math)?),
            (Self::Bool(a), Self::Bool(b)) => Some(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => {
                context.charge_bytes(a.len().min(b.len()) / 16)?;
                Some(a.cmp(b))
            }
            (Self::List(a), Self::List(b)) => {
                if let (Some(a), Some(b)) = (a.integers(), b.integers()) {
                    context.charge_bytes(a.len().min(b.len()))?;
                    return Ok(a.cmp(&b));
                }
                let lighter = if a.weight() < b.weight() { a } else { b };
                lighter.charge_walk(context.budget())?;
                for (a, b) in a.iter().zip(b.iter()) {
                    let order = a.order(&b, context, unordered)?;
                    if order.is_ne() {
                        return Ok(order);
                    }
                }
                Some(a.len().cmp(&b.len()))
            }
            (Self::Object(a), _) => a.compare(other, context)?,
            (_, Self::Object(b)) => b.compare(self, context)?.map(Ordering::reverse),
            _ => None,
        };
        order.map_or_else(|| unordered(self, other), Ok)
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Number(_) => 0,
            Self::Bool(_) => 1,
            Self::Text(_) => 2,
            Self::List(_) => 3,
            _ => 4,
        }
    }

    /// The hash of a map's key. Equal values have the same.
    #[inline(always)]
    pub fn hash_key(&self, context: &Context) -> Result<u64> {
        let mut hasher = HASH_SEED.build_hasher();
        match self {
            Self::Number(number) => number.hash_key(&mut hasher, context.math)?,
            Self::Text(text) if text.len() < 4096 => hasher.write(text.as_bytes()),
            _ => self.hash(&mut hasher, context)?,
        }
        Ok(hasher.finish())
    }

    /// Adds the value to a hash, in such a way that equal values add the same.
    pub fn hash<H: Hasher + ?Sized>(&self, mut hasher: &mut H, context: &Context) -> Result<()> {
        self.charge_walk(context.budget())?;
        match self {
            Self::Null => hasher.write_u8(2),
            Self::Bool(truth) => hasher.write_u8(u8::from(*truth)),
            Self::Number(number) => number.hash_key(&mut hasher, context.math)?,
            Self::Text(text) => {
                context.charge_bytes(text.len() / 8)?;
                hasher.write(text.as_bytes());
            }
            Self::List(list) => {
                hasher.write_usize(list.len());
                if let Some(integers) = list.integers() {
                    let mut numbers = integers.iter().map(|&integer| Number::Small(integer));
                    return Ok(numbers
                        .try_for_each(|number| number.hash_key(&mut hasher, context.math))?);
                }
                list.visit(|_, item| item.hash(hasher, context))?;
            }
            Self::Map(map) => {
                // A sum, since equality ignores the order of the entries.
                let mut total = 0u64;
                for (key, value) in map.iter() {
                    let hashes = (key.hash_key(context)?, value.hash_key(context)?);
                    total = total.wrapping_add(HASH_SEED.hash_one(hashes));
                }
                hasher.write_u64(total);
            }
            Self::Object(object) => object.hash(&mut hasher, context)?,
        }
        Ok(())
    }
}

/// Whether every test passes, stopping at the first that does not.
fn all(mut tests: impl Iterator<Item = Result<bool>>) -> Result<bool> {
    tests
        .find(|test| !matches!(test, Ok(true)))
        .unwrap_or(Ok(true))
}
