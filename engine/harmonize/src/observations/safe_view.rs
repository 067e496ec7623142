//! A catalog's safe view as one request sees it, and plans run on it.

use std::sync::Arc;

use quern_config::catalogs::CatalogSettings;
use quern_core::{Error, ErrorCode, Request, Result, Scope};
use quern_dataset::{Dataset, Table};
use quern_plan::{Expr, Filter, KnownColumn, KnownTable, Op, Plan, Schema, compile};
use quern_query::Query;
use serde_json::{Map, Value as Json};

use crate::harmonizer::Harmonizer;

pub(crate) type NamedRow = Map<String, Json>;

pub(crate) struct SafeView<'a> {
    pub harmonizer: &'a Harmonizer,
    pub request: &'a Request,
    pub catalog_name: &'a str,
    pub catalog: &'a CatalogSettings,
    pub dataset: Arc<Dataset>,
    /// Without the columns that the dataset hides.
    pub table: Arc<Table>,
}

impl Harmonizer {
    /// That of the named catalog, or else of the upload's catalog, or else of the caller's first.
    pub(crate) async fn safe_view<'a>(
        &'a self,
        catalog: Option<&str>,
        upload: Option<&str>,
        request: &'a Request,
    ) -> Result<SafeView<'a>> {
        let caller = &request.caller;
        caller.require(Scope::Query)?;
        let of_upload = match upload.filter(|_| catalog.is_none() && self.service.settings.catalogs.len() > 1)
        {
            Some(id) => self.visible_upload(id, caller).await.ok().map(|(upload, _)| upload.catalog),
            None => None,
        };
        let catalog = self.catalog(catalog.or(of_upload.as_deref()), caller)?;
        catalog.dataset.require_served().await?;
        Ok(SafeView {
            harmonizer: self,
            request,
            catalog_name: catalog.name,
            catalog: catalog.settings,
            dataset: catalog.dataset.clone(),
            table: catalog.dataset.table(&catalog.view).await?,
        })
    }
}

impl SafeView<'_> {
    /// With the caller's corrections that bear on `question`.
    pub(crate) async fn corrected(self, question: &str) -> Result<Self> {
        let (service, caller) = (&self.harmonizer.service, &self.request.caller);
        let dataset = service.corrected_dataset(Some(self.dataset.name()), question, caller).await?;
        Ok(Self { table: dataset.table(&self.table.name).await?, dataset, ..self })
    }

    pub(crate) fn name(&self) -> String {
        self.table.name.to_string()
    }

    pub(crate) fn column_names(&self) -> impl Iterator<Item = &str> {
        self.table.columns.iter().map(|column| column.name.as_str())
    }

    pub(crate) fn shows(&self, column: &str) -> bool {
        self.column_names().any(|name| name == column)
    }

    pub(crate) fn column(&self, name: &str) -> Expr {
        Expr::of_column(format!("{}.{name}", self.table.name))
    }

    pub(crate) fn every_column(&self) -> Vec<Expr> {
        self.column_names().map(|name| self.column(name)).collect()
    }

    pub(crate) fn compare(&self, column: &str, op: Op, value: impl Into<Json>) -> Filter {
        Filter::compare(self.column(column), op, [value.into()])
    }

    /// A filter for each column that is given a value.
    pub(crate) fn matching<'v>(
        &self,
        given: impl IntoIterator<Item = (&'v str, Option<&'v str>)>,
    ) -> Vec<Filter> {
        given.into_iter().filter_map(|(column, value)| Some(self.compare(column, Op::Eq, value?))).collect()
    }

    pub(crate) fn plan(&self, select: Vec<Expr>, filters: &[Filter]) -> Plan {
        Plan { from: self.name(), select, filters: filters.to_vec(), ..Plan::default() }
    }

    /// Fails when there are more than `most`. Unlike a question's plan, this one takes each column as it is stored.
    pub(super) async fn rows(&self, plan: Plan, most: usize) -> Result<Vec<Vec<Json>>> {
        let columns = self.table.columns.iter().map(|it| KnownColumn::new(&it.name, it.data_type.clone()));
        let table = KnownTable::new(self.table.name.clone(), columns.collect());
        let compiled = compile(&plan, &Schema { tables: vec![table], ..Schema::default() })?;
        let query = Query::new(compiled.asked_sql).with_params(compiled.params);
        let query = Query { max_rows: Some(most), checks: false, ..query };
        let output =
            self.harmonizer.service.engine.run(&self.dataset, query, &self.request.untraced()).await?;
        if output.truncated {
            return Err(Error::new(ErrorCode::LimitExceeded, format!("there are more than {most} rows"))
                .with_hint("narrow the filters, or stream the rows with `quern sql --format csv`"));
        }
        Ok(output.rows)
    }

    /// For a plan that selects nothing but counts.
    pub(super) async fn counts(&self, counts: Vec<Expr>, filters: &[Filter]) -> Result<Vec<u64>> {
        let rows = self.rows(self.plan(counts, filters), 1).await?;
        Ok(rows.iter().flatten().map(|count| count.as_u64().unwrap_or(0)).collect())
    }
}

pub(crate) fn named_rows<'n>(
    names: impl IntoIterator<Item = &'n str>,
    rows: Vec<Vec<Json>>,
) -> Vec<NamedRow> {
    let names: Vec<String> = names.into_iter().map(str::to_owned).collect();
    rows.into_iter().map(|row| names.iter().cloned().zip(row).collect()).collect()
}
