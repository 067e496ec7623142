//! What is known of a dataset when a plan is made for it.

use std::sync::Arc;

use itertools::Itertools;
use quern_core::{Collation, DataType, Error, ErrorCode, Result, TableRef};

use crate::calendar::Calendar;
use crate::standing::{Pick, Reach};
use crate::values::{ValueKind, Values};

/// Gives the factor and the offset that turn a value in the first unit into one in the second.
pub type Converter = Arc<dyn Fn(&str, &str) -> Option<(f64, f64)> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Schema {
    pub tables: Vec<KnownTable>,
    pub links: Vec<KnownLink>,
    pub metrics: Vec<Definition>,
    pub terms: Vec<Definition>,
    pub converter: Option<Converter>,
    pub calendar: Calendar,
}

#[derive(Clone, Debug)]
pub struct KnownTable {
    pub name: TableRef,
    pub synonyms: Vec<String>,
    pub columns: Vec<KnownColumn>,
    /// The places in `columns` of the primary key.
    pub key: Vec<usize>,
    /// The places in `columns` of the declared label, and of the declared date.
    pub label: Vec<usize>,
    pub date: Option<usize>,
    /// A SQL condition for rows that averages leave out.
    pub exclude_from_averages: Option<String>,
    pub measures: Option<LongFormat>,
    /// A role has the `name` of its base table. Plans call it by [`Schema::table_name`].
    pub role: Option<Role>,
    pub is_view: bool,
    /// How many rows the sample had.
    pub rows: u64,
}

/// A table in the part that one link gives it. See [`Schema::with_roles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Role {
    /// The base table.
    pub of: usize,
    /// The first referring column of its link, past any that another link to the same table shares.
    pub column: ColumnId,
}

/// One column names what was measured and another holds the number. Both are places in `columns`.
#[derive(Clone, Copy, Debug)]
pub struct LongFormat {
    pub name: usize,
    pub value: usize,
}

#[derive(Clone, Debug)]
pub struct KnownColumn {
    /// The column's name, then the path to a field inside it.
    pub path: Vec<String>,
    pub data_type: DataType,
    pub collation: Collation,
    pub synonyms: Vec<String>,
    pub unit: Option<String>,
    /// The place of the column that gives each row's unit.
    pub unit_column: Option<usize>,
    pub is_unique: bool,
    /// All the distinct values, or for a large column a sample and those that the question names.
    pub values: Vec<Arc<Values>>,
    /// The least and the greatest number in the sample.
    pub range: Option<(f64, f64)>,
    /// A stored value, and its other names.
    pub other_names: Vec<(String, Vec<String>)>,
}

/// Columns of `from` refer to those of `to`, pair by pair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownLink {
    pub from: usize,
    pub to: usize,
    pub pairs: Vec<(usize, usize)>,
    /// Found in the data, and so trusted less than a declared one.
    pub is_discovered: bool,
}

/// A named aggregate or condition.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    pub name: String,
    pub synonyms: Vec<String>,
    pub sql: String,
    /// The table whose rows it reads, and whose columns its bare names mean.
    pub table: Option<String>,
    /// The column that dates a metric, in place of its table's.
    pub date: Option<String>,
    pub over_time: Option<Pick>,
    pub cumulative: Option<Reach>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ColumnId {
    pub table: usize,
    pub column: usize,
}

impl KnownTable {
    pub fn new(name: TableRef, columns: Vec<KnownColumn>) -> Self {
        Self {
            name,
            synonyms: Vec::new(),
            columns,
            key: Vec::new(),
            label: Vec::new(),
            date: None,
            exclude_from_averages: None,
            measures: None,
            role: None,
            is_view: false,
            rows: 0,
        }
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        let find = |is_same: fn(&str, &str) -> bool| {
            self.columns.iter().position(|known| match &known.path[..] {
                [only] => is_same(only, column),
                path => is_same(&path.join("."), column),
            })
        };
        find(|one, other| one == other).or_else(|| find(is_same_but_for_case))
    }
}

