//! What was read of the stores for earlier questions, and how long each thing can be trusted.

use std::collections::HashMap;
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use lru::LruCache;
use parking_lot::Mutex;
use quern_core::{Error, ErrorCode, Result, TableRef, TableSchema};
use quern_dataset::{Column, Table};
use quern_plan::Values;

use super::Planner;

const MOST_TABLES: NonZeroUsize = NonZeroUsize::new(256).unwrap();
const MOST_PHRASES: NonZeroUsize = NonZeroUsize::new(2048).unwrap();
/// What was slow to learn is trusted for longer, so that asking takes a small share of a server's time.
const TRUST_PER_COST: u32 = 200;
/// A server gives no sign that its rows changed.
pub(super) const SERVER_VALUES_LAST: Duration = Duration::from_secs(60);
const TRUSTED_AT_MOST: Duration = Duration::from_secs(3600);
const SLOW_FOR: Duration = Duration::from_secs(300);
const UNKNOWN_FOR: Duration = Duration::from_secs(5);
/// Refreshes take a tenth of the time at most, after a burst of a tenth of `REFRESH_CREDIT`.
const REST_PER_COST: u32 = 10;
const REFRESH_CREDIT: Duration = Duration::from_secs(10);

/// Keyed by dataset first. It outlives a reload, as the sources that it was read from do.
pub(crate) struct Memory {
    tables: Recent<(String, TableRef), Arc<Remembered>>,
    /// Each with the time for which it was waited for in vain.
    slow: Recent<(String, TableRef, Work), Expiring<(Duration, Error)>>,
    unknown_words: Recent<(String, String), Expiring<()>>,
    /// When the refreshes so far will have been rested for.
    rested_at: Recent<String, Instant>,
}

type Recent<K, V> = Mutex<LruCache<K, V>>;

fn recent<K: Hash + Eq, V>(most: NonZeroUsize) -> Recent<K, V> {
    let mut cache = LruCache::unbounded();
    cache.resize(most);
    Mutex::new(cache)
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            tables: recent(MOST_TABLES),
            slow: recent(MOST_TABLES),
            unknown_words: recent(MOST_PHRASES),
            rested_at: recent(MOST_TABLES),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Work {
    Describing,
    Sampling,
    Searching,
}

/// A column's name, then the path to a field inside it, and a text that it holds.
pub(super) type Hit = (Vec<String>, String);

/// The values of one table, for as long as it keeps its description and its files.
pub(super) struct Remembered {
    stored: Weak<TableSchema>,
    declared: Vec<Column>,
    version: Option<String>,
    pub sample: Mutex<Option<Expiring<Arc<Sample>>>>,
    /// By the phrase's key. A miss is an empty list.
    pub phrases: Recent<String, Expiring<Vec<Hit>>>,
    /// Callers that arrive together share one reading.
    pub sampling: tokio::sync::Mutex<()>,
    pub searching: tokio::sync::Mutex<()>,
}

pub(super) struct Sample {
    pub rows: u64,
    pub columns: HashMap<Vec<String>, SampledColumn>,
}

pub(super) struct SampledColumn {
    pub values: Arc<Values>,
    pub range: Option<(f64, f64)>,
}

pub(super) struct Expiring<T> {
    value: T,
    pub read_at: Instant,
    /// With none, it is of files, and lasts as long as they do.
    until: Option<Instant>,
}

impl<T> Expiring<T> {
    fn lasting(value: T, time: Duration) -> Self {
        Self { value, read_at: Instant::now(), until: Some(Instant::now() + time) }
    }

    pub(super) fn get(&self) -> Option<&T> {
        self.until.is_none_or(|until| Instant::now() < until).then_some(&self.value)
    }
}

impl Remembered {
    pub(super) fn is_of_server(&self) -> bool {
        self.version.is_none()
    }

    /// `time` is how long it lasts if it is of a server.
    pub(super) fn keep<T>(&self, value: T, read_at: Instant, time: Duration) -> Expiring<T> {
        Expiring { value, read_at, until: self.is_of_server().then(|| Instant::now() + time) }
    }
}

/// How long the outcome of work that began then is trusted.
pub(super) fn trust_in(began: Instant, least: Duration) -> Duration {
    (began.elapsed() * TRUST_PER_COST).clamp(least, TRUSTED_AT_MOST)
}

/// Leave to read a dataset's servers afresh. Its cost is counted until it is dropped.
pub(super) struct Refresh<'a> {
    memory: &'a Memory,
    dataset: &'a str,
    words: Vec<String>,
    began: Instant,
}

