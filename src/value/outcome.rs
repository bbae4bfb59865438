//! The result of a solver command, as a value.

use std::fmt::Debug;

use super::number::Settings;
use super::{Context, Value};
use crate::diagnostic::Result;
use crate::report::Report;

/// What a solver command found. Anything but the answer may take time, or fail.
pub trait Outcome: Debug {
    /// The command's name.
    fn command(&self) -> &'static str;

    /// The options that make the command give this result again from its `input` field.
    fn options(&self) -> &str;

    /// The settings that it was found under.
    fn settings(&self) -> Settings;

    /// The answer.
    fn answer(&self) -> &Value;

    /// The names of all the fields, `answer` first.
    fn fields(&self) -> Vec<&'static str>;

    /// A field, by its name in any letter case.
    fn field(&self, name: &str, context: &Context) -> Result<Value>;

    /// Adds the evidence and the picture to `report`.
    fn evidence(&self, report: &mut Report, context: &Context) -> Result<()>;

    /// Adds the reasoning, the counters and the time to `report`.
    fn explain(&self, report: &mut Report, context: &Context) -> Result<()>;
}
