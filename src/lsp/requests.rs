//! Which function answers each request.

use lsp_server::{ErrorCode, Request, Response, ResponseError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, from_value};

use super::workspace::{DocumentView, Workspace};
use super::{
    completion, diagnostics, formatting, hints, hover, navigation, outline, rename, semantic,
};

type Answer = Result<Json, ResponseError>;

/// The reply to a request about a document.
pub(super) fn answer(workspace: &Workspace, Request { id, method, params }: Request) -> Response {
    let call = Dispatcher { workspace, params };
    let response_result = match method.strip_prefix("textDocument/").unwrap_or_default() {
        "codeAction" => call.to(diagnostics::fixes),
        "completion" => call.to(completion::complete),
        "definition" => call.to(navigation::definition),
        "documentHighlight" => call.to(navigation::highlights),
        "documentSymbol" => call.to(outline::symbols),
        "foldingRange" => call.to(outline::folds),
        "formatting" => call.to(formatting::edits),
        "hover" => call.to(hover::hover),
        "inlayHint" => call.to(hints::hints),
        "prepareRename" => call.to(rename::prepare),
        "references" => call.to(navigation::references),
        "rename" => call.or_refuse(rename::rename),
        "semanticTokens/full" => call.to(semantic::full),
        "semanticTokens/range" => call.to(semantic::range),
        "signatureHelp" => call.to(completion::signature),
        _ => Err(error(
            ErrorCode::MethodNotFound,
            format!("unknown method `{method}`"),
        )),
    };
    Response {
        id,
        response_result,
    }
}

/// Whether the answer may hold places in closed files, which must then be read again.
pub(super) fn points_into_other_files(request: &Request) -> bool {
    let method = request.method.strip_prefix("textDocument/");
    matches!(method, Some("definition" | "references" | "rename"))
}

/// Whether the request would get a better answer once its document's run has ended.
pub(super) fn awaits_run(workspace: &Workspace, Request { method, params, .. }: &Request) -> bool {
    let Some(view) = view(workspace, params).filter(|view| !view.run.is_finished()) else {
        return false;
    };
    match method.as_str() {
        "textDocument/inlayHint" => true,
        "textDocument/hover" => from_value(params["position"].clone())
            .is_ok_and(|position| hover::solver_at(&view, view.text.offset(position)).is_some()),
        _ => false,
    }
}

struct Dispatcher<'a> {
    workspace: &'a Workspace,
    params: Json,
}

impl Dispatcher<'_> {
    fn to<P: DeserializeOwned, R: Serialize>(self, handler: fn(&DocumentView, P) -> R) -> Answer {
        self.or_refuse(|view, params| Ok(handler(view, params)))
    }

    fn or_refuse<P: DeserializeOwned, R: Serialize>(
        self,
        handler: impl FnOnce(&DocumentView, P) -> Result<R, String>,
    ) -> Answer {
        let view = view(self.workspace, &self.params);
        let params = from_value(self.params).map_err(|why| error(ErrorCode::InvalidParams, why))?;
        let view =
            view.ok_or_else(|| error(ErrorCode::InvalidParams, "the document is not open"))?;
        let result = handler(&view, params).map_err(|why| error(ErrorCode::RequestFailed, why))?;
        serde_json::to_value(result).map_err(|why| error(ErrorCode::InternalError, why))
    }
}

fn view<'a>(workspace: &'a Workspace, params: &Json) -> Option<DocumentView<'a>> {
    workspace.view(params["textDocument"]["uri"].as_str()?)
}

fn error(code: ErrorCode, why: impl ToString) -> ResponseError {
    ResponseError {
        code: code as i32,
        message: why.to_string(),
        data: None,
    }
}
