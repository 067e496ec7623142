//! `quern kb`.

use quern_ask::learning::{Consolidation, KnowledgeTest, Retrieved};
use quern_core::{Error, ErrorCode, Result};
use serde_json::json;

use crate::invocation::{Exit, Invocation};
use crate::terminal;

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Show the documents and corrections that a question retrieves
    Search {
        #[arg(required = true)]
        question: Vec<String>,
    },
    /// Check that each document is retrieved for its test questions, and that a model answers them from it
    Test {
        /// Check retrieval alone, even when a model is configured
        #[arg(long)]
        no_model: bool,
    },
    /// Merge corrections and eval failures into kb/corrections for review, and drop the outdated ones
    Consolidate,
}

pub(crate) async fn run(action: Action, invocation: &Invocation) -> Result<Exit> {
    let (asker, request) = (invocation.open().await?.asker(), invocation.request());
    let dataset = invocation.dataset.as_deref();
    match action {
        Action::Search { question } => {
            let found = asker.search_knowledge(&question.join(" "), dataset, &request).await?;
            invocation.print(&found, || retrieved(&found));
        }
        Action::Test { no_model } => {
            let tests = asker.test_knowledge(!no_model, &request).await?;
            if tests.is_empty() {
                return Err(Error::new(ErrorCode::NotFound, "no document under kb/ has a test")
                    .with_hint("add `tests: [{question: …, expect: […]}]` to a document's front matter"));
            }
            let documents = asker.documents(&request.caller).await;
            let untested = documents.iter().filter(|document| document.tests.is_empty());
            let untested: Vec<&str> = untested.map(|document| &*document.path).collect();
            let failed = tests.iter().filter(|test| test.failure.is_some()).count();
            let report = json!({"passed": tests.len() - failed, "failed": failed, "tests": tests, "untested": untested});
            invocation.print(&report, || tested(&tests, &untested, failed));
            return Ok(if failed == 0 { Exit::Done } else { Exit::Failed });
        }
        Action::Consolidate => {
            let report = asker.consolidate(dataset, &request).await?;
            invocation.print(&report, || consolidated(&report));
        }
    }
    Ok(Exit::Done)
}

fn retrieved(found: &Retrieved) -> String {
    let sections = found.sections.iter().map(|hit| {
        vec![format!("{:.2}", hit.score), hit.pass.to_string(), hit.path.clone(), hit.title.clone()]
    });
    let mut lines = vec![match found.sections.is_empty() {
        true => "No document is retrieved.".to_owned(),
        false => terminal::table(&["score", "pass", "document", "section"], sections),
    }];
    lines.extend(
        found.corrections.iter().map(|found| format!("correction {}: {}", found.id, found.lesson.approach)),
    );
    lines.join("\n")
}

fn tested(tests: &[KnowledgeTest], untested: &[&str], failed: usize) -> String {
    let line = |test: &KnowledgeTest| match &test.failure {
        Some(failure) => format!("FAIL  {}: {}\n      {failure}", test.path, test.question),
        None => format!("ok    {}: {}", test.path, test.question),
    };
    let mut lines: Vec<String> = tests.iter().map(line).collect();
    lines.extend(untested.iter().map(|path| format!("none  {path} has no tests")));
    let asked = tests.iter().filter(|test| test.answer.is_some()).count();
    lines.push(format!("{} passed, {failed} failed; {asked} were put to a model", tests.len() - failed));
    lines.join("\n")
}

fn consolidated(report: &Consolidation) -> String {
    let mut lines: Vec<String> = report.dropped.iter().map(|reason| format!("dropped {reason}")).collect();
    lines.extend(report.files.iter().map(|file| format!("wrote {file}")));
    if report.passed_over > 0 {
        lines.push(format!("{} eval failures belong to no dataset here", report.passed_over));
    }
    lines.push(format!("{} added, {} dropped", report.added, report.dropped.len()));
    if report.added > 0 {
        lines.push("Review the new entries, then remove `draft: true` to put them to use.".to_owned());
    }
    lines.join("\n")
}
