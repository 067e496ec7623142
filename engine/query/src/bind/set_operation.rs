//! Binds `UNION`, `INTERSECT` and `EXCEPT`, and makes them compare normalised keys.

use std::mem::take;

use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_core::{Error, Result};

use super::lineage::Lineage;
use super::links::Purpose;
use super::scope::{BoundColumn, BoundColumns};
use super::{Binder, Names};
use crate::functions::keys::{KeyCalls, compared, marked_alike};
use crate::syntax::{
    Expr, Modifiers, QueryNode, RecursiveCte, Select, SetOperation, SetOperator, build, comma_list,
    expressions_mut, same_name,
};

impl Binder<'_> {
    /// Gives its columns, and a `SELECT` to take its place if its keys need a normaliser.
    pub(super) fn set_operation(
        &mut self,
        operation: &mut SetOperation,
    ) -> Result<(BoundColumns, Option<Select>)> {
        let mut results = Vec::new();
        for child in &mut operation.children {
            let result = self.query(child, Names::Seen)?;
            self.facts.read(&result.columns);
            results.push(result);
        }
        let (kind, keeps_all) = (operation.setop_type, operation.setop_all);
        let mut results = results.into_iter();
        let mut result = results.next().unwrap_or_default();
        let mut steps = Vec::new();
        for right in results {
            steps.push(self.combine(&mut result, &right, kind, keeps_all)?);
        }
        let is_normalized = steps.iter().flatten().any(Option::is_some);
        let rewritten =
            is_normalized.then(|| self.compare_normalized(operation, &steps, &result)).transpose()?;
        result.unique_keys =
            if keeps_all || result.is_open { Vec::new() } else { vec![(0..result.columns.len()).collect()] };
        Ok((result, rewritten))
    }

    /// Folds one more operand into `result`, and gives the normaliser for each column that needs one.
    fn combine(
        &mut self,
        result: &mut BoundColumns,
        right: &BoundColumns,
        kind: SetOperator,
        keeps_all: bool,
    ) -> Result<Vec<Option<KeyCalls>>> {
        let by_name = kind == SetOperator::UnionByName;
        let is_union = by_name || kind == SetOperator::Union;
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
                let operation = "a set operation whose columns are not known by position";
                self.compare_unlinked(sides[0], sides[1], operation);
                None
            } else if is_union && self.normalizing_routes(sides[0], sides[1]).is_empty() {
                self.relate_within(&sides)?
            } else if is_union {
                self.relate(sides, Purpose::Membership)?.map(marked_alike)
            } else {
                self.relate(sides, Purpose::Membership)?
            });
            let is_raw = left.lineage.is_raw || other.is_raw;
            let apart = Lineage { blocks_filters: true, is_raw, ..Lineage::default() };
            left.lineage = if is_union { self.choice(apart, &sides) } else { apart.choosing(&sides[..1]) };
            left.lineage.is_respelt |= calls[at].is_some();
        }
        let is_new =
            |new: &&BoundColumn| by_name && !result.columns.iter().any(|old| same_name(&old.name, &new.name));
        for column in right.columns.iter().filter(is_new).collect_vec() {
            result.columns.push(BoundColumn { lineage: column.lineage.detached(), ..column.clone() });
        }
        Ok(calls)
    }

    /// Rewrites the operation with windows over the keys, so that the rows keep their stored values.
    fn compare_normalized(
        &mut self,
        operation: &mut SetOperation,
        steps: &[Vec<Option<KeyCalls>>],
        result: &BoundColumns,
    ) -> Result<Select> {
        let columns = build::numbered_columns(result.columns.len());
        let keys = (0..columns.len()).map(|at| format!("k{at}")).join(", ");
        let place = format!("row_number() OVER (PARTITION BY {keys} ORDER BY side, {})", columns.join(", "));
        let on_the_right = format!("sum(side) OVER (PARTITION BY {keys})");
        let keeps = match (operation.setop_type, operation.setop_all) {
            (SetOperator::Intersect, false) => format!("side = 0 AND {place} = 1 AND {on_the_right} > 0"),
            (SetOperator::Intersect, true) => format!("side = 0 AND {place} <= {on_the_right}"),
            (SetOperator::Except, false) => format!("{place} = 1 AND {on_the_right} = 0"),
            (SetOperator::Except, true) => format!("side = 0 AND {place} > {on_the_right}"),
            _ => format!("{place} = 1"),
        };
        let named = columns.iter().zip(&result.columns);
        let outputs = named
            .map(|(numbered, it)| format!("both_sides.{numbered} AS {}", quote_identifier(&it.name)))
            .join(", ");

        let mut children = operation.children.drain(..);
        let mut combined =
            children.next().ok_or_else(|| Error::internal("a set operation has no operand"))?;
        for (right, calls) in children.zip(steps) {
            let keys_of = |side: usize| -> Result<String> {
                let key = |(at, calls): (usize, &Option<KeyCalls>)| {
                    let key =
                        compared(calls.as_ref().map(|calls| &calls[side]), build::column(&[&columns[at]]));
                    Ok(format!("{} AS k{at}", self.workspace.render_expression(&key)?))
                };
                comma_list(calls.iter().enumerate().map(key))
            };
            let template = self.workspace.template(&format!(
                include_str!("set_operation.sql"),
                outputs = outputs,
                columns = columns.join(", "),
                left_keys = keys_of(0)?,
                right_keys = keys_of(1)?,
                keeps = keeps,
            ))?;
            combined = build::splice(template, [combined, right]);
        }
        let (cte_map, modifiers) = (take(&mut operation.cte_map), take(&mut operation.modifiers));
        let from = build::subquery(combined, "combined", &[]);
        Ok(Select { cte_map, modifiers, ..build::select(vec![build::star("")], from) })
    }

    /// A set operation can be ordered by its columns alone, so one that needs more gets a `SELECT` around it.
    pub(super) fn order_combined(&mut self, operation: &mut QueryNode, result: &BoundColumns) -> Result<()> {
        let (ctes, modifiers) = operation.clauses_mut();
        self.bind_modifiers(modifiers)?;
        let is_collated = result.columns.iter().any(|column| column.lineage.is_collated());
        if !is_collated || result.is_open || modifiers.orders().is_empty() {
            return Ok(());
        }
        let columns = build::numbered_columns(result.columns.len());
        let items = columns.iter().zip(&result.columns);
        let items =
            items.map(|(numbered, it)| build::aliased(build::column(&["combined", numbered]), &it.name));
        let (cte_map, modifiers) = (take(ctes), take(modifiers));
        let from = build::subquery(operation.take(), "combined", &columns);
        let mut outer = Select { cte_map, modifiers, ..build::select(items.collect(), from) };
        self.collate_order(&mut outer, Vec::new(), result)?;
        *operation = outer.into();
        Ok(())
    }

    /// `ORDER BY` sees only the result's columns here, but `LIMIT` may hold a subquery.
    fn bind_modifiers(&mut self, modifiers: &mut Modifiers) -> Result<()> {
        self.enter_select();
        for expression in expressions_mut(modifiers).filter(|it| it.contains(&Expr::is_subquery)) {
            self.expression(expression)?;
        }
        self.scopes.pop();
        Ok(())
    }

    pub(super) fn recursive_cte(&mut self, cte: &mut RecursiveCte) -> Result<BoundColumns> {
        let mut result = self.query(&mut cte.left, Names::Seen)?;
        self.facts.read(&result.columns);
        self.rename(&mut result, &cte.aliases);
        result.unique_keys.clear();
        for column in &mut result.columns {
            column.lineage = Lineage { is_mixed: true, ..column.lineage.detached() };
        }
        self.declare_cte(&cte.cte_name, result.clone());
        let step = self.query(&mut cte.right, Names::Unseen)?;
        self.facts.read(&step.columns);
        self.combine(&mut result, &step, SetOperator::Union, true)?;
        if !cte.union_all {
            for key in result.columns.iter().map(|column| &column.lineage).filter(|key| !key.is_raw) {
                let routes = self.normalizing_routes(key, key);
                self.cannot_apply(&routes, "a recursive UNION mixes keys from both of its ends");
            }
        }
        Ok(result)
    }
}
