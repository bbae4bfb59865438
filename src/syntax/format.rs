//! The formatter. It changes only the spaces between tokens, so every line stays where it was.

use logos::Logos;
use unicode_width::UnicodeWidthStr;

use super::classify::classify_statement;
use super::{Bracket, Class, Classified, LexedStatement, Splitter, Takes, Token, TokenKind};
use crate::diagnostic::{Diagnostic, Source};

const INDENT: &str = "  ";

/// The least room between code and a comment beside it.
const COMMENT_GAP: usize = 2;

/// Code wider than this does not push the comments of other lines along.
const WIDEST_LINED_UP: usize = 72;

/// `text` in the standard layout, or its faults of syntax. `name` is what those call the file, and
/// `command` says which names are commands.
///
/// ```
/// use reckon::{commands::takes, syntax::format};
///
/// let tidy = format("def sq{dup   *}", "<code>", takes).unwrap();
/// assert_eq!(tidy, "def sq { dup * }\n");
/// ```
pub fn format(
    text: &str,
    name: &str,
    command: fn(&str) -> Option<Takes>,
) -> Result<String, Vec<Diagnostic>> {
    let (mut splitter, mut layout) = (Splitter::default(), Formatter::default());
    let (mut faults, mut found) = (Vec::new(), Vec::new());
    while let Some(lexed) = splitter.next(text) {
        let classes = classify_statement(&lexed, command, &mut found);
        if !found.is_empty() {
            let source = Source::new(name, lexed.text, lexed.first_line);
            Diagnostic::abridge(&mut found);
            faults.extend(found.drain(..).map(|fault| fault.within(&source)));
        } else if faults.is_empty() {
            layout.statement(&lexed, &classes);
        }
    }
    if faults.is_empty() {
        Ok(layout.finish())
    } else {
        Err(faults)
    }
}

#[derive(Default)]
struct FormattedLine {
    /// The indent and the tokens. A raw text makes it several lines of the file.
    code: String,
    comment: String,
    ending: &'static str,
}

impl FormattedLine {
    fn has_side_comment(&self) -> bool {
        !self.comment.is_empty() && !self.code.trim_start().is_empty()
    }

    fn width(&self) -> usize {
        self.code.rsplit('\n').next().map_or(0, str::width)
    }
}

#[derive(Default)]
struct Formatter {
    lines: Vec<FormattedLine>,
    line: FormattedLine,
    /// The level that a bracket opened here would close at.
    level: usize,
    /// That level for each open bracket.
    open: Vec<usize>,
}

impl Formatter {
    fn statement(&mut self, lexed: &LexedStatement, classes: &[Classified]) {
        let mut from = 0;
        for (index, token) in lexed.tokens.iter().enumerate() {
            self.between(&lexed.text[from..token.span.start()]);
            if self.line.code.is_empty() {
                self.indent(matches!(token.kind, TokenKind::Close(_)));
            } else if is_spaced(lexed.tokens[index - 1], *token, lexed.text, classes) {
                self.line.code.push(' ');
            }
            self.line.code.push_str(token.span.of(lexed.text));
            match token.kind {
                TokenKind::Open(_) => self.open.push(self.level),
                TokenKind::Close(_) => self.level = self.open.pop().unwrap_or(0),
                _ => {}
            }
            from = token.span.end();
        }
        self.between(&lexed.text[from..]);
    }

    /// Keeps the comments and the line breaks of the text between two tokens.
    fn between(&mut self, gap: &str) {
        for (kind, range) in TokenKind::lexer(gap).spanned() {
            if kind == Ok(TokenKind::Comment) {
                if self.line.code.is_empty() {
                    self.indent(false);
                }
                self.line.comment = gap[range].trim_end().into();
            } else {
                self.line.ending = if &gap[range] == "\r\n" { "\r\n" } else { "\n" };
                self.lines.push(std::mem::take(&mut self.line));
            }
        }
    }

    fn indent(&mut self, closes: bool) {
        let inside = |level: &usize| level + usize::from(!closes);
        self.level = self.open.last().map_or(0, inside);
        self.line.code = INDENT.repeat(self.level);
    }

    fn finish(mut self) -> String {
        self.line.ending = self.lines.last().map_or("\n", |line| line.ending);
        self.lines.push(self.line);
        let is_blank = |line: &mut FormattedLine| line.code.is_empty() && line.comment.is_empty();
        while self.lines.pop_if(is_blank).is_some() {}

        let mut text = String::new();
        let line_up = |above: &FormattedLine, below: &FormattedLine| {
            above.has_side_comment() && below.has_side_comment() && !below.code.contains('\n')
        };
        for run in self.lines.chunk_by(line_up) {
            let widths = run.iter().map(FormattedLine::width);
            let widest = widths.filter(|&width| width <= WIDEST_LINED_UP).max();
            for line in run {
                text.push_str(&line.code);
                if line.has_side_comment() {
                    let short_by = widest.unwrap_or(0).saturating_sub(line.width());
                    text.extend(std::iter::repeat_n(' ', short_by + COMMENT_GAP));
                }
                text.extend([&line.comment, line.ending]);
            }
        }
        text
    }
}

/// Whether a space goes between two tokens on one line.
fn is_spaced(last: Token, next: Token, text: &str, classes: &[Classified]) -> bool {
    let class_of =
        |token: Token| classes[classes.partition_point(|it| it.span.end() <= token.span.start())];
    match (last.kind, next.kind) {
        _ if class_of(next).class == Class::Number && class_of(next) == class_of(last) => false,
        (TokenKind::Open(Bracket::Curly), _) | (_, TokenKind::Close(Bracket::Curly))
            if class_of(next).command.is_none() =>
        {
            // A block parameter is written tight.
            class_of(next).class != Class::Declared && class_of(last).class != Class::Punctuation
        }
        (_, TokenKind::Atom)
            if next.span.of(text) == ":" && class_of(next).class == Class::Punctuation =>
        {
            false
        }
        (TokenKind::Open(_), _) | (_, TokenKind::Close(_) | TokenKind::Comma) => false,
        (_, TokenKind::Open(Bracket::Round)) => class_of(last).class != Class::Declared,
        (TokenKind::Atom, _) if last.span.end() == next.span.start() => {
            // What touches `@` or `--name=` is a part of that argument.
            let word = last.span.of(text);
            !(word.ends_with('@') || word.starts_with("--") && word.ends_with('='))
        }
        _ => true,
    }
}
