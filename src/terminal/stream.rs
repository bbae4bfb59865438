//! Input that may keep the process waiting.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A reader, and the flag that lets Ctrl-C end the process while it waits.
pub(super) struct BlockingReader<R>(pub R, pub Arc<AtomicBool>);

impl<R: Read> Read for BlockingReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.store(true, Ordering::SeqCst);
        let outcome = self.0.read(buffer);
        self.1.store(false, Ordering::SeqCst);
        outcome
    }
}
