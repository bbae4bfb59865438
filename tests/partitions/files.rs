//! DMN models, workbooks and Markdown, and the cells that they hold, through the binary.

use std::fs;
use std::io::Write;

use crate::common::{Ran, quiet, reckon};

/// Runs `code` beside a file.
fn beside(name: &str, content: impl AsRef<[u8]>, code: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    reckon(&["-q", "-e", code]).within(&folder).run()
}

/// The answer and the gaps of a table of one column, whose cells have ` / ` between them.
fn column(cells: &str, options: &str) -> Ran {
    let rows = cells
        .split(" / ")
        .map(|cell| format!("\"{}\",1\n", cell.replace('"', "\"\"")));
    let code = format!(
        "(partitions @t.csv --inputs x {options}) -> r\n[r.answer r.gaps] flatten \" \" join"
    );
    beside(
        "t.csv",
        format!("x,out\n{}", String::from_iter(rows)),
        &code,
    )
}

#[test]
fn cells_in_feel_and_in_phrases() {
    for (cells, wanted) in [
        (r#""a","b" / not("a","b")"#, "OK"),
        (r#""a,b" / "a""#, "INCOMPLETE x!='a,b'|a"),
        (r#""1.1" / "1.10""#, "INCOMPLETE x!='1.1'|'1.10'"),
        ("<10,>50 / [10..50)", "INCOMPLETE x=50"),
        ("<10 or >50 / not(<10, >50)", "OK"),
        ("true / FALSE", "OK"),
        ("true", "INCOMPLETE x=false"),
        ("null / <5 / >5", "INCOMPLETE x=5"),
        ("not(null) / null", "OK"),
        ("<5 / >=5, null", "OK"),
        (
            r#"<date("2024-01-01") / >@"2024-01-01""#,
            "INCOMPLETE x=2024-01-01",
        ),
        (
            r#"<time("08:30:00") / 9:00..24:00"#,
            "INCOMPLETE x>=08:30:00 x<09:00:00",
        ),
        (
            r#"<=duration("PT36H") / >duration("P2D")"#,
            "INCOMPLETE x>P1DT12H x<=P2D",
        ),
        (
            r#"<=duration("P1Y") / >=duration("P14M")"#,
            "INCOMPLETE x=P1Y1M",
        ),
        (
            r#"<date and time("2024-01-01T01:00:00+01:00") / >=2024-01-01T00:00:00Z"#,
            "OK",
        ),
        ("gold / not gold", "OK"),
        ("gold or silver / not gold / gold", "OVERLAP"),
        ("gold, silver / !=gold|silver", "OK"),
        ("gold / silver / Otherwise", "OK"),
        ("<5 / otherwise", "OK"),
        ("'not sure' / sure", "INCOMPLETE x!='not sure'|sure"),
        ("100,200 / not(100, 200)", "OK"),
        ("100,200 / <100,200 / >100200", "OK"),
        ("<5 / >= Limit", "UNCHECKED"),
        (r#"starts with(?, "a")"#, "UNCHECKED"),
    ] {
        assert_eq!(column(cells, "").output(), wanted, "{cells}");
    }
    for (cells, problem) in [
        ("100,200 / 300", "one number or two"),
        ("not sure / yes", "or a negation"),
        ("black or white / red", "one choice or several"),
        (
            "a / otherwise / b / otherwise",
            "which values it leaves out",
        ),
        (
            r#"<duration("P1D") / >=duration("P1M")"#,
            "is not a duration",
        ),
        (r#"<time("08:00:00") / >=time("08:00:00Z")"#, "time zone"),
    ] {
        column(cells, "").fails(problem);
    }
    column("not sure / yes", "--domain \"x='not sure'|yes\"").prints("OK");
    column("a / otherwise / b / otherwise", "--policy first").prints("MASKED");
}

#[test]
fn a_row_of_units_is_no_rule() {
    let check = |row: &str| {
        quiet(&format!(
            r#"partitions "weight,price\n{row}\n<=2,4.90\n>2,9.90" --inputs weight"#
        ))
    };
    for row in [",$", "kg,EUR", "(kg),€/month", "-,%"] {
        assert_eq!(check(row).output(), "OK", "{row}");
    }
    check(",each parcel").fails("may be a rule for every input");
    check("-,free").prints("OVERLAP");
    check(",0").prints("OVERLAP");
}

#[test]
fn outputs_decide_under_any_and_priority() {
    let check = |options| {
        quiet(&format!(
            r#"partitions "id,kg,fee,note\n1,<5,1.0,a\n2,<9,1,b\n3,>=9,2,c" --inputs kg {options}"#
        ))
    };
    check("--policy any").prints("OK");
    check("--policy any --outputs note").prints("OVERLAP");
    check("--policy priority").fails("needs the order");
    check("--policy priority --outputs note --domain note=b|a|c").prints("MASKED");
    check("--policy priority --domain fee=1|3").fails("`2` is not among the results");
    check("--policy frist").fails("first");
    quiet(r#"partitions "n<1" --policy any"#).fails("constraints have none");
}

#[test]
fn a_markdown_table_is_found_among_prose() {
    let notes = "# Fees\n\n| Who | When |\n|---|---|\n| Ann | May |\n\nSee | this.\n\n\
                 tier | **kg** | fee\n:--|--:|--\n`gold\\|tin` | &lt;5 | 1\n\"gold\",\"tin\" | >=5 | 2\n- | - | 3\n\nThe end.\n";
    let code = r#"(partitions @n.md --inputs "tier kg" --policy first) -> r  r.answer r.lines"#;
    beside("n.md", notes, code).prints("OK\n[11 12 13]");
    let code = r#"(partitions @n.md --inputs "tier kg") .rows"#;
    beside("n.md", notes.replace("- | - | 3\n", ""), code).prints(r#"["| !=gold\\|tin | - |  |"]"#);
    beside("n.md", "No table.\n", "partitions @n.md").fails("has no table");
}

#[test]
fn the_three_kinds_of_workbook_give_one_verdict() {
    for kind in ["xlsx", "xls", "ods"] {
        let call = format!("partitions @tests/partitions/books/rules.{kind}");
        let code = format!(r#"({call} --inputs "tier, order total") -> r  r.name r.gaps r.lines"#);
        quiet(&code).prints("Rules\n[\"tier=silver 'order total'=250\"]\n[4 5 6 7 8]");
        quiet(&format!("({call} --inputs since) .overlaps 0 nth")).prints("[0 3]");
        quiet(&format!("{call} --sheet Rates")).fails("`Rules`");
    }
    let uncalculated = "partitions @tests/partitions/books/rules.xlsx --sheet weights --inputs kg";
    quiet(uncalculated).fails_at("rules.xlsx[Weights]:3:1", "#UNCALCULATED!");
}

fn archive(name: &str, chunks: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    writer
        .start_file(name, zip::write::SimpleFileOptions::default())
        .unwrap();
    chunks
        .into_iter()
        .for_each(|chunk| writer.write_all(chunk.as_ref()).unwrap());
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_past_a_limit_is_refused() {
    let repeated = "<d><body><spreadsheet><table><table-row number-rows-repeated='1000000'>\
                    <table-cell number-columns-repeated='16000'><p>x</p></table-cell></table-row></table></spreadsheet></body></d>";
    beside(
        "b.ods",
        archive("content.xml", [repeated]),
        "partitions @b.ods",
    )
    .fails("20,000,000 cells");
    beside(
        "b.xlsx",
        archive("notes.txt", ["hello"]),
        "partitions @b.xlsx",
    )
    .fails("cannot read this workbook");
}

#[test]
#[ignore = "needs an optimised build"]
fn a_workbook_that_unpacks_too_far_is_refused() {
    let bomb = archive("content.xml", std::iter::repeat_n(vec![b' '; 1 << 20], 257));
    beside("b.ods", bomb, "partitions @b.ods").fails("256 MiB");
}

/// A model of one table with one input `x`, whose cells have ` / ` between them.
fn model(before: &str, input: &str, cells: &str) -> String {
    let rule = |cell| {
        format!(
            "<d:rule><d:inputEntry><d:text><![CDATA[{cell}]]></d:text></d:inputEntry><d:outputEntry/></d:rule>\n"
        )
    };
    let rules = String::from_iter(cells.split(" / ").map(rule));
    format!(
        "<d:definitions xmlns:d='http://www.omg.org/spec/DMN/20151101/dmn.xsd'>{before}\n<d:decision name='Fee'>\
         <d:decisionTable><d:input>{input}</d:input><d:output/>\n{rules}</d:decisionTable></d:decision></d:definitions>"
    )
}

#[test]
fn a_model_gives_its_columns_their_domains() {
    let types = r#"<d:itemDefinition name='tTier'><d:typeRef>feel:string</d:typeRef><d:allowedValues><d:text>"a","b"</d:text></d:allowedValues></d:itemDefinition>
        <d:itemDefinition name='tLoop'><d:typeRef>tLoop</d:typeRef></d:itemDefinition>
        <d:itemDefinition name='tWho'><d:itemComponent name='tier'><d:typeRef>tns:tTier</d:typeRef></d:itemComponent></d:itemDefinition>
        <d:inputData name='who'><d:variable name='who' typeRef='tWho'/></d:inputData>"#;
    let typed = |name| {
        format!("<d:inputExpression typeRef='{name}'><d:text>x</d:text></d:inputExpression>")
    };
    let allowing = |values| {
        typed("number") + &format!("<d:inputValues><d:text>{values}</d:text></d:inputValues>")
    };
    for (input, cells, wanted) in [
        (typed("tTier"), r#""a" / "b""#, "OK"),
        (typed("tTier"), r#""a","b" / "A""#, "EMPTY"),
        (
            "<d:inputExpression><d:text>who.tier</d:text></d:inputExpression>".into(),
            r#""a""#,
            "INCOMPLETE who.tier=b",
        ),
        (typed("string"), r#""a" / "A" / not("a","A")"#, "OK"),
        (
            typed("string"),
            r#""null" / null / not("null", null)"#,
            "OK",
        ),
        (typed("boolean"), "true", "INCOMPLETE x=false"),
        (typed("integer"), "<=1 / >=2", "OK"),
        (typed("number"), "<=1 / >=2", "INCOMPLETE x>1 x<2"),
        (typed("tLoop"), "100,200 / not(100,200)", "OK"),
        (allowing("[0..5], [10..20]"), "<=5 / >=10", "OK"),
        (allowing("[0..5], null"), "<=5", "INCOMPLETE x=null"),
        (allowing("[0..top]"), "<=5", "UNCHECKED"),
        (typed("number"), "<5 / >=limit", "UNCHECKED"),
        (typed("number"), r#"<5 / "five""#, "UNCHECKED"),
        (typed("string"), r#""a" / others"#, "UNCHECKED"),
    ] {
        let code = "(partitions @m.dmn) -> r\n[r.answer r.gaps] flatten \" \" join";
        assert_eq!(
            beside("m.dmn", model(types, &input, cells), code).output(),
            wanted,
            "{input} {cells}"
        );
    }
    let variable = model("", &typed("number"), "<5 / >=limit");
    assert!(
        beside("m.dmn", variable, "(partitions @m.dmn) .unchecked")
            .output()
            .starts_with("rule 2, column `x`: `>=limit`")
    );
    let default = model("", &typed("number"), "<5").replace(
        "<d:output/>",
        "<d:output><d:defaultOutputEntry><d:text>0</d:text></d:defaultOutputEntry></d:output>",
    );
    beside("m.dmn", default, "partitions @m.dmn").prints("OK");
    beside(
        "m.dmn",
        model("", &typed("number"), "<=1 / >=2"),
        "partitions @m.dmn --domain x=int",
    )
    .prints("OK");
}

#[test]
fn a_model_has_a_result_for_each_table() {
    let call = "partitions @examples/data/loan.dmn";
    quiet(&format!(
        "({call}) .tables map {{ -> t [t.name t.answer t.masked t.rows] }}"
    ))
    .prints(
        r#"[["Risk" "OK" [] []] ["Approval" "MASKED" [3] ["| \"medium\" | >10000 | false |"]]]"#,
    );
    quiet(&format!("{call} --decision risk")).prints("OK");
    quiet(&format!("{call} --decision Rate")).fails("`Risk`, `Approval`");
    quiet(&format!("{call} --policy first")).fails("does not go with a DMN model");
}

#[test]
fn xml_past_a_limit_is_refused() {
    let nested = |depth| model(&("<a>".repeat(depth) + &"</a>".repeat(depth)), "", "-");
    beside("m.dmn", nested(127), "partitions @m.dmn").prints("OK");
    beside("m.dmn", nested(128), "partitions @m.dmn").fails("nesting limit of 128");
    let entities = format!(
        "<?xml version='1.0'?><!DOCTYPE d [<!ENTITY a 'aa'>]>{}",
        nested(0)
    );
    beside("m.dmn", entities, "partitions @m.dmn").fails("DOCTYPE");
    beside("m.dmn", "<definitions>\n<a></b>", "partitions @m.dmn")
        .fails_at("m.dmn:2:4", "not well-formed");
    beside("m.dmn", "<definitions/>", "partitions @m.dmn").fails("no decision table");
}

#[test]
fn lines_and_verdicts_survive_save_and_load() {
    let folder = tempfile::tempdir().unwrap();
    let session = folder.path().join("s.rpn").display().to_string();
    for call in [
        "(partitions @examples/data/tickets.csv)",
        "(partitions @examples/data/routing.txt)",
        "(partitions @tests/partitions/books/rules.xlsx --sheet Rules)",
        "(partitions @examples/data/loan.dmn) .tables 0 nth",
        r#"(partitions 1 "a<=50\n\na>=51")"#,
    ] {
        let look = "[r.answer r.lines r.gaps] print";
        let before = quiet(&format!("{call} -> r\n{look}\nsave \"{session}\" --force"));
        quiet(&format!("load \"{session}\"\n{look}"))
            .prints(before.output().lines().next().unwrap());
    }
}
