//! Applies filters to Arrow batches, for the sources that have no query language.

use std::cmp::Ordering;
use std::collections::HashSet;

use arrow::array::{ArrayRef, BooleanArray, StringArray};
use arrow::compute::kernels::comparison::like;
use arrow::compute::{and_kleene, filter_record_batch, is_null, not, or_kleene};
use arrow::datatypes::{Decimal128Type, DecimalType};
use arrow::record_batch::RecordBatch;
use quern_core::{ColumnSchema, DataType, Error, Result, TableSchema, Value};

use crate::decimal::Digits;
use crate::operand::{Translation, operand};
use crate::scan::PushDown;
use crate::{Comparison, Filter, Scan, Support, failure, value_at};

/// For each row of `batch`, which has columns of `table`, whether every filter holds.
fn matching_rows(batch: &RecordBatch, table: &TableSchema, filters: &[Filter]) -> Result<BooleanArray> {
    let mut kept = BooleanArray::from(vec![true; batch.num_rows()]);
    for filter in filters {
        let test =
            Test::new(table, filter).map_err(|reason| failure::unsupported(&table.name.source, reason))?;
        kept = and_kleene(&kept, &test.apply(batch)?).map_err(Error::internal)?;
    }
    Ok(kept.iter().map(|holds| Some(holds == Some(true))).collect())
}

/// The push-down of a store whose rows pass through a [`Sieve`].
pub(crate) struct InMemory;

impl PushDown for InMemory {
    fn filter_support(&self, scan: &Scan, filter: &Filter) -> Support {
        Test::new(&scan.table, filter).into()
    }

    fn shape_support(&self, scan: &Scan) -> Support {
        if scan.joins.is_empty()
            && scan.computed.is_empty()
            && scan.aggregates.is_none()
            && scan.order.is_empty()
        {
            return Support::Exact;
        }
        Support::Unsupported("a file's rows are joined, grouped and ordered locally".to_owned())
    }

    fn explain(&self, scan: &Scan) -> Result<String> {
        if let Support::Unsupported(reason) = self.shape_support(scan) {
            return Err(failure::unsupported(&scan.table.name.source, reason));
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
        let mut kept = matching_rows(batch, &self.scan.table, &self.scan.filters)?;
        if self.stride > 1 {
            let rows = kept.values().iter().zip(self.rows_seen..);
            kept = rows.map(|(holds, row)| Some(holds && row % self.stride == 0)).collect();
        }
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

enum Test {
    Compare(String, Comparison, Value),
    In { column: String, texts: HashSet<String>, has_null: bool },
    IsNull(String),
    Like(String, String),
    Not(Box<Test>),
    And(Vec<Test>),
    Or(Vec<Test>),
}

impl Test {
    fn new(table: &TableSchema, filter: &Filter) -> Translation<Self> {
        let find = |name: &String| {
            let column = table.columns.iter().find(|column| &column.name == name);
            column.ok_or_else(|| format!("the file has no column `{name}`"))
        };
        let all =
            |parts: &[Filter]| parts.iter().map(|part| Self::new(table, part)).collect::<Translation<_>>();
        Ok(match filter {
            Filter::Compare { column, op, value } => {
                Self::Compare(column.clone(), *op, at_column_scale(find(column)?, value)?)
            }
            Filter::In { column, values } => {
                let values = values.iter().map(|value| at_column_scale(find(column)?, value));
                let values = values.collect::<Translation<Vec<_>>>()?;
                Self::In {
                    column: column.clone(),
                    texts: values.iter().filter(|value| **value != Value::Null).map(key).collect(),
                    has_null: values.contains(&Value::Null),
                }
            }
            Filter::IsNull { column } => Self::IsNull(find(column)?.name.clone()),
            Filter::Like { column, pattern } if find(column)?.data_type == DataType::Text => {
                Self::Like(column.clone(), pattern.replace('\\', "\\\\"))
            }
            Filter::Like { column, .. } => return Err(format!("`{column}` is not plain text")),
            Filter::NormalizedIn { .. } => return Err("a file runs no SQL".to_owned()),
            Filter::Not(inner) => Self::Not(Box::new(Self::new(table, inner)?)),
            Filter::And(parts) => Self::And(all(parts)?),
            Filter::Or(parts) => Self::Or(all(parts)?),
        })
    }

    fn apply(&self, batch: &RecordBatch) -> Result<BooleanArray> {
        let array = |name: &str| {
            batch.column_by_name(name).ok_or_else(|| Error::internal(format!("a batch lacks `{name}`")))
        };
        let constant = |truth| BooleanArray::from(vec![truth; batch.num_rows()]);
        match self {
            Self::Compare(column, op, wanted) => each_value(array(column)?, |value| {
                order(value, wanted).map(|order| match op {
                    Comparison::Eq => order.is_eq(),
                    Comparison::NotEq => order.is_ne(),
                    Comparison::Lt => order.is_lt(),
                    Comparison::LtEq => order.is_le(),
                    Comparison::Gt => order.is_gt(),
                    Comparison::GtEq => order.is_ge(),
                })
            }),
            Self::In { texts, has_null: false, .. } if texts.is_empty() => Ok(constant(false)),
            Self::In { column, texts, has_null } => each_value(array(column)?, |value| {
                Some(texts.contains(&key(value))).filter(|found| *found || !has_null)
            }),
            Self::IsNull(column) => is_null(array(column)?).map_err(Error::internal),
            Self::Like(column, pattern) => {
                like(array(column)?, &StringArray::new_scalar(pattern)).map_err(Error::internal)
            }
            Self::Not(inner) => not(&inner.apply(batch)?).map_err(Error::internal),
            Self::And(parts) => parts.iter().try_fold(constant(true), |so_far, part| {
                and_kleene(&so_far, &part.apply(batch)?).map_err(Error::internal)
            }),
            Self::Or(parts) => parts.iter().try_fold(constant(false), |so_far, part| {
                or_kleene(&so_far, &part.apply(batch)?).map_err(Error::internal)
            }),
        }
    }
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
