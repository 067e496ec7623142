//! Finds every mistake in a project at once, and tries each connection.

use futures::future::join_all;
use itertools::Itertools;
use quern_config::{Problem, Problems, Project, Settings};
use quern_core::{Caller, Error, Request, Result, Scope};
use quern_host::Host;
use quern_query::Engine;
use quern_sources::{Restriction, Source};
use schemars::JsonSchema;
use serde::Serialize;

use crate::snapshot::open_sources;
use crate::{Quern, Snapshot};

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct CheckReport {
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// Each source, each model and Quern's own state.
    pub connections: Vec<Probe>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Probe {
    pub name: String,
    /// A source's kind, `model` or `state`.
    pub kind: &'static str,
    pub error: Option<Error>,
    pub warnings: Vec<String>,
}

impl Probe {
    fn new(name: impl Into<String>, kind: &'static str, outcome: Result<Vec<String>>) -> Self {
        Self { name: name.into(), kind, error: outcome.clone().err(), warnings: outcome.unwrap_or_default() }
    }

    async fn of_source(source: &dyn Source) -> Self {
        Self::new(source.name(), source.kind().as_str(), source.ping().await)
    }

    /// It names tables that a dataset may hide, so it is only for the project's owner.
    async fn of_source_and_tables(source: &dyn Source, request: &Request) -> Self {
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
        Self::new(source.name(), source.kind().as_str(), warnings.await)
    }
}

impl Quern {
    /// Whatever is right in a project with mistakes is still tried.
    pub async fn check(project: &Project, request: &Request) -> CheckReport {
        let (settings, problems) = Settings::load_leniently(project);
        let mut report = CheckReport { problems, ..CheckReport::default() };
        if let Some(settings) = settings {
            let engine = Engine::new(&settings.limits, project.state_dir().join("spill"));
            match Snapshot::build(settings.clone(), &Host::new(project.cache_dir()), &engine, None) {
                Ok(snapshot) => snapshot.check(&mut report, request).await,
                Err(problems) => {
                    report.problems.extend(problems.0);
                    let sources = open_sources(&settings, None);
                    report.connections =
                        join_all(sources.values().map(|source| Probe::of_source(&**source))).await;
                }
            }
        }
        report.problems = Problems::from(report.problems).0;
        report
    }

    /// Tries each source of a dataset.
    pub async fn source_health(&self, dataset: Option<&str>, caller: &Caller) -> Result<Vec<Probe>> {
        caller.require(Scope::Query)?;
        let snapshot = self.snapshot();
        let dataset = snapshot.served(dataset, caller).await?;
        let mut probes = join_all(dataset.sources().map(|source| Probe::of_source(&**source))).await;
        for probe in &mut probes {
            let failure = probe.error.iter_mut().map(|error| &mut error.message);
            failure
                .chain(&mut probe.warnings)
                .for_each(|said| *said = dataset.discreetly(std::mem::take(said)));
        }
        Ok(probes)
    }
}

impl Snapshot {
    async fn check(&self, report: &mut CheckReport, request: &Request) {
        report.warnings.extend(self.warnings().cloned());
        report.problems.extend(self.try_plugin_options());
        let (sources, models, state) = futures::join!(
            join_all(self.sources.values().map(|source| Probe::of_source_and_tables(&**source, request))),
            self.agent.check(request),
            self.store.ready(),
        );
        self.audit_calls(&request.tracer.steps(), None, &serde_json::Map::new(), request);
        let state = state.and(self.store.flush().await);
        let done = |outcome: Result<()>| outcome.map(|()| Vec::new());
        report.connections = sources;
        report
            .connections
            .extend(models.into_iter().map(|(name, outcome)| Probe::new(name, "model", done(outcome))));
        report.connections.push(Probe::new("Quern's own state", "state", done(state)));
        for dataset in self.datasets.values() {
            let found = dataset.validate(&self.settings, request).await;
            report.problems.extend(found.errors);
            report.warnings.extend(found.warnings);
        }
    }
}
