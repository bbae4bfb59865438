//! Shortcuts for small integers and booleans. They work on cells: integers, doubled.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use super::{Flow, Handler, Instruction, Shortcut, Threaded};
use crate::value::Number;
use crate::vm::registers::{FALSE, TRUE, Window, cell_number, number_cell, truth_cell};
use crate::vm::run::Processor;

/// The cells of the two operands, if both are integers. The second is the constant if `FIXED`.
#[inline(always)]
fn integers<const FIXED: bool>(this: &Instruction, window: Window) -> Option<(i64, i64)> {
    let a = window.get(this.a);
    let b = if FIXED {
        this.constant
    } else {
        window.get(this.b)
    };
    (if FIXED { a } else { a | b } & 1 == 0).then_some((a, b))
}

pub(super) trait Operation: 'static {
    /// The word's own code for decimals, if it is often done on them.
    const ON_DECIMALS: Option<fn(&Number, &Number) -> Option<Number>> = None;

    fn on_cells(a: i64, b: i64) -> Option<i64>;
}

macro_rules! operations {
    ($($name:ident($a:pat, $b:pat) $(or $general:path)? => $result:expr;)+) => {$(
        pub(super) struct $name;

        impl Operation for $name {
            $(const ON_DECIMALS: Option<fn(&Number, &Number) -> Option<Number>> = Some($general);)?

            #[inline(always)]
            fn on_cells($a: i64, $b: i64) -> Option<i64> {
                $result
            }
        }
    )+};
}

operations! {
    Add(a, b) or Number::decimal_add => a.checked_add(b);
    Subtract(a, b) or Number::decimal_sub => a.checked_sub(b);
    Multiply(a, b) or Number::decimal_mul => a.checked_mul(b >> 1);
    Divide(a, b) => (b > 0 && a % b == 0).then(|| a / b * 2);
    Quotient(a, b) => (b > 0).then(|| a.div_euclid(b) * 2);
    Modulo(a, b) => (b > 0).then(|| a.rem_euclid(b));
    Power(a, b) => (a >> 1).checked_pow((b >> 1).try_into().ok()?)?.checked_mul(2);
    Remainder(a, b) => (b > 0).then(|| a % b);
    BitAnd(a, b) => Some(a & b);
    BitOr(a, b) => Some(a | b);
    BitXor(a, b) => Some(a ^ b);
    ShiftLeft(a, b) => (0..128).contains(&b).then(|| a << (b >> 1)).filter(|up| up >> (b >> 1) == a);
    ShiftRight(a, b) => (0..128).contains(&b).then(|| a >> (b >> 1) & !1);
    Minimum(a, b) => Some(a.min(b));
    Maximum(a, b) => Some(a.max(b));
    Negate(a, _) => a.checked_neg();
    Absolute(a, _) => a.checked_abs();
    BitNot(a, _) => Some(a ^ !1);
}

pub(super) struct Arithmetic<O, const FIXED: bool>(PhantomData<O>);

impl<O: Operation, const FIXED: bool> Shortcut for Arithmetic<O, FIXED> {
    const FALLBACK: Handler = if O::ON_DECIMALS.is_some() {
        <OnDecimals<O, FIXED>>::handle
    } else {
        super::step
    };

    #[inline(always)]
    fn run(this: &Instruction, window: Window, _: &mut Processor) -> Option<Flow> {
        let (a, b) = integers::<FIXED>(this, window)?;
        window.set(this.to, O::on_cells(a, b)?);
        Some(Flow::Onward)
    }
}

/// The two operands, if both are numbers in cells. Neither has anything to drop.
#[inline(always)]
fn decimals<const FIXED: bool>(
    this: &Instruction,
    window: Window,
) -> Option<[ManuallyDrop<Number>; 2]> {
    let b = if FIXED {
        this.constant & !1
    } else {
        window.get(this.b)
    };
    Some([
        ManuallyDrop::new(cell_number(window.get(this.a))?),
        ManuallyDrop::new(cell_number(b)?),
    ])
}

struct OnDecimals<O, const FIXED: bool>(PhantomData<O>);

impl<O: Operation, const FIXED: bool> Shortcut for OnDecimals<O, FIXED> {
    #[inline(always)]
    fn run(this: &Instruction, window: Window, _: &mut Processor) -> Option<Flow> {
        let [a, b] = decimals::<FIXED>(this, window)?;
        window.set(this.to, number_cell(&O::ON_DECIMALS?(&a, &b)?)?);
        Some(Flow::Onward)
    }
}

/// `div` or `mod` by the constant in `target`, whose reciprocal, times 2⁶⁴, is in `constant`.
pub(super) struct ByReciprocal<const MODULO: bool>;

impl<const MODULO: bool> Shortcut for ByReciprocal<MODULO> {
    #[inline(always)]
    fn run(this: &Instruction, window: Window, _: &mut Processor) -> Option<Flow> {
        let (a, _) = integers::<true>(this, window)?;
        // Complementing a negative dividend, and then the quotient, rounds down.
        let (sign, divisor) = (a >> 63, u64::from(this.target));
        let dividend = (a ^ sign) as u64;
        // The reciprocal is rounded down, so this is the quotient or one less.
        let estimate = ((u128::from(dividend) * u128::from(this.constant as u64)) >> 64) as u64;
        let rest = dividend - estimate * divisor;
        window.set(
            this.to,
            if MODULO {
                (rest.min(rest.wrapping_sub(divisor)) as i64 ^ sign) + (divisor as i64 & sign)
            } else {
                ((estimate + u64::from(rest >= divisor)) as i64 ^ sign) * 2
            },
        );
        Some(Flow::Onward)
    }
}

