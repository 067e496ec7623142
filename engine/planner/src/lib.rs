//! Turns a question into a typed plan, and a plan into SQL.

mod calendar;
mod compile;
mod glance;
mod grammar;
mod item;
mod language;
mod linking;
mod outline;
mod plan;
mod reading;
mod restate;
mod routes;
mod schema;
mod signals;
mod text;
mod turn;
mod values;

pub use calendar::bounds as period_bounds;
pub use compile::{Compiled, OutputColumn, Role, compile};
pub use glance::{FoundValue, nearest_tables, phrases, values_in};
pub use language::Languages;
pub use plan::{Aggregate, Filter, Op, Order, Period, Plan, Term};
pub use reading::{Candidate, Reading, understand};
pub use routes::is_unlinked;
pub use schema::{Column, Converter, Definition, Link, LongFormat, Schema, Table};
pub use signals::{Signal, Signals, signals};
pub use turn::Turn;
pub use values::Values;
