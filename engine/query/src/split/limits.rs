//! Sends a `LIMIT`, with its order, to the store of a `SELECT` that reads one table.

use quern_core::Value;
use quern_sources::{Scan, Sort, Support};

use super::{Read, filters, plain_column};
use crate::bind::facts::Facts;
use crate::syntax::functions::{is_grouped, makes_rows};
use crate::syntax::{Direction, Expr, Nulls, Order, QueryNode, Select, Star, literal, same_name};

pub(super) fn push(read: &mut Read, tree: &mut QueryNode, facts: &Facts) {
    let table = &facts.scans[read.scan];
    let (Some(source), Some(native)) = (table.input.remote(), &read.native) else { return };
    let Some(select) = tree.select_mut(table.select) else { return };
    let Some((rows, offset)) = literal::limit_of(&select.modifiers) else { return };
    let reshapes_rows = is_grouped(select)
        || select.modifiers.distinct().is_some()
        || select.computes(&|node| node.is_window() || makes_rows(node));
    let reads_table_alone = select.from_table.scan() == Some(read.scan) && table.needs_all_rows.is_none();
    if reshapes_rows || !reads_table_alone || native.limit.is_some() {
        return;
    }
    let mut conjuncts = select.where_clause.iter().flat_map(Expr::conjuncts);
    let is_filtered_here = conjuncts.any(|it| literal::value(it) != Some(Value::Boolean(true)));
    if is_filtered_here || !filters::are_exact(read, facts) {
        return read.local.push("the limit: a filter stays local".to_owned());
    }
    let orders = select.modifiers.orders();
    let Some(order) = orders.iter().map(|order| sort(order, select, read.scan, facts)).collect() else {
        return read.local.push("the limit: the order is not by stored columns".to_owned());
    };
    let rows = rows.saturating_add(offset);
    let limited = Scan { order, limit: Some(rows), ..native.clone() };
    match source.shape_support(&limited) {
        Support::Exact => {
            let in_order = if orders.is_empty() { "" } else { ", in order" };
            read.pushed.push(format!("the limit of {rows} rows{in_order}"));
            read.native = Some(limited);
        }
        Support::Inexact(why) | Support::Unsupported(why) => read.local.push(format!("the limit: {why}")),
    }
}

fn sort(order: &Order, select: &Select, scan: usize, facts: &Facts) -> Option<Sort> {
    let (key, items) = (&order.expression, &select.select_list);
    let key = match (literal::position(key), key.column_names()) {
        (Some(at), _) if !items.iter().any(|item| item.contains(&Expr::is_star)) => items.get(at)?,
        (_, [name]) => {
            let mut named = items.iter().filter(|item| same_name(&item.alias, name));
            let item = named.next().unwrap_or(key);
            (named.next().is_none() && !items.iter().filter_map(Expr::star).any(Star::changes_columns))
                .then_some(item)?
        }
        _ => key,
    };
    Some(Sort {
        column: plain_column(key, scan, facts)?.name.clone(),
        descending: order.direction == Direction::Descending,
        nulls_first: order.null_order == Nulls::First,
    })
}
