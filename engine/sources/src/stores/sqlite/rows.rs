//! Turns SQLite's rows into Arrow batches, or into JSON for a native query.

use std::borrow::Cow;

use quern_core::{DataType, ErrorCode, Result, TableSchema, Value};
use rusqlite::types::{Value as Stored, ValueRef};

use super::connection::Database;
use super::dialect::Sqlite;
use super::introspect::is_mixed;
use crate::batches::Feed;
use crate::builder::{BatchBuilder, Builder};
use crate::operand::{LARGEST_EXACT_INTEGER, iso_date, iso_timestamp};
use crate::select::{Dialect, Select};
use crate::{Author, NativeRows, Scan, failure};

pub(super) fn send(database: &mut Database, scan: &Scan, sql: &str, feed: &mut Feed) -> Result<()> {
    database.stop_on(feed.stop.clone())?;
    let table = &scan.table.name;
    let mut statement = database.connection.prepare(sql).map_err(|error| match database.error(&error) {
        gone if gone.code == ErrorCode::QueryFailed && !has_columns(database, &scan.table) => {
            failure::schema_change(table, gone.message)
        }
        other => other,
    })?;
    let flag = Select { dialect: &Sqlite, scan }.flags_misfits().then(|| statement.column_count() - 1);
    let output = scan.output()?;
    let mut batch = BatchBuilder::new(&output);
    let mut rows = statement.raw_query();
    while let Some(row) = rows.next().map_err(|error| database.error(&error))? {
        if flag.is_some_and(|flag| matches!(row.get_ref(flag), Ok(ValueRef::Integer(1)))) {
            return Err(failure::schema_change(table, "a column holds a value of another type"));
        }
        let mut bytes = 0;
        for (at, column) in output.iter().enumerate() {
            let value = row.get_ref(at).map_err(|error| database.error(&error))?;
            bytes += value.as_bytes().map_or(8, <[u8]>::len);
            let is_stray_number = matches!(value, ValueRef::Integer(_) | ValueRef::Real(_))
                && column.data_type == DataType::Text
                && !is_mixed(column);
            if is_stray_number || push(&mut batch.columns[at], value, at >= scan.columns.len()).is_none() {
                let cause = format!("`{}` holds a value of type {}", column.name, value.data_type());
                return Err(failure::schema_change(table, cause));
            }
        }
        if batch.end_row(bytes) {
            database.confirm()?;
            feed.blocking_send(batch.take()?)?;
        }
    }
    database.confirm()?;
    feed.blocking_send(batch.take()?)
}

/// SQLite has no code of its own for a table or a column that is missing.
fn has_columns(database: &Database, table: &TableSchema) -> bool {
    database
        .connection
        .prepare(&format!("SELECT * FROM {}", Sqlite.relation(table)))
        .is_ok_and(|all| table.columns.iter().all(|column| all.column_index(&column.name).is_ok()))
}

/// `None` when the value does not fit.
fn push(builder: &mut Builder, value: ValueRef<'_>, is_aggregate: bool) -> Option<()> {
    match (builder, value) {
        (builder, ValueRef::Null) => builder.push_null(),
        (Builder::Integer(values), ValueRef::Integer(number)) => values.append_value(number),
        (Builder::Double(values), ValueRef::Real(number)) => values.append_value(number),
        (Builder::Double(values), ValueRef::Integer(number))
            if number.unsigned_abs() <= LARGEST_EXACT_INTEGER =>
        {
            values.append_value(number as f64);
        }
        (Builder::Double(values), ValueRef::Text(b"NaN")) if is_aggregate => values.append_value(f64::NAN),
        (Builder::Decimal { units, .. }, sum) => units.append_value(sum.as_str().ok()?.parse().ok()?),
        (Builder::Boolean(values), ValueRef::Integer(flag @ (0 | 1))) => values.append_value(flag == 1),
        (Builder::Bytes(values), ValueRef::Blob(bytes)) => values.append_value(bytes),
        (Builder::Date(values), text) => values.append_value(iso_date(text.as_str().ok()?)?.to_epoch_days()),
        (Builder::Timestamp(values), text) => {
            values.append_value(iso_timestamp(text.as_str().ok()?)?.and_utc().timestamp_micros());
        }
        (Builder::Text(values), ValueRef::Text(bytes) | ValueRef::Blob(bytes)) => {
            values.append_value(escaped(bytes))
        }
        (Builder::Text(values), ValueRef::Integer(number)) => values.append_value(number.to_string()),
        (Builder::Text(values), ValueRef::Real(number)) => values.append_value(format!("{number:?}")),
        _ => return None,
    }
    Some(())
}

