//! Runs a step for native code, on operands that come straight from it.

use super::kind::Kind;
use super::raw::{self, Cells};
use super::runtime::Format;
use crate::diagnostic::Result;
use crate::value::{List, Number, Value};
use crate::vm::interpreter::{Frame, Interpreter};
use crate::vm::operations::read_in_place;
use crate::vm::program::FunctionId;
use crate::vm::step::{Action, Operand, Step};
use crate::words::Intrinsic;

/// How many lists are kept for their memory.
const MAX_SPARE_LISTS: usize = 64;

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

impl Interpreter<'_> {
    /// False if native code must then exit.
    #[inline(always)]
    pub(super) fn step_for_native(&mut self, site: &StepSite, base: usize, cells: Cells) -> bool {
        let frame = Frame {
            function: site.function,
            step: site.index,
            base,
        };
        self.make_room(frame);
        self.operands.clear();
        for (cell, &format) in site.inputs.iter().enumerate() {
            let bits = cells.get(self, cell);
            // Each arm writes its value in place. Copying one that has just been written in parts
            // would stall the processor.
            match format.kind {
                Kind::Integer => self.operands.push(Number::Small(bits.get()).into()),
                Kind::List => self.operands.push(bits.into_list(format.is_moved).into()),
                _ => {
                    let value = self.value_from_native(format, bits);
                    self.operands.push(value);
                }
            }
        }
        if let Err(error) = self.run_operands(site.step, base) {
            self.restore(site.step, base);
            self.operands.clear();
            self.native.exchange.error = Some(error);
            return false;
        }

        let exchange = &mut self.native.exchange;
        let mut outputs = site
            .outputs
            .iter()
            .zip(&self.operands)
            .zip(&mut exchange.cells);
        let is_expected = outputs.all(|((kind, value), cell)| match kind {
            Kind::Boxed => true,
            Kind::List => matches!(value, Value::List(_)),
            _ => kind.bits_of(value).map(|bits| *cell = bits).is_some(),
        });
        if !is_expected {
            self.store(site.step, base);
            self.profile_outputs(frame, site.step);
            self.note_failure(frame.function, frame.step as i64);
            self.native.exchange.has_stepped = true;
            return false;
        }
        for (index, kind) in site.outputs.iter().enumerate() {
            match (kind, &mut self.operands[index]) {
                (Kind::Boxed, value) => {
                    std::mem::swap(&mut self.registers[base + site.step.outputs[index]], value)
                }
                (Kind::List, Value::List(list)) => {
                    exchange.cells[index] = raw::bits_of_list(std::mem::take(list))
                }
                _ => {}
            }
        }
        self.operands.clear();
        true
    }

    #[inline(always)]
    fn run_operands(&mut self, step: &Step, base: usize) -> Result<()> {
        let context = self.environment.context;
        context.charge_items(1)?;
        match read_in_place(step, |index| &self.operands[index], context) {
            Some(result) => {
                self.operands[0] = result?;
                self.operands.truncate(1);
                Ok(())
            }
            None => self.act(step, base),
        }
    }

    /// The same for a step that reads or replaces one number or boolean of a map, if the map allows
    /// that to be done in place. `None` if not, having changed nothing.
    #[inline(always)]
    pub(super) fn entry_for_native(&mut self, site: &StepSite, base: usize) -> Option<()> {
        let (step, context) = (site.step, self.environment.context);
        let [place, second, third] = *self.native.exchange.cells.first_chunk()?;
        let is_moved = site.inputs[0].is_moved;
        if let Action::PutBack = step.action {
            let Value::Map(map) = self
                .registers
                .get_mut(place as usize)
                .filter(|_| is_moved)?
            else {
                return None;
            };
            let item = map.scalar_mut(second as usize)?;
            match (item, site.inputs[2].kind) {
                (Value::Number(Number::Small(item)), Kind::Integer) => *item = third,
                (item, kind) => *item = kind.value_of(third),
            }
            self.move_map(place, base + step.outputs[0]);
            return Some(());
        }

        let Value::Map(map) = self.boxed(place) else {
            return None;
        };
        let kind = *site.outputs.last()?;
        let read = |item: &Value| match step.intrinsic() {
            Some(Intrinsic::Has) => Some(1),
            _ => kind.bits_of(item),
        };
        let found = match (&step.action, site.inputs.get(1).map(|key| key.kind)) {
            (Action::Field(name), _) => map.peek(name, context, read)?,
            (_, Some(Kind::Integer)) => map.peek(&second.into(), context, read)?,
            (_, Some(Kind::Boxed)) => map.peek(self.boxed(second), context, read)?,
            (_, kind) => map.peek(&kind?.value_of(second), context, read)?,
        };
        let (slot, bits) = match (found, step.intrinsic()) {
            (Some((slot, bits)), _) => (slot as i64, bits?),
            (None, Some(Intrinsic::Has)) => (0, 0),
            (None, Some(Intrinsic::GetOr)) if site.inputs[2].kind == kind => (0, third),
            (None, _) => return None,
        };
        if let Action::TakeOut(_) = step.action {
            is_moved.then_some(())?;
            self.release_key(site, second);
            self.move_map(place, base + step.outputs[0]);
            self.native.exchange.cells[1..3].copy_from_slice(&[slot, bits]);
            return Some(());
        }
        self.release_key(site, second);
        if is_moved {
            self.clear_for_native(place as usize);
        }
        self.native.exchange.cells[0] = bits;
        Some(())
    }

    #[inline(always)]
    fn release_key(&mut self, site: &StepSite, place: i64) {
        if site.inputs.get(1).is_some_and(|key| key.is_moved) {
            self.clear_for_native(place as usize);
        }
    }

    #[inline(always)]
    fn move_map(&mut self, from: i64, to: usize) {
        self.reserve_registers(to + 1);
        self.registers.swap(from as usize, to);
    }

    /// A list of the integers in the first `count` cells.
    #[inline(always)]
    pub(super) fn integers_for_native(&mut self, count: usize) -> Option<List> {
        self.environment.context.charge_items(1).ok()?;
        let exchange = &mut self.native.exchange;
        let integers = &exchange.cells[..count];
        let reused = exchange
            .spare_lists
            .pop()
            .and_then(|spare| spare.refilled(integers));
        Some(reused.unwrap_or_else(|| integers.to_vec().into()))
    }

    /// Takes the last reference to a list.
    #[inline(always)]
    pub(super) fn free_for_native(&mut self, list: List) {
        let spares = &mut self.native.exchange.spare_lists;
        if spares.len() < MAX_SPARE_LISTS && list.is_worth_refilling() {
            spares.push(list);
        }
    }
}

