//! What the user's names hold at run time.

use std::rc::Rc;

use crate::check::{Definition, Slot};
use crate::diagnostic::Diagnostic;
use crate::journal::JournaledTable;
use crate::value::{Number, Value};

/// What the register of a global holds until the global is set. No number is ever spelt so.
pub(super) const UNSET: Value = Value::Number(Number::Decimal(0, 0));

pub(super) fn is_unset(value: &Value) -> bool {
    matches!(value, Value::Number(Number::Decimal(0, 0)))
}

pub(super) fn unset_error(name: &str) -> Diagnostic {
    Diagnostic::new(format!("`{name}` has not been set"))
        .help(format_args!("no `-> {name}` has run yet"))
}

#[derive(Clone, Debug, Default)]
pub(super) enum Binding {
    #[default]
    Unset,
    Value(Value),
    /// A global that the running statement keeps in this register.
    InRegister(usize),
    Word(Rc<Definition>),
}

#[derive(Debug, Default)]
pub(super) struct Names {
    pub bindings: JournaledTable<Binding>,
    /// Whether any word has ever named the slot.
    shared: Vec<bool>,
}

impl Names {
    #[inline]
    pub fn get(&self, slot: Slot) -> &Binding {
        self.bindings
            .cells()
            .get(slot)
            .unwrap_or(const { &Binding::Unset })
    }

    #[inline]
    pub fn value(&self, slot: Slot) -> Option<&Value> {
        if let Binding::Value(value) = self.get(slot) {
            Some(value)
        } else {
            None
        }
    }

    pub fn definition(&self, slot: Slot) -> &Rc<Definition> {
        let Binding::Word(definition) = self.get(slot) else {
            unreachable!("the checker lets only defined words be called")
        };
        definition
    }

    pub fn define(&mut self, definition: &Rc<Definition>) {
        for &slot in &definition.uses {
            self.shared.resize(self.shared.len().max(slot + 1), false);
            self.shared[slot] = true;
        }
        *self.bindings.edit(definition.slot) = Binding::Word(definition.clone());
    }

    /// Whether a word might read the global in `slot`.
    pub fn is_shared(&self, slot: Slot) -> bool {
        self.shared.get(slot) == Some(&true)
    }
}
