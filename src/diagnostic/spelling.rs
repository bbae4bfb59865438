//! Finds the name that a typing slip was meant to be.

/// The letters' rows on a QWERTY keyboard.
const KEYBOARD: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

/// From this length on, a name one edit from another is unlikely to be a word in its own right.
const LONG: usize = 7;

/// The candidates that `typed` is likely to be a slip for, likeliest first.
pub fn near_misses<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = typed.to_lowercase();
    let letters = Vec::from_iter(typed.chars());
    let tolerance = (letters.len() / 4).clamp(1, 3);
    // Each letter that one has and the other lacks takes an edit, which rules most out cheaply.
    let letter_set = |text: &str| {
        let ascii = text.bytes().filter(u8::is_ascii);
        ascii.fold(0u128, |set, letter| set | 1 << letter.to_ascii_lowercase())
    };
    let typed_set = letter_set(&typed);
    let is_near = |candidate: &&str| {
        candidate.chars().count().abs_diff(letters.len()) <= tolerance
            && (letter_set(candidate) ^ typed_set).count_ones() as usize <= 2 * tolerance
    };
    let rank = |candidate: &'a str| {
        let meant = candidate.to_lowercase();
        let distance = strsim::osa_distance(&typed, &meant);
        let is_likely = distance == 0
            || distance <= tolerance && is_slip(&letters, &Vec::from_iter(meant.chars()));
        let starts_otherwise = meant.chars().next() != typed.chars().next();
        is_likely.then_some((distance, starts_otherwise, candidate))
    };
    let mut close = Vec::from_iter(candidates.into_iter().filter(is_near).filter_map(rank));
    close.sort();
    close.into_iter().map(|(.., candidate)| candidate).collect()
}

/// Whether a small difference is of the kind that fingers make. A letter more at either end of a
/// short name, or another first letter, more often makes another word: `rand`, `asinh`, `tin`.
fn is_slip(typed: &[char], meant: &[char]) -> bool {
    let same = |(a, b): &(&char, &char)| a == b;
    let start = typed.iter().zip(meant).take_while(same).count();
    let (typed_rest, meant_rest) = (&typed[start..], &meant[start..]);
    let ends = typed_rest.iter().rev().zip(meant_rest.iter().rev());
    let end = ends.take_while(same).count();
    let wrong = &typed_rest[..typed_rest.len() - end];
    let right = &meant_rest[..meant_rest.len() - end];
    match (wrong, right) {
        _ if typed.len() < 3 => false,
        ([_, _], [_, _]) if typed.len() < LONG => true,
        // Another number makes another name: `log3`.
        _ if wrong.iter().any(|letter| letter.is_numeric()) => false,
        _ if typed.len() >= LONG => true,
        ([], _) => start > 0 || typed.len() > 3,
        _ if start == 0 => false,
        (&[extra], []) => end > 0 || extra == 's' || extra == typed[start - 1],
        (&[a], &[b]) => typed.len() > 4 || are_neighbours(a, b),
        _ => false,
    }
}

fn are_neighbours(a: char, b: char) -> bool {
    let key = |letter| (0..3).find_map(|row| Some((row, KEYBOARD[row].find(letter)?)));
    let keys = key(a).zip(key(b));
    keys.is_some_and(|(a, b)| a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1)
}

#[cfg(test)]
mod tests {
    use super::near_misses;

    const KNOWN: [&str; 10] = [
        "and",
        "asin",
        "sin",
        "swap",
        "dup",
        "print",
        "log2",
        "mean",
        "sort",
        "tictactoe",
    ];

    #[test]
    fn slips_are_mended() {
        for (typed, meant) in [
            ("swpa", "swap"),
            ("wsap", "swap"),
            ("swp", "swap"),
            ("dupp", "dup"),
            ("dip", "dup"),
            ("prnt", "print"),
            ("priint", "print"),
            ("prant", "print"),
            ("tiktaktoe", "tictactoe"),
        ] {
            assert_eq!(near_misses(typed, KNOWN), [meant]);
        }
    }

    #[test]
    fn other_words_are_left_alone() {
        for typed in [
            "rand", "asinh", "sinh", "tin", "log3", "sprint", "port", "an",
        ] {
            assert!(near_misses(typed, KNOWN).is_empty(), "{typed}");
        }
    }
}
