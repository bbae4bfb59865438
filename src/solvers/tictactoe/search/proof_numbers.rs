//! Proof numbers: estimates of the work left, which decide the move to work on.

use crate::solvers::tictactoe::cells::Cells;

/// Costs stop growing here, far enough from overflow to double one.
const HIGHEST: u32 = 1 << 30;

/// The positions left to solve, to show that the side to move succeeds, or that it fails.
#[derive(Clone, Copy)]
pub struct ProofNumbers {
    succeed: u32,
    fail: u32,
}

impl ProofNumbers {
    pub const UNTRIED: Self = Self {
        succeed: 1,
        fail: 1,
    };

    /// A limit that leaves room for a fair stretch of further search.
    pub fn next_limit(self) -> Self {
        Self {
            succeed: 2 * self.succeed + 16,
            fail: u32::MAX,
        }
    }
}

/// How much dearer a move looks for each move that is ranked above it.
pub struct RankPenalty {
    /// By this many positions,
    pub fixed: u32,
    /// and by this many halves of its own cost.
    pub halves: u32,
}

impl RankPenalty {
    /// A position's cost, from its moves in order of rank and the costs of the positions that
    /// they lead to. While that is within `limit`, also the rank of the cheapest move, and the
    /// limit at which work on that move should stop.
    pub fn choose(
        &self,
        choices: &[(Cells, ProofNumbers)],
        limit: ProofNumbers,
    ) -> (ProofNumbers, Option<(usize, ProofNumbers)>) {
        let mut cost = ProofNumbers {
            succeed: u32::MAX,
            fail: 0,
        };
        let (mut best, mut runner_up) = (0, u32::MAX);
        for (rank, (_, reply)) in choices.iter().enumerate() {
            let price = self.price(reply.fail, rank as u32);
            runner_up = runner_up.min(price.max(cost.succeed));
            if price < cost.succeed {
                (best, cost.succeed) = (rank, price);
            }
            cost.fail = (cost.fail + reply.succeed).min(HIGHEST);
        }
        if cost.succeed >= limit.succeed || cost.fail >= limit.fail {
            return (cost, None);
        }
        // Outlasting the runner-up by a margin keeps the search from switching back and forth.
        let ceiling = limit
            .succeed
            .min(runner_up.saturating_add(runner_up / 4 + 1));
        let reply_limit = ProofNumbers {
            succeed: limit.fail - (cost.fail - choices[best].1.succeed),
            fail: self.cost_at(ceiling, best as u32),
        };
        (cost, Some((best, reply_limit)))
    }

    fn price(&self, cost: u32, rank: u32) -> u32 {
        let scaled = u64::from(cost) * u64::from(2 + self.halves * rank) / 2;
        scaled.min(HIGHEST.into()) as u32 + self.fixed * rank
    }

    /// The cost at which a move's price reaches `price`.
    fn cost_at(&self, price: u32, rank: u32) -> u32 {
        let scaled = 2 * u64::from(price - self.fixed * rank);
        scaled.div_ceil((2 + self.halves * rank).into()) as u32
    }
}
