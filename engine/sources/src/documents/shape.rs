//! Infers columns from the values that documents hold.

use std::collections::HashSet;

use indexmap::IndexMap;
use mongodb::bson::error::Result as BsonResult;
use mongodb::bson::spec::BinarySubtype;
use mongodb::bson::{RawBsonRef, RawDocument};
use quern_core::{Collation, ColumnSchema, DataType};

use crate::Scan;
use crate::operand::LARGEST_EXACT_INTEGER;
use crate::tally::{Tally, is_prevalent};

/// Past these, a nested document is a map or a tree, and is read as JSON.
const MOST_NESTED_FIELDS: usize = 256;
const DEEPEST_TYPED: usize = 12;
pub(crate) const MIXED: &str = "mixed: ";

const INT: u16 = 1;
/// Large enough that a sum could overflow.
const LONG: u16 = 1 << 1;
/// Too large for a double.
const HUGE: u16 = 1 << 2;
const DOUBLE: u16 = 1 << 3;
const NAN: u16 = 1 << 4;
const DECIMAL: u16 = 1 << 5;
const STRING: u16 = 1 << 6;
const OBJECT_ID: u16 = 1 << 7;
const BOOL: u16 = 1 << 8;
const DATE: u16 = 1 << 9;
const UUID: u16 = 1 << 10;
const BINARY: u16 = 1 << 11;
const OBJECT: u16 = 1 << 12;
const ARRAY: u16 = 1 << 13;
const OTHER: u16 = 1 << 14;
const INTEGERS: u16 = INT | LONG | HUGE;
/// The kinds that mean no more than their text.
const PLAIN: u16 = STRING | OBJECT_ID | BOOL | UUID | BINARY | OTHER;

const NAMES: [(u16, &str); 12] = [
    (INTEGERS, "integer"),
    (DOUBLE | NAN, "double"),
    (DECIMAL, "decimal"),
    (STRING, "string"),
    (OBJECT_ID, "objectId"),
    (BOOL, "bool"),
    (DATE, "date"),
    (UUID, "uuid"),
    (BINARY, "binData"),
    (OBJECT, "object"),
    (ARRAY, "array"),
    (OTHER, "other"),
];

fn kind(value: RawBsonRef<'_>) -> u16 {
    match value {
        RawBsonRef::Null => 0,
        RawBsonRef::Int32(_) => INT,
        RawBsonRef::Int64(number) if number.unsigned_abs() <= u32::MAX.into() => INT,
        RawBsonRef::Int64(number) if number.unsigned_abs() <= LARGEST_EXACT_INTEGER => LONG,
        RawBsonRef::Int64(_) => HUGE,
        RawBsonRef::Double(number) if number.is_nan() => NAN,
        RawBsonRef::Double(_) => DOUBLE,
        RawBsonRef::Decimal128(_) => DECIMAL,
        RawBsonRef::String(_) => STRING,
        RawBsonRef::ObjectId(_) => OBJECT_ID,
        RawBsonRef::Boolean(_) => BOOL,
        RawBsonRef::DateTime(time) if time.timestamp_millis().checked_mul(1_000).is_some() => DATE,
        RawBsonRef::Binary(binary) if binary.subtype == BinarySubtype::Uuid && binary.bytes.len() == 16 => {
            UUID
        }
        RawBsonRef::Binary(_) => BINARY,
        RawBsonRef::Document(_) => OBJECT,
        RawBsonRef::Array(_) => ARRAY,
        _ => OTHER,
    }
}

/// Whether a column of text can hold the value with no change to how it compares.
pub(super) fn is_plain(value: RawBsonRef<'_>) -> bool {
    kind(value) & !PLAIN == 0
}

/// The one kind of value in a column that MongoDB compares as DuckDB does. It is the column's native type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Int,
    Long,
    Double,
    Decimal,
    String,
    ObjectId,
    Bool,
    Date,
}

impl Holds {
    const ALL: [(Self, &'static str, u16); 8] = [
        (Self::String, "string", STRING),
        (Self::Int, "int", INT),
        (Self::Long, "long", INTEGERS),
        (Self::Double, "double", INT | LONG | DOUBLE),
        (Self::Decimal, "decimal", INTEGERS | DECIMAL),
        (Self::ObjectId, "objectId", OBJECT_ID),
        (Self::Bool, "bool", BOOL),
        (Self::Date, "date", DATE),
    ];

    pub(crate) fn of(column: &ColumnSchema) -> Option<Self> {
        Self::ALL.iter().find(|(_, name, _)| *name == column.native_type).map(|(holds, ..)| *holds)
    }

    pub(crate) fn admits(self, value: RawBsonRef<'_>) -> bool {
        Self::ALL.iter().any(|(holds, _, kinds)| *holds == self && kind(value) & !kinds == 0)
    }
}

/// Everything seen at one place in the documents.
#[derive(Clone, Default)]
pub(crate) struct Shape {
    kinds: u16,
    tally: Tally,
    dates: u64,
    /// Documents and arrays.
    nested: u64,
    fields: IndexMap<String, Shape>,
    items: Option<Box<Shape>>,
}

impl Shape {
    pub(crate) fn width(&self) -> usize {
        self.fields.len()
    }

    pub(crate) fn add_row(&mut self, row: &RawDocument) -> BsonResult<()> {
        self.add_fields(row, 0)
    }

