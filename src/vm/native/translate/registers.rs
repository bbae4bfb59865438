//! Where each register's value is, and who owns the lists among them.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, MemFlagsData, Type};
use cranelift_module::Module;

use super::Translator;
use crate::value::Value;
use crate::vm::native::Code;
use crate::vm::native::kind::{Kind, power_of_ten};
use crate::vm::native::raw::{Helper, bits_of_borrowed_list};
use crate::vm::native::runtime::Format;
use crate::vm::step::{Action, Operand, Register};

pub(super) const TRUSTED: MemFlagsData = MemFlagsData::trusted();

/// Where a register's value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Held {
    /// In the interpreter's register. A dead one counts as being there.
    Boxed,
    /// In a machine register. A list there has a reference of its own.
    Native(Kind, ir::Value),
    /// A list that something else keeps alive, until the next effect.
    Borrowed(ir::Value),
    /// One of the code's constants. A global's stays one across jumps.
    Constant { number: usize, is_global: bool },
    /// The low 64 bits of an integer that is about to be masked, and the step that dropped the rest.
    LowBits(ir::Value, usize),
}

impl Held {
    /// An item that has been read from a list, which keeps it alive.
    pub fn item(kind: Kind, value: ir::Value) -> Self {
        match kind {
            Kind::List => Self::Borrowed(value),
            _ => Self::Native(kind, value),
        }
    }
}

pub(super) fn type_of(kind: Kind) -> Type {
    match kind {
        Kind::Double => F64,
        Kind::Bool => I8,
        _ => I64,
    }
}

