//! `quern ask`.

use std::io::IsTerminal;

use quern_ask::Question;
use quern_core::{Answer, Error, Mode, Request, Result, Status};
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::invocation::{Exit, Invocation};
use crate::rows::RowArgs;
use crate::terminal::{self, Progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The question, in plain words
    question: Vec<String>,
    /// auto, deterministic, hybrid or agent
    #[arg(long, default_value = "auto")]
    mode: Mode,
    /// Continue the conversation that has this id, or start one under it
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    #[command(flatten)]
    rows: RowArgs,
}

pub(crate) async fn run(mut args: Args, invocation: &Invocation) -> Result<Exit> {
    if args.question.is_empty() {
        return converse(&mut args, invocation).await;
    }
    let export = args.rows.export_format(invocation)?;
    let mut answer = ask(args.question.join(" "), &args, invocation).await?;
    match (answer.status, export) {
        (Status::Answered, Some(format)) => {
            let (service, request) = (invocation.open().await?.service(), invocation.request());
            let assumed = service.export_answer(&answer, format, args.rows.destination(), &request).await?;
            answer.assumptions.extend(assumed);
        }
        (Status::Answered, None) if args.rows.is_given() => args.rows.write(&answer, invocation)?,
        _ => {}
    }
    if invocation.json {
        terminal::print_json(&answer);
        return Ok(Exit::of_answer(&answer));
    }
    if args.rows.is_given() {
        terminal::print_answer_aside(&answer)
    } else {
        terminal::print_answer(&answer)
    }
    if let (Status::NeedsClarification, Some(session)) = (answer.status, &answer.session_id) {
        eprintln!("  hint: reply with: quern ask --session {} 1", terminal::printable(session));
    }
    Ok(Exit::of_answer(&answer))
}

async fn ask(question: String, args: &Args, invocation: &Invocation) -> Result<Answer> {
    let quern = invocation.open().await?;
    let progress = Progress::start();
    let request = Request { tracer: progress.tracer(), ..invocation.request() };
    let _ends_the_wait_for_ctrl_c = request.cancel.clone().drop_guard();
    let question = Question {
        dataset: invocation.dataset.clone(),
        session_id: args.session.clone(),
        mode: args.mode,
        ..Question::new(question)
    };
    Ok(quern.asker().ask(question, &request).await)
}

/// Answers one question a line, each able to follow on from the one before.
async fn converse(args: &mut Args, invocation: &Invocation) -> Result<Exit> {
    if invocation.json {
        return Err(Error::invalid("--json needs a question")
            .with_hint("give the question, and --session to continue a conversation"));
    }
    if args.rows.is_given() {
        return Err(Error::invalid("--format and --output need a question")
            .with_hint("give the question, and --session to continue a conversation"));
    }
    let _watching = invocation.open().await?.watch(None);
    let is_person = std::io::stdin().is_terminal();
    if is_person {
        eprintln!("Ask a question, or follow one up. Ctrl-D ends the conversation.");
    }
    let mut lines = BufReader::new(tokio::io::stdin()).lines();
    loop {
        if is_person {
            eprint!("\n> ");
        }
        let line = tokio::select! {
            line = lines.next_line() => line,
            _ = tokio::signal::ctrl_c() => Ok(None),
        };
        let unreadable = |cause| Error::invalid(format!("the question cannot be read: {cause}"));
        let Some(line) = line.map_err(unreadable)? else { return Ok(Exit::Done) };
        if !line.trim().is_empty() {
            let answer = ask(line, args, invocation).await?;
            terminal::print_answer(&answer);
            args.session = answer.session_id.or(args.session.take());
        }
    }
}
