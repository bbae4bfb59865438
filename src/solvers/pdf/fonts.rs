//! What a font says about its character codes: their letters, their widths and its weight.

use std::sync::Arc;

use hayro_cmap::{BfString, load_embedded};
use hayro_font::{
    CMapResolverFn, CharCode, FontCache, FontGlyph, FontQuery, FontResolverFn, StandardFont,
    UNITS_PER_EM,
};
use hayro_syntax::object::{Array, Dict, Name};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::Typeface;
use crate::solvers::script::is_right_to_left;

/// The position of a glyph's text in [`Fonts`].
pub type TextId = u32;

/// The text of every kind of space, and of a glyph that stands for nothing.
pub const SPACE: TextId = 0;
pub const NOTHING: TextId = 1;
/// The text of a glyph whose font does not say what it is.
pub const UNKNOWN: TextId = 2;

/// The fonts of a document, and the texts of their glyphs.
pub struct Fonts<'a> {
    cache: FontCache<'a>,
    loaded: Vec<LoadedFont<'a>>,
    /// The position in `loaded` of each font, by the bytes of its dictionary.
    positions: FxHashMap<&'a [u8], usize>,
    texts: Vec<String>,
}

pub struct LoadedFont<'a> {
    pub program: hayro_font::Font<'a>,
    pub font: Typeface,
    /// The size of its letters at a font size of 1. Only a Type 3 font has a scale of its own.
    pub scale: f64,
    /// False for a composite font that cannot be read: its codes mean nothing in any other.
    is_legible: bool,
    characters: FxHashMap<CharCode, Character>,
}

/// What a character code stands for.
#[derive(Clone, Copy)]
pub struct Character {
    pub text: TextId,
    /// How far it moves the pen along the line, at a font size of 1.
    pub advance: f64,
}

impl Default for Fonts<'_> {
    fn default() -> Self {
        Self {
            cache: FontCache::new(),
            loaded: Vec::new(),
            positions: FxHashMap::default(),
            texts: vec![" ".into(), String::new(), "\u{fffd}".into()],
        }
    }
}

impl<'a> Fonts<'a> {
    /// The position of the font that `dict` describes. One that cannot be read is taken for Helvetica.
    pub fn load(&mut self, dict: &Dict<'a>) -> Option<usize> {
        if let Some(&position) = self.positions.get(dict.data()) {
            return Some(position);
        }
        let substitutes: FontResolverFn = Arc::new(|query| match query {
            FontQuery::Standard(font) => Some(font.get_font_data()),
            FontQuery::Fallback(query) => Some(query.pick_standard_font().get_font_data()),
        });
        let cmaps: CMapResolverFn = Arc::new(load_embedded);
        let program = self.cache.font(dict, &substitutes, &cmaps);
        let is_legible = program.is_some() || !dict.contains_key("DescendantFonts");
        let program = program
            .or_else(|| (self.cache).standard_font(StandardFont::Helvetica, &substitutes))?;
        let (font, scale) = (describe(dict), type3_scale(dict).unwrap_or(1.0));
        self.positions.insert(dict.data(), self.loaded.len());
        self.loaded.push(LoadedFont {
            program,
            font,
            scale,
            is_legible,
            characters: FxHashMap::default(),
        });
        Some(self.loaded.len() - 1)
    }

