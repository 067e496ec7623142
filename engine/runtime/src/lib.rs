//! The snapshot, its reload, the tool registry, and the one facade that every front end calls.
//!
//! It knows nothing of HTTP or terminals. The largest calls return boxed futures, since the body of an
//! `async fn` is compiled again in every crate that awaits it.

pub mod ask;
mod check;
mod describe;
mod examples;
mod inputs;
pub mod learning;
pub mod plugins;
pub mod profile;
mod quern;
mod records;
mod reload;
mod reports;
mod results;
mod snapshot;
mod sql;
pub mod tools;
pub mod uploads;
mod watch;
mod withholding;

pub use check::{CheckReport, Probe};
pub use describe::DatasetDescription;
pub use quern::{MEMORY_FOR_A_JSON_BYTE, Quern};
pub use quern_query::{Destination, Explanation, ExportFormat, Validated};
pub use quern_store::audit::{AuditEntry, AuditFilter, AuditKind};
pub use quern_store::traces::TraceSummary;
pub use reload::{Health, Reload};
pub use reports::EvalSummary;
pub use results::Page;
pub use snapshot::Snapshot;
pub use sql::SqlRequest;
pub use watch::Watching;
