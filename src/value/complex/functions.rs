//! Powers, logarithms and circular functions of complex numbers.
//!
//! These are the textbook formulas. They cancel badly in floating point, but the parts are true
//! reals, which are refined until their digits hold.

use dashu_base::BitTest;
use dashu_int::IBig;

use super::{Complex, ZERO};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::number::{Angle, MathContext, NumberError, Rounding, Settings};
use crate::value::{Context, Number, Operator, Value};

/// The highest degree of a root that is tried for being exact.
const MAX_EXACT_DEGREE: i64 = 64;

/// The function `operator` of `z`, and of `w` if it takes two. Each is a plain or complex number.
pub(super) fn apply(
    operator: Operator,
    z: &Value,
    w: &Value,
    context: &Context,
) -> Result<Option<Value>> {
    use Operator::*;
    let settings = &Settings {
        angle: Angle::Rad,
        ..*context.math.settings
    };
    let cx = &context.with_settings(settings);
    let [one, two] = [1_i64, 2].map(Value::from);
    let i = &Complex::value(ZERO, 1_i64.into(), cx.math)?;
    let radians = || match context.math.settings.angle {
        Angle::Rad => Ok(one.clone()),
        Angle::Deg => Value::from(Number::pi(cx.math)?).div(&180_i64.into(), cx),
    };
    // Each circular function is a hyperbolic one, a quarter turn away.
    let rotated = |function| z.mul(&radians()?, cx)?.mul(i, cx)?.apply(function, cx);
    let angle = |rotated: Value| rotated.div(i, cx)?.div(&radians()?, cx);
    let log = |base: &Value| ln(z, cx)?.div(&ln(base, cx)?, cx);
    let asinh = |z: &Value| ln(&sqrt(&z.mul(z, cx)?.add(&one, cx)?, cx)?.add(z, cx)?, cx);
    let atanh = |z: &Value| {
        if z.mul(z, cx)?.equals(&one, cx)? {
            return Err(Diagnostic::new("this function is infinite there"));
        }
        let difference = ln(&one.add(z, cx)?, cx)?.sub(&ln(&one.sub(z, cx)?, cx)?, cx)?;
        difference.div(&two, cx)
    };
    Ok(Some(match operator {
        SquareRoot => sqrt(z, cx)?,
        Power => power(z, w, cx)?,
        Root => power(z, &one.div(w, cx)?, cx)?,
        Exp => combine(z, [Number::exp; 2], cx.math)?,
        Sinh => combine(z, [Number::sinh, Number::cosh], cx.math)?,
        Cosh => combine(z, [Number::cosh, Number::sinh], cx.math)?,
        Tanh => z.apply(Sinh, cx)?.div(&z.apply(Cosh, cx)?, cx)?,
        Ln => ln(z, cx)?,
        Asinh => asinh(z)?,
        Acosh => {
            let root = sqrt(&z.add(&one, cx)?, cx)?.mul(&sqrt(&z.sub(&one, cx)?, cx)?, cx)?;
            ln(&z.add(&root, cx)?, cx)?
        }
        Atanh => atanh(z)?,
        Log => log(w)?,
        Log2 => log(&two)?,
        Log10 => log(&10_i64.into())?,
        Sin => rotated(Sinh)?.div(i, cx)?,
        Cos => rotated(Cosh)?,
        Tan => rotated(Tanh)?.div(i, cx)?,
        Asin => angle(asinh(&z.mul(i, cx)?)?)?,
        Acos => Value::from(ZERO.acos(context.math)?).sub(&z.apply(Asin, context)?, cx)?,
        Atan => angle(atanh(&z.mul(i, cx)?)?)?,
        _ => return Ok(None),
    }))
}

fn parts(z: &Value) -> Complex {
    Complex::of(z).unwrap_or_else(|| unreachable!("arithmetic on numbers gives numbers"))
}

type RealFunction = fn(&Number, MathContext) -> Result<Number, NumberError>;

/// `f(x) cos y + g(x) sin y i`, for `z = x + yi`.
fn combine(z: &Value, [f, g]: [RealFunction; 2], math: MathContext) -> Result<Value> {
    let Complex { re: x, im: y } = parts(z);
    let re = f(&x, math)?.mul(&y.cos(math)?, math)?;
    Complex::value(re, g(&x, math)?.mul(&y.sin(math)?, math)?, math)
}

