//! `quern completions`.

use clap::CommandFactory;

use super::Cli;
use crate::invocation::Exit;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: &Args) -> Exit {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "quern", &mut script);
    terminal::print_text(String::from_utf8_lossy(&script).trim_end());
    Exit::Done
}