impl Memory {
    /// Granted for a word that has not just been looked for, unless refreshes have taken too much time of late.
    pub(super) fn allow_refresh<'a>(&'a self, dataset: &'a str, words: Vec<String>) -> Option<Refresh<'a>> {
        let began = Instant::now();
        let is_spent = self.rested_at.lock().get(dataset).is_some_and(|at| *at > began + REFRESH_CREDIT);
        let mut unknown = self.unknown_words.lock();
        let is_new = |word: &String| {
            unknown.get(&(dataset.to_owned(), word.clone())).and_then(Expiring::get).is_none()
        };
        if is_spent || !words.iter().any(is_new) {
            return None;
        }
        for word in &words {
            unknown.put((dataset.to_owned(), word.clone()), Expiring::lasting((), SERVER_VALUES_LAST));
        }
        Some(Refresh { memory: self, dataset, words, began })
    }
}

impl Drop for Refresh<'_> {
    fn drop(&mut self) {
        let Memory { unknown_words, rested_at, .. } = self.memory;
        let lasts = trust_in(self.began, UNKNOWN_FOR).min(SERVER_VALUES_LAST);
        for word in self.words.drain(..) {
            unknown_words.lock().put((self.dataset.to_owned(), word), Expiring::lasting((), lasts));
        }
        let mut rested_at = rested_at.lock();
        let at = rested_at.get_or_insert_mut(self.dataset.to_owned(), || self.began);
        *at = self.began.max(*at) + self.began.elapsed() * REST_PER_COST;
    }
}

impl Planner<'_> {
    pub(super) fn remembered(&self, table: &Table, version: Option<String>) -> Arc<Remembered> {
        let (key, stored) =
            ((self.dataset.name().to_owned(), table.name.clone()), Arc::downgrade(&table.stored));
        let is_current = |known: &&Arc<Remembered>| {
            known.stored.ptr_eq(&stored) && known.declared == table.columns && known.version == version
        };
        let mut tables = self.memory.tables.lock();
        if let Some(known) = tables.get(&key).filter(is_current) {
            return known.clone();
        }
        let blank = Arc::new(Remembered {
            stored,
            declared: table.columns.clone(),
            version,
            sample: Mutex::default(),
            phrases: recent(MOST_PHRASES),
            sampling: tokio::sync::Mutex::default(),
            searching: tokio::sync::Mutex::default(),
        });
        tables.put(key, blank.clone());
        blank
    }

    /// Gives up after `patience`, and at once if as much was lately spent on the same work in vain.
    pub(super) async fn unless_slow<T>(
        &self,
        table: &TableRef,
        work: Work,
        patience: Duration,
        doing: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let key = (self.dataset.name().to_owned(), table.clone(), work);
        let earlier = self.memory.slow.lock().get(&key).and_then(Expiring::get).cloned();
        if let Some((_, error)) = earlier.as_ref().filter(|(waited, _)| *waited >= patience) {
            return Err(error.clone());
        }
        let began = Instant::now();
        let outcome = self.dataset.within(table, patience, doing).await;
        match &outcome {
            Err(error) if error.code == ErrorCode::Timeout => {
                self.memory.slow.lock().put(key, Expiring::lasting((patience, error.clone()), SLOW_FOR));
            }
            Ok(_) if earlier.is_some_and(|(waited, _)| began.elapsed() < waited) => {
                self.memory.slow.lock().pop(&key);
            }
            _ => {}
        }
        outcome
    }
}
