//! The real binary in a pseudo-terminal, seen through a screen emulator.
#![allow(
    dead_code,
    reason = "the tests and the benchmark each use a part of this"
)]

use std::io::{Read, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The line editor sends this each time it starts to read a line.
const EDITING: &[u8] = b"\x1b[?2004h";

pub const OUT_OF_BUDGET: &str = "too long to preview; Enter runs it";

pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";
pub const CTRL_R: &str = "\x12";
pub const CTRL_Y: &str = "\x19";
pub const UP: &str = "\x1b[A";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const BACKSPACE: &str = "\x7f";

pub fn history_file(home: &Path) -> PathBuf {
    home.join(".local/state/reckon/history")
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

/// `reckon`, with `home` as its home and working folder.
pub fn command(home: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_reckon"));
    command.env_clear();
    command.env("HOME", home);
    command.env("TERM", "xterm-256color");
    command.cwd(home);
    command
}

pub struct Screen {
    child: Box<dyn Child + Send + Sync>,
    terminal: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// All that the program has written.
    pub bytes: Vec<u8>,
}

fn cells(count: u16) -> NonZero<u16> {
    NonZero::new(count).unwrap()
}

fn size(rows: u16, cols: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

impl Screen {
    /// Starts the REPL at 80 by 24, and waits for its prompt.
    pub fn open(home: &Path) -> Self {
        Self::start(command(home), 24, 80)
    }

    pub fn start(command: CommandBuilder, rows: u16, columns: u16) -> Self {
        let pty = native_pty_system().openpty(size(rows, columns)).unwrap();
        let (sender, output) = channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let mut screen = Self {
            child: pty.slave.spawn_command(command).unwrap(),
            keys: pty.master.take_writer().unwrap(),
            terminal: pty.master,
            output,
            emulator: vt100::Parser::new(cells(rows), cells(columns), 0),
            bytes: Vec::new(),
        };
        drop(pty.slave);
        screen.wait("a prompt", |screen| screen.line() == ">");
        screen
    }

    pub fn resize(&mut self, rows: u16, columns: u16) {
        self.emulator
            .screen_mut()
            .set_size(cells(rows), cells(columns));
        self.terminal.resize(size(rows, columns)).unwrap();
    }

    pub fn press(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        self.keys.write_all(keys.as_ref()).unwrap();
        self
    }

    /// Sends text as a terminal sends a paste.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.press(format!("\x1b[200~{text}\x1b[201~"))
    }

    #[track_caller]
    pub fn wait(&mut self, what: &str, is_ready: impl Fn(&Self) -> bool) -> &mut Self {
        while !is_ready(self) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("never saw {what} on:\n{}", self.text());
            };
            self.emulator.process(&bytes);
            self.bytes.extend(bytes);
        }
        self
    }

    /// Presses keys that end a line or a run, and waits for the next prompt.
    #[track_caller]
    pub fn finish(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        let from = self.bytes.len();
        let is_editing = |screen: &Self| {
            screen.bytes[from..]
                .windows(EDITING.len())
                .any(|it| it == EDITING)
        };
        self.press(keys).wait("a prompt", |screen| {
            is_editing(screen) && screen.line() == ">"
        })
    }

    /// Enters a line, and waits for the next prompt.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> &mut Self {
        self.paste(line).finish("\r")
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.wait(text, |screen| screen.text().contains(text))
    }

    #[track_caller]
    pub fn edits(&mut self, line: &str) -> &mut Self {
        self.wait(line, |screen| {
            screen.line() == format!("> {line}").trim_end()
        })
    }

    /// Waits for a preview that starts with `expected`.
    #[track_caller]
    pub fn previews(&mut self, expected: &str) -> &mut Self {
        let is_expected = |screen: &Self| screen.preview().starts_with(expected);
        // A busy machine can use up the budget of any preview, and then it is asked for again.
        for _ in 0..1_000 {
            self.wait(expected, |screen| {
                is_expected(screen) || screen.preview() == OUT_OF_BUDGET
            });
            if is_expected(self) {
                return self;
            }
            let seen = self.bytes.len();
            self.press(" ")
                .press(BACKSPACE)
                .wait("a redraw", |screen| screen.bytes.len() > seen);
        }
        panic!("never saw {expected} on:\n{}", self.text());
    }

    /// Asserts that these lines come right above the prompt.
    #[track_caller]
    pub fn ends_with(&mut self, lines: &str) -> &mut Self {
        let text = self.text();
        assert!(
            text.ends_with(&format!("\n{lines}\n>")),
            "not\n{lines}\nbut\n{text}"
        );
        self
    }

    pub fn text(&self) -> String {
        self.rows().join("\n").trim_end().into()
    }

    pub fn rows(&self) -> Vec<String> {
        let screen = self.emulator.screen();
        screen
            .rows(0, u16::MAX)
            .map(|row| row.trim_end().into())
            .collect()
    }

    /// The cursor's row and column.
    pub fn cursor(&self) -> (u16, u16) {
        self.emulator.screen().cursor_position()
    }

    fn row(&self, below_cursor: usize) -> String {
        let screen = self.emulator.screen();
        let row = screen
            .rows(0, u16::MAX)
            .nth(usize::from(self.cursor().0) + below_cursor);
        row.unwrap_or_default().trim().into()
    }

    /// The row that the cursor is on.
    pub fn line(&self) -> String {
        self.row(0)
    }

    pub fn preview(&self) -> String {
        self.row(1)
    }

    /// The colour of a cell on the cursor's row.
    pub fn colour(&self, column: u16) -> vt100::Color {
        self.emulator
            .screen()
            .cell(self.cursor().0, column)
            .unwrap()
            .fgcolor()
    }

    /// Whether any row has run over into the next.
    pub fn has_wrapped(&self) -> bool {
        let screen = self.emulator.screen();
        (0..screen.size().0.get()).any(|row| screen.row_wrapped(row))
    }

    pub fn status(&mut self) -> u32 {
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // The trait's own `kill` asks first, and then sleeps.
        let child: &mut dyn Child = &mut *self.child;
        if let Some(child) = child.downcast_mut::<std::process::Child>() {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
