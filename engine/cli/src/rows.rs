//! The form of a result's rows and where they go, for `quern sql` and `quern ask`.

use std::io::Write;
use std::path::{Path, PathBuf};

use quern_core::{Answer, Error, Result};
use quern_service::{Destination, ExportFormat};

use crate::invocation::Invocation;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct RowArgs {
    /// csv, jsonl and parquet stream every row [default: by the extension of --output, or table]
    #[arg(long, value_parser = ["table", "csv", "jsonl", "parquet"])]
    format: Option<String>,
    /// Write to this file, which appears whole or not at all
    #[arg(long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

impl RowArgs {
    pub(crate) fn is_given(&self) -> bool {
        self.format.is_some() || self.output.is_some()
    }

    /// None for a table, or for the answer as JSON.
    pub(crate) fn export_format(&self, invocation: &Invocation) -> Result<Option<ExportFormat>> {
        let extension = || self.output.as_ref()?.extension()?.to_str();
        let format = self.format.as_deref().or_else(extension).and_then(|it| it.to_lowercase().parse().ok());
        if format.is_some() && invocation.json && self.output.is_none() {
            return Err(Error::invalid("--json and --format cannot both write to stdout")
                .with_hint("drop one of them, or send the rows to a file with --output"));
        }
        Ok(format)
    }

    pub(crate) fn destination(&self) -> Destination {
        let stdout = || Destination::Writer(Box::new(std::io::stdout()));
        self.output.clone().map_or_else(stdout, Destination::File)
    }

    /// Writes the rows that the answer itself holds.
    pub(crate) fn write(&self, answer: &Answer, invocation: &Invocation) -> Result<()> {
        match (&self.output, invocation.json) {
            (Some(file), true) => save(file, &serde_json::to_string(answer).map_err(Error::internal)?)?,
            (Some(file), false) => save(file, &terminal::result_table(answer))?,
            (None, false) => terminal::print_text(terminal::result_table(answer)),
            (None, true) => {}
        }
        Ok(())
    }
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
