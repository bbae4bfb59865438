//! Roots: a change of sign is narrowed by secant steps, with bisection as a safeguard (Dekker, Brent).

use std::cmp::Ordering;

use dashu_base::{BitTest, DivRemEuclid};
use dashu_int::IBig;

use super::{DOUBLE_BITS, Sampler, defined};
use crate::value::number::float::Float;
use crate::value::number::real::{Ball, Real};
use crate::value::number::{MathContext, Number, NumberError, Ratio, Result};

/// The numbers of equal steps in which the interval is searched for a change of sign.
const GRIDS: [i64; 3] = [1, 64, 1024];

/// How many poles and jumps are looked into before the search is given up.
const MAX_FALSE_ROOTS: usize = 100;

/// A change of sign nearer to 0 than two to this power is taken to be a jump at 0.
const LEAST_EXPONENT: i64 = -(1 << 16);

const NO_CHANGE: NumberError = NumberError::Unsolved(&[
    "the block was not seen to change sign in this interval",
    "give an interval at whose ends it has opposite signs; `plot` shows where",
]);
const FALSE_ROOT: NumberError = NumberError::Unsolved(&[
    "the block changes sign at a pole or a jump, which is not a root",
    "`plot` shows the block over the interval",
]);

/// A point at which the function's sign is certain, and not 0.
#[derive(Clone)]
struct SignedPoint {
    x: Float,
    y: Float,
}

enum Probe {
    Signed(SignedPoint),
    Zero,
    /// The value is within its own error of 0.
    Unsure,
    Undefined,
}

struct RootFinder<'a, 'f> {
    function: Sampler<'f>,
    math: MathContext<'a>,
    /// The ends of the interval, and the bits that points in it are held to.
    ends: [Float; 2],
    bits: usize,
    has_doubles: bool,
}

fn is_smaller(a: &Float, b: &Float) -> bool {
    b.to_wide().abs().exceeds(a.to_wide().abs())
}

impl Number {
    /// A root of `function` between this number and `other`. It is exact if it is a short fraction.
    pub fn solve(&self, other: &Self, function: Sampler, math: MathContext) -> Result<Self> {
        let mut bounds = [self.without_double(), other.without_double()];
        if bounds[0].compare(&bounds[1], math)?.is_gt() {
            bounds.reverse();
        }
        let width = bounds[1].sub(&bounds[0], math)?.sample_ball(math)?.mid;
        let narrowness = (bounds[1].ball(64).mid.top() - width.top() - 16).clamp(0, 1 << 16);
        let bits = math.working_bits()
            + if width.is_zero() {
                0
            } else {
                narrowness as usize
            };
        let mut ends = [Float::ZERO, Float::ZERO];
        for (end, bound) in ends.iter_mut().zip(&bounds) {
            if bound.signum(math)?.is_ne() {
                bound
                    .as_real()
                    .map_or(Ok(()), |real| real.hold(bits - 8, math))?;
                *end = bound.ball(bits).mid;
            }
        }
        let mut solver = RootFinder {
            function,
            math,
            ends,
            bits,
            has_doubles: false,
        };
        solver.search(&bounds)
    }

    /// The rate at which cash flows, one period apart, are worth 0 today.
    pub fn rate_of_return(flows: &[Self], math: MathContext) -> Result<Self> {
        let signs = flows
            .iter()
            .map(|flow| flow.signum(math))
            .collect::<Result<Vec<_>>>()?;
        if !signs.contains(&Ordering::Less) || !signs.contains(&Ordering::Greater) {
            return Err(NumberError::Domain(
                "a rate of return needs flows of both signs",
            ));
        }
        // Zeros at the end would make -100% a root.
        let count = signs
            .iter()
            .rposition(|sign| sign.is_ne())
            .map_or(0, |last| last + 1);
        let mut final_value = |rate: Self| {
            let growth = rate.add(&Self::Small(1), math)?;
            let mut flows = flows[..count].iter();
            flows.try_fold(Self::Small(0), |sum, flow| {
                sum.mul(&growth, math)?.add(flow, math)
            })
        };
        for [low, high] in [[0, 1], [-1, 0], [1, 100], [100, i64::MAX]] {
            match Self::Small(low).solve(&high.into(), &mut final_value, math) {
                Err(NumberError::Unsolved(_)) => {}
                rate => return rate,
            }
        }
        Err(NumberError::Domain(
            "no rate was found at which these flows are worth 0",
        ))
    }
}

