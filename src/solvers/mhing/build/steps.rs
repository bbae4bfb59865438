//! Lays the automaton out to read three ranks at a time, so that a look-up waits for fewer loads.

use std::collections::HashMap;

use super::FULL_HAND;
use super::automaton::Automaton;

// These two match `tables.rs` and `packed.rs`.
const ROW_UNIT: usize = 8;
const SHIFTS: [usize; 3] = [0, 8, 4];

pub struct StepTable {
    /// Every three counts, fewest cards first, so that a row can end where its cards run out.
    /// A place in this list is a symbol.
    chunks: Vec<[usize; 3]>,
    /// The rows, one after another.
    pub steps: Vec<u16>,
    states: HashMap<usize, u16>,
}

impl StepTable {
    pub fn new() -> Self {
        let all = (0..1 << 12).map(|bits| SHIFTS.map(|shift| bits >> shift & 0xf));
        let cards = |counts: &[usize; 3]| counts.iter().sum::<usize>();
        let mut chunks: Vec<_> = all.filter(|counts| cards(counts) <= FULL_HAND).collect();
        chunks.sort_by_key(cards);
        Self {
            chunks,
            steps: Vec::new(),
            states: HashMap::new(),
        }
    }

    pub fn state(&mut self, automaton: &Automaton, from: usize, ranks: usize) -> u16 {
        if ranks == 0 {
            return from as u16;
        }
        if let Some(&state) = self.states.get(&from) {
            return state;
        }
        let stride = ranks.min(3);
        let mut row = Vec::new();
        for symbol in 0..self.chunks.len() {
            let counts = self.chunks[symbol];
            let (read, beyond) = counts.split_at(stride);
            let next = read.iter().try_fold(from, |state, &held| {
                automaton.rows[state].get(held).copied()
            });
            if let Some(next) = next
                && beyond.iter().all(|&held| held == 0)
            {
                row.resize(symbol, 0);
                row.push(self.state(automaton, next, ranks - stride));
            }
        }
        let state = u16::try_from(self.steps.len() / ROW_UNIT).expect("states fit in 16 bits");
        row.resize(row.len().next_multiple_of(ROW_UNIT), 0);
        self.steps.extend(row);
        self.states.insert(from, state);
        state
    }

    /// The symbol for each chunk of packed counts.
    pub fn symbols(&self) -> Vec<u16> {
        let mut symbols = vec![0; 1 << 12];
        for (symbol, counts) in (0..).zip(&self.chunks) {
            symbols[(0..3)
                .map(|rank| counts[rank] << SHIFTS[rank])
                .sum::<usize>()] = symbol;
        }
        symbols
    }
}
