//! Signs, comparisons and roundings: the questions that refine a real until they are settled.

use std::cmp::Ordering;
use std::f64::consts::LOG2_10;
use std::rc::Rc;

use dashu_base::Signed;
use dashu_int::IBig;

use super::recipe::Recipe;
use super::{Operation, Real};
use crate::value::number::math::check_estimate;
use crate::value::number::{MathContext, Number, NumberError, Ratio, Result, Rounding};

/// Equal numbers agree to this many bits, 1,000 digits, beyond what their sizes call for.
const AGREEMENT_BITS: usize = 3_322;

/// Numbers without recipes can be equal only while they hold this many bits, 25 digits.
const CONVERGED_BITS: usize = 83;

/// Such a number counts as lying on a rounding's boundary only if its error is this many bits below
/// the last place.
const TIE_BITS: f64 = 32.0;

/// The bits, beyond what their sizes call for, at which numbers known to differ are given up on.
const SEARCH_BITS: usize = 1 << 22;

/// Whether two numbers have the same recipe, by a quick test that may miss it.
fn are_twins(a: &Number, b: &Number) -> bool {
    match (a, b) {
        (Number::Real(a), Number::Real(b)) => {
            Rc::ptr_eq(a, b)
                || a.recipe().zip(b.recipe()).is_some_and(|(a, b)| {
                    (a.operation, a.steps) == (b.operation, b.steps)
                        && a.steps < 64
                        && a.operands
                            .iter()
                            .zip(&b.operands)
                            .all(|(a, b)| are_twins(a, b))
                })
        }
        (Number::Large(a), Number::Large(b)) => a.0 == b.0,
        _ => a.inline_cmp(b) == Some(Ordering::Equal),
    }
}

impl Real {
    /// How the true value compares with 0.
    pub(in crate::value::number) fn sign(self: &Rc<Self>, math: MathContext) -> Result<Ordering> {
        loop {
            if let Some(sign) = self.ball().sign() {
                return Ok(sign);
            }
            let recipe = self.recipe().ok_or(NumberError::LostDigits)?;
            let [a, b] = &recipe.operands;
            if recipe.operation == Operation::Sub && are_twins(a, b) {
                return Ok(Ordering::Equal);
            }
            let (bits, scale) = (self.bits()?, recipe.scale as usize);
            let mut next = 2 * bits;
            if recipe.class.is_known_nonzero() {
                if bits > SEARCH_BITS + 2 * scale {
                    return Err(NumberError::TooClose);
                }
            } else {
                // A series cancels to a power of its argument, so a size counts several times over.
                let needed = AGREEMENT_BITS
                    + match self.is_fraction() {
                        true => scale,
                        false => 4 * scale + (4 * scale).min(1 << 15),
                    };
                let shortfall = needed as f64 + self.ball().radius.log2();
                if bits >= needed && shortfall <= 0.0 {
                    return Ok(Ordering::Equal);
                }
                let enough = (bits as f64 + shortfall).max(needed as f64) + 64.0;
                next = next.min((enough as usize).max(bits + bits / 8));
            }
            self.refine(next, math)?;
        }
    }

    /// Refines a number that is not 0 until `bits` leading bits hold, if it has a recipe.
    pub(in crate::value::number) fn hold(
        self: &Rc<Self>,
        bits: usize,
        math: MathContext,
    ) -> Result<()> {
        while self.is_refinable() && !self.ball().holds(bits) {
            let shortfall = bits as f64 - self.ball().accuracy().max(0.0);
            self.narrow(shortfall, math)?;
        }
        Ok(())
    }

    /// The true value times ten to the `places`, rounded to an integer.
    pub(in crate::value::number) fn round_at(
        self: &Rc<Self>,
        places: i64,
        rounding: Rounding,
        math: MathContext,
    ) -> Result<IBig> {
        loop {
            if self.ball().holds(2) {
                check_estimate(self.ball().mid.log2() + places as f64 * LOG2_10)?;
            }
            let error = self.ball().error_at(places);
            if error < -1.5 {
                break;
            }
            self.narrow(error + 16.0, math)?;
        }
        let [low, high] = math.round_ends(&self.ball(), places, rounding)?;
        if low == high {
            return Ok(low);
        }
        if !self.is_refinable() && self.ball().error_at(places) > -TIE_BITS {
            return Err(NumberError::LostDigits);
        }
        let tenths = match rounding {
            Rounding::Floor => &high * 10,
            Rounding::Trunc if high.is_positive() => &high * 10,
            Rounding::Ceil | Rounding::Trunc => &low * 10,
            Rounding::Nearest => &low * 10 + 5,
        };
        let boundary = Number::from(Ratio::decimal(tenths, -places - 1, math)?);
        match Number::Real(self.clone()).compare_reals(&boundary, math)? {
            Ordering::Less => Ok(low),
            Ordering::Equal => boundary.round_at(places, rounding, math),
            Ordering::Greater => Ok(high),
        }
    }
}

impl Number {
    /// The order of two numbers, one of them a real and neither a double.
    pub(in crate::value::number) fn compare_reals(
        &self,
        other: &Self,
        math: MathContext,
    ) -> Result<Ordering> {
        let ((a, a_radius), (b, b_radius)) = (self.rough(), other.rough());
        let gap = a - b;
        if gap
            .abs()
            .exceeds((a_radius + b_radius) * 2.0 + a.abs() * 1e-14)
        {
            return Ok(gap.sign().total_cmp(&0.0));
        }
        if are_twins(self, other) {
            return Ok(Ordering::Equal);
        }
        // The difference does not outlive this call, so the bounds on recipes do not apply.
        let difference = match Recipe::new(Operation::Sub, [self, other], math) {
            Some(recipe) => recipe.run(math)?,
            None => Operation::Sub.without_recipe([self, other], math)?,
        };
        let has_converged = |number: &Self| number.ball(2 * CONVERGED_BITS).holds(CONVERGED_BITS);
        match difference.signum(math) {
            Err(NumberError::LostDigits) if has_converged(self) && has_converged(other) => {
                Ok(Ordering::Equal)
            }
            order => order,
        }
    }
}
