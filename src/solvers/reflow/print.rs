//! How wide a text was in print, where letters differ in width.

use unicode_width::UnicodeWidthChar;

/// The rough widths of ASCII characters in a text face, in sixteenths of a cell.
const WIDTHS: [u8; 128] = {
    let classes: [(&[u8], u8); 7] = [
        (b" \tijl.,:;'|!", 10),
        (b"ftI/()[]-", 12),
        (b"r\"", 13),
        (b"scezaJ", 18),
        (b"wABCDEFGHKLNOPQRSTUVXYZ&", 27),
        (b"m%", 31),
        (b"MW@", 35),
    ];
    let mut widths = [20; 128];
    let mut class = 0;
    while class < classes.len() {
        let (members, width) = classes[class];
        let mut at = 0;
        while at < members.len() {
            widths[members[at] as usize] = width;
            at += 1;
        }
        class += 1;
    }
    widths
};

/// The width of a space between words, in cells.
pub const SPACE: f32 = WIDTHS[b' ' as usize] as f32 / 16.0;

/// The width of a text in print, in cells, with its runs of spaces closed up.
pub fn printed_width(text: &str) -> f32 {
    if text.is_ascii() {
        let bytes = text.as_bytes();
        let all: u32 = bytes
            .iter()
            .map(|&byte| u32::from(WIDTHS[usize::from(byte & 127)]))
            .sum();
        let repeats: u32 = bytes
            .iter()
            .zip(bytes.iter().skip(1))
            .map(|(&byte, &next)| u32::from((byte <= b' ') & (next <= b' ')))
            .sum();
        return all as f32 / 16.0 - repeats as f32 * SPACE;
    }
    let width = |letter: char| match letter {
        '\0'..='\x7f' => f32::from(WIDTHS[letter as usize]) / 16.0,
        '‘' | '’' => 0.75,
        _ => 1.2 * letter.width().unwrap_or(0) as f32,
    };
    let spaced = |word: &str| word.chars().map(width).sum::<f32>() + SPACE;
    (text.split_whitespace().map(spaced).sum::<f32>() - SPACE).max(0.0)
}
