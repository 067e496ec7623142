//! A dataset: its sources, seen through its declarations.

mod views;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::StreamExt;
use indexmap::IndexMap;
use itertools::Itertools;
use parking_lot::Mutex;
use quern_config::DatasetSettings;
use quern_config::datasets::Definition;
use quern_config::views::VIEWS;
use quern_core::{ColumnRef, Error, ErrorCode, Result, TableRef};
use quern_host::Plugins;
use quern_sources::Source;

use self::views::Views;
pub use self::views::{View, ViewRunner};
use crate::cache::{self, Cache};
use crate::declared::{self, Declared};
use crate::hiding::{self, Hidden, Hiding};
use crate::introspection::{self, Introspection, Introspections};
use crate::{Column, Table};

const DESCRIBED_AT_ONCE: usize = 8;

/// Making one does no I/O. Each store is asked about itself only when a name needs it.
pub struct Dataset {
    name: String,
    written: DatasetSettings,
    settings: Arc<DatasetSettings>,
    plugins: Plugins,
    pub(crate) sources: Introspections,
    pub(crate) hiding: Hiding,
    pub(crate) cache: Arc<Cache>,
    declared: Mutex<HashMap<TableRef, Arc<Declared>>>,
    view_runner: Option<Arc<dyn ViewRunner>>,
    /// By view, the dataset that its SQL runs on.
    beneath_views: Mutex<HashMap<String, Arc<Self>>>,
}

/// What could be read, and for each source or table that could not, why.
#[derive(Clone, Debug)]
pub struct Listing<T> {
    pub tables: Vec<T>,
    pub unavailable: Vec<Error>,
}

impl Dataset {
    /// Takes from `sources` those that the settings name. With no `cache_dir`, profiles stay in memory.
    pub fn new(
        name: impl Into<String>,
        settings: DatasetSettings,
        sources: impl IntoIterator<Item = Arc<dyn Source>>,
        plugins: Plugins,
        cache_dir: Option<PathBuf>,
    ) -> Arc<Self> {
        let offered: Vec<_> = sources.into_iter().collect();
        let sources = settings
            .sources
            .iter()
            .filter_map(|name| offered.iter().find(|source| source.name() == name))
            .map(|source| (source.name().to_owned(), Arc::new(Introspection::new(source.clone()))))
            .collect();
        Self::assemble(name.into(), settings, sources, plugins, Arc::new(Cache::new(cache_dir)), None, None)
    }

    /// The same sources under other declarations. What is known of the stores is shared.
    pub fn amended(&self, settings: DatasetSettings) -> Arc<Self> {
        self.remade(settings, self.view_runner.clone())
    }

    /// The same dataset, able to run its views.
    pub fn with_view_runner(&self, runner: Arc<dyn ViewRunner>) -> Arc<Self> {
        self.remade(self.written.clone(), Some(runner))
    }

    fn remade(&self, settings: DatasetSettings, runner: Option<Arc<dyn ViewRunner>>) -> Arc<Self> {
        let (name, mut stores) = (self.name.clone(), self.sources.clone());
        stores.retain(|source, _| !self.written.is_views(source));
        Self::assemble(
            name,
            settings,
            stores,
            self.plugins.clone(),
            self.cache.clone(),
            Some(&self.hiding),
            runner,
        )
    }

    /// The dataset as it would be with no `hide`, for judging what must outlast it. No caller is served from it.
    pub fn unhidden(&self) -> Arc<Self> {
        self.amended(DatasetSettings { hide: Vec::new(), ..self.written.clone() })
    }

