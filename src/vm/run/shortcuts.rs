//! The inner loop.

use super::registers::{
    BOXED, Boxes, FALSE, FIRST_INPUT, Link, Registers, TRUE, UNSET, WINDOW, encode, truth_cell,
};
use super::{MAX_CALL_DEPTH, Position, World};
use crate::vm::instruction::Opcode;
use crate::vm::names::Binding;
use crate::vm::step::{Action, Operand, Step};

type Window = [i64; WINDOW];

/// Runs instructions until one gives up or the fuel runs out, and leaves `at` there.
#[inline(never)]
pub(super) fn run(at: &mut Position, registers: &mut Registers, world: &World) {
    let Position {
        mut index,
        mut base,
        mut depth,
        mut fuel,
    } = *at;
    let Registers { cells, boxes } = registers;
    let (code, cells) = (&world.program.instructions[..], &mut cells[..]);
    let room = cells.len();
    let mut window = window_at(cells, base);

    loop {
        let this = &code[index];

        macro_rules! cell {
            ($field:ident) => {
                window[usize::from(this.$field)]
            };
        }
        // A register's place among all the frames.
        macro_rules! place {
            ($field:ident) => {
                base + usize::from(this.$field)
            };
        }
        macro_rules! or_give_up {
            ($attempt:expr) => {
                match $attempt {
                    Some(value) => value,
                    None => break,
                }
            };
        }
        macro_rules! jump {
            () => {{
                index = this.target as usize;
                fuel -= 1;
                if fuel == 0 {
                    break;
                }
                continue;
            }};
        }
        macro_rules! integers {
            (b) => {
                or_give_up!(both_integers(cell!(a), cell!(b)))
            };
            (small) => {
                or_give_up!(both_integers(cell!(a), 2 * i64::from(this.small)))
            };
            (alone) => {
                or_give_up!(both_integers(cell!(a), 0))
            };
        }
        macro_rules! arithmetic {
            ($second:ident, $operation:expr) => {{
                let (a, b) = integers!($second);
                cell!(to) = or_give_up!($operation(a, b));
            }};
        }
        macro_rules! compare {
            ($second:ident, $operator:tt) => {{
                let (a, b) = integers!($second);
                cell!(to) = truth_cell(a $operator b);
            }};
        }
        macro_rules! branch {
            ($second:ident, $operator:tt) => {{
                let (a, b) = integers!($second);
                if a $operator b {
                    jump!()
                }
                index += 1;
            }};
        }
        macro_rules! logic {
            ($operator:tt) => {
                cell!(to) = or_give_up!(truth(cell!(a))) $operator or_give_up!(truth(cell!(b)))
            };
        }
        macro_rules! release_if_taken {
            () => {
                if this.takes & 1 != 0 {
                    boxes.release(place!(a));
                }
            };
        }
        // Finishes a change to the list in `a`, which is the result.
        macro_rules! changed {
            () => {{
                if this.to != this.a {
                    boxes.transfer(place!(a), place!(to), true);
                    cell!(to) = BOXED;
                }
            }};
        }
        macro_rules! pass {
            ($field:ident, $number:expr) => {{
                let to =
                    usize::from((this.small as u16).wrapping_add(FIRST_INPUT as u16 + $number));
                let value = cell!($field);
                window[to] = value;
                if value == BOXED {
                    boxes.transfer(place!($field), base + to, this.takes >> $number & 1 != 0);
                }
            }};
        }
        macro_rules! call {
            ($pass:expr) => {{
                let frame = usize::from(this.small as u16);
                if depth + 1 >= MAX_CALL_DEPTH || base + frame + WINDOW > room {
                    break;
                }
                $pass;
                window[frame] = Link {
                    call: index,
                    frame,
                    result: this.to,
                }
                .pack();
                (base, depth) = (base + frame, depth + 1);
                window = window_at(cells, base);
                jump!()
            }};
        }
        macro_rules! leave {
            () => {{
                depth = or_give_up!(depth.checked_sub(1));
                let link = Link::unpack(window[0]);
                (index, base) = (link.call, base - link.frame);
                window = window_at(cells, base);
                link
            }};
        }

        match this.opcode {
            Opcode::Step => break,
            Opcode::Move => {
                let value = cell!(a);
                cell!(to) = value;
                if value == BOXED {
                    boxes.transfer(place!(a), place!(to), this.takes & 1 != 0);
                }
            }
            Opcode::Release => boxes.release(place!(a)),
            Opcode::Load => cell!(to) = i64::from(this.small) << 32 | i64::from(this.target),
            Opcode::Global => match world.names.get(this.target as usize) {
                Binding::Value(value) => {
                    cell!(to) = encode(value).unwrap_or_else(|| boxes.copy_in(place!(to), value));
                }
                &Binding::InRegister(home) => {
                    let value = cells[home];
                    window = window_at(cells, base);
                    match value {
                        UNSET => break,
                        BOXED => boxes.transfer(home, place!(to), false),
                        _ => {}
                    }
                    cell!(to) = value;
                }
                _ => break,
            },

            Opcode::Add => arithmetic!(b, i64::checked_add),
            Opcode::AddSmall => arithmetic!(small, i64::checked_add),
            Opcode::Subtract => arithmetic!(b, i64::checked_sub),
            Opcode::SubtractSmall => arithmetic!(small, i64::checked_sub),
            Opcode::Multiply => arithmetic!(b, multiply),
            Opcode::MultiplySmall => arithmetic!(small, multiply),
            Opcode::Divide => arithmetic!(b, divide),
            Opcode::DivideSmall => arithmetic!(small, divide),
            Opcode::Quotient => arithmetic!(b, quotient),
            Opcode::QuotientSmall => arithmetic!(small, quotient),
            Opcode::Modulo => arithmetic!(b, modulo),
            Opcode::ModuloSmall => arithmetic!(small, modulo),
            Opcode::Remainder => arithmetic!(b, i64::checked_rem),
            Opcode::BitAnd => arithmetic!(b, |a, b| Some(a & b)),
            Opcode::BitAndSmall => arithmetic!(small, |a, b| Some(a & b)),
            Opcode::BitOr => arithmetic!(b, |a, b| Some(a | b)),
            Opcode::BitXor => arithmetic!(b, |a, b| Some(a ^ b)),
            Opcode::BitNot => arithmetic!(alone, |a, _| Some(a ^ !1)),
            Opcode::ShiftLeft => arithmetic!(b, shift_left),
            Opcode::ShiftLeftSmall => arithmetic!(small, shift_left),
            Opcode::ShiftRight => arithmetic!(b, shift_right),
            Opcode::ShiftRightSmall => arithmetic!(small, shift_right),
            Opcode::Minimum => arithmetic!(b, |a, b| Some(i64::min(a, b))),
            Opcode::Maximum => arithmetic!(b, |a, b| Some(i64::max(a, b))),
            Opcode::Negate => arithmetic!(alone, |a, _| i64::checked_neg(a)),
            Opcode::Absolute => arithmetic!(alone, |a, _| i64::checked_abs(a)),
            Opcode::And => logic!(&),
            Opcode::Or => logic!(|),
            Opcode::Not => cell!(to) = or_give_up!(truth(cell!(a))) ^ TRUE ^ FALSE,

            Opcode::Equal => compare!(b, ==),
            Opcode::EqualSmall => compare!(small, ==),
            Opcode::Unequal => compare!(b, !=),
            Opcode::UnequalSmall => compare!(small, !=),
            Opcode::Less => compare!(b, <),
            Opcode::LessSmall => compare!(small, <),
            Opcode::AtMost => compare!(b, <=),
            Opcode::AtMostSmall => compare!(small, <=),
            Opcode::Greater => compare!(b, >),
            Opcode::GreaterSmall => compare!(small, >),
            Opcode::AtLeast => compare!(b, >=),
            Opcode::AtLeastSmall => compare!(small, >=),

            Opcode::ExpectSet => or_give_up!((cell!(a) != UNSET).then_some(())),
            Opcode::ExpectIntegers => _ = integers!(b),
            Opcode::ExpectCount => or_give_up!((integers!(alone).0 >= 0).then_some(())),
            Opcode::ExpectList => _ = or_give_up!(boxes.items(place!(a), cell!(a))),
            Opcode::Length => {
                cell!(to) = or_give_up!(boxes.length(place!(a), cell!(a)));
                release_if_taken!();
            }
            Opcode::Nth => {
                let position = cell!(b);
                let item = or_give_up!(boxes.nth(place!(a), cell!(a), position));
                cell!(to) = item;
                if item == BOXED {
                    boxes.fetch(place!(a), position, place!(to), this.takes & 1 != 0);
                } else {
                    release_if_taken!();
                }
            }
            Opcode::Put => {
                let value = window[usize::from(this.small as u16)];
                or_give_up!(boxes.put(place!(a), cell!(a), cell!(b), value));
                changed!();
            }
            Opcode::Append => {
                or_give_up!(boxes.append(place!(a), cell!(a), cell!(b)));
                changed!();
            }

            Opcode::Jump => jump!(),
            Opcode::IfTrue => match cell!(a) {
                TRUE => jump!(),
                FALSE => {}
                _ => break,
            },
            Opcode::IfFalse => match cell!(a) {
                FALSE => jump!(),
                TRUE => {}
                _ => break,
            },
            Opcode::IfEqual => branch!(b, ==),
            Opcode::IfEqualSmall => branch!(small, ==),
            Opcode::IfUnequal => branch!(b, !=),
            Opcode::IfUnequalSmall => branch!(small, !=),
            Opcode::IfLess => branch!(b, <),
            Opcode::IfLessSmall => branch!(small, <),
            Opcode::IfAtMost => branch!(b, <=),
            Opcode::IfAtMostSmall => branch!(small, <=),
            Opcode::IfGreater => branch!(b, >),
            Opcode::IfGreaterSmall => branch!(small, >),
            Opcode::IfAtLeast => branch!(b, >=),
            Opcode::IfAtLeastSmall => branch!(small, >=),
            Opcode::Next => {
                let (counter, limit) = integers!(b);
                if counter < limit {
                    cell!(a) = counter + 2;
                    cell!(to) = counter + 2;
                    jump!()
                }
                cell!(a) = or_give_up!(counter.checked_add(2));
                index += 2;
            }

            Opcode::Call1 => call!(pass!(a, 0)),
            Opcode::Call2 => call!((pass!(a, 0), pass!(b, 1))),
            Opcode::CallMany => {
                let step = &world.program.steps[index];
                call!(pass_all(step, window, boxes, base, this.small as usize))
            }
            Opcode::Return => {
                let (value, from) = (cell!(a), place!(a));
                let link = leave!();
                window[usize::from(link.result)] = value;
                if value == BOXED {
                    boxes.transfer(from, base + usize::from(link.result), true);
                }
            }
            Opcode::ReturnNothing => _ = leave!(),
        }
        index += 1;
    }
    *at = Position {
        index,
        base,
        depth,
        fuel,
    };
}

