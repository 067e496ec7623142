//! Guards, splits, runs and checks SQL across stores.
//!
//! A statement passes through one line of stages. A module uses only those in the groups above its own,
//! and a stage only the stages before it.

// What the stages work with.
mod functions;
mod job;
mod output;
mod query;
mod spelling;
mod syntax;
mod workspace;

// 1. Lets through one read-only statement.
mod guard;

// 2. Resolves its names, applies the links, and records facts about it.
mod bind;

// 3. Decides what each store is asked for.
mod split;

// 4. Loads the stores' rows into the workspace.
mod read;

// 5. Measures the statement against its data.
mod checks;

// 6. Runs what is left of it over those rows.
mod finish;

// 7. Hands over a page, a kept table or a file.
mod deliver;

// Stands in for `split`, `read` and `finish` where a dataset runs on Trino.
mod trino;

// Leads a statement through the stages.
mod engine;

pub use checks::{RESULT_SHAPE, TRUNCATION, check_names};
pub use engine::Engine;
pub use output::{ExplainedRead, Explanation, KeptResult, Output, TableRead, Validated};
pub use query::{Destination, ExpectedShape, ExportFormat, Query};
pub use workspace::ScalarFunction;
