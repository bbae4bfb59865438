//! Runs the real binary, and checks its output and its status.
#![allow(dead_code, reason = "each test file uses a part of this")]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The binary that was just built or, if `RECKON` is set, an installed one.
pub const RECKON: &str = match option_env!("RECKON") {
    Some(installed) => installed,
    None => env!("CARGO_BIN_EXE_reckon"),
};
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A run that is being set up. It starts in the repository's root, without colour.
pub struct Run {
    pub command: Command,
    stdin: Vec<u8>,
}

/// A run that has ended.
#[derive(Debug)]
pub struct Ran {
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

/// `reckon ARGS...`
pub fn reckon(args: &[&str]) -> Run {
    let mut command = Command::new(RECKON);
    command.args(args).current_dir(ROOT);
    for variable in ["NO_COLOR", "CLICOLOR_FORCE", "COLUMNS"] {
        command.env_remove(variable);
    }
    Run {
        command,
        stdin: Vec::new(),
    }
}

/// `code` piped to `reckon --quiet`.
pub fn quiet(code: &str) -> Ran {
    reckon(&["--quiet"]).stdin(code).run()
}

/// `code` piped to `reckon`.
pub fn script(code: &str) -> Ran {
    reckon(&[]).stdin(code).run()
}

impl Run {
    pub fn stdin(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.stdin = bytes.as_ref().to_vec();
        self
    }

    pub fn within(mut self, folder: impl AsRef<Path>) -> Self {
        self.command.current_dir(folder);
        self
    }

    /// Adds each script in `examples/` as an argument.
    pub fn with_examples(mut self) -> Self {
        let entries = Path::new(ROOT).join("examples").read_dir().unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        self.command.args(paths.filter(|path| path.is_file()));
        self
    }

    /// Sets a variable; `COLUMNS` is the width of reports.
    pub fn env(mut self, name: &str, value: impl AsRef<std::ffi::OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn run(mut self) -> Ran {
        let piped = Stdio::piped;
        let mut child = self
            .command
            .stdin(piped())
            .stdout(piped())
            .stderr(piped())
            .spawn()
            .unwrap();
        let mut pipe = child.stdin.take().unwrap();
        // A script that fails early does not read the rest.
        let feeder = std::thread::spawn(move || drop(pipe.write_all(&self.stdin)));
        let output = child.wait_with_output().unwrap();
        feeder.join().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap_or(-1);
        Ran {
            stdout: text(output.stdout),
            stderr: text(output.stderr),
            status,
        }
    }
}

impl Ran {
    /// The output of a run that must have succeeded, without its last line break.
    #[track_caller]
    pub fn output(&self) -> &str {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout.strip_suffix('\n').unwrap_or(&self.stdout)
    }

    /// Asserts success, and exactly these lines of output.
    #[track_caller]
    pub fn prints(&self, expected: &str) {
        assert_eq!(self.output(), expected);
    }

    /// The `NAME:LINE:COLUMN` that the diagnostic points at.
    pub fn place(&self) -> Option<&str> {
        self.stderr
            .lines()
            .find_map(|line| Some(line.split_once("--> ")?.1))
    }

    /// Asserts status 1, and a diagnostic that holds `message`.
    #[track_caller]
    pub fn fails(&self, message: &str) {
        assert_eq!(self.status, 1, "{self:#?}");
        assert!(
            self.stderr.contains(message),
            "no {message:?} in:\n{}",
            self.stderr
        );
    }

    /// The same, where the diagnostic points at a place that ends in `LINE:COLUMN`.
    #[track_caller]
    pub fn fails_at(&self, place: &str, message: &str) {
        self.fails(message);
        let found = self.place().unwrap_or_default();
        assert!(found.ends_with(place), "not at {place}:\n{}", self.stderr);
    }
}

impl std::fmt::Display for Ran {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            out,
            "status {}:\n{}{}",
            self.status, self.stdout, self.stderr
        )
    }
}

/// The files in a folder of the repository that have one of these extensions, in order, as paths
/// from its root. There must be some.
#[track_caller]
pub fn files(folder: &str, extensions: &[&str]) -> impl Iterator<Item = String> + use<> {
    let entries = Path::new(ROOT).join(folder).read_dir().unwrap();
    let mut paths: Vec<_> = entries
        .map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
        .filter(|path| {
            path.rsplit('.')
                .next()
                .is_some_and(|end| extensions.contains(&end))
        })
        .collect();
    assert!(!paths.is_empty(), "no {extensions:?} in {folder}");
    paths.sort();
    paths.into_iter()
}

/// The text of a file of the repository.
pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// Fails with all the faults at once, if there are any.
#[track_caller]
pub fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}
