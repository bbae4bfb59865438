//! All of reckon's unsafe code: the memory that machine code is in, the call into it, and its calls out.
//!
//! It is sound as long as the translator keeps these rules, which no type can check for it:
//!
//! - A helper gets the address of the interpreter that is running the code, and of a site that
//!   the code owns. Rust holds no reference to the interpreter meanwhile.
//! - Bits of the kind `List` came from [`bits_of_list`], from a cell of a list of lists or from a
//!   constant, and a counted reference keeps that list alive. Each reference is given up once.
//! - A list's storage is read only within its length, and written only while nothing shares it.
#![allow(unsafe_code, reason = "Rust cannot check machine code")]

use std::mem::{ManuallyDrop, transmute};
use std::sync::atomic::AtomicBool;

use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, default_libcall_names};

use super::MAX_FRAME;
use super::kind::Kind;
use super::route::Route;
use super::runtime::{ExitSite, Format};
use super::steps::StepSite;
use crate::value::{List, ListLayout, Value};
use crate::vm::interpreter::{Frame, Interpreter};

/// Machine code. Its pages are writable until they are finalised, and then only executable.
pub(super) struct CodeMemory {
    pub module: ManuallyDrop<JITModule>,
    pub lists: ListOffsets,
}

impl CodeMemory {
    /// `None` if Cranelift has no back end for this machine.
    pub fn new() -> Option<Self> {
        let mut flags = settings::builder();
        let verifies = if cfg!(debug_assertions) {
            "true"
        } else {
            "false"
        };
        for (name, value) in [
            ("opt_level", "speed"),
            ("enable_verifier", verifies),
            ("unwind_info", "false"),
            ("enable_multi_ret_implicit_sret", "true"),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ] {
            flags.set(name, value).ok()?;
        }
        let isa = cranelift_native::builder()
            .ok()?
            .finish(settings::Flags::new(flags))
            .ok()?;
        let lists = ListOffsets::find().filter(|_| isa.pointer_bits() == 64)?;
        let builder = JITBuilder::with_isa(isa, default_libcall_names());
        Some(Self {
            module: ManuallyDrop::new(JITModule::new(builder)),
            lists,
        })
    }

    pub fn address_of(&self, entry: FuncId) -> EntryAddress {
        EntryAddress(self.module.get_finalized_function(entry))
    }
}

impl Drop for CodeMemory {
    fn drop(&mut self) {
        // SAFETY: no helper drops the code, so none of it is running, and the module is not used again.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}

/// The start of finalised code that takes the base of its frame.
pub(super) struct EntryAddress(*const u8);

/// Runs code that was compiled for this interpreter, at the address that it has now.
pub(super) fn run(entry: EntryAddress, interpreter: &mut Interpreter, base: usize) {
    let exchange = &mut interpreter.native.exchange;
    exchange.cells.as_mut_ptr().expose_provenance();
    std::ptr::from_mut(interpreter).expose_provenance();
    // SAFETY: the translator gives every entry this signature.
    unsafe { transmute::<*const u8, extern "C" fn(usize) -> u8>(entry.0)(base) };
}

/// What native code has built into it. An interpreter does not move while it runs.
#[derive(Clone, Copy)]
pub(super) struct Addresses {
    pub interpreter: usize,
    pub cells: usize,
    pub stack_limit: usize,
    pub interrupt: usize,
}

impl Interpreter<'_> {
    pub(super) fn addresses(&mut self) -> Addresses {
        static NEVER: AtomicBool = AtomicBool::new(false);
        let interrupt = self
            .environment
            .context
            .budget()
            .interrupt_flag()
            .unwrap_or(&NEVER);
        self.native.exchange.cells.resize(MAX_FRAME, 0);
        Addresses {
            interpreter: std::ptr::from_mut(self).addr(),
            cells: self.native.exchange.cells.as_ptr().addr(),
            stack_limit: (&raw const self.native.exchange.stack_limit).addr(),
            interrupt: interrupt.as_ptr().expose_provenance(),
        }
    }
}

/// Where the parts of a list lie, counting from the address that its bits give.
#[derive(Clone, Copy)]
pub(super) struct ListOffsets {
    pub references: i32,
    pub length: i32,
    /// How many cells at the front are not in use.
    pub start: i32,
    pub packing: i32,
    /// The three parts of the vector of cells.
    pub cells: i32,
    pub cells_used: i32,
    pub capacity: i32,
}

impl ListOffsets {
    /// Rust does not promise the layout of `Rc` or `Vec`, so it is read off samples of every packing.
    fn find() -> Option<Self> {
        let mut offsets = None::<Self>;
        for (sample, layout) in List::layout_samples() {
            let ListLayout {
                length,
                start,
                packing,
                vector,
                vector_parts,
            } = layout;
            let base = bits_of_borrowed_list(&sample) as usize;
            // SAFETY: these are the addresses of a live `Rc`'s allocation, which starts with a word
            // of some kind, and of a live `Vec`, which is three words.
            let word =
                |address| unsafe { std::ptr::with_exposed_provenance::<usize>(address).read() };
            let copies = [sample.clone(), sample.clone()];
            (word(base) == copies.len() + 1).then_some(())?;
            let offset = |address: usize| i32::try_from(address.checked_sub(base)?).ok();
            let part = |value| {
                (0..3)
                    .map(|index| vector + 8 * index)
                    .find(|&at| word(at) == value)
            };
            let [cells, cells_used, capacity] = vector_parts.map(|value| offset(part(value)?));
            let found = Self {
                references: 0,
                length: offset(length)?,
                start: offset(start)?,
                packing: offset(packing)?,
                cells: cells?,
                cells_used: cells_used?,
                capacity: capacity?,
            };
            let first = *offsets.get_or_insert(found);
            ((first.cells, first.capacity) == (found.cells, found.capacity)).then_some(())?;
        }
        offsets
    }
}

/// The bits of a list, which now own its reference.
#[inline(always)]
pub(super) fn bits_of_list(list: List) -> i64 {
    bits_of_borrowed_list(&ManuallyDrop::new(list))
}

#[inline(always)]
pub(super) fn bits_of_borrowed_list(list: &List) -> i64 {
    // SAFETY: a list is one pointer.
    let pointer: *const u8 = unsafe { std::mem::transmute_copy(list) };
    pointer.expose_provenance() as i64
}

/// Bits from native code. Only this module makes them, so only native code can claim a list.
pub(super) struct Bits(i64);

/// Leave to read the cells that native code has just written.
pub(super) struct Cells(());

impl Cells {
    #[inline(always)]
    pub fn get(&self, interpreter: &Interpreter, cell: usize) -> Bits {
        Bits(interpreter.native.exchange.cells[cell])
    }
}

impl Bits {
    #[inline(always)]
    pub fn get(&self) -> i64 {
        self.0
    }

