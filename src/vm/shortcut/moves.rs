//! Shortcuts that only move values about.

use super::{Flow, Instruction, Shortcut};
use crate::vm::names::Binding;
use crate::vm::registers::{BOXED, UNSET, Window, encode};
use crate::vm::run::Processor;

shortcuts! {
    Load(this, window, _) {
        window.set(this.to, this.constant);
    }

    Move(this, window, _) or MoveBoxed {
        window.set(this.to, Some(window.get(this.a)).filter(|&cell| cell != BOXED)?);
    }

    MoveBoxed(this, window, processor) {
        window.set(this.to, BOXED);
        processor.boxes.transfer(processor.place(this.a), processor.place(this.to), this.takes != 0);
    }

    Release(this, window, _) or ReleaseBoxed {
        (window.get(this.a) != BOXED).then_some(())?;
    }

    ReleaseBoxed(this, _, processor) {
        processor.boxes.release(processor.place(this.a));
    }

    ExpectSet(this, window, _) {
        (window.get(this.a) != UNSET).then_some(())?;
    }

    /// Reads the global in slot `target`.
    Global(this, window, processor) {
        let to = processor.place(this.to);
        let cell = match processor.world.names.get(this.target as usize) {
            Binding::Value(value) => encode(value).unwrap_or_else(|| processor.boxes.copy_in(to, value)),
            &Binding::InRegister(home) => {
                let cell = Some(processor.cells[home].get()).filter(|&cell| cell != UNSET)?;
                if cell == BOXED {
                    processor.boxes.transfer(home, to, false);
                }
                cell
            }
            _ => return None,
        };
        window.set(this.to, cell);
    }
}

pub(super) struct Jump;

impl Shortcut for Jump {
    #[inline(always)]
    fn run(_: &Instruction, _: Window, _: &mut Processor) -> Option<Flow> {
        Some(Flow::Jump)
    }
}
