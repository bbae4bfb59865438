//! The language, through the binary.
//!
//! A script in `passing/` holds its output in `# =>` comments, a line each. A file in `failing/`
//! holds scripts with blank lines between them, and their diagnostics are snapshotted.

#[path = "../common/mod.rs"]
mod common;

use std::path::Path;

use common::{assert_none, files, read, reckon, script};

#[test]
fn scripts_print_what_their_comments_say() {
    assert_none(
        files("tests/language/passing", &["rpn"]).filter_map(|path| {
            let (text, ran) = (read(&path), reckon(&["--quiet", &path]).run());
            let mut printed = ran.stdout.lines();
            for (line, number) in text.lines().zip(1..) {
                if let Some((_, expected)) = line.split_once("# => ") {
                    let found = printed.next();
                    if found != Some(expected) {
                        return Some(format!(
                            "{path}:{number}: {line}\nprinted {found:?}\n{}",
                            ran.stderr
                        ));
                    }
                }
            }
            (ran.status != 0 || printed.next().is_some()).then(|| format!("{path} ends with {ran}"))
        }),
    );
}

#[test]
fn failing_scripts_get_these_diagnostics() {
    for path in files("tests/language/failing", &["txt"]) {
        let diagnose = |code: &str| {
            let ran = script(code);
            assert!(
                ran.status == 1 && ran.place().is_some(),
                "{code}\nends with {ran}"
            );
            format!("{}{}", ran.stdout, ran.stderr)
        };
        let diagnostics: Vec<_> = read(&path).split("\n\n").map(diagnose).collect();
        let name = Path::new(&path).file_stem().unwrap().to_str().unwrap();
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, diagnostics.join("\n"));
        });
    }
}
