//! The process's own streams and files, as a [`Host`]. The command line and the REPL share it.

mod interrupt;
mod paint;
mod stream;

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Cursor, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
pub use paint::{paint, styled};
use stream::BlockingReader;

use crate::budget::{Budget, Stop};
use crate::diagnostic::{Diagnostic, Result};
use crate::host::{self, Host, Style};
use crate::input::{self, InputError};
use crate::report::{Report, is_control, printable};
use crate::svg::Svg;

const BUFFER_BYTES: usize = 64 << 10;

/// What the command line says about input and output.
#[derive(Debug, Default)]
pub struct TerminalOptions {
    pub quiet: bool,
    pub json: bool,
    /// Whether to use colour; `None` decides for each stream.
    pub colour: Option<bool>,
    pub args: Vec<String>,
    /// Whether the code comes from standard input, so that it cannot be data too.
    pub stdin_is_code: bool,
}

pub struct Terminal {
    preferences: TerminalOptions,
    budget: Budget,
    interrupted: Arc<AtomicBool>,
    /// Set while a read or a write may block, and so cannot notice `interrupted`.
    is_waiting: Arc<AtomicBool>,
    is_screen: bool,
    width: Cell<usize>,
    height: Cell<usize>,
    output: RefCell<String>,
    input: OnceCell<Vec<u8>>,
    is_input_streamed: Cell<bool>,
    entropy: OnceCell<u64>,
    spinner: RefCell<Option<ProgressBar>>,
    picture: RefCell<Option<Box<dyn Fn() -> Svg>>>,
    /// Set once the REPL has started.
    pub is_interactive: Cell<bool>,
    /// What the latest report suggests trying next.
    pub suggestion: Cell<Option<Report>>,
}

impl Terminal {
    pub fn new(preferences: TerminalOptions) -> Self {
        // An older console shows colour codes as text until it is told otherwise.
        #[cfg(windows)]
        let _ = colored::control::set_virtual_terminal(true);
        let interrupted = Arc::<AtomicBool>::default();
        let terminal = Self {
            preferences,
            budget: Budget::default()
                .interrupted_by(interrupted.clone())
                .guarding_memory(),
            interrupted,
            is_waiting: Arc::default(),
            is_screen: io::stdout().is_terminal(),
            width: Cell::default(),
            height: Cell::default(),
            output: RefCell::default(),
            input: OnceCell::new(),
            is_input_streamed: Cell::default(),
            entropy: OnceCell::new(),
            spinner: RefCell::default(),
            picture: RefCell::default(),
            is_interactive: Cell::default(),
            suggestion: Cell::default(),
        };
        terminal.measure();
        terminal
    }

