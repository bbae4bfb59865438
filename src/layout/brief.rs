//! Values cut to fit a line, at a cost that does not depend on their size.

use std::time::Duration;

use super::amount::marked;
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Result, count};
use crate::report::{Line, Role, elide};
use crate::value::number::{Abridged, MathContext, NumberError, Settings};
use crate::value::{Context, Form, List, Number, Quantity, Record, Value, write_quoted};

/// Less room than this shows nothing useful of a value.
const LEAST_ROOM: usize = 8;

/// An integer of more bytes than this is never written out just to see whether it fits.
const HUGE_BYTES: usize = 256;

/// What a real may take to show, even once a preview has used up its time.
const SPARE_TIME: Duration = Duration::from_micros(200);

const ROUNDED: &str = " (rounded)";

impl Value {
    /// The value in about `cells` at most. One that is cut short says how large it is.
    pub fn brief(&self, cells: usize, context: &Context) -> Result<Line> {
        let cells = cells.max(LEAST_ROOM);
        Ok(match self {
            Self::Number(number) => match context.math.settings.is_plain() {
                true => brief_number(number, cells, context)?,
                false => self.brief_amount(cells, context)?,
            },
            _ if Quantity::amount_of(self).is_some() => self.brief_amount(cells, context)?,
            Self::Bool(truth) => Line::of(Role::Keyword, truth),
            Self::Text(text) => {
                let mut quoted = String::new();
                write_quoted(&mut quoted, &text[..text.floor_char_boundary(4 * cells)]);
                let whole = Line::of(Role::Text, &quoted);
                if whole.width() <= cells && text.len() <= 4 * cells {
                    return Ok(whole);
                }
                let size = size_note(text.char_count(), "character", cells);
                let start = elide(&quoted[..quoted.len() - 1], cells - size.len() - 1).into_owned();
                Line::of(Role::Text, start + "\"").with(Role::Dim, size)
            }
            Self::List(list) => match brief_list(list, cells, context)? {
                (whole, true) => whole,
                _ => {
                    let size = size_note(list.len(), "item", cells);
                    brief_list(list, cells - size.len(), context)?
                        .0
                        .with(Role::Dim, size)
                }
            },
            _ if let Some(outcome) = self.downcast::<Record>() => {
                let mut line = Line::of(Role::Dim, format_args!("<{} ", outcome.command));
                line.append(
                    outcome
                        .answer
                        .brief(cells.saturating_sub(line.width() + 1), context)?,
                );
                match line.width() < cells {
                    true => line.with(Role::Dim, '>'),
                    false => Line::of(
                        Role::Dim,
                        format_args!("<{}>", elide(outcome.command, cells - 2)),
                    ),
                }
            }
            _ if self.bytes() > 1 << 20 => Line::of(Role::Dim, format_args!("<{}>", self.kind())),
            _ => Line::of(
                Role::Plain,
                elide(&self.to_form(Form::Quoted, context)?, cells),
            ),
        })
    }

    /// The same, with a fraction's decimal value or a long number's exponent beside it if there is room.
    pub fn annotated(&self, cells: usize, context: &Context) -> Result<Line> {
        const BESIDE: &str = "  ≈ ";
        let mut line = self.brief(cells, context)?;
        let quick = MathContext {
            budget: &Budget::default(),
            ..context.math
        };
        let room = cells.saturating_sub(line.width() + BESIDE.chars().count());
        if room < LEAST_ROOM {
            return Ok(line);
        }
        if let Self::Number(number) = self
            && line.to_string().contains('/')
        {
            line.push(Role::Dim, BESIDE)
                .push(Role::Dim, rounded(number, room, quick)?);
        } else if let Some(beside) = self.with_exponent(&line.to_string(), room, quick)? {
            line.push(Role::Dim, beside);
        }
        Ok(line)
    }

