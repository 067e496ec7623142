//! Holds each entry of `hide` against its store. One that matches nothing may be a slip of the pen or a column
//! that was renamed, so the whole dataset is closed until it matches again.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use futures::future::join_all;
use itertools::Itertools;
use parking_lot::MutexGuard;
use quern_config::DatasetSettings;
use quern_core::{DataType, Error, ErrorCode, Result, TableRef, TableSchema};

use super::{Hidden, Hiding, takes_out};
use crate::path::{after_table, is_default_schema, same_but_for_case, split_name};
use crate::table::descend;

/// A store that is slow or down serves nothing unchecked, so the other stores' queries need not wait for it.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const ASKED_AGAIN_AFTER: Duration = Duration::from_secs(30);

pub(super) struct EntryState {
    pub(super) parts: Vec<Hidden>,
    /// The tables among which `parts` were found.
    listing: Weak<Vec<TableRef>>,
    status: EntryStatus,
    is_logged: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum EntryStatus {
    /// With the time when its store was last waited for in vain.
    Unknown(Option<Instant>),
    Matches,
    MatchesNothing,
}

impl EntryState {
    pub(super) fn new(written: &str, settings: &DatasetSettings) -> Self {
        let name = split_name(written);
        let part = |(table, path)| Hidden::new(written, table, path, settings);
        let parts = possible_meanings(&name).into_iter().map(part).collect();
        Self { parts, listing: Weak::new(), status: EntryStatus::Unknown(None), is_logged: false }
    }
}

impl Hiding {
    /// The entry is not quoted, since it may be nearly right.
    pub(crate) async fn require_served(&self) -> Result<()> {
        let is_doubtful = |entry: &EntryState| match entry.status {
            EntryStatus::Unknown(waited) => waited.is_none_or(|at| at.elapsed() > ASKED_AGAIN_AFTER),
            status => status == EntryStatus::MatchesNothing,
        };
        let doubtful = self.locate_entries().iter().positions(is_doubtful).collect_vec();
        join_all(doubtful.into_iter().map(|at| self.review(at))).await;
        let mistaken = self.states.lock().iter().position(|it| it.status == EntryStatus::MatchesNothing);
        let Some(number) = mistaken.map(|at| at + 1) else { return Ok(()) };
        let message =
            format!("dataset `{}` is not served: entry {number} of its `hide` matches nothing", self.dataset);
        Err(Error::new(ErrorCode::InvalidConfig, message)
            .with_hint("correct or remove the entry; `quern check` gives its line and the nearest names"))
    }

    /// As [`Self::require_served`], for a description of a table that the entries were not yet held against.
    pub(crate) async fn require_served_with(&self, stored: &TableSchema, listing: &[TableRef]) -> Result<()> {
        for (at, name) in self.names.iter().enumerate() {
            let path = after_table(name, &stored.name, listing).filter(|path| !path.is_empty());
            if path.is_some_and(|path| self.unknown_column(stored, path, listing).is_some()) {
                self.states.lock()[at].status = EntryStatus::MatchesNothing;
            }
        }
        self.require_served().await
    }

    /// The entries, each found anew if its store has listed other tables since.
    pub(super) fn locate_entries(&self) -> MutexGuard<'_, Vec<EntryState>> {
        let mut entries = self.states.lock();
        for ((entry, name), written) in entries.iter_mut().zip(&self.names).zip(&self.settings.hide) {
            let listing = self.introspection(&name[0]).and_then(|source| source.known_tables());
            let Some(listing) = listing.filter(|now| !entry.listing.ptr_eq(&Arc::downgrade(now))) else {
                continue;
            };
            entry.listing = Arc::downgrade(&listing);
            let part =
                |(table, path): (&TableRef, _)| Hidden::new(written, table.clone(), path, &self.settings);
            match located(name, &listing) {
                found if found.is_empty() => entry.status = EntryStatus::MatchesNothing,
                found => entry.parts = found.into_iter().map(part).collect(),
            }
        }
        entries
    }

