//! Polling the caller, and sharing work among the cores.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use super::{Poll, Stopped};

const NANOS_BETWEEN_POLLS: usize = 500_000;

/// Work estimated below this is not worth a thread.
const NANOS_TO_SHARE: usize = 1_000_000;

/// Turns estimates of work into polls. It never reads a clock, so polls are reproducible.
pub struct Pace<'a, Known> {
    poll: Poll<'a, Known>,
    pub progress: Known,
    unpolled: usize,
}

impl<'a, Known: Copy + Send + Sync> Pace<'a, Known> {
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
        work: impl Fn(T, &mut Pace<Known>) -> Result<R, E> + Sync,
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
            let mut pace = Pace::new(&mut poll, progress);
            while let Some((index, item)) = next() {
                let result = work(item, &mut pace);
                failed.fetch_or(result.is_err(), Relaxed);
                if sender.send((index, result)).is_err() {
                    break;
                }
            }
        };
        let mut results = Vec::new();
        thread::scope(|scope| {
            for sender in vec![sender; workers] {
                scope.spawn(|| worker(sender));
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
        results.sort_unstable_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
