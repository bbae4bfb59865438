//! Decision tables as people save and type them.

use reckon::solvers::Seeded;
use reckon::solvers::partitions::{DecimalMark, Error, Form, Options, Table, Verdict};
use reckon::solvers::patient;

use crate::{cases, solve};

fn table(inputs: Option<&str>) -> Options<'_> {
    Options {
        form: Form::Table { inputs },
        ..Options::default()
    }
}

fn gaps(text: &str, options: &Options) -> Vec<String> {
    let (table, check, gaps) = solve(text, options);
    assert!(
        check.overlaps.pairs.is_empty() && check.empty.is_empty(),
        "{text}"
    );
    let gaps = gaps.found.iter().map(|gap| table.constraints(&gap.region));
    gaps.map(|gap| gap.to_lowercase()).collect()
}

/// The text at fault, and the message.
fn fault<'t>(text: &'t str, options: &Options) -> (&'t str, String) {
    match Table::read(text, options, &mut patient) {
        Err(Error::Invalid(_, error)) => (&text[error.span.clone()], error.to_string()),
        other => panic!("{text} gave {other:?}"),
    }
}

const SPELLINGS: &[&str] = &[
    "price,tier\n<1234.5,gold\n>1234.5,gold\n-,!=gold\n",
    "\u{FEFF}price,tier\r\n<1234.5,gold\r\n>1234.5,gold\r\n,!=gold",
    "price,tier\r<1234.5,gold\r>1234.5,gold\r*,<>gold\r",
    "price\ttier\n<1234,5\tgold\n>1234,5\tgold\n\t≠ gold\n",
    "price;tier\n<1.234,5;gold\n>1\u{a0}234,50;gold\n–;!=gold\n;\n;\n",
    "sep=;\nprice;tier\n<1234,5;gold\n>1234,5;gold\n-;!=gold\n",
    "\"price\",\"tier\"\n\"<1,234.5\",\"gold\"\n\">$1,234.50\",\"\"\"gold\"\"\"\n\"-\",\"!=gold\"\n",
    "Prices, as of May\n\nPRICE ; Tier ;\n < 1234,5 ; GOLD ;\n\n> 1.2345e3;Gold;\n - ; != gold;\n",
    "Price list,\n,\nprice,tier\n(..1234.5),gold\n,\n]1234.5..[,gold\n-,!=gold\n",
    "Exported by:,Ann\nOn,2024-01-05\n\nprice,tier\n<1234.5,gold\n>1234.5,ｇｏｌｄ\n-,!=gold\n",
    "Draft,internal\n\nprice,tier\n≤1234.5 and ≠1234.5,gold\n≥1234.5 !=1234.5,gold\n-,!=gold\n",
    "price,tier\n\u{FEFF}\"<1234.5\",\"gold\"\n>1234.5,gold\n-,!=gold\n",
    "sep=,\n\u{FEFF}Prices,\"\"\n\nprice,tier\n<1234.5,gold\n>1234.5,gold\n-,!=gold\n",
    "price,tier\n# cheap\n<1234.5,gold\n>１２３４.５,gold\n-,!=gold\n",
];

#[test]
fn every_spelling_of_a_table_has_the_same_gap() {
    for text in SPELLINGS {
        for inputs in [None, Some("price tier"), Some("TIER, Price")] {
            assert_eq!(
                gaps(text, &table(inputs)),
                ["price=1234.5 tier=gold"],
                "{text}"
            );
        }
    }
}

#[test]
fn rows_paste_back_in_the_spelling_of_their_table() {
    for text in SPELLINGS {
        let (table_read, _, gaps) = solve(text, &table(None));
        let row = table_read.row(&gaps.found[0].region).unwrap();
        let (_, check, _) = solve(&format!("{text}\n{row}"), &table(None));
        assert_eq!(check.verdict, Verdict::Ok, "{text}\n{row}");
    }
    let text = "note;kg\na;<=0,5\nb;>2,25";
    let (table, _, gaps) = solve(text, &table(Some("kg")));
    assert_eq!(table.row(&gaps.found[0].region).unwrap(), ";(0,5..2,25]");
}

#[test]
fn days_in_every_usual_spelling() {
    for [last, first] in [
        ["2024-02-28", "2024-03-01"],
        ["2024/02/28", "2024/3/1"],
        ["28.02.2024", "01.03.2024"],
        ["28/02/2024", "01/03/2024"],
        ["2/28/2024", "3/1/2024"],
        ["28 Feb 2024", "1 March 2024"],
        ["February 28, 2024", "01-MAR-2024"],
    ] {
        let text = format!("due;fee\n<={last};1\n{first}..9999-12-31;2");
        assert_eq!(
            gaps(&text, &table(Some("due"))),
            ["due=2024-02-29"],
            "{text}"
        );
    }
}

