//! Sends a `LIMIT`, with its order, to the store of a `SELECT` that reads one table.

use quern_core::Value;
use quern_sources::{Scan, Sort, Support};

use super::{Read, filters, plain_field};
use crate::bind::facts::{Facts, SELECT_NOTE};
use crate::guard::TABLE_NOTE;
use crate::syntax::functions::{computes, is_grouped, is_window, makes_rows};
use crate::syntax::{Node, Syntax, literal, same_name};

pub(super) fn push(read: &mut Read, tree: &mut Node, facts: &Facts) {
    let table = &facts.scans[read.scan];
    let (Some(source), Some(native)) = (table.input.remote(), &read.native) else { return };
    let Some(select) = tree.noted_mut(SELECT_NOTE, table.select) else { return };
    let Some((rows, offset)) = literal::limit_of(select) else { return };
    let reshapes_rows = is_grouped(select)
        || select.modifier("DISTINCT_MODIFIER").is_some()
        || computes(select, &|node| is_window(node) || makes_rows(node));
    let reads_table_alone =
        select["from_table"].note(TABLE_NOTE) == Some(read.scan) && table.needs_all_rows.is_none();
    if reshapes_rows || !reads_table_alone || native.limit.is_some() {
        return;
    }
    let is_filtered_here =
        select["where_clause"].conjuncts().iter().any(|it| literal::value(it) != Some(Value::Boolean(true)));
    if is_filtered_here || !filters::are_exact(read, facts) {
        return read.local.push("the limit: a filter stays local".to_owned());
    }
    let orders = select.modifier("ORDER_MODIFIER").map_or(&[][..], |modifier| modifier.items("orders"));
    let Some(order) = orders.iter().map(|order| sort(order, select, read.scan, facts)).collect() else {
        return read.local.push("the limit: the order is not by stored columns".to_owned());
    };
    let rows = rows.saturating_add(offset);
    let limited = Scan { order, limit: Some(rows), ..native.clone() };
    match source.shape_support(&limited) {
        Support::Exact => {
            read.pushed.push(format!(
                "the limit of {rows} rows{}",
                if orders.is_empty() { "" } else { ", in order" }
            ));
            read.native = Some(limited);
        }
        Support::Inexact(why) | Support::Unsupported(why) => read.local.push(format!("the limit: {why}")),
    }
}

fn sort(order: &Node, select: &Node, scan: usize, facts: &Facts) -> Option<Sort> {
    let (key, items) = (&order["expression"], select.items("select_list"));
    let spreads = |item: &Node| item.contains(&|node| node.class() == "STAR");
    let key = match (literal::value(key), key.names("column_names").as_slice()) {
        (Some(Value::Integer(position)), _) if key.class() == "CONSTANT" && !items.iter().any(spreads) => {
            items.get(usize::try_from(position).ok()?.checked_sub(1)?)?
        }
        (_, [name]) => {
            let renames =
                |item: &Node| ["replace_list", "rename_list"].iter().any(|list| !item.items(list).is_empty());
            let mut named = items.iter().filter(|item| same_name(item.text("alias"), name));
            let item = named.next().unwrap_or(key);
            (named.next().is_none() && !items.iter().any(renames)).then_some(item)?
        }
        _ => key,
    };
    Some(Sort {
        column: facts.scans[scan].input.fields[plain_field(key, scan, facts)?].column.name.clone(),
        descending: order.kind() == "DESCENDING",
        nulls_first: order.text("null_order") == "NULLS FIRST",
    })
}
