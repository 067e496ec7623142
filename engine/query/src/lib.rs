//! Guards, splits, runs and checks SQL across stores.
//!
//! A statement passes through `guard`, `bind`, `split`, `read`, `checks` and `deliver`, in that order;
//! `statement` leads it through them.

mod bind;
mod checks;
mod deliver;
mod engine;
mod functions;
mod growth;
mod guard;
mod input;
mod job;
mod keys;
mod output;
mod query;
mod read;
mod spelling;
mod split;
mod statement;
mod syntax;
mod time_zone;
mod trino;
mod workspace;

pub use engine::Engine;
pub use output::{ExplainedRead, Explanation, KeptResult, Output, TableRead, Validated};
pub use query::{Destination, ExportFormat, Query, ScalarFunction, Shape};
