//! Getting to know data: adding a source, profiling its tables, and writing down what was found.
//!
//! It is the only crate that edits `tools.yaml`.

mod add;
mod declare;
mod links;
mod profile;
mod write;
mod yaml_edit;

pub use add::{AddSource, AddedSource, add_source};
pub use declare::declare;
pub use links::{LinkReport, MeasuredLink, ProposedLink};
pub use profile::{DatasetProfile, ProfileRequest, links, profile, table_profile};
pub use quern_dataset::{ColumnProfile, Overlap, TableProfile};