    fn add_fields(&mut self, document: &RawDocument, depth: usize) -> BsonResult<()> {
        for (place, field) in document.into_iter().enumerate() {
            let (name, value) = field?;
            let name = name.as_str();
            let is_in_place = self.fields.get_index(place).is_some_and(|(known, _)| known == name);
            let place = match is_in_place.then_some(place).or_else(|| self.fields.get_index_of(name)) {
                Some(place) => place,
                None if depth > 0 && self.fields.len() > MOST_NESTED_FIELDS => continue,
                None => self.fields.insert_full(name.to_owned(), Self::default()).0,
            };
            self.fields[place].add(value, depth + 1)?;
        }
        Ok(())
    }

    fn add(&mut self, value: RawBsonRef<'_>, depth: usize) -> BsonResult<()> {
        let kind = kind(value);
        self.kinds |= kind;
        self.dates += u64::from(kind == DATE);
        self.nested += u64::from(kind & (OBJECT | ARRAY) != 0);
        match value {
            RawBsonRef::Null => {}
            RawBsonRef::Int32(number) => self.tally.add_integer(number.into()),
            RawBsonRef::Int64(number) => self.tally.add_integer(number),
            RawBsonRef::Double(_) => self.tally.add_double(),
            RawBsonRef::Decimal128(number) => self.tally.add_decimal(&number.to_string()),
            RawBsonRef::String(text) => self.tally.add_text(text),
            _ => self.tally.add_other(),
        }
        match value {
            RawBsonRef::Document(_) | RawBsonRef::Array(_) if depth > DEEPEST_TYPED => self.kinds |= OTHER,
            RawBsonRef::Document(document) => self.add_fields(document, depth)?,
            RawBsonRef::Array(items) => {
                let shape = self.items.get_or_insert_default();
                items.into_iter().try_for_each(|item| shape.add(item?, depth + 1))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn only(&self, kinds: u16) -> bool {
        self.kinds & !kinds == 0
    }

    /// The narrowest type that loses nothing.
    fn data_type(&self) -> DataType {
        match self.kinds {
            0 => DataType::Text,
            BOOL => DataType::Boolean,
            DATE => DataType::TimestampTz,
            UUID => DataType::Uuid,
            ARRAY => DataType::List(Box::new(self.items.as_deref().map_or(DataType::Text, Self::data_type))),
            OBJECT if self.is_struct() => DataType::Struct(
                self.fields.iter().map(|(name, field)| (name.clone(), field.data_type())).collect(),
            ),
            _ if self.only(INTEGERS) => DataType::Integer,
            _ if self.only(INT | LONG | DOUBLE | NAN) => DataType::Double,
            _ if self.only(INTEGERS | DECIMAL) => self.tally.decimal_type(),
            _ if self.only(UUID | BINARY) => DataType::Bytes,
            _ if self.nested > 0 && self.nested * 2 >= self.tally.values => DataType::Json,
            _ => DataType::Text,
        }
    }

    fn collation(&self, data_type: &DataType) -> Collation {
        match data_type {
            DataType::List(item) => self.items.as_ref().map_or(Collation::Bytes, |it| it.collation(item)),
            DataType::Struct(types) => {
                let fields = self.fields.values().zip(types);
                let fields = fields.map(|(field, (name, held))| (name.clone(), field.collation(held)));
                Collation::Fields(fields.filter(|(_, it)| *it != Collation::Bytes).collect())
            }
            DataType::Text if self.only(PLAIN) => Collation::Bytes,
            DataType::Text if is_prevalent(self.dates, self.tally.values) => {
                Collation::Parsed(DataType::TimestampTz)
            }
            DataType::Text => self.tally.collation(),
            _ => Collation::Bytes,
        }
    }

    /// DuckDB's structs have at least one field, and names that differ in more than case.
    fn is_struct(&self) -> bool {
        let mut names = HashSet::from([String::new()]);
        (1..=MOST_NESTED_FIELDS).contains(&self.fields.len())
            && self.fields.keys().all(|name| names.insert(name.to_lowercase()))
    }

    fn native_type(&self, data_type: &DataType) -> String {
        let names = NAMES.iter().filter(|(kinds, _)| self.kinds & kinds != 0).map(|(_, name)| *name);
        let names: Vec<&str> = names.collect();
        match (Holds::ALL.iter().find(|(.., kinds)| self.only(*kinds)), data_type) {
            (Some((Holds::Decimal, ..)), DataType::Text) => {
                format!("{MIXED}decimals with a NaN, an infinity or over 38 digits")
            }
            (Some((_, name, _)), _) => (*name).to_owned(),
            (None, DataType::Double) => "double with NaN".to_owned(),
            (None, DataType::Text | DataType::Json) if names.len() > 1 => {
                format!("{MIXED}{}", names.join(", "))
            }
            (None, _) => names.join(", "),
        }
    }

    pub(crate) fn columns(&self) -> Vec<ColumnSchema> {
        let column = |(name, field): (&String, &Self)| {
            let data_type = field.data_type();
            let (native_type, collation) = (field.native_type(&data_type), field.collation(&data_type));
            ColumnSchema { native_type, collation, ..ColumnSchema::new(name, data_type) }
        };
        self.fields.iter().map(column).collect()
    }
}

/// Says which of a scan's columns were widened.
pub(crate) fn mixed_column_notes(scan: &Scan) -> Vec<String> {
    let note = |column: &ColumnSchema| {
        let kinds = column.native_type.strip_prefix(MIXED)?;
        Some(format!(
            "{}.{} is read as {} because its values are mixed: {kinds}",
            scan.table.name, column.name, column.data_type
        ))
    };
    scan.used_columns().into_iter().filter_map(note).collect()
}
