//! How many cards a mahjong hand must draw to win, with the cards to draw and to discard.
//!
//! ```
//! use reckon::solvers::mhing::{Hand, Rules};
//!
//! let hand = Hand::parse("23m456p789s11122z", Rules::Riichi)?;
//! assert_eq!(hand.draws(), 1);
//! assert_eq!(hand.notation().write(hand.useful()), "14m");
//! # Ok::<(), reckon::solvers::mhing::ParseError>(())
//! ```

mod advice;
mod card;
mod coverage;
mod error;
mod form;
mod hand;
mod packed;
mod parse;
mod plan;
mod tables;
mod visible;

pub use crate::input::InputError as ParseError;
pub use advice::Discard;
pub use card::{Card, Counts, Notation, Suit};
pub use error::Fault;
pub use form::Form;
pub use hand::{Hand, Rules};
pub use parse::{lines, parse_cards};
pub use plan::{Origin, Plan};
