//! Fast paths for the steps that native code hands over most: reads, and changes to one item.
//!
//! Each gives false if native code must then exit. One that gives `None` has changed nothing, and
//! leaves the step to the general way.

use super::kind::Kind;
use super::raw::{self, Cells, Lent};
use super::runtime::Format;
use super::steps::{StepSite, hand_over, is_expected};
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::value::{List, Number, Value, index_of};
use crate::vm::interpreter::Interpreter;
use crate::vm::operations::read_in_place;
use crate::words::Intrinsic;

impl Interpreter<'_> {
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
    pub(super) fn read_entry(
        &mut self,
        site: &StepSite,
        _base: usize,
        cells: &Cells,
    ) -> Option<bool> {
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
    ) -> Option<bool> {
        Some(self.change_list(site, base, cells, List::push_from))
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
}
