//! Earlier lines, and the file that keeps them.
//!
//! The file is only ever added to, so a kill, a full disk or a second REPL cannot lose what it has.
//! (The line editor's own history rewrites it in place, and stops reading at a damaged line.)

use std::borrow::Cow;
use std::fs::{DirBuilder, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rustyline::history::{SearchDirection, SearchResult};

use crate::diagnostic::{Diagnostic, Result};
use crate::report::printable;

/// How much of the end of the file is read, so that start-up does not slow as it grows.
const MAX_LOADED_BYTES: u64 = 4 << 20;

/// Stands for a line break within an entry, since the file has an entry a line.
const BREAK: &str = "\u{b}";

#[derive(Default)]
pub(super) struct LineHistory {
    /// The entries, as the file has them.
    text: String,
    /// Where each entry's line ends.
    ends: Vec<usize>,
    file: Option<PathBuf>,
    /// How much of `text` the file has.
    saved: usize,
    /// Whether the latest use of the file failed, which has been reported.
    is_failing: bool,
}

impl LineHistory {
    /// Reads the entries of a file, and keeps new ones there. An error does not stop either.
    pub fn open(&mut self, path: PathBuf) -> Result<()> {
        let read = read_end(&path);
        let name = self.file.insert(path).display().to_string();
        let bytes = match read {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) => {
                self.is_failing = true;
                return Err(Diagnostic::new(format!(
                    "cannot read the history in `{name}`: {error}"
                )));
            }
            Ok(bytes) => bytes,
        };
        let is_whole;
        (self.text, is_whole) = match String::from_utf8(bytes) {
            Ok(text) => (text, true),
            Err(error) => (String::from_utf8_lossy(error.as_bytes()).into(), false),
        };
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.ends = memchr::memchr_iter(b'\n', self.text.as_bytes()).collect();
        self.saved = self.text.len();
        if is_whole && memchr::memchr(0, self.text.as_bytes()).is_none() {
            return Ok(());
        }
        Err(
            Diagnostic::new(format!("the history in `{name}` is damaged"))
                .help("all that can be read is still there; remove the lines that are not text"),
        )
    }

    /// Adds an entry, and writes it out with any that could not be written before.
    pub fn record(&mut self, line: &str) -> Result<()> {
        self.push(line);
        let Some(path) = self.file.as_ref().filter(|_| self.saved < self.text.len()) else {
            return Ok(());
        };
        let written = append(path, &self.text[self.saved..]);
        let was_failing = std::mem::replace(&mut self.is_failing, written.is_err());
        match written {
            Ok(()) => self.saved = self.text.len(),
            Err(_) if was_failing => {}
            Err(error) => {
                let message = format!("cannot write the history to `{}`: {error}", path.display());
                return Err(Diagnostic::new(message).help("it is tried again after each line"));
            }
        }
        Ok(())
    }

    fn push(&mut self, line: &str) -> bool {
        let entry = line.trim_end().replace('\n', BREAK);
        let latest = self.ends.len().checked_sub(1).map(|last| self.stored(last));
        let is_new = !entry.is_empty() && latest != Some(&entry);
        if is_new {
            self.text.extend([&entry, "\n"]);
            self.ends.push(self.text.len() - 1);
        }
        is_new
    }

    fn range(&self, index: usize) -> Range<usize> {
        index
            .checked_sub(1)
            .map_or(0, |before| self.ends[before] + 1)..self.ends[index]
    }

    fn stored(&self, index: usize) -> &str {
        self.text[self.range(index)].trim_end_matches('\r')
    }

    /// An entry that is safe to draw, with the cursor at the first `term` in it.
    fn entry(&self, index: usize, term: &str) -> SearchResult<'static> {
        let lines = self.stored(index).split(BREAK);
        let safe = |line: &str| {
            line.split('\t')
                .map(printable)
                .collect::<Vec<_>>()
                .join("\t")
        };
        let entry = lines.map(safe).collect::<Vec<_>>().join("\n");
        SearchResult {
            idx: index,
            pos: entry.find(term).unwrap_or(0),
            entry: Cow::Owned(entry),
        }
    }

    /// The nearest entry that `is_wanted`, going from the one at `start`.
    fn find(
        &self,
        start: usize,
        direction: SearchDirection,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Option<usize> {
        let is_wanted = |&index: &usize| is_wanted(self.stored(index));
        match direction {
            SearchDirection::Forward => (start..self.ends.len()).find(is_wanted),
            SearchDirection::Reverse => (0..self.ends.len().min(start + 1)).rfind(is_wanted),
        }
    }
}

