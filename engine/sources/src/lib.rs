//! Introspects and reads the stores that hold users' data.
//!
//! A store is a system such as PostgreSQL, and has a folder in `stores`. A source is one database or one set of
//! files in such a system, under the name that `tools.yaml` gives it.

mod address;
mod batches;
mod blocking;
mod builder;
mod census;
mod decimal;
mod documents;
mod failure;
mod json;
mod kind;
mod locate;
mod matching;
mod memory;
mod native;
mod operand;
mod registry;
mod restriction;
mod scan;
mod select;
mod source;
mod stamp;
mod store;
mod stores;
mod tally;
mod types;
mod waiting;
mod words;

pub use address::Location;
pub use batches::Batches;
pub use failure::is_schema_change;
pub use json::{json_cell, json_rows, value_at};
pub use kind::{Capabilities, SourceKind, TrinoCatalog, TrinoColumn};
pub use locate::locate;
pub use memory::{MemorySource, MemoryTable};
pub use native::{Author, Language, NativeCall, NativeQuery, NativeRows, SqlRules};
pub use registry::{
    is_same_source, source_formats, source_kind, source_kinds, store_settings, stores_that_join, titles_of,
    tool_kind,
};
pub use restriction::Restriction;
pub use scan::{Aggregate, Arithmetic, Comparison, Computed, Filter, Join, Scan, Sort, Support};
pub use source::{InPlace, Kin, Reader, Source};
pub use store::StoreSettings;
pub use stores::{VIEW_KIND, scan_computed, trino_literal};
pub use types::{arrow_schema, arrow_type, duckdb_column, parse_duckdb_type};
pub use words::Words;
