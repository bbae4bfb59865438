//! The colour of each role.

use colored::Colorize;

use crate::report::{Line, Role};

/// A line as terminal text.
pub fn paint(line: &Line, colour: bool) -> String {
    if !colour {
        return line.to_string();
    }
    let pieces = line.pieces().filter(|(_, text)| !text.is_empty());
    pieces.map(|(role, text)| styled(role, text)).collect()
}

/// `text` in the colour of its role. The colours are the basic ones, which suit dark and light themes.
pub fn styled(role: Role, text: &str) -> String {
    // Left alone, `colored` would decide for itself, by looking at standard output only.
    colored::control::set_override(true);
    let styled = match role {
        Role::Plain => text.normal(),
        Role::Dim => text.dimmed(),
        Role::Strong => text.bold(),
        Role::Good | Role::Text => text.green(),
        Role::Bad => text.red(),
        Role::Accent => text.yellow().bold(),
        Role::First | Role::Number => text.cyan(),
        Role::Second | Role::Keyword => text.magenta(),
        Role::Word => text.blue().bold(),
    };
    styled.to_string()
}
