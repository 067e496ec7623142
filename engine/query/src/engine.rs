//! The entry points: each runs a statement on a thread of its own, within the time limit.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use quern_catalog::Dataset;
use quern_config::{CheckThresholds, Limits};
use quern_core::{Error, Request, Result, StepKind, Value};
use tokio::sync::oneshot;

use crate::deliver::Export;
use crate::job::{Job, Progress, cancelled, thread};
use crate::statement::{Goal, Statement};
use crate::workspace::Instances;
use crate::workspace::memory::MemoryPool;
use crate::workspace::spill::SpillFolder;
use crate::{Destination, Explanation, ExportFormat, KeptResult, Output, Query, Validated, guard};

/// An interrupt that arrives between two of DuckDB's statements is lost, so it is repeated.
const INTERRUPT_EVERY: Duration = Duration::from_millis(10);
/// How long a stopped query may take to let go of its stores before its caller is told.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

/// Cheap to clone.
#[derive(Clone)]
pub struct Engine {
    pub(crate) limits: Arc<Limits>,
    pub(crate) thresholds: CheckThresholds,
    pub(crate) memory: Arc<MemoryPool>,
    pub(crate) instances: Arc<Instances>,
}

impl Engine {
    /// Once a process. `spill_dir` is made when first needed.
    pub fn new(limits: &Limits, spill_dir: PathBuf) -> Self {
        Self {
            limits: Arc::new(limits.clone()),
            thresholds: CheckThresholds::default(),
            memory: Arc::new(MemoryPool::new(limits)),
            instances: Arc::new(Instances::new(SpillFolder::new(spill_dir))),
        }
    }

    /// The same engine, and the same memory budget, under a snapshot's settings.
    #[must_use]
    pub fn with_settings(&self, limits: &Limits, thresholds: CheckThresholds) -> Self {
        let is_unchanged = self.memory.is_sized_for(limits);
        let memory = if is_unchanged { self.memory.clone() } else { Arc::new(MemoryPool::new(limits)) };
        Self { limits: Arc::new(limits.clone()), thresholds, memory, instances: self.instances.clone() }
    }

    pub fn run<'a>(
        &'a self,
        dataset: &'a Arc<Dataset>,
        query: Query,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Output>> {
        Box::pin(async move {
            self.supervise(dataset, query, request, |job| {
                Statement::attempt(job, &Goal::Rows, |it| it.run(None))
            })
            .await
        })
    }

    /// Guards the statement and resolves its names and types. Reads no rows.
    pub fn validate<'a>(
        &'a self,
        dataset: &'a Arc<Dataset>,
        query: Query,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Validated>> {
        Box::pin(async move {
            let query = Query { pushdown: false, checks: false, ..query };
            let validate = |job: &Job| Statement::attempt(job, &Goal::Description, |it| Ok(it.validated()));
            self.supervise(dataset, query, request, validate).await
        })
    }

    pub fn explain<'a>(
        &'a self,
        dataset: &'a Arc<Dataset>,
        query: Query,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Explanation>> {
        Box::pin(async move {
            let explain = |job: &Job| Statement::attempt(job, &Goal::Description, |it| it.explanation());
            self.supervise(dataset, Query { checks: false, ..query }, request, explain).await
        })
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
        Box::pin(async move {
            let export = move |job: &Job| {
                let mut export = Export::new(format, destination, job)?;
                let output = Statement::attempt(job, &export.goal(), |it| it.run(Some(&mut export)))?;
                export.finish(job).map(|()| output)
            };
            self.supervise(dataset, Query { keep: false, ..query }, request, export).await
        })
    }

    async fn supervise<T: Send + 'static>(
        &self,
        dataset: &Arc<Dataset>,
        query: Query,
        request: &Request,
        work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        guard::check_size(&query.sql, &self.limits)?;
        let mut step = request.tracer.step(StepKind::Sql, "run SQL");
        step.set("sql", query.sql.clone());
        step.set("params", query.params.iter().map(Value::to_json).collect::<Vec<_>>());
        if !query.links.is_empty() {
            step.set("links", serde_json::to_value(&query.links).map_err(Error::internal)?);
        }

        let job = Job::new(self.clone(), dataset.clone(), query, request);
        let (stop, progress) = (job.request.cancel.clone(), job.progress.clone());
        let _stop_when_dropped = stop.clone().drop_guard();
        let (sender, mut outcome) = oneshot::channel();
        let (is_running, has_ended) = oneshot::channel();
        tokio::spawn(interrupt_once_stopped(stop.clone(), progress.clone(), has_ended));
        let started = thread().spawn(move || {
            let _is_running = is_running;
            let result = job.in_runtime(|| work(&job));
            drop(job);
            // Nobody is left to tell when this fails.
            let _ = sender.send(result);
        });
        started.map_err(Error::internal)?;

        let error = tokio::select! {
            result = &mut outcome => match result.unwrap_or_else(|_| Err(Error::internal("the query broke off"))) {
                Ok(result) => return Ok(result),
                Err(error) => {
                    step.set("error", error.message.clone());
                    return Err(error);
                }
            },
            () = request.cancel.cancelled() => cancelled(),
            () = tokio::time::sleep(self.limits.query_time.0) => progress.timed_out(&self.limits),
        };
        stop.cancel();
        let _ = tokio::time::timeout(TIME_TO_STOP, outcome).await;
        step.set("error", error.message.clone());
        Err(error)
    }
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
