//! Errors that try to tell what the user meant.

use super::{Meaning, Scope, foreign};
use crate::commands;
use crate::diagnostic::{Diagnostic, Span, count, quote};
use crate::syntax::{KEYWORDS, infix, is_name, split_number};
use crate::value::{Unit, split_numeral};
use crate::words;

pub(super) fn not_a_number(text: &str) -> Diagnostic {
    let error = Diagnostic::new(format!("{} is not a number", quote(text)));
    match text.split_once("..") {
        Some((first, last)) if first.parse::<i64>().is_ok() && last.parse::<i64>().is_ok() => {
            error.fix(format!("{first} {last} range"))
        }
        _ if text.contains(',') => {
            error.help("commas group digits in threes, as in `1,234.5`; spaces separate values")
        }
        _ => match (foreign::translate(error, text), foreign::translate_dc(text)) {
            (error, _) if error.help.is_some() => error,
            (error, Some(advice)) => error.help(advice),
            (error, None) => infix::suggest_rpn(error, text).or_help(
                "numbers look like `-42`, `1_000`, `2.5e-3`, `1/3`, `0xff`, `3+4i` or `5km`, and a space ends one",
            ),
        },
    }
}

/// `error`, about the literal `text` at `span`, with what else may have been meant.
pub(super) fn bad_literal(error: Diagnostic, text: &str, span: Span) -> Diagnostic {
    let (number, suffix) = split_numeral(text);
    if let Some(comma) = number
        .find(',')
        .map(|at| span.start() + at)
        .filter(|_| suffix.is_empty())
    {
        return error.at(Span::new(comma, comma + 1));
    }
    // `2/x` is more likely infix than a slip in a unit.
    if suffix.starts_with('/') && !number.is_empty() && infix::to_rpn(text).is_some() {
        return not_a_number(text);
    }
    let prefixes = [
        ("k", 3),
        ("M", 6),
        ("G", 9),
        ("u", -6),
        ("µ", -6),
        ("n", -9),
        ("p", -12),
    ];
    let dc = foreign::translate_dc(text).filter(|_| !number.contains('.'));
    match prefixes.iter().find(|(prefix, _)| *prefix == suffix) {
        Some((_, power)) if !number.contains(['e', '/']) => {
            let plain = format!("{number}e{power}");
            let dc = dc.map_or(String::new(), |advice| format!("; {advice}"));
            let help = format!("write `{plain}`, or add a unit, as in `{text}ohm`{dc}");
            error.help(help).fix(plain)
        }
        _ => foreign::translate(error, text),
    }
}

/// The error for the name at `span` of `text`, which means nothing.
pub(super) fn unknown_name<'a>(
    text: &str,
    span: Span,
    locals: impl Iterator<Item = &'a str>,
    scope: &Scope,
) -> Diagnostic {
    let name = span.of(text);
    if let Some(command) = commands::find(name) {
        if command.name == "play" {
            return Diagnostic::new("`play` needs a game after it").help(commands::play_usage());
        }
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
    if let Some(rpn) = foreign::assignment(span.line_in(text)) {
        return error.help(format_args!("in RPN the value comes first: `{rpn}`"));
    }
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
    if let Some((key, value)) = name.split_once(':').filter(|(key, _)| is_name(key)) {
        let error = error.help("a map is written as `[name: 1]`, with a space after each colon");
        return if value.is_empty() {
            error
        } else {
            error.fix(format!("{key}: {value}"))
        };
    }
    if let Some((_, form, _)) = KEYWORDS
        .iter()
        .find(|keyword| keyword.0.eq_ignore_ascii_case(name))
    {
        return Diagnostic::new(format!("`{name}` cannot stand alone"))
            .help(format_args!("write `{form}`"));
    }
    if let Some(target) = name.strip_prefix("->").filter(|rest| is_name(rest)) {
        return error.fix(format!("-> {target}"));
    }
    if let Some(variable) = name.strip_prefix('$').filter(|rest| is_name(rest)) {
        return error
            .help("`$` is needed only in a command's arguments")
            .fix(variable);
    }
    let before = text[..span.start()]
        .split([' ', '[', '\n'])
        .rfind(|it| !it.is_empty());
    let amount = before.filter(|it| split_number(it).is_some() && split_numeral(it).1.is_empty());
    let error = match amount.filter(|_| foreign::translate_dc(name).is_none()) {
        Some(amount)
            if name == "i" || Unit::entries(name).count() == name.split(['*', '/']).count() =>
        {
            return error.help(format_args!("leave out the space: `{amount}{name}`"));
        }
        _ => foreign::translate(error, name),
    };
    if error.help.is_some() {
        return error;
    }

    let mut known: Vec<&str> = Vec::from_iter(locals.map(|local| local as &str));
    known.extend(scope.recent().map(|(_, name, _)| name));
    known.extend(words::names().map(|word| word as &str));
    known.extend(KEYWORDS.iter().map(|keyword| keyword.0));
    known.extend(commands::all().map(|command| command.name));
    let error = error.suggest("", name, known.iter().copied());
    if let Some(advice) = foreign::translate_dc(name) {
        return error.or_help(advice);
    }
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
    let globals = scope.recent();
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

    let line = span.line_in(text);
    let reordered = match (needed, found) {
        (2, 1) if !is_name(name) => infix::to_rpn(line),
        (1, 0) => match Vec::from_iter(line.split_whitespace().take(3))[..] {
            [first, value] if first == name && split_number(value).is_some() => {
                Some(format!("{value} {name}"))
            }
            _ => None,
        },
        _ => None,
    };
    let effect = match (reordered, scope.find(name), words::find(name)) {
        (Some(rpn), ..) => return error.help(infix::advice(&rpn)),
        (_, Some((_, Meaning::Word(definition))), _) => definition.signature(),
        (.., Some(word)) if found == 1 && matches!(word.name, "min" | "max") => {
            let name = word.name;
            return error.help(format_args!(
                "it compares two numbers; `{name}imum` takes a list"
            ));
        }
        (.., Some(word)) if word.name == "exit" => {
            return error.help("`quit` leaves, and `1 exit` leaves with a status");
        }
        (.., Some(word)) if word.name == "root" => {
            return error.help(
                "`27 3 root` is a cube root; `0 1 solve { ... }` finds a root of a function",
            );
        }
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
