//! A real as a text that rebuilds it.
//!
//! The text is RPN in a small language of its own, which no setting and no user's name can change:
//! exact numbers, the names in `NAMES`, `@` to remember the top value, `@N` to recall the Nth one
//! remembered, and `VALUE±ERROR` for a number that has no recipe.

use std::f64::consts::{LOG2_10, LOG10_2};
use std::fmt::Write;
use std::rc::Rc;

use super::refine::RecipeSteps;
use super::{Ball, Operation, Real};
use crate::value::number::float::{Float, SHORT_BITS, Wide};
use crate::value::number::{MathContext, Number, NumberError, Result, Rounding, Settings, cost};

type Function = fn(&Number, &Number, MathContext) -> Result<Number>;

/// Each operation's name, and the function that checks its domain and applies it.
#[rustfmt::skip]
const NAMES: &[(Operation, &str, Function)] = &[
    (Operation::Value, "approx", |x, _, math| x.approx(math)),
    (Operation::Neg, "neg", |x, _, math| x.neg(math)),
    (Operation::Abs, "abs", |x, _, math| x.abs(math)),
    (Operation::Add, "+", Number::add),
    (Operation::Sub, "-", Number::sub),
    (Operation::Mul, "*", Number::mul),
    (Operation::Div, "/", Number::div),
    (Operation::Power, "^", Number::pow),
    (Operation::Sqrt, "sqrt", |x, _, math| x.sqrt(math)),
    (Operation::Exp, "exp", |x, _, math| x.exp(math)),
    (Operation::Ln, "ln", |x, _, math| x.ln(math)),
    (Operation::Pi, "pi", |_, _, math| Number::pi(math)),
    (Operation::Sin, "sin", |x, _, math| x.sin(math)),
    (Operation::Cos, "cos", |x, _, math| x.cos(math)),
    (Operation::Tan, "tan", |x, _, math| x.tan(math)),
    (Operation::Atan, "atan", |x, _, math| x.atan(math)),
    (Operation::Sinh, "sinh", |x, _, math| x.sinh(math)),
    (Operation::Cosh, "cosh", |x, _, math| x.cosh(math)),
    (Operation::Tanh, "tanh", |x, _, math| x.tanh(math)),
    (Operation::Asinh, "asinh", |x, _, math| x.asinh(math)),
    (Operation::Gamma, "gamma", |x, _, math| x.gamma(math)),
    (Operation::Erf, "erf", |x, _, math| x.erf(math)),
    (Operation::Erfc, "erfc", |x, _, math| x.erfc(math)),
    (Operation::InverseErfc, "inverse-erfc", |x, _, math| x.inverse_erfc(math)),
];

const MALFORMED: NumberError = NumberError::Domain("this is not a recipe that `save` writes");

/// What is left to write.
enum PendingWrite<'a> {
    Operand(&'a Number),
    /// The step at this position, whose operands have been written.
    Finish(usize),
}

impl Real {
    /// The text that [`Number::from_recipe`] reads.
    pub(in crate::value::number) fn to_text(self: &Rc<Self>, math: MathContext) -> Result<String> {
        if !self.is_refinable() {
            return estimate_text(&self.ball(), math);
        }
        let steps = RecipeSteps::new(self, |_| true, math)?;
        let (mut labels, mut remembered) = (vec![None; steps.order.len()], 0);
        let (root, mut text) = (Number::Real(self.clone()), String::new());
        let mut tasks = vec![PendingWrite::Operand(&root)];
        while let Some(task) = tasks.pop() {
            match task {
                PendingWrite::Operand(operand) => match steps.position(operand) {
                    None => text.push_str(&operand.source(math)?),
                    Some(position) if let Some(label) = labels[position] => {
                        let _infallible = write!(text, "@{label}");
                    }
                    Some(position) => {
                        let recipe = steps.order[position].recipe;
                        let operands = &recipe.operands[..recipe.operation.arity()];
                        tasks.push(PendingWrite::Finish(position));
                        tasks.extend(operands.iter().rev().map(PendingWrite::Operand));
                        continue;
                    }
                },
                PendingWrite::Finish(position) => {
                    let step = &steps.order[position];
                    let entry = NAMES.iter().find(|entry| entry.0 == step.recipe.operation);
                    text.push_str(entry.ok_or(MALFORMED)?.1);
                    if step.uses > 1 {
                        text.push_str(" @");
                        labels[position] = Some(remembered);
                        remembered += 1;
                    }
                }
            }
            text.push(' ');
        }
        text.pop();
        Ok(text)
    }
}

