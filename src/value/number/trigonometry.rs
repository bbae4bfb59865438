//! Circular functions and their inverses, in radians and degrees.

use dashu_base::RemEuclid;
use dashu_int::IBig;

use super::approx::Precision;
use super::math::product_nanos;
use super::{Angle, Float, MathContext, Number, NumberError, Result, Rounding};

/// The largest approximate angle.
const MAX_APPROXIMATE_ANGLE: i64 = 1_000_000_000_000_000;

/// An angle, as whole quarter turns and at most half of one more in either direction.
struct Reduced {
    quarters: u8,
    radians: Float,
    /// The rest in degrees, if that is an exact integer.
    degrees: Option<i64>,
}

impl Reduced {
    fn new(quarters: &IBig, radians: Float, degrees: Option<i64>) -> Self {
        let quarters = u8::try_from(quarters.rem_euclid(IBig::from(4))).unwrap_or(0);
        Self {
            quarters,
            radians,
            degrees,
        }
    }

    /// The sine after `turns` more quarter turns, given the versine of the rest.
    fn sine(&self, turns: u8, versine: &Float, bits: usize) -> Float {
        let quarters = self.quarters + turns;
        let value = if quarters.is_multiple_of(2) {
            versine
                .sine_squared(bits)
                .sqrt(bits)
                .negated_if(self.radians.is_negative())
        } else {
            Float::ONE.sub(versine, bits)
        };
        value.negated_if(quarters % 4 >= 2)
    }

    /// Twice the sine after `turns` more quarter turns, if that is rational (Niven's theorem).
    fn rational_sine(&self, turns: u8) -> Option<i64> {
        match (90 * i64::from(self.quarters + turns) + self.degrees?).rem_euclid(360) {
            0 | 180 => Some(0),
            30 | 150 => Some(1),
            90 => Some(2),
            210 | 330 => Some(-1),
            270 => Some(-2),
            _ => None,
        }
    }
}

/// The nearest count of `unit`s in `x`, and what is left over.
fn split(x: &Float, unit: &Float, bits: usize) -> (IBig, Float) {
    let rough = x.top().max(0) as usize + 16;
    let count = x.rounded(rough).div(&unit.rounded(rough), rough).nearest();
    let rest = x.sub(&unit.mul(&Float::from_integer(&count, bits), bits), bits);
    (count, rest)
}

fn to_radians(degrees: &Float, bits: usize) -> Float {
    degrees.mul(&Float::pi(bits), bits).div(&180.into(), bits)
}

impl Number {
    /// Half a turn, in radians.
    pub fn pi(math: MathContext) -> Result<Self> {
        math.evaluate(&[], |p| 15 * p.step_nanos(), |bits| Ok(Float::pi(bits)))
    }

    /// The sine.
    pub fn sin(&self, math: MathContext) -> Result<Self> {
        self.sine(0, math)
    }

    /// The cosine.
    pub fn cos(&self, math: MathContext) -> Result<Self> {
        self.sine(1, math)
    }

    /// The tangent.
    pub fn tan(&self, math: MathContext) -> Result<Self> {
        let angle = self.reduced(math)?;
        let upright = angle.quarters % 2 == 1;
        if upright && angle.radians.is_zero() {
            return Err(NumberError::Domain(
                "there is no tangent where the cosine is 0",
            ));
        }
        if let Some(degrees @ (-45 | 0 | 45)) = angle.degrees {
            return Ok(Self::Small(if upright { -degrees } else { degrees } / 45));
        }
        math.evaluate(&[self], Precision::function_nanos, |bits| {
            let versine = angle.radians.versine(bits);
            Ok(angle
                .sine(0, &versine, bits)
                .div(&angle.sine(1, &versine, bits), bits))
        })
    }

    /// The angle from -90 to 90 degrees that has this sine.
    pub fn asin(&self, math: MathContext) -> Result<Self> {
        angle(&[self], self.arcsine_degrees(), math, |bits| {
            Ok(self.float(bits).atan2(&self.other_leg(bits, math)?, bits))
        })
    }

    /// The angle from 0 to 180 degrees that has this cosine.
    pub fn acos(&self, math: MathContext) -> Result<Self> {
        angle(
            &[self],
            self.arcsine_degrees().map(|degrees| 90 - degrees),
            math,
            |bits| Ok(self.other_leg(bits, math)?.atan2(&self.float(bits), bits)),
        )
    }

    /// The angle between -90 and 90 degrees that has this tangent.
    pub fn atan(&self, math: MathContext) -> Result<Self> {
        self.atan2(&Self::Small(1), math)
    }

    /// The angle of the point at this height, above -180 degrees and up to 180.
    pub fn atan2(&self, x: &Self, math: MathContext) -> Result<Self> {
        let (up, right) = (self.signum() as i64, x.signum() as i64);
        let degrees = match (up, right) {
            (0, 0) => return Err(NumberError::Domain("the point (0, 0) has no angle")),
            _ if self.is_approximate() || x.is_approximate() => None,
            (0, _) => Some(90 - 90 * right),
            (_, 0) => Some(90 * up),
            _ => self
                .abs(math)?
                .compare(&x.abs(math)?, math)?
                .is_eq()
                .then_some((90 - 45 * right) * up),
        };
        angle(&[self, x], degrees, math, |bits| {
            Ok(self.float(bits).atan2(&x.float(bits), bits))
        })
    }

