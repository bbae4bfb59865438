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
            $(const FALLBACK: super::Handler = <$fallback as super::Threaded>::handle;)?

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
mod pairs;
mod primitive;
mod select;

pub(super) use pairs::pair_up;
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
    /// Its number in the table of pairs.
    member: u8,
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
        Self {
            handler: step,
            member: u8::MAX,
            to: 0,
            a: 0,
            b: 0,
            c: 0,
            d: 0,
            takes: 0,
            target: 0,
            constant: 0,
        }
    }
}

/// What happens after a shortcut that worked.
enum Flow {
    Onward,
    /// To the instruction's target.
    Jump,
}

/// A way to do some steps quickly, for the values that are common.
trait Shortcut: 'static {
    /// How many steps it does.
    const STEPS: usize = 1;

    /// What to try when it gives up.
    const FALLBACK: Handler = step;

    /// Does the steps, or gives up having changed nothing.
    fn run(this: &Instruction, window: Window, processor: &mut Processor) -> Option<Flow>;
}

/// Anything that has a handler.
trait Threaded: 'static {
    /// How many instructions it takes up.
    const LENGTH: usize = 1;

    fn handle<'a>(
        code: &'a [Instruction],
        window: Window<'a>,
        processor: &mut Processor<'a>,
        fuel: u32,
    ) -> usize;
}

impl<S: Shortcut> Threaded for S {
    const LENGTH: usize = S::STEPS;

    #[inline(always)]
    fn handle<'a>(
        code: &'a [Instruction],
        window: Window<'a>,
        processor: &mut Processor<'a>,
        fuel: u32,
    ) -> usize {
        if code.len() <= S::STEPS {
            return stop(code.len());
        }
        match S::run(&code[0], window, processor) {
            Some(Flow::Onward) => {
                (code[S::STEPS].handler)(&code[S::STEPS..], window, processor, fuel)
            }
            Some(Flow::Jump) => jump(code[0].target as usize, window, processor, fuel),
            None => give_up(code, window, processor, fuel, S::FALLBACK),
        }
    }
}

/// An instruction that has its handler, and no operands yet.
fn blank<S: Threaded>() -> Instruction {
    Instruction {
        handler: S::handle,
        member: pairs::member::<S>(),
        ..Instruction::default()
    }
}

// Calling these two marks a path as rare, which keeps the common one free of taken branches.

#[cold]
#[inline(never)]
fn stop(left: usize) -> usize {
    std::hint::black_box(left)
}

#[cold]
#[inline(never)]
fn give_up<'a>(
    code: &'a [Instruction],
    window: Window<'a>,
    processor: &mut Processor<'a>,
    fuel: u32,
    fallback: Handler,
) -> usize {
    fallback(code, window, processor, fuel)
}

/// Runs from the instruction at `target`.
#[inline(always)]
pub(super) fn jump<'a>(
    target: usize,
    window: Window<'a>,
    processor: &mut Processor<'a>,
    fuel: u32,
) -> usize {
    let fuel = fuel - 1;
    if target >= processor.code.len() || fuel == 0 {
        return stop(processor.code.len() - target);
    }
    (processor.code[target].handler)(&processor.code[target..], window, processor, fuel)
}

/// The handler for a step that has no shortcut.
#[inline(never)]
fn step<'a>(
    code: &'a [Instruction],
    window: Window<'a>,
    processor: &mut Processor<'a>,
    fuel: u32,
) -> usize {
    match code {
        [_, next, ..] if processor.step(code.len(), window) => {
            (next.handler)(&code[1..], window, processor, fuel)
        }
        _ => code.len(),
    }
}
