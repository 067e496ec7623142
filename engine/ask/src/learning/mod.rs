//! Corrections and the knowledge base.

mod consolidation;
mod corrections;
mod knowledge;
mod validation;

pub use consolidation::Consolidation;
pub use corrections::NewCorrection;
pub use knowledge::{KnowledgeTest, Retrieved};
pub use quern_dataset::knowledge::{Document, Hit};
pub use quern_dataset::lessons::{Definition, Lesson};
pub use quern_service::Correction;
pub use quern_state::corrections::{CorrectionOrigin, CorrectionStatus};
