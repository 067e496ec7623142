//! Finds what nobody declared: links, from names, uniqueness, ranges and measured overlap, and columns' types.

mod choice;
mod columns;
mod evidence;
mod keys;
mod lists;
mod measure;
mod naming;
mod types;

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::StreamExt;
use itertools::Itertools;
use quern_core::{Error, ErrorCode, Request, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::columns::SampledTable;
pub use self::keys::Overlap;
pub use self::measure::JoinMeasure;
use self::naming::NameWords;
use crate::cache::{CacheKey, MAX_AGE};
use crate::dataset::blocking;
use crate::{Dataset, Link, Table};

/// For a question that is waiting. `quern profile` sets its own.
const TIME_ALLOWED: Duration = Duration::from_secs(30);
/// So that a search which cannot finish does not hold up every question anew.
const PARTIAL_KEPT_FOR: Duration = Duration::from_secs(120);
const SAMPLED_AT_ONCE: usize = 4;
/// Of a referred column. Past this, the overlap is estimated from the share that was read.
const MOST_KEYS: u64 = 250_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Discovery {
    /// Those that are neither declared nor foreign keys.
    pub links: Vec<DiscoveredLink>,
    /// For each column whose evidence settles nothing, its candidates.
    pub undecided: Vec<Vec<Candidate>>,
    /// What was not read or searched, and why.
    pub skipped: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DiscoveredLink {
    #[serde(flatten)]
    pub best: Candidate,
    /// Other columns that the same one might refer to, the likeliest first.
    pub rivals: Vec<Candidate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Candidate {
    pub link: Link,
    /// From 0 to 1. It ranks candidates, and is no probability.
    pub score: f64,
    /// What, besides the overlap, speaks for it.
    pub reason: String,
    pub overlap: Overlap,
}

impl Candidate {
    fn new(link: Link, strength: f64, reason: &str, overlap: Overlap) -> Self {
        let score = (strength * (0.5 + 0.5 * overlap.share()) * 100.0).round() / 100.0;
        Self { link, score, reason: reason.to_owned(), overlap }
    }
}

impl Dataset {
    /// Searches the whole dataset, or takes the cached result. State each link that an answer uses
    /// with [`Link::assumption`]. The texts say what kept the search from finding more.
    pub async fn discovered_links(&self, request: &Request) -> (Vec<Link>, Vec<String>) {
        if !self.settings().discover_links {
            return Default::default();
        }
        let tables = self.all_tables().await.tables;
        match self.discover(&tables, TIME_ALLOWED, request).await {
            Ok(found) => (found.links.into_iter().map(|found| found.best.link).collect(), found.skipped),
            Err(error) => (Vec::new(), vec![error.message]),
        }
    }

    /// Searches among `tables` alone, and reads no other.
    pub async fn discover(
        &self,
        tables: &[Arc<Table>],
        time: Duration,
        request: &Request,
    ) -> Result<Discovery> {
        let known = self.sound_links(tables);
        let names = tables.iter().map(|table| &table.name).collect_vec();
        let states = tables.iter().map(|table| self.state_of(table)).collect_vec();
        let key = CacheKey::new(&("links", self.name(), &names), &(&states, &known));
        let partial_key =
            CacheKey::new(&("some links", self.name(), &names), &(&states, &known, time.as_secs()));
        let cached = self.cache.get(&key, MAX_AGE).or_else(|| self.cache.get(&partial_key, PARTIAL_KEPT_FOR));
        if let Some(found) = cached {
            return Ok(found);
        }

        let began = Instant::now();
        let (samples, skipped) = self.sample_all(tables, began + time / 2, request).await;
        let (plugins, cancel) = (self.plugins().clone(), request.cancel.clone());
        let go_on = move || !cancel.is_cancelled() && began.elapsed() < time;
        let found = blocking(move || choice::discover(&samples, &known, skipped, &plugins, &go_on)).await??;
        if request.cancel.is_cancelled() {
            return Err(Error::new(ErrorCode::Cancelled, "the search for links was cancelled"));
        }
        self.cache.put(if found.skipped.is_empty() { &key } else { &partial_key }, &found);
        Ok(found)
    }

    async fn sample_all(
        &self,
        tables: &[Arc<Table>],
        until: Instant,
        request: &Request,
    ) -> (Vec<SampledTable>, Vec<String>) {
        let mut asked = Vec::new();
        for table in tables {
            asked.push(async move {
                if Instant::now() < until { Some(self.sample_keys(table, request).await) } else { None }
            });
        }
        let answers: Vec<_> = futures::stream::iter(asked).buffered(SAMPLED_AT_ONCE).collect().await;
        let unread = answers.iter().filter(|answer| answer.is_none()).count();
        let (samples, failures): (Vec<_>, Vec<Error>) = answers.into_iter().flatten().partition_result();
        let mut skipped: Vec<String> = failures.into_iter().map(|error| error.message).unique().collect();
        if unread > 0 {
            skipped.push(format!("{unread} of {} tables were not read in the time allowed", tables.len()));
        }
        (samples, skipped)
    }

    async fn sample_keys(&self, table: &Arc<Table>, request: &Request) -> Result<SampledTable> {
        let mut sample = self.sample(table, request).await?.with_listed_fields();
        sample.columns.retain(|it| it.may_hold_keys() || table.primary_key.contains(&it.name));
        let may_be_referred = |at: usize, name: &String| {
            let is_unique =
                sample.column(name).is_some_and(|it| !it.is_list() && it.cells.iter().all_unique());
            table.primary_key.contains(name) || (is_unique && (at == 0 || NameWords::of_column(name).is_key))
        };
        let keys = table.columns.iter().enumerate().filter(|(at, column)| may_be_referred(*at, &column.name));
        let keys = keys.map(|(_, column)| column.clone()).collect_vec();
        let more_keys = if sample.complete || keys.is_empty() {
            None
        } else {
            // A store that was too slow for the larger read gave fewer rows than are at hand.
            Some(self.sample_of(table, keys, MOST_KEYS, request).await?)
                .filter(|more| more.rows > sample.rows)
        };
        Ok(SampledTable { table: table.clone(), sample, more_keys })
    }
}
