//! What a caller asks a store to read.

use std::sync::Arc;

use quern_core::{ColumnSchema, DataType, Error, ErrorCode, Result, TableSchema, Value};

use crate::operand::Translation;
use crate::{Words, failure};

/// One read of one table. Every piece means what it means in DuckDB, whatever the store.
///
/// Columns are named exactly as [`Source::describe`](crate::Source::describe) gave them.
#[derive(Clone, Debug)]
pub struct Scan {
    /// The schema that the caller planned with. A stored value that does not fit it ends the scan with
    /// an error for which [`is_schema_change`](crate::is_schema_change) holds.
    pub table: Arc<TableSchema>,
    /// Further tables of the same source.
    pub joins: Vec<Join>,
    /// Arithmetic that the other pieces may use as columns.
    pub computed: Vec<Computed>,
    /// The columns returned, or the grouping keys when `aggregates` is set. With none, and no aggregates,
    /// the batches have rows and no columns.
    pub columns: Vec<String>,
    /// All of them must hold.
    pub filters: Vec<Filter>,
    /// `Some` groups by `columns` and appends these; an empty list gives the distinct keys. With no keys
    /// there is always exactly one row.
    pub aggregates: Option<Vec<Aggregate>>,
    /// Only of use with `limit`, and never with `aggregates`.
    pub order: Vec<Sort>,
    pub limit: Option<u64>,
    /// At most this many rows, spread over the table where the store can do that cheaply. Goes with
    /// `columns` alone.
    pub sample: Option<u64>,
}

/// Joins a table on equal columns. Its column `c` is then named `{prefix}c`.
#[derive(Clone, Debug)]
pub struct Join {
    pub table: Arc<TableSchema>,
    pub prefix: String,
    /// Pairs of an earlier column and a (prefixed) column of this table.
    pub on: Vec<(String, String)>,
    /// A left outer join, as opposed to an inner one.
    pub keeps_unmatched: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Computed {
    pub name: String,
    pub value: Arithmetic,
}

/// Division is absent because no two stores agree on it.
#[derive(Clone, Debug, PartialEq)]
pub enum Arithmetic {
    Column(String),
    Number(Value),
    Add(Box<Arithmetic>, Box<Arithmetic>),
    Subtract(Box<Arithmetic>, Box<Arithmetic>),
    Multiply(Box<Arithmetic>, Box<Arithmetic>),
}

/// A predicate with SQL's three truth values. Text compares byte by byte.
#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    Compare {
        column: String,
        op: Comparison,
        value: Value,
    },
    /// `column IN (values)`: a literal list, or the keys of the smaller side of a join.
    In {
        column: String,
        values: Vec<Value>,
    },
    IsNull {
        column: String,
    },
    /// Case-sensitive `LIKE` with `%` and `_` and no escape character.
    Like {
        column: String,
        pattern: String,
    },
    /// `expression IN (keys)`, where `expression` is a normaliser's own form in the store's dialect,
    /// written over the quoted name of `column`.
    NormalizedIn {
        column: String,
        expression: String,
        keys: Vec<String>,
    },
    /// The text in `column` or in a field inside it, or an item of a list there, has only these words. It serves
    /// the search for values, which tests each text again: stores differ on rare letters.
    MadeOf {
        column: String,
        fields: Vec<String>,
        words: Words,
    },
    Not(Box<Filter>),
    And(Vec<Filter>),
    Or(Vec<Filter>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Eq,
    NotEq,
    Lt,
    LtEq,
    Gt,
    GtEq,
}

/// An average is a `Sum` and a `Count`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Aggregate {
    CountRows,
    Count(String),
    /// `DECIMAL(38,0)` for integers, `DECIMAL(38,s)` for decimals, `DOUBLE` for doubles.
    Sum(String),
    Min(String),
    Max(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sort {
    pub column: String,
    pub descending: bool,
    pub nulls_first: bool,
}

/// How faithfully a store runs a piece of a scan. The text is the reason, for `--explain`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Support {
    Exact,
    /// The store keeps every row that passes and perhaps more, so the caller applies the filter again.
    /// Such a filter cannot go with aggregates or a limit.
    Inexact(String),
    Unsupported(String),
}

impl<T> From<Result<T, String>> for Support {
    fn from(translation: Result<T, String>) -> Self {
        translation.map_or_else(Self::Unsupported, |_| Self::Exact)
    }
}

