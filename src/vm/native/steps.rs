//! Runs a step for native code, on operands that come straight from it.
//!
//! Besides the general way, there are fast paths for reads and for common changes. One that
//! does not apply changes nothing, and leaves the step to the general way.

use super::kind::Kind;
use super::raw::{self, Cells, Lent};
use super::runtime::Format;
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{List, Number, Value, index_of, truncate};
use crate::vm::interpreter::{Frame, Interpreter};
use crate::vm::operations::{may_read_in_place, read_in_place};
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

/// The ways to run a site's step. Each gives false if native code must then exit.
#[derive(Clone, Copy)]
pub(super) enum Route {
    General,
    /// One that only reads its inputs, which are then neither moved nor copied.
    Read,
    /// One that reads a number or a boolean from a map.
    ReadEntry,
    /// The two halves of an `update` of one.
    TakeEntry,
    PutEntry,
    /// A change to a list that the step takes.
    Append,
    Put,
    /// A `concat` of a character, to a text that the step takes.
    Concat,
}

impl StepSite<'_> {
    pub fn route(&self) -> Route {
        let is_scalar =
            |kind: Kind| kind.places().is_some() || matches!(kind, Kind::Double | Kind::Bool);
        let kinds = Vec::from_iter(self.inputs.iter().map(|format| format.kind));
        let is_read = may_read_in_place(self.step);
        let is_lookup = matches!(
            self.step.intrinsic(),
            Some(Intrinsic::Get | Intrinsic::GetOr | Intrinsic::Has)
        );
        let is_first_input =
            |key: &Operand| key.register().is_some_and(|it| self.step.inputs[0].is(it));
        let is_on_an_entry = self.step.path == 0
            && kinds.first() == Some(&Kind::Boxed)
            && kinds.get(2).is_none_or(|&kind| is_scalar(kind))
            && !self.step.inputs[1..].iter().any(is_first_input);
        match (&self.step.action, &self.outputs[..]) {
            // As a value it may hold memory, so it cannot be lent.
            _ if kinds.contains(&Kind::Unsigned) => Route::General,
            (Action::PutBack, [Kind::Boxed])
                if is_on_an_entry && self.inputs[0].is_moved && kinds[1] == Kind::Integer =>
            {
                Route::PutEntry
            }
            (Action::TakeOut(word), &[Kind::Boxed, Kind::Integer, item])
                if is_on_an_entry
                    && self.inputs[0].is_moved
                    && is_scalar(item)
                    && word.intrinsic != Some(Intrinsic::Nth) =>
            {
                Route::TakeEntry
            }
            (_, &[item]) if is_on_an_entry && is_lookup && is_scalar(item) => Route::ReadEntry,
            (action, [Kind::List])
                if self.inputs.first() == Some(&Format::moved(Kind::List)) && !is_read =>
            {
                match (action, self.step.intrinsic(), self.step.path) {
                    (_, Some(Intrinsic::Append), _) => Route::Append,
                    (Action::PutBack, ..) | (_, Some(Intrinsic::Put), 0)
                        if kinds[1] == Kind::Integer =>
                    {
                        Route::Put
                    }
                    _ => Route::General,
                }
            }
            (_, [Kind::Boxed])
                if self.step.intrinsic() == Some(Intrinsic::Concat)
                    && self.inputs[0] == Format::moved(Kind::Boxed)
                    && kinds[1] == Kind::Character =>
            {
                Route::Concat
            }
            _ if is_read => Route::Read,
            _ => Route::General,
        }
    }

    fn frame(&self, base: usize) -> Frame {
        Frame {
            function: self.function,
            step: self.index,
            base,
        }
    }
}

