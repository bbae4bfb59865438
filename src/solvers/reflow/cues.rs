//! What the wording at the end of one line and the start of the next says about a paragraph break.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::solvers::script::is_unspaced;

/// How a line ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    Sentence,
    Colon,
    Semicolon,
    Comma,
    Hyphen,
    #[default]
    Word,
}

impl Ending {
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Word | Self::Comma | Self::Hyphen)
    }

    pub fn of(line: &str) -> Self {
        let mut last = line
            .trim_end_matches(['"', '\'', ')', ']', '”', '’', '»', '」'])
            .chars()
            .rev();
        match last.next() {
            Some('.' | '!' | '?' | '…' | '。' | '！' | '？' | '।' | '؟') => Self::Sentence,
            Some(':' | '：') => Self::Colon,
            Some(';') => Self::Semicolon,
            Some(',' | '，' | '、') => Self::Comma,
            Some(mark) if is_hyphen(mark) && last.next().is_some_and(char::is_alphanumeric) => {
                Self::Hyphen
            }
            _ if line.ends_with("; and") || line.ends_with("; or") => Self::Semicolon,
            _ => Self::Word,
        }
    }
}

pub fn is_hyphen(mark: char) -> bool {
    matches!(mark, '-' | '\u{2010}' | '\u{2011}' | '\u{ad}')
}

/// How a line starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Lower,
    Capital,
    /// A digit, a sign, or a letter of a script with no capitals.
    Other,
    /// `2.`, `(b)`, `[7]`, `3.1` or a dash: it may start an item, or be part of a sentence.
    Label,
    Bullet,
}

impl Opening {
    pub fn of(line: &str) -> Self {
        let word = first_word(line);
        match Self::of_word(word) {
            Self::Label if word.len() == line.len() => Self::of_letter(word),
            // An initial, as in `E. coli`.
            Self::Label
                if word.starts_with(char::is_uppercase)
                    && Self::of_letter(line[word.len()..].trim_start()) == Self::Lower =>
            {
                Self::Capital
            }
            opening => opening,
        }
    }

    /// How a line starts that has more after this word.
    pub fn of_word(word: &str) -> Self {
        if word.starts_with(['•', '◦', '▪', '‣', '●', '■']) {
            Self::Bullet
        } else if is_label(word) {
            Self::Label
        } else {
            Self::of_letter(word)
        }
    }

    fn of_letter(word: &str) -> Self {
        match word
            .trim_start_matches(['"', '\'', '(', '[', '“', '‘', '«', '¿', '¡'])
            .chars()
            .next()
        {
            Some(letter) if letter.is_lowercase() => Self::Lower,
            Some(letter) if letter.is_uppercase() => Self::Capital,
            _ => Self::Other,
        }
    }
}

fn is_label(word: &str) -> bool {
    const LONGEST: usize = 8;
    if word.len() > LONGEST || word.ends_with(char::is_alphabetic) {
        return false;
    }
    let name = word
        .trim_start_matches(['(', '['])
        .trim_end_matches(['.', ')', ']']);
    let is_number = !name.is_empty()
        && name
            .split('.')
            .all(|part| part.len() <= 2 && part.bytes().all(|byte| byte.is_ascii_digit()));
    let is_letter =
        name.len() == 1 || (!name.is_empty() && name.bytes().all(|byte| b"ivx".contains(&byte)));
    matches!(word, "-" | "*" | "–" | "—" | "·")
        || (is_number && word != name)
        || (is_number && name.contains('.'))
        || (is_letter && !word.ends_with(name))
}

/// Whether a line is capitalised as a heading is: every word but the short ones.
pub fn is_title(line: &str) -> bool {
    const LONGEST_MINOR_WORD: usize = 4;
    let mut capitals = 0;
    for word in line.split_whitespace() {
        if word.starts_with(char::is_lowercase)
            && (capitals == 0 || word.len() > LONGEST_MINOR_WORD)
        {
            return false;
        }
        capitals += usize::from(word.starts_with(char::is_uppercase));
    }
    2 * capitals >= line.split_whitespace().count()
}

pub fn first_word(line: &str) -> &str {
    line.split(char::is_whitespace).next().unwrap_or(line)
}

pub fn last_word(line: &str) -> &str {
    line.rsplit(char::is_whitespace).next().unwrap_or(line)
}

/// The logarithm of the odds of a paragraph break, from the wording alone.
pub fn odds(ending: Ending, opening: Opening) -> f32 {
    let [lower, capital, other, label] = match ending {
        Ending::Sentence => [-2.0, 1.0, 0.7, 4.0],
        Ending::Colon => [-1.0, 2.5, 0.5, 4.5],
        Ending::Semicolon => [-3.0, -1.0, -1.0, 4.0],
        Ending::Comma => [-6.0, -4.0, -4.0, -1.0],
        Ending::Hyphen => [-10.0, -6.0, -6.0, -4.0],
        Ending::Word => [-6.0, -2.0, -3.0, -1.0],
    };
    match opening {
        Opening::Lower => lower,
        Opening::Capital => capital,
        Opening::Other => other,
        Opening::Label => label,
        Opening::Bullet => 8.0,
    }
}

