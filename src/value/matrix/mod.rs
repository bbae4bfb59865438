//! Linear algebra on lists of lists, whose entries are numbers or quantities.

mod elimination;
mod modular;

use super::{Context, List, Number, Value};
use crate::diagnostic::{Diagnostic, Result, count};

/// Rows of one length.
#[derive(Clone, Debug)]
pub struct Matrix {
    /// The rows.
    pub rows: Vec<Vec<Value>>,
}

/// What elimination finds out about a matrix, and a system that has it on the left.
#[derive(Debug)]
pub struct Reduction {
    /// How many rows are independent.
    pub rank: usize,
    /// Numbers whose product is the determinant, if the matrix is square. That product may
    /// overflow a double where the rank and the solution do not.
    pub factors: Vec<Value>,
    /// The solution, if the matrix is square and not singular.
    pub solution: Option<Matrix>,
}

impl Reduction {
    /// The determinant of a square matrix.
    pub fn determinant(&self, context: &Context) -> Result<Value> {
        (self.factors.iter()).try_fold(Value::from(1_i64), |product, it| product.mul(it, context))
    }
}

impl Matrix {
    /// The rows of a list of lists, which must be of one length.
    pub fn read(list: &List, context: &Context) -> Result<Self> {
        list.charge_walk(context.budget())?;
        let mut rows: Vec<Vec<Value>> = Vec::new();
        for (index, row) in list.iter().enumerate() {
            let Value::List(row) = row else {
                let message = format!(
                    "a matrix is a list of rows, but row {index} is {}",
                    row.describe()
                );
                return Err(Diagnostic::new(message).help("a matrix looks like `[[2 1] [1 3]]`"));
            };
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                let (found, wanted) = (count(row.len(), "item"), first.len());
                let message = format!(
                    "this matrix is ragged: row {index} has {found}, and row 0 has {wanted}"
                );
                return Err(Diagnostic::new(message));
            }
            List::check_length(list.len().saturating_mul(row.len()))?;
            if index == 0 {
                // There must be room for it and for its transpose, each row with a vector of its own.
                let cells = 2 * (list.len() + 1) * (row.len() + 1);
                context.budget().reserve(cells * size_of::<Value>())?;
            }
            context.charge_items(row.len())?;
            rows.push(row.iter().collect());
        }
        Ok(Self { rows })
    }

    /// The matrix that has ones on its diagonal.
    pub fn identity(size: usize, context: &Context) -> Result<Self> {
        List::check_length(size.saturating_mul(size))?;
        let row = |i| {
            context.charge_items(size)?;
            Ok((0..size).map(|j| i64::from(i == j).into()).collect())
        };
        let rows = (0..size).map(row).collect::<Result<_>>()?;
        Ok(Self { rows })
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// Its size, as a message gives it: `2 by 3`.
    pub fn shape(&self) -> String {
        format!("{} by {}", self.rows.len(), self.width())
    }

    /// The matrix whose rows are this one's columns.
    pub fn transposed(&self) -> Self {
        let column = |j: usize| self.rows.iter().map(|row| row[j].clone()).collect();
        let rows = (0..self.width()).map(column).collect();
        Self { rows }
    }

    /// The product with a matrix that has as many rows as this one has columns.
    pub fn times(&self, other: &Self, context: &Context) -> Result<Self> {
        List::check_length(self.rows.len().saturating_mul(other.width()))?;
        let columns = other.transposed().rows;
        let row = |row: &Vec<Value>| columns.iter().map(|it| dot(row, it, context)).collect();
        let rows = self.rows.iter().map(row).collect::<Result<_>>()?;
        Ok(Self { rows })
    }

    /// Eliminates, with `right` as the right-hand sides. It has a row for each of this one's.
    pub fn reduce(&self, right: Option<&Self>, context: &Context) -> Result<Reduction> {
        let mut rows = self.rows.clone();
        for (row, more) in rows.iter_mut().zip(right.map_or(&[][..], |it| &it.rows)) {
            row.extend_from_slice(more);
        }
        match modular::reduce(&rows, self.width(), context)? {
            Some(reduction) => Ok(reduction),
            None => elimination::reduce(rows, self.width(), context),
        }
    }

    /// The list of its rows.
    pub fn into_value(self) -> Result<Value> {
        let rows = self
            .rows
            .into_iter()
            .map(|row| Ok(List::gather(row)?.into()));
        Ok(List::gather(rows.collect::<Result<Vec<_>>>()?)?.into())
    }
}

/// The sum of the products of two vectors' items. A plain 0 leaves its partner's unit out of it.
pub fn dot(a: &[Value], b: &[Value], context: &Context) -> Result<Value> {
    context.charge_bytes(a.len())?;
    let add = |total: i128, (a, b): (&Value, &Value)| {
        total.checked_add(i128::from(a.to_i64()?) * i128::from(b.to_i64()?))
    };
    if let Some(total) = a.iter().zip(b).try_fold(0, add) {
        return Ok(Number::from(total).into());
    }
    context.charge_items(a.len())?;
    let is_needed = |(a, b): &(&Value, &Value)| a.to_i64() != Some(0) && b.to_i64() != Some(0);
    let mut pairs = a.iter().zip(b).filter(is_needed);
    pairs.try_fold(Value::from(0_i64), |total, (a, b)| {
        total.add(&a.mul(b, context)?, context)
    })
}
