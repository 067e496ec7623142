//! Finds a tie at the cut of `ORDER BY … LIMIT`, by computing one row more and the order's keys.

use itertools::Itertools;
use quern_core::{Result, ResultColumn};

use crate::syntax::functions::{is_aggregate, is_volatile};
use crate::syntax::{Expr, Modifiers, Order, QueryNode, Select, build, literal, same_name};
use crate::workspace::Workspace;

/// The rows are held while the tie is looked for, and nobody reads further down a ranking.
const MOST_ROWS: u64 = 10_000;

pub(crate) struct Cut {
    rows: u64,
    offset: u64,
    keys: Vec<Key>,
}

enum Key {
    Position(usize),
    Name(String),
    /// Among the columns added after the statement's own.
    Added(usize),
}

impl Cut {
    pub(crate) fn watch(tree: &mut QueryNode) -> Option<Self> {
        let (orders, (rows, offset)) = (tree.modifiers().orders(), literal::limit_of(tree.modifiers())?);
        if orders.is_empty() || !(1..=MOST_ROWS).contains(&rows) {
            return None;
        }
        let (mut keys, mut added) = (Vec::new(), Vec::new());
        for Order { expression: key, .. } in orders {
            let is_output = |name: &String| {
                tree.select()
                    .is_none_or(|select| select.select_list.iter().any(|item| same_name(&item.alias, name)))
            };
            keys.push(match (literal::position(key), key.column_names()) {
                (Some(at), _) => Key::Position(at),
                (_, [name]) if is_output(name) => Key::Name(name.clone()),
                _ if can_add(key, tree.select()?) => {
                    added.push(build::aliased(key.clone(), &format!("quern_order_{}", added.len())));
                    Key::Added(added.len() - 1)
                }
                _ => return None,
            });
        }
        if let QueryNode::Select(select) = tree {
            select.select_list.extend(added);
        }
        set_limit(tree.clauses_mut().1, rows + 1, offset);
        Some(Self { rows, offset, keys })
    }

    /// Gives a copy of the watched statement its author's limit again.
    pub(crate) fn restore_limit(&self, select: &mut Select) {
        set_limit(&mut select.modifiers, self.rows, self.offset);
    }

    pub(super) fn added_columns(&self) -> usize {
        self.keys.iter().filter(|key| matches!(key, Key::Added(_))).count()
    }

    /// Runs the watched `sql`. Gives the SQL for the rows that its author asked for, and their number if the next ties.
    pub(super) fn apply(
        &self,
        sql: &str,
        shown: &[ResultColumn],
        workspace: &Workspace,
    ) -> Result<(String, Option<u64>)> {
        let width = shown.len();
        let columns = build::numbered_columns(width + self.added_columns());
        workspace.execute(&format!("CREATE TABLE quern_cut ({}) AS {sql}", columns.join(", ")))?;
        let position = |key: &Key| match key {
            Key::Position(at) => Some(*at),
            Key::Name(name) => shown.iter().rposition(|column| same_name(&column.name, name)),
            Key::Added(at) => Some(width + at),
        };
        let same = |at: usize| format!("shown.c{at} IS NOT DISTINCT FROM left_out.c{at}");
        let is_tied =
            self.keys.iter().map(|key| position(key).map_or("false".to_owned(), same)).join(" AND ");
        let tied = workspace.row(&format!(
            "SELECT count(*) FROM quern_cut AS shown, quern_cut AS left_out \
             WHERE left_out.rowid = {} AND {is_tied} AND NOT ({})",
            self.rows,
            (0..width).map(same).join(" AND "),
        ))?;
        let tie = (tied.count(0) > 0).then_some(self.rows);
        Ok((format!("SELECT {} FROM quern_cut LIMIT {}", columns[..width].join(", "), self.rows), tie))
    }
}

fn set_limit(modifiers: &mut Modifiers, rows: u64, offset: u64) {
    for limit in modifiers.list.iter_mut().filter(|modifier| modifier.is_limit()) {
        *limit = build::limit(rows, offset);
    }
}

/// Whether selecting `key` as well leaves the rows as they are.
fn can_add(key: &Expr, select: &Select) -> bool {
    let is_selected = || select.select_list.iter().any(|it| build::aliased(it.clone(), "") == *key);
    let makes_groups = select.groups_by_all() && !key.contains(&is_aggregate);
    let is_distinct = select.modifiers.distinct().is_some();
    !key.contains(&|node| is_volatile(node) || node.is_star() || node.is_subquery())
        && (!(makes_groups || is_distinct) || is_selected())
}
