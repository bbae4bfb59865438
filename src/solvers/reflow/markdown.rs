//! Blocks as Markdown, in which the document's own text stays text.

use super::cues::{Opening, first_word};
use super::{Block, BlockKind};

/// The lines of Markdown for some blocks and their texts.
pub fn markdown(blocks: &[Block], texts: &[String]) -> Vec<String> {
    let all: Vec<(&Block, &String)> = blocks.iter().zip(texts).collect();
    let are_one = |above: &Block, below: &Block| {
        matches!(
            above.kind,
            BlockKind::Item | BlockKind::Row | BlockKind::Code
        ) && (above.kind, above.cells.len()) == (below.kind, below.cells.len())
    };
    let mut lines = Vec::new();
    for group in all.chunk_by(|above, below| are_one(above.0, below.0)) {
        let (block, text) = group[0];
        match block.kind {
            BlockKind::Heading => lines.push(format!(
                "{} {}",
                "#".repeat(block.level.clamp(1, 6)),
                escaped(text)
            )),
            BlockKind::Item => lines.extend(group.iter().map(|(_, text)| item(text))),
            BlockKind::Row => {
                lines.extend([row(&block.cells), "| --- ".repeat(block.cells.len()) + "|"]);
                lines.extend(group[1..].iter().map(|(block, _)| row(&block.cells)));
            }
            BlockKind::Code => {
                let ticks = group
                    .iter()
                    .flat_map(|(_, text)| text.split(|mark| mark != '`'))
                    .map(str::len)
                    .max();
                let fence = "`".repeat(ticks.unwrap_or(0).max(2) + 1);
                let indent = |block: &Block| block.level.min(MAX_INDENT);
                let margin = group
                    .iter()
                    .map(|(block, _)| indent(block))
                    .min()
                    .unwrap_or(0);
                lines.push(fence.clone());
                lines.extend(
                    group
                        .iter()
                        .map(|(block, text)| " ".repeat(indent(block) - margin) + text),
                );
                lines.push(fence);
            }
            _ => lines.push(escaped(text)),
        }
        lines.push(String::new());
    }
    lines.pop();
    lines
}

/// No line of code is indented by more characters than this.
const MAX_INDENT: usize = 80;

fn row(cells: &[String]) -> String {
    cells
        .iter()
        .map(|cell| format!("| {} ", escaped(cell)))
        .collect::<String>()
        + "|"
}

fn item(text: &str) -> String {
    let label = first_word(text);
    let rest = text[label.len()..].trim_start();
    if is_ordinal(label) {
        format!("{label} {}", escaped(rest))
    } else if Opening::of(text) == Opening::Bullet {
        format!(
            "- {}",
            escaped(text[text.ceil_char_boundary(1)..].trim_start())
        )
    } else {
        format!(
            "- {}",
            escaped(if label.contains(char::is_alphanumeric) {
                text
            } else {
                rest
            })
        )
    }
}

/// Whether Markdown takes a word for the number of an item.
fn is_ordinal(word: &str) -> bool {
    word.strip_suffix(['.', ')'])
        .is_some_and(|digits| digits.parse::<u32>().is_ok())
}

fn escaped(text: &str) -> String {
    let first = first_word(text);
    let mut out = String::with_capacity(text.len());
    for (at, mark) in text.char_indices() {
        let next = text[at + mark.len_utf8()..].chars().next().unwrap_or(' ');
        let is_markup = match mark {
            '\\' | '`' | '*' | '_' | '|' | '~' | '#' => true,
            '<' | '&' => !next.is_whitespace() && !next.is_ascii_digit(),
            ']' => matches!(next, '(' | ':'),
            '-' | '+' | '>' => at == 0,
            '.' | ')' => at + 1 == first.len() && is_ordinal(first),
            _ => false,
        };
        out.extend(is_markup.then_some('\\'));
        out.push(mark);
    }
    out
}
