//! The options of a filter.

use clap::builder::NonEmptyStringValueParser;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches};

use super::options::lines_of;
use crate::session::Filter;
use crate::words::Layout;

/// Any of these makes the run a filter.
pub(super) fn arguments() -> [Arg; 6] {
    let switch = |name| Arg::new(name).action(ArgAction::SetTrue);
    let code = |name| {
        let option = Arg::new(name).long(name).value_name("CODE");
        option.action(ArgAction::Append).allow_hyphen_values(true)
    };
    let all = [
        (switch("each-line").short('n'))
            .help("Run CODE on each line of the files, or of standard input; `$1` is a field"),
        (Arg::new("separator").short('F').value_name("SEPARATOR"))
            .allow_hyphen_values(true)
            .value_parser(NonEmptyStringValueParser::new())
            .conflicts_with_all(["csv", "jsonl"])
            .help("Part the fields at SEPARATOR, not at white space; `\\t` is a tab"),
        (switch("csv").long("csv").conflicts_with("jsonl"))
            .help("Read a table with a header; `$name` is a field"),
        (switch("jsonl").long("jsonl")).help("Read a JSON value a line; `$name` is a field"),
        code("begin").help("Run CODE before the first line"),
        code("end").help("Run CODE after the last line, and print what it leaves"),
    ];
    all.map(|option| option.requires("code").help_heading("Filters"))
}

pub(super) fn is_asked_for(matches: &ArgMatches) -> bool {
    let is_given = |name| matches.value_source(name) == Some(ValueSource::CommandLine);
    ["each-line", "separator", "csv", "jsonl", "begin", "end"]
        .into_iter()
        .any(is_given)
}

pub(super) fn read(matches: &ArgMatches, mut paths: Vec<String>) -> Filter {
    let layout = match matches.get_one::<String>("separator").map(String::as_str) {
        _ if matches.get_flag("csv") => Layout::Csv,
        _ if matches.get_flag("jsonl") => Layout::JsonLines,
        None | Some(" ") => Layout::Spaces,
        Some(separator) => Layout::Separator(separator.replace("\\t", "\t")),
    };
    if paths.is_empty() {
        paths.push("-".into());
    }
    let [begin, code, end] = ["begin", "code", "end"].map(|option| lines_of(matches, option));
    Filter {
        begin,
        code,
        end,
        layout,
        paths,
    }
}
