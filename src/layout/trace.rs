//! The table of the stack after each token.

use crate::diagnostic::Result;
use crate::report::{Line, Report, Role, elide};
use crate::value::{Context, Value};

const MAX_ROWS: usize = 200;

/// Rows of a token and the stack after it.
pub struct Trace {
    width: usize,
    rows: Vec<Vec<Line>>,
    skipped: usize,
    /// The fewest digits left in any top value so far, if some are lost.
    digits_left: Option<u32>,
    /// Where digits were lost.
    losses: Vec<String>,
}

impl Trace {
    pub fn new(width: usize) -> Self {
        let header = ["token", "stack"].map(|title| Line::of(Role::Dim, title));
        Self {
            width,
            rows: vec![header.into()],
            skipped: 0,
            digits_left: None,
            losses: Vec::new(),
        }
    }

    /// Adds a row, with as much of the top of the stack as fits.
    pub fn step(&mut self, token: &str, stack: &[Value], context: &Context) -> Result<()> {
        if self.rows.len() > MAX_ROWS {
            self.skipped += 1;
            return Ok(());
        }
        let token_room = self.width / 3;
        let token = token
            .split_whitespace()
            .take(token_room)
            .collect::<Vec<_>>()
            .join(" ");
        let token = Line::of(Role::Word, elide(&token, token_room));
        self.note_loss(&token, stack.last(), context)?;
        self.rows.push(vec![
            token,
            Value::row(stack, self.width - token_room - 2, context)?,
        ]);
        Ok(())
    }

    /// Notes a token after which the top value holds fewer digits than any before it.
    fn note_loss(&mut self, token: &Line, top: Option<&Value>, context: &Context) -> Result<()> {
        let left = match top {
            Some(Value::Number(number)) => number.digits_left(context.math)?,
            _ => None,
        };
        if let Some(left) = left.filter(|&left| self.digits_left.is_none_or(|before| left < before))
        {
            self.digits_left = Some(left);
            let precision = context.math.settings.precision;
            self.losses.push(format!(
                "`{token}` leaves {left} of {precision}, in a number that can no longer be refined"
            ));
        }
        Ok(())
    }

    pub fn finish(self, report: &mut Report) {
        report.table(self.rows);
        if self.skipped > 0 {
            report.paragraph(Role::Dim, format_args!("and {} more tokens", self.skipped));
        }
        if !self.losses.is_empty() {
            report.gap();
        }
        for loss in &self.losses {
            report.field("digits", loss);
        }
    }
}
