//! Shortcuts for lists. The list is in `a`, and a position in `b`.

use std::marker::PhantomData;

use super::{Flow, Handler, Instruction, Shortcut, Threaded};
use crate::value::{Items, List, MAX_ITEMS, Value};
use crate::vm::registers::{BOXED, FALSE, TRUE, Window, encode, truth_cell};
use crate::vm::run::Processor;

/// The index that a cell holds. Anything but a small integer that is not negative is past any end.
#[inline(always)]
fn index(cell: i64) -> usize {
    (cell as u64)
        .rotate_right(1)
        .try_into()
        .unwrap_or(usize::MAX)
}

#[inline(always)]
fn list<'a>(register: u16, window: Window, processor: &'a Processor) -> Option<&'a List> {
    match processor
        .boxes
        .get(processor.place(register), window.get(register))?
    {
        Value::List(list) => Some(list),
        _ => None,
    }
}

#[inline(always)]
fn list_mut<'a>(
    register: u16,
    window: Window,
    processor: &'a mut Processor,
) -> Option<&'a mut List> {
    match processor
        .boxes
        .get_mut(processor.place(register), window.get(register))?
    {
        Value::List(list) => Some(list),
        _ => None,
    }
}

/// The cell for an item that needs no box.
#[inline(always)]
fn light_item(list: &List, position: i64) -> Option<i64> {
    match list.items() {
        Items::Integers(items) => items.get(index(position))?.checked_mul(2),
        Items::Bools(items) => Some(truth_cell(*items.get(index(position))?)),
        Items::Mixed(items) => encode(items.get(index(position))?),
    }
}

#[inline(always)]
fn row(list: &List, position: i64) -> Option<&List> {
    let Items::Mixed(items) = list.items() else {
        return None;
    };
    if let Value::List(row) = items.get(index(position))? {
        Some(row)
    } else {
        None
    }
}

/// Replaces an item of a packed list that nothing shares.
#[inline(always)]
fn put(list: &mut List, position: i64, cell: i64) -> Option<()> {
    match (list.items_mut()?, cell) {
        (Items::Integers(items), _) if cell & 1 == 0 => {
            *items.get_mut(index(position))? = cell >> 1
        }
        (Items::Bools(items), TRUE | FALSE) => *items.get_mut(index(position))? = cell == TRUE,
        _ => return None,
    }
    Some(())
}

/// Adds to a packed list that nothing shares, if it has the room.
#[inline(always)]
fn append(list: &mut List, cell: i64) -> Option<()> {
    #[inline(always)]
    fn push<T>(items: &mut Vec<T>, item: T) -> Option<()> {
        (items.len() < MAX_ITEMS && items.len() != items.capacity()).then(|| items.push(item))
    }
    match (list.items_mut()?, cell) {
        (Items::Integers(items), _) if cell & 1 == 0 => push(items, cell >> 1),
        (Items::Bools(items), TRUE | FALSE) => push(items, cell == TRUE),
        _ => None,
    }
}

/// Makes the list in `a`, which has been changed, the result.
#[inline(always)]
fn hand_on(this: &Instruction, window: Window, processor: &mut Processor) {
    if this.to != this.a {
        processor
            .boxes
            .transfer(processor.place(this.a), processor.place(this.to), true);
        window.set(this.to, BOXED);
    }
}

/// A shortcut that reads the list in `a`, where that is dead afterwards.
pub(super) struct Releasing<S>(PhantomData<S>);

impl<S: Shortcut> Shortcut for Releasing<S> {
    const FALLBACK: Handler = S::FALLBACK;

    #[inline(always)]
    fn run(this: &Instruction, window: Window, processor: &mut Processor) -> Option<Flow> {
        S::run(this, window, processor)
            .inspect(|_| processor.boxes.release(processor.place(this.a)))
    }
}

