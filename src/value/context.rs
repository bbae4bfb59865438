//! What a computation can see besides its operands.

use super::number::{Math, Settings};
use super::{Text, Value};
use crate::diagnostic::Result;
use crate::host::Host;

/// The host, the settings and the latest result.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The way out to files and output.
    pub host: &'a dyn Host,
    /// The settings, and the host's meter.
    pub math: Math<'a>,
    /// The result of the latest command line.
    pub ans: Option<&'a Value>,
}

impl<'a> Context<'a> {
    /// A context with no latest result.
    pub fn new(host: &'a dyn Host, settings: &'a Settings) -> Self {
        Self {
            host,
            math: Math {
                settings,
                meter: host.meter(),
            },
            ans: None,
        }
    }

    /// `text` as a value, if it is within the limit and there is room for the copy that this takes.
    #[inline]
    pub fn text(&self, text: &str) -> Result<Value> {
        Text::check_size(text.len())?;
        self.math.meter.reserve(text.len())?;
        Ok(text.into())
    }

    /// Asks leave to handle `count` things at about `nanos` each.
    #[inline]
    pub fn charge(&self, count: usize, nanos: u64) -> Result<()> {
        Ok(self
            .math
            .meter
            .charge((count as u64).saturating_mul(nanos))?)
    }
}