/// Whether a line ends with one of the small English words that end no sentence or heading.
pub fn ends_with_small_word(line: &str) -> bool {
    const SMALL_WORDS: [&str; 16] = [
        "the", "a", "an", "of", "in", "on", "to", "for", "with", "by", "from", "at", "as", "and",
        "or", "that",
    ];
    SMALL_WORDS.contains(&last_word(line)) && Ending::of(line) == Ending::Word
}

/// The least of a line that could have moved up to the line above.
pub fn first_unit(line: &str) -> &str {
    match line.chars().next() {
        Some(letter) if is_unspaced(letter) => &line[..letter.len_utf8()],
        _ => first_word(line),
    }
}

/// Whether a line ends with a leader of dots and a number, as in a list of contents.
pub fn has_leader(line: &str) -> bool {
    line.ends_with(|last: char| last.is_ascii_digit())
        && (line.contains(".....") || line.contains(". . . ."))
}

/// Whether a line starts as a caption does: `Fig. 2 The mill` or `Table 1:`, but not `Table 1 shows`.
pub fn is_caption(line: &str) -> bool {
    const NAMES: [&str; 14] = [
        "fig",
        "figure",
        "table",
        "scheme",
        "box",
        "chart",
        "algorithm",
        "listing",
        "abb",
        "abbildung",
        "tabelle",
        "tableau",
        "figura",
        "tabla",
    ];
    let (name, rest) = line.split_at(
        line.find(|letter: char| !letter.is_alphabetic())
            .unwrap_or(0),
    );
    if !NAMES.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        return false;
    }
    let mut words = rest.trim_start_matches('.').split_whitespace();
    let is_number = |word: &str| {
        let digits = word.trim_end_matches(['.', ':', '|']);
        digits.ends_with(|last: char| last.is_ascii_digit() || "IVX".contains(last))
    };
    words.next().is_some_and(is_number)
        && words
            .next()
            .is_none_or(|word| !word.starts_with(char::is_lowercase))
}

/// Whether a line has a sign of relation, as a formula does.
pub fn is_formula(line: &str) -> bool {
    line.contains(['=', '≈', '≤', '≥', '≡', '∝', '→', '∈', '¼'])
}

/// Whether a line has several words of running text in a row.
pub fn has_words(line: &str) -> bool {
    let is_word =
        |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let words: Vec<&str> = line.split(' ').collect();
    words.windows(3).any(|run| run.iter().all(is_word))
}

/// Whether a line is in capitals, or starts with a section's number such as `2.1`.
pub fn is_numbered_or_capitals(line: &str) -> bool {
    let number = first_word(line).trim_end_matches('.');
    !line.contains(char::is_lowercase) && line.contains(char::is_uppercase)
        || number.contains('.') && is_label(number)
}

/// A hash of a line without its digits and spaces, which a running head has on every page.
pub fn wording(line: &str) -> u64 {
    let mut hasher = FxHasher::default();
    let letters = line
        .chars()
        .filter(|letter| !letter.is_whitespace() && !letter.is_ascii_digit());
    letters.for_each(|letter| letter.hash(&mut hasher));
    hasher.finish()
}

/// A page's number, as a running head gives it.
#[derive(Clone, Copy)]
pub struct PageNumber {
    pub value: i64,
    /// It follows the word "page" at one end of its line. Otherwise it is all of the line.
    pub says_page: bool,
}

impl PageNumber {
    pub fn of(line: &str) -> Option<Self> {
        let words: Vec<&str> = line
            .split_whitespace()
            .map(undecorated)
            .filter(|word| !word.is_empty())
            .collect();
        let is_page = |word: &str| {
            ["page", "p.", "seite", "página", "pagina"]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(word))
        };
        let (value, says_page) = match words[..] {
            [number] => (numeral(number).or_else(|| roman(number))?, false),
            [number, "of" | "/", total] if numeral(total).is_some() => (numeral(number)?, false),
            [.., page, number, _, total] if is_page(page) && numeral(total).is_some() => {
                (numeral(number)?, true)
            }
            [.., page, number] | [page, number, ..] if is_page(page) => (numeral(number)?, true),
            _ => return None,
        };
        Some(Self { value, says_page })
    }
}

/// A word without the dashes or brackets that a page number may stand between.
pub fn undecorated(word: &str) -> &str {
    word.trim_matches(|mark: char| "-–—[]()|·•".contains(mark))
}

/// The value of `7` or `7/12`.
pub fn numeral(word: &str) -> Option<i64> {
    word.split('/').next()?.parse::<u32>().ok().map(i64::from)
}

fn roman(word: &str) -> Option<i64> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let units = word.trim_start_matches('x');
    let value = 10 * (word.len() - units.len()) + UNITS.iter().position(|&unit| unit == units)?;
    (value > 0).then_some(value as i64)
}