impl Translator<'_, '_, '_> {
    pub fn call_helper(&mut self, helper: Helper, arguments: &[ir::Value]) -> ir::Value {
        if !matches!(
            helper,
            Helper::Length | Helper::Character | Helper::SameText
        ) {
            self.views.clear();
        }
        let mut signature = self.shared.code.memory.module.make_signature();
        signature.params = vec![AbiParam::new(I64); 1 + arguments.len()];
        signature.returns.push(AbiParam::new(I64));
        let signature = self.builder.import_signature(signature);
        let interpreter = self.integer(self.shared.addresses.interpreter as i64);
        let address = self.integer(helper.address() as i64);
        let call = self.builder.ins().call_indirect(
            signature,
            address,
            &[&[interpreter], arguments].concat(),
        );
        self.builder.inst_results(call)[0]
    }

    pub fn read_cell(&mut self, cell: usize, kind: Kind) -> ir::Value {
        let cells = self.integer(self.shared.addresses.cells as i64);
        let whole = if kind == Kind::Bool {
            I64
        } else {
            type_of(kind)
        };
        let bits = self
            .builder
            .ins()
            .load(whole, TRUSTED, cells, 8 * cell as i32);
        if kind == Kind::Bool {
            self.builder.ins().ireduce(I8, bits)
        } else {
            bits
        }
    }

    /// Writes a register's value to a cell, and returns its format.
    pub fn write_cell(
        &mut self,
        cell: usize,
        held: Held,
        register: Register,
        may_move: bool,
    ) -> Format {
        let (format, bits) = self.encode(held, register, may_move);
        let cells = self.integer(self.shared.addresses.cells as i64);
        self.builder
            .ins()
            .store(TRUSTED, bits, cells, 8 * cell as i32);
        format
    }

    /// A register's number among all the frames.
    pub fn place(&mut self, register: Register) -> ir::Value {
        self.builder.ins().iadd_imm_s(self.base, register as i64)
    }

    /// A literal or a global, which stays where it is while the code lasts.
    pub fn constant(&mut self, value: &Value, is_global: bool) -> Held {
        let Code {
            constants,
            constant_numbers,
            ..
        } = self.shared.code;
        let number = *constant_numbers
            .entry(std::ptr::from_ref(value).addr())
            .or_insert_with(|| {
                constants.push(value.clone());
                constants.len() - 1
            });
        Held::Constant { number, is_global }
    }

    /// An input of the step in hand.
    pub fn input(&mut self, index: usize) -> Held {
        match &self.step().inputs[index] {
            Operand::Keep(register) | Operand::Take(register) => self.registers[*register],
            Operand::Constant(value) => self.constant(value, false),
        }
    }

    /// The input's value, if it is known now.
    pub fn known(&mut self, index: usize) -> Option<Value> {
        match self.input(index) {
            Held::Constant { number, .. } => Some(self.shared.code.constants[number].clone()),
            _ => None,
        }
    }

    pub fn kind_of(&self, held: Held) -> Kind {
        match held {
            Held::Native(kind, _) => kind,
            Held::Borrowed(_) => Kind::List,
            Held::Constant { number, .. } => Kind::of(&self.shared.code.constants[number]),
            Held::Boxed | Held::LowBits(..) => Kind::Boxed,
        }
    }

    pub fn input_kind(&mut self, index: usize) -> Kind {
        let held = self.input(index);
        self.kind_of(held)
    }

    pub fn input_as(&mut self, index: usize, kind: Kind) -> Option<ir::Value> {
        let held = self.input(index);
        self.convert(held, kind)
    }

    /// A value as one of this kind, under a guard if it may not fit. A list is borrowed.
    pub fn convert(&mut self, held: Held, wanted: Kind) -> Option<ir::Value> {
        let (kind, value) = match held {
            Held::Native(kind, value) => (kind, value),
            Held::Borrowed(list) => (Kind::List, list),
            Held::Constant { number, .. } => {
                let bits = match &self.shared.code.constants[number] {
                    Value::List(list) if wanted == Kind::List => bits_of_borrowed_list(list),
                    value => wanted.bits_of(value)?,
                };
                return Some(match wanted {
                    Kind::Double => self.builder.ins().f64const(f64::from_bits(bits as u64)),
                    _ => self.builder.ins().iconst(type_of(wanted), bits),
                });
            }
            Held::Boxed | Held::LowBits(..) => return None,
        };
        match (kind, wanted, kind.places().zip(wanted.places())) {
            _ if kind == wanted => Some(value),
            (.., Some((has, needs))) if has < needs => Some(self.scaled(value, needs - has)),
            (.., Some((has, needs))) => {
                let unit = power_of_ten(has - needs);
                let rest = self.builder.ins().srem_imm_s(value, unit);
                self.guard_imm(IntCC::Equal, rest, 0);
                Some(self.builder.ins().sdiv_imm_s(value, unit))
            }
            (Kind::Integer, Kind::Unsigned, _) | (Kind::Unsigned, Kind::Integer, _) => {
                self.guard_imm(IntCC::SignedGreaterThanOrEqual, value, 0);
                Some(value)
            }
            _ => None,
        }
    }

    /// The digits of a decimal, for this many more places.
    pub fn scaled(&mut self, digits: ir::Value, more: u8) -> ir::Value {
        let unit = self.integer(power_of_ten(more));
        let (scaled, overflows) = self.builder.ins().smul_overflow(digits, unit);
        self.guard_not(overflows);
        scaled
    }

    /// How a helper is given the value that is `held` for `register`, and its bits.
    pub fn encode(
        &mut self,
        held: Held,
        register: Register,
        may_move: bool,
    ) -> (Format, ir::Value) {
        let (kind, is_moved, bits) = match held {
            Held::Boxed => (Kind::Boxed, may_move, self.place(register)),
            Held::Constant { .. }
                if let kind @ (Kind::Integer | Kind::Decimal(_) | Kind::Double | Kind::Bool) =
                    self.kind_of(held)
                    && let Some(value) = self.convert(held, kind) =>
            {
                return self.encode(Held::Native(kind, value), register, false);
            }
            Held::Constant { number, .. } => (Kind::Boxed, false, self.integer(!(number as i64))),
            Held::Borrowed(list) => (Kind::List, false, list),
            Held::Native(Kind::Bool, truth) => {
                (Kind::Bool, false, self.builder.ins().uextend(I64, truth))
            }
            Held::Native(Kind::Double, double) => (
                Kind::Double,
                false,
                self.builder.ins().bitcast(I64, MemFlagsData::new(), double),
            ),
            Held::Native(kind, bits) => (kind, may_move && kind == Kind::List, bits),
            Held::LowBits(..) => unreachable!("these do not outlive a snapshot"),
        };
        (Format { kind, is_moved }, bits)
    }

    /// A format, as a helper takes it.
    pub fn format(&mut self, kind: Kind, is_moved: bool) -> ir::Value {
        self.integer(Format { kind, is_moved }.address() as i64)
    }

    /// Writes a register's value to a place among the interpreter's. It is an effect.
    pub fn store(&mut self, place: ir::Value, held: Held, register: Register, may_move: bool) {
        let (format, bits) = self.encode(held, register, may_move);
        let format = self.format(format.kind, format.is_moved);
        self.call_helper(Helper::Store, &[place, format, bits]);
    }

    /// The same for an input, which it takes if the step does.
    pub fn store_input(&mut self, place: ir::Value, index: usize) {
        let (held, operand) = (self.input(index), &self.step().inputs[index]);
        self.store(
            place,
            held,
            operand.register().unwrap_or(0),
            matches!(operand, Operand::Take(_)),
        );
        if let Operand::Take(register) = *operand {
            self.registers[register] = Held::Boxed;
        }
    }

    /// Leaves a register's value to the interpreter's register. It is an effect.
    pub fn spill(&mut self, register: Register) {
        let held = std::mem::replace(&mut self.registers[register], Held::Boxed);
        if held != Held::Boxed {
            let place = self.place(register);
            self.store(place, held, register, true);
        }
    }

    /// The value at a place, which must be of this kind. For a list that is an effect.
    pub fn load(&mut self, place: ir::Value, kind: Kind, may_move: bool) -> Held {
        let format = self.format(kind, may_move && kind == Kind::List);
        let is_loaded = self.call_helper(Helper::Load, &[place, format]);
        self.guard(is_loaded);
        Held::Native(kind, self.read_cell(0, kind))
    }

    /// Unboxes an input that is boxed, if it is expected to be of a kind that allows it.
    pub fn unbox_input(&mut self, index: usize, kind: Kind) {
        let Some(register) = self.step().inputs[index].register() else {
            return;
        };
        if self.registers[register] != Held::Boxed || kind == Kind::Boxed {
            return;
        }
        if kind == Kind::List {
            self.before_effect();
        }
        let place = self.place(register);
        self.registers[register] = self.load(place, kind, true);
        if kind == Kind::List {
            self.take_snapshot(self.index);
        }
    }

    pub fn unbox_inputs(&mut self) {
        let step = self.step();
        let is_opaque = matches!(
            step.action,
            Action::Word(_) | Action::Primitive(_) | Action::Gather | Action::Release
        );
        if !is_opaque || step.intrinsic().is_some() {
            for index in 0..self.step().inputs.len() {
                self.unbox_input(index, self.seen().inputs.get(index));
            }
        }
    }

    pub fn add_reference(&mut self, list: ir::Value) {
        self.views.clear();
        let offset = self.shared.code.memory.lists.references;
        let count = self.builder.ins().load(I64, TRUSTED, list, offset);
        let more = self.builder.ins().iadd_imm_s(count, 1);
        self.builder.ins().store(TRUSTED, more, list, offset);
    }

    pub fn drop_reference(&mut self, list: ir::Value) {
        let offset = self.shared.code.memory.lists.references;
        let [last, shared, done] = [(); 3].map(|()| self.builder.create_block());
        let count = self.builder.ins().load(I64, TRUSTED, list, offset);
        let fewer = self.builder.ins().iadd_imm_s(count, -1);
        self.builder.ins().brif(fewer, shared, &[], last, &[]);
        self.builder.set_cold_block(last);
        self.builder.switch_to_block(last);
        self.call_helper(Helper::Free, &[list]);
        self.builder.ins().jump(done, &[]);
        self.builder.switch_to_block(shared);
        self.builder.ins().store(TRUSTED, fewer, list, offset);
        self.builder.ins().jump(done, &[]);
        self.builder.switch_to_block(done);
    }

    /// Ends a step: lets go of the inputs that it takes, and sets its outputs, which are not boxed.
    pub fn finish(&mut self, outputs: &[Held]) -> Option<()> {
        let (step, mut boxes, mut lists) = (self.step(), Vec::new(), Vec::new());
        let taken = step
            .inputs
            .iter()
            .enumerate()
            .filter_map(|(index, input)| match *input {
                // A register that has only ever held numbers has nothing to let go of.
                Operand::Take(register) => Some((register, !self.seen().holds_only_scalars(index))),
                _ => None,
            });
        let taken = Vec::from_iter(taken)
            .into_iter()
            .map(|(register, clears)| (register, clears, Held::Boxed));
        let written = step
            .outputs
            .iter()
            .zip(outputs)
            .map(|(&register, &new)| (register, false, new));
        for (register, clears, new) in taken.chain(written) {
            match std::mem::replace(&mut self.registers[register], new) {
                Held::Boxed if clears => boxes.push(register),
                Held::Native(Kind::List, list) => lists.push(list),
                _ => {}
            }
        }
        if !boxes.is_empty() || !lists.is_empty() {
            self.settle();
            for register in boxes {
                let place = self.place(register);
                self.call_helper(Helper::Clear, &[place]);
            }
            lists.into_iter().for_each(|list| self.drop_reference(list));
            self.take_snapshot(self.index + 1);
        }
        Some(())
    }

    /// An input, for use as an output. A list that the step takes moves with its reference.
    pub fn pass_on(&mut self, index: usize) -> Held {
        match (self.input(index), &self.step().inputs[index]) {
            (held @ Held::Native(Kind::List, list), Operand::Take(register)) => {
                self.registers[*register] = Held::Borrowed(list);
                held
            }
            (Held::Native(Kind::List, list), _) => Held::Borrowed(list),
            (held, _) => held,
        }
    }
}
