//! The result for a file of hands. It keeps the answers, and reads the text again for the rest.

use std::collections::BTreeMap;
use std::fmt;

use super::cards::{Cards, PLANNED};
use super::visible::Visible;
use crate::budget::Poller;
use crate::commands::{Arguments, Literal, Solution};
use crate::diagnostic::{Diagnostic, Result, count};
use crate::report::{Line, Report, Role};
use crate::solvers::mhing::{self, Hand, Rules};
use crate::value::{Context, List, Value};

const MAX_HANDS: usize = 10_000_000;

/// Lists of cards take hundreds of times the memory of an answer.
const MAX_HANDS_WITH_CARDS: usize = 1_000_000;

/// About what a line takes when its cards are wanted too.
const NANOS_PER_LINE: usize = 2000;

const HANDS_EXPLAINED: usize = 20;

struct HandFile {
    literals: Vec<Literal>,
    /// `None` if the first hand decides them.
    rules: Option<Rules>,
    visible: Visible,
}

/// How many hands have been dealt with.
#[derive(Clone, Copy)]
struct HandsDone(usize);

impl fmt::Display for HandsDone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} done", count(self.0, "hand"))
    }
}

impl HandFile {
    /// Calls `visit` on each of the first `most` hands.
    fn each_hand(
        &self,
        context: &Context,
        most: usize,
        mut visit: impl FnMut(&Hand),
    ) -> Result<()> {
        context.search(|poll| {
            let (mut poller, mut rules) = (Poller::new(poll, HandsDone(0)), self.rules);
            for literal in &self.literals {
                for line in mhing::lines(literal.text(), rules) {
                    poller.tick(NANOS_PER_LINE)?;
                    let hand = match line {
                        Ok(None) => continue,
                        Ok(Some(hand)) => self.visible.beside(hand).map_err(|error| {
                            let number = poller.progress.0 + 1;
                            error.help(format_args!("that is so for hand {number} of the file"))
                        }),
                        Err(error) => Err(literal.input_error(error)),
                    };
                    match hand {
                        Ok(hand) => {
                            rules = Some(hand.rules());
                            visit(&hand);
                        }
                        Err(error) => return Ok(Err(error)),
                    }
                    poller.progress.0 += 1;
                    if poller.progress.0 == most {
                        return Ok(Ok(()));
                    }
                }
            }
            Ok(Ok(()))
        })?
    }
}

pub(super) struct ManyHands {
    file: HandFile,
    rules: Rules,
    answers: List,
    /// The fields in [`PLANNED`], which are worked out together.
    planned: Option<[Value; 3]>,
}

impl ManyHands {
    /// Checking a hand costs more than answering it, so this does both.
    pub fn read(
        arguments: &Arguments,
        mut rules: Option<Rules>,
        visible: Visible,
        context: &Context,
    ) -> Result<Self> {
        let file = HandFile {
            literals: arguments.literals().into_iter().cloned().collect(),
            rules,
            visible,
        };
        let mut answers = Vec::new();
        let budget = arguments.budget(context)?;
        let context = context.with_budget(&budget);
        file.each_hand(&context, MAX_HANDS + 1, |hand| {
            rules = Some(hand.rules());
            answers.push(i64::from(hand.draws()))
        })?;
        let source = &file.literals[0];
        match answers.len() {
            0 => Err(source
                .error("there is no hand here")
                .help("write a hand on each line")),
            1..=MAX_HANDS => Ok(Self {
                file,
                rules: rules.unwrap_or_default(),
                answers: answers.into(),
                planned: None,
            }),
            _ => {
                Err(Diagnostic::limit("this is past the limit of 10,000,000 hands").at(source.span))
            }
        }
    }

    fn draws(&self) -> impl Iterator<Item = i64> {
        self.answers.iter().filter_map(|draws| draws.to_i64())
    }
}

impl Solution for ManyHands {
    fn implied_option(&self) -> Option<(&'static str, String)> {
        Some(("rules", self.rules.name().into()))
    }

    fn field(&mut self, name: &str, context: &Context) -> Result<Value> {
        let (file, hands, mut cards) = (&self.file, self.answers.len(), Cards::default());
        Ok(
            match (name, PLANNED.iter().position(|&field| field == name)) {
                ("answer", _) => self.answers.clone().into(),
                ("shanten", _) => self.draws().map(|draws| draws - 1).collect(),
                ("rules", _) => self.rules.name().into(),
                ("input", _) => {
                    let mut text = String::new();
                    file.each_hand(context, hands, |hand| {
                        text.extend([&hand.to_string(), "\n"])
                    })?;
                    text.into()
                }
                _ if hands > MAX_HANDS_WITH_CARDS => {
                    let message = format!("`.{name}` is past its limit of 1,000,000 hands");
                    return Err(Diagnostic::limit(message)
                        .help("ask for the answers alone with `--quiet`, or split the file"));
                }
                (_, None) => {
                    let mut lists = Vec::with_capacity(hands);
                    file.each_hand(context, hands, |hand| {
                        lists.push(cards.list(hand, &hand.useful()))
                    })?;
                    Value::from_iter(lists)
                }
                (_, Some(index)) if let Some(planned) = &self.planned => planned[index].clone(),
                (_, Some(index)) => {
                    let mut lists = PLANNED.map(|_| Vec::with_capacity(hands));
                    file.each_hand(context, hands, |hand| {
                        for (list, value) in lists.iter_mut().zip(cards.planned(hand)) {
                            list.push(value);
                        }
                    })?;
                    self.planned.insert(lists.map(Value::from_iter))[index].clone()
                }
            },
        )
    }

    fn evidence(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        report.field("rules", self.rules.name());
        let mut tally = BTreeMap::new();
        self.draws()
            .for_each(|draws| *tally.entry(draws as usize).or_insert(0) += 1);
        for (draws, hands) in tally {
            report.field(&count(draws, "draw"), count(hands, "hand"));
        }
        report.suggest(
            "ans .shanten tally chart",
            "charts how far the hands are from ready",
        );
        Ok(())
    }

    fn explain(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        self.file.each_hand(context, HANDS_EXPLAINED, |hand| {
            let lead = Line::of(Role::Number, format_args!("{}  ", hand.draws()));
            report.hanging(lead, Role::Plain, format_args!("{hand}: {}", advice(hand)));
        })?;
        if self.answers.len() > HANDS_EXPLAINED {
            let more = self.answers.len() - HANDS_EXPLAINED;
            report.paragraph(Role::Dim, format_args!("and {more} more"));
        }
        report.gap();
        report.field("hands", self.answers.len());
        Ok(())
    }
}

/// The next move, in a few words.
fn advice(hand: &Hand) -> String {
    let notation = hand.notation();
    match hand.best_discard() {
        None if hand.draws() == 0 => "has won".into(),
        Some(best) => format!("discard {}", best.card.name(notation)),
        None => format!("wants {}", notation.write(hand.useful())),
    }
}
