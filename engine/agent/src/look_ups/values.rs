//! Finding how the data spells a value, and where.

use std::sync::Arc;

use futures::future::try_join_all;
use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::names::{quote_identifier, quote_text};
use quern_core::wording::clipped;
use quern_core::{DataType, Error, Result, Value};
use quern_dataset::{Table, split_name};
use quern_query::Query;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{LookUp, Tool, Toolbox};
use crate::schema_text::fields;
use crate::sql_text::dotted;

/// Each is read whole.
const MOST_TABLES: usize = 12;
const VALUES_OF_ONE_COLUMN: usize = 25;
const VALUES_OF_EACH_COLUMN: usize = 4;
/// Of a long text, this many characters are shown on either side of the match.
const SURROUNDINGS: usize = 70;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FindValues {
    /// Matched anywhere in a value, in any case, or by near spelling. Leave it out for a column's commonest values.
    pub text: String,
    /// `source.table.column`, or `source.table` for all its text columns. Leave it out to search a small dataset whole.
    pub within: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct FoundValues {
    pub columns: Vec<ColumnValues>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ColumnValues {
    pub column: String,
    /// In all, whether or not their values are listed.
    pub rows_containing_text: u64,
    /// The nearest first. A long text is cut to the part round the match, and marked with `…`.
    pub values: Vec<CountedValue>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct CountedValue {
    pub value: String,
    pub rows: u64,
}

impl Tool for FindValues {
    const NAME: &'static str = "find_values";
    const DESCRIPTION: &'static str =
        "Finds which columns hold some text and how they spell it, with row counts.";
}

impl LookUp for FindValues {
    type Output = FoundValues;

    async fn run(self, toolbox: &Toolbox<'_>) -> Result<FoundValues> {
        toolbox.require_values()?;
        let places = self.places(toolbox).await?;
        let is_one_column = places.iter().flat_map(|(_, paths)| paths).count() == 1;
        let most = if is_one_column { VALUES_OF_ONE_COLUMN } else { VALUES_OF_EACH_COLUMN };
        let mut searches = Vec::new();
        for (table, paths) in places.iter().filter(|(_, paths)| !paths.is_empty()) {
            searches.push(self.search(toolbox, table, paths, most));
        }
        Ok(FoundValues { columns: try_join_all(searches).await?.into_iter().flatten().collect() })
    }
}

impl FindValues {
    /// The tables to read, each with the paths of its columns to search.
    async fn places(&self, toolbox: &Toolbox<'_>) -> Result<Vec<(Arc<Table>, Vec<Vec<String>>)>> {
        let dataset = toolbox.dataset;
        let with_texts = |table: Arc<Table>| {
            let all = table.columns.iter().filter(|column| !column.is_lineage).flat_map(fields);
            let texts = all.filter(|(_, data_type)| {
                matches!(data_type, DataType::Text | DataType::Json | DataType::List(_))
            });
            let paths = texts.map(|(path, _)| path).collect();
            (table, paths)
        };
        if self.within.is_empty() {
            let listing = dataset.tables().await;
            if listing.tables.len() > MOST_TABLES || self.text.is_empty() {
                return Err(Error::invalid("that would read too much of the dataset")
                    .with_hint("give `within` a table or a column"));
            }
            let described = dataset.describe(&listing.tables).await;
            // A store that was not searched must not pass for one that lacks the value.
            return match listing.unavailable.into_iter().chain(described.unavailable).next() {
                Some(error) => Err(error),
                None => Ok(described.tables.into_iter().map(with_texts).collect()),
            };
        }
        if let Ok(table) = dataset.resolve(&split_name(&self.within)).await {
            return Ok(vec![with_texts(table)]);
        }
        let column = dataset.resolve_column(&self.within).await?;
        let table = dataset.table(&column.table).await?;
        let is_whole = table.column(&column.column).is_some();
        let path = if is_whole {
            vec![column.column]
        } else {
            column.column.split('.').map(str::to_owned).collect()
        };
        Ok(vec![(table, vec![path])])
    }

    async fn search(
        &self,
        toolbox: &Toolbox<'_>,
        table: &Table,
        paths: &[Vec<String>],
        most: usize,
    ) -> Result<Vec<ColumnValues>> {
        let quoted = |path: &Vec<String>| path.iter().map(|part| quote_identifier(part)).join(".");
        let blanks = [
            ("{names}", paths.iter().map(|path| quote_text(&dotted(path))).join(", ")),
            ("{values}", paths.iter().map(|path| format!("CAST({} AS VARCHAR)", quoted(path))).join(", ")),
            ("{table}", table.name.sql()),
            ("{most}", most.to_string()),
        ];
        // Filled in one pass, since a name may itself look like a blank.
        let filled = |piece: &str| {
            let fill = |(blank, text): &(&str, String)| Some(format!("{}{text}", piece.strip_suffix(blank)?));
            blanks.iter().find_map(fill).unwrap_or_else(|| piece.to_owned())
        };
        let sql: String = include_str!("find_values.sql").split_inclusive('}').map(filled).collect();
        let query = Query {
            checks: false,
            max_rows: Some(paths.len() * most),
            ..Query::new(sql).with_params(vec![Value::Text(self.text.clone())])
        };
        let mut columns: IndexMap<String, ColumnValues> = IndexMap::new();
        let count = |cell: &Json| cell.as_u64().unwrap_or(0);
        for row in toolbox.engine.run(toolbox.dataset, query, toolbox.request).await?.rows {
            let [name, value, rows, found_at, containing] = &row[..] else { continue };
            let [name, value] = [name, value].map(|cell| cell.as_str().unwrap_or_default());
            let column = format!("{}.{name}", dotted(table.name.parts()));
            let entry = columns.entry(column.clone());
            let fresh = ColumnValues { column, rows_containing_text: count(containing), values: Vec::new() };
            let value = excerpt(value, count(found_at) as usize, self.text.chars().count());
            entry.or_insert(fresh).values.push(CountedValue { value, rows: count(rows) });
        }
        Ok(columns.into_values().collect())
    }
}

/// `found_at` counts characters from 1.
fn excerpt(text: &str, found_at: usize, length: usize) -> String {
    let (room, whole) = (length + 2 * SURROUNDINGS, text.chars().count());
    let start = found_at.saturating_sub(SURROUNDINGS + 1).min(whole.saturating_sub(room));
    let rest: String = text.chars().skip(start).collect();
    format!("{}{}", if start > 0 { "…" } else { "" }, clipped(&rest, room))
}