    fn sine(&self, turns: u8, math: MathContext) -> Result<Self> {
        let angle = self.reduced(math)?;
        if let Some(twice) = angle.rational_sine(turns) {
            return Self::Small(twice).div(&Self::Small(2), math);
        }
        math.evaluate(&[self], Precision::function_nanos, |bits| {
            Ok(angle.sine(turns, &angle.radians.versine(bits), bits))
        })
    }

    fn reduced(&self, math: MathContext) -> Result<Reduced> {
        let bits = math.precision_of(&[self]).working_bits();
        if let Some(approx) = self.as_approx() {
            return reduce_approximate(&approx.value, approx.precision, math);
        }
        if math.settings.angle == Angle::Deg || self.signum().is_eq() {
            let within_turn = self.rem(&Self::Small(360), math)?;
            let quarter = Self::Small(90);
            let quarters = within_turn
                .div(&quarter, math)?
                .round(Rounding::Nearest, math)?;
            let rest = within_turn.sub(&quarters.mul(&quarter, math)?, math)?;
            let radians = to_radians(&rest.float(bits), bits);
            return Ok(Reduced::new(&*quarters.integer()?, radians, rest.to_i64()));
        }
        self.reduce_radians(bits, math)
    }

    /// Takes more and more bits of pi, until enough of them survive the subtraction.
    fn reduce_radians(&self, bits: usize, math: MathContext) -> Result<Reduced> {
        let ratio = self.ratio()?;
        let top = ratio.log2().ceil() as i64;
        if top < 0 {
            return Ok(Reduced::new(&IBig::ZERO, self.float(bits), None));
        }
        let mut lost = 24;
        loop {
            let wide = bits + top as usize + lost + 8;
            let nanos = 30 * product_nanos(wide / 64, wide / 64);
            let (quarters, rest) = math.run(
                nanos,
                [&ratio.numer, &ratio.denom],
                move |[numer, denom]| {
                    split(
                        &Float::from_terms(numer, denom, wide),
                        &Float::pi(wide).scaled(-1),
                        wide,
                    )
                },
            )?;
            if rest.top() > -(lost as i64) {
                return Ok(Reduced::new(&quarters, rest.rounded(bits), None));
            }
            lost *= 4;
        }
    }

    /// The arcsine in degrees, if that is rational.
    fn arcsine_degrees(&self) -> Option<i64> {
        match self.lowest_terms()? {
            (sign @ -1..=1, 1) => Some(90 * sign),
            (sign @ (-1 | 1), 2) => Some(30 * sign),
            _ => None,
        }
    }

    /// The other leg of a right triangle that has this leg and a hypotenuse of 1.
    fn other_leg(&self, bits: usize, math: MathContext) -> Result<Float> {
        let excess = self.abs(math)?.minus_one(bits, math)?;
        if excess.signum().is_gt() {
            return Err(NumberError::Domain(
                "a sine or cosine lies between -1 and 1",
            ));
        }
        Ok(excess.mul(&excess.add(&Float::TWO, bits), bits).sqrt(bits))
    }
}

fn reduce_approximate(angle: &Float, precision: Precision, math: MathContext) -> Result<Reduced> {
    if angle
        .clone()
        .abs()
        .compare(&MAX_APPROXIMATE_ANGLE.into())
        .is_gt()
    {
        return Err(NumberError::AngleTooLarge);
    }
    math.charge(15 * precision.step_nanos())?;
    let bits = precision.working_bits();
    let wide = bits + 64;
    let (quarters, mut rest) = match math.settings.angle {
        Angle::Rad => split(angle, &Float::pi(wide).scaled(-1), wide),
        Angle::Deg => split(angle, &90.into(), wide),
    };
    // At a low precision, the rounding error of a large angle spans whole turns.
    if rest.top() < -20 && precision.is_noise(&rest, angle) {
        rest = Float::ZERO;
    }
    let radians = match math.settings.angle {
        Angle::Rad => rest.rounded(bits),
        Angle::Deg => to_radians(&rest, bits),
    };
    Ok(Reduced::new(&quarters, radians, None))
}

/// An angle in the current unit, given in `degrees` if that is rational.
fn angle(
    operands: &[&Number],
    degrees: Option<i64>,
    math: MathContext,
    radians: impl FnOnce(usize) -> Result<Float>,
) -> Result<Number> {
    let unit = math.settings.angle;
    if let Some(degrees) = degrees.filter(|&degrees| degrees == 0 || unit == Angle::Deg) {
        return Ok(degrees.into());
    }
    math.evaluate(operands, Precision::function_nanos, |bits| {
        let radians = radians(bits)?;
        Ok(match unit {
            Angle::Rad => radians,
            Angle::Deg => radians.mul(&180.into(), bits).div(&Float::pi(bits), bits),
        })
    })
}
