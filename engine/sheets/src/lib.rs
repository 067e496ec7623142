//! Turns spreadsheet bytes into blocks and typed cells, with their lineage.
//!
//! It knows nothing of HTTP, storage or catalogs.

mod address;
mod batches;
mod blanks;
mod block;
mod cells;
mod column_profile;
mod export;
mod grid;
mod layout;
mod layout_warnings;
mod read;
mod scalar;
mod summary;
mod table;
mod typing;
mod unpivot;
mod warning;
mod words;
mod workbook;

pub use address::address;
pub use batches::{Note, SheetTable};
pub use block::{Block, BlockColumn};
pub use cells::{CellValue, Grid, Window};
pub use column_profile::{DateIssue, MissingValues};
pub use export::SheetFormat;
pub use read::{FileFormat, ReadLimits};
pub use scalar::{is_plain_text, plain_date};
pub use summary::{BlockLayout, FileSummary, SheetSummary};
pub use table::{Blanks, TypedColumn};
pub use typing::{ColumnType, Scale};
pub use unpivot::LongTable;
pub use warning::{Warning, WarningCode, excerpt};
pub use words::{is_year, table_name, words, year_in};
pub use workbook::{PARSER_VERSION, Workbook};
