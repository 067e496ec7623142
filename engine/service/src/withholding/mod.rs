//! Keeps stored records from showing what was hidden or deleted after they were made.
//!
//! A record is judged whenever it is read and is never changed, so unhiding restores it.

mod grounds;
mod record;

use futures::future::join_all;
use quern_core::{Caller, Error, ErrorCode, Result, TableRef};
use quern_dataset::{Dataset, Hidden, has_word};
use quern_state::uploads::DeletedUpload;
use serde::Deserialize;

pub(crate) use self::grounds::Extent;
use self::grounds::{Grounds, mark};
pub(crate) use self::record::Record;
use crate::Service;

/// What one dataset no longer shows.
struct Removed<'a> {
    dataset: &'a str,
    /// `None` while it is not served.
    hidden: Option<Vec<Hidden>>,
    /// Each with the view that held its observations.
    uploads: Vec<(TableRef, &'a DeletedUpload)>,
}

impl Service {
    /// For each record, whether `reader` must not be shown it.
    pub(crate) async fn withheld(&self, records: &[Record<'_>], reader: &Caller) -> Result<Vec<bool>> {
        let oldest = records.iter().map(|record| record.created_at).min();
        let deleted = match oldest.filter(|_| !self.settings.catalogs.is_empty()) {
            Some(oldest) => {
                let limits = &self.settings.limits;
                let began = oldest - limits.question_time.0 - limits.query_time.0;
                self.state_db.uploads_deleted_since(began).await?
            }
            None => Vec::new(),
        };
        let mut asked = Vec::new();
        for dataset in self.datasets.values().filter(|dataset| reader.may_see(dataset.name())) {
            if records.iter().any(|record| record.is_about(dataset.name())) {
                asked.push(self.removed_from(dataset, &deleted));
            }
        }
        let removed = join_all(asked).await;
        Ok(records.iter().map(|record| removed.iter().any(|removed| removed.shows_in(record))).collect())
    }

    /// The records that `reader` may be shown.
    pub async fn unless_withheld<T>(&self, records: Vec<T>, reader: &Caller) -> Result<Vec<T>>
    where
        for<'a> Record<'a>: From<&'a T>,
    {
        let judged: Vec<Record> = records.iter().map(Record::from).collect();
        let withheld = self.withheld(&judged, reader).await?;
        let shown = records.into_iter().zip(withheld).filter(|(_, is_withheld)| !is_withheld);
        Ok(shown.map(|(record, _)| record).collect())
    }

    async fn removed_from<'a>(&self, dataset: &'a Dataset, deleted: &'a [DeletedUpload]) -> Removed<'a> {
        let hidden = dataset.require_served().await.ok().map(|()| dataset.hidden());
        let with_view = |upload: &'a DeletedUpload| {
            let (source, table) = self.settings.catalogs.get(&upload.catalog)?.view_name(&upload.catalog);
            dataset.source(source).is_ok().then(|| (TableRef::new(source, table), upload))
        };
        Removed { dataset: dataset.name(), hidden, uploads: deleted.iter().filter_map(with_view).collect() }
    }
}

impl Removed<'_> {
    fn shows_in(&self, record: &Record) -> bool {
        if !record.is_about(self.dataset) {
            return false;
        }
        let Some(hidden) = &self.hidden else { return true };
        let grounds = Grounds::deserialize(record.grounds).ok();
        let grounds = grounds.as_ref();
        hidden.iter().any(|part| self.hidden_shows_in(part, record, grounds))
            || self.uploads.iter().any(|(view, upload)| upload_shows_in(upload, view, record, grounds))
    }

    fn hidden_shows_in(&self, part: &Hidden, record: &Record, grounds: Option<&Grounds>) -> bool {
        match grounds {
            Some(grounds) if grounds.hidden.contains(&mark(self.dataset, &part.entry)) => false,
            Some(Grounds { extent: Extent::Anything, .. }) => true,
            Some(Grounds { extent: Extent::Reads { tables, .. }, .. })
                if tables.iter().any(|read| part.is_among(&read.table, &read.columns)) =>
            {
                true
            }
            _ => {
                part.is_named_in(&record.text)
                    || (!part.is_extracted_from && part.is_named_in(&record.queries))
            }
        }
    }
}

fn upload_shows_in(
    upload: &DeletedUpload,
    view: &TableRef,
    record: &Record,
    grounds: Option<&Grounds>,
) -> bool {
    let began = grounds.map_or(record.created_at, |grounds| grounds.began);
    let was_there = upload.uploaded_at <= record.created_at && began <= upload.deleted_at;
    match grounds.map(|grounds| &grounds.extent) {
        Some(Extent::Reads { uploads: Some(uploads), .. }) => uploads.contains(&upload.id),
        Some(Extent::Reads { tables, .. }) => was_there && tables.iter().any(|read| read.table == *view),
        Some(Extent::Anything) => was_there,
        None => {
            was_there
                && record.may_quote_cells
                && has_word(&record.text.to_lowercase(), &view.table.to_lowercase())
        }
    }
}

pub(crate) fn withheld(what: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::NotFound, format!("{what} is withheld: it may show what is hidden or was deleted"))
        .with_hint("run it again; what `hide` withholds comes back when the entry is removed")
}
