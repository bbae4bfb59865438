//! Tables in Markdown, as GitHub writes them.

use std::ops::Range;

use super::located_lines;

/// Whether a line is the one under a table's header, such as `|---|:-:|`.
pub(super) fn is_delimiter_row(line: &str) -> bool {
    let cells = line.trim().trim_matches('|').split('|');
    let is_dashes = |cell: &str| {
        let dashes = cell.trim().trim_matches(':');
        !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
    };
    line.contains('|') && cells.into_iter().all(is_dashes)
}

/// The bytes of each table in a text, from its header to its last row.
pub fn markdown_tables(text: &str) -> impl Iterator<Item = Range<usize>> {
    let has_bars = text.contains('|')
        && ["-|", "- |", ":|", ": |", "|-", "| -"]
            .iter()
            .any(|it| memchr::memmem::find(text.as_bytes(), it.as_bytes()).is_some());
    let mut lines = located_lines(if has_bars { text } else { "" }).peekable();
    let mut is_fenced = false;
    std::iter::from_fn(move || {
        loop {
            let (start, header) = lines.next()?;
            is_fenced ^= header.trim_start().starts_with("```");
            // `-|-` under a header with no bar in front is a row of a table with bars between its cells.
            let is_delimiter = |(_, line): &(usize, &str)| {
                is_delimiter_row(line)
                    && (line.contains("--")
                        || line.contains(':')
                        || header.trim_start().starts_with('|'))
            };
            if !is_fenced
                && header.contains('|')
                && let Some(mut last) = lines.next_if(is_delimiter)
            {
                while let Some(row) = lines.next_if(|(_, line)| line.contains('|')) {
                    last = row;
                }
                return Some(start..last.0 + last.1.len());
            }
        }
    })
}

/// The bytes of each cell in a row, which starts at `offset`. A bar after a backslash is text.
pub(super) fn cell_spans(line: &str, offset: usize) -> impl Iterator<Item = Range<usize>> {
    let bars = line
        .match_indices('|')
        .map(|bar| bar.0)
        .filter(|&at| !line[..at].ends_with('\\'));
    let mut next = 0;
    let cells = bars
        .chain([line.len()])
        .map(move |end| std::mem::replace(&mut next, end + 1)..end);
    // The bars at the ends of a row are optional, and part no cells.
    let is_margin = |cell: &Range<usize>| {
        (cell.start == 0 || cell.end == line.len()) && line[cell.clone()].trim().is_empty()
    };
    cells
        .filter(move |cell| !is_margin(cell))
        .map(move |cell| offset + cell.start..offset + cell.end)
}

/// A cell's text without its escapes and its marks for code and emphasis, if it has any.
pub(super) fn plain_text(cell: &str) -> Option<String> {
    const ESCAPES: [(&str, &str); 12] = [
        ("`", ""),
        ("**", ""),
        ("\\|", "|"),
        ("\\<", "<"),
        ("\\>", ">"),
        ("\\*", "*"),
        ("\\[", "["),
        ("\\]", "]"),
        ("\\_", "_"),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
    ];
    let unescape = || {
        ESCAPES
            .iter()
            .fold(cell.to_string(), |text, (from, to)| text.replace(from, to))
    };
    cell.contains(['`', '*', '\\', '&']).then(unescape)
}
