//! Trying a connection.

use futures::future::join_all;
use itertools::Itertools;
use quern_core::{Caller, Error, Request, Result, Scope};
use quern_sources::{Restriction, Source};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Service;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Probe {
    pub name: String,
    /// A source's kind, `model` or `state`.
    pub kind: &'static str,
    pub error: Option<Error>,
    pub warnings: Vec<String>,
}

impl Probe {
    pub fn new(name: impl Into<String>, kind: &'static str, outcome: Result<Vec<String>>) -> Self {
        Self { name: name.into(), kind, error: outcome.clone().err(), warnings: outcome.unwrap_or_default() }
    }

    pub async fn of_source(source: &dyn Source) -> Self {
        Self::new(source.name(), source.kind().name, source.ping().await)
    }

    /// It names tables that a dataset may hide, so it is only for the project's owner.
    pub async fn of_source_and_tables(source: &dyn Source, request: &Request) -> Self {
        let warnings = async {
            let mut warnings = source.ping().await?;
            // A listing that fails is reported with the datasets that need it.
            let tables = source.tables().await.unwrap_or_default();
            for restriction in source.restrictions(&tables, request).await? {
                if let Restriction::Total(error) = restriction {
                    warnings.push([Some(error.message), error.hint].into_iter().flatten().join("; "));
                }
            }
            Ok(warnings)
        };
        Self::new(source.name(), source.kind().name, warnings.await)
    }
}

impl Service {
    /// Tries each source of a dataset.
    pub async fn source_health(&self, dataset: Option<&str>, caller: &Caller) -> Result<Vec<Probe>> {
        caller.require(Scope::Query)?;
        let dataset = self.served(dataset, caller).await?;
        let mut probes = join_all(dataset.sources().map(|source| Probe::of_source(&**source))).await;
        for probe in &mut probes {
            let failure = probe.error.iter_mut().map(|error| &mut error.message);
            failure
                .chain(&mut probe.warnings)
                .for_each(|said| *said = dataset.redacted(std::mem::take(said)));
        }
        Ok(probes)
    }
}
