//! Calls and returns. A call's `constant` is its [`Link`], and its frame starts where that says.

use super::{Instruction, Threaded, give_up, jump, stop};
use crate::vm::registers::{BOXED, FIRST_INPUT, Link, Window};
use crate::vm::run::{MAX_CALL_DEPTH, Processor};
use crate::vm::step::Action;

/// A call whose `COUNT` arguments are in `a`, `b`, `c` and `d`, and need no box.
pub(super) struct Call<const COUNT: usize>;

impl<const COUNT: usize> Threaded for Call<COUNT> {
    #[inline(always)]
    fn handle<'a>(
        code: &'a [Instruction],
        window: Window<'a>,
        processor: &mut Processor<'a>,
        fuel: u32,
    ) -> usize {
        let [this, ..] = code else { return stop(0) };
        let Some(callee) = callee_window(this, processor) else {
            return stop(code.len());
        };
        for number in 0..COUNT {
            let cell = window.get([this.a, this.b, this.c, this.d][number]);
            if cell == BOXED {
                return give_up(code, window, processor, fuel, AnyCall::handle);
            }
            callee.set((FIRST_INPUT + number) as u16, cell);
        }
        enter(this, callee, processor, fuel)
    }
}

pub(super) struct AnyCall;

impl Threaded for AnyCall {
    #[inline(never)]
    fn handle<'a>(
        code: &'a [Instruction],
        _: Window<'a>,
        processor: &mut Processor<'a>,
        fuel: u32,
    ) -> usize {
        let [this, ..] = code else { return stop(0) };
        let Some(callee) = callee_window(this, processor) else {
            return stop(code.len());
        };
        let Link { call, frame, .. } = Link::unpack(this.constant);
        let step = &processor.world.program.steps[call];
        let Action::Call { count, .. } = step.action else {
            unreachable!("this is a call's handler")
        };
        for (input, place) in step.inputs[..count]
            .iter()
            .zip(processor.base + frame + FIRST_INPUT..)
        {
            processor.pass(input, processor.base, place);
        }
        enter(this, callee, processor, fuel)
    }
}

/// The registers of the word that `this` calls, if there is room for them.
#[inline(always)]
fn callee_window<'a>(this: &Instruction, processor: &Processor<'a>) -> Option<Window<'a>> {
    (processor.depth + 1 < MAX_CALL_DEPTH).then_some(())?;
    Window::at(
        processor.cells,
        processor.base + Link::unpack(this.constant).frame,
    )
}

#[inline(always)]
fn enter<'a>(
    this: &Instruction,
    callee: Window<'a>,
    processor: &mut Processor<'a>,
    fuel: u32,
) -> usize {
    callee.set(0, this.constant);
    processor.base += Link::unpack(this.constant).frame;
    processor.depth += 1;
    jump(this.target as usize, callee, processor, fuel)
}

/// Returns nothing, the register `a`, or the constant.
pub(super) const NOTHING: u8 = 0;
pub(super) const REGISTER: u8 = 1;
pub(super) const CONSTANT: u8 = 2;

pub(super) struct Leave<const RESULT: u8>;

impl<const RESULT: u8> Threaded for Leave<RESULT> {
    #[inline(always)]
    fn handle<'a>(
        code: &'a [Instruction],
        window: Window<'a>,
        processor: &mut Processor<'a>,
        fuel: u32,
    ) -> usize {
        let [this, ..] = code else { return stop(0) };
        let cell = if RESULT == CONSTANT {
            this.constant
        } else {
            window.get(this.a)
        };
        if RESULT == REGISTER && cell == BOXED {
            return give_up(code, window, processor, fuel, AnyLeave::handle);
        }
        let Some((link, caller)) = pop_frame(window, processor) else {
            return stop(code.len());
        };
        if RESULT != NOTHING {
            caller.set(link.result, cell);
        }
        jump(link.call + 1, caller, processor, fuel)
    }
}

pub(super) struct AnyLeave;

impl Threaded for AnyLeave {
    #[inline(never)]
    fn handle<'a>(
        code: &'a [Instruction],
        window: Window<'a>,
        processor: &mut Processor<'a>,
        fuel: u32,
    ) -> usize {
        let (index, base) = (processor.code.len() - code.len(), processor.base);
        let Some((link, caller)) = pop_frame(window, processor) else {
            return stop(code.len());
        };
        processor.pass_results(index, base, link.call);
        jump(link.call + 1, caller, processor, fuel)
    }
}

/// Goes back to the caller's frame, unless this is the outermost.
#[inline(always)]
fn pop_frame<'a>(window: Window, processor: &mut Processor<'a>) -> Option<(Link, Window<'a>)> {
    let (depth, link) = (processor.depth.checked_sub(1)?, Link::unpack(window.get(0)));
    let caller = Window::at(processor.cells, processor.base - link.frame)?;
    (processor.depth, processor.base) = (depth, processor.base - link.frame);
    Some((link, caller))
}
