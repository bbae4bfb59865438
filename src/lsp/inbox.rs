//! Reads the client's messages.
//!
//! `lsp_server`'s reader cannot be used by a server that must outlive a bad message: it allocates
//! whatever a header claims, never finds its place again after a bad one, and takes a request whose
//! id it cannot hold for a notification.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::Sender;

use lsp_server::ErrorCode;
use regex::{Captures, Regex};
use serde_json::{Value as Json, from_value, json};

use super::Event;

/// Passes on each message, and then that there are no more.
pub(super) fn listen(mut input: impl BufRead, events: &Sender<Event>) {
    while let Ok(body) = read_body(&mut input) {
        if parse_event(&body).is_some_and(|event| events.send(event).is_err()) {
            return;
        }
    }
    let _ = events.send(Event::Closed);
}

/// The next message's body, which is empty if its header gives no length.
fn read_body(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let (mut length, mut line) = (0, Vec::new());
    loop {
        line.clear();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // What is left of a message with a wrong length may come before the name.
        match header.rsplit_once("content-length:") {
            Some((_, digits)) => length = digits.trim().parse().unwrap_or(0),
            None if header.trim().is_empty() => break,
            None => {}
        }
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(body)
}

/// What a body asks for. The server needs nothing from a reply to a request of its own.
fn parse_event(body: &[u8]) -> Option<Event> {
    let refusal = |id: Json, code: ErrorCode, why: serde_json::Error| {
        let error = json!({ "code": code as i32, "message": why.to_string() });
        Event::Malformed(json!({ "jsonrpc": "2.0", "id": id, "error": error }))
    };
    let message: Json =
        match serde_json::from_slice(body).or_else(|_| serde_json::from_str(&well_formed(body))) {
            Ok(message) => message,
            Err(why) => return Some(refusal(Json::Null, ErrorCode::ParseError, why)),
        };
    if message.get("result").or(message.get("error")).is_some() {
        return None;
    }
    let id = message.get("id").cloned();
    let event = match id {
        Some(_) => from_value(message).map(Event::Request),
        None => from_value(message).map(Event::Notification),
    };
    let id = id.filter(|id| id.is_number() || id.is_string());
    Some(event.unwrap_or_else(|why| refusal(id.into(), ErrorCode::InvalidRequest, why)))
}

/// `body` with U+FFFD for each lone surrogate, which is as wide, and for bytes that are not UTF-8.
fn well_formed(body: &[u8]) -> String {
    const ESCAPE: &str = r"(?i-u)\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)|\\\\";
    let mend = |found: &Captures| found.get(1).map_or(&found[0], |_| "\u{fffd}").to_string();
    let escapes = Regex::new(ESCAPE).expect("the pattern is valid");
    escapes
        .replace_all(&String::from_utf8_lossy(body), mend)
        .into()
}
