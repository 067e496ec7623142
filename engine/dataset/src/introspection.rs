//! What a source said about itself, remembered for as long as it can be trusted.

use std::collections::{HashMap, HashSet};
use std::future::Future;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use indexmap::IndexMap;
use parking_lot::Mutex;
use quern_core::{Error, ErrorCode, Result, TableRef, TableSchema};
use quern_sources::Source;

use crate::path::called;

/// A server gives no sign when its schema changes, so it is asked again after this long.
const TRUSTED_FOR: Duration = Duration::from_secs(5);
/// An answer that was slow to get is trusted for longer, so that asking takes a small share of the time.
const TRUST_PER_COST: u32 = 200;
const TRUSTED_AT_MOST: Duration = Duration::from_secs(60);
const PING_AFTER: Duration = Duration::from_secs(1);
const TIME_TO_ANSWER: Duration = Duration::from_secs(2);

/// A dataset's sources, by name.
pub(crate) type Introspections = IndexMap<String, Arc<Introspection>>;

pub(crate) fn named<'a>(sources: &'a Introspections, name: &str) -> Option<&'a Arc<Introspection>> {
    called(name, sources.values().collect(), |known| known.source.name()).into_iter().next()
}

pub(crate) struct Introspection {
    pub(crate) source: Arc<dyn Source>,
    opened_at: SystemTime,
    listing: Memo<Vec<TableRef>>,
    time_zone: Memo<Option<String>>,
    schemas: Mutex<HashMap<TableRef, Arc<Memo<TableSchema>>>>,
    /// Tables whose sampled schema once proved too narrow.
    read_in_full: Mutex<HashSet<TableRef>>,
    last_failure: Mutex<Option<(Instant, Error)>>,
}

impl Introspection {
    pub(crate) fn new(source: Arc<dyn Source>) -> Self {
        Self {
            source,
            opened_at: SystemTime::now(),
            listing: Memo::default(),
            time_zone: Memo::default(),
            schemas: Mutex::default(),
            read_in_full: Mutex::default(),
            last_failure: Mutex::default(),
        }
    }

    /// Equal only for the same data: the same files, or the same connection to a server.
    pub(crate) fn identity(&self) -> String {
        self.source.version().unwrap_or_else(|| format!("{:?}", self.opened_at))
    }

    pub(crate) async fn tables(&self) -> Result<Arc<Vec<TableRef>>> {
        let listed = self.listing.get(self.source.version(), self.source.tables()).await;
        *self.last_failure.lock() = listed.as_ref().err().map(|error| (Instant::now(), error.clone()));
        listed
    }

    /// For callers that can do without this source: one that has just failed is not waited for again.
    pub(crate) async fn tables_unless_down(&self) -> Result<Arc<Vec<TableRef>>> {
        match self.recent_failure() {
            Some(error) => Err(error),
            None => self.tables().await,
        }
    }

    /// A server that does not answer is taken to keep the zone that it last had.
    pub(crate) async fn time_zone(&self) -> Result<Arc<Option<String>>> {
        let asked = tokio::select! {
            biased;
            error = self.wait_for_stall() => Err(error),
            zone = self.time_zone.get(self.source.version(), self.source.time_zone()) => zone.inspect_err(|error| {
                *self.last_failure.lock() = Some((Instant::now(), error.clone()));
            }),
        };
        asked.or_else(|error| {
            self.time_zone.known.lock().as_ref().map(|known| known.value.clone()).ok_or(error)
        })
    }

    fn recent_failure(&self) -> Option<Error> {
        let (at, error) = self.last_failure.lock().clone()?;
        (at.elapsed() < TRUSTED_FOR && self.source.version().is_none()).then_some(error)
    }

    /// Ends when a server that has answered before does not even answer a ping. One that is only slow never ends it.
    pub(crate) async fn wait_for_stall(&self) -> Error {
        loop {
            if let Some(error) = self.recent_failure() {
                return error;
            }
            tokio::time::sleep(PING_AFTER).await;
            let has_answered = self.source.version().is_none() && self.known_tables().is_some();
            if has_answered && !self.answers_ping().await {
                return self.note_stall();
            }
        }
    }

