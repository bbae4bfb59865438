//! Why some text or some cards are not a hand.

use std::fmt;
use std::ops::Range;

use super::hand::Rules;
use crate::input::InputError;

/// What is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Text that is no card in either notation.
    NotACard,
    /// Digits with no suit's letter after them.
    NoSuit,
    /// An honour other than `1z` to `7z`.
    NoSuchHonour,
    /// A number of cards that these rules do not allow.
    Size(usize, Rules),
    /// A joker under riichi rules.
    Joker,
    /// More than four of a tile under riichi rules.
    FifthCopy,
    /// A called or seen tile, by name, whose four copies are all accounted for.
    NoCopyLeft(&'static str),
    /// Called tiles that are not runs, triples and quads.
    CalledNotGroups,
    /// More called groups than the hand has room for.
    TooManyCalled,
    /// Called or seen tiles under the contest's rules.
    UnlimitedSupply,
}

impl Fault {
    /// This fault at the bytes `span` of a text.
    pub(super) fn at(self, span: Range<usize>) -> InputError {
        InputError::at(span, self).help(self.help())
    }

    /// How to put it right.
    pub fn help(&self) -> &'static str {
        match *self {
            Self::NotACard => {
                "cards are `b1`-`b9`, `c1`-`c9`, `d1`-`d9`, `we ws ww wn`, `dw dg dr` and `mh`, \
                 or in mahjong notation `123m456p789s1234567z`"
            }
            Self::NoSuit => "end the digits with `m`, `p`, `s` or `z`, as in `123m`",
            Self::NoSuchHonour => "`1z` to `4z` are the winds, and `5z` to `7z` the dragons",
            Self::Size(cards, Rules::Contest) if Rules::Riichi.check_size(cards).is_ok() => {
                "a hand that has called groups needs `--rules riichi`"
            }
            Self::Size(_, Rules::Contest) => "give every card in the hand, jokers included",
            Self::Size(_, Rules::Riichi) => "leave out three tiles for each called group or quad",
            Self::Joker | Self::FifthCopy => "`--rules contest` allows this",
            Self::NoCopyLeft(_) => "give each tile once: in the hand, as called, or as seen",
            Self::CalledNotGroups => "write whole groups, as in `123m 777z 5555p`",
            Self::TooManyCalled => "leave the called tiles out of the hand itself",
            Self::UnlimitedSupply => "add `--rules riichi`",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::NotACard => write!(f, "this is not a card"),
            Self::NoSuit => write!(f, "these ranks have no suit"),
            Self::NoSuchHonour => write!(f, "the honours go from `1z` to `7z`"),
            Self::Size(cards, Rules::Contest) => {
                write!(f, "a hand has 13 or 14 cards, not {cards}")
            }
            Self::Size(cards, Rules::Riichi) => {
                write!(
                    f,
                    "a hand has 13 or 14 tiles, less 3 for each called group, not {cards}"
                )
            }
            Self::Joker => write!(f, "riichi has no jokers"),
            Self::FifthCopy => write!(f, "this is a fifth copy, and riichi has four of each tile"),
            Self::NoCopyLeft(name) => write!(
                f,
                "this makes a fifth `{name}`, and riichi has four of each tile"
            ),
            Self::CalledNotGroups => write!(f, "the called tiles are not runs, triples and quads"),
            Self::TooManyCalled => write!(f, "the hand is too large for this many called groups"),
            Self::UnlimitedSupply => write!(f, "the contest's rules have no called or seen cards"),
        }
    }
}

impl std::error::Error for Fault {}
