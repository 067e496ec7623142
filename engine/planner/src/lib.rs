//! Turns a question into typed plans. It knows no SQL.

mod glance;
mod grammar;
mod item;
mod language;
mod linking;
mod outline;
mod reading;
mod signals;
mod text;
mod turn;

pub use glance::{FoundValue, nearest_tables, phrases, values_in};
pub use language::Languages;
pub use quern_plan::calendar::bounds as period_bounds;
pub use quern_plan::{
    Aggregate, Column, Compiled, Definition, Filter, Link, LongFormat, Op, Order, Period, Plan, Role, Schema,
    Table, Term, Values, compile, is_unlinked,
};
pub use reading::{Candidate, Reading, understand};
pub use signals::{Signal, Signals, signals};
pub use turn::Turn;
