//! Results of reading data, kept in memory and, when there is a folder for it, between runs.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use quern_core::TableSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

/// The folder's name carries the format's version; a release that changes the format picks a new one.
const FOLDER: &str = "catalog-v1";
/// A server's rows change with no sign, so nothing measured on them is kept longer.
pub(crate) const MAX_AGE: Duration = Duration::from_secs(3600);
const MOST_IN_MEMORY: usize = 4096;

pub(crate) struct Cache {
    folder: Option<PathBuf>,
    memory: Mutex<HashMap<String, CacheEntry>>,
    trusted_since: Mutex<SystemTime>,
}

#[derive(Clone, Serialize, serde::Deserialize)]
struct CacheEntry {
    state: String,
    made_at: SystemTime,
    value: serde_json::Value,
}

/// `subject` says what is cached, and `state` what it was made from. A new state replaces the old.
pub(crate) struct CacheKey {
    subject: String,
    state: String,
}

impl CacheKey {
    pub(crate) fn new(subject: &impl Serialize, state: &impl Serialize) -> Self {
        Self { subject: digest(subject), state: digest(state) }
    }
}

/// What of a schema invalidates a measurement: the columns, and the size to within a factor of two.
pub(crate) fn shape(schema: &TableSchema) -> impl Serialize + use<> {
    (schema.columns.clone(), schema.primary_key.clone(), schema.estimated_rows.and_then(u64::checked_ilog2))
}

fn digest(value: &impl Serialize) -> String {
    hex::encode(&Sha256::digest(serde_json::to_vec(value).unwrap_or_default())[..16])
}

impl Cache {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        let folder = folder.map(|folder| folder.join(FOLDER));
        Self { folder, memory: Mutex::default(), trusted_since: Mutex::new(SystemTime::UNIX_EPOCH) }
    }

    pub(crate) fn invalidate_all(&self) {
        *self.trusted_since.lock() = SystemTime::now();
    }

    /// A damaged or foreign file is a miss.
    pub(crate) fn get<T: DeserializeOwned>(&self, key: &CacheKey, max_age: Duration) -> Option<T> {
        let in_memory = self.memory.lock().get(&key.subject).cloned();
        let on_disk = || serde_json::from_slice(&std::fs::read(self.file(key)?).ok()?).ok();
        let entry: CacheEntry = in_memory.or_else(on_disk)?;
        let is_fresh = entry.state == key.state
            && entry.made_at >= *self.trusted_since.lock()
            && entry.made_at.elapsed().is_ok_and(|age| age < max_age);
        is_fresh.then(|| serde_json::from_value(entry.value).ok()).flatten()
    }

    pub(crate) fn put(&self, key: &CacheKey, value: &impl Serialize) {
        let Ok(value) = serde_json::to_value(value) else { return };
        let entry = CacheEntry { state: key.state.clone(), made_at: SystemTime::now(), value };
        if let Err(error) = self.write(key, &entry) {
            tracing::debug!(%error, "a profile stays in memory alone");
        }
        let mut memory = self.memory.lock();
        if memory.len() >= MOST_IN_MEMORY {
            memory.clear();
        }
        memory.insert(key.subject.clone(), entry);
    }

    fn write(&self, key: &CacheKey, entry: &CacheEntry) -> std::io::Result<()> {
        let (Some(folder), Some(file)) = (&self.folder, self.file(key)) else { return Ok(()) };
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&serde_json::to_vec(entry)?)?;
        draft.persist(file)?;
        Ok(())
    }

    fn file(&self, key: &CacheKey) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}.json", key.subject)))
    }
}
