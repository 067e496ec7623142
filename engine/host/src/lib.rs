//! Loads, sandboxes and calls WebAssembly plugins. No other crate names a Wasmtime type.
//!
//! Every call blocks its thread, for at most the plugin's time limit on each batch.

pub mod authoring;
mod batch;
mod builtin;
mod calls;
mod code;
mod diagnosis;
mod host;
mod kind;
mod plugin;
mod plugins;
mod sandbox;
mod sql_form;
mod v1;
mod watchdog;

pub use calls::{Extraction, Rewritten, ToolDescription};
pub use code::Origin;
pub use diagnosis::{Diagnosis, Failure, FailureClass, Recovery, TableHint};
pub use host::Host;
pub use kind::{Dialect, Kind};
pub use plugin::SqlCallback;
pub use plugins::{PluginInfo, Plugins};
