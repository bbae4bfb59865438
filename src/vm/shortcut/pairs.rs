//! One handler for two shortcuts in a row. Going from one handler to the next costs as much as
//! most of them do, so every pair of the common ones gets a handler of its own.

use std::any::TypeId;

use super::calls::{self, Call, Leave};
use super::integers::{self as int, Arithmetic, Branch, ByReciprocal, Compare, NextRound};
use super::lists::{Append, Nth, NthOfRow, Put};
use super::moves::{Jump, Load, Move};
use super::{Flow, Handler, Instruction, Shortcut, Threaded, give_up, jump, stop};
use crate::vm::registers::Window;
use crate::vm::run::Processor;

fn pair<'a, A: Shortcut, B: Threaded>(
    code: &'a [Instruction],
    window: Window<'a>,
    processor: &mut Processor<'a>,
    fuel: u32,
) -> usize {
    if code.len() <= A::STEPS + B::LENGTH {
        return stop(code.len());
    }
    match A::run(&code[0], window, processor) {
        Some(Flow::Onward) => B::handle(&code[A::STEPS..], window, processor, fuel),
        Some(Flow::Jump) => jump(code[0].target as usize, window, processor, fuel),
        None => give_up(code, window, processor, fuel, A::FALLBACK),
    }
}

macro_rules! pairs {
    (either: $($first:ty),+; second: $($second:ty),+;) => {
        static MEMBERS: &[TypeId] = &[$(TypeId::of::<$first>(),)+ $(TypeId::of::<$second>(),)+];

        const fn row<A: Shortcut>() -> (usize, [Handler; MEMBERS.len()]) {
            (A::STEPS, [$(pair::<A, $first>,)+ $(pair::<A, $second>,)+])
        }

        /// For each member that can come first: its steps, and its handler with each member.
        static ROWS: &[(usize, [Handler; MEMBERS.len()])] = &[$(row::<$first>(),)+];
    };
}

pairs! {
    either:
        Move, Load, int::Logic<true>, int::Logic<false>, Nth, NthOfRow, Put, Append,
        Arithmetic<int::Add, false>, Arithmetic<int::Add, true>,
        Arithmetic<int::Subtract, false>, Arithmetic<int::Subtract, true>,
        Arithmetic<int::Multiply, false>, Arithmetic<int::Multiply, true>,
        Arithmetic<int::Modulo, false>, Arithmetic<int::BitAnd, true>,
        Arithmetic<int::ShiftRight, true>, ByReciprocal<true>, ByReciprocal<false>;
    second:
        Compare<1, false, true>, Compare<2, false, true>, Compare<3, false, true>,
        Compare<4, false, true>, Compare<5, false, true>, Compare<6, false, true>,
        Compare<1, true, true>, Compare<2, true, true>, Compare<3, true, true>,
        Compare<4, true, true>, Compare<5, true, true>, Compare<6, true, true>,
        Branch<false>, Jump, NextRound, Call<1>, Call<2>, Leave<{ calls::REGISTER }>;
}

/// The number of a shortcut among those that can be paired, or else one past them all.
pub(super) fn member<S: Threaded>() -> u8 {
    MEMBERS
        .iter()
        .position(|&member| member == TypeId::of::<S>())
        .map_or(u8::MAX, |at| at as u8)
}

/// Gives each instruction the handler for it and the next, where there is one.
pub(in crate::vm) fn pair_up(code: &mut [Instruction]) {
    for index in 0..code.len() {
        if let Some((steps, handlers)) = ROWS.get(usize::from(code[index].member))
            && let Some(next) = code.get(index + steps)
            && let Some(&handler) = handlers.get(usize::from(next.member))
        {
            code[index].handler = handler;
        }
    }
}
