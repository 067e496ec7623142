//! Which of Quern's types each PostgreSQL type becomes, and the SQL that makes it so.

use quern_core::{Collation, ColumnSchema, DataType};

use crate::decimal::decimal_type;

/// A type's name as `columns.sql` writes it, taken apart.
pub(super) struct NativeType<'a> {
    /// Without modifiers, so `time(3) with time zone` is `time with time zone`.
    base: String,
    modifiers: &'a str,
    dimensions: usize,
    /// Empty for the database's own.
    collation: &'a str,
    pub(super) is_utf8: bool,
}

/// What a column's values need beyond what its type says.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) whole_digits: u32,
    pub(super) scale: u32,
    /// It holds a NaN, an array of arrays or an endless interval.
    pub(super) is_irregular: bool,
}

impl<'a> NativeType<'a> {
    pub(super) fn parse(written: &'a str) -> Self {
        let (name, encoding) = written.split_once(" ENCODING ").unwrap_or((written, ""));
        let (name, collation) = name.split_once(" COLLATE ").unwrap_or((name, ""));
        let item = name.trim_end_matches("[]");
        let (head, rest) = item.split_once('(').unwrap_or((item, ")"));
        let (modifiers, tail) = rest.split_once(')').unwrap_or((rest, ""));
        Self {
            base: format!("{head}{tail}"),
            modifiers,
            dimensions: (name.len() - item.len()) / 2,
            collation,
            is_utf8: encoding.is_empty(),
        }
    }

    /// Its collation can take different texts for equal.
    fn is_loosely_collated(&self) -> bool {
        self.collation.ends_with(" LOOSELY")
    }

    /// PostgreSQL will not choose between two collations that columns declare, even for equality.
    pub(super) fn clashes_with(&self, other: &NativeType<'_>) -> bool {
        let is_declared = |it: &NativeType<'_>| !it.collation.is_empty() && !it.is_loosely_collated();
        is_declared(self) && is_declared(other) && self.collation != other.collation
    }

    pub(super) fn is_array(&self) -> bool {
        self.dimensions > 0
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.base == "numeric" || self.base == "money"
    }

    pub(super) fn is_interval(&self) -> bool {
        self.base.split(' ').next() == Some("interval")
    }

    pub(super) fn declared_decimal(&self) -> Option<DataType> {
        let (precision, scale) = self.modifiers.split_once(',')?;
        let (precision, scale) = (precision.parse().ok()?, scale.parse().ok()?);
        (precision <= 38 && scale <= precision).then_some(DataType::Decimal { precision, scale })
    }

    /// The schema that holds PostGIS, with its dot, if this is one of its types.
    fn postgis_schema(&self) -> Option<&str> {
        let schema = self.base.strip_suffix("geometry").or_else(|| self.base.strip_suffix("geography"))?;
        (schema.is_empty() || schema.ends_with('.')).then_some(schema)
    }

    /// Off the search path its name has a schema, and `=` does not find its operator.
    pub(super) fn is_citext_with_operators(&self) -> bool {
        self.base == "citext"
    }

    /// For a column that is read as text, and is no enum.
    fn collation(&self, extent: Extent) -> Collation {
        if self.is_numeric() {
            Collation::Digits(
                Some(self.finite_type(extent)).filter(DataType::is_numeric).unwrap_or(DataType::Double),
            )
        } else if self.is_interval() {
            Collation::Parsed(DataType::Interval)
        } else if self.base.rsplit('.').next() == Some("citext") && !self.is_array() {
            Collation::Caseless
        } else {
            Collation::Bytes
        }
    }

    fn finite_type(&self, extent: Extent) -> DataType {
        self.declared_decimal().unwrap_or_else(|| decimal_type(extent.whole_digits, extent.scale))
    }

    pub(super) fn data_type(&self, extent: Extent) -> DataType {
        let is_document = self.base.split(' ').next() == Some("record") || self.base.ends_with("hstore");
        let is_odd_array = self.dimensions > 1 || extent.is_irregular || self.postgis_schema().is_some();
        if is_document || (self.is_array() && is_odd_array) {
            return DataType::Json;
        }
        let item = match self.base.as_str() {
            _ if extent.is_irregular => DataType::Text,
            _ if self.is_numeric() => self.finite_type(extent),
            _ if self.is_interval() => DataType::Interval,
            "boolean" => DataType::Boolean,
            "smallint" | "integer" | "bigint" | "oid" => DataType::Integer,
            "real" | "double precision" => DataType::Double,
            "bytea" => DataType::Bytes,
            "uuid" => DataType::Uuid,
            "json" | "jsonb" => DataType::Json,
            "date" => DataType::Date,
            "time without time zone" => DataType::Time,
            "timestamp without time zone" => DataType::Timestamp,
            "timestamp with time zone" => DataType::TimestampTz,
            _ => DataType::Text,
        };
        if self.is_array() { DataType::List(Box::new(item)) } else { item }
    }
}

/// An enum's labels are known by now.
pub(super) fn settle_type(column: &mut ColumnSchema, extent: Extent) {
    let native = NativeType::parse(&column.native_type);
    column.data_type = native.data_type(extent);
    let is_text =
        column.data_type == DataType::Text || column.data_type == DataType::List(Box::new(DataType::Text));
    match column.collation {
        _ if !is_text => column.collation = Collation::Bytes,
        Collation::Bytes => column.collation = native.collation(extent),
        _ => {}
    }
}

/// The expression whose binary form is that of the column's type in Quern.
pub(super) fn read(column: &ColumnSchema, sql: &str) -> String {
    let native = NativeType::parse(&column.native_type);
    let (item, brackets) = match &column.data_type {
        DataType::List(item) => (&**item, "[]"),
        scalar => (scalar, ""),
    };
    let cast = |sql: &str, to: &str| format!("CAST({sql} AS {to}{brackets})");
    match (item, native.base.as_str()) {
        (DataType::Json, "json" | "jsonb") if native.dimensions == brackets.len() / 2 => sql.to_owned(),
        (DataType::Json, _) => format!("to_jsonb({sql})"),
        (DataType::Text, _) if native.is_loosely_collated() => {
            format!("({} COLLATE \"C\")", cast(sql, "text"))
        }
        (DataType::Text, "text" | "character varying") => sql.to_owned(),
        (DataType::Text, "money") => cast(&cast(sql, "numeric"), "text"),
        // DuckDB reads no plus sign in an interval.
        (DataType::Text, _) if native.is_interval() => format!("replace({}, '+', '')", cast(sql, "text")),
        // A cast would add `/32` to every address.
        (DataType::Text, "inet") if !native.is_array() => format!("abbrev({sql})"),
        (DataType::Text, _) => match native.postgis_schema() {
            Some(schema) => format!("{schema}ST_AsText({sql}, 24)"),
            None => cast(sql, "text"),
        },
        // Through text, 0.1 stays 0.1.
        (DataType::Double, "real") => cast(&cast(sql, "text"), "float8"),
        (DataType::Decimal { .. }, "money") => cast(sql, "numeric"),
        (DataType::Integer, "oid") => cast(sql, "bigint"),
        _ => sql.to_owned(),
    }
}