#[test]
fn names_and_choices_with_spaces_are_quoted() {
    let text = "Order Total,City\n<5,New York\n>=5,new  york\n<5,!=New York|O'Hare\n-,O'Hare";
    let wanted = "'order total'>=5 city!='new york'|'o''hare'";
    assert_eq!(gaps(text, &table(Some("order_total city"))), [wanted]);
    let rest = "'Order Total'<5\n'order total'>=5 city=\"New York\"|\"O'Hare\"";
    assert!(gaps(&format!("{wanted}\n{rest}"), &Options::default()).is_empty());
}

#[test]
fn a_rule_of_words_after_a_blank_row_is_no_header() {
    let (table, ..) = solve("tier,zone,fee\n\ngold,eu,free\n-,us,5\n", &table(None));
    assert_eq!((table.len(), table.axes()[0].name()), (2, "tier"));
}

#[test]
fn one_column_with_decimal_commas_is_not_two() {
    assert_eq!(gaps("price\n<9,99\n>9,99\n", &table(None)), ["price=9.99"]);
}

#[test]
fn a_doubtful_cell_is_named() {
    for (text, culprit, problem) in [
        (
            "kg;x\n<1,250;a\n",
            "1,250",
            "a fraction or grouped thousands",
        ),
        (
            "kg;x\n<1.250;a\n",
            "1.250",
            "a fraction or grouped thousands",
        ),
        ("kg,x\n\"1,5\",a\n", "1,5", "one number or two"),
        (
            "due,x\n<01/02/2024,a\n",
            "01/02/2024",
            "its day or its month first",
        ),
        (
            "due,x\n<2023-02-29,a\n",
            "2023-02-29",
            "not a number, a day or a word",
        ),
        ("age,x\n18-25,a\n", "18-25", "not a number, a day or a word"),
        ("age,x\n<5,a\n65+,b\n", "65+", "is not a number"),
        ("kg,x\n<5,a\n>=5 kg,b\n", "5 kg", "is not a number"),
        ("kg,x\n<5,a\nn/a,b\n", "n/a", "is not a number"),
        (
            "kg,x\n<5,a\n2024-01-01,b\n",
            "2024-01-01",
            "is not a number",
        ),
        ("fee,x\n<$5,a\n>=€5,b\n", "€5", "another currency"),
        ("tier,x\n#REF!,a\n", "#REF!", "a spreadsheet's error"),
        (
            "tier,x\n\"gold, tin\",a\n",
            "gold, tin",
            "one choice or several",
        ),
        ("tier,x\nAny,a\n", "Any", "any value"),
        ("tier,x\n<gold,a\n", "gold", "has no order"),
        ("kg,x\n[1..5,a\n", "", "`]` or `)`"),
        ("kg,x\n1...5,a\n", ".5", "a value after `..`"),
        ("kg,x\n<5,a\n<1,5,b\n", "b", "under no column's name"),
        ("kg,x\n<5,\"a\n<6,b\n", "\"", "never closed"),
        ("kg,KG\n<5,1\n", "KG", "two columns"),
        ("<5,a\n>=5,b\n", "<5,a", "no header"),
        ("", "", "no header"),
    ] {
        let (found, message) = fault(text, &table(None));
        assert_eq!(found, culprit, "{text}: {message}");
        assert!(message.contains(problem), "{text}: {message}");
    }
}

#[test]
fn a_doubt_is_settled_by_other_cells_or_by_an_option() {
    let text = "kg;x\n<1,250;a\n>1,250;b\n";
    for (mark, gap) in [
        (DecimalMark::Comma, "kg=1.25"),
        (DecimalMark::Point, "kg=1250"),
    ] {
        let decimal = Some(mark);
        assert_eq!(
            gaps(
                text,
                &Options {
                    decimal,
                    ..table(Some("kg"))
                }
            ),
            [gap]
        );
    }
    assert_eq!(
        gaps("kg;x\n<1.250;a\n>1250,0;b\n", &table(Some("kg"))),
        ["kg=1250"]
    );
    assert_eq!(
        gaps("kg\tx\n<1.250\ta\n>1.250\tb\n", &table(Some("kg"))),
        ["kg=1.25"]
    );
    let domain = "band=text";
    assert_eq!(
        gaps(
            "band\n18-25",
            &Options {
                domain,
                ..table(None)
            }
        ),
        ["band!=18-25"]
    );
}

