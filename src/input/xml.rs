//! XML within limits. Names are matched without their namespace, which differs by version.

use roxmltree::{Document, Error, Node, ParsingOptions};

use super::{InputError, LineIndex};

const MAX_NODES: u32 = 10_000_000;
const MAX_DEPTH: usize = 128;

/// The tree of an XML text. A DTD is refused, so no entity is ever expanded.
pub fn parse(text: &str) -> Result<Document<'_>, InputError> {
    let options = ParsingOptions {
        nodes_limit: MAX_NODES,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        Error::NodesLimitReached => {
            InputError::limit("this XML is past the limit of 10,000,000 nodes")
        }
        Error::DtdDetected => {
            let at = text.find("<!DOCTYPE").unwrap_or(0);
            InputError::at(
                at..at,
                "XML with a DOCTYPE is not read, as its entities may expand without bound",
            )
            .help("remove the DOCTYPE")
        }
        error => {
            let line = LineIndex::new(text)
                .start(error.pos().row as usize - 1)
                .unwrap_or(0);
            let column = text[line..]
                .char_indices()
                .nth(error.pos().col as usize - 1);
            let at = line + column.map_or(0, |(at, _)| at);
            InputError::at(at..at, format_args!("this is not well-formed XML: {error}"))
        }
    })?;
    // The ends of the elements that are open, outermost first.
    let mut open = Vec::new();
    for element in document
        .descendants()
        .filter(Node::is_element)
        .map(|node| node.range())
    {
        while open.pop_if(|end| *end <= element.start).is_some() {}
        open.push(element.end);
        if open.len() > MAX_DEPTH {
            return Err(
                InputError::limit("this XML is past the nesting limit of 128").moved(element.start),
            );
        }
    }
    Ok(document)
}

/// Whether a node is an element of this name.
pub fn is_named(node: Node, name: &str) -> bool {
    node.tag_name().name() == name
}

/// The child elements of this name.
pub fn children<'a, 'x>(node: Node<'a, 'x>, name: &str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| is_named(*child, name))
}

/// The value of the first attribute of this name.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node.attributes().find(|attribute| attribute.name() == name);
    found.map(|attribute| attribute.value())
}
