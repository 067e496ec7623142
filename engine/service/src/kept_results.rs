//! Whole results that are kept on disk for a while, for their pages and files.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use parking_lot::Mutex;
use quern_query::KeptResult;
use serde_json::Value as Json;

const MOST_KEPT: usize = 32;
const KEPT_FOR: Duration = Duration::from_secs(15 * 60);

#[derive(Clone)]
pub(crate) struct Rerun {
    pub trace_id: String,
    /// Tells the cursors of this rerun from those of an earlier one.
    pub id: String,
    pub result: KeptResult,
    /// Whether it starts with the very rows that the answer held.
    pub continues_answer: bool,
    /// Its own, since it was read later than the answer and may hold more.
    pub grounds: Json,
    pub read_at: DateTime<Utc>,
    pub used: Instant,
}

#[derive(Default)]
pub struct KeptResults(Mutex<VecDeque<Rerun>>);

impl KeptResults {
    pub(crate) fn find(&self, trace_id: &str) -> Option<Rerun> {
        let mut reruns = self.0.lock();
        reruns.retain(|rerun| rerun.used.elapsed() < KEPT_FOR);
        let rerun = reruns.iter_mut().find(|rerun| rerun.trace_id == trace_id)?;
        rerun.used = Instant::now();
        Some(rerun.clone())
    }

    pub(crate) fn keep(&self, rerun: Rerun) {
        let mut reruns = self.0.lock();
        reruns.push_back(rerun);
        if reruns.len() > MOST_KEPT {
            reruns.pop_front();
        }
    }

    pub(crate) fn discard(&self, rerun: &Rerun) {
        self.0.lock().retain(|other| other.id != rerun.id);
    }

    pub(crate) fn clear(&self) {
        self.0.lock().clear();
    }
}
