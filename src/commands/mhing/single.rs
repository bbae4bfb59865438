//! The result for one hand.

use super::cards::{Cards, PLANNED};
use super::{picture, svg};
use crate::commands::Solution;
use crate::diagnostic::{Result, count};
use crate::report::{Line, Report, Role};
use crate::solvers::mhing::{Card, Form, Hand, Rules};
use crate::svg::Svg;
use crate::value::{Context, Value};

pub(super) struct OneHand {
    pub hand: Hand,
    pub is_random: bool,
}

impl OneHand {
    /// The line that gives `command` this hand, under the same rules and beside the same tiles.
    fn again(&self, command: &str) -> String {
        let hand = &self.hand;
        let mut line = format!("{command} $ans.input");
        if !Hand::parse(&hand.to_string(), None).is_ok_and(|usual| usual.rules() == hand.rules()) {
            line.extend([" --rules ", hand.rules().name()]);
        }
        for (option, cards) in [
            ("called", Vec::from_iter(hand.called())),
            ("seen", hand.seen().collect()),
        ] {
            if !cards.is_empty() {
                line += &format!(" --{option} [{}]", hand.notation().write(cards));
            }
        }
        line
    }
}

impl Solution for OneHand {
    fn implied_option(&self) -> Option<(&'static str, String)> {
        Some(("rules", self.hand.rules().name().into()))
    }

    fn field(&mut self, name: &str, _: &Context) -> Result<Value> {
        let (hand, mut cards) = (&self.hand, Cards::default());
        if let Some(index) = PLANNED.iter().position(|&field| field == name) {
            return Ok(cards.planned(hand)[index].clone());
        }
        Ok(match name {
            "answer" => i64::from(hand.draws()).into(),
            "shanten" => (i64::from(hand.draws()) - 1).into(),
            "rules" => hand.rules().name().into(),
            "useful" => cards.list(hand, &hand.useful()),
            _ => hand.to_string().into(),
        })
    }

    fn evidence(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        let (hand, plan) = (&self.hand, self.hand.plan());
        if self.is_random {
            report.field("input", hand);
        }
        report.field("rules", hand.rules().name());
        if hand.called().next().is_some() {
            report.field("called", hand.notation().write(hand.called()));
        }
        match hand.draws() {
            0 => report.field("shanten", "-1: the hand has won"),
            1 => report.field("shanten", "0: one draw from winning"),
            draws => report.field("shanten", draws - 1),
        }
        if plan.form != Form::Standard {
            report.field("form", plan.form);
        }
        for (label, cards) in [
            ("discard", &plan.discard),
            ("draw", &plan.draw),
            ("useful", &hand.useful()),
        ] {
            if !cards.is_empty() {
                report.field(label, hand.notation().write(cards.iter().copied()));
            }
        }
        if let Some(best) = hand.best_discard() {
            let (card, useful) = (
                best.card.name(hand.notation()),
                hand.notation().write(best.useful),
            );
            report.field(
                "best",
                format_args!("discard {card}, then wait for {useful}"),
            );
        }
        report.gap();
        picture::draw(&plan, hand.notation(), report);
        match hand.draws() {
            0 => report.suggest(self.again("mhing") + " --svg hand.svg", "draws the tiles"),
            _ if hand.is_waiting() => report.suggest(self.again("play mhing"), "plays the hand on"),
            _ => report.suggest(self.again("explain mhing"), "ranks every discard"),
        }
        Ok(())
    }

    fn picture(&mut self, _: &Context) -> Result<Svg> {
        Ok(svg::draw(&self.hand))
    }

    fn explain(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        let hand = &self.hand;
        explain_answer(hand, report);
        let tried = if hand.is_waiting() {
            count(count_useful(hand, report), "draw")
        } else {
            count(rank_discards(hand, report), "discard")
        };
        report.gap();
        report.field("tried", tried);
        if hand.draws() > 0 {
            report.suggest(self.again("play mhing"), "plays the hand on");
        }
        Ok(())
    }
}

fn explain_answer(hand: &Hand, report: &mut Report) {
    let (draws, jokers) = (usize::from(hand.draws()), hand.count(Card::JOKER).into());
    let size = hand.cards().count() + usize::from(hand.is_waiting());
    let shared = size - jokers - draws;
    let with_jokers = if jokers > 0 {
        format!(" With {},", count(jokers, "joker"))
    } else {
        String::new()
    };
    let that = if jokers > 0 { "that" } else { "That" };
    report.paragraph(
        Role::Plain,
        format_args!(
            "A winning hand has {size} cards, and the nearest shares {shared} with this one.\
             {with_jokers} {that} leaves {draws} to draw."
        ),
    );
    if hand.draws_by_form().count() > 1 {
        let row = |(form, needs): (Form, u8)| {
            let role = if needs == hand.draws() {
                Role::Good
            } else {
                Role::Dim
            };
            vec![
                Line::of(role, form),
                Line::of(role, count(needs.into(), "draw")),
            ]
        };
        report.gap();
        report.table(hand.draws_by_form().map(row).collect());
    }
}

/// Says how many useful cards remain, and returns how many cards were tried.
fn count_useful(hand: &Hand, report: &mut Report) -> usize {
    let useful = hand.useful();
    let supply = match hand.unseen(&useful) {
        Some(unseen) => format!("with {} left", count(unseen, "tile")),
        None => "in unlimited supply".into(),
    };
    let kinds = count(useful.len(), "useful card");
    report.gap();
    report.paragraph(Role::Plain, format_args!("It has {kinds}, {supply}."));
    hand.notation()
        .cards()
        .filter(|&card| hand.unseen(&[card]) != Some(0))
        .count()
}

/// Tabulates the discards, and returns how many there are.
fn rank_discards(hand: &Hand, report: &mut Report) -> usize {
    let discards = hand.discards();
    let chances = if hand.rules() == Rules::Riichi {
        "left"
    } else {
        "kinds"
    };
    report.heading("Discards, best first");
    report.add(Line::of(
        Role::Dim,
        format_args!("card draws {chances:>5}  useful"),
    ));
    for choice in &discards {
        let is_best =
            (choice.draws, choice.chances()) == (discards[0].draws, discards[0].chances());
        let role = match is_best {
            true => Role::Good,
            false if choice.draws == discards[0].draws => Role::Plain,
            false => Role::Dim,
        };
        let (card, draws, chances) = (
            choice.card.name(hand.notation()),
            choice.draws,
            choice.chances(),
        );
        let lead = Line::of(role, format_args!("{card:4} {draws:5} {chances:5}  "));
        report.hanging(
            lead,
            role,
            hand.notation().write(choice.useful.iter().copied()),
        );
    }
    discards.len()
}
