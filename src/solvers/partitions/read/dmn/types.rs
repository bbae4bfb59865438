//! What a model says that an input holds: its type, and the item definitions behind that.

use std::collections::HashMap;

use roxmltree::Node;

use super::{one_line, text_of};
use crate::input::xml::{attribute, children, is_named};

/// How many item definitions are followed, as they may refer to each other in a circle.
const MOST_REFERENCES: usize = 64;

pub struct Types<'a, 'x> {
    definitions: HashMap<&'a str, Node<'a, 'x>>,
    /// The type of each input and each decision.
    variables: HashMap<String, &'a str>,
}

/// A type, followed down to one of FEEL's own.
#[derive(Default)]
pub struct Resolved<'a, 'x> {
    /// The name of FEEL's type, if it is known.
    pub base: Option<String>,
    /// The elements that list its allowed values.
    pub constraints: Vec<Node<'a, 'x>>,
    pub is_collection: bool,
    /// The definition that has its components, if it is a structure.
    structure: Option<Node<'a, 'x>>,
}

enum Reference<'a, 'x> {
    Name(String),
    Definition(Node<'a, 'x>),
}

fn declaration<'a>(variable: Node<'a, '_>) -> Option<(String, &'a str)> {
    Some((
        one_line(attribute(variable, "name")?),
        attribute(variable, "typeRef")?,
    ))
}

impl<'a, 'x> Types<'a, 'x> {
    pub fn of(root: Node<'a, 'x>) -> Self {
        let definitions = children(root, "itemDefinition")
            .filter_map(|node| Some((attribute(node, "name")?, node)));
        let variables = root
            .children()
            .flat_map(|element| children(element, "variable"));
        Self {
            definitions: definitions.collect(),
            variables: variables.filter_map(declaration).collect(),
        }
    }

    /// The type of an input expression or an output: what it states, and what its variable has.
    pub fn resolve(&self, element: Node<'a, 'x>, expression: &str) -> Resolved<'a, 'x> {
        let mut resolved = self.of_variable(element, expression).unwrap_or_default();
        if let Some(name) = attribute(element, "typeRef") {
            let stated = self.named(name);
            resolved.constraints.extend(stated.constraints);
            resolved.base = stated.base.or(resolved.base);
            resolved.is_collection = stated.is_collection;
        }
        resolved
    }

    /// The type of a path such as `Applicant.Age`.
    fn of_variable(&self, place: Node<'a, 'x>, path: &str) -> Option<Resolved<'a, 'x>> {
        let mut names = path.split('.').map(one_line);
        let first = names.next()?;
        // A parameter or an earlier entry of a context hides a global variable, typed or not.
        let scopes = place.ancestors().filter(|node| {
            node.parent_element()
                .is_some_and(|it| it.parent_element().is_some())
        });
        let locals = scopes
            .flat_map(|scope| scope.prev_siblings().skip(1))
            .filter_map(|node| match node.tag_name().name() {
                "formalParameter" => Some(node),
                "contextEntry" => children(node, "variable").next(),
                _ => None,
            });
        let mut hiding = locals
            .filter(|local| attribute(*local, "name").is_some_and(|name| one_line(name) == first));
        let mut resolved = self.named(match hiding.next() {
            Some(local) => attribute(local, "typeRef")?,
            None => self.variables.get(&first)?,
        });
        for name in names {
            let mut components = children(
                resolved.structure.filter(|_| !resolved.is_collection)?,
                "itemComponent",
            );
            let component = components
                .find(|it| attribute(*it, "name").is_some_and(|it| one_line(it) == name))?;
            resolved = self.follow(Reference::Definition(component));
        }
        Some(resolved)
    }

    fn named(&self, name: &str) -> Resolved<'a, 'x> {
        self.follow(Reference::Name(name.into()))
    }

    /// Follows a type from its name, or from its definition.
    fn follow(&self, mut next: Reference<'a, 'x>) -> Resolved<'a, 'x> {
        let mut resolved = Resolved::default();
        for _ in 0..MOST_REFERENCES {
            let definition = match &next {
                Reference::Definition(definition) => *definition,
                Reference::Name(name) => {
                    // DMN 1.1 writes a namespace first, as in `feel:string` and `tns:tRisk`.
                    let local = name.rsplit([':', '}']).next().unwrap_or(name);
                    let Some(&definition) = self.definitions.get(local) else {
                        resolved.base = Some(local.into());
                        break;
                    };
                    definition
                }
            };
            let constrains =
                |node: &Node| is_named(*node, "allowedValues") || is_named(*node, "typeConstraint");
            resolved
                .constraints
                .extend(definition.children().filter(constrains));
            resolved.is_collection |= attribute(definition, "isCollection") == Some("true");
            resolved.structure = Some(definition);
            let Some(reference) = children(definition, "typeRef").next() else {
                break;
            };
            next = Reference::Name(text_of(reference).1);
        }
        resolved
    }
}
