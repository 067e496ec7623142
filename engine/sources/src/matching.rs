//! Applies filters to Arrow batches, for the sources that have no query language.

use std::cmp::Ordering;
use std::collections::HashSet;

use arrow::array::{ArrayRef, AsArray, BooleanArray, StringArray};
use arrow::compute::kernels::comparison::like;
use arrow::compute::{and_kleene, filter_record_batch, is_null, not, or_kleene};
use arrow::datatypes::{Decimal128Type, DecimalType};
use arrow::record_batch::RecordBatch;
use quern_core::{ColumnSchema, DataType, Error, Result, TableSchema, Value};

use crate::decimal::Digits;
use crate::operand::{Translation, operand};
use crate::scan::PushDown;
use crate::words::holds_text_lists;
use crate::{Comparison, Filter, Scan, Support, Words, failure, value_at};

/// The push-down of a store whose rows pass through a [`Sieve`].
pub(crate) struct InMemory;

impl PushDown for InMemory {
    fn filter_support(&self, scan: &Scan, filter: &Filter) -> Support {
        compile(&scan.table, filter).into()
    }

    fn translate(&self, scan: &Scan) -> Translation<String> {
        let is_plain = scan.joins.is_empty() && scan.computed.is_empty();
        if !is_plain || scan.aggregates.is_some() || !scan.order.is_empty() {
            return Err("a file's rows are joined, grouped and ordered locally".to_owned());
        }
        let columns = if scan.columns.is_empty() { "the rows".to_owned() } else { scan.columns.join(", ") };
        let mut text = format!("read {columns} of {}", scan.table.name.table);
        let filtered = Filter::And(scan.filters.clone());
        if !scan.filters.is_empty() {
            text += &format!(", filtered on {}", filtered.columns().join(", "));
        }
        text.extend(scan.most_rows().map(|rows| format!(", at most {rows} rows")));
        Ok(text)
    }
}

/// Narrows the batches of a whole table to what one scan asks for.
pub(crate) struct Sieve<'a> {
    scan: &'a Scan,
    rows_wanted: usize,
    /// A sample takes every `stride`th row.
    stride: usize,
    rows_seen: usize,
}

impl<'a> Sieve<'a> {
    pub(crate) fn new(scan: &'a Scan) -> Self {
        let stride = scan.sample.and_then(|rows| scan.table.estimated_rows?.checked_div(rows)).unwrap_or(1);
        let rows_wanted = scan.most_rows().map_or(usize::MAX, |rows| rows as usize);
        Self { scan, rows_wanted, stride: stride.max(1) as usize, rows_seen: 0 }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.rows_wanted == 0
    }

    pub(crate) fn sift(&mut self, batch: &RecordBatch) -> Result<RecordBatch> {
        let table = &self.scan.table;
        let test = combined(table, &self.scan.filters, true)
            .map_err(|reason| failure::unsupported(&table.name.source, reason))?;
        let is_kept = |(holds, row): (_, usize)| Some(holds == Some(true) && row.is_multiple_of(self.stride));
        let kept: BooleanArray = test(batch)?.iter().zip(self.rows_seen..).map(is_kept).collect();
        self.rows_seen += batch.num_rows();
        let schema = batch.schema();
        let positions = self.scan.columns.iter().map(|name| schema.index_of(name));
        let narrowed = positions
            .collect::<Result<Vec<_>, _>>()
            .and_then(|positions| filter_record_batch(&batch.project(&positions)?, &kept))
            .map_err(Error::internal)?;
        let rows = narrowed.num_rows().min(self.rows_wanted);
        self.rows_wanted -= rows;
        Ok(narrowed.slice(0, rows))
    }
}

/// Gives a filter's truth for each row of a batch.
type Test = Box<dyn Fn(&RecordBatch) -> Result<BooleanArray>>;

