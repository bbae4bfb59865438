//! Estimates, in nanoseconds, of work on big numbers. Lengths are in machine words.

/// Work estimated below this is not worth copying its operands for another thread.
pub(super) const BRIEF: u64 = 10_000_000;

/// One pass over an integer: a copy, a sum, a shift.
pub(super) fn pass(words: usize) -> u64 {
    30 + 2 * words as u64
}

pub(super) fn product(a: usize, b: usize) -> u64 {
    let (short, long) = (a.min(b) as u64, a.max(b) as u64);
    let per_word = match short {
        0..64 => short / 2 + 1,
        _ => (4 * short.isqrt()).min(26 * u64::from(short.ilog2())),
    };
    20 + long * per_word
}

pub(super) fn square(words: usize) -> u64 {
    product(words, words)
}

pub(super) fn quotient(dividend: usize, divisor: usize) -> u64 {
    4 * product(dividend.saturating_sub(divisor) + 1, divisor)
}

pub(super) fn root(words: usize, degree: usize) -> u64 {
    square(words) * if degree == 2 { 1 } else { 4 }
}

pub(super) fn gcd(a: usize, b: usize) -> u64 {
    let short = a.min(b) as u64;
    4 * product(a, b) + (short * (200 + short)).min(2000 * short + 150 * square(short as usize))
}

pub(super) fn modular_inverse(words: usize) -> u64 {
    words as u64 * (600 + 4 * words as u64)
}

/// One bit of the exponent of a modular power.
pub(super) fn modular_step(words: usize) -> u64 {
    4 * square(words)
}

/// Converting an integer to or from digits in `base`.
pub(super) fn conversion(words: usize, base: u32) -> u64 {
    match base {
        10 => 4 * square(words),
        _ => 64 * words as u64,
    }
}

/// This many multiplications of floats of `bits`.
#[inline]
pub(super) fn float_products(count: u64, bits: usize) -> u64 {
    count * square(bits / 64)
}

/// An exponential, a logarithm or a circular function to `bits`.
#[inline]
pub(super) fn elementary(bits: usize) -> u64 {
    float_products(u64::from(bits.ilog2()).pow(2) * 2 / 3, bits)
}
