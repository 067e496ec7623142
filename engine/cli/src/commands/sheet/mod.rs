//! `quern sheet`.

mod import;
mod preview;

use std::io::Write;
use std::path::{Path, PathBuf};

use quern_config::files::{DateOrder, DecimalMark, ReadSettings, SheetColumnSettings};
use quern_core::wording::as_text;
use quern_core::{Error, Result};
use quern_harmonize::observations::ObservationFilter;
use quern_harmonize::uploads::{Paging, UploadList};
use quern_sheets::SheetFormat;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::invocation::{Exit, Invocation};
use crate::terminal;

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Show the tables that Quern finds in a file, and store nothing
    Preview(preview::Args),
    /// Harmonise files into observations
    Import(import::Args),
    /// List the uploads
    List,
    /// Take an upload's observations out, and keep its file
    Withdraw { id: String },
    /// Delete an upload with its file and its observations
    Delete { id: String },
    /// Save an upload's original file
    Download {
        id: String,
        /// A new file; by default the upload's own name, in the current folder
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Write the observations to a new .csv or .xlsx file
    Export {
        file: PathBuf,
        #[arg(long, value_name = "NAME")]
        catalog: Option<String>,
    },
}

/// What settles a file that can be read in two ways.
#[derive(clap::Args)]
struct ReadArgs {
    /// The catalog to map with; by default the one that knows the most columns
    #[arg(long, value_name = "NAME")]
    catalog: Option<String>,
    /// A text file's encoding, such as windows-1250
    #[arg(long)]
    encoding: Option<String>,
    /// A text file's delimiter: one character, or `tab`
    #[arg(long)]
    delimiter: Option<String>,
    /// point or comma
    #[arg(long, value_name = "MARK", value_parser = by_name::<DecimalMark>)]
    decimal: Option<DecimalMark>,
    /// day_first or month_first
    #[arg(long, value_name = "ORDER", value_parser = by_name::<DateOrder>)]
    date_order: Option<DateOrder>,
    /// A column whose blank cells mean the value above them
    #[arg(long, value_name = "COLUMN")]
    fill_down: Vec<String>,
    /// A column whose blank cells mean no value
    #[arg(long, value_name = "COLUMN")]
    keep_blank: Vec<String>,
}

impl ReadArgs {
    fn settings(&self) -> ReadSettings {
        let (encoding, delimiter) = (self.encoding.clone(), self.delimiter.clone());
        let columns =
            [(&self.fill_down, true), (&self.keep_blank, false)].into_iter().flat_map(|(names, fills)| {
                let settings =
                    SheetColumnSettings { fill_down: Some(fills), ..SheetColumnSettings::default() };
                names.iter().map(move |name| (name.clone(), settings.clone()))
            });
        ReadSettings {
            columns: columns.collect(),
            encoding,
            delimiter,
            decimal: self.decimal,
            date_order: self.date_order,
            ..ReadSettings::default()
        }
    }
}

fn by_name<T: DeserializeOwned>(name: &str) -> serde_json::Result<T> {
    serde_json::from_value(name.to_lowercase().replace('-', "_").into())
}

pub(crate) async fn run(action: Action, invocation: &Invocation) -> Result<Exit> {
    let request = quern_core::Request::local();
    match action {
        Action::Preview(args) => return preview::run(args, invocation).await,
        Action::Import(args) => return import::run(args, invocation).await,
        Action::List => {
            let all = Paging { limit: usize::MAX, offset: 0 };
            let list = invocation.open().await?.harmonizer().uploads(&all, &request).await?;
            invocation.print(&list, || listed(&list));
        }
        Action::Withdraw { id } => {
            invocation.open().await?.harmonizer().withdraw_upload(&id, &request).await?;
            invocation.print(&json!({"id": id, "status": "withdrawn"}), || {
                format!("Withdrew the observations of {id}.")
            });
        }
        Action::Delete { id } => {
            invocation.open().await?.harmonizer().delete_upload(&id, &request).await?;
            invocation.print(&json!({"id": id, "status": "deleted"}), || format!("Deleted {id}."));
        }
        Action::Download { id, output } => {
            let (name, bytes) = invocation.open().await?.harmonizer().original(&id, &request).await?;
            write_new(&output.unwrap_or_else(|| name.into()), &bytes, invocation)?;
        }
        Action::Export { file, catalog } => {
            let format: SheetFormat = by_name(&file.extension().unwrap_or_default().to_string_lossy())
                .map_err(|_| Error::invalid(format!("{} ends in neither .csv nor .xlsx", file.display())))?;
            let filter = ObservationFilter { catalog, ..ObservationFilter::default() };
            let bytes =
                invocation.open().await?.harmonizer().export_observations(&filter, format, &request).await?;
            write_new(&file, &bytes, invocation)?;
        }
    }
    Ok(Exit::Done)
}

fn listed(list: &UploadList) -> String {
    if list.uploads.is_empty() {
        return "There are no uploads. Add one with `quern sheet import FILE`.".to_owned();
    }
    let rows = list.uploads.iter().map(|upload| {
        let when = upload.uploaded_at.with_timezone(&chrono::Local).format("%Y-%m-%d %H:%M").to_string();
        let (name, status) = (upload.original_filename.clone(), as_text(&json!(upload.status)));
        vec![upload.id.clone(), name, status, upload.observation_count.to_string(), when]
    });
    terminal::table(&["id", "file", "status", "observations", "uploaded"], rows)
}

/// The file appears whole or not at all, and never in the place of another.
fn write_new(file: &Path, bytes: &[u8], invocation: &Invocation) -> Result<()> {
    let write = || {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        draft.persist_noclobber(file).map_err(|failure| failure.error)
    };
    write().map_err(|cause| {
        Error::invalid(format!("{} cannot be written: {cause}", file.display()))
            .with_hint("name a new file in a folder that exists")
    })?;
    invocation.print(&json!({"file": file.to_string_lossy(), "bytes": bytes.len()}), || {
        format!("Wrote {}.", file.display())
    });
    Ok(())
}
