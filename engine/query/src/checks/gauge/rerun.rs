//! Watches the groups of one `SELECT` while a copy of the statement runs.
//!
//! A condition in its `HAVING` sees each group wherever the `SELECT` stands, even in a correlated
//! subquery. The statement that gives the answer is never touched.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, BooleanArray};
use arrow::datatypes::Int64Type;
use itertools::izip;
use parking_lot::Mutex;
use quern_core::{DataType, Error, ErrorCode, Result};

use crate::ScalarFunction;
use crate::bind::BoundSql;
use crate::bind::facts::{RELATION_NOTE, SELECT_NOTE, SUM_NOTE};
use crate::bind::lineage::RowPath;
use crate::syntax::{Node, Syntax, build};

const NAME: &str = "quern_observe";
const MOST_FINDINGS: usize = 100;

/// A group in which more was found than allowed.
#[derive(Clone, PartialEq)]
pub(crate) struct Excess {
    pub(crate) found: i64,
    pub(crate) allowed: i64,
    pub(crate) note: String,
}

struct Observer {
    seen: Mutex<Vec<Excess>>,
}

/// A copy of the statement, to be changed and then observed.
pub(crate) struct Rerun<'a> {
    bound: &'a BoundSql,
    tree: Node,
}

impl<'a> Rerun<'a> {
    pub(super) fn of(bound: &'a BoundSql) -> Self {
        Self { bound, tree: bound.tree.clone() }
    }

    /// Passes a column of a path's last relation up through its subqueries. Gives the reference at the top.
    pub(crate) fn carry_up(&mut self, path: &RowPath, column: &str) -> Result<Node> {
        let carried = format!("quern_carried_{column}");
        let reference = |depth: usize| {
            let name = if depth + 1 == path.len() { column } else { &carried };
            build::column(&[self.bound.facts.relations[path[depth].1].alias.as_str(), name])
        };
        for (depth, (select, _)) in path.iter().enumerate().skip(1) {
            let select = self.tree.noted_mut(SELECT_NOTE, *select).ok_or_else(unfollowable)?;
            select.push("select_list", build::aliased(reference(depth), &carried));
        }
        Ok(reference(0))
    }

    /// Numbers the rows of a path's last relation, and carries the number up. Each path needs its own `id`.
    pub(crate) fn number_rows(&mut self, path: &RowPath, id: usize) -> Result<Node> {
        let name = format!("quern_row_{id}");
        let table = path.last().and_then(|(_, table)| self.tree.noted_mut(RELATION_NOTE, *table));
        let table = table.ok_or_else(unfollowable)?;
        let mut numbered =
            self.bound.workspace.template(&format!("SELECT *, row_number() OVER () AS {name}"))?;
        let alias = table.text("alias").to_owned();
        numbered["from_table"] = table.take();
        *table = build::subquery(numbered, &alias, &[]);
        self.carry_up(path, &name)
    }

    /// What a row must pass to count in one of the statement's sums.
    pub(crate) fn conditions_of_sum(&mut self, sum: usize) -> Result<Vec<Node>> {
        let call = self.tree.noted_mut(SUM_NOTE, sum).ok_or_else(unfollowable)?;
        let value = call.arguments().first().map(|value| is_not_null((*value).clone()));
        Ok(vec![call["filter"].clone(), value.unwrap_or_default()])
    }

    /// `measures` are the aggregates that give each [`Excess`]'s fields.
    pub(crate) fn observe(mut self, select: usize, measures: [Node; 3]) -> Result<Vec<Excess>> {
        let watched = self.tree.noted_mut(SELECT_NOTE, select).ok_or_else(unfollowable)?;
        let call = build::call(NAME, measures.into());
        watched["having"] = match watched["having"].take() {
            Node::Null => call,
            // Only the groups that the author keeps matter.
            having => build::call("if", vec![having, call, build::boolean(false)]),
        };
        let (workspace, observer) = (&self.bound.workspace, Arc::new(Observer { seen: Mutex::default() }));
        workspace.register(observer.clone())?;
        workspace
            .stream(&workspace.render(&self.tree)?, |_| Ok(observer.seen.lock().len() < MOST_FINDINGS))?;
        Ok(std::mem::take(&mut observer.seen.lock()))
    }
}

pub(crate) fn unfollowable() -> Error {
    Error::new(ErrorCode::QueryFailed, "it reads its rows in a way that cannot be followed")
}

/// An aggregate over the rows that pass every condition.
pub(crate) fn aggregate(function: &str, arguments: Vec<Node>, distinct: bool, conditions: &[Node]) -> Node {
    let mut call = build::call(function, arguments);
    call["distinct"] = distinct.into();
    call["filter"] =
        build::and(conditions.iter().filter(|condition| !condition.is_null()).cloned().collect());
    call
}

pub(crate) fn is_not_null(value: Node) -> Node {
    build::operator("OPERATOR_IS_NOT_NULL", vec![value])
}

impl ScalarFunction for Observer {
    fn name(&self) -> &str {
        NAME
    }

    fn signatures(&self) -> Vec<Vec<DataType>> {
        vec![vec![DataType::Integer, DataType::Integer, DataType::Text]]
    }

    fn returns(&self) -> DataType {
        DataType::Boolean
    }

    fn call(&self, arguments: &[ArrayRef]) -> Result<ArrayRef> {
        let [found, allowed] = [0, 1].map(|at| arguments[at].as_primitive::<Int64Type>());
        let mut seen = self.seen.lock();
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
    }
}
