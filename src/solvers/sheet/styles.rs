//! The bold, underline and colour that `nroff` and other tools write for a terminal.

use std::borrow::Cow;

/// `text` without its colour codes (`ESC [ ... m`) and overstrikes (a character and a backspace),
/// which take no cells on the screen.
pub fn unstyled(text: &str) -> Cow<'_, str> {
    let mut plain = String::new();
    let mut copied = 0;
    for at in memchr::memchr2_iter(b'\x1b', b'\x08', text.as_bytes()) {
        let rest = &text[at + 1..];
        if text.as_bytes()[at] == b'\x08' {
            plain.push_str(&text[copied..at]);
            copied = at + 1;
            if !plain.ends_with(char::is_control) {
                plain.pop();
            }
        } else if let Some(code) = rest.strip_prefix('[')
            && let Some(after) = code
                .trim_start_matches(|part: char| matches!(part, '0'..=';'))
                .strip_prefix('m')
        {
            plain.push_str(&text[copied..at]);
            copied = text.len() - after.len();
        }
    }
    if copied == 0 {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(plain + &text[copied..])
    }
}
