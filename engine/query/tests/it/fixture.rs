//! An engine over a scratch project.

use std::sync::{Arc, LazyLock};

use quern_config::{Project, Settings};
use quern_core::{Check, Error, Outcome, Request, Result, StepKind};
use quern_dataset::Dataset;
use quern_host::Plugins;
use quern_query::{Engine, Explanation, Output, Query};
use quern_sources::source_formats;
use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};
use tokio::runtime::Runtime;

pub(crate) static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

pub(crate) struct Fixture {
    pub(crate) engine: Engine,
    pub(crate) dataset: Arc<Dataset>,
    pub(crate) project: ScratchProject,
}

impl Fixture {
    /// Over the first dataset of `yaml`.
    pub(crate) fn new(project: ScratchProject, yaml: &str) -> Self {
        let _within = RUNTIME.enter();
        let settings = Settings::from_text(&Project::new(project.root()), yaml, &source_formats()).unwrap();
        let (name, declared) = settings.datasets.first().unwrap();
        let sources = settings.sources.iter();
        let sources = sources.map(|(name, it)| {
            quern_sources::store_settings(it).unwrap().open(name, project.root(), &settings.limits)
        });
        let dataset = Dataset::new(name, declared.clone(), sources, Plugins::builtin(), None);
        let engine = Engine::new(&settings.limits, project.root().join("spill"));
        Self { engine: engine.with_settings(&settings.limits, settings.checks), dataset, project }
    }

    pub(crate) fn run_as(&self, query: Query, request: &Request) -> Result<Output> {
        RUNTIME.block_on(self.engine.run(&self.dataset, query, request))
    }

    #[track_caller]
    pub(crate) fn run(&self, sql: &str) -> Output {
        self.run_as(Query::new(sql), &Request::local()).unwrap_or_else(|error| panic!("{sql}\n{error:?}"))
    }

    #[track_caller]
    pub(crate) fn rows(&self, sql: &str) -> Json {
        json!(self.run(sql).rows)
    }

    /// `cases` are statements, each followed by `=> ` and its rows. They must hold whatever is pushed down.
    #[track_caller]
    pub(crate) fn assert_rows(&self, cases: &str) {
        let mut faults = Vec::new();
        for case in cases.split("\n\n") {
            let (sql, expected) = case.split_once("=> ").unwrap();
            let expected: Json = serde_json::from_str(expected).unwrap();
            for pushdown in [true, false] {
                let output = self.run_as(Query { pushdown, ..Query::new(sql) }, &Request::local());
                let rows = output.map(|output| json!(output.rows));
                if rows.as_ref() != Ok(&expected) {
                    faults.push(format!("{sql}  gave {:?}", rows.map(|rows| rows.to_string())));
                    break;
                }
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }

    #[track_caller]
    pub(crate) fn error(&self, sql: &str) -> Error {
        self.run_as(Query::new(sql), &Request::local()).expect_err(sql)
    }

    pub(crate) fn explain(&self, sql: &str) -> Explanation {
        RUNTIME.block_on(self.engine.explain(&self.dataset, Query::new(sql), &Request::local())).unwrap()
    }

    /// The worst finding of one kind.
    #[track_caller]
    pub(crate) fn check(&self, sql: &str, name: &str) -> Option<Check> {
        self.run(sql).checks.into_iter().filter(|check| check.name == name).max_by_key(|check| check.outcome)
    }

    #[track_caller]
    pub(crate) fn outcome(&self, sql: &str, name: &str) -> Outcome {
        self.check(sql, name).map_or(Outcome::Pass, |check| check.outcome)
    }

    /// The rows of each native query that `source` ran for a statement, checks aside.
    #[track_caller]
    pub(crate) fn rows_read(&self, sql: &str, source: &str) -> Vec<u64> {
        let request = Request::local();
        self.run_as(Query { checks: false, ..Query::new(sql) }, &request).unwrap();
        let steps = request.tracer.steps().into_iter();
        let reads =
            steps.filter(|step| step.kind == StepKind::NativeQuery && step.detail["source"] == source);
        reads.map(|step| step.detail["rows"].as_u64().unwrap()).collect()
    }
}
