//! A catalog's safe view, and plans put into the two shapes that the harmonizer knows: records and groups.

use std::sync::Arc;

use quern_ask::{PlanHandling, Planner};
use quern_catalog::{Dataset, Table};
use quern_config::catalogs::CatalogSettings;
use quern_core::{Request, Result, Scope};
use quern_plan::{Expr, Filter, Op, Plan};

use crate::harmonize::Harmonizer;

pub(super) const UPLOAD: &str = "upload_session_id";
pub(super) const DATE: &str = "observation_date";
pub(super) const VARIABLE: &str = "variable";
pub(super) const NORMALIZED_VALUE: &str = "normalized_value";
pub(super) const NORMALIZED_UNIT: &str = "normalized_unit";
pub(super) const STATUS: &str = "validation_status";
pub(super) const FLAGS: &str = "quality_flags";

pub(super) struct View {
    pub snapshot: Harmonizer,
    pub dataset: Arc<Dataset>,
    pub table: Arc<Table>,
    pub catalog_name: String,
}

/// Whose observations are meant: the named catalog's, or else the upload's catalog's, or else the caller's first's.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    catalog: Option<&'a str>,
    upload: Option<&'a str>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(catalog: &'a Option<String>, upload: &'a Option<String>) -> Self {
        Self { catalog: catalog.as_deref(), upload: upload.as_deref() }
    }

    pub(super) fn catalog(catalog: &'a Option<String>) -> Self {
        Self::new(catalog, &None)
    }
}

impl Harmonizer {
    /// The view, with the caller's corrections that bear on `question`.
    pub(super) async fn view(&self, subject: Subject<'_>, question: &str, request: &Request) -> Result<View> {
        let (snapshot, caller) = (self, &request.caller);
        caller.require(Scope::Query)?;
        let of_upload = match (subject.catalog, subject.upload) {
            (None, Some(id)) => snapshot.shown_upload(id, caller).await.ok().map(|upload| upload.catalog),
            _ => None,
        };
        let catalog = snapshot.catalog(subject.catalog.or(of_upload.as_deref()), caller)?;
        let dataset =
            snapshot.service.corrected_dataset(Some(catalog.dataset.name()), question, caller).await?;
        let (table, catalog_name) = (dataset.table(&catalog.view).await?, catalog.name.to_owned());
        Ok(View { snapshot: snapshot.clone(), dataset, table, catalog_name })
    }
}

impl View {
    pub(super) fn catalog(&self) -> &CatalogSettings {
        &self.snapshot.service.settings.catalogs[&self.catalog_name]
    }

    pub(super) fn planner(&self, max_rows: Option<usize>) -> Planner<'_> {
        self.snapshot.asker.planner(&self.dataset, PlanHandling { max_rows, ..PlanHandling::default() })
    }

    pub(super) fn name(&self) -> String {
        self.table.name.to_string()
    }

    pub(super) fn unit_of(&self, measure: &str) -> Option<String> {
        self.catalog().measures.get(measure).map(|measure| measure.unit.clone())
    }

    pub(super) fn term(&self, column: &str) -> Expr {
        Expr::of_column(format!("{}.{column}", self.table.name))
    }

    pub(super) fn bare<'a>(&self, column: &'a str) -> &'a str {
        column.strip_prefix(&self.name()).and_then(|rest| rest.strip_prefix('.')).unwrap_or(column)
    }

    pub(super) fn equals(&self, column: &str, value: &str) -> Filter {
        Filter::compare(self.term(column), Op::Eq, [value.into()])
    }

    /// Groups get their keys and then every measure, even one that only ranks them. Records get every column.
    pub(super) fn shaped(&self, plan: Plan) -> Plan {
        if plan.is_aggregated() && plan.overall.is_none() {
            let select = groups(&plan).into_iter().chain(measures(&plan)).cloned().collect();
            Plan { select, group_by: Vec::new(), ..plan }
        } else if lists_records(&plan) {
            Plan { select: Vec::new(), ..plan }
        } else {
            plan
        }
    }

    /// Records with the cells that they came from.
    pub(super) fn with_lineage(&self, plan: &Plan) -> Plan {
        let every_column = self.table.columns.iter().map(|column| self.term(&column.name)).collect();
        if lists_records(plan) { Plan { select: every_column, ..plan.clone() } } else { plan.clone() }
    }
}

fn lists_records(plan: &Plan) -> bool {
    !plan.is_aggregated()
        && !plan.distinct
        && plan.select.iter().all(|term| term.unit().is_none() && term.period().is_none())
}

pub(super) fn groups(plan: &Plan) -> Vec<&Expr> {
    let keys = plan.select.iter().chain(&plan.group_by).filter(|term| !term.is_measure());
    if plan.is_aggregated() || plan.distinct { distinct(keys) } else { Vec::new() }
}

pub(super) fn measures(plan: &Plan) -> Vec<&Expr> {
    distinct(
        plan.select
            .iter()
            .chain(plan.order_by.iter().map(|order| &order.term))
            .filter(|term| term.is_measure()),
    )
}

fn distinct<'a>(terms: impl Iterator<Item = &'a Expr>) -> Vec<&'a Expr> {
    let mut kept = Vec::new();
    for term in terms {
        if !kept.contains(&term) {
            kept.push(term);
        }
    }
    kept
}