impl RootFinder<'_, '_> {
    fn search(&mut self, bounds: &[Number; 2]) -> Result<Number> {
        let (bits, [low, high]) = (self.bits, self.ends.clone());
        let (width, mut false_roots, mut is_defined) = (high.sub(&low, bits), 0, false);
        for steps in GRIDS {
            let mut previous: Option<SignedPoint> = None;
            for step in 0..=steps {
                let offset = width
                    .mul(&step.into(), bits)
                    .scaled(-i64::from(steps.ilog2()));
                let x = if step == steps {
                    high.clone()
                } else {
                    low.add(&offset, bits)
                };
                let bound = (step % steps == 0).then(|| &bounds[(step / steps) as usize]);
                let mut probe = match bound {
                    Some(bound) => self.probe_number(bound.approx(self.math)?, &x)?,
                    None => self.probe(&x)?,
                };
                match (&probe, bound) {
                    (Probe::Zero, Some(bound)) => return Ok(bound.clone()),
                    (Probe::Zero, None) if !self.has_doubles => return self.tidied(&x),
                    // An end may be the edge of the domain, as 0 is for `ln`.
                    (Probe::Undefined, Some(_)) => {
                        let nudge = width.clone().scaled(-80).negated_if(step > 0);
                        probe = self.probe(&x.add(&nudge, bits))?;
                    }
                    _ => {}
                }
                is_defined |= !matches!(probe, Probe::Undefined);
                let Probe::Signed(point) = probe else {
                    continue;
                };
                if let Some(before) = previous.replace(point.clone())
                    && before.y.is_negative() != point.y.is_negative()
                {
                    match self.narrow(before, point)? {
                        Some(root) => return Ok(root),
                        None if false_roots == MAX_FALSE_ROOTS => return Err(FALSE_ROOT),
                        None => false_roots += 1,
                    }
                }
            }
            if !is_defined && steps > 1 {
                return Err(NumberError::Undefined);
            }
        }
        Err(if false_roots > 0 {
            FALSE_ROOT
        } else {
            NO_CHANGE
        })
    }

    /// The root between two points of opposite signs, unless what lies there is no root.
    fn narrow(
        &mut self,
        mut best: SignedPoint,
        mut opposite: SignedPoint,
    ) -> Result<Option<Number>> {
        let bits = self.bits;
        let (mut previous, span) = (opposite.clone(), opposite.x.sub(&best.x, bits));
        let mut steps = [span.clone(), span];
        loop {
            if is_smaller(&opposite.y, &best.y) {
                std::mem::swap(&mut best, &mut opposite);
                previous = opposite.clone();
            }
            let half = opposite.x.sub(&best.x, bits).scaled(-1);
            let least = best.x.clone().abs().scaled(-(self.target_bits() as i64));
            if !is_smaller(&least, &half) {
                return self.confirm([best, opposite]);
            }
            if half.top() < LEAST_EXPONENT && (best.x.is_zero() || opposite.x.is_zero()) {
                return Ok(None);
            }
            let secant = secant_step(&best, &previous, bits).filter(|step| {
                (step.is_negative() == half.is_negative() && is_smaller(step, &half))
                    && is_smaller(&step.clone().scaled(1), &steps[0])
                    && is_smaller(&least, &steps[0])
            });
            let is_across_zero = best.x.signum() as i8 * opposite.x.signum() as i8 == -1;
            let x = match secant {
                _ if is_across_zero => Float::ZERO,
                Some(step) => {
                    let shortest = least.negated_if(half.is_negative());
                    steps = [steps[1].clone(), step.clone()];
                    best.x.add(
                        if is_smaller(&step, &shortest) {
                            &shortest
                        } else {
                            &step
                        },
                        bits,
                    )
                }
                None => {
                    steps = [half.clone(), half];
                    between(&best.x, &opposite.x, bits)
                }
            };
            let point = match self.probe(&x)? {
                Probe::Signed(point) => point,
                Probe::Zero if !self.has_doubles || x.is_zero() => {
                    return self.tidied(&x).map(Some);
                }
                Probe::Zero | Probe::Unsure => return self.surround(&x, [best, opposite]),
                Probe::Undefined => return Ok(None),
            };
            previous = std::mem::replace(&mut best, point);
            if best.y.is_negative() == opposite.y.is_negative() {
                opposite = previous.clone();
            }
        }
    }

    /// The bits to which a root is wanted.
    fn target_bits(&self) -> usize {
        if self.has_doubles {
            DOUBLE_BITS
        } else {
            self.bits - 14
        }
    }

    /// The root in a narrow bracket, if the function falls towards it from both sides.
    fn confirm(&mut self, bracket: [SignedPoint; 2]) -> Result<Option<Number>> {
        let bits = self.bits;
        let ball = self.enclosing(&bracket[0].x, &bracket[1].x);
        if let Some(fraction) = short_fraction(&ball).filter(|_| !self.has_doubles)
            && matches!(
                self.probe_number(fraction.approx(self.math)?, &ball.mid)?,
                Probe::Zero
            )
        {
            return Ok(Some(fraction));
        }
        let reach = Float::from_wide(ball.radius).scaled(self.target_bits().min(100) as i64 / 3);
        for point in &bracket {
            let is_below = point.x.sub(&ball.mid, bits).is_negative();
            let x = point.x.add(&reach.clone().negated_if(is_below), bits);
            let is_inside = !x.sub(&self.ends[0], bits).is_negative()
                && !self.ends[1].sub(&x, bits).is_negative();
            if is_inside
                && let Probe::Signed(further) = self.probe(&x)?
                && !is_smaller(&point.y.clone().scaled(1), &further.y)
            {
                return Ok(None);
            }
        }
        Real::estimate(ball).map(Some)
    }

