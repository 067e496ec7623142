//! The tables that one statement reads.

use std::collections::BTreeSet;
use std::sync::Arc;

use futures::future::try_join_all;
use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_core::{ColumnSchema, DataType, Result, TableRef, TableSchema};
use quern_dataset::{Column, Table};
use quern_sources::{InPlace, Join, Scan, Source, parse_duckdb_type};

use crate::guard::refuse_file;
use crate::job::Job;
use crate::output::{KeptResult, KeyOrigin};
use crate::syntax::{ColumnName, Expr, Tree, distinct_names, same_name};

/// The lineage columns for a row's file, sheet, upload and cells, under each name that a source uses.
pub(crate) const CELL_LOCATORS: [&[&str]; 4] = [
    &["_file", "source_file"],
    &["_sheet", "source_sheet"],
    &["upload_session_id"],
    &["_cells", "source_cell"],
];
pub(crate) const ROW_NUMBER: &str = "_row";

pub(crate) struct Input {
    pub(crate) table: Arc<Table>,
    pub(crate) fields: Vec<Field>,
    /// `None` for a kept result.
    pub(crate) source: Option<Arc<dyn Source>>,
    pub(crate) in_place: Option<InPlace>,
    /// Further tables, where the store is to join them. `fields` then has theirs too.
    pub(crate) joins: Vec<Join>,
}

/// A column as the workspace shows it.
pub(crate) struct Field {
    /// Differs from the column's own name where two differ only in case, which DuckDB cannot tell apart.
    pub(crate) name: String,
    pub(crate) column: Column,
    pub(crate) in_star: bool,
    /// In a kept result, where the values came from.
    pub(crate) kept_from: Option<KeyOrigin>,
}

impl Field {
    /// The column of the store that it is read or computed from.
    pub(crate) fn stored_name(&self) -> &str {
        self.column.derivation.as_ref().map_or(&self.column.name, |derivation| &derivation.from)
    }

    /// Each other name for a declared value, with the value that it reads as.
    pub(crate) fn merged_values(&self) -> Vec<(&str, &str)> {
        let values = &self.column.values;
        let pairs = values
            .iter()
            .flat_map(|(value, names)| names.iter().map(move |name| (name.as_str(), value.as_str())));
        let is_merged = |name: &str| self.column.data_type == DataType::Text && !values.contains_key(name);
        pairs.filter(|(name, _)| is_merged(name)).unique_by(|(name, _)| *name).collect()
    }

    /// The stored texts that read as `value`.
    pub(crate) fn stored_as(&self, value: &str) -> Vec<String> {
        let merged = self.merged_values();
        let itself = Some(value).filter(|_| merged.iter().all(|(name, _)| *name != value));
        let others = merged.iter().filter(|(_, read_as)| *read_as == value).map(|(name, _)| *name);
        itself.into_iter().chain(others).map(str::to_owned).collect()
    }

    pub(crate) fn sql(&self) -> String {
        quote_identifier(&self.name)
    }
}

/// The field that holds a declared column's values as they are stored.
pub(crate) fn raw_name(name: &str) -> String {
    format!("raw({name})")
}

impl Input {
    /// One for each name, in order. Stores are asked at the same time, and about each table once.
    pub(crate) async fn resolve_all(names: &[Vec<String>], job: &Job) -> Result<Vec<Arc<Self>>> {
        let distinct: Vec<&Vec<String>> = names.iter().unique().collect();
        let inputs = try_join_all(distinct.iter().map(|name| Self::resolve(name, job))).await?;
        let position = |name| distinct.iter().position(|known| *known == name);
        Ok(names.iter().filter_map(position).map(|at| inputs[at].clone()).collect())
    }

    async fn resolve(name: &[String], job: &Job) -> Result<Arc<Self>> {
        let (dataset, query) = (&job.dataset, &job.query);
        let is_named = |kept: &str| matches!(name, [only] if same_name(only, kept));
        if let Some(at) = query.tables.iter().rposition(|(kept, _)| is_named(kept)) {
            return Ok(Arc::new(Self::kept(&query.tables[at].0, &query.tables[at].1)));
        }
        let _awaiting =
            name.first().filter(|first| dataset.source(first).is_ok()).map(|it| job.progress.awaiting(it));
        let table = dataset.resolve(name).await.or_else(|error| refuse_file(name).and(Err(error)))?;
        let source = dataset.source(&table.name.source)?;
        let in_place = source.in_place(&table.name).await?;
        let fields = fields_of(&table);
        Ok(Arc::new(Self { table, fields, source: Some(source), in_place, joins: Vec::new() }))
    }

    fn kept(name: &str, kept: &KeptResult) -> Self {
        let columns =
            kept.columns.iter().map(|it| ColumnSchema::new(&it.name, parse_duckdb_type(&it.type_name)));
        let mut stored = TableSchema::new(TableRef::new("kept", name), columns.collect());
        distinct_names(stored.columns.iter_mut().map(|column| &mut column.name));
        let table = Arc::new(Table {
            name: stored.name.clone(),
            columns: stored.columns.iter().map(Column::from).collect(),
            primary_key: Vec::new(),
            unique_keys: Vec::new(),
            estimated_rows: Some(kept.row_count),
            description: None,
            synonyms: Vec::new(),
            label: Vec::new(),
            date: None,
            exclude_from_averages: None,
            measures: None,
            stored: Arc::new(stored),
        });
        let mut fields = fields_of(&table);
        for (field, origin) in fields.iter_mut().zip(&kept.origins) {
            (field.kept_from, field.column.collation) = origin.clone();
        }
        Self { fields, table, source: None, in_place: Some(kept.in_place()), joins: Vec::new() }
    }

