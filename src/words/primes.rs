//! Primes and prime factors.

use super::Action::{Function, Unary};
use super::{Call, Word};
use crate::diagnostic::Result;
use crate::value::{List, Number, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("prime?", "n -- p", "Whether an integer is prime. Above 2^64 this is the Baillie-PSW test, which has no known exception.",
        &[("97 prime?", "true"), ("3215031751 prime?", "false")],
        Function(|call| Ok(call.number(0)?.is_prime(call.math())?.into()))),
    Word::new("next-prime", "x -- n", "The least prime above a number.",
        &[("1e18 next-prime", "1000000000000000003")], Unary(Number::next_prime)),
    Word::new("factor", "n -- primes", "The prime factors of a positive integer, rising. The time grows with the second largest.",
        &[("360 factor", "[2 2 2 3 3 5]"), ("2 64 ^ 1 + factor", "[274177 67280421310721]")], Function(factor)),
];

fn factor(call: &mut Call) -> Result<Value> {
    let context = call.context;
    let primes = call
        .number(0)?
        .factor(context.math, |search| context.search(search))?;
    Ok(List::try_gather(
        primes.into_iter().map(|prime| Ok(prime.into())),
        context.budget(),
    )?
    .into())
}
