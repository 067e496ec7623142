//! The entry points: each runs a statement on a thread of its own, within the time limit.

mod attempts;
mod statement;
mod views;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use quern_config::{CheckThresholds, Limits};
use quern_core::{Error, Request, Result, StepKind, Value};
use quern_dataset::Dataset;
use tokio::sync::oneshot;

use self::attempts::attempt;
use crate::deliver::Export;
use crate::job::{Goal, Job, Progress, Resources, no_thread, stack_for, thread};
use crate::workspace::memory::MemoryPool;
use crate::workspace::spill::SpillFolder;
use crate::workspace::{Instances, cancelled};
use crate::{Destination, Explanation, ExportFormat, KeptResult, Output, Query, Validated, guard};

/// An interrupt that arrives between two of DuckDB's statements is lost, so it is repeated.
const INTERRUPT_EVERY: Duration = Duration::from_millis(10);
/// How long a stopped query may take to let go of its stores before its caller is told.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

/// Cheap to clone.
#[derive(Clone)]
pub struct Engine {
    resources: Resources,
}

impl Engine {
    /// Once a process. `spill_dir` is made when first needed.
    pub fn new(limits: &Limits, spill_dir: PathBuf) -> Self {
        let resources = Resources {
            limits: Arc::new(limits.clone()),
            thresholds: CheckThresholds::default(),
            memory: Arc::new(MemoryPool::new(limits)),
            instances: Arc::new(Instances::new(SpillFolder::new(spill_dir))),
            takes_seat: true,
        };
        Self { resources }
    }

    /// The same engine, and the same memory budget, under a snapshot's settings.
    #[must_use]
    pub fn with_settings(&self, limits: &Limits, thresholds: CheckThresholds) -> Self {
        let mut resources =
            Resources { limits: Arc::new(limits.clone()), thresholds, ..self.resources.clone() };
        if !resources.memory.is_sized_for(limits) {
            resources.memory = Arc::new(MemoryPool::new(limits));
        }
        Self { resources }
    }

    pub fn query_time(&self) -> Duration {
        self.resources.limits.query_time.0
    }

    /// Holds memory for what a request keeps outside any query, until the request ends. Whatever would not
    /// fit even alone gets all that one request can have, and so runs alone.
    pub fn reserve(&self, bytes: u64, request: &Request) -> Result<()> {
        let Resources { memory, limits, .. } = &self.resources;
        memory.reserve(bytes.min(memory.largest_reservation(limits)), &request.memory)
    }

    pub fn run<'a>(
        &'a self,
        dataset: &'a Arc<Dataset>,
        query: Query,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Output>> {
        Box::pin(self.supervise(dataset, query, request, |job| attempt(job, &Goal::Rows, |it| it.run(None))))
    }

    /// Guards the statement and resolves its names and types. Reads no rows.
    pub fn validate<'a>(
        &'a self,
        dataset: &'a Arc<Dataset>,
        query: Query,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Validated>> {
        let query = Query { pushdown: false, checks: false, ..query };
        let validate = |job: &Job| attempt(job, &Goal::Description, |it| Ok(it.validated()));
        Box::pin(self.supervise(dataset, query, request, validate))
    }

    pub fn explain<'a>(
        &'a self,
        dataset: &'a Arc<Dataset>,
        query: Query,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Explanation>> {
        let explain = |job: &Job| attempt(job, &Goal::Description, |it| Ok(it.explanation()?));
        Box::pin(self.supervise(dataset, Query { checks: false, ..query }, request, explain))
    }

    /// Streams every row. The output has the checks and `row_count`, and no rows.
    pub fn export<'a>(
        &'a self,
        dataset: &'a Arc<Dataset>,
        query: Query,
        format: ExportFormat,
        destination: Destination,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Output>> {
        let export = move |job: &Job| {
            let mut export = Export::new(format, destination, job)?;
            let output = attempt(job, &export.goal(), |it| it.run(Some(&mut export)))?;
            export.finish(job).map(|()| output)
        };
        Box::pin(self.supervise(dataset, Query { keep: false, ..query }, request, export))
    }

    async fn supervise<T: Send + 'static>(
        &self,
        dataset: &Arc<Dataset>,
        query: Query,
        request: &Request,
        work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let limits = &self.resources.limits;
        guard::check_size(&query.sql, limits)?;
        let mut step = request.tracer.step(StepKind::Sql, "run SQL");
        step.set("sql", query.sql.clone());
        step.set("params", query.params.iter().map(Value::to_json).collect::<Vec<_>>());
        if !query.links.is_empty() {
            step.set("links", serde_json::to_value(&query.links).map_err(Error::internal)?);
        }

        let stack = stack_for(&query.sql, limits);
        let job = Job::new(self.resources.clone(), dataset.clone(), query, request);
        let (stop, progress) = (job.request.cancel.clone(), job.progress.clone());
        let _stop_when_dropped = stop.clone().drop_guard();
        let mut outcome = std::pin::pin!(on_own_thread(job, stack, work));
        let stopped = tokio::select! {
            result = &mut outcome => Ok(result),
            () = request.cancel.cancelled() => Err(cancelled()),
            () = tokio::time::sleep(limits.query_time.0) => Err(progress.timed_out(limits)),
        };
        if stopped.is_err() {
            stop.cancel();
            let _ = tokio::time::timeout(TIME_TO_STOP, outcome).await;
        }
        if let Some(reads) = progress.reads.lock().take() {
            step.set("reads", serde_json::json!(reads));
        }
        stopped.flatten().inspect_err(|error| {
            step.set("error", error.message.clone());
        })
    }
}

/// The thread keeps its seat until it ends, whether or not anyone still waits for it.
async fn on_own_thread<T: Send + 'static>(
    job: Job,
    stack: usize,
    work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
) -> Result<T> {
    let seat =
        job.progress.queue_for(job.resources.memory.seat(if job.resources.takes_seat { stack } else { 0 }));
    let seat = job.request.cancel.run_until_cancelled(seat).await.ok_or_else(cancelled)?;
    let (sender, outcome) = oneshot::channel();
    let (is_running, has_ended) = oneshot::channel();
    tokio::spawn(interrupt_once_stopped(job.request.cancel.clone(), job.progress.clone(), has_ended));
    let started = thread(stack).spawn(move || {
        let _while_running = (seat, is_running);
        let result = job.in_runtime(|| work(&job));
        drop(job);
        // Nobody is left to tell when this fails.
        let _ = sender.send(result);
    });
    started.map_err(no_thread)?;
    outcome.await.unwrap_or_else(|_| Err(Error::internal("the query broke off")))
}

async fn interrupt_once_stopped(
    stop: tokio_util::sync::CancellationToken,
    progress: Arc<Progress>,
    has_ended: oneshot::Receiver<()>,
) {
    let interrupt = async {
        stop.cancelled().await;
        loop {
            progress.interrupt();
            tokio::time::sleep(INTERRUPT_EVERY).await;
        }
    };
    tokio::select! {
        _ = has_ended => {}
        () = interrupt => {}
    }
}

impl KeptResult {
    /// A query for the whole result, in its order. Set `offset` and `max_rows` to page through it.
    pub fn query(&self) -> Query {
        Query { tables: vec![("kept".to_owned(), self.clone())], checks: false, ..Query::new("FROM kept") }
    }
}
