//! PDFs made here: one for each thing that real files do, and some that no file should.

use pulldown_cmark::{Event, Options, Parser};
use reckon::solvers::pdf::{self, Document};
use reckon::solvers::reflow::{self, Heads, Reflowed};
use reckon::solvers::{Seeded, patient};

use crate::ARTICLE_PARAGRAPHS;
use crate::common::{Ran, reckon};
use crate::pdf_files::{assemble, column, pdf, show, stream};

fn read(file: Vec<u8>) -> Option<Reflowed> {
    let table = pdf::extract(file, 1..=usize::MAX).ok()?;
    let document = Document::parse(&table).unwrap();
    Some(reflow::read_pdf(&document, 1..=usize::MAX, Heads::Drop, &mut patient).unwrap())
}

#[track_caller]
fn reads(content: String, expected: &str) {
    assert_eq!(
        read(pdf(&[content]))
            .unwrap()
            .reading
            .paragraphs
            .join(" ¶ "),
        expected
    );
}

fn run(code: &str, file: Vec<u8>) -> Ran {
    reckon(&["-q", "-e", code]).stdin(file).run()
}

/// Two pages with a paragraph that a footnote, a stamp, a running head and a table interrupt.
fn article() -> Vec<u8> {
    let head = |page: u32| {
        show("S", 8, (72, 40), "Estuary Notes") + &show("S", 8, (300, 760), &page.to_string())
    };
    let row = |y: u32, cells: [&str; 3]| -> String {
        (0..)
            .zip(cells)
            .map(|(at, cell)| show("S", 8, (72 + 70 * at, y), cell))
            .collect()
    };
    let first = [
        head(1),
        show("B", 18, (72, 90), "The Tide Mill"),
        column(
            (72, 130),
            "The pond fills twice a day and is\nshut in by a pair of gates, which\nswing with the tide and so need a",
        ),
        show("S", 7, (72, 700), "* The gates are of elm."),
        column(
            (320, 130),
            "miller only when a storm is blow-\ning. The water is then let out, a\nlittle at a time, and it runs off",
        ),
        "BT /S 8 Tf 0 1 -1 0 30 300 Tm (Downloaded by a reader) Tj ET".into(),
    ];
    let second = [
        head(2),
        show("S", 8, (72, 90), "Table 1. Flour by the tide."),
        row(105, ["Tide", "Height", "Sacks"]),
        row(117, ["Spring", "4.8", "31"]),
        row(129, ["Neap", "3.1", "15"]),
        column((72, 170), "through the wheel and down to the\nquay."),
        show("B", 12, (72, 215), "The Stones"),
        show("B", 10, (72, 235), "Wear."),
        column((108, 235), "They wear smooth in a month"),
        column((72, 247), "and are then dressed by hand:"),
        column((72, 265), "\\225 with a pick;\n\\225 with <b>*care*</b>."),
    ];
    pdf(&[first.concat(), second.concat()])
}

const ARTICLE_MARKDOWN: &str = r"# The Tide Mill

The pond fills twice a day and is shut in by a pair of gates, which swing with the tide and so need a miller only when a storm is blowing. The water is then let out, a little at a time, and it runs off through the wheel and down to the quay.

\* The gates are of elm.

Table 1. Flour by the tide.

| Tide | Height | Sacks |
| --- | --- | --- |
| Spring | 4.8 | 31 |
| Neap | 3.1 | 15 |

## The Stones

## Wear.

They wear smooth in a month and are then dressed by hand:

- with a pick;
- with \<b>\*care\*\</b>.";

