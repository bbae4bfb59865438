//! Arithmetic on 64-bit words.
//!
//! Integers have no size, so a program that wants words masks its results. Where a result is used
//! only under such a mask, its low 64 bits are all that need be computed.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};

use super::Translator;
use super::registers::Held;
use crate::value::{Operator, Value};
use crate::vm::native::kind::Kind;
use crate::vm::step::{Action, Operand, Step};
use crate::words::Intrinsic;

/// How many steps ahead a mask is looked for.
const REACH: usize = 24;

/// Whether the low bits of an operator's result depend only on the low bits of this input.
fn keeps_low_bits(operator: Operator, input: usize) -> bool {
    use Operator::{Add, BitAnd, BitNot, BitOr, BitXor, Multiply, Negate, ShiftLeft, Subtract};
    matches!(
        operator,
        Add | Subtract | Multiply | Negate | BitAnd | BitOr | BitXor | BitNot
    ) || operator == ShiftLeft && input == 0
}

/// The mask that a word applies to its first input, if its second is this constant.
fn constant_mask(intrinsic: Intrinsic, constant: &Value) -> Option<u64> {
    let Value::Number(number) = constant else {
        return None;
    };
    let operand = u128::try_from(&*number.integer().ok()?).ok()?;
    match intrinsic {
        Intrinsic::Arithmetic(Operator::BitAnd) => operand,
        Intrinsic::Arithmetic(Operator::Modulo) if operand.is_power_of_two() => operand - 1,
        Intrinsic::Wrap if (1..=64).contains(&operand) => (1 << operand) - 1,
        _ => return None,
    }
    .try_into()
    .ok()
}