    pub(crate) fn note_stall(&self) -> Error {
        let error = Error::new(
            ErrorCode::SourceUnavailable,
            format!("source `{}` is not answering", self.source.name()),
        )
        .with_hint("check that the store is up and not overloaded");
        *self.last_failure.lock() = Some((Instant::now(), error.clone()));
        error
    }

    /// The last listing, however old.
    pub(crate) fn known_tables(&self) -> Option<Arc<Vec<TableRef>>> {
        self.listing.known.lock().as_ref().map(|known| known.value.clone())
    }

    pub(crate) async fn schema(&self, table: &TableRef) -> Result<Arc<TableSchema>> {
        let memo = self.schemas.lock().entry(table.clone()).or_default().clone();
        let in_full = self.read_in_full.lock().contains(table);
        let describe =
            if in_full { self.source.describe_in_full(table) } else { self.source.describe(table) };
        memo.get(self.source.version(), describe).await
    }

    pub(crate) fn forget_listing(&self) {
        self.listing.expire();
    }

    /// A server is asked again for what it said before `time`. Files show when they change.
    pub(crate) fn distrust(&self, time: Instant) {
        self.listing.distrust(time);
        self.schemas.lock().values().for_each(|schema| schema.distrust(time));
    }

    pub(crate) async fn answers_ping(&self) -> bool {
        tokio::time::timeout(TIME_TO_ANSWER, self.source.ping()).await.is_ok()
    }

    pub(crate) fn forget_schema(&self, table: &TableRef) {
        self.schemas.lock().remove(table);
    }

    /// Says whether it was sampled until now.
    pub(crate) fn describe_in_full_from_now(&self, table: &TableRef) -> bool {
        self.read_in_full.lock().insert(table.clone())
    }
}

struct Memo<T> {
    known: Mutex<Option<Known<T>>>,
    /// Callers that arrive together share one request to the store.
    asking: tokio::sync::Mutex<Option<(Instant, Error)>>,
}

struct Known<T> {
    value: Arc<T>,
    version: Option<String>,
    asked_at: Instant,
    trusted_until: Instant,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { known: Mutex::default(), asking: tokio::sync::Mutex::default() }
    }
}

impl<T: PartialEq> Memo<T> {
    /// An unchanged answer keeps its `Arc`, by which callers know that what they built on it stands.
    async fn get(&self, version: Option<String>, ask: impl Future<Output = Result<T>>) -> Result<Arc<T>> {
        if let Some(value) = self.trusted(&version) {
            return Ok(value);
        }
        let arrived = Instant::now();
        let mut last_failure = self.asking.lock().await;
        if let Some(value) = self.trusted(&version) {
            return Ok(value);
        }
        if let Some((_, error)) = last_failure.as_ref().filter(|(at, _)| *at > arrived) {
            return Err(error.clone());
        }
        let began = Instant::now();
        let answer = ask.await.inspect_err(|error| *last_failure = Some((Instant::now(), error.clone())))?;
        let trusted_until =
            Instant::now() + (began.elapsed() * TRUST_PER_COST).clamp(TRUSTED_FOR, TRUSTED_AT_MOST);
        let mut known = self.known.lock();
        let unchanged = known.take().map(|old| old.value).filter(|old| **old == answer);
        let value = unchanged.unwrap_or_else(|| Arc::new(answer));
        *known = Some(Known { value: value.clone(), version, asked_at: began, trusted_until });
        Ok(value)
    }

    fn trusted(&self, version: &Option<String>) -> Option<Arc<T>> {
        let known = self.known.lock();
        let known = known.as_ref().filter(|known| known.version == *version)?;
        (version.is_some() || Instant::now() < known.trusted_until).then(|| known.value.clone())
    }

    fn distrust(&self, time: Instant) {
        if let Some(known) = self.known.lock().as_mut().filter(|known| known.asked_at < time) {
            known.trusted_until = time;
        }
    }

    fn expire(&self) {
        if let Some(known) = self.known.lock().as_mut() {
            (known.version, known.trusted_until) = (None, Instant::now());
        }
    }
}
