//! One statement's surroundings, for the threads that work on it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use itertools::Itertools;
use parking_lot::Mutex;
use quern_config::{CheckThresholds, Limits};
use quern_core::{Error, ErrorCode, Request, Result};
use quern_dataset::Dataset;
use tokio::runtime::Handle;

use crate::workspace::memory::{Grant, MemoryPool, busy};
use crate::workspace::{Instances, Shared, Workspace, cancelled};
use crate::{Query, TableRead};

/// Enough for what is not nested, such as the reads of a statement.
pub(crate) const LEAST_STACK: usize = 8 << 20;
/// Four times what a debug build takes.
const STACK_FOR_A_LEVEL: usize = 32 << 10;
const LARGEST_STACK: usize = 256 << 20;

/// Every pass recurses over the tree, and each of its levels takes at least two bytes of text.
pub(crate) fn stack_for(sql: &str, limits: &Limits) -> usize {
    let levels = limits.sql_depth.min(sql.len() / 2);
    LARGEST_STACK.min(LEAST_STACK + levels * STACK_FOR_A_LEVEL)
}

pub(crate) fn thread(stack: usize) -> std::thread::Builder {
    std::thread::Builder::new().name("query".to_owned()).stack_size(stack)
}

pub(crate) fn no_thread(cause: std::io::Error) -> Error {
    Error::new(ErrorCode::Busy, format!("the system has no room for another thread: {cause}"))
        .with_hint("try again shortly, or lower `limits.total_memory` so that fewer queries run at once")
}

pub(crate) enum Goal {
    /// Nothing is read.
    Description,
    Rows,
    /// With the file that holds the export until it is whole, if there is one.
    Export(Option<PathBuf>),
}

/// What the jobs of one engine share.
#[derive(Clone)]
pub(crate) struct Resources {
    pub(crate) limits: Arc<Limits>,
    pub(crate) thresholds: CheckThresholds,
    pub(crate) memory: Arc<MemoryPool>,
    pub(crate) instances: Arc<Instances>,
    /// Off for views, which run for something that has a seat or needs none.
    pub(crate) takes_seat: bool,
}

#[derive(Clone)]
pub(crate) struct Job {
    pub(crate) resources: Resources,
    pub(crate) dataset: Arc<Dataset>,
    pub(crate) query: Arc<Query>,
    /// Cancelling it stops this job, and not the rest of the caller's request.
    pub(crate) request: Request,
    pub(crate) progress: Arc<Progress>,
    /// An earlier attempt met a NaN or an infinity where it computed in decimals.
    pub(crate) computes_in_doubles: bool,
    runtime: Handle,
}

impl Job {
    pub(crate) fn new(resources: Resources, dataset: Arc<Dataset>, query: Query, request: &Request) -> Self {
        let request = Request { cancel: request.cancel.child_token(), ..request.clone() };
        Self {
            resources,
            dataset,
            query: Arc::new(query),
            request,
            progress: Arc::default(),
            computes_in_doubles: false,
            runtime: Handle::current(),
        }
    }

    /// One try at the job, which can be stopped without stopping the next.
    pub(crate) fn attempt(&self) -> Self {
        let request = Request { cancel: self.request.cancel.child_token(), ..self.request.clone() };
        Self { request, ..self.clone() }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.resources.limits
    }

    pub(crate) fn max_rows(&self) -> u64 {
        self.query.max_rows.unwrap_or(self.limits().max_rows) as u64
    }

    /// Whether only one page of the result is wanted.
    pub(crate) fn is_paged(&self, goal: &Goal) -> bool {
        matches!(goal, Goal::Rows) && !self.query.keep
    }

    /// Blocks this thread on a future, unless the job is stopped first.
    pub(crate) fn wait<T>(&self, future: impl Future<Output = Result<T>>) -> Result<T> {
        self.runtime
            .block_on(self.request.cancel.run_until_cancelled(future))
            .unwrap_or_else(|| Err(cancelled()))
    }

    /// A store can hand its connection back only where a runtime is at hand; elsewhere it must close it.
    pub(crate) fn in_runtime<T>(&self, work: impl FnOnce() -> T) -> T {
        let _within = self.runtime.enter();
        work()
    }

    pub(crate) fn go_on(&self) -> Result<()> {
        if self.request.cancel.is_cancelled() { Err(cancelled()) } else { Ok(()) }
    }

    /// The query's share of the memory, as soon as there is one.
    pub(crate) fn memory(&self) -> Result<Grant> {
        self.wait(async { Ok(self.progress.queue_for(self.resources.memory.grant(self.limits())).await) })
    }

    pub(crate) fn open_workspace(&self) -> Result<Workspace> {
        let workspace =
            Workspace::open(&self.resources.instances, self.limits(), self.request.cancel.clone())?;
        *self.progress.workspace.lock() = Arc::downgrade(&workspace.shared);

        Ok(workspace)
    }
}

/// What a job is busy with, for whoever has to stop it.
#[derive(Default)]
pub(crate) struct Progress {
    workspace: Mutex<Weak<Shared>>,
    awaited_sources: Mutex<Vec<String>>,
    is_queued: AtomicBool,
    pub(crate) reads: Mutex<Option<Vec<TableRead>>>,
}

impl Progress {
    pub(crate) fn interrupt(&self) {
        self.workspace.lock().upgrade().inspect(|workspace| workspace.interrupt());
    }

    /// While it waits, a timeout is blamed on the other queries.
    pub(crate) async fn queue_for(&self, grant: impl Future<Output = Grant>) -> Grant {
        self.is_queued.store(true, Ordering::Relaxed);
        let grant = grant.await;
        self.is_queued.store(false, Ordering::Relaxed);
        grant
    }

    /// Until the result is dropped, a timeout is blamed on `source`.
    pub(crate) fn awaiting(self: &Arc<Self>, source: &str) -> Awaiting {
        self.awaited_sources.lock().push(source.to_owned());
        Awaiting { progress: self.clone(), source: source.to_owned() }
    }

    pub(crate) fn timed_out(&self, limits: &Limits) -> Error {
        if self.is_queued.load(Ordering::Relaxed) {
            return busy();
        }
        let message = format!("the query took longer than `limits.query_time` ({})", limits.query_time);
        let awaited =
            self.awaited_sources.lock().iter().unique().map(|name| format!("`{name}`")).join(" and ");
        if awaited.is_empty() {
            return Error::new(ErrorCode::Timeout, message)
                .with_hint("check that every join has a condition, filter earlier, or raise the limit");
        }
        Error::new(ErrorCode::Timeout, format!("{message}, and was still waiting for source {awaited}"))
            .with_hint("check that the store responds, read less of it, or raise the limit")
    }
}

pub(crate) struct Awaiting {
    progress: Arc<Progress>,
    source: String,
}

impl Drop for Awaiting {
    fn drop(&mut self) {
        let mut awaited = self.progress.awaited_sources.lock();
        if let Some(at) = awaited.iter().position(|source| *source == self.source) {
            awaited.swap_remove(at);
        }
    }
}
