//! Places a run-time error: at its token, and then at the calls that led there.

use super::step::Location;
use crate::check::{Op, OpKind, Scope};
use crate::diagnostic::Diagnostic;

/// The most calls that a diagnostic shows.
const MAX_SHOWN: usize = 6;

/// `frames` gives the place that each call under way is at, innermost first.
#[cold]
pub(super) fn locate<'a>(
    mut error: Diagnostic,
    frames: impl Iterator<Item = &'a Location>,
) -> Diagnostic {
    let mut locations = frames.flat_map(Location::outwards);
    let Some(mut inner) = locations.next() else {
        return error;
    };
    error = within(error.at(inner.span), inner);

    let mut shown: Vec<&Location> = Vec::new();
    for location in locations {
        let slot = |location: &Location| {
            location
                .origin
                .as_ref()
                .map(|origin| origin.definition.slot)
        };
        let is_repeat = shown
            .iter()
            .any(|seen| seen.span == location.span && slot(seen) == slot(location));
        // The call in the statement itself is always shown.
        let is_statement = location.origin.is_none() && !location.is_in_block;
        if !is_repeat && shown.len() < MAX_SHOWN || is_statement {
            let note = match &inner.origin {
                Some(origin) if !inner.is_in_block => call_note(origin.definition.name()),
                _ => Diagnostic::new("in a block, called here"),
            };
            error = error.noting(within(note.at(location.span), location));
            shown.push(location);
        }
        inner = location;
    }
    error
}

/// Adds `op` to the trail, if it is a call straight from the top level.
pub(super) fn called_from(error: Diagnostic, op: &Op, scope: &Scope) -> Diagnostic {
    match op.kind {
        OpKind::Call(slot) => error.noting(call_note(scope.name(slot)).at(op.span)),
        _ => error,
    }
}

fn call_note(name: &str) -> Diagnostic {
    Diagnostic::new(format!("in `{name}`, called here"))
}

fn within(diagnostic: Diagnostic, location: &Location) -> Diagnostic {
    match &location.origin {
        Some(origin) => diagnostic.within(&origin.definition.source),
        None => diagnostic,
    }
}
