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
use crate::bind::facts::{Facts, SELECT_NOTE};
use crate::bind::lineage::RowPath;
use crate::statement::Statement;
use crate::syntax::{Node, Syntax, build};

const NAME: &str = "quern_observe";
const MOST_FINDINGS: usize = 100;

/// A group in which more was found than allowed.
#[derive(Clone, PartialEq)]
pub(super) struct Excess {
    pub(super) found: i64,
    pub(super) allowed: i64,
    pub(super) note: String,
}

struct Observer {
    seen: Mutex<Vec<Excess>>,
}

/// `measures` are the aggregates that give each [`Excess`]'s fields.
pub(super) fn observe(
    mut tree: Node,
    select: usize,
    measures: [Node; 3],
    statement: &Statement,
) -> Result<Vec<Excess>> {
    let watched = tree.noted_mut(SELECT_NOTE, select).ok_or_else(missing)?;
    let call = build::call(NAME, measures.into());
    watched["having"] = match watched["having"].take() {
        Node::Null => call,
        // Only the groups that the author keeps matter.
        having => build::call("if", vec![having, call, build::boolean(false)]),
    };
    let (workspace, observer) = (&statement.workspace, Arc::new(Observer { seen: Mutex::default() }));
    workspace.register(observer.clone())?;
    workspace.stream(&workspace.render(&tree)?, |_| Ok(observer.seen.lock().len() < MOST_FINDINGS))?;
    Ok(std::mem::take(&mut observer.seen.lock()))
}

/// Passes a column of a path's last relation up through its subqueries. Gives the reference at the top.
pub(super) fn carry_up(tree: &mut Node, path: &RowPath, column: &str, facts: &Facts) -> Result<Node> {
    let carried = format!("quern_carried_{column}");
    let reference = |depth: usize| {
        let name = if depth + 1 == path.len() { column } else { &carried };
        build::column(&[facts.relations[path[depth].1].alias.as_str(), name])
    };
    for (depth, (select, _)) in path.iter().enumerate().skip(1) {
        let select = tree.noted_mut(SELECT_NOTE, *select).ok_or_else(missing)?;
        select.push("select_list", build::aliased(reference(depth), &carried));
    }
    Ok(reference(0))
}

pub(super) fn missing() -> Error {
    Error::new(ErrorCode::QueryFailed, "it reads its rows in a way that cannot be followed")
}

/// An aggregate over the rows that pass every condition.
pub(super) fn aggregate(function: &str, arguments: Vec<Node>, distinct: bool, conditions: &[Node]) -> Node {
    let mut call = build::call(function, arguments);
    call["distinct"] = distinct.into();
    call["filter"] =
        build::and(conditions.iter().filter(|condition| !condition.is_null()).cloned().collect());
    call
}

pub(super) fn is_not_null(value: Node) -> Node {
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
