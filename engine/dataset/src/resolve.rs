//! From a name that someone wrote to the table or column that it means.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use itertools::Itertools;
use quern_core::{ColumnRef, Error, ErrorCode, Result, TableRef};

use crate::introspection::Introspection;
use crate::path::{split_name, tables_called};
use crate::{Dataset, Table};

/// Once a bare name is found, a store that is slower than this to list its tables counts as down.
const PATIENCE_WITH_OTHERS: Duration = Duration::from_secs(2);

/// The tables that a name may mean, and why the sources that could not be asked could not.
type Matches = (Vec<TableRef>, Vec<Error>);

impl Dataset {
    /// The table that `table`, `source.table`, `schema.table` or `source.schema.table` means.
    pub async fn resolve(&self, parts: &[impl AsRef<str> + Sync]) -> Result<Arc<Table>> {
        let parts: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
        let name = self.resolve_name(&parts).await;
        // The error's hint lists tables, which a mistaken entry would leave among them.
        self.require_served().await?;
        self.table(&name?).await
    }

    /// The column that a name such as `source.table.column` or `table.column.field` means.
    pub async fn resolve_column(&self, name: &str) -> Result<ColumnRef> {
        let (table, path) = self.table_in(name).await?;
        match table.field(&path) {
            Ok((column, _)) => Ok(table.name.column(column)),
            Err(_) => Ok(table.name.column(self.refresh(&table.name).await?.field(&path)?.0)),
        }
    }

    /// Splits a column's name into its table and the rest.
    pub(crate) async fn table_in(&self, name: &str) -> Result<(Arc<Table>, Vec<String>)> {
        let parts = split_name(name);
        let lengths = if self.introspection(&parts[0]).is_ok() { [2, 3, 1] } else { [1, 2, 3] };
        let mut first_failure = None;
        for length in lengths.into_iter().filter(|length| *length < parts.len()) {
            match self.resolve(&parts[..length]).await {
                Ok(table) => return Ok((table, parts[length..].to_vec())),
                Err(error) if error.code == ErrorCode::UnknownTable => {
                    first_failure = first_failure.or(Some(error))
                }
                Err(error) => return Err(error),
            }
        }
        Err(first_failure.unwrap_or_else(|| {
            Error::new(ErrorCode::UnknownColumn, format!("`{name}` names no table"))
                .with_hint("write source.table.column")
        }))
    }

    async fn resolve_name(&self, parts: &[&str]) -> Result<TableRef> {
        let (sources, schema, table) = match parts {
            [table] => (self.sources.values().collect(), None, table),
            [first, table] => match self.introspection(first) {
                Ok(source) => (vec![source], None, table),
                Err(_) => (self.sources.values().collect(), Some(*first), table),
            },
            [source, schema, table] => (vec![self.introspection(source)?], Some(*schema), table),
            _ => return Err(self.unknown_table(parts).await),
        };
        let (mut found, mut failures) = self.matches(&sources, schema, table).await;
        if found.is_empty() && failures.is_empty() {
            // The table may be newer than the listing.
            sources.iter().for_each(|source| source.forget_listing());
            (found, failures) = self.matches(&sources, schema, table).await;
        }
        match (found.as_slice(), failures.into_iter().next()) {
            ([only], _) => Ok(only.clone()),
            ([], Some(failure)) if sources.len() == 1 => Err(failure),
            ([], Some(failure)) => {
                let unknown = self.unknown_table(parts).await;
                let message = format!("`{}` is in no source that answers; {failure}", parts.join("."));
                let hint = failure.hint.into_iter().chain(unknown.hint).join("; or ");
                Err(Error::new(failure.code, message).with_hint(hint))
            }
            ([], None) => Err(self.unknown_table(parts).await),
            (several, _) => {
                let names = several.iter().map(|table| format!("`{table}`")).join(" or ");
                let message = format!("`{}` fits several tables", parts.join("."));
                Err(Error::new(ErrorCode::AmbiguousName, message).with_hint(format!("write {names}")))
            }
        }
    }

    async fn matches(&self, sources: &[&Arc<Introspection>], schema: Option<&str>, table: &str) -> Matches {
        let visible = |listing: &[TableRef]| -> Vec<TableRef> {
            let found = tables_called(listing, schema, table).into_iter();
            found.filter(|name| !self.hiding.hides_table(name, listing)).cloned().collect()
        };
        let mut listings = FuturesUnordered::new();
        for source in sources {
            listings.push(async move {
                let is_needed = sources.len() == 1;
                (source, if is_needed { source.tables().await } else { source.tables_unless_down().await })
            });
        }
        let mut silent = sources.to_vec();
        let (mut found, mut failures) = (Vec::new(), Vec::new());
        loop {
            let next = if found.is_empty() {
                listings.next().await
            } else {
                tokio::time::timeout(PATIENCE_WITH_OTHERS, listings.next()).await.unwrap_or(None)
            };
            let Some((source, listing)) = next else { break };
            silent.retain(|other| !Arc::ptr_eq(other, source));
            match listing {
                Ok(listing) => found.extend(visible(&listing)),
                Err(error) => {
                    // A name that was ambiguous does not change its meaning because a store is down.
                    found.extend(source.known_tables().iter().flat_map(|listing| visible(listing)));
                    failures.push(error);
                }
            }
        }
        for source in silent {
            source.note_stall();
            found.extend(source.known_tables().iter().flat_map(|listing| visible(listing)));
        }
        found.sort();
        (found, failures)
    }

    async fn unknown_table(&self, parts: &[&str]) -> Error {
        let known = match parts.first().and_then(|first| self.introspection(first).ok()) {
            Some(source) if parts.len() > 1 => {
                self.hiding.visible(&source.known_tables().unwrap_or_default())
            }
            _ => self.tables().await.tables,
        };
        self.no_table(&parts.join("."), &known)
    }
}
