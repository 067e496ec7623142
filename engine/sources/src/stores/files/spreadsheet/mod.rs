//! The spreadsheets of a `files` source: read when first needed, and again when they change.

mod main_table;
mod mismatch;
mod union;

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow::record_batch::RecordBatch;
use parking_lot::Mutex;
use quern_config::files::ReadSettings;
use quern_core::{Error, ErrorCode, Result, TableRef, TableSchema};
use quern_sheets::{LongTable, Note, ReadLimits, SheetTable, Workbook};

use self::main_table::StackedFile;
use crate::stamp::stamp;
use crate::stores::files::{FileSet, Format, Listing, Origin, is_gzipped, is_part, unpacked, unpacked_name};
use crate::{MemorySource, MemoryTable, Scan, Source, arrow_schema, failure};

pub(crate) struct Spreadsheets {
    limits: ReadLimits,
    held: Mutex<Held>,
}

/// Each file's tables, or why it has none, with the stamp that it had when it was read.
type ReadFiles = HashMap<PathBuf, (String, Result<Vec<SheetTable>>)>;

#[derive(Default)]
struct Held {
    files: ReadFiles,
    whole: Option<(String, Arc<Loaded>)>,
}

pub(crate) struct Loaded {
    pub(crate) tables: MemorySource,
    /// For each table, the first file of its set.
    pub(crate) first_files: HashMap<TableRef, PathBuf>,
    /// Each set that could not be read stands as a table that fails. The tables of the others still work.
    failures: Vec<(TableRef, Error)>,
    /// A note on each file in which no table was found.
    barren: Vec<String>,
    /// By table, the columns that cannot be read without a guess.
    refusals: HashMap<String, Vec<(String, Error)>>,
    /// By table.
    notes: HashMap<String, Vec<Note>>,
}

impl Spreadsheets {
    pub(crate) fn new(limits: ReadLimits) -> Self {
        Self { limits, held: Mutex::default() }
    }

    pub(crate) fn load(&self, listing: &Listing) -> Result<Arc<Loaded>> {
        let (origin, source) = (&*listing.origin, &listing.origin.source);
        let sets = || listing.sets.iter().filter(|set| set.format == Format::Spreadsheet);
        let files = || sets().flat_map(|set| &set.files);
        let mut held = self.held.lock();
        let whole_stamp = stamp(files());
        if let Some((_, loaded)) = held.whole.as_ref().filter(|(known, _)| *known == whole_stamp) {
            return Ok(Arc::clone(loaded));
        }
        held.whole = None;
        let mut earlier = std::mem::take(&mut held.files);
        for file in files() {
            let now = stamp([file]);
            let unchanged = earlier.remove(file).filter(|(then, _)| *then == now);
            held.files.insert(file.clone(), unchanged.unwrap_or_else(|| (now, self.read(file, origin))));
        }
        let (mut tables, mut first_files, mut failures) = (Vec::new(), HashMap::new(), Vec::new());
        let mut failed_sets = 0;
        for set in sets() {
            match tables_of(set, &held.files, origin) {
                Ok(found) => {
                    first_files.extend(
                        found.iter().map(|it| (TableRef::new(source, &it.name), set.files[0].clone())),
                    );
                    tables.extend(found);
                }
                Err(error) => {
                    failed_sets += 1;
                    let error = error.within(format!("source `{source}`"));
                    let long = origin.settings.for_file(&origin.shown(&set.files[0])).unpivot;
                    let names = [&set.name].into_iter().chain(long.keys());
                    failures.extend(names.map(|name| (TableRef::new(source, name), error.clone())));
                }
            }
        }
        if let Some((_, first)) = failures.first().filter(|_| failed_sets == listing.sets.len()) {
            return Err(first.clone());
        }
        require_distinct_names(source, &tables)?;
        let refusals = tables.iter().map(|table| (table.name.clone(), table.refusals.clone())).collect();
        let notes = tables.iter().map(|table| (table.name.clone(), table.notes.clone())).collect();
        let tables = tables.into_iter().map(|table| in_memory(source, table)).collect::<Result<_>>()?;
        let barren =
            files().filter(|file| !is_part(file) && held.files[*file].1.as_ref().is_ok_and(Vec::is_empty));
        let note = |file| format!("{file}: no table was found; if there is one, pin it under `tables`");
        let barren = barren.map(|file| note(origin.shown(file))).collect();
        let loaded = Arc::new(Loaded {
            tables: MemorySource::new(&super::KIND, source, tables),
            first_files,
            failures,
            barren,
            refusals,
            notes,
        });
        held.whole = Some((whole_stamp, Arc::clone(&loaded)));
        Ok(loaded)
    }

    fn read(&self, file: &Path, origin: &Origin) -> Result<Vec<SheetTable>> {
        // Spark writes an empty part for a task that had no rows.
        if is_part(file)
            && unpacked(file).and_then(|mut part| part.read(&mut [0])).is_ok_and(|read| read == 0)
        {
            return Ok(Vec::new());
        }
        let shown = origin.shown(file);
        let mut settings = origin.settings.for_file(&shown);
        settings.stack_sheets = Some(origin.settings.union && settings.stack_sheets != Some(false));
        if !is_gzipped(file) {
            return tables_in(&Workbook::open(file, &settings, self.limits)?, &shown, &settings);
        }
        let bytes = self.unpack(file).map_err(|error| error.within(&shown))?;
        let limits = ReadLimits { file_bytes: self.limits.unpacked_bytes, ..self.limits };
        let workbook = Workbook::read(&unpacked_name(file).to_string_lossy(), bytes, &settings, limits)?;
        tables_in(&workbook, &shown, &settings)
    }

