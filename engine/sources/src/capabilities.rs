//! What the engine may ask about a store, in place of asking which store it is.

use quern_core::{ColumnSchema, Tz};

#[derive(Clone, Copy)]
pub struct Capabilities {
    /// A reader holds one of a limited number of connections until it is dropped.
    pub holds_pooled_connection: bool,
    /// The store enforces its columns' types, so none widens in mid-scan.
    pub enforces_types: bool,
    /// It is itself a query engine, to which a dataset may hand its queries.
    pub runs_datasets: bool,
    /// The dialect, by its name in the plugin interface, in which the store runs a normaliser's SQL form.
    pub plugin_dialect: Option<&'static str>,
    pub trino_catalog: TrinoCatalog,
}

impl Capabilities {
    /// Claims nothing, which is always safe.
    pub(crate) const NONE: Self = Self {
        holds_pooled_connection: false,
        enforces_types: false,
        runs_datasets: false,
        plugin_dialect: None,
        trino_catalog: TrinoCatalog::PLAIN,
    };
}

/// How the store's tables look through Trino's connector for it.
#[derive(Clone, Copy)]
pub struct TrinoCatalog {
    /// Where Trino has the tables whose names have no schema in Quern.
    pub default_schema: Option<&'static str>,
    /// The connector types a column by its first value, and reads values of another type as null.
    pub guesses_types: bool,
    /// Takes a column, its full name for messages, and the query's zone.
    pub read: fn(&ColumnSchema, &str, Tz) -> TrinoColumn,
}

impl TrinoCatalog {
    pub(crate) const PLAIN: Self =
        Self { default_schema: None, guesses_types: false, read: |_, _, _| TrinoColumn::Plain };
}

pub enum TrinoColumn {
    /// It is read as any column of its type is.
    Plain,
    /// Trino's SQL for its values.
    Sql(String),
    /// Trino would read it wrongly. The text names the column and the reason.
    Misread(String),
}
