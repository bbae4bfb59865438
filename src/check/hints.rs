//! Errors that try to tell what the user meant.

use super::{Meaning, Scope};
use crate::commands;
use crate::diagnostic::{Diagnostic, Span, count, quote};
use crate::syntax::{KEYWORDS, infix, is_name, split_number};
use crate::words;

/// How many of the user's names, latest first, are searched for a near miss.
const NAMES_SEARCHED: usize = 1_000;

/// How other calculators and languages spell a word.
#[rustfmt::skip]
const FOREIGN: &[(&str, &str)] = &[
    ("=", "=="), ("<>", "!="), ("≠", "!="), ("≤", "<="), ("≥", ">="), ("=<", "<="), ("=>", ">="),
    ("&&", "and"), ("||", "or"), ("**", "^"), ("pow", "^"), ("//", "div"), ("√", "sqrt"),
    ("π", "pi"), ("→", "->"), ("sto", "->"), ("–", "-"), ("p", "print"), (".", "print"),
    ("d", "dup"), ("r", "swap"), ("v", "sqrt"), ("c", "clear"), ("chs", "neg"), ("pop", "drop"),
    ("exit", "quit"), ("length", "len"), ("fact", "!"), ("avg", "mean"), ("average", "mean"),
];

pub(super) fn not_a_number(text: &str) -> Diagnostic {
    let error = Diagnostic::new(format!("{} is not a number", quote(text)));
    match text.split_once("..") {
        Some((first, last)) if first.parse::<i64>().is_ok() && last.parse::<i64>().is_ok() => {
            error.fix(format!("{first} {last} range"))
        }
        _ => infix::suggest_rpn(error, text).or_help("a space must follow a number"),
    }
}

pub(super) fn unknown_name<'a>(
    name: &str,
    locals: impl Iterator<Item = &'a str>,
    scope: &Scope,
) -> Diagnostic {
    if let Some(command) = commands::find(name) {
        let error = Diagnostic::new(format!("`{name}` is a command, so it must start its line"));
        if command.is_solver() {
            return error.help(format_args!(
                "`({} ...)` runs it here, and pushes its result",
                command.name
            ));
        }
        return error;
    }
    let error = Diagnostic::new(format!("unknown word {}", quote(name)));
    let quotes = ['“', '”', '„', '‘', '’', '\''];
    if name.contains(quotes) && !name.trim_matches(quotes).contains(quotes) {
        let error = error.help("a text is written in straight double quotes, as in `\"a\"`");
        let is_whole =
            name.starts_with(quotes) && name.ends_with(quotes) && name.chars().count() > 1;
        return if is_whole {
            error.fix(name.replace(quotes, "\""))
        } else {
            error
        };
    }
    if let Some(number) = name
        .strip_prefix('+')
        .filter(|rest| split_number(rest).is_some())
    {
        return error
            .help(format!(
                "write `{number}` for the number, or `{number} +` to add it"
            ))
            .fix(number);
    }
    if let Some(target) = name.strip_prefix("->").filter(|rest| is_name(rest)) {
        return error.fix(format!("-> {target}"));
    }
    if let Some(variable) = name.strip_prefix('$').filter(|rest| is_name(rest)) {
        return error
            .help("`$` is needed only in a command's arguments")
            .fix(variable);
    }
    if let Some((_, ours)) = FOREIGN
        .iter()
        .find(|(theirs, _)| theirs.eq_ignore_ascii_case(name))
    {
        return error.fix(*ours);
    }
    if name.eq_ignore_ascii_case("log") {
        return error.help("choose a base: `ln`, `log10` or `log2`");
    }

    let mut known: Vec<&str> = Vec::from_iter(locals.map(|local| local as &str));
    known.extend(
        scope
            .iter()
            .rev()
            .take(NAMES_SEARCHED)
            .map(|(_, name, _)| name),
    );
    known.extend(words::names().map(|word| word as &str));
    known.extend(KEYWORDS.iter().map(|keyword| keyword.0));
    known.extend(commands::all().map(|command| command.name));
    let error = error.suggest("", name, known.iter().copied());
    let means_something = |part| !is_name(part) || known.contains(&part);
    match infix::to_rpn(name) {
        Some(rpn)
            if !is_name(name) || error.fix.is_none() && rpn.split(' ').all(means_something) =>
        {
            infix::suggest_rpn(error, name)
        }
        _ => {
            error.or_help("`help words` lists the built-in words; a name is defined before its use")
        }
    }
}

pub(super) fn unknown_variable<'a>(
    name: &str,
    locals: impl Iterator<Item = &'a str>,
    scope: &Scope,
) -> Diagnostic {
    let globals = scope.iter().rev().take(NAMES_SEARCHED);
    let globals = globals.filter(|(.., meaning)| matches!(meaning, Meaning::Variable));
    let known = locals
        .map(|local| local as &str)
        .chain(globals.map(|(_, name, _)| name));
    Diagnostic::new(format!("{} is not a variable", quote(name)))
        .suggest("", name, known)
        .or_help("store a value with `-> name`, then pass `$name`")
}

/// The error for the code at `span` of `text`, which needs more values than there are.
pub(crate) fn underflow(
    text: &str,
    span: Span,
    needed: usize,
    found: usize,
    scope: &Scope,
) -> Diagnostic {
    let name = span.of(text);
    let there = if found == 0 {
        "is empty".into()
    } else {
        format!("has {found}")
    };
    let message = format!(
        "{} needs {}, but the stack {there}",
        quote(name),
        count(needed, "value")
    );
    let error = Diagnostic::new(message);

    let line = text[text[..span.start()].rfind('\n').map_or(0, |end| end + 1)..]
        .lines()
        .next();
    let spaced_infix = line.filter(|_| needed == 2 && found == 1 && !is_name(name));
    let effect = match (
        spaced_infix.and_then(infix::to_rpn),
        scope.find(name),
        words::find(name),
    ) {
        (Some(rpn), ..) => {
            return error.help(format_args!("in RPN the operator comes last: `{rpn}`"));
        }
        (_, Some((_, Meaning::Word(definition))), _) => definition.signature(),
        (.., Some(word)) => word.effect.into(),
        _ => match KEYWORDS
            .iter()
            .find(|keyword| name.to_lowercase().starts_with(keyword.0))
        {
            Some((_, form, _)) => return error.help(format_args!("write `{form}`")),
            None => return error,
        },
    };
    error.help(format_args!("its effect is `{effect}`"))
}
