//! `quern eval`.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use quern_core::{Mode, Result, Secret};
use quern_eval::{Event, Finished, Options, Servers, Verdict};

use crate::invocation::{Exit, Invocation};
use crate::terminal::printable;

const MOST_CASES_LISTED: usize = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A YAML suite, a folder of them, a name under eval/, or the folder of Spider, defog or DataAgentBench
    suite: PathBuf,
    /// auto, deterministic, hybrid or agent, in place of the suite's own
    #[arg(long)]
    mode: Option<Mode>,
    /// Ask only these datasets, categories or case ids
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out these datasets, categories or case ids
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    exclude: Vec<String>,
    /// How often each question is asked [default: 1, and 5 for DataAgentBench]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    trials: Option<u32>,
    /// How many cases are asked at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// Exit with 1 when a case does worse than in this earlier report.json
    #[arg(long, value_name = "REPORT")]
    baseline: Option<PathBuf>,
    /// Count a repeated row once, in the answer and in the gold
    #[arg(long)]
    distinct_rows: bool,
    /// Exit with 1 unless every trial is right
    #[arg(long)]
    strict: bool,
    /// The folder for the log and the reports [default: .quern/eval/SUITE-TIME]
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Go on with the suite's latest run, or the one in --output
    #[arg(long)]
    resume: bool,
    /// Keep the repairs that this run makes, as `ask` does
    #[arg(long)]
    learn: bool,
    /// Also give Quern the benchmark's hints
    #[arg(long)]
    hints: bool,
    /// The PostgreSQL server that a benchmark's dumps are loaded into
    #[arg(long, value_name = "URL", env = "QUERN_EVAL_POSTGRES_URL", hide_env_values = true)]
    postgres: Option<String>,
    /// The MongoDB server that a benchmark's dumps are loaded into
    #[arg(long, value_name = "URL", env = "QUERN_EVAL_MONGO_URL", hide_env_values = true)]
    mongo: Option<String>,
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let options = Options {
        suite: args.suite,
        dataset: invocation.dataset.clone(),
        only: args.only,
        exclude: args.exclude,
        mode: args.mode,
        trials: args.trials,
        jobs: args.jobs.into(),
        hints: args.hints,
        learn: args.learn,
        distinct_rows: args.distinct_rows,
        resume: args.resume,
        output: args.output,
        baseline: args.baseline,
        servers: Servers { postgres: args.postgres.map(Secret::new), mongo: args.mongo.map(Secret::new) },
    };
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}");
    let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let notify = |event: Event| match event {
        Event::Loading(dump) => bar.suspend(|| eprintln!("loading {}", dump.display())),
        Event::Starting(trials) => bar.set_length(trials as u64),
        Event::Scored(trial) => {
            bar.set_message(printable(&trial.id));
            bar.inc(1);
        }
    };
    let finished =
        quern_eval::run(&invocation.project, &options, &invocation.request().cancel, &notify).await;
    bar.finish_and_clear();

    let finished = finished?;
    let report = &finished.report;
    invocation.print(report, || summary(&finished, args.strict, invocation));
    let has_regressed = report.comparison.iter().any(|comparison| !comparison.regressions.is_empty());
    let is_all_right =
        !report.results.is_empty() && report.results.iter().all(|trial| trial.verdict == Verdict::Right);
    let has_only_failed =
        report.results.iter().all(|trial| trial.verdict == Verdict::Failed) && !report.results.is_empty();
    Ok(if has_regressed || has_only_failed || (args.strict && !is_all_right) {
        Exit::Failed
    } else {
        Exit::Done
    })
}

fn summary(Finished { report, folder }: &Finished, is_strict: bool, invocation: &Invocation) -> String {
    let mut lines: Vec<String> = (report.results.iter())
        .filter_map(|trial| {
            let label = match trial.verdict {
                Verdict::Wrong => "wrong",
                Verdict::Failed => "failed",
                Verdict::Abstained if is_strict => "abstained",
                _ => return None,
            };
            Some(format!("{label}: {}\n  {}", trial.id, trial.detail.as_deref().unwrap_or_default()))
        })
        .collect();
    lines.dedup();
    if lines.len() > MOST_CASES_LISTED {
        let more = lines.drain(MOST_CASES_LISTED..).count();
        lines.push(format!("and {more} more"));
    }
    let regressions = report.comparison.iter().flat_map(|comparison| &comparison.regressions);
    lines.extend(
        regressions
            .map(|change| format!("regression: {}: was {}, now {}", change.id, change.before, change.after)),
    );
    lines.extend((!lines.is_empty()).then(String::new));
    lines.extend(report.confidence_tables());
    lines.extend(report.headlines());
    lines.push(format!("report: {}", invocation.project.display(&folder.join("report.md"))));
    lines.join("\n")
}
