//! `quern check`.

use std::fmt::Write;

use quern_config::Settings;
use quern_core::wording::counted;
use quern_core::{Error, ErrorCode, Result};
use quern_runtime::{CheckReport, Quern, source_formats};
use serde::Serialize;

use crate::invocation::{Exit, Invocation};
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the JSON Schema of tools.yaml, for editors, and check nothing
    #[arg(long)]
    schema: bool,
}

#[derive(Serialize)]
struct CheckOutput<'a> {
    ok: bool,
    #[serde(flatten)]
    report: &'a CheckReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a Error>,
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    if args.schema {
        terminal::print_text(format!("{:#}", Settings::json_schema(&source_formats())));
        return Ok(Exit::Done);
    }
    let report = Quern::check(&invocation.project, &invocation.request()).await;
    let mistakes =
        (!report.problems.is_empty()).then(|| quern_config::Problems(report.problems.clone()).into());
    let error: Option<Error> =
        mistakes.or_else(|| report.connections.iter().find_map(|probe| probe.error.clone()));
    if !invocation.json {
        let warnings = report.warnings.iter().map(|warning| format!("warning: {warning}"));
        for line in report.problems.iter().map(|problem| format!("error: {problem}")).chain(warnings) {
            eprintln!("{}", terminal::printable(&line));
        }
    }
    invocation.print(&CheckOutput { ok: error.is_none(), report: &report, error: error.as_ref() }, || {
        summary(&report)
    });
    Ok(match error {
        None => Exit::Done,
        Some(error) if error.code == ErrorCode::InvalidConfig => Exit::WrongUsage,
        Some(_) => Exit::Failed,
    })
}

fn summary(report: &CheckReport) -> String {
    let mut text = String::new();
    for probe in &report.connections {
        let outcome = if probe.error.is_some() { "failed" } else { "ok" };
        let _ = writeln!(text, "{outcome:<6} {} ({})", probe.name, probe.kind);
        let message = probe.error.iter().map(|error| error.message.clone());
        let hint = probe.error.iter().flat_map(|error| &error.hint).map(|hint| format!("hint: {hint}"));
        let warnings = probe.warnings.iter().map(|warning| format!("warning: {warning}"));
        for line in message.chain(hint).chain(warnings) {
            let _ = writeln!(text, "       {line}");
        }
    }
    let failed = report.connections.iter().filter(|probe| probe.error.is_some()).count();
    let warned = report.warnings.len() + report.connections.iter().map(|it| it.warnings.len()).sum::<usize>();
    let count = |count: usize, noun: &str| counted(count as u64, noun);
    match (report.problems.len(), failed) {
        (0, 0) if warned > 0 => format!("{text}The project loads, with {}.", count(warned, "warning")),
        (0, 0) => text + "The project is ready.",
        (mistakes, _) => {
            format!("{text}{}, {}.", count(mistakes, "mistake"), count(failed, "failed connection"))
        }
    }
}
