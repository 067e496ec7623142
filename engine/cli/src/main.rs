//! The `quern` command: arguments and terminal output, over the facade.

mod commands;
mod invocation;
mod rows;
mod terminal;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;
use quern_config::Project;
use quern_core::Error;
use tracing_subscriber::EnvFilter;

use crate::commands::Cli;
use crate::invocation::{Exit, Invocation};

/// Room for a parser to reach the limit on the depth of SQL.
const THREAD_STACK: usize = 16 << 20;

/// Tokio's own limit, and enough that work which waits for other such work cannot take them all.
const BLOCKING_THREADS: std::ops::RangeInclusive<u64> = 32..=512;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return wrong_usage(&error),
    };
    start_logs(cli.command.is_long_running());
    let project = cli.config.iter().fold(Project::new(&cli.project), Project::with_config);
    let invocation = Invocation::new(project, cli.dataset, cli.json);
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.enable_all().thread_stack_size(THREAD_STACK).max_blocking_threads(blocking_threads());
    let exit = match builder.build() {
        Ok(runtime) => {
            let exit = runtime.block_on(invocation.run(cli.command.run(&invocation)));
            // A thread that is blocked reading stdin must not keep the process alive.
            runtime.shutdown_background();
            exit
        }
        Err(cause) => invocation.report(&Error::internal(cause)),
    };
    exit.into()
}

/// Where address space is limited, their stacks get an eighth of it.
fn blocking_threads() -> usize {
    let fitting =
        quern_config::machine::address_space().map_or(u64::MAX, |bytes| bytes / 8 / THREAD_STACK as u64);
    fitting.clamp(*BLOCKING_THREADS.start(), *BLOCKING_THREADS.end()) as usize
}

fn wrong_usage(error: &clap::Error) -> ExitCode {
    if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let text = error.render().to_string();
        let message = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        terminal::print_json_error(&Error::invalid(message).with_hint("see `quern --help`"));
        return Exit::WrongUsage.into();
    }
    error.exit()
}

/// `QUERN_LOG` sets the level of Quern's own logs, and `QUERN_LOG_FORMAT=json` their form. Libraries
/// stay silent, since their logs can hold statements and addresses.
fn start_logs(is_long_running: bool) {
    let level = std::env::var("QUERN_LOG").ok().and_then(|level| level.parse::<tracing::Level>().ok());
    let level = level.unwrap_or(if is_long_running { tracing::Level::INFO } else { tracing::Level::WARN });
    let logs = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::new(format!("quern={level}")))
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false);
    match std::env::var("QUERN_LOG_FORMAT").as_deref() {
        Ok("json") => logs.json().init(),
        _ => logs.init(),
    }
}
