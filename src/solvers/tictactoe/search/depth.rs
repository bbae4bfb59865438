//! The fastest win and the longest defence, by looking ahead a growing number of moves.

use super::position::{Marks, Party};
use super::{GameSearch, Searched};
use crate::solvers::tictactoe::cells::{self, Cells, several};

impl GameSearch<'_, '_> {
    /// The moves that win soonest for the attacker, who has the move, or else those that lose
    /// latest for the defender, who has it. The attacker must be able to force a win.
    pub fn best_by_depth(&mut self, position: Marks, turn: Party, free: Cells) -> Searched<Cells> {
        let mut lasting = free;
        for marks in 1..=free.count_ones() {
            let mut winning = 0;
            for cell in cells::each(lasting) {
                let next = position.after(turn, cell);
                let wins = match turn {
                    Party::Attacker => {
                        position.threats(self.lines) & cell != 0
                            || self.loses_within(next, free ^ cell, marks - 1)?
                    }
                    Party::Defender => self.wins_within(next, free ^ cell, marks)?,
                };
                winning |= if wins { cell } else { 0 };
            }
            if winning == lasting || turn == Party::Attacker && winning != 0 {
                return Ok(winning);
            }
            lasting ^= winning;
        }
        Ok(lasting)
    }

    /// The defender's moves that at least put off a loss: those that block a threat or else stop
    /// a win by threats, if any do.
    pub fn longest_defences(&mut self, position: Marks, free: Cells) -> Cells {
        let threats = position.threats(self.lines);
        if threats != 0 {
            return threats;
        }
        let Some(win) = self.win_by_threats(position) else {
            return free;
        };
        let tries = cells::each(free & win.zone);
        let stops = tries.filter(|&cell| {
            self.win_by_threats(position.after(Party::Defender, cell))
                .is_none()
        });
        match cells::union(stops) {
            0 => win.cell,
            stops => stops,
        }
    }

    /// Whether the attacker, to move, has a line after at most `marks` more marks.
    fn wins_within(&mut self, position: Marks, free: Cells, marks: u32) -> Searched<bool> {
        self.visit()?;
        if position.threats(self.lines) != 0 {
            return Ok(true);
        }
        for cell in cells::each(free) {
            if self.loses_within(
                position.after(Party::Attacker, cell),
                free ^ cell,
                marks - 1,
            )? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The same, with the defender to move.
    fn loses_within(&mut self, position: Marks, free: Cells, marks: u32) -> Searched<bool> {
        let in_reach = |needed: Cells| needed.count_ones() <= marks;
        if marks == 0
            || !position.needs(self.lines).any(in_reach)
            || position.swapped().threats(self.lines) != 0
        {
            return Ok(false);
        }
        let threats = position.threats(self.lines);
        if several(threats) {
            return Ok(true);
        }
        let replies = if threats == 0 { free } else { threats };
        for cell in cells::each(replies) {
            if !self.wins_within(position.after(Party::Defender, cell), free ^ cell, marks)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
