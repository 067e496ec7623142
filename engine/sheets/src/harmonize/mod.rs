//! From a workbook's blocks to observations in a catalog's terms.

mod edit;
mod heading;
mod mapping;
mod observation;
mod observe;
mod quality;
mod suggest;
mod vocabulary;

pub use edit::{BlockEdit, ColumnEdit, Edits};
pub(crate) use mapping::BlockMapping;
pub use mapping::{ColumnMapping, FillBasis, Mapping, Role};
pub use observation::{Harmonized, Observation, QualityFlag, ValidationStatus};
pub(crate) use suggest::is_annotation;
pub use vocabulary::{Converter, Vocabulary};
