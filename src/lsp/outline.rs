//! A document's shape: its symbols, and the parts that fold.

use gen_lsp_types::{
    DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, FoldingRange, FoldingRangeKind,
    FoldingRangeParams, Location, SymbolInformation, SymbolKind,
};
use rustc_hash::FxHashSet;

use super::workspace::DocumentView;
use crate::ide::{self, Name, Subject, Symbol};
use crate::syntax::Class;

/// Each definition, and each global where it is first set.
pub(super) fn symbols(view: &DocumentView, _: DocumentSymbolParams) -> DocumentSymbolResponse {
    let (file, mut globals) = (view.analysis.main(), FxHashSet::default());
    let symbol = |name: &Name| {
        let (kind, detail, whole) = match name.symbol {
            Symbol::Word(_) => {
                let (from, word) = file.definition_at(name.span.start())?;
                let effect = Subject::Definition(word.clone()).detail();
                (SymbolKind::Function, Some(effect), word.span.moved(*from))
            }
            Symbol::Global(slot) if globals.insert(slot) => (SymbolKind::Variable, None, name.span),
            _ => return None,
        };
        let (range, selection) = (view.text.range(whole), view.text.range(name.span));
        let name = name.span.of(&file.text).into();
        Some(DocumentSymbol::new(
            name, detail, kind, None, None, range, selection, None,
        ))
    };
    let found = file
        .names
        .iter()
        .filter(|name| name.binds)
        .filter_map(symbol);
    if view.workspace.client.nests_symbols {
        return found.collect::<Vec<_>>().into();
    }
    let flat = |symbol: DocumentSymbol| {
        let location = Location::new(view.uri.clone(), symbol.range);
        let base = gen_lsp_types::BaseSymbolInformation::new(symbol.name, symbol.kind, None, None);
        SymbolInformation::new(None, location, base)
    };
    found.map(flat).collect::<Vec<_>>().into()
}

/// Brackets, raw texts and runs of comment lines. A line that starts by closing one stays in view.
pub(super) fn folds(view: &DocumentView, _: FoldingRangeParams) -> Vec<FoldingRange> {
    let (mut folds, mut open) = (Vec::<FoldingRange>::new(), Vec::new());
    let fold = |start_line, end_line, kind| FoldingRange {
        start_line,
        end_line,
        kind,
        ..FoldingRange::default()
    };
    let mut line_before = None;
    for token in ide::tokens(view.text.as_str(), 0) {
        let range = view.text.range(token.span);
        let (line, starts_line) = (range.start.line, line_before != Some(range.start.line));
        line_before = Some(range.end.line);
        match token.class {
            Class::Open(_) => open.push(line),
            Class::Close(_) => {
                let last = line.saturating_sub(starts_line.into());
                folds.extend(
                    open.pop()
                        .filter(|&first| first < last)
                        .map(|first| fold(first, last, None)),
                );
            }
            Class::Text if line < range.end.line => {
                folds.push(fold(line, range.end.line - 1, None))
            }
            Class::Comment if starts_line => match folds.last_mut() {
                Some(above) if above.kind.is_some() && above.end_line + 1 == line => {
                    above.end_line = line
                }
                _ => folds.push(fold(line, line, Some(FoldingRangeKind::Comment))),
            },
            _ => {}
        }
    }
    folds.retain(|fold| fold.start_line < fold.end_line);
    folds.sort_by_key(|fold| fold.start_line);
    folds
}
