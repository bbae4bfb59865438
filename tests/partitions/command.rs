//! The command, through the binary.

use std::fs;

use unicode_width::UnicodeWidthStr;

use crate::common::{quiet, reckon, script};

const DRAFT: &str = r#"partitions @examples/data/shipping-draft.csv --inputs "weight zone" --domain "weight=(0.0..1000.0] zone=home|europe|world""#;

#[test]
fn answers() {
    for (arguments, answer) in [
        // The first is TopCoder's example.
        (r#"2 {"a>3", "a<=3 b>5", "b<6 a<=3"}"#, "OK"),
        (r#"["A < 50" "a >= 50"] 3"#, "OK"),
        (r#"1 "a>100" "a>=0" "a>=0""#, "EMPTY"),
        (r#""a<=50" "a>=50 a<90""#, "OVERLAP"),
        (r#""t>=0 t<=30" "t>30""#, "INCOMPLETE"),
        (r#""t<0" "t>=0""#, "OK"),
        (r#""a<=50" "a>=51""#, "INCOMPLETE"),
        (r#""x<=50 kg<1" "x>=51" "x<51 kg>=1" --contest"#, "OK"),
        (r#""v='1.1'" "v='1.10'""#, "INCOMPLETE"),
        (r#""id='1.1'" "id='1.10'" --contest"#, "OVERLAP"),
        (r#""""#, "OK"),
        (r#""" """#, "OVERLAP"),
        ("[]", "INCOMPLETE"),
        (r#""a<5, b<5 # small\n\na<5 and b>=5\r\na>=5""#, "OK"),
        (r#""level<=40" "level>=40.01""#, "INCOMPLETE"),
        (r#""n<=40" "n>=40.01" --domain "N=int""#, "OK"),
        (r#""n=2.5" "n!=2.5" --domain "n=int""#, "EMPTY"),
        (r#""n<0" "n>=0" --domain "n=0..""#, "EMPTY"),
        (
            r#""big<=9007199254740992" "big>=9007199254740993""#,
            "INCOMPLETE",
        ),
        (r#""big<1e399" "big>=10e398""#, "OK"),
        (r#""day<=2020-01-31" "day>=2020-02-01""#, "OK"),
        (r#""tier=gold" "tier=silver""#, "INCOMPLETE"),
        (
            r#""tier=GOLD" "tier=silver" --domain "tier=gold|silver""#,
            "OK",
        ),
        (r#""town=Orléans" "TOWN=ORLE\u{301}ANS""#, "OVERLAP"),
        (r#""Net Kg,Fee\n<2,5\n>=2,8" --inputs "net kg""#, "OK"),
        (
            r#""Net Kg,n,Fee\n<2,1,5\n>=3,1,8" --inputs ["net kg" n] --domain [net_kg=3.. n=1]"#,
            "EMPTY",
        ),
        (
            r#""nn<2" "nn>=3" --domain "x=int # a comment\nnn=0|1|3""#,
            "OK",
        ),
        (r#""code=5|none" "code=5.0""#, "OVERLAP"),
        (
            r#""t,band\n<=20,low\n>=21,high" --table --inputs t"#,
            "INCOMPLETE",
        ),
        (r#""t,band" "<=20,low" ">20,high" --inputs t"#, "OK"),
    ] {
        assert_eq!(
            quiet(&format!("partitions {arguments}")).output(),
            answer,
            "{arguments}"
        );
    }
}

#[test]
fn every_field_is_filled_whatever_the_answer() {
    let fields = "-> r\nr.empty r.overlaps r.gaps r.witness r.rows r.lines";
    quiet(&format!(
        r#"(partitions 1 "a<=50 a>9" "a=3 a=4" "a>=50 a<90" "a=17") {fields}"#
    ))
    .prints("[1]\n[[0 2] [0 3]]\n[\"a<=9\" \"a>=90\"]\n\n[]\n[]");
    quiet(&format!("({DRAFT}) {fields}")).prints(
        "[]\n[[3 4]]\n[\"weight>2 weight<2.01 zone=home\" \"weight>5 weight<=30 zone=world\"]\n\
         weight=5 zone=europe\n[\"(2..2.01),home,\" \"(5..30],world,\"]\n[2 3 4 5 6 7]",
    );
    quiet(r#"(partitions 2 "a<50" "a>50") .witness"#).prints("a=50 b=0");
    quiet(r#"(partitions "zone=eu|other") .witness"#).prints("zone=other_");
}

#[test]
fn the_input_field_is_taken_back() {
    let options = r#"--domain "âge=0..120""#;
    for (arguments, options) in [
        ("@examples/data/routing.txt", ""),
        ("@examples/data/tickets.csv", options),
        (r#""" "a>3""#, ""),
        (r#"1 "a<=50" "a>=51""#, ""),
        ("2 []", ""),
        ("@examples/data/loan.dmn", ""),
        ("@examples/data/discounts.xlsx", ""),
        (r#""x;y\n<1,5;a""#, "--table"),
        ("--random 3 --size 200", ""),
    ] {
        quiet(&format!(
            "(partitions {arguments} {options}) -> first\nfirst.input -> input\n\
             (partitions $input {options}) -> again\n\
             [first.answer first.gaps first.overlaps] [again.answer again.gaps again.overlaps] =="
        ))
        .prints("true");
    }
}

#[test]
fn a_seed_always_gives_the_same_input() {
    quiet("(partitions --random 1 --size 3) .input")
        .prints(r#"[2 "a>=75 b<=20" "a<=74" "a>=75 b>=21"]"#);
}

#[test]
fn errors_point_at_the_cause() {
    for (arguments, column, message) in [
        (r#"1 "a<150""#, 17, "--domain"),
        (r#""a<5" "b<<5""#, 21, "expected a value"),
        (r#""a<5" "b 5""#, 21, "expected = !="),
        (r#""5<a""#, 13, "not a column's name"),
        (r#""price<9,99""#, 20, "ambiguous"),
        (r#"1 "b<5""#, 15, "the column count is 1"),
        (
            r#""tier=tin" --domain "tier=gold|silver""#,
            18,
            "not a choice",
        ),
        (r#""n=3" --domain "n=1|2""#, 15, "not a choice"),
        (r#""" --domain "n=int n=real""#, 31, "declared twice"),
        (r#""" --domain "n=5..1""#, 25, "holds no value"),
        (r#""" --domain "n=a..z""#, 25, "not a domain"),
        (r#""t,u\n1,2" --inputs "t v""#, 35, "no column `v`"),
        (
            r#""t,u\n1,2" --table --domain "v=int""#,
            41,
            "no column `v`",
        ),
        (r#""t,u\n1,2" --inputs [t v]"#, 35, "no column `v`"),
        (
            "@examples/data/shipping.csv --inputs weight zone",
            56,
            "one text",
        ),
        ("rules.csv", 21, "`@rules.csv`"),
        ("", 1, "needs some partitions"),
    ] {
        quiet(&format!("partitions {arguments}")).fails_at(&format!(":1:{column}"), message);
    }
}

#[test]
fn a_fault_in_a_file_is_shown_there() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("t.CSV"),
        "Rates\r\n\r\nâge;kg\r\n\"<5\"; 2 kg..9\r\n",
    )
    .unwrap();
    let ran = reckon(&["-e", "partitions @t.CSV"]).within(&folder).run();
    ran.fails_at("t.CSV:4:7", "`2 kg` is not a number");
}

#[test]
fn limits_hold_on_both_sides() {
    let columns = |count| (0..count).map(|c| format!("c{c}>0 ")).collect::<String>();
    quiet(&format!("partitions \"{}\"", columns(1000))).prints("INCOMPLETE");
    quiet(&format!("partitions \"{}\"", columns(1001))).fails("1000 columns");
    quiet(r#"partitions "big<1e-400""#).prints("INCOMPLETE");
    quiet(r#"partitions "big<1e-401""#).fails("400 digits");
    quiet(r#"partitions "big<1e400""#).fails("400 digits");
    let rules = "-\\n".repeat(100_000);
    quiet(&format!("partitions \"{rules}{}\"", columns(1000))).fails("times columns is 100000000");
    quiet("partitions --random 1 --size 2000001").fails("2000000");
}

#[test]
fn a_timeout_tells_what_is_known() {
    let ran = quiet("partitions --random 1 --size 20000 --timeout 0.000001");
    ran.fails("known so far: reading");
}

#[test]
fn reports() {
    let tickets = r#"explain partitions @examples/data/tickets.csv --inputs "âge jour""#;
    let small = r#"partitions "price<5" "price>=5 price<=9" "price>8" "price>1 price<1""#;
    let mut reports = String::new();
    for code in [
        DRAFT,
        "partitions @examples/data/loan.dmn",
        r#"partitions @examples/data/discounts.xlsx --inputs [tier "order total"]"#,
        tickets,
        small,
        "partitions --random 4",
        "partitions --random 4 --size 31",
    ] {
        for width in [80, 40] {
            let ran = reckon(&["-e", code])
                .env("COLUMNS", width.to_string())
                .run();
            for line in ran
                .output()
                .lines()
                .filter(|line| !line.ends_with("answer"))
            {
                assert!(line.width() <= width, "{line}");
                reports.extend([line, "\n"]);
            }
        }
    }
    insta::assert_snapshot!(reports);
}

#[test]
fn control_characters_stay_out_of_a_report() {
    let ran = script(r#"partitions "na\u{1b}[1mme,x\nre\u{1b}[2Jd,<1" --table"#);
    assert!(ran.output().contains('␛') && !ran.output().contains('\u{1b}'));
}

#[test]
fn the_ci_script_fails_on_a_gap() {
    let check = |table| {
        let domain = "zone=home|europe|world";
        reckon(&["examples/check-table.rpn", table, "weight zone", domain]).run()
    };
    assert!(
        check("examples/data/shipping.csv")
            .output()
            .starts_with("OK")
    );
    let ran = check("examples/data/shipping-draft.csv");
    ran.fails("OVERLAP");
    assert!(ran.stdout.contains("weight>2 weight<2.01 zone=home"));
    let check =
        |arguments: &[&str]| reckon(&[&["examples/check-table.rpn"], arguments].concat()).run();
    check(&["examples/data/loan.dmn"]).fails("MASKED");
    check(&["examples/data/discounts.xlsx", "tier, order total"]).fails("INCOMPLETE");
}

#[test]
fn lines_are_counted_whatever_ends_them() {
    let table = r#""age,note\r<18,\"two\nlines\"\r<19,-\r\n>=19,-\n""#;
    let code = format!("(partitions {table} --inputs age) .lines");
    reckon(&["-e", &code]).run().prints("[2 4 5]");
}

#[test]
fn a_fault_in_what_may_be_a_column_of_results_suggests_inputs() {
    for (table, suggests) in [
        (r"kg;days\n<2;1-3\n>=2;3-5", true),
        (r"kg;credit\n<2;(500)\n>=2;0", true),
        (r"days;kg\n1-3;<2\n3-5;>=2", false),
    ] {
        let ran = reckon(&["-e", &format!("partitions \"{table}\" --table")]).run();
        assert!(ran.stderr.starts_with("error"), "{}", ran.stderr);
        assert_eq!(ran.stderr.contains("--inputs"), suggests, "{}", ran.stderr);
    }
}
