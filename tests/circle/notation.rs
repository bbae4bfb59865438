//! Wires as people type and save them.

use reckon::solvers::circle::{MAX_POINT, parse};

#[test]
fn every_spelling_gives_the_same_wires() {
    for text in [
        "0 3\n2 5\n4 1\n",
        "0-3 2-5 4-1",
        "0-3, 2-5, 4-1",
        "0 - 3\n2–5\n4 — 1",
        "\u{feff}0\t3\r\n\r\n2\u{a0}5\r\n 4   1",
        "0 3\r2 5\r4 1\r",
        "from,to\n0,3\n,\n2,5\n4,1",
        "Wiring plan, 2024\nsep=;\n\"End 1\";\"End 2\"\n\"0\";\"3\";\n2;5;\n4;1;",
        "# three wires\n0 3 # the first\n2 5\n4 1",
        "from,to,note\n0,3,red\n2,5,\n4,1,\"new in 2024, spare\"",
        "0.0,3.0\n2.00,5.00\n04,01",
        "[[0, 3], [2, 5], [4, 1]]",
        "(0, 3) (2, 5)\n(4, 1)",
    ] {
        let ends: Vec<_> = parse(text)
            .unwrap()
            .iter()
            .map(|wire| wire.ends())
            .collect();
        assert_eq!(ends, [[0, 3], [2, 5], [1, 4]], "{text:?}");
    }
    assert_eq!(parse("\n# none\n"), Ok(Vec::new()));
}

#[test]
fn an_error_points_at_its_cause() {
    for (text, culprit, message) in [
        ("0-3 2-2", "2-2", "to itself"),
        ("0 3\n7", "7", "no other end"),
        ("0 3 1\n", "0 3 1", "3 numbers"),
        ("0 3 2 5", "0 3 2 5", "4 numbers"),
        ("0-3-5-7", "0-3-5-7", "4 numbers"),
        ("1,000 2,000", "1,000 2,000", "4 numbers"),
        ("1.000;2.000", "1.000", "not the number"),
        ("0 3\n-2 5", "-2", "not the number"),
        ("0 -3", "-3", "not the number"),
        ("0--3", "-3", "not the number"),
        ("0 2.5", "2.5", "not the number"),
        ("O 3\n2 5", "O", "not the number"),
        ("wire 0 3\n2 5", "wire", "not the number"),
        ("0 3\ntwo five", "two", "not the number"),
        ("0 3 x 5", "x", "not the number"),
        ("((..)", "(", "nothing closes"),
        (">x\nACGU\n(.)]", "]", "nothing opens"),
        ("(.?)", "?", "not a dot or a bracket"),
        ("(..)\n.(.)", ".(.)", "second line"),
        ("no wires here", "no", "not a wire"),
    ] {
        let error = parse(text).unwrap_err();
        assert_eq!(&text[error.span.clone()], culprit, "{text:?}");
        assert!(
            error.message.contains(message),
            "{text:?}: {}",
            error.message
        );
    }
}

#[test]
fn points_have_a_limit() {
    assert!(parse(&format!("0-{MAX_POINT}")).is_ok());
    for past in [(MAX_POINT + 1).to_string(), "9".repeat(40)] {
        assert!(
            parse(&format!("0-{past}"))
                .unwrap_err()
                .message
                .contains("10^18")
        );
    }
}

#[test]
fn dot_brackets_are_read_as_folding_programs_write_them() {
    for text in [
        "(.[)(.])",
        "<_A>{-a}\n",
        "\u{feff}>hairpin 1\r\nGACCGAGC\r\n(.[)(.]) ( -1.20)\r\n",
        "# 1 pseudoknot\n\n  (.[)(.])\t(0.5)",
    ] {
        assert_eq!(parse(text), parse("0-3 2-6 4-7"), "{text:?}");
    }
    for empty in ["....", "[]", "[\n]"] {
        assert_eq!(parse(empty), Ok(Vec::new()));
    }
}
