//! The statement that finishes the work in the local DuckDB, over what was read.

mod cut;

use itertools::Itertools;
use quern_core::{ErrorCode, Result, ResultColumn, StepKind};

pub(crate) use self::cut::Cut;
use crate::bind::BoundSql;
use crate::split::Split;

pub(crate) struct Finish {
    pub(crate) sql: String,
    /// Without those that the cut adds.
    pub(crate) columns: Vec<ResultColumn>,
    pub(crate) cut: Option<Cut>,
}

impl Finish {
    /// Fails if DuckDB rejects the statement. Its views must exist, and may be empty.
    pub(crate) fn new(bound: &BoundSql, cut: Option<Cut>) -> Result<Self> {
        let sql = bound.workspace.render(&bound.tree)?;
        let mut columns = bound.workspace.describe(&sql).map_err(|error| {
            // DuckDB sees only the columns that were read, so its own suggestions would be poor.
            let own = bound.facts.unresolved.first().filter(|_| error.code == ErrorCode::UnknownColumn);
            own.cloned().unwrap_or(error)
        })?;
        columns.truncate(columns.len() - cut.as_ref().map_or(0, Cut::added_columns));
        Ok(Self { sql, columns, cut })
    }

    /// Hands `deliver` the SQL for the result. Also gives the row after which a limit cut through a tie.
    pub(crate) fn run<T>(
        &self,
        bound: &BoundSql,
        split: &Split,
        deliver: impl FnOnce(&str) -> Result<T>,
    ) -> Result<(T, Option<u64>)> {
        let mut step = bound.job.request.tracer.step(StepKind::Local, "finish in the local DuckDB");
        step.set("sql", bound.functions.as_written(&self.sql));
        step.set("stayed_local", split.reads.iter().flat_map(|read| read.local.clone()).collect_vec());
        let (sql, tie_after) = match &self.cut {
            Some(cut) => cut.apply(&self.sql, &self.columns, &bound.workspace)?,
            None => (self.sql.clone(), None),
        };
        Ok((deliver(&sql)?, tie_after))
    }
}
