//! A dataset's views, as a source like any other.

use std::sync::{Arc, Weak};

use async_trait::async_trait;
use quern_config::views::VIEWS;
use quern_core::{Error, ErrorCode, Request, Result, TableRef, TableSchema};
use quern_sources::{Batches, Reader, Scan, Source, SourceKind, VIEW_KIND};

use crate::Dataset;

/// What runs a view's SQL, which this crate cannot.
#[async_trait]
pub trait ViewRunner: Send + Sync {
    async fn describe(&self, view: &View) -> Result<TableSchema>;

    async fn scan(&self, view: &View, scan: Scan, request: &Request) -> Result<Batches>;
}

pub struct View {
    pub name: TableRef,
    pub sql: String,
    /// What the SQL runs on: the same dataset, with only the views beneath this one. So none can reach itself.
    pub dataset: Arc<Dataset>,
}

impl Dataset {
    /// `None` for a table of a store.
    pub fn view(&self, name: &TableRef) -> Option<View> {
        let written = self.written_settings();
        let declared = written.views.get(&name.table).filter(|_| written.is_views(&name.source))?;
        let mut known = self.beneath_views.lock();
        let dataset = known.entry(name.table.clone()).or_insert_with(|| {
            let (beneath, mut settings) = (written.views_beneath(&name.table), written.clone());
            settings.views.retain(|other, _| beneath.contains(&other.as_str()));
            self.amended(settings)
        });
        Some(View { name: name.clone(), sql: declared.sql.clone(), dataset: dataset.clone() })
    }

    pub(crate) fn view_runner(&self) -> Result<&Arc<dyn ViewRunner>> {
        self.view_runner.as_ref().ok_or_else(|| Error::internal("the dataset has nothing to run its views"))
    }

    /// All that the rows of the views depend on, but for the stores.
    pub(super) fn views_stamp(&self) -> String {
        let it = self.written_settings();
        format!("{:?}", (&it.views, &it.links, &it.columns, &it.hide, &it.time_zone))
    }
}

impl View {
    /// A mistake in a view is one of the settings, and not of the statement that reads it.
    pub fn blamed(&self, error: Error) -> Error {
        use ErrorCode::{
            AmbiguousName, InvalidConfig, NotReadOnly, SyntaxError, UnknownColumn, UnknownTable,
        };
        let error = error.within(format!("in {}", self.name));
        if ![UnknownTable, UnknownColumn, AmbiguousName, SyntaxError, NotReadOnly].contains(&error.code) {
            return error;
        }
        let said = format!("{error} {} {}", error.hint.as_deref().unwrap_or_default(), self.sql);
        if self.dataset.hidden().iter().any(|part| part.is_named_in(&said)) {
            let message = format!("{} in dataset `{}` is mistaken", self.name, self.dataset.name());
            return Error::new(InvalidConfig, message).with_hint("`quern check` says where, and why");
        }
        Error { code: InvalidConfig, unknown_name: None, ..error }
    }
}

/// The dataset owns it.
pub(super) struct Views(pub(super) Weak<Dataset>);

impl Views {
    fn dataset(&self) -> Result<Arc<Dataset>> {
        self.0.upgrade().ok_or_else(|| Error::internal("a view outlived its dataset"))
    }
}

fn view_in(dataset: &Dataset, name: &TableRef) -> Result<View> {
    dataset.view(name).ok_or_else(|| dataset.no_table(&name.to_string(), &[]))
}

#[async_trait]
impl Source for Views {
    fn name(&self) -> &str {
        VIEWS
    }

    fn kind(&self) -> &'static SourceKind {
        &VIEW_KIND
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        Ok(self.dataset()?.settings().views.keys().map(|name| TableRef::new(VIEWS, name)).collect())
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        let dataset = self.dataset()?;
        let view = view_in(&dataset, table)?;
        let schema = dataset.view_runner()?.describe(&view).await.map_err(|error| view.blamed(error))?;
        Ok(TableSchema { comment: dataset.settings().views[&table.table].description.clone(), ..schema })
    }

    /// There is one only where every store has one.
    fn version(&self) -> Option<String> {
        let dataset = self.0.upgrade()?;
        let stores = dataset.sources().filter(|source| source.name() != VIEWS);
        stores.map(|store| store.version()).chain([Some(dataset.views_stamp())]).collect()
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        Ok(Box::new(ViewReader { dataset: self.dataset()?, request: request.clone() }))
    }
}

struct ViewReader {
    dataset: Arc<Dataset>,
    request: Request,
}

#[async_trait]
impl Reader for ViewReader {
    async fn scan(&self, scan: Scan) -> Result<Batches> {
        let view = view_in(&self.dataset, &scan.table.name)?;
        self.dataset.view_runner()?.scan(&view, scan, &self.request).await
    }
}
