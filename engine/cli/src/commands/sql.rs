//! `quern sql`.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use quern_core::{Answer, Error, Request, Result, decoding};
use quern_service::{Destination, ExportFormat, SqlRequest};

use crate::invocation::{Exit, Invocation};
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
    /// csv, jsonl and parquet stream every row [default: by the extension of --output, or table]
    #[arg(long, value_parser = ["table", "csv", "jsonl", "parquet"])]
    format: Option<String>,
    /// Write to this file, which appears whole or not at all
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    fn export_format(&self) -> Option<ExportFormat> {
        let extension = || self.output.as_ref()?.extension()?.to_str();
        self.format.as_deref().or_else(extension)?.to_lowercase().parse().ok()
    }
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let export = args.export_format();
    if export.is_some() && invocation.json && args.output.is_none() {
        return Err(Error::invalid("--json and --format cannot both write to stdout")
            .with_hint("drop one of them, or send the rows to a file with --output"));
    }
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

    let progress = (export.is_none() || args.output.is_some()).then(Progress::start);
    let tracer = progress.as_ref().map(Progress::tracer).unwrap_or_default();
    let request = Request { tracer, ..invocation.request() };
    let answer = match export {
        Some(format) => {
            let stdout = || Destination::Writer(Box::new(std::io::stdout()));
            let destination = args.output.clone().map_or_else(stdout, Destination::File);
            service.export(sql, format, destination, &request).await
        }
        None => service.sql(sql, &request).await,
    };
    drop(progress);
    show(&answer, &args, invocation)?;
    Ok(if args.strict && answer.failed_check().is_some() { Exit::Declined } else { Exit::of_answer(&answer) })
}

fn show(answer: &Answer, args: &Args, invocation: &Invocation) -> Result<()> {
    let has_rows = answer.error.is_none() && args.export_format().is_none();
    match (&args.output, invocation.json) {
        (Some(file), true) if has_rows => {
            save(file, &serde_json::to_string(answer).map_err(Error::internal)?)?
        }
        (Some(file), false) if has_rows => save(file, &terminal::result_table(answer))?,
        (None, false) if has_rows => terminal::print_text(terminal::result_table(answer)),
        _ => {}
    }
    match &answer.error {
        _ if invocation.json => terminal::print_json(answer),
        Some(error) => terminal::print_error(error),
        None => eprint!("{}", terminal::evidence_lines(answer)),
    }
    Ok(())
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

fn save(file: &Path, text: &str) -> Result<()> {
    let write = || {
        let folder = std::path::absolute(file)?.parent().map(Path::to_owned).unwrap_or_default();
        let mut staged = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        writeln!(staged, "{text}")?;
        staged.persist(file).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause: std::io::Error| {
        Error::invalid(format!("{} cannot be written: {cause}", file.display()))
            .with_hint("choose a file in a folder that exists and can be written")
    })
}
