//! `quern sql`.

use std::io::Read;

use quern_core::{Error, Request, Result, decoding};
use quern_service::SqlRequest;

use crate::invocation::{Exit, Invocation};
use crate::rows::RowArgs;
use crate::terminal::{self, Progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// One read-only statement in DuckDB's dialect, or - to read it from stdin
    #[arg(allow_hyphen_values = true)]
    sql: String,
    /// The most rows in a table or in JSON
    #[arg(long, value_name = "N")]
    max_rows: Option<usize>,
    /// Show each store's query, what stays local and why
    #[arg(long)]
    explain: bool,
    /// Exit with status 3 when a check fails
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    rows: RowArgs,
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let export = args.rows.export_format(invocation)?;
    if export.is_some() && args.max_rows.is_some() {
        return Err(Error::invalid("--max-rows does not apply to csv, jsonl or parquet")
            .with_hint("these formats stream every row; put LIMIT in the statement"));
    }
    let service = invocation.open().await?.service();
    let text =
        if args.sql == "-" { read_stdin(service.settings.limits.sql_size.0)? } else { args.sql.clone() };
    let sql = SqlRequest { max_rows: args.max_rows, ..SqlRequest::new(text, invocation.dataset.clone()) };
    if args.explain {
        let explanation = service.explain(sql, &invocation.request()).await?;
        invocation.print(&explanation, || &explanation);
        return Ok(Exit::Done);
    }

    let progress = (export.is_none() || args.rows.output.is_some()).then(Progress::start);
    let tracer = progress.as_ref().map(Progress::tracer).unwrap_or_default();
    let request = Request { tracer, ..invocation.request() };
    let answer = match export {
        Some(format) => service.export(sql, format, args.rows.destination(), &request).await,
        None => service.sql(sql, &request).await,
    };
    drop(progress);
    if answer.error.is_none() && export.is_none() {
        args.rows.write(&answer, invocation)?;
    }
    match &answer.error {
        _ if invocation.json => terminal::print_json(&answer),
        Some(error) => terminal::print_error(error),
        None => eprint!("{}", terminal::evidence_lines(&answer)),
    }
    Ok(if args.strict && answer.failed_check().is_some() { Exit::Declined } else { Exit::of_answer(&answer) })
}

/// Reads one byte past the limit, so that the guard refuses the statement instead of running its start.
fn read_stdin(limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("the statement cannot be read from stdin: {cause}"))
    };
    let mut stdin = std::io::stdin().take(limit.saturating_add(1));
    stdin.read_to_end(&mut bytes).map_err(|cause| unreadable(&cause))?;
    if bytes.len() as u64 > limit {
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    Ok(decoding::text(&bytes).map_err(|cause| unreadable(&cause))?.into_owned())
}
