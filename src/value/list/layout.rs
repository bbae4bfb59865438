//! What native code must know of a list to read and change a packed one in place.

use std::cell::Ref;
use std::ptr::from_ref;

use super::List;
use super::items::{Cells, Items, any_cells};
use crate::value::versioned::{ITEMS_PER_CHANGE, Size};
use crate::value::{Number, Value};

/// The addresses of the parts of one list.
pub(crate) struct ListLayout {
    pub length: usize,
    pub start: usize,
    pub packing: usize,
    /// The vector of cells.
    pub vector: usize,
    /// What the words of that hold, in some order: its cells' address, its length and its capacity.
    pub vector_parts: [usize; 3],
}

impl List {
    /// Whether it is empty, or its cells are packed.
    pub(crate) fn is_packed(&self) -> bool {
        self.is_empty() || !matches!(self.0.0.storage.borrow().cells, Cells::Mixed(_))
    }

    /// Whether it is a short list of integers that nothing shares, whose memory would do for another.
    #[inline]
    pub(crate) fn is_worth_refilling(&mut self) -> bool {
        let items = std::rc::Rc::get_mut(&mut self.0.0).map(|only| &only.storage.get_mut().cells);
        matches!(items, Some(Cells::Integers(cells)) if cells.capacity() <= ITEMS_PER_CHANGE)
    }

    /// Such a list with other integers in it, if nothing shares it.
    #[inline]
    pub(crate) fn refilled(mut self, integers: &[i64]) -> Option<Self> {
        let version = std::rc::Rc::get_mut(&mut self.0.0)?;
        let Items {
            cells: Cells::Integers(cells),
            start,
        } = version.storage.get_mut()
        else {
            return None;
        };
        cells.clear();
        cells.extend(integers.iter().copied());
        (*start, version.size) = (0, Size::default());
        version.size.len = integers.len();
        Some(self)
    }

    /// Its integers, if it is so short that a change to it while it is shared should copy it.
    #[inline]
    pub(crate) fn integers_to_copy(&self) -> Option<Ref<'_, [i64]>> {
        (self.len() < ITEMS_PER_CHANGE).then(|| self.integers())?
    }

    /// A list of each packing, with its layout.
    pub(crate) fn layout_samples() -> [(Self, ListLayout); 4] {
        let firsts = [
            1i64.into(),
            true.into(),
            Number::Double(1.0).into(),
            Value::List(Self::default()),
        ];
        firsts.map(|first| {
            let (mut items, mut size) = (Items::default(), Size::default());
            items.push(first, 2, &mut size);
            let list = Self(super::Versioned::new(items, size));
            let items = list.0.read();
            let (vector, vector_parts) = any_cells!(&items.cells, cells => {
                (from_ref(cells).expose_provenance(), [cells.as_ptr().addr(), cells.len(), cells.capacity()])
            });
            let layout = ListLayout {
                length: from_ref(&list.0.size().len).addr(),
                start: from_ref(&items.start).addr(),
                packing: from_ref(&items.cells).addr(),
                vector,
                vector_parts,
            };
            drop(items);
            (list, layout)
        })
    }
}
