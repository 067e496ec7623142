//! Leads one statement from its text to its result.

use std::sync::Arc;

use itertools::Itertools;
use quern_core::{Check, Error, Result, StepKind, TableRef, TableSchema, Tz, Value};
use quern_dataset::TimeZone;
use tempfile::TempDir;

use super::views::{self, ComputedView};
use crate::bind::facts::{Facts, TableUse};
use crate::bind::input::Input;
use crate::bind::key_graph::KeyGraph;
use crate::bind::{BoundSql, bind, time_zone};
use crate::checks::{self, Delivered, LocalGauge, Subject};
use crate::deliver::{self, Delivery, Export};
use crate::finish::{Cut, Finish};
use crate::guard::guard;
use crate::job::{Goal, Job};
use crate::read::{self, Loader, Probe, Views};
use crate::split::{Split, split};
use crate::syntax::Tree;
use crate::workspace::Access;
use crate::workspace::memory::Grant;
use crate::{Explanation, Output, TableRead, Validated, trino};

/// A statement that is guarded, bound, split and known to be valid. Its views are still empty.
pub(super) struct Statement {
    bound: BoundSql,
    split: Split,
    views: Views,
    finish: Finish,
    rows_to_skip: u64,
    kept_in: Option<Arc<TempDir>>,
    is_on_trino: bool,
    /// The dataset's views that it reads.
    computed: Vec<ComputedView>,
    /// Outlives the workspace that uses it.
    _memory: Grant,
}

/// What one attempt leaves for the next.
#[derive(Default)]
pub(super) struct Attempts {
    pub(super) inputs: Vec<Arc<Input>>,
    pub(super) stays_whole: bool,
    pub(super) is_the_same_in_every_zone: bool,
    pub(super) computes_in_doubles: bool,
}

/// Why an attempt ended early.
pub(super) enum Setback {
    Failed(Error),
    /// The servers' zones differ. The error stands unless the statement gives the same rows in each.
    DisputedZones(Vec<Tz>, Error),
    /// It computes in decimals with a value that only a double holds.
    OutgrewDecimals,
    /// DuckDB rejected the statement after it was split.
    SplitInVain,
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Statement {
    pub(super) fn prepare(mut job: Job, goal: &Goal, attempts: &mut Attempts) -> Result<Self, Setback> {
        job.computes_in_doubles = attempts.computes_in_doubles;
        let (dataset, query) = (job.dataset.clone(), job.query.clone());

        let workspace = job.open_workspace()?;
        let guarded = guard(&query.sql, &query.params, job.limits(), &workspace)?;
        job.wait(dataset.require_served())?;
        attempts.inputs = job.wait(Input::resolve_all(guarded.tables(), &job))?;
        let reads_rows = !matches!(goal, Goal::Description);
        let computed =
            job.wait(views::compute(&mut attempts.inputs, &job, reads_rows && !guarded.reads_no_rows()))?;
        let inputs = &attempts.inputs;
        let keys = job.wait(KeyGraph::new(&dataset, inputs, &query.links))?;

        let memory = job.memory()?;
        let kept_in = query.keep.then(|| job.resources.instances.spill.folder().map(Arc::new)).transpose()?;
        let access = Access {
            in_place: inputs
                .iter()
                .filter_map(|input| Some((input.table.name.source.clone(), input.in_place.clone()?)))
                .collect(),
            files: if let Goal::Export(Some(file)) = goal { vec![file.clone()] } else { Vec::new() },
            kept_in: kept_in.as_ref().map(|folder| folder.path().to_owned()),
        };
        let workspace = workspace.sealed(&access, memory.bytes)?;

        let is_on_trino = trino::takes(&job, inputs);
        let mut bound = bind(guarded, inputs, keys, job, workspace)?;
        // Splitting drops the columns that only a store looks at.
        *bound.job.progress.reads.lock() = Some(table_reads(&bound.facts));
        settle_time_zone(&mut bound, is_on_trino, reads_rows && !attempts.is_the_same_in_every_zone)?;

        let BoundSql { job, tree, facts, .. } = &mut bound;
        let may_rewrite = !attempts.stays_whole && !is_on_trino && facts.unresolved.is_empty();
        let cut = if query.checks && may_rewrite { Cut::watch(tree) } else { None };
        let rows_to_skip = if job.is_paged(goal) { deliver::limit_to_page(tree, job) } else { query.offset };
        let split = split(&mut bound, query.pushdown && may_rewrite, goal)?;
        let views = Views::new(&mut bound, reads_rows)?;
        split.reads.iter().try_for_each(|read| views.declare_read(read, &bound))?;

        let is_rewritten = split.changes_tree || cut.is_some();
        let finish = Finish::new(&bound, cut)
            .map_err(|error| if is_rewritten { Setback::SplitInVain } else { error.into() })?;
        if attempts.stays_whole {
            let tracer = &bound.job.request.tracer;
            tracer.step(StepKind::Local, "the statement could not be split, so it runs locally");
        }
        Ok(Self {
            bound,
            split,
            views,
            finish,
            rows_to_skip,
            kept_in,
            is_on_trino,
            computed,
            _memory: memory,
        })
    }

    pub(super) fn run(&self, export: Option<&mut Export>) -> Result<Output, Setback> {
        let (bound, subject) = (&self.bound, Subject::new(&self.bound, &self.split));
        let job = &bound.job;
        if self.is_on_trino {
            let found = trino::run(bound, |gauge| checks::of_data(subject, gauge, || ()))?;
            let output = self.deliver(&trino::local_sql(&self.finish.columns), export)?;
            return Ok(self.concluded(output, found, None));
        }

        let restrictions = read::restrictions(bound)?;
        let loader = self.load(checks::probes(subject))?;
        let gauge = LocalGauge::new(bound, &self.split, loader);
        if checks::outgrows_decimals(subject, &gauge)? {
            return Err(Setback::OutgrewDecimals);
        }
        let notes = restrictions.into_iter().chain(read::notes(bound)?);
        let notes = notes.map(|note| job.dataset.redacted(note)).collect_vec();
        let found = checks::of_data(subject, &gauge, || gauge.release_stores())?;
        drop(gauge);

        let (mut output, tie_after) = self.finish.run(bound, &self.split, |sql| self.deliver(sql, export))?;
        if job.query.checks {
            output.sources = deliver::evidence(bound, &self.split, self.finish.cut.as_ref())?;
        }
        bound.functions.record_calls(&job.request.tracer);
        output.assumptions.splice(..0, notes);
        Ok(self.concluded(output, found, tie_after))
    }

    fn load(&self, probes: Vec<Probe>) -> Result<Loader<'_>> {
        let loader = Loader::begin(&self.bound, &self.split, &self.views, probes)?;
        loader.load(&self.bound.workspace).map(|()| loader)
    }

