//! Looking at tables, and at how they join.

use quern_core::Result;
use quern_core::wording::clipped;
use quern_dataset::{JoinMeasure, split_name};
use quern_query::Query;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::{LookUp, Tool, Toolbox, abridged};
use crate::schema_text::{
    DESCRIBED_WHOLE, DISCOVERED_AMONG, fields, link_text, links_text, nearest_tables, tables_text,
};
use crate::sql_text::dotted;

const MOST_TABLES: usize = 10;
const SAMPLE_ROWS: usize = 3;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SearchSchema {
    /// Words that a table or its columns might be called by.
    pub query: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct FoundTables {
    /// Each with its columns, the best first.
    pub tables: Vec<String>,
    pub links: Vec<String>,
    /// How many tables the dataset has.
    pub table_count: usize,
}

impl Tool for SearchSchema {
    const NAME: &'static str = "search_schema";
    const DESCRIPTION: &'static str = "Finds the tables whose names, columns or descriptions fit some words.";
}

impl LookUp for SearchSchema {
    type Output = FoundTables;

    async fn run(self, toolbox: &Toolbox<'_>) -> Result<FoundTables> {
        let dataset = toolbox.dataset;
        let table_count = dataset.tables().await.tables.len();
        let mut found =
            nearest_tables(dataset, &self.query, MOST_TABLES, table_count <= DESCRIBED_WHOLE).await;
        if found.is_empty() && table_count > DESCRIBED_WHOLE {
            found = nearest_tables(dataset, &self.query, MOST_TABLES, true).await;
        }
        let tables = found.iter().map(|table| {
            let columns = table.columns.iter().filter(|column| !column.is_lineage).flat_map(fields);
            let columns: Vec<String> =
                columns.map(|(path, data_type)| format!("{} {data_type}", dotted(&path))).collect();
            format!("{}({})", dotted(table.name.parts()), clipped(&columns.join(", "), 1_200))
        });
        Ok(FoundTables { tables: tables.collect(), links: links_text(dataset, &found, &[]), table_count })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DescribeTable {
    /// `source.table`.
    table: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Described {
    /// A line for the table, then one for each column with its type, nulls, range or common values.
    profile: Vec<String>,
    links: Vec<String>,
    /// The first rows, with long texts cut.
    sample: Vec<Map<String, Json>>,
}

impl Tool for DescribeTable {
    const NAME: &'static str = "describe_table";
    const DESCRIPTION: &'static str = "Gives a table's columns with their types, nulls, ranges and common values, its links, and a few rows.";
}

impl LookUp for DescribeTable {
    type Output = Described;

    async fn run(self, toolbox: &Toolbox<'_>) -> Result<Described> {
        let Toolbox { dataset, engine, request, shows_values, .. } = *toolbox;
        let table = dataset.resolve(&split_name(&self.table)).await?;
        let text = tables_text(dataset, std::slice::from_ref(&table), shows_values, request).await.concat();
        let table_count = dataset.tables().await.tables.len();
        let mut links = if table_count <= DESCRIBED_WHOLE {
            dataset.links().await
        } else {
            dataset.links_among(std::slice::from_ref(&table))?
        };
        if table_count <= DISCOVERED_AMONG {
            links.extend(dataset.discovered_links(&request.untraced()).await.0);
        }
        let links = links.iter().filter(|link| link.from.table == table.name || link.to.table == table.name);
        let links = links.map(link_text).collect();
        let mut sample = Vec::new();
        if shows_values {
            let first = Query {
                checks: false,
                ..Query::new(format!("FROM {} LIMIT {SAMPLE_ROWS}", table.name.sql()))
            };
            let output = engine.run(dataset, first, request).await?;
            let names = || output.columns.iter().map(|column| column.name.clone());
            let named = |row: &Vec<Json>| names().zip(row.iter().map(|cell| abridged(cell, 300))).collect();
            sample = output.rows.iter().map(named).collect();
        }
        Ok(Described { profile: text.lines().map(|line| line.trim().to_owned()).collect(), links, sample })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MeasureJoin {
    /// The referring column, as `source.table.column`.
    from: String,
    /// The column that it refers to.
    to: String,
}

impl Tool for MeasureJoin {
    const NAME: &'static str = "measure_join";
    const DESCRIPTION: &'static str = "Counts how many keys of one column are in another: as stored (`raw`), and under the normalisers that match the most (`best`).";
}

impl LookUp for MeasureJoin {
    type Output = JoinMeasure;

    async fn run(self, toolbox: &Toolbox<'_>) -> Result<JoinMeasure> {
        let dataset = toolbox.dataset;
        let (from, to) = (dataset.resolve_column(&self.from).await?, dataset.resolve_column(&self.to).await?);
        let mut measure = dataset.measure_join(&from, &to, toolbox.request).await?;
        if !toolbox.shows_values {
            measure.raw.unmatched.clear();
            measure.best.unmatched.clear();
        }
        Ok(measure)
    }
}
