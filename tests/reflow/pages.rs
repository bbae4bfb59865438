//! Pages from groff, `pr` and ReportLab, each beside the paragraphs that went into it. Their prose is generated.

use std::collections::HashSet;
use std::fs::read_to_string;

use crate::{ARTICLE, ARTICLE_PARAGRAPHS, paragraphs};

/// The percentages of the expected ten-word runs, and of the expected paragraphs, that come out.
fn score(name: &str) -> (usize, usize) {
    let file = |ending| {
        read_to_string(format!(
            "{}/tests/reflow/pages/{name}.{ending}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    };
    let (found, expected) = (paragraphs(&file("txt")), file("expected"));
    let found_words: Vec<&str> = found
        .iter()
        .flat_map(|paragraph| paragraph.split(' '))
        .collect();
    let found_runs: HashSet<&[&str]> = found_words.windows(10).collect();
    let words: Vec<&str> = expected.split_whitespace().collect();
    let runs = words
        .windows(10)
        .filter(|run| found_runs.contains(run))
        .count();
    let exact = expected
        .lines()
        .filter(|&line| found.iter().any(|paragraph| paragraph == line))
        .count();
    (
        100 * runs / (words.len() - 9),
        100 * exact / expected.lines().count(),
    )
}

#[test]
fn typeset_pages_come_out_whole() {
    let names = "ms2-indent ms2-plain ms2-title ms3-paper ms3-plain pr2-pages pr2-tabs pr3-formfeed rl2-bands wide2-korean";
    for name in names.split(' ') {
        assert_eq!(score(name), (100, 100), "{name}");
    }
}

#[test]
fn doubtful_pages_come_out_mostly() {
    let pages = [
        ("ms2-paper", (100, 98)),
        ("rl3-tight", (100, 88)),
        // Nearly every gutter is closed. One has a margin that no row shows, and one a scrap at the foot of a page.
        ("rl3-closed-serif", (93, 77)),
        ("rl2-closed-sans", (91, 55)),
    ];
    for (name, least) in pages {
        let (runs, exact) = score(name);
        assert!(
            runs >= least.0 && exact >= least.1,
            "{name}: {runs} {exact}"
        );
    }
}

#[test]
fn an_article_reads_the_same_however_it_was_saved() {
    let spellings = [
        ARTICLE.to_owned(),
        ARTICLE.replace('\n', "\r\n"),
        ARTICLE.replace('\n', "\r"),
        ARTICLE.replace('\n', "  \n"),
        ARTICLE.replace(' ', "\u{a0}"),
        ARTICLE.replace("\n        ", "\n\t"),
        ARTICLE.replace('\x0c', ""),
        ARTICLE.replace('\x0c', "\x0c\n"),
        format!("\u{feff}\n\n{}", ARTICLE.trim_end()),
    ];
    for (at, text) in spellings.iter().enumerate() {
        assert_eq!(
            paragraphs(text),
            ARTICLE_PARAGRAPHS.lines().collect::<Vec<_>>(),
            "spelling {at}"
        );
    }
}
