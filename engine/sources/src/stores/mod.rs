//! The stores that Quern reads. Each has a folder here, and nothing outside that folder names it.

mod duck;
mod files;
mod mongo;
mod postgres;
mod sqlite;
mod trino;

pub(crate) use self::duck::KIND as QUERNS_SQL;
pub use self::duck::computed::{VIEW_KIND, scan_computed};
pub use self::trino::trino_literal;
use crate::store::Store;

/// Messages name the stores in this order.
pub(crate) static STORES: &[Store] = &[
    Store::of::<postgres::PostgresSettings>(&postgres::KIND),
    Store::of::<mongo::MongoSettings>(&mongo::KIND),
    Store::of::<sqlite::SqliteSettings>(&sqlite::KIND),
    Store::of::<duck::DuckDbSettings>(&duck::KIND),
    Store::of::<files::FilesSettings>(&files::KIND),
    Store::of::<trino::TrinoSettings>(&trino::KIND),
];
