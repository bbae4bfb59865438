//! The main loop: the order in which messages are dealt with, and the life of the connection.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    PublishDiagnosticsParams,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value as Json, from_value, json};

use super::capabilities::ClientCapabilities;
use super::workspace::Workspace;
use super::{Event, requests};

/// How long a request for values is set aside for the run to end, so that hints do not flicker.
const RUN_WAIT: Duration = Duration::from_millis(50);

/// The same for hints, in a client that cannot be told to ask again.
const LONG_RUN_WAIT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lifecycle {
    Starting,
    Serving,
    ShutDown,
}

pub(super) struct Server<W> {
    output: W,
    stage: Lifecycle,
    workspace: Workspace,
    queue: VecDeque<Event>,
    /// The requests that are set aside, each with the time when it is answered regardless.
    waiting: Vec<(Request, Instant)>,
    requests_sent: i32,
}

impl<W: Write> Server<W> {
    pub fn new(output: W, events: Sender<Event>) -> Self {
        Self {
            output,
            stage: Lifecycle::Starting,
            workspace: Workspace::new(events),
            queue: VecDeque::new(),
            waiting: Vec::new(),
            requests_sent: 0,
        }
    }

    pub fn run(mut self, events: &Receiver<Event>) -> io::Result<bool> {
        loop {
            // Taking in all that has arrived lets a cancellation overtake its request, and lets
            // one analysis serve many edits.
            events
                .try_iter()
                .try_for_each(|event| self.enqueue(event))?;
            match self.queue.pop_front() {
                Some(Event::Closed) => break,
                Some(Event::Notification(it)) if it.method == "exit" => break,
                Some(Event::Notification(it)) => self.notification(it)?,
                Some(Event::Request(request)) => self.request(request)?,
                Some(Event::Malformed(reply)) => self.send_json(&reply)?,
                Some(Event::RunFinished) => self.after_run()?,
                None => self.idle(events)?,
            }
        }
        Ok(self.stage == Lifecycle::ShutDown)
    }

    fn idle(&mut self, events: &Receiver<Event>) -> io::Result<()> {
        self.analyse_stale()?;
        self.release_ready()?;
        let event = match self.waiting.iter().map(|(_, due)| due).min() {
            Some(due) => events
                .recv_timeout(due.saturating_duration_since(Instant::now()))
                .ok(),
            None => Some(events.recv().unwrap_or(Event::Closed)),
        };
        event.map_or(Ok(()), |event| self.enqueue(event))
    }

