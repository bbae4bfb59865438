//! The colour of each role.

use std::fmt::Write;

use colored::Colorize;

use crate::report::{Line, Role};

/// A line as terminal text. The colours are the basic ones, which suit dark and light themes.
pub fn paint(line: &Line, colour: bool) -> String {
    if !colour {
        return line.to_string();
    }
    // Left alone, `colored` would decide for itself, by looking at standard output only.
    colored::control::set_override(true);
    let mut painted = String::new();
    for (role, text) in line.pieces().filter(|(_, text)| !text.is_empty()) {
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
        let _ = write!(painted, "{styled}");
    }
    painted
}
