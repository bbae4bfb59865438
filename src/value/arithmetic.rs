//! The one place where arithmetic looks at the kinds of its operands.
//!
//! Plain numbers come first. Lists go item by item. Any other kind is asked through
//! [`Object::operate`](super::Object::operate).

use std::cmp::Ordering;

use super::number::{MathContext, NumberError, Rounding};
use super::{Context, List, Number, Value};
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
    SquareRoot = Unary(Number::sqrt),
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
        match (self, operands) {
            (Self::Unary(code), [Value::Number(x)]) => Ok(code(x, context.math)?.into()),
            (Self::Binary(code), [Value::Number(a), Value::Number(b)]) => {
                Ok(code(a, b, context.math)?.into())
            }
            _ => self.apply_to_others(operator, operands, mismatch, context),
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
}
