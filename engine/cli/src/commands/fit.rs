//! `quern fit`.

use std::path::PathBuf;

use indicatif::ProgressBar;
use quern_core::{Result, Secret};
use quern_eval::{FitOptions, FitReport, Servers};

use crate::invocation::{Exit, Invocation};
use crate::terminal::table;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Suites with known results, as `quern eval` takes them
    #[arg(required = true)]
    suites: Vec<PathBuf>,
    /// Fit on these suites alone, and not from the weights in use
    #[arg(long)]
    afresh: bool,
    /// Whose the questions are, for the file to say [default: the suites' names]
    #[arg(long, value_name = "TEXT")]
    credit: Vec<String>,
    /// How many questions are read at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// The PostgreSQL server that a benchmark's dumps are loaded into
    #[arg(long, value_name = "URL", env = "QUERN_EVAL_POSTGRES_URL", hide_env_values = true)]
    postgres: Option<String>,
    /// The MongoDB server that a benchmark's dumps are loaded into
    #[arg(long, value_name = "URL", env = "QUERN_EVAL_MONGO_URL", hide_env_values = true)]
    mongo: Option<String>,
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let Args { suites, afresh, credit, jobs, postgres, mongo } = args;
    let servers = Servers { postgres: postgres.map(Secret::new), mongo: mongo.map(Secret::new) };
    let options = FitOptions { suites, is_afresh: afresh, credits: credit, jobs: jobs.into(), servers };
    let bar = ProgressBar::new(0);
    let advance = |done: usize, all: usize| {
        bar.update(|state| _ = (state.set_len(all as u64), state.set_pos(done as u64)))
    };
    let fitted = quern_eval::fit(&invocation.project, &options, &invocation.request().cancel, &advance).await;
    bar.finish_and_clear();
    let report = fitted?;
    invocation.print(&report, || summary(&report));
    Ok(Exit::Done)
}

fn summary(report: &FitReport) -> String {
    let percent = |share: f64| format!("{:.1}%", share * 100.0);
    let thresholds = report.held_out.iter().flat_map(|suite| {
        suite.thresholds.iter().map(|it| {
            let shares = [it.answered, it.right_of_answered, it.within_one_pick].map(percent);
            [suite.name.clone(), it.answer_from.to_string()].into_iter().chain(shares).collect()
        })
    });
    let bands = report.bands.iter().map(|it| {
        vec![it.from.to_string(), it.questions.to_string(), percent(it.mean_confidence), percent(it.right)]
    });
    format!(
        "Each question below was scored by weights that were fitted without {}.\n{}\n{}\nFitted on {} questions, and wrote {}.",
        if report.is_split_by_dataset { "its dataset" } else { "it" },
        table(&["suite", "answer from", "answered", "right of those", "within one pick"], thresholds),
        table(&["confidence from", "questions", "mean confidence", "right"], bands),
        report.questions,
        report.file,
    )
}