    fn enqueue(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Notification(it) if it.method == "$/cancelRequest" => {
                from_value(it.params["id"].clone()).map_or(Ok(()), |id| self.cancel(id))
            }
            _ => {
                self.queue.push_back(event);
                Ok(())
            }
        }
    }

    fn cancel(&mut self, id: RequestId) -> io::Result<()> {
        let unanswered = self.queue.len() + self.waiting.len();
        self.waiting.retain(|(request, _)| request.id != id);
        self.queue
            .retain(|event| !matches!(event, Event::Request(it) if it.id == id));
        if self.queue.len() + self.waiting.len() == unanswered {
            return Ok(());
        }
        self.send_error(id, ErrorCode::RequestCanceled, "cancelled")
    }

    fn request(&mut self, request: Request) -> io::Result<()> {
        let invalid = ErrorCode::InvalidRequest;
        match (self.stage, request.method.as_str()) {
            (Lifecycle::Starting, "initialize") => {
                self.workspace.client = ClientCapabilities::new(&request.params["capabilities"]);
                self.stage = Lifecycle::Serving;
                self.send(Response::new_ok(
                    request.id,
                    self.workspace.client.initialize_result(),
                ))
            }
            (Lifecycle::Starting, _) => {
                let code = ErrorCode::ServerNotInitialized;
                self.send_error(request.id, code, "`initialize` must come first")
            }
            (Lifecycle::ShutDown, _) => {
                self.send_error(request.id, invalid, "the server has shut down")
            }
            (Lifecycle::Serving, "initialize") => {
                self.send_error(request.id, invalid, "`initialize` has been sent already")
            }
            (Lifecycle::Serving, "shutdown") => {
                self.analyse_stale()?;
                // Deferred requests arrived earlier, so they still get their full wait.
                while !self.waiting.is_empty() {
                    std::thread::sleep(Duration::from_millis(1));
                    self.release_ready()?;
                }
                self.stage = Lifecycle::ShutDown;
                self.send(Response::new_ok(request.id, ()))
            }
            (Lifecycle::Serving, _) => {
                if requests::points_into_other_files(&request) {
                    self.workspace.invalidate_file_readers();
                }
                self.analyse_stale()?;
                if requests::awaits_run(&self.workspace, &request) {
                    let is_only_chance = request.method == "textDocument/inlayHint"
                        && !self.workspace.client.refreshes_hints;
                    let wait = if is_only_chance {
                        LONG_RUN_WAIT
                    } else {
                        RUN_WAIT
                    };
                    self.waiting.push((request, Instant::now() + wait));
                    return Ok(());
                }
                self.send(requests::answer(&self.workspace, request))
            }
        }
    }

    fn release_ready(&mut self) -> io::Result<()> {
        let now = Instant::now();
        self.release(|workspace, request, due| {
            due <= now || !requests::awaits_run(workspace, request)
        })
    }

    /// Answers the requests set aside that are `ready`.
    fn release(&mut self, ready: impl Fn(&Workspace, &Request, Instant) -> bool) -> io::Result<()> {
        let is_ready =
            |(request, due): &mut (Request, Instant)| ready(&self.workspace, request, *due);
        let released: Vec<_> = self.waiting.extract_if(.., is_ready).collect();
        let mut requests = released.into_iter().map(|(request, _)| request);
        requests.try_for_each(|request| self.send(requests::answer(&self.workspace, request)))
    }

    fn after_run(&mut self) -> io::Result<()> {
        self.release_ready()?;
        let can_refresh = self.stage == Lifecycle::Serving && self.workspace.client.refreshes_hints;
        if self.workspace.take_hint_refresh() && can_refresh {
            self.send_request("workspace/inlayHint/refresh", Json::Null)?;
        }
        Ok(())
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        if self.stage != Lifecycle::Serving {
            return Ok(());
        }
        if method.starts_with("textDocument/") {
            // Their positions are in the text as it is now.
            self.release(|_, _, _| true)?;
        }
        let outcome = match method.as_str() {
            "initialized" if self.workspace.client.watches_files => {
                return self
                    .send_request("client/registerCapability", ClientCapabilities::watchers());
            }
            "textDocument/didOpen" => from_value(params)
                .map(|it: DidOpenTextDocumentParams| self.workspace.open(it.text_document)),
            "textDocument/didChange" => {
                from_value(params).map(|it: DidChangeTextDocumentParams| self.workspace.change(it))
            }
            "textDocument/didClose" => match from_value(params) {
                Ok(DidCloseTextDocumentParams { text_document }) => {
                    let cleared = self.workspace.close(text_document.uri);
                    return self.publish(cleared);
                }
                Err(error) => Err(error),
            },
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.workspace.invalidate_file_readers();
                Ok(())
            }
            _ => Ok(()),
        };
        outcome.or_else(|error| {
            let params = json!({ "type": 1, "message": format!("{method}: {error}") });
            self.notify("window/logMessage", params)
        })
    }

    /// Analyses what has changed, and publishes its diagnostics.
    fn analyse_stale(&mut self) -> io::Result<()> {
        while let Some((changed, outdated)) = self.workspace.analyse_next() {
            changed.map_or(Ok(()), |diagnostics| self.publish(diagnostics))?;
            // Freeing takes time, which the client need not wait for.
            drop(outdated);
        }
        if std::mem::take(&mut self.workspace.needs_token_refresh)
            && self.workspace.client.refreshes_tokens
        {
            self.send_request("workspace/semanticTokens/refresh", Json::Null)?;
        }
        Ok(())
    }

    fn publish(&mut self, diagnostics: PublishDiagnosticsParams) -> io::Result<()> {
        self.notify("textDocument/publishDiagnostics", diagnostics)
    }

    fn notify(&mut self, method: &str, params: impl serde::Serialize) -> io::Result<()> {
        self.send(Notification::new(method.into(), params))
    }

    fn send_request(&mut self, method: &str, params: Json) -> io::Result<()> {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        self.send(Request::new(
            self.requests_sent.into(),
            method.into(),
            params,
        ))
    }

    fn send_error(&mut self, id: RequestId, code: ErrorCode, why: &str) -> io::Result<()> {
        self.send(Response::new_err(id, code as i32, why.into()))
    }

    /// For a reply whose id `lsp_server::Response` cannot hold, such as null.
    fn send_json(&mut self, message: &Json) -> io::Result<()> {
        let body = message.to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        self.output.flush()
    }

    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }
}
