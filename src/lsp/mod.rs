//! The language server.
//!
//! One thread reads messages, and the main thread answers them from an analysis of the whole file
//! that it redoes after each batch of edits. Values come from a run on a third, which no request
//! stands behind.

mod capabilities;
mod completion;
mod diagnostics;
mod formatting;
mod hints;
mod hover;
mod markup;
mod navigation;
mod outline;
mod rename;
mod requests;
mod run;
mod semantic;
mod server;
mod text;
mod uri;
mod workspace;

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, Sender};

use lsp_server::Message;
use server::Server;
pub use text::{Encoding, Text};

/// Something for the main thread to act on.
enum Event {
    Message(Message),
    /// What was wrong with a message that could not be read.
    Malformed(String),
    /// A file's run has ended.
    Ran,
    /// The client has gone.
    Closed,
}

/// Serves one client until it leaves. Returns whether it said `shutdown` first, as it should.
pub fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<bool> {
    let (sender, events) = mpsc::channel();
    let from_client = sender.clone();
    std::thread::Builder::new().spawn(move || listen(input, &from_client))?;
    Server::new(output, sender).run(&events)
}

/// Reads messages. Unlike `lsp_server::Connection`, it goes on after one that is malformed.
fn listen(input: impl Read, events: &Sender<Event>) {
    let mut input = BufReader::new(input);
    loop {
        let event = match Message::read(&mut input) {
            Ok(Some(message)) => Event::Message(message),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                Event::Malformed(error.to_string())
            }
            Ok(None) | Err(_) => break,
        };
        if events.send(event).is_err() {
            return;
        }
    }
    let _ = events.send(Event::Closed);
}
