//! A table that can remember each cell as it was before it first changed. Rollback, undo and
//! previews all rest on this, so a line pays only for what it touches.

use rustc_hash::FxHashMap;

/// The cells of a [`JournaledTable`] as they were at another time.
pub(crate) type Changes<T> = FxHashMap<usize, T>;

/// Cells by number. Those that were never written hold the default.
#[derive(Debug, Default)]
pub(crate) struct JournaledTable<T> {
    cells: Vec<T>,
    journal: Option<Changes<T>>,
}

impl<T: Clone + Default> JournaledTable<T> {
    #[inline]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// A cell, to be changed.
    #[inline]
    pub fn edit(&mut self, index: usize) -> &mut T {
        if index >= self.cells.len() {
            self.cells.resize_with(index + 1, T::default);
        }
        if let Some(journal) = &mut self.journal {
            journal
                .entry(index)
                .or_insert_with(|| self.cells[index].clone());
        }
        &mut self.cells[index]
    }

    /// Starts a journal.
    pub fn begin(&mut self) {
        self.journal = Some(Changes::default());
    }

    /// Ends the journal, and returns it.
    pub fn end(&mut self) -> Changes<T> {
        self.journal.take().unwrap_or_default()
    }

    /// Swaps the cells with those in `changes`. Doing so again undoes it.
    pub fn exchange(&mut self, changes: &mut Changes<T>) {
        for (&index, cell) in changes {
            std::mem::swap(&mut self.cells[index], cell);
        }
    }
}
