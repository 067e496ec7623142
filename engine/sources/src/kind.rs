//! What the engine may ask about a kind of store, in place of asking which it is.

use std::fmt;

use quern_config::ToolForm;
use quern_core::{ColumnSchema, Error, ErrorCode, Result, Tz};

use crate::address::Address;
use crate::matching::InMemory;
use crate::scan::PushDown;
use crate::{Author, Language, NativeQuery, SqlRules};

/// It has no equality, so that no behaviour can hang on which kind a source is.
pub struct SourceKind {
    /// As `kind` is written in `tools.yaml`.
    pub name: &'static str,
    /// As people write it, in prompts and messages.
    pub title: &'static str,
    pub language: Language,
    /// Its kinds of declared tool, by the names that MCP Toolbox gave them.
    pub tools: &'static [(&'static str, ToolForm)],
    pub capabilities: Capabilities,
    pub(crate) address: Address,
    pub(crate) push_down: &'static dyn PushDown,
}

impl SourceKind {
    /// A store that has no query language, and whose rows Quern filters as it reads them.
    pub const fn new(name: &'static str, title: &'static str) -> Self {
        Self {
            name,
            title,
            language: Language::None,
            tools: &[],
            capabilities: Capabilities::NONE,
            address: Address::None,
            push_down: &InMemory,
        }
    }

    /// Refuses a native query that could write or reach outside its store. It does no I/O, and
    /// [`Source::native`](crate::Source::native) applies it too.
    pub fn guard(&self, query: &NativeQuery, author: Author) -> Result<()> {
        match self.language {
            Language::Pipeline { guard } => guard(query, author),
            _ => self.sql_rules()?.guard(query.sql(self.name)?.0, author).map(drop),
        }
    }

    pub fn sql_rules(&self) -> Result<&'static SqlRules> {
        match self.language {
            Language::Sql(rules) => Ok(rules),
            _ => Err(Error::new(ErrorCode::Unsupported, format!("a {self} source takes no SQL of its own"))),
        }
    }
}

impl fmt::Display for SourceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[derive(Clone, Copy)]
pub struct Capabilities {
    /// A reader holds one of a limited number of connections until it is dropped.
    pub holds_pooled_connection: bool,
    /// The store enforces its columns' types, so none widens in mid-scan.
    pub enforces_types: bool,
    /// It runs joins and arithmetic, where they mean what they mean in DuckDB.
    pub runs_joins: bool,
    /// It is a server with a time zone of its own.
    pub has_time_zone: bool,
    /// A table's total rows are kept apart, in a table named after it.
    pub has_totals_tables: bool,
    /// It reads under the project's `limits`, and so is opened anew when they change.
    pub obeys_limits: bool,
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
        runs_joins: false,
        has_time_zone: false,
        has_totals_tables: false,
        obeys_limits: false,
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
