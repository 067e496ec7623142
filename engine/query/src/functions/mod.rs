//! The SQL functions that Quern adds to a workspace, each registered when first needed.

mod extraction;
pub(crate) mod keys;
pub(crate) mod matching;
pub(crate) mod numbers;
mod similarity;
pub(crate) mod units;

use std::sync::Arc;
use std::time::{Duration, Instant};

use arrow::array::Float64Array;
use itertools::Itertools;
use parking_lot::Mutex;
use quern_config::PluginUse;
use quern_core::{DataType, Error, ErrorCode, Result, StepKind, Tracer};
use quern_host::{Kind, Plugins};

pub(crate) use self::extraction::reads_dates;
use self::keys::MARKS;
use crate::job::Job;
use crate::syntax::{Expr, Tree};
use crate::workspace::Workspace;

pub(crate) struct Functions {
    job: Job,
    /// The functions that stand for a chain of plugins.
    chains: Vec<Arc<Chain>>,
}

/// Plugins applied in turn, and how much they were used.
pub(crate) struct Chain {
    pub(crate) function: String,
    pub(crate) uses: Vec<PluginUse>,
    pub(crate) gives: DataType,
    kind: Kind,
    plugins: Plugins,
    usage: Mutex<Usage>,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    calls: u64,
    values: usize,
    time: Duration,
}

impl Chain {
    fn counted<T>(&self, values: usize, call: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = call();
        let mut usage = self.usage.lock();
        usage.calls += 1;
        usage.values += values;
        usage.time += started.elapsed();
        result
    }

    pub(crate) fn title(&self) -> String {
        self.uses.iter().map(|using| &using.plugin).join(", then ")
    }
}

impl Functions {
    pub(crate) fn new(job: &Job, workspace: &Workspace) -> Result<Self> {
        let sql = job.query.sql.to_lowercase();
        for function in job.query.functions.iter().filter(|function| sql.contains(&function.name)) {
            workspace.register(function.clone())?;
        }
        Ok(Self { job: job.clone(), chains: Vec::new() })
    }

    fn plugins(&self) -> &Plugins {
        self.job.dataset.plugins()
    }

    /// The caller's functions may cost money, so nothing evaluates them but the statement itself.
    pub(crate) fn is_callers(&self, name: &str) -> bool {
        self.job.query.functions.iter().any(|function| function.name == name)
    }

    pub(crate) fn is_called_by_caller(&self, tree: &impl Tree) -> bool {
        tree.nodes().any(|node: &Expr| self.is_callers(&node.function()))
    }

    /// Registered when it is new. DuckDB keeps a function's types, so they are in its name.
    pub(crate) fn chain(
        &mut self,
        uses: &[PluginUse],
        kind: Kind,
        workspace: &Workspace,
    ) -> Result<Arc<Chain>> {
        if let Some(known) = self.chains.iter().find(|chain| chain.kind == kind && chain.uses == uses) {
            return Ok(known.clone());
        }
        let last_extractor = uses.last().filter(|_| kind == Kind::Extractor);
        let gives = last_extractor.map_or(Ok(DataType::Text), |last| self.plugins().extracted_type(last))?;
        uses.iter().try_for_each(|using| self.plugins().validate(using, kind))?;
        let types = match kind {
            Kind::Normalizer => "key".to_owned(),
            _ => gives.to_string().to_lowercase().replace("[]", "_list"),
        };
        let chain = Arc::new(Chain {
            function: format!("quern_plugin_{}_{types}", self.chains.len()),
            uses: uses.to_vec(),
            gives,
            kind,
            plugins: self.plugins().clone(),
            usage: Mutex::default(),
        });
        workspace.register(match kind {
            Kind::Normalizer => keys::normalizer(chain.clone()),
            _ => extraction::extractor(chain.clone(), workspace.shared.time_zone.clone()),
        })?;
        self.chains.push(chain.clone());
        Ok(chain)
    }

    /// The normalisers that a function of the statement stands for.
    pub(crate) fn normalizers_of(&self, function: &str) -> Option<&[PluginUse]> {
        let is_it = |chain: &&Arc<Chain>| chain.kind == Kind::Normalizer && chain.function == function;
        self.chains.iter().find(is_it).map(|chain| chain.uses.as_slice())
    }

    pub(crate) fn reads_dates(&self) -> bool {
        self.chains.iter().any(|chain| reads_dates(&chain.uses))
    }

    pub(crate) fn exact_numbers(&self, workspace: &Workspace) -> Result<()> {
        workspace.register(numbers::order_function())?;
        workspace.register(numbers::sum_function())
    }

    /// `kg` and `kilogram` are one unit.
    pub(crate) fn is_same_unit(&self, a: &str, b: &str) -> bool {
        let probe = Float64Array::from(vec![0.0, 1.0]);
        let is_unchanged =
            |after: Float64Array| after.value(0).abs() < 1e-12 && (after.value(1) - 1.0).abs() < 1e-12;
        a == b || self.plugins().convert(&probe, a, b).is_ok_and(is_unchanged)
    }

    pub(crate) fn can_convert(&self, from: &str, to: &str) -> bool {
        self.plugins().convert(&Float64Array::from(vec![1.0]), from, to).is_ok()
    }

    /// SQL for people to read, with plugins under their own names.
    pub(crate) fn as_written(&self, sql: &str) -> String {
        let unmarked =
            MARKS.iter().fold(sql.to_owned(), |sql, mark| sql.replace(&format!(", '{mark}')"), ")"));
        self.chains.iter().fold(unmarked, |sql, chain| {
            sql.replace(&format!("{}(", chain.function), &format!("\"{}\"(", chain.title()))
        })
    }

    pub(crate) fn record_calls(&self, tracer: &Tracer) {
        for chain in &self.chains {
            let usage = *chain.usage.lock();
            let mut step =
                tracer.step(StepKind::Plugin, format!("{} over {} values", chain.title(), usage.values));
            step.set("plugin", chain.title()).set("calls", usage.calls).set("values", usage.values);
            step.set("plugin_ms", usage.time.as_micros() as f64 / 1000.0);
        }
    }
}

/// A plugin that the SQL itself names is the author's mistake, and not the project's.
pub(crate) fn named_in_sql(error: Error) -> Error {
    match error.code {
        ErrorCode::InvalidConfig => Error { code: ErrorCode::InvalidRequest, ..error },
        _ => error,
    }
}
