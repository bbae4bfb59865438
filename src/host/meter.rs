//! Interruption, and budgets of time and memory.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::memory::Gauge;

/// Why work was ended from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The user pressed Ctrl-C, or an editor cancelled the run.
    Interrupted,
    /// A preview ran out of time.
    Budget,
    /// A preview reached something that it must not do, such as reading standard input.
    Effect,
    /// Nobody reads the output any more.
    Closed,
    /// The process would fill more memory than it allows itself.
    MemoryLimit,
    /// The system is about to refuse more memory.
    OutOfMemory,
}

/// How much charged work passes between two looks at the clock.
const NANOS_BETWEEN_CHECKS: u64 = 100_000;

/// Work estimated above this is too long to wait for after Ctrl-C.
const NANOS_UNINTERRUPTED: u64 = 100_000_000;

/// Asking for less memory than this is not worth a look at how much there is.
const BYTES_UNASKED: usize = 256 << 20;

/// Decides whether work may go on. The default never stops it.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    interrupt: Option<Arc<AtomicBool>>,
    deadline: Option<Instant>,
    gauge: Option<Gauge>,
    unchecked: Cell<u64>,
}

impl Meter {
    /// Stops work once `flag` is set.
    pub fn interrupted_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.interrupt = Some(flag);
        self
    }

    /// Stops work once `budget` has passed, counting from now.
    pub fn within(mut self, budget: Duration) -> Self {
        self.deadline = Instant::now().checked_add(budget);
        self
    }

    /// Stops work before the process runs out of memory.
    pub fn minding_memory(mut self) -> Self {
        self.gauge = Some(Gauge::new());
        self
    }

    /// Asks leave for one step that takes `bytes` of memory, where that may be more than a copy of
    /// one list or text.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        match &self.gauge {
            Some(gauge) if bytes >= BYTES_UNASKED => gauge.look(bytes),
            _ => Ok(()),
        }
    }

    /// Whether work may go on right now.
    pub fn poll(&self) -> Result<(), Stop> {
        self.check(0)
    }

    /// Asks leave for work estimated at `nanos`, before it starts. Cheap enough for inner loops.
    #[inline]
    pub fn charge(&self, nanos: u64) -> Result<(), Stop> {
        let unchecked = self.unchecked.get().saturating_add(nanos);
        self.unchecked.set(unchecked);
        if unchecked < NANOS_BETWEEN_CHECKS {
            Ok(())
        } else {
            self.check(nanos)
        }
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
        std::thread::spawn(move || sender.send(work()));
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
        if self
            .interrupt
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
        {
            return Err(Stop::Interrupted);
        }
        if let Some(gauge) = &self.gauge {
            gauge.glance(upcoming_nanos < NANOS_BETWEEN_CHECKS)?;
        }
        let upcoming = Duration::from_nanos(upcoming_nanos);
        match self.deadline {
            Some(end) if end.saturating_duration_since(Instant::now()) <= upcoming => {
                Err(Stop::Budget)
            }
            _ => Ok(()),
        }
    }
}
