//! Gathers a page's glyphs into spans of words. Distances are in ems of the type.

use hayro_font::kurbo::Vec2;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::content::Glyph;
use super::document::{write_page_row, write_span_row};
use super::fonts::{Fonts, SPACE};
use super::{TextSpan, Typeface};
use crate::solvers::script;

/// A gap wider than this is a space, though the file draws none.
const WORD_GAP: f32 = 0.13;
/// The same in a condensed font. Kerning seldom opens a gap this wide.
const NARROW_WORD_GAP: f32 = 0.075;
/// A space that the file draws counts only if it leaves this much of a gap.
const DRAWN_GAP: f32 = 0.03;
/// A gap wider than this may part columns, and so ends a span.
const SPAN_GAP: f32 = 0.7;
/// So does a gap wider than this, if it is unlike the space before it.
const ODD_GAP: f32 = 0.45;
/// The same letter drawn again this close is a shadow, a made-up bold or a second layer.
const OVERPRINT: f32 = 0.12;

/// Adds a page to the table of words.
pub fn write_page(
    table: &mut String,
    number: usize,
    (width, height): (f32, f32),
    mut glyphs: Vec<Glyph>,
    fonts: &Fonts,
) {
    drop_doubles(&mut glyphs, fonts);
    let mut counts = [0_usize; 4];
    for glyph in glyphs.iter().filter(|glyph| glyph.angle % 90 == 0) {
        counts[glyph.angle as usize / 90] += 1;
    }
    let turns = (0..4).rev().max_by_key(|&turns| counts[turns]).unwrap_or(0);
    write_page_row(
        table,
        number,
        if turns % 2 == 0 {
            (width, height)
        } else {
            (height, width)
        },
    );
    // Turning the page moves another corner to its top left.
    let corner = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)][turns];
    let corner = Vec2::new(corner.0.into(), corner.1.into());
    let axis = Vec2::from_angle((turns as f64 * 90.0).to_radians());
    let (x, y) = (axis.dot(corner) as f32, axis.cross(corner) as f32);

    let letters = letters(&glyphs, fonts);
    let word_gaps = word_gaps(&letters);
    let (mut text, mut before) = (String::new(), None);
    let mut space = 0.0;
    let is_one_span = |left: &Letter, right: &Letter| {
        // Justification widens all the spaces of a line alike, so an odd one may be a gutter.
        let gap = left.glyph.gap_to(&right.glyph);
        let is_odd = gap > WORD_GAP
            && (gap - std::mem::replace(&mut space, gap)).abs() > DRAWN_GAP
            && gap > ODD_GAP;
        !is_odd && left.glyph.goes_on_to(&right.glyph)
    };
    for run in letters.chunk_by(is_one_span) {
        let first = run[0].glyph;
        let word_gap = word_gaps.get(&first.font).unwrap_or(&WORD_GAP) + tracking(run, fonts);
        spell(
            run,
            word_gap,
            before.replace(run[run.len() - 1].glyph),
            fonts,
            &mut text,
        );
        let span = TextSpan {
            text: &text,
            left: first.left - x,
            right: run
                .iter()
                .map(|letter| letter.glyph.right)
                .fold(first.left, f32::max)
                - x,
            baseline: first.baseline - y,
            size: first.size,
            font: first.font,
            is_turned: first.angle as usize != 90 * turns,
        };
        write_span_row(table, &span);
    }
}

