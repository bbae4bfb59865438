//! The transcripts and links in `README.md`, `CHANGELOG.md` and `docs/`.
//!
//! In a block tagged `reckon`, a line that starts with `> ` is typed and one that starts with `. `
//! continues it. The rest is what those lines print as one script, and `...` stands for any lines.
//! If the script fails, its diagnostic follows its output. In a block tagged `console`, a line that
//! starts with `$ ` is a shell command, and the rest is what it prints.

use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TextMergeStream};

use crate::common::{ROOT, assert_none, files, read, script};

fn pages() -> impl Iterator<Item = String> {
    files("docs", &["md"]).chain(["README.md".into(), "CHANGELOG.md".into()])
}

fn events(page: &str) -> impl Iterator<Item = Event<'_>> {
    TextMergeStream::new(Parser::new_ext(page, Options::ENABLE_TABLES))
}

fn transcripts(page: &str) -> Vec<String> {
    blocks(page, "reckon")
}

fn blocks(page: &str, wanted: &str) -> Vec<String> {
    let block = |pair: &[Event]| match pair {
        [
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tag))),
            Event::Text(text),
        ] if &**tag == wanted => Some(text.to_string()),
        _ => None,
    };
    Vec::from_iter(events(page))
        .windows(2)
        .filter_map(block)
        .collect()
}

fn fits(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

/// What a transcript really prints, if that is not what it shows.
fn fault(transcript: &str) -> Option<String> {
    let (mut code, mut expected, mut is_typing) = (Vec::new(), Vec::new(), false);
    for line in transcript.lines() {
        let blank = (line == ".").then_some("");
        let continued = line.strip_prefix(". ").or(blank).filter(|_| is_typing);
        let typed = line.strip_prefix("> ").or(continued);
        is_typing = typed.is_some();
        match typed {
            Some(typed) => code.push(typed),
            None => expected.push(line),
        }
    }
    let ran = script(&code.join("\n"));
    let shows_error = expected.iter().any(|line| line.starts_with("error: "));
    let errors = ran.stderr.lines().filter(|_| shows_error);
    let printed: Vec<_> = ran.stdout.lines().chain(errors).collect();
    let holds =
        !code.is_empty() && ran.status == i32::from(shows_error) && fits(&expected, &printed);
    (!holds).then(|| format!("{transcript}but it ends with {ran}"))
}

#[test]
fn every_transcript_is_true() {
    let mut faults = Vec::new();
    for path in pages() {
        let found = transcripts(&read(&path));
        faults.extend(
            found
                .iter()
                .filter_map(|it| fault(it))
                .map(|it| format!("{path}:\n{it}")),
        );
    }
    assert_none(faults);
}

#[cfg(unix)]
#[test]
fn every_shell_command_in_the_manual_prints_what_it_shows() {
    for block in pages().flat_map(|path| blocks(&read(path), "console")) {
        for step in format!("\n{}", block.trim_end()).split("\n$ ").skip(1) {
            let (command, expected) = step.split_once('\n').unwrap();
            let mut shell = std::process::Command::new("sh");
            let code = format!("reckon() {{ \"$0\" \"$@\"; }}; {command}");
            shell.args(["-c", &code, crate::common::RECKON]);
            let output = shell.current_dir(ROOT).output().unwrap();
            let printed = [output.stdout, output.stderr].concat();
            assert_eq!(String::from_utf8_lossy(&printed).trim_end(), expected);
        }
    }
}

#[test]
fn a_false_transcript_is_caught() {
    let holds = |block| fault(&transcripts(&format!("```reckon\n{block}\n```"))[0]).is_none();
    assert!(holds("> [1\n. 2] 3 4\n[1 2]\n...\n4"));
    assert!(holds("> 1 0 /\nerror: division by zero\n..."));
    for block in ["> 1 2\n1", "> 1\n2", "> 1 2\n...\n1", "> 1 0 /\n...", "..."] {
        assert!(!holds(block), "{block}");
    }
}

/// The anchor of each heading, as GitHub spells it.
fn anchors(page: &str) -> Vec<String> {
    let heading = |(event, range): (Event, std::ops::Range<usize>)| {
        matches!(event, Event::Start(Tag::Heading { .. })).then(|| &page[range])
    };
    let anchor = |heading: &str| {
        let title = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        title.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    Parser::new(page)
        .into_offset_iter()
        .filter_map(heading)
        .map(anchor)
        .collect()
}

fn resolves(from: &str, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let from = Path::new(ROOT).join(from);
    let target = if file.is_empty() {
        from
    } else {
        from.parent().unwrap().join(file)
    };
    target.exists() && (anchor.is_empty() || anchors(&read(target)).contains(&anchor.into()))
}

#[test]
fn every_relative_link_resolves() {
    let mut faults = Vec::new();
    for path in pages() {
        for event in events(&read(&path)) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
                && !resolves(&path, &dest_url)
            {
                faults.push(format!("{path} links to {dest_url}"));
            }
        }
    }
    assert_none(faults);
}
