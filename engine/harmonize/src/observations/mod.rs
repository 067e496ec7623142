//! Observations, one measured value each: how a mapped workbook gives them, and how they are queried.

pub(crate) mod columns;
mod dataset_words;
mod metadata;
mod observation;
mod observe;
mod quality;
mod queries;
mod safe_view;
mod source;

pub use dataset_words::add_catalog_words;
pub use metadata::{QueryMetadata, Summary};
pub use observation::{Harmonized, Observation, QualityFlag, ValidationStatus};
pub use observe::observe;
pub use queries::{Aggregated, Aggregation, Metric, ObservationFilter, ObservationPage};
pub(crate) use safe_view::{NamedRow, SafeView, named_rows};
pub use source::observation_source;
