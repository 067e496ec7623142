//! `quern sheet preview`.

use std::path::PathBuf;

use quern_core::wording::{as_text, counted};
use quern_core::{Request, Result};
use quern_harmonize::mapping::{BlockPreview, ColumnMapping, CommitDecision, Preview, Role};
use quern_harmonize::uploads::{NewUpload, preview_without_catalog};
use quern_sheets::ReadLimits;
use serde_json::json;

use super::ReadArgs;
use crate::invocation::{Exit, Invocation};
use crate::terminal::{self, Progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Add every cell of each block, with its type and value
    #[arg(long)]
    cells: bool,
    #[command(flatten)]
    read_args: ReadArgs,
}

pub(super) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let has_project = invocation.project.config_file().exists() || args.read_args.catalog.is_some();
    let quern = if has_project { Some(invocation.open().await?) } else { None };
    let limits =
        quern.map_or_else(ReadLimits::default, |quern| ReadLimits::from(&quern.service().settings.limits));
    let progress = Progress::start();
    let mut previews = Vec::new();
    for file in &args.files {
        let declared = quern.map(|quern| quern.harmonizer().read_settings_for(file)).unwrap_or_default();
        let read = declared.overlaid(&args.read_args.settings());
        let file = NewUpload::of_file(file, args.read_args.catalog.clone(), read, limits)?;
        previews.push(match quern {
            Some(quern) => quern.harmonizer().preview(file, args.cells, &Request::local()).await?,
            None => preview_without_catalog(file, limits, args.cells)?,
        });
    }
    drop(progress);
    let text = || previews.iter().map(described).collect::<Vec<_>>().join("\n\n");
    match previews.as_slice() {
        [only] => invocation.print(only, text),
        all => invocation.print(&json!({"previews": all}), text),
    }
    Ok(Exit::Done)
}

fn described(preview: &Preview) -> String {
    let mut facts = vec![format!("{:?}", preview.file.format).to_lowercase()];
    facts.extend(preview.file.encoding.clone());
    facts.extend(preview.file.delimiter.map(|delimiter| format!("delimiter {delimiter:?}")));
    facts.push(counted(preview.block_count as u64, "table"));
    let mut lines = vec![format!("{}: {}", preview.file.file_name, facts.join(", "))];
    lines.extend(preview.warnings.iter().map(|warning| format!("note: {}", warning.message)));
    lines.extend(preview.blocks.iter().map(described_block));
    lines.join("\n")
}

fn described_block(block: &BlockPreview) -> String {
    let layout = &block.layout;
    let sheet = layout.sheet.as_ref().map(|sheet| format!("{sheet}!")).unwrap_or_default();
    let rows = counted(layout.data_row_count as u64, "row");
    let data = layout.data_range.as_ref().map_or("no rows".to_owned(), |range| format!("{rows} in {range}"));
    let is_summary = block.commit_decision == CommitDecision::SkipSummaryBlock;
    let summary = if is_summary { "; a summary, which an import skips" } else { "" };
    let mut lines =
        vec![format!("\n{} {} ({sheet}{}): {data}{summary}", layout.block_id, layout.table, layout.range)];
    let columns = block.type_suggestions.iter().zip(&block.missing_by_column).map(|(column, missing)| {
        let name = &column.mapping.column;
        let first = block.sample_rows.iter().filter_map(|row| row.get(name)).find(|value| !value.is_null());
        let first = first.map(as_text).unwrap_or_default().chars().take(30).collect();
        let letter = column.letter.clone().unwrap_or_default();
        let missing = missing.missing.to_string();
        vec![letter, name.clone(), column.sql_type.clone(), missing, first, meaning(&column.mapping)]
    });
    lines.push(terminal::table(&["", "column", "type", "missing", "first value", "imported as"], columns));
    lines.extend(block.warnings.iter().map(|warning| format!("note: {}", warning.message)));
    if let Some(cells) = &block.cells {
        let rows = cells.iter().map(|(address, cell)| {
            vec![address.clone(), as_text(&json!(cell.cell_type)), as_text(&cell.value)]
        });
        lines.push(terminal::table(&["cell", "type", "value"], rows));
    }
    lines.join("\n")
}

fn meaning(mapping: &ColumnMapping) -> String {
    let role = match mapping.semantic_role {
        Role::Ignore => return String::new(),
        Role::Date => "date",
        Role::Dimension => mapping.canonical_dimension.as_deref().unwrap_or("other dimension"),
        Role::Measure => mapping.canonical_measure.as_deref().unwrap_or("other measure"),
    };
    let measure = mapping.measure_from.as_ref().map(|column| format!("the measure in {column}"));
    let mut parts = vec![measure.unwrap_or(role.to_owned())];
    parts.extend(mapping.unit.clone());
    parts.extend(mapping.date.map(|date| date.to_string()).or(mapping.year.map(|year| year.to_string())));
    parts.extend(mapping.dimensions.iter().map(|(name, value)| format!("{name} {value}")));
    parts.join(", ")
}
