//! Reads the stores into the workspace: all at once, and each at one snapshot.

mod carrier;
mod keys;
mod probe;
pub(crate) mod views;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use arrow::record_batch::RecordBatch;
use futures::StreamExt;
use futures::future::try_join_all;
use itertools::Itertools;
use parking_lot::Mutex;
use quern_core::{Error, ErrorCode, Result, StepKind};
use quern_sources::{Reader, Restriction, Scan, Source, arrow_schema};

use self::carrier::{carried_batch, carried_columns};
pub(crate) use self::probe::{Extent, Probe, Probed};
pub(crate) use self::views::Views;
use self::views::stored_name;
use crate::bind::facts::Facts;
use crate::bind::key_graph::KeyGraph;
use crate::bind::{BoundSql, view_name};
use crate::job::{Job, LEAST_STACK, no_thread, thread};
use crate::split::{Read, Split};
use crate::syntax::identifiers;
use crate::workspace::{Workspace, cancelled};

const MOST_READS_AT_ONCE: usize = 16;

pub(crate) struct Loader<'a> {
    job: &'a Job,
    facts: &'a Facts,
    keys: &'a KeyGraph,
    split: &'a Split,
    views: &'a Views,
    /// What the checks will ask for, so that a store which is done early can see to it.
    wanted_probes: Vec<Probe>,
    readers: Mutex<HashMap<String, Arc<dyn Reader>>>,
    /// For each scan that has been read, whether another table's keys narrowed it. `None` if it failed.
    loaded: Vec<OnceLock<Option<bool>>>,
    probes: Mutex<probe::Made>,
}

impl<'a> Loader<'a> {
    pub(crate) fn begin(
        bound: &'a BoundSql,
        split: &'a Split,
        views: &'a Views,
        wanted_probes: Vec<Probe>,
    ) -> Result<Self> {
        let BoundSql { job, facts, keys, .. } = bound;
        let sources =
            facts.scans.iter().filter_map(|scan| scan.input.remote()).unique_by(|source| source.name());
        let (pooled, others): (Vec<_>, Vec<_>) =
            sources.partition(|source| source.capabilities().holds_pooled_connection);
        let begin = async |source: &Arc<dyn Source>| {
            let _awaiting = job.progress.awaiting(source.name());
            Ok::<_, Error>((source.name().to_owned(), Arc::from(source.begin(&job.request).await?)))
        };
        // Two queries that took connections in different orders could each wait for the other's.
        let in_order = async {
            let mut readers = Vec::new();
            for source in pooled.into_iter().sorted_by_key(|source| source.name()) {
                readers.push(begin(source).await?);
            }
            Ok(readers)
        };
        let (pooled, others) =
            job.wait(futures::future::try_join(in_order, try_join_all(others.into_iter().map(&begin))))?;
        Ok(Self {
            job,
            facts,
            keys,
            split,
            views,
            wanted_probes,
            readers: Mutex::new(pooled.into_iter().chain(others).collect()),
            loaded: facts.scans.iter().map(|_| OnceLock::new()).collect(),
            probes: Mutex::default(),
        })
    }

