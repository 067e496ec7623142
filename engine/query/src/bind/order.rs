//! Makes `ORDER BY` follow each key's collation.

use quern_core::{Result, Value};

use super::Binder;
use super::facts::COLUMN_NOTE;
use super::lineage::Lineage;
use super::scope::Columns;
use crate::guard::TABLE_NOTE;
use crate::syntax::{Node, Syntax, build, literal, same_name};

impl Binder<'_> {
    /// `bound` has the lineage of each key. Where it has none, the key is a column of the result.
    pub(super) fn collate_order(
        &mut self,
        select: &mut Node,
        mut bound: Vec<Lineage>,
        result: &Columns,
    ) -> Result<()> {
        if !bound.iter().any(Lineage::needs_order_key)
            && !result.columns.iter().any(|it| it.lineage.needs_order_key())
        {
            return Ok(());
        }
        let items = select.items("select_list").to_vec();
        for modifier in select.items_mut("modifiers").iter_mut().filter(|it| it.kind() == "ORDER_MODIFIER") {
            let mut orders = modifier.items("orders").to_vec();
            if let [all] = &orders[..]
                && all["expression"].class() == "STAR"
                && all["expression"]["expr"].is_null()
                && result.matches(&items)
            {
                orders = (1..=items.len()).map(|position| by(all, build::integer(position))).collect();
                bound.clear();
            }
            modifier["orders"] = Node::Array(Vec::new());
            for (at, order) in orders.into_iter().enumerate() {
                let item = item_named_by(&order["expression"], &items, result);
                let of_item = || Some(&result.columns.get(item?)?.lineage);
                if let Some(mut lineage) =
                    bound.get(at).or_else(of_item).filter(|it| it.needs_order_key()).cloned()
                {
                    let mut key = self.copy_of(item.map_or(&order["expression"], |item| &items[item]));
                    self.read_in_order(&mut (&mut key, &mut lineage))?;
                    modifier.push("orders", by(&order, key));
                }
                // After a key of its collation, the text itself orders the strays.
                modifier.push("orders", order);
            }
        }
        Ok(())
    }

    /// An expression for a second place in the tree. The splitter would rewrite just one of two subqueries.
    pub(super) fn copy_of(&mut self, expression: &Node) -> Node {
        expression.visit(&mut |node| {
            if let Some(scan) = node.note(TABLE_NOTE) {
                self.facts.scans[scan].needs_all_rows = Some("its subquery is a key of the query around it");
            }
        });
        build::aliased(expression.clone(), "")
    }
}

fn by(order: &Node, key: Node) -> Node {
    let mut order = order.clone();
    order["expression"] = key;
    order
}

/// `ORDER BY (a, b)` is `ORDER BY a, b`, where each key can have its collation.
pub(super) fn split_row_keys(modifier: &mut Node) {
    let parts = |order: &Node| {
        let (key, parts) = (&order["expression"], order["expression"].arguments());
        // Inside a row, nulls are greatest whichever way it is ordered.
        let nulls = if order.kind() == "DESCENDING" { "NULLS FIRST" } else { "NULLS LAST" };
        let part = |part: &&Node| {
            let mut order = by(order, (*part).clone());
            order["null_order"] = nulls.into();
            order
        };
        let is_plain_row = key.function() == "row" && parts.iter().all(|part| part.class() == "COLUMN_REF");
        if is_plain_row { parts.iter().map(part).collect() } else { vec![order.clone()] }
    };
    if modifier.kind() == "ORDER_MODIFIER" {
        modifier["orders"] = modifier.items("orders").iter().flat_map(parts).collect();
    }
}

pub(super) fn orders_by_collation(select: &Node, result: &Columns) -> bool {
    select.modifier("ORDER_MODIFIER").is_some()
        && result.columns.iter().any(|it| it.lineage.needs_order_key())
}

pub(super) fn orders_by_collated_position(select: &Node, result: &Columns) -> bool {
    let orders = select.modifier("ORDER_MODIFIER").map_or(&[][..], |modifier| modifier.items("orders"));
    orders_by_collation(select, result)
        && orders
            .iter()
            .any(|order| matches!(order["expression"].class(), "STAR" | "CONSTANT" | "POSITIONAL_REFERENCE"))
}

/// The item of a select list that a key of `GROUP BY` or `ORDER BY` gives the position or the alias of.
pub(super) fn item_named_by(key: &Node, items: &[Node], result: &Columns) -> Option<usize> {
    match key.names("column_names").as_slice() {
        [name] if key[COLUMN_NOTE].is_null() => {
            items.iter().rposition(|it| same_name(it.text("alias"), name))
        }
        _ => position(key).filter(|at| result.matches(items) && *at < items.len()),
    }
}

/// From 0, for a key that is written as `2` or `#2`.
pub(super) fn position(key: &Node) -> Option<usize> {
    match (key.class(), literal::value(key)) {
        ("CONSTANT", Some(Value::Integer(number))) => usize::try_from(number).ok()?.checked_sub(1),
        _ => key.note("index")?.checked_sub(1),
    }
}
