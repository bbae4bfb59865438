//! The REPL, through a real pseudo-terminal. Each test waits for what it expects to see.
#![cfg(unix)]

mod files;
mod play;
mod screen;
mod stack;
mod typing;

use screen::Screen;
use tempfile::TempDir;

/// A REPL with an empty home folder, which lasts as long as the first of the pair.
fn fresh() -> (TempDir, Screen) {
    let home = tempfile::tempdir().unwrap();
    let screen = Screen::open(home.path());
    (home, screen)
}
