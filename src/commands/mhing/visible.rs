//! The options `--called` and `--seen`.

use super::diagnose;
use crate::commands::Arguments;
use crate::diagnostic::{Result, Span};
use crate::solvers::mhing::{Card, Hand, parse_cards};

/// The cards of each option that was given, and where it was.
pub(super) struct Visible {
    called: Option<(Vec<Card>, Span)>,
    seen: Option<(Vec<Card>, Span)>,
}

impl Visible {
    pub fn read(arguments: &Arguments) -> Result<Self> {
        let cards = |name| -> Result<_> {
            let Some(argument) = arguments.option(name) else {
                return Ok(None);
            };
            let (mut literals, mut cards) = (Vec::new(), Vec::new());
            argument.flatten(&mut literals);
            for literal in literals {
                let parsed = parse_cards(literal.text());
                cards.extend(parsed.map_err(|error| literal.input_error(error))?);
            }
            Ok((!cards.is_empty()).then(|| (cards, argument.span())))
        };
        Ok(Self {
            called: cards("called")?,
            seen: cards("seen")?,
        })
    }

    /// Where the first of them is, if there are any.
    pub fn span(&self) -> Option<Span> {
        Some(self.called.as_ref().or(self.seen.as_ref())?.1)
    }

    /// `hand` with these tiles beside it.
    #[inline]
    pub fn beside(&self, mut hand: Hand) -> Result<Hand> {
        if let Some((cards, span)) = &self.called {
            hand = hand
                .with_called(cards)
                .map_err(|fault| diagnose(fault).at(*span))?;
        }
        if let Some((cards, span)) = &self.seen {
            hand = hand
                .with_seen(cards)
                .map_err(|fault| diagnose(fault).at(*span))?;
        }
        Ok(hand)
    }
}
