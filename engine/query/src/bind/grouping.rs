//! Makes `GROUP BY`, `DISTINCT` and `PARTITION BY` take the spellings of one key, or of one number, for one.
//!
//! Rows are told apart by the key's identity, and the least of its stored spellings is shown.

use itertools::Itertools;
use quern_core::{Collation, Error, ErrorCode, Result};

use super::Binder;
use super::lineage::Lineage;
use super::order::{item_named_by, orders_by_collation};
use super::scope::BoundColumns;
use crate::functions::keys::{FIRST_OF_EACH, MARKS, first_of_each};
use crate::functions::numbers;
use crate::syntax::functions::{is_aggregate, is_grouped, makes_rows};
use crate::syntax::{
    Comparator, Expr, ExprKind, FromItem, Grouping, Modifier, Operator, Role, Select, Tree, build,
    expressions_mut,
};

/// The function that gives all spellings of a value the same text.
struct Identity(String);

impl Identity {
    fn of(&self, value: Expr) -> Expr {
        build::call(&self.0, vec![build::cast(value, "VARCHAR"), build::text(MARKS[0])])
    }
}

/// A key of `GROUP BY` that has an identity.
struct Key {
    identity: Identity,
    /// Its expression, and the alias that stands for it, each as [`outline`] gives it.
    names: Vec<Expr>,
    grouped: Expr,
    shown: Expr,
}