    fn deliver(&self, sql: &str, export: Option<&mut Export>) -> Result<Output> {
        let (bound, columns) = (&self.bound, &self.finish.columns);
        let delivery = Delivery { bound, columns, rows_to_skip: self.rows_to_skip };
        match (export, &self.kept_in) {
            (Some(export), _) => export.write(&delivery, sql),
            (None, Some(folder)) => deliver::keep(&delivery, sql, folder.clone()),
            (None, None) => deliver::page(&delivery, sql),
        }
    }

    /// The output, with every check and assumption.
    fn concluded(&self, mut output: Output, mut found: Vec<Check>, tie_after: Option<u64>) -> Output {
        let BoundSql { job, facts, .. } = &self.bound;
        for view in &self.computed {
            found.extend(view.checks());
            view.add_grounds_to(&mut output);
        }
        let checks =
            checks::with_those_of_result(found, &Delivered { query: &job.query, output: &output, tie_after });
        let assumptions = facts.assumptions.iter().cloned().chain(output.assumptions);
        Output { checks, assumptions: assumptions.unique().collect(), ..output }
    }

    /// Equal for two runs that give the same rows, in any order.
    pub(super) fn digest(&self) -> Result<Vec<Vec<Value>>> {
        let _loader = self.load(Vec::new())?;
        let sql = format!("SELECT count(*), sum(hash(*COLUMNS(*))) FROM ({})", self.finish.sql);
        self.bound.workspace.rows(&sql)
    }

    pub(super) fn may_depend_on_zone(&self) -> bool {
        let BoundSql { tree, facts, .. } = &self.bound;
        let reads_a_view =
            !self.computed.is_empty() || facts.scans.iter().any(|scan| scan.input.table.stored.is_view);
        facts.computes_with_instants || reads_a_view || tree.nodes().any(time_zone::is_local)
    }

    pub(super) fn validated(&self) -> Validated {
        let tables = table_reads(&self.bound.facts).into_iter().map(|read| read.table).unique().collect();
        Validated { columns: self.finish.columns.clone(), tables }
    }

    pub(super) fn schema(&self, name: &TableRef) -> TableSchema {
        views::schema(name, &self.finish.columns, &self.bound.facts.outputs)
    }

    pub(super) fn explanation(&self) -> Result<Explanation> {
        let (BoundSql { facts, functions, .. }, columns) = (&self.bound, self.finish.columns.clone());
        let (reads, local_sql) = if self.is_on_trino {
            (vec![trino::explained(&self.bound)?], trino::local_sql(&columns))
        } else {
            let reads = self.split.reads.iter().map(|read| read.explained(facts)).try_collect()?;
            (reads, functions.as_written(&self.finish.sql))
        };
        Ok(Explanation { reads, local_sql, columns, assumptions: facts.assumptions.clone() })
    }
}

/// With `heeds_dispute`, servers that are in different zones hold the statement up.
fn settle_time_zone(bound: &mut BoundSql, is_on_trino: bool, heeds_dispute: bool) -> Result<(), Setback> {
    if bound.job.request.time_zone.is_none() {
        bound.job.request.time_zone = match time_zone::settle(bound)? {
            None => bound.job.dataset.declared_time_zone(),
            Some(TimeZone::Settled { zone, .. }) => Some(zone),
            Some(TimeZone::Disputed { zones, error }) => {
                // A trial would pay for the caller's functions again, and Trino's cannot be run from here.
                let can_try = !is_on_trino && !bound.functions.is_called_by_caller(&bound.tree);
                if heeds_dispute && can_try {
                    return Err(Setback::DisputedZones(zones, error));
                } else if heeds_dispute && bound.facts.computes_with_instants {
                    return Err(error.into());
                }
                Some(zones[0])
            }
        };
    }
    Ok(bound.workspace.set_time_zone(bound.job.request.time_zone.unwrap_or(Tz::UTC))?)
}

fn table_reads(facts: &Facts) -> Vec<TableRead> {
    let read = |scan: &TableUse| TableRead {
        table: scan.input.table.name.clone(),
        columns: scan.fields.iter().map(|at| scan.input.fields[*at].column.name.clone()).collect(),
    };
    facts.scans.iter().filter(|scan| scan.input.source.is_some()).map(read).collect()
}
