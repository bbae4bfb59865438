//! Words at their places on pages, and the table of text that holds them.
//!
//! After [`HEADER`], a row is `page NUMBER WIDTH HEIGHT` or `LEFT RIGHT BASELINE SIZE FONT TRAITS TEXT`,
//! with tabs between. Lengths are in hundredths of a point, from the top left of the page.

use rustc_hash::FxHashMap;

use crate::input::InputError;

pub(super) const HEADER: &str =
    "%words of a PDF: left, right, baseline, size, font, traits, text\n";

/// The words of a PDF.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document<'a> {
    /// Its pages, in order.
    pub pages: Vec<Page<'a>>,
}

/// A page, turned so that most of its text is upright. Lengths are in points.
#[derive(Clone, Debug, PartialEq)]
pub struct Page<'a> {
    /// Its position in the file, from 1.
    pub number: usize,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
    /// Its text, in the order in which the file draws it.
    pub spans: Vec<TextSpan<'a>>,
}

/// Words in one font and size that follow each other along a baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextSpan<'a> {
    /// Its characters from left to right, with a space first if one parts it from the span before.
    pub text: &'a str,
    /// Where it starts.
    pub left: f32,
    /// Where it ends.
    pub right: f32,
    /// How far down the page it stands.
    pub baseline: f32,
    /// The size of its type.
    pub size: f32,
    /// Its font.
    pub font: Typeface,
    /// It runs in another direction than the page, and its place is measured along that direction.
    pub is_turned: bool,
}

/// A typeface in one weight and slant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Typeface {
    /// The same for all the fonts of one name in a document.
    pub id: u16,
    /// Whether it is bold.
    pub is_bold: bool,
    /// Whether all its letters have one width.
    pub is_monospaced: bool,
}

impl<'a> Document<'a> {
    /// Whether `text` is a table that [`extract`](super::extract) wrote.
    pub fn is_table(text: &str) -> bool {
        text.starts_with(HEADER.trim_end())
    }

    /// Reads a table that [`extract`](super::extract) wrote.
    pub fn parse(table: &'a str) -> Result<Self, InputError> {
        let (mut document, mut ids) = (Self::default(), FxHashMap::default());
        for row in table.lines().skip(1).filter(|row| !row.is_empty()) {
            document.add_row(row, &mut ids).ok_or_else(|| {
                let start = row.as_ptr().addr() - table.as_ptr().addr();
                InputError::at(
                    start..start + row.len(),
                    "this is not a row of a PDF's words",
                )
            })?;
        }
        Ok(document)
    }

    /// Adds a row. The fonts are numbered afresh in `ids`, from 0 in the order of their first use.
    fn add_row(&mut self, row: &'a str, ids: &mut FxHashMap<u16, u16>) -> Option<()> {
        let length = |field: Option<&str>| Some(field?.parse::<i32>().ok()? as f32 / 100.0);
        if let Some(rest) = row.strip_prefix("page\t") {
            let mut fields = rest.split('\t');
            self.pages.push(Page {
                number: fields.next()?.parse::<u32>().ok()? as usize,
                width: length(fields.next())?,
                height: length(fields.next())?,
                spans: Vec::new(),
            });
            return Some(());
        }
        let mut fields = row.splitn(7, '\t');
        let [left, right, baseline, size] = std::array::from_fn(|_| length(fields.next()));
        let (id, traits) = (fields.next()?.parse().ok()?, fields.next()?);
        let count = ids.len() as u16;
        let id = *ids.entry(id).or_insert(count);
        self.pages.last_mut()?.spans.push(TextSpan {
            text: fields.next().filter(|text| !text.trim().is_empty())?,
            left: left?,
            right: right.filter(|&right| Some(right) >= left)?,
            baseline: baseline?,
            size: size.filter(|&size| size > 0.0)?,
            font: Typeface {
                id,
                is_bold: traits.contains('b'),
                is_monospaced: traits.contains('m'),
            },
            is_turned: traits.contains('t'),
        });
        Some(())
    }
}

pub(super) fn write_page_row(table: &mut String, number: usize, (width, height): (f32, f32)) {
    let [width, height] = [width, height].map(hundredths);
    *table += &format!("page\t{number}\t{width}\t{height}\n");
}

pub(super) fn write_span_row(table: &mut String, span: &TextSpan) {
    let lengths = [span.left, span.right, span.baseline, span.size].map(hundredths);
    for number in lengths.into_iter().chain([span.font.id.into()]) {
        table.extend([itoa::Buffer::new().format(number), "\t"]);
    }
    table.extend(span.font.is_bold.then_some('b'));
    table.extend(span.font.is_monospaced.then_some('m'));
    table.extend(span.is_turned.then_some('t'));
    table.extend(["\t", span.text, "\n"]);
}

fn hundredths(points: f32) -> i32 {
    (points * 100.0).round() as i32
}
