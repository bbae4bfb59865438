//! Partitions written one a line, as constraints: `a>3 b<=5`.

use rustc_hash::FxHashMap;

use super::ComparisonsByColumn;
use super::comparisons::{ComparisonBatch, Comparisons, Operand, batch_bytes, stretches};
use super::domain::{self, CONTEST_TOP, Declaration, Domain};
use super::notation::{ConditionScanner, Link, Term};
use super::operands::fault;
use crate::budget::Poller;
use crate::input::{
    Conventions, DecimalMark, MAX_LINE_BYTES, is_space, line_too_long, located_lines, quote,
};
use crate::solvers::partitions::constant::fold_name;
use crate::solvers::partitions::describe::is_wildcard;
use crate::solvers::partitions::{Error, Form, Options, Origin, Progress, Table};

/// The contest's columns are named by letters.
const LETTERS: usize = 26;

/// Reads `texts`, whose offsets run on as if a line break followed each.
pub fn read(
    texts: &[&str],
    options: &Options,
    poller: &mut Poller<Progress>,
) -> Result<Table, Error> {
    let size = texts.iter().map(|text| text.len() + 1).sum();
    super::check_size(size)?;
    check_policy(options)?;
    let declared = domain::parse(options.domain)?;
    let count = if let Form::Lines { columns } = options.form {
        columns
    } else {
        None
    };
    let mut conventions = Conventions::default();
    conventions.mark = options.decimal.or(Some(DecimalMark::Point));
    let reader = LineReader {
        declared: &declared,
        count,
        has_contest_columns: options.is_contest || count.is_some(),
        conventions,
    };
    let (mut groups, mut offset) = (Vec::<Vec<(usize, &str)>>::new(), 0);
    for text in texts {
        for stretch in stretches(text, 0..text.len()) {
            let piece = (offset + stretch.start, &text[stretch]);
            match groups
                .last_mut()
                .filter(|group| piece.0 - group[0].0 < batch_bytes(size))
            {
                Some(group) => group.push(piece),
                None => groups.push(vec![piece]),
            }
        }
        offset += text.len() + 1;
    }
    let batches = poller.share(groups, size * 2, |group, poller| {
        reader.read(&group, poller)
    })?;
    let letters = ('a'..)
        .take(count.unwrap_or(0).min(LETTERS))
        .map(String::from);
    let names = declared.iter().map(|it| it.name.clone()).chain(letters);
    let mut draft = ComparisonsByColumn::gather(names.collect(), batches, options)?;
    for column in draft
        .columns
        .iter_mut()
        .filter(|column| reader.is_contest_column(&column.key))
    {
        (column.domain, column.origin) = (Some(Domain::contest()), Origin::Contest);
    }
    draft.declare(&declared);
    if draft
        .columns
        .iter()
        .all(|column| column.origin == Origin::Contest)
    {
        draft.columns.sort_by(|a, b| a.key.cmp(&b.key));
    }
    draft.build(poller)
}

pub(super) fn check_policy(options: &Options) -> Result<(), Error> {
    if !options.policy.needs_outputs() {
        return Ok(());
    }
    let message = format!(
        "the policy `{}` compares results, and constraints have none",
        options.policy
    );
    Err(Error::at(0..0, message).help("give a decision table, and name its inputs with --inputs"))
}

/// The lines of `text` that hold a partition, trimmed, each with its offset.
fn rule_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    located_lines(text).filter_map(|(start, line)| {
        let end = start + line.len();
        let line = line.trim_start_matches(is_space);
        let holds_rule = !line.is_empty() && !line.starts_with('#');
        holds_rule.then(|| (end - line.len(), line.trim_end_matches(is_space)))
    })
}

struct LineReader<'a> {
    declared: &'a [Declaration],
    /// The contest's count of columns.
    count: Option<usize>,
    has_contest_columns: bool,
    conventions: Conventions,
}

/// A column's place in its batch, and whether it holds the contest's integers.
type BatchColumn = (usize, bool);

