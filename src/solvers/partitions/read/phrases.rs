//! Cells that read as either of two things, which the rest of their column settles: `100,200`,
//! `not gold`, `gold or silver` and `otherwise`.

use std::collections::{HashMap, HashSet};

use super::column::ValueSyntax;
use super::comparisons::{Comparison, Comparisons, Operand};
use super::domain::Domain;
use super::notation::{Link, Op};
use super::operands::{fault, or_as_it_is};
use crate::input::{Ambiguity, DecimalMark, Scalar, plain_decimal};
use crate::solvers::partitions::constant::{Constant, fold};
use crate::solvers::partitions::{Error, Policy};

/// A reading of an unquoted value other than as one literal choice.
enum Phrase<'a> {
    Either(Vec<&'a str>),
    /// Numbers with commas between them, which may be one number.
    Numbers(Vec<&'a str>),
    Neither(Vec<&'a str>),
    Otherwise,
}

fn parse(text: &str) -> Option<Phrase<'_>> {
    if !text.contains([' ', ',', '(']) {
        let is_otherwise =
            text.eq_ignore_ascii_case("otherwise") || text.eq_ignore_ascii_case("else");
        return is_otherwise.then_some(Phrase::Otherwise);
    }
    let negated = text
        .split_at_checked(3)
        .filter(|(not, rest)| not.eq_ignore_ascii_case("not") && rest.starts_with([' ', '(']));
    let list = negated.map_or(text, |(_, rest)| {
        let rest = rest.trim();
        rest.strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
            .unwrap_or(rest)
    });
    let items = list
        .split(',')
        .flat_map(|part| part.split(" or "))
        .flat_map(|part| part.split(" OR "));
    let items: Vec<&str> = items
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .collect();
    let is_number = |item: &&str| plain_decimal(item, DecimalMark::Point).is_some();
    match items.len() {
        0 => None,
        _ if negated.is_some() => Some(Phrase::Neither(items)),
        1 => None,
        _ if text.contains(' ') || text.contains(char::is_alphabetic) => {
            Some(Phrase::Either(items))
        }
        _ => items
            .iter()
            .all(is_number)
            .then_some(Phrase::Numbers(items)),
    }
}

/// Whether an operand needs [`settle`].
pub fn may_be_phrase(operand: Operand) -> bool {
    matches!(operand, Operand::Bare(text) if parse(text).is_some())
}

/// What the cells of a column show, apart from those in doubt.
struct Evidence<'a> {
    reading: &'a ValueSyntax,
    declared: HashSet<String>,
    /// How often each choice is named by itself.
    choices: HashMap<String, usize>,
    has_lists: bool,
    has_commas_in_numbers: bool,
    otherwise_count: usize,
}

/// A column's comparisons with each phrase spelled out, and the offset of each `otherwise`.
pub fn settle(
    name: &str,
    batches: &[Comparisons],
    domain: Option<&Domain>,
    reading: &ValueSyntax,
) -> Result<(Comparisons, Vec<u32>), Error> {
    let all = batches.iter().flat_map(Comparisons::iter);
    let mut evidence = Evidence {
        reading,
        declared: domain
            .iter()
            .flat_map(|it| &it.limits)
            .map(|limit| fold(&limit.spelling))
            .collect(),
        choices: HashMap::new(),
        has_lists: batches.iter().any(|batch| batch.has_comma_lists),
        has_commas_in_numbers: false,
        otherwise_count: 0,
    };
    all.clone()
        .for_each(|(comparison, operand)| evidence.observe(comparison, operand));
    let (mut settled, mut otherwise, mut all) =
        (Comparisons::default(), Vec::new(), all.peekable());
    while let Some((comparison, operand)) = all.next() {
        let (link, op, offset) = (
            comparison.link(),
            comparison.op(),
            comparison.offset as usize,
        );
        let is_alone = (link, op) == (Link::And, Op::Equal)
            && all.peek().is_none_or(|next| next.0.link() == Link::And);
        let doubt = |(problem, advice)| {
            Error::from(fault(comparison.offset, operand, problem).help(or_as_it_is(advice, name)))
        };
        let (items, op) = match evidence.meaning(comparison, operand).map_err(doubt)? {
            None => {
                settled.push_operand(link, op, operand, offset);
                continue;
            }
            Some(Phrase::Either(items) | Phrase::Numbers(items)) => (items, op),
            Some(_) if !is_alone => {
                return Err(doubt((
                    "must be alone in its cell",
                    "write != for a negation",
                )));
            }
            Some(Phrase::Neither(items)) => (items, Op::Unequal),
            // Where the first rule that fits is chosen, the earlier ones take their own rows.
            Some(Phrase::Otherwise) if reading.policy == Policy::First => continue,
            Some(Phrase::Otherwise) => {
                otherwise.push(comparison.offset);
                continue;
            }
        };
        for (index, item) in items.into_iter().enumerate() {
            let later = if op == Op::Unequal {
                Link::And
            } else {
                Link::Or
            };
            let quoted = item
                .strip_prefix(['\'', '"'])
                .and_then(|rest| rest.strip_suffix(['\'', '"']));
            let operand = quoted.map_or(Operand::Bare(item), Operand::Quoted);
            settled.push_operand(if index == 0 { link } else { later }, op, operand, offset);
        }
    }
    Ok((settled, otherwise))
}

