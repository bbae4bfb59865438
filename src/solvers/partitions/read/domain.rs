//! Declared domains: `age=0..150 tier=gold|silver x=real`.

use std::ops::Range;

use super::literals::ALL_PERCENTAGES;
use super::notation::{Cursor, Link, Op, Word};
use crate::solvers::partitions::axis::Kind;
use crate::solvers::partitions::error::{Error, Part, cited};
use crate::solvers::partitions::value::{
    DecimalMark, Habits, Value, fold, fold_name, is_percentage, ten_to,
};

/// The values that a column holds.
#[derive(Clone, Debug)]
pub struct Domain {
    pub kind: Kind,
    /// The ends of a range, or else the only values allowed, each with [`Op::Equal`].
    pub limits: Vec<Limit>,
}

#[derive(Clone, Debug)]
pub struct Limit {
    pub op: Op,
    pub value: Value,
    pub spelling: String,
}

pub struct Declaration {
    pub name: String,
    pub key: String,
    pub span: Range<usize>,
    pub domain: Domain,
}

/// The largest value of an undeclared column named by one letter.
pub const CONTEST_TOP: i64 = 100;

impl Domain {
    pub fn all(kind: Kind) -> Self {
        let limits = Vec::new();
        Self { kind, limits }
    }

    pub fn contest() -> Self {
        let limit = |op, value: i64| Limit {
            op,
            value: Value::Number {
                digits: value.into(),
                places: 0,
            },
            spelling: String::new(),
        };
        Self {
            kind: Kind::Integers,
            limits: vec![limit(Op::AtLeast, 0), limit(Op::AtMost, CONTEST_TOP)],
        }
    }

    /// Whether its numbers are percentages, if it has any that tell.
    pub fn has_percentages(&self) -> Option<bool> {
        self.percentages().next()
    }

    fn percentages(&self) -> impl Iterator<Item = bool> {
        (self.limits.iter()).filter_map(|limit| is_percentage(&limit.spelling, &limit.value))
    }

    pub fn is_listed(&self) -> bool {
        self.limits.first().is_some_and(|limit| !limit.op.orders())
    }
}

pub fn parse(text: &str) -> Result<Vec<Declaration>, Error> {
    declarations(text).map_err(|error| error.within(Part::Domain))
}

fn declarations(text: &str) -> Result<Vec<Declaration>, Error> {
    let mut cursor = Cursor::line(text, 0);
    let mut declared: Vec<Declaration> = Vec::new();
    while cursor.more() {
        let name = cursor.word("a column's name")?;
        let key = fold_name(&name.text);
        if declared.iter().any(|earlier| earlier.key == key) {
            let message = format!("{} is declared twice", cited(&name.text));
            return Err(Error::at(name.span, message));
        }
        super::check_columns(declared.len() + 1, &name.span)?;
        if cursor.operator() != Some(Op::Equal) {
            return Err(malformed(name.span));
        }
        let mut terms = Vec::new();
        cursor.condition(Op::Equal, &mut |link, op, word| {
            terms.push((link, op, word));
        })?;
        let end = terms.last().map_or(name.span.end, |term| term.2.span.end);
        let span = name.span.start..end;
        declared.push(Declaration {
            domain: domain(&terms, span.clone())?,
            name: name.text.into(),
            key,
            span,
        });
    }
    Ok(declared)
}

fn malformed(span: Range<usize>) -> Error {
    Error::at(span, "this is not a domain").help(
        "write age=0..150, price=0.0..99.99, day=2020-01-01..2020-12-31, tier=gold|silver, \
         or int, real, day or text after the `=`",
    )
}

fn domain(terms: &[(Link, Op, Word)], span: Range<usize>) -> Result<Domain, Error> {
    if let [(_, Op::Equal, word)] = terms
        && word.span.len() == word.text.len()
    {
        match fold(&word.text).as_str() {
            "int" | "integer" => return Ok(Domain::all(Kind::Integers)),
            "real" => return Ok(Domain::all(Kind::Reals)),
            "day" | "date" => return Ok(Domain::all(Kind::Days)),
            "text" => return Ok(Domain::all(Kind::Words)),
            _ => {}
        }
    }
    let habits = Habits::new(Some(DecimalMark::Point), false);
    let listed = terms.iter().all(|term| term.1 == Op::Equal);
    let mut limits = Vec::new();
    for (link, op, word) in terms {
        let value = match habits.read(&word.text) {
            _ if !listed && *link == Link::Or => return Err(malformed(span)),
            Ok(value) => value,
            Err(_) if listed => Value::Word,
            Err(doubt) => return Err(Error::at(word.span.clone(), doubt.message).help(doubt.help)),
        };
        limits.push(Limit {
            op: *op,
            value,
            spelling: word.text.to_string(),
        });
    }
    let all = |kind| limits.iter().all(|limit| Kind::of(&limit.value) == kind);
    let is_integer = |limit: &Limit| match &limit.value {
        Value::Number { digits, places } => {
            !limit.spelling.contains('.') && (digits % ten_to(*places)).is_zero()
        }
        _ => false,
    };
    let kind = if limits.iter().all(is_integer) {
        Kind::Integers
    } else if all(Kind::Reals) {
        Kind::Reals
    } else if all(Kind::Days) {
        Kind::Days
    } else if listed {
        Kind::Words
    } else {
        return Err(malformed(span));
    };
    let domain = Domain { kind, limits };
    if kind != Kind::Words && domain.percentages().min() != domain.percentages().max() {
        let message = "only some of these numbers are percentages";
        return Err(Error::at(span, message).help(ALL_PERCENTAGES));
    }
    Ok(domain)
}
