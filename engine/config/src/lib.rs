//! Reads `tools.yaml` into typed, validated settings that remember where each was written.
//!
//! Nothing here opens a connection.

pub mod auth;
pub mod catalogs;
pub mod datasets;
mod environment;
pub mod files;
mod implied;
mod limits;
mod load;
pub mod machine;
pub mod models;
pub mod plugins;
mod problem;
mod project;
mod quantity;
mod settings;
pub mod sources;
mod store;
pub mod tools;
pub mod yaml;

pub use datasets::{DatasetSettings, PluginUse};
pub use environment::Environment;
pub use limits::{CheckThresholds, Limits};
pub use problem::{Position, Problem, Problems};
pub use project::Project;
pub use quantity::{ByteSize, OneOrMany, TimeSpan};
pub use settings::{Findings, Settings};
pub use sources::SourceSettings;
pub use store::StoreSettings;
