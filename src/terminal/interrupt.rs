//! Ctrl-C.

use std::sync::atomic::Ordering;

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

use super::Terminal;

impl Terminal {
    /// Makes Ctrl-C stop the work in hand and, if `ends_a_wait`, the process while it waits.
    pub fn catch_interrupts(&self, ends_a_wait: bool) {
        if is_ignored() {
            return;
        }
        // If a handler cannot be set, Ctrl-C still ends the process.
        if ends_a_wait {
            let _ = flag::register_conditional_default(SIGINT, self.is_waiting.clone());
        }
        let _ = flag::register(SIGINT, self.interrupted.clone());
    }

    /// Forgets a Ctrl-C that has been dealt with.
    pub fn resume(&self) {
        self.interrupted.store(false, Ordering::Relaxed);
    }

    /// After Ctrl-C, ends the process by that signal, so that a shell's loop round it stops too.
    pub fn exit_if_interrupted(&self) {
        if self.interrupted.load(Ordering::Relaxed) {
            let _ = low_level::emulate_default_handler(SIGINT);
        }
    }
}

/// Whether the parent asked for Ctrl-C to be ignored, as a shell does for a background job.
/// Only Linux tells this to a program that has no `unsafe` code.
fn is_ignored() -> bool {
    /// The place of `sigignore` after the program's name, in proc_pid_stat(5).
    const FIELD: usize = 30;
    let ignored = || {
        let status = std::fs::read_to_string("/proc/self/stat").ok()?;
        let field = status.rsplit_once(')')?.1.split_whitespace().nth(FIELD)?;
        field.parse::<u64>().ok()
    };
    cfg!(target_os = "linux") && ignored().is_some_and(|set| set >> (SIGINT - 1) & 1 == 1)
}
