//! One run of a suite, from its files to its reports.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use futures::{StreamExt, TryStreamExt};
use itertools::Itertools;
use quern_config::{Project, Settings};
use quern_core::{Caller, Error, ErrorCode, Mode, Result};
use quern_runtime::Quern;
use serde_json::json;
use tokio_util::sync::CancellationToken;

use crate::log::{FORMAT_VERSION, Log, LogEntry, RunConditions};
use crate::report::{BaselineComparison, Unscored};
use crate::score::{Judge, ground_truth};
use crate::session::Manner;
use crate::suite::{Behaviour, Case, ExpectedResult, Suite, SuiteFormat};
use crate::testbed::{Servers, Testbed};
use crate::{RunReport, Trial, Verdict, files};

/// A submission to DataAgentBench holds this many runs.
const DAB_TRIALS: u32 = 5;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A YAML file, a folder of them, a benchmark's folder, or a name under the project's `eval/`.
    pub suite: PathBuf,
    /// For cases that name no dataset; it also selects the cases that name this one.
    pub dataset: Option<String>,
    /// Datasets, categories or ids.
    pub only: Vec<String>,
    pub exclude: Vec<String>,
    /// In place of the modes that the suite names.
    pub mode: Option<Mode>,
    pub trials: Option<u32>,
    /// How many cases are asked at once.
    pub jobs: usize,
    pub hints: bool,
    pub learn: bool,
    /// A row that repeats counts once, in the answer and in the gold.
    pub distinct_rows: bool,
    pub resume: bool,
    pub output: Option<PathBuf>,
    /// An earlier run's folder or its `report.json`.
    pub baseline: Option<PathBuf>,
    pub servers: Servers,
}

#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A dump is being loaded into its server.
    Loading(&'a Path),
    /// This many trials are to come.
    Starting(usize),
    Scored(&'a Trial),
}

pub struct Finished {
    pub report: RunReport,
    pub folder: PathBuf,
}

pub async fn run(
    project: &Project,
    options: &Options,
    cancel: &CancellationToken,
    notify: &dyn Fn(Event),
) -> Result<Finished> {
    let baseline = options
        .baseline
        .as_deref()
        .map(|path| RunReport::read_baseline(path, options.distinct_rows))
        .transpose()?;
    let suite = selected_suite(project, options)?;
    let on_load = |dump: &Path| notify(Event::Loading(dump));
    let opening = cancel.run_until_cancelled(Testbed::open(suite, project, &options.servers, &on_load)).await;
    let testbed = opening.ok_or_else(stopped)??;
    let finished = run_on(&testbed, project, options, cancel, notify).await;
    testbed.close().await?;

    let Finished { mut report, folder } = finished?;
    report.comparison = baseline.map(|baseline| BaselineComparison::between(&baseline, &report));
    files::write_json(&folder.join("report.json"), &report)?;
    files::write(&folder.join("report.md"), report.markdown())?;
    files::write(
        &runs_folder(project).join(format!("{}.failures.jsonl", testbed.suite.name)),
        failures(&report.results)?,
    )?;
    match &report.comparison {
        Some(comparison) if comparison.shared_cases == 0 => {
            Err(Error::invalid("the baseline has none of this run's cases")
                .with_hint("give a report of the same suite"))
        }
        _ => Ok(Finished { report, folder }),
    }
}

fn runs_folder(project: &Project) -> PathBuf {
    project.state_dir().join("eval")
}

fn stopped() -> Error {
    Error::new(ErrorCode::Cancelled, "the run was stopped").with_hint("go on with it with --resume")
}

fn selected_suite(project: &Project, options: &Options) -> Result<Suite> {
    let mut suite = Suite::read(&options.suite, project, options.hints)?;
    if let Some(dataset) = &options.dataset {
        suite.cases.iter_mut().for_each(|case| _ = case.dataset.get_or_insert_with(|| dataset.clone()));
        suite.select(std::slice::from_ref(dataset), &[])?;
    }
    suite.select(&options.only, &options.exclude)?;
    match suite.cases.is_empty() {
        true => Err(Error::invalid(format!("no case of {} is left to ask", suite.name))),
        false => Ok(suite),
    }
}

async fn run_on(
    testbed: &Testbed,
    project: &Project,
    options: &Options,
    cancel: &CancellationToken,
    notify: &dyn Fn(Event),
) -> Result<Finished> {
    let started_at = chrono::Utc::now();
    let suite = &testbed.suite;
    for (quern, case) in testbed.cases().unique_by(|(_, case)| &case.dataset) {
        check_dataset(quern, case)?;
    }
    let models = testbed.cases().next().map(|(quern, _)| model_names(&quern.service().settings));
    let layout = suite.layout;
    let conditions = RunConditions {
        version: FORMAT_VERSION,
        suite: suite.name.clone(),
        layout,
        mode: options.mode,
        hints: options.hints,
        learn: options.learn,
        distinct_rows: options.distinct_rows,
        models: models.unwrap_or_default(),
    };
    let runs = runs_folder(project);
    let earlier =
        options.output.clone().or_else(|| Log::latest_folder(&runs, &suite.name).filter(|_| options.resume));
    let folder = earlier.map_or_else(|| Log::new_folder(&runs, &suite.name, started_at), Ok)?;
    let (log, logged) = Log::open(folder, &conditions, options.resume)?;
    let logged = logged
        .into_iter()
        .map(|entry| ((entry.trial.id.clone(), entry.trial.trial), (entry.trial, entry.submitted)));

    let trials = options.trials.unwrap_or(if layout == SuiteFormat::DataAgentBench { DAB_TRIALS } else { 1 });
    let runner = Runner {
        testbed,
        options,
        conditions: &conditions,
        trials,
        log: &log,
        logged: logged.collect(),
        cancel,
        notify,
    };
    notify(Event::Starting(
        suite.cases.iter().filter(|case| runner.reason_to_skip(case).is_none()).count() * trials as usize,
    ));
    let outcomes = futures::stream::iter(testbed.cases())
        .map(|(quern, case)| runner.case(quern, case))
        .buffered(options.jobs.max(1));
    let (scored, unscored): (Vec<_>, Vec<_>) =
        outcomes.try_collect::<Vec<_>>().await?.into_iter().partition_result();
    let scored: Vec<Scored> = scored.into_iter().flatten().collect();

    if layout == SuiteFormat::DataAgentBench {
        let submission = scored.iter().map(|(trial, text)| {
            json!({ "dataset": trial.dataset, "query": trial.id.rsplit('/').next(), "run": trial.trial, "answer": text })
        });
        files::write_json(&log.folder.join("submission.json"), &submission.collect_vec())?;
    }
    let mut report = RunReport::new(
        conditions,
        started_at,
        trials,
        scored.into_iter().map(|(trial, _)| trial).collect(),
        unscored,
    );
    let lacks_validator = |case: &&Case| match &case.expected.result {
        Some(ExpectedResult::GroundTruth(query)) => !ground_truth::has_validator(query),
        _ => false,
    };
    report.cases_without_validator = suite.cases.iter().filter(lacks_validator).count();
    Ok(Finished { report, folder: log.folder })
}

/// A misspelt dataset is a mistake in the suite, not a page of failed trials.
pub(crate) fn check_dataset(quern: &Quern, case: &Case) -> Result<()> {
    let Some(name) = case.dataset.as_deref() else { return Ok(()) };
    let found = quern.service().dataset(Some(name), &Caller::local()).map(drop);
    found.map_err(|error| error.within(format!("case `{}`", case.id)))
}

fn model_names(settings: &Settings) -> Vec<String> {
    let roles = settings
        .models
        .iter()
        .flat_map(|all| [&all.default, &all.intent, &all.plan, &all.agent, &all.rows, &all.synthesis]);
    roles.flatten().map(|model| model.model.clone()).unique().collect()
}

/// The wrong answers, in the form that `quern kb consolidate` reads.
fn failures(results: &[Trial]) -> Result<String> {
    let wrong =
        results.iter().filter(|trial| trial.verdict == Verdict::Wrong && trial.expects == Behaviour::Answer);
    files::json_lines(wrong.unique_by(|trial| &trial.id).map(|trial| {
        json!({
            "version": FORMAT_VERSION,
            "dataset": trial.dataset,
            "question": trial.question,
            "wrong": trial.detail,
            "expected_sql": trial.expected_sql,
            "sql": trial.sql,
            "trace_id": trial.trace_id,
        })
    }))
}

/// A trial, with the text that is submitted for it.
type Scored = (Trial, Option<String>);

struct Runner<'a> {
    testbed: &'a Testbed,
    options: &'a Options,
    conditions: &'a RunConditions,
    trials: u32,
    log: &'a Log,
    logged: HashMap<(String, u32), Scored>,
    cancel: &'a CancellationToken,
    notify: &'a dyn Fn(Event),
}

