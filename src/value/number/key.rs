//! Numbers as the keys of maps.

use std::hash::Hasher;

use super::{MathContext, Number, Result};

impl Number {
    /// Adds the number to a hash, in such a way that equal numbers add the same.
    #[inline]
    pub fn hash_key(&self, hasher: &mut impl Hasher, _: MathContext) -> Result<()> {
        match *self {
            Self::Small(integer) => hasher.write_i64(integer),
            _ => hasher.write_u64(self.to_f64().to_bits()),
        }
        Ok(())
    }
}