/// How much of a scan a store runs itself. A SQL store has this through its dialect.
pub(crate) trait PushDown: Sync {
    fn filter_support(&self, scan: &Scan, filter: &Filter) -> Support;

    /// The native query that `scan` becomes.
    fn translate(&self, scan: &Scan) -> Translation<String>;

    fn explain(&self, scan: &Scan) -> Result<String> {
        self.translate(scan).map_err(|reason| failure::unsupported(&scan.table.name.source, reason))
    }
}

impl Scan {
    pub fn new(table: Arc<TableSchema>, columns: Vec<String>) -> Self {
        Self {
            table,
            joins: Vec::new(),
            computed: Vec::new(),
            columns,
            filters: Vec::new(),
            aggregates: None,
            order: Vec::new(),
            limit: None,
            sample: None,
        }
    }

    /// Every column and row.
    pub fn all(table: Arc<TableSchema>) -> Self {
        let columns = table.columns.iter().map(|column| column.name.clone()).collect();
        Self::new(table, columns)
    }

    /// The names and types of the batches' columns. Aggregates are named `aggregate_0` and so on.
    pub fn output(&self) -> Result<Vec<ColumnSchema>> {
        let named = |name: &String| Ok(ColumnSchema { name: name.clone(), ..self.column(name)? });
        let mut output: Vec<ColumnSchema> = self.columns.iter().map(named).collect::<Result<_>>()?;
        for (index, aggregate) in self.aggregates.iter().flatten().enumerate() {
            let name = format!("aggregate_{index}");
            output.push(match aggregate {
                Aggregate::CountRows | Aggregate::Count(_) => ColumnSchema::new(name, DataType::Integer),
                Aggregate::Min(of) | Aggregate::Max(of) => ColumnSchema { name, ..self.column(of)? },
                Aggregate::Sum(of) => ColumnSchema::new(
                    name,
                    match self.column(of)?.data_type {
                        DataType::Integer => DataType::Decimal { precision: 38, scale: 0 },
                        DataType::Decimal { scale, .. } => DataType::Decimal { precision: 38, scale },
                        other => other,
                    },
                ),
            });
        }
        Ok(output)
    }

