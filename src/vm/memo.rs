//! The results that a `memo` word has given.

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashTable;

use super::names::is_unset;
use crate::check::Primitive;
use crate::diagnostic::Result;
use crate::value::number::Settings;
use crate::value::{Context, Value};

/// One word's results. They hold for as long as the settings, and the globals that it reads, do.
#[derive(Debug, Default)]
pub(super) struct Memo {
    pub inputs: usize,
    pub outputs: usize,
    pub globals: usize,
    pub table: RefCell<Table>,
}

#[derive(Debug, Default)]
pub(super) struct Table {
    settings: Option<Settings>,
    globals: Vec<Value>,
    /// The inputs and then the outputs of each call.
    calls: Vec<Value>,
    /// The hash of each call's inputs, and where they start.
    index: HashTable<(u64, usize)>,
}

/// Takes the globals, and forgets every call if they or the settings have changed.
#[derive(Debug)]
pub(super) struct Validate(pub Rc<Memo>);

/// Takes the inputs. Leaves the outputs, which are null if the call is new, and
/// whether it is known.
#[derive(Debug)]
pub(super) struct Recall(pub Rc<Memo>);

/// Takes the inputs and the outputs of a call.
#[derive(Debug)]
pub(super) struct Remember(pub Rc<Memo>);

/// `None` if an input has no hash, as a real that has lost its digits has not.
#[inline]
fn hash(inputs: &[Value], context: &Context) -> Result<Option<u64>> {
    let mut combined = 0u64;
    for input in inputs {
        match input.hash_key(context) {
            Ok(hash) => combined = combined.rotate_left(23).wrapping_mul(5) ^ hash,
            Err(error) if error.stop.is_some() => return Err(error),
            Err(_) => return Ok(None),
        }
    }
    Ok(Some(combined))
}

#[inline]
fn are_identical(old: &[Value], new: &[Value], context: &Context) -> bool {
    old.iter()
        .zip(new)
        .all(|(old, new)| match is_unset(old) || is_unset(new) {
            true => is_unset(old) && is_unset(new),
            false => old.is_identical(new, context).unwrap_or(false),
        })
}

impl Primitive for Validate {
    fn arity(&self) -> (usize, usize) {
        (self.0.globals, 0)
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let (base, mut table) = (stack.len() - self.0.globals, self.0.table.borrow_mut());
        let settings = Some(*context.math.settings);
        if table.settings != settings || !are_identical(&table.globals, &stack[base..], context) {
            *table = Table {
                settings,
                ..Table::default()
            };
        }
        // Holding the very same values makes the next comparison quick.
        table.globals.clear();
        table.globals.extend(stack.drain(base..));
        Ok(())
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}

impl Primitive for Recall {
    fn arity(&self) -> (usize, usize) {
        (self.0.inputs, self.0.outputs + 1)
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let Memo {
            inputs, outputs, ..
        } = *self.0;
        let (base, table) = (stack.len() - inputs, self.0.table.borrow());
        let arguments = &stack[base..];
        let found = hash(arguments, context)?.and_then(|hash| {
            table.index.find(hash, |&(other, start)| {
                other == hash && are_identical(&table.calls[start..], arguments, context)
            })
        });
        stack.truncate(base);
        match found {
            Some(&(_, start)) => stack.extend_from_slice(&table.calls[start + inputs..][..outputs]),
            None => stack.resize(base + outputs, Value::Null),
        }
        stack.push(found.is_some().into());
        Ok(())
    }
}

impl Primitive for Remember {
    fn arity(&self) -> (usize, usize) {
        (self.0.inputs + self.0.outputs, 0)
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let (base, mut table) = (stack.len() - self.arity().0, self.0.table.borrow_mut());
        context.charge_items(4)?;
        if let Some(hash) = hash(&stack[base..][..self.0.inputs], context)? {
            let start = table.calls.len();
            table
                .index
                .insert_unique(hash, (hash, start), |entry| entry.0);
            table.calls.extend(stack.drain(base..));
        }
        stack.truncate(base);
        Ok(())
    }
}
