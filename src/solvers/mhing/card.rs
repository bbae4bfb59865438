//! Cards, and their names in the two notations.

/// How many different cards there are, the joker aside.
pub(super) const KINDS: usize = 34;

/// Where the winds and dragons start.
pub(super) const HONOURS: usize = 27;

/// How many of each card: characters, dots and bamboo from 1 to 9, the four winds, the dragons.
pub type Counts = [u8; KINDS];

const CONTEST_NAMES: &str =
    "c1c2c3c4c5c6c7c8c9d1d2d3d4d5d6d7d8d9b1b2b3b4b5b6b7b8b9wewswwwndwdgdrmh";
const MAHJONG_NAMES: &str =
    "1m2m3m4m5m6m7m8m9m1p2p3p4p5p6p7p8p9p1s2s3s4s5s6s7s8s9s1z2z3z4z5z6z7zmh";

/// A way to write cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `b1 b2 b3 we`
    Contest,
    /// `123s1z`
    Mahjong,
}

impl Notation {
    /// Every card but the joker, in this notation's order.
    pub fn cards(self) -> impl DoubleEndedIterator<Item = Card> {
        let suits = match self {
            Self::Contest => [18..27, 0..18, 27..34],
            Self::Mahjong => [0..18, 18..27, 27..34],
        };
        suits.into_iter().flatten().map(Card)
    }

    /// Writes the cards in the order given. In mahjong notation, neighbours share a suit's letter.
    pub fn write(self, cards: impl IntoIterator<Item = Card>) -> String {
        let mut text = String::new();
        for card in cards {
            let name = card.name(self);
            if self == Self::Mahjong && card != Card::JOKER && text.ends_with(&name[1..]) {
                text.pop();
            } else if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(name);
        }
        text
    }
}

/// The family of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    /// `c1` to `c9`, or `1m` to `9m`.
    Characters,
    /// `d1` to `d9`, or `1p` to `9p`.
    Dots,
    /// `b1` to `b9`, or `1s` to `9s`.
    Bamboo,
    /// The winds and dragons.
    Honours,
    /// `mh`.
    Joker,
}

/// One of the 34 cards, or the joker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card(pub(super) u8);

impl Card {
    /// The card that stands for any other.
    pub const JOKER: Self = Self(KINDS as u8);

    /// Its place in [`Counts`]; the joker comes just after them.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its family.
    pub fn suit(self) -> Suit {
        match self.index() {
            0..9 => Suit::Characters,
            9..18 => Suit::Dots,
            18..HONOURS => Suit::Bamboo,
            HONOURS..KINDS => Suit::Honours,
            _ => Suit::Joker,
        }
    }

    /// Its two-character name.
    pub fn name(self, notation: Notation) -> &'static str {
        let names = match notation {
            Notation::Contest => CONTEST_NAMES,
            Notation::Mahjong => MAHJONG_NAMES,
        };
        &names[2 * self.index()..][..2]
    }

    /// The card that the contest writes with these two characters, in any letter case.
    pub(super) fn from_contest_name([first, second]: [u8; 2]) -> Option<Self> {
        let name = [first.to_ascii_lowercase(), second.to_ascii_lowercase()];
        let names = CONTEST_NAMES.as_bytes().as_chunks().0;
        let index = match name {
            [b'c', rank @ b'1'..=b'9'] => rank - b'1',
            [b'd', rank @ b'1'..=b'9'] => rank - b'1' + 9,
            [b'b', rank @ b'1'..=b'9'] => rank - b'1' + 18,
            _ => (HONOURS + names[HONOURS..].iter().position(|known| *known == name)?) as u8,
        };
        Some(Self(index))
    }

    /// The run that starts with this card, if one can.
    pub(super) fn run(self) -> Option<[Self; 3]> {
        (self.index() < HONOURS && self.0 % 9 < 7)
            .then(|| [self, Self(self.0 + 1), Self(self.0 + 2)])
    }
}
