//! Watches the groups of one `SELECT` while a copy of the statement runs.
//!
//! A condition in its `HAVING` sees each group wherever the `SELECT` stands, even in a correlated
//! subquery. The statement that gives the answer is never touched.

use std::sync::Arc;

use arrow::array::{AsArray, BooleanArray};
use arrow::datatypes::Int64Type;
use itertools::izip;
use parking_lot::Mutex;
use quern_core::{DataType, Error, ErrorCode, Result};

use crate::ScalarFunction;
use crate::bind::BoundSql;
use crate::bind::lineage::RowPath;
use crate::syntax::{Call, Expr, FromItem, QueryNode, Tree, build};

const NAME: &str = "quern_observe";
const MOST_FINDINGS: usize = 100;

/// A group in which more was found than allowed.
#[derive(Clone, PartialEq)]
pub(crate) struct Excess {
    pub(crate) found: i64,
    pub(crate) allowed: i64,
    pub(crate) note: String,
}

/// A copy of the statement, to be changed and then observed.
pub(crate) struct Rerun<'a> {
    pub(super) bound: &'a BoundSql,
    pub(super) tree: QueryNode,
}

impl Rerun<'_> {
    /// Passes a column of a path's last relation up through its subqueries. Gives the reference at the top.
    pub(crate) fn carry_up(&mut self, path: &RowPath, column: &str) -> Result<Expr> {
        let carried = format!("quern_carried_{column}");
        let reference = |depth: usize| {
            let name = if depth + 1 == path.len() { column } else { &carried };
            build::column(&[self.bound.facts.relations[path[depth].1].alias.as_str(), name])
        };
        for (depth, (select, _)) in path.iter().enumerate().skip(1) {
            let select = self.tree.select_mut(*select).ok_or_else(unfollowable)?;
            select.select_list.push(build::aliased(reference(depth), &carried));
        }
        Ok(reference(0))
    }

    /// Numbers the rows of a path's last relation, and carries the number up. Each path needs its own `id`.
    pub(crate) fn number_rows(&mut self, path: &RowPath, id: usize) -> Result<Expr> {
        let name = format!("quern_row_{id}");
        let (_, relation) = path.last().ok_or_else(unfollowable)?;
        let table = self.tree.find_mut(|item: &mut FromItem| item.relation == Some(*relation)).next();
        let table = table.ok_or_else(unfollowable)?;
        let number = build::aliased(self.bound.workspace.expression("row_number() OVER ()")?, &name);
        let alias = table.alias.clone();
        *table =
            build::subquery(build::select(vec![build::star(""), number], std::mem::take(table)), &alias, &[]);
        self.carry_up(path, &name)
    }

    /// What a row must pass to count in one of the statement's sums.
    pub(crate) fn conditions_of_sum(&self, sum: usize) -> Result<Vec<Expr>> {
        let call = self.tree.nodes::<Call>().find(|call| call.sum == Some(sum)).ok_or_else(unfollowable)?;
        let has_value = call.arguments.first().map(|value| build::is_not_null(value.expression.clone()));
        Ok(call.filter.iter().cloned().chain(has_value).collect())
    }

    /// `measures` are the aggregates that give each [`Excess`]'s fields.
    pub(crate) fn observe(mut self, select: usize, measures: [Expr; 3]) -> Result<Vec<Excess>> {
        let watched = self.tree.select_mut(select).ok_or_else(unfollowable)?;
        let call = build::call(NAME, measures.into());
        watched.having = Some(match watched.having.take() {
            None => call,
            // Only the groups that the author keeps matter.
            Some(having) => build::call("if", vec![having, call, build::boolean(false)]),
        });
        let (workspace, seen) = (&self.bound.workspace, Arc::new(Mutex::new(Vec::new())));
        workspace.register(observer(seen.clone()))?;
        workspace.stream(&workspace.render(&self.tree)?, |_| Ok(seen.lock().len() < MOST_FINDINGS))?;
        Ok(std::mem::take(&mut seen.lock()))
    }
}

pub(crate) fn unfollowable() -> Error {
    Error::new(ErrorCode::QueryFailed, "it reads its rows in a way that cannot be followed")
}

/// An aggregate over the rows that pass every condition.
pub(crate) fn aggregate(function: &str, arguments: Vec<Expr>, distinct: bool, conditions: &[Expr]) -> Expr {
    Call { distinct, filter: Some(build::and(conditions.to_vec())), ..build::plain_call(function, arguments) }
        .into()
}

fn observer(seen: Arc<Mutex<Vec<Excess>>>) -> ScalarFunction {
    let signatures = vec![vec![DataType::Integer, DataType::Integer, DataType::Text]];
    ScalarFunction::new(NAME, signatures, DataType::Boolean, move |arguments| {
        let [found, allowed] = [0, 1].map(|at| arguments[at].as_primitive::<Int64Type>());
        let mut seen = seen.lock();
        for (found, allowed, note) in izip!(found, allowed, arguments[2].as_string::<i32>()) {
            let (found, allowed) = (found.unwrap_or(0), allowed.unwrap_or(0));
            if found > allowed && seen.len() < MOST_FINDINGS {
                let excess = Excess { found, allowed, note: note.unwrap_or_default().to_owned() };
                if !seen.contains(&excess) {
                    seen.push(excess);
                }
            }
        }
        Ok(Arc::new(BooleanArray::from(vec![true; found.len()])))
    })
}
