//! Documentation as Markdown or as plain text.

use gen_lsp_types::{MarkupContent, MarkupKind};

use crate::ide::Subject;
use crate::report::printable;

/// Blocks of documentation, in the form that the client reads.
pub(super) struct Markup {
    kind: MarkupKind,
    blocks: Vec<String>,
}

impl Markup {
    pub fn new(kind: MarkupKind) -> Self {
        Self {
            kind,
            blocks: Vec::new(),
        }
    }

    /// Adds lines that are shown as they are, whatever they hold.
    pub fn verbatim(&mut self, language: &str, text: &str) {
        let mut text = text
            .split('\n')
            .map(printable)
            .collect::<Vec<_>>()
            .join("\n");
        if self.kind == MarkupKind::Markdown {
            let longest_run = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest_run.max(2) + 1);
            text = format!("{fence}{language}\n{text}\n{fence}");
        }
        self.blocks.push(text);
    }

    /// Adds prose, in which only backquotes mean anything.
    pub fn prose(&mut self, text: &str) {
        self.blocks.push(self.escaped(text));
    }

    fn escaped(&self, text: &str) -> String {
        let text = printable(text);
        if self.kind != MarkupKind::Markdown {
            return text.into_owned();
        }
        let has_code = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
        let (mut escaped, mut in_code) = (String::new(), false);
        for character in text.chars() {
            let starts_block = escaped.is_empty() && "#+-=".contains(character);
            if character == '`' && has_code {
                in_code = !in_code;
            } else if !in_code && (starts_block || r"\`*_[]<>&~|".contains(character)) {
                escaped.push('\\');
            }
            escaped.push(character);
        }
        escaped
    }

    /// Adds a subject's whole page.
    pub fn page(&mut self, subject: &Subject) {
        let page = subject.page();
        self.verbatim("reckon", &page.title);
        page.paragraphs.iter().for_each(|text| self.prose(text));
        for (heading, terms) in &page.lists {
            let item = |(term, doc): &(String, &str)| self.escaped(&format!("`{term}`: {doc}"));
            let items: Vec<_> = terms.iter().map(item).collect();
            self.blocks
                .push(format!("{heading}:\n- {}", items.join("\n- ")));
        }
        let example = |(code, output): &(&str, &str)| match output.replace('\n', "\n# ") {
            lines if lines.is_empty() => code.to_string(),
            lines if lines.contains('\n') => format!("{code}\n# {lines}"),
            line => format!("{code}  # {line}"),
        };
        let examples: Vec<_> = page.examples.iter().map(example).collect();
        if !examples.is_empty() {
            self.verbatim("reckon", &examples.join("\n"));
        }
    }

    /// The text, unless there is none.
    pub fn finish(self) -> Option<MarkupContent> {
        (!self.blocks.is_empty()).then(|| MarkupContent::new(self.kind, self.blocks.join("\n\n")))
    }
}