    /// All of the value, however long.
    pub fn in_full(&self, context: &Context) -> Result<Line> {
        let text = self.to_form(Form::Quoted, context)?;
        Ok(match self {
            Self::Number(number) => {
                let decimal = number
                    .decimal_value(context.math)?
                    .map(|decimal| format!("  ≈ {decimal}"));
                let line = approximation_mark(number)
                    .with(Role::Number, text)
                    .with(Role::Dim, decimal.unwrap_or_default());
                with_note(line, number, usize::MAX, context.math)
            }
            _ if Quantity::amount_of(self).is_some() => marked(self.has_approximate_part(), &text),
            Self::Text(_) => Line::of(Role::Text, text),
            Self::Bool(_) => Line::of(Role::Keyword, text),
            _ => Line::of(Role::Plain, text),
        })
    }

    /// As much of the top of `stack` as fits in `cells`, top last.
    pub fn row(stack: &[Value], cells: usize, context: &Context) -> Result<Line> {
        let (mut shown, mut room) = (Vec::new(), cells);
        for (below, value) in stack.iter().enumerate().rev() {
            let available = room.saturating_sub(if below > 0 { "… ".chars().count() } else { 0 });
            let line = value.brief(available, context)?;
            if line.width() > available && !shown.is_empty() {
                shown.push(Line::of(Role::Dim, '…'));
                break;
            }
            room = room.saturating_sub(line.width() + 1);
            shown.push(line);
        }
        let mut row = shown.pop().unwrap_or_default();
        for line in shown.into_iter().rev() {
            row.push(Role::Plain, ' ').append(line);
        }
        Ok(row)
    }
}

/// ` (12 items)`, if there is room for it beside some of the value.
fn size_note(size: usize, unit: &str, cells: usize) -> String {
    let note = format!(" ({})", count(size, unit));
    if note.len() + LEAST_ROOM <= cells {
        note
    } else {
        String::new()
    }
}

pub(super) fn brief_number(number: &Number, cells: usize, context: &Context) -> Result<Line> {
    // All but the abridging is quick whatever the size, so a spent budget does not stop it.
    let quick = MathContext {
        budget: &Budget::default(),
        ..context.math
    };
    let mut text = String::new();
    if number.is_integer() && number.heap_bytes() > cells.max(HUGE_BYTES) {
        return long_integer(number, cells, context.math, quick);
    }
    if matches!(number, Number::Real(..)) {
        return brief_real(number, cells, context.math);
    }
    let mut line = approximation_mark(number);
    let room = cells - line.width();
    number.write(&mut text, quick)?;
    if number.is_integer() && text.len() > cells {
        return long_integer(number, cells, context.math, quick);
    }
    if text.len() > room || !number.is_double() && !number.prints_exactly(quick)? {
        text = marked_as_cut(rounded(number, room - 1, quick)?);
    }
    line.push(Role::Number, text);
    Ok(with_note(line, number, cells, quick))
}

/// A number whose digits may take any time to find, or be lost.
fn brief_real(number: &Number, cells: usize, math: MathContext) -> Result<Line> {
    let line = approximation_mark(number);
    // The usual real is settled already, so a spent budget does not hide it.
    let spare = Budget::default().within(SPARE_TIME);
    let spare = MathContext {
        budget: &spare,
        ..math
    };
    let digits = rounded(number, cells - 1, math).or_else(|error| match error {
        NumberError::Stopped(Stop::PreviewTime) => rounded(number, cells - 1, spare),
        error => Err(error),
    });
    let line = match digits {
        Ok(text) if number.is_approximate() => line.with(Role::Number, text),
        Ok(text) => line.with(Role::Number, marked_as_cut(text)),
        Err(NumberError::Stopped(Stop::PreviewTime)) => line.with(Role::Dim, '…'),
        Err(error @ NumberError::Stopped(_)) => return Err(error.into()),
        Err(_) => line.with(Role::Bad, '?'),
    };
    Ok(with_note(line, number, cells, spare))
}

fn approximation_mark(number: &Number) -> Line {
    Line::of(Role::Dim, if number.is_approximate() { "≈" } else { "" })
}

