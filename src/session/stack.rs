//! The `stack` command.

use super::Session;
use crate::diagnostic::Result;
use crate::host::Host;
use crate::report::{Line, Report, Role};
use crate::value::Form;

impl Session {
    pub(super) fn show_stack(&self, report: &mut Report, host: &dyn Host) -> Result<()> {
        let (context, depth) = (self.context(host), self.stack().len());
        for (value, level) in self.stack().iter().zip((1..=depth).rev()) {
            context.charge(1, 300)?;
            let level = Line::of(Role::Dim, format_args!("{level}: "));
            report.add(level.with(Role::Plain, value.to_form(Form::Quoted, &context)?));
        }
        Ok(())
    }
}