    pub fn get(&self, position: usize) -> &LoadedFont<'a> {
        &self.loaded[position]
    }

    pub fn character(&mut self, position: usize, code: CharCode) -> Character {
        let LoadedFont {
            program,
            characters,
            ..
        } = &self.loaded[position];
        if let Some(&known) = characters.get(&code) {
            return known;
        }
        let advance = program.code_advance(code);
        let text = match program.glyph(program.map_code(code), code) {
            FontGlyph::Outline(glyph) => glyph.as_unicode(),
            FontGlyph::Type3(glyph) => glyph.as_unicode().or_else(|| tex_text(code.value)),
        };
        let character = Character {
            advance: (advance.x + advance.y) / f64::from(UNITS_PER_EM),
            text: match text {
                _ if !self.loaded[position].is_legible => UNKNOWN,
                Some(BfString::Char(letter)) => self.add_text(letter.encode_utf8(&mut [0; 4])),
                Some(BfString::String(text)) => self.add_text(&text),
                None if code.value == 32 => SPACE,
                None => UNKNOWN,
            },
        };
        self.loaded[position].characters.insert(code, character);
        character
    }

    /// Keeps the text of one glyph, with its ligatures spelt out and its letters from left to right.
    pub fn add_text(&mut self, text: &str) -> TextId {
        let mut plain = String::new();
        for letter in text.chars() {
            match letter {
                '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => plain.extend(letter.nfkc()),
                // The bullets of Symbol and Wingdings, which word processors leave in private use.
                '\u{f0b7}' | '\u{f0a7}' => plain.push('•'),
                '\u{200b}' | '\u{feff}' => {}
                _ if letter.is_whitespace() => plain.push(' '),
                _ if letter.is_control() => plain.push('\u{fffd}'),
                _ => plain.push(letter),
            }
        }
        let plain = match plain.trim() {
            "" if plain.is_empty() => return NOTHING,
            "" => return SPACE,
            "\u{fffd}" => return UNKNOWN,
            text if text.contains(is_right_to_left) => text.chars().rev().collect(),
            text => text.to_owned(),
        };
        self.texts.push(plain);
        self.texts.len() as TextId - 1
    }

    pub fn text(&self, id: TextId) -> &str {
        &self.texts[id as usize]
    }
}

fn describe(dict: &Dict) -> Typeface {
    const BOLD_NAMES: [&str; 9] = [
        "bold", "black", "heavy", "demi", "-medi", "cmbx", "sfbx", "-bd", "semib",
    ];
    const MONOSPACED_NAMES: [&str; 7] = [
        "mono",
        "courier",
        "consol",
        "cmtt",
        "sftt",
        "monl",
        "typewriter",
    ];
    let descendant = dict.get::<Array>("DescendantFonts");
    let descendant = descendant.and_then(|fonts| fonts.iter::<Dict>().next());
    let descriptor = descendant.as_ref().unwrap_or(dict).get("FontDescriptor");
    let descriptor: Dict = descriptor.unwrap_or_default();
    let name = dict.get::<Name>("BaseFont").or(descriptor.get("FontName"));
    let name = name.map_or(String::new(), |name| name.as_str().to_lowercase());
    // A subset is named `ABCDEF+Name`, and some publishers add `+fb` for each block of Unicode.
    let name = name
        .split_at_checked(6)
        .and_then(|(_, rest)| rest.strip_prefix('+'))
        .unwrap_or(&name);
    let name = name
        .split('+')
        .next()
        .unwrap_or(name)
        .trim_end_matches("-identity-h");
    let identity = if name.is_empty() {
        dict.data()
    } else {
        name.as_bytes()
    };
    Typeface {
        id: identity.iter().fold(0, |hash: u16, &byte| {
            hash.wrapping_mul(31).wrapping_add(byte.into())
        }),
        is_bold: BOLD_NAMES.iter().any(|part| name.contains(part))
            || [".b", ".bi", "-b", "-bi"]
                .iter()
                .any(|end| name.ends_with(end))
            || descriptor.get::<f32>("FontWeight") >= Some(700.0),
        is_monospaced: MONOSPACED_NAMES.iter().any(|part| name.contains(part)),
    }
}

/// A Type 3 font may draw in any unit, so its size is judged from its letters: about half an em wide.
fn type3_scale(dict: &Dict) -> Option<f64> {
    let [unit, ..] = dict.get::<[f64; 6]>("FontMatrix")?;
    let widths = dict.get::<Array>("Widths")?.iter::<f64>();
    let widths: Vec<f64> = widths.filter(|&width| width > 0.0).collect();
    let scale = 1.9 * unit.abs() * widths.iter().sum::<f64>() / widths.len() as f64;
    (scale.is_normal() && !(0.5..2.0).contains(&scale)).then_some(scale)
}

/// TeX's bitmap fonts name no letters, but keep to ASCII, with ligatures among the control codes.
fn tex_text(code: u32) -> Option<BfString> {
    const LIGATURES: [&str; 5] = ["ff", "fi", "fl", "ffi", "ffl"];
    match code as usize {
        code @ 11..=15 => Some(BfString::String(LIGATURES[code - 11].into())),
        code @ 27..=31 => Some(BfString::String(LIGATURES[code - 27].into())),
        32..=126 => char::from_u32(code).map(BfString::Char),
        _ => None,
    }
}
