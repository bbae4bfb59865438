//! The operations that the compiler puts round the block of a built-in word.

use std::cell::RefCell;
use std::fmt;
use std::hash::Hasher;

use crate::check::Primitive;
use crate::diagnostic::Result;
use crate::value::{Context, Form, Object, Value};
use crate::words::{Call, Intrinsic, ItemStream, Word};

/// Replaces the items and their keys with the result of the word.
#[derive(Debug)]
pub(super) struct UseKeys(pub &'static Word, pub fn(&mut Call) -> Result<Value>);

/// Replaces the inputs of the word with the stream that it opens.
#[derive(Debug)]
pub(super) struct OpenStream(pub &'static Word, pub fn(&mut Call) -> Result<ItemStream>);

/// Replaces a stream with its next item, and whether there was one.
#[derive(Debug)]
pub(super) struct NextItem;

/// An open stream. It is a value so that leaving its loop, in any way, closes it. No program sees it.
struct Stream(RefCell<ItemStream>);

/// Runs `code` as `word` on the top `count` values, and replaces them with its result.
fn call(
    word: &Word,
    count: usize,
    stack: &mut Vec<Value>,
    context: &Context,
    code: impl FnOnce(&mut Call) -> Result<Value>,
) -> Result<()> {
    let mut args = stack.split_off(stack.len() - count);
    stack.push(code(&mut Call::new(
        word.name,
        word.effect,
        &mut args,
        context,
    ))?);
    Ok(())
}

impl Primitive for UseKeys {
    fn arity(&self) -> (usize, usize) {
        (2, 1)
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        call(self.0, 2, stack, context, self.1)
    }
}

impl Primitive for OpenStream {
    fn arity(&self) -> (usize, usize) {
        (self.0.inputs, 1)
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let open = |call: &mut Call| Ok(Value::object(Stream(self.1(call)?.into())));
        call(self.0, self.0.inputs, stack, context, open)
    }
}

impl Primitive for NextItem {
    fn arity(&self) -> (usize, usize) {
        (1, 2)
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let stream = stack.pop().unwrap_or_default();
        let Some(Stream(next)) = stream.downcast() else {
            unreachable!("the loop opened a stream")
        };
        let item = next.borrow_mut()(context)?;
        let is_item = item.is_some();
        stack.extend([item.unwrap_or_default(), is_item.into()]);
        Ok(())
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.kind())
    }
}

impl Object for Stream {
    fn kind(&self) -> &'static str {
        "a stream"
    }

    fn write(&self, _: &mut String, _: Form, _: &Context) -> Result<()> {
        Ok(())
    }

    fn equals(&self, _: &Value, _: &Context) -> Result<bool> {
        Ok(false)
    }

    fn hash(&self, _: &mut dyn Hasher, _: &Context) -> Result<()> {
        Ok(())
    }
}

/// The first half of `update`, or a read that the compiler treats as one. It replaces the word's inputs, which are all of `stack`, with the
/// container, the place of the item in it, and the item.
#[inline]
pub(super) fn take_out(word: &Word, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
    let is_usual = match (word.intrinsic, &stack[..]) {
        (Some(Intrinsic::Nth), [Value::List(_), key]) => key.to_i64().is_some(),
        (Some(Intrinsic::Nth), _) => false,
        (Some(_), args) => matches!(args[0], Value::List(_) | Value::Map(_)),
        (None, _) => true,
    };
    if !is_usual {
        // The word that reads the item has its own view of other inputs.
        stack.splice(..0, stack[..2].to_vec());
        return word.run(stack, context);
    }
    let item = match &mut stack[..] {
        [Value::Map(map), key, default @ ..] => {
            let found = match default {
                [default] => Some(map.find_or_insert(key.take(), default.take(), context)?),
                _ => map.find(key, context)?,
            };
            let Some((slot, item)) = found else {
                return Err(stack[0].lacks(&stack[1]));
            };
            if let Some(placeholder) = item.placeholder() {
                map.set_slot(slot, placeholder, context)?;
            }
            *key = slot.into();
            item
        }
        [list @ Value::List(_), key, default] if list.lookup(key, context)?.is_none() => {
            default.take()
        }
        [list @ Value::List(_), key, ..] => list.take_item(key, context)?,
        args => {
            return Err(
                Call::new(word.name, word.effect, args, context).wrong(0, "a map or a list")
            );
        }
    };
    stack.truncate(2);
    stack.push(item);
    Ok(())
}

/// The second half of `update`. It replaces a container, a place and an item with the container.
#[inline]
pub(super) fn put_back(stack: &mut Vec<Value>, context: &Context) -> Result<()> {
    match &mut stack[..] {
        [Value::Map(map), slot, item] => {
            map.set_slot(slot.to_i64().unwrap_or(0) as usize, item.take(), context)?;
        }
        [list, key, item] => list.put(key.take(), item.take(), context)?,
        _ => unreachable!("it has three inputs"),
    }
    stack.truncate(1);
    Ok(())
}
