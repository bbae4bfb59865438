//! Texts, indexed by character.

use std::ops::Deref;

use ecow::EcoString;

use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::host::MAX_TEXT_BYTES;

/// A text. A short one is held inline, and a long one is shared until it changes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text {
    string: EcoString,
    chars: u32,
    ascii: bool,
}

impl Text {
    /// An error if a text of `bytes` would be past the limit.
    #[inline]
    pub fn check_size(bytes: usize) -> Result<()> {
        if bytes > MAX_TEXT_BYTES {
            return Err(Diagnostic::new(
                "this text would be past the limit of 1 GiB",
            ));
        }
        Ok(())
    }

    /// How many characters it has.
    #[inline]
    pub fn char_count(&self) -> usize {
        self.chars as usize
    }

    /// The byte at which character `index` starts, or the length if there are too few.
    #[inline]
    pub fn offset(&self, index: usize) -> usize {
        let count = self.char_count();
        if index >= count {
            return self.len();
        }
        if self.ascii {
            return index;
        }
        // A character takes at least a byte, so jumping by the number still to pass never
        // overshoots, and counting them in bulk is far faster than walking.
        let (mut offset, mut passed) = (0, 0);
        while passed < index {
            let next = self.ceil_char_boundary(offset + index - passed);
            passed += self[offset..next].chars().count();
            offset = next;
        }
        offset
    }

    /// The character at `index`, if the text is ASCII.
    #[inline]
    pub(crate) fn ascii_at(&self, index: usize) -> Option<Self> {
        let byte = *self.as_bytes().get(index).filter(|_| self.ascii)?;
        Some(Self {
            string: char::from(byte & 0x7f).into(),
            chars: 1,
            ascii: true,
        })
    }

    /// The text after a change that keeps ASCII as ASCII of the same length, if it is ASCII.
    #[inline]
    pub(crate) fn map_ascii(&self, change: fn(&EcoString) -> EcoString) -> Option<Self> {
        self.ascii.then(|| Self {
            string: change(&self.string),
            ..*self
        })
    }

    /// Whether it is short enough to be held inline.
    #[inline]
    pub(crate) fn is_inline(&self) -> bool {
        self.len() <= EcoString::INLINE_LIMIT
    }

    /// Adds `other` at the end, in place if this text is not shared.
    pub fn push(&mut self, other: &Text) -> Result<()> {
        Self::check_size(self.len() + other.len())?;
        // `EcoString` copies a shared text a byte at a time, which is slow enough to hold up Ctrl-C.
        if other.len() > 4096 + self.len() / 8 {
            let mut copy = EcoString::with_capacity(self.len() + other.len());
            copy.push_str(self);
            self.string = copy;
        }
        self.string.push_str(other);
        self.chars += other.chars;
        self.ascii &= other.ascii;
        Ok(())
    }
}

/// Remembers a place in a text that is not ASCII, so that indexing along it is not quadratic.
#[derive(Default)]
pub(crate) struct TextCursor {
    /// Holding the text keeps its address from being given to another.
    text: Option<Text>,
    index: usize,
    offset: usize,
}

impl TextCursor {
    /// The character at `index`. `None` if there is none, or if `budget` allows no search for it.
    pub fn char_at(&mut self, text: &Text, index: usize, budget: &Budget) -> Option<Text> {
        const NEAR: usize = 64;
        let is_same = self
            .text
            .as_ref()
            .is_some_and(|held| std::ptr::eq(&**held, &**text));
        let offset = match index.checked_sub(self.index) {
            Some(ahead @ ..NEAR) if is_same => {
                self.offset + text[self.offset..].char_indices().nth(ahead)?.0
            }
            None if is_same && self.index - index < NEAR => {
                text[..self.offset]
                    .char_indices()
                    .nth_back(self.index - index - 1)?
                    .0
            }
            _ => {
                budget.charge(text.len() as u64 / 8).ok()?;
                text.offset(index)
            }
        };
        let character = text[offset..].split_inclusive(|_| true).next()?;
        *self = Self {
            text: Some(text.clone()),
            index,
            offset,
        };
        Some(character.into())
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.string
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Self {
        let ascii = text.is_ascii();
        let chars = if ascii {
            text.len()
        } else {
            text.chars().count()
        };
        Self {
            string: text.into(),
            chars: chars as u32,
            ascii,
        }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}
