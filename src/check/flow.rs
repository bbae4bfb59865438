//! What is known at one point of one path through the code.

/// The state of a path.
#[derive(Clone, Debug, Default)]
pub(super) struct PathState {
    /// The stack's depth. Inside a definition it counts from the depth at the call.
    pub depth: isize,
    /// Whether nothing can get here, as after `fail`.
    pub is_dead: bool,
    /// Whether `depth` is only an upper estimate, because an error has been reported.
    pub is_guess: bool,
    /// A bit for each local that is sure to be set.
    set: Vec<u64>,
}

impl PathState {
    /// An unreachable path. Joining it to another path changes nothing.
    pub fn dead() -> Self {
        Self {
            is_dead: true,
            ..Self::default()
        }
    }

    pub fn assign(&mut self, local: usize) {
        self.set.resize(self.set.len().max(local / 64 + 1), 0);
        self.set[local / 64] |= 1 << (local % 64);
    }

    pub fn is_assigned(&self, local: usize) -> bool {
        self.is_dead
            || self
                .set
                .get(local / 64)
                .is_some_and(|bits| bits >> (local % 64) & 1 == 1)
    }

    /// Whether the depth is known, and is not `depth`.
    pub fn contradicts(&self, depth: isize) -> bool {
        !self.is_dead && !self.is_guess && self.depth != depth
    }

    /// Joins another path to this one. If their depths differ, returns both, this one's first.
    pub fn join(&mut self, other: PathState) -> Option<(isize, isize)> {
        if other.is_dead {
            return None;
        }
        if self.is_dead {
            *self = other;
            return None;
        }
        let clash =
            (!other.is_guess && self.contradicts(other.depth)).then_some((self.depth, other.depth));
        self.is_guess |= other.is_guess || clash.is_some();
        self.depth = self.depth.max(other.depth);
        self.set.truncate(other.set.len());
        self.set
            .iter_mut()
            .zip(other.set)
            .for_each(|(bits, others)| *bits &= others);
        clash
    }
}