fn compile(table: &TableSchema, filter: &Filter) -> Translation<Test> {
    let find = |name: &String| {
        let column = table.columns.iter().find(|column| &column.name == name);
        column.ok_or_else(|| format!("the file has no column `{name}`"))
    };
    Ok(match filter {
        Filter::Compare { column, op, value } => {
            let wanted = at_column_scale(find(column)?, value)?;
            let holds = match op {
                Comparison::Eq => Ordering::is_eq,
                Comparison::NotEq => Ordering::is_ne,
                Comparison::Lt => Ordering::is_lt,
                Comparison::LtEq => Ordering::is_le,
                Comparison::Gt => Ordering::is_gt,
                Comparison::GtEq => Ordering::is_ge,
            };
            on_column(column, move |array| each_value(array, |value| order(value, &wanted).map(holds)))
        }
        Filter::In { values, .. } if values.is_empty() => combined(table, &[], false)?,
        Filter::In { column, values } => {
            let values = values.iter().map(|value| at_column_scale(find(column)?, value));
            let values = values.collect::<Translation<Vec<_>>>()?;
            let texts: HashSet<_> = values.iter().filter(|value| **value != Value::Null).map(key).collect();
            let has_null = values.contains(&Value::Null);
            let test =
                move |value: &Value| Some(texts.contains(&key(value))).filter(|found| *found || !has_null);
            on_column(column, move |array| each_value(array, &test))
        }
        Filter::IsNull { column } => {
            on_column(&find(column)?.name, |array| is_null(array).map_err(Error::internal))
        }
        Filter::Like { column, pattern } if find(column)?.data_type == DataType::Text => {
            let pattern = StringArray::new_scalar(pattern.replace('\\', "\\\\"));
            on_column(column, move |array| like(array, &pattern).map_err(Error::internal))
        }
        Filter::Like { column, .. } => return Err(format!("`{column}` is not plain text")),
        Filter::MadeOf { column, fields, words } => {
            holds_text_lists(find(column)?, fields)?;
            let (fields, words) = (fields.clone(), words.clone());
            on_column(column, move |array| {
                let inside =
                    fields.iter().try_fold(array, |outer, name| outer.as_struct_opt()?.column_by_name(name));
                let inside = inside.ok_or_else(|| Error::internal("a batch lacks a field"))?;
                each_value(inside, |value| Some(is_made_of(value, &words)))
            })
        }
        Filter::NormalizedIn { .. } => return Err("a file runs no SQL".to_owned()),
        Filter::Not(inner) => {
            let inner = compile(table, inner)?;
            Box::new(move |batch| not(&inner(batch)?).map_err(Error::internal))
        }
        Filter::And(parts) => combined(table, parts, true)?,
        Filter::Or(parts) => combined(table, parts, false)?,
    })
}

/// Whether all of `parts` hold, or else whether any does.
fn combined(table: &TableSchema, parts: &[Filter], needs_all: bool) -> Translation<Test> {
    let parts = parts.iter().map(|part| compile(table, part)).collect::<Translation<Vec<_>>>()?;
    let join = if needs_all { and_kleene } else { or_kleene };
    Ok(Box::new(move |batch| {
        let of_none = BooleanArray::from(vec![needs_all; batch.num_rows()]);
        parts.iter().try_fold(of_none, |so_far, part| join(&so_far, &part(batch)?).map_err(Error::internal))
    }))
}

fn on_column(name: &str, test: impl Fn(&ArrayRef) -> Result<BooleanArray> + 'static) -> Test {
    let name = name.to_owned();
    Box::new(move |batch| {
        test(batch.column_by_name(&name).ok_or_else(|| Error::internal(format!("a batch lacks `{name}`")))?)
    })
}

fn at_column_scale(column: &ColumnSchema, value: &Value) -> Translation<Value> {
    match (operand(column, value)?, &column.data_type) {
        (Value::Decimal(digits), DataType::Decimal { precision, scale }) => Digits::parse(&digits)
            .and_then(|digits| digits.at_scale(*scale))
            .map(|units| {
                Value::Decimal(Decimal128Type::format_decimal(units, *precision, scale.cast_signed()))
            })
            .ok_or_else(|| format!("the value has more places than `{}`", column.name)),
        (value, _) => Ok(value),
    }
}

fn each_value(array: &ArrayRef, test: impl Fn(&Value) -> Option<bool>) -> Result<BooleanArray> {
    let truth = |value: Value| if value == Value::Null { None } else { test(&value) };
    (0..array.len()).map(|row| value_at(array, row).map(truth)).collect()
}

fn is_made_of(value: &Value, words: &Words) -> bool {
    match value {
        Value::Text(text) => words.make_up(text),
        Value::List(items) => items.iter().any(|item| is_made_of(item, words)),
        _ => false,
    }
}

fn key(value: &Value) -> String {
    match value {
        // Adding zero turns -0 into 0.
        Value::Double(number) => (number + 0.0).to_string(),
        other => other.to_string(),
    }
}

fn order(stored: &Value, wanted: &Value) -> Option<Ordering> {
    match (stored, wanted) {
        (Value::Boolean(left), Value::Boolean(right)) => Some(left.cmp(right)),
        (Value::Integer(left), Value::Integer(right)) => Some(left.cmp(right)),
        (Value::Integer(left), Value::Double(right)) => (*left as f64).partial_cmp(right),
        // NaN is the greatest double.
        (Value::Double(left), Value::Double(right)) => left.partial_cmp(right).or(Some(Ordering::Greater)),
        (Value::Decimal(left), Value::Decimal(right)) => {
            Some(Digits::parse(left)?.mantissa.cmp(&Digits::parse(right)?.mantissa))
        }
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        (Value::Bytes(left), Value::Bytes(right)) => Some(left.cmp(right)),
        (Value::Date(left), Value::Date(right)) => Some(left.cmp(right)),
        (Value::Timestamp(left), Value::Timestamp(right)) => Some(left.cmp(right)),
        (Value::TimestampTz(left), Value::TimestampTz(right)) => Some(left.cmp(right)),
        _ => None,
    }
}