#[inline(always)]
fn window_at(cells: &mut [i64], base: usize) -> &mut Window {
    let window = cells.get_mut(base..).and_then(<[i64]>::first_chunk_mut);
    window.unwrap_or_else(|| unreachable!("a call makes sure that there is room"))
}

#[inline(never)]
fn pass_all(call: &Step, window: &mut Window, boxes: &mut Boxes, base: usize, frame: usize) {
    let Action::Call { count, .. } = call.action else {
        return;
    };
    for (input, to) in call.inputs[..count].iter().zip(frame + FIRST_INPUT..) {
        let (Operand::Keep(from) | Operand::Take(from)) = *input else {
            continue;
        };
        window[to] = window[from];
        if window[to] == BOXED {
            boxes.transfer(base + from, base + to, matches!(input, Operand::Take(_)));
        }
    }
}

#[inline(always)]
fn both_integers(a: i64, b: i64) -> Option<(i64, i64)> {
    ((a | b) & 1 == 0).then_some((a, b))
}

#[inline(always)]
fn truth(cell: i64) -> Option<i64> {
    (cell | TRUE ^ FALSE == TRUE).then_some(cell)
}

// These take and give cells: integers, doubled.

#[inline(always)]
fn multiply(a: i64, b: i64) -> Option<i64> {
    a.checked_mul(b >> 1)
}

#[inline(always)]
fn divide(a: i64, b: i64) -> Option<i64> {
    (b > 0 && a % b == 0).then(|| a / b * 2)
}

#[inline(always)]
fn quotient(a: i64, b: i64) -> Option<i64> {
    (b > 0).then(|| a.div_euclid(b) * 2)
}

#[inline(always)]
fn modulo(a: i64, b: i64) -> Option<i64> {
    (b > 0).then(|| a.rem_euclid(b))
}

#[inline(always)]
fn shift_left(a: i64, b: i64) -> Option<i64> {
    (0..128)
        .contains(&b)
        .then(|| a << (b >> 1))
        .filter(|shifted| shifted >> (b >> 1) == a)
}

#[inline(always)]
fn shift_right(a: i64, b: i64) -> Option<i64> {
    (0..128).contains(&b).then(|| a >> (b >> 1) & !1)
}
