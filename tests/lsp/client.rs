//! An editor's side of the protocol, talking to the real binary.
#![allow(dead_code, reason = "the benchmark uses a part of this")]

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value as Json, json};

pub const URI: &str = "untitled:Untitled-1";

pub struct Client {
    server: Child,
    incoming: Receiver<Json>,
    /// What has arrived while something else was awaited.
    pub unread: VecDeque<Json>,
    pub offer: Json,
    count: i32,
}

impl Client {
    /// A server that has not been initialised.
    pub fn spawn() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reckon"));
        command
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, incoming) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length = header.strip_prefix("Content-Length: ").unwrap();
                let mut body = vec![0; "\r\n".len() + length.trim().parse::<usize>().unwrap()];
                if output.read_exact(&mut body).is_ok() {
                    let _ = sender.send(serde_json::from_slice(&body).unwrap());
                }
                header.clear();
            }
        });
        Self {
            server,
            incoming,
            unread: VecDeque::new(),
            offer: Json::Null,
            count: 0,
        }
    }

    pub fn with(capabilities: Json) -> Self {
        let mut client = Self::spawn();
        let result = client.result("initialize", json!({ "capabilities": capabilities }));
        client.offer = result["capabilities"].clone();
        client.notify("initialized", json!({}));
        client
    }

    /// A well-equipped editor.
    pub fn start() -> Self {
        Self::with(json!({
            "workspace": { "inlayHint": { "refreshSupport": true } },
            "textDocument": {
                "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix"] } } },
                "rename": { "prepareSupport": true },
                "hover": { "contentFormat": ["markdown"] },
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            },
        }))
    }

    /// One that has `text` open as [`URI`].
    pub fn editing(text: &str) -> Self {
        let mut client = Self::start();
        client.open(URI, text);
        client
    }

    /// Sends the bodies in one write.
    pub fn send(&mut self, bodies: &[String]) {
        let frame = |body: &String| format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.send_raw(&bodies.iter().map(frame).collect::<String>());
    }

    pub fn send_raw(&mut self, frames: &str) {
        let mut input = self.server.stdin.as_ref().unwrap();
        input.write_all(frames.as_bytes()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Json) {
        self.send(&[json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string()]);
    }

    /// The first message that `wanted` accepts.
    pub fn receive(&mut self, wanted: impl Fn(&Json) -> bool) -> Json {
        loop {
            if let Some(at) = self.unread.iter().position(&wanted) {
                return self.unread.remove(at).unwrap();
            }
            let message = self.incoming.recv_timeout(Duration::from_secs(60));
            self.unread
                .push_back(message.expect("the server has gone quiet"));
        }
    }

    /// The whole reply to a request.
    pub fn request(&mut self, method: &str, params: Json) -> Json {
        self.count += 1;
        let id = self.count;
        let request = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        self.send(&[request.to_string()]);
        self.receive(|message| message["id"] == id && message["method"].is_null())
    }

    #[track_caller]
    pub fn result(&mut self, method: &str, params: Json) -> Json {
        let mut reply = self.request(method, params);
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    }

    /// The result of `textDocument/{method}` for a document.
    #[track_caller]
    pub fn ask(&mut self, uri: &str, method: &str, mut params: Json) -> Json {
        params["textDocument"] = json!({ "uri": uri });
        self.result(&format!("textDocument/{method}"), params)
    }

    /// Opens a document, and returns its diagnostics.
    pub fn open(&mut self, uri: &str, text: &str) -> Vec<Json> {
        let item = json!({ "uri": uri, "languageId": "reckon", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
        self.diagnostics(uri)
    }

    /// Changes a document, and returns its diagnostics.
    pub fn change(&mut self, uri: &str, changes: Json) -> Vec<Json> {
        self.count += 1;
        let document = json!({ "uri": uri, "version": self.count });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.notify("textDocument/didChange", params);
        self.diagnostics(uri)
    }

    /// The next diagnostics to be published for a document.
    pub fn diagnostics(&mut self, uri: &str) -> Vec<Json> {
        let mut message = self.receive(|message| message["params"]["uri"] == uri);
        serde_json::from_value(message["params"]["diagnostics"].take()).unwrap()
    }

    /// Asks until the answer is `ready`, as an editor does when it is told to refresh.
    pub fn ask_until(&mut self, method: &str, params: Json, ready: impl Fn(&Json) -> bool) -> Json {
        let mut answer = Json::Null;
        for _ in 0..200 {
            answer = self.ask(URI, method, params.clone());
            if ready(&answer) {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        answer
    }

    /// The most memory that the server has held, in kB.
    #[cfg(target_os = "linux")]
    pub fn peak_memory(&self) -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.server.id())).unwrap();
        let (_, peak) = status.split_once("VmHWM:").unwrap();
        peak.split_whitespace().next().unwrap().parse().unwrap()
    }

    /// Closes the server's input, and returns its exit status.
    pub fn status(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.status();
    }
}

pub fn position(line: usize, character: usize) -> Json {
    json!({ "line": line, "character": character })
}

pub fn range(start: (usize, usize), end: (usize, usize)) -> Json {
    json!({ "start": position(start.0, start.1), "end": position(end.0, end.1) })
}
