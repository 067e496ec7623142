//! A dataset's views. Each runs as a statement of its own, whose kept result stands in for its table.

use std::sync::Arc;

use async_trait::async_trait;
use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_core::{
    Check, Collation, ColumnSchema, ForeignKey, Request, Result, ResultColumn, TableRef, TableSchema,
};
use quern_dataset::{Table, View, ViewRunner};
use quern_sources::{Batches, InPlace, Scan, duckdb_column, scan_computed};

use super::Engine;
use super::attempts::attempt;
use crate::bind::input::Input;
use crate::bind::key_graph::names;
use crate::job::{Goal, Job, Resources};
use crate::output::KeyOrigin;
use crate::syntax::distinct_names;
use crate::{KeptResult, Output, Query, RESULT_SHAPE, TRUNCATION};

/// It takes no seat: the statement that reads the view has one, and could wait for ever for a second.
struct Runner(Engine);

impl Engine {
    pub fn view_runner(&self) -> Arc<dyn ViewRunner> {
        Arc::new(Runner::over(&self.resources))
    }
}

impl Runner {
    fn over(resources: &Resources) -> Self {
        Self(Engine { resources: Resources { takes_seat: false, ..resources.clone() } })
    }

    async fn run(
        &self,
        view: &View,
        checks: bool,
        pushdown: bool,
        request: &Request,
    ) -> Result<ComputedView> {
        let query = Query { keep: true, max_rows: Some(1), checks, pushdown, ..Query::new(&view.sql) };
        let mut output = self.0.run(&view.dataset, query, request).await.map_err(|it| view.blamed(it))?;
        let kept = output.kept.take().ok_or_else(|| quern_core::Error::internal("a view was not kept"))?;
        Ok(ComputedView { name: view.name.clone(), kept, output })
    }
}

#[async_trait]
impl ViewRunner for Runner {
    async fn describe(&self, view: &View) -> Result<TableSchema> {
        let (query, name) =
            (Query { pushdown: false, checks: false, ..Query::new(&view.sql) }, view.name.clone());
        let describe = move |job: &Job| attempt(job, &Goal::Description, |it| Ok(it.schema(&name)));
        self.0.supervise(&view.dataset, query, &Request::local(), describe).await
    }

    async fn scan(&self, view: &View, scan: Scan, request: &Request) -> Result<Batches> {
        let computed = self.run(view, false, true, request).await?;
        scan_computed(computed.kept.file(), computed.relation("main.result"), scan, request).await
    }
}

pub(super) struct ComputedView {
    name: TableRef,
    kept: KeptResult,
    output: Output,
}

impl ComputedView {
    /// Its checks, but for those of the page that nobody sees. A limit that cuts through a tie still counts.
    pub(super) fn checks(&self) -> impl Iterator<Item = Check> {
        let is_of_page = |check: &Check| [TRUNCATION, RESULT_SHAPE].contains(&check.name.as_str());
        self.output.checks.iter().cloned().filter_map(move |mut check| {
            check.detail = format!("in {}: {}", self.name, check.detail);
            (!is_of_page(&check) || check.facts.remove("tie").is_some()).then_some(check)
        })
    }

    pub(super) fn add_grounds_to(&self, output: &mut Output) {
        output.assumptions.extend_from_slice(&self.output.assumptions);
        for evidence in &self.output.sources {
            if !output.sources.contains(evidence) {
                output.sources.push(evidence.clone());
            }
        }
    }

    /// The kept table, with its columns in the types that [`schema`] gives.
    fn relation(&self, table: &str) -> String {
        let item = |(own, column): (&ResultColumn, ColumnSchema)| match quote_identifier(&column.name) {
            name if own.type_name == column.native_type => name,
            name => format!("CAST({name} AS {}) AS {name}", column.native_type),
        };
        let columns = &self.kept.columns;
        format!("(SELECT {} FROM {table})", columns.iter().zip(columns_of(columns)).map(item).join(", "))
    }