    /// The list, for bits of that kind.
    #[inline(always)]
    pub fn into_list(self, is_moved: bool) -> List {
        let pointer = std::ptr::with_exposed_provenance::<u8>(self.0 as usize);
        // SAFETY: the second rule above.
        let list = ManuallyDrop::new(unsafe { std::mem::transmute_copy::<_, List>(&pointer) });
        if is_moved {
            ManuallyDrop::into_inner(list)
        } else {
            List::clone(&list)
        }
    }
}

/// A value that is made from bits only to be read. If it is a list, it has no reference of its own.
pub(super) struct Lent(ManuallyDrop<Value>);

impl Lent {
    pub const NULL: Self = Self(ManuallyDrop::new(Value::Null));

    /// It must not be read after the list is released.
    #[inline(always)]
    pub fn hold(&mut self, kind: Kind, bits: Bits) -> &Value {
        match kind {
            Kind::Integer => self.0 = ManuallyDrop::new(bits.get().into()),
            Kind::List => self.0 = ManuallyDrop::new(bits.into_list(true).into()),
            _ => self.0 = ManuallyDrop::new(kind.value_of(bits.get())),
        }
        &self.0
    }
}

/// The functions that native code calls. Each takes the interpreter and up to three words.
#[derive(Clone, Copy)]
pub(super) enum Helper {
    /// `(register, format, bits)`
    Store,
    /// `(place, format)`, giving 1 if the value is now in the first cell, and otherwise 0.
    Load,
    /// `(register)`
    Clear,
    /// `(list)`, whose last reference this is.
    Free,
    /// `(place)`, giving -1 unless it is a text or a map.
    Length,
    /// `(place, position)`, giving -1 unless it is a text that has it.
    Character,
    /// `(place, place)`, one of which holds a text, giving 1 if they are equal and otherwise 0.
    SameText,
    /// `(list, position, format)`, giving 1 if the item is now in the first cell, and otherwise 0.
    Item,
    /// `(list, position, register)`, giving 1 if the item is now in that, and otherwise 0.
    BoxedItem,
    /// `(site, base)`, giving 0 if the code must exit.
    Step(Route),
    /// `(list)`, which it takes, giving an equal list that may be its own.
    Unshare,
    /// `(count)`, giving the list of the integers in that many cells, or 0 if the code must exit.
    Integers,
    /// `(site, base, cause)`
    Exit,
}

/// The helper that tries one of the interpreter's fast paths, and then the general way.
macro_rules! fast_path {
    ($method:ident) => {{
        extern "C" fn helper(interpreter: &mut Interpreter, site: &StepSite, base: usize) -> i64 {
            let goes_on = interpreter.$method(site, base, &Cells(()));
            goes_on.map_or_else(|| step(interpreter, site, base), i64::from)
        }
        helper as *const ()
    }};
}

impl Helper {
    pub fn address(self) -> usize {
        match self {
            Self::Store => store as *const (),
            Self::Load => load as *const (),
            Self::Clear => clear as *const (),
            Self::Free => free as *const (),
            Self::Length => length as *const (),
            Self::Character => character as *const (),
            Self::Step(Route::General) => step as *const (),
            Self::Step(Route::Read) => fast_path!(read_for_native),
            Self::Step(Route::ReadEntry) => fast_path!(read_entry),
            Self::Step(Route::TakeEntry) => fast_path!(take_entry),
            Self::Step(Route::PutEntry) => fast_path!(put_entry),
            Self::Step(Route::Append) => fast_path!(append_for_native),
            Self::Step(Route::Concat) => fast_path!(concat_for_native),
            Self::Step(Route::Put) => fast_path!(put_for_native),
            Self::SameText => same_text as *const (),
            Self::Item => item as *const (),
            Self::BoxedItem => boxed_item as *const (),
            Self::Unshare => unshare as *const (),
            Self::Integers => integers as *const (),
            Self::Exit => exit as *const (),
        }
        .expose_provenance()
    }
}

extern "C" fn store(interpreter: &mut Interpreter, register: usize, format: &Format, bits: i64) {
    interpreter.store_from_native(register, *format, Bits(bits));
}

extern "C" fn load(interpreter: &mut Interpreter, place: i64, format: &Format) -> i64 {
    interpreter.load_for_native(place, *format).is_some().into()
}

extern "C" fn clear(interpreter: &mut Interpreter, register: usize) {
    interpreter.clear_for_native(register);
}

extern "C" fn free(interpreter: &mut Interpreter, list: i64) {
    interpreter.free_for_native(Bits(list).into_list(true));
}

extern "C" fn length(interpreter: &mut Interpreter, place: i64) -> i64 {
    interpreter
        .length_for_native(place)
        .map_or(-1, |length| length as i64)
}

extern "C" fn character(interpreter: &mut Interpreter, place: i64, position: i64) -> i64 {
    interpreter
        .character_for_native(place, position)
        .map_or(-1, |found| found as i64)
}

extern "C" fn same_text(interpreter: &mut Interpreter, first: i64, second: i64) -> i64 {
    let values = (interpreter.boxed(first), interpreter.boxed(second));
    matches!(values, (Value::Text(a), Value::Text(b)) if a == b).into()
}

extern "C" fn item(
    interpreter: &mut Interpreter,
    list: i64,
    position: i64,
    format: &Format,
) -> i64 {
    let list = ManuallyDrop::new(Bits(list).into_list(true));
    let found = interpreter.item_for_native(&list, position, format.kind);
    found.is_some().into()
}

extern "C" fn boxed_item(
    interpreter: &mut Interpreter,
    list: i64,
    position: i64,
    register: usize,
) -> i64 {
    let list = ManuallyDrop::new(Bits(list).into_list(true));
    let found = interpreter.boxed_item_for_native(&list, position, register);
    found.is_some().into()
}

extern "C" fn integers(interpreter: &mut Interpreter, count: usize) -> i64 {
    interpreter
        .integers_for_native(count)
        .map_or(0, bits_of_list)
}

#[inline(never)]
extern "C" fn step(interpreter: &mut Interpreter, site: &StepSite, base: usize) -> i64 {
    interpreter.step_for_native(site, base, Cells(())).into()
}

extern "C" fn unshare(interpreter: &mut Interpreter, list: i64) -> i64 {
    bits_of_list(interpreter.unshare_for_native(Bits(list).into_list(true)))
}

extern "C" fn exit(interpreter: &mut Interpreter, site: &ExitSite, base: usize, cause: i64) {
    let frame = Frame {
        function: site.function,
        step: site.step,
        base,
    };
    interpreter.make_room(frame);
    for (cell, &(register, format)) in site.stores.iter().enumerate() {
        interpreter.store_from_native(base + register, format, Cells(()).get(interpreter, cell));
    }
    interpreter.exit_from_native(frame, cause);
}

impl Format {
    /// The address of a format that is equal to this one, and lasts for ever.
    pub fn address(self) -> usize {
        use Kind::{Bool, Boxed, Character, Decimal, Double, Integer, List, Unsigned};
        static ALL: std::sync::LazyLock<Vec<Format>> = std::sync::LazyLock::new(|| {
            let decimals = (1..=super::kind::MAX_PLACES).map(Decimal);
            let kinds = decimals.chain([Integer, Unsigned, Double, Bool, Character, List, Boxed]);
            let both = |kind| [false, true].map(|is_moved| Format { kind, is_moved });
            kinds.flat_map(both).collect()
        });
        let found = ALL.iter().find(|format| **format == self);
        std::ptr::from_ref(found.unwrap_or_else(|| unreachable!("every format is listed")))
            .expose_provenance()
    }
}
