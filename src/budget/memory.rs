//! The one guard against running out of memory.
//!
//! A failed allocation aborts the process, so the guard looks ahead. Work can fill only so much
//! memory in a few milliseconds, and so it is enough to look that often, and before a huge copy.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::Stop;

/// The most memory that the process may fill.
const MAX_BYTES: u64 = 4 << 30;

/// What one step may take without asking: a copy of the longest list or text.
const LARGEST_STEP: usize = 1_250 << 20;

const CHECK_INTERVAL: Duration = Duration::from_millis(10);

/// How many calls of [`MemoryGuard::check_if_due`] pass between two readings of the clock.
const CALLS_PER_CLOCK_READING: u8 = 8;

/// Watches the memory of the whole process.
#[derive(Clone, Debug)]
pub(super) struct MemoryGuard {
    calls: Cell<u8>,
    last_check: Cell<Instant>,
    used: Cell<usize>,
}

impl MemoryGuard {
    pub fn new() -> Self {
        Self {
            calls: Cell::new(0),
            last_check: Cell::new(Instant::now()),
            used: Cell::new(0),
        }
    }

    /// Checks the memory if that is due. Between short pieces of work it seldom even reads the clock.
    pub fn check_if_due(&self, is_short: bool) -> Result<(), Stop> {
        self.calls
            .set((self.calls.get() + 1) % CALLS_PER_CLOCK_READING);
        if is_short && self.calls.get() > 0 || self.last_check.get().elapsed() < CHECK_INTERVAL {
            return Ok(());
        }
        self.check(0)
    }

    /// Whether there is room for `wanted` more bytes, and for whatever is held to double.
    pub fn check(&self, wanted: usize) -> Result<(), Stop> {
        self.last_check.set(Instant::now());
        let used = memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem);
        // What a refused line has freed may still count as used, so only growth is refused.
        let (needed, before) = (used.saturating_add(wanted), self.used.replace(used));
        if needed as u64 > MAX_BYTES && needed > before {
            return Err(Stop::MemoryLimit);
        }
        // Memory that is never touched costs nothing, but a cap such as `ulimit -v` refuses it.
        let mut trial = Vec::<u8>::new();
        let outcome = trial.try_reserve_exact(wanted.max(used.min(LARGEST_STEP)));
        std::hint::black_box(&trial);
        outcome.map_err(|_| Stop::OutOfMemory)
    }
}
