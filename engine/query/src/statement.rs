//! Leads one statement from its text to its result.

use std::sync::Arc;

use itertools::Itertools;
use quern_catalog::TimeZone;
use quern_core::{Error, ErrorCode, Request, Result, ResultColumn, StepKind, Tz};
use quern_sources::is_schema_change;
use tempfile::TempDir;

use crate::bind::facts::Facts;
use crate::bind::input::Input;
use crate::bind::key_graph::KeyGraph;
use crate::bind::{bind, time_zone};
use crate::checks::{self, Cut};
use crate::deliver::{self, Export};
use crate::functions::Functions;
use crate::guard::guard;
use crate::job::{Goal, Job};
use crate::read::{self, Reading, Views};
use crate::split::{Split, split};
use crate::syntax::{Node, Syntax};
use crate::workspace::memory::Grant;
use crate::workspace::{Access, Workspace};
use crate::{Explanation, Output, Query, Validated};

/// Each retry follows a scan that found a wider type for at least one column.
const MOST_SCHEMA_CHANGES: usize = 6;

const OUTGROWS_DECIMALS: &str = "a decimal cannot hold a NaN or an infinity";

/// A statement that is guarded, bound, split and known to be valid. Its views are still empty.
pub(crate) struct Statement {
    pub(crate) job: Job,
    pub(crate) workspace: Workspace,
    pub(crate) tree: Node,
    pub(crate) facts: Facts,
    pub(crate) keys: KeyGraph,
    pub(crate) functions: Functions,
    pub(crate) plan: Split,
    pub(crate) views: Views,
    pub(crate) columns: Vec<ResultColumn>,
    /// The tree as SQL.
    pub(crate) sql: String,
    /// Rows of the caller's offset that the tree does not skip by itself.
    pub(crate) rows_to_skip: u64,
    /// Where the whole result is to be kept.
    pub(crate) kept_in: Option<Arc<TempDir>>,
    pub(crate) cut: Option<Cut>,
    is_on_trino: bool,
    /// Outlives the workspace that uses it.
    _memory: Grant,
}

/// What one attempt leaves for the next.
#[derive(Default)]
struct Attempts {
    inputs: Vec<Arc<Input>>,
    /// DuckDB rejected the statement after it was split.
    was_split_in_vain: bool,
    stays_whole: bool,
    /// The servers' zones, which the statement has yet to be tried in.
    disputed_zones: Vec<Tz>,
    is_the_same_in_every_zone: bool,
    computes_in_doubles: bool,
}

impl Statement {
    /// Prepares the statement and hands it to `finish`, again if a table turns out to have changed.
    pub(crate) fn attempt<T>(
        job: &Job,
        goal: &Goal,
        mut finish: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (mut attempts, mut changes, mut is_refreshed) = (Attempts::default(), 0, false);
        loop {
            let error =
                match Self::prepare(job.attempt(), goal, &mut attempts).and_then(|mut it| finish(&mut it)) {
                    Ok(result) => return Ok(result),
                    Err(error) => error,
                };
            job.go_on()?;
            let stored = attempts.inputs.iter().filter(|input| input.source.is_some());
            let tables = stored.map(|input| &input.table).unique_by(|table| &table.name).collect_vec();
            if !attempts.disputed_zones.is_empty() {
                if !agrees_in(&std::mem::take(&mut attempts.disputed_zones), job, goal)? {
                    return Err(error);
                }
                attempts.is_the_same_in_every_zone = true;
            } else if error.message.ends_with(OUTGROWS_DECIMALS) && !attempts.computes_in_doubles {
                attempts.computes_in_doubles = true;
            } else if is_schema_change(&error) && changes < MOST_SCHEMA_CHANGES {
                changes += 1;
                tables.iter().for_each(|table| job.dataset.forget(&table.name));
            } else if std::mem::take(&mut attempts.was_split_in_vain) {
                // The error should speak of what the author wrote.
                attempts.stays_whole = true;
            } else if may_be_out_of_date(&error) && !std::mem::replace(&mut is_refreshed, true) {
                let mut has_changed = false;
                for table in tables {
                    has_changed |= job.wait(job.dataset.refresh(&table.name))?.columns != table.columns;
                }
                if !has_changed {
                    return Err(error);
                }
                attempts.stays_whole = false;
            } else {
                return Err(error);
            }
        }
    }

