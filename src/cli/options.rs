//! What the command line asks for.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, ColorChoice, Command, value_parser};
use clap_complete::Shell;

use super::filter;
use crate::diagnostic::{Diagnostic, Result};
use crate::host::Host;
use crate::session::Filter;
use crate::terminal::{Terminal, TerminalOptions};

pub(super) struct CommandLine {
    pub task: Task,
    pub terminal: TerminalOptions,
}

pub(super) enum Task {
    /// The REPL on a terminal, and otherwise the script on standard input.
    Usual {
        init: bool,
    },
    Stdin,
    Code(String),
    Filter(Filter),
    File(PathBuf),
    Check(Vec<PathBuf>),
    Format {
        paths: Vec<PathBuf>,
        check: bool,
    },
    Serve,
    Manual,
    Completions(Shell),
}

const EXAMPLES: &str = "\
Examples:
  reckon                                 type RPN, live; `help` there lists the words
  reckon -e '2 3 + 6 ~ 7 * -'            prints 47
  reckon -e 'tictactoe OX. ... ...'      prints FIRST, and why
  seq 100 | reckon -e '\"-\" read numbers sum'
  seq 3 | reckon -n -e '2 *'             prints 2, 4 and 6
  reckon -n --csv -e '$item $price $qty *' orders.csv
  reckon script.rpn one two              `args` is [\"one\" \"two\"]

Exit status: 0; 1 for an error in the script; 2 for bad usage or an unreadable script; 130 from the shell after Ctrl-C.";

/// The command line without the tools.
fn runner() -> Command {
    let switch = |name: &'static str, help: &'static str| {
        Arg::new(name)
            .long(name)
            .action(ArgAction::SetTrue)
            .help(help)
    };
    Command::new("reckon")
        .version(env!("CARGO_PKG_VERSION"))
        .args_override_self(true)
        .args([
            Arg::new("code")
                .short('e')
                .value_name("CODE")
                .action(ArgAction::Append)
                .allow_hyphen_values(true)
                .help("Run CODE instead of a file; repeat it for more lines"),
            switch("quiet", "Print a solver's answer only").short('q'),
            switch("json", "Print one JSON object a line").global(true),
            switch("no-init", "Start the REPL without its start-up file"),
            switch("man", "Print the man page"),
            Arg::new("color")
                .long("color")
                .value_name("WHEN")
                .value_parser(value_parser!(ColorChoice))
                .global(true)
                .help("When to use colour; `auto` heeds NO_COLOR, CLICOLOR and CLICOLOR_FORCE"),
            Arg::new("rest")
                .value_name("FILE")
                .num_args(1..)
                .trailing_var_arg(true)
                .allow_negative_numbers(true)
                .value_parser(value_parser!(OsString))
                .value_hint(clap::ValueHint::FilePath)
                .help("The script, or `-` for standard input, and then its arguments"),
        ])
        .args(filter::arguments())
}

fn tools() -> [Command; 4] {
    let files = Arg::new("files")
        .value_name("FILE")
        .num_args(1..)
        .required(true)
        .value_parser(value_parser!(PathBuf))
        .help("The scripts; `-` is standard input");
    let check = Arg::new("check")
        .long("check")
        .action(ArgAction::SetTrue)
        .help("Change nothing; list the files that are not formatted, and fail if there are any");
    [
        Command::new("check")
            .about("Report every problem that can be found without running")
            .arg(&files),
        Command::new("fmt")
            .about("Format scripts in place")
            .args([files, check]),
        // Some editors pass `--stdio` to every server.
        Command::new("lsp")
            .about("Run the language server on standard input and output")
            .arg(
                Arg::new("stdio")
                    .long("stdio")
                    .action(ArgAction::SetTrue)
                    .hide(true),
            ),
        Command::new("completions")
            .about("Print a completion script for a shell")
            .arg(
                Arg::new("shell")
                    .value_name("SHELL")
                    .required(true)
                    .value_parser(value_parser!(Shell)),
            ),
    ]
}

fn whole() -> Command {
    runner()
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .override_usage("reckon [OPTIONS] [FILE [ARG...]]\n       reckon [OPTIONS] -e CODE [ARG...]\n       reckon [OPTIONS] -n -e CODE [FILE...]\n       reckon COMMAND ...")
        .disable_help_subcommand(true)
        .subcommands(tools())
        .after_help(EXAMPLES)
        .color(colour_for_help())
}

/// The last `--color`. Help and usage errors come before clap has finished reading the options.
fn colour_for_help() -> ColorChoice {
    let arguments = std::env::args_os().map(|it| it.to_string_lossy().into_owned());
    let options = Vec::from_iter(arguments.take_while(|argument| argument != "--"));
    let choice = |[before, argument]: &[String; 2]| {
        let value = (before == "--color").then_some(argument.as_str());
        value.or(argument.strip_prefix("--color="))?.parse().ok()
    };
    options
        .array_windows()
        .rev()
        .find_map(choice)
        .unwrap_or_default()
}

impl CommandLine {
    /// Reads the command line, and exits if it is wrong or asks for help.
    pub fn parse() -> Self {
        // After `-e`, a tool's name is just an argument, so the tools are tried second.
        let names_a_tool = |matches: &ArgMatches| {
            let first = matches
                .get_one::<OsString>("rest")
                .filter(|_| !matches.contains_id("code"));
            first.is_some_and(|first| tools().iter().any(|tool| first == tool.get_name()))
        };
        let matches = runner()
            .try_get_matches()
            .ok()
            .filter(|matches| !names_a_tool(matches));
        let matches = matches.unwrap_or_else(|| {
            whole()
                .try_get_matches()
                .unwrap_or_else(|error| exit(&error))
        });

        let mut rest = matches.get_many::<OsString>("rest").into_iter().flatten();
        let paths = |tool: &ArgMatches| {
            tool.get_many("files")
                .into_iter()
                .flatten()
                .cloned()
                .collect()
        };
        let text = |argument: &OsString| match argument.to_str() {
            Some(text) => text.to_string(),
            None => exit(&whole().error(
                clap::error::ErrorKind::InvalidUtf8,
                "an argument is not UTF-8",
            )),
        };
        let task = match (matches.subcommand(), matches.contains_id("code")) {
            _ if matches.get_flag("man") => Task::Manual,
            (Some(("check", tool)), _) => Task::Check(paths(tool)),
            (Some(("fmt", tool)), _) => Task::Format {
                paths: paths(tool),
                check: tool.get_flag("check"),
            },
            (Some(("lsp", _)), _) => Task::Serve,
            (Some((_, tool)), _) => {
                Task::Completions(tool.get_one("shell").copied().unwrap_or(Shell::Bash))
            }
            (None, true) if filter::is_asked_for(&matches) => {
                Task::Filter(filter::read(&matches, rest.clone().map(text).collect()))
            }
            (None, true) => Task::Code(lines_of(&matches, "code")),
            (None, false) => match rest.next() {
                None => Task::Usual {
                    init: !matches.get_flag("no-init"),
                },
                Some(file) if file == "-" => Task::Stdin,
                Some(file) => Task::File(file.into()),
            },
        };
        let terminal = TerminalOptions {
            quiet: matches.get_flag("quiet"),
            json: matches.get_flag("json"),
            colour: match matches.get_one("color") {
                Some(ColorChoice::Always) => Some(true),
                Some(ColorChoice::Never) => Some(false),
                _ => None,
            },
            args: rest.map(text).collect(),
            stdin_is_code: matches!(task, Task::Usual { .. } | Task::Stdin),
        };
        Self { task, terminal }
    }
}

/// The values of an option that may be repeated, a line each.
pub(super) fn lines_of(matches: &ArgMatches, option: &str) -> String {
    let lines = matches.get_many::<String>(option).into_iter().flatten();
    Vec::from_iter(lines.map(String::as_str)).join("\n")
}

/// Ends the process with help, the version or a usage error, which is JSON if that was asked for.
fn exit(error: &clap::Error) -> ! {
    if !error.use_stderr() || !std::env::args_os().any(|argument| argument == "--json") {
        error.exit()
    }
    let text = error.render().to_string();
    let message = text
        .split("\n\n")
        .next()
        .unwrap_or_default()
        .trim_start_matches("error: ");
    let _ = writeln!(std::io::stderr(), "{}", Diagnostic::new(message).to_json());
    std::process::exit(error.exit_code())
}

pub(super) fn completions(shell: Shell, terminal: &Terminal) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut whole(), "reckon", &mut script);
    terminal.print(String::from_utf8_lossy(&script).trim_end())
}

