//! Declared domains: `age=0..150 tier=gold|silver x=real`.

use std::ops::Range;

use super::notation::{ConditionScanner, Link, Op, Term};
use super::operands::{ALL_PERCENTAGES, explain_ambiguity, telling_suffix};
use crate::input::{Conventions, DecimalMark, InputError, quote};
use crate::solvers::partitions::constant::{Constant, Ordered, Suffix, fold, fold_name, ten_to};
use crate::solvers::partitions::{Error, Part, ValueKind};

/// The values that a column holds.
#[derive(Clone, Debug)]
pub struct Domain {
    pub kind: ValueKind,
    /// The comparisons that its values pass.
    pub limits: Vec<Limit>,
}

#[derive(Clone, Debug)]
pub struct Limit {
    pub link: Link,
    pub op: Op,
    pub value: Constant,
    pub spelling: String,
    pub is_quoted: bool,
}

pub struct Declaration {
    pub name: String,
    pub key: String,
    pub span: Range<usize>,
    pub domain: Domain,
}

/// The largest value in one of the contest's columns.
pub const CONTEST_TOP: i64 = 100;

impl Domain {
    pub fn all(kind: ValueKind) -> Self {
        let limits = Vec::new();
        Self { kind, limits }
    }

    fn of(kind: ValueKind, limits: [(Link, Op, &str); 2]) -> Self {
        let limit = |(link, op, spelling): (Link, Op, &str)| Limit {
            link,
            op,
            value: spelling
                .parse::<i64>()
                .map_or(Constant::Word, |number| Constant::number(number, 0)),
            spelling: spelling.into(),
            is_quoted: false,
        };
        let limits = limits.map(limit).into();
        Self { kind, limits }
    }

    pub fn contest() -> Self {
        let top = &CONTEST_TOP.to_string();
        Self::of(
            ValueKind::Integers,
            [(Link::And, Op::AtLeast, "0"), (Link::Both, Op::AtMost, top)],
        )
    }

    pub fn booleans() -> Self {
        Self::of(
            ValueKind::Words,
            [
                (Link::And, Op::Equal, "true"),
                (Link::Or, Op::Equal, "false"),
            ],
        )
    }

    /// The values of a model's type that pass all its constraints, if either says anything.
    pub fn of_model(
        tests: &[(Link, Op, Term)],
        kind: Option<ValueKind>,
    ) -> Result<Option<Self>, Error> {
        let limits = limits(tests)?;
        let kind = kind.or_else(|| limits.iter().find_map(|limit| limit.value.kind()));
        let Some(kind) = kind else { return Ok(None) };
        let fits = |limit: &Limit| match limit.value.kind() {
            Some(own) => {
                own == kind.max(ValueKind::Reals) && (own != ValueKind::Words || !limit.op.orders())
            }
            None => !limit.op.orders(),
        };
        match limits
            .iter()
            .position(|limit| !fits(limit))
            .map(|index| &tests[index].2)
        {
            Some(term) => Err(Error::at(
                term.span.clone(),
                format_args!(
                    "the allowed value {} does not fit its column's type",
                    quote(&term.text)
                ),
            )),
            None => Ok(Some(Self { kind, limits })),
        }
    }

    /// What its values are written with, if any of them tells.
    pub fn suffix(&self) -> Option<Suffix> {
        self.limits
            .iter()
            .find_map(|limit| telling_suffix(&limit.value))
    }

    /// Its conditions, all of which a value must pass.
    pub fn conditions(&self) -> impl Iterator<Item = &[Limit]> + Clone {
        self.limits.chunk_by(|_, next| next.link != Link::And)
    }

    /// The first of its conditions that lists values one by one.
    pub fn list(&self) -> Option<&[Limit]> {
        self.conditions()
            .find(|condition| condition.iter().all(|limit| limit.op == Op::Equal))
    }

    pub fn is_listed(&self) -> bool {
        self.list().is_some()
    }
}

pub fn parse(text: &str) -> Result<Vec<Declaration>, Error> {
    declarations(text).map_err(|error| error.within(Part::Domain))
}

fn declarations(text: &str) -> Result<Vec<Declaration>, Error> {
    let mut scanner = ConditionScanner::line(text, 0);
    let mut declared: Vec<Declaration> = Vec::new();
    while scanner.more() {
        let name = scanner.word("a column's name")?;
        let key = fold_name(&name.text);
        if declared.iter().any(|earlier| earlier.key == key) {
            let message = format!("{} is declared twice", quote(&name.text));
            return Err(Error::at(name.span, message));
        }
        super::check_columns(declared.len() + 1, name.span.start)?;
        if scanner.operator() != Some(Op::Equal) {
            return Err(malformed(name.span));
        }
        let mut terms = Vec::new();
        scanner.condition(Op::Equal, &mut |link, op, word| {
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
         or int, real, day, time or text after the `=`",
    )
}

fn limits(terms: &[(Link, Op, Term)]) -> Result<Vec<Limit>, Error> {
    let mut conventions = Conventions::default();
    conventions.mark = Some(DecimalMark::Point);
    let limit = |(link, op, term): &(Link, Op, Term)| {
        let value = match Constant::read(&term.text, &conventions) {
            _ if term.is_quoted => Constant::Word,
            Ok(value) => value,
            Err(_) if *op == Op::Equal => Constant::Word,
            Err(doubt) => {
                let message = format!("{} {doubt}", quote(&term.text));
                let error = InputError::at(term.span.clone(), message);
                return Err(explain_ambiguity(error, doubt));
            }
        };
        Ok(Limit {
            link: *link,
            op: *op,
            value,
            spelling: term.text.to_string(),
            is_quoted: term.is_quoted,
        })
    };
    terms.iter().map(limit).collect()
}

fn domain(terms: &[(Link, Op, Term)], span: Range<usize>) -> Result<Domain, Error> {
    if let [(_, Op::Equal, term)] = terms
        && !term.is_quoted
    {
        match fold(&term.text).as_str() {
            "int" | "integer" => return Ok(Domain::all(ValueKind::Integers)),
            "real" => return Ok(Domain::all(ValueKind::Reals)),
            "day" | "date" => return Ok(Domain::all(ValueKind::Days)),
            "time" => return Ok(Domain::all(ValueKind::Times)),
            "text" => return Ok(Domain::all(ValueKind::Words)),
            _ => {}
        }
    }
    let limits = limits(terms)?;
    let is_integer = |limit: &Limit| {
        let is_whole = |it: &Ordered| (&it.digits % ten_to(it.places)).is_zero();
        !limit.spelling.contains('.') && limit.value.ordered().is_none_or(is_whole)
    };
    let mut kinds = limits.iter().filter_map(|limit| limit.value.kind());
    let kind = match kinds
        .next()
        .filter(|&first| kinds.all(|other| other == first))
    {
        Some(ValueKind::Reals) if limits.iter().all(is_integer) => ValueKind::Integers,
        kind => kind.unwrap_or(ValueKind::Words),
    };
    let has_no_order = |limit: &Limit| kind == ValueKind::Words || limit.value == Constant::Null;
    if limits
        .iter()
        .any(|limit| limit.op.orders() && has_no_order(limit))
    {
        return Err(malformed(span));
    }
    let domain = Domain { kind, limits };
    let mut suffixes = domain
        .limits
        .iter()
        .filter_map(|limit| telling_suffix(&limit.value));
    if kind != ValueKind::Words && suffixes.any(|suffix| Some(suffix) != domain.suffix()) {
        return Err(
            Error::at(span, "only some of these numbers are percentages").help(ALL_PERCENTAGES),
        );
    }
    Ok(domain)
}