/// Leaves out text that is drawn twice, and an invisible layer over text that can be seen.
fn drop_doubles(glyphs: &mut Vec<Glyph>, fonts: &Fonts) {
    let invisible = glyphs.iter().filter(|glyph| glyph.is_invisible).count();
    if invisible <= 2 * (glyphs.len() - invisible) {
        glyphs.retain(|glyph| !glyph.is_invisible);
    }
    if !has_overlaps(glyphs) {
        return;
    }
    let mut drawn = FxHashMap::with_capacity_and_hasher(glyphs.len(), Default::default());
    let mut is_kept = true;
    glyphs.retain(|glyph| {
        // A space shares the fate of the letter before it.
        if glyph.text != SPACE {
            let (text, reach) = (
                fonts.text(glyph.text).chars().next(),
                OVERPRINT * glyph.size,
            );
            // A cell is narrower than any letter, so it never holds the same one twice.
            let cell = |at: f32| (5.0 * at / glyph.size) as i32;
            let near = |at: f32| cell(at - reach)..=cell(at + reach);
            let is_double = near(glyph.left).any(|x| {
                near(glyph.baseline)
                    .filter_map(|y| drawn.get(&(text, x, y)))
                    .any(|&(left, baseline): &(f32, f32)| {
                        (left - glyph.left)
                            .abs()
                            .max((baseline - glyph.baseline).abs())
                            < reach
                    })
            });
            is_kept = !is_double;
            if is_kept {
                drawn.insert(
                    (text, cell(glyph.left), cell(glyph.baseline)),
                    (glyph.left, glyph.baseline),
                );
            }
        }
        is_kept
    });
}

/// Whether the pen may come back over a stretch of line that it has drawn. On most pages it never does.
fn has_overlaps(glyphs: &[Glyph]) -> bool {
    let advances = |last: &Glyph, next: &Glyph| {
        last.baseline == next.baseline
            && next.left
                > last.left
                    + if last.text == SPACE {
                        -last.size
                    } else {
                        OVERPRINT * last.size
                    }
    };
    let mut stretches: Vec<&[Glyph]> = glyphs.chunk_by(advances).collect();
    stretches.sort_unstable_by(|a, b| a[0].baseline.total_cmp(&b[0].baseline));
    let overlap = |a: &[Glyph], b: &[Glyph]| {
        a[0].left.max(b[0].left) < a[a.len() - 1].right.min(b[b.len() - 1].right)
    };
    stretches.iter().enumerate().any(|(at, stretch)| {
        let lowest = stretch[0].baseline + OVERPRINT * stretch[0].size;
        let level = stretches[at + 1..]
            .iter()
            .take_while(|other| other[0].baseline < lowest);
        // Past a few comparisons it is quicker to look at each letter.
        level
            .enumerate()
            .any(|(count, other)| count > 32 || overlap(stretch, other))
    })
}

/// A glyph that is neither a space nor an accent on another.
struct Letter {
    glyph: Glyph,
    accent: Option<char>,
    follows_space: bool,
}

fn letters(glyphs: &[Glyph], fonts: &Fonts) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::with_capacity(glyphs.len());
    let (mut follows_space, mut waiting) = (false, None);
    for (at, &glyph) in glyphs.iter().enumerate() {
        if glyph.text == SPACE {
            follows_space = true;
            continue;
        }
        if let Some(accent) = combining_accent(fonts.text(glyph.text)) {
            let bears = |base: &Glyph| {
                (base.left..base.right).contains(&glyph.left.midpoint(glyph.right))
                    && (base.baseline - glyph.baseline).abs() < base.size
                    && fonts.text(base.text).starts_with(char::is_alphabetic)
            };
            if glyphs.get(at + 1).is_some_and(bears) {
                waiting = Some(accent);
                continue;
            }
            let mut recent = letters.iter_mut().rev().take(3);
            if let Some(base) = recent.find(|letter| bears(&letter.glyph)) {
                (base.accent, follows_space) = (Some(accent), false);
                continue;
            }
        }
        letters.push(Letter {
            glyph,
            accent: waiting.take(),
            follows_space: std::mem::take(&mut follows_space),
        });
    }
    letters
}