impl StepSite<'_> {
    /// Whether [`Interpreter::entry_for_native`] may serve for it.
    pub fn is_on_an_entry(&self) -> bool {
        let is_scalar =
            |kind: Kind| kind.places().is_some() || matches!(kind, Kind::Double | Kind::Bool);
        let kinds = Vec::from_iter(self.inputs.iter().map(|format| format.kind));
        let is_read = matches!(
            self.step.intrinsic(),
            Some(Intrinsic::Get | Intrinsic::GetOr | Intrinsic::Has)
        );
        let is_same_register =
            |key: &Operand| key.register().is_some_and(|it| self.step.inputs[0].is(it));
        match (&self.step.action, &kinds[..], &self.outputs[..]) {
            _ if self.step.path > 0 || self.step.inputs.iter().skip(1).any(is_same_register) => {
                false
            }
            (Action::PutBack, &[Kind::Boxed, Kind::Integer, item], [Kind::Boxed]) => {
                is_scalar(item)
            }
            (_, [_, Kind::List, ..] | [_, _, Kind::List | Kind::Boxed], _) => false,
            (Action::TakeOut(word), [Kind::Boxed, ..], &[Kind::Boxed, Kind::Integer, item]) => {
                is_scalar(item) && word.intrinsic != Some(Intrinsic::Nth)
            }
            (action, [Kind::Boxed, ..], &[item]) => {
                is_scalar(item) && (is_read || matches!(action, Action::Field(_)))
            }
            _ => false,
        }
    }
}
