//! Words on vectors and matrices, which are plain lists.

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{List, Matrix, Operator, Quantity, Value, dot};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("dot", "u v -- x", "The dot product of two vectors. Neither is conjugated.",
        &[("[1 2 3] [4 5 6] dot", "32")], Function(dot_product)),
    Word::new("cross", "u v -- w", "The cross product of two vectors of three items.",
        &[("[1 0 0] [0 1 0] cross", "[0 0 1]")], Function(cross)),
    Word::new("norm", "v -- length", "The Euclidean length of a vector; for a matrix, that of all its entries.",
        &[("[3 4] norm", "5"), ("[3m 400cm] norm", "5m")], Function(norm)),
    Word::new("matmul", "A B -- C", "The matrix product. A vector is a row on the left, and a column on the right.",
        &[("[[1 2] [3 4]] [[0 1] [1 0]] matmul", "[[2 1] [4 3]]"), ("[[1 2] [3 4]] [1 1] matmul", "[3 7]")], Function(matmul)),
    Word::new("transpose", "A -- B", "Turns rows into columns. The entries may be of any kind.",
        &[("[[1 2 3] [4 5 6]] transpose", "[[1 4] [2 5] [3 6]]")],
        Function(|call| Matrix::read(call.list(0)?, call.context)?.transposed().into_value())),
    Word::new("det", "A -- x", "The determinant of a square matrix.",
        &[("[[2 1] [1 3]] det", "5")], Function(|call| square(call)?.reduce(None, call.context)?.determinant(call.context))),
    Word::new("inverse", "A -- B", "The inverse of a square matrix. `inv` would go item by item.",
        &[("[[2 1] [1 3]] inverse", "[[0.6 -0.2] [-0.2 0.4]]")], Function(inverse)),
    Word::new("rank", "A -- n", "How many rows of a matrix are independent.",
        &[("[[1 2] [2 4]] rank", "1")], Function(|call| Ok(matrix(call, 0)?.reduce(None, call.context)?.rank.into()))),
    Word::new("identity", "n -- I", "The n by n matrix that has ones on its diagonal.",
        &[("2 identity", "[[1 0] [0 1]]")], Function(|call| Matrix::identity(call.count(0)?, call.context)?.into_value())),
    Word::new("linsolve", "A b -- x", "The x for which `A x matmul` is b, given a square matrix. b is a vector or a matrix.",
        &[("[[2 1] [1 3]] [3 5] linsolve", "[0.8 1.4]")], Function(linsolve)),
];

fn check_entries<'a>(call: &Call, mut entries: impl Iterator<Item = &'a Value>) -> Result<()> {
    match entries.find(|entry| Quantity::amount_of(entry).is_none()) {
        Some(entry) => Err(Diagnostic::new(format!(
            "`{}` needs numbers or quantities as entries, not {}",
            call.name,
            entry.describe()
        ))),
        None => Ok(()),
    }
}

fn vector(call: &Call, index: usize) -> Result<Vec<Value>> {
    let list = call.filled_list(index)?;
    call.context.charge_items(list.len())?;
    (call.context.budget()).reserve(list.len() * size_of::<Value>())?;
    let items = Vec::from_iter(list.iter());
    check_entries(call, items.iter())?;
    Ok(items)
}

fn matrix(call: &Call, index: usize) -> Result<Matrix> {
    let matrix = Matrix::read(call.filled_list(index)?, call.context)?;
    check_entries(call, matrix.rows.iter().flatten())?;
    match matrix.width() {
        0 => Err(call.wrong(index, "a matrix with entries")),
        _ => Ok(matrix),
    }
}

/// A matrix, or a vector as a matrix of one row, and whether it was a vector.
fn matrix_or_row(call: &Call, index: usize) -> Result<(Matrix, bool)> {
    if let Some(Value::List(_)) = call.list(index)?.get(0) {
        return Ok((matrix(call, index)?, false));
    }
    let rows = vec![vector(call, index)?];
    Ok((Matrix { rows }, true))
}

