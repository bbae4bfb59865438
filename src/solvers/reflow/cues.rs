//! What the wording at the end of one line and the start of the next says about a paragraph break.

/// How a line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Sentence,
    Colon,
    Semicolon,
    Comma,
    Hyphen,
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

/// Chinese and Japanese are written without spaces, and a line may end after any character.
pub fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff01}'..='\u{ff60}')
}
