//! Arithmetic on doubles.
//!
//! An overflow is an error, but infinities and NaN spread through most operations. So a result is
//! checked only if it has not gone into another by the next branch or effect.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{self, InstBuilder};

use super::Translator;
use super::registers::Held;
use crate::value::{Operator, Value};
use crate::vm::native::kind::{Kind, power_of_ten};
use crate::words::Comparison;

/// Every integer up to this is a double.
const MAX_WHOLE: i64 = 1 << 53;

impl Translator<'_, '_, '_> {
    /// Exits unless every result so far is finite.
    pub fn check_doubles(&mut self) {
        for (double, step) in std::mem::take(&mut self.unchecked) {
            let (size, limit) = (
                self.builder.ins().fabs(double),
                self.builder.ins().f64const(f64::INFINITY),
            );
            let is_finite = self.builder.ins().fcmp(FloatCC::LessThan, size, limit);
            self.exit_if(is_finite, false, step as i64);
        }
    }

    fn has_double_input(&mut self) -> bool {
        (0..self.step().inputs.len()).any(|index| self.input_kind(index) == Kind::Double)
    }

    fn guard_whole(&mut self, integer: ir::Value) {
        let shifted = self.builder.ins().iadd_imm_s(integer, MAX_WHOLE);
        self.guard_imm(IntCC::UnsignedLessThanOrEqual, shifted, 2 * MAX_WHOLE);
    }

    /// The double that is nearest to an input.
    fn as_double(&mut self, index: usize) -> Option<ir::Value> {
        if let Some(Value::Number(number)) = self.known(index) {
            let double = number
                .to_double(self.shared.environment.context.math)
                .ok()?;
            return double
                .is_finite()
                .then(|| self.builder.ins().f64const(double));
        }
        match self.input(index) {
            Held::Native(Kind::Double, double) => Some(double),
            Held::Native(Kind::Integer, integer) => {
                Some(self.builder.ins().fcvt_from_sint(F64, integer))
            }
            Held::Native(Kind::Decimal(places), digits) => {
                // The quotient of two exact doubles is rounded correctly.
                self.guard_whole(digits);
                let unit = self.builder.ins().f64const(power_of_ten(places) as f64);
                let digits = self.builder.ins().fcvt_from_sint(F64, digits);
                Some(self.builder.ins().fdiv(digits, unit))
            }
            _ => None,
        }
    }

    pub fn double_arithmetic(&mut self, operator: Operator) -> Option<Held> {
        (operator == Operator::Float || self.has_double_input()).then_some(())?;
        let a = self.as_double(0)?;
        let b = if self.step().inputs.len() > 1 {
            self.as_double(1)?
        } else {
            a
        };
        let are_alike = self.input_kind(0) == self.input_kind(self.step().inputs.len() - 1);
        let is_square =
            operator == Operator::Power && self.known(1).and_then(|it| it.to_i64()) == Some(2);
        let ins = self.builder.ins();
        let (result, covered) = match operator {
            Operator::Float => return Some(Held::Native(Kind::Double, a)),
            Operator::Add => (ins.fadd(a, b), [a, b]),
            Operator::Subtract => (ins.fsub(a, b), [a, b]),
            Operator::Multiply => (ins.fmul(a, b), [a, b]),
            Operator::Divide => (ins.fdiv(a, b), [a, a]),
            Operator::Power if is_square => (ins.fmul(a, a), [a, a]),
            Operator::Negate => (ins.fneg(a), [a, a]),
            Operator::Absolute => (ins.fabs(a), [a, a]),
            Operator::SquareRoot => (ins.sqrt(a), [a, a]),
            Operator::Minimum | Operator::Maximum if are_alike => {
                let side = if operator == Operator::Minimum {
                    FloatCC::LessThan
                } else {
                    FloatCC::GreaterThan
                };
                let prefers_second = ins.fcmp(side, b, a);
                return Some(Held::Native(
                    Kind::Double,
                    self.builder.ins().select(prefers_second, b, a),
                ));
            }
            Operator::Floor => return Some(ins.floor(a)).map(|whole| self.whole_part(whole)),
            Operator::Ceil => return Some(ins.ceil(a)).map(|whole| self.whole_part(whole)),
            Operator::Truncate => return Some(self.whole_part(a)),
            _ => return None,
        };
        self.unchecked
            .retain(|(double, _)| !covered.contains(double));
        self.unchecked.push((result, self.index));
        Some(Held::Native(Kind::Double, result))
    }

    fn whole_part(&mut self, double: ir::Value) -> Held {
        let integer = self.builder.ins().fcvt_to_sint_sat(I64, double);
        self.guard_whole(integer);
        Held::Native(Kind::Integer, integer)
    }

    pub fn compare_doubles(&mut self, comparison: Comparison) -> Option<ir::Value> {
        self.has_double_input().then_some(())?;
        let (a, b) = (self.as_double(0)?, self.as_double(1)?);
        // Rounding an operand keeps an order, but may turn it into a tie.
        for index in 0..2 {
            match self.input_kind(index) {
                Kind::Double => {}
                Kind::Integer => {
                    let integer = self.input_as(index, Kind::Integer)?;
                    self.guard_whole(integer);
                }
                _ => {
                    let differ = self.builder.ins().fcmp(FloatCC::NotEqual, a, b);
                    self.guard(differ);
                }
            }
        }
        let condition = match comparison {
            Comparison::Equal => FloatCC::Equal,
            Comparison::NotEqual => FloatCC::NotEqual,
            Comparison::Less => FloatCC::LessThan,
            Comparison::LessOrEqual => FloatCC::LessThanOrEqual,
            Comparison::Greater => FloatCC::GreaterThan,
            Comparison::GreaterOrEqual => FloatCC::GreaterThanOrEqual,
        };
        Some(self.builder.ins().fcmp(condition, a, b))
    }
}
