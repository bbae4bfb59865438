//! The result of a game, and what is known of it during a search.

use std::fmt;

/// The result of a game under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Legal play cannot reach the board.
    Invalid,
    /// The first player has won, or can force a win.
    First,
    /// The second player has won, or can force a win.
    Second,
    /// Neither can force a win.
    Draw,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Invalid => "INVALID",
            Self::First => "FIRST",
            Self::Second => "SECOND",
            Self::Draw => "DRAW",
        })
    }
}

/// What an unfinished search has proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenVerdicts {
    /// One bit for each verdict that is ruled out.
    ruled_out: u8,
    /// The positions visited so far.
    pub positions: u64,
}

impl OpenVerdicts {
    /// The verdicts not yet ruled out.
    pub fn possible(&self) -> Vec<Verdict> {
        let all = [Verdict::First, Verdict::Draw, Verdict::Second].into_iter();
        all.filter(|&verdict| self.ruled_out >> verdict as u8 & 1 == 0)
            .collect()
    }

    pub(super) fn rule_out(&mut self, verdict: Verdict) {
        self.ruled_out |= 1 << verdict as u8;
    }

    pub(super) fn settle(&mut self, verdict: Verdict) {
        self.ruled_out = !(1 << verdict as u8);
    }
}

impl fmt::Display for OpenVerdicts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.possible().iter().map(Verdict::to_string).collect();
        let names = names.join(" or ").replacen(" or", ",", names.len() / 3);
        write!(
            f,
            "the answer is {names}, after {} positions",
            self.positions
        )
    }
}
