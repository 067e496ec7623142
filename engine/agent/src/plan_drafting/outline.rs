//! The few tables that a small model is shown, in as few words as will do.

use std::sync::Arc;

use itertools::Itertools;
use quern_core::{ColumnRef, DataType};
use quern_dataset::{Dataset, Table};
use quern_planner::FoundValue;

use crate::model::text::tokens;
use crate::schema_text::{DESCRIBED_WHOLE, fields, nearest_tables};

/// A small model reads slowly and chooses badly among many names, whatever its context could hold.
const MOST_TOKENS: usize = 900;
const NEAREST_TABLES: usize = 8;

pub(super) struct ShownSchema {
    pub tables: Vec<ShownTable>,
}

pub(super) struct ShownTable {
    pub label: String,
    pub table: Arc<Table>,
    pub columns: Vec<ShownColumn>,
}

pub(super) struct ShownColumn {
    pub name: ColumnRef,
    pub data_type: DataType,
    pub synonyms: Vec<String>,
}

impl ShownColumn {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name.column).chain(&self.synonyms).map(String::as_str)
    }
}

impl ShownSchema {
    /// Every table when they fit, so that the prompt's prefix is the same for each question.
    pub(super) async fn new(dataset: &Dataset, question: &str, values: &[FoundValue], room: usize) -> Self {
        let (room, names) = (room.min(MOST_TOKENS), dataset.tables().await.tables);
        let is_small = names.len() <= DESCRIBED_WHOLE;
        if is_small {
            let whole = Self::of(dataset.describe(&names).await.tables);
            if tokens(&whole.text()) <= room {
                return whole;
            }
        }
        let holders = names
            .iter()
            .filter(|name| values.iter().any(|found| found.column.starts_with(&format!("{name}."))));
        let mut tables = dataset.describe(&holders.cloned().collect::<Vec<_>>()).await.tables;
        tables.extend(nearest_tables(dataset, question, NEAREST_TABLES, is_small).await);
        let mut nearest = Self::of(tables.into_iter().unique_by(|table| table.name.clone()).collect());
        while tokens(&nearest.text()) > room {
            match &mut nearest.tables[..] {
                [only] if only.columns.len() > 1 => drop(only.columns.pop()),
                _ => drop(nearest.tables.pop()),
            }
        }
        nearest
    }

    fn of(tables: Vec<Arc<Table>>) -> Self {
        let shown = |table: &Arc<Table>| {
            let is_unique = tables
                .iter()
                .filter(|other| other.name.table.eq_ignore_ascii_case(&table.name.table))
                .count()
                == 1;
            let columns = table.columns.iter().filter(|column| !column.is_lineage).flat_map(|column| {
                fields(column).into_iter().map(|(path, data_type)| ShownColumn {
                    name: table.name.column(path.join(".")),
                    data_type: data_type.clone(),
                    synonyms: column.synonyms.clone(),
                })
            });
            let label = if is_unique { table.name.table.clone() } else { table.name.to_string() };
            ShownTable { label, table: table.clone(), columns: columns.collect() }
        };
        Self { tables: tables.iter().map(shown).collect() }
    }

    pub(super) fn text(&self) -> String {
        let line = |shown: &ShownTable| {
            format!("{}({})", shown.label, shown.columns.iter().map(|column| &column.name.column).join(", "))
        };
        self.tables.iter().map(line).join("\n")
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = (&ShownTable, &ShownColumn)> {
        self.tables.iter().flat_map(|table| table.columns.iter().map(move |column| (table, column)))
    }

    /// The bare name, and the one with its table where several tables have such a column.
    pub(super) fn labels(&self, table: &ShownTable, column: &ShownColumn) -> Vec<String> {
        let bare = &column.name.column;
        let is_shared = self.columns().filter(|(_, other)| other.name.column == *bare).count() > 1;
        std::iter::once(bare.clone()).chain(is_shared.then(|| format!("{}.{bare}", table.label))).collect()
    }
}
