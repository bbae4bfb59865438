//! Chooses how a step that native code hands over is run.

use super::kind::Kind;
use super::runtime::Format;
use super::steps::StepSite;
use crate::vm::operations::may_read_in_place;
use crate::vm::step::{Action, Operand};
use crate::words::Intrinsic;

/// The general way to run a site's step, or a fast path.
#[derive(Clone, Copy)]
pub(super) enum Route {
    General,
    /// One that only reads its inputs, which are then neither moved nor copied.
    Read,
    /// One that reads a number or a boolean from a map.
    ReadEntry,
    /// The two halves of an `update` of one.
    TakeEntry,
    PutEntry,
    /// A change to a list that the step takes.
    Append,
    Put,
    /// A `concat` of a character, to a text that the step takes.
    Concat,
}

impl StepSite<'_> {
    pub fn route(&self) -> Route {
        let is_scalar =
            |kind: Kind| kind.places().is_some() || matches!(kind, Kind::Double | Kind::Bool);
        let kinds = Vec::from_iter(self.inputs.iter().map(|format| format.kind));
        let is_read = may_read_in_place(self.step);
        let is_lookup = matches!(
            self.step.intrinsic(),
            Some(Intrinsic::Get | Intrinsic::GetOr | Intrinsic::Has)
        );
        let is_first_input =
            |key: &Operand| key.register().is_some_and(|it| self.step.inputs[0].is(it));
        let is_on_an_entry = self.step.path == 0
            && kinds.first() == Some(&Kind::Boxed)
            && kinds.get(2).is_none_or(|&kind| is_scalar(kind))
            && !self.step.inputs[1..].iter().any(is_first_input);
        match (&self.step.action, &self.outputs[..]) {
            // As a value it may hold memory, so it cannot be lent.
            _ if kinds.contains(&Kind::Unsigned) => Route::General,
            (Action::PutBack, [Kind::Boxed])
                if is_on_an_entry && self.inputs[0].is_moved && kinds[1] == Kind::Integer =>
            {
                Route::PutEntry
            }
            (Action::TakeOut(word), &[Kind::Boxed, Kind::Integer, item])
                if is_on_an_entry
                    && self.inputs[0].is_moved
                    && is_scalar(item)
                    && word.intrinsic != Some(Intrinsic::Nth) =>
            {
                Route::TakeEntry
            }
            (_, &[item]) if is_on_an_entry && is_lookup && is_scalar(item) => Route::ReadEntry,
            (action, [Kind::List])
                if self.inputs.first() == Some(&Format::moved(Kind::List)) && !is_read =>
            {
                match (action, self.step.intrinsic(), self.step.path) {
                    (_, Some(Intrinsic::Append), _) => Route::Append,
                    (Action::PutBack, ..) | (_, Some(Intrinsic::Put), 0)
                        if kinds[1] == Kind::Integer =>
                    {
                        Route::Put
                    }
                    _ => Route::General,
                }
            }
            (_, [Kind::Boxed])
                if self.step.intrinsic() == Some(Intrinsic::Concat)
                    && self.inputs[0] == Format::moved(Kind::Boxed)
                    && kinds[1] == Kind::Character =>
            {
                Route::Concat
            }
            _ if is_read => Route::Read,
            _ => Route::General,
        }
    }
}
