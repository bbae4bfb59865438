//! The ways to give `circle` its wires.

use crate::commands::{Argument, Arguments, Literal, Spelling};
use crate::diagnostic::{Diagnostic, Result, Span, count};
use crate::input::InputError;
use crate::solvers::circle::{self, MAX_POINT, MAX_WIRES, Wire};
use crate::value::Context;

/// The wires, and their text if they are given as one structure in dot-bracket notation.
pub(super) fn wires(
    arguments: &Arguments,
    context: &Context,
) -> Result<(Vec<Wire>, Option<String>)> {
    let mut wires = Vec::new();
    match &arguments.positional[..] {
        [] => {
            return Err(arguments
                .error("`circle` needs wires")
                .help("try `circle 0-3 2-5 4-1`, or `circle --random 1`"));
        }
        [Argument::Literal(literal)] if let Some((text, wires)) = structure(literal, context)? => {
            return Ok((wires, Some(text.into())));
        }
        [
            Argument::List(firsts, _),
            Argument::List(seconds, span),
            Argument::Literal(people),
        ] if holds_points(firsts) || holds_points(seconds) || firsts.len() + seconds.len() == 0 => {
            wires = from_columns(firsts, seconds, *span, people)?;
        }
        [
            Argument::List(firsts, first),
            Argument::List(seconds, second),
        ] if holds_points(firsts) && holds_points(seconds) => {
            return Err(
                Diagnostic::new("two lists of ends need the number of points after them")
                    .at(first.to(*second))
                    .help(
                        "add the number, as in `{0,2} {3,5} 6`, or write wires as `[[0 3] [2 5]]`",
                    ),
            );
        }
        given => given
            .iter()
            .try_for_each(|argument| add(argument, &mut wires, context))?,
    }
    if wires.len() > MAX_WIRES {
        return Err(Diagnostic::limit(circle::TOO_MANY_WIRES).at(arguments.span));
    }
    Ok((wires, None))
}

fn structure<'a>(literal: &'a Literal, context: &Context) -> Result<Option<(&'a str, Vec<Wire>)>> {
    context.charge_bytes(literal.text().len())?;
    circle::parse_brackets(literal.text()).map_err(|error| located(literal, error))
}

/// Adds the wires of a text, a pair of points, or a list of those.
fn add(argument: &Argument, wires: &mut Vec<Wire>, context: &Context) -> Result<()> {
    match argument {
        Argument::Literal(literal) => {
            context.charge_bytes(literal.text().len())?;
            wires.extend(circle::parse(literal.text()).map_err(|error| located(literal, error))?);
        }
        Argument::List(items, span) if holds_points(items) => match &items[..] {
            [a, b] => wires.push(wire(point(a)?, point(b)?, *span)?),
            _ => {
                let message = format!("a wire has two ends, but this has {}", items.len());
                return Err(argument.error(message).help("write `[[0 3] [2 5]]`"));
            }
        },
        Argument::List(items, _) => {
            items
                .iter()
                .try_for_each(|item| add(item, wires, context))?;
        }
    }
    Ok(())
}

/// The contest's form: the first ends, the second ends, and the number of points.
fn from_columns(
    firsts: &[Argument],
    seconds: &[Argument],
    span: Span,
    people: &Literal,
) -> Result<Vec<Wire>> {
    let people = people.integer("the number of points", 0..=MAX_POINT)?;
    if firsts.len() != seconds.len() {
        let (these, those) = (count(seconds.len(), "end"), firsts.len());
        return Err(
            Diagnostic::new(format!("this list has {these}, but the first has {those}")).at(span),
        );
    }
    let on_ring = |end: &Argument| match point(end)? {
        point if point < people => Ok(point),
        point => {
            let ring = count(people as usize, "point");
            Err(end
                .error(format!("there is no point {point} on a ring of {ring}"))
                .help("points are numbered from 0"))
        }
    };
    let pair = |(a, b): (_, &Argument)| wire(on_ring(a)?, on_ring(b)?, b.span());
    firsts.iter().zip(seconds).map(pair).collect()
}

/// Whether a list is of points rather than of wires, going by its first two items.
fn holds_points(items: &[Argument]) -> bool {
    let is_point = |item: &Argument| matches!(item, Argument::Literal(_)) && point(item).is_ok();
    items.iter().take(2).any(is_point)
}

fn point(argument: &Argument) -> Result<u64> {
    let literal = argument.literal()?;
    match literal.spelling {
        Spelling::VariableInteger(point, _) if point.cast_unsigned() <= MAX_POINT => {
            Ok(point.cast_unsigned())
        }
        _ => circle::parse_point(literal.text()).map_err(|error| located(literal, error)),
    }
}

fn wire(a: u64, b: u64, span: Span) -> Result<Wire> {
    circle::join(a, b, 0..0).map_err(|error| Diagnostic::from(error).at(span))
}

fn located(literal: &Literal, error: InputError) -> Diagnostic {
    let (text, fault) = (literal.text(), literal.input_error(error));
    if literal.is_bare() && text.contains('.') && text.ends_with(char::is_alphabetic) {
        return fault.help(format_args!("to read a file, write `@{text}`"));
    }
    fault
}
