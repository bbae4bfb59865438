//! Constants, each kept at the most bits that it has been asked for.

use std::cell::RefCell;
use std::thread::LocalKey;

use dashu_int::IBig;

use super::Float;
use super::series::TermRun;

type Cache = RefCell<(usize, Float)>;

thread_local! {
    static PI: Cache = const { RefCell::new((0, Float::ZERO)) };
    static LN2: Cache = const { RefCell::new((0, Float::ZERO)) };
}

/// Enough that a constant rounds the same way whatever was asked for earlier.
const SPARE_BITS: usize = 64;

fn cached(cache: &'static LocalKey<Cache>, bits: usize, compute: fn(usize) -> Float) -> Float {
    cache.with_borrow_mut(|(known, value)| {
        if *known < bits {
            *value = compute(bits + 2 * SPARE_BITS);
            *known = bits + SPARE_BITS;
        }
        value.rounded(bits)
    })
}

impl Float {
    pub fn pi(bits: usize) -> Self {
        cached(&PI, bits, |bits| {
            let TermRun { denom, sum, .. } = TermRun::of(0..bits as u64 / 47 + 2, &chudnovsky);
            let factor = Self::from(10_005).sqrt(bits).mul(&426_880.into(), bits);
            factor
                .mul(&Self::from_integer(&denom, bits), bits)
                .div(&Self::from_integer(&sum, bits), bits)
        })
    }

    pub fn ln2(bits: usize) -> Self {
        cached(&LN2, bits, |bits| Self::ONE.ln_1p(bits))
    }
}

/// A term of the Chudnovsky series, each of which is worth 47 bits.
fn chudnovsky(k: u64) -> TermRun {
    let k = i128::from(k);
    let (numer, denom) = match k {
        0 => (IBig::ONE, IBig::ONE),
        _ => (
            IBig::from(-(6 * k - 5) * (2 * k - 1) * (6 * k - 1)),
            IBig::from(k.pow(3)) * (640_320u64.pow(3) / 24),
        ),
    };
    let sum = &numer * (13_591_409 + 545_140_134 * k);
    TermRun { numer, denom, sum }
}
