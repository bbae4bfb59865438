//! Dot-bracket notation, in which the base pairs of RNA are written: `((..[[..))..]]`.

use super::{MAX_WIRES, Side, TOO_MANY_WIRES, Wire};
use crate::input::{InputError, is_space, located_lines};

const OPENING: &str = "([{<ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const CLOSING: &str = ")]}>abcdefghijklmnopqrstuvwxyz";
const UNPAIRED: &str = ".,:_-~";

/// The structure in a text, and its wires; `None` if the text is not in this notation.
///
/// Points count from 0. A `>` header, a sequence of letters, and an energy after the structure are
/// passed over.
///
/// # Errors
/// If a bracket has no partner, or there is a second structure.
pub fn parse_brackets(text: &str) -> Result<Option<(&str, Vec<Wire>)>, InputError> {
    let lines = || located_lines(text).filter_map(structure);
    let has = |test: fn(char) -> bool| lines().any(|(_, line)| line.contains(test));
    if has(|c| c.is_ascii_digit()) || !has(|c| "(.<".contains(c)) {
        return Ok(None);
    }
    let mut lines = lines();
    let (start, line) = lines.next().unwrap_or_default();
    let wires = pair_up(line).map_err(|error| error.moved(start));
    match lines.next() {
        Some((start, line)) => Err(InputError::at(
            start..start + line.len(),
            "this is a second line of brackets",
        )
        .help("give one structure, on one line")),
        None => Ok(Some((line, wires?))),
    }
}

/// The part of a line that could be a structure, and its offset.
fn structure((start, line): (usize, &str)) -> Option<(usize, &str)> {
    let trimmed = line.trim_start_matches(is_space);
    let is_energy = |rest: &str| {
        let number = rest
            .trim()
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'));
        number.is_some_and(|number| number.trim().parse::<f64>().is_ok())
    };
    let body = match trimmed.split_once(is_space) {
        Some((body, rest)) if is_energy(rest) => body,
        _ => trimmed.trim_end_matches(is_space),
    };
    let is_sequence = body.bytes().all(|byte| byte.is_ascii_alphabetic());
    (!is_sequence && !body.starts_with(['>', '#']))
        .then_some((start + line.len() - trimmed.len(), body))
}

fn pair_up(line: &str) -> Result<Vec<Wire>, InputError> {
    let (mut open, mut wires) = (vec![Vec::new(); OPENING.len()], Vec::new());
    for (at, c) in line.char_indices() {
        let fault = |message: &str| Err(InputError::at(at..at + c.len_utf8(), message));
        if let Some(kind) = OPENING.find(c) {
            open[kind].push(at as u32);
        } else if let Some(kind) = CLOSING.find(c) {
            match open[kind].pop() {
                None => return fault("nothing opens this bracket"),
                Some(_) if wires.len() == MAX_WIRES => {
                    return Err(InputError::limit(TOO_MANY_WIRES).moved(at));
                }
                Some(start) => wires.push(Wire([start.into(), at as u64])),
            }
        } else if !UNPAIRED.contains(c) {
            return fault("this is not a dot or a bracket");
        }
    }
    if let Some(&at) = open.iter().flatten().min() {
        return Err(InputError::at(
            at as usize..at as usize + 1,
            "nothing closes this bracket",
        ));
    }
    wires.sort_unstable();
    Ok(wires)
}

/// A layout of `length` points, with `()` inside, `[]` outside and a dot for any other point;
/// `None` if kept wires share a point, or pass the length.
pub fn write_brackets(wires: &[Wire], sides: &[Option<Side>], length: usize) -> Option<String> {
    let mut marks = vec!['.'; length];
    for (wire, side) in wires.iter().zip(sides) {
        let Some(side) = *side else { continue };
        for (point, bracket) in wire
            .0
            .into_iter()
            .zip([['(', ')'], ['[', ']']][side as usize])
        {
            *marks
                .get_mut(usize::try_from(point).ok()?)
                .filter(|mark| **mark == '.')? = bracket;
        }
    }
    Some(marks.into_iter().collect())
}
