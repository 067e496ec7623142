//! Notices that files may have changed. It only signals: the reloader decides what did.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use crate::inputs::Inputs;
use crate::{Quern, Reload};

/// Linux says when a writer has closed a file. Elsewhere only a pause does.
const TELLS_OF_CLOSING: bool = cfg!(target_os = "linux");
/// How long the files must rest before they are read, so that a burst of saves is one reload.
const REST: Duration = Duration::from_millis(if TELLS_OF_CLOSING { 10 } else { 100 });
const REST_WHEN_POLLING: Duration = Duration::from_millis(200);
/// How long a file that is still open for writing is waited for.
const SLOWEST_WRITE: Duration = Duration::from_secs(10);
/// Even with events the files are looked at this often, which heals a watch that was lost.
const BACKSTOP: Duration = Duration::from_secs(2);
const PRUNE_EVERY: Duration = Duration::from_secs(3600);

/// Reloads on change, and prunes old records, until it is dropped.
#[must_use]
pub struct Watching([JoinHandle<()>; 3]);

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.iter().for_each(JoinHandle::abort);
    }
}

impl Quern {
    /// Follows the project's files by the system's events, or else by looking every `poll`.
    /// SIGHUP reloads either way.
    pub fn watch(&self, poll: Option<Duration>) -> Watching {
        self.snapshot().warnings().for_each(|warning| tracing::warn!("{warning}"));
        Watching([
            tokio::spawn(follow_files(self.clone(), poll)),
            tokio::spawn(reload_on_hangup(self.clone())),
            tokio::spawn(prune_records(self.clone())),
        ])
    }
}

async fn follow_files(quern: Quern, poll: Option<Duration>) {
    let mut events = Events::new(poll.is_none());
    let rest = if events.watcher.is_some() { REST } else { REST_WHEN_POLLING };
    let mut resting: Option<Inputs> = None;
    loop {
        let scanner = quern.clone();
        let Ok((inputs, changed)) = tokio::task::spawn_blocking(move || scanner.scan_inputs()).await else {
            return;
        };
        if events.follow(inputs.folders()) {
            // A file may have landed in a new folder before it was watched.
            continue;
        }
        if !changed {
            resting = None;
            let _ = timeout(poll.unwrap_or(BACKSTOP), events.shared.signal.notified()).await;
            // Events from busy files that are not inputs must not keep a core scanning.
            sleep(REST / 5).await;
        } else if resting.take().is_some_and(|earlier| earlier.same_files(&inputs))
            && !events.is_writing(&inputs)
        {
            quern.reload().await;
        } else {
            resting = Some(inputs);
            sleep(rest).await;
        }
    }
}

struct Events {
    watcher: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    shared: Arc<Seen>,
}

#[derive(Default)]
struct Seen {
    signal: Notify,
    /// Files written to and not yet closed, with the time of the last write.
    open: Mutex<HashMap<PathBuf, Instant>>,
    /// Paths that were removed or renamed. A folder's watch goes with it.
    gone: Mutex<BTreeSet<PathBuf>>,
}

impl Events {
    fn new(wanted: bool) -> Self {
        let shared = Arc::new(Seen::default());
        let seen = Arc::clone(&shared);
        let start = || {
            notify::recommended_watcher(move |event: notify::Result<Event>| seen.note(event.ok()))
                .inspect_err(|cause| tracing::warn!(%cause, "no file events here, so changes are polled for"))
                .ok()
        };
        Self { watcher: wanted.then(start).flatten(), watched: BTreeSet::new(), shared }
    }

    /// Watches exactly these folders, and says whether any is new.
    fn follow(&mut self, folders: &BTreeSet<PathBuf>) -> bool {
        let Some(watcher) = &mut self.watcher else { return false };
        let gone = std::mem::take(&mut *self.shared.gone.lock());
        self.watched.retain(|folder| {
            let keep = folders.contains(folder) && !folder.ancestors().any(|above| gone.contains(above));
            if !keep {
                // It fails when the folder is gone, and its watch with it.
                let _ = watcher.unwatch(folder);
            }
            keep
        });
        let new: Vec<PathBuf> = folders.difference(&self.watched).cloned().collect();
        for folder in &new {
            if let Err(cause) = watcher.watch(folder, RecursiveMode::NonRecursive) {
                tracing::debug!(%cause, folder = %folder.display(), "this folder is polled, not watched");
            }
        }
        self.watched.extend(new.iter().cloned());
        !new.is_empty()
    }

    fn is_writing(&self, inputs: &Inputs) -> bool {
        self.shared
            .open
            .lock()
            .iter()
            .any(|(file, written)| written.elapsed() < SLOWEST_WRITE && inputs.contains(file))
    }
}

impl Seen {
    /// `None` is the watcher's own error, after which anything may have changed.
    fn note(&self, event: Option<Event>) {
        let Event { kind, paths, .. } = event.unwrap_or_default();
        let mut open = self.open.lock();
        open.retain(|_, written| written.elapsed() < SLOWEST_WRITE);
        match kind {
            EventKind::Modify(ModifyKind::Data(_)) if TELLS_OF_CLOSING => {
                open.extend(paths.into_iter().map(|file| (file, Instant::now())));
            }
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => {
                open.retain(|file, _| !paths.contains(file))
            }
            EventKind::Access(_) => return,
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                open.retain(|file, _| !paths.contains(file));
                self.gone.lock().extend(paths);
            }
            _ => {}
        }
        self.signal.notify_one();
    }
}

/// The handler is in place when this returns, before the task first runs.
#[cfg(unix)]
fn reload_on_hangup(quern: Quern) -> impl Future<Output = ()> {
    let hangups = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup());
    async move {
        let Ok(mut hangups) = hangups else { return tracing::warn!("SIGHUP cannot be received here") };
        while hangups.recv().await.is_some() {
            while quern.reload().await == Reload::Overtaken {}
        }
    }
}

#[cfg(not(unix))]
async fn reload_on_hangup(_: Quern) {}

async fn prune_records(quern: Quern) {
    loop {
        let state_db = quern.service().state_db.clone();
        let shortest = state_db.settings().audit_retention.min(state_db.settings().trace_retention);
        if let Err(error) = state_db.prune().await {
            tracing::warn!(%error, "old traces and audit rows could not be deleted");
        }
        sleep(PRUNE_EVERY.min(shortest.0).max(BACKSTOP)).await;
    }
}