    /// The columns whose values the store itself compares or adds up, each once.
    pub(crate) fn judged_columns(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.filters.iter().flat_map(Filter::compared_columns).collect();
        names.extend(self.order.iter().map(|sort| sort.column.as_str()));
        if let Some(aggregates) = &self.aggregates {
            names.extend(self.columns.iter().map(String::as_str));
            let of_values = aggregates.iter().filter(|aggregate| !matches!(aggregate, Aggregate::Count(_)));
            names.extend(of_values.filter_map(Aggregate::column));
        }
        names.sort_unstable();
        names.dedup();
        names
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = &TableSchema> {
        std::iter::once(&*self.table).chain(self.joins.iter().map(|join| &*join.table))
    }

    /// The columns of the first table that are returned, filtered on or aggregated.
    pub(crate) fn used_columns(&self) -> Vec<&ColumnSchema> {
        let mut names: Vec<&str> = self.filters.iter().flat_map(Filter::columns).collect();
        names.extend(self.columns.iter().map(String::as_str));
        names.extend(self.aggregates.iter().flatten().filter_map(Aggregate::column));
        self.table.columns.iter().filter(|column| names.contains(&column.name.as_str())).collect()
    }

    pub(crate) fn most_rows(&self) -> Option<u64> {
        self.limit.into_iter().chain(self.sample).min().map(|rows| rows.min(i64::MAX.unsigned_abs()))
    }

    /// The scan without its filters, which are judged one by one.
    pub(crate) fn shape(&self) -> Self {
        Self { filters: Vec::new(), sample: None, ..self.clone() }
    }

    /// A stored column, with the position of its table: 0 for the first, then each join's.
    pub(crate) fn stored(&self, name: &str) -> Option<(usize, &ColumnSchema)> {
        let joined = self.joins.iter().map(|join| (&join.table, name.strip_prefix(&join.prefix)));
        let mut tables = std::iter::once((&self.table, Some(name))).chain(joined).enumerate();
        tables.find_map(|(at, (table, name))| {
            Some((at, table.columns.iter().find(|it| Some(&*it.name) == name)?))
        })
    }

    pub(crate) fn column(&self, name: &str) -> Result<ColumnSchema> {
        if let Some((_, column)) = self.stored(name) {
            return Ok(column.clone());
        }
        let computed = self.computed.iter().find(|computed| computed.name == name);
        match computed.and_then(|computed| self.type_of(&computed.value)) {
            Some(data_type) => Ok(ColumnSchema::new(name, data_type)),
            None => Err(Error::new(
                ErrorCode::UnknownColumn,
                format!("{} has no column `{name}` that it can read", self.table.name),
            )),
        }
    }

    /// `None` where DuckDB's result type is not plain.
    pub(crate) fn type_of(&self, value: &Arithmetic) -> Option<DataType> {
        let (left, right) = match value {
            Arithmetic::Column(name) => {
                return Some(self.stored(name)?.1.data_type.clone()).filter(DataType::is_numeric);
            }
            Arithmetic::Number(Value::Integer(_)) => return Some(DataType::Integer),
            Arithmetic::Number(Value::Decimal(digits)) => {
                let scale = crate::decimal::Digits::parse(digits)?.written_scale();
                return Some(DataType::Decimal { precision: 38, scale: u8::try_from(scale).ok()? });
            }
            Arithmetic::Number(_) => return None,
            Arithmetic::Add(left, right)
            | Arithmetic::Subtract(left, right)
            | Arithmetic::Multiply(left, right) => (self.type_of(left)?, self.type_of(right)?),
        };
        let scale_of = |side: &DataType| match side {
            DataType::Decimal { scale, .. } => *scale,
            _ => 0,
        };
        match (&left, &right) {
            (DataType::Integer, DataType::Integer) => Some(DataType::Integer),
            (DataType::Double, DataType::Double | DataType::Integer)
            | (DataType::Integer, DataType::Double) => Some(DataType::Double),
            (DataType::Double, _) | (_, DataType::Double) => None,
            _ => {
                let scale = match value {
                    Arithmetic::Multiply(..) => scale_of(&left).checked_add(scale_of(&right))?,
                    _ => scale_of(&left).max(scale_of(&right)),
                };
                (scale <= 18).then_some(DataType::Decimal { precision: 38, scale })
            }
        }
    }
}

impl Filter {
    pub fn compare(column: impl Into<String>, op: Comparison, value: Value) -> Self {
        Self::Compare { column: column.into(), op, value }
    }

    /// The columns that the filter reads, each once.
    pub fn columns(&self) -> Vec<&str> {
        self.columns_where(true)
    }

    /// Leaves out the columns that are only tested for null or searched, which any type allows.
    pub(crate) fn compared_columns(&self) -> Vec<&str> {
        self.columns_where(false)
    }

    fn columns_where(&self, with_untyped: bool) -> Vec<&str> {
        let mut columns = match self {
            Self::IsNull { .. } | Self::MadeOf { .. } if !with_untyped => Vec::new(),
            Self::Compare { column, .. }
            | Self::In { column, .. }
            | Self::IsNull { column }
            | Self::Like { column, .. }
            | Self::MadeOf { column, .. }
            | Self::NormalizedIn { column, .. } => vec![column.as_str()],
            Self::Not(inner) => inner.columns_where(with_untyped),
            Self::And(parts) | Self::Or(parts) => {
                parts.iter().flat_map(|part| part.columns_where(with_untyped)).collect()
            }
        };
        columns.sort_unstable();
        columns.dedup();
        columns
    }
}

impl Comparison {
    pub fn sql(self) -> &'static str {
        match self {
            Self::Eq => "=",
            Self::NotEq => "<>",
            Self::Lt => "<",
            Self::LtEq => "<=",
            Self::Gt => ">",
            Self::GtEq => ">=",
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Eq => Self::NotEq,
            Self::NotEq => Self::Eq,
            Self::Lt => Self::GtEq,
            Self::LtEq => Self::Gt,
            Self::Gt => Self::LtEq,
            Self::GtEq => Self::Lt,
        }
    }
}

impl Aggregate {
    pub fn column(&self) -> Option<&str> {
        match self {
            Self::CountRows => None,
            Self::Count(of) | Self::Sum(of) | Self::Min(of) | Self::Max(of) => Some(of),
        }
    }
}
