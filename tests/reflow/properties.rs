//! What holds for every input, and for every plain layout of known paragraphs.

use std::ops::ControlFlow;

use reckon::solvers::reflow::{self, Heads};
use reckon::solvers::sheet::Sheet;
use reckon::solvers::{Seeded, columns, patient};

use crate::{ARTICLE, ARTICLE_PARAGRAPHS, paragraphs, read};

fn sorted_words<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut words: Vec<&str> = texts.into_iter().flat_map(str::split_whitespace).collect();
    words.sort_unstable();
    words
}

#[test]
fn every_word_of_noise_comes_out_once() {
    const PIECES: [&str; 16] = [
        "word ",
        "Another ",
        "ends. ",
        "a ",
        "7 ",
        "• ",
        "한글 ",
        "page 2 ",
        "\u{200b} ",
        "   ",
        "            ",
        "\t",
        "\n",
        "\n\n",
        "\r\n",
        "\x0c",
    ];
    for seed in 0..1500 {
        let mut random = Seeded::new(seed);
        let palette: Vec<&str> = (0..3 + random.below(30))
            .map(|_| PIECES[random.below(PIECES.len())])
            .collect();
        let text: String = (0..random.below(300))
            .map(|_| palette[random.below(palette.len())])
            .collect();
        for heads in [Heads::Drop, Heads::Keep] {
            let found = read(&text, heads);
            let out = found
                .reading
                .paragraphs
                .iter()
                .chain(&found.dropped)
                .map(String::as_str);
            assert_eq!(sorted_words(out), sorted_words([&*text]), "{text:?}");
            assert!(heads == Heads::Drop || found.dropped.is_empty());
        }
    }
}

/// Mending joins words, so here it is the characters that are counted.
#[test]
fn a_damaged_article_loses_nothing_but_the_hyphens_undone() {
    const DAMAGE: [&str; 10] = [
        "",
        "",
        "-\n",
        "\n",
        "\n\n\n",
        "\x0c",
        "     ",
        "\t",
        "語",
        "é\u{301}",
    ];
    let characters = |text: &str| {
        let mut characters: Vec<char> = text
            .chars()
            .filter(|character| !character.is_whitespace())
            .collect();
        characters.sort_unstable();
        characters
    };
    let articles = [ARTICLE, include_str!("pages/rl3-closed-serif.txt")];
    for (seed, article) in (0..60).flat_map(|seed| articles.map(|article| (seed, article))) {
        let mut random = Seeded::new(seed);
        let mut text = article.to_owned();
        for _ in 0..seed {
            let at = random.below(text.len());
            let damaged =
                text.floor_char_boundary(at)..text.floor_char_boundary(at + random.below(12));
            text.replace_range(damaged, DAMAGE[random.below(DAMAGE.len())]);
        }
        let found = read(&text, Heads::Drop);
        let out = found.reading.paragraphs.concat()
            + &found.dropped.concat()
            + &"-".repeat(found.hyphens.undone);
        assert!(characters(&out) == characters(&text), "seed {seed}");
    }
}

fn fill(paragraphs: &[&str], width: usize) -> String {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&paragraphs.join("\n\n"), options)
}

fn side_by_side(lines: &[&str], columns: usize, pitch: usize) -> String {
    let rows = lines.len().div_ceil(columns);
    let row = |row: usize| {
        lines[row..]
            .iter()
            .step_by(rows)
            .map(|line| format!("{line:pitch$}"))
            .collect::<String>()
            + "\n"
    };
    (0..rows).map(row).collect()
}

/// Sets paragraphs as `fmt` and `pr` would, with a head on each page and no form feeds.
fn typeset(paragraphs: &[&str], random: &mut Seeded) -> String {
    let (columns, width, gutter, height) = (
        1 + random.below(3),
        26 + random.below(25),
        1 + random.below(6),
        30 + random.below(30),
    );
    let set = fill(paragraphs, width);
    let lines: Vec<&str> = set.lines().collect();
    let mut text = String::new();
    for (number, page) in (1..).zip(lines.chunks(columns * height)) {
        text += &format!("\n\nEstuary Notes{:20}Page {number}\n\n\n", "");
        text += &side_by_side(page, columns, width + gutter);
    }
    text
}

#[test]
fn plain_layouts_keep_their_order_and_nearly_all_their_paragraphs() {
    const LAYOUTS: u64 = 100;
    let mut expected: Vec<&str> = ARTICLE_PARAGRAPHS
        .lines()
        .filter(|line| line.ends_with('.'))
        .collect();
    let mut exact = 0;
    for seed in 0..LAYOUTS {
        let mut random = Seeded::new(seed);
        random.shuffle(&mut expected);
        let text = typeset(&expected, &mut random);
        let found = paragraphs(&text);
        assert!(
            found.join(" ") == expected.join(" "),
            "seed {seed}:\n{text}\n{found:#?}"
        );
        exact += u64::from(found == expected);
    }
    // A paragraph that fills its last line at the foot of a page may leave no trace of its end.
    assert!(exact >= LAYOUTS * 9 / 10, "{exact}");
}

#[test]
fn clean_columns_read_as_the_exact_rule_reads_them() {
    for seed in 0..100 {
        let text = columns::random(seed, 3 + seed as usize);
        let exact =
            columns::read(&Sheet::parse(&text).unwrap(), columns::GUTTER, &mut patient).unwrap();
        assert_eq!(
            paragraphs(&text).join(" "),
            exact.reading.paragraphs.join(" "),
            "seed {seed}:\n{text}"
        );
    }
}

#[test]
fn a_long_document_reads_as_its_parts_do() {
    // Enough pages to be shared among the cores.
    const COPIES: usize = 70;
    let expected: Vec<&str> = ARTICLE_PARAGRAPHS.lines().collect();
    assert!(paragraphs(&ARTICLE.repeat(COPIES)) == expected.repeat(COPIES));
}

#[test]
fn a_poll_stops_it() {
    let text = reflow::random(1, 5000);
    let stopped = reflow::read(&Sheet::parse(&text).unwrap(), Heads::Drop, &mut |_| {
        ControlFlow::Break(())
    });
    assert_eq!(stopped.unwrap_err().0.pages, 100);
}

#[test]
fn pages_with_nothing_between_them_are_found_where_the_text_reads_on() {
    let expected: Vec<&str> = ARTICLE_PARAGRAPHS
        .lines()
        .filter(|line| line.ends_with('.'))
        .collect();
    let is_in_order = |&(width, height): &(usize, usize)| {
        let set = fill(&expected, width);
        let lines: Vec<&str> = set.lines().collect();
        assert!(lines.len() > 2 * 66);
        let text: String = lines
            .chunks(2 * height)
            .map(|page| side_by_side(page, 2, width + 4))
            .collect();
        paragraphs(&text).join(" ") == expected.join(" ")
    };
    // Lines may fit either way by chance.
    for height in [66, 1000] {
        let in_order = (17..27)
            .map(|width| (width, height))
            .filter(is_in_order)
            .count();
        assert!(in_order >= 7, "{height}: {in_order}");
    }
}
