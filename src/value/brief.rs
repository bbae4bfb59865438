//! Values cut to fit a line, at a cost that does not depend on their size.

use super::{Context, Form, List, Number, Value, write_quoted};
use crate::diagnostic::{Result, count};
use crate::report::{Line, Role, elide};

/// Less room than this shows nothing useful of a value.
const LEAST_ROOM: usize = 8;

impl Value {
    /// The value in about `cells` at most. One that is cut short says how large it is.
    pub fn brief(&self, cells: usize, context: &Context) -> Result<Line> {
        let cells = cells.max(LEAST_ROOM);
        Ok(match self {
            Self::Number(number) => brief_number(number, cells, context)?,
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
            Self::Outcome(outcome) => {
                let mut line = Line::of(Role::Dim, format_args!("<{} ", outcome.command()));
                line.append(
                    outcome
                        .answer()
                        .brief(cells.saturating_sub(line.width() + 1), context)?,
                );
                line.with(Role::Dim, '>')
            }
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

fn brief_number(number: &Number, cells: usize, context: &Context) -> Result<Line> {
    let text = Value::from(number.clone()).to_form(Form::Bare, context)?;
    Ok(Line::of(Role::Number, elide(&text, cells)))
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
