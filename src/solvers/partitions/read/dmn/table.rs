//! One `<decisionTable>`: its columns, its rules and their outputs.

use roxmltree::Node;

use super::types::Types;
use super::{one_line, text_of};
use crate::budget::Poller;
use crate::input::xml::{attribute, children};
use crate::input::{Conventions, DecimalMark, InputError, quote};
use crate::solvers::partitions::constant::fold_name;
use crate::solvers::partitions::policy::ranks;
use crate::solvers::partitions::read::column::{Column, ValueSyntax};
use crate::solvers::partitions::read::comparisons::{Comparisons, Operand};
use crate::solvers::partitions::read::domain::{Declaration, Domain};
use crate::solvers::partitions::read::notation::{Op, Term};
use crate::solvers::partitions::read::{ComparisonsByColumn, check_columns, feel};
use crate::solvers::partitions::{
    Error, Options, Origin, Part, Policy, Progress, RowSyntax, Table, TableLayout, ValueKind,
};

pub struct TableReader<'a, 'x> {
    /// Where the XML starts in the text.
    pub base: usize,
    pub types: Types<'a, 'x>,
    pub declared: &'a [Declaration],
    /// For each declaration, whether some table has its column.
    pub is_used: Vec<bool>,
}

impl<'a, 'x> TableReader<'a, 'x> {
    fn unchecked(&self, offset: usize, message: impl std::fmt::Display) -> Error {
        Error::Unchecked(InputError::at(
            self.base + offset..self.base + offset,
            message,
        ))
    }

    pub fn read(
        &mut self,
        table: Node<'a, 'x>,
        poller: &mut Poller<Progress>,
    ) -> Result<Table, Error> {
        let start = table.range().start;
        let (mut columns, positions) = self.columns(table)?;
        let stated = attribute(table, "hitPolicy").unwrap_or("unique");
        let policy = Policy::named(stated).ok_or_else(|| {
            self.unchecked(start, format_args!("{} is no hit policy", quote(stated)))
        })?;
        let mut conventions = Conventions::default();
        conventions.mark = Some(DecimalMark::Point);
        let mut reading = ValueSyntax::new(
            conventions,
            &Options {
                policy,
                ..Options::default()
            },
        );
        reading.is_model = true;

        let rules: Vec<Node> = children(table, "rule").collect();
        for (number, &rule) in (1..).zip(&rules) {
            poller.tick(200 * positions.len())?;
            if children(rule, "inputEntry").count() != positions.len() {
                return Err(self.unchecked(
                    rule.range().start,
                    format_args!("rule {number} does not have one entry for each input"),
                ));
            }
            for ((at, cell), &position) in children(rule, "inputEntry").map(text_of).zip(&positions)
            {
                let column = &mut columns[position];
                let Some(tests) = feel::parse(&cell, self.base + at) else {
                    let (name, cell) = (quote(&column.name), quote(&cell));
                    return Err(self.unchecked(at, format_args!("rule {number}, column {name}: {cell} is not a test against literals alone")));
                };
                for (link, op, term) in tests {
                    column.batches[0].push(link, op, &term, &mut conventions);
                }
            }
        }
        let starts: Vec<u32> = rules
            .iter()
            .map(|rule| (self.base + rule.range().start) as u32)
            .collect();
        let with_rule = |error| match error {
            Error::Invalid(Part::Rules, error) if !error.is_limit => {
                let number = starts.partition_point(|&start| start as usize <= error.span.start);
                Error::Unchecked(if number > 0 {
                    error.prefixed(format_args!("rule {number}"))
                } else {
                    error
                })
            }
            error => error,
        };
        let outputs = self.outputs(table, &rules, &reading)?;
        let draft = ComparisonsByColumn {
            starts: starts.clone(),
            columns,
            reading,
        };
        let mut defaults =
            children(table, "output").flat_map(|output| children(output, "defaultOutputEntry"));
        Ok(Table {
            outputs,
            has_default: defaults.any(|entry| !matches!(text_of(entry).1.as_str(), "" | "null")),
            layout: Some(TableLayout {
                syntax: RowSyntax::Dmn,
                decimal: DecimalMark::Point,
                header: self.base + start..self.base + start,
                columns: positions.into_iter().map(Some).collect(),
            }),
            ..draft.build(poller).map_err(with_rule)?
        })
    }

