//! The shortcuts that make the common steps fast, and the threading that runs them.
//!
//! Each instruction holds its own handler, which ends by calling the next one's. An optimising
//! build turns those calls into jumps, which is about twice as fast as a loop round a `match`.
//! Nothing relies on that: every jump burns fuel, and when it is gone the calls all return.

/// Declares shortcuts for single steps that do not jump. In the body, `?` gives up.
macro_rules! shortcuts {
    ($($(#[$doc:meta])* $name:ident($this:pat, $window:pat, $processor:pat) $(or $fallback:ty)? $body:block)+) => {$(
        $(#[$doc])*
        pub(super) struct $name;

        impl Shortcut for $name {
            $(const FALLBACK: super::Handler = super::apart::<$fallback>;)?

            #[inline(always)]
            fn run($this: &Instruction, $window: Window, $processor: &mut Processor) -> Option<Flow> {
                $body
                Some(Flow::Onward)
            }
        }
    )+};
}

mod calls;
mod integers;
mod lists;
mod moves;
mod primitive;
mod select;

pub(super) use primitive::Primitive;
pub(super) use select::select;

use super::registers::Window;
use super::run::Processor;

/// How many jumps are taken before the handlers return.
pub(super) const FUEL: u32 = if cfg!(debug_assertions) { 8 } else { 400 };

/// The most steps between two jumps. With [`FUEL`], it bounds the depth of the calls.
pub(super) const LONGEST_RUN: usize = 48;

/// Runs the first instruction of some code, then those after it. Returns how many were left,
/// counting to the end of the program, when it stopped.
pub(super) type Handler =
    for<'a> fn(&'a [Instruction], Window<'a>, &mut Processor<'a>, u32) -> usize;

/// The code for one step, or for it and a few that follow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    handler: Handler,
    /// The result's register, and the operands' registers.
    to: u16,
    a: u16,
    b: u16,
    c: u16,
    d: u16,
    /// A bit for each operand whose value is dead afterwards.
    takes: u8,
    /// Where it jumps, or whatever else the shortcut says.
    target: u32,
    /// The cell of a constant operand, or whatever else the shortcut says.
    constant: i64,
}

impl Default for Instruction {
    fn default() -> Self {
        Self { handler: step, to: 0, a: 0, b: 0, c: 0, d: 0, takes: 0, target: 0, constant: 0 }
    }
}

/// What happens after a shortcut that worked.
enum Flow {
    Onward,
    /// To the instruction's target.
    Jump,
}

/// A way to do some steps quickly, for the values that are common.
trait Shortcut {
    /// How many steps it does.
    const STEPS: usize = 1;

    /// What to try when it gives up.
    const FALLBACK: Handler = step;

    /// Does the steps, or gives up having changed nothing.
    fn run(this: &Instruction, window: Window, processor: &mut Processor) -> Option<Flow>;
}

#[inline(always)]
fn handler<'a, S: Shortcut>(
    code: &'a [Instruction],
    window: Window<'a>,
    processor: &mut Processor<'a>,
    fuel: u32,
) -> usize {
    if code.len() <= S::STEPS {
        return code.len();
    }
    match S::run(&code[0], window, processor) {
        Some(Flow::Onward) => (code[S::STEPS].handler)(&code[S::STEPS..], window, processor, fuel),
        Some(Flow::Jump) => jump(code[0].target as usize, window, processor, fuel),
        None => {
            std::hint::cold_path();
            S::FALLBACK(code, window, processor, fuel)
        }
    }
}

/// A fallback's handler, kept out of the handler that falls back on it.
#[inline(never)]
fn apart<'a, S: Shortcut>(
    code: &'a [Instruction],
    window: Window<'a>,
    processor: &mut Processor<'a>,
    fuel: u32,
) -> usize {
    handler::<S>(code, window, processor, fuel)
}

/// Runs from the instruction at `target`.
#[inline(always)]
pub(super) fn jump<'a>(target: usize, window: Window<'a>, processor: &mut Processor<'a>, fuel: u32) -> usize {
    let fuel = fuel - 1;
    match processor.code.get(target..) {
        Some(code @ [first, ..]) if fuel > 0 => (first.handler)(code, window, processor, fuel),
        _ => processor.code.len() - target,
    }
}

/// The handler for a step that has no shortcut.
#[inline(never)]
fn step<'a>(code: &'a [Instruction], window: Window<'a>, processor: &mut Processor<'a>, fuel: u32) -> usize {
    match code {
        [_, next, ..] if processor.step(code.len(), window) => (next.handler)(&code[1..], window, processor, fuel),
        _ => code.len(),
    }
}