/// The combining form of an accent that is drawn as a glyph of its own.
fn combining_accent(text: &str) -> Option<char> {
    Some(match text {
        _ if text
            .as_bytes()
            .first()
            .is_some_and(u8::is_ascii_alphanumeric) =>
        {
            return None;
        }
        "`" | "ˋ" => '\u{300}',
        "´" | "ˊ" => '\u{301}',
        "ˆ" | "^" => '\u{302}',
        "˜" | "~" => '\u{303}',
        "¯" | "ˉ" => '\u{304}',
        "˘" => '\u{306}',
        "˙" => '\u{307}',
        "¨" => '\u{308}',
        "˚" => '\u{30a}',
        "˝" => '\u{30b}',
        "ˇ" => '\u{30c}',
        "¸" => '\u{327}',
        "˛" => '\u{328}',
        _ => {
            return text
                .parse()
                .ok()
                .filter(|mark| ('\u{300}'..='\u{36f}').contains(mark));
        }
    })
}

impl Glyph {
    fn gap_to(&self, next: &Self) -> f32 {
        (next.left - self.right) / self.size.max(next.size)
    }

    fn goes_on_to(&self, next: &Self) -> bool {
        (self.font, self.angle) == (next.font, next.angle)
            && (self.size - next.size)
                .abs()
                .max((self.baseline - next.baseline).abs())
                < 0.05 * self.size
            && next.left >= self.left - OVERPRINT * self.size
            && self.gap_to(next) < SPAN_GAP
    }
}

/// The least gap between words in each font whose spaces are unusually narrow.
fn word_gaps(letters: &[Letter]) -> FxHashMap<Typeface, f32> {
    /// How many of a font's gaps, past the reach of kerning, are narrow and how many are wide.
    type GapCounts = [usize; 2];
    let mut counts: FxHashMap<Typeface, GapCounts> = FxHashMap::default();
    for pair in letters.windows(2) {
        let gap = pair[0].glyph.gap_to(&pair[1].glyph);
        if (NARROW_WORD_GAP..SPAN_GAP).contains(&gap) && pair[0].glyph.goes_on_to(&pair[1].glyph) {
            counts.entry(pair[0].glyph.font).or_default()[usize::from(gap > 1.4 * WORD_GAP)] += 1;
        }
    }
    let narrow = counts
        .into_iter()
        .filter(|(_, [narrow, wide])| *narrow > wide / 2 + 3);
    narrow.map(|(font, _)| (font, NARROW_WORD_GAP)).collect()
}

/// Writes the words of a span, which is drawn after the glyph `before`.
fn spell(
    run: &[Letter],
    word_gap: f32,
    mut before: Option<Glyph>,
    fonts: &Fonts,
    text: &mut String,
) {
    text.clear();
    for Letter {
        glyph,
        accent,
        follows_space,
    } in run
    {
        let gap = before
            .replace(*glyph)
            .map_or(0.0, |before| before.gap_to(glyph));
        let is_drawn = *follows_space && (gap.abs() > DRAWN_GAP || glyph.is_invisible);
        // Justification spreads out Chinese and Japanese, which have no spaces.
        let is_unspaced = || {
            text.ends_with(script::is_unspaced)
                && fonts.text(glyph.text).starts_with(script::is_unspaced)
        };
        if is_drawn || (gap > word_gap && !is_unspaced()) {
            text.push(' ');
        }
        match (fonts.text(glyph.text), accent) {
            (plain, None) => text.push_str(plain),
            (base, Some(accent)) => {
                text.extend(base.replace('ı', "i").chars().chain([*accent]).nfc())
            }
        }
    }
}

/// The gap between all the letters of a span that is spaced out, as a heading in capitals may be.
fn tracking(run: &[Letter], fonts: &Fonts) -> f32 {
    let gaps = run
        .windows(2)
        .map(|pair| pair[0].glyph.gap_to(&pair[1].glyph));
    let least = gaps.fold(SPAN_GAP, f32::min);
    let count = |is_counted: fn(char) -> bool| {
        run.iter()
            .filter(|letter| fonts.text(letter.glyph.text).starts_with(is_counted))
            .count()
    };
    let is_spaced =
        least > DRAWN_GAP && (count(char::is_alphabetic) > 4 || count(char::is_uppercase) > 2);
    if is_spaced { least } else { 0.0 }
}