impl LineReader<'_> {
    fn is_contest_column(&self, key: &str) -> bool {
        let is_letter = matches!(key.as_bytes(), [letter] if letter.is_ascii_alphabetic());
        self.has_contest_columns && is_letter && self.declared.iter().all(|it| it.key != key)
    }

    /// Reads some stretches of whole lines, each with its offset.
    fn read(
        &self,
        stretches: &[(usize, &str)],
        poller: &mut Poller<Progress>,
    ) -> Result<ComparisonBatch, Error> {
        let mut batch = ComparisonBatch {
            conventions: self.conventions,
            ..ComparisonBatch::default()
        };
        let mut by_spelling = FxHashMap::<String, BatchColumn>::default();
        let mut by_key = FxHashMap::default();
        let lines = stretches
            .iter()
            .flat_map(|&(start, text)| rule_lines(text).map(move |(at, line)| (start + at, line)));
        for (offset, line) in lines {
            if line.len() > MAX_LINE_BYTES {
                return Err(line_too_long(offset).into());
            }
            batch.starts.push(offset as u32);
            let mut scanner = ConditionScanner::line(line, offset);
            while !is_wildcard(line) && scanner.more() {
                poller.tick(40)?;
                let mut ahead = scanner;
                if let Some((name, op, integer, at)) = ahead.integer_constraint()
                    && let Some(&(index, is_contest)) = by_spelling.get(name)
                    && (!is_contest || integer <= CONTEST_TOP)
                {
                    batch.columns[index].1.push_operand(
                        Link::And,
                        op,
                        Operand::Plain(integer, 0),
                        at,
                    );
                    scanner = ahead;
                    continue;
                }
                let name = scanner.word("a column's name")?;
                let Some(op) = scanner.operator() else {
                    return Err(scanner
                        .expected("= != < <= > or >=")
                        .help("a constraint looks like age>=18; a decision table needs --table"));
                };
                let (index, is_contest) = match by_spelling.get(&*name.text) {
                    Some(&slot) => slot,
                    None => {
                        let slot = self.slot(&name, &mut by_key, &mut batch)?;
                        by_spelling.insert(name.text.to_string(), slot);
                        slot
                    }
                };
                let comparisons = &mut batch.columns[index].1;
                let first = comparisons.list.len();
                scanner.condition(op, &mut |link, op, term| {
                    comparisons.push(link, op, &term, &mut batch.conventions)
                })?;
                if is_contest {
                    check_contest_values(&name.text, comparisons, first)?;
                }
            }
        }
        Ok(batch)
    }

    #[cold]
    fn slot(
        &self,
        name: &Term,
        by_key: &mut FxHashMap<String, BatchColumn>,
        batch: &mut ComparisonBatch,
    ) -> Result<BatchColumn, Error> {
        let key = fold_name(&name.text);
        if let Some(&slot) = by_key.get(&key) {
            return Ok(slot);
        }
        let fault = |message| Error::at(name.span.clone(), message);
        if !name.is_quoted
            && !name
                .text
                .starts_with(|c: char| c.is_alphabetic() || c == '_')
        {
            let message = format!("{} is not a column's name", quote(&name.text));
            return Err(fault(message).help("the name comes first, as in age>=18 age<65"));
        }
        let is_contest = self.is_contest_column(&key);
        if let Some(count) = self.count
            && is_contest
            && usize::from(key.as_bytes()[0] - b'a') >= count
        {
            return Err(fault(format!(
                "there is no column `{key}`: the column count is {count}"
            )));
        }
        super::check_columns(batch.columns.len() + 1, name.span.start)?;
        let slot = (batch.columns.len(), is_contest);
        batch
            .columns
            .push((name.text.to_string(), Comparisons::default()));
        by_key.insert(key, slot);
        Ok(slot)
    }
}

fn check_contest_values(name: &str, comparisons: &Comparisons, first: usize) -> Result<(), Error> {
    for &comparison in &comparisons.list[first..] {
        let operand = comparisons.operand(comparison);
        let (integer, kind) = match operand {
            Operand::Plain(digits, 0) => (Some(digits), "int"),
            Operand::Plain(..) => (None, "real"),
            Operand::Bare(text) | Operand::Quoted(text) if text.contains(char::is_alphabetic) => {
                (None, "text")
            }
            Operand::Bare(text) | Operand::Quoted(text) => (text.parse().ok(), "real"),
        };
        if !integer.is_some_and(|integer| (0..=CONTEST_TOP).contains(&integer)) {
            let problem = format!(
                "is not in column `{name}`, which holds the contest's integers 0 to {CONTEST_TOP}"
            );
            let help = format!("declare other values, as in --domain \"{name}={kind}\"");
            return Err(fault(comparison.offset, operand, problem).help(help).into());
        }
    }
    Ok(())
}
