//! `quern dev`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use itertools::Itertools;
use quern_ask::Question;
use quern_core::{Answer, Outcome, Request, Result, blocking};
use quern_eval::{Options, Verdict};
use quern_host::authoring::PluginSource;
use quern_runtime::Quern;
use quern_service::SqlRequest;
use tokio_util::sync::CancellationToken;

use super::{plugin, serve};
use crate::invocation::{Exit, Invocation};
use crate::terminal::{self, printable};

const LOOK_EVERY: Duration = Duration::from_millis(300);
const MOST_LINES_SHOWN: usize = 12;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// Ask this again after every change; may be repeated
    #[arg(long, value_name = "QUESTION")]
    ask: Vec<String>,
    /// Run this again after every change; may be repeated
    #[arg(long, value_name = "SQL")]
    sql: Vec<String>,
    /// Run this suite again after every change, as `quern eval` does; may be repeated
    #[arg(long, value_name = "SUITE")]
    suite: Vec<PathBuf>,
    #[command(flatten)]
    serve: serve::Args,
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    // The settings may name a plugin that has never been built.
    for source in PluginSource::all(&invocation.project).into_iter().filter(PluginSource::is_stale) {
        build(source).await.unwrap_or_else(|error| terminal::print_error(&error));
    }
    let quern = invocation.open().await?;
    let answers =
        Answers { quern, invocation, ask: args.ask, sql: args.sql, suites: args.suite, last: HashMap::new() };
    tokio::select! {
        biased;
        served = serve::run(args.serve, invocation) => served,
        exit = follow_sources(invocation) => Ok(exit),
        exit = answers.follow() => Ok(exit),
    }
}

/// Under `--json`, stdout holds the server's address alone.
fn say(invocation: &Invocation, text: &str) {
    if invocation.json { eprintln!("{}", printable(text)) } else { terminal::print_text(text) }
}

async fn build(source: PluginSource) -> Result<()> {
    tracing::info!("building plugins/{}", source.name);
    blocking(move || source.build().map(drop)).await
}

/// Rebuilds and tests each plugin whose folder changes. The server's own watcher loads the result.
async fn follow_sources(invocation: &Invocation) -> Exit {
    let mut seen: HashMap<String, Vec<(PathBuf, SystemTime)>> = HashMap::new();
    loop {
        for source in PluginSource::all(&invocation.project) {
            let files = source.files();
            if seen.insert(source.name.clone(), files.clone()) != Some(files) {
                let tested = rebuild_and_test(source, invocation).await;
                tested.unwrap_or_else(|error| terminal::print_error(&error));
            }
        }
        tokio::time::sleep(LOOK_EVERY).await;
    }
}

async fn rebuild_and_test(source: PluginSource, invocation: &Invocation) -> Result<()> {
    if source.is_stale() {
        build(source.clone()).await?;
    }
    if source.cases().exists() {
        let settings = invocation.open().await?.service().settings.clone();
        let report = quern_runtime::test_plugin(settings, source.name.clone(), source.cases()).await?;
        say(invocation, &plugin::in_words(&report));
    }
    Ok(())
}

struct Answers<'a> {
    quern: &'a Quern,
    invocation: &'a Invocation,
    ask: Vec<String>,
    sql: Vec<String>,
    suites: Vec<PathBuf>,
    /// The lines that each gave the last time.
    last: HashMap<String, Vec<String>>,
}

impl Answers<'_> {
    async fn follow(mut self) -> Exit {
        let mut reloads = self.quern.changes();
        loop {
            let results = self.run_all().await;
            let changes: Vec<String> =
                results.iter().filter_map(|(title, lines)| self.change(title, lines)).collect();
            if !changes.is_empty() {
                say(self.invocation, &changes.join("\n"));
            } else if !results.is_empty() {
                say(self.invocation, "no answer changed");
            }
            self.last = results.into_iter().collect();
            if reloads.changed().await.is_err() {
                return Exit::Done;
            }
        }
    }

    async fn run_all(&self) -> Vec<(String, Vec<String>)> {
        let (mut results, dataset) = (Vec::new(), &self.invocation.dataset);
        for text in &self.ask {
            let question = Question { dataset: dataset.clone(), ..Question::new(text) };
            let answer = self.quern.asker().ask_without_learning(question, &Request::local()).await;
            results.push((text.clone(), lines_of(&answer, Some(answer.answer.clone()))));
        }
        for text in &self.sql {
            let answer =
                self.quern.service().sql(SqlRequest::new(text, dataset.clone()), &Request::local()).await;
            results.push((text.clone(), lines_of(&answer, None)));
        }
        for suite in &self.suites {
            let scored = Box::pin(self.score(suite.clone())).await;
            let lines = scored.unwrap_or_else(|error| vec![format!("error: {error}")]);
            results.push((suite.display().to_string(), lines));
        }
        results
    }

    /// The score, and each case that is not right.
    async fn score(&self, suite: PathBuf) -> Result<Vec<String>> {
        let options = Options { suite, dataset: self.invocation.dataset.clone(), ..Options::default() };
        let finished =
            quern_eval::run(&self.invocation.project, &options, &CancellationToken::new(), &|_| ()).await?;
        let trials = finished.report.results;
        let missed = trials.iter().filter(|trial| trial.verdict != Verdict::Right);
        let mut lines: Vec<String> = missed
            .map(|trial| format!("{}: {}", trial.id, trial.detail.as_deref().unwrap_or("not right")))
            .collect();
        lines.insert(0, format!("{} of {} right", trials.len() - lines.len(), trials.len()));
        Ok(lines)
    }

    /// Rows that only moved are no change, since SQL without ORDER BY promises no order.
    fn change(&self, title: &str, now: &[String]) -> Option<String> {
        let Some(before) = self.last.get(title) else {
            return Some(format!("{title}{}", marked(' ', now.iter())));
        };
        let (gone, new) = (marked('-', surplus(before, now)), marked('+', surplus(now, before)));
        (!gone.is_empty() || !new.is_empty()).then(|| format!("changed: {title}{gone}{new}"))
    }
}

fn lines_of(answer: &Answer, words: Option<String>) -> Vec<String> {
    let verdict = answer.error.as_ref().map(|error| format!("{}: {}", error.code, error.message)).or(words);
    let rows = answer.rows.iter().map(|row| row.iter().join(", "));
    let doubts = answer.checks.iter().filter(|check| check.outcome != Outcome::Pass);
    let doubts = doubts.map(|check| format!("{} {}: {}", check.outcome, check.name, check.detail));
    verdict.into_iter().chain(doubts).chain(rows).collect()
}

/// The lines of `these` that `others` lacks, or has fewer of.
fn surplus<'a>(these: &'a [String], others: &'a [String]) -> impl Iterator<Item = &'a String> {
    let mut unmatched: Vec<&String> = others.iter().collect();
    these.iter().filter(move |line| {
        unmatched.iter().position(|other| other == line).map(|at| unmatched.swap_remove(at)).is_none()
    })
}

fn marked<'a>(mark: char, mut lines: impl Iterator<Item = &'a String>) -> String {
    let shown: String =
        lines.by_ref().take(MOST_LINES_SHOWN).map(|line| format!("\n  {mark} {line}")).collect();
    match lines.count() {
        0 => shown,
        more => format!("{shown}\n  {mark} and {more} more"),
    }
}
