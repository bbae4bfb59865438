//! `play mhing`: the user draws and discards alone, and each discard is graded against the best.

use std::hash::{BuildHasher, RandomState};

use super::{picture, read_one};
use crate::commands::Arguments;
use crate::commands::play::Game;
use crate::diagnostic::{Diagnostic, Result, count, quote};
use crate::report::{Line, Report, Role};
use crate::solvers::Seeded;
use crate::solvers::mhing::{Card, Discard, Hand, parse_cards};
use crate::value::Context;

pub fn start_game(arguments: &Arguments, _: &Context) -> Result<Box<dyn Game>> {
    let is_new = arguments.positional.is_empty() && arguments.seed()?.is_none();
    let new_seed = is_new.then(|| RandomState::new().hash_one(()) % 1_000_000);
    let hand = read_one(arguments, new_seed)?;

    // With an unlimited supply, the wall is one whole set.
    let copies = |card| std::iter::repeat_n(card, hand.unseen(&[card]).unwrap_or(4));
    let mut wall: Vec<Card> = hand.notation().cards().flat_map(copies).collect();
    let seed = new_seed.or(arguments.seed()?).unwrap_or(0);
    Seeded::new(!seed).shuffle(&mut wall);

    let mut first = Turn {
        hand,
        drawn: None,
        wall,
        best_discards: 0,
    };
    if hand.is_waiting() {
        first = first.after(None);
    }
    let turns = vec![first];
    Ok(Box::new(Practice { turns, new_seed }))
}

struct Practice {
    /// Every turn so far, and last the one to play.
    turns: Vec<Turn>,
    /// The seed of a deal that the user gave no seed for.
    new_seed: Option<u64>,
}

struct Turn {
    hand: Hand,
    /// The card that the hand has just drawn.
    drawn: Option<Card>,
    wall: Vec<Card>,
    /// How many of the discards so far were as good as the best.
    best_discards: usize,
}

impl Turn {
    /// The turn after a discard, if there is one, and a draw, if the wall has a card left.
    fn after(&self, discard: Option<Card>) -> Self {
        let mut wall = self.wall.clone();
        let drawn = wall.pop();
        Self {
            hand: self.hand.exchange(discard, drawn),
            drawn,
            wall,
            ..*self
        }
    }

    fn is_over(&self) -> bool {
        self.hand.draws() == 0 || self.hand.is_waiting()
    }

    /// What a discard leaves, as "2 draws from a win, with 8 useful tiles (14m)".
    fn describe(&self, discard: &Discard) -> String {
        let noun = discard.unseen.map_or("useful kind", |_| "useful tile");
        format!(
            "{} from a win, with {} ({})",
            count(discard.draws.into(), "draw"),
            count(discard.chances(), noun),
            self.hand.notation().write(discard.useful.iter().copied())
        )
    }

    /// Names every discard that is as good as the first of `discards`.
    fn best_cards(&self, discards: &[Discard]) -> String {
        let best = discards.iter().filter(|it| is_as_good(it, &discards[0]));
        let names: Vec<_> = best.map(|it| it.card.name(self.hand.notation())).collect();
        names.join(" or ")
    }
}

fn is_as_good(discard: &Discard, best: &Discard) -> bool {
    (discard.draws, discard.chances()) == (best.draws, best.chances())
}

impl Practice {
    fn turn(&self) -> &Turn {
        &self.turns[self.turns.len() - 1]
    }
}

impl Game for Practice {
    fn instructions(&self) -> String {
        let hand = self.turn().hand;
        let example = hand
            .cards()
            .next()
            .map_or("", |it| it.name(hand.notation()));
        format!("the card to discard, as `{example}`")
    }

    fn prompt(&self) -> Option<String> {
        (!self.turn().is_over()).then(|| "discard".into())
    }

    fn show(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        let (turn, discards) = (self.turn(), self.turns.len() - 1);
        let (hand, notation) = (turn.hand, turn.hand.notation());
        if let (Some(seed), 0) = (self.new_seed, discards) {
            report.field(
                "deal",
                format_args!("--random {seed} --rules {}", hand.rules().name()),
            );
        }
        if let Some(card) = turn.drawn {
            report.field("drawn", card.name(notation));
        }
        report.hanging(Line::of(Role::Dim, "hand      "), Role::Strong, hand);
        let score = format!(
            "{} of {} had no better",
            turn.best_discards,
            count(discards, "discard")
        );
        if hand.draws() == 0 {
            picture::draw(&hand.plan(), notation, report);
            report.paragraph(Role::Good, format_args!("The hand has won; {score}."));
        } else if turn.is_over() {
            report.paragraph(Role::Bad, format_args!("The wall is empty; {score}."));
        }
        Ok(())
    }

    fn play(&mut self, typed: &str, report: &mut Report, context: &Context) -> Result<()> {
        let (turn, cards) = (self.turn(), parse_cards(typed).unwrap_or_default());
        let discards = turn.hand.discards();
        let Some(chosen) = discards.iter().find(|it| cards == [it.card]) else {
            return Err(Diagnostic::new(format!(
                "{} is not a card in this hand",
                quote(typed)
            )));
        };
        let (best, mut next) = (&discards[0], turn.after(Some(chosen.card)));
        let (role, grade) = match is_as_good(chosen, best) {
            true => (Role::Good, "Best"),
            false if chosen.draws == best.draws => (Role::Accent, "Fair"),
            false => (Role::Bad, "Poor"),
        };
        report.paragraph(
            role,
            format_args!("{grade}: it leaves {}.", turn.describe(chosen)),
        );
        if is_as_good(chosen, best) {
            next.best_discards += 1;
        } else {
            let (cards, name) = (
                turn.best_cards(&discards),
                best.card.name(turn.hand.notation()),
            );
            let leaves = turn.describe(best);
            report.paragraph(
                Role::Plain,
                format_args!("The best was {cards}; {name} leaves {leaves}."),
            );
        }
        report.gap();
        self.turns.push(next);
        self.show(report, context)
    }

    fn hint(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        let cards = self.turn().best_cards(&self.turn().hand.discards());
        report.paragraph(Role::Accent, format_args!("Try {cards}."));
        Ok(())
    }

    fn undo(&mut self) -> bool {
        self.turns.len() > 1 && self.turns.pop().is_some()
    }
}
