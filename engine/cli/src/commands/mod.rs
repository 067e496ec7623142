//! One module for each subcommand.

mod add;
mod ask;
mod check;
mod completions;
mod correct;
mod dev;
mod eval;
mod fit;
mod init;
mod kb;
mod mcp;
mod plugin;
mod profile;
mod prompt;
mod serve;
mod sheet;
mod sql;
mod state;

use std::path::PathBuf;

use quern_core::Result;

use crate::invocation::{Exit, Invocation};

/// Answers plain-language questions across PostgreSQL, MongoDB, SQLite, DuckDB and spreadsheets,
/// and shows its evidence.
#[derive(clap::Parser)]
#[command(name = "quern", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// The project folder
    #[arg(long, global = true, value_name = "DIR", default_value = ".", help_heading = "Common options")]
    pub(crate) project: PathBuf,
    /// Read this file in place of config/tools.yaml
    #[arg(long, global = true, value_name = "FILE", help_heading = "Common options")]
    pub(crate) config: Option<PathBuf>,
    /// The dataset, where there are several
    #[arg(long, global = true, value_name = "NAME", help_heading = "Common options")]
    pub(crate) dataset: Option<String>,
    /// Print one JSON document on stdout, for a failure too
    #[arg(long, global = true, help_heading = "Common options")]
    pub(crate) json: bool,
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Answer a question; with none, open a conversation
    Ask(ask::Args),
    /// Run one read-only SQL statement across a dataset's stores
    Sql(sql::Args),
    /// Serve the HTTP API, MCP and the workbench, and reload on change
    Serve(serve::Args),
    /// Serve, rebuild plugins and rerun questions on change
    Dev(dev::Args),
    /// Serve MCP over stdio
    Mcp(mcp::Args),
    /// Write a working demo project
    Init(init::Args),
    /// Add a source to tools.yaml
    Add(add::Args),
    /// Report every mistake in the project, and try each connection
    Check(check::Args),
    /// Describe the data and propose links
    Profile(profile::Args),
    /// Preview, import, list and delete spreadsheets
    #[command(subcommand)]
    Sheet(sheet::Action),
    /// Make, build, test and list plugins
    #[command(subcommand)]
    Plugin(plugin::Action),
    /// Search, test and consolidate the knowledge base
    #[command(subcommand)]
    Kb(kb::Action),
    /// Record, review and revoke corrections
    #[command(subcommand)]
    Correct(correct::Action),
    /// Print the exact prompt that a model would get for a question
    Prompt(prompt::Args),
    /// Run a suite of questions and score the answers
    Eval(eval::Args),
    /// Fit the planner's weights on suites of questions
    Fit(fit::Args),
    /// Back up and restore traces, audit, conversations, corrections and uploads
    #[command(subcommand)]
    State(state::Action),
    /// Print completions for a shell
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn is_long_running(&self) -> bool {
        matches!(self, Self::Serve(_) | Self::Dev(_) | Self::Mcp(_))
    }

    pub(crate) async fn run(self, invocation: &Invocation) -> Result<Exit> {
        match self {
            Self::Ask(args) => Box::pin(ask::run(args, invocation)).await,
            Self::Sql(args) => Box::pin(sql::run(args, invocation)).await,
            Self::Serve(args) => Box::pin(serve::run(args, invocation)).await,
            Self::Dev(args) => Box::pin(dev::run(args, invocation)).await,
            Self::Mcp(args) => Box::pin(mcp::run(args, invocation)).await,
            Self::Init(args) => init::run(&args, invocation),
            Self::Add(args) => Box::pin(add::run(args, invocation)).await,
            Self::Check(args) => Box::pin(check::run(args, invocation)).await,
            Self::Profile(args) => Box::pin(profile::run(args, invocation)).await,
            Self::Sheet(action) => Box::pin(sheet::run(action, invocation)).await,
            Self::Plugin(action) => Box::pin(plugin::run(action, invocation)).await,
            Self::Kb(action) => Box::pin(kb::run(action, invocation)).await,
            Self::Correct(action) => Box::pin(correct::run(action, invocation)).await,
            Self::Prompt(args) => Box::pin(prompt::run(args, invocation)).await,
            Self::Eval(args) => Box::pin(eval::run(args, invocation)).await,
            Self::Fit(args) => Box::pin(fit::run(args, invocation)).await,
            Self::State(action) => Box::pin(state::run(action, invocation)).await,
            Self::Completions(args) => Ok(completions::run(&args)),
        }
    }
}