/// Says, if there is room, that a number is a double or has lost digits.
fn with_note(line: Line, number: &Number, cells: usize, math: MathContext) -> Line {
    let note = match number.digits_left(math) {
        _ if number.is_double() => " (float)".into(),
        Ok(Some(0)) => " (all digits lost)".into(),
        Ok(Some(left)) => format!(" ({} left)", count(left as usize, "digit")),
        _ => return line,
    };
    match line.width() + note.len() <= cells {
        true => line.with(Role::Dim, note),
        false => line,
    }
}

/// Both ends of an integer, and how many digits it has.
fn long_integer(
    number: &Number,
    cells: usize,
    math: MathContext,
    quick: MathContext,
) -> Result<Line> {
    let ends = match number.abridged(cells / 4, math) {
        Ok(ends) => ends,
        // Next to a power of ten, the first digits cost as much as the whole number.
        Err(NumberError::Stopped(Stop::PreviewTime)) => None,
        Err(error) => return Err(error.into()),
    };
    let Some(Abridged {
        mut head,
        tail,
        digits,
    }) = ends
    else {
        let text = rounded(
            number,
            cells.saturating_sub(ROUNDED.len()).max(LEAST_ROOM),
            quick,
        )?;
        let fits = text.len() + ROUNDED.len() <= cells;
        return Ok(match fits {
            true => Line::of(Role::Number, text).with(Role::Dim, ROUNDED),
            false => Line::of(Role::Number, marked_as_cut(text)),
        });
    };
    let size = size_note(digits, "digit", cells);
    let excess = (head.len() + 1 + tail.len() + size.len()).saturating_sub(cells);
    head.truncate(head.len().saturating_sub(excess / 2));
    let tail = &tail[excess.div_ceil(2).min(tail.len())..];
    Ok(Line::of(Role::Number, head)
        .with(Role::Dim, '…')
        .with(Role::Number, tail)
        .with(Role::Dim, size))
}

/// A number with as many of its significant digits as fit.
fn rounded(
    number: &Number,
    cells: usize,
    math: MathContext,
) -> std::result::Result<String, NumberError> {
    let mut precision = math.settings.precision.min(cells as u32);
    loop {
        let (settings, mut text) = (
            Settings {
                precision,
                ..*math.settings
            },
            String::new(),
        );
        number.write_rounded(
            &mut text,
            MathContext {
                settings: &settings,
                ..math
            },
        )?;
        match text.len().saturating_sub(cells) as u32 {
            excess if excess == 0 || precision == 1 => return Ok(text),
            excess => precision = precision.saturating_sub(excess).max(1),
        }
    }
}

/// A rounded number with `…` after its digits.
fn marked_as_cut(mut text: String) -> String {
    text.insert(text.find('e').unwrap_or(text.len()), '…');
    text
}

/// The items that fit, and whether that is all of them.
fn brief_list(list: &List, cells: usize, context: &Context) -> Result<(Line, bool)> {
    let mut line = Line::of(Role::Plain, '[');
    for (index, item) in list.iter().enumerate() {
        if index > 0 {
            line.push(Role::Plain, ' ');
        }
        let after = if index + 1 == list.len() { 1 } else { 3 };
        let room = cells.saturating_sub(line.width() + after);
        let shown = match item {
            Value::List(inner) if room > 2 => {
                Some(brief_list(&inner, room, context)?).filter(|(_, whole)| *whole || index == 0)
            }
            Value::List(_) => None,
            _ => Some((item.brief(room, context)?, true)),
        };
        let Some((shown, whole)) = shown.filter(|(shown, _)| shown.width() <= room) else {
            return Ok((line.with(Role::Dim, '…').with(Role::Plain, ']'), false));
        };
        line.append(shown);
        if !whole {
            let more = if index + 1 == list.len() { "" } else { " …" };
            return Ok((line.with(Role::Dim, more).with(Role::Plain, ']'), false));
        }
    }
    Ok((line.with(Role::Plain, ']'), true))
}
