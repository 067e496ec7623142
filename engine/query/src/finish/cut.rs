//! Finds a tie at the cut of `ORDER BY … LIMIT`, by computing one row more and the order's keys.

use itertools::Itertools;
use quern_core::{Result, ResultColumn, Value};

use crate::syntax::functions::{is_aggregate, is_volatile};
use crate::syntax::{Node, Syntax, build, literal, same_name};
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
    pub(crate) fn watch(tree: &mut Node) -> Option<Self> {
        let (rows, offset) = literal::limit_of(tree).filter(|(rows, _)| (1..=MOST_ROWS).contains(rows))?;
        let (mut keys, mut added) = (Vec::new(), Vec::new());
        for order in tree.modifier("ORDER_MODIFIER")?.items("orders") {
            let key = &order["expression"];
            let is_output = |name: &String| {
                tree.kind() != "SELECT_NODE"
                    || tree.items("select_list").iter().any(|item| same_name(item.text("alias"), name))
            };
            keys.push(match (literal::value(key), key.names("column_names").as_slice()) {
                (Some(Value::Integer(at)), _) if key.class() == "CONSTANT" => {
                    Key::Position(usize::try_from(at).ok()?.checked_sub(1)?)
                }
                (_, [name]) if is_output(name) => Key::Name(name.clone()),
                _ if can_add(key, tree) => {
                    added.push(build::aliased(key.clone(), &format!("quern_order_{}", added.len())));
                    Key::Added(added.len() - 1)
                }
                _ => return None,
            });
        }
        added.into_iter().for_each(|key| tree.push("select_list", key));
        set_limit(tree, rows + 1, offset);
        Some(Self { rows, offset, keys })
    }

    /// Gives a copy of the watched statement its author's limit again.
    pub(crate) fn restore_limit(&self, query: &mut Node) {
        set_limit(query, self.rows, self.offset);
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

fn set_limit(query: &mut Node, rows: u64, offset: u64) {
    for limit in query.items_mut("modifiers").iter_mut().filter(|it| it.kind() == "LIMIT_MODIFIER") {
        *limit = build::limit(rows, offset);
    }
}

/// Whether selecting `key` as well leaves the rows as they are.
fn can_add(key: &Node, query: &Node) -> bool {
    let is_selected = || query.items("select_list").iter().any(|it| build::aliased(it.clone(), "") == *key);
    let makes_groups = query.text("aggregate_handling") == "FORCE_AGGREGATES" && !key.contains(&is_aggregate);
    let is_distinct = query.modifier("DISTINCT_MODIFIER").is_some();
    query.kind() == "SELECT_NODE"
        && !key.contains(&|node| is_volatile(node) || matches!(node.class(), "STAR" | "SUBQUERY"))
        && (!(makes_groups || is_distinct) || is_selected())
}
