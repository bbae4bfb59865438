//! Random expressions, of the contest's tokens.

use crate::solvers::Seeded;

/// A well-formed expression of exactly `size` tokens.
pub(super) fn expression(seed: u64, size: usize) -> String {
    let (mut random, mut depth) = (Seeded::new(seed), 0);
    let mut text = String::with_capacity(2 * size);
    for left in (0..size).rev() {
        // The tokens that are left must be able to fold the stack down to one value.
        let digits = if depth <= left { 5 } else { 0 };
        let negations = usize::from(depth >= 1 && depth <= left + 1);
        let operators = if depth >= 2 { 6 } else { 0 };
        let choice = random.below(digits + negations + operators);
        let choices: &[u8] = if choice < digits {
            depth += 1;
            b"0123456789"
        } else if choice < digits + negations {
            b"~"
        } else {
            depth -= 1;
            b"+-*"
        };
        text.extend([char::from(choices[random.below(choices.len())]), ' ']);
    }
    text.pop();
    text
}
