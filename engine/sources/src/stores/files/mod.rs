//! The `files` source: JSON, JSON Lines and Parquet files, beside the spreadsheets of the same path.

mod format;
mod json;
mod left_out;
mod listing;
mod parquet;
mod parts;
mod paths;
mod settings;
mod spreadsheet;
mod table;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use itertools::Itertools;
use parking_lot::Mutex;
use quern_config::files::ReadSettings;
use quern_config::{Limits, Project};
use quern_core::{Error, ErrorCode, Request, Result, TableRef, TableSchema};
use quern_sheets::Note;
use tokio::sync::OnceCell;

use self::format::{Format, is_about_data, is_gzipped, stem, unpacked, unpacked_name};
use self::listing::{FileSet, Listing};
use self::parts::{is_part, job_of, partition_values};
use self::paths::{Origin, path_with_subfolders};
pub(super) use self::settings::FilesSettings;
use self::spreadsheet::{Loaded, Spreadsheets};
use self::table::{Description, FileTable, column_note, lacking_note};
use crate::address::Address;
use crate::documents::mixed_column_notes;
use crate::stamp::stamp;
use crate::{
    Batches, Capabilities, InPlace, Location, Reader, Scan, Source, SourceKind, StoreSettings, blocking,
    failure,
};

pub(super) static KIND: SourceKind = SourceKind {
    capabilities: Capabilities { has_totals_tables: true, obeys_limits: true, ..Capabilities::NONE },
    address: Address::Paths { locate, endings: Format::endings },
    ..SourceKind::new("files", "files")
};

fn locate(path: &Path, root: &Path, written: String) -> Option<Location> {
    if path.is_file() && Format::of(path).is_none() {
        return None;
    }
    let entry = serde_json::json!({ "kind": KIND.name, "path": path_with_subfolders(root, written) });
    let name = path.ancestors().map(stem).find(|name| !name.is_empty() && !name.contains(['*', '?']));
    Some(Location::new(entry, name.as_deref().unwrap_or(KIND.name)))
}

impl StoreSettings for FilesSettings {
    fn open(&self, name: &str, root: &Path, limits: &Limits) -> Arc<dyn Source> {
        let origin = Origin { source: name.to_owned(), settings: self.clone(), root: root.to_owned() };
        Arc::new(FilesSource {
            origin: Arc::new(origin),
            spreadsheets: Arc::new(Spreadsheets::new(limits.into())),
            descriptions: Mutex::default(),
            workbooks: Mutex::default(),
        })
    }

    fn read_settings(&self, file: &Path, project: &Project) -> Option<ReadSettings> {
        let pattern = glob::Pattern::new(&project.resolve_glob(&self.path));
        let is_own = pattern.is_ok_and(|glob| glob.matches_path(file))
            || file.starts_with(project.resolve(&self.path));
        is_own.then(|| self.for_file(&project.display(file)))
    }
}

struct FilesSource {
    origin: Arc<Origin>,
    spreadsheets: Arc<Spreadsheets>,
    /// Each with the stamp that its files had.
    descriptions: Mutex<HashMap<TableRef, (String, Arc<Description>)>>,
    workbooks: Mutex<HashMap<TableRef, String>>,
}

impl FilesSource {
    fn view(&self) -> Result<View> {
        Ok(View {
            listing: Arc::new(Listing::of(&self.origin)?),
            spreadsheets: self.spreadsheets.clone(),
            loaded: OnceCell::new(),
        })
    }

    async fn description(&self, table: FileTable) -> Result<Arc<Description>> {
        let (name, now) = (table.name.clone(), stamp(&table.set.files));
        if let Some((_, known)) = self.descriptions.lock().get(&name).filter(|(then, _)| *then == now) {
            return Ok(known.clone());
        }
        let description = Arc::new(blocking::run_alone(move |stop| table.describe(&stop)).await?);
        self.descriptions.lock().insert(name, (now, description.clone()));
        Ok(description)
    }
}

/// The source's files as they were listed at one moment.
struct View {
    listing: Arc<Listing>,
    spreadsheets: Arc<Spreadsheets>,
    loaded: OnceCell<Arc<Loaded>>,
}

impl View {
    /// The sets that are a table each: all but the spreadsheets.
    fn own_sets(&self) -> impl Iterator<Item = &FileSet> {
        self.listing.sets.iter().filter(|set| set.format != Format::Spreadsheet)
    }

    fn own_table(&self, name: &TableRef) -> Result<Option<FileTable>> {
        let Some(set) = self.own_sets().find(|set| set.name == name.table && name.schema.is_none()) else {
            return Ok(None);
        };
        self.listing.require_whole(set)?;
        Ok(Some(FileTable { name: name.clone(), set: set.clone(), origin: self.listing.origin.clone() }))
    }

    async fn loaded(&self) -> Result<&Arc<Loaded>> {
        let (spreadsheets, listing) = (self.spreadsheets.clone(), self.listing.clone());
        self.loaded.get_or_try_init(|| blocking::run_alone(move |_| spreadsheets.load(&listing))).await
    }

