//! Writes `docs/words.md` from the tables that `help` reads.

use std::path::Path;

use reckon::commands::settings::SETTINGS;
use reckon::ide::Subject;
use reckon::syntax::KEYWORDS;
use reckon::words::Example;
use reckon::{commands, words};

use crate::common::ROOT;

const PAGE: &str = "docs/words.md";
const REWRITE: &str = "REWRITE=1 cargo test --test docs";

const INTRODUCTION: &str = "\
# Words, keywords and commands

Everything that is built in. `help NAME` shows the same in the REPL.

An effect such as `a b -- sum` lists what a word takes from the stack and then what it leaves, with the top last.
An example is followed by what it prints with `--quiet`, and ⏎ stands for a line break.";

fn code(text: &str) -> String {
    let text = text.replace('\n', " ⏎ ");
    match text.contains('`') {
        true => format!("`` {text} ``"),
        false => format!("`{text}`"),
    }
}

fn example((typed, printed): &Example) -> String {
    format!("{} → {}", code(typed), code(printed))
}

fn examples(all: &[Example]) -> String {
    Vec::from_iter(all.iter().map(example)).join("<br>")
}

fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let line =
        |cells: [String; N]| format!("| {} |", cells.map(|it| it.replace('|', "\\|")).join(" | "));
    let top = [line(header.map(String::from)), "|---".repeat(N) + "|"];
    Vec::from_iter(top.into_iter().chain(rows.map(line))).join("\n")
}

fn reference() -> String {
    let note =
        format!("<!-- Generated from the tables in src/. To bring it up to date: {REWRITE} -->");
    let mut blocks = vec![note, INTRODUCTION.into()];
    for group in words::GROUPS {
        let rows = group.words.iter().map(|word| {
            let names = Vec::from_iter(word.names().map(code)).join(" ");
            [
                names,
                code(word.effect),
                word.doc.into(),
                examples(word.examples),
            ]
        });
        blocks.push(format!("## {}", group.name));
        blocks.push(table(["Word", "Effect", "Meaning", "Examples"], rows));
    }

    let keywords = KEYWORDS.iter().map(|entry @ (name, form, doc)| {
        [
            code(name),
            code(form),
            doc.to_string(),
            examples(Subject::Keyword(entry).page().examples),
        ]
    });
    blocks.push("## Keywords".into());
    blocks.push(table(["Keyword", "Form", "Meaning", "Examples"], keywords));

    let settings = SETTINGS
        .iter()
        .map(|it| [code(&Subject::Setting(it).title()), it.doc.into()]);
    blocks.extend([
        "## Settings".into(),
        table(["Setting", "Meaning"], settings),
    ]);

    blocks.push("## Commands".into());
    for command in commands::all() {
        let page = Subject::Command(command).page();
        blocks.extend([format!("### {}", command.name), code(&page.title)]);
        blocks.extend(page.paragraphs);
        for (heading, terms) in page.lists {
            let rows = terms
                .iter()
                .map(|(term, doc)| [code(term), doc.to_string()]);
            blocks.push(table([heading, "Meaning"], rows));
        }
        let bullets = page.examples.iter().map(|it| format!("- {}", example(it)));
        blocks.push(Vec::from_iter(bullets).join("\n"));
        if command.is_solver() {
            blocks.push(format!("More in [{0}]({0}.md).", command.name));
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

#[test]
fn the_reference_is_up_to_date() {
    let (path, fresh) = (Path::new(ROOT).join(PAGE), reference());
    if std::env::var_os("REWRITE").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap();
    assert!(
        written.lines().eq(fresh.lines()),
        "{PAGE} is stale; run `{REWRITE}`"
    );
}