impl Binder<'_> {
    fn identity(&mut self, key: &Lineage) -> Result<Option<Identity>> {
        if let Some(calls) = self.relate_within(&[key])? {
            return Ok(Some(Identity(calls[0].chain.function.clone())));
        } else if !matches!(key.collation, Collation::Digits(_)) || key.is_list() {
            return Ok(None);
        }
        self.functions.exact_numbers(self.workspace).map(|()| Some(Identity(numbers::ORDER.to_owned())))
    }

    /// Whether a column of the result may be rewritten here, for which a star must be spelt out.
    pub(super) fn merges_spellings(&self, select: &Select, result: &BoundColumns) -> bool {
        let has_spellings = |key: &Lineage| {
            matches!(key.collation, Collation::Digits(_))
                || !self.routes_within(key.origins.iter()).is_empty()
        };
        (is_grouped(select) || select.modifiers.distinct().is_some())
            && result.columns.iter().any(|column| has_spellings(&column.lineage))
    }

    /// For a window's partitions, and a count of distinct values.
    pub(super) fn tell_keys_apart(&mut self, call: &mut Expr, operands: &mut [Lineage]) -> Result<()> {
        let name = call.function();
        let counts_keys = (name == "count" && call.is_distinct()) || name == "approx_count_distinct";
        for ((role, value), key) in call.operands_by_role().into_iter().zip(operands) {
            if role != Role::Partition && !(role == Role::Argument && counts_keys) {
                continue;
            }
            if let Some(identity) = self.identity(key)? {
                value.wrap(|value| identity.of(value));
            } else if value.function() == "row" {
                for part in value.operands_mut().into_iter().filter(|part| part.column().is_some()) {
                    let key = self.column_reference(part);
                    self.identity(&key)?.inspect(|identity| part.wrap(|part| identity.of(part)));
                }
            }
        }
        Ok(())
    }

    /// No aggregate is distinct by one value and gathers another, so the spellings are gathered and then thinned.
    pub(super) fn list_each_key_once(&mut self, call: &mut Expr, operands: &[Lineage]) -> Result<()> {
        let name = call.function();
        let joins_texts = ["string_agg", "group_concat", "listagg"].contains(&name.as_str());
        let gathers = call.is_distinct() && (joins_texts || name == "list" || name == "array_agg");
        let Some(key) = gathers.then(|| operands.get(operands.len() - call.arguments().len())).flatten()
        else {
            return Ok(());
        };
        let Some(identity) = self.identity(key)? else { return Ok(()) };
        self.workspace.register(first_of_each())?;
        let separator = call.arguments().get(1).map_or(build::text(","), |it| (*it).clone());
        call.redirect("list", |arguments| arguments.truncate(1));
        let identities = build::list_transform(self.copy_of(call), |spelling| identity.of(spelling));
        call.wrap(|spellings| build::call(FIRST_OF_EACH, vec![spellings, identities]));
        if joins_texts {
            call.wrap(|texts| {
                build::call("list_aggregate", vec![texts, build::text("string_agg"), separator])
            });
        }
        Ok(())
    }

    pub(super) fn group_by_identity(
        &mut self,
        select: &mut Select,
        mut groups: Vec<Lineage>,
        result: &mut BoundColumns,
    ) -> Result<()> {
        let items = select.select_list.clone();
        let mut written = select.group_expressions.clone();
        let is_all = select.groups_by_all() && result.matches(&items);
        for at in (0..items.len()).filter(|at| is_all && !items[*at].contains(&is_aggregate)) {
            written.push(build::integer(at + 1));
            groups.push(result.columns[at].lineage.clone());
        }
        let mut keys = Vec::new();
        for (written, group) in written.iter_mut().zip(&groups) {
            let Some(identity) = self.identity(group)? else { continue };
            let item = item_named_by(written, &items, result).map(|at| &items[at]);
            if item.unwrap_or(written).contains(&makes_rows)
                || (item.is_none() && written.literal().is_some())
            {
                return Err(cannot_merge("GROUP BY"));
            }
            let value = self.copy_of(item.unwrap_or(written));
            *written = identity.of(value.clone());
            let mut shown = build::call("min", vec![value.clone()]);
            if select.group_sets.len() > 1 {
                let is_left_out = build::operator(Operator::GroupingFunction, vec![written.clone()]);
                let is_there = build::equal(is_left_out, build::integer(0));
                shown = build::call("if", vec![is_there, shown, build::null()]);
            }
            let aliases =
                items.iter().filter(|item| outline(item) == outline(&value)).map(|item| &item.alias);
            let names =
                aliases.map(|alias| outline(&build::column(&[alias]))).chain([outline(&value)]).collect();
            keys.push(Key { identity, names, grouped: written.clone(), shown });
        }
        // `GROUP BY ALL` does not allow the keys that a collation adds to the order.
        let has_collated_order = is_all && !written.is_empty() && orders_by_collation(select, result);
        if keys.is_empty() && !has_collated_order {
            return Ok(());
        }
        select.select_list.iter_mut().for_each(Expr::keep_name);
        let named = select.select_list.clone();
        select.late_expressions_mut().for_each(|expression| respell(expression, &keys, false));
        let is_changed = |at: usize| select.select_list[at] != named[at];
        // An item that now holds an aggregate cannot stand for another key.
        for other in &mut written {
            if let Some(at) = item_named_by(other, &items, result).filter(|at| is_changed(*at)) {
                *other = self.copy_of(&items[at]);
            }
        }
        let knows_places = result.matches(&items);
        for (at, column) in result.columns.iter_mut().enumerate() {
            column.lineage.is_respelt |= !knows_places || is_changed(at);
        }
        if is_all {
            select.group_sets = vec![(0..written.len()).collect()];
            select.aggregate_handling = Grouping::AsListed;
        }
        select.group_expressions = written;
        Ok(())
    }

    /// `targets` are those of `DISTINCT ON`.
    pub(super) fn distinct_by_identity(
        &mut self,
        select: &mut Select,
        targets: &[Lineage],
        result: &mut BoundColumns,
    ) -> Result<()> {
        let on =
            select.modifiers.list.iter_mut().find(|modifier| matches!(modifier, Modifier::Distinct { .. }));
        let Some(on) = on else { return Ok(()) };
        let items = select.select_list.clone();
        for (target, key) in expressions_mut(on).zip(targets) {
            if let Some(identity) = self.identity(key)? {
                let value = item_named_by(target, &items, result).map_or(&*target, |at| &items[at]);
                *target = identity.of(self.copy_of(value));
            }
        }
        if targets.is_empty() && result.is_open {
            self.lose_starred_links(&items)?;
        }
        for at in (0..result.columns.len()).filter(|_| targets.is_empty()) {
            let Some(identity) = self.identity(&result.columns[at].lineage)? else { continue };
            if !result.matches(&items) || items[at].contains(&|node| node.is_window() || makes_rows(node)) {
                return Err(cannot_merge("DISTINCT"));
            }
            let (value, item) = (self.copy_of(&items[at]), &mut select.select_list[at]);
            let least = self.workspace.expression("min(0) OVER (PARTITION BY 0)")?;
            item.keep_name();
            item.replace_with(least.over([identity.of(value.clone()), value]));
            if let ExprKind::Window(window) = &mut item.kind {
                window.picks_spelling = true;
            }
            let orders = select.modifiers.orders_mut().flatten();
            for order in orders.filter(|order| outline(&order.expression) == outline(&items[at])) {
                order.expression = build::integer(at + 1);
            }
            // Which spelling is least depends on the rows that a filter on another column would leave.
            for (other, column) in result.columns.iter_mut().enumerate() {
                column.lineage.is_respelt |= other == at;
                column.lineage.blocks_filters |= other != at;
            }
        }
        Ok(())
    }
}

