//! What a run is told. The comments on the fields are the help of `quern eval`.

use std::convert::Infallible;
use std::path::PathBuf;

use quern_core::{Mode, Secret};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// A YAML suite, a folder of them, a name under eval/, or the folder of Spider, defog or DataAgentBench
    pub suite: PathBuf,
    /// For cases that name no dataset; it also selects the cases that name this one.
    #[arg(skip)]
    pub dataset: Option<String>,
    /// auto, deterministic, hybrid or agent, in place of the suite's own
    #[arg(long)]
    pub mode: Option<Mode>,
    /// Ask only these datasets, categories or case ids
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Leave out these datasets, categories or case ids
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub exclude: Vec<String>,
    /// How often each question is asked [default: 1, and 5 for DataAgentBench]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub trials: Option<u32>,
    /// How many cases are asked at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    pub jobs: u16,
    /// Exit with 1 when a case does worse than in this earlier report.json
    #[arg(long, value_name = "REPORT")]
    pub baseline: Option<PathBuf>,
    /// Exit with 1 unless every trial is right
    #[arg(long)]
    pub strict: bool,
    /// The folder for the log and the reports [default: .quern/eval/SUITE-TIME]
    #[arg(long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Go on with the suite's latest run, or the one in --output
    #[arg(long)]
    pub resume: bool,
    /// Keep the repairs that this run makes, as `ask` does
    #[arg(long)]
    pub learn: bool,
    /// Also give Quern the benchmark's hints
    #[arg(long)]
    pub hints: bool,
    /// The PostgreSQL server that a benchmark's dumps are loaded into
    #[arg(long, value_name = "URL", env = "QUERN_EVAL_POSTGRES_URL", hide_env_values = true, value_parser = secret)]
    pub postgres: Option<Secret>,
    /// The MongoDB server that a benchmark's dumps are loaded into
    #[arg(long, value_name = "URL", env = "QUERN_EVAL_MONGO_URL", hide_env_values = true, value_parser = secret)]
    pub mongo: Option<Secret>,
}

fn secret(text: &str) -> Result<Secret, Infallible> {
    Ok(Secret::new(text))
}
