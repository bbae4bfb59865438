//! Arithmetic on integers and decimals, and the words on booleans and characters.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};

use super::Translator;
use super::registers::Held;
use crate::value::Operator;
use crate::vm::native::kind::{Kind, MAX_PLACES, power_of_ten};
use crate::words::{Comparison, Intrinsic};

impl Translator<'_, '_, '_> {
    pub fn known_integer(&mut self, index: usize) -> Option<i64> {
        self.known(index)?.to_i64()
    }

    /// An input's places, if it can be treated as an integer or a decimal.
    fn places(&mut self, index: usize) -> Option<u8> {
        match self.input_kind(index) {
            Kind::Unsigned if self.seen().inputs.get(index) != Kind::Unsigned => Some(0),
            kind => kind.places(),
        }
    }

    /// Both inputs at the places of the one that has more.
    fn aligned(&mut self) -> Option<(ir::Value, ir::Value, Kind)> {
        let kind = Kind::with_places(self.places(0)?.max(self.places(1)?));
        Some((self.input_as(0, kind)?, self.input_as(1, kind)?, kind))
    }

    fn unless_overflow(&mut self, (result, overflows): (ir::Value, ir::Value)) -> ir::Value {
        self.guard_not(overflows);
        result
    }

    pub fn exact_arithmetic(&mut self, operator: Operator) -> Option<Held> {
        if let Some(result) = self.masked_arithmetic(operator) {
            return Some(result);
        }
        let seen = self.seen();
        let expected = seen.outputs.get(0);
        if let Some(result) = self.unsigned_arithmetic(operator) {
            return Some(result);
        }
        // Results of several kinds say nothing about these inputs if there have been others too.
        let had_other_inputs =
            (0..self.step().inputs.len()).any(|index| seen.inputs.get(index) == Kind::Boxed);
        (!seen.has_run || expected.places().is_some() || had_other_inputs).then_some(())?;
        let (value, kind) = match self.step().inputs.len() {
            1 => self.unary(operator)?,
            _ => self
                .binary(operator, expected)
                .or_else(|| Some((self.on_bits(operator)?, Kind::Integer)))?,
        };
        Some(Held::Native(kind, value))
    }

    fn unary(&mut self, operator: Operator) -> Option<(ir::Value, Kind)> {
        let places = self.places(0)?;
        let kind = Kind::with_places(places);
        let a = self.input_as(0, kind)?;
        if matches!(operator, Operator::Negate | Operator::Absolute) {
            self.guard_imm(IntCC::NotEqual, a, i64::MIN);
        }
        Some(match operator {
            Operator::Negate => (self.builder.ins().ineg(a), kind),
            Operator::Absolute => (self.builder.ins().iabs(a), kind),
            Operator::BitNot if places == 0 => (self.builder.ins().bnot(a), kind),
            Operator::Floor | Operator::Ceil | Operator::Truncate | Operator::Round => {
                (self.rounded(operator, a, places), Kind::Integer)
            }
            _ => return None,
        })
    }

    /// The digits of a decimal without their last `places`, rounded as `operator` does.
    fn rounded(&mut self, operator: Operator, digits: ir::Value, places: u8) -> ir::Value {
        let unit = power_of_ten(places);
        let sign = self.builder.ins().sshr_imm_s(digits, 63);
        // What to add before rounding towards zero.
        let (if_positive, if_negative) = match operator {
            Operator::Floor => (0, 1 - unit),
            Operator::Ceil => (unit - 1, 0),
            Operator::Truncate => (0, 0),
            _ => (unit / 2, -(unit / 2)),
        };
        let change = self
            .builder
            .ins()
            .band_imm_s(sign, if_negative - if_positive);
        let bias = self.builder.ins().iadd_imm_s(change, if_positive);
        let biased = self.builder.ins().sadd_overflow(digits, bias);
        let biased = self.unless_overflow(biased);
        self.builder.ins().sdiv_imm_s(biased, unit)
    }

    fn binary(&mut self, operator: Operator, expected: Kind) -> Option<(ir::Value, Kind)> {
        let (a_places, b_places) = (self.places(0)?, self.places(1)?);
        let own = |this: &mut Self, index, places| this.input_as(index, Kind::with_places(places));
        let checked = match operator {
            Operator::Add | Operator::Subtract => {
                let (a, b, kind) = self.aligned()?;
                if let Some(step) = self.known_integer(1).filter(|&step| step != 0) {
                    // With a known sign, a comparison finds an overflow more cheaply.
                    let ins = self.builder.ins();
                    let result = if operator == Operator::Add {
                        ins.iadd(a, b)
                    } else {
                        ins.isub(a, b)
                    };
                    let rises = (step > 0) == (operator == Operator::Add);
                    let order = if rises {
                        IntCC::SignedGreaterThan
                    } else {
                        IntCC::SignedLessThan
                    };
                    let is_whole = self.builder.ins().icmp(order, result, a);
                    self.guard(is_whole);
                    return Some((result, kind));
                }
                let ins = self.builder.ins();
                (
                    if operator == Operator::Add {
                        ins.sadd_overflow(a, b)
                    } else {
                        ins.ssub_overflow(a, b)
                    },
                    kind,
                )
            }
            Operator::Multiply if a_places + b_places <= MAX_PLACES => {
                let (a, b) = (own(self, 0, a_places)?, own(self, 1, b_places)?);
                (
                    self.builder.ins().smul_overflow(a, b),
                    Kind::with_places(a_places + b_places),
                )
            }
            Operator::Power if self.known_integer(1) == Some(2) && 2 * a_places <= MAX_PLACES => {
                let a = own(self, 0, a_places)?;
                (
                    self.builder.ins().smul_overflow(a, a),
                    Kind::with_places(2 * a_places),
                )
            }
            Operator::Minimum | Operator::Maximum => {
                let (a, b, kind) = self.aligned()?;
                let ins = self.builder.ins();
                return Some((
                    if operator == Operator::Minimum {
                        ins.smin(a, b)
                    } else {
                        ins.smax(a, b)
                    },
                    kind,
                ));
            }
            Operator::RoundTo => {
                let places = u8::try_from(self.known_integer(1)?).ok()?.min(a_places);
                let a = own(self, 0, a_places)?;
                return Some((
                    self.rounded(Operator::Round, a, a_places - places),
                    Kind::with_places(places),
                ));
            }
            Operator::Divide => {
                // The quotient is exact at the places that it has been seen to need.
                let places = expected.places()?.max(a_places.saturating_sub(b_places));
                (places + b_places <= MAX_PLACES).then_some(())?;
                let (a, b) = (own(self, 0, places + b_places)?, own(self, 1, b_places)?);
                let (quotient, rest) = self.truncated(a, b);
                self.guard_imm(IntCC::Equal, rest, 0);
                return Some((quotient, Kind::with_places(places)));
            }
            Operator::FloorDivide | Operator::Modulo | Operator::Remainder => {
                return self.division(operator);
            }
            _ => return None,
        };
        Some((self.unless_overflow(checked.0), checked.1))
    }

    /// The quotient towards zero, and its remainder, for a divisor that is positive.
    fn truncated(&mut self, a: ir::Value, b: ir::Value) -> (ir::Value, ir::Value) {
        if self.known_integer(1).is_none_or(|divisor| divisor <= 0) {
            self.guard_imm(IntCC::SignedGreaterThan, b, 0);
        }
        let quotient = self.builder.ins().sdiv(a, b);
        let whole = self.builder.ins().imul(quotient, b);
        (quotient, self.builder.ins().isub(a, whole))
    }

    fn division(&mut self, operator: Operator) -> Option<(ir::Value, Kind)> {
        let (a, b, kind) = self.aligned()?;
        let power = self
            .known_integer(1)
            .filter(|&divisor| divisor > 0 && divisor & (divisor - 1) == 0);
        if let (Operator::FloorDivide, Kind::Integer, Some(divisor)) = (operator, kind, power) {
            return Some((
                self.builder.ins().sshr_imm_s(a, i64::from(divisor.ilog2())),
                kind,
            ));
        }
        if operator == Operator::Remainder {
            return Some((self.truncated(a, b).1, kind));
        }
        if self.known_integer(1).is_none_or(|divisor| divisor <= 0) {
            self.guard_imm(IntCC::SignedGreaterThan, b, 0);
        }
        // Complementing a negative dividend, and then the quotient, rounds down.
        let sign = self.builder.ins().sshr_imm_s(a, 63);
        let size = self.builder.ins().bxor(a, sign);
        let quotient = self.builder.ins().udiv(size, b);
        let quotient = self.builder.ins().bxor(quotient, sign);
        if operator == Operator::FloorDivide {
            return Some((quotient, Kind::Integer));
        }
        let whole = self.builder.ins().imul(quotient, b);
        Some((self.builder.ins().isub(a, whole), kind))
    }

    fn on_bits(&mut self, operator: Operator) -> Option<ir::Value> {
        (self.places(0)? + self.places(1)? == 0).then_some(())?;
        let (a, b, _) = self.aligned()?;
        if matches!(operator, Operator::ShiftLeft | Operator::ShiftRight) {
            self.guard_shift(b);
        }
        let ins = self.builder.ins();
        Some(match operator {
            Operator::BitAnd => ins.band(a, b),
            Operator::BitOr => ins.bor(a, b),
            Operator::BitXor => ins.bxor(a, b),
            Operator::ShiftRight => ins.sshr(a, b),
            Operator::ShiftLeft => {
                let shifted = ins.ishl(a, b);
                let back = self.builder.ins().sshr(shifted, b);
                let is_whole = self.builder.ins().icmp(IntCC::Equal, back, a);
                self.guard(is_whole);
                shifted
            }
            _ => return None,
        })
    }

    /// Guards that the second input, a count of bits, is one that the machine can shift by.
    pub fn guard_shift(&mut self, count: ir::Value) {
        if !matches!(self.known_integer(1), Some(0..64)) {
            self.guard_imm(IntCC::UnsignedLessThan, count, 64);
        }
    }

    pub fn compare_exact(&mut self, comparison: Comparison) -> Option<ir::Value> {
        let condition = match comparison {
            Comparison::Equal => IntCC::Equal,
            Comparison::NotEqual => IntCC::NotEqual,
            Comparison::Less => IntCC::SignedLessThan,
            Comparison::LessOrEqual => IntCC::SignedLessThanOrEqual,
            Comparison::Greater => IntCC::SignedGreaterThan,
            Comparison::GreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
        };
        let (a, b, condition) = match self.input_kind(0).join(self.input_kind(1)) {
            kind @ (Kind::Unsigned | Kind::Bool | Kind::Character) => (
                self.input_as(0, kind)?,
                self.input_as(1, kind)?,
                condition.unsigned(),
            ),
            _ => self.aligned().map(|(a, b, _)| (a, b, condition))?,
        };
        Some(self.builder.ins().icmp(condition, a, b))
    }

    pub fn other_word(&mut self, intrinsic: Intrinsic) -> Option<Held> {
        if intrinsic == Intrinsic::CodePoint {
            return Some(Held::Native(
                Kind::Integer,
                self.input_as(0, Kind::Character)?,
            ));
        }
        if intrinsic == Intrinsic::Character {
            // Those from the surrogates on are left to the word.
            let code = self.input_as(0, Kind::Integer)?;
            self.guard_imm(IntCC::UnsignedLessThan, code, 0xD800);
            return Some(Held::Native(Kind::Character, code));
        }
        matches!(intrinsic, Intrinsic::And | Intrinsic::Or | Intrinsic::Not).then_some(())?;
        let (a, b) = (
            self.input_as(0, Kind::Bool)?,
            self.input_as(self.step().inputs.len() - 1, Kind::Bool)?,
        );
        let ins = self.builder.ins();
        let truth = match intrinsic {
            Intrinsic::And => ins.band(a, b),
            Intrinsic::Or => ins.bor(a, b),
            _ => ins.icmp_imm_s(IntCC::Equal, a, 0),
        };
        Some(Held::Native(Kind::Bool, truth))
    }
}
