//! Circular functions and their inverses, in radians and degrees.

use std::cmp::Ordering;

use super::real::Operation;
use super::{Angle, MathContext, Number, NumberError, Result};

const ONE: Number = Number::Small(1);
const TWO: Number = Number::Small(2);
const HALF_TURN: Number = Number::Small(180);

const NO_TANGENT: NumberError = NumberError::Domain("there is no tangent where the cosine is 0");

/// The sine of a whole number of degrees, if it is rational (Niven's theorem).
fn rational_sine(degrees: i64) -> Option<Number> {
    match degrees.rem_euclid(360) {
        0 | 180 => Some(Number::Small(0)),
        30 | 150 => Some(Number::Decimal(5, 1)),
        90 => Some(ONE),
        210 | 330 => Some(Number::Decimal(-5, 1)),
        270 => Some(Number::Small(-1)),
        _ => None,
    }
}

impl Number {
    /// Half a turn, in radians.
    pub fn pi(math: MathContext) -> Result<Self> {
        Operation::Pi.of(&Self::Small(0), math)
    }

    /// The sine.
    pub fn sin(&self, math: MathContext) -> Result<Self> {
        self.circular(
            rational_sine,
            |x| x.function(Operation::Sin, (0, 0), math),
            math,
        )
    }

    /// The cosine.
    pub fn cos(&self, math: MathContext) -> Result<Self> {
        let rational = |degrees| rational_sine(degrees + 90);
        self.circular(rational, |x| x.function(Operation::Cos, (0, 1), math), math)
    }

    /// The tangent.
    pub fn tan(&self, math: MathContext) -> Result<Self> {
        let rational = |degrees: i64| match degrees.rem_euclid(180) {
            0 => Some(Self::Small(0)),
            45 => Some(ONE),
            135 => Some(Self::Small(-1)),
            _ => None,
        };
        let of_radians = |x: &Self| {
            let tangent = x.function(Operation::Tan, (0, 0), math)?;
            let may_be_pole = tangent
                .as_real()
                .is_some_and(|real| !real.ball().radius.is_finite());
            if may_be_pole && Operation::Cos.of(x, math)?.signum(math)?.is_eq() {
                return Err(NO_TANGENT);
            }
            Ok(tangent)
        };
        self.circular(rational, of_radians, math)
    }

    /// The angle from -90 to 90 degrees that has this sine.
    pub fn asin(&self, math: MathContext) -> Result<Self> {
        let is_end = self.check_sine(math)?;
        angle(
            [self; 2],
            self.arcsine_degrees(),
            |x, _| x.asin(),
            math,
            || match is_end {
                true => quarter_turns(self.signum(math)? as i64, math),
                false => self.div(&self.other_leg(math)?, math)?.arctangent(math),
            },
        )
    }

    /// The angle from 0 to 180 degrees that has this cosine.
    pub fn acos(&self, math: MathContext) -> Result<Self> {
        let is_end = self.check_sine(math)?;
        let degrees = self.arcsine_degrees().map(|degrees| 90 - degrees);
        angle(
            [self; 2],
            degrees,
            |x, _| x.acos(),
            math,
            || {
                if is_end {
                    return quarter_turns(1 - self.signum(math)? as i64, math);
                }
                let ratio = ONE.sub(self, math)?.div(&ONE.add(self, math)?, math)?;
                ratio.sqrt(math)?.arctangent(math)?.mul(&TWO, math)
            },
        )
    }

    /// The angle between -90 and 90 degrees that has this tangent.
    pub fn atan(&self, math: MathContext) -> Result<Self> {
        let degrees = self.to_i64().filter(|n| n.abs_diff(0) <= 1).map(|n| 45 * n);
        angle(
            [self; 2],
            degrees,
            |x, _| x.atan(),
            math,
            || self.arctangent(math),
        )
    }