    /// Finds the size of the screen again, since it may have been resized.
    pub fn measure(&self) {
        let screen = self.is_screen.then(terminal_size::terminal_size).flatten();
        let width = screen.map(|(width, _)| usize::from(width.0));
        let width = width.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok());
        self.width
            .set(width.unwrap_or(Style::default().width).clamp(1, 1_000));
        self.height
            .set(screen.map_or(usize::MAX, |(_, height)| height.0.into()));
    }

    /// How many rows the screen has.
    pub fn height(&self) -> usize {
        self.height.get()
    }

    /// Does something that may block, unless Ctrl-C has been pressed.
    pub fn waiting<T>(&self, wait: impl FnOnce() -> T) -> Result<T> {
        self.is_waiting.store(true, Ordering::SeqCst);
        let outcome = self.budget.poll().map(|()| wait());
        self.is_waiting.store(false, Ordering::SeqCst);
        Ok(outcome?)
    }

    /// Whether standard output is coloured.
    pub fn has_colour(&self) -> bool {
        self.colours(&io::stdout())
    }

    /// Unless `--color` says otherwise, this is the choice that clap makes for `--help`.
    fn colours(&self, stream: &impl RawStream) -> bool {
        (self.preferences.colour)
            .unwrap_or_else(|| AutoStream::choice(stream) != ColorChoice::Never)
    }

    fn check_input_is_free(&self) -> Result<()> {
        if self.preferences.stdin_is_code {
            let error = Diagnostic::new("standard input is where the code comes from");
            return Err(error.help("give the code with `-e` or in a file, or read a file instead"));
        }
        if self.is_input_streamed.get() {
            let error =
                Diagnostic::new("standard input has been streamed, so it cannot be read again");
            return Err(error.help("`\"-\" read lines` keeps it all"));
        }
        Ok(())
    }

    fn send(&self, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        let mut stdout = io::stdout().lock();
        self.is_waiting.store(true, Ordering::SeqCst);
        let written = stdout
            .write_all(text.as_bytes())
            .and_then(|()| stdout.flush());
        self.is_waiting.store(false, Ordering::SeqCst);
        written.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Stop::Closed.into(),
            _ => Diagnostic::new(format!("cannot write the output: {error}")),
        })
    }

    fn write_line(&self, line: &str) -> Result<()> {
        let mut rest = line;
        // A long line goes out in pieces, so that Ctrl-C can cut it short.
        while rest.len() > BUFFER_BYTES {
            let (piece, after) = rest.split_at(rest.floor_char_boundary(BUFFER_BYTES));
            self.budget.poll()?;
            self.flush().and_then(|()| self.send(piece))?;
            rest = after;
        }
        let mut output = self.output.borrow_mut();
        output.push_str(rest);
        output.push('\n');
        let is_due = self.is_screen || output.len() >= BUFFER_BYTES;
        drop(output);
        if is_due {
            self.flush().and_then(|()| Ok(self.budget.poll()?))
        } else {
            Ok(())
        }
    }

    /// Writes a diagnostic to standard error.
    pub fn report(&self, diagnostic: &Diagnostic) {
        if self.preferences.json {
            return self.warn(&printable(&diagnostic.to_json().to_string()));
        }
        self.warn(&diagnostic.render(self.colours(&io::stderr())));
    }

    /// Shows what is only for a person to see, on standard error if the output must stay JSON.
    pub fn display(&self, report: &Report) -> Result<()> {
        if !self.preferences.json {
            return self.show(report);
        }
        let colour = self.colours(&io::stderr());
        for line in report.lines() {
            self.warn(&paint(line, colour));
        }
        Ok(())
    }

    fn warn(&self, text: &str) {
        // Output that cannot be written yet is kept, so that the next flush reports it.
        let mut output = self.output.borrow_mut();
        if self.send(&output).is_ok() {
            output.clear();
        }
        let _ = writeln!(io::stderr(), "{text}");
    }
}

impl Host for Terminal {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn style(&self) -> Style {
        let TerminalOptions { quiet, json, .. } = self.preferences;
        Style {
            quiet,
            json,
            width: self.width.get(),
        }
    }

    fn args(&self) -> &[String] {
        &self.preferences.args
    }

    fn print(&self, text: &str) -> Result<()> {
        let is_unsafe = |character| is_control(character) && !matches!(character, '\n' | '\t');
        if self.is_screen && text.contains(is_unsafe) {
            let lines = text
                .split('\n')
                .map(|line| line.strip_suffix('\r').unwrap_or(line));
            return lines
                .map(printable)
                .try_for_each(|line| self.write_line(&line));
        }
        self.write_line(text)
    }

    fn show(&self, report: &Report) -> Result<()> {
        let colour = !report.lines().is_empty() && self.has_colour();
        report
            .lines()
            .iter()
            .try_for_each(|line| self.write_line(&paint(line, colour)))?;
        self.suggestion.set(report.suggestion());
        Ok(())
    }

    fn flush(&self) -> Result<()> {
        let mut output = self.output.borrow_mut();
        let written = self.send(&output);
        output.clear();
        written
    }

    fn is_interactive(&self) -> bool {
        self.is_interactive.get()
    }

