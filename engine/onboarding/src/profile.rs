//! Profiling a dataset's tables and links.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::StreamExt;
use itertools::Itertools;
use quern_ask::{Asker, PlanHandling, Proposed};
use quern_config::datasets::DeclaredType;
use quern_core::{Error, ErrorCode, Request, Result, Scope, TableRef};
use quern_dataset::{Dataset, Listing, Table, TableProfile, join_name, split_name};
use quern_service::Service;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::links::LinkReport;

const READ_AT_ONCE: usize = 4;

#[derive(Clone, Debug)]
pub struct ProfileRequest {
    pub dataset: Option<String>,
    /// Tables or whole sources; all of them when empty. No other table is read.
    pub tables: Vec<String>,
    /// What is not reached in this time is reported as skipped.
    pub time: Duration,
    /// Reads the stores again, whatever is cached.
    pub refresh: bool,
}

impl ProfileRequest {
    pub fn new(dataset: Option<String>) -> Self {
        Self { dataset, tables: Vec::new(), time: Duration::from_secs(60), refresh: false }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DatasetProfile {
    pub dataset: String,
    pub tables: Vec<TableProfile>,
    #[serde(flatten)]
    pub links: LinkReport,
    /// For text columns that hold dates or numbers.
    pub proposed_types: Vec<ProposedType>,
    /// Labels, dates and metrics.
    pub proposed_declarations: Vec<ProposedDeclaration>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ProposedDeclaration {
    /// `tables` or `metrics`.
    pub section: &'static str,
    /// The table's or the metric's.
    pub name: String,
    pub key: &'static str,
    pub value: Json,
    pub evidence: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ProposedType {
    pub column: String,
    #[serde(rename = "type")]
    pub declared_type: DeclaredType,
}

/// Reads a sample of this one table, unless its profile is cached.
pub async fn table_profile(
    service: &Service,
    dataset: Option<&str>,
    table: &str,
    request: &Request,
) -> Result<TableProfile> {
    let dataset = served(service, dataset, request).await?;
    dataset.profile(&*dataset.resolve(&split_name(table)).await?, request).await
}

/// The known links with their match rates, and those that the data suggests.
pub async fn links(service: &Service, dataset: Option<&str>, request: &Request) -> Result<LinkReport> {
    let dataset = served(service, dataset, request).await?;
    let until = Instant::now() + ProfileRequest::new(None).time;
    LinkReport::of(&dataset, &chosen_tables(&dataset, &[]).await?, until, request).await
}

pub async fn profile(asker: &Asker, asked: &ProfileRequest, request: &Request) -> Result<DatasetProfile> {
    let dataset = served(&asker.service, asked.dataset.as_deref(), request).await?;
    if asked.refresh {
        request.caller.require(Scope::Admin)?;
        dataset.discard_profiles();
    }
    let chosen = chosen_tables(&dataset, &asked.tables).await?;
    let began = Instant::now();
    let mut reads = Vec::new();
    for table in &chosen.tables {
        reads.push(async {
            if began.elapsed() < asked.time / 3 { Some(dataset.profile(table, request).await) } else { None }
        });
    }
    let profiles: Vec<_> = futures::stream::iter(reads).buffered(READ_AT_ONCE).collect().await;
    let links = LinkReport::of(&dataset, &chosen, began + asked.time, request).await?;
    let mut all = DatasetProfile {
        dataset: dataset.name().to_owned(),
        tables: Vec::new(),
        links,
        proposed_types: Vec::new(),
        proposed_declarations: Vec::new(),
    };
    let unread = profiles.iter().filter(|profile| profile.is_none()).count();
    for (table, profile) in chosen.tables.iter().zip(profiles) {
        match profile {
            Some(Ok(profile)) => all.add(table, profile),
            Some(Err(error)) => all.links.skip(error.message),
            None => {}
        }
    }
    if unread > 0 {
        let count = chosen.tables.len();
        all.links.skip(format!("{unread} of {count} tables were not profiled in the time allowed"));
    }
    let proposing = all.declarations(asker, &dataset, request);
    match tokio::time::timeout((began + asked.time).saturating_duration_since(Instant::now()), proposing)
        .await
    {
        Ok(proposed) => all.proposed_declarations = proposed?,
        Err(_) => all.links.skip("no label, date or metric was proposed in the time allowed".to_owned()),
    }
    Ok(all)
}

async fn served(service: &Service, name: Option<&str>, request: &Request) -> Result<Arc<Dataset>> {
    request.caller.require(Scope::Query)?;
    service.served(name, &request.caller).await.cloned()
}

impl DatasetProfile {
    /// They take the proposed links as given, since a price may lie in another table than its quantity.
    async fn declarations(
        &self,
        asker: &Asker,
        dataset: &Dataset,
        request: &Request,
    ) -> Result<Vec<ProposedDeclaration>> {
        let mut settings = dataset.written_settings().clone();
        let links =
            self.links.proposals.iter().map(|link| serde_json::from_value(json!(link.best.declaration)));
        settings.links.extend(links.collect::<Result<Vec<_>, _>>().map_err(Error::internal)?);
        let (linked, tables) =
            (dataset.amended(settings), self.tables.iter().map(|it| it.table.clone()).collect_vec());
        let proposed = asker.planner(&linked, PlanHandling::default()).propose(&tables, request).await?;
        let declaration = |(table, proposed, evidence): (TableRef, _, _)| {
            let table = join_name(table.parts());
            let (section, name, key, value) = match proposed {
                Proposed::Label(columns) => ("tables", table, "label", json!(columns)),
                Proposed::Date(column) => ("tables", table, "date", json!(column)),
                Proposed::Metric { name, sql } => ("metrics", name, "sql", json!(sql)),
            };
            ProposedDeclaration { section, name, key, value, evidence }
        };
        Ok(proposed.into_iter().map(declaration).collect())
    }

    fn add(&mut self, table: &Table, profile: TableProfile) {
        for (column, declared_type) in Dataset::proposed_types(table, &profile) {
            let column = join_name(table.name.parts().chain([column.as_str()]));
            // A key's type must stay like its partner's.
            if !self.links.touches(&column) {
                self.proposed_types.push(ProposedType { column, declared_type });
            }
        }
        self.tables.push(profile);
    }
}

async fn chosen_tables(dataset: &Dataset, names: &[String]) -> Result<Listing<Arc<Table>>> {
    let mut chosen = if names.is_empty() {
        dataset.all_tables().await
    } else {
        Listing { tables: Vec::new(), unavailable: Vec::new() }
    };
    for name in names {
        match (dataset.resolve(&split_name(name)).await, dataset.source(name)) {
            (Ok(table), _) => chosen.tables.push(table),
            (Err(error), Ok(source)) if error.code == ErrorCode::UnknownTable => {
                let mut listed = dataset.tables().await.tables;
                listed.retain(|table| table.source == source.name());
                let described = dataset.describe(&listed).await;
                chosen.tables.extend(described.tables);
                chosen.unavailable.extend(described.unavailable);
            }
            (Err(error), _) => return Err(error),
        }
    }
    chosen.tables = chosen.tables.into_iter().unique_by(|table| table.name.clone()).collect();
    match (chosen.tables.is_empty(), chosen.unavailable.first()) {
        (true, Some(error)) => Err(error.clone()),
        _ => Ok(chosen),
    }
}
