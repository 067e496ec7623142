//! What a dataset means: its tables as declared, their links, their profiles, and its knowledge base.
//!
//! Nothing here runs a query on Quern's SQL surface; it only asks stores about themselves and samples them.

mod cache;
mod dataset;
mod declared;
mod definitions;
mod discovery;
mod extraction;
mod hiding;
mod introspection;
pub mod knowledge;
pub mod lessons;
mod link;
mod linking;
mod notes;
mod path;
mod profile;
mod resolve;
mod synonyms;
mod table;
mod time_zone;
mod validate;
mod values;

pub use dataset::{Dataset, Listing, View, ViewRunner};
pub use discovery::{Candidate, DiscoveredLink, Discovery, JoinMeasure, Overlap};
pub use extraction::Extractors;
pub use hiding::{Hidden, has_word};
pub use link::{Link, LinkEnd, LinkOrigin};
pub use path::{join_name, split_name};
pub use profile::{ColumnProfile, FrequentValue, TableProfile, TextContent};
pub use table::{Column, Derivation, Table};
pub use time_zone::TimeZone;
pub use validate::Validation;
pub use values::{ColumnValues, StoredValues};
