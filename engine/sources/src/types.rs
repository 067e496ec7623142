//! How Quern's types travel in Arrow.

use std::sync::Arc;

use arrow::datatypes::{DataType as Arrow, Field, IntervalUnit, Schema, SchemaRef, TimeUnit};
use quern_core::{Collation, ColumnSchema, DataType};

/// The Arrow type that carries a column. UUIDs, JSON and `Other` types travel as their text. Infinite
/// dates and timestamps are the largest value and its negation, as in DuckDB.
pub fn arrow_type(data_type: &DataType) -> Arrow {
    match data_type {
        DataType::Boolean => Arrow::Boolean,
        DataType::Integer => Arrow::Int64,
        DataType::Double => Arrow::Float64,
        DataType::Decimal { precision, scale } => Arrow::Decimal128(*precision, scale.cast_signed()),
        DataType::Text | DataType::Uuid | DataType::Json | DataType::Other(_) => Arrow::Utf8,
        DataType::Bytes => Arrow::Binary,
        DataType::Date => Arrow::Date32,
        DataType::Time => Arrow::Time64(TimeUnit::Microsecond),
        DataType::Timestamp => Arrow::Timestamp(TimeUnit::Microsecond, None),
        DataType::TimestampTz => Arrow::Timestamp(TimeUnit::Microsecond, Some("+00:00".into())),
        DataType::Interval => Arrow::Interval(IntervalUnit::MonthDayNano),
        DataType::List(item) => Arrow::new_list(arrow_type(item), true),
        DataType::Struct(fields) => Arrow::Struct(
            fields.iter().map(|(name, field)| Field::new(name, arrow_type(field), true)).collect(),
        ),
    }
}

pub fn arrow_schema(columns: &[ColumnSchema]) -> SchemaRef {
    let fields = columns.iter().map(|column| Field::new(&column.name, arrow_type(&column.data_type), true));
    Arc::new(Schema::new(fields.collect::<Vec<_>>()))
}

/// The nearest of Quern's types to an Arrow type.
pub(crate) fn data_type_of(arrow: &Arrow) -> DataType {
    match arrow {
        Arrow::Boolean => DataType::Boolean,
        Arrow::UInt64 => DataType::Decimal { precision: 20, scale: 0 },
        integer if integer.is_integer() => DataType::Integer,
        float if float.is_floating() => DataType::Double,
        Arrow::Decimal32(precision, scale)
        | Arrow::Decimal64(precision, scale)
        | Arrow::Decimal128(precision, scale) => {
            DataType::Decimal { precision: *precision, scale: scale.unsigned_abs() }
        }
        Arrow::Binary | Arrow::LargeBinary | Arrow::BinaryView | Arrow::FixedSizeBinary(_) => DataType::Bytes,
        Arrow::Date32 | Arrow::Date64 => DataType::Date,
        Arrow::Time32(_) | Arrow::Time64(_) => DataType::Time,
        Arrow::Timestamp(_, None) => DataType::Timestamp,
        Arrow::Timestamp(_, Some(_)) => DataType::TimestampTz,
        Arrow::Interval(_) | Arrow::Duration(_) => DataType::Interval,
        Arrow::List(item) | Arrow::LargeList(item) | Arrow::FixedSizeList(item, _) => {
            DataType::List(Box::new(data_type_of(item.data_type())))
        }
        Arrow::Struct(fields) => DataType::Struct(
            fields.iter().map(|field| (field.name().clone(), data_type_of(field.data_type()))).collect(),
        ),
        Arrow::Dictionary(_, values) => data_type_of(values),
        Arrow::Map(..) | Arrow::Union(..) => DataType::Json,
        _ => DataType::Text,
    }
}

/// A column of the type that DuckDB's `DESCRIBE` gives.
pub fn duckdb_column(name: impl Into<String>, native_type: String) -> ColumnSchema {
    let labels = native_type.trim_end_matches("[]").strip_prefix("ENUM(").and_then(|it| it.strip_suffix(')'));
    let unquoted = |label: &str| Some(label.strip_prefix('\'')?.strip_suffix('\'')?.replace("''", "'"));
    let labels = labels.and_then(|labels| split_arguments(labels).into_iter().map(unquoted).collect());
    let column = ColumnSchema::new(name, parse_duckdb_type(&native_type));
    ColumnSchema { collation: labels.map_or(Collation::Bytes, Collation::Declared), native_type, ..column }
}

