//! The few tables that a small model is shown, in as few words as will do.

use std::sync::Arc;

use itertools::Itertools;
use quern_dataset::{Dataset, Table};
use quern_planner::FoundValue;

use crate::model::text::tokens;
use crate::schema_text::{DESCRIBED_WHOLE, fields, nearest_tables};

/// A small model reads slowly and chooses badly among many names, whatever its context could hold.
const MOST_TOKENS: usize = 900;
const NEAREST_TABLES: usize = 8;

struct ShownTable {
    label: String,
    columns: Vec<String>,
}

/// Every table when they fit, so that the prompt's prefix is the same for each question.
pub(super) async fn outline(dataset: &Dataset, question: &str, values: &[FoundValue], room: usize) -> String {
    let (room, names) = (room.min(MOST_TOKENS), dataset.tables().await.tables);
    let is_small = names.len() <= DESCRIBED_WHOLE;
    if is_small {
        let whole = text(&shown(&dataset.describe(&names).await.tables));
        if tokens(&whole) <= room {
            return whole;
        }
    }
    let holders =
        names.iter().filter(|name| values.iter().any(|found| found.column.starts_with(&format!("{name}."))));
    let mut tables = dataset.describe(&holders.cloned().collect_vec()).await.tables;
    tables.extend(nearest_tables(dataset, question, NEAREST_TABLES, is_small).await);
    let mut nearest = shown(&tables.into_iter().unique_by(|table| table.name.clone()).collect_vec());
    while tokens(&text(&nearest)) > room {
        match &mut nearest[..] {
            [only] if only.columns.len() > 1 => drop(only.columns.pop()),
            _ => drop(nearest.pop()),
        }
    }
    text(&nearest)
}

fn shown(tables: &[Arc<Table>]) -> Vec<ShownTable> {
    let each = tables.iter().map(|table| {
        let namesakes =
            tables.iter().filter(|other| other.name.table.eq_ignore_ascii_case(&table.name.table));
        let label = if namesakes.count() == 1 { table.name.table.clone() } else { table.name.to_string() };
        let columns = table.columns.iter().filter(|column| !column.is_lineage).flat_map(fields);
        ShownTable { label, columns: columns.map(|(path, _)| path.join(".")).collect() }
    });
    each.collect()
}

fn text(tables: &[ShownTable]) -> String {
    tables.iter().map(|table| format!("{}({})", table.label, table.columns.join(", "))).join("\n")
}
