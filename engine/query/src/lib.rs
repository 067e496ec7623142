//! Guards, splits, runs and checks SQL across stores.
//!
//! A statement passes through `guard`, `bind`, `split`, `read`, `checks` and `deliver`, in that order;
//! `statement` leads it through them.

mod bind;
mod checks;
mod deliver;
mod engine;
mod functions;
mod guard;
mod job;
mod output;
mod query;
mod read;
mod spelling;
mod split;
mod statement;
mod syntax;
mod trino;
mod workspace;

pub use engine::Engine;
pub use output::{ExplainedRead, Explanation, KeptResult, Output, TableRead, Validated};
pub use query::{Destination, ExportFormat, Query, Shape};
pub use workspace::ScalarFunction;