/// The second input, which must have a row for each column of `left`. A vector is a column.
fn right_of(left: &Matrix, call: &Call) -> Result<(Matrix, bool)> {
    let (right, is_vector) = matrix_or_row(call, 1)?;
    let right = if is_vector { right.transposed() } else { right };
    if right.rows.len() != left.width() {
        let message = format!(
            "these sizes do not fit: {} and {}",
            left.shape(),
            right.shape()
        );
        return Err(
            Diagnostic::new(message).help("the second needs a row for each column of the first")
        );
    }
    Ok((right, is_vector))
}

fn square(call: &Call) -> Result<Matrix> {
    let matrix = matrix(call, 0)?;
    if matrix.rows.len() != matrix.width() {
        let message = format!(
            "`{}` needs a square matrix, and this one is {}",
            call.name,
            matrix.shape()
        );
        return Err(Diagnostic::new(message));
    }
    Ok(matrix)
}

/// A matrix as a value, or all its entries as one vector.
fn finish(matrix: Matrix, is_vector: bool) -> Result<Value> {
    match is_vector {
        true => Ok(List::gather(matrix.rows.into_iter().flatten())?.into()),
        false => matrix.into_value(),
    }
}

fn dot_product(call: &mut Call) -> Result<Value> {
    let (u, v) = (vector(call, 0)?, vector(call, 1)?);
    if u.len() != v.len() {
        let message = format!(
            "these vectors differ in length: {} and {}",
            u.len(),
            v.len()
        );
        return Err(Diagnostic::new(message));
    }
    dot(&u, &v, call.context)
}

fn cross(call: &mut Call) -> Result<Value> {
    let spatial = |index| {
        <[Value; 3]>::try_from(vector(call, index)?)
            .map_err(|_| call.wrong(index, "a vector of three items"))
    };
    let (u, v, context) = (spatial(0)?, spatial(1)?, call.context);
    let minor = |(i, j): (usize, usize)| {
        let negated = u[j].apply(Operator::Negate, context)?;
        dot(
            &[u[i].clone(), negated],
            &[v[j].clone(), v[i].clone()],
            context,
        )
    };
    Ok(List::try_gather(
        [(1, 2), (2, 0), (0, 1)].into_iter().map(minor),
        context.budget(),
    )?
    .into())
}

fn norm(call: &mut Call) -> Result<Value> {
    let (entries, context) = (matrix_or_row(call, 0)?.0.rows.concat(), call.context);
    let conjugates = entries
        .iter()
        .map(|it| it.apply(Operator::Conjugate, context));
    let squares = dot(&entries, &conjugates.collect::<Result<Vec<_>>>()?, context)?;
    squares.apply(Operator::SquareRoot, context)
}

fn matmul(call: &mut Call) -> Result<Value> {
    let (left, is_row) = matrix_or_row(call, 0)?;
    let (right, is_column) = right_of(&left, call)?;
    let mut product = left.times(&right, call.context)?;
    match is_row && is_column {
        true => Ok(product.rows[0][0].take()),
        false => finish(product, is_row || is_column),
    }
}

fn solve(left: &Matrix, right: &Matrix, call: &Call) -> Result<Matrix> {
    let reduction = left.reduce(Some(right), call.context)?;
    reduction.solution.ok_or_else(|| {
        let (rank, size) = (reduction.rank, left.width());
        Diagnostic::new(format!(
            "this matrix is singular: its rank is {rank}, not {size}"
        ))
        .help("one of its rows is a combination of the others")
    })
}

fn inverse(call: &mut Call) -> Result<Value> {
    let matrix = square(call)?;
    solve(
        &matrix,
        &Matrix::identity(matrix.width(), call.context)?,
        call,
    )?
    .into_value()
}

fn linsolve(call: &mut Call) -> Result<Value> {
    let left = square(call)?;
    let (right, is_vector) = right_of(&left, call)?;
    finish(solve(&left, &right, call)?, is_vector)
}
