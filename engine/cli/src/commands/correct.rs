//! `quern correct`.

use quern_ask::learning::{Correction, Definition, NewCorrection};
use quern_config::PluginUse;
use quern_core::Result;
use quern_core::wording::as_text;
use serde_json::json;

use crate::invocation::{Exit, Invocation};

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Record what a question should have meant; it serves only you until it is approved
    Add(Box<AddArgs>),
    /// Show the corrections and whom each serves
    List,
    /// Let a correction serve every caller
    Approve { id: String },
    /// Stop a correction from being used
    Revoke { id: String },
}

#[derive(clap::Args)]
pub(crate) struct AddArgs {
    /// The question that went wrong
    question: Option<String>,
    /// The wrong answer's trace, which supplies the question and the dataset
    #[arg(long, value_name = "ID")]
    trace: Option<String>,
    /// What was wrong
    #[arg(long, value_name = "TEXT")]
    wrong: Option<String>,
    /// The correct approach, for a model to read
    #[arg(long, value_name = "TEXT")]
    approach: Option<String>,
    /// The statement that answers this question
    #[arg(long)]
    sql: Option<String>,
    /// Define a condition over source.table.column
    #[arg(long, num_args = 2, value_names = ["NAME", "SQL"], group = "definition", action = clap::ArgAction::Set)]
    term: Vec<String>,
    /// Define an aggregate over source.table.column
    #[arg(long, num_args = 2, value_names = ["NAME", "SQL"], group = "definition", action = clap::ArgAction::Set)]
    metric: Vec<String>,
    /// Give a stored value another name
    #[arg(long, num_args = 3, value_names = ["NAME", "COLUMN", "VALUE"], group = "definition", action = clap::ArgAction::Set)]
    value: Vec<String>,
    /// Say that some words stand for others
    #[arg(long, num_args = 2, value_names = ["WORDS", "MEANING"], group = "definition", action = clap::ArgAction::Set)]
    phrase: Vec<String>,
    /// Link a referring column to the one that it refers to
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], group = "definition", action = clap::ArgAction::Set)]
    link: Vec<String>,
    /// A key normaliser for the link; repeat it for several
    #[arg(long, value_name = "PLUGIN", requires = "link")]
    normalize: Vec<String>,
}

impl AddArgs {
    fn definition(&self) -> Option<Definition> {
        Some(match (&self.term[..], &self.metric[..], &self.value[..], &self.phrase[..], &self.link[..]) {
            ([name, sql], ..) => Definition::Term { name: name.clone(), sql: sql.clone() },
            (_, [name, sql], ..) => Definition::Metric { name: name.clone(), sql: sql.clone() },
            (_, _, [name, column, value], ..) => {
                Definition::Value { name: name.clone(), column: column.clone(), value: value.clone() }
            }
            (.., [name, means], _) => Definition::Phrase { name: name.clone(), means: means.clone() },
            (.., [from, to]) => Definition::Link {
                from: from.clone(),
                to: to.clone(),
                normalize: self.normalize.iter().map(PluginUse::named).collect(),
            },
            _ => return None,
        })
    }
}

pub(crate) async fn run(action: Action, invocation: &Invocation) -> Result<Exit> {
    let (asker, request) = (invocation.open().await?.asker(), invocation.request());
    let correction = match action {
        Action::Add(addition) => {
            let definition = addition.definition();
            let AddArgs { question, trace: trace_id, wrong, approach, sql, .. } = *addition;
            let dataset = invocation.dataset.clone();
            let new = NewCorrection { trace_id, dataset, question, wrong, approach, sql, definition };
            asker.correct(new, &request).await?
        }
        Action::Approve { id } => asker.approve_correction(&id, &request).await?,
        Action::Revoke { id } => asker.revoke_correction(&id, &request).await?,
        Action::List => {
            let corrections = asker.corrections(invocation.dataset.as_deref(), &request).await?;
            invocation.print(&json!({"corrections": corrections}), || listed(&corrections));
            return Ok(Exit::Done);
        }
    };
    invocation.print(&correction, || described(&correction));
    Ok(Exit::Done)
}

fn listed(corrections: &[Correction]) -> String {
    match corrections {
        [] => "There are no corrections.".to_owned(),
        _ => corrections.iter().map(described).collect::<Vec<_>>().join("\n\n"),
    }
}

fn described(correction: &Correction) -> String {
    let Correction { id, dataset, caller, lesson, .. } = correction;
    let [status, origin] = [json!(correction.status), json!(correction.origin)].map(|it| as_text(&it));
    let mut text = format!("{id}  {status}  ({dataset}; {origin} {caller})");
    let facts = [
        ("question", &lesson.resolved_question()),
        ("wrong", &lesson.wrong),
        ("approach", &lesson.approach),
        ("defines", &lesson.further_definition().unwrap_or_default()),
        ("sql", &lesson.sql.clone().unwrap_or_default()),
    ];
    let told = facts.iter().filter(|(_, fact)| !fact.is_empty());
    text.extend(told.map(|(label, fact)| format!("\n  {label}: {fact}")));
    text
}
