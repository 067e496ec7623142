//! The snapshot, its reload, and the facade through which every front end reaches it.
//!
//! It knows nothing of HTTP or terminals, nor of how a request is served.

mod check;
mod inputs;
mod plugin_cases;
mod quern;
mod reload;
mod snapshot;
mod watch;

pub use check::CheckReport;
pub use plugin_cases::test_plugin;
pub use quern::Quern;
pub use quern_sources::source_formats;
pub use reload::{Health, Reload};
pub use snapshot::Snapshot;
pub use watch::Watching;
