//! Where the words of a row lie.

use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Tabs stop every so many cells.
pub(super) const TAB: u32 = 8;

/// A run of characters between blanks.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// Its first cell.
    pub start: u32,
    /// The cell after its last.
    pub end: u32,
    /// Its first byte in the sheet.
    pub from: u32,
    /// The byte after its last.
    pub to: u32,
}

impl Word {
    pub fn width(&self) -> u32 {
        self.end - self.start
    }
}

/// The words of a row, or a part of one, that starts at byte `base` of its sheet and at `cell`.
pub fn words(row: &str, base: u32, mut cell: u32) -> impl Iterator<Item = Word> {
    let bytes = row.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (length, cells) = match *bytes.get(at)? {
                b' ' => (1, 1),
                b'\t' => (1, TAB - cell % TAB),
                b'!'..=b'~' => break,
                _ => match row[at..].chars().next()? {
                    blank if blank.is_whitespace() => {
                        (blank.len_utf8(), blank.width().unwrap_or(1) as u32)
                    }
                    _ => break,
                },
            };
            at += length;
            cell = cell.saturating_add(cells);
        }
        let (from, start) = (at, cell);
        while bytes.get(at).is_some_and(u8::is_ascii_graphic) {
            at += 1;
        }
        let mut width = at - from;
        if !matches!(bytes.get(at), None | Some(b' ')) {
            at += row[at..]
                .find(char::is_whitespace)
                .unwrap_or(row.len() - at);
            width = row[from..at].width();
        }
        cell = cell.saturating_add(width as u32);
        // A word of no width still marks its cell, so that it belongs to a column.
        let end = cell.max(start.saturating_add(1));
        Some(Word {
            start,
            end,
            from: base + from as u32,
            to: base + at as u32,
        })
    })
}

/// The spans of cells that hold `words`, parted wherever `gutter` or more cells hold none.
pub fn inked_spans(words: impl Iterator<Item = Word>, gutter: usize) -> Vec<Range<u32>> {
    // For each cell, the furthest end of a word that starts there.
    let mut reach = Vec::new();
    for word in words {
        let start = word.start as usize;
        reach.resize(reach.len().max(start + 1), 0);
        reach[start] = word.end.max(reach[start]);
    }
    let mut spans: Vec<Range<u32>> = Vec::new();
    for (start, end) in (0_u32..).zip(reach).filter(|&(_, end)| end > 0) {
        match spans.last_mut() {
            Some(span) if (start.saturating_sub(span.end) as usize) < gutter => {
                span.end = span.end.max(end)
            }
            _ => spans.push(start..end),
        }
    }
    spans
}