    fn assemble(
        name: String,
        settings: DatasetSettings,
        mut sources: Introspections,
        plugins: Plugins,
        cache: Arc<Cache>,
        earlier: Option<&Hiding>,
        view_runner: Option<Arc<dyn ViewRunner>>,
    ) -> Arc<Self> {
        let shown = Arc::new(hiding::shown(&settings));
        let hiding = Hiding::new(&name, shown.clone(), sources.clone(), earlier);
        Arc::new_cyclic(|own| {
            if !settings.views.is_empty() {
                sources.insert(VIEWS.to_owned(), Arc::new(Introspection::new(Arc::new(Views(own.clone())))));
            }
            Self {
                hiding,
                name,
                settings: shown,
                written: settings,
                plugins,
                sources,
                cache,
                declared: Mutex::default(),
                view_runner,
                beneath_views: Mutex::default(),
            }
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn written_settings(&self) -> &DatasetSettings {
        &self.written
    }

    /// Without the links, metrics and terms that rest on what is hidden.
    pub fn settings(&self) -> &DatasetSettings {
        &self.settings
    }

    pub fn plugins(&self) -> &Plugins {
        &self.plugins
    }

    pub fn metrics(&self) -> &IndexMap<String, Definition> {
        &self.settings.metrics
    }

    pub fn terms(&self) -> &IndexMap<String, Definition> {
        &self.settings.terms
    }

    pub fn source(&self, name: &str) -> Result<Arc<dyn Source>> {
        Ok(self.introspection(name)?.source.clone())
    }

    pub fn sources(&self) -> impl Iterator<Item = &Arc<dyn Source>> {
        self.sources.values().map(|known| &known.source)
    }

    pub(crate) fn introspection(&self, source: &str) -> Result<&Arc<Introspection>> {
        introspection::named(&self.sources, source).ok_or_else(|| {
            Error::new(ErrorCode::UnknownTable, format!("dataset `{}` has no source `{source}`", self.name))
                .suggesting(source, self.sources.keys())
        })
    }

    pub(crate) fn no_table(&self, written: &str, known: &[TableRef]) -> Error {
        Error::new(ErrorCode::UnknownTable, format!("dataset `{}` has no table `{written}`", self.name))
            .suggesting(written, known.iter().map(TableRef::to_string))
    }

    /// Everything that a measurement of this table depends on, but for the rows on a server.
    pub(crate) fn state_of(&self, table: &Table) -> impl serde::Serialize + use<> {
        let version = self.source(&table.name.source).ok().and_then(|source| source.version());
        let version =
            version.or_else(|| self.settings.is_views(&table.name.source).then(|| self.views_stamp()));
        let fingerprint = self.plugins.fingerprint();
        (table.name.clone(), cache::shape(&table.stored), table.columns.clone(), version, fingerprint)
    }

    /// Fails while an entry of `hide` matches nothing.
    pub async fn require_served(&self) -> Result<()> {
        self.hiding.require_served().await
    }

    /// No store is asked. An entry whose store has never answered is taken in every way that it can be read.
    pub fn hidden(&self) -> Vec<Hidden> {
        self.hiding.hidden()
    }

    pub fn hides(&self, column: &ColumnRef) -> bool {
        self.hiding.hides(column)
    }

    /// A native query cannot be held to `hide`, so callers may send none to such a source.
    pub fn hides_part_of(&self, source: &str) -> bool {
        self.hiding.hides_part_of(source)
    }

    /// A store's own remark, unless it names what is hidden.
    pub fn redacted(&self, remark: String) -> String {
        let remark = self.hiding.masked(remark);
        if self.hidden().iter().any(|part| part.is_named_in(&remark)) {
            return "a store's remark is withheld, since it names what the dataset hides".to_owned();
        }
        remark
    }

    /// A store's error, without the values in the names of a hidden column's folders.
    pub fn masked_error(&self, error: Error) -> Error {
        let masked = |text| self.hiding.masked(text);
        Error { message: masked(error.message), hint: error.hint.map(masked), ..error }
    }

    /// The names of the tables, with no table described.
    pub async fn tables(&self) -> Listing<TableRef> {
        let mut asked = Vec::new();
        for source in self.sources.values() {
            asked.push(self.unless_stalled(source, source.tables_unless_down()));
        }
        let answers = futures::future::join_all(asked).await;
        if let Err(error) = self.require_served().await {
            return Listing { tables: Vec::new(), unavailable: vec![error] };
        }
        let (listed, unavailable): (Vec<_>, _) = answers.into_iter().partition_result();
        let tables = listed.iter().flat_map(|tables| self.hiding.visible(tables)).collect();
        Listing { tables, unavailable }
    }

    /// Describes every table. For a dataset of thousands, choose from [`Dataset::tables`] first.
    pub async fn all_tables(&self) -> Listing<Arc<Table>> {
        let names = self.tables().await;
        let mut described = self.describe(&names.tables).await;
        described.unavailable.splice(0..0, names.unavailable);
        described
    }

    pub async fn describe(&self, names: &[TableRef]) -> Listing<Arc<Table>> {
        let mut asked = Vec::new();
        for name in names {
            asked.push(self.table_unless_stalled(name));
        }
        let answers: Vec<_> = futures::stream::iter(asked).buffered(DESCRIBED_AT_ONCE).collect().await;
        let mut listing = Listing { tables: Vec::new(), unavailable: Vec::new() };
        for answer in answers {
            match answer {
                Ok(table) => listing.tables.push(table),
                Err(error) if listing.unavailable.contains(&error) => {}
                Err(error) => listing.unavailable.push(error),
            }
        }
        listing
    }

    /// As [`Dataset::table`], for a caller that can do without it.
    pub async fn table_unless_stalled(&self, name: &TableRef) -> Result<Arc<Table>> {
        self.unless_stalled(self.introspection(&name.source)?, self.table(name)).await
    }

    /// Bounds work on one table. The error is a `Timeout` where the table is slow and its store still answers.
    pub async fn within<T>(
        &self,
        table: &TableRef,
        patience: Duration,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        if let Ok(outcome) = tokio::time::timeout(patience, work).await {
            return outcome;
        }
        let source = self.introspection(&table.source)?;
        if source.source.version().is_none() && !source.answers_ping().await {
            return Err(source.note_stall());
        }
        Err(Error::new(ErrorCode::Timeout, format!("it took over {patience:?}")))
    }

    /// Has the servers asked again for the tables and columns that they gave before `time`.
    pub fn distrust_names(&self, time: Instant) {
        self.sources.values().for_each(|source| source.distrust(time));
    }

    /// One store that hangs must not hold up what the others can answer.
    async fn unless_stalled<T>(
        &self,
        source: &Introspection,
        asking: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        tokio::select! {
            answer = asking => answer,
            error = source.wait_for_stall(), if self.sources.len() > 1 => Err(error),
        }
    }

    /// A table by its exact name. The `Arc` is the same for as long as the store's description is.
    ///
    /// A table with a mistaken declaration is an error: without it, answers would be wrong in silence.
    pub async fn table(&self, name: &TableRef) -> Result<Arc<Table>> {
        let declared = self.declared(name).await?;
        let Some((key, error)) = declared.mistakes.first() else { return Ok(declared.table.clone()) };
        let error = Error { code: ErrorCode::InvalidConfig, ..error.clone() }
            .within(format!("the declaration of `{key}` in dataset `{}`", self.name));
        let said = format!("{error} {}", error.hint.as_deref().unwrap_or_default());
        if !self.hidden().iter().any(|part| part.is_named_in(&said)) {
            return Err(error);
        }
        let message = format!("a declaration about {name} in dataset `{}` is mistaken", self.name);
        Err(Error::new(error.code, message).with_hint("`quern check` says which, and why"))
    }

    /// A table as it was last described, however long ago.
    pub fn last_known(&self, name: &TableRef) -> Option<Arc<Table>> {
        self.declared.lock().get(name).map(|declared| declared.table.clone())
    }

    /// Call when a store says that a table is no longer as described.
    pub fn forget(&self, table: &TableRef) {
        if let Ok(source) = self.introspection(&table.source) {
            source.forget_listing();
            source.forget_schema(table);
            source.describe_in_full_from_now(table);
        }
    }

    /// Describes a table anew, from all its rows where types are inferred. Worth a call before a
    /// column is reported as unknown.
    pub async fn refresh(&self, table: &TableRef) -> Result<Arc<Table>> {
        self.forget(table);
        self.table(table).await
    }

    pub(crate) async fn declared(&self, name: &TableRef) -> Result<Arc<Declared>> {
        let declared = self.declare(name).await?;
        if declared.mistakes.iter().any(|(_, error)| error.code == ErrorCode::UnknownColumn) {
            // The declared field may be one that a sample of the documents missed.
            let source = self.introspection(&name.source)?;
            source.forget_schema(name);
            source.describe_in_full_from_now(name);
            return self.declare(name).await;
        }
        Ok(declared)
    }

    async fn declare(&self, name: &TableRef) -> Result<Arc<Declared>> {
        let source = self.introspection(&name.source)?;
        let listing = match source.known_tables() {
            Some(listing) if listing.contains(name) => listing,
            _ => {
                source.forget_listing();
                source.tables().await?
            }
        };
        self.require_served().await?;
        if !listing.contains(name) || self.hiding.hides_table(name, &listing) {
            return Err(self.no_table(&name.to_string(), &self.hiding.visible(&listing)));
        }
        let stored = source.schema(name).await.map_err(|error| self.masked_error(error))?;
        let mut hidden = self.hiding.hidden_paths(name, &listing);
        // A table can begin to inherit, and be described as before.
        let stands = |table: &Table| {
            let is_hidden = |column: &Column| hidden.iter().any(|path| hiding::takes_out(path, &column.name));
            Arc::ptr_eq(&table.stored, &stored) && !table.columns.iter().any(is_hidden)
        };
        let known = self.declared.lock().get(name).cloned();
        if let Some(known) = known.filter(|known| stands(&known.table)) {
            return Ok(known);
        }
        self.hiding.require_served_with(&stored, &listing).await?;
        if !hidden.is_empty() {
            let store = source.source.clone();
            let in_paths = blocking(move || store.columns_in_paths()).await??;
            let repeating = hiding::repeating(&stored.columns, &hidden, &in_paths);
            hidden.extend(repeating.into_iter().map(|column| vec![column]));
        }
        let (settings, plugins) = (self.settings.clone(), self.plugins.clone());
        let declared = Arc::new(
            blocking(move || declared::apply(&settings, stored, &listing, &hidden, &plugins)).await?,
        );
        if declared.mistakes.is_empty() {
            self.declared.lock().insert(name.clone(), declared.clone());
        }
        Ok(declared)
    }
}

impl std::fmt::Debug for Dataset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dataset").field("name", &self.name).finish_non_exhaustive()
    }
}

pub(crate) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)
}