impl Number {
    /// Rebuilds a real from the text in its [`Number::source`].
    pub fn from_recipe(text: &str, math: MathContext) -> Result<Self> {
        let settings = &Settings {
            precision: math.settings.precision,
            ..Settings::default()
        };
        let math = MathContext { settings, ..math };
        let (mut stack, mut remembered) = (Vec::<Self>::new(), Vec::new());
        for token in text.split_whitespace() {
            math.budget.charge_items(1)?;
            let value = if let Some((operation, _, function)) =
                NAMES.iter().find(|entry| entry.1 == token)
            {
                let start = stack.len().checked_sub(operation.arity());
                let mut operands = stack.drain(start.ok_or(MALFORMED)?..);
                let [a, b] = [(); 2].map(|()| operands.next().unwrap_or(Self::Small(0)));
                function(&a, &b, math)?
            } else if token == "@" {
                remembered.push(stack.last().ok_or(MALFORMED)?.clone());
                continue;
            } else if let Some(label) = token.strip_prefix('@') {
                let value = label.parse().ok().and_then(|n: usize| remembered.get(n));
                value.ok_or(MALFORMED)?.clone()
            } else if let Some((value, error)) = token.split_once('±') {
                read_estimate(value, error, math)?
            } else {
                Self::parse(token, math)?
            };
            stack.push(value);
        }
        stack.pop().filter(|_| stack.is_empty()).ok_or(MALFORMED)
    }
}

/// All the digits of the midpoint, and the radius.
fn estimate_text(ball: &Ball, math: MathContext) -> Result<String> {
    let (mut text, mid) = (String::new(), &ball.mid);
    if mid.is_zero() {
        text.push('0');
    } else {
        let places = ((mid.bits().max(SHORT_BITS) as i64 - mid.top()) as f64 * LOG10_2) as i64 + 2;
        let [digits, _] = math.round_ends(&Ball::exact(mid.clone()), places, Rounding::Nearest)?;
        let _infallible = write!(text, "{digits}e{}", -places);
    }
    let size = ball.radius.log2() * LOG10_2;
    let _infallible = match size {
        f64::INFINITY => write!(text, "±inf"),
        f64::NEG_INFINITY => write!(text, "±0"),
        _ => {
            let leading = (10f64.powf(size - size.floor() + 2.0) - 1e-3).ceil();
            write!(text, "±{leading}e{}", size.floor() - 2.0)
        }
    };
    Ok(text)
}

fn read_estimate(value: &str, error: &str, math: MathContext) -> Result<Number> {
    // Read as exact numbers, far exponents would be slow, or past the limit on digits.
    fn split(text: &str) -> Result<(&str, i64)> {
        let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let exponent = exponent
            .parse()
            .ok()
            .filter(|n: &i64| n.unsigned_abs() < 1 << 40);
        Ok((digits, exponent.ok_or(MALFORMED)?))
    }
    let ((digits, exponent), (error, error_exponent)) = (split(value)?, split(error)?);
    let bits = ((digits.len() as f64 * LOG2_10) as usize).max(SHORT_BITS) + 16;
    math.charge(cost::elementary(bits))?;
    let digits: Float = Number::parse(digits, math)?.ball(bits).mid;
    let mid = digits
        .shifted_decimally(exponent, bits)
        .rounded((bits - 28).max(SHORT_BITS));
    let error = error.parse().ok().filter(|error: &f64| *error >= 0.0);
    let radius = Wide::exp2(error_exponent as f64 * LOG2_10) * error.ok_or(MALFORMED)?;
    let radius = radius.max(mid.last_place(bits - 28));
    Real::estimate(Ball { mid, radius })
}
