//! Binds `UNION`, `INTERSECT` and `EXCEPT`, and makes them compare normalised keys.

use itertools::Itertools;
use quern_core::Result;
use quern_core::names::quote_identifier;

use super::lineage::Lineage;
use super::links::Purpose;
use super::scope::{Column, Columns};
use super::{Binder, Names};
use crate::functions::keys::KeyCalls;
use crate::syntax::{Node, Syntax, build, same_name};

impl Binder<'_> {
    pub(super) fn set_operation(&mut self, operation: &mut Node) -> Result<Columns> {
        let mut results = Vec::new();
        for child in operation.items_mut("children") {
            let result = self.query(child, Names::Seen)?;
            self.read_all(&result.columns);
            results.push(result);
        }
        let (kind, keeps_all) = (operation.text("setop_type").to_owned(), operation["setop_all"] == true);
        let mut results = results.into_iter();
        let mut result = results.next().unwrap_or_default();
        let mut steps = Vec::new();
        for right in results {
            steps.push(self.combine(&mut result, &right, &kind, keeps_all)?);
        }
        if steps.iter().flatten().any(Option::is_some) {
            self.compare_normalized(operation, &steps, &result)?;
        }
        self.bind_modifiers(operation)?;
        self.order_combined(operation, &result)?;
        result.unique_keys =
            if keeps_all || result.is_open { Vec::new() } else { vec![(0..result.columns.len()).collect()] };
        Ok(result)
    }

    /// Folds one more operand into `result`, and gives the normaliser for each column that needs one.
    fn combine(
        &mut self,
        result: &mut Columns,
        right: &Columns,
        kind: &str,
        keeps_all: bool,
    ) -> Result<Vec<Option<KeyCalls>>> {
        let (by_name, is_union) = (kind == "UNION_BY_NAME", kind.starts_with("UNION"));
        result.is_open |= right.is_open;
        let mut calls = Vec::new();
        for (at, left) in result.columns.iter_mut().enumerate() {
            let named = || right.columns.iter().find(|column| same_name(&column.name, &left.name));
            let other = if by_name { named() } else { right.columns.get(at) };
            let other = other.map(|column| column.lineage.clone()).unwrap_or_default();
            let sides = [&left.lineage, &other];
            calls.push(if is_union && keeps_all {
                None
            } else if by_name || result.is_open {
                self.compare_unlinked(
                    sides[0],
                    sides[1],
                    "a set operation whose columns are not known by position",
                );
                None
            } else if is_union && self.normalizing_routes(sides[0], sides[1]).is_empty() {
                self.relate_within(&sides)?
            } else if is_union {
                self.relate(sides, Purpose::Membership)?.map(KeyCalls::marked_alike)
            } else {
                self.relate(sides, Purpose::Membership)?
            });
            let apart = Lineage {
                blocks_filters: true,
                is_raw: left.lineage.is_raw || other.is_raw,
                ..Lineage::default()
            };
            left.lineage = if is_union { self.choice(apart, &sides) } else { apart.choosing(&sides[..1]) };
            left.lineage.is_respelt |= calls[at].is_some();
        }
        let is_new =
            |new: &&Column| by_name && !result.columns.iter().any(|old| same_name(&old.name, &new.name));
        let added = right
            .columns
            .iter()
            .filter(is_new)
            .map(|it| Column { lineage: it.lineage.detached(), ..it.clone() });
        let added: Vec<Column> = added.collect();
        result.columns.extend(added);
        Ok(calls)
    }

    /// Rewrites the operation with windows over the keys, so that the rows keep their stored values.
    fn compare_normalized(
        &mut self,
        operation: &mut Node,
        steps: &[Vec<Option<KeyCalls>>],
        result: &Columns,
    ) -> Result<()> {
        let columns = build::numbered_columns(result.columns.len());
        let keys = (0..columns.len()).map(|at| format!("k{at}")).join(", ");
        let place = format!("row_number() OVER (PARTITION BY {keys} ORDER BY side, {})", columns.join(", "));
        let on_the_right = format!("sum(side) OVER (PARTITION BY {keys})");
        let keeps = match (operation.text("setop_type"), operation["setop_all"] == true) {
            ("INTERSECT", false) => format!("side = 0 AND {place} = 1 AND {on_the_right} > 0"),
            ("INTERSECT", true) => format!("side = 0 AND {place} <= {on_the_right}"),
            ("EXCEPT", false) => format!("{place} = 1 AND {on_the_right} = 0"),
            ("EXCEPT", true) => format!("side = 0 AND {place} > {on_the_right}"),
            _ => format!("{place} = 1"),
        };
        let named = columns.iter().zip(&result.columns);
        let outputs = named
            .map(|(numbered, it)| format!("both_sides.{numbered} AS {}", quote_identifier(&it.name)))
            .join(", ");

        let mut children =
            operation.items_mut("children").iter_mut().map(Node::take).collect_vec().into_iter();
        let mut combined = children.next().unwrap_or_default();
        for (right, calls) in children.zip(steps) {
            let keys_of = |side: usize| -> Result<String> {
                let key = |(at, calls): (usize, &Option<KeyCalls>)| {
                    let value = build::column(&[&columns[at]]);
                    let key = calls.as_ref().map_or(value.clone(), |calls| calls.around(side, value));
                    Ok(format!("{} AS k{at}", self.workspace.render_expression(&key)?))
                };
                Ok(calls.iter().enumerate().map(key).collect::<Result<Vec<_>>>()?.join(", "))
            };
            let template = self.workspace.template(&format!(
                include_str!("set_operation.sql"),
                outputs = outputs,
                columns = columns.join(", "),
                left_keys = keys_of(0)?,
                right_keys = keys_of(1)?,
                keeps = keeps,
            ))?;
            combined = build::splice(template, vec![("left_query", combined), ("right_query", right)]);
        }
        *operation = select_from(combined, vec![build::star("")], &[], operation);
        Ok(())
    }

    /// A set operation can be ordered by its columns alone, so one that needs more gets a `SELECT` around it.
    fn order_combined(&mut self, operation: &mut Node, result: &Columns) -> Result<()> {
        let is_collated = result.columns.iter().any(|column| column.lineage.is_collated());
        if !is_collated || result.is_open || operation.modifier("ORDER_MODIFIER").is_none() {
            return Ok(());
        }
        let columns = build::numbered_columns(result.columns.len());
        let items = columns.iter().zip(&result.columns);
        let items =
            items.map(|(numbered, it)| build::aliased(build::column(&["combined", numbered]), &it.name));
        let mut inner = operation.clone();
        (inner["cte_map"], inner["modifiers"]) = (serde_json::json!({}), Node::Array(Vec::new()));
        *operation = select_from(inner, items.collect(), &columns, operation);
        self.collate_order(operation, Vec::new(), result)
    }

    /// `ORDER BY` sees only the result's columns here, but `LIMIT` may hold a subquery.
    fn bind_modifiers(&mut self, operation: &mut Node) -> Result<()> {
        let has_subquery = |expression: &&mut Node| expression.contains(&|node| node.class() == "SUBQUERY");
        self.enter_select();
        for expression in operation["modifiers"].operands_mut().into_iter().filter(has_subquery) {
            self.expression(expression)?;
        }
        self.scopes.pop();
        Ok(())
    }

    pub(super) fn recursive_cte(&mut self, cte: &mut Node) -> Result<Columns> {
        let mut result = self.query(&mut cte["left"], Names::Seen)?;
        self.read_all(&result.columns);
        self.rename(&mut result, &cte.names("aliases"));
        result.unique_keys.clear();
        for column in &mut result.columns {
            column.lineage = Lineage { is_mixed: true, ..column.lineage.detached() };
        }
        self.declare_cte(cte.text("cte_name"), result.clone());
        let step = self.query(&mut cte["right"], Names::Unseen)?;
        self.read_all(&step.columns);
        self.combine(&mut result, &step, "UNION", true)?;
        if cte["union_all"] != true {
            for key in result.columns.iter().map(|column| &column.lineage).filter(|key| !key.is_raw) {
                self.cannot_apply(
                    &self.normalizing_routes(key, key),
                    "a recursive UNION mixes keys from both of its ends",
                );
            }
        }
        Ok(result)
    }
}

/// A `SELECT` over `query` that takes over the CTEs and the modifiers of `operation`.
fn select_from(query: Node, items: Vec<Node>, columns: &[String], operation: &mut Node) -> Node {
    let mut outer = build::select(items, build::subquery(query, "combined", columns));
    for kept in ["cte_map", "modifiers"] {
        outer[kept] = operation[kept].take();
    }
    outer
}