    fn unpack(&self, file: &Path) -> Result<Vec<u8>> {
        let (mut bytes, most) = (Vec::new(), self.limits.unpacked_bytes);
        unpacked(file).and_then(|it| it.take(most.saturating_add(1)).read_to_end(&mut bytes)).map_err(
            |cause| {
                Error::new(ErrorCode::InvalidFile, format!("it cannot be unpacked: {cause}"))
                    .with_hint("copy or download it again")
            },
        )?;
        if bytes.len() as u64 > most {
            return Err(Error::new(ErrorCode::LimitExceeded, format!("it unpacks to over {most} bytes"))
                .with_hint("split the file, or raise `limits.unpacked_size`"));
        }
        Ok(bytes)
    }
}

fn tables_in(workbook: &Workbook, file: &str, settings: &ReadSettings) -> Result<Vec<SheetTable>> {
    let (long, mut tables) = workbook.unpivoted(file, &settings.unpivot)?;
    for LongTable { name, description, parts, notes } in long {
        let mut table = union::stacked(name, parts)?;
        table.notes.extend(notes);
        tables.push(SheetTable { description, ..table });
    }
    Ok(tables)
}

/// A stack with one file missing would give wrong totals, so it fails whole.
fn tables_of(set: &FileSet, read: &ReadFiles, origin: &Origin) -> Result<Vec<SheetTable>> {
    if set.folder.is_none() {
        let named = |table: SheetTable| match &table.name_in_file {
            Some(rest) => SheetTable { name: format!("{}{rest}", set.name), ..table },
            None => table,
        };
        return Ok(read[&set.files[0]].1.clone()?.into_iter().map(named).collect());
    }
    let stacked = |file: &PathBuf| {
        let shown = origin.shown(file);
        let stack_sheets = origin.settings.for_file(&shown).stack_sheets;
        Ok(StackedFile { tables: read[file].1.clone()?, shown, stack_sheets })
    };
    union::stack(&set.name, set.files.iter().map(stacked).collect::<Result<_>>()?)
}

fn require_distinct_names(source: &str, tables: &[SheetTable]) -> Result<()> {
    let mut seen = HashMap::new();
    for table in tables {
        if let Some(first) = seen.insert(table.name.to_lowercase(), &table.description) {
            let (name, second) = (&table.name, &table.description);
            let message = format!("source `{source}`: two tables are named `{name}`: {first} and {second}");
            let hint =
                "rename a file or sheet, pin one table to another name under `tables`, or set `union: true`";
            return Err(Error::new(ErrorCode::AmbiguousName, message).with_hint(hint));
        }
    }
    Ok(())
}

fn in_memory(source: &str, table: SheetTable) -> Result<MemoryTable> {
    let fields = arrow_schema(&table.columns);
    let batches = table.batches.into_iter().map(|arrays| RecordBatch::try_new(Arc::clone(&fields), arrays));
    let schema = TableSchema::new(TableRef::new(source, table.name), table.columns);
    Ok(MemoryTable {
        schema: TableSchema { comment: Some(table.description), ..schema },
        batches: batches.collect::<Result<_, _>>().map_err(Error::internal)?,
    })
}

impl Loaded {
    pub(crate) async fn names(&self) -> Result<Vec<TableRef>> {
        let mut names = self.tables.tables().await?;
        for (name, _) in &self.failures {
            names.extend((!names.contains(name)).then(|| name.clone()));
        }
        Ok(names)
    }

    /// Fails with the cause for a table that could not be read.
    pub(crate) fn first_file_of(&self, table: &TableRef) -> Result<&Path> {
        self.first_files.get(table).map(PathBuf::as_path).ok_or_else(|| {
            let cause = self.failures.iter().find(|(name, _)| name == table);
            cause.map_or_else(|| failure::unknown_table(table), |(_, error)| error.clone())
        })
    }

    /// Fails if any file did.
    pub(crate) fn warnings(&self) -> Result<Vec<String>> {
        match self.failures.first() {
            Some((_, error)) => Err(error.clone()),
            None => Ok(self.barren.clone()),
        }
    }

    pub(crate) fn notes(&self, scan: &Scan) -> Result<Vec<Note>> {
        let read: Vec<String> = scan.used_columns().iter().map(|column| column.name.to_lowercase()).collect();
        let mut refusals = self.refusals.get(&scan.table.name.table).into_iter().flatten();
        if let Some((_, refusal)) = refusals.find(|(column, _)| read.contains(&column.to_lowercase())) {
            return Err(refusal.clone());
        }
        let own = self.notes.get(&scan.table.name.table).into_iter().flatten().cloned();
        let failed = self.failures.iter().map(|(_, failure)| format!("a file was left out: {failure}"));
        Ok(own.chain(failed.chain(self.barren.clone()).map(Note::from)).collect())
    }
}
