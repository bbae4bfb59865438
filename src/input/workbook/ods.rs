//! OpenDocument spreadsheets. calamine reads them too, but without merged cells or percentages.

use std::collections::HashSet;

use calamine::Dimensions;
use roxmltree::Node;

use super::{Grid, damaged};
use crate::input::InputError;
use crate::input::xml::{attribute, children, is_named, parse};

pub fn read(content: &str, grid: &mut Grid) -> Result<(), InputError> {
    let document = parse(content).map_err(|error| {
        if error.is_limit {
            error
        } else {
            damaged(error)
        }
    })?;
    let hiding = document.descendants().filter(|node| {
        is_named(*node, "table-properties") && attribute(*node, "display") == Some("false")
    });
    let hidden_styles: HashSet<_> = hiding
        .filter_map(|node| attribute(node.parent()?, "name"))
        .collect();
    let body =
        children(document.root_element(), "body").flat_map(|body| children(body, "spreadsheet"));
    for table in body.flat_map(|sheets| children(sheets, "table")) {
        let mut top = 0u32;
        for row in table
            .descendants()
            .filter(|node| is_named(*node, "table-row"))
        {
            let (mut left, rows) = (0u32, count(row, "number-rows-repeated"));
            for cell in row.children().filter(Node::is_element) {
                let columns = count(cell, "number-columns-repeated");
                if is_named(cell, "table-cell") {
                    let last = |first: u32, repeats: u32, spanned| {
                        first.saturating_add(repeats.max(count(cell, spanned)) - 1)
                    };
                    let end = (
                        last(top, rows, "number-rows-spanned"),
                        last(left, columns, "number-columns-spanned"),
                    );
                    grid.fill(Dimensions::new((top, left), end), &shown(cell, grid))?;
                }
                left = left.saturating_add(columns);
            }
            top = top.saturating_add(rows);
        }
        let is_hidden =
            attribute(table, "style-name").is_some_and(|name| hidden_styles.contains(name));
        grid.finish_sheet(attribute(table, "name").unwrap_or(""), is_hidden)?;
    }
    Ok(())
}

fn count(node: Node, name: &str) -> u32 {
    (attribute(node, name).and_then(|count| count.parse().ok()))
        .map_or(1, |count: u32| count.max(1))
}

fn shown(cell: Node, grid: &Grid) -> String {
    let value = match attribute(cell, "value-type").unwrap_or("") {
        kind @ ("float" | "currency" | "percentage") => {
            let number = attribute(cell, "value").and_then(|value| value.parse().ok());
            number.map(|number| grid.number(number, kind == "percentage"))
        }
        "date" => {
            attribute(cell, "date-value").map(|date| date.trim_end_matches("T00:00:00").into())
        }
        "time" => attribute(cell, "time-value").and_then(time_text),
        "boolean" => attribute(cell, "boolean-value").map(String::from),
        _ => None,
    };
    value.unwrap_or_else(|| {
        let piece = |node: Node<'_, '_>| match node.text().filter(|_| node.is_text()) {
            Some(text) => text.to_string(),
            None if ["s", "tab", "line-break"].contains(&node.tag_name().name()) => " ".into(),
            None => String::new(),
        };
        let paragraphs =
            children(cell, "p").map(|paragraph| paragraph.descendants().map(piece).collect());
        paragraphs.collect::<Vec<String>>().join(" ")
    })
}

/// A time is stored as a duration, such as `PT08H30M00S`.
fn time_text(value: &str) -> Option<String> {
    let duration: jiff::SignedDuration = value.parse().ok()?;
    let time = jiff::civil::Time::midnight().checked_add(duration);
    Some(time.map_or_else(|_| duration.to_string(), |time| time.to_string()))
}
