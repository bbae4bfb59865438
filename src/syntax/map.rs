//! Map literals, which are lists with keys in them.

use super::input::Parser;
use super::{Block, Class, Item, ItemKind, MapEntry, is_name};
use crate::diagnostic::{Diagnostic, Span};

impl Parser<'_> {
    /// Adds an atom that ends in a colon: the key, if that is a part of it, and then the colon.
    pub(super) fn key(&self, atom: Span, items: &mut Vec<Item>) {
        let span = Span::new(atom.start(), atom.end() - 1);
        let colon = Span::new(span.end(), atom.end());
        let name = span.of(self.text);
        let (kind, class) = match name.to_ascii_lowercase().as_str() {
            truth @ ("true" | "false") => (ItemKind::Bool(truth == "true"), Class::Keyword),
            "null" => (ItemKind::BareKey, Class::Keyword),
            _ if is_name(name) => (ItemKind::BareKey, Class::Text),
            _ => (ItemKind::Error, Class::Name),
        };
        if class == Class::Name {
            self.atom(span, items);
        } else {
            self.mark(span, class);
            items.push(Item { span, kind });
        }
        self.mark(colon, Class::Punctuation);
        items.push(Item {
            span: colon,
            kind: ItemKind::Colon,
        });
    }

    /// What the items between square brackets make.
    pub(super) fn list_or_map(&self, mut block: Block) -> ItemKind {
        let is_colon = |item: &Item| matches!(item.kind, ItemKind::Colon);
        match &block.items[..] {
            [only] if is_colon(only) => return ItemKind::Map(Vec::new().into()),
            items if !items.iter().any(is_colon) => return ItemKind::List(Box::new(block)),
            _ => {}
        }
        let mut entries = Vec::new();
        while let Some(colon) = block.items.iter().rposition(is_colon) {
            let value = block.items.split_off(colon + 1);
            let colon = block.items.remove(colon).span;
            // A name with its fields is one key.
            let start =
                (block.items.iter()).rposition(|item| !matches!(item.kind, ItemKind::Field));
            let touches = |item: &Item| item.span.end() == colon.start() && !is_colon(item);
            let Some(start) = start.filter(|_| block.items.last().is_some_and(touches)) else {
                let error = Diagnostic::new("this colon follows no key");
                self.report(
                    colon,
                    error.help("a map is written as `[name: 1, \"a b\": 2]`"),
                );
                return ItemKind::Error;
            };
            let key = block.items.split_off(start);
            entries.push(MapEntry { key, colon, value });
        }
        if let Some(first) = block.items.first() {
            let error = Diagnostic::new("this has no key, but other items here do");
            self.report(
                first.span,
                error.help("a key is one item, with a colon right after it"),
            );
            return ItemKind::Error;
        }
        entries.reverse();
        ItemKind::Map(entries.into())
    }
}
