//! Files as people save them, outputs that fail, and text that tries to restyle the terminal.

mod common;

use std::fs;
use std::io::Read;
use std::process::Stdio;

use common::{ROOT, Ran, reckon};

/// Each way to read a file, and a file for it.
fn readers() -> Vec<(&'static str, String)> {
    let data = |name| fs::read_to_string(format!("{ROOT}/examples/data/{name}")).unwrap();
    vec![
        ("\"file\" read numbers", "1 2.5\n−3 4\n".into()),
        (
            "\"file\" read lines map { tokens }",
            "größe 1\n\nb 2\n".into(),
        ),
        (
            "\"file\" read csv map { map { tokens } }",
            "é,\"b, c\"\n1,2\n".into(),
        ),
        ("load file", SCRIPT.into()),
        ("rpn @file", "2 3 +\n6 ~ 7 * -\n".into()),
        ("tictactoe @file", "O X .\n. . .\n. . .\n".into()),
        ("circle @file", "0 3\n2 5\n4 1\n".into()),
        ("circle @file", data("patch-panel.csv")),
        ("partitions @file", data("routing.txt")),
        (
            "partitions @file --table --inputs [weight zone]",
            data("shipping-draft.csv"),
        ),
        ("mhing @file --rules riichi", data("hands.txt")),
        ("columns @file", data("noticeboard.txt")),
        ("reflow @file", data("tide-mill.txt")),
    ]
}

const SCRIPT: &str = "#!/usr/bin/env reckon\n# Größen\ndef area(w h) {\n  w h × # m²\n}\n\n\
    \"\"\"\none\ntwo\n\"\"\" len print\ncircle 0-3 2-5 4-1\n3 4 area\n";

/// `text` as it may be saved, without a change to its layout.
fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (crlf, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{text}"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{crlf}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    vec![
        ("UTF-16 from PowerShell", utf16(u16::to_le_bytes)),
        ("big-endian UTF-16", utf16(u16::to_be_bytes)),
        ("a byte-order mark", marked.into()),
        ("CRLF", crlf.into()),
        ("CR alone", text.replace('\n', "\r").into()),
        ("no final line break", text.trim_end().into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
    ]
}

/// Runs reckon beside a file called `file`, which is its standard input too.
fn beside(file: &[u8], args: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), file).unwrap();
    reckon(args).within(&folder).stdin(file).run()
}

#[test]
fn a_script_runs_however_it_was_saved() {
    let tabs = ("tabs", SCRIPT.replace(' ', "\t").into());
    for (form, bytes) in saved_forms(SCRIPT).into_iter().chain([tabs]) {
        for args in [&["-q", "file"][..], &["-q"]] {
            let ran = beside(&bytes, args);
            assert_eq!(ran.stdout, "8\n1\n12\n", "{form}: {}", ran.stderr);
        }
    }
}

#[test]
fn data_reads_the_same_however_it_was_saved() {
    for (code, text) in readers() {
        let read = |bytes: &[u8]| beside(bytes, &["-q", "-e", code]);
        let (clean, mut forms) = (read(text.as_bytes()), saved_forms(&text));
        assert!(!clean.output().is_empty());
        if !code.starts_with("columns") && !code.starts_with("reflow") {
            forms.push(("tabs", text.replace(' ', "\t").into()));
        }
        for (form, bytes) in forms {
            let ran = read(&bytes);
            assert_eq!(ran.stdout, clean.stdout, "{code}, {form}: {}", ran.stderr);
        }
    }
}

#[test]
fn standard_input_is_decoded_as_a_file_is() {
    for (form, bytes) in saved_forms("1 2\n3\n") {
        let ran = beside(&bytes, &["-e", "\"-\" read lines map { numbers }"]);
        assert_eq!(ran.stdout, "[[1 2] [3]]\n", "{form}");
    }
}

