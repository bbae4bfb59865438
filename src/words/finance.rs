//! Loans and cash flows.

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::Result;
use crate::value::{Number, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("pmt", "rate periods principal -- payment", "The payment at the end of each period that pays off a loan. The rate is for one period.",
        &[("6% 12 / 360 $250,000 pmt 2 roundto", "$1498.88")], Function(pmt)),
    Word::new("npv", "rate flows -- value", "The net present value of cash flows that are one period apart. The first is today's, unlike a spreadsheet's.",
        &[("10% [-100 121] npv", "10")], Function(npv)),
];

/// What 1 grows to in a period.
fn growth(call: &Call) -> Result<Number> {
    let growth = call.number(0)?.add(&Number::Small(1), call.math())?;
    match growth.signum(call.math())?.is_gt() {
        true => Ok(growth),
        false => Err(call.wrong(0, "more than -100%")),
    }
}

fn pmt(call: &mut Call) -> Result<Value> {
    let (rate, periods, math) = (call.number(0)?, call.number(1)?, call.math());
    let one = Number::Small(1);
    if periods.signum(math)?.is_le() {
        return Err(call.wrong(1, "more than 0"));
    }
    let share = if rate.signum(math)?.is_eq() {
        periods.inv(math)?
    } else {
        let discount = growth(call)?.pow(&periods.neg(math)?, math)?;
        rate.div(&one.sub(&discount, math)?, math)?
    };
    call.args[2].mul(&share.into(), call.context)
}

fn npv(call: &mut Call) -> Result<Value> {
    let (growth, context) = (growth(call)?.into(), call.context);
    (call.list(1)?.iter().rev()).try_fold(Value::from(0_i64), |later, flow| {
        context.charge_items(1)?;
        flow.add(&later.div(&growth, context)?, context)
    })
}
