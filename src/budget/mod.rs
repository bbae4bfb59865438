//! The one way that work is stopped: by Ctrl-C, by a deadline, or before memory runs out.
//!
//! Work charges the [`Budget`] by its size before it starts. The common operations on lists, texts
//! and numbers do that themselves, so a word that is built from them charges nothing by hand.
//! A solver counts its steps on a `Poller`, whose callback leads to the same budget.

mod memory;
mod poller;

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use memory::MemoryGuard;
pub(crate) use poller::Poller;
pub use poller::{Poll, Stopped, patient};

/// Why work was ended from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The user pressed Ctrl-C, or an editor cancelled the run.
    Interrupted,
    /// A preview ran out of time.
    PreviewTime,
    /// A solver ran for as long as `--timeout` allows.
    Timeout(Duration),
    /// A preview reached something that it must not do, such as reading standard input.
    Effect,
    /// The program ran `exit`, with this status.
    Exit(u8),
    /// Nobody reads the output any more.
    Closed,
    /// The process would fill more memory than it allows itself.
    MemoryLimit,
    /// The system is about to refuse more memory.
    OutOfMemory,
}

/// What handling one value, and one byte of text, is taken to cost.
const NANOS_PER_ITEM: u64 = 20;
const NANOS_PER_BYTE: u64 = 2;
const BYTES_PER_ITEM: usize = 16;

/// How much charged work passes between two looks at the clock.
const NANOS_BETWEEN_CHECKS: u64 = 100_000;

/// Work estimated above this is too long to wait for after Ctrl-C.
const NANOS_UNINTERRUPTED: u64 = 100_000_000;

/// An allocation below this is not worth a look at how much memory is left.
const SMALL_ALLOCATION: usize = 16 << 20;

thread_local! {
    /// The nanoseconds of work that was done with no budget at hand, since the last check.
    static OWED: Cell<u64> = const { Cell::new(0) };
}

/// Charges for a copy of `count` bytes where no error can be given. The next charge pays for it.
pub(crate) fn owe_bytes(count: usize) {
    OWED.set(OWED.get().saturating_add(count as u64 * NANOS_PER_BYTE));
}

/// Decides whether work may go on. The default never stops it.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    interrupt: Option<Arc<AtomicBool>>,
    /// When work must end, and the reason to give then.
    deadline: Option<(Instant, Stop)>,
    memory: Option<MemoryGuard>,
    /// The nanoseconds charged since the last check.
    unchecked: Cell<u64>,
}

impl Budget {
    /// Stops work once `flag` is set.
    pub fn interrupted_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.interrupt = Some(flag);
        self
    }

    /// Declines work that would not end within `time` from now, as a preview must.
    pub fn within(self, time: Duration) -> Self {
        self.ending_after(time, Stop::PreviewTime)
    }

    /// Stops work once `timeout` has passed, counting from now, if there is one.
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        match timeout {
            Some(timeout) => self.ending_after(timeout, Stop::Timeout(timeout)),
            None => self,
        }
    }

    fn ending_after(mut self, time: Duration, reason: Stop) -> Self {
        let new = Instant::now().checked_add(time).map(|end| (end, reason));
        self.deadline = self.deadline.into_iter().chain(new).min_by_key(|end| end.0);
        self
    }

    /// Whether work must end by some time.
    pub fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// The flag that Ctrl-C sets, for native code to poll.
    pub(crate) fn interrupt_flag(&self) -> Option<&AtomicBool> {
        self.interrupt.as_deref()
    }

    /// Stops work before the process runs out of memory.
    pub fn guarding_memory(mut self) -> Self {
        self.memory = Some(MemoryGuard::new(None));
        self
    }

    /// Declines work that might take the whole process past `bytes`, as an editor's run must.
    pub fn within_memory(mut self, bytes: usize) -> Self {
        self.memory = Some(MemoryGuard::new(Some(bytes)));
        self
    }

    /// Under a cap of its own, work on many bytes is taken to allocate as many.
    #[inline]
    fn expect_allocation(&self, bytes: usize) -> Result<(), Stop> {
        match &self.memory {
            Some(guard) if bytes >= SMALL_ALLOCATION && guard.has_cap() => guard.check(bytes),
            _ => Ok(()),
        }
    }

    /// Checks that there is room for one allocation of `bytes`.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        match &self.memory {
            Some(guard) if bytes >= SMALL_ALLOCATION => guard.check(bytes),
            _ => Ok(()),
        }
    }

    /// Whether work may go on right now.
    pub fn poll(&self) -> Result<(), Stop> {
        self.check(0)
    }

    /// Charges for handling `count` values. Cheap enough for inner loops.
    #[inline(always)]
    pub fn charge_items(&self, count: usize) -> Result<(), Stop> {
        self.expect_allocation(count.saturating_mul(BYTES_PER_ITEM))?;
        self.charge((count as u64).saturating_mul(NANOS_PER_ITEM))
    }

    /// Charges for going through `count` bytes.
    #[inline(always)]
    pub fn charge_bytes(&self, count: usize) -> Result<(), Stop> {
        self.expect_allocation(count)?;
        self.charge((count as u64).saturating_mul(NANOS_PER_BYTE))
    }

    /// Charges for work that has a cost model of its own, as big-number arithmetic does.
    #[inline(always)]
    pub fn charge(&self, nanos: u64) -> Result<(), Stop> {
        let unchecked = self.unchecked.get().saturating_add(nanos);
        self.unchecked.set(unchecked);
        if unchecked.max(OWED.get()) < NANOS_BETWEEN_CHECKS {
            Ok(())
        } else {
            self.check(nanos)
        }
    }

    /// Charges for and runs one pass over `count` bytes that cannot poll, such as a library's parser.
    pub fn run_over_bytes<T: Send + 'static>(
        &self,
        count: usize,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Stop> {
        self.run((count as u64).saturating_mul(4 * NANOS_PER_BYTE), work)
    }

    /// Charges for and runs work that cannot poll, such as one huge multiplication.
    ///
    /// Long work runs on a thread of its own, which an interrupt abandons.
    pub fn run<T: Send + 'static>(
        &self,
        nanos: u64,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Stop> {
        self.charge(nanos)?;
        if nanos < NANOS_UNINTERRUPTED || self.interrupt.is_none() {
            return Ok(work());
        }
        let (sender, receiver) = mpsc::channel();
        // Shared, so that the work can still run here if the system refuses a thread.
        let job = Arc::new(Mutex::new(Some(move || sender.send(work()).is_ok())));
        let run_job = move || job.lock().ok()?.take().map(|job| job());
        if thread::Builder::new().spawn(run_job.clone()).is_err() {
            run_job();
        }
        loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => self.poll()?,
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::Interrupted),
            }
        }
    }

    #[cold]
    fn check(&self, upcoming_nanos: u64) -> Result<(), Stop> {
        self.unchecked.set(0);
        let is_short = upcoming_nanos.max(OWED.take()) < NANOS_BETWEEN_CHECKS;
        if (self.interrupt.as_ref()).is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Stop::Interrupted);
        }
        if let Some(guard) = &self.memory {
            guard.check_if_due(is_short)?;
        }
        let Some((end, reason)) = self.deadline else {
            return Ok(());
        };
        // A timeout is the user's own figure, so an estimate must not cut it short.
        let upcoming = match reason {
            Stop::PreviewTime => Duration::from_nanos(upcoming_nanos),
            _ => Duration::ZERO,
        };
        if end.saturating_duration_since(Instant::now()) <= upcoming {
            return Err(reason);
        }
        Ok(())
    }
}
