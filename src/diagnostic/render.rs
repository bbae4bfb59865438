//! A diagnostic as terminal text and as JSON.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::{Value as Json, json};

use super::{Diagnostic, Source, Span};
use crate::input::lines_around;
use crate::report::printable;

/// How much of a very long line is shown on each side of the culprit's start.
const CONTEXT_BYTES: usize = 400;

impl Diagnostic {
    /// The message, the source with the culprit underlined, the advice and the trail.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.is_warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let mut first = self.group(level);
        if let Some(help) = &self.help {
            first = first.element(Level::HELP.message(printable(help)));
        }
        let trail = self.trail.iter().map(|step| step.group(Level::NOTE));
        let groups: Vec<_> = std::iter::once(first).chain(trail).collect();
        let renderer = if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        renderer.render(&groups)
    }

    /// The same facts as one JSON object.
    pub fn to_json(&self) -> Json {
        let mut object = self.place_json(if self.is_warning { "warning" } else { "error" });
        for (key, text) in [("help", &self.help), ("fix", &self.fix)] {
            if let Some(text) = text {
                object[key] = json!(text);
            }
        }
        if !self.trail.is_empty() {
            object["trail"] = self
                .trail
                .iter()
                .map(|step| step.place_json("note"))
                .collect();
        }
        object
    }

    fn place(&self) -> Option<(&Source, Span)> {
        self.source.as_deref().zip(self.span)
    }

    fn place_json(&self, key: &str) -> Json {
        let mut object = json!({ key: self.message });
        if let Some((source, span)) = self.place() {
            let (line, column) = source.position(span.start());
            object["file"] = json!(*source.name);
            object["line"] = json!(line);
            object["column"] = json!(column);
        }
        object
    }

    fn group<'a>(&'a self, level: Level<'a>) -> Group<'a> {
        let group = Group::with_title(level.primary_title(printable(&self.message)));
        let Some((source, span)) = self.place() else {
            return group;
        };
        let text = &source.text;
        let start = text.floor_char_boundary(span.start());
        let (line, column) = source.position(start);
        let whole_line = lines_around(text, start..start);
        let from = text.ceil_char_boundary(start.saturating_sub(CONTEXT_BYTES));
        let from = from.max(whole_line.start);
        let is_cut = from > whole_line.start;
        let to = text.floor_char_boundary(whole_line.end.min(start + CONTEXT_BYTES));
        let end = text.ceil_char_boundary(span.end()).clamp(start, to);

        let [before, culprit, after] =
            [from..start, start..end, end..to].map(|part| printable(&text[part]));
        let underline = AnnotationKind::Primary.span(before.len()..before.len() + culprit.len());
        let snippet = Snippet::source(format!("{before}{culprit}{after}"));
        let (snippet, name) = (
            snippet.line_start(line).annotation(underline),
            printable(&source.name),
        );
        if is_cut {
            // The snippet would count the column from where it was cut.
            return group
                .element(Origin::path(name).line(line).char_column(column))
                .element(snippet);
        }
        group.element(snippet.path(name))
    }
}
