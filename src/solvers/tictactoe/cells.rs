//! Sets of cells, one bit each, numbered row by row from the top left.

/// A set of cells.
pub type Cells = u64;

/// The number of each cell in the set, lowest first.
pub fn numbers(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (cells != 0).then(|| {
            let number = cells.trailing_zeros() as usize;
            cells &= cells - 1;
            number
        })
    })
}

/// Each cell of the set alone, lowest first.
pub fn each(cells: Cells) -> impl Iterator<Item = Cells> {
    numbers(cells).map(|number| 1 << number)
}

/// The lowest cell of the set alone, or the empty set.
pub fn first(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

/// The set without its lowest cell.
pub fn rest(cells: Cells) -> Cells {
    cells & cells.wrapping_sub(1)
}

/// Whether the set holds two cells or more.
pub fn several(cells: Cells) -> bool {
    rest(cells) != 0
}

/// Every cell that is in one of the sets.
pub fn union(sets: impl IntoIterator<Item = Cells>) -> Cells {
    sets.into_iter().fold(0, |all, set| all | set)
}

/// Every cell that is in exactly one of the sets.
pub fn in_just_one(sets: impl IntoIterator<Item = Cells>) -> Cells {
    let (mut once, mut twice) = (0, 0);
    for set in sets {
        twice |= once & set;
        once |= set;
    }
    once & !twice
}
