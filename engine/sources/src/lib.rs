//! Introspects and reads the stores that hold users' data: one trait, and one module for each store.

mod batches;
mod blocking;
mod builder;
mod capabilities;
mod census;
mod decimal;
mod documents;
mod duck;
mod failure;
mod files;
mod json;
mod matching;
mod memory;
mod mongo;
mod native;
mod operand;
mod postgres;
mod restriction;
mod scan;
mod select;
mod source;
mod spreadsheet;
mod sqlite;
mod stamp;
mod tally;
mod trino;
mod types;
mod waiting;

use std::path::Path;
use std::sync::Arc;

use quern_config::{Limits, SourceSettings};

pub use batches::Batches;
pub use capabilities::{Capabilities, TrinoCatalog, TrinoColumn};
pub use failure::is_schema_change;
pub use files::{Format, path_with_subfolders, stem};
pub use json::{json_cell, json_rows, value_at};
pub use matching::matching_rows;
pub use memory::{MemorySource, MemoryTable};
pub use native::{Author, NativeCall, NativeQuery, NativeRows, guard};
pub use restriction::Restriction;
pub use scan::{Aggregate, Arithmetic, Comparison, Computed, Filter, Join, Scan, Sort, Support};
pub use source::{InPlace, Kin, Reader, Source, SourceKind};
pub use trino::trino_literal;
pub use types::{arrow_schema, arrow_type, data_type_of, duckdb_column, parse_duckdb_type};

/// The stores to which a join may be sent, for a message.
pub fn stores_that_join() -> String {
    "PostgreSQL".to_owned()
}

/// Makes a source without connecting to it. Relative paths start at `root`, the project folder.
pub fn open(name: &str, settings: &SourceSettings, root: &Path, limits: &Limits) -> Arc<dyn Source> {
    match settings {
        SourceSettings::Sqlite(file) => Arc::new(sqlite::SqliteSource::new(name, root.join(&file.database))),
        SourceSettings::Duckdb(file) => Arc::new(duck::DuckDbSource::new(name, root.join(&file.database))),
        SourceSettings::Postgres(server) => Arc::new(postgres::PostgresSource::new(name, server, root)),
        SourceSettings::Mongodb(server) => Arc::new(mongo::MongoSource::new(name, server)),
        SourceSettings::Files(files) => Arc::new(files::FilesSource::new(name, files, root, limits)),
        SourceSettings::Trino(server) => Arc::new(trino::TrinoSource::new(name, server)),
    }
}
