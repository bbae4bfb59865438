//! Packed lists, which native code reads and changes in place, and the characters of texts.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, Block, InstBuilder};

use super::Translator;
use super::registers::{Held, TRUSTED, type_of};
use super::views::{Otherwise, Position, packing_for};
use crate::value::{MAX_ITEMS, Value};
use crate::vm::expect::Expectation;
use crate::vm::native::kind::Kind;
use crate::vm::native::raw::Helper;
use crate::vm::native::runtime::NO_STEP;
use crate::vm::step::Operand;
use crate::words::Comparison;

impl Translator<'_, '_, '_> {
    /// The positions that follow the first input: those of a path, or else one.
    fn path(&mut self) -> Option<Vec<Position>> {
        let length = self.step().path.max(1);
        let position = |index| match self.known_integer(index) {
            Some(known) => Some(Position::Known(known)),
            None => self.input_as(index, Kind::Integer).map(Position::Computed),
        };
        (1..=length).map(position).collect()
    }

    /// The first input, if it is a list that has always been packed.
    fn packed_list(&mut self) -> Option<ir::Value> {
        self.input_as(0, Kind::List)
            .filter(|_| !self.seen().saw_unpacked)
    }

    /// The place of an input, if it is boxed, or is a text or a map that is known now.
    fn boxed_input(&mut self, index: usize) -> Option<ir::Value> {
        let (held, register) = (self.input(index), self.step().inputs[index].register());
        let is_boxed = held == Held::Boxed
            || matches!(self.known(index), Some(Value::Text(_) | Value::Map(_)));
        (is_boxed && self.seen().has_run).then(|| self.encode(held, register.unwrap_or(0), false).1)
    }

    fn read_item(&mut self, path: &[Position], output: usize) -> Option<Held> {
        let kind = self.seen().outputs.get(output);
        if self.seen().saw_unpacked || packing_for(kind).is_none() {
            if let Some(list) = self.input_as(0, Kind::List) {
                return (kind != Kind::Boxed).then(|| self.read_from_any(list, path, kind));
            }
            let (Kind::Character, &[position], false) = (kind, path, self.seen().saw_unpacked)
            else {
                return None;
            };
            let (text, position) = (self.boxed_input(0)?, self.position(position));
            let character = self.call_helper(Helper::Character, &[text, position]);
            self.guard_imm(IntCC::SignedGreaterThanOrEqual, character, 0);
            return Some(Held::Native(kind, character));
        }
        let list = self.packed_list()?;
        let item = self.load_item(list, path, kind, None);
        Some(Held::item(kind, item))
    }

    fn position(&mut self, position: Position) -> ir::Value {
        match position {
            Position::Known(known) => self.integer(known),
            Position::Computed(computed) => computed,
        }
    }

    fn load_item(
        &mut self,
        list: ir::Value,
        path: &[Position],
        kind: Kind,
        otherwise: Otherwise,
    ) -> ir::Value {
        let found = self.locate(list, path, kind, false, otherwise);
        match kind {
            Kind::List => found,
            _ => self.builder.ins().load(type_of(kind), TRUSTED, found, 0),
        }
    }

    /// Follows a path in place through the lists that are packed, and with a call through the others.
    fn read_from_any(&mut self, list: ir::Value, path: &[Position], kind: Kind) -> Held {
        let mut item = list;
        for (level, &position) in path.iter().enumerate() {
            let kind = if level + 1 == path.len() {
                kind
            } else {
                Kind::List
            };
            let done = self.builder.create_block();
            if packing_for(kind).is_some() {
                let slow = self.builder.create_block();
                let found = self.load_item(item, &[position], kind, Some(slow));
                self.builder.ins().jump(done, &[found.into()]);
                self.builder.switch_to_block(slow);
            }
            let (position, format) = (self.position(position), self.format(kind, false));
            let is_found = self.call_helper(Helper::Item, &[item, position, format]);
            self.guard(is_found);
            let found = self.read_cell(0, kind);
            self.builder.ins().jump(done, &[found.into()]);
            self.builder.switch_to_block(done);
            item = self.builder.append_block_param(done, type_of(kind));
        }
        Held::item(kind, item)
    }

    /// Reads an item that stays boxed.
    pub fn boxed_item(&mut self) -> Option<()> {
        let (list, path) = (self.input_as(0, Kind::List)?, self.path()?);
        let (&[position], true) = (&path[..], self.seen().has_run) else {
            return None;
        };
        self.before_effect();
        let (position, place) = (self.position(position), self.place(self.step().outputs[0]));
        let is_found = self.call_helper(Helper::BoxedItem, &[list, position, place]);
        self.guard(is_found);
        self.finish(&[Held::Boxed]);
        self.take_snapshot(self.index + 1);
        Some(())
    }

    /// `==` or `!=` with a text that is known now.
    pub fn compare_texts(&mut self, comparison: Comparison) -> Option<ir::Value> {
        let condition = match comparison {
            Comparison::Equal => IntCC::NotEqual,
            Comparison::NotEqual => IntCC::Equal,
            _ => return None,
        };
        let is_text = |index| matches!(self.known(index), Some(Value::Text(_)));
        (0..2).any(is_text).then_some(())?;
        let places = [self.boxed_input(0)?, self.boxed_input(1)?];
        let are_equal = self.call_helper(Helper::SameText, &places);
        Some(self.builder.ins().icmp_imm_s(condition, are_equal, 0))
    }

    pub fn item(&mut self) -> Option<Held> {
        let path = self.path()?;
        self.read_item(&path, 0)
    }

    pub fn end_item(&mut self, position: i64) -> Option<Held> {
        self.read_item(&[Position::Known(position)], 0)
    }

    pub fn length(&mut self) -> Option<Held> {
        let length = match self.input_as(0, Kind::List) {
            Some(list) => self.word_at(list, self.offsets().length),
            None => {
                let place = self.boxed_input(0)?;
                let length = self.call_helper(Helper::Length, &[place]);
                self.guard_imm(IntCC::SignedGreaterThanOrEqual, length, 0);
                length
            }
        };
        Some(Held::Native(Kind::Integer, length))
    }

    /// The first half of an `update` of a number or a boolean, which need not leave its list.
    pub fn take_out(&mut self) -> Option<()> {
        (self.input_kind(0) == Kind::List && self.seen().outputs.get(2) != Kind::List)
            .then_some(())?;
        (self.step().inputs.len() == 2).then_some(())?;
        let path = self.path()?;
        let item = self.read_item(&path, 2)?;
        let outputs = [self.pass_on(0), self.pass_on(1), item];
        self.finish(&outputs)
    }

    /// Translates a change to a list. `change` does it in place, and gives the outputs after the list;
    /// or it goes to the block that it is given, and the interpreter does it.
    fn change_list(
        &mut self,
        others: &[Kind],
        change: impl FnOnce(&mut Self, ir::Value, Block) -> Vec<ir::Value>,
    ) -> Option<()> {
        let step = self.step();
        let taken = match (&step.inputs[0], self.input(0)) {
            (&Operand::Take(register), Held::Native(..) | Held::Borrowed(_)) => Some(register),
            (Operand::Take(_), _) => return None,
            _ => None,
        };
        let overwrites_a_list =
            |&it: &usize| Some(it) != taken && self.kind_of(self.registers[it]) == Kind::List;
        (!step.outputs.iter().any(overwrites_a_list)).then_some(())?;
        let mut list = self.packed_list()?;
        self.before_effect();
        if taken.is_none() {
            self.add_reference(list);
        }
        if taken.is_none() || self.seen().keeps_failing() {
            list = self.unshared(list);
        }
        if let Some(register) = taken {
            self.registers[register] = Held::Native(Kind::List, list);
            self.take_snapshot(self.index);
        }
        let kinds = [&[Kind::List], others].concat();
        let (slow, done) = (self.builder.create_block(), self.builder.create_block());
        let outputs = [vec![list], change(self, list, slow)].concat();
        self.builder
            .ins()
            .jump(done, &Vec::from_iter(outputs.into_iter().map(Into::into)));

        self.builder.set_cold_block(slow);
        self.builder.switch_to_block(slow);
        if taken.is_none() {
            self.drop_reference(list);
        }
        self.interpret(&kinds);
        let mut arguments = Vec::new();
        for (&register, kind) in step.outputs.iter().zip(kinds) {
            arguments.extend(
                self.convert(self.registers[register], kind)
                    .map(ir::BlockArg::from),
            );
            self.registers[register] =
                Held::Native(kind, self.builder.append_block_param(done, type_of(kind)));
        }
        self.builder.ins().jump(done, &arguments);
        self.builder.switch_to_block(done);
        self.take_snapshot(self.index + 1);
        Some(())
    }

    /// Exchanges a reference to a short list that is shared for a copy. It is an effect.
    fn unshared(&mut self, list: ir::Value) -> ir::Value {
        let (shared, done) = (self.builder.create_block(), self.builder.create_block());
        let references = self.word_at(list, self.offsets().references);
        let is_only = self.builder.ins().icmp_imm_s(IntCC::Equal, references, 1);
        (self.builder.ins()).brif(is_only, done, &[list.into()], shared, &[]);
        self.builder.switch_to_block(shared);
        let copy = self.call_helper(Helper::Unshare, &[list]);
        self.builder.ins().jump(done, &[copy.into()]);
        self.builder.switch_to_block(done);
        self.builder.append_block_param(done, type_of(Kind::List))
    }

    /// The last input, if it can be stored in a packed list with nothing to count.
    fn scalar_item(&mut self) -> Option<(ir::Value, Kind)> {
        let index = self.step().inputs.len() - 1;
        let kind = Some(self.input_kind(index))
            .filter(|&kind| kind != Kind::List && packing_for(kind).is_some())?;
        Some((self.input_as(index, kind)?, kind))
    }

    pub fn put(&mut self) -> Option<()> {
        let ((item, kind), path) = (self.scalar_item()?, self.path()?);
        if !self.seen().keeps_failing()
            && matches!(self.step().inputs[0], Operand::Take(_))
            && self.known(0).is_none()
        {
            let list = self.packed_list()?;
            self.before_effect();
            let address = self.locate(list, &path, kind, true, None);
            self.builder.ins().store(TRUSTED, item, address, 0);
            let changed = self.pass_on(0);
            self.finish(&[changed]);
            self.take_snapshot(self.index + 1);
            return Some(());
        }
        self.change_list(&[], |this, list, slow| {
            let address = this.locate(list, &path, kind, true, Some(slow));
            this.builder.ins().store(TRUSTED, item, address, 0);
            Vec::new()
        })
    }

    pub fn append(&mut self) -> Option<()> {
        let (item, kind) = self.scalar_item()?;
        self.change_list(&[], |this, list, slow| {
            this.require_unshared(list, Some(slow));
            let [length, first] = this.view(list, kind, Some(slow));
            let used = this.word_at(list, this.offsets().cells_used);
            let capacity = this.word_at(list, this.offsets().capacity);
            let limit = this.integer(MAX_ITEMS as i64);
            let room = this.builder.ins().umin(capacity, limit);
            let has_room = this.builder.ins().icmp(IntCC::UnsignedLessThan, used, room);
            this.require(has_room, Some(slow));
            let address = this.advanced(first, length, kind);
            this.builder.ins().store(TRUSTED, item, address, 0);
            this.resize(list, 1);
            Vec::new()
        })
    }

    pub fn pop(&mut self) -> Option<()> {
        let kind = self.seen().outputs.get(1);
        packing_for(kind).filter(|_| kind != Kind::List)?;
        self.change_list(&[kind], |this, list, slow| {
            let address = this.locate(list, &[Position::Known(-1)], kind, true, Some(slow));
            this.resize(list, -1);
            vec![this.builder.ins().load(type_of(kind), TRUSTED, address, 0)]
        })
    }

    /// A list of integers.
    pub fn gather(&mut self) -> Option<()> {
        let count = self.step().inputs.len();
        (0..count)
            .all(|index| self.input_kind(index) == Kind::Integer)
            .then_some(())?;
        self.before_effect();
        for cell in 0..count {
            let integer = self.input(cell);
            self.write_cell(cell, integer, 0, false);
        }
        let count = self.integer(count as i64);
        let list = self.call_helper(Helper::Integers, &[count]);
        self.exit_if(list, false, NO_STEP);
        self.finish(&[Held::Native(Kind::List, list)]);
        self.take_snapshot(self.index + 1);
        Some(())
    }

    fn resize(&mut self, list: ir::Value, change: i64) {
        for offset in [self.offsets().length, self.offsets().cells_used] {
            let old = self.word_at(list, offset);
            let new = self.builder.ins().iadd_imm_s(old, change);
            self.builder.ins().store(TRUSTED, new, list, offset);
        }
    }

    pub fn expect(&mut self, expectation: Expectation) -> Option<()> {
        match expectation {
            Expectation::Count => {
                let count = self.input_as(0, Kind::Integer)?;
                self.guard_imm(IntCC::SignedGreaterThanOrEqual, count, 0);
            }
            Expectation::Bounds { is_listed } => {
                let (first, last) = (
                    self.input_as(0, Kind::Integer)?,
                    self.input_as(1, Kind::Integer)?,
                );
                if is_listed {
                    let (span, overflows) = self.builder.ins().ssub_overflow(last, first);
                    self.guard_not(overflows);
                    self.guard_imm(IntCC::SignedLessThan, span, MAX_ITEMS as i64);
                }
            }
            Expectation::Length(wanted) => {
                let list = self.input_as(0, Kind::List)?;
                let length = self.word_at(list, self.offsets().length);
                self.guard_imm(IntCC::Equal, length, wanted as i64);
            }
            Expectation::Items if self.input_kind(0) == Kind::List => {
                let list = self.pass_on(0);
                return self.finish(&[list]);
            }
            Expectation::Items | Expectation::Steps { .. } => return None,
        }
        self.finish(&[])
    }
}