impl KnownColumn {
    pub fn new(name: impl Into<String>, data_type: DataType) -> Self {
        Self {
            path: vec![name.into()],
            data_type,
            collation: Collation::Bytes,
            synonyms: Vec::new(),
            unit: None,
            unit_column: None,
            is_unique: false,
            values: Vec::new(),
            range: None,
            other_names: Vec::new(),
        }
    }

    pub fn name(&self) -> String {
        self.path.join(".")
    }

    pub fn kind(&self) -> ValueKind {
        let is_number = |data_type: &DataType| data_type.is_numeric() || *data_type == DataType::Interval;
        let stands_for = self.collation.value_type();
        match &self.data_type {
            DataType::Text if stands_for.is_some_and(is_number) => ValueKind::Number,
            DataType::Text if stands_for.is_some_and(DataType::is_date_like) => ValueKind::Date,
            DataType::Text => self.values.first().map_or(ValueKind::Text, |values| values.kind()),
            DataType::Boolean => ValueKind::Flag,
            DataType::List(_) => ValueKind::List,
            other if is_number(other) => ValueKind::Number,
            other if other.is_date_like() => ValueKind::Date,
            _ => ValueKind::Other,
        }
    }

    pub(crate) fn is_stored_as_text(&self) -> bool {
        self.data_type == DataType::Text
    }

    /// The stored spellings of a phrase.
    pub fn spellings(&self, key: &str) -> impl Iterator<Item = &String> {
        self.values.iter().flat_map(move |values| values.spellings(key))
    }

    pub fn distinct_count(&self) -> usize {
        self.values.first().map_or(0, |values| values.count())
    }
}

impl Schema {
    pub fn column(&self, id: ColumnId) -> &KnownColumn {
        &self.tables[id.table].columns[id.column]
    }

    pub fn columns_of(&self, table: usize) -> impl Iterator<Item = ColumnId> + use<> {
        (0..self.tables[table].columns.len()).map(move |column| ColumnId { table, column })
    }

    pub fn all_columns(&self) -> impl Iterator<Item = ColumnId> {
        (0..self.tables.len()).flat_map(|table| self.columns_of(table))
    }

    /// A role goes by its referring column and its base table, as in `shop.deal.seller_id>person`.
    pub fn table_name(&self, table: usize) -> String {
        let known = &self.tables[table];
        match known.role {
            Some(role) => format!("{}>{}", self.column_name(role.column), known.name.table),
            None => known.name.to_string(),
        }
    }

    pub fn column_name(&self, id: ColumnId) -> String {
        format!("{}.{}", self.table_name(id.table), self.column(id).name())
    }

    pub fn is_unique(&self, id: ColumnId) -> bool {
        self.column(id).is_unique || self.key(id.table) == [id]
    }

    /// The columns that tell a table's rows apart: its primary key, or else those that links refer to.
    pub fn key(&self, table: usize) -> Vec<ColumnId> {
        let mut columns = self.tables[table].key.clone();
        if columns.is_empty() {
            let referring = self.links.iter().find(|link| link.to == table);
            columns.extend(referring.iter().flat_map(|link| &link.pairs).map(|(_, referred)| referred));
        }
        columns.into_iter().map(|column| ColumnId { table, column }).collect()
    }

    /// The column that this one refers to.
    pub fn referred(&self, id: ColumnId) -> Option<ColumnId> {
        self.links.iter().filter(|link| link.from == id.table).find_map(|link| {
            let (_, column) = link.pairs.iter().find(|(referring, _)| *referring == id.column)?;
            Some(ColumnId { table: link.to, column: *column })
        })
    }

    /// The date that a table's rows have beyond doubt: its own declared or only one, or else that of the one
    /// table with such a date that it refers to.
    pub(crate) fn date_of(&self, table: usize) -> Option<ColumnId> {
        let own = |table: usize| {
            let dates = self.columns_of(table).filter(|id| self.column(*id).kind() == ValueKind::Date);
            self.tables[table].date.map(|column| ColumnId { table, column }).or(dates.exactly_one().ok())
        };
        let parents = || self.links.iter().filter(|link| link.from == table).map(|link| link.to).unique();
        own(table).or_else(|| parents().filter_map(own).exactly_one().ok())
    }

