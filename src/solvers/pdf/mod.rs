//! Reads the words of a PDF, with their places, sizes and fonts.
//!
//! [`extract`] writes them as a table of text, and [`Document::parse`] reads that table. Text is
//! what crosses from the process that parses a file, and what a saved session keeps of one.

mod content;
mod document;
mod fonts;
mod spans;

use std::fmt;
use std::ops::RangeInclusive;

use hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use memchr::memmem;

use super::{Poller, Stopped, patient};
use content::ContentReader;
pub use document::{Document, Page, TextSpan, Typeface};

/// Why a PDF gave no words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PdfError {
    /// It cannot be parsed.
    Damaged,
    /// The page with this number cannot be parsed.
    DamagedPage(usize),
    /// Its end is missing, and any number of pages with it.
    CutShort,
    /// It needs a password.
    Locked,
    /// Its pages hold no text.
    NoText,
    /// Its fonts do not say which letters they draw.
    UnknownLetters,
    /// It has only so many pages, and the first one asked for is past them.
    TooFewPages(usize),
    /// By the page with this number, it has drawn more than any real file of its size does.
    PageTooLarge(usize),
}

/// So many pages are read on each side of those that are asked for, to show what recurs on them.
const CONTEXT_PAGES: usize = 2;

/// The cores share the pages in a few long batches, since each batch loads the fonts again.
const BATCH_PAGES: usize = 50;
const MOST_BATCHES: usize = 4;

/// Forms that draw each other, and pages that share their content, could multiply the work without
/// end. A file may run so many bytes of content, and so many more for each of its own.
const CONTENT_BYTES: usize = 64 << 20;
const CONTENT_BYTES_PER_BYTE: usize = 200;

/// The table of the words on some `pages` of a PDF, which count from 1, and on their neighbours.
///
/// The parser puts no bound on what a file unpacks to, and a hostile file may make it panic.
/// `reckon` therefore calls this in a process of its own.
pub fn extract(bytes: Vec<u8>, pages: RangeInclusive<usize>) -> Result<String, PdfError> {
    // The parser would make do with the pages that are left, and not say so.
    if *pages.end() == usize::MAX && is_cut_short(&bytes) {
        return Err(PdfError::CutShort);
    }
    let file_bytes = bytes.len();
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::InvalidEncryption) | LoadPdfError::Invalid => {
            PdfError::Damaged
        }
        LoadPdfError::Decryption(_) => PdfError::Locked,
    })?;
    match pdf.pages().len() {
        0 => return Err(PdfError::Damaged),
        count if count < *pages.start() => return Err(PdfError::TooFewPages(count)),
        _ => {}
    }
    let nearby =
        pages.start().saturating_sub(CONTEXT_PAGES)..=pages.end().saturating_add(CONTEXT_PAGES);
    let numbered = (1..).zip(pdf.pages().iter());
    let numbered: Vec<_> = numbered
        .filter(|(number, _)| nearby.contains(number))
        .collect();
    let batches: Vec<_> = numbered
        .chunks(BATCH_PAGES.max(numbered.len().div_ceil(MOST_BATCHES)))
        .collect();
    let allowance = (CONTENT_BYTES + CONTENT_BYTES_PER_BYTE * file_bytes) / batches.len();
    let read =
        |batch, _: &mut Poller<()>| Ok::<_, Stopped<()>>(PageBatch::read(batch, &pages, allowance));
    let batches = Poller::new(&mut patient, ())
        .share(batches, usize::MAX, read)
        .unwrap_or_default();
    let (mut table, mut letters, mut unknown) = (document::HEADER.to_owned(), 0, 0);
    for batch in batches {
        let batch = batch?;
        table += &batch.rows;
        (letters, unknown) = (letters + batch.letters, unknown + batch.unknown);
    }
    match letters {
        0 => Err(PdfError::NoText),
        _ if 2 * unknown > letters => Err(PdfError::UnknownLetters),
        _ => Ok(table),
    }
}

/// Whether a file stops among its objects, before any of the marks that close it.
fn is_cut_short(bytes: &[u8]) -> bool {
    let rest = &bytes[memmem::rfind(bytes, b"endobj").unwrap_or(0)..];
    ["trailer", "startxref", "%%EOF"]
        .iter()
        .all(|mark| memmem::find(rest, mark.as_bytes()).is_none())
}

/// The words of some pages.
#[derive(Default)]
struct PageBatch {
    rows: String,
    /// How many glyphs the wanted pages have, and how many of those stand for no known letter.
    letters: usize,
    unknown: usize,
}

impl PageBatch {
    /// Reads numbered pages, which may run `allowance` bytes of content between them.
    fn read(
        pages: &[(usize, &hayro_syntax::page::Page)],
        wanted: &RangeInclusive<usize>,
        allowance: usize,
    ) -> Result<Self, PdfError> {
        let (mut batch, mut reader) = (Self::default(), ContentReader::new(allowance));
        for &(number, page) in pages {
            let glyphs = match reader.run(page, number) {
                Err(_) if !wanted.contains(&number) => continue,
                glyphs => glyphs?,
            };
            if wanted.contains(&number) {
                batch.letters += glyphs
                    .iter()
                    .filter(|glyph| glyph.text != fonts::SPACE)
                    .count();
                batch.unknown += glyphs
                    .iter()
                    .filter(|glyph| glyph.text == fonts::UNKNOWN)
                    .count();
            }
            spans::write_page(
                &mut batch.rows,
                number,
                page.render_dimensions(),
                glyphs,
                &reader.fonts,
            );
        }
        Ok(batch)
    }
}

impl fmt::Display for PdfError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Damaged => write!(f, "this PDF is damaged"),
            Self::DamagedPage(page) => write!(f, "page {page} of this PDF is damaged"),
            Self::CutShort => write!(f, "this PDF is damaged: its end is missing"),
            Self::Locked => write!(f, "this PDF is locked with a password"),
            Self::NoText => write!(f, "this PDF has no text: a scan needs OCR first"),
            Self::UnknownLetters => write!(
                f,
                "the fonts of this PDF do not say which letters they draw: it needs OCR first"
            ),
            Self::TooFewPages(count) => write!(f, "this PDF ends at page {count}"),
            Self::PageTooLarge(page) => write!(
                f,
                "page {page} of this PDF is past the limit on what a file may draw"
            ),
        }
    }
}

impl std::error::Error for PdfError {}