/// Reads a type's name as DuckDB's `DESCRIBE` writes it.
pub fn parse_duckdb_type(name: &str) -> DataType {
    let name = name.trim();
    if let Some((item, _)) = name.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) {
        return DataType::List(Box::new(parse_duckdb_type(item)));
    }
    let (head, arguments) = match name.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
        Some((head, arguments)) => (head, split_arguments(arguments)),
        None => (name, Vec::new()),
    };
    let other = || DataType::Other(name.to_owned());
    match (head.trim().to_uppercase().as_str(), arguments.as_slice()) {
        ("BOOLEAN", _) => DataType::Boolean,
        ("TINYINT" | "SMALLINT" | "INTEGER" | "BIGINT" | "UTINYINT" | "USMALLINT" | "UINTEGER", _) => {
            DataType::Integer
        }
        ("UBIGINT", _) => DataType::Decimal { precision: 20, scale: 0 },
        ("FLOAT" | "DOUBLE", _) => DataType::Double,
        ("DECIMAL", [precision, scale]) => match (precision.parse(), scale.parse()) {
            (Ok(precision), Ok(scale)) => DataType::Decimal { precision, scale },
            _ => other(),
        },
        ("VARCHAR" | "ENUM" | "\"NULL\"" | "NULL", _) => DataType::Text,
        (collated, _) if collated.starts_with("VARCHAR COLLATE") => DataType::Text,
        ("BLOB", _) => DataType::Bytes,
        ("UUID", _) => DataType::Uuid,
        ("DATE", _) => DataType::Date,
        ("TIME", _) => DataType::Time,
        ("TIMESTAMP" | "TIMESTAMP_S" | "TIMESTAMP_MS" | "TIMESTAMP_NS", _) => DataType::Timestamp,
        ("TIMESTAMP WITH TIME ZONE" | "TIMESTAMPTZ", _) => DataType::TimestampTz,
        ("INTERVAL", _) => DataType::Interval,
        ("JSON", _) => DataType::Json,
        ("STRUCT", fields) => fields
            .iter()
            .map(|field| parse_field(field))
            .collect::<Option<_>>()
            .map_or_else(other, DataType::Struct),
        _ => other(),
    }
}

fn parse_field(field: &str) -> Option<(String, DataType)> {
    let Some(quoted) = field.strip_prefix('"') else {
        let (name, data_type) = field.split_once(' ')?;
        return Some((name.to_owned(), parse_duckdb_type(data_type)));
    };
    let mut inside = true;
    let end = quoted.find(|letter| {
        inside ^= letter == '"';
        !inside && letter == ' '
    })?;
    Some((quoted[..end - 1].replace("\"\"", "\""), parse_duckdb_type(&quoted[end..])))
}

/// Splits at the commas outside brackets and quotes.
pub(crate) fn split_arguments(text: &str) -> Vec<&str> {
    let (mut depth, mut quote) = (0_i32, None);
    let is_separator = |letter: char| {
        match (quote, letter) {
            (Some(open), _) if open == letter => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(letter),
            (None, '(') => depth += 1,
            (None, ')') => depth -= 1,
            (None, _) => return letter == ',' && depth == 0,
        }
        false
    };
    text.split(is_separator).map(str::trim).collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    fn any_type(random: &mut StdRng, depth: u8) -> DataType {
        let names = ["a", "b c", "q\"\" ", "x,y", "(", "]", "it's", "é[", "\""];
        match random.random_range(0..if depth == 0 { 4 } else { 7 }) {
            0 => DataType::Integer,
            1 => DataType::Decimal { precision: 12, scale: 3 },
            2 => DataType::TimestampTz,
            3 => DataType::Other("MAP(VARCHAR, INTEGER[])".to_owned()),
            4 => DataType::List(Box::new(any_type(random, depth - 1))),
            _ => DataType::Struct(
                (0..random.random_range(1..4))
                    .map(|_| (names[random.random_range(0..names.len())].into(), any_type(random, depth - 1)))
                    .collect(),
            ),
        }
    }

    #[test]
    fn a_written_type_reads_back() {
        let mut random = StdRng::seed_from_u64(2);
        for _ in 0..2_000 {
            let data_type = any_type(&mut random, 3);
            assert_eq!(parse_duckdb_type(&data_type.to_string()), data_type);
        }
    }
}
