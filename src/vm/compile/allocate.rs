//! Packs registers whose lifetimes do not overlap into one frame, by linear scan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Draft;
use super::lifetimes::Lifetime;
use crate::diagnostic::{Diagnostic, Result};
use crate::vm::step::Operand;

/// The most registers in one frame.
const MAX_FRAME: usize = 50_000;

/// Renumbers the registers, keeping the inputs and the pinned ones first. Returns the size of the frame.
pub(super) fn assign(draft: &mut Draft, lifetimes: &[Option<Lifetime>]) -> Result<usize> {
    let mut places: Vec<_> = (0..draft.registers).collect();
    let mut frame = draft.inputs;
    for &register in &draft.pinned {
        places[register] = frame;
        frame += 1;
    }
    let mut order: Vec<_> = (draft.inputs..draft.registers)
        .filter(|register| !draft.pinned.contains(register))
        .filter_map(|register| Some((lifetimes[register].clone()?.into_inner(), register)))
        .collect();
    order.sort_unstable();
    // Each place that has been given out, by when it falls free.
    let mut busy = BinaryHeap::new();
    for ((first, last), register) in order {
        places[register] = match busy.peek() {
            Some(&Reverse((until, place))) if until < first => {
                busy.pop();
                place
            }
            _ => {
                frame += 1;
                frame - 1
            }
        };
        busy.push(Reverse((last, places[register])));
    }
    if frame > MAX_FRAME {
        return Err(Diagnostic::limit(
            "this is past the limit of 50,000 values held at once by one word or block",
        ));
    }

    for step in &mut draft.steps {
        for input in &mut step.inputs {
            if let Operand::Keep(register) | Operand::Take(register) = input {
                *register = places[*register];
            }
        }
        step.outputs
            .iter_mut()
            .for_each(|register| *register = places[*register]);
    }
    Ok(frame)
}
