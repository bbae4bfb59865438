//! What went wrong, and where. One type serves the terminal, JSON and the editor.

mod render;
mod source;
mod spelling;

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

pub use source::{Source, Span};
pub use spelling::near_misses;

use crate::budget::Stop;
use crate::input::InputError;
pub use crate::input::quote;

/// The result of anything that can go wrong in a user's program.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// An error or a warning, with its place in the source.
///
/// It is made where the fault is found, and gains its span and its source on the way out: the
/// first of each wins, so the innermost place is the one reported.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

/// The parts of a [`Diagnostic`].
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// What went wrong.
    pub message: String,
    /// Whether the program can run all the same.
    pub is_warning: bool,
    /// Whether it is about a stated limit, which `try` does not catch.
    pub is_limit: bool,
    /// The culprit.
    pub span: Option<Span>,
    /// The text that `span` points into.
    pub source: Option<Arc<Source>>,
    /// Advice on what to do.
    pub help: Option<String>,
    /// Text to put in place of the culprit.
    pub fix: Option<String>,
    /// The calls and commands that led here, innermost first.
    pub trail: Vec<Diagnostic>,
    /// Set when the run was cut short through no fault of the program.
    pub stop: Option<Stop>,
}

impl Diagnostic {
    /// How many faults are looked for in one statement.
    pub(crate) const MOST_SOUGHT: usize = 10_000;

    /// An error that has no place yet.
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        // A message may hold a user's text, and drawing it takes many times its size.
        const MAX_BYTES: usize = 64 << 10;
        let mut message = message.to_string();
        if message.len() > MAX_BYTES {
            message = format!("{}…", &message[..message.floor_char_boundary(MAX_BYTES)]);
        }
        Self(Box::new(Details {
            message,
            ..Details::default()
        }))
    }

    /// The error for going past a stated limit.
    #[cold]
    pub fn limit(message: impl fmt::Display) -> Self {
        Self::new(message).limit_if(true)
    }

    /// Marks this as being about a stated limit, if `is_limit`.
    pub fn limit_if(mut self, is_limit: bool) -> Self {
        self.0.is_limit |= is_limit;
        self
    }

    /// Makes this a warning.
    pub fn warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    /// Points at `span`, unless this already has a place.
    pub fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// Moves this to the place of `other`.
    pub fn placed_like(mut self, other: &Self) -> Self {
        (self.0.span, self.0.source) = (other.span, other.source.clone());
        self
    }

    /// Names the text that the spans so far point into.
    pub fn within(mut self, source: &Arc<Source>) -> Self {
        if self.span.is_some() {
            self.0.source.get_or_insert_with(|| source.clone());
        }
        for step in &mut self.0.trail {
            step.0.source.get_or_insert_with(|| source.clone());
        }
        self
    }

    /// Puts `prefix` and a colon before the message.
    pub fn prefixed(mut self, prefix: impl fmt::Display) -> Self {
        self.0.message = format!("{prefix}: {}", self.message);
        self
    }

    /// Adds advice.
    pub fn help(mut self, help: impl fmt::Display) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    /// Adds advice, unless there is some already.
    pub fn or_help(self, help: impl fmt::Display) -> Self {
        if self.help.is_some() {
            self
        } else {
            self.help(help)
        }
    }

    /// Offers `replacement` for the culprit.
    pub fn fix(mut self, replacement: impl Into<String>) -> Self {
        let replacement = replacement.into();
        self = self.or_help(format_args!("did you mean `{replacement}`?"));
        self.0.fix = Some(replacement);
        self
    }

    /// Offers whichever of `candidates` is spelt most like `typed`, after `prefix`, if one is close.
    pub fn suggest<'a>(
        self,
        prefix: &str,
        typed: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match near_misses(typed, candidates).first() {
            Some(best) => self.fix(format!("{prefix}{best}")),
            None => self,
        }
    }

    /// Records a call or command that led here. It is the place itself if there is none yet.
    pub fn through(self, message: impl fmt::Display, span: Span) -> Self {
        if self.span.is_none() {
            self.at(span)
        } else {
            self.noting(Self::new(message).at(span))
        }
    }

    /// Adds another place worth a look.
    pub fn noting(mut self, note: Diagnostic) -> Self {
        self.0.trail.push(note);
        self
    }

    /// Cuts one statement's faults to a hundred, and one that counts the rest.
    pub fn abridge(faults: &mut Vec<Self>) {
        const LISTED: usize = 100;
        if let [first, _, ..] = faults.get(LISTED..).unwrap_or_default() {
            let rest = faults.len() - LISTED;
            let bound = if faults.len() < Self::MOST_SOUGHT {
                ""
            } else {
                "at least "
            };
            let mut summary = Self::new(format!("this statement has {bound}{rest} more faults"));
            (summary.0.span, summary.0.source) = (first.span, first.source.clone());
            faults.truncate(LISTED);
            faults.push(summary);
        }
    }

    /// Marks this as the end of a run that was cut short.
    pub fn stopped(mut self, stop: Stop) -> Self {
        self.0.stop = Some(stop);
        self
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl From<Stop> for Diagnostic {
    fn from(stop: Stop) -> Self {
        let message = match stop {
            Stop::Interrupted => "interrupted",
            Stop::PreviewTime => "this takes too long to preview",
            Stop::Timeout(timeout) => {
                let seconds = timeout.as_secs_f64();
                return Self::new(format!(
                    "there was no answer within the timeout of {seconds} s"
                ));
            }
            Stop::Effect => "this cannot be previewed",
            Stop::Exit(_) => "the program has ended",
            Stop::Closed => "the output is closed",
            Stop::MemoryLimit => "this is past the limit of 4 GiB of memory",
            Stop::OutOfMemory => "this is past the limit of the memory that the system allows",
        };
        Self::new(message).stopped(stop)
    }
}

/// An error with no excerpt has no place yet: only the caller knows the text that its span is in.
impl From<InputError> for Diagnostic {
    fn from(error: InputError) -> Self {
        let mut diagnostic = error.stop.map_or_else(|| Self::new(&error), Self::from);
        diagnostic.0.help = error.help.clone();
        diagnostic.0.is_limit |= error.is_limit;
        match &error.excerpt {
            Some(lines) => {
                let source = Source::new(&*lines.name, &*lines.text, lines.first_line);
                diagnostic.at(error.span.clone().into()).within(&source)
            }
            None => diagnostic,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

/// `1 value`, `2 values`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