#[test]
fn nothing_lands_inside_a_paragraph() {
    run("reflow @- --markdown", article()).prints(ARTICLE_MARKDOWN);
    run("(reflow @-) .dropped", article())
        .prints(r#"["Estuary Notes" "1" "Downloaded by a reader" "Estuary Notes" "2"]"#);
}

#[test]
fn markdown_keeps_text_as_text() {
    let text = r"So [a](b) <i>&amp; `c` _d_ \\ | # ~~e~~";
    let ran = run("reflow @- --markdown", pdf(&[column((72, 100), text)]));
    let texts = Parser::new_ext(ran.output(), Options::all()).filter_map(|event| match event {
        Event::Text(text) => Some(text.into_string()),
        _ => None,
    });
    assert_eq!(
        texts.collect::<String>(),
        "So [a](b) <i>&amp; `c` _d_ \\ | # ~~e~~"
    );
}

#[test]
fn blocks_have_kinds_and_pages() {
    let ran = reckon(&["--json", "-e", "reflow @-"])
        .stdin(article())
        .run();
    let result: serde_json::Value = serde_json::from_str(ran.output()).unwrap();
    let blocks = result["blocks"].as_array().unwrap();
    let label = |block: &serde_json::Value| {
        format!("{}:{}", block["page"], block["kind"].as_str().unwrap())
    };
    assert_eq!(
        blocks.iter().map(label).collect::<Vec<_>>().join(" "),
        "1:heading 1:paragraph 1:footnote 2:caption 2:row 2:row 2:row 2:heading 2:heading 2:paragraph 2:item 2:item"
    );
    assert_eq!(blocks[5]["text"], "Spring 4.8 31");
    assert_eq!(
        blocks[5]["cells"],
        serde_json::json!(["Spring", "4.8", "31"])
    );
}

#[test]
fn pages_are_picked_and_their_heads_still_go() {
    run(
        "(reflow @- --pages 2) dup .answer 0 nth swap .dropped",
        article(),
    )
    .prints("Table 1. Flour by the tide.\n[\"Estuary Notes\" \"2\"]");
    run("reflow @- --pages 3-", article()).fails("ends at page 2");
    run("reflow @- --pages 2-1", article()).fails("such as `3` or `3-7`");
    run("reflow @- --pages 2-3", b"One.\x0cTwo.\x0c\x0cFour.".into()).prints("Two.");
}

#[test]
fn a_saved_result_needs_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let code = "(reflow @- --markdown) -> paper\nsave kept.rpn";
    reckon(&["-e", code])
        .within(&folder)
        .stdin(article())
        .run()
        .prints("");
    reckon(&["-q", "-e", "load kept.rpn\npaper .answer len"])
        .within(&folder)
        .run()
        .prints(&ARTICLE_MARKDOWN.lines().count().to_string());
}

#[test]
fn the_picture_numbers_the_paragraphs() {
    let folder = tempfile::tempdir().unwrap();
    let text = || b"a <b>    c\nd        e".to_vec();
    for (command, input) in [
        ("reflow", article()),
        ("reflow", text()),
        ("columns", text()),
    ] {
        reckon(&[
            "-e",
            &format!("{command} @- --svg {command}{}.svg", input.len()),
        ])
        .within(&folder)
        .stdin(&input)
        .run()
        .output();
        let svg =
            std::fs::read_to_string(folder.path().join(format!("{command}{}.svg", input.len())))
                .unwrap();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let texts: Vec<&str> = svg.descendants().filter_map(|node| node.text()).collect();
        assert!(texts.contains(&"1") && texts.iter().any(|text| text.contains("<b>")));
    }
}

#[test]
fn letters_are_spelt_as_they_are_read() {
    reads(show("U", 10, (72, 100), r"\001ne"), "fine");
    reads(
        "BT /U 10 Tf 72 700 Td [(caf\\002) 600 (e)] TJ ET".into(),
        "café",
    );
    reads(
        "BT /U 10 Tf 72 700 Td [(cafe) 600 (\\002s)] TJ ET".into(),
        "cafés",
    );
    reads(
        show("U", 10, (72, 100), r"It is only a tempo\006")
            + &show("U", 10, (72, 112), "rary cure."),
        "It is only a temporary cure.",
    );
    reads(
        show("U", 10, (72, 100), r"\005\004 12 \004\003"),
        "אב 12 בג",
    );
    reads(
        show("U", 10, (72, 100), r"the word \005\004\003 is Hebrew"),
        "the word אבג is Hebrew",
    );
    reads(
        format!(
            "/Span<</ActualText(six)>>BDC {} EMC",
            show("R", 10, (72, 100), "6")
        ),
        "six",
    );
    reads(
        "BT /S 10 Tf 3 Tc 72 700 Td (SPACED OUT) Tj ET".into(),
        "SPACED OUT",
    );
}

#[test]
fn a_doubled_layer_comes_out_once() {
    let line = show("S", 10, (72, 100), "All is still.");
    reads(line.repeat(2), "All is still.");
    reads(format!("{line} 1 0 0 1 0.4 0.4 cm {line}"), "All is still.");
    reads(
        format!("{line} 3 Tr {}", show("R", 9, (70, 102), "A11 is sti11.")),
        "All is still.",
    );
    reads(format!("3 Tr {line}"), "All is still.");
}

#[test]
fn a_long_file_reads_as_its_pages_do() {
    // Enough pages to be shared among the cores, with a paragraph across every turn.
    let page = |number: u32| {
        let word = "x".repeat(number as usize % 7 + 1);
        column(
            (72, 400),
            &format!(
                "ends here on page {number:03} with {word}.\n\nThe next one starts here and it goes on and\non until the foot of the page, and then it"
            ),
        )
    };
    let found = read(pdf(&(1..=120).map(page).collect::<Vec<_>>()))
        .unwrap()
        .reading
        .paragraphs;
    assert_eq!(found.len(), 121);
    for (number, paragraph) in (2..=120).zip(&found[1..]) {
        assert!(
            paragraph.contains(&format!("and then it ends here on page {number:03}")),
            "{paragraph}"
        );
    }
}

