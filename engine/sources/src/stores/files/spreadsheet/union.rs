//! Stacks the tables of several files by column name.

use std::path::Path;
use std::sync::Arc;

use arrow::array::{ArrayRef, Int64Array, StringArray, new_null_array};
use arrow::compute::cast;
use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::{Collation, ColumnSchema, DataType, Error, Result, TableRef, Value};
use quern_sheets::SheetTable;

use super::main_table::{self, StackedFile};
use super::mismatch;
use crate::arrow_type;
use crate::operand::LARGEST_EXACT_INTEGER;
use crate::stores::files::{column_note, lacking_note, partition_values};

const MOST_NAMED: usize = 12;

/// The main table of each file goes into the table `name`, and its totals beside it. Further sheets and
/// blocks are stacked with their namesakes in the other files.
pub(super) fn stack(name: &str, files: Vec<StackedFile>) -> Result<Vec<SheetTable>> {
    let totals = |name: &str| format!("{name}{}", TableRef::TOTALS_SUFFIX);
    mismatch::require_one_header(name, &files)?;
    let mut stacks: IndexMap<String, Vec<(String, SheetTable)>> =
        IndexMap::from([(name.to_owned(), Vec::new())]);
    let mut apart = Vec::new();
    for (chosen, file) in main_table::choose(&files)?.into_iter().zip(files) {
        let chosen = chosen.into_iter().map(|at| file.tables[at].name.clone()).collect_vec();
        for mut table in file.tables {
            add_partition(&mut table, &file.shown);
            let place = [&file.shown].into_iter().chain(&table.sheet).join(", ");
            let is_totals = table.name.ends_with(TableRef::TOTALS_SUFFIX);
            let rank = chosen.iter().position(|main| *main == table.name || totals(main) == table.name);
            if rank.is_some() {
                let main = if is_totals { totals(name) } else { name.to_owned() };
                stacks.entry(main).or_default().push((place.clone(), table.clone()));
            }
            let own = match table.name_in_file.as_deref() {
                _ if rank == Some(0) => continue,
                None => table.name.clone(),
                Some(rest @ ("" | TableRef::TOTALS_SUFFIX)) => format!("{name}_1{rest}"),
                Some(rest) => format!("{name}{rest}"),
            };
            apart.extend((rank.is_none() && !is_totals && own != name).then(|| format!("`{own}`")));
            stacks.entry(own).or_default().push((place, table));
        }
    }
    let main = &mut stacks[0];
    let sheets =
        main.iter().flat_map(|(_, part)| &part.sheet).unique().map(|it| format!("`{it}`")).collect_vec();
    if let Some((_, first)) = main.first_mut() {
        if sheets.len() > 1 || (sheets.len() == 1 && !apart.is_empty()) {
            first.notes.push(format!("{name} holds the rows of these sheets: {}", some_of(&sheets)).into());
        }
        if !apart.is_empty() {
            first.notes.push(format!("{name} lacks the files' other tables: {}", some_of(&apart)).into());
        }
    }
    stacks.retain(|_, parts| !parts.is_empty());
    stacks.into_iter().map(|(name, parts)| stacked(name, parts)).collect()
}

fn some_of(names: &[String]) -> String {
    let mut names = names.iter().unique();
    names.by_ref().take(MOST_NAMED).join(", ") + names.next().map_or("", |_| ", …")
}

/// Gives the rows the columns of their file's folders that they lack.
fn add_partition(table: &mut SheetTable, file: &str) {
    for (key, value) in partition_values(Path::new(file)) {
        if table.columns.iter().any(|column| column.name.to_lowercase() == key.to_lowercase()) {
            continue;
        }
        let data_type = if matches!(value, Value::Integer(_)) { DataType::Integer } else { DataType::Text };
        for batch in &mut table.batches {
            let rows = batch[0].len();
            batch.push(match &value {
                Value::Null => new_null_array(&arrow_type(&data_type), rows),
                Value::Integer(number) => Arc::new(Int64Array::from_value(*number, rows)),
                text => Arc::new(StringArray::new_repeated(text.to_string(), rows)),
            });
        }
        table.columns.push(ColumnSchema::new(key, data_type));
    }
}

