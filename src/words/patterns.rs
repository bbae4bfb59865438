//! Regular expressions.

use std::cell::RefCell;
use std::sync::Arc;

use regex::{Regex, RegexBuilder};

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::input::MAX_TEXT_BYTES;
use crate::value::{List, MAX_ITEMS, Text, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("matches?", "s re -- p", "Whether a regular expression matches anywhere in a text.",
        &[("\"room 12\" `\\d+$` matches?", "true")], Function(|call| search(call, |regex, text| regex.is_match(text)).map(Value::from))),
    Word::new("matches", "s re -- xs", "Every match of a regular expression in a text.",
        &[("\"x=1, y=-2\" `-?\\d+` matches", "[\"1\" \"-2\"]")], Function(matches)),
    Word::new("captures", "s re -- groups", "The groups of the first match, or `null` if there is none. A group that took no part is `null`.",
        &[("\"2024-03\" `(\\d+)-(\\d+)` captures", "[\"2024\" \"03\"]")], Function(captures)),
    Word::new("substitute", "s re new -- t", "Replaces every match. In the new text, `$1` or `${name}` is a group, and `$$` a dollar sign.",
        &[("\"Lee, Ann\" `(\\w+), (\\w+)` \"$2 $1\" substitute", "Ann Lee")], Function(substitute)),
];

const MAX_PATTERN_BYTES: usize = 100_000;
const MAX_COMPILED_BYTES: usize = 10 << 20;

/// How many compiled patterns are kept.
const CACHED: usize = 128;

thread_local! {
    /// Oldest first. Comparing a few short texts is quicker than hashing one.
    static CACHE: RefCell<Vec<Arc<Regex>>> = const { RefCell::new(Vec::new()) };
}

/// The second input, compiled.
fn pattern(call: &Call) -> Result<Arc<Regex>> {
    let pattern = call.text(1)?;
    CACHE.with_borrow_mut(|cache| {
        if let Some(known) = cache.iter().rfind(|regex| regex.as_str() == &**pattern) {
            return Ok(known.clone());
        }
        let regex = Arc::new(compile(pattern, call)?);
        if cache.len() == CACHED {
            cache.remove(0);
        }
        cache.push(regex.clone());
        Ok(regex)
    })
}

fn compile(pattern: &str, call: &Call) -> Result<Regex> {
    if pattern.len() > MAX_PATTERN_BYTES {
        return Err(Diagnostic::limit(
            "this pattern is past the limit of 100,000 bytes",
        ));
    }
    call.context.charge_items(100 * pattern.len())?;
    let built = (RegexBuilder::new(pattern).size_limit(MAX_COMPILED_BYTES)).build();
    built.map_err(|error| match error {
        regex::Error::Syntax(drawing) => {
            // The `regex` crate's message shows the pattern, and gives the reason on the last line.
            let reason = drawing.rsplit("error: ").next().unwrap_or_default();
            Diagnostic::new(format!("{} is not a pattern: {reason}", quote(pattern)))
        }
        _ => Diagnostic::limit("this pattern compiles to more than the limit of 10 MiB")
            .help("a counted repetition copies what it repeats, and `[0-9]` is smaller than `\\d`"),
    })
}

/// What `find` makes of the pattern and the text. A search cannot poll, so it may get a thread.
fn search<T: Send + 'static>(
    call: &Call,
    find: impl FnOnce(&Regex, &str) -> T + Send + 'static,
) -> Result<T> {
    let (text, regex) = (call.text(0)?.clone(), pattern(call)?);
    // At worst, each byte of the text meets each part of the pattern.
    let work = text.len().saturating_mul(1 + regex.as_str().len() / 4);
    Ok((call.context.budget()).run_over_bytes(work, move || find(&regex, &text))?)
}

fn matches(call: &mut Call) -> Result<Value> {
    let ranges = search(call, |regex, text| {
        let found = regex.find_iter(text).take(MAX_ITEMS + 1);
        Vec::from_iter(found.map(|it| it.start() as u32..it.end() as u32))
    })?;
    let text = call.text(0)?;
    let found = (ranges.into_iter()).map(|it| Ok(text[it.start as usize..it.end as usize].into()));
    Ok(List::try_gather(found, call.context.budget())?.into())
}

fn captures(call: &mut Call) -> Result<Value> {
    let ranges = search(call, |regex, text| {
        let found = regex.captures(text)?;
        let groups = found.iter().skip(1);
        Some(Vec::from_iter(groups.map(|it| Some(it?.range()))))
    })?;
    let (text, Some(ranges)) = (call.text(0)?, ranges) else {
        return Ok(Value::Null);
    };
    let groups = (ranges.into_iter())
        .map(|it| it.map_or(Ok(Value::Null), |it| call.context.text(&text[it])));
    Ok(List::try_gather(groups, call.context.budget())?.into())
}

fn substitute(call: &mut Call) -> Result<Value> {
    let new = call.text(2)?.clone();
    let references = count_references(&new, &*pattern(call)?)?;
    let result = search(call, move |regex, text| {
        let (mut result, mut done) = (String::new(), 0);
        // Says whether there is still room, so that the result never grows far past the limit.
        let mut copy_before = |found: regex::Match, result: &mut String| {
            result.push_str(&text[std::mem::replace(&mut done, found.end())..found.start()]);
            result.len() + references.saturating_mul(found.len()) <= MAX_TEXT_BYTES
        };
        if new.contains('$') {
            for groups in regex.captures_iter(text) {
                copy_before(groups.get_match(), &mut result).then_some(())?;
                groups.expand(&new, &mut result);
            }
        } else {
            for found in regex.find_iter(text) {
                copy_before(found, &mut result).then_some(())?;
                result.push_str(&new);
            }
        }
        Some(result + &text[done..])
    })?;
    Text::check_size(result.as_ref().map_or(usize::MAX, String::len))?;
    call.context.text(&result.unwrap_or_default())
}

/// How often `new` names a group. The crate would silently drop one that `regex` does not have.
fn count_references(mut new: &str, regex: &Regex) -> Result<usize> {
    let mut references = 0;
    while let Some((_, after)) = new.split_once('$') {
        let is_in_name = |it: char| it.is_ascii_alphanumeric() || it == '_';
        let bare = &after[..after.len() - after.trim_start_matches(is_in_name).len()];
        let braced = after.strip_prefix('{').and_then(|it| it.split_once('}'));
        let name = braced.map_or(bare, |(name, _)| name);
        new = after.strip_prefix('$').unwrap_or(after);
        let exists = match name.parse::<usize>() {
            _ if name.is_empty() => continue,
            Ok(number) => number < regex.captures_len(),
            Err(_) => regex.capture_names().any(|it| it == Some(name)),
        };
        if !exists {
            let error = Diagnostic::new(format!("the pattern has no group {}", quote(name)));
            return Err(
                error.help("`${1}` parts a group from what follows, and `$$` is a dollar sign")
            );
        }
        references += 1;
    }
    Ok(references)
}
