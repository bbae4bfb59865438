//! Values as text, as JSON, and as output.

use std::fmt::Write;

use super::number::{MathContext, Settings};
use super::{Context, Outcome, Text, Value};
use crate::diagnostic::Result;
use crate::host::Sandbox;
use crate::report::{Report, is_control};

/// A way to write a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As it is printed: a text is bare, and a result is its answer.
    Bare,
    /// As it is shown inside a list: a text is quoted.
    Quoted,
    /// As JSON.
    Json,
}

impl Value {
    /// Adds the value to `out`.
    pub fn write(&self, out: &mut String, form: Form, context: &Context) -> Result<()> {
        match (self, form) {
            (Self::Number(number), Form::Json) => number.write_json(out, context.math)?,
            (Self::Number(number), _) => number.write(out, context.math)?,
            (Self::Bool(truth), _) => out.push_str(if *truth { "true" } else { "false" }),
            (Self::Text(text), _) => {
                context.charge_bytes(text.len())?;
                match form {
                    Form::Bare => out.push_str(text),
                    Form::Quoted => write_in_pieces(out, text, escape, context)?,
                    Form::Json => write_in_pieces(out, text, escape_json, context)?,
                }
            }
            (Self::List(list), _) => {
                list.charge_walk(15, context.budget())?;
                let (form, separator) = if form == Form::Json {
                    (form, ',')
                } else {
                    (Form::Quoted, ' ')
                };
                out.push('[');
                for (index, item) in list.iter().enumerate() {
                    if index > 0 {
                        out.push(separator);
                    }
                    context.charge_items(1)?;
                    item.write(out, form, context)?;
                    Text::check_size(out.len())?;
                }
                out.push(']');
            }
            (Self::Outcome(outcome), Form::Bare) => {
                write_answer(out, outcome.answer(), context)?;
            }
            (Self::Outcome(outcome), Form::Quoted) => {
                out.extend(["<", outcome.command(), " "]);
                outcome.answer().write(out, form, context)?;
                out.push('>');
            }
            (Self::Outcome(outcome), Form::Json) => write_fields(out, &**outcome, context)?,
        }
        Ok(())
    }

    /// The value in one form, as a new string.
    pub fn to_form(&self, form: Form, context: &Context) -> Result<String> {
        let mut out = String::new();
        self.write(&mut out, form, context)?;
        Ok(out)
    }

    /// Adds the value to `out` as `str` does: bare, and in base 10 whatever the setting.
    pub fn write_str(&self, out: &mut String, context: &Context) -> Result<()> {
        let settings = Settings {
            base: 10,
            ..*context.math.settings
        };
        let math = MathContext {
            settings: &settings,
            ..context.math
        };
        self.write(out, Form::Bare, &Context { math, ..*context })
    }

    /// The quoted form, if it takes at most `longest` bytes.
    pub(super) fn glimpse(&self, longest: usize) -> Option<String> {
        if self.bytes() > 20 * longest {
            return None;
        }
        let (host, settings) = (Sandbox::default(), Settings::default());
        let text = self
            .to_form(Form::Quoted, &Context::new(&host, &settings))
            .ok()?;
        (text.len() <= longest).then_some(text)
    }

    /// Writes the value to the output, as `print` does.
    pub fn print(&self, context: &Context) -> Result<()> {
        let host = context.host;
        match self {
            _ if host.style().json => {
                let mut line = String::with_capacity(64);
                line.push_str("{\"value\":");
                self.write(&mut line, Form::Json, context)?;
                line.push('}');
                host.print(&line)
            }
            Self::Outcome(outcome) => outcome.announce(false, context),
            Self::Text(text) => host.print(text),
            _ => {
                let mut line = String::with_capacity(32);
                self.write(&mut line, Form::Bare, context)?;
                host.print(&line)
            }
        }
    }
}

impl dyn Outcome {
    /// Writes the result to the output as its command does, with the reasoning if `explain` is set.
    pub fn announce(&self, explain: bool, context: &Context) -> Result<()> {
        const INDENT: usize = 2;
        let (host, style) = (context.host, context.host.style());
        let mut details = Report::new(style.width.saturating_sub(INDENT));
        let mut out = String::new();
        if style.json {
            write_fields(&mut out, self, context)?;
            if explain {
                self.explain(&mut details, context)?;
                out.pop();
                out.push_str(",\"explanation\":");
                write_in_pieces(&mut out, &details.to_string(), escape_json, context)?;
                out.push('}');
            }
            return host.print(&out);
        }

        if !matches!(self.answer(), Value::List(items) if items.is_empty()) {
            write_answer(&mut out, self.answer(), context)?;
            host.print(&out)?;
        }
        if explain || !style.quiet {
            self.evidence(&mut details, context)?;
        }
        if explain {
            self.explain(&mut details, context)?;
        }
        let mut report = Report::new(style.width);
        report.nest(INDENT, details);
        host.show(&report)
    }
}

/// An answer that is a list takes a line for each item.
fn write_answer(out: &mut String, answer: &Value, context: &Context) -> Result<()> {
    let Value::List(items) = answer else {
        return answer.write(out, Form::Bare, context);
    };
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.push('\n');
        }
        item.write(out, Form::Bare, context)?;
    }
    Ok(())
}

fn write_fields(out: &mut String, outcome: &dyn Outcome, context: &Context) -> Result<()> {
    out.extend(["{\"command\":\"", outcome.command(), "\""]);
    let wanted = if context.host.style().quiet {
        1
    } else {
        usize::MAX
    };
    for name in outcome.fields().into_iter().take(wanted) {
        out.extend([",\"", name, "\":"]);
        outcome
            .field(name, context)?
            .write(out, Form::Json, context)?;
    }
    out.push('}');
    Ok(())
}

/// Adds `text` in quotes. Escapes can make it several times as long, so that is watched as it grows.
fn write_in_pieces(
    out: &mut String,
    mut text: &str,
    escape: fn(&mut String, &str),
    context: &Context,
) -> Result<()> {
    out.push('"');
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.floor_char_boundary(1 << 16));
        context.charge_bytes(piece.len())?;
        escape(out, piece);
        Text::check_size(out.len())?;
        text = rest;
    }
    out.push('"');
    Ok(())
}

fn escape_json(out: &mut String, text: &str) {
    let quoted = serde_json::Value::from(text).to_string();
    // JSON lets some characters through that a terminal would act on.
    for character in quoted[1..quoted.len() - 1].chars() {
        if is_control(character) {
            let _ = write!(out, "\\u{:04x}", character as u32);
        } else {
            out.push(character);
        }
    }
}

/// Adds a literal that reads back as `text`.
pub fn write_quoted(out: &mut String, text: &str) {
    out.push('"');
    escape(out, text);
    out.push('"');
}

fn escape(out: &mut String, text: &str) {
    for character in text.chars() {
        match character {
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            '"' | '\\' => out.extend(['\\', character]),
            _ if is_control(character) => out.extend(character.escape_unicode()),
            _ => out.push(character),
        }
    }
}
