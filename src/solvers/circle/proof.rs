//! The text of a proof: a rule and its numbers on each line. `docs/circle.md` defines the rules.

use std::fmt::{Display, Write};

use super::chord::Chord;

/// A proof that is being written, or nothing if none is wanted.
#[derive(Default)]
pub struct Proof(pub Option<String>);

impl Proof {
    pub fn add(&mut self, rule: &str, numbers: impl IntoIterator<Item = impl Display>) {
        if let Some(text) = &mut self.0 {
            text.push_str(rule);
            for number in numbers {
                write!(text, " {number}").expect("a string takes any text");
            }
            text.push('\n');
        }
    }

    /// Adds a rule that names some chords.
    pub fn add_chords<'a>(&mut self, rule: &str, chords: impl IntoIterator<Item = &'a Chord>) {
        self.add(rule, chords.into_iter().map(|chord| chord.id));
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, String::len)
    }

    /// Takes back the lines that were added since it had this length.
    pub fn truncate(&mut self, len: usize) {
        self.0.iter_mut().for_each(|text| text.truncate(len));
    }
}
