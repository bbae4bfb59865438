//! The parts of complex numbers.

use super::Action::{Arithmetic, Function, Pair};
use super::{Call, Word};
use crate::diagnostic::Result;
use crate::value::{Complex, Operator, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("re", "z -- x", "The real part of a complex number.",
        &[("3+4i re", "3")], Arithmetic(Operator::RealPart)),
    Word::new("im", "z -- y", "The imaginary part of a complex number.",
        &[("3+4i im", "4")], Arithmetic(Operator::ImaginaryPart)),
    Word::new("conj", "z -- w", "The complex conjugate, whose imaginary part has the other sign.",
        &[("3+4i conj", "3-4i")], Arithmetic(Operator::Conjugate)),
    Word::new("arg", "z -- angle", "The angle of a complex number from the positive real axis, within half a turn of 0.",
        &[("1+1i arg", "0.78539816339744830962"), ("-2i arg \"deg\" to", "-90deg")], Arithmetic(Operator::Argument)),
    Word::new("polar", "z -- length angle", "A complex number's `abs` and `arg`. `rect` is the way back.",
        &[("3+4i polar", "5\n0.92729521800161223243")], Pair(polar)),
    Word::new("rect", "length angle -- z", "The complex number that has this length and this angle.",
        &[("2 90deg rect", "2i"), ("230V 60deg rect re", "115V")], Function(rect)),
];

fn polar(call: &mut Call) -> Result<[Value; 2]> {
    let part = |operator: Operator| call.arithmetic(operator.function(), Some(operator));
    Ok([part(Operator::Absolute)?, part(Operator::Argument)?])
}

fn rect(call: &mut Call) -> Result<Value> {
    let (angle, context) = (&call.args[1], call.context);
    let i = Complex::value(0_i64.into(), 1_i64.into(), context.math)?;
    let up = angle.apply(Operator::Sin, context)?.mul(&i, context)?;
    let direction = angle.apply(Operator::Cos, context)?.add(&up, context)?;
    call.args[0].mul(&direction, context)
}
