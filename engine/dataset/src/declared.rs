//! Applies a dataset's declarations to a stored table.

use std::sync::Arc;

use itertools::Itertools;
use quern_config::datasets::{ColumnSettings, DeclaredType, MeasureSettings};
use quern_config::{DatasetSettings, PluginUse};
use quern_core::{Collation, ColumnSchema, DataType, Error, ErrorCode, Result, TableRef, TableSchema};
use quern_host::Plugins;

use crate::hiding::takes_out;
use crate::path::{after_table, called, split_name};
use crate::table::descend;
use crate::{Column, Derivation, Table};

/// Wide enough for money and measurements, and it leaves room for their sums.
const DECLARED_DECIMAL: DataType = DataType::Decimal { precision: 38, scale: 10 };

pub(crate) struct Declared {
    pub(crate) table: Arc<Table>,
    /// By key under `columns`. A mistaken declaration is left out of the table.
    pub(crate) mistakes: Vec<(String, Error)>,
}

/// Blocks, because an extractor is asked for its type.
pub(crate) fn apply(
    settings: &DatasetSettings,
    stored: Arc<TableSchema>,
    listing: &[TableRef],
    hidden: &[Vec<String>],
    plugins: &Plugins,
) -> Declared {
    let within = |name: &str| after_table(&split_name(name), &stored.name, listing).map(<[String]>::to_vec);
    let about = settings.tables.iter().find(|(name, _)| within(name).is_some_and(|rest| rest.is_empty()));
    let mut about = about.map(|(_, about)| about.clone()).unwrap_or_default();

    let mut columns: Vec<Column> = stored.columns.iter().map(Column::from).collect();
    let mut mistakes = Vec::new();
    for (key, declared) in &settings.columns {
        let Some(path) = within(key).filter(|path| !path.is_empty()) else { continue };
        match declare(&path.join("."), declared, &stored, plugins) {
            Ok(column) => match columns.iter_mut().find(|known| known.name == column.name) {
                Some(known) => *known = column,
                None => columns.push(column),
            },
            Err(error) => mistakes.push((key.clone(), error)),
        }
    }
    for (_, notes) in settings.notes.iter().filter(|(name, _)| within(name).is_some_and(|it| it.is_empty())) {
        crate::notes::add(notes, &mut about, &mut columns, &stored);
    }
    let is_hidden = |name: &str| hidden.iter().any(|path| takes_out(path, name));
    columns.retain(|column| !is_hidden(&column.name));
    for column in &mut columns {
        column.unit_column.take_if(|unit| is_hidden(unit));
    }

    // A key that is read through a derivation or merged values may repeat.
    let holds = |key: &[String]| {
        key.iter().all(|part| columns.iter().any(|column| column.name == *part && column.is_plain()))
    };
    let exact = |name: String| stored.column(&name).map_or(name, |column| column.name.clone());
    let table = Table {
        name: stored.name.clone(),
        primary_key: Some(stored.primary_key.clone()).filter(|key| holds(key)).unwrap_or_default(),
        unique_keys: stored.unique_keys.iter().filter(|key| holds(key)).cloned().collect(),
        estimated_rows: stored.estimated_rows,
        description: about.description.or_else(|| stored.comment.clone()),
        synonyms: about.synonyms,
        label: about.label.0.into_iter().filter(|name| !is_hidden(name)).map(exact).collect(),
        date: about.date.filter(|name| !is_hidden(name)).map(exact),
        exclude_from_averages: about.exclude_from_averages,
        measures: about.measures.map(|it| MeasureSettings { name: exact(it.name), value: exact(it.value) }),
        columns,
        stored,
    };
    Declared { table: Arc::new(table), mistakes }
}