#[test]
fn a_long_table_with_line_breaks_in_its_cells_is_read_whole() {
    let row = |n| format!("{n},\"{}\n{}\"\n", "x".repeat(40), "y".repeat(400));
    let rows: String = (0..2000).filter(|&n| n != 1500).map(row).collect();
    let domain = "n=0..1999";
    let options = Options {
        domain,
        ..table(Some("n"))
    };
    assert_eq!(gaps(&format!("n,note\n{rows}"), &options), ["n=1500"]);
}

/// Whatever is read must be solved without a panic, and its gaps must be read back.
#[test]
fn damaged_texts_are_refused_or_solved() {
    let pieces = [
        "..",
        "|",
        "!=",
        "<",
        "≥",
        "[",
        ")",
        "'",
        "\"",
        ",",
        ";",
        "\n",
        "\r",
        " ",
        "-",
        ".",
        "0",
        "é",
        "1e400",
        "1e-9",
        "2020-02-29",
        "0001-01-01",
        " and ",
        "\u{a0}",
        "…",
        "#",
        "=",
        "\t",
        "€",
    ];
    let lines = "a>3 tier=gold|tin\nday=[2020-01-01..2021-01-01) price!=1.5 a<=3";
    let random = &mut Seeded::new(1);
    let count = cases(4000);
    for _ in 0..count {
        let choice = random.below(SPELLINGS.len() * 2);
        let domain = ["", "price=[0.0..2000) tier=gold|tin", "price=int"][random.below(3)];
        let mut texts = [SPELLINGS.get(choice).unwrap_or(&lines), domain].map(String::from);
        for _ in 0..1 + random.below(3) {
            let text = &mut texts[random.below(6) / 5];
            let start = text.floor_char_boundary(random.below(text.len() + 1));
            let end = text.floor_char_boundary(start + random.below(4));
            text.replace_range(start..end, pieces[random.below(pieces.len())]);
        }
        let [text, domain] = &texts;
        let form = if choice < SPELLINGS.len() {
            table(None).form
        } else {
            Form::default()
        };
        let options = Options {
            form,
            domain,
            ..Options::default()
        };
        if Table::read(text, &options, &mut patient).is_err() {
            continue;
        }
        let (table, check, gaps) = solve(text, &options);
        let _ = (
            table.map(),
            table.axes().iter().map(|axis| axis.domain()).max(),
        );
        if check.verdict != Verdict::Incomplete || table.is_empty() {
            continue;
        }
        let mut mended = text.clone();
        for gap in gaps.found.iter().map(|gap| &gap.region) {
            assert!(!table.witness(gap).is_empty());
            mended = mended + "\n" + &table.row(gap).unwrap_or_else(|| table.constraints(gap));
        }
        assert_eq!(
            solve(&mended, &options).1.verdict,
            Verdict::Ok,
            "{mended}\n{domain}"
        );
    }
}

#[test]
fn percentages_are_numbers_and_their_gaps_paste_back() {
    let text = "ltv;band\n<0;-\n0..60 %;-\n(60%..79,5%];-\n>85%;-\n";
    let options = table(Some("ltv"));
    assert_eq!(gaps(text, &options), ["ltv>79.5% ltv<=85%"]);
    let (table, _, found) = solve(text, &options);
    let mended = text.to_string() + &table.row(&found.found[0].region).unwrap();
    assert_eq!(solve(&mended, &options).1.verdict, Verdict::Ok);

    let whole = Options {
        domain: "ltv=0..100%",
        ..options
    };
    assert_eq!(gaps("ltv\n<=60%\n61%..99%\n", &whole), ["ltv=100%"]);
}

#[test]
fn percentages_do_not_mix_with_bare_numbers() {
    assert_eq!(fault("ltv\n<=0.5\n>0.5%\n", &table(None)).0, "0.5%");
    assert_eq!(fault("ltv\n<=50%\n>0.5\n", &table(None)).0, "0.5");
    let fractions = Options {
        domain: "ltv=0.0..1.0",
        ..table(None)
    };
    assert_eq!(fault("ltv\n<=60%\n", &fractions).0, "60%");
    let mixed = Options {
        domain: "ltv=5%..1",
        ..table(None)
    };
    assert!(Table::read("ltv\n<=60%\n", &mixed, &mut patient).is_err());
}
