//! Entering native code, and what it calls on the interpreter to do.

use super::kind::Kind;
use super::raw::{self, Bits};
use super::{MAX_FRAME, STEPS_PER_ENTRY};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{List, MAX_ITEMS, Number, Value, index_of};
use crate::vm::interpreter::{Frame, Interpreter, MAX_CALL_DEPTH};
use crate::vm::program::FunctionId;
use crate::vm::step::Register;

/// How much of the machine's stack native code may use. Past that it exits, which moves its frames
/// to the heap.
const STACK_BYTES: usize = 400 << 10;

/// The least that a native call takes of it.
const BYTES_PER_CALL: usize = 16;

/// Stands for no step, as the cause of an exit.
pub(super) const NO_STEP: i64 = -1;

/// What passes between native code and the interpreter.
#[derive(Default)]
pub(super) struct Exchange {
    /// The bits of the values that a site lists. It is sized once, so that its address holds.
    pub cells: Vec<i64>,
    /// Native code exits rather than let the stack pointer fall below this.
    pub stack_limit: usize,
    /// The frames that have exited, innermost first.
    exited: Vec<Frame>,
    /// Why the innermost one did, if a step failed.
    pub error: Option<Diagnostic>,
    /// Whether it has already run the step that it exits at.
    pub has_stepped: bool,
    /// Short lists that have been let go of, whose memory is used again.
    pub spare_lists: Vec<List>,
}

/// How some bits stand for a value. For a boxed one they give its place: a register's number among
/// all the frames, or the complement of a constant's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Format {
    pub kind: Kind,
    /// Whether the list or the boxed value is handed over, and not copied.
    pub is_moved: bool,
}

impl Format {
    pub fn moved(kind: Kind) -> Self {
        Self {
            kind,
            is_moved: true,
        }
    }
}

/// A place where native code exits.
pub(super) struct ExitSite {
    pub function: FunctionId,
    pub step: usize,
    /// The register for each cell.
    pub stores: Box<[(Register, Format)]>,
}

