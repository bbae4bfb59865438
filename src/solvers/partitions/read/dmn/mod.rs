//! The decision tables in a DMN model, of versions 1.1 to 1.5.

mod table;
mod types;

use std::collections::HashMap;

use roxmltree::Node;

use self::types::Types;
use super::domain;
use crate::budget::Poller;
use crate::input::xml::{self, attribute, children, is_named};
use crate::input::{InputError, is_space, quote};
use crate::solvers::Poll;
use crate::solvers::partitions::{Error, Options, Part, Progress, Table};

/// One of a model's decision tables.
#[derive(Debug)]
pub struct Decision {
    /// The name of its decision. In a context, each entry's name follows, after a `/`.
    pub name: String,
    /// The table, or why it cannot be checked.
    pub table: Result<Table, InputError>,
}

/// Whether a text starts as XML does, and no rule or table would.
pub fn is_model(text: &str) -> bool {
    let Some(rest) = text.trim_start_matches(is_space).strip_prefix('<') else {
        return false;
    };
    let name = rest
        .split([' ', '\t', '\r', '\n', '>'])
        .next()
        .unwrap_or("");
    name == "?xml"
        || name.ends_with("definitions")
        || rest.starts_with('!') && rest.contains("definitions")
}

/// Reads every decision table in a model, wherever it is nested. Of the options, only the
/// domains apply, in place of those that the model gives its columns.
pub fn read_model(
    text: &str,
    options: &Options,
    poll: Poll<Progress>,
) -> Result<Vec<Decision>, Error> {
    let poller = &mut Poller::new(poll, Progress::Reading);
    // XML allows nothing before its declaration, but pasting often leaves a blank line there.
    let base = text.len() - text.trim_start_matches(is_space).len();
    let document = xml::parse(&text[base..]).map_err(|error| error.moved(base))?;
    let root = document.root_element();
    let declared = domain::parse(options.domain)?;
    let mut reader = table::TableReader {
        base,
        types: Types::of(root),
        is_used: vec![false; declared.len()],
        declared: &declared,
    };
    let (mut decisions, mut uses) = (Vec::new(), HashMap::<String, usize>::new());
    for node in root
        .descendants()
        .filter(|node| is_named(*node, "decisionTable"))
    {
        let table = match reader.read(node, poller) {
            Ok(table) => Ok(table),
            Err(Error::Invalid(Part::Rules, error)) if !error.is_limit => Err(error),
            Err(Error::Unchecked(error)) => Err(error),
            Err(error) => return Err(error),
        };
        let name = path(node);
        let count = *uses
            .entry(name.clone())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        let name = if count > 1 {
            format!("{name} #{count}")
        } else {
            name
        };
        decisions.push(Decision { name, table });
    }
    if decisions.is_empty() {
        let start = base + root.range().start;
        let message = match is_named(root, "definitions") {
            true => "this model has no decision table",
            false => "this XML is not a DMN model",
        };
        return Err(Error::at(start..start, message));
    }
    match declared
        .iter()
        .zip(reader.is_used)
        .find(|(_, is_used)| !is_used)
    {
        Some((unused, _)) => {
            let message = format!("no table has a column {}", quote(&unused.name));
            Err(Error::at(unused.span.clone(), message).within(Part::Domain))
        }
        None => Ok(decisions),
    }
}

/// The names of the decision and of the context entries that hold a table.
fn path(table: Node) -> String {
    let holders = table
        .ancestors()
        .skip(1)
        .filter(|node| node.parent_element().is_some());
    let name = |node| match is_named(node, "contextEntry") {
        true => children(node, "variable").find_map(|variable| attribute(variable, "name")),
        false => attribute(node, "name"),
    };
    let mut names: Vec<String> = holders.filter_map(name).map(one_line).collect();
    names.reverse();
    Some(names.join("/"))
        .filter(|path| !path.is_empty())
        .unwrap_or_else(|| "table".into())
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text in an element's `<text>`, or in the element itself, and about where that starts.
fn text_of(element: Node) -> (usize, String) {
    let holder = children(element, "text").next().unwrap_or(element);
    let mut pieces = holder.children().filter(Node::is_text).peekable();
    let start = pieces
        .peek()
        .map_or(element.range().start, |first| first.range().start);
    let text: String = pieces.filter_map(|piece| piece.text()).collect();
    let rest = text.trim_start_matches(is_space);
    (
        start + text.len() - rest.len(),
        rest.trim_end_matches(is_space).into(),
    )
}
