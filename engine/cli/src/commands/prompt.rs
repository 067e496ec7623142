//! `quern prompt`.

use quern_ask::Question;
use quern_core::{Mode, Result};

use crate::invocation::{Exit, Invocation};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The question, in plain words
    #[arg(required = true)]
    question: Vec<String>,
    /// auto, hybrid or agent
    #[arg(long, default_value = "auto")]
    mode: Mode,
    /// Include the conversation that has this id
    #[arg(long, value_name = "ID")]
    session: Option<String>,
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let question = Question {
        question: args.question.join(" "),
        dataset: invocation.dataset.clone(),
        session_id: args.session,
        mode: args.mode,
    };
    let prompt = invocation.open().await?.asker().prompt(question, &invocation.request()).await?;
    invocation.print(&prompt, || {
        eprintln!(
            "{}.j2, about {} tokens; --json adds the tools and the reply's schema",
            prompt.template, prompt.estimated_tokens
        );
        format!("--- system ---\n{}\n--- user ---\n{}", prompt.system, prompt.message)
    });
    Ok(Exit::Done)
}