impl Interpreter<'_> {
    /// Runs native code from `frame`, which is then left at the place where the code exited.
    pub(super) fn enter_native(&mut self, frame: &mut Frame) -> Result<()> {
        let Some(code) = &self.native.code else {
            return Ok(());
        };
        let Some(entry) = code.entries.get(&(frame.function, frame.step)) else {
            return Ok(());
        };
        let (registers, exchange) = (&mut self.registers[frame.base..], &mut self.native.exchange);
        if !unbox_all(&entry.inputs, registers, &mut exchange.cells) {
            return Ok(());
        }
        let calls = (MAX_CALL_DEPTH - self.callers.len())
            .min(MAX_ITEMS.saturating_sub(frame.base) / MAX_FRAME);
        let stack_top = (&raw const calls).addr();
        exchange.stack_limit =
            stack_top.saturating_sub(STACK_BYTES.min(calls.saturating_sub(2) * BYTES_PER_CALL));
        raw::run(code.memory.address_of(entry.function), self, frame.base);

        let exchange = &mut self.native.exchange;
        let innermost = exchange.exited[0];
        self.callers.extend(exchange.exited.drain(..).skip(1).rev());
        let step = innermost.step + usize::from(std::mem::take(&mut exchange.has_stepped));
        *frame = Frame { step, ..innermost };
        self.native.countdown = self.native.countdown.saturating_sub(STEPS_PER_ENTRY);
        match self.native.exchange.error.take() {
            Some(error) => Err(error),
            None => self.environment.context.charge_items(STEPS_PER_ENTRY),
        }
    }

    /// The boxed value at a place.
    #[inline(always)]
    pub(super) fn boxed(&self, place: i64) -> &Value {
        match (usize::try_from(place), &self.native.code) {
            (Ok(register), _) => self.registers.get(register),
            (_, code) => code
                .as_ref()
                .and_then(|code| code.constants.get(!place as usize)),
        }
        .unwrap_or(const { &Value::Null })
    }

    #[inline(always)]
    pub(super) fn value_from_native(&mut self, format: Format, bits: Bits) -> Value {
        match format.kind {
            Kind::List => bits.into_list(format.is_moved).into(),
            Kind::Boxed if format.is_moved => self
                .registers
                .get_mut(bits.get() as usize)
                .map(Value::take)
                .unwrap_or_default(),
            Kind::Boxed => self.boxed(bits.get()).clone(),
            scalar => scalar.value_of(bits.get()),
        }
    }

    /// Sets a register, which counts among all the frames.
    #[inline(always)]
    pub(super) fn store_from_native(&mut self, register: usize, format: Format, bits: Bits) {
        self.reserve_registers(register + 1);
        match (&mut self.registers[register], format.kind) {
            (Value::Number(Number::Small(integer)), Kind::Integer) => *integer = bits.get(),
            _ => (self.value_from_native(format, bits)).move_to(&mut self.registers[register]),
        }
    }

    /// Puts the value at a place into the first cell, if it is of the right kind.
    #[inline(always)]
    pub(super) fn load_for_native(&mut self, place: i64, format: Format) -> Option<()> {
        self.native.exchange.cells[0] = match self.boxed(place) {
            Value::List(list) if format.kind == Kind::List => raw::bits_of_list(list.clone()),
            value => format.kind.bits_of(value)?,
        };
        if format.is_moved {
            self.clear_for_native(place as usize);
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn clear_for_native(&mut self, register: usize) {
        if let Some(value) = self.registers.get_mut(register) {
            value.clear();
        }
    }

    /// The length of the text or the map at a place.
    pub(super) fn length_for_native(&self, place: i64) -> Option<usize> {
        match self.boxed(place) {
            Value::Text(text) => Some(text.char_count()),
            Value::Map(map) => Some(map.len()),
            _ => None,
        }
    }

    /// A character of the text at a place.
    pub(super) fn character_for_native(&self, place: i64, position: i64) -> Option<char> {
        let Value::Text(text) = self.boxed(place) else {
            return None;
        };
        text.char_at(index_of(position, text.char_count())?)
    }

    /// Puts an item into the first cell, if it is of the right kind. A list is borrowed.
    #[inline(always)]
    pub(super) fn item_for_native(&mut self, list: &List, position: i64, kind: Kind) -> Option<()> {
        self.native.exchange.cells[0] = list.peek(
            position,
            #[inline(always)]
            |item| match item {
                Value::List(inner) if kind == Kind::List => Some(raw::bits_of_borrowed_list(inner)),
                _ => kind.bits_of(item),
            },
        )??;
        Some(())
    }

    /// Copies an item to a register.
    #[inline(always)]
    pub(super) fn boxed_item_for_native(
        &mut self,
        list: &List,
        position: i64,
        register: usize,
    ) -> Option<()> {
        self.reserve_registers(register + 1);
        list.peek(
            position,
            #[inline(always)]
            |item| item.copy_to(&mut self.registers[register]),
        )
    }

    /// Takes over a frame whose registers are in place. `cause` is the step whose guard failed.
    pub(super) fn exit_from_native(&mut self, frame: Frame, cause: i64) {
        self.native.exchange.exited.push(frame);
        self.note_failure(frame.function, cause);
    }

    pub(super) fn note_failure(&mut self, function: FunctionId, step: i64) {
        if let (Some(profile), Ok(step)) = (&mut self.native.profile, usize::try_from(step)) {
            profile.note_failure(function, step);
        }
    }
}

/// Moves registers into cells if all are of the right kinds, and otherwise changes no register.
#[inline(always)]
fn unbox_all(wanted: &[(Register, Kind)], registers: &mut [Value], cells: &mut [i64]) -> bool {
    for (&(register, kind), cell) in wanted.iter().zip(&mut *cells) {
        match (kind.bits_of(&registers[register]), &registers[register]) {
            (Some(bits), _) => *cell = bits,
            (None, Value::List(_)) if kind == Kind::List => {}
            _ => return false,
        }
    }
    for (&(register, kind), cell) in wanted.iter().zip(cells) {
        if kind == Kind::List
            && let Value::List(list) = registers[register].take()
        {
            *cell = raw::bits_of_list(list);
        }
    }
    true
}
