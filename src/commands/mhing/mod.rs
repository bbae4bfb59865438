//! The `mhing` command.

mod cards;
mod file;
mod picture;
mod play;
mod single;
mod svg;
mod visible;

use file::ManyHands;
pub(super) use play::start_game;
use single::OneHand;
use visible::Visible;

use super::{Action, Arguments, Command, Field, Flag, Literal, Search};
use crate::diagnostic::{Diagnostic, Result};
use crate::solvers::mhing::{Fault, Hand, Rules};
use crate::value::Context;

pub(super) static COMMAND: Command = Command {
    name: "mhing",
    usage: "CARDS",
    summary: "Finds how many cards a mahjong hand must draw to win, and which.",
    doc: "Write 13 or 14 cards as `b1`-`b9`, `c1`-`c9`, `d1`-`d9`, `we ws ww wn`, `dw dg dr` and \
          the joker `mh`, or in mahjong notation, as `123m456p789s1122z`. A pair and four groups \
          win; a group is three equal cards, or three in a row of one suit. The answer is 0 for a \
          hand that has won.\n\n\
          A file holds a hand on each line, and gets an answer for each. `explain` ranks the \
          discards of a hand of 14.",
    flags: &[
        Flag {
            name: "rules",
            value: "contest|riichi",
            doc: "`riichi` has four of each tile, seven pairs, thirteen orphans and short hands; it \
                  is the default for mahjong notation with no joker. `contest`, the default \
                  otherwise, has jokers and an unlimited supply of each card.",
        },
        Flag {
            name: "called",
            value: "CARDS",
            doc: "The called groups and quads, which are left out of the hand. Their tiles cannot be drawn.",
        },
        Flag {
            name: "seen",
            value: "CARDS",
            doc: "The other visible tiles. They lower the count of useful tiles left, which ranks the discards.",
        },
        Flag::RANDOM,
        Flag {
            name: "size",
            value: "CARDS",
            doc: "How many cards `--random` deals; 13 by default.",
        },
    ],
    fields: &[
        Field {
            name: "rules",
            doc: "The rules that the answer is for: `contest` or `riichi`.",
        },
        Field {
            name: "shanten",
            doc: "The answer less 1.",
        },
        Field {
            name: "hand",
            doc: "A nearest winning hand, as a list of groups.",
        },
        Field {
            name: "discard",
            doc: "The cards to give up on the way to `hand`.",
        },
        Field {
            name: "draw",
            doc: "The cards to draw on the way to `hand`.",
        },
        Field {
            name: "useful",
            doc: "The cards that lower the answer, if the hand draws next.",
        },
    ],
    examples: &[
        ("mhing b1 b2 b3 c5 c5 mh d7 d8 dr dr wn ws we", "3"),
        ("mhing 1199m1199p1199s1z", "1"),
        ("mhing 123m456p789s1z --called 111z", "2"),
        ("(mhing 23m456p789s11122z) .useful", "[\"1m\" \"4m\"]"),
    ],
    action: Action::Solve(read),
};

fn read(arguments: &Arguments, context: &Context) -> Result<Search> {
    let is_random = arguments.random(13, 14)?.is_some();
    if arguments.literals().into_iter().any(has_lines) {
        let (rules, visible) = (read_rules(arguments)?, Visible::read(arguments)?);
        let hands = ManyHands::read(arguments, rules, visible, context)?;
        return Ok(Box::new(|_| Ok(Box::new(hands))));
    }
    let hand = read_one(arguments, None)?;
    Ok(Box::new(move |_| Ok(Box::new(OneHand { hand, is_random }))))
}

fn read_rules(arguments: &Arguments) -> Result<Option<Rules>> {
    const RULES: [Rules; 2] = [Rules::Contest, Rules::Riichi];
    let rules = arguments.choice("rules", &RULES.map(Rules::name))?;
    Ok(rules.map(|index| RULES[index]))
}

/// The hand in the arguments. Without one, deals a hand from `--random`, or else from `seed`.
fn read_one(arguments: &Arguments, seed: Option<u64>) -> Result<Hand> {
    let (rules, visible) = (read_rules(arguments)?, Visible::read(arguments)?);
    match arguments.random(13, 14)?.or(seed.map(|seed| (seed, 13))) {
        Some(_) if let Some(span) = visible.span() => {
            Err(Diagnostic::new("these tiles go with a given hand, not with `--random`").at(span))
        }
        Some((seed, size)) => {
            Hand::random(seed, size, rules.unwrap_or_default()).map_err(|fault| {
                let size = arguments.option("size");
                diagnose(fault).at(size.map_or(arguments.span, |size| size.span()))
            })
        }
        None => visible.beside(read_hand(arguments, &arguments.literals(), rules)?),
    }
}

fn has_lines(literal: &Literal) -> bool {
    literal.file().is_some() || literal.text().contains(['\n', '\r'])
}

/// Reads one hand that is spread over `literals`.
fn read_hand(arguments: &Arguments, literals: &[&Literal], rules: Option<Rules>) -> Result<Hand> {
    let ([first, .., last] | [first @ last]) = &arguments.positional[..] else {
        return Err(arguments
            .error("`mhing` needs a hand")
            .help("try `mhing 123m456p789s1122z`"));
    };
    // A comment inside one literal ends with it.
    let texts: Vec<&str> = literals.iter().map(|literal| literal.text()).collect();
    Hand::parse(&texts.join("\n"), rules).map_err(|error| {
        let (span, mut start) = (error.span.clone(), 0);
        for literal in literals {
            let end = start + literal.text().len();
            if start <= span.start && span.end <= end {
                return literal.locate(span.start - start..span.end - start, error.into());
            }
            start = end + 1;
        }
        Diagnostic::from(error).at(first.span().to(last.span()))
    })
}

fn diagnose(fault: Fault) -> Diagnostic {
    Diagnostic::new(fault).help(fault.help())
}
