//! Turns uploaded spreadsheets into observations in a catalog's terms.
//!
//! It knows no field of study: every vocabulary comes from a catalog.

mod catalogs;
mod mapping;
mod observations;

pub use catalogs::{Converter, Vocabulary};
pub use mapping::{
    BlockPreview, ColumnMapping, CommitDecision, Edits, Mapping, Preview, Role, header_digest,
};
pub use observations::{Harmonized, Observation, QualityFlag, ValidationStatus, observe};
