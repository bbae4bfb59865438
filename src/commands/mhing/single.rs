//! The result for one hand.

use super::picture;
use crate::commands::{Solution, Watch};
use crate::diagnostic::{Result, count};
use crate::report::{Line, Report, Role};
use crate::solvers::mhing::{Card, Form, Hand, Origin, Rules};
use crate::value::Value;

pub(super) struct Solved {
    pub hand: Hand,
    pub is_random: bool,
}

/// A field of the result for `hand`.
pub(super) fn field(hand: &Hand, name: &str) -> Value {
    let named = |card: Card| card.name(hand.notation());
    let list = |cards: Vec<Card>| cards.into_iter().map(named).collect();
    let group = |cards: &Vec<(Card, Origin)>| -> Value {
        cards
            .iter()
            .map(|&(card, origin)| named(origin.shown(card)))
            .collect()
    };
    match name {
        "answer" => i64::from(hand.draws()).into(),
        "shanten" => (i64::from(hand.draws()) - 1).into(),
        "hand" => hand.plan().groups.iter().map(group).collect(),
        "discard" => list(hand.plan().discard),
        "draw" => list(hand.plan().draw),
        "useful" => list(hand.useful()),
        _ => hand.to_string().into(),
    }
}

impl Solution for Solved {
    fn field(&mut self, name: &str, _: &Watch) -> Result<Value> {
        Ok(field(&self.hand, name))
    }

    fn evidence(&mut self, report: &mut Report, _: &Watch) -> Result<()> {
        let (hand, plan) = (&self.hand, self.hand.plan());
        if self.is_random {
            report.field("input", hand);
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
        Ok(())
    }

    fn explain(&mut self, report: &mut Report, _: &Watch) -> Result<()> {
        let hand = &self.hand;
        explain_answer(hand, report);
        let tried = if hand.is_waiting() {
            count(list_useful(hand, report), "draw")
        } else {
            count(rank_discards(hand, report), "discard")
        };
        report.gap();
        report.field("tried", tried);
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

/// Lists the useful cards, and returns how many cards were tried.
fn list_useful(hand: &Hand, report: &mut Report) -> usize {
    let useful = hand.useful();
    let kinds = count(useful.len(), "useful card");
    report.heading(match hand.unseen(&useful) {
        Some(unseen) => format!("{kinds}, {unseen} left"),
        None => format!("{kinds}, in unlimited supply"),
    });
    let with_copies = |&card: &Card| {
        let copies = hand.unseen(&[card]).map(|copies| format!("×{copies}"));
        format!(
            "{}{}",
            card.name(hand.notation()),
            copies.unwrap_or_default()
        )
    };
    report.paragraph(
        Role::Plain,
        Vec::from_iter(useful.iter().map(with_copies)).join(" "),
    );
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
