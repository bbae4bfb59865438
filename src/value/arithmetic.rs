//! The one place where arithmetic looks at the kinds of its operands.
//!
//! Plain numbers come first. Lists go item by item. Any other kind is asked through
//! [`Object::operate`](super::Object::operate).

use std::cmp::Ordering;

use super::number::{MathContext, NumberError, Rounding};
use super::{Complex, Context, List, Number, Value};
use crate::diagnostic::{Diagnostic, Result};

/// What an operator does to plain numbers.
#[derive(Clone, Copy, Debug)]
pub enum Function {
    /// One number to another.
    Unary(fn(&Number, MathContext) -> Result<Number, NumberError>),
    /// Two numbers to another.
    Binary(fn(&Number, &Number, MathContext) -> Result<Number, NumberError>),
}

macro_rules! operators {
    ($($name:ident = $arity:ident($code:expr),)+) => {
        /// The arithmetic that other kinds of value may define, or that the compiler knows.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "each is the word of that meaning")]
        pub enum Operator {
            $($name,)+
        }

        impl Operator {
            /// What it does to plain numbers.
            #[inline(always)]
            pub fn function(self) -> Function {
                match self {
                    $(Self::$name => Function::$arity($code),)+
                }
            }
        }
    };
}

operators! {
    Add = Binary(Number::add),
    Subtract = Binary(Number::sub),
    Multiply = Binary(Number::mul),
    Divide = Binary(Number::div),
    Power = Binary(Number::pow),
    Negate = Unary(Number::neg),
    Absolute = Unary(Number::abs),
    Invert = Unary(Number::inv),
    Minimum = Binary(|a, b, math| prefer(Ordering::Less, a, b, math)),
    Maximum = Binary(|a, b, math| prefer(Ordering::Greater, a, b, math)),
    FloorDivide = Binary(Number::floor_div),
    Modulo = Binary(Number::modulo),
    Remainder = Binary(Number::rem),
    Floor = Unary(|x, math| x.round(Rounding::Floor, math)),
    Ceil = Unary(|x, math| x.round(Rounding::Ceil, math)),
    Truncate = Unary(|x, math| x.round(Rounding::Trunc, math)),
    Round = Unary(|x, math| x.round(Rounding::Nearest, math)),
    RoundTo = Binary(Number::round_to),
    BitAnd = Binary(Number::bit_and),
    BitOr = Binary(Number::bit_or),
    BitXor = Binary(Number::bit_xor),
    BitNot = Unary(Number::bit_not),
    ShiftLeft = Binary(Number::shift_left),
    ShiftRight = Binary(Number::shift_right),
    Float = Unary(Number::float),
    SquareRoot = Unary(Number::sqrt),
    Root = Binary(Number::root),
    Exp = Unary(Number::exp),
    Ln = Unary(Number::ln),
    Log10 = Unary(Number::log10),
    Log2 = Unary(Number::log2),
    Sin = Unary(Number::sin),
    Cos = Unary(Number::cos),
    Tan = Unary(Number::tan),
    Asin = Unary(Number::asin),
    Acos = Unary(Number::acos),
    Atan = Unary(Number::atan),
    Atan2 = Binary(Number::atan2),
    Sinh = Unary(Number::sinh),
    Cosh = Unary(Number::cosh),
    Tanh = Unary(Number::tanh),
    Log = Binary(Number::log),
    Asinh = Unary(Number::asinh),
    Acosh = Unary(Number::acosh),
    Atanh = Unary(Number::atanh),
    Hypot = Binary(Number::hypot),
    Sign = Unary(|x, math| Ok(Number::Small(x.signum(math)? as i64))),
    Approximate = Unary(Number::approx),
    RealPart = Unary(|x, _| Ok(x.clone())),
    ImaginaryPart = Unary(|_, _| Ok(Number::Small(0))),
    Conjugate = Unary(|x, _| Ok(x.clone())),
    Argument = Unary(|x, math| match x.signum(math)? {
        Ordering::Less => Number::Small(-1).acos(math),
        _ => Ok(Number::Small(0)),
    }),
}

/// The second number if it lies on `side` of the first, and otherwise the first.
fn prefer(
    side: Ordering,
    a: &Number,
    b: &Number,
    math: MathContext,
) -> Result<Number, NumberError> {
    Ok(if b.compare(a, math)? == side { b } else { a }.clone())
}

