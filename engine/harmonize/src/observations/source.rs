//! A catalog's observations as a source, held in memory for as long as the store's revision stays the same.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use parking_lot::Mutex;
use quern_config::catalogs::CatalogSettings;
use quern_core::{Error, ErrorCode, Request, Result, TableRef, TableSchema};
use quern_sources::{MemorySource, MemoryTable, Reader, Scan, Source, SourceKind};
use quern_state::StateDb;

use super::columns::{DATE, NORMALIZED_VALUE, VALUE, ViewColumns, YEAR};

/// Users see observations as the files that they uploaded.
static KIND: SourceKind = SourceKind::new("files", "files");
const BATCH_ROWS: usize = 16_384;
const MOST_ATTEMPTS: usize = 5;
/// How often `version` looks for the commits of replicas on other machines.
const REPLICA_DELAY: Duration = Duration::from_secs(1);

pub fn observation_source(name: &str, catalog: &CatalogSettings, state_db: &StateDb) -> Arc<dyn Source> {
    let (source, table) = catalog.view_name(name);
    Arc::new(Observations {
        catalog: name.to_owned(),
        settings: catalog.clone(),
        table: TableRef::new(source, table),
        state_db: state_db.clone(),
        seen: Arc::new(Mutex::new((Instant::now(), String::new()))),
        held: tokio::sync::Mutex::default(),
    })
}

struct Observations {
    catalog: String,
    settings: CatalogSettings,
    table: TableRef,
    state_db: StateDb,
    /// When the revision was last asked for, and what it was.
    seen: Arc<Mutex<(Instant, String)>>,
    held: tokio::sync::Mutex<Option<(String, Arc<Loaded>)>>,
}

struct Loaded {
    rows: MemorySource,
    with_year_only: usize,
    /// Values of the catalog's measures that have no unit to convert from.
    unconverted: usize,
    /// Observations whose cell gave no number.
    valueless: usize,
}

impl Observations {
    async fn revision(&self) -> Result<String> {
        let revision = self.state_db.observation_revision(&self.catalog).await?;
        *self.seen.lock() = (Instant::now(), revision.clone());
        Ok(revision)
    }

    async fn loaded(&self) -> Result<Arc<Loaded>> {
        let mut held = self.held.lock().await;
        for _ in 0..MOST_ATTEMPTS {
            let revision = self.revision().await?;
            // The rows take many reads, which saw one state only if no commit came between them.
            match held.as_ref().filter(|(then, _)| *then == revision) {
                Some((_, loaded)) => return Ok(Arc::clone(loaded)),
                None => *held = Some((revision, Arc::new(self.load().await?))),
            }
        }
        Err(Error::new(ErrorCode::Busy, "the observations kept changing while they were read")
            .with_hint("try again when the imports are done"))
    }

    async fn load(&self) -> Result<Loaded> {
        let mut view = ViewColumns::of(&self.settings);
        let (mut batches, mut with_year_only, mut unconverted) = (Vec::new(), 0, 0);
        let mut valueless = 0;
        let uploads = self.state_db.uploads().await?;
        let of_catalog = uploads.iter().rev().filter(|upload| upload.catalog == self.catalog);
        for upload in of_catalog.filter(|upload| upload.observation_count > 0) {
            let mut next = Some(0);
            while let Some(from) = next {
                let (rows, further) = self.state_db.observations(&upload.id, from, BATCH_ROWS).await?;
                for row in &rows {
                    let is_unnormalised = row.value.is_some() && row.normalized_value.is_none();
                    with_year_only +=
                        usize::from(row.observation_date.is_none() && row.observation_year.is_some());
                    valueless += usize::from(row.value.is_none());
                    unconverted +=
                        usize::from(is_unnormalised && self.settings.measures.contains_key(&row.variable));
                }
                batches.push(view.batch(upload, &rows)?);
                next = further;
            }
        }
        // Where some rows have nothing but a year, it is the only way to ask about their time.
        view.columns
            .iter_mut()
            .filter(|column| column.name == YEAR)
            .for_each(|year| year.is_lineage = with_year_only == 0);
        let schema = TableSchema { is_view: true, ..TableSchema::new(self.table.clone(), view.columns) };
        let rows = MemorySource::new(&KIND, &self.table.source, vec![MemoryTable { schema, batches }]);
        Ok(Loaded { rows, with_year_only, unconverted, valueless })
    }
}

#[async_trait]
impl Source for Observations {
    fn name(&self) -> &str {
        &self.table.source
    }

    fn kind(&self) -> &'static SourceKind {
        &KIND
    }

    async fn ping(&self) -> Result<Vec<String>> {
        self.revision().await.map(|_| Vec::new())
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        Ok(vec![self.table.clone()])
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        self.loaded().await?.rows.describe(table).await
    }

    async fn notes(&self, scan: &Scan) -> Result<Vec<String>> {
        let loaded = self.loaded().await?;
        let is_filtered = |name: &str| scan.filters.iter().any(|filter| filter.columns().contains(&name));
        let is_read = |name: &str| scan.columns.iter().any(|column| column == name) || is_filtered(name);
        let notes = [
            (
                loaded.with_year_only,
                is_read(DATE) && !is_read(YEAR),
                "have a year and no date; they are found by observation_year, not by observation_date",
            ),
            (
                loaded.unconverted,
                is_read(NORMALIZED_VALUE),
                "have no unit that can be converted, and so no normalized_value",
            ),
            (
                loaded.valueless,
                is_read(VALUE) || is_read(NORMALIZED_VALUE),
                "have no value, as their cell is blank or no plain number (a limit like >50, say), so no highest, lowest or average counts them; they are flagged missing_measure_value",
            ),
        ];
        let noted = notes.into_iter().filter(|(count, matters, _)| *count > 0 && *matters);
        Ok(noted
            .map(|(count, _, what)| format!("{count} of all the observations in {} {what}", self.table))
            .collect())
    }

    fn version(&self) -> Option<String> {
        let mut seen = self.seen.lock();
        if let Some(runtime) =
            tokio::runtime::Handle::try_current().ok().filter(|_| seen.0.elapsed() > REPLICA_DELAY)
        {
            seen.0 = Instant::now();
            let (state_db, catalog, seen) =
                (self.state_db.clone(), self.catalog.clone(), Arc::clone(&self.seen));
            runtime.spawn(async move {
                if let Ok(revision) = state_db.observation_revision(&catalog).await {
                    seen.lock().1 = revision;
                }
            });
        }
        Some(format!("{} {}", self.state_db.last_local_revision(), seen.1))
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        self.loaded().await?.rows.begin(request).await
    }
}
