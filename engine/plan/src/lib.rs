//! What to compute, as an expression tree; its SQL; and its restatement in words. It knows no question.

pub mod calendar;
mod compile;
mod coverage;
mod error;
mod fragment;
mod roles;
mod routes;
mod schema;
mod standing;
mod tree;
mod values;

pub use calendar::{Calendar, Period};
pub use compile::{ALL_OTHERS, ColumnRole, Compiled, Identity, OutputColumn, compile, identify};
pub use coverage::Coverage;
pub use error::PlanError;
pub use routes::{Hop, Leaning, Route};
pub use schema::{
    ColumnId, Converter, Definition, KnownColumn, KnownLink, KnownTable, LongFormat, Role, Schema,
};
pub use standing::{Pick, Reach};
pub use tree::lookup::Fact;
// Whatever the lists of operators name.
pub use tree::operators::*;
pub use tree::wording::sentence::restate;
pub use tree::{Order, Page, Plan};
pub use values::{ValueKind, Values};

#[cfg(test)]
mod tests;