#[test]
fn a_carriage_return_beside_line_feeds_is_kept() {
    beside(b"a\rb\nc", &["-e", "\"file\" read lines"]).prints(r#"["a\rb" "c"]"#);
}

#[test]
fn a_fault_has_the_same_place_however_the_script_was_saved() {
    let script = "# é\n1 2\ndef f {\n  \"é\" oops\n}\n";
    let mixed = ("mixed line ends", script.replacen('\n', "\r", 3).into());
    for (form, bytes) in saved_forms(script).into_iter().chain([mixed]) {
        assert_eq!(
            beside(&bytes, &["file"]).place(),
            Some("file:4:7"),
            "{form}"
        );
    }
}

#[test]
fn bytes_that_are_not_text_are_pointed_at() {
    let latin1 = b"1\n2 \xe9\n";
    for (code, _) in readers() {
        beside(latin1, &["-e", code]).fails_at("file:2:3", "not UTF-8");
    }
    let ran = beside(latin1, &["file"]);
    assert_eq!((ran.status, ran.place()), (2, Some("file:2:3")));
}

#[test]
fn csv_finds_the_separator() {
    let csv = |file: &str| beside(file.as_bytes(), &["-e", "\"file\" read csv"]);
    csv("item;price\npen;1,50\n").prints(r#"[["item" "price"] ["pen" "1,50"]]"#);
    csv("item\tprice\n\npen\t1.50\n").prints(r#"[["item" "price"] ["pen" "1.50"]]"#);
    csv("a;b\nc").prints(r#"[["a;b"] ["c"]]"#);
    csv("\"a;b\"\nc;d").prints(r#"[["a;b"] ["c;d"]]"#);
}

#[test]
fn a_character_may_straddle_two_reads() {
    let script = format!("\"{}\" len", "€😀".repeat(30_000));
    for (form, bytes) in saved_forms(&script) {
        assert_eq!(beside(&bytes, &["file"]).stdout, "60000\n", "{form}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for work in ["1 print", "(tictactoe OX. ... ...) print", "[1 2] chart"] {
        let mut command = reckon(&["-e", &format!("while {{ true }} {{ {work} }}")]).command;
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for args in [
        &["-e", "1"][..],
        &["-e", "while { true } { 1 print }"],
        &["--json", "-e", "circle 0-1"],
        &["-e", "help"],
        &["completions", "bash"],
    ] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let ended = reckon(args).command.stdout(full).output().unwrap();
        let message = String::from_utf8_lossy(&ended.stderr);
        assert_eq!(ended.status.code(), Some(1), "{args:?}");
        assert!(message.contains("cannot write the output"), "{message}");
    }
}

#[test]
fn control_characters_reach_neither_diagnostics_nor_reports_nor_json() {
    const RESTYLERS: [char; 5] = ['\x1b', '\x07', '\x08', '\u{9b}', '\u{202e}'];
    let text = String::from_iter(RESTYLERS);
    for (code, file) in [
        ("X", ""),
        ("1 0 / # X", ""),
        ("\"X\" fail", ""),
        ("\"X\" number", ""),
        ("\"X\" read", ""),
        ("[\"X\"]", ""),
        ("[[\"X\" 1]] chart", ""),
        ("\"X\" stack", ""),
        ("\"X\"\nstack\nclear", ""),
        ("explain \"X\" len", ""),
        ("help X", ""),
        ("# X\ndef f { \"X\" }\nhelp f", ""),
        ("rpn --X", ""),
        ("rpn @file", "1 X"),
        ("tictactoe @file", "OX. X"),
        ("circle @file", "0 3\nX 1"),
        ("mhing @file", "b1 X"),
        ("explain partitions @file --table", "aX,b\n1,pX\n1,pX"),
        ("(columns @file) -> page [page]", "aX   b"),
    ] {
        let (code, file) = (code.replace('X', &text), file.replace('X', &text));
        for style in ["--color=never", "--json"] {
            let ran = beside(file.as_bytes(), &[style, "-e", &code]);
            let shown = ran.stdout + &ran.stderr;
            assert!(!shown.is_empty() && !shown.contains(RESTYLERS), "{shown:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn replacing_a_file_changes_only_its_text() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    for (args, has_link) in [
        (["fmt", "a.rpn"], false),
        (["fmt", "a.rpn"], true),
        (["-e", "save a.rpn --force"], false),
        (["-e", "save a.rpn --force"], true),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["a.rpn", "b.rpn"].map(|name| folder.path().join(name));
        fs::write(&file, "1    2").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root can give a file away, and not every file system has attributes.
        let _ = (
            chown(&file, Some(7), Some(8)),
            xattr::set(&file, "user.tag", b"red"),
        );
        if has_link {
            fs::hard_link(&file, &link).unwrap();
        }
        let facts = || {
            let (it, tag) = (file.metadata().unwrap(), xattr::get(&file, "user.tag").ok());
            (
                it.uid(),
                it.gid(),
                it.mode(),
                it.nlink(),
                tag,
                folder.path().read_dir().unwrap().count(),
            )
        };
        let before = facts();
        reckon(&args).within(&folder).run().output();
        assert_eq!(facts(), before);
        let text = fs::read_to_string(if has_link { link } else { file }).unwrap();
        assert!(
            text == "1 2\n" || text.starts_with("# A reckon session"),
            "{text}"
        );
    }
}

#[cfg(unix)]
#[test]
fn save_follows_a_dangling_link_and_spares_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let run = |code| reckon(&["-e", code]).within(&folder).run();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    run("save link").fails("exists");
    run("1\nsave link --force").prints("1");
    assert!(link.is_symlink());
    fs::set_permissions(target, fs::Permissions::from_mode(0o444)).unwrap();
    run("2\nsave link --force").fails("read-only");
    run("load target").prints("1");
    symlink("loop", folder.path().join("loop")).unwrap();
    run("save loop --force").fails("cannot write");
}
