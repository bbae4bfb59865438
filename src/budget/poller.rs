//! How a solver's search polls its caller, and shares work among the cores.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

/// Called about once a millisecond during a long search, on the caller's thread, with what is
/// known so far. Returning [`ControlFlow::Break`] ends the search with [`Stopped`].
pub type Poll<'a, Known> = &'a mut dyn FnMut(&Known) -> ControlFlow<()>;

/// A [`Poll`] that lets a search run to its end.
pub fn patient<Known>(_: &Known) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// A search was ended by its [`Poll`]; this is what it had proved by then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stopped<Known>(pub Known);

impl<Known: fmt::Display> fmt::Display for Stopped<Known> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the search was stopped: {}", self.0)
    }
}

impl<Known: fmt::Display + fmt::Debug> std::error::Error for Stopped<Known> {}

const NANOS_BETWEEN_POLLS: usize = 500_000;

/// Work estimated below this is not worth a thread.
const NANOS_TO_SHARE: usize = 1_000_000;

/// Turns estimates of work into polls. It never reads a clock, so polls are reproducible.
pub struct Poller<'a, Known> {
    poll: Poll<'a, Known>,
    pub progress: Known,
    unpolled: usize,
}

impl<'a, Known: Copy + Send + Sync> Poller<'a, Known> {
    pub fn new(poll: Poll<'a, Known>, progress: Known) -> Self {
        Self {
            poll,
            progress,
            unpolled: 0,
        }
    }

    /// Accounts for about `nanos` of work.
    #[inline]
    pub fn tick(&mut self, nanos: usize) -> Result<(), Stopped<Known>> {
        self.unpolled += nanos;
        if self.unpolled < NANOS_BETWEEN_POLLS {
            return Ok(());
        }
        self.unpolled = 0;
        match (self.poll)(&self.progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stopped(self.progress)),
        }
    }

    /// Maps `work` over `items`, on every core if all of it takes about `nanos` and that pays.
    /// The results, and which error is returned, are those of a plain loop.
    pub fn share<T: Send, R: Send, E: Send + From<Stopped<Known>>>(
        &mut self,
        items: Vec<T>,
        nanos: usize,
        work: impl Fn(T, &mut Poller<Known>) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        if nanos < NANOS_TO_SHARE || items.len() < 2 {
            return items.into_iter().map(|item| work(item, self)).collect();
        }
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers = cores.min(items.len());
        let progress = self.progress;
        let queue = Mutex::new(items.into_iter().enumerate());
        let (failed, stopped) = (AtomicBool::new(false), AtomicBool::new(false));
        let next = || queue.lock().ok().filter(|_| !failed.load(Relaxed))?.next();
        let (sender, receiver) = mpsc::channel();
        let worker = |sender: mpsc::Sender<_>| {
            let mut poll = |_: &Known| match stopped.load(Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            };
            let mut poller = Poller::new(&mut poll, progress);
            while let Some((index, item)) = next() {
                let result = work(item, &mut poller);
                failed.fetch_or(result.is_err(), Relaxed);
                if sender.send((index, result)).is_err() {
                    break;
                }
            }
        };
        let mut results = Vec::new();
        thread::scope(|scope| {
            for sender in vec![sender; workers] {
                let _refused = thread::Builder::new().spawn_scoped(scope, || worker(sender));
            }
            loop {
                match receiver.recv_timeout(Duration::from_millis(1)) {
                    Ok(result) => results.push(result),
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(()),
                }
                self.tick(NANOS_BETWEEN_POLLS)
                    .inspect_err(|_| stopped.store(true, Relaxed))?;
            }
        })?;
        // Items are left only if the system refused every thread.
        while let Some((index, item)) = next() {
            results.push((index, Ok(work(item, self)?)));
        }
        results.sort_unstable_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
