//! Turns spreadsheet bytes into tables and observations with lineage.
//!
//! It knows nothing of HTTP or storage, and no field of study: vocabularies come from a catalog.

mod address;
mod batches;
mod blanks;
mod cells;
mod export;
mod grid;
mod harmonize;
mod layout;
mod layout_warnings;
mod preview;
mod read;
mod scalar;
mod table;
mod typing;
mod warning;
mod words;
mod workbook;

pub use batches::SheetTable;
pub use cells::{Grid, Window};
pub use export::SheetFormat;
pub use harmonize::{
    BlockEdit, ColumnEdit, ColumnMapping, Converter, Edits, FillBasis, Harmonized, Mapping, Observation,
    QualityFlag, Role, ValidationStatus, Vocabulary,
};
pub use preview::{BlockPreview, CommitDecision, Preview, SheetSummary};
pub use read::{FileFormat, ReadLimits};
pub use typing::Scale;
pub use warning::{Warning, WarningCode};

pub use words::{table_name, words};
pub use workbook::{PARSER_VERSION, Workbook};
