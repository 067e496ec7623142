//! What every request does with one snapshot: finding the caller's dataset, running SQL, paging a result,
//! and keeping and reading records.
//!
//! It knows nothing of questions in words, tools or transports. The largest calls return boxed futures, since
//! the body of an `async fn` is compiled again in every crate that awaits it.

mod corrections;
mod describe;
mod eval_reports;
mod kept_results;
mod look_ups;
mod probe;
mod records;
mod results;
mod service;
mod sql;
mod withholding;

pub use corrections::Correction;
pub use describe::DatasetDescription;
pub use eval_reports::EvalSummary;
pub use probe::Probe;
pub use quern_query::{Destination, Explanation, ExportFormat, Validated};
pub use quern_state::audit::{AuditEntry, AuditFilter, AuditKind};
pub use quern_state::traces::TraceSummary;
pub use results::Page;
pub use service::{MEMORY_FOR_A_JSON_BYTE, Service};
pub use sql::SqlRequest;
