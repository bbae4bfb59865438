//! Runs any step for native code, on operands that come straight from it.

use super::kind::Kind;
use super::raw::{self, Cells};
use super::runtime::Format;
use crate::diagnostic::Diagnostic;
use crate::value::{Number, Value, truncate};
use crate::vm::interpreter::{Frame, Interpreter};
use crate::vm::program::FunctionId;
use crate::vm::step::Step;

/// A place where native code hands a step to the interpreter.
pub(super) struct StepSite<'a> {
    pub function: FunctionId,
    pub index: usize,
    pub step: &'a Step,
    /// The format of each input, whose bits are in the cell of the same number.
    pub inputs: Box<[Format]>,
    /// The kind that each output is to have. Those that are unboxed go back in the cells likewise.
    pub outputs: Box<[Kind]>,
}

impl StepSite<'_> {
    pub fn frame(&self, base: usize) -> Frame {
        Frame {
            function: self.function,
            step: self.index,
            base,
        }
    }
}

impl Interpreter<'_> {
    /// False if native code must then exit.
    #[inline(always)]
    pub(super) fn step_for_native(&mut self, site: &StepSite, base: usize, cells: Cells) -> bool {
        self.make_room(site.frame(base));
        truncate(&mut self.operands, 0);
        for (cell, &format) in site.inputs.iter().enumerate() {
            let bits = cells.get(self, cell);
            // Each arm writes its value in place, as `Value::move_to` does.
            match format.kind {
                Kind::Integer => self.operands.push(Number::Small(bits.get()).into()),
                Kind::List => self.operands.push(bits.into_list(format.is_moved).into()),
                Kind::Boxed if format.is_moved => {
                    self.registers[bits.get() as usize].move_onto(&mut self.operands);
                }
                _ => self
                    .value_from_native(format, bits)
                    .move_onto(&mut self.operands),
            }
        }
        let charged = self.environment.context.charge_items(1);
        if let Err(error) = charged.and_then(|()| self.act(site.step, base)) {
            self.restore(site.step, base);
            return self.fail(error);
        }
        let exchange = &mut self.native.exchange;
        let mut outputs = (site.outputs.iter().zip(&self.operands)).zip(&mut exchange.cells);
        if !outputs.all(|((&kind, value), cell)| is_expected(kind, value, cell)) {
            return self.exit_after(site, base);
        }
        for (index, (&kind, value)) in site.outputs.iter().zip(&mut self.operands).enumerate() {
            let register = &mut self.registers[base + site.step.outputs[index]];
            hand_over(kind, value, register, &mut exchange.cells[index]);
        }
        truncate(&mut self.operands, 0);
        true
    }

    #[cold]
    pub(super) fn fail(&mut self, error: Diagnostic) -> bool {
        self.operands.clear();
        self.native.exchange.error = Some(error);
        false
    }

    /// Ends a step whose outputs, which are the operands, are not of the kinds that were expected.
    #[cold]
    pub(super) fn exit_after(&mut self, site: &StepSite, base: usize) -> bool {
        self.store(site.step, base);
        self.profile_outputs(site.frame(base), site.step);
        self.note_failure(site.function, site.index as i64);
        self.native.exchange.has_stepped = true;
        false
    }
}

/// Whether an output is of this kind. If it has bits, they go in its cell.
#[inline(always)]
pub(super) fn is_expected(kind: Kind, value: &Value, cell: &mut i64) -> bool {
    match kind {
        Kind::Boxed => true,
        Kind::List => matches!(value, Value::List(_)),
        _ => kind.bits_of(value).map(|bits| *cell = bits).is_some(),
    }
}

/// Moves an output that holds memory to where native code expects it.
#[inline(always)]
pub(super) fn hand_over(kind: Kind, value: &mut Value, register: &mut Value, cell: &mut i64) {
    if kind == Kind::Boxed {
        value.move_to(register);
    } else if kind == Kind::List
        && let Value::List(list) = value.take()
    {
        *cell = raw::bits_of_list(list);
    }
}
