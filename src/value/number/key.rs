//! Numbers as the keys of maps.

use std::hash::{Hash, Hasher};

use super::{MathContext, Number, Result, Rounding, Settings};

/// The decimal places that are hashed. Numbers without recipes are equal within their error, so
/// their hash must not look much further.
const PLACES: i64 = 18;

/// The digits that are hashed of a part too small for those places.
const TINY_DIGITS: u32 = 9;

impl Number {
    /// Adds the number to a hash, in such a way that equal numbers of any kinds add the same.
    #[inline(always)]
    pub fn hash_key(&self, hasher: &mut impl Hasher, math: MathContext) -> Result<()> {
        match *self {
            Self::Small(integer) => hasher.write_i64(integer),
            _ => self.hash_rounded(hasher, math)?,
        }
        Ok(())
    }

    /// Hashes the nearest integer, and a rounding of what is left.
    #[inline(never)]
    fn hash_rounded(&self, hasher: &mut impl Hasher, math: MathContext) -> Result<()> {
        let number = self.without_double();
        let whole = number.round(Rounding::Nearest, math)?;
        match whole {
            Self::Small(integer) => hasher.write_i64(integer),
            _ => whole.integer()?.hash(hasher),
        }
        let rest = number.sub(&whole, math)?;
        let digits = rest.round_at(PLACES, Rounding::Nearest, math)?;
        if !digits.is_zero() {
            digits.hash(hasher);
        } else if number.compare(&whole, math)?.is_ne() {
            let settings = &Settings {
                precision: TINY_DIGITS,
                ..*math.settings
            };
            rest.significant_digits(MathContext { settings, ..math })?
                .hash(hasher);
        }
        Ok(())
    }
}
