//! A dataset's links, known and proposed, each with its evidence.

use std::sync::Arc;
use std::time::Instant;

use quern_config::PluginUse;
use quern_core::{Request, Result};
use quern_dataset::{Candidate, Dataset, Link, LinkEnd, LinkOrigin, Listing, Overlap, Table, join_name};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::yaml_edit;

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct LinkReport {
    /// Declared links and foreign keys.
    pub links: Vec<MeasuredLink>,
    pub proposals: Vec<ProposedLink>,
    /// For each column whose evidence settles nothing, its candidates.
    pub undecided: Vec<Vec<MeasuredLink>>,
    /// What was not read or searched, and why.
    pub skipped: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MeasuredLink {
    /// Full column names; several for a composite key.
    pub from: Vec<String>,
    pub to: Vec<String>,
    pub from_table: String,
    pub to_table: String,
    pub normalize: Vec<String>,
    pub origin: LinkOrigin,
    /// Null where it could not be measured, as for a declared composite key.
    pub overlap: Option<Overlap>,
    /// The share of the referring keys that have a partner.
    pub match_rate: Option<f64>,
    /// For a discovered link, from 0 to 1. It ranks candidates, and is no probability.
    pub score: Option<f64>,
    /// For a discovered link, what speaks for it besides the overlap.
    pub reason: Option<String>,
    /// The item under `links` that declares it.
    pub yaml: String,
    #[serde(skip)]
    pub(crate) declaration: Json,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ProposedLink {
    #[serde(flatten)]
    pub best: MeasuredLink,
    /// Other columns that the same one might refer to, the likeliest first.
    pub rivals: Vec<MeasuredLink>,
}

impl LinkReport {
    pub(crate) async fn of(
        dataset: &Dataset,
        among: &Listing<Arc<Table>>,
        until: Instant,
        request: &Request,
    ) -> Result<Self> {
        let found =
            dataset.discover(&among.tables, until.saturating_duration_since(Instant::now()), request).await?;
        let each = |candidates: Vec<Candidate>| candidates.into_iter().map(MeasuredLink::from).collect();
        let proposals = found
            .links
            .into_iter()
            .map(|link| ProposedLink { best: link.best.into(), rivals: each(link.rivals) });
        let unavailable = among.unavailable.iter().map(|error| error.message.clone());
        let mut report = Self {
            links: Vec::new(),
            proposals: proposals.collect(),
            undecided: found.undecided.into_iter().map(each).collect(),
            skipped: unavailable.chain(found.skipped).collect(),
        };
        for link in dataset.sound_links(&among.tables) {
            let measured = match Instant::now() < until {
                true => dataset.measure_link(&link, request).await.map_err(|error| error.message),
                false => Err("some links were not measured in the time allowed".to_owned()),
            };
            let overlap = measured.unwrap_or_else(|why| {
                report.skip(why);
                None
            });
            report.links.push(MeasuredLink::new(&link, overlap));
        }
        Ok(report)
    }

    /// Whether a known or a proposed link has this column at either end.
    pub(crate) fn touches(&self, column: &str) -> bool {
        let links = self.links.iter().chain(self.proposals.iter().map(|proposed| &proposed.best));
        links.flat_map(|link| link.from.iter().chain(&link.to)).any(|end| end == column)
    }

    pub(crate) fn skip(&mut self, why: String) {
        if !self.skipped.contains(&why) {
            self.skipped.push(why);
        }
    }
}

impl MeasuredLink {
    fn new(link: &Link, overlap: Option<Overlap>) -> Self {
        let names = |end: &LinkEnd| -> Vec<String> {
            // A column's own dots need no quotes, since a name is matched whole before it is taken apart.
            end.columns.iter().map(|column| join_name(end.table.parts().chain(column.split('.')))).collect()
        };
        let (from, to) = (names(&link.from), names(&link.to));
        let mut declaration = json!({ "from": one_or_many(&from), "to": one_or_many(&to) });
        if !link.normalize.is_empty() {
            let written =
                |step: &PluginUse| if step.options.is_empty() { json!(step.plugin) } else { json!(step) };
            declaration["normalize"] = one_or_many(&link.normalize.iter().map(written).collect::<Vec<_>>());
        }
        Self {
            from,
            to,
            from_table: link.from.table.to_string(),
            to_table: link.to.table.to_string(),
            normalize: link.normalizer_names().into_iter().map(str::to_owned).collect(),
            origin: link.origin,
            match_rate: overlap.as_ref().filter(|overlap| overlap.keys > 0).map(Overlap::share),
            overlap,
            score: None,
            reason: None,
            yaml: format!("- {}", yaml_edit::flow(&declaration)),
            declaration,
        }
    }
}

impl From<Candidate> for MeasuredLink {
    fn from(candidate: Candidate) -> Self {
        Self {
            score: Some(candidate.score),
            reason: Some(candidate.reason),
            ..Self::new(&candidate.link, Some(candidate.overlap))
        }
    }
}

fn one_or_many(items: &[impl Serialize]) -> Json {
    if let [only] = items { json!(only) } else { json!(items) }
}
