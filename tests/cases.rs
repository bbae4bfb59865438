//! The `CODE => OUTPUT` lines of `tests/cases/*.txt`, each piped to `reckon --quiet`.

mod common;

/// Stands for a line break, in code and in output.
const BREAK: &str = " ⏎ ";

/// What went wrong, if the case does not hold.
fn fault(case: &str) -> Option<String> {
    let (code, expected) = case.rsplit_once(" => ").expect(case);
    let ran = common::quiet(&code.replace(BREAK, "\n"));
    let fails_at =
        |place: &str| ran.status == 1 && ran.place().is_some_and(|at| at.ends_with(place));
    let holds = match expected.split_once(' ').unwrap_or((expected, "")) {
        ("error", "") => fails_at(""),
        ("error", place) => fails_at(&format!(":{place}")),
        _ => ran.status == 0 && ran.stdout == expected.replace(BREAK, "\n") + "\n",
    };
    (!holds).then(|| format!("{case}\n{ran}"))
}

#[test]
fn every_case_holds() {
    let files: Vec<_> = common::files("tests/cases", &["txt"])
        .map(common::read)
        .collect();
    let lines = files.iter().flat_map(|file| file.lines());
    let cases = lines.filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    common::assert_none(cases.filter_map(fault));
}