fn ln(z: &Value, context: &Context) -> Result<Value> {
    let (z, math) = (parts(z), context.math);
    let re = z.norm(math)?.ln(math)?.div(&2_i64.into(), math)?;
    Complex::value(re, z.im.atan2(&z.re, math)?, math)
}

fn sqrt(z: &Value, context: &Context) -> Result<Value> {
    let (math, two) = (context.math, Number::Small(2));
    if let Value::Number(x) = z {
        let root = x.abs(math)?.sqrt(math)?;
        return match x.signum(math)?.is_lt() {
            true => Complex::value(ZERO, root, math),
            false => Ok(root.into()),
        };
    }
    let z = parts(z);
    let sum = z.norm(math)?.sqrt(math)?.add(&z.re.abs(math)?, math)?;
    let greater = sum.div(&two, math)?.sqrt(math)?;
    let lesser = z.im.div(&greater.mul(&two, math)?, math)?;
    if z.re.signum(math)?.is_ge() {
        Complex::value(greater, lesser, math)
    } else if z.im.signum(math)?.is_gt() {
        Complex::value(lesser, greater, math)
    } else {
        Complex::value(lesser.neg(math)?, greater.neg(math)?, math)
    }
}

fn power(z: &Value, exponent: &Value, context: &Context) -> Result<Value> {
    let math = context.math;
    if let Value::Number(x) = z
        && x.signum(math)?.is_eq()
    {
        return match parts(exponent).re.signum(math)?.is_gt() {
            true => Ok(z.clone()),
            false => Err(Diagnostic::new("0 has no power of this exponent")),
        };
    }
    if let Value::Number(exponent) = exponent
        && !exponent.is_approximate()
        && let Some(degree) = exponent.denom(math)?.to_i64()
        && let Some(root) = simple_root(z, degree, context)?
    {
        return whole_power(&root, &*exponent.numer(math)?.integer()?, context);
    }
    let logarithm = ln(z, context)?.mul(exponent, context)?;
    logarithm.apply(Operator::Exp, context)
}

/// The principal root, if it is a square root or is exact.
fn simple_root(z: &Value, degree: i64, context: &Context) -> Result<Option<Value>> {
    let (Complex { re, im }, math) = (parts(z), context.math);
    match degree {
        1 => return Ok(Some(z.clone())),
        2 => return sqrt(z, context).map(Some),
        _ if degree > MAX_EXACT_DEGREE || re.is_approximate() || im.is_approximate() => {
            return Ok(None);
        }
        _ => {}
    }
    // A rational root becomes a Gaussian integer when it is multiplied by this.
    let scale = re.denom(math)?.lcm(&im.denom(math)?, math)?;
    let logarithm = ln(z, context)?.div(&degree.into(), context)?;
    let nearest = |part: &Number| {
        let whole = part.mul(&scale, math)?.round(Rounding::Nearest, math)?;
        whole.div(&scale, math)
    };
    let root = parts(&logarithm.apply(Operator::Exp, context)?);
    let guess = root.map(nearest, math)?;
    // The guess may be another root than the principal one only if it is far from it.
    let error = guess.sub(&root.clone().into_value(math)?, context)?;
    let is_near = (parts(&error).norm(math)?.mul(&1000_i64.into(), math)?)
        .compare(&root.norm(math)?, math)?
        .is_lt();
    let is_root = is_near && whole_power(&guess, &degree.into(), context)?.equals(z, context)?;
    Ok(is_root.then_some(guess))
}

fn whole_power(z: &Value, exponent: &IBig, context: &Context) -> Result<Value> {
    let (sign, count) = exponent.clone().into_parts();
    let mut power = Value::from(1_i64);
    for bit in (0..count.bit_len()).rev() {
        context.charge_items(4)?;
        power = power.mul(&power, context)?;
        if count.bit(bit) {
            power = power.mul(z, context)?;
        }
    }
    match sign {
        dashu_int::Sign::Positive => Ok(power),
        dashu_int::Sign::Negative => power.apply(Operator::Invert, context),
    }
}
