//! Parses a PDF in a second process of this program.
//!
//! The parser unpacks a file's streams without bound, and follows its references by recursion. No
//! code in the same process could survive running out of memory or of stack, or stop a parser that
//! never polls. The worker takes the file on standard input, and writes its words or an error.

use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::process::{self, Child, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::budget::Budget;
use crate::commands::BinaryFile;
use crate::diagnostic::{Diagnostic, Result};
use crate::solvers::pdf::{self, PdfError};

const WORKER_OPTION: &str = "--pdf-worker";

/// What the worker may take besides the file itself. A real file needs a small part of either.
const MAX_MEMORY_BYTES: usize = 1 << 30;
const MAX_TIME: Duration = Duration::from_secs(30);
const MAX_TIME_PER_BYTE: Duration = Duration::from_micros(10);

/// How often the worker checks its limits, and its parent the budget.
const CHECK_INTERVAL: Duration = Duration::from_millis(5);

/// The exit statuses of a worker that has written an error, and of one that is past its limits.
const REFUSED: u8 = 3;
const PAST_LIMIT: u8 = 4;

/// Whether this program can be started as the worker. One that only links the library cannot.
static HAS_WORKER: AtomicBool = AtomicBool::new(false);

/// Does the worker's job, if this process was started for it. A program that calls this first thing in
/// `main` has its PDFs parsed in a worker; any other parses them itself.
pub fn serve_as_pdf_worker() -> Option<ExitCode> {
    HAS_WORKER.store(true, Relaxed);
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|option| option == WORKER_OPTION)?;
    let mut page = || arguments.next()?.to_str()?.parse().ok();
    Some(serve(page()?..=page()?).unwrap_or(ExitCode::FAILURE))
}

fn serve(pages: RangeInclusive<usize>) -> io::Result<ExitCode> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let size = bytes.len();
    let deadline = Instant::now() + MAX_TIME + MAX_TIME_PER_BYTE * size as u32;
    thread::Builder::new().spawn(move || {
        let memory = || memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem);
        while memory() < MAX_MEMORY_BYTES + size && Instant::now() < deadline {
            thread::sleep(CHECK_INTERVAL);
        }
        process::exit(PAST_LIMIT.into())
    })?;
    let (text, status) = match pdf::extract(bytes, pages) {
        Ok(table) => (table, ExitCode::SUCCESS),
        Err(error @ PdfError::PageTooLarge(_)) => (error.to_string(), PAST_LIMIT.into()),
        Err(error) => (error.to_string(), REFUSED.into()),
    };
    io::stdout().write_all(text.as_bytes()).map(|()| status)
}

/// The table of the words on some pages of a PDF.
pub fn extract(
    file: &Arc<BinaryFile>,
    pages: RangeInclusive<usize>,
    budget: &Budget,
) -> Result<String> {
    let file = file.clone();
    if !HAS_WORKER.load(Relaxed) {
        let table = budget.run_over_bytes(file.bytes.len(), move || {
            pdf::extract(file.bytes.clone(), pages)
        })?;
        return table.map_err(|error| {
            Diagnostic::new(error).limit_if(matches!(error, PdfError::PageTooLarge(_)))
        });
    }
    budget.charge_bytes(file.bytes.len())?;
    let (mut worker, output) = start(file, pages).map_err(|error| {
        Diagnostic::new(format!(
            "cannot start the process that reads a PDF: {error}"
        ))
    })?;
    let text = loop {
        let text = output.recv_timeout(CHECK_INTERVAL);
        // Ctrl-C ends the worker too, so this comes before a look at how it ended.
        budget.poll()?;
        if text != Err(mpsc::RecvTimeoutError::Timeout) {
            break text.unwrap_or_default();
        }
    };
    match worker
        .0
        .wait()
        .ok()
        .and_then(|status| u8::try_from(status.code()?).ok())
    {
        Some(0) => Ok(text),
        Some(REFUSED) => Err(Diagnostic::new(text)),
        Some(PAST_LIMIT) if !text.is_empty() => Err(Diagnostic::limit(text)),
        Some(PAST_LIMIT) => Err(Diagnostic::limit(
            "this PDF is past the limits on memory and time: it is damaged, or made to do harm",
        )),
        _ => Err(Diagnostic::new(PdfError::Damaged)),
    }
}

/// The worker process, which is killed when this is dropped.
struct Worker(Child);

impl Drop for Worker {
    fn drop(&mut self) {
        let _already_ended = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Starts a worker, and a thread that feeds it and sends back what it writes.
fn start(
    file: Arc<BinaryFile>,
    pages: RangeInclusive<usize>,
) -> io::Result<(Worker, mpsc::Receiver<String>)> {
    let mut command = process::Command::new(env::current_exe()?);
    command.args([
        WORKER_OPTION,
        &pages.start().to_string(),
        &pages.end().to_string(),
    ]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut worker = Worker(command.spawn()?);
    let (input, output) = (worker.0.stdin.take(), worker.0.stdout.take());
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        input?.write_all(&file.bytes).ok()?;
        sender.send(io::read_to_string(output?).ok()?).ok()
    })?;
    Ok((worker, receiver))
}
