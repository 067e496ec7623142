//! Makes `ORDER BY` follow each key's collation.

use quern_core::Result;

use super::Binder;
use super::lineage::Lineage;
use super::scope::BoundColumns;
use crate::syntax::{
    Direction, Expr, ExprKind, FromItem, Nulls, Order, Select, Tree, build, literal, same_name,
};

impl Binder<'_> {
    /// `bound` has the lineage of each key. Where it has none, the key is a column of the result.
    pub(super) fn collate_order(
        &mut self,
        select: &mut Select,
        mut bound: Vec<Lineage>,
        result: &BoundColumns,
    ) -> Result<()> {
        if !bound.iter().any(Lineage::needs_order_key)
            && !result.columns.iter().any(|it| it.lineage.needs_order_key())
        {
            return Ok(());
        }
        let items = &select.select_list;
        for collated in select.modifiers.orders_mut() {
            let mut orders = std::mem::take(collated);
            if let [all] = &orders[..]
                && is_all(&all.expression)
                && result.matches(items)
            {
                orders =
                    (1..=items.len()).map(|at| Order { expression: build::integer(at), ..*all }).collect();
                bound.clear();
            }
            for (at, order) in orders.into_iter().enumerate() {
                let item = item_named_by(&order.expression, items, result);
                let of_item = || Some(&result.columns.get(item?)?.lineage);
                if let Some(mut lineage) =
                    bound.get(at).or_else(of_item).filter(|it| it.needs_order_key()).cloned()
                {
                    let mut key = self.copy_of(item.map_or(&order.expression, |item| &items[item]));
                    self.read_in_order(&mut (&mut key, &mut lineage))?;
                    collated.push(Order { expression: key, ..order });
                }
                // After a key of its collation, the text itself orders the strays.
                collated.push(order);
            }
        }
        Ok(())
    }

    /// An expression for a second place in the tree. The splitter would rewrite just one of two subqueries.
    pub(super) fn copy_of(&mut self, expression: &Expr) -> Expr {
        for scan in expression.nodes().filter_map(FromItem::scan) {
            self.facts.scans[scan].needs_all_rows = Some("its subquery is a key of the query around it");
        }
        build::aliased(expression.clone(), "")
    }
}

/// Whether a key is the `ALL` of `ORDER BY ALL`.
pub(super) fn is_all(key: &Expr) -> bool {
    key.star().is_some_and(|star| star.expr.is_none())
}

/// `ORDER BY (a, b)` is `ORDER BY a, b`, where each key can have its collation.
pub(super) fn split_row_keys(orders: &mut Vec<Order>) {
    for order in std::mem::take(orders) {
        let parts = order.expression.arguments();
        if order.expression.function() != "row" || parts.iter().any(|part| part.column().is_none()) {
            orders.push(order);
            continue;
        }
        // Inside a row, nulls are greatest whichever way it is ordered.
        let null_order = if order.direction == Direction::Descending { Nulls::First } else { Nulls::Last };
        orders.extend(parts.into_iter().map(|part| Order { expression: part.clone(), null_order, ..order }));
    }
}

pub(super) fn orders_by_collation(select: &Select, result: &BoundColumns) -> bool {
    !select.modifiers.orders().is_empty() && result.columns.iter().any(|it| it.lineage.needs_order_key())
}

pub(super) fn orders_by_collated_position(select: &Select, result: &BoundColumns) -> bool {
    let is_position = |key: &Expr| {
        matches!(
            key.kind,
            ExprKind::Star(_) | ExprKind::Constant { .. } | ExprKind::PositionalReference { .. }
        )
    };
    orders_by_collation(select, result)
        && select.modifiers.orders().iter().any(|order| is_position(&order.expression))
}

/// The item of a select list that a key of `GROUP BY` or `ORDER BY` gives the position or the alias of.
pub(super) fn item_named_by(key: &Expr, items: &[Expr], result: &BoundColumns) -> Option<usize> {
    match key.column_names() {
        [name] if key.column().is_some_and(|column| column.target.is_none()) => {
            items.iter().rposition(|it| same_name(&it.alias, name))
        }
        _ => position(key).filter(|at| result.matches(items) && *at < items.len()),
    }
}

/// From 0, for a key that is written as `2` or `#2`.
pub(super) fn position(key: &Expr) -> Option<usize> {
    match key.kind {
        ExprKind::PositionalReference { index } => index.checked_sub(1),
        _ => literal::position(key),
    }
}
