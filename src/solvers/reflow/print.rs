//! How wide a text was in print, where letters differ in width.

use unicode_width::UnicodeWidthChar;

/// The rough widths of ASCII characters in a text face, in sixteenths of the average.
const WIDTHS: [u8; 128] = {
    let classes: [(&[u8], u8); 7] = [
        (b" ijl.,:;'|!", 10),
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

/// The width of a text in print, in cells, with its runs of spaces closed up.
pub fn printed_width(text: &str) -> f32 {
    let mut total = 0_u32;
    let mut after_blank = false;
    for letter in text.chars() {
        let blank = letter.is_whitespace();
        total += match letter {
            _ if blank => u32::from(WIDTHS[usize::from(b' ')]) * u32::from(!after_blank),
            '\0'..='\x7f' => u32::from(WIDTHS[letter as usize]),
            '‘' | '’' => 12,
            _ => 19 * letter.width().unwrap_or(0) as u32,
        };
        after_blank = blank;
    }
    total as f32 / 16.0
}
