//! The `files` source: JSON, JSON Lines and Parquet files, beside the spreadsheets of the same path.

mod json;
mod paths;
mod table;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use async_trait::async_trait;
use parking_lot::Mutex;
use quern_config::Limits;
use quern_config::files::FilesSettings;
use quern_core::{Error, ErrorCode, Request, Result, TableRef, TableSchema};
use tokio::sync::OnceCell;

pub(crate) use self::paths::matching_files;
use self::table::{FileTable, Format};
use crate::documents::mixed_column_notes;
use crate::spreadsheet::{self, is_spreadsheet};
use crate::stamp::stamp;
use crate::{
    Batches, Filter, InPlace, NativeCall, NativeRows, Reader, Scan, Source, SourceKind, Support, blocking,
    failure, matching,
};

pub(crate) struct FilesSource {
    name: String,
    settings: FilesSettings,
    root: PathBuf,
    spreadsheets: Arc<dyn Source>,
    /// Each with the stamp that its files had.
    schemas: Mutex<HashMap<TableRef, (String, TableSchema)>>,
}

impl FilesSource {
    pub(crate) fn new(name: &str, settings: &FilesSettings, root: &Path, limits: &Limits) -> Self {
        Self {
            name: name.to_owned(),
            settings: settings.clone(),
            root: root.to_owned(),
            spreadsheets: spreadsheet::open(name, settings, root, limits),
            schemas: Mutex::default(),
        }
    }

    fn own_tables(&self) -> Result<Vec<FileTable>> {
        let (source, path) = (&self.name, &self.settings.path);
        let all =
            matching_files(&self.root, path).map_err(|error| error.within(format!("source `{source}`")))?;
        let has_spreadsheets = all.iter().any(|file| is_spreadsheet(file));
        let own: Vec<(Format, PathBuf)> =
            all.into_iter().filter_map(|file| Some((Format::of(&file)?, file))).collect();
        if own.is_empty() && !has_spreadsheets {
            return Err(failure::unavailable(source, format!("`{path}` matches no file that Quern reads")).with_hint(format!(
                "set `sources.{source}.path` to csv, tsv, xlsx, xls, ods, json, jsonl or parquet files; a relative path starts at the project folder"
            )));
        }
        let table = |name: &str, format, files| FileTable {
            name: TableRef::new(source, name),
            format,
            files,
            is_stack: self.settings.union,
            root: self.root.clone(),
        };
        match own.first() {
            Some(&(format, _)) if self.settings.union => {
                if has_spreadsheets || own.iter().any(|(other, _)| *other != format) {
                    let message = format!(
                        "source `{source}`: `union` cannot stack spreadsheets, JSON and Parquet together"
                    );
                    return Err(Error::new(ErrorCode::InvalidConfig, message)
                        .with_hint("narrow `path` to one kind of file"));
                }
                Ok(vec![table(source, format, own.into_iter().map(|(_, file)| file).collect())])
            }
            _ => {
                let stem = |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                Ok(own.into_iter().map(|(format, file)| table(&stem(&file), format, vec![file])).collect())
            }
        }
    }

    fn own_table(&self, name: &TableRef) -> Result<Option<FileTable>> {
        Ok(self.own_tables()?.into_iter().find(|table| &table.name == name))
    }

    async fn describe_own(&self, table: FileTable) -> Result<TableSchema> {
        let now = stamp(&table.files);
        if let Some((_, schema)) = self.schemas.lock().get(&table.name).filter(|(then, _)| *then == now) {
            return Ok(schema.clone());
        }
        let schema = blocking::run_alone(move |stop| table.describe(&stop)).await?;
        self.schemas.lock().insert(schema.name.clone(), (now, schema.clone()));
        Ok(schema)
    }
}

#[async_trait]
impl Source for FilesSource {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> SourceKind {
        SourceKind::Files
    }

    async fn ping(&self) -> Result<Vec<String>> {
        self.tables().await?;
        for table in self.own_tables()? {
            self.describe_own(table).await?;
        }
        self.spreadsheets.ping().await
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        let own = self.own_tables()?;
        let mut tables = self.spreadsheets.tables().await?;
        let mut origins: HashMap<String, String> =
            tables.iter().map(|table| (table.table.to_lowercase(), "a spreadsheet".to_owned())).collect();
        for table in own {
            let (name, file) = (&table.name.table, table.shown(&table.files[0]));
            if let Some(first) = origins.insert(name.to_lowercase(), file.clone()) {
                let message =
                    format!("source `{}`: two tables are named `{name}`: {first} and {file}", self.name);
                let hint = "rename a file, narrow `path`, or set `union: true`";
                return Err(Error::new(ErrorCode::AmbiguousName, message).with_hint(hint));
            }
            tables.push(table.name);
        }
        Ok(tables)
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        match self.own_table(table)? {
            Some(own) => self.describe_own(own).await,
            None => self.spreadsheets.describe(table).await,
        }
    }

    async fn notes(&self, scan: &Scan) -> Result<Vec<String>> {
        match self.own_table(&scan.table.name)? {
            Some(_) => Ok(mixed_column_notes(scan)),
            None => self.spreadsheets.notes(scan).await,
        }
    }

    fn version(&self) -> Option<String> {
        Some(stamp(&matching_files(&self.root, &self.settings.path).unwrap_or_default()))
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

    async fn in_place(&self, table: &TableRef) -> Result<Option<InPlace>> {
        Ok(self.own_table(table)?.and_then(|table| table.in_place()))
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        Ok(Box::new(FilesReader {
            own: self.own_tables()?,
            spreadsheets: self.spreadsheets.clone(),
            spreadsheet_reader: OnceCell::new(),
            request: request.clone(),
        }))
    }

    async fn native(&self, _: &NativeCall, _: &Request) -> Result<NativeRows> {
        Err(failure::no_native_language(&self.name))
    }
}

struct FilesReader {
    own: Vec<FileTable>,
    spreadsheets: Arc<dyn Source>,
    spreadsheet_reader: OnceCell<Box<dyn Reader>>,
    request: Request,
}

#[async_trait]
impl Reader for FilesReader {
    async fn scan(&self, scan: Scan) -> Result<Batches> {
        if let Some(table) = self.own.iter().find(|table| table.name == scan.table.name) {
            return table.clone().scan(scan, &self.request);
        }
        self.spreadsheet_reader
            .get_or_try_init(|| self.spreadsheets.begin(&self.request))
            .await?
            .scan(scan)
            .await
    }
}