    /// The first read to fail stops the others, and its error is the one returned.
    pub(crate) fn load(&self, workspace: &Workspace) -> Result<()> {
        let failure = Mutex::new(None);
        let fail = |error: Error| {
            let mut first = failure.lock();
            if first.as_ref().is_none_or(|first: &Error| first.code == ErrorCode::Cancelled) {
                *first = Some(error);
            }
            self.job.request.cancel.cancel();
        };
        let work = |read: &Read, workspace: &Workspace| {
            let _never_left_unset = Unset(&self.loaded[read.scan]);
            let by_keys = self.read(read, workspace)?;
            self.loaded[read.scan].get_or_init(|| Some(by_keys));
            let mut wanted = self.wanted_probes.iter().filter(|probe| probe.scan == read.scan);
            wanted.try_for_each(|probe| self.probe(probe, workspace).map(drop))
        };
        let (remote, in_place): (Vec<&Read>, Vec<&Read>) =
            self.split.reads.iter().partition(|read| read.native.is_some());
        in_place.into_iter().try_for_each(|read| work(read, workspace))?;
        if let [only] = remote[..] {
            return work(only, workspace);
        }
        // Each read starts after the one whose keys it waits for, so no thread waits for one that has none.
        let semi_join = |read: &&Read| self.split.read_of(read.keys_from.as_ref()?.other.scan);
        let queue =
            remote.iter().sorted_by_key(|read| std::iter::successors(Some(**read), semi_join).count());
        let queue = Mutex::new(queue);
        let next = || queue.lock().next();
        std::thread::scope(|scope| {
            for _ in 0..remote.len().min(MOST_READS_AT_ONCE) {
                let started = workspace.connect().and_then(|own| {
                    let run = move || std::iter::from_fn(next).try_for_each(|read| work(read, &own));
                    let run = move || self.job.in_runtime(run).unwrap_or_else(fail);
                    thread(LEAST_STACK).spawn_scoped(scope, run).map_err(no_thread)
                });
                started.map_or_else(fail, drop);
            }
        });
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// Says whether another table's keys narrowed the read.
    fn read(&self, read: &Read, workspace: &Workspace) -> Result<bool> {
        let Some(mut native) = read.native.clone() else {
            self.trace_in_place(read);
            return Ok(false);
        };
        let keys = self.key_filter(read, workspace)?;
        let by_keys = keys.is_some();
        native.filters.extend(keys);
        let table = stored_name(&view_name(read.scan));
        if read.is_streamed {
            let schema = arrow_schema(&carried_columns(&native)?);
            workspace.register_stream("quern_stream", schema, Box::new(self.batches(native)?))?;
            workspace.execute(&format!("DROP TABLE {table}; CREATE VIEW {table} AS FROM quern_stream()"))?;
        } else if native.limit != Some(0) {
            workspace.append(&table, self.batches(native)?)?;
            self.views.fix_declared_columns(read.scan, workspace)?;
        }
        Ok(by_keys)
    }

    fn trace_in_place(&self, read: &Read) {
        let (input, tracer) = (&self.facts.scans[read.scan].input, &self.job.request.tracer);
        if input.source.is_some() {
            let columns = identifiers(&input.scan_of(&read.fields).columns);
            let (table, columns) = (&input.table.name, if columns.is_empty() { "1" } else { &columns });
            let mut step = tracer.step(StepKind::NativeQuery, format!("read {} in place", table.source));
            step.set("source", table.source.clone()).set("in_place", true);
            step.set("query", format!("SELECT {columns} FROM {}", table.sql()));
            step.set("rows", input.table.estimated_rows);
        }
    }

    /// The scan starts when its first batch is asked for.
    fn batches(&self, scan: Scan) -> Result<impl Iterator<Item = Result<RecordBatch>> + Send + use<>> {
        let source = scan.table.name.source.clone();
        let reader = self.readers.lock().get(&source).cloned();
        let reader = reader.ok_or_else(|| Error::internal("a store was read after its release"))?;
        let (job, mut batches) = (self.job.clone(), None);
        Ok(std::iter::from_fn(move || {
            let _awaiting = job.progress.awaiting(&source);
            let next = job.wait(async {
                let batches = match &mut batches {
                    Some(batches) => batches,
                    unstarted => unstarted.insert(reader.scan(scan.clone()).await?),
                };
                batches.next().await.transpose()
            });
            next.transpose().map(|batch| batch.and_then(carried_batch))
        }))
    }

    /// Waits for a scan, and says whether another table's keys narrowed it.
    fn await_read(&self, scan: usize) -> Result<bool> {
        self.loaded[scan].wait().ok_or_else(cancelled)
    }

    /// Ends the snapshots, and gives the connections back.
    pub(crate) fn release(&self) {
        self.readers.lock().clear();
    }
}

/// What the stores assumed in reading the columns.
pub(crate) fn notes(BoundSql { job, facts, .. }: &BoundSql) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for table in &facts.scans {
        if let Some(source) = table.input.source.as_ref().filter(|_| table.input.joins.is_empty()) {
            let found = job.wait(source.notes(&table.input.scan_of(&table.fields)));
            notes.extend(found.map_err(|error| job.dataset.masked_error(error))?);
        }
    }
    Ok(notes)
}

/// Says which tables a store shows only in part, and fails if it shows nothing of one.
pub(crate) fn restrictions(BoundSql { job, facts, .. }: &BoundSql) -> Result<Vec<String>> {
    let inputs = || facts.scans.iter().map(|scan| &scan.input);
    let of_source = async |source: &Arc<dyn Source>| {
        let _awaiting = job.progress.awaiting(source.name());
        let own = inputs().filter(|input| input.source.is_some() && input.joins.is_empty());
        let tables = own.map(|input| input.table.name.clone()).filter(|table| table.source == source.name());
        source.restrictions(&tables.unique().collect_vec(), &job.request).await
    };
    let sources = inputs().filter_map(|input| input.remote()).unique_by(|source| source.name());
    Restriction::notes(&job.wait(try_join_all(sources.map(&of_source)))?.concat())
}

/// Marks a read as failed unless it succeeded, so that nothing waits for it for ever.
struct Unset<'a>(&'a OnceLock<Option<bool>>);

impl Drop for Unset<'_> {
    fn drop(&mut self) {
        self.0.get_or_init(|| None);
    }
}
