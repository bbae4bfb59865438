//! Scripts that are written without spaces, or from right to left.

/// Chinese and Japanese are written without spaces, and a line may end after any character.
pub fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff01}'..='\u{ff60}')
}

/// Whether a letter is of Hebrew, Arabic or a script like them. Arabic digits run from left to right.
pub fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}') && !letter.is_numeric()
}

/// Whether most of the letters of some `texts` run from right to left.
pub fn is_mostly_right_to_left<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let count = |is_counted: fn(char) -> bool| {
        texts
            .clone()
            .flat_map(str::chars)
            .filter(|&c| is_counted(c))
            .count()
    };
    count(is_right_to_left) > 0 && 2 * count(is_right_to_left) > count(char::is_alphabetic)
}

/// A line in reading order, given its characters from left to right and the direction of its page.
pub fn logical_order(seen: &str, is_page_right_to_left: bool) -> String {
    let mut letters: Vec<char> = seen.chars().collect();
    let is_left_to_right = |letter: char| letter.is_alphabetic() && !is_right_to_left(letter);
    if is_page_right_to_left {
        reverse(&mut letters);
        reverse_runs(&mut letters, is_left_to_right_or_digit, is_right_to_left);
    } else {
        for run in letters.split_mut(|&letter| is_left_to_right(letter)) {
            if let Some(run) = trimmed(run, is_right_to_left) {
                reverse(run);
                reverse_runs(run, is_left_to_right_or_digit, is_right_to_left);
            }
        }
    }
    letters.into_iter().collect()
}

fn is_left_to_right_or_digit(letter: char) -> bool {
    letter.is_alphanumeric() && !is_right_to_left(letter)
}

/// Reverses each longest run that has no `stop` in it, and starts and ends with a `member`.
fn reverse_runs(letters: &mut [char], member: fn(char) -> bool, stop: fn(char) -> bool) {
    let runs = letters.split_mut(|&letter| stop(letter));
    runs.filter_map(|run| trimmed(run, member))
        .for_each(reverse);
}

fn trimmed(run: &mut [char], member: fn(char) -> bool) -> Option<&mut [char]> {
    let first = run.iter().position(|&letter| member(letter))?;
    let last = run.iter().rposition(|&letter| member(letter))?;
    Some(&mut run[first..=last])
}

/// A bracket is drawn as its mirror image in right-to-left text.
fn reverse(letters: &mut [char]) {
    const BRACKETS: [char; 8] = ['(', ')', '[', ']', '{', '}', '«', '»'];
    letters.reverse();
    for letter in letters {
        if let Some(at) = BRACKETS.iter().position(|bracket| bracket == letter) {
            *letter = BRACKETS[at ^ 1];
        }
    }
}
