//! Corrections and the knowledge base.

mod consolidation;
mod corrections;
mod knowledge;

pub use consolidation::Consolidation;
pub use corrections::{Correction, NewCorrection};
pub use knowledge::{KnowledgeTest, Retrieved};
pub use quern_agent::{Definition, Lesson};
pub use quern_catalog::knowledge::{Document, Hit};
pub use quern_store::corrections::{CorrectionOrigin, CorrectionStatus};