impl Evidence<'_> {
    fn phrase<'t>(&self, comparison: Comparison, operand: Operand<'t>) -> Option<Phrase<'t>> {
        let Operand::Bare(text) = operand else {
            return None;
        };
        // `Dec 31, 2024` and `1 234,5` are values, though they have commas in them.
        let is_value = || self.reading.conventions.read(text) != Ok(Scalar::Text);
        parse(text).filter(|phrase| {
            let is_choice = self.declared.contains(&fold(text));
            let is_one_value = || matches!(phrase, Phrase::Either(_)) && is_value();
            !(comparison.op().orders() || is_choice || is_one_value())
        })
    }

    fn could_be_number(&self, text: &str) -> bool {
        use Ambiguity::{DecimalMark, OtherMark};
        matches!(
            self.reading.conventions.read(text),
            Ok(Scalar::Number(_)) | Err(DecimalMark | OtherMark)
        )
    }

    fn observe(&mut self, comparison: Comparison, operand: Operand) {
        let spelling = operand.spelling();
        match self.phrase(comparison, operand) {
            Some(Phrase::Numbers(_)) => self.has_lists |= !self.could_be_number(&spelling),
            Some(Phrase::Otherwise) => self.otherwise_count += 1,
            Some(_) => {}
            None => {
                self.has_commas_in_numbers |=
                    spelling.contains(',') && self.could_be_number(&spelling);
                *self.choices.entry(fold(&spelling)).or_default() += 1;
            }
        }
    }

    /// Whether the column bears out that these are its values: they are numbers or days, or one of
    /// them is a choice in its own right.
    fn knows(&self, items: &[&str]) -> bool {
        let is_value = |item: &&str| {
            item.starts_with(['\'', '"'])
                || self.reading.value(Operand::Bare(item)) != Ok(Constant::Word)
        };
        let is_choice = |item: &&str| {
            self.choices.contains_key(&fold(item)) || self.declared.contains(&fold(item))
        };
        items.iter().all(is_value)
            || items.iter().any(is_choice) && items.iter().all(|item| !is_value(item))
    }

    /// The phrase that an operand is, if it is one; or else what is in doubt, and some advice.
    fn meaning<'t>(
        &self,
        comparison: Comparison,
        operand: Operand<'t>,
    ) -> Result<Option<Phrase<'t>>, (&'static str, &'static str)> {
        let (Some(phrase), Operand::Bare(text)) = (self.phrase(comparison, operand), operand)
        else {
            return Ok(None);
        };
        match &phrase {
            Phrase::Either(items) if !self.knows(items) => {
                Err(("may be one choice or several", "write | between choices"))
            }
            Phrase::Neither(items) if !self.knows(items) && !text.ends_with(')') => {
                Err(("may be a choice, or a negation", "write != for a negation"))
            }
            Phrase::Numbers(items) if self.could_be_number(text) => {
                Ok(self.are_several(items)?.then_some(phrase))
            }
            Phrase::Otherwise if self.reading.policy == Policy::First => Ok(Some(phrase)),
            // It stands for what no other cell of the column holds. If several groups of rules
            // each have one, and name different values, that is not what was meant.
            Phrase::Otherwise
                if self
                    .choices
                    .values()
                    .min()
                    .is_none_or(|&uses| uses < self.otherwise_count) =>
            {
                Err((
                    "does not make plain which values it leaves out",
                    "name them after !=, or give --policy first",
                ))
            }
            _ => Ok(Some(phrase)),
        }
    }

    /// Whether `100,200` is two numbers.
    fn are_several(&self, items: &[&str]) -> Result<bool, (&'static str, &'static str)> {
        let has_points = self.reading.conventions.mark == Some(DecimalMark::Point);
        match (self.has_lists, self.has_commas_in_numbers) {
            _ if items.iter().all(|item| self.declared.contains(*item)) => Ok(true),
            (lists, numbers) if lists != numbers => Ok(lists),
            (false, _) if self.reading.is_mark_given || !has_points => Ok(false),
            _ => Err((
                "may be one number or two",
                "write 1000 or 1.5 for a number and 1|5 for either value, or give --decimal",
            )),
        }
    }
}
