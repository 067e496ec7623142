//! Raw BSON, decoded straight into Arrow.

use arrow::record_batch::RecordBatch;
use indexmap::IndexMap;
use mongodb::bson::spec::BinarySubtype;
use mongodb::bson::{RawBsonRef, RawDocument};
use quern_core::{Collation, ColumnSchema, Error, Result, TableRef};

use super::Holds;
use super::render::{json_text, scalar_text};
use super::shape::is_plain;
use crate::builder::{BatchBuilder, Builder};
use crate::decimal::Digits;
use crate::failure;
use crate::operand::LARGEST_EXACT_INTEGER;

/// What is done with one top-level field.
#[derive(Clone, Default)]
struct Use {
    /// Positions in the batch.
    columns: Vec<usize>,
    collation: Collation,
    /// The store compared this field, which is right only if it holds this.
    must_hold: Option<Holds>,
}

/// Collects documents into batches of the given columns.
pub(crate) struct RowReader {
    table: TableRef,
    batch: BatchBuilder,
    uses: IndexMap<String, Use>,
    /// Every known field is wanted, so an unknown one would be a column left out in silence.
    is_whole: bool,
    /// The fields of the last document in order. The next usually has the same, which saves hashing them.
    last_order: Vec<usize>,
    filled: Vec<bool>,
}

impl RowReader {
    pub(crate) fn new(
        table: &TableRef,
        columns: &[ColumnSchema],
        judged: &[ColumnSchema],
        is_whole: bool,
    ) -> Self {
        let mut uses = IndexMap::<String, Use>::new();
        for (at, column) in columns.iter().enumerate() {
            let field = uses.entry(column.name.clone()).or_default();
            field.columns.push(at);
            field.collation = column.collation.clone();
        }
        for column in judged {
            uses.entry(column.name.clone()).or_default().must_hold = Holds::of(column);
        }
        Self {
            table: table.clone(),
            batch: BatchBuilder::new(columns),
            uses,
            is_whole,
            last_order: Vec::new(),
            filled: vec![false; columns.len()],
        }
    }

    /// Gives a batch whenever one is full.
    pub(crate) fn read(&mut self, document: &RawDocument) -> Result<Option<RecordBatch>> {
        self.filled.fill(false);
        for (position, element) in document.iter_elements().enumerate() {
            let element = element.map_err(|error| self.damaged(&error))?;
            let name = element.key().as_str();
            let Some(place) = self.place(position, name) else {
                if self.is_whole {
                    let cause = format!("a document has the further field `{name}`");
                    return Err(failure::schema_change(&self.table, cause));
                }
                continue;
            };
            let value = element.value().map_err(|error| self.damaged(&error))?;
            let Use { columns, collation, must_hold } = &self.uses[place];
            let mut fits = must_hold.is_none_or(|holds| holds.admits(value));
            for &at in columns {
                if std::mem::replace(&mut self.filled[at], true) {
                    return Err(self.damaged(&format!("it has the field `{name}` twice")));
                }
                fits = fits && push(&mut self.batch.columns[at], value, collation).is_some();
            }
            if !fits {
                let cause = format!("`{name}` holds a value of another type");
                return Err(failure::schema_change(&self.table, cause));
            }
        }
        let missing = self.batch.columns.iter_mut().zip(&self.filled).filter(|(_, filled)| !**filled);
        missing.for_each(|(column, _)| column.push_null());
        self.batch.end_row(document.as_bytes().len()).then(|| self.batch.take()).transpose()
    }

    pub(crate) fn rest(&mut self) -> Result<RecordBatch> {
        self.batch.take()
    }

    fn place(&mut self, position: usize, name: &str) -> Option<usize> {
        let is_named = |place: &&usize| self.uses.get_index(**place).is_some_and(|(known, _)| known == name);
        if let Some(&place) = self.last_order.get(position).filter(is_named) {
            return Some(place);
        }
        let place = self.uses.get_index_of(name)?;
        self.last_order.resize(self.last_order.len().max(position + 1), place);
        self.last_order[position] = place;
        Some(place)
    }

    fn damaged(&self, cause: &dyn std::fmt::Display) -> Error {
        failure::failed(&self.table.source, format!("a document of {} cannot be read: {cause}", self.table))
    }
}

/// `None` when the value does not fit.
pub(crate) fn push(builder: &mut Builder, value: RawBsonRef<'_>, collation: &Collation) -> Option<()> {
    let integer = || value.as_i64().or(value.as_i32().map(i64::from));
    match (builder, value) {
        (builder, RawBsonRef::Null) => builder.push_null(),
        (Builder::Text(values), RawBsonRef::String(text)) => values.append_value(text),
        (Builder::Text(values), _) if is_plain(value) || *collation != Collation::Bytes => {
            values.append_value(scalar_text(value).or_else(|| json_text(value))?);
        }
        (Builder::Json(values), _) => values.append_value(json_text(value)?),
        (Builder::Boolean(values), RawBsonRef::Boolean(flag)) => values.append_value(flag),
        (Builder::Integer(values), _) => values.append_value(integer()?),
        (Builder::Double(values), RawBsonRef::Double(number)) => values.append_value(number),
        (Builder::Double(values), _) => {
            values.append_value(
                integer().filter(|number| number.unsigned_abs() <= LARGEST_EXACT_INTEGER)? as f64
            );
        }
        (Builder::Decimal { units, scale }, RawBsonRef::Decimal128(number)) => {
            units.append_value(Digits::parse(&number.to_string())?.at_scale(*scale)?);
        }
        (Builder::Decimal { units, scale }, _) => {
            units.append_value(Digits::from(integer()?).at_scale(*scale)?)
        }
        (Builder::Timestamp(values), RawBsonRef::DateTime(time)) => {
            values.append_value(time.timestamp_millis().checked_mul(1_000)?);
        }
        (Builder::Bytes(values), RawBsonRef::Binary(binary)) => values.append_value(binary.bytes),
        (Builder::Uuid(values), RawBsonRef::Binary(binary)) if binary.subtype == BinarySubtype::Uuid => {
            values.append_value(uuid::Uuid::from_slice(binary.bytes).ok()?.to_string());
        }
        (Builder::List { items, lengths, validity }, RawBsonRef::Array(array)) => {
            let count = |length, item: Result<_, _>| push(items, item.ok()?, collation).map(|()| length + 1);
            lengths.push(array.into_iter().try_fold(0, count)?);
            validity.append_non_null();
        }
        (Builder::Struct { fields, validity }, RawBsonRef::Document(document)) => {
            let mut values = vec![None; fields.len()];
            for (position, field) in document.into_iter().enumerate() {
                let (name, value) = field.ok()?;
                let mut from_here = (0..fields.len()).map(|step| (position + step) % fields.len());
                let place = from_here.find(|place| fields[*place].0 == name.as_str())?;
                values[place].replace(value).is_none().then_some(())?;
            }
            for ((name, field), value) in fields.iter_mut().zip(values) {
                push(field, value.unwrap_or(RawBsonRef::Null), collation.of_field(name))?;
            }
            validity.append_non_null();
        }
        _ => return None,
    }
    Some(())
}