    /// The angle of the point at this height, above -180 degrees and up to 180.
    pub fn atan2(&self, x: &Self, math: MathContext) -> Result<Self> {
        // On the right the height's sign does not matter, and elsewhere the other one hardly does.
        let up = match x.signum(math) {
            Ok(Ordering::Greater) => None,
            Ok(_) | Err(NumberError::LostDigits) => Some(self.signum(math)? as i64),
            Err(error) => return Err(error),
        };
        if up == Some(0) && x.signum(math)?.is_eq() {
            return Err(NumberError::Domain("the point (0, 0) has no angle"));
        }
        angle(
            [self, x],
            self.direction_degrees(x, math)?,
            f64::atan2,
            math,
            || match up {
                None => self.div(x, math)?.arctangent(math),
                Some(0) => Self::pi(math),
                Some(up) => {
                    quarter_turns(up, math)?.sub(&x.div(self, math)?.arctangent(math)?, math)
                }
            },
        )
    }

    /// Applies a function of radians to an angle in the current unit. `rational` gives its value at
    /// those whole degrees where that is rational.
    #[inline]
    fn circular(
        &self,
        rational: impl FnOnce(i64) -> Option<Self>,
        of_radians: impl FnOnce(&Self) -> Result<Self>,
        math: MathContext,
    ) -> Result<Self> {
        if math.settings.angle == Angle::Rad {
            return of_radians(self);
        }
        let of_degrees = |angle: &Self| {
            let degrees = match angle.is_worked_out() {
                true => angle.rem(&Self::Small(360), math)?,
                false => angle.clone(),
            };
            if let Some(value) = degrees.to_i64().and_then(rational) {
                return Ok(value);
            }
            let radians = Self::pi(math)?.mul(&degrees.div(&HALF_TURN, math)?, math)?;
            Ok(of_radians(&radians)?.irrational_if_exact(&[angle]))
        };
        self.with_true_values(of_degrees, math)
    }

    fn arctangent(&self, math: MathContext) -> Result<Self> {
        self.function(Operation::Atan, (0, 0), math)
    }

    /// Refuses a number that is no sine, and says whether it is 1 or -1.
    fn check_sine(&self, math: MathContext) -> Result<bool> {
        match self.abs(math)?.compare(&ONE, math)? {
            Ordering::Greater => Err(NumberError::Domain(
                "a sine or cosine lies between -1 and 1",
            )),
            order => Ok(order.is_eq()),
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

    /// The angle of the point at this height in degrees, if both are exact and it is rational.
    fn direction_degrees(&self, x: &Self, math: MathContext) -> Result<Option<i64>> {
        if !self.is_worked_out() || !x.is_worked_out() {
            return Ok(None);
        }
        Ok(match (self.signum(math)? as i64, x.signum(math)? as i64) {
            (0, right) => Some(90 - 90 * right),
            (up, 0) => Some(90 * up),
            (up, right) => {
                let is_diagonal = self.abs(math)?.compare(&x.abs(math)?, math)?.is_eq();
                is_diagonal.then_some((90 - 45 * right) * up)
            }
        })
    }

    /// The other leg of a right triangle that has this leg and a hypotenuse of 1.
    pub(super) fn other_leg(&self, math: MathContext) -> Result<Self> {
        ONE.sub(self, math)?
            .mul(&ONE.add(self, math)?, math)?
            .sqrt(math)
    }
}

fn quarter_turns(count: i64, math: MathContext) -> Result<Number> {
    Number::pi(math)?.mul(&Number::Small(count).div(&TWO, math)?, math)
}

/// An angle in the current unit. It is given in `degrees` if that is rational, and otherwise in
/// radians by one of the two functions.
fn angle(
    arguments: [&Number; 2],
    degrees: Option<i64>,
    in_hardware: fn(f64, f64) -> f64,
    math: MathContext,
    radians: impl FnOnce() -> Result<Number>,
) -> Result<Number> {
    let unit = math.settings.angle;
    if let Some(degrees) = degrees.filter(|&degrees| degrees == 0 || unit == Angle::Deg) {
        return Ok(degrees.into());
    }
    let in_unit = |y, x| match unit {
        Angle::Rad => in_hardware(y, x),
        Angle::Deg => in_hardware(y, x).to_degrees(),
    };
    if let Some(angle) = arguments[0].hardware(arguments[1], in_unit, math)? {
        return Ok(angle);
    }
    let angle = match unit {
        Angle::Rad => radians()?,
        Angle::Deg => radians()?
            .mul(&HALF_TURN, math)?
            .div(&Number::pi(math)?, math)?,
    };
    Ok(angle.irrational_if_exact(&arguments))
}