    /// For a view, whose rows are computed after its name is resolved.
    pub(crate) fn read_from(&self, table: Arc<Table>, rows: InPlace) -> Self {
        let (fields, source) = (fields_of(&table), self.source.clone());
        Self { table, fields, source, in_place: Some(rows), joins: Vec::new() }
    }

    pub(crate) fn field_named(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// The fields that an expression over bare field names reads.
    pub(crate) fn fields_in(&self, expression: &Expr) -> BTreeSet<usize> {
        let columns = expression.nodes::<ColumnName>();
        columns.filter_map(|column| self.field_named(column.column_names.first()?)).collect()
    }

    /// The store, unless the workspace reads the table in place.
    pub(crate) fn remote(&self) -> Option<&Arc<dyn Source>> {
        self.source.as_ref().filter(|_| self.in_place.is_none())
    }

    /// Every row of the stored columns behind some fields.
    pub(crate) fn scan_of(&self, fields: &BTreeSet<usize>) -> Scan {
        let columns = fields.iter().map(|at| self.fields[*at].stored_name().to_owned()).unique().collect();
        Scan { joins: self.joins.clone(), ..Scan::new(self.table.stored.clone(), columns) }
    }

    /// The fields that say which file and cells a row came from.
    pub(crate) fn lineage_fields(&self) -> impl Iterator<Item = usize> {
        // An observation's upload is an ordinary column, and still a part of its way back.
        let is_observed =
            self.fields.iter().any(|field| field.column.is_lineage && field.name == "source_cell");
        let fields = self.fields.iter();
        fields.positions(move |field| (field.column.is_lineage || is_observed) && locates_cells(&field.name))
    }

    pub(crate) fn is_unique_on(&self, fields: &BTreeSet<usize>) -> bool {
        self.unique_keys().iter().any(|key| key.iter().all(|field| fields.contains(field)))
    }

    /// The fields of each key that the store keeps unique.
    pub(crate) fn unique_keys(&self) -> Vec<Vec<usize>> {
        let keys = std::iter::once(&self.table.primary_key)
            .chain(&self.table.unique_keys)
            .filter(|key| !key.is_empty());
        keys.filter_map(|key| key.iter().map(|name| self.field_named(name)).collect()).collect()
    }

    /// The field that gives each row's unit or currency.
    pub(crate) fn unit_field(&self, measure: usize) -> Option<usize> {
        self.named_unit_field(measure).or_else(|| self.field_after(measure, &["unit", "units", "uom"]))
    }

    fn field_after(&self, measure: usize, names: &[&str]) -> Option<usize> {
        let (column, next) = (&self.fields[measure].column, &self.fields.get(measure + 1)?.column);
        let is_it = next.data_type == DataType::Text && names.contains(&next.name.to_lowercase().as_str());
        (is_it && column.unit.is_none() && column.data_type.is_numeric()).then_some(measure + 1)
    }

    /// One whose name leaves no doubt. A bare `unit` may as well be a ward or a flat.
    pub(crate) fn named_unit_field(&self, measure: usize) -> Option<usize> {
        let currency = self.field_after(measure, &["currency"]);
        let measure = &self.fields[measure].column;
        if let Some(declared) = &measure.unit_column {
            return self.field_named(declared);
        }
        let name = measure.name.to_lowercase();
        let is_its_unit = |other: &str| {
            ["_unit", " unit", "_currency"].iter().any(|ending| other == format!("{name}{ending}"))
                || name.strip_suffix("value").is_some_and(|stem| other == format!("{stem}unit"))
        };
        let is_unit = |field: &Field| {
            field.column.data_type == DataType::Text && is_its_unit(&field.name.to_lowercase())
        };
        let may_have_one = measure.unit.is_none() && measure.data_type.is_numeric();
        self.fields.iter().position(is_unit).filter(|_| may_have_one).or(currency)
    }

    /// A table of unknown size is taken for a middling one.
    pub(crate) fn estimated_rows(&self) -> u64 {
        self.table.estimated_rows.unwrap_or(10_000)
    }
}

/// Whether a lineage column is one that leads to cells.
fn locates_cells(column: &str) -> bool {
    column == ROW_NUMBER || CELL_LOCATORS.iter().any(|names| names.contains(&column))
}

fn fields_of(table: &Table) -> Vec<Field> {
    let shown = |column: &Column| Field {
        name: column.name.clone(),
        column: column.clone(),
        in_star: !column.is_lineage,
        kept_from: None,
    };
    let mut fields: Vec<Field> = table.columns.iter().map(shown).collect();
    for declared in table.columns.iter().filter(|column| !column.is_plain()) {
        let reads_itself = declared.derivation.as_ref().is_none_or(|how| how.from == declared.name);
        let stored = table.stored.column(&declared.name).filter(|_| reads_itself);
        let raw = |it: &ColumnSchema| Field { name: raw_name(&it.name), in_star: false, ..shown(&it.into()) };
        fields.extend(stored.map(raw));
    }
    distinct_names(fields.iter_mut().map(|field| &mut field.name));
    fields
}