pub(super) fn stacked(name: String, parts: Vec<(String, SheetTable)>) -> Result<SheetTable> {
    let measured = parts.iter().flat_map(|(_, part)| &part.scales).map(|(column, _)| column).unique();
    let mixed = measured.filter_map(|it| Some((it.clone(), mismatch::of_units(it, &parts)?))).collect_vec();
    let parts = parts.into_iter().map(|(_, part)| part).collect_vec();
    let mut columns: IndexMap<String, ColumnSchema> = IndexMap::new();
    let mut notes = Vec::new();
    let what = if parts.iter().any(|part| part.sheet.is_some()) { "sheets" } else { "files" };
    for column in parts.iter().flat_map(|part| &part.columns) {
        columns.entry(column.name.to_lowercase()).or_insert_with(|| column.clone());
    }
    columns.sort_by_key(|_, column| column.is_lineage);
    let place =
        |part: &SheetTable, key: &str| part.columns.iter().position(|it| it.name.to_lowercase() == key);
    let places_in = |part| columns.keys().map(|key| place(part, key)).collect_vec();
    let places = parts.iter().map(places_in).collect_vec();
    for (index, column) in columns.values_mut().enumerate() {
        let found = || parts.iter().zip(&places).filter_map(|(part, places)| Some((part, places[index]?)));
        // A column with no value in one file says nothing about its type.
        let filled = found()
            .filter(|(part, at)| part.batches.iter().any(|batch| batch[*at].null_count() < batch[*at].len()));
        let filled: Vec<&ColumnSchema> = filled.map(|(part, at)| &part.columns[at]).collect();
        let types: Vec<&DataType> =
            filled.iter().map(|own| own.collation.value_type().unwrap_or(&own.data_type)).collect();
        let shared =
            types.iter().copied().cloned().reduce(widest).unwrap_or_else(|| column.data_type.clone());
        let arrays = || found().flat_map(|(part, at)| part.batches.iter().map(move |batch| &batch[at]));
        if shared == DataType::Text && types.iter().any(|own| **own != DataType::Text) {
            let text = format!("the {what} hold different types, so it is text; set its `type`");
            notes.push(column_note(&name, &column.name, &text));
        }
        notes.extend(lacking_note(&name, &column.name, found().count(), parts.len(), what));
        let has_numbers_among_words = types.iter().any(|own| own.is_numeric())
            && types.iter().all(|own| own.is_numeric() || **own == DataType::Text);
        let (data_type, collation) = match shared {
            DataType::Text if has_numbers_among_words && !arrays().any(holds_codes) => {
                (DataType::Text, Collation::Digits(DataType::Double))
            }
            DataType::Text => (DataType::Text, Collation::Bytes),
            DataType::Double if arrays().any(outgrows_a_double) => {
                (DataType::Text, Collation::Digits(shared))
            }
            _ if filled.iter().any(|own| own.data_type == DataType::Text) => {
                (DataType::Text, Collation::Parsed(shared))
            }
            _ => (shared, Collation::Bytes),
        };
        *column = ColumnSchema {
            is_lineage: column.is_lineage,
            collation,
            ..ColumnSchema::new(&column.name, data_type)
        };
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
    let description = format!("The rows of {} {what}, stacked by column name", parts.len());
    Ok(SheetTable {
        name,
        name_in_file: None,
        sheet: None,
        has_header: true,
        is_summary: false,
        description,
        columns: columns.into_values().collect(),
        batches,
        notes: notes.into_iter().unique().collect(),
        refusals: parts.into_iter().flat_map(|part| part.refusals).chain(mixed).collect(),
        scales: Vec::new(),
    })
}

/// `00123` is not the number 123.
fn holds_codes(array: &ArrayRef) -> bool {
    let texts = array.as_any().downcast_ref::<StringArray>();
    texts.into_iter().flatten().flatten().any(|text| matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]))
}

fn outgrows_a_double(array: &ArrayRef) -> bool {
    let integers = array.as_any().downcast_ref::<Int64Array>();
    integers.into_iter().flatten().flatten().any(|number| number.unsigned_abs() > LARGEST_EXACT_INTEGER)
}

fn widest(one: DataType, other: DataType) -> DataType {
    match (one, other) {
        (one, other) if one == other => one,
        (one, other) if one.is_numeric() && other.is_numeric() => DataType::Double,
        (DataType::Date, DataType::Timestamp) | (DataType::Timestamp, DataType::Date) => DataType::Timestamp,
        _ => DataType::Text,
    }
}