/// The whole lines in the last part of a file.
fn read_end(path: &Path) -> io::Result<Vec<u8>> {
    let length = path.metadata()?.len();
    let mut bytes = Vec::with_capacity(length.min(MAX_LOADED_BYTES) as usize);
    if length > 0 {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(length.saturating_sub(MAX_LOADED_BYTES)))?;
        file.take(MAX_LOADED_BYTES).read_to_end(&mut bytes)?;
    }
    if length > MAX_LOADED_BYTES {
        bytes.drain(..memchr::memchr(b'\n', &bytes).map_or(bytes.len(), |end| end + 1));
    }
    Ok(bytes)
}

/// Adds lines to a file, whole or not at all.
fn append(path: &Path, lines: &str) -> io::Result<()> {
    let mut folders = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders
        .recursive(true)
        .create(path.parent().unwrap_or(path))?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.create(true).read(true).append(true).open(path)?;
    file.lock()?;
    let (length, mut last) = (file.metadata()?.len(), [b'\n']);
    if length > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let separator = if last == [b'\n'] { "" } else { "\n" };
    file.write_all([separator, lines].concat().as_bytes())
        .inspect_err(|_| drop(file.set_len(length)))
}

type Found<'a> = rustyline::Result<Option<SearchResult<'a>>>;

/// The editor only reads and searches; its settings and its own saving do not apply.
impl rustyline::history::History for LineHistory {
    fn get(&self, index: usize, _: SearchDirection) -> Found<'_> {
        Ok((index < self.ends.len()).then(|| self.entry(index, "")))
    }

    fn search(&self, term: &str, start: usize, direction: SearchDirection) -> Found<'_> {
        let finder = memchr::memmem::Finder::new(term);
        let found = self.find(start, direction, |entry| {
            finder.find(entry.as_bytes()).is_some()
        });
        Ok(found
            .filter(|_| !term.is_empty())
            .map(|index| self.entry(index, term)))
    }

    fn starts_with(&self, term: &str, start: usize, direction: SearchDirection) -> Found<'_> {
        let found = self.find(start, direction, |entry| entry.starts_with(term));
        Ok(found.map(|index| self.entry(index, term)))
    }

    fn len(&self) -> usize {
        self.ends.len()
    }

    fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    fn add(&mut self, line: &str) -> rustyline::Result<bool> {
        Ok(self.push(line))
    }

    fn add_owned(&mut self, line: String) -> rustyline::Result<bool> {
        self.add(&line)
    }

    fn ignore_space(&mut self, _: bool) {}

    fn ignore_dups(&mut self, _: bool) -> rustyline::Result<()> {
        unsupported()
    }

    fn set_max_len(&mut self, _: usize) -> rustyline::Result<()> {
        unsupported()
    }

    fn save(&mut self, _: &Path) -> rustyline::Result<()> {
        unsupported()
    }

    fn append(&mut self, _: &Path) -> rustyline::Result<()> {
        unsupported()
    }

    fn load(&mut self, _: &Path) -> rustyline::Result<()> {
        unsupported()
    }

    fn clear(&mut self) -> rustyline::Result<()> {
        unsupported()
    }
}

fn unsupported() -> rustyline::Result<()> {
    Err(io::Error::from(io::ErrorKind::Unsupported).into())
}
