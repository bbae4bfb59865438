//! How wide a text was in print, where letters differ in width.

use unicode_width::UnicodeWidthChar;

/// Widths are given for a serif face and a sans-serif one. Most text faces are near one of them.
pub const FACES: usize = 2;

/// The widths of the characters from space to tilde in Times and Helvetica, in hundredths of a cell.
const WIDTHS: [[u8; 95]; FACES] = [
    [
        62, 83, 102, 125, 125, 208, 194, 45, 83, 83, 125, 141, 62, 83, 62, 70, 125, 125, 125, 125,
        125, 125, 125, 125, 125, 125, 70, 70, 141, 141, 141, 111, 230, 180, 167, 167, 180, 153,
        139, 180, 180, 83, 97, 180, 153, 222, 180, 180, 139, 180, 167, 139, 153, 180, 180, 236,
        180, 180, 153, 83, 70, 83, 117, 125, 83, 111, 125, 111, 125, 111, 83, 125, 125, 70, 70,
        125, 70, 194, 125, 125, 125, 125, 83, 97, 70, 125, 125, 180, 125, 125, 111, 120, 50, 120,
        135,
    ],
    [
        70, 70, 89, 139, 139, 222, 167, 48, 83, 83, 97, 146, 70, 83, 70, 70, 139, 139, 139, 139,
        139, 139, 139, 139, 139, 139, 70, 70, 146, 146, 146, 139, 254, 167, 167, 180, 180, 167,
        153, 194, 180, 70, 125, 167, 139, 208, 180, 194, 167, 194, 180, 167, 153, 180, 167, 236,
        167, 167, 153, 70, 70, 70, 117, 139, 83, 139, 139, 125, 139, 139, 70, 139, 139, 56, 56,
        125, 56, 208, 139, 139, 139, 139, 83, 125, 70, 139, 125, 180, 125, 125, 125, 84, 65, 84,
        146,
    ],
];

/// The width of a space between words, in cells.
pub const SPACE: [f32; FACES] = [WIDTHS[0][0] as f32 / 100.0, WIDTHS[1][0] as f32 / 100.0];

/// The same for every byte, with the faces packed in one number so that they are added at once.
const PACKED: [u64; 256] = {
    let mut packed = [0; 256];
    let mut at = 0;
    while at < WIDTHS[0].len() {
        packed[b' ' as usize + at] = WIDTHS[0][at] as u64 | (WIDTHS[1][at] as u64) << 32;
        at += 1;
    }
    packed
};

/// The width of a text in each face, in cells, with its runs of spaces closed up.
pub fn printed_widths(text: &str) -> [f32; FACES] {
    if !text.is_ascii() {
        return printed_widths(&text.chars().filter_map(look_alike).collect::<String>());
    }
    let (mut sum, mut previous) = (0_u64, b' ');
    for byte in text.bytes().map(|byte| byte.max(b' ')) {
        let is_repeat = byte.max(previous) == b' ';
        sum += if is_repeat {
            0
        } else {
            PACKED[usize::from(byte)]
        };
        previous = byte;
    }
    [sum as u32, (sum >> 32) as u32].map(|sum| sum as f32 * 0.01)
}

/// An ASCII character of about the same width.
fn look_alike(letter: char) -> Option<char> {
    match letter {
        '\0'..='~' => Some(letter),
        '‘' | '’' => Some('`'),
        _ if letter.is_whitespace() => Some(' '),
        _ => ['e', 'm'].get(letter.width()?.checked_sub(1)?).copied(),
    }
}