/// `sqrt floor`, with no approximate number in between.
pub(super) struct WholeRoot;

impl Shortcut for WholeRoot {
    const STEPS: usize = 2;

    #[inline(always)]
    fn run(this: &Instruction, window: Window, _: &mut Processor) -> Option<Flow> {
        // Below this an `f64` gives the true answer, as does the language at any precision.
        const END: i64 = 1 << 40;
        let (a, _) = integers::<true>(this, window).filter(|(a, _)| (0..END).contains(a))?;
        window.set(this.to, ((a >> 1) as f64).sqrt() as i64 * 2);
        Some(Flow::Onward)
    }
}

/// A comparison is the set of outcomes for which it holds.
pub(super) const LESS: u8 = 1;
pub(super) const EQUAL: u8 = 2;
pub(super) const GREATER: u8 = 4;

#[inline(always)]
fn holds<const WHEN: u8>(order: std::cmp::Ordering) -> bool {
    (WHEN & LESS != 0 && order.is_lt())
        || (WHEN & EQUAL != 0 && order.is_eq())
        || (WHEN & GREATER != 0 && order.is_gt())
}

/// Stores a comparison's result or, if `BRANCH`, jumps on it in place of the step that follows.
#[inline(always)]
fn conclude<const BRANCH: bool>(truth: bool, this: &Instruction, window: Window) -> Option<Flow> {
    if !BRANCH {
        window.set(this.to, truth_cell(truth));
    }
    Some(if BRANCH && truth {
        Flow::Jump
    } else {
        Flow::Onward
    })
}

pub(super) struct Compare<const WHEN: u8, const FIXED: bool, const BRANCH: bool>;

impl<const WHEN: u8, const FIXED: bool, const BRANCH: bool> Shortcut
    for Compare<WHEN, FIXED, BRANCH>
{
    const STEPS: usize = 1 + BRANCH as usize;
    const FALLBACK: Handler = <CompareOthers<WHEN, FIXED, BRANCH>>::handle;

    #[inline(always)]
    fn run(this: &Instruction, window: Window, _: &mut Processor) -> Option<Flow> {
        let (a, b) = integers::<FIXED>(this, window)?;
        conclude::<BRANCH>(holds::<WHEN>(a.cmp(&b)), this, window)
    }
}

struct CompareOthers<const WHEN: u8, const FIXED: bool, const BRANCH: bool>;

impl<const WHEN: u8, const FIXED: bool, const BRANCH: bool> Shortcut
    for CompareOthers<WHEN, FIXED, BRANCH>
{
    const STEPS: usize = 1 + BRANCH as usize;

    #[inline(always)]
    fn run(this: &Instruction, window: Window, processor: &mut Processor) -> Option<Flow> {
        conclude::<BRANCH>(
            holds::<WHEN>(order_of_others::<FIXED>(this, window, processor)?),
            this,
            window,
        )
    }
}

/// The order of two decimals, or of two texts that need no heap.
#[inline(never)]
fn order_of_others<const FIXED: bool>(
    this: &Instruction,
    window: Window,
    processor: &Processor,
) -> Option<std::cmp::Ordering> {
    if let Some([a, b]) = decimals::<FIXED>(this, window) {
        return a.inline_cmp(&b);
    }
    let text = |register| {
        processor
            .boxes
            .text(processor.place(register), window.get(register))
    };
    let short = |register| text(register).filter(|text| !FIXED && text.is_inline());
    Some(short(this.a)?.cmp(short(this.b)?))
}

#[inline(always)]
fn boolean(cell: i64) -> Option<i64> {
    (cell | TRUE ^ FALSE == TRUE).then_some(cell)
}

/// `and` if `BOTH`, else `or`.
pub(super) struct Logic<const BOTH: bool>;

impl<const BOTH: bool> Shortcut for Logic<BOTH> {
    #[inline(always)]
    fn run(this: &Instruction, window: Window, _: &mut Processor) -> Option<Flow> {
        let (a, b) = (boolean(window.get(this.a))?, boolean(window.get(this.b))?);
        window.set(this.to, if BOTH { a & b } else { a | b });
        Some(Flow::Onward)
    }
}

shortcuts! {
    Not(this, window, _) {
        window.set(this.to, boolean(window.get(this.a))? ^ TRUE ^ FALSE);
    }

    ExpectIntegers(this, window, _) {
        integers::<false>(this, window)?;
    }

    ExpectCount(this, window, _) {
        integers::<true>(this, window).filter(|&(count, _)| count >= 0)?;
    }
}

pub(super) struct Branch<const WHEN: bool>;

impl<const WHEN: bool> Shortcut for Branch<WHEN> {
    #[inline(always)]
    fn run(this: &Instruction, window: Window, _: &mut Processor) -> Option<Flow> {
        let cell = window.get(this.a);
        if cell == truth_cell(WHEN) {
            Some(Flow::Jump)
        } else {
            (cell == truth_cell(!WHEN)).then_some(Flow::Onward)
        }
    }
}

/// The end of a counted loop: adds 1 to `a`, and goes round if it is at most `b`, copying it to `to`.
pub(super) struct NextRound;

impl Shortcut for NextRound {
    const STEPS: usize = 3;

    #[inline(always)]
    fn run(this: &Instruction, window: Window, _: &mut Processor) -> Option<Flow> {
        let (counter, limit) = integers::<false>(this, window)?;
        if counter < limit {
            window.set(this.a, counter + 2);
            window.set(this.to, counter + 2);
            return Some(Flow::Jump);
        }
        window.set(this.a, counter.checked_add(2)?);
        Some(Flow::Onward)
    }
}
