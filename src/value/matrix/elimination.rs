//! Gaussian elimination, on entries of any kind that has arithmetic.

use super::{Matrix, Reduction, dot};
use crate::diagnostic::Result;
use crate::value::{Complex, Context, Quantity, Value};

/// Reduces `rows`, of which the first `width` columns are the matrix and the rest its right side.
pub(super) fn reduce(
    mut rows: Vec<Vec<Value>>,
    width: usize,
    context: &Context,
) -> Result<Reduction> {
    let (mut rank, mut factors) = (0, Vec::new());
    for column in 0..width {
        let Some(offset) = pivot(&rows[rank..], column, context)? else {
            continue;
        };
        rows.swap(rank, rank + offset);
        rank += 1;
        let (done, below) = rows.split_at_mut(rank);
        let top = &done[rank - 1];
        factors.push(top[column].clone());
        factors.extend((offset > 0).then(|| Value::from(-1_i64)));
        for row in below
            .iter_mut()
            .filter(|row| row[column].to_i64() != Some(0))
        {
            context.charge_items(2 * row.len())?;
            let factor = row[column].div(&top[column], context)?;
            for (entry, above) in row.iter_mut().zip(top).skip(column + 1) {
                if above.to_i64() != Some(0) {
                    *entry = entry.sub(&factor.mul(above, context)?, context)?;
                }
            }
        }
    }
    let is_regular = rank == width && rank == rows.len();
    Ok(Reduction {
        rank,
        factors: if is_regular {
            factors
        } else {
            vec![0_i64.into()]
        },
        solution: is_regular.then(|| substitute(&rows, context)).transpose()?,
    })
}

/// The row whose entry in `column` is largest, and so loses the fewest digits, unless all are 0.
fn pivot(rows: &[Vec<Value>], column: usize, context: &Context) -> Result<Option<usize>> {
    let (math, mut best) = (context.math, None);
    for (index, row) in rows.iter().enumerate() {
        let Some(Complex { re, im }) = Quantity::amount_of(&row[column]).and_then(Complex::of)
        else {
            unreachable!("the entries were checked")
        };
        let size = re.abs(math)?.add(&im.abs(math)?, math)?;
        if size.signum(math)?.is_eq() {
            continue;
        }
        let size = size.to_double(math)?;
        if best.is_none_or(|(_, largest)| size > largest) {
            best = Some((index, size));
        }
    }
    Ok(best.map(|(index, _)| index))
}

/// Solves an upper triangular system for each column that stands right of it.
fn substitute(rows: &[Vec<Value>], context: &Context) -> Result<Matrix> {
    let size = rows.len();
    let solve = |column: usize| {
        let mut unknowns = vec![Value::Null; size];
        for (i, row) in rows.iter().enumerate().rev() {
            let known = dot(&row[i + 1..size], &unknowns[i + 1..], context)?;
            unknowns[i] = match row[column].sub(&known, context)? {
                rest if rest.to_i64() == Some(0) => rest,
                rest => rest.div(&row[i], context)?,
            };
        }
        Ok(unknowns)
    };
    let columns = size..rows.first().map_or(0, Vec::len);
    let rows = columns.map(solve).collect::<Result<_>>()?;
    Ok(Matrix { rows }.transposed())
}
