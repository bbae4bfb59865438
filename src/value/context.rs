//! What a computation can see besides its operands.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::number::{MathContext, Settings};
use super::{Text, Value};
use crate::budget::{Budget, Poll, Stop, Stopped};
use crate::diagnostic::{Diagnostic, Result};
use crate::host::Host;

/// How long a search runs before it shows its progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// The host, the settings and the latest result.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The way out to files and output.
    pub host: &'a dyn Host,
    /// The settings, and the host's budget.
    pub math: MathContext<'a>,
    /// The result of the latest command line.
    pub ans: Option<&'a Value>,
    /// How many random draws there have been since the seed was set.
    pub draws: Option<&'a Cell<u64>>,
}

impl<'a> Context<'a> {
    /// A context with no latest result.
    pub fn new(host: &'a dyn Host, settings: &'a Settings) -> Self {
        Self {
            host,
            math: MathContext {
                settings,
                budget: host.budget(),
            },
            ans: None,
            draws: None,
        }
    }

    /// Says when work must stop.
    #[inline]
    pub fn budget(&self) -> &'a Budget {
        self.math.budget
    }

    /// The same context under another budget.
    pub fn with_budget<'b>(&self, budget: &'b Budget) -> Context<'b>
    where
        'a: 'b,
    {
        let math = MathContext {
            budget,
            ..self.math
        };
        Context { math, ..*self }
    }

    /// The same context under other settings.
    pub fn with_settings<'b>(&self, settings: &'b Settings) -> Context<'b>
    where
        'a: 'b,
    {
        let math = MathContext {
            settings,
            ..self.math
        };
        Context { math, ..*self }
    }

    /// Runs a search under the budget, and shows its progress once it has taken a while.
    /// If it is stopped, the error gives what it knew by then.
    pub fn search<T, Known: Display>(
        &self,
        search: impl FnOnce(Poll<Known>) -> Result<T, Stopped<Known>>,
    ) -> Result<T> {
        let (started, mut reason, mut is_shown) = (Instant::now(), Stop::Interrupted, false);
        let outcome = search(&mut |known| {
            if let Err(stop) = self.budget().poll() {
                reason = stop;
                return ControlFlow::Break(());
            }
            if started.elapsed() > PROGRESS_DELAY {
                is_shown = true;
                self.host.progress(Some(known));
            }
            ControlFlow::Continue(())
        });
        if is_shown {
            self.host.progress(None);
        }
        outcome.map_err(|Stopped(known)| {
            Diagnostic::from(reason).help(format_args!("known so far: {known}"))
        })
    }

    /// `text` as a value, if it is within the limit and there is room for the copy that this takes.
    #[inline]
    pub fn text(&self, text: &str) -> Result<Value> {
        Text::check_size(text.len())?;
        self.math.budget.reserve(text.len())?;
        Ok(text.into())
    }

    /// The same for the text of the file `name`.
    pub fn file_text(&self, name: &str, text: &str) -> Result<Value> {
        self.math.budget.reserve(text.len())?;
        Ok(Value::Text(Text::from_file(name, text)))
    }

    /// Charges the budget for handling `count` values.
    #[inline(always)]
    pub fn charge_items(&self, count: usize) -> Result<()> {
        Ok(self.budget().charge_items(count)?)
    }

    /// Charges the budget for going through `count` bytes.
    #[inline(always)]
    pub fn charge_bytes(&self, count: usize) -> Result<()> {
        Ok(self.budget().charge_bytes(count)?)
    }
}