shortcuts! {
    ExpectList(this, window, processor) {
        list(this.a, window, processor)?;
    }

    Length(this, window, processor) {
        let length = match processor.boxes.get(processor.place(this.a), window.get(this.a))? {
            Value::List(list) => list.len(),
            Value::Text(text) => text.char_count(),
            _ => return None,
        };
        window.set(this.to, 2 * length as i64);
    }


    Nth(this, window, processor) or AnyNth {
        window.set(this.to, light_item(list(this.a, window, processor)?, window.get(this.b))?);
    }

    AnyNth(this, window, processor) {
        any_nth(this, window, processor)?;
    }

    /// Puts `c`, in a list that stays in its register.
    Put(this, window, processor) {
        put(list_mut(this.a, window, processor)?, window.get(this.b), window.get(this.c))?;
    }

    PutAndMove(this, window, processor) {
        Put::run(this, window, processor)?;
        hand_on(this, window, processor);
    }

    /// Appends `b`, to a list that stays in its register.
    Append(this, window, processor) or AnyAppend {
        append(list_mut(this.a, window, processor)?, window.get(this.b))?;
    }

    AnyAppend(this, window, processor) {
        any_append(this, window, processor)?;
        hand_on(this, window, processor);
    }

    /// Makes a list of the first `target` of `a`, `b`, `c` and `d`, if they are small integers.
    GatherIntegers(this, window, processor) {
        gather_integers(this, window, processor)?;
    }
}

#[inline(never)]
fn any_nth(this: &Instruction, window: Window, processor: &mut Processor) -> Option<()> {
    let cell = window.get(this.b);
    let position = |length: usize| {
        index(if cell < 0 {
            cell + 2 * length as i64
        } else {
            cell
        })
    };
    let item = match processor
        .boxes
        .get(processor.place(this.a), window.get(this.a))?
    {
        Value::List(list) => list.get(position(list.len()))?,
        Value::Text(text) => {
            let (position, budget) = (position(text.char_count()), processor.math.budget);
            text.ascii_at(position)
                .or_else(|| processor.cursor.char_at(text, position, budget))?
                .into()
        }
        _ => return None,
    };
    if this.takes & 1 != 0 {
        processor.boxes.release(processor.place(this.a));
    }
    processor.store(window, this.to, item);
    Some(())
}

#[inline(never)]
fn any_append(this: &Instruction, window: Window, processor: &mut Processor) -> Option<()> {
    let (place, cell) = (processor.place(this.b), window.get(this.b));
    let depth = processor.boxes.get(place, cell).map_or(0, Value::depth);
    list_mut(this.a, window, processor).filter(|list| this.a != this.b && list.can_take(depth))?;
    let item = processor.boxes.load(place, cell, this.takes & 2 != 0);
    list_mut(this.a, window, processor).map(|list| list.push_unchecked(item))
}

#[inline(never)]
fn gather_integers(this: &Instruction, window: Window, processor: &mut Processor) -> Option<()> {
    let cells = [
        window.get(this.a),
        window.get(this.b),
        window.get(this.c),
        window.get(this.d),
    ];
    let cells = cells
        .get(..this.target as usize)
        .filter(|cells| cells.iter().all(|cell| cell & 1 == 0))?;
    let list = List::from(Vec::from_iter(cells.iter().map(|cell| cell >> 1)));
    processor.store(window, this.to, list.into());
    Some(())
}

/// Two steps that index a list that is needed again by `b`, and that row by `c`.
pub(super) struct NthOfRow;

impl Shortcut for NthOfRow {
    const STEPS: usize = 2;
    const FALLBACK: Handler = AnyNth::handle;

    #[inline(always)]
    fn run(this: &Instruction, window: Window, processor: &mut Processor) -> Option<Flow> {
        let row = row(list(this.a, window, processor)?, window.get(this.b))?;
        window.set(this.d, light_item(row, window.get(this.c))?);
        Some(Flow::Onward)
    }
}

/// The four steps that fetch row `b` of a list, vacate it, put `d` at `c` in it, and put it back.
pub(super) struct PutInRow;

impl Shortcut for PutInRow {
    const STEPS: usize = 4;
    const FALLBACK: Handler = AnyNth::handle;

    #[inline(always)]
    fn run(this: &Instruction, window: Window, processor: &mut Processor) -> Option<Flow> {
        let Items::Mixed(rows) = list_mut(this.a, window, processor)?.items_mut()? else {
            return None;
        };
        let Value::List(row) = rows.get_mut(index(window.get(this.b)))? else {
            return None;
        };
        put(row, window.get(this.c), window.get(this.d)).map(|()| Flow::Onward)
    }
}
