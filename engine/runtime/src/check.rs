//! Finds every mistake in a project at once, and tries each connection.

use futures::future::join_all;
use quern_config::{Problem, Problems, Project, Settings};
use quern_core::{Request, Result};
use quern_host::Host;
use quern_query::Engine;
use quern_service::Probe;
use quern_sources::source_formats;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Quern;
use crate::snapshot::{Snapshot, open_sources};

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct CheckReport {
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// Each source, each model and Quern's own state.
    pub connections: Vec<Probe>,
}

impl Quern {
    /// Whatever is right in a project with mistakes is still tried.
    pub async fn check(project: &Project, request: &Request) -> CheckReport {
        let (settings, problems) = Settings::load_leniently(project, &source_formats());
        let mut report = CheckReport { problems, ..CheckReport::default() };
        if let Some(settings) = settings {
            let engine = Engine::new(&settings.limits, project.state_dir().join("spill"));
            match Snapshot::build(settings.clone(), &Host::new(project.cache_dir()), &engine, None) {
                Ok(snapshot) => snapshot.check(&mut report, request).await,
                Err(problems) => {
                    report.problems.extend(problems.0);
                    let sources = open_sources(&settings, None).unwrap_or_default();
                    report.connections =
                        join_all(sources.values().map(|source| Probe::of_source(&**source))).await;
                }
            }
        }
        report.problems = Problems::from(report.problems).0;
        report
    }
}

impl Snapshot {
    async fn check(&self, report: &mut CheckReport, request: &Request) {
        let service = &self.asker.service;
        report.warnings.extend(self.warnings().cloned());
        report.problems.extend(self.try_plugin_options());
        let (sources, models, state) = futures::join!(
            join_all(service.sources.values().map(|source| Probe::of_source_and_tables(&**source, request))),
            service.agent.check(request),
            service.state_db.ready(),
        );
        service.audit_calls(&request.tracer.steps(), None, &serde_json::Map::new(), request);
        let state = state.and(service.state_db.flush().await);
        let done = |outcome: Result<()>| outcome.map(|()| Vec::new());
        report.connections = sources;
        report
            .connections
            .extend(models.into_iter().map(|(name, outcome)| Probe::new(name, "model", done(outcome))));
        report.connections.push(Probe::new("Quern's own state", "state", done(state)));
        for dataset in service.datasets.values() {
            let found = dataset.validate(&service.settings, request).await;
            report.problems.extend(found.errors);
            report.warnings.extend(found.warnings);
        }
    }
}
