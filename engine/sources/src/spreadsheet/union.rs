//! Stacks the tables of several files by column name.

use arrow::array::{ArrayRef, new_null_array};
use arrow::compute::cast;
use indexmap::IndexMap;
use quern_core::{ColumnSchema, DataType, Error, Result};
use quern_sheets::SheetTable;

use crate::arrow_type;

/// The first table of each file goes into the table named after the source. Further sheets and blocks are
/// stacked with their namesakes in the other files.
pub(super) fn stack(source: &str, tables: Vec<SheetTable>) -> Result<Vec<SheetTable>> {
    let mut stacks: IndexMap<String, Vec<SheetTable>> = IndexMap::new();
    for table in tables {
        let name =
            table.name_in_file.as_ref().map_or_else(|| table.name.clone(), |rest| format!("{source}{rest}"));
        stacks.entry(name).or_default().push(table);
    }
    stacks.into_iter().map(|(name, parts)| stacked(name, parts)).collect()
}

fn stacked(name: String, parts: Vec<SheetTable>) -> Result<SheetTable> {
    let mut columns: IndexMap<String, ColumnSchema> = IndexMap::new();
    let mut notes = Vec::new();
    for column in parts.iter().flat_map(|part| &part.columns) {
        columns.entry(column.name.to_lowercase()).or_insert_with(|| column.clone());
    }
    columns.sort_by_key(|_, column| column.is_lineage);
    let places: Vec<Vec<Option<usize>>> = parts
        .iter()
        .map(|part| {
            columns
                .keys()
                .map(|key| part.columns.iter().position(|column| column.name.to_lowercase() == *key))
                .collect()
        })
        .collect();
    for (index, column) in columns.values_mut().enumerate() {
        let found = || parts.iter().zip(&places).filter_map(|(part, places)| Some((part, places[index]?)));
        // A column with no value in one file says nothing about its type.
        let filled = found()
            .filter(|(part, at)| part.batches.iter().any(|batch| batch[*at].null_count() < batch[*at].len()));
        let types: Vec<&DataType> = filled.map(|(part, at)| &part.columns[at].data_type).collect();
        let shared =
            types.iter().copied().cloned().reduce(widest).unwrap_or_else(|| column.data_type.clone());
        if shared == DataType::Text && types.iter().any(|own| **own != DataType::Text) {
            notes.push(format!(
                "{name}: column `{}`: the files hold different types, so it is text; set its `type`",
                column.name
            ));
        }
        if let lacking @ 1.. = parts.len() - found().count() {
            notes.push(format!(
                "{name}: column `{}`: it is null for the {lacking} of {} files that lack it",
                column.name,
                parts.len()
            ));
        }
        *column = ColumnSchema { is_lineage: column.is_lineage, ..ColumnSchema::new(&column.name, shared) };
    }
    let mut batches = Vec::new();
    for (part, places) in parts.iter().zip(&places) {
        for batch in &part.batches {
            let array = |(column, place): (&ColumnSchema, &Option<usize>)| -> Result<ArrayRef> {
                let wanted = arrow_type(&column.data_type);
                match place.map(|at| &batch[at]).filter(|array| array.null_count() < array.len()) {
                    Some(array) => cast(array, &wanted).map_err(Error::internal),
                    None => Ok(new_null_array(&wanted, batch[0].len())),
                }
            };
            batches.push(columns.values().zip(places).map(array).collect::<Result<_>>()?);
        }
        notes.extend(part.notes.iter().cloned());
    }
    let description = format!("The rows of {} files, stacked by column name", parts.len());
    Ok(SheetTable {
        name,
        name_in_file: None,
        description,
        columns: columns.into_values().collect(),
        batches,
        notes,
    })
}

fn widest(one: DataType, other: DataType) -> DataType {
    match (one, other) {
        (one, other) if one == other => one,
        (one, other) if one.is_numeric() && other.is_numeric() => DataType::Double,
        (DataType::Date, DataType::Timestamp) | (DataType::Timestamp, DataType::Date) => DataType::Timestamp,
        _ => DataType::Text,
    }
}