    /// The columns, and which of them each input is. Inputs with one expression are one column.
    fn columns(&mut self, table: Node<'a, 'x>) -> Result<(Vec<Column>, Vec<usize>), Error> {
        let (mut columns, mut positions) = (Vec::<Column>::new(), Vec::new());
        let (mut expressions, mut fault) = (Vec::new(), None);
        for input in children(table, "input") {
            check_columns(positions.len() + 1, self.base + input.range().start)?;
            let element = children(input, "inputExpression").next().unwrap_or(input);
            let expression = one_line(&text_of(element).1);
            if let Some(same) = expressions
                .iter()
                .position(|other| *other == expression && !expression.is_empty())
            {
                positions.push(same);
                continue;
            }
            let label = attribute(input, "label").map(one_line).unwrap_or_default();
            let is_free = |name: &String| {
                !name.is_empty() && columns.iter().all(|column| column.name != *name)
            };
            let name = [label, expression.clone()].into_iter().find(is_free);
            let mut column =
                Column::new(name.unwrap_or_else(|| format!("input {}", positions.len() + 1)));
            column.batches.push(Comparisons::default());
            let keys = [column.key.clone(), fold_name(&expression)];
            if let Some(index) = self.declared.iter().position(|it| keys.contains(&it.key)) {
                let Declaration { domain, span, .. } = &self.declared[index];
                (column.domain, column.origin) =
                    (Some(domain.clone()), Origin::Declared(span.clone()));
                self.is_used[index] = true;
            } else {
                // The other columns still count as uses of their declarations.
                match self.domain(input, element, &expression, &column.name) {
                    Ok(None) => {}
                    Ok(domain) => (column.domain, column.origin) = (domain, Origin::Model),
                    Err(error) => fault = fault.or(Some(error)),
                }
            }
            positions.push(columns.len());
            expressions.push(expression);
            columns.push(column);
        }
        fault.map_or(Ok((columns, positions)), Err)
    }

    /// An input's domain, unless its cells must show what it holds.
    fn domain(
        &self,
        input: Node<'a, 'x>,
        element: Node<'a, 'x>,
        expression: &str,
        name: &str,
    ) -> Result<Option<Domain>, Error> {
        let (resolved, name) = (self.types.resolve(element, expression), quote(name));
        if resolved.is_collection {
            return Err(self.unchecked(
                input.range().start,
                format_args!("column {name} holds lists"),
            ));
        }
        let constraints: Vec<_> = children(input, "inputValues")
            .chain(resolved.constraints)
            .map(text_of)
            .collect();
        let mut tests = Vec::new();
        for (at, text) in &constraints {
            let unknown = || {
                self.unchecked(
                    *at,
                    format_args!(
                        "the allowed values of column {name}, {}, are not literals alone",
                        quote(text)
                    ),
                )
            };
            tests.extend(feel::parse(text, self.base + at).ok_or_else(unknown)?);
        }
        let kind = match resolved.base.as_deref().unwrap_or("") {
            "integer" | "long" | "int" => Some(ValueKind::Integers),
            "number" | "double" => Some(ValueKind::Reals),
            "string" => Some(ValueKind::Words),
            "boolean" if tests.is_empty() => return Ok(Some(Domain::booleans())),
            // Camunda 7 gives the type `date` to dates with times, so the cells decide.
            _ => None,
        };
        Domain::of_model(&tests, kind)
    }

    /// A number for each rule's outputs, if the policy looks at them.
    fn outputs(
        &self,
        table: Node<'a, 'x>,
        rules: &[Node],
        reading: &ValueSyntax,
    ) -> Result<Vec<u32>, Error> {
        let literal = |term: &Term| match reading.value(Operand::Bare(&term.text)) {
            _ if term.is_quoted => format!("\"{}\"", term.text),
            value => value
                .ok()
                .and_then(|value| value.canonical())
                .unwrap_or_else(|| term.text.to_string()),
        };
        let key = |text: &str| match feel::parse(text, 0).as_deref() {
            Some([(_, Op::Equal, term)]) => literal(term),
            _ => text.into(),
        };
        let entries = |rule| children(rule, "outputEntry").map(text_of);
        match reading.policy {
            Policy::Any => {
                let keys = rules
                    .iter()
                    .map(|&rule| Vec::from_iter(entries(rule).map(|entry| key(&entry.1))));
                return Ok(ranks(&Vec::from_iter(keys)));
            }
            Policy::Priority => {}
            _ => return Ok(Vec::new()),
        }
        // A lone output may leave its type to the table or the decision.
        let is_alone = children(table, "output").count() == 1;
        let order = |output: Node<'a, 'x>| {
            let holders = [
                Some(table),
                table
                    .parent()
                    .and_then(|it| children(it, "variable").next()),
            ];
            let typed = [output]
                .into_iter()
                .chain(holders.into_iter().flatten().filter(|_| is_alone));
            let allowed = typed.flat_map(|element| self.types.resolve(element, "").constraints);
            let (_, text) = children(output, "outputValues")
                .chain(allowed)
                .map(text_of)
                .find(|it| !it.1.is_empty())?;
            let tests = feel::parse(&text, 0)
                .filter(|tests| tests.iter().all(|test| test.1 == Op::Equal))?;
            Some(Vec::from_iter(tests.iter().map(|test| literal(&test.2))))
        };
        let orders: Vec<_> = children(table, "output").map(order).collect();
        if orders.iter().all(Option::is_none) {
            return Err(self.unchecked(
                table.range().start,
                "the hit policy is priority, but no output lists its values in order",
            ));
        }
        let mut keys = Vec::new();
        for (number, &rule) in (1..).zip(rules) {
            let listed = entries(rule)
                .zip(&orders)
                .filter_map(|(entry, order)| Some((entry, order.as_ref()?)));
            let places = listed.map(|((at, text), order)| {
                let unlisted = || self.unchecked(at, format_args!("rule {number}: the output {} is not among those listed, so it has no priority", quote(&text)));
                let wanted = key(&text);
                order.iter().position(|listed| *listed == wanted).ok_or_else(unlisted)
            });
            keys.push(places.collect::<Result<Vec<_>, _>>()?);
        }
        Ok(ranks(&keys))
    }
}
