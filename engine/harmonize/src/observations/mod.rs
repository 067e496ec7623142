//! Observations: one measured value each, made from a workbook under its mapping.

mod observation;
mod observe;
mod quality;

pub use observation::{Harmonized, Observation, QualityFlag, ValidationStatus};
pub use observe::observe;
