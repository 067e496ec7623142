//! The spreadsheets of a `files` source: read when first needed, and again when they change.

mod union;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow::record_batch::RecordBatch;
use async_trait::async_trait;
use parking_lot::Mutex;
use quern_config::Limits;
use quern_config::files::FilesSettings;
use quern_core::{Error, ErrorCode, Request, Result, TableRef, TableSchema};
use quern_sheets::{ReadLimits, SheetTable, Workbook, table_name};

use crate::files::matching_files;
use crate::stamp::stamp;
use crate::{
    Filter, MemorySource, MemoryTable, NativeCall, NativeRows, Reader, Scan, Source, SourceKind, Support,
    arrow_schema, failure, matching,
};

const EXTENSIONS: [&str; 9] = ["csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods"];

pub(crate) fn is_spreadsheet(file: &Path) -> bool {
    file.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub(crate) fn open(name: &str, settings: &FilesSettings, root: &Path, limits: &Limits) -> Arc<dyn Source> {
    let (name, settings, root) = (name.to_owned(), settings.clone(), root.to_owned());
    Arc::new(Spreadsheets(Arc::new(Folder {
        name,
        settings,
        root,
        limits: limits.into(),
        held: Mutex::default(),
    })))
}

struct Spreadsheets(Arc<Folder>);

struct Folder {
    name: String,
    settings: FilesSettings,
    root: PathBuf,
    limits: ReadLimits,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    /// Each file's tables, or why it has none, with the stamp that it had when it was read.
    files: HashMap<PathBuf, (String, Result<Vec<SheetTable>>)>,
    whole: Option<(String, Arc<Loaded>)>,
}

struct Loaded {
    tables: MemorySource,
    /// Each file that could not be read stands as a table that fails. The tables of the others still work.
    failures: Vec<(TableRef, Error)>,
}

impl Folder {
    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = matching_files(&self.root, &self.settings.path)?;
        files.retain(|file| is_spreadsheet(file));
        Ok(files)
    }

    fn load(&self) -> Result<Arc<Loaded>> {
        let mut held = self.held.lock();
        let files = self.files()?;
        let whole_stamp = stamp(&files);
        if let Some((_, loaded)) = held.whole.as_ref().filter(|(known, _)| *known == whole_stamp) {
            return Ok(Arc::clone(loaded));
        }
        held.whole = None;
        let mut earlier = std::mem::take(&mut held.files);
        let (mut tables, mut failures) = (Vec::new(), Vec::new());
        for file in files {
            let now = stamp(std::slice::from_ref(&file));
            let unchanged = earlier.remove(&file).filter(|(then, _)| *then == now);
            let (now, outcome) = unchanged.unwrap_or_else(|| (now, self.read(&file)));
            match &outcome {
                Ok(found) => tables.extend(found.iter().cloned()),
                Err(error) => {
                    let name = TableRef::new(
                        &self.name,
                        table_name(&file.file_stem().unwrap_or_default().to_string_lossy()),
                    );
                    failures.push((name, error.clone().within(format!("source `{}`", self.name))));
                }
            }
            held.files.insert(file, (now, outcome));
        }
        // A stack with one file missing would give wrong totals.
        if let Some((_, first)) = failures.first().filter(|_| self.settings.union || tables.is_empty()) {
            return Err(first.clone());
        }
        let tables = if self.settings.union { union::stack(&self.name, tables)? } else { tables };
        self.require_distinct_names(&tables)?;
        let tables = tables.into_iter().map(|table| self.in_memory(table)).collect::<Result<_>>()?;
        let loaded = Arc::new(Loaded { tables: MemorySource::new(&self.name, tables), failures });
        held.whole = Some((whole_stamp, Arc::clone(&loaded)));
        Ok(loaded)
    }

    fn read(&self, file: &Path) -> Result<Vec<SheetTable>> {
        let shown = file.strip_prefix(&self.root).unwrap_or(file).to_string_lossy();
        let workbook = Workbook::open(file, &self.settings.for_file(&shown), self.limits)?;
        Ok(workbook.tables(&shown))
    }

    fn require_distinct_names(&self, tables: &[SheetTable]) -> Result<()> {
        let mut seen = HashMap::new();
        for table in tables {
            if let Some(first) = seen.insert(table.name.to_lowercase(), &table.description) {
                let (source, name, second) = (&self.name, &table.name, &table.description);
                let message =
                    format!("source `{source}`: two tables are named `{name}`: {first} and {second}");
                let hint = "rename a file or sheet, pin one table to another name under `tables`, or set `union: true`";
                return Err(Error::new(ErrorCode::AmbiguousName, message).with_hint(hint));
            }
        }
        Ok(())
    }

    fn in_memory(&self, table: SheetTable) -> Result<MemoryTable> {
        let fields = arrow_schema(&table.columns);
        let batches =
            table.batches.into_iter().map(|arrays| RecordBatch::try_new(Arc::clone(&fields), arrays));
        let schema = TableSchema::new(TableRef::new(&self.name, table.name), table.columns);
        Ok(MemoryTable {
            schema: TableSchema { comment: Some(table.description), ..schema },
            batches: batches.collect::<Result<_, _>>().map_err(Error::internal)?,
            notes: table.notes,
        })
    }
}