impl Runner<'_> {
    fn mode(&self, case: &Case) -> Mode {
        self.options.mode.or(case.mode).unwrap_or_default()
    }

    fn reason_to_skip(&self, case: &Case) -> Option<String> {
        let has_model = !self.conditions.models.is_empty() && self.mode(case) != Mode::Deterministic;
        case.unscored.clone().or_else(|| (case.needs_model && !has_model).then(|| "needs a model".to_owned()))
    }

    async fn case(&self, quern: &Quern, case: &Case) -> Result<Result<Vec<Scored>, Unscored>> {
        let unscored = |category, cause| Ok(Err(Unscored::new(&case.id, category, cause)));
        if let Some(reason) = self.reason_to_skip(case) {
            return unscored(reason, None);
        }
        let judge = match self.testbed.judge_of(case, self.options.distinct_rows).await {
            Ok(judge) => judge,
            // A project's own gold must run, or its gate would pass by asking nothing.
            Err(error) if self.conditions.layout == SuiteFormat::Yaml => {
                return Err(error.within(format!("the `sql` of case `{}`", case.id)));
            }
            Err(error) => return unscored("the gold SQL fails".to_owned(), Some(error)),
        };
        let manner = Manner { quern, mode: self.mode(case), learn: self.options.learn, cancel: self.cancel };
        let mut scored = Vec::new();
        for number in 0..self.trials {
            let logged = self
                .logged
                .get(&(case.id.clone(), number))
                .filter(|(trial, _)| trial.question == case.question);
            let outcome = match logged {
                Some(outcome) => outcome.clone(),
                None => self.ask(manner, case, number, &judge).await?,
            };
            (self.notify)(Event::Scored(&outcome.0));
            scored.push(outcome);
        }
        Ok(Ok(scored))
    }

    async fn ask(&self, manner: Manner<'_>, case: &Case, number: u32, judge: &Judge<'_>) -> Result<Scored> {
        let asked = Trial::ask(case, number, manner, judge).await;
        if self.cancel.is_cancelled() {
            return Err(stopped());
        }
        let (trial, answer) = asked?;
        let submitted = (self.conditions.layout == SuiteFormat::DataAgentBench)
            .then(|| ground_truth::submitted_text(&answer));
        let mut entry = LogEntry { trial, submitted, answer };
        self.log.append(&mut entry)?;
        Ok((entry.trial, entry.submitted))
    }
}