    fn keep_picture(&self, draw: Box<dyn Fn() -> Svg>) {
        self.picture.replace(Some(draw));
    }

    fn latest_picture(&self) -> Result<Option<Svg>> {
        Ok(self.picture.borrow().as_ref().map(|draw| draw()))
    }

    fn note(&self, text: &str) {
        if self.preferences.json {
            return self.warn(&printable(&serde_json::json!({ "note": text }).to_string()));
        }
        if text.contains(is_control) && io::stderr().is_terminal() {
            return text.lines().for_each(|line| self.warn(&printable(line)));
        }
        self.warn(text);
    }

    fn progress(&self, known: Option<&dyn Display>) {
        let mut spinner = self.spinner.borrow_mut();
        let Some(known) = known else {
            return spinner
                .take()
                .iter()
                .for_each(ProgressBar::finish_and_clear);
        };
        // It draws only on a terminal, and only so often.
        let spinner = spinner.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}");
            ProgressBar::new_spinner().with_style(style.unwrap_or(ProgressStyle::default_spinner()))
        });
        if !spinner.is_hidden() {
            spinner.set_message(printable(&known.to_string()).into_owned());
            spinner.tick();
        }
    }

    fn environment(&self, name: &str) -> Result<Option<String>> {
        let value = std::env::var_os(name).map(|value| value.into_string());
        (value.transpose()).map_err(|_| Diagnostic::new("this variable's value is not UTF-8"))
    }

    fn entropy(&self) -> Result<u64> {
        Ok(*self.entropy.get_or_init(|| RandomState::new().hash_one(())))
    }

    fn read(&self, path: &Path) -> Result<String> {
        Ok(input::decode(
            &path.to_string_lossy(),
            self.read_bytes(path)?,
        )?)
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        // A pipe or a device may never end, so it counts as the longest of work.
        let about = path.metadata();
        let nanos = about.map_or(0, |about| {
            if about.is_file() {
                about.len()
            } else {
                u64::MAX
            }
        });
        let path = path.to_path_buf();
        let read = move || {
            Ok(input::read_bytes(
                &path.to_string_lossy(),
                host::open_file(&path)?,
            )?)
        };
        self.budget.run(nanos, read)?
    }

    fn input(&self) -> Result<String> {
        Ok(input::decode("<stdin>", self.input_bytes()?)?)
    }

    fn input_bytes(&self) -> Result<Vec<u8>> {
        self.check_input_is_free()?;
        if self.input.get().is_none() {
            self.flush()?;
            let _ = self
                .input
                .set(self.waiting(|| input::read_bytes("<stdin>", io::stdin()))??);
        }
        let bytes = self.input.get().map_or(&[][..], Vec::as_slice);
        self.budget.reserve(bytes.len())?;
        Ok(bytes.into())
    }

    fn stream(&self, path: &Path) -> Result<Box<dyn Read>> {
        // In the REPL, Ctrl-C must end a wait on a pipe and not the process, as a whole read does.
        if self.is_interactive() && !path.is_file() {
            return Ok(Box::new(Cursor::new(self.read_bytes(path)?)));
        }
        let file = self.waiting(|| std::fs::File::open(path))?;
        let file = file.map_err(|error| InputError::unreadable(&path.to_string_lossy(), &error))?;
        Ok(Box::new(BlockingReader(file, self.is_waiting.clone())))
    }

    fn stream_input(&self) -> Result<Box<dyn Read>> {
        if self.input.get().is_some() {
            return Ok(Box::new(Cursor::new(self.input_bytes()?)));
        }
        self.check_input_is_free()?;
        self.is_input_streamed.set(true);
        Ok(Box::new(BlockingReader(
            io::stdin(),
            self.is_waiting.clone(),
        )))
    }

    fn write(&self, path: &Path, text: &str, replace: bool) -> Result<()> {
        host::write_file(path, text, replace)
    }
}
