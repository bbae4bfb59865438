//! The palette, and how shapes and texts look.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use super::Rounded;
use crate::report::Role;

/// A colour of the one palette. Each has a shade for a light theme and one for a dark theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// The background, and text on a strong colour.
    Paper,
    /// A surface on the background.
    Panel,
    /// Grid lines and frames.
    Rule,
    /// Labels and asides.
    Muted,
    /// Ordinary text.
    Ink,
    /// Something that holds.
    Good,
    /// Something that fails, or is removed.
    Bad,
    /// The thing to look at.
    Accent,
    /// One of two sides.
    First,
    /// The other side.
    Second,
    /// One of many things that only need telling apart. The colours repeat, and none is red.
    Series(usize),
}

/// The light and the dark shade of each colour, by [`Colour::index`].
pub(super) const SHADES: [[&str; 2]; 14] = [
    ["#ffffff", "#161b22"],
    ["#f3f5f8", "#212833"],
    ["#d0d7e0", "#3b4554"],
    ["#626d7c", "#9aa6b6"],
    ["#1d2530", "#e6ebf2"],
    ["#1b8148", "#4fc980"],
    ["#cf3434", "#ff7b72"],
    ["#b36b00", "#f2b545"],
    ["#1f6fd0", "#63aeff"],
    ["#a53cb5", "#dc92ec"],
    ["#0b8290", "#45c8d4"],
    ["#667d14", "#b1cc55"],
    ["#5b55d6", "#a19cff"],
    ["#8d6244", "#d0a583"],
];

impl Colour {
    fn index(self) -> usize {
        const SERIES: [usize; 8] = [8, 7, 10, 9, 11, 12, 13, 5];
        match self {
            Self::Paper => 0,
            Self::Panel => 1,
            Self::Rule => 2,
            Self::Muted => 3,
            Self::Ink => 4,
            Self::Good => 5,
            Self::Bad => 6,
            Self::Accent => 7,
            Self::First => 8,
            Self::Second => 9,
            Self::Series(number) => SERIES[number % SERIES.len()],
        }
    }
}

impl From<Role> for Colour {
    fn from(role: Role) -> Self {
        match role {
            Role::Plain | Role::Strong => Self::Ink,
            Role::Dim => Self::Muted,
            Role::Good | Role::Text => Self::Good,
            Role::Bad => Self::Bad,
            Role::Accent => Self::Accent,
            Role::First | Role::Number => Self::First,
            Role::Second | Role::Keyword | Role::Word => Self::Second,
        }
    }
}

/// How a shape is filled and outlined. It displays as the shape's attributes.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    fill: Option<Colour>,
    stroke: Option<(Colour, f64)>,
    opacity: f64,
    is_dashed: bool,
}

impl Paint {
    const NONE: Self = Self {
        fill: None,
        stroke: None,
        opacity: 1.0,
        is_dashed: false,
    };

    /// A fill with no outline.
    pub fn fill(colour: Colour) -> Self {
        let fill = Some(colour);
        Self { fill, ..Self::NONE }
    }

    /// An outline with no fill.
    pub fn stroke(colour: Colour, width: f64) -> Self {
        Self::NONE.outlined(colour, width)
    }

    /// Adds an outline.
    pub fn outlined(mut self, colour: Colour, width: f64) -> Self {
        self.stroke = Some((colour, width));
        self
    }

    /// Makes the fill translucent, or the outline if there is no fill.
    pub fn opacity(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    /// Makes the outline dashed.
    pub fn dashed(mut self) -> Self {
        self.is_dashed = true;
        self
    }
}

impl Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fill = self.fill.map(|colour| format!("f{}", colour.index()));
        let stroke = (self.stroke).map(|(colour, _)| format!("s{}", colour.index()));
        let classes: Vec<_> = fill.into_iter().chain(stroke).collect();
        write!(f, r#"class="{}""#, classes.join(" "))?;
        if let Some((_, width)) = self.stroke {
            write!(f, r#" stroke-width="{}""#, Rounded(width))?;
            if self.is_dashed {
                write!(f, r#" stroke-dasharray="{}""#, Rounded(3.0 * width))?;
            }
        }
        if self.opacity < 1.0 {
            let part = self.fill.map_or("stroke", |_| "fill");
            write!(f, r#" {part}-opacity="{}""#, Rounded(self.opacity))?;
        }
        Ok(())
    }
}

/// How a text looks, and which part of it lies at its point. It displays as the text's attributes.
#[derive(Clone, Copy, Debug)]
pub struct Font {
    pub(super) size: f64,
    pub(super) angle: f64,
    colour: Colour,
    anchor: Option<&'static str>,
    is_bold: bool,
    is_mono: bool,
}

impl Font {
    /// Text that starts at its point.
    pub fn new(size: f64, colour: Colour) -> Self {
        Self {
            size,
            angle: 0.0,
            colour,
            anchor: None,
            is_bold: false,
            is_mono: false,
        }
    }

    /// Text that is centred on its point.
    pub fn centred(mut self) -> Self {
        self.anchor = Some("middle");
        self
    }

    /// Text that ends at its point.
    pub fn right_aligned(mut self) -> Self {
        self.anchor = Some("end");
        self
    }

    /// Text that is turned clockwise about its point.
    pub fn rotated(mut self, degrees: f64) -> Self {
        self.angle = degrees;
        self
    }

    /// Bold text.
    pub fn bold(mut self) -> Self {
        self.is_bold = true;
        self
    }

    /// Text of fixed pitch.
    pub fn mono(mut self) -> Self {
        self.is_mono = true;
        self
    }

    /// About how wide `text` is. The viewer chooses the typeface, so this errs on the wide side.
    pub fn width(&self, text: &str) -> f64 {
        let ems_per_cell = if self.is_bold { 0.68 } else { 0.61 };
        text.width() as f64 * ems_per_cell * self.size
    }
}

impl Display for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (colour, size) = (self.colour.index(), Rounded(self.size));
        let bold = if self.is_bold { " bold" } else { "" };
        let mono = if self.is_mono { " mono" } else { "" };
        write!(f, r#"class="f{colour}{bold}{mono}" font-size="{size}""#)?;
        (self.anchor.iter()).try_for_each(|anchor| write!(f, r#" text-anchor="{anchor}""#))
    }
}