fn declare(name: &str, declared: &ColumnSettings, stored: &TableSchema, plugins: &Plugins) -> Result<Column> {
    let mut column = match (&declared.extract, stored.column(name)) {
        (None, Some(plain)) => Column::from(plain),
        // A dotted name lifts a field out of its document.
        (None, None) => derived(name, name, stored).map_err(|error| {
            let hint = error.hint.iter().map(|hint| format!("{hint} ")).collect::<String>();
            error.with_hint(format!("{hint}(a new column needs `extract`)"))
        })?,
        (Some(extract), replaced) => {
            let mut column = derived(replaced.map_or(name, |old| &old.name), &extract.from, stored)?;
            let extractor = extract.plugin_use();
            (column.data_type, column.collation) = (plugins.extracted_type(&extractor)?, Collation::Bytes);
            column.derivation.iter_mut().for_each(|how| how.extractors.push(extractor.clone()));
            column
        }
    };
    if let Some(wanted) = declared.declared_type {
        retype(&mut column, wanted);
    }
    column.description = declared.description.clone().or(column.description);
    column.synonyms.clone_from(&declared.synonyms);
    column.unit = declared.unit.clone().or(column.unit);
    column.values = declared.values.iter().map(|(value, names)| (value.clone(), names.0.clone())).collect();
    if let Collation::Declared(labels) = &column.collation {
        let read_as = |label: &String| {
            let merged = column.values.iter().find(|(_, names)| names.contains(label));
            merged.filter(|_| !column.values.contains_key(label)).map_or(label, |(value, _)| value).clone()
        };
        column.collation = Collation::Declared(labels.iter().map(read_as).unique().collect());
    }
    if let Some(unit_column) = &declared.unit_column {
        column.unit_column =
            Some(stored.column(unit_column).map_or(unit_column, |found| &found.name).clone());
    }
    Ok(column)
}

fn derived(name: &str, from: &str, stored: &TableSchema) -> Result<Column> {
    let path = if stored.column(from).is_some() { vec![from.to_owned()] } else { split_name(from) };
    let found = called(&path[0], stored.columns.iter().collect(), |column| &column.name).pop();
    let source = found.ok_or_else(|| {
        Error::new(ErrorCode::UnknownColumn, format!("{} has no stored column `{}`", stored.name, path[0]))
            .suggesting(&path[0], stored.columns.iter().map(|column| &column.name))
    })?;
    let (fields, data_type) = descend(&source.data_type, &path[1..])
        .map_err(|error| error.within(stored.name.column(&source.name)))?;
    let collation = fields.iter().fold(&source.collation, |outer, field| outer.of_field(field)).clone();
    let derivation = Derivation { from: source.name.clone(), fields, extractors: Vec::new() };
    let plain = Column::from(&ColumnSchema::new(name, data_type));
    Ok(Column { derivation: Some(derivation), collation, ..plain })
}

fn retype(column: &mut Column, wanted: DeclaredType) {
    let parser = |plugin: &str, result: &str| {
        let options = [("as".to_owned(), result.into())].into_iter().collect();
        Some(PluginUse { plugin: plugin.to_owned(), options })
    };
    let (parser, data_type) = match wanted {
        DeclaredType::Text => (None, DataType::Text),
        DeclaredType::Boolean => (parser("literal", "boolean"), DataType::Boolean),
        DeclaredType::Integer => (parser("number", "integer"), DataType::Integer),
        DeclaredType::Decimal => (parser("number", "text"), DECLARED_DECIMAL),
        DeclaredType::Double | DeclaredType::Number | DeclaredType::Float => {
            (parser("number", "double"), DataType::Double)
        }
        DeclaredType::Date => (parser("date", "date"), DataType::Date),
        DeclaredType::Timestamp => (parser("date", "timestamp"), DataType::Timestamp),
        DeclaredType::Duration => (Some(PluginUse::named("duration")), DataType::Double),
        DeclaredType::List => (parser("literal", "list"), DataType::List(Box::new(DataType::Text))),
        DeclaredType::Json => (parser("literal", "json"), DataType::Json),
    };
    let held = &column.data_type;
    let is_already = match wanted {
        DeclaredType::Decimal => matches!(held, DataType::Decimal { .. }),
        DeclaredType::Duration => *held == DataType::Interval || held.is_numeric(),
        DeclaredType::List => matches!(held, DataType::List(_)),
        DeclaredType::Json => matches!(held, DataType::Json | DataType::Struct(_)),
        _ => data_type == *held && column.collation == Collation::Bytes,
    };
    if is_already {
        return;
    }
    // A fraction goes through the parser, which reports it, where a cast to an integer would round it.
    let is_widened = held.is_numeric()
        && (data_type.is_numeric() || wanted == DeclaredType::Boolean)
        && wanted != DeclaredType::Integer;
    let casts_directly = is_widened || (data_type.is_date_like() && held.is_date_like());
    if wanted == DeclaredType::Duration {
        column.unit = Some("s".to_owned());
    }
    (column.data_type, column.collation, column.nullable) = (data_type, Collation::Bytes, true);
    let own = Derivation { from: column.name.clone(), fields: Vec::new(), extractors: Vec::new() };
    column.derivation.get_or_insert(own).extractors.extend(parser.filter(|_| !casts_directly));
}