/// Prints one man page, for the program and its tools.
pub(super) fn manual(terminal: &Terminal) -> Result<()> {
    let mut page = Vec::new();
    let mut write = || {
        let manual = clap_mangen::Man::new(whole());
        manual.render_title(&mut page)?;
        manual.render_name_section(&mut page)?;
        manual.render_synopsis_section(&mut page)?;
        manual.render_options_section(&mut page)?;
        // The generator would refer to a page for each tool, and reflow the examples.
        let literal = |text: &str| {
            text.replace('\\', r"\e")
                .replace('-', r"\-")
                .replace('\'', r"\(aq")
        };
        writeln!(page, ".SH COMMANDS\n.nf")?;
        for tool in tools() {
            let name = format!("reckon {}", tool.get_name());
            writeln!(page, ".SS {name}")?;
            writeln!(
                page,
                "{}",
                literal(&tool.bin_name(name).render_help().to_string())
            )?;
        }
        let examples = EXAMPLES.trim_start_matches("Examples:\n");
        let (examples, status) = examples
            .split_once("\n\nExit status: ")
            .unwrap_or((examples, ""));
        writeln!(page, ".fi\n.SH EXAMPLES\n.nf\n{}\n.fi", literal(examples))?;
        write!(page, ".SH EXIT STATUS\n{}", literal(status))
    };
    write().map_err(Diagnostic::new)?;
    terminal.print(&String::from_utf8_lossy(&page))
}