    /// The root near `x`, where the function is lost in its own error: it lies between the nearest
    /// points at which the signs are certain.
    fn surround(&mut self, x: &Float, bracket: [SignedPoint; 2]) -> Result<Option<Number>> {
        let mut ends = bracket.clone().map(|point| point.x);
        for (end, point) in ends.iter_mut().zip(bracket) {
            let span = point.x.sub(x, self.bits);
            let size = if x.is_zero() { span.top() } else { x.top() };
            for halvings in (1..span.top() - size + self.target_bits() as i64)
                .rev()
                .step_by(3)
            {
                let nearer = x.add(&span.clone().scaled(-halvings), self.bits);
                if matches!(self.probe(&nearer)?, Probe::Signed(found) if found.y.is_negative() == point.y.is_negative())
                {
                    *end = nearer;
                    break;
                }
            }
        }
        Real::estimate(self.enclosing(&ends[0], &ends[1])).map(Some)
    }

    fn enclosing(&self, a: &Float, b: &Float) -> Ball {
        let mid = a.add(b, self.bits).scaled(-1);
        let radius = a.sub(b, self.bits).to_wide().abs() * 0.5 + mid.last_place(self.bits - 10);
        Ball { mid, radius }
    }

    /// A point at which the function is 0: as an exact number if it is short, or else as a real.
    fn tidied(&self, x: &Float) -> Result<Number> {
        match Number::from(x) {
            long @ Number::Large(_) if !long.is_integer() => long.approx(self.math),
            short => Ok(short),
        }
    }

    fn probe(&mut self, x: &Float) -> Result<Probe> {
        self.probe_number(Number::from(x).approx(self.math)?, x)
    }

    /// Samples at `argument`, which is `x` or next to it.
    fn probe_number(&mut self, argument: Number, x: &Float) -> Result<Probe> {
        let Some(value) = defined((self.function)(argument))? else {
            return Ok(Probe::Undefined);
        };
        self.has_doubles |= value.is_double();
        Ok(match value.signum(self.math) {
            Ok(Ordering::Equal) => Probe::Zero,
            Ok(_) => Probe::Signed(SignedPoint {
                x: x.clone(),
                y: value.ball(self.bits).mid,
            }),
            Err(NumberError::LostDigits) => Probe::Unsure,
            Err(error) => return Err(error),
        })
    }
}

/// The step from `best` to where the line through both points meets the axis.
fn secant_step(best: &SignedPoint, other: &SignedPoint, bits: usize) -> Option<Float> {
    let rise = other.y.sub(&best.y, bits);
    let run = best.x.sub(&other.x, bits);
    (!rise.is_zero()).then(|| best.y.mul(&run, bits).div(&rise, bits))
}

/// Halfway between two numbers that do not differ in sign: by their exponents, if those are far apart.
fn between(a: &Float, b: &Float, bits: usize) -> Float {
    let (near, far) = if is_smaller(a, b) { (a, b) } else { (b, a) };
    match far.top() - near.top() {
        ..=8 => near.add(far, bits).scaled(-1),
        _ if near.is_zero() => far.clone().scaled(-far.top().abs().max(1)),
        gap => far.clone().scaled(-gap / 2),
    }
}

/// A fraction in the ball that is too short to be there by chance, from the continued fraction.
fn short_fraction(ball: &Ball) -> Option<Number> {
    let most = (ball.accuracy().min(1e5) - 16.0) as usize;
    if ball.mid.top().unsigned_abs() > 4 * most as u64 {
        return None;
    }
    let (mut numer, mut denom) = ball.mid.to_terms();
    let whole = Float::from_integer(&denom, 8).to_wide();
    let (mut before, mut latest) = ((IBig::ZERO, IBig::ONE), (IBig::ONE, IBig::ZERO));
    while latest.0.bit_len().min(latest.1.bit_len()) + latest.1.bit_len() < most {
        let (quotient, rest) = (&numer).div_rem_euclid(&denom);
        let next = (
            &quotient * &latest.0 + before.0,
            quotient * &latest.1 + before.1,
        );
        (numer, denom, before, latest) = (denom, rest.into(), latest, next);
        let [miss, scale] = [&denom, &latest.1].map(|n| Float::from_integer(n, 64).to_wide());
        if !miss.exceeds(ball.radius * scale * whole) {
            let is_short = latest.0.bit_len().min(latest.1.bit_len()) + latest.1.bit_len() < most;
            let (numer, denom) = latest;
            return is_short.then(|| Ratio { numer, denom }.into());
        }
    }
    None
}
