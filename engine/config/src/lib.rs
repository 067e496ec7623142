//! Reads `tools.yaml` into typed, validated settings that remember where each was written.
//!
//! Nothing here opens a connection.

pub mod auth;
pub mod calendar;
pub mod catalogs;
pub mod datasets;
pub mod dbt;
mod definitions;
mod environment;
pub mod files;
mod findings;
mod implied;
mod limits;
mod load;
pub mod machine;
pub mod models;
mod planner;
pub mod plugins;
mod problem;
mod project;
mod quantity;
pub mod references;
mod settings;
mod sources;
mod state;
pub mod tools;
pub mod views;
pub mod yaml;

pub use datasets::{DatasetSettings, PluginUse};
pub use environment::Environment;
pub use findings::Findings;
pub use limits::{CheckThresholds, Limits};
pub use planner::PlannerSettings;
pub use problem::{Position, Problem, Problems};
pub use project::Project;
pub use quantity::{ByteSize, OneOrMany, TimeSpan};
pub use settings::Settings;
pub use sources::{SourceFormat, SourceSettings, ToolForm};
pub use state::StateSettings;