/// Writes each byte that is not UTF-8 as `\xNN`, so that it is seen and not lost.
fn escaped(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        let chunks =
            bytes.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()));
        Cow::Owned(chunks.collect())
    })
}

pub(super) fn native(
    database: &mut Database,
    sql: &str,
    params: &[Value],
    author: Author,
    max_rows: usize,
) -> Result<NativeRows> {
    database.authorize(author)?;
    let fail = |error| database.error(&error);
    let mut statement = database.connection.prepare(sql).map_err(fail)?;
    if statement.parameter_count() != params.len() {
        return Err(failure::parameter_count(&database.source, statement.parameter_count(), params.len()));
    }
    for position in 1..=params.len() {
        // SQLite numbers `$2` by where it first appears, and everyone else by its digits.
        let number =
            statement.parameter_name(position).and_then(|name| name.strip_prefix('$')?.parse::<usize>().ok());
        let value = params.get(number.unwrap_or(position).wrapping_sub(1));
        let value = value
            .ok_or_else(|| failure::parameter_count(&database.source, number.unwrap_or(0), params.len()))?;
        statement.raw_bind_parameter(position, bound(value)).map_err(fail)?;
    }
    let names: Vec<String> = statement.column_names().map(str::to_owned).collect();
    let mut types: Vec<Option<DataType>> = vec![None; names.len()];
    let (mut rows, mut cursor) = (Vec::new(), statement.raw_query());
    while rows.len() <= max_rows
        && let Some(row) = cursor.next().map_err(fail)?
    {
        let mut cells = Vec::new();
        for (at, so_far) in types.iter_mut().enumerate() {
            let (value, data_type) = match row.get_ref(at).map_err(fail)? {
                ValueRef::Null => (Value::Null, None),
                ValueRef::Integer(number) => (Value::Integer(number), Some(DataType::Integer)),
                ValueRef::Real(number) => (Value::Double(number), Some(DataType::Double)),
                ValueRef::Text(bytes) => (Value::Text(escaped(bytes).into_owned()), Some(DataType::Text)),
                ValueRef::Blob(bytes) => (Value::Bytes(bytes.to_vec()), Some(DataType::Bytes)),
            };
            *so_far = match (so_far.take(), data_type) {
                (Some(a), Some(b)) if a != b && a.is_numeric() && b.is_numeric() => Some(DataType::Double),
                (Some(a), Some(b)) if a != b => Some(DataType::Json),
                (a, b) => a.or(b),
            };
            cells.push(value.to_json());
        }
        rows.push(cells);
    }
    let types = types.into_iter().map(|data_type| data_type.unwrap_or(DataType::Text));
    Ok(NativeRows::new(names.into_iter().zip(types), rows, max_rows))
}

/// A list is bound as JSON text, for `json_each`.
fn bound(value: &Value) -> Stored {
    match value {
        Value::Null => Stored::Null,
        Value::Boolean(flag) => Stored::Integer((*flag).into()),
        Value::Integer(number) => Stored::Integer(*number),
        Value::Double(number) => Stored::Real(*number),
        Value::Bytes(bytes) => Stored::Blob(bytes.clone()),
        Value::Timestamp(time) => Stored::Text(time.to_string()),
        other => Stored::Text(other.to_string()),
    }
}
