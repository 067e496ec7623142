//! What to compute, its SQL and its restatement in words. It knows no question.

pub mod calendar;
mod compile;
mod plan;
mod restate;
mod routes;
mod schema;
mod values;

pub use compile::{Compiled, Fragment, OutputColumn, Piece, Role, compile};
pub use plan::{Aggregate, Filter, Op, Order, Period, Plan, Term};
pub use restate::Wording;
pub use routes::{Hop, Leaning, Route, is_unlinked};
pub use schema::{Column, ColumnId, Converter, Definition, Kind, Link, LongFormat, Schema, Table};
pub use values::Values;
