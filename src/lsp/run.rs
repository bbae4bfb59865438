//! The dry runs of documents. They take turns on one thread, so that their memory cannot add up.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Event;
use crate::budget::Budget;
use crate::check::Script;
use crate::host::Unsaved;
use crate::session::{Finding, dry_run};

/// How long the statements may take, and then how long the solvers' reports may.
const BUDGET: Duration = Duration::from_millis(500);

/// A run stops before the whole server would fill this.
const MAX_BYTES: usize = 400 << 20;

/// As much stack as the main thread has, which the limits on nesting assume.
const STACK_BYTES: usize = 8 << 20;

/// A run that is under way or over. Dropping it stops it.
#[derive(Default)]
pub(super) struct Run {
    findings: Arc<Mutex<RunFindings>>,
    is_cancelled: Arc<AtomicBool>,
    /// Whether the client has hints that this run will improve on.
    pub needs_hint_refresh: Cell<bool>,
}

/// What a run has seen so far, by offset.
#[derive(Default)]
pub(super) struct RunFindings {
    pub steps: BTreeMap<usize, String>,
    pub reports: BTreeMap<usize, String>,
    pub is_finished: bool,
}

/// The queue of the thread that does the runs.
pub(super) struct Runner {
    jobs: Sender<Box<dyn FnOnce() + Send>>,
    events: Sender<Event>,
}

impl Runner {
    pub fn new(events: Sender<Event>) -> Self {
        let (jobs, queue) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        // If the system refuses the thread, the queue closes and there are no runs.
        let _ = thread.spawn(move || queue.into_iter().for_each(|job| job()));
        Self { jobs, events }
    }

    pub fn start(&self, text: Arc<String>, script: Script, unsaved: Unsaved) -> Run {
        let (run, events) = (Run::default(), self.events.clone());
        let (findings, is_cancelled) = (run.findings.clone(), run.is_cancelled.clone());
        let job = move || {
            if is_cancelled.load(Ordering::Relaxed) {
                return;
            }
            let budget = || {
                let budget = Budget::default().interrupted_by(is_cancelled.clone());
                budget.within(BUDGET).within_memory(MAX_BYTES)
            };
            dry_run(&text, &script, &unsaved, budget, |offset, found| {
                match found {
                    Finding::Step(step) => lock(&findings).steps.insert(offset, step),
                    Finding::Report(report) => lock(&findings).reports.insert(offset, report),
                };
            });
            lock(&findings).is_finished = true;
            let _ = events.send(Event::RunFinished);
        };
        if self.jobs.send(Box::new(job)).is_err() {
            run.findings().is_finished = true;
        }
        run
    }
}

impl Run {
    pub fn findings(&self) -> MutexGuard<'_, RunFindings> {
        lock(&self.findings)
    }

    pub fn is_finished(&self) -> bool {
        self.findings().is_finished
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

fn lock(findings: &Mutex<RunFindings>) -> MutexGuard<'_, RunFindings> {
    findings.lock().unwrap_or_else(PoisonError::into_inner)
}