    async fn review(&self, at: usize) {
        let before = self.states.lock()[at].status;
        let given_up = async {
            match self.introspection(&self.names[at][0]) {
                // The dataset is closed meanwhile, and reading every document may open it.
                Some(source) if before == EntryStatus::MatchesNothing => drop(source.wait_for_stall().await),
                _ => tokio::time::sleep(LONGEST_WAIT).await,
            }
        };
        let outcome = tokio::select! {
            biased;
            outcome = self.mistake_in_entry(at) => outcome.ok(),
            () = given_up => None,
        };
        let entry = &mut self.states.lock()[at];
        match outcome {
            Some(None) => (entry.status, entry.is_logged) = (EntryStatus::Matches, false),
            Some(Some(mistake)) => {
                entry.status = EntryStatus::MatchesNothing;
                if !std::mem::replace(&mut entry.is_logged, true) {
                    tracing::warn!(
                        "dataset `{}` is not served, because of its `hide`: {mistake}",
                        self.dataset
                    );
                }
            }
            None if entry.status == EntryStatus::MatchesNothing => {}
            None => entry.status = EntryStatus::Unknown(Some(Instant::now())),
        }
    }

    /// Why an entry matches nothing, for whoever wrote it. Fails when its store cannot tell.
    pub(crate) async fn mistake_in_entry(&self, at: usize) -> Result<Option<Error>> {
        let (name, written) = (&self.names[at], &self.settings.hide[at]);
        let Some(source) = self.introspection(&name[0]).filter(|_| name.len() > 1) else {
            let sources = self.sources.keys().map(|source| format!("`{source}`")).join(" or ");
            let error = Error::new(ErrorCode::InvalidConfig, format!("`{written}` is not a full name"));
            let hint = format!("write source.table or source.table.column, with {sources} first");
            return Ok(Some(error.with_hint(hint)));
        };
        let mut listing = source.tables_unless_down().await?;
        if located(name, &listing).is_empty() {
            source.forget_listing();
            listing = source.tables().await?;
        }
        let found = located(name, &listing);
        let Some((table, path)) = found.into_iter().min_by_key(|(_, path)| path.len()) else {
            let error = Error::new(ErrorCode::UnknownTable, format!("`{written}` names no table"));
            return Ok(Some(error.suggesting(&name[..2].join("."), listing.iter().map(TableRef::to_string))));
        };
        if path.is_empty() {
            return Ok(None);
        }
        let mistake = self.unknown_column(&*source.schema(table).await?, path, &listing);
        // It may be a field that a sample of the documents missed.
        if mistake.is_some() && source.describe_in_full_from_now(table) {
            source.forget_schema(table);
            return Ok(self.unknown_column(&*source.schema(table).await?, path, &listing));
        }
        Ok(mistake)
    }

    fn unknown_column(&self, stored: &TableSchema, path: &[String], listing: &[TableRef]) -> Option<Error> {
        let whole = path.join(".");
        let is_declared = |name: &String| {
            after_table(&split_name(name), &stored.name, listing)
                .is_some_and(|own| same_but_for_case(&own.join("."), &whole))
        };
        if self.settings.columns.keys().any(is_declared) {
            return None;
        }
        let Some(column) = stored.columns.iter().find(|column| takes_out(path, &column.name)) else {
            let error =
                Error::new(ErrorCode::UnknownColumn, format!("{} has no column `{}`", stored.name, path[0]));
            return Some(error.suggesting(&path[0], stored.columns.iter().map(|column| &column.name)));
        };
        // What lies inside JSON or a list is not known until it is read.
        let is_opaque_at = |end: usize| {
            matches!(descend(&column.data_type, &path[1..end]), Ok((_, DataType::Json | DataType::List(_))))
        };
        let mistake = descend(&column.data_type, &path[1..]).err()?.within(stored.name.column(&column.name));
        (!same_but_for_case(&column.name, &whole) && !(1..path.len()).any(is_opaque_at)).then_some(mistake)
    }
}

fn located<'a>(name: &'a [String], listing: &'a [TableRef]) -> Vec<(&'a TableRef, &'a [String])> {
    listing.iter().filter_map(|table| Some((table, after_table(name, table, listing)?))).collect()
}

/// Each table and path that an entry could mean, going by its text alone.
fn possible_meanings(entry: &[String]) -> Vec<(TableRef, &[String])> {
    let mut found = Vec::new();
    if let [source, table, path @ ..] = entry {
        found.push((TableRef::new(source, table), path));
    }
    if let [source, schema, table, path @ ..] = entry {
        let schema = Some(schema.clone()).filter(|name| !is_default_schema(name));
        found.push((TableRef { schema, ..TableRef::new(source, table) }, path));
    }
    found
}
