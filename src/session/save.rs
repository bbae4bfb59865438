//! The `save` command.

use super::Session;
use crate::diagnostic::{Diagnostic, Result};
use crate::host::Host;

impl Session {
    pub(super) fn to_script(&self, _: &dyn Host) -> Result<String> {
        Err(Diagnostic::new("`save` is not built yet"))
    }
}
