//! `quern sheet import`.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use quern_config::yaml;
use quern_core::{Error, ErrorCode, Request, Result};
use quern_harmonize::mapping::Edits;
use quern_harmonize::uploads::{NewUpload, OnOverlap, UploadStatus, Validation};
use quern_runtime::Quern;
use quern_sheets::ReadLimits;
use serde::Serialize;
use serde_json::json;

use super::ReadArgs;
use crate::invocation::{Exit, Invocation};
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    read_args: ReadArgs,
    /// The year of rows that have no date
    #[arg(long)]
    year: Option<i32>,
    /// A YAML or JSON file of edits to the suggested mapping
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
    /// Keep the edits under this name; later files with the same columns are imported with them
    #[arg(long, value_name = "NAME")]
    save_mapping: Option<String>,
    /// Where earlier uploads hold the same observations, replace them
    #[arg(long, conflicts_with = "keep_both")]
    replace: bool,
    /// Where earlier uploads hold the same observations, keep those too
    #[arg(long)]
    keep_both: bool,
    /// Validate, and store no observations
    #[arg(long)]
    dry_run: bool,
}

#[derive(Default, Serialize)]
struct Import {
    file: String,
    id: Option<String>,
    status: Option<UploadStatus>,
    /// The same bytes were imported before, and nothing was changed.
    unchanged: bool,
    harmonized_rows: u64,
    saved_mapping: Option<String>,
    #[serde(flatten)]
    validation: Option<Validation>,
    error: Option<Error>,
}

pub(super) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let edits: Option<Edits> = args.mapping.as_deref().map(yaml::read_file).transpose()?;
    let (quern, request) = (invocation.open().await?, invocation.request());
    let bar = ProgressBar::new(args.files.len() as u64);
    bar.set_style(
        ProgressStyle::with_template("{spinner} {pos}/{len} {elapsed} {wide_msg}")
            .map_err(Error::internal)?,
    );
    bar.enable_steady_tick(std::time::Duration::from_millis(120));
    let mut imports = Vec::new();
    for file in args.files.iter().take_while(|_| !request.cancel.is_cancelled()) {
        let mut import = Import { file: file.display().to_string(), ..Import::default() };
        bar.set_message(terminal::printable(&import.file));
        import.error = import.run(file, &args, edits.as_ref(), quern, &request).await.err();
        bar.inc(1);
        bar.suspend(|| match &import.error {
            _ if invocation.json => {}
            Some(error) => terminal::print_error(error),
            None => terminal::print_text(import.described(&args)),
        });
        imports.push(import);
    }
    bar.finish_and_clear();
    let errors = || imports.iter().filter_map(|import| import.error.as_ref());
    if invocation.json {
        terminal::print_json(&json!({"imports": imports, "error": errors().next()}));
    }
    Ok(match errors().next() {
        None if imports.len() == args.files.len() => Exit::Done,
        Some(_) if errors().all(|error| error.code == ErrorCode::Conflict) => Exit::Declined,
        _ => Exit::Failed,
    })
}

impl Import {
    async fn run(
        &mut self,
        file: &Path,
        args: &Args,
        edits: Option<&Edits>,
        quern: &Quern,
        request: &Request,
    ) -> Result<()> {
        let (read, limits) = (args.read_args.settings(), ReadLimits::from(&quern.service().settings.limits));
        let new = NewUpload::of_file(file, args.read_args.catalog.clone(), read.clone(), limits)?;
        let harmonizer = quern.harmonizer();
        let upload = harmonizer.add_upload(new, request).await?;
        (self.id, self.status) = (Some(upload.id.clone()), Some(upload.status));
        let on_overlap =
            args.replace.then_some(OnOverlap::Replace).or(args.keep_both.then_some(OnOverlap::KeepBoth));
        let is_told_more = edits.is_some() || args.year.is_some() || read != Default::default();
        // An upload from before keeps the edits that were made to it.
        self.saved_mapping =
            upload.saved_mappings.first().filter(|_| edits.is_none() && !upload.already_uploaded).cloned();
        if is_told_more || self.saved_mapping.is_some() {
            let given = edits.cloned().unwrap_or_default();
            let edits = Edits {
                year_override: args.year.map(Some).or(given.year_override),
                read: Some(given.read.unwrap_or_default().overlaid(&read)),
                saved_mapping: given.saved_mapping.or(self.saved_mapping.clone()),
                ..given
            };
            harmonizer
                .edit_upload(&upload.id, edits, request)
                .await
                .map_err(|error| error.within(&self.file))?;
        }
        if args.dry_run {
            self.validation = Some(harmonizer.validate_upload(&upload.id, request).await?);
        } else if upload.status == UploadStatus::Committed && !is_told_more && on_overlap.is_none() {
            (self.unchanged, self.harmonized_rows) = (true, upload.observation_count);
        } else {
            let committed = harmonizer.commit_upload(&upload.id, on_overlap, request).await?;
            (self.status, self.harmonized_rows) = (Some(committed.status), committed.harmonized_rows as u64);
            self.validation = Some(committed.validation);
        }
        if let Some(name) = &args.save_mapping {
            harmonizer.save_mapping(&upload.id, name, request).await?;
        }
        Ok(())
    }

    fn described(&self, args: &Args) -> String {
        let (file, id) = (&self.file, self.id.as_deref().unwrap_or_default());
        let Some(validation) = &self.validation else {
            return format!(
                "{file}: imported already, as upload {id} with {} observations",
                self.harmonized_rows
            );
        };
        let verb = if args.dry_run { "would import" } else { "imported" };
        let statuses = tallied(&validation.by_status);
        let mut lines = vec![format!(
            "{file}: {verb} {} observations ({statuses}) as upload {id}",
            validation.observation_count
        )];
        lines.push(format!("variables: {}", tallied(&validation.by_variable)));
        let flags = tallied(&validation.by_flag);
        lines.extend((!flags.is_empty()).then(|| format!("flags: {flags}")));
        lines.extend(self.saved_mapping.iter().map(|name| format!("mapped with the saved mapping `{name}`")));
        for overlap in &validation.overlaps {
            let done = match (args.replace && !args.dry_run, overlap.is_earlier_copy) {
                (true, true) => "replaced the earlier copy".to_owned(),
                (true, false) => format!("replaced {} observations of", overlap.observations),
                (false, _) => format!("shares {} observations with", overlap.observations),
            };
            lines.push(format!("{done} {} (upload {})", overlap.file_name, overlap.upload_id));
        }
        lines.extend(validation.warnings.iter().map(|warning| format!("note: {}", warning.message)));
        lines.join("\n  ")
    }
}

fn tallied<'a>(counts: impl IntoIterator<Item = (impl Display, &'a usize)>) -> String {
    let counts = counts.into_iter().filter(|(_, count)| **count > 0);
    counts.map(|(name, count)| format!("{count} {name}")).join(", ")
}