    async fn input(&self, described: &Input, job: &Job) -> Result<Input> {
        let mut table = described.table.clone();
        let shape = |it: &ColumnSchema| (it.name.clone(), it.data_type.clone());
        if !table.stored.columns.iter().map(shape).eq(columns_of(&self.kept.columns).iter().map(shape)) {
            table = job.dataset.refresh(&self.name).await?;
        }
        // Settling reads the view again, which must not wait for memory that this statement holds. A failure
        // comes back if the column is read.
        for column in &table.columns {
            let _ = job.dataset.extractors(&table, column, &job.request).await;
        }
        let table = Arc::new(Table { estimated_rows: Some(self.kept.row_count), ..(*table).clone() });
        let kept = self.kept.in_place();
        let mut input =
            described.read_from(table, InPlace { relation: self.relation(&kept.relation), ..kept });
        for (field, (origin, _)) in input.fields.iter_mut().zip(&self.kept.origins) {
            let own = self.name.column(&field.column.name);
            let mut declared =
                job.dataset.settings().links.iter().flat_map(|it| it.from.iter().chain(it.to.iter()));
            let mut given =
                job.query.links.iter().flat_map(|it| it.from.column_refs().chain(it.to.column_refs()));
            let has_own_link = declared.any(|end| names(end, &own)) || given.any(|end| end == own);
            field.kept_from = origin.clone().filter(|_| field.column.is_plain() && !has_own_link);
        }
        Ok(input)
    }
}

/// Gives each view among `inputs` its rows, or none unless `reads_rows`. One that is read twice runs once.
pub(super) async fn compute(
    inputs: &mut [Arc<Input>],
    job: &Job,
    reads_rows: bool,
) -> Result<Vec<ComputedView>> {
    let mut all = Vec::new();
    for described in inputs.iter().unique_by(|input| &input.table.name).cloned().collect_vec() {
        let Some(view) = job.dataset.view(&described.table.name) else { continue };
        let ready = Arc::new(if reads_rows {
            let runner = Runner::over(&job.resources);
            let computed = runner.run(&view, job.query.checks, job.query.pushdown, &job.request).await?;
            all.push_mut(computed).input(&described, job).await?
        } else {
            described.read_from(described.table.clone(), no_rows(&described.table.stored))
        });
        inputs.iter_mut().filter(|input| input.table.name == view.name).for_each(|it| *it = ready.clone());
    }
    Ok(all)
}

fn no_rows(schema: &TableSchema) -> InPlace {
    let item =
        |it: &ColumnSchema| format!("CAST(NULL AS {}) AS {}", it.native_type, quote_identifier(&it.name));
    let relation = format!("(SELECT {} LIMIT 0)", schema.columns.iter().map(item).join(", "));
    InPlace { attach: None, files: Vec::new(), relation }
}

/// A statement's result as a table. A key that it passes on unchanged refers to what it referred to before.
pub(super) fn schema(
    name: &TableRef,
    columns: &[ResultColumn],
    origins: &[(Option<KeyOrigin>, Collation)],
) -> TableSchema {
    let mut schema = TableSchema::new(name.clone(), columns_of(columns));
    for (column, (origin, collation)) in schema.columns.iter_mut().zip(origins) {
        column.collation = collation.clone();
        let Some(KeyOrigin { table, column: stored }) = origin else { continue };
        let stored = std::slice::from_ref(&stored.column);
        let referred = table.stored.foreign_keys.iter().find(|key| key.columns == stored);
        let target = match referred {
            _ if table.is_unique(stored) => Some((table.name.clone(), stored.to_vec())),
            key => key.map(|key| (key.target.clone(), key.target_columns.clone())),
        };
        schema.foreign_keys.extend(target.map(|(target, target_columns)| ForeignKey {
            columns: vec![column.name.clone()],
            target,
            target_columns,
            is_enforced: false,
        }));
    }
    schema
}

fn columns_of(result: &[ResultColumn]) -> Vec<ColumnSchema> {
    let column = |it: &ResultColumn| {
        let type_name = match it.type_name.as_str() {
            // Every sum of integers has this type, which Quern would not know for a number.
            "HUGEINT" => "BIGINT",
            "\"NULL\"" | "NULL" => "VARCHAR",
            collated if collated.starts_with("VARCHAR COLLATE") => "VARCHAR",
            other => other,
        };
        duckdb_column(&it.name, type_name.to_owned())
    };
    let mut columns = result.iter().map(column).collect_vec();
    distinct_names(columns.iter_mut().map(|column| &mut column.name));
    columns
}