    fn prepare(mut job: Job, goal: &Goal, attempts: &mut Attempts) -> Result<Self> {
        job.computes_in_doubles = attempts.computes_in_doubles;
        let (dataset, query) = (job.dataset.clone(), job.query.clone());

        let workspace = job.open_workspace()?;
        let guarded = guard(&query.sql, &query.params, job.limits(), &workspace)?;
        job.wait(dataset.require_served())?;
        attempts.inputs = job.wait(Input::resolve_all(guarded.tables(), &job))?;
        let inputs = &attempts.inputs;
        let keys = job.wait(KeyGraph::new(&dataset, inputs, &query.links))?;

        let memory = job.memory()?;
        let kept_in = query.keep.then(|| job.engine.instances.spill.folder().map(Arc::new)).transpose()?;
        let access = Access {
            in_place: inputs
                .iter()
                .filter_map(|input| Some((input.table.name.source.clone(), input.in_place.clone()?)))
                .collect(),
            files: if let Goal::Export(Some(file)) = goal { vec![file.clone()] } else { Vec::new() },
            kept_in: kept_in.as_ref().map(|folder| folder.path().to_owned()),
        };
        let workspace = workspace.sealed(&access, memory.bytes)?;

        let mut functions = Functions::new(&job, &workspace)?;
        let (mut tree, mut facts) =
            bind(guarded, inputs, &keys, query.expected.counts_first_table, &mut functions, &workspace)?;
        job.progress.note_reads(&facts);
        let is_on_trino = crate::trino::takes(&job, inputs);
        if job.request.time_zone.is_none() {
            job.request.time_zone = match time_zone::settle(&job, &tree, &mut facts, &functions)? {
                None => dataset.declared_time_zone(),
                Some(TimeZone::Settled { zone, .. }) => Some(zone),
                Some(TimeZone::Disputed { zones, error }) => {
                    // A trial would pay for the caller's functions again, and Trino's cannot be run from here.
                    let can_try = !is_on_trino && !functions.is_called_by_caller(&tree);
                    let is_open = !attempts.is_the_same_in_every_zone && !matches!(goal, Goal::Description);
                    if is_open && (can_try || facts.computes_with_instants) {
                        attempts.disputed_zones = if can_try { zones } else { Vec::new() };
                        return Err(error);
                    }
                    Some(zones[0])
                }
            };
        }
        workspace.set_time_zone(job.request.time_zone.unwrap_or(Tz::UTC))?;
        let may_rewrite = !attempts.stays_whole && !is_on_trino && facts.unresolved.is_empty();
        let cut = if query.checks && may_rewrite { Cut::watch(&mut tree) } else { None };
        let is_paged = matches!(goal, Goal::Rows) && !query.keep;
        let rows_to_skip = if is_paged { deliver::limit_to_page(&mut tree, &job) } else { query.offset };
        let plan = split(&mut tree, &mut facts, query.pushdown && may_rewrite, goal, &workspace)?;
        let settles = !matches!(goal, Goal::Description);
        let views = Views::new(&job, &mut facts, &mut functions, settles, &workspace)?;
        plan.reads.iter().try_for_each(|read| views.declare_read(read, &facts, &workspace))?;

        let sql = workspace.render(&tree)?;
        let mut columns = workspace.describe(&sql).map_err(|error| {
            attempts.was_split_in_vain = may_rewrite && (plan.changes_tree || cut.is_some());
            better_worded(error, &facts)
        })?;
        columns.truncate(columns.len() - cut.as_ref().map_or(0, Cut::added_columns));
        if attempts.stays_whole {
            job.request.tracer.step(StepKind::Local, "the statement could not be split, so it runs locally");
        }

        Ok(Self {
            job,
            workspace,
            tree,
            facts,
            keys,
            functions,
            plan,
            views,
            columns,
            sql,
            rows_to_skip,
            kept_in,
            cut,
            is_on_trino,
            _memory: memory,
        })
    }