    /// The spreadsheets, and the set that one of their tables comes from.
    async fn spreadsheet(&self, name: &TableRef) -> Result<(&Loaded, &FileSet)> {
        let loaded = self.loaded().await?;
        let file = loaded.first_file_of(name)?;
        let set = self.listing.sets.iter().find(|set| set.files[0] == file);
        let set = set.ok_or_else(|| failure::unknown_table(name))?;
        self.listing.require_whole(set)?;
        Ok((loaded, set))
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        let origin = &self.listing.origin;
        let mut tables = self.loaded().await?.names().await?;
        let mut places: HashMap<String, String> =
            tables.iter().map(|table| (table.table.to_lowercase(), "a spreadsheet".to_owned())).collect();
        for set in self.own_sets() {
            let (source, name, file) = (&origin.source, &set.name, origin.shown(&set.files[0]));
            if let Some(first) = places.insert(name.to_lowercase(), file.clone()) {
                let message = format!("source `{source}`: two tables are named `{name}`: {first} and {file}");
                let hint = "rename a file, list one under `exclude`, or set `union: true`";
                return Err(Error::new(ErrorCode::AmbiguousName, message).with_hint(hint));
            }
            tables.push(TableRef::new(source, name));
        }
        Ok(tables)
    }
}

#[async_trait]
impl Source for FilesSource {
    fn name(&self) -> &str {
        &self.origin.source
    }

    fn kind(&self) -> &'static SourceKind {
        &KIND
    }

    async fn ping(&self) -> Result<Vec<String>> {
        let view = self.view()?;
        for name in view.tables().await? {
            match view.own_table(&name)? {
                Some(table) => drop(self.description(table).await?),
                None => drop(view.spreadsheet(&name).await?),
            }
        }
        Ok([view.listing.warnings(), view.loaded().await?.warnings()?].concat())
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        let view = self.view()?;
        let (tables, loaded) = (view.tables().await?, view.loaded().await?);
        let sets: HashMap<_, _> =
            view.listing.sets.iter().map(|set| (set.files[0].as_path(), &set.name)).collect();
        let workbook = |table: &TableRef| {
            Some((table.clone(), (*sets.get(loaded.first_files.get(table)?.as_path())?).clone()))
        };
        *self.workbooks.lock() = tables.iter().filter_map(workbook).collect();
        Ok(tables)
    }

    fn workbook_of(&self, table: &TableRef) -> Option<String> {
        self.workbooks.lock().get(table).cloned()
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        let view = self.view()?;
        match view.own_table(table)? {
            Some(own) => Ok(self.description(own).await?.schema.clone()),
            None => view.spreadsheet(table).await?.0.tables.describe(table).await,
        }
    }

    async fn notes(&self, scan: &Scan) -> Result<Vec<String>> {
        let view = self.view()?;
        let (mixed, left_out, notes) = match view.own_table(&scan.table.name)? {
            Some(own) => (
                mixed_column_notes(scan),
                view.listing.notes(&own.set),
                self.description(own).await?.notes.clone(),
            ),
            None => {
                let (loaded, set) = view.spreadsheet(&scan.table.name).await?;
                (Vec::new(), view.listing.notes(set), loaded.notes(scan)?)
            }
        };
        // What was guessed about a column matters only to a query that reads it.
        let read = scan.used_columns();
        let unread = scan.table.columns.iter().filter(|column| !read.contains(column)).collect_vec();
        let matters = |note: &Note| unread.iter().all(|column| note.column.as_ref() != Some(&column.name));
        Ok(mixed
            .into_iter()
            .chain(notes.into_iter().filter(matters).map(|note| note.text))
            .chain(left_out)
            .collect())
    }

    fn version(&self) -> Option<String> {
        let listing = Listing::of(&self.origin).ok();
        let files = listing.iter().flat_map(|listing| {
            listing.sets.iter().flat_map(|set| set.files.iter().chain(listing.beside(set)))
        });
        Some(stamp(files))
    }

    fn columns_in_paths(&self) -> Result<Vec<String>> {
        let files = self.origin.find()?.files;
        let values = files.iter().flat_map(|file| partition_values(Path::new(&self.origin.shown(file))));
        Ok(values.map(|(column, _)| column).unique().collect())
    }

    async fn in_place(&self, table: &TableRef) -> Result<Option<InPlace>> {
        let table = self.view()?.own_table(table)?;
        Ok(table.filter(|table| table.set.format == Format::Parquet).map(|table| table.in_place()))
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        Ok(Box::new(FilesReader { view: self.view()?, request: request.clone() }))
    }
}

struct FilesReader {
    view: View,
    request: Request,
}

#[async_trait]
impl Reader for FilesReader {
    async fn scan(&self, scan: Scan) -> Result<Batches> {
        if let Some(table) = self.view.own_table(&scan.table.name)? {
            return table.scan(scan, &self.request);
        }
        let (loaded, _) = self.view.spreadsheet(&scan.table.name).await?;
        loaded.tables.begin(&self.request).await?.scan(scan).await
    }
}