    /// Whether the referring column of a link holds a list of keys.
    pub(crate) fn is_of_lists(&self, link: &KnownLink) -> bool {
        let referring = link.pairs.iter().map(|(referring, _)| &self.tables[link.from].columns[*referring]);
        referring.into_iter().any(|column| matches!(column.data_type, DataType::List(_)))
    }

    pub fn find_table(&self, name: &str) -> Result<usize> {
        let all = 0..self.tables.len();
        let found = all.clone().filter(|table| self.is_called(*table, name)).collect();
        only(name, found, |table| self.table_name(table)).unwrap_or_else(|| {
            Err(Error::new(ErrorCode::UnknownTable, format!("there is no table `{name}`"))
                .suggesting(name, all.map(|table| self.table_name(table))))
        })
    }

    /// A bare name means the column of `near`, if that has one.
    pub fn find_column(&self, name: &str, near: Option<usize>) -> Result<ColumnId> {
        if let Some(table) = near
            && let Some(column) = self.tables[table].position(name)
        {
            return Ok(ColumnId { table, column });
        }
        let starts = std::iter::once(0).chain(name.match_indices('.').map(|(dot, _)| dot + 1));
        let mut found = Vec::new();
        for start in starts {
            for (table, known) in self.tables.iter().enumerate() {
                let is_meant =
                    if start == 0 { known.role.is_none() } else { self.is_called(table, &name[..start - 1]) };
                if is_meant {
                    found.extend(known.position(&name[start..]).map(|column| ColumnId { table, column }));
                }
            }
        }
        only(name, found, |id| self.column_name(id)).unwrap_or_else(|| {
            Err(Error::new(ErrorCode::UnknownColumn, format!("there is no column `{name}`"))
                .suggesting(name, self.all_columns().map(|id| self.column_name(id))))
        })
    }

    fn is_called(&self, table: usize, name: &str) -> bool {
        let known = &self.tables[table];
        let Some(role) = known.role else { return is_called(&known.name, name) };
        let referring = without_ending(name, &known.name.table)
            .and_then(|rest| without_ending(rest.strip_suffix('>')?, &self.column(role.column).name()))
            .and_then(|rest| rest.strip_suffix('.'));
        referring.is_some_and(|name| self.is_called(role.column.table, name))
    }

    pub fn convert(&self, from: &str, to: &str) -> Option<(f64, f64)> {
        if from == to { Some((1.0, 0.0)) } else { self.converter.as_ref()?(from, to) }
    }
}

fn is_called(table: &TableRef, name: &str) -> bool {
    let in_schema =
        |schema: &str| is_written(&TableRef { schema: Some(schema.to_owned()), ..table.clone() }, name);
    is_written(table, name)
        || table.schema.is_none()
            && name.matches('.').count() > 1
            && ["main", "public"].into_iter().any(in_schema)
}

fn is_written(table: &TableRef, name: &str) -> bool {
    let mut rest = name;
    for part in [Some(&table.table), table.schema.as_ref(), Some(&table.source)].into_iter().flatten() {
        let Some(before) = without_ending(rest, part) else { return false };
        match before.strip_suffix('.') {
            Some(before) => rest = before,
            None => return before.is_empty(),
        }
    }
    false
}

fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (before, last) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    last.eq_ignore_ascii_case(ending).then_some(before)
}

fn is_same_but_for_case(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        return one.eq_ignore_ascii_case(other);
    }
    one.to_lowercase() == other.to_lowercase()
}

/// The one match, where an exact spelling settles a tie.
fn only<T: Copy>(name: &str, found: Vec<T>, full_name: impl Fn(T) -> String) -> Option<Result<T>> {
    if let [only] = found[..] {
        return Some(Ok(only));
    }
    found.first()?;
    let exact = found.iter().copied().find(|id| full_name(*id) == name);
    Some(exact.ok_or_else(|| {
        let names: Vec<_> = found.iter().map(|id| full_name(*id)).collect();
        Error::new(ErrorCode::AmbiguousName, format!("`{name}` fits several: {}", names.join(", ")))
            .with_hint("give the full name")
    }))
}