fn cannot_merge(clause: &str) -> Error {
    Error::new(
        ErrorCode::Unsupported,
        format!("this {clause} cannot take the spellings of a linked key for one"),
    )
    .with_hint(
        "compute the key in a subquery and name its columns, or write raw(column) to keep spellings apart",
    )
}

/// Equal for two ways of writing one expression.
fn outline(expression: &Expr) -> Expr {
    let mut outline = expression.clone();
    outline.visit_mut(|node: &mut Expr| {
        (node.alias, node.condition) = Default::default();
        match &mut node.kind {
            ExprKind::ColumnRef(column) => {
                let written = column.target.is_none().then(|| column.column_names.join(".").to_lowercase());
                (column.column_names, column.stored) = (Vec::from_iter(written), None);
            }
            ExprKind::Function(call) => call.sum = None,
            _ => {}
        }
    });
    outline.visit_mut(|select: &mut Select| select.id = None);
    outline.visit_mut(|item: &mut FromItem| (item.alias, item.relation) = Default::default());
    outline
}

/// Puts each key's shown spelling in its place, wherever a whole group is meant and not its rows.
fn respell(node: &mut Expr, keys: &[Key], is_in_subquery: bool) {
    let key_of = |node: &Expr| {
        let outline = outline(node);
        keys.iter().find(|key| key.names.contains(&outline))
    };
    if let Some(key) = key_of(node) {
        return node.replace_with(key.shown.clone());
    } else if is_aggregate(node) && !is_in_subquery {
        return;
    } else if node.operator() == Some(Operator::GroupingFunction) {
        for operand in node.operands_mut() {
            key_of(operand).inspect(|key| operand.replace_with(key.grouped.clone()));
        }
        return;
    }
    // Any spelling names the group.
    let is_equality = matches!(node.operator(), Some(Operator::In | Operator::NotIn))
        || matches!(
            node.kind,
            ExprKind::Comparison { comparator: Comparator::Equal | Comparator::NotEqual, .. }
        );
    let tested = node.operands().into_iter().filter(|operand| operand.literal().is_none()).exactly_one().ok();
    if let Some(key) = tested.filter(|_| is_equality).and_then(key_of) {
        node.operands_mut().into_iter().for_each(|operand| operand.wrap(|value| key.identity.of(value)));
    }
    if let ExprKind::Subquery(inner) = &mut node.kind {
        expressions_mut(&mut inner.subquery).for_each(|expression| respell(expression, keys, true));
    }
    node.operands_mut().into_iter().for_each(|operand| respell(operand, keys, is_in_subquery));
}
