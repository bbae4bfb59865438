//! Places a run-time error: at its token, and then at the calls that led there.

use super::Processor;
use crate::check::{Op, OpKind, Scope};
use crate::diagnostic::Diagnostic;
use crate::vm::registers::Link;
use crate::vm::step::Site;

/// The most calls that a diagnostic shows.
const MAX_SHOWN: usize = 6;

#[cold]
pub(super) fn locate(mut error: Diagnostic, index: usize, processor: &Processor) -> Diagnostic {
    let program = processor.world.program;
    let callers = std::iter::successors(Some((index, processor.base)), |&(_, base)| {
        let link = (base > 0).then(|| Link::unpack(processor.cells[base].get()))?;
        Some((link.call, base - link.frame))
    });
    let mut sites = callers.flat_map(|(index, _)| program.steps[index].site.outwards());
    let Some(mut inner) = sites.next() else {
        return error;
    };
    error = within(error.at(inner.span), inner);

    let mut shown: Vec<&Site> = Vec::new();
    for site in sites {
        let slot = |site: &Site| site.origin.as_ref().map(|origin| origin.definition.slot);
        let is_repeat = shown
            .iter()
            .any(|seen| seen.span == site.span && slot(seen) == slot(site));
        // The call in the statement itself is always shown.
        if !is_repeat && shown.len() < MAX_SHOWN || site.origin.is_none() {
            let name = inner
                .origin
                .as_ref()
                .map_or("", |origin| origin.definition.name());
            error = error.noting(within(call_note(name).at(site.span), site));
            shown.push(site);
        }
        inner = site;
    }
    error
}

/// Adds `op` to the trail, if it is a call straight from the top level.
pub(in crate::vm) fn called_from(error: Diagnostic, op: &Op, scope: &Scope) -> Diagnostic {
    match op.kind {
        OpKind::Call(slot) => error.noting(call_note(scope.name(slot)).at(op.span)),
        _ => error,
    }
}

fn call_note(name: &str) -> Diagnostic {
    Diagnostic::new(format!("in `{name}`, called here"))
}

fn within(diagnostic: Diagnostic, site: &Site) -> Diagnostic {
    match &site.origin {
        Some(origin) => diagnostic.within(&origin.definition.source),
        None => diagnostic,
    }
}
