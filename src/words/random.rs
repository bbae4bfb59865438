//! Random numbers. Each draw depends only on the seed and on how many came before it.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::Action::Function;
use super::{Call, Word};
use crate::budget::Stop;
use crate::diagnostic::{Diagnostic, Result};
use crate::random::Seeded;
use crate::value::{List, Number, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("random", "a b -- n", "An integer from a to b inclusive, each as likely as any other. It is not for secrets.",
        &[("set seed 7\n1 100 random", "15")], Function(random)).with_effects(),
    Word::new("shuffle", "xs -- ys", "A list in a random order.",
        &[("[3 1 2] shuffle sort", "[1 2 3]")], Function(shuffle)).with_effects(),
];

/// The generator for the next draw.
fn generator(call: &Call) -> Result<Seeded> {
    /// 2^64 over the golden ratio, whose multiples keep the draws of nearby seeds apart.
    const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
    let context = call.context;
    // The host is asked even if there is a seed, since a preview must not draw.
    let (entropy, draws) = (context.host.entropy()?, context.draws.ok_or(Stop::Effect)?);
    let seed = context.math.settings.seed.unwrap_or(entropy);
    let offset = draws.replace(draws.get() + 1).wrapping_mul(STRIDE);
    Ok(Seeded::new(seed.wrapping_add(offset)))
}

fn random(call: &mut Call) -> Result<Value> {
    call.integer(0)?;
    call.integer(1)?;
    let (low, math) = (call.number(0)?, call.math());
    let span = call.number(1)?.sub(low, math)?;
    let span = UBig::try_from(span.integer()?.into_owned())
        .map_err(|_| Diagnostic::new("`random` needs its lower bound first"))?;
    let (mut generator, bits) = (generator(call)?, span.bit_len());
    // Rejecting the draws that are too large keeps every result equally likely.
    loop {
        let mut offset = match bits {
            ..=64 => UBig::from(generator.bits()),
            _ => {
                call.context.charge_bytes(bits / 8)?;
                let words = (0..bits.div_ceil(64)).flat_map(|_| generator.bits().to_le_bytes());
                UBig::from_le_bytes(&Vec::from_iter(words))
            }
        };
        offset.clear_high_bits(bits);
        if offset <= span {
            return Ok(low.add(&Number::from(offset), math)?.into());
        }
    }
}

fn shuffle(call: &mut Call) -> Result<Value> {
    let (list, budget) = (call.list(0)?, call.context.budget());
    let (mut generator, length) = (generator(call)?, list.len() as u32);
    let order = budget.run_over_bytes(list.len(), move || {
        let mut order = Vec::from_iter(0..length);
        generator.shuffle(&mut order);
        order
    })?;
    let items = order
        .iter()
        .map(|&index| Ok(list.get(index as usize).unwrap_or_default()));
    Ok(List::try_gather(items, budget)?.into())
}
