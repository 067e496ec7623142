//! Resolves a statement's names, traces each value to its columns, and applies the dataset's links.
//!
//! DuckDB binds the result again and has the last word on what is valid. So where this pass is unsure,
//! it reads more columns and records fewer facts, and never refuses.

mod collation;
mod comparison;
mod condition;
mod expression;
pub(crate) mod facts;
pub(crate) mod findings;
mod from;
pub(crate) mod grain;
mod grouping;
pub(crate) mod input;
mod instants;
pub(crate) mod key_graph;
pub(crate) mod lineage;
mod links;
mod order;
mod plugin_calls;
mod scope;
mod select;
mod set_operation;
mod star;
pub(crate) mod time_zone;
mod untracked;

use std::sync::Arc;

use itertools::Itertools;
use quern_core::Result;

use self::facts::{Facts, TableUse};
use self::input::Input;
use self::key_graph::KeyGraph;
use self::lineage::Lineage;
use self::scope::{BoundColumns, Scope};
use crate::functions::Functions;
use crate::guard::GuardedSql;
use crate::job::Job;
use crate::syntax::QueryNode;
use crate::workspace::Workspace;

/// The view that holds what was read for one table reference.
pub(crate) fn view_name(scan: usize) -> String {
    format!("scan_{scan}")
}

/// A statement over the views of its workspace, with what was learned of it. The later stages start from it.
pub(crate) struct BoundSql {
    pub(crate) job: Job,
    pub(crate) workspace: Workspace,
    pub(crate) tree: QueryNode,
    pub(crate) facts: Facts,
    pub(crate) keys: KeyGraph,
    pub(crate) functions: Functions,
}

pub(crate) fn bind(
    statement: GuardedSql,
    inputs: &[Arc<Input>],
    keys: KeyGraph,
    job: Job,
    workspace: Workspace,
) -> Result<BoundSql> {
    let mut binder = Binder {
        facts: Facts { scans: inputs.iter().cloned().map(TableUse::unread).collect(), ..Facts::default() },
        keys: &keys,
        job: &job,
        functions: Functions::new(&job, &workspace)?,
        workspace: &workspace,
        scopes: Vec::new(),
        ctes: Vec::new(),
        cte_uses: Vec::new(),
        lambda_parameters: Vec::new(),
        place: Place::default(),
        conditions_noted: 0,
    };
    let mut tree = statement.into_tree();
    let result = binder.query(&mut tree, Names::Seen)?;
    binder.facts.read(&result.columns);

    let Binder { mut facts, functions, cte_uses, .. } = binder;
    if !result.is_open {
        let origin = |value: &Lineage| {
            let only = value.origins.iter().exactly_one().ok().filter(|_| value.roots.is_empty());
            only.map(|origin| facts.key_origin(origin))
        };
        facts.outputs =
            result.columns.iter().map(|it| (origin(&it.lineage), it.lineage.collation.clone())).collect();
    }
    // What one reader of a CTE filters out, another may need.
    let each_read_once = |ctes: &[usize]| ctes.iter().all(|cte| cte_uses[*cte] == 1);
    for scan in &mut facts.scans {
        let may_skip_rows = scan.needs_all_rows.is_none();
        scan.conditions.retain(|condition| may_skip_rows && each_read_once(&condition.through_ctes));
        scan.semi_joins.retain(|semi_join| may_skip_rows && each_read_once(&semi_join.through_ctes));
    }
    Ok(BoundSql { job, workspace, tree, facts, keys, functions })
}

struct Binder<'a> {
    facts: Facts,
    keys: &'a KeyGraph,
    job: &'a Job,
    functions: Functions,
    workspace: &'a Workspace,
    /// The innermost last.
    scopes: Vec<Scope>,
    ctes: Vec<Cte>,
    cte_uses: Vec<usize>,
    lambda_parameters: Vec<String>,
    place: Place,
    conditions_noted: usize,
}

struct Cte {
    name: String,
    id: usize,
    result: BoundColumns,
}

/// Whether anyone can see the names of a query's columns.
#[derive(Clone, Copy, PartialEq)]
enum Names {
    Seen,
    Unseen,
}

/// What surrounds the expression being bound.
#[derive(Clone, Copy, Default)]
struct Place {
    in_filter: bool,
    is_negated: bool,
    /// Under `IS NULL`, a failed cast is what the author is looking for.
    is_tested_for_null: bool,
}

impl Binder<'_> {
    fn query(&mut self, query: &mut QueryNode, names: Names) -> Result<BoundColumns> {
        let (outer_ctes, place) = (self.ctes.len(), std::mem::take(&mut self.place));
        for cte in &mut query.clauses_mut().0.map {
            let mut result = self.query(&mut cte.value.query_node, Names::Seen)?;
            self.rename(&mut result, &cte.value.aliases);
            self.declare_cte(&cte.key, result);
        }
        let result = match query {
            QueryNode::Select(select) => self.select(select, names),
            QueryNode::RecursiveCte(cte) => self.recursive_cte(cte),
            QueryNode::SetOperation(operation) => {
                let (result, rewritten) = self.set_operation(operation)?;
                if let Some(select) = rewritten {
                    *query = select.into();
                }
                self.order_combined(query, &result).map(|()| result)
            }
        };
        self.ctes.truncate(outer_ctes);
        self.place = place;
        result
    }

    fn declare_cte(&mut self, name: &str, result: BoundColumns) {
        self.ctes.push(Cte { name: name.to_owned(), id: self.cte_uses.len(), result });
        self.cte_uses.push(0);
    }

    /// Names given by position count on every column being there.
    fn rename(&mut self, result: &mut BoundColumns, names: &[String]) {
        if !names.is_empty() {
            self.facts.read(&result.columns);
        }
        for (column, name) in result.columns.iter_mut().zip(names) {
            (column.name, column.spelling) = (name.clone(), None);
        }
    }

    fn within<T>(&mut self, place: Place, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, place);
        let bound = bind(self);
        self.place = outer;
        bound
    }

    fn current_select(&self) -> usize {
        self.scopes.last().map_or(0, |scope| scope.select)
    }
}
