//! The error of a number that has no recipe.
//!
//! Rigorous bounds grow exponentially on a stable orbit, since they let no errors cancel. So each
//! step makes up errors of its own, and later steps carry them with their signs, to first order.

use std::cell::Cell;

use dashu_base::Sign;

use super::ball::Ball;
use super::evaluation::Evaluation;
use crate::value::number::float::Wide;

/// How much larger than a step's worst rounding error its random errors are. Two random sums
/// seldom both fall this far short of the true one.
const MARGIN: f64 = 32.0;

/// Two random errors, and one that always leans away from zero, as in a sum of like terms.
#[derive(Clone, Copy, Debug)]
pub struct Noise(pub [Wide; 3]);

/// Two numbers with random signs, each of a size from 1/2 to 1.
#[inline]
fn draw() -> [f64; 2] {
    thread_local!(static STATE: Cell<u64> = const { Cell::new(0) });
    // Wang Yi's wyrand.
    let state = STATE.get().wrapping_add(0xa076_1d64_78bd_642f);
    STATE.set(state);
    let (low, high) = state.carrying_mul(state ^ 0xe703_7ed1_a0b4_28db, 0);
    let bits = low ^ high;
    const SIGN_AND_FRACTION: u64 = 1 << 63 | ((1 << 52) - 1);
    [bits, bits.rotate_left(32)]
        .map(|bits| f64::from_bits(bits & SIGN_AND_FRACTION | 0.5f64.to_bits()))
}

impl Noise {
    /// An error of the size given, unrelated to any other.
    pub fn of_size(radius: Wide) -> Self {
        let [a, b] = draw();
        Self([radius * a, radius * b, radius])
    }

    /// What each error gains, for each unit of rounding error in a result that has this `sign`.
    #[inline]
    pub fn shares(sign: f64) -> [f64; 3] {
        let [a, b] = draw();
        [a * MARGIN, b * MARGIN, sign]
    }

    /// The errors, if they are of moderate size.
    #[inline]
    pub fn to_plain(self) -> Option<[f64; 3]> {
        let [a, b, c] = self.0;
        Some([a.to_plain()?, b.to_plain()?, c.to_plain()?])
    }

    /// The error of a result. An operand without noise has a rigorous radius instead.
    #[inline]
    pub fn after(
        evaluation: &Evaluation,
        operands: &[Ball; 2],
        noises: [Option<&Self>; 2],
    ) -> Self {
        let mut carried = [Wide::ZERO; 3];
        let (mut rounding, mut second_order) = (evaluation.value.radius, Wide::ZERO);
        for ((slope, operand), noise) in evaluation.slopes.iter().zip(operands).zip(noises) {
            if operand.radius.is_zero() {
                continue;
            }
            if !slope.spread.is_zero() {
                second_order = second_order + slope.spread * operand.radius;
            }
            match noise {
                Some(noise) => {
                    for (total, sample) in carried.iter_mut().zip(noise.0) {
                        *total = *total + slope.at_mid * sample;
                    }
                }
                None => rounding = rounding + slope.at_mid.abs() * operand.radius,
            }
        }
        let own = rounding + second_order * MARGIN.recip();
        let shares = Self::shares(1.0 * Sign::from(evaluation.value.mid.is_negative()));
        Self([0, 1, 2].map(|index| carried[index] + own * shares[index]))
    }

    /// How far off the number is taken to be.
    #[inline]
    pub fn radius(&self) -> Wide {
        let [a, b, c] = self.0.map(Wide::abs);
        a.max(b).max(c)
    }
}
