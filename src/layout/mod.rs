//! Values and calculations laid out to fit a screen.

mod amount;
mod brief;
mod expression;
mod trace;

pub use expression::Expression;
pub use trace::Trace;