#[test]
fn a_page_on_its_side_is_turned() {
    reads(
        format!(
            "0 1 -1 0 792 0 cm {}",
            column(
                (72, 300),
                "The pond fills twice a day and\nis shut in by gates."
            )
        ),
        "The pond fills twice a day and is shut in by gates.",
    );
}

#[test]
fn columns_are_read_in_order_however_the_file_draws_them() {
    let expected: Vec<&str> = ARTICLE_PARAGRAPHS
        .lines()
        .filter(|line| line.ends_with('.') && line.is_ascii() && !line.contains(['(', ')']))
        .take(5)
        .collect();
    let options = textwrap::Options::new(36)
        .initial_indent("   ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines: Vec<String> = expected
        .iter()
        .flat_map(|text| textwrap::wrap(text, &options))
        .map(String::from)
        .collect();
    let rows = lines.len().div_ceil(2) as u32;
    type SortKey = fn(u32, u32) -> (u32, u32);
    let orders: [SortKey; 4] = [
        |column, row| (column, row),
        |column, row| (1 - column, row),
        |column, row| (row, column),
        |column, row| (column, 100 - row),
    ];
    for order in orders {
        let mut placed: Vec<(u32, &String)> = (0..).zip(&lines).collect();
        placed.sort_by_key(|(at, _)| order(at / rows, at % rows));
        let draw = |&(at, line): &(u32, &String)| {
            column((72 + 234 * (at / rows), 60 + 12 * (at % rows)), line)
        };
        reads(placed.iter().map(draw).collect(), &expected.join(" ¶ "));
    }
}

#[test]
fn a_scan_a_locked_file_and_a_damaged_one_each_say_so() {
    run("reflow @-", pdf(&["0 0 612 792 re f".into()])).fails("a scan needs OCR");
    let key = "ab".repeat(32);
    let lock = format!("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>");
    run("reflow @-", assemble(&[stream("", "")], &[], &lock)).fails("locked with a password");
    run("reflow @-", b"%PDF-1.7\nnothing more".into()).fails("this PDF is damaged");
    run("reflow @-", article()[..1500].into()).fails("its end is missing");
    let unpackable = stream("/Filter/FlateDecode", &"~".repeat(100));
    run(
        "reflow @-",
        assemble(
            &[stream("", &column((72, 100), "One.")), unpackable],
            &[],
            "",
        ),
    )
    .fails("page 2 of this PDF is damaged");
    run("reflow @- \"more\"", article()).fails("read by itself");
    run("columns @-", article()).fails("use `reflow`");
}

#[test]
fn forms_that_draw_each_other_are_refused() {
    let form = stream(
        "/Subtype/Form",
        &format!("{}() Tj {}", " ".repeat(100_000), "/X Do ".repeat(9)),
    );
    run(
        "reflow @-",
        assemble(&[stream("", "/R 9 Tf /X Do")], &[form], ""),
    )
    .fails("past the limit");
}

#[test]
fn a_decompression_bomb_ends_only_its_own_process() {
    // Each pass of the run-length filter makes 128 bytes of every two.
    let filters = format!("/Filter[/ASCIIHexDecode{}]", "/RunLengthDecode".repeat(7));
    let end_marks = (1..7).fold("80".to_owned(), |inner, _| {
        format!("{:02x}{inner}80", inner.len() / 2 - 1)
    });
    let bomb = assemble(&[stream(&filters, &format!("8181{end_marks}>"))], &[], "");
    run("reflow @-", bomb.clone()).fails("past the limits on memory and time");
    run("reflow @- --timeout 0.05", bomb).fails("timeout");
}

#[test]
fn a_damaged_file_or_table_never_panics_the_layout() {
    let (file, mut read_count) = (article(), 0);
    let table = pdf::extract(file.clone(), 1..=2).unwrap();
    for seed in 0..150 {
        let mut random = Seeded::new(seed);
        let mut damage = |bytes: &[u8]| {
            let mut bytes = bytes.to_vec();
            let digits: Vec<usize> = (0..bytes.len())
                .filter(|&at| bytes[at].is_ascii_digit())
                .collect();
            for _ in 0..1 + seed % 20 {
                bytes[digits[random.below(digits.len())]] = b"0123456789-"[random.below(11)];
            }
            bytes
        };
        read_count += usize::from(read(damage(&file)).is_some());
        if let Ok(document) = Document::parse(str::from_utf8(&damage(table.as_bytes())).unwrap()) {
            reflow::read_pdf(&document, 1..=9, Heads::Keep, &mut patient).unwrap();
        }
    }
    assert!(read_count > 30, "{read_count}");
}
