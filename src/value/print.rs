//! Values as text, as JSON, and as code.

use std::fmt::Write;

use super::notation::write_displayed;
use super::number::{Notation, Settings};
use super::{Context, Map, Text, Value};
use crate::diagnostic::Result;
use crate::host::Sandbox;
use crate::report::is_control;

/// A way to write a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As it is printed: a text is bare, and a result is its answer.
    Bare,
    /// As it is shown inside a list: a text is quoted.
    Quoted,
    /// As JSON.
    Json,
    /// As code that rebuilds it whole, for `save`.
    Source,
}

impl Value {
    /// Adds the value to `out`.
    pub fn write(&self, out: &mut String, form: Form, context: &Context) -> Result<()> {
        self.charge_walk(context.budget())?;
        let inner = if form == Form::Bare {
            Form::Quoted
        } else {
            form
        };
        match (self, form) {
            (Self::Null, _) => out.push_str("null"),
            (Self::Number(number), Form::Json) => number.write_json(out, context.math)?,
            (Self::Number(number), Form::Source) => out.push_str(&number.source(context.math)?),
            (Self::Number(number), _) => write_displayed(out, number, context.math)?,
            (Self::Bool(truth), _) => out.push_str(if *truth { "true" } else { "false" }),
            (Self::Text(text), Form::Bare) => {
                context.charge_bytes(text.len())?;
                out.push_str(text);
            }
            (Self::Text(text), Form::Json) => write_json_text(out, text, context)?,
            (Self::Text(text), _) => write_in_pieces(out, text, escape, context)?,
            (Self::List(list), _) => {
                let separator = if form == Form::Json { "," } else { " " };
                write_items(
                    out,
                    ["[", separator, "]"],
                    list.iter(),
                    context,
                    |out, item| item.write(out, inner, context),
                )?;
            }
            (Self::Map(map), Form::Json) => write_json_map(out, map, context)?,
            (Self::Map(map), _) if map.is_empty() => out.push_str("[:]"),
            (Self::Map(map), _) => {
                write_items(
                    out,
                    ["[", ", ", "]"],
                    map.iter(),
                    context,
                    |out, (key, value)| {
                        write_key(out, &key, inner, context)?;
                        out.push_str(": ");
                        value.write(out, inner, context)
                    },
                )?;
            }
            (Self::Object(object), _) => object.write(out, form, context)?,
        }
        Ok(())
    }

    /// The value in one form, as a new string.
    pub fn to_form(&self, form: Form, context: &Context) -> Result<String> {
        let mut out = String::new();
        self.write(&mut out, form, context)?;
        Ok(out)
    }

    /// Adds the value to `out` as `str` does: bare, whatever the settings for display.
    pub fn write_str(&self, out: &mut String, context: &Context) -> Result<()> {
        let settings = Settings {
            base: 10,
            notation: Notation::Auto,
            group: false,
            ..*context.math.settings
        };
        self.write(out, Form::Bare, &context.with_settings(&settings))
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
}

/// Adds `items` between an opening and a closing bracket, with a separator between them.
fn write_items<T>(
    out: &mut String,
    [open, separator, close]: [&str; 3],
    items: impl Iterator<Item = T>,
    context: &Context,
    write: impl Fn(&mut String, T) -> Result<()>,
) -> Result<()> {
    out.push_str(open);
    for (index, item) in items.enumerate() {
        out.push_str(if index > 0 { separator } else { "" });
        context.charge_items(1)?;
        write(out, item)?;
        Text::check_size(out.len())?;
    }
    out.push_str(close);
    Ok(())
}

/// A key is one item of code: a text that is spelt as a name goes bare.
fn write_key(out: &mut String, key: &Value, form: Form, context: &Context) -> Result<()> {
    let is_constant = |text: &str| {
        ["true", "false", "null"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(text))
    };
    match key {
        Value::Text(text) if is_name(text) && !is_constant(text) => {
            key.write(out, Form::Bare, context)
        }
        _ => key.write(out, form, context),
    }
}

/// An object if the keys are texts, and otherwise a list of pairs.
fn write_json_map(out: &mut String, map: &Map, context: &Context) -> Result<()> {
    if !map.iter().all(|(key, _)| matches!(key, Value::Text(_))) {
        return Value::from(map.pairs(context)?).write(out, Form::Json, context);
    }
    write_items(
        out,
        ["{", ",", "}"],
        map.iter(),
        context,
        |out, (key, value)| {
            key.write(out, Form::Json, context)?;
            out.push(':');
            value.write(out, Form::Json, context)
        },
    )
}

/// Whether `text` is spelt as a user's name must be.
pub fn is_name(text: &str) -> bool {
    let mut characters = text.chars();
    characters
        .next()
        .is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
        && characters.all(|next| matches!(next, '-' | '?') || unicode_ident::is_xid_continue(next))
}

/// Adds `text` as a JSON string.
pub fn write_json_text(out: &mut String, text: &str, context: &Context) -> Result<()> {
    write_in_pieces(out, text, escape_json, context)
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
    if (text.bytes()).all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
        return out.push_str(text);
    }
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
