//! `columns` against a slow oracle, and through the binary.

mod common;

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

use common::{quiet, reckon, script};
use reckon::solvers::sheet::{MAX_CELLS, MAX_ROWS, Sheet};
use reckon::solvers::{Seeded, Stopped, columns, patient};

/// A row as cells. The second cell of a wide character holds `'\0'`.
fn cells(row: &str) -> Vec<char> {
    let mut cells = Vec::new();
    for character in row.chars() {
        match character {
            '\t' => cells.resize(cells.len() / 8 * 8 + 8, ' '),
            '語' => cells.extend(['語', '\0']),
            '\u{a0}' => cells.push(' '),
            _ => cells.push(character),
        }
    }
    cells
}

/// The rule, followed to the letter on a grid of cells.
fn oracle(pages: &[Vec<String>], gutter: usize) -> (Vec<String>, Vec<Vec<Range<u32>>>) {
    let (mut text, mut all_spans) = (String::new(), Vec::new());
    for page in pages {
        let grid: Vec<Vec<char>> = page.iter().map(|row| cells(row)).collect();
        let at = |row: usize, cell: usize| grid[row].get(cell).copied().unwrap_or(' ');
        let inked = |cell: usize| (0..grid.len()).any(|row| at(row, cell) != ' ');
        let width = grid.iter().map(Vec::len).max().unwrap_or(0);
        let firsts = (0..width)
            .filter(|&cell| inked(cell) && !(cell.saturating_sub(gutter)..cell).any(inked));
        let lasts =
            (0..width).filter(|&cell| inked(cell) && !(cell + 1..=cell + gutter).any(inked));
        let spans: Vec<Range<usize>> = firsts
            .zip(lasts)
            .map(|(first, last)| first..last + 1)
            .collect();
        for span in &spans {
            let line = |row: usize| span.clone().map(|cell| at(row, cell)).collect::<String>();
            let lines: Vec<String> = (0..grid.len())
                .map(line)
                .map(|line| {
                    if line.trim().is_empty() {
                        "¶".into()
                    } else {
                        line
                    }
                })
                .collect();
            text += lines.join(" ").trim_matches([' ', '¶']);
            text += " ";
        }
        all_spans.push(
            spans
                .iter()
                .map(|span| span.start as u32..span.end as u32)
                .collect(),
        );
    }
    let tidy = |paragraph: &str| {
        paragraph
            .replace('\0', "")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    (
        text.split('¶')
            .map(tidy)
            .filter(|paragraph| !paragraph.is_empty())
            .collect(),
        all_spans,
    )
}

#[test]
fn agrees_with_the_oracle() {
    const PIECES: [&str; 12] = [
        "a", "bc", "é", "語", " ", " ", "  ", "    ", "      ", "\t", "\u{a0}", "",
    ];
    let mut several_columns = 0;
    for seed in 0..4000 {
        let mut random = Seeded::new(seed);
        let mut pages = vec![Vec::new(); 1 + random.below(3)];
        for page in &mut pages {
            for _ in 0..=random.below(6) {
                page.push(
                    (0..random.below(9))
                        .map(|_| PIECES[random.below(PIECES.len())])
                        .collect::<String>(),
                );
            }
        }
        let gutter = 1 + random.below(4);
        let line_end = ["\n", "\r\n", "\r"][random.below(3)];
        let page_end = [format!("{line_end}\x0c"), "\x0c".into()];
        let text: String = pages
            .iter()
            .map(|page| page.join(line_end) + &page_end[random.below(2)])
            .collect();
        let sheet = Sheet::parse(&text).unwrap();
        let found =
            columns::read(&sheet, NonZeroUsize::new(gutter).unwrap(), &mut patient).unwrap();
        several_columns += usize::from(found.columns[0].len() > 1);
        assert_eq!(
            (found.reading.paragraphs, found.columns),
            oracle(&pages, gutter),
            "{text:?} {gutter}"
        );
    }
    assert!(several_columns > 1000);
}

#[test]
fn a_poll_stops_it_with_the_pages_done() {
    let text = "a    b\n\x0c".repeat(5000);
    let stopped = columns::read(&Sheet::parse(&text).unwrap(), columns::GUTTER, &mut |_| {
        ControlFlow::Break(())
    });
    let Stopped(known) = stopped.unwrap_err();
    assert!(known.pages == 5000 && (1..5000).contains(&known.pages_read));
}

#[test]
fn a_row_has_a_limit() {
    let row = "\t".repeat(MAX_CELLS as usize / 8 - 1) + "12345678";
    assert!(Sheet::parse(&row).is_ok());
    let error = Sheet::parse(&format!("first\n{row}9")).unwrap_err();
    assert_eq!(
        (error.span.start, error.to_string().as_str()),
        (6, "this row is wider than the limit of 10000000 cells")
    );
}

#[test]
#[cfg_attr(debug_assertions, ignore = "takes ten seconds unless optimised")]
fn the_rows_have_a_limit() {
    assert!(Sheet::parse(&"\n".repeat(MAX_ROWS)).is_ok());
    assert_eq!(
        Sheet::parse(&"\n".repeat(MAX_ROWS + 1))
            .unwrap_err()
            .span
            .start,
        MAX_ROWS
    );
}

#[test]
fn takes_rows_a_list_a_raw_text_or_a_file() {
    let expected = "a\nb c\nd";
    script(r#"columns "a    c" "" "b    d""#).prints(expected);
    script(r#"columns {"a    c", "", "b    d"}"#).prints(expected);
    script("columns \"\"\"\na    c\n\nb    d\n\"\"\"").prints(expected);
    script("[\"a    c\" \"\" \"b    d\"] -> rows\ncolumns $rows").prints(expected);
    reckon(&["-e", "columns @-"])
        .stdin("\u{feff}a    c\r\n\r\nb\u{a0}\u{a0}\u{a0}\u{a0}d")
        .run()
        .prints(expected);
    script("(columns []) .answer").prints("[]");
}

#[test]
fn bold_and_colour_take_no_cells() {
    let styled = "\x1b[1;32mone\x1b[0m      t\x08th\x08hree\n_\x08t_\x08wo      four";
    reckon(&["-e", "columns @-"])
        .stdin(styled)
        .run()
        .prints("one two three four");
}

#[test]
fn each_file_starts_a_page() {
    let file = "@examples/data/noticeboard.txt";
    quiet(&format!("(columns {file} {file}) .columns len")).prints("2");
}

#[test]
fn a_random_input_is_stable_shown_and_taken_back() {
    quiet("(columns --random 1 --size 1) .input trim")
        .prints("At dawn, the old        printer puzzled the     curious weaver again.");
    assert!(
        script("columns --random 1 --size 1")
            .output()
            .ends_with("At dawn, the old        printer puzzled the     curious weaver again.")
    );
    quiet("(columns --random 5 --size 40) -> r\nr .input -> page\n(columns $page) .answer r .answer == page lines len").prints("true\n40");
}

#[test]
fn explain_marks_columns_and_paragraphs() {
    let explained = reckon(&[
        "-e",
        r#"explain columns "one two    five" "" "three      six""#,
    ])
    .env("COLUMNS", "40")
    .run();
    let picture = "
  ─ 1 ──────────────┬── 2 ─────────────
  ¶1 one two        │    five
                    │
  ¶2 three          │ ¶3 six
";
    assert!(explained.output().contains(picture), "{}", explained.stdout);
}

#[test]
fn bad_input_is_pointed_at() {
    script("columns").fails_at("1:1", "needs rows of text");
    script("columns \"a\" --gutter 0").fails_at("1:22", "from 1 to");
    script("columns page.txt").fails_at("1:9", "@page.txt");
    script("columns --random 1 --size 1000001").fails("from 1 to 1000000");
    reckon(&["-e", "columns @-"])
        .stdin("%PDF-1.4\n")
        .run()
        .fails("use `reflow`");
}
