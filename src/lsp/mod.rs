//! The language server.
//!
//! One thread reads messages, and the main thread answers them from an analysis of the whole file
//! that it redoes after each batch of edits. Values come from a run on a third, so that a slow
//! script holds up no request.

mod capabilities;
mod completion;
mod diagnostics;
mod formatting;
mod hints;
mod hover;
mod inbox;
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
use std::sync::mpsc;

use lsp_server::{Notification, Request};
use server::Server;
pub use text::{Buffer, Encoding};

/// Something for the main thread to act on.
enum Event {
    Request(Request),
    Notification(Notification),
    /// The reply to a message that could not be read.
    Malformed(serde_json::Value),
    /// A file's run has ended.
    RunFinished,
    /// The client has gone.
    Closed,
}

/// Serves one client until it leaves. Returns whether it said `shutdown` first, as it should.
pub fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<bool> {
    let (sender, events) = mpsc::channel();
    let from_client = sender.clone();
    std::thread::Builder::new()
        .spawn(move || inbox::listen(BufReader::new(input), &from_client))?;
    Server::new(output, sender).run(&events)
}
