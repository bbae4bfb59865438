//! `reckon check`, `reckon fmt` and `reckon lsp`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{FAULTY, Failure, UNREADABLE};
use crate::check::Script;
use crate::commands;
use crate::diagnostic::{Diagnostic, Result, count};
use crate::host::{self, Host, Unsaved, canonical_path};
use crate::ide::Analyser;
use crate::report::printable;
use crate::terminal::Terminal;
use crate::{lsp, syntax};

/// Reports every problem in the scripts.
pub(super) fn check(paths: &[PathBuf], terminal: &Terminal) -> Result<(), Failure> {
    let (mut reported, mut errors, mut warnings) = (HashSet::new(), 0, 0);
    let outcome = each_script(paths, terminal, |script, text| {
        let analysis = Analyser::default().analyse(text.into(), script, &Unsaved::default());
        let mut is_sound = true;
        for problem in &analysis.problems {
            let fault = &problem.diagnostic;
            is_sound &= fault.is_warning;
            // A file may be reached by several `load`s, and be named as well.
            let place = fault.source.as_ref().zip(fault.span).map(|(source, span)| {
                let file = canonical_path(Path::new(&*source.name));
                (file, source.first_line, span)
            });
            if reported.insert((place, fault.message.clone())) {
                terminal.report(fault);
                *if fault.is_warning {
                    &mut warnings
                } else {
                    &mut errors
                } += 1;
            }
        }
        Ok(is_sound)
    });
    if errors + warnings > 1 && !terminal.style().json {
        let counts = [(errors, "error"), (warnings, "warning")];
        let found = counts.iter().filter(|(number, _)| *number > 0);
        let found: Vec<_> = found.map(|&(number, noun)| count(number, noun)).collect();
        terminal.note(&found.join(" and "));
    }
    outcome
}

/// Formats the scripts or, if `only_check` is set, lists those that are not formatted.
pub(super) fn format(
    paths: &[PathBuf],
    only_check: bool,
    terminal: &Terminal,
) -> Result<(), Failure> {
    each_script(paths, terminal, |script, text| {
        let tidy = match syntax::format(&text, &script.name, commands::takes) {
            Ok(tidy) => tidy,
            Err(faults) => {
                faults.iter().for_each(|fault| terminal.report(fault));
                return Ok(false);
            }
        };
        match &script.path {
            None if !only_check => {
                (tidy.strip_suffix('\n')).map_or(Ok(()), |lines| terminal.print(lines))?;
            }
            _ if tidy == text => {}
            Some(path) if !only_check => host::rewrite_file(path, &tidy)?,
            _ if terminal.style().json => {
                terminal.print(&serde_json::json!({ "unformatted": *script.name }).to_string())?;
            }
            _ => terminal.print(&printable(&script.name))?,
        }
        Ok(!only_check || tidy == text)
    })
}

/// Serves an editor. The protocol asks for status 1 if it leaves without `shutdown`.
pub(super) fn serve() -> Result<(), Failure> {
    match lsp::serve(std::io::stdin(), std::io::stdout().lock()) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Failure::Reported(FAULTY)),
        Err(error) => Err(Diagnostic::new(format!("cannot answer the editor: {error}")).into()),
    }
}

/// Gives `tool` each script, which it passes or fails. One bad file does not stop the rest.
fn each_script(
    paths: &[PathBuf],
    terminal: &Terminal,
    mut tool: impl FnMut(&Script, String) -> Result<bool>,
) -> Result<(), Failure> {
    let mut status = 0;
    for path in paths {
        let (script, text) = if path == "-" {
            (Script::named("<stdin>"), terminal.input())
        } else {
            (Script::file(path), host::read_file(path))
        };
        let (error, failure) = match text.map(|text| tool(&script, text)) {
            Ok(Ok(true)) => continue,
            Ok(Ok(false)) => (None, FAULTY),
            Ok(Err(error)) if error.stop.is_some() => return Err(error.into()),
            Ok(Err(error)) => (Some(error), FAULTY),
            Err(error) => (Some(error), UNREADABLE),
        };
        error.iter().for_each(|error| terminal.report(error));
        status = status.max(failure);
    }
    if status == 0 {
        Ok(())
    } else {
        Err(Failure::Reported(status))
    }
}
