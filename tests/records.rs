//! The words `csv`, `records` and `sheet`, and the streams under them.

mod common;

use std::fs;
use std::io::Read;

use common::{quiet, reckon};
use reckon::input::{Field, LineStream, Preferences, RecordStream, Rows, write_cell};
use reckon::solvers::Seeded;

/// Runs `code` on the text of a file.
fn on_file(file: &str, code: &str) -> common::Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("t.csv"), file).unwrap();
    reckon(&["-e", &code.replace('@', "\"t.csv\" read")])
        .within(&folder)
        .run()
}

#[test]
fn every_spelling_of_a_table_gives_the_same_records() {
    for file in [
        "item,price\nnuts,1200.5\nfigs,\nrent,-3\n",
        "\u{feff}item;price\r\nnuts;1.200,50 €\r\n;\r\nfigs;\r\nrent;−3,00 €",
        "Export, May\nitem,price\nnuts,\"$1,200.50\"\nfigs\nrent,($3.00)\n",
        "Account;Ann\nBalance;12\n\nitem;price;\nnuts;1 200,5;\nfigs;;\nrent;3-;\n",
        "sep=|\nitem|price\nnuts|1'200.5\nitem|price\nfigs|\nrent|-3\n",
        "# prices\nPrices\t\n\n\"item\"\t price \nnuts\t1200,5\n figs \t \nrent\t-3\n",
        "Prices,Prices\nitem,price\nnuts,1.2005e3\nfigs,\nrent,-3\n",
    ] {
        let wanted = r#"[[item: "nuts", price: 1200.5] [item: "figs", price: null] [item: "rent", price: -3]]"#;
        assert_eq!(on_file(file, "@ records").output(), wanted, "{file}");
    }
}

#[test]
fn a_column_has_one_kind() {
    for (cells, wanted) in [
        ("01234\n98765", r#"["01234" "98765"]"#),
        ("1\nN/A", r#"["1" "N/A"]"#),
        ("$1\n€2", r#"["$1" "€2"]"#),
        ("15%\n7.5%", "[0.15 0.075]"),
        ("9,99\n8,50", "[9.99 8.5]"),
        ("1.234\n2.500", "[1.234 2.5]"),
        ("\"1,234\"\n\"1,23,456.5\"", "[1234 123456.5]"),
        ("12345678901234567890.5", "[12345678901234567890.5]"),
    ] {
        on_file(&format!("x\n{cells}"), "@ records map { values last }").prints(wanted);
    }
    let days = "@ records map { .x str }";
    on_file("x\n03/04/2024\n13/04/2024", days).prints(r#"["2024-04-03" "2024-04-13"]"#);
    on_file("a,a,,\n1,2,3,", "@ records").prints(r#"[[a: 1, "a 2": 2, "column 3": 3]]"#);
    on_file("id,kg\n,(kg)\n1,2\nTotal,2", "@ records").prints("[[id: 1, kg: 2]]");
    on_file("id,kg\nUsed,1\nTotal,2", "@ records len").prints("2");
    on_file("", "@ records").prints("[]");
}

#[test]
fn a_column_with_two_readings_needs_a_setting() {
    let (amounts, days) = ("n;x\na;7\nb;1,234\n", "n;x\na;03/04/2024\n");
    on_file(amounts, "@ records").fails_at("t.csv:3:3", "in column `x`, `1,234`");
    on_file(days, "@ records").fails_at("t.csv:2:3", "set dates");
    for (file, setting, wanted) in [
        (amounts, "decimal point", r#"["7" "1234"]"#),
        (amounts, "decimal comma", r#"["7" "1.234"]"#),
        (days, "dates dmy", r#"["2024-04-03"]"#),
        (days, "dates mdy", r#"["2024-03-04"]"#),
    ] {
        on_file(file, &format!("set {setting}\n@ records map {{ .x str }}")).prints(wanted);
    }
}

#[test]
fn a_malformed_row_is_pointed_at() {
    on_file("a,b\n1,2\n3,4,5\n", "@ records").fails_at("t.csv:3:5", "under no column");
    on_file("a,b\n1,\"2\n3,4\n", "@ records").fails_at("t.csv:2:3", "never closed");
    on_file("a,b\n\"1\"x,2\n", "@ csv").fails_at("t.csv:2:1", "end of its cell");
    on_file("1,2\n3,4\n", "@ records").fails("no header");
}

#[test]
fn the_three_kinds_of_workbook_read_alike() {
    let [xls, ods] =
        ["xls", "ods"].map(|kind| quiet(&format!("\"tests/partitions/books/rules.{kind}\" sheet")));
    assert_eq!(xls.output(), ods.output());
    assert!(
        xls.output()
            .contains("\n\ntier,order total,since,discount\ngold,<100,2024-03-01,5%\ngold,>=100,")
    );
    quiet("\"examples/data/discounts.xlsx\" sheet records map { values last }")
        .prints("[0.05 0.125 0 0.07 0]");
    quiet("\"LICENSE\" sheet").fails("not an .xlsx");
}

/// Gives out a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], Seeded);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(1 + self.1.below(40));
        self.0.read(&mut buffer[..length])
    }
}

#[test]
fn random_cells_are_read_back_whole_and_streamed() {
    let random = &mut Seeded::new(1);
    let pieces = [
        "a",
        "é",
        "\"",
        ",",
        ";",
        "\n",
        "\r\n",
        " ",
        "long enough to fill a block",
    ];
    let mut cell = || {
        format!(
            "x{}x",
            String::from_iter((0..random.below(5)).map(|_| pieces[random.below(9)]))
        )
    };
    let rows: Vec<[String; 3]> = (0..1500).map(|_| [cell(), cell(), cell()]).collect();
    let mut text = String::from("a,b,c\n");
    for (cell, end) in rows.iter().flatten().zip([",", ",", "\r\n"].iter().cycle()) {
        write_cell(&mut text, cell, b',');
        text.push_str(end);
    }
    let trickle = || Trickle(text.as_bytes(), Seeded::new(2));
    let mut whole = Rows::new(&text);
    whole.next_row().unwrap();
    let mut stream = RecordStream::new("t", trickle(), Preferences::default()).unwrap();
    for row in &rows {
        assert!(whole.next_row().unwrap().unwrap().cells().eq(row));
        assert!(stream.advance().unwrap());
        for (column, cell) in row.iter().enumerate() {
            assert_eq!(stream.field(column).unwrap(), Field::Text(cell));
        }
    }
    assert!(whole.next_row().unwrap().is_none() && !stream.advance().unwrap());
    let mut lines = LineStream::new("t", trickle());
    for line in text.lines().map(Some).chain([None]) {
        assert_eq!(lines.next_line().unwrap(), line);
    }
}

#[test]
fn a_late_value_that_contradicts_the_first_rows_is_an_error() {
    let text = format!("n,x\n{}b,N/A\n", "a,1.5\n".repeat(20_000));
    let mut stream = RecordStream::new("t", text.as_bytes(), Preferences::default()).unwrap();
    let error = loop {
        assert!(stream.advance().unwrap());
        if let Err(error) = stream.field(1) {
            break error;
        }
    };
    assert!(error.message.contains("in column `x`, `N/A`"));
    assert_eq!(error.excerpt.as_ref().unwrap().first_line, 20_002);
}

#[test]
fn an_endless_line_is_refused() {
    let error = LineStream::new("t", std::io::repeat(b'x'))
        .next_line()
        .unwrap_err();
    assert!(error.is_limit);
}
