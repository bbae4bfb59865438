//! Text with roles rather than colours. A front end decides how each role looks.

use std::borrow::Cow;
use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

/// What a piece of text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Ordinary text.
    Plain,
    /// Frames, labels and asides.
    Dim,
    /// Headings and answers.
    Strong,
    /// Something that holds, or is wanted.
    Good,
    /// Something that fails, or is removed.
    Bad,
    /// The thing to look at.
    Accent,
    /// One of two sides.
    First,
    /// The other side.
    Second,
    /// A number.
    Number,
    /// A quoted text.
    Text,
    /// A word or a command.
    Word,
    /// A keyword.
    Keyword,
}

/// One line of a [`Report`]. It holds no control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(Vec<(Role, String)>);

impl Line {
    /// A line of one piece.
    pub fn of(role: Role, text: impl Display) -> Self {
        Self::default().with(role, text)
    }

    /// Adds a piece at the end.
    pub fn push(&mut self, role: Role, text: impl Display) -> &mut Self {
        let text = text.to_string();
        let text = printable(&text);
        match self.0.last_mut() {
            Some((last, joined)) if *last == role => joined.push_str(&text),
            _ => self.0.push((role, text.into_owned())),
        }
        self
    }

    /// This line with a piece added at the end.
    pub fn with(mut self, role: Role, text: impl Display) -> Self {
        self.push(role, text);
        self
    }

    /// Adds the pieces of `other` at the end.
    pub fn append(&mut self, other: Line) -> &mut Self {
        self.0.extend(other.0);
        self
    }

    /// The pieces, in order.
    pub fn pieces(&self) -> impl Iterator<Item = (Role, &str)> {
        self.0.iter().map(|(role, text)| (*role, text.as_str()))
    }

    /// How many terminal cells it takes.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(_, text)| f.write_str(text))
    }
}

/// Lines meant for a screen of a known width.
#[derive(Clone, Debug)]
pub struct Report {
    lines: Vec<Line>,
    width: usize,
    /// A line of code worth trying next, and what it does.
    suggestion: Option<(String, String)>,
}

impl Report {
    /// The width of the label column that [`Report::field`] makes.
    const LABEL_WIDTH: usize = 10;

    /// An empty report whose lines should fit in `width` cells.
    pub fn new(width: usize) -> Self {
        Self {
            lines: Vec::new(),
            width: width.max(2 * Self::LABEL_WIDTH),
            suggestion: None,
        }
    }

    /// How many cells a line may take.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The lines so far.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Adds a line as it is.
    pub fn add(&mut self, line: Line) {
        self.lines.push(line);
    }

    /// Leaves one empty line, except at the top or after another.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| line.width() > 0) {
            self.add(Line::default());
        }
    }

    /// Starts a section.
    pub fn heading(&mut self, title: impl Display) {
        self.gap();
        self.paragraph(Role::Strong, title);
    }

    /// Adds text, wrapped to fit.
    pub fn paragraph(&mut self, role: Role, text: impl Display) {
        self.hanging(Line::default(), role, text);
    }

    /// Adds a label with text beside it, wrapped to fit.
    pub fn field(&mut self, label: &str, text: impl Display) {
        let label = Line::of(
            Role::Dim,
            format_args!("{label:0$} ", Self::LABEL_WIDTH - 1),
        );
        self.hanging(label, Role::Plain, text);
    }

    /// Adds `lead`, then text that wraps into the space to the right of it.
    pub fn hanging(&mut self, mut lead: Line, role: Role, text: impl Display) {
        let indent = lead.width();
        let room = self.width.saturating_sub(indent).max(Self::LABEL_WIDTH);
        let options =
            textwrap::Options::new(room).word_splitter(textwrap::WordSplitter::NoHyphenation);
        for part in textwrap::wrap(&text.to_string(), options) {
            let next = Line::of(Role::Plain, " ".repeat(indent));
            self.add(std::mem::replace(&mut lead, next).with(role, part));
        }
    }

    /// Adds rows whose cells line up on the left, two spaces apart.
    pub fn table(&mut self, rows: Vec<Vec<Line>>) {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<usize> = (0..columns)
            .map(|column| {
                rows.iter()
                    .filter_map(|row| row.get(column))
                    .map(Line::width)
                    .max()
            })
            .map(Option::unwrap_or_default)
            .collect();
        for row in rows {
            let (mut line, mut start) = (Line::default(), 0usize);
            for (cell, width) in row.into_iter().zip(&widths) {
                if cell.width() > 0 {
                    let padding = " ".repeat(start.saturating_sub(line.width()));
                    line.push(Role::Plain, padding).append(cell);
                }
                start += width + 2;
            }
            self.add(line);
        }
    }

    /// Names the one line of `code` worth trying next, in place of any earlier one. `purpose` says
    /// what it does, as "draws the tree". It is not among the lines: only the REPL shows it.
    pub fn suggest(&mut self, code: impl Display, purpose: impl Display) {
        self.suggestion = Some((code.to_string(), purpose.to_string()));
    }

    /// The suggestion as a report of its own.
    pub fn suggestion(&self) -> Option<Report> {
        let (code, purpose) = self.suggestion.as_ref()?;
        let (mut report, lead) = (Report::new(self.width), Line::of(Role::Dim, "  next: "));
        report.hanging(lead, Role::Dim, format_args!("`{code}` {purpose}"));
        Some(report)
    }

    /// Adds the lines of `inner`, moved right by `cells`, and takes over its suggestion.
    pub fn nest(&mut self, cells: usize, inner: Report) {
        self.suggestion = inner.suggestion.or(self.suggestion.take());
        for line in inner.lines {
            let margin = if line.width() == 0 { 0 } else { cells };
            let mut indented = Line::of(Role::Plain, " ".repeat(margin));
            indented.append(line);
            self.add(indented);
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// Whether a terminal would act on `character`, rather than show it.
pub fn is_control(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || reorders
}

/// `text` with a visible stand-in, one cell wide, for each control character.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let stand_in = |character| match character {
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32('␀' as u32 + character as u32).unwrap_or('�'),
        _ if is_control(character) => '�',
        _ => character,
    };
    text.chars().map(stand_in).collect()
}

/// The start of `text` that fits in `cells`, ending in `…` if it was cut.
pub fn elide(text: &str, cells: usize) -> Cow<'_, str> {
    let (mut used, mut keep) = (0, 0);
    for (at, character) in text.char_indices() {
        if used < cells {
            keep = at;
        }
        used += unicode_width::UnicodeWidthChar::width(character).unwrap_or(1);
        if used > cells {
            return Cow::Owned(format!("{}…", &text[..keep]));
        }
    }
    Cow::Borrowed(text)
}