    pub(crate) fn run(&mut self, export: Option<&mut Export>) -> Result<Output> {
        if self.is_on_trino {
            return crate::trino::run(self, export);
        }
        let restrictions = read::restrictions(self)?;
        let reading = Reading::begin(self)?;
        reading.load(&self.workspace)?;
        if checks::outgrows_decimals(self)? {
            return Err(Error::internal(OUTGROWS_DECIMALS));
        }
        let mut assumptions = self.facts.assumptions.clone();
        let notes = restrictions.into_iter().chain(reading.notes()?);
        assumptions.extend(notes.map(|note| self.job.dataset.discreetly(note)));
        let mut found = self.facts.findings.clone();
        if self.job.query.checks {
            found.extend(checks::of_data(self, &reading)?);
        }
        drop(reading);

        let mut step = self.job.request.tracer.step(StepKind::Local, "finish in the local DuckDB");
        step.set("sql", self.functions.as_written(&self.sql));
        step.set("stayed_local", self.plan.reads.iter().flat_map(|read| read.local.clone()).collect_vec());
        let (sql, tie) = match &self.cut {
            Some(cut) => cut.apply(self)?,
            None => (self.sql.clone(), None),
        };
        let mut output = match export {
            Some(export) => export.write(self, &sql)?,
            None => deliver::rows(self, &sql)?,
        };
        drop(step);

        if self.job.query.checks {
            found.extend(checks::of_result(&output, tie, &self.job));
            output.sources = deliver::evidence(self)?;
            output.checks = found.into_iter().sorted_by_key(|check| check.name).dedup().collect();
        }
        self.functions.record_calls(&self.job.request.tracer);
        output.assumptions = assumptions.into_iter().chain(output.assumptions).unique().collect();
        Ok(output)
    }

    pub(crate) fn validated(&self) -> Validated {
        let stored = || self.facts.scans.iter().filter(|scan| scan.input.source.is_some());
        let columns = stored().flat_map(|scan| {
            scan.fields.iter().map(|at| scan.input.table.name.column(&scan.input.fields[*at].column.name))
        });
        Validated {
            columns: self.columns.clone(),
            tables: stored().map(|scan| scan.input.table.name.clone()).unique().collect(),
            columns_read: columns.unique().collect(),
        }
    }

    pub(crate) fn explanation(&self) -> Result<Explanation> {
        if self.is_on_trino {
            return crate::trino::explanation(self);
        }
        Ok(Explanation {
            reads: self.plan.reads.iter().map(|read| read.explained(&self.facts)).try_collect()?,
            local_sql: self.functions.as_written(&self.sql),
            columns: self.columns.clone(),
            assumptions: self.facts.assumptions.clone(),
        })
    }
}

/// A sample may have missed a field, or seen only nulls in it and taken it for text. An enum may have grown.
fn may_be_out_of_date(error: &Error) -> bool {
    let is_of_text = ["VARCHAR", "Could not convert string"].iter().any(|sign| error.message.contains(sign));
    error.code == ErrorCode::UnknownColumn || (error.code == ErrorCode::QueryFailed && is_of_text)
}

/// DuckDB sees only the columns that were read, so its own suggestions would be poor.
fn better_worded(error: Error, facts: &Facts) -> Error {
    let own = facts.unresolved.first().filter(|_| error.code == ErrorCode::UnknownColumn);
    own.cloned().unwrap_or(error)
}

/// Whether the statement gives the same rows in each of `zones`.
fn agrees_in(zones: &[Tz], job: &Job, goal: &Goal) -> Result<bool> {
    let is_paged = matches!(goal, Goal::Rows) && !job.query.keep;
    let goal = if is_paged { Goal::Rows } else { Goal::Export(None) };
    let try_in = |zone: Tz| {
        let mut trial = job.clone();
        trial.query = Arc::new(Query { checks: false, keep: false, ..(*job.query).clone() });
        trial.request = Request { time_zone: Some(zone), ..job.request.untraced() };
        Statement::attempt(&trial, &goal, |statement| {
            let reading = Reading::begin(statement)?;
            reading.load(&statement.workspace)?;
            let digest = format!("SELECT count(*), sum(hash(*COLUMNS(*))) FROM ({})", statement.sql);
            let reads_a_view = statement.facts.scans.iter().any(|scan| scan.input.table.stored.is_view);
            let mut may_differ = statement.facts.computes_with_instants || reads_a_view;
            statement.tree.visit(&mut |node| may_differ |= time_zone::is_local(node));
            Ok((statement.workspace.rows(&digest)?, may_differ))
        })
    };
    let (first, may_differ) = try_in(zones[0])?;
    for zone in &zones[1..] {
        if try_in(*zone)?.0 != first {
            // One that reads the clock or draws a sample differs from itself, so only its form can clear it.
            return Ok(!may_differ && try_in(zones[0])?.0 != first);
        }
    }
    Ok(true)
}