impl Spreadsheets {
    async fn loaded(&self) -> Result<Arc<Loaded>> {
        let folder = Arc::clone(&self.0);
        tokio::task::spawn_blocking(move || folder.load()).await.map_err(Error::internal)?
    }
}

#[async_trait]
impl Source for Spreadsheets {
    fn name(&self) -> &str {
        &self.0.name
    }

    fn kind(&self) -> SourceKind {
        SourceKind::Files
    }

    async fn ping(&self) -> Result<Vec<String>> {
        let loaded = self.loaded().await?;
        loaded.failures.first().map_or(Ok(Vec::new()), |(_, error)| Err(error.clone()))
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        let loaded = self.loaded().await?;
        let mut names = loaded.tables.tables().await?;
        for (name, _) in &loaded.failures {
            names.extend((!names.contains(name)).then(|| name.clone()));
        }
        Ok(names)
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        let loaded = self.loaded().await?;
        let cause = loaded.failures.iter().find(|(name, _)| name == table).map(|(_, error)| error.clone());
        loaded.tables.describe(table).await.map_err(|unknown| cause.unwrap_or(unknown))
    }

    async fn notes(&self, scan: &Scan) -> Result<Vec<String>> {
        let loaded = self.loaded().await?;
        let mut notes = loaded.tables.notes(scan).await?;
        // What was guessed about a column matters only to a query that reads it.
        let is_read = |name: &str| {
            scan.columns.iter().any(|column| column == name)
                || scan.filters.iter().any(|filter| filter.columns().contains(&name))
        };
        let unread: Vec<String> = scan
            .table
            .columns
            .iter()
            .filter(|column| !is_read(&column.name))
            .map(|column| format!(": column `{}`: ", column.name))
            .collect();
        notes.retain(|note| !unread.iter().any(|mention| note.contains(mention)));
        notes.extend(loaded.failures.iter().map(|(_, failure)| format!("a file was left out: {failure}")));
        Ok(notes)
    }

    fn version(&self) -> Option<String> {
        Some(stamp(&self.0.files().unwrap_or_default()))
    }

    fn filter_support(&self, scan: &Scan, filter: &Filter) -> Support {
        matching::filter_support(scan, filter)
    }

    fn shape_support(&self, scan: &Scan) -> Support {
        matching::shape_support(scan)
    }

    fn explain(&self, scan: &Scan) -> Result<String> {
        matching::explain(scan)
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        self.loaded().await?.tables.begin(request).await
    }

    async fn native(&self, _: &NativeCall, _: &Request) -> Result<NativeRows> {
        Err(failure::no_native_language(&self.0.name))
    }
}