impl Translator<'_, '_, '_> {
    /// Whether step `index` masks this input with a word.
    fn masks(&self, index: usize, step: &Step, input: usize) -> bool {
        let (Some(intrinsic), Some(other)) = (step.intrinsic(), step.inputs.get(input ^ 1)) else {
            return false;
        };
        let is_and = intrinsic == Intrinsic::Arithmetic(Operator::BitAnd);
        let known = match other {
            Operand::Constant(value) => Some(value),
            Operand::Keep(register) | Operand::Take(register) => match self.registers[*register] {
                Held::Constant {
                    number,
                    is_global: true,
                } => Some(&self.shared.code.constants[number]),
                _ => None,
            },
        };
        match known {
            Some(value) => (is_and || input == 0) && constant_mask(intrinsic, value).is_some(),
            None => is_and && self.profile.steps[index].inputs.get(input ^ 1) == Kind::Unsigned,
        }
    }

    /// Whether the result of step `index` is used only under a mask, by the steps right after it.
    fn is_masked_soon(&self, index: usize, verdicts: &mut [Option<bool>; REACH]) -> bool {
        let (steps, at) = (&self.function.steps, index - self.index);
        if let Some(verdict) = verdicts[at] {
            return verdict;
        }
        let (result, mut verdict) = (steps[index].outputs[0], false);
        for (later, step) in steps
            .iter()
            .enumerate()
            .take(self.index + REACH)
            .skip(index + 1)
        {
            let is_pure = step.intrinsic().is_some()
                || matches!(step.action, Action::Move | Action::Global(_));
            if !is_pure || self.labels.contains(&later) || self.profile.steps[later].keeps_failing()
            {
                break;
            }
            let mut uses = (0..step.inputs.len()).filter(|&input| step.inputs[input].is(result));
            let is_safe = uses.all(|input| match step.intrinsic() {
                _ if self.masks(later, step, input) => true,
                Some(Intrinsic::Arithmetic(operator)) => {
                    keeps_low_bits(operator, input) && self.is_masked_soon(later, verdicts)
                }
                _ => false,
            });
            if !is_safe
                || step
                    .inputs
                    .iter()
                    .any(|input| matches!(input, Operand::Take(it) if *it == result))
            {
                verdict = is_safe;
                break;
            }
        }
        verdicts[at] = Some(verdict);
        verdict
    }

    /// The low 64 bits of an input that is an integer.
    fn low_bits(&mut self, index: usize) -> Option<ir::Value> {
        match self.input(index) {
            Held::LowBits(bits, _) | Held::Native(Kind::Integer | Kind::Unsigned, bits) => {
                Some(bits)
            }
            held @ Held::Constant { .. } => self
                .convert(held, Kind::Integer)
                .or_else(|| self.convert(held, Kind::Unsigned)),
            _ => None,
        }
    }

    /// The step, if it masks an integer.
    pub fn mask(&mut self) -> Option<Held> {
        let step = self.step();
        let input = (0..step.inputs.len()).find(|&input| self.masks(self.index, step, input))?;
        let bits = self.low_bits(input)?;
        let (mask, kind) = match self
            .known(input ^ 1)
            .and_then(|it| constant_mask(step.intrinsic()?, &it))
        {
            Some(mask) if mask >> 63 == 0 => (self.integer(mask as i64), Kind::Integer),
            Some(mask) => (self.integer(mask.cast_signed()), Kind::Unsigned),
            None if step.intrinsic() == Some(Intrinsic::Arithmetic(Operator::BitAnd)) => {
                (self.input_as(input ^ 1, Kind::Unsigned)?, Kind::Unsigned)
            }
            None => return None,
        };
        Some(Held::Native(kind, self.builder.ins().band(bits, mask)))
    }

    /// The step, if it is a mask or leads only to one.
    pub fn masked_arithmetic(&mut self, operator: Operator) -> Option<Held> {
        if let Some(masked) = self.mask() {
            return Some(masked);
        }
        let is_masked =
            keeps_low_bits(operator, 0) && self.is_masked_soon(self.index, &mut [None; REACH]);
        is_masked.then_some(())?;
        let a = self.low_bits(0)?;
        let b = match operator {
            Operator::ShiftLeft => self
                .input_as(1, Kind::Integer)
                .inspect(|&count| self.guard_shift(count))?,
            _ => self.low_bits(self.step().inputs.len() - 1)?,
        };
        let ins = self.builder.ins();
        let bits = match operator {
            Operator::Add => ins.iadd(a, b),
            Operator::Subtract => ins.isub(a, b),
            Operator::Multiply => ins.imul(a, b),
            Operator::Negate => ins.ineg(a),
            Operator::BitAnd => ins.band(a, b),
            Operator::BitOr => ins.bor(a, b),
            Operator::BitXor => ins.bxor(a, b),
            Operator::BitNot => ins.bnot(a),
            _ => ins.ishl(a, b),
        };
        Some(Held::LowBits(bits, self.index))
    }

    /// The operators that take words to words with no mask.
    pub fn unsigned_arithmetic(&mut self, operator: Operator) -> Option<Held> {
        use Operator::{BitAnd, BitOr, BitXor, FloorDivide, Modulo, ShiftRight};
        matches!(
            operator,
            BitAnd | BitOr | BitXor | ShiftRight | FloorDivide | Modulo
        )
        .then_some(())?;
        (self.input_kind(0).join(self.input_kind(1)) == Kind::Unsigned).then_some(())?;
        let (a, b) = (
            self.input_as(0, Kind::Unsigned)?,
            self.input_as(1, Kind::Unsigned)?,
        );
        let is_bounded = match operator {
            ShiftRight => {
                self.guard_shift(b);
                self.known_integer(1) > Some(0)
            }
            FloorDivide | Modulo => {
                self.guard_imm(IntCC::NotEqual, b, 0);
                operator == Modulo && self.input_kind(1) == Kind::Integer
            }
            _ => false,
        };
        let ins = self.builder.ins();
        let bits = match operator {
            BitAnd => ins.band(a, b),
            BitOr => ins.bor(a, b),
            BitXor => ins.bxor(a, b),
            ShiftRight => ins.ushr(a, b),
            FloorDivide => ins.udiv(a, b),
            _ => ins.urem(a, b),
        };
        Some(Held::Native(
            if is_bounded {
                Kind::Integer
            } else {
                Kind::Unsigned
            },
            bits,
        ))
    }
}