/// The complex result of an operator that has no real one, as for `-4 sqrt`; or else `error`.
#[cold]
fn off_the_real_line(
    error: NumberError,
    operator: Option<Operator>,
    operands: &[Value],
    context: &Context,
) -> Result<Value> {
    use Operator::*;
    // A double keeps to IEEE 754, and 0 is outside these domains in the complex plane too.
    let stays_real = |x: &Value| matches!(x, Value::Number(x) if x.is_double() || x.signum(context.math).is_ok_and(Ordering::is_eq));
    match (&error, operator) {
        (
            NumberError::Domain(_),
            Some(
                operator @ (SquareRoot | Power | Root | Ln | Log2 | Log10 | Log | Asin | Acos
                | Acosh | Atanh),
            ),
        ) if !operands.iter().any(stays_real) => {
            match Complex::apply(operator, operands, context) {
                Ok(Some(value)) => Ok(value),
                Err(other) if other.stop.is_some() || other.is_limit => Err(other),
                _ => Err(error.into()),
            }
        }
        _ => Err(error.into()),
    }
}

/// The error for operands that an operation is not defined on.
pub type Mismatch<'a> = &'a dyn Fn(&[Value]) -> Diagnostic;

impl Function {
    /// Runs it on values of any kinds. Only an `operator` is offered to objects.
    #[inline]
    pub fn apply(
        self,
        operator: Option<Operator>,
        operands: &[Value],
        mismatch: Mismatch,
        context: &Context,
    ) -> Result<Value> {
        let result = match (self, operands) {
            (Self::Unary(code), [Value::Number(x)]) => code(x, context.math),
            (Self::Binary(code), [Value::Number(a), Value::Number(b)]) => code(a, b, context.math),
            _ => return self.apply_to_others(operator, operands, mismatch, context),
        };
        match result {
            Ok(number) => Ok(number.into()),
            Err(error) => off_the_real_line(error, operator, operands, context),
        }
    }

    fn apply_to_others(
        self,
        operator: Option<Operator>,
        operands: &[Value],
        mismatch: Mismatch,
        context: &Context,
    ) -> Result<Value> {
        let apply = |operands: &[Value]| self.apply(operator, operands, mismatch, context);
        for operand in operands {
            operand.charge_walk(context.budget())?;
        }
        let items: &mut dyn Iterator<Item = Result<Value>> = match operands {
            [Value::List(xs)] => &mut xs.iter().map(|x| apply(&[x])),
            [Value::List(xs), Value::List(ys)] if xs.len() != ys.len() => {
                let (first, second) = (xs.len(), ys.len());
                let message = format!("these lists differ in length: {first} and {second}");
                let help = "arithmetic goes item by item; `concat` joins lists";
                return Err(Diagnostic::new(message).help(help));
            }
            [Value::List(xs), Value::List(ys)] => {
                &mut xs.iter().zip(ys.iter()).map(|(x, y)| apply(&[x, y]))
            }
            [Value::List(xs), y] => &mut xs.iter().map(|x| apply(&[x, y.clone()])),
            [x, Value::List(ys)] => &mut ys.iter().map(|y| apply(&[x.clone(), y])),
            _ => {
                for operand in operands {
                    if let (Value::Object(object), Some(operator)) = (operand, operator)
                        && let Some(result) = object.operate(operator, operands, context)?
                    {
                        return Ok(result);
                    }
                }
                return Err(mismatch(operands));
            }
        };
        Ok(List::try_gather(items, context.budget())?.into())
    }
}

impl Operator {
    /// Runs it on values of any kinds, for code that is not itself the operator's word.
    #[inline]
    pub fn apply(self, operands: &[Value], context: &Context) -> Result<Value> {
        let mismatch = |operands: &[Value]| {
            let operands = Vec::from_iter(operands.iter().map(Value::describe)).join(" and ");
            Diagnostic::new(format!("this arithmetic is not defined on {operands}"))
        };
        self.function()
            .apply(Some(self), operands, &mismatch, context)
    }

    /// `min` or `max` of two values of any kinds that have an order.
    pub(super) fn extreme(self, a: &Value, b: &Value, context: &Context) -> Result<Value> {
        let side = if self == Self::Minimum {
            Ordering::Less
        } else {
            Ordering::Greater
        };
        Ok(if b.compare(a, context)? == side { b } else { a }.clone())
    }
}

macro_rules! binary_methods {
    ($($method:ident = $operator:ident, $doc:literal;)+) => {$(
        #[doc = $doc]
        #[inline]
        pub fn $method(&self, other: &Self, context: &Context) -> Result<Self> {
            match (self, other) {
                (Self::Number(a), Self::Number(b)) => Ok(a.$method(b, context.math)?.into()),
                _ => Operator::$operator.apply(&[self.clone(), other.clone()], context),
            }
        }
    )+};
}

impl Value {
    binary_methods! {
        add = Add, "The language's `+`.";
        sub = Subtract, "The language's `-`.";
        mul = Multiply, "The language's `*`.";
        div = Divide, "The language's `/`.";
    }

    /// An operator of one operand.
    #[inline]
    pub fn apply(&self, operator: Operator, context: &Context) -> Result<Self> {
        operator.apply(std::slice::from_ref(self), context)
    }
}