impl Interpreter<'_> {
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
    fn fail(&mut self, error: Diagnostic) -> bool {
        self.operands.clear();
        self.native.exchange.error = Some(error);
        false
    }

    /// Ends a step whose outputs, which are the operands, are not of the kinds that were expected.
    #[cold]
    fn exit_after(&mut self, site: &StepSite, base: usize) -> bool {
        self.store(site.step, base);
        self.profile_outputs(site.frame(base), site.step);
        self.note_failure(site.function, site.index as i64);
        self.native.exchange.has_stepped = true;
        false
    }

    /// An input, for reading. One that is not boxed is made in `spare`.
    #[inline(always)]
    fn lend<'v>(
        &'v self,
        site: &StepSite,
        cell: usize,
        cells: &Cells,
        spare: &'v mut Lent,
    ) -> &'v Value {
        match site.inputs.get(cell).map(|format| format.kind) {
            None => const { &Value::Null },
            Some(Kind::Boxed) => self.boxed(cells.get(self, cell).get()),
            Some(kind) => spare.hold(kind, cells.get(self, cell)),
        }
    }

    /// Lets go of an input that was only read, if the step takes it.
    #[inline(always)]
    fn release(&mut self, site: &StepSite, cell: usize, cells: &Cells) {
        if let Some(Format {
            kind,
            is_moved: true,
        }) = site.inputs.get(cell)
        {
            let bits = cells.get(self, cell);
            match kind {
                Kind::List => self.free_for_native(bits.into_list(true)),
                _ => self.clear_for_native(bits.get() as usize),
            }
        }
    }

    #[inline(always)]
    pub(super) fn read_for_native(
        &mut self,
        site: &StepSite,
        base: usize,
        cells: &Cells,
    ) -> Option<bool> {
        let context = self.environment.context;
        let [a, b, c] = &mut [const { Lent::NULL }; 3];
        let inputs = [
            self.lend(site, 0, cells, a),
            self.lend(site, 1, cells, b),
            self.lend(site, 2, cells, c),
        ];
        let mut result = Value::Null;
        let outcome = read_in_place(site.step, |index| inputs[index], &mut result, context)?;
        (0..site.inputs.len()).for_each(|cell| self.release(site, cell, cells));
        self.make_room(site.frame(base));
        if let Err(error) = outcome.and_then(|()| context.charge_items(1)) {
            return Some(self.fail(error));
        }
        let (kind, cell) = (site.outputs[0], &mut self.native.exchange.cells[0]);
        if !is_expected(kind, &result, cell) {
            self.operands = vec![result];
            return Some(self.exit_after(site, base));
        }
        let register = &mut self.registers[base + site.step.outputs[0]];
        hand_over(kind, &mut result, register, cell);
        result.clear();
        std::mem::forget(result);
        Some(true)
    }

    /// Looks the second input up in the first, if that is a map.
    #[inline(always)]
    fn peek<T>(
        &self,
        site: &StepSite,
        cells: &Cells,
        read: impl FnOnce(&Value) -> T,
    ) -> Option<Option<(usize, T)>> {
        let Value::Map(map) = self.boxed(cells.get(self, 0).get()) else {
            return None;
        };
        let spare = &mut { Lent::NULL };
        map.peek(
            self.lend(site, 1, cells, spare),
            self.environment.context,
            read,
        )
    }

    #[inline(always)]
    pub(super) fn read_entry(&mut self, site: &StepSite, cells: &Cells) -> Option<bool> {
        let (kind, word) = (site.outputs[0], site.step.intrinsic()?);
        let bits = match (self.peek(site, cells, |item| kind.bits_of(item))?, word) {
            (found, Intrinsic::Has) => found.is_some().into(),
            (Some((_, bits)), _) => bits?,
            (None, Intrinsic::GetOr) if site.inputs[2].kind == kind => cells.get(self, 2).get(),
            (None, _) => return None,
        };
        self.release(site, 1, cells);
        self.release(site, 0, cells);
        self.native.exchange.cells[0] = bits;
        Some(true)
    }

    #[inline(always)]
    pub(super) fn take_entry(
        &mut self,
        site: &StepSite,
        base: usize,
        cells: &Cells,
    ) -> Option<bool> {
        let (slot, bits) = self.peek(site, cells, |item| site.outputs[2].bits_of(item))??;
        let found = [slot as i64, bits?];
        self.release(site, 1, cells);
        self.move_first(site, base, cells);
        self.native.exchange.cells[1..3].copy_from_slice(&found);
        Some(true)
    }

    #[inline(always)]
    pub(super) fn put_entry(
        &mut self,
        site: &StepSite,
        base: usize,
        cells: &Cells,
    ) -> Option<bool> {
        let [place, slot, bits] = *self.native.exchange.cells.first_chunk()?;
        let Value::Map(map) = self.registers.get_mut(place as usize)? else {
            return None;
        };
        match (map.scalar_mut(slot as usize)?, site.inputs[2].kind) {
            (Value::Number(Number::Small(item)), Kind::Integer) => *item = bits,
            (item, kind) => kind.value_of(bits).move_to(item),
        }
        self.move_first(site, base, cells);
        Some(true)
    }

    /// Changes the list that the step takes, with the last input as the item.
    #[inline(always)]
    fn change_list(
        &mut self,
        site: &StepSite,
        base: usize,
        cells: &Cells,
        change: impl FnOnce(&mut List, &mut Value, &Budget) -> Result<()>,
    ) -> bool {
        let (last, mut item) = (site.inputs.len() - 1, Value::Null);
        let (format, bits) = (site.inputs[last], cells.get(self, last));
        match self.registers.get_mut(bits.get() as usize) {
            Some(boxed) if format == Format::moved(Kind::Boxed) => boxed.move_to(&mut item),
            _ => self.value_from_native(format, bits).move_to(&mut item),
        }
        let (mut list, context) = (cells.get(self, 0).into_list(true), self.environment.context);
        let changed =
            (context.charge_items(1)).and_then(|()| change(&mut list, &mut item, context.budget()));
        if let Err(error) = changed {
            self.make_room(site.frame(base));
            self.operands = vec![list.into()];
            self.restore(site.step, base);
            return self.fail(error);
        }
        self.native.exchange.cells[0] = raw::bits_of_list(list);
        true
    }

    #[inline(always)]
    pub(super) fn append_for_native(
        &mut self,
        site: &StepSite,
        base: usize,
        cells: &Cells,
    ) -> bool {
        self.change_list(site, base, cells, List::push_from)
    }

    #[inline(always)]
    pub(super) fn put_for_native(
        &mut self,
        site: &StepSite,
        base: usize,
        cells: &Cells,
    ) -> Option<bool> {
        let spare = &mut { Lent::NULL };
        let Value::List(list) = self.lend(site, 0, cells, spare) else {
            return None;
        };
        let index = index_of(cells.get(self, 1).get(), list.len())?;
        Some(self.change_list(site, base, cells, |list, item, budget| {
            list.set(index, item.take(), budget)
        }))
    }

    #[inline(always)]
    pub(super) fn concat_for_native(
        &mut self,
        site: &StepSite,
        base: usize,
        cells: &Cells,
    ) -> Option<bool> {
        self.environment.context.charge_items(1).ok()?;
        let [place, code] = *self.native.exchange.cells.first_chunk()?;
        let Value::Text(text) = self.registers.get_mut(place as usize)? else {
            return None;
        };
        text.push(&char::from_u32(code as u32)?.into()).ok()?;
        self.move_first(site, base, cells);
        Some(true)
    }

    /// Moves the first input to the first output, which is often the same register.
    #[inline(always)]
    fn move_first(&mut self, site: &StepSite, base: usize, cells: &Cells) {
        let (from, to) = (
            cells.get(self, 0).get() as usize,
            base + site.step.outputs[0],
        );
        if from != to {
            self.reserve_registers(to + 1);
            if let Ok([from, to]) = self.registers.get_disjoint_mut([from, to]) {
                from.move_to(to);
            }
        }
    }

    /// A list of the integers in the first `count` cells.
    #[inline(always)]
    pub(super) fn integers_for_native(&mut self, count: usize) -> Option<List> {
        let exchange = &mut self.native.exchange;
        if exchange.spare_lists.is_empty() {
            self.environment.context.charge_items(1).ok()?;
        }
        Some(list_of(&exchange.cells[..count], &mut exchange.spare_lists))
    }

    /// A copy of a shared list that is about to change, if it is short; otherwise the list itself.
    #[inline(always)]
    pub(super) fn unshare_for_native(&mut self, list: List) -> List {
        let spares = &mut self.native.exchange.spare_lists;
        let copy = list
            .integers_to_copy()
            .map(|integers| list_of(&integers, spares));
        copy.unwrap_or(list)
    }

    /// Takes a reference to a list.
    #[inline(always)]
    pub(super) fn free_for_native(&mut self, mut list: List) {
        let spares = &mut self.native.exchange.spare_lists;
        if spares.len() < MAX_SPARE_LISTS && list.is_worth_refilling() {
            spares.push(list);
        }
    }
}

#[inline(always)]
fn list_of(integers: &[i64], spares: &mut Vec<List>) -> List {
    let reused = spares.pop().and_then(|spare| spare.refilled(integers));
    reused.unwrap_or_else(|| integers.to_vec().into())
}

/// Whether an output is of this kind. If it has bits, they go in its cell.
#[inline(always)]
fn is_expected(kind: Kind, value: &Value, cell: &mut i64) -> bool {
    match kind {
        Kind::Boxed => true,
        Kind::List => matches!(value, Value::List(_)),
        _ => kind.bits_of(value).map(|bits| *cell = bits).is_some(),
    }
}

/// Moves an output that holds memory to where native code expects it.
#[inline(always)]
fn hand_over(kind: Kind, value: &mut Value, register: &mut Value, cell: &mut i64) {
    if kind == Kind::Boxed {
        value.move_to(register);
    } else if kind == Kind::List
        && let Value::List(list) = value.take()
    {
        *cell = raw::bits_of_list(list);
    }
}
