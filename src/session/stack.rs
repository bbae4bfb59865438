//! The stack, a level a line, with the top last.

use super::Session;
use crate::diagnostic::{Result, count};
use crate::host::Host;
use crate::report::{Line, Report, Role};
use crate::value::Value;

impl Session {
    /// Adds the top `levels` of the stack to `report`, each cut to fit a line.
    pub(crate) fn show_top(
        &self,
        levels: usize,
        report: &mut Report,
        host: &dyn Host,
    ) -> Result<()> {
        let (context, width) = (self.context(host), report.width());
        self.show_levels(levels, report, |value, margin| {
            value.annotated(width - margin, &context)
        })
    }

    /// Adds all of every value to `report`.
    pub(super) fn show_stack(&self, report: &mut Report, host: &dyn Host) -> Result<()> {
        let context = self.context(host);
        self.show_levels(usize::MAX, report, |value, _| {
            context.charge_items(1)?;
            value.in_full(&context)
        })
    }

    /// `show` is given a value, and how many cells come before it.
    fn show_levels(
        &self,
        levels: usize,
        report: &mut Report,
        show: impl Fn(&Value, usize) -> Result<Line>,
    ) -> Result<()> {
        let (hidden, shown) = self
            .stack()
            .split_at(self.stack().len().saturating_sub(levels));
        if shown.is_empty() {
            report.add(Line::of(Role::Dim, "(empty)"));
        } else if !hidden.is_empty() {
            report.add(Line::of(
                Role::Dim,
                format_args!("…  {}", count(hidden.len(), "more value")),
            ));
        }
        let digits = shown.len().to_string().len();
        for (value, level) in shown.iter().zip((1..=shown.len()).rev()) {
            let mut line = Line::of(Role::Dim, format_args!("{level:digits$}: "));
            line.append(show(value, line.width())?);
            report.add(line);
        }
        Ok(())
    }
}
