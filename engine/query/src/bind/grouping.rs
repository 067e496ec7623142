//! Makes `GROUP BY`, `DISTINCT` and `PARTITION BY` take the spellings of one key, or of one number, for one.
//!
//! Rows are told apart by the key's identity, and the least of its stored spellings is shown.

use itertools::Itertools;
use quern_core::{Collation, Error, ErrorCode, Result};

use super::Binder;
use super::facts::{COLUMN_NOTE, SPELLING_NOTE};
use super::lineage::Lineage;
use super::order::{item_named_by, orders_by_collation};
use super::scope::Columns;
use crate::functions::keys::{FIRST_OF_EACH, MARKS};
use crate::functions::numbers;
use crate::syntax::functions::{is_aggregate, is_grouped, is_window, makes_rows};
use crate::syntax::{Node, Syntax, build};

/// The function that gives all spellings of a value the same text.
struct Identity(String);

impl Identity {
    fn of(&self, value: Node) -> Node {
        build::call(&self.0, vec![build::cast(value, "VARCHAR"), build::text(MARKS[0])])
    }
}

/// A key of `GROUP BY` that has an identity.
struct Key {
    identity: Identity,
    /// Its expression, and the alias that stands for it, each as [`outline`] gives it.
    names: Vec<Node>,
    grouped: Node,
    shown: Node,
}

impl Binder<'_> {
    fn identity(&mut self, key: &Lineage) -> Result<Option<Identity>> {
        if let Some(calls) = self.relate_within(&[key])? {
            return Ok(Some(Identity(calls.0[0].chain.function.clone())));
        } else if !matches!(key.collation, Collation::Digits(_)) || key.is_list() {
            return Ok(None);
        }
        self.functions.exact_numbers(self.workspace).map(|()| Some(Identity(numbers::ORDER.to_owned())))
    }

    /// Whether a column of the result may be rewritten here, for which a star must be spelt out.
    pub(super) fn merges_spellings(&self, select: &Node, result: &Columns) -> bool {
        let has_spellings = |key: &Lineage| {
            matches!(key.collation, Collation::Digits(_))
                || !self.routes_within(key.origins.iter()).is_empty()
        };
        (is_grouped(select) || select.modifier("DISTINCT_MODIFIER").is_some())
            && result.columns.iter().any(|column| has_spellings(&column.lineage))
    }

    /// For a window's partitions, and a count of distinct values.
    pub(super) fn tell_keys_apart(&mut self, call: &mut Node, operands: &mut [Lineage]) -> Result<()> {
        let name = call.function();
        let counts_keys = (name == "count" && call["distinct"] == true) || name == "approx_count_distinct";
        for ((clause, value), key) in call.keyed_operands_mut().into_iter().zip(operands) {
            if clause != "partitions" && !(clause == "arguments" && counts_keys) {
                continue;
            }
            if let Some(identity) = self.identity(key)? {
                value.wrap(|value| identity.of(value));
            } else if value.function() == "row" {
                for part in value.operands_mut().into_iter().filter(|part| part.class() == "COLUMN_REF") {
                    let key = self.column_reference(part);
                    self.identity(&key)?.inspect(|identity| part.wrap(|part| identity.of(part)));
                }
            }
        }
        Ok(())
    }

    /// No aggregate is distinct by one value and gathers another, so the spellings are gathered and then thinned.
    pub(super) fn list_each_key_once(&mut self, call: &mut Node, operands: &[Lineage]) -> Result<()> {
        let name = call.function();
        let joins_texts = ["string_agg", "group_concat", "listagg"].contains(&name.as_str());
        let gathers = call["distinct"] == true && (joins_texts || name == "list" || name == "array_agg");
        let Some(key) = gathers.then(|| operands.get(operands.len() - call.arguments().len())).flatten()
        else {
            return Ok(());
        };
        let Some(identity) = self.identity(key)? else { return Ok(()) };
        self.functions.first_of_each(self.workspace)?;
        let separator = call.arguments().get(1).map_or(build::text(","), |it| (*it).clone());
        call["arguments"] = vec![call["arguments"][0].take()].into();
        call["function_name"] = "list".into();
        let identify = build::lambda("quern_item", identity.of(build::column(&["quern_item"])));
        let identities = build::call("list_transform", vec![self.copy_of(call), identify]);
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
        select: &mut Node,
        mut groups: Vec<Lineage>,
        result: &mut Columns,
    ) -> Result<()> {
        let items = select.items("select_list").to_vec();
        let mut written = select.items("group_expressions").to_vec();
        let is_all = select.text("aggregate_handling") == "FORCE_AGGREGATES" && result.matches(&items);
        for at in (0..items.len()).filter(|at| is_all && !items[*at].contains(&is_aggregate)) {
            written.push(build::integer(at + 1));
            groups.push(result.columns[at].lineage.clone());
        }
        let mut keys = Vec::new();
        for (written, group) in written.iter_mut().zip(&groups) {
            let Some(identity) = self.identity(group)? else { continue };
            let item = item_named_by(written, &items, result).map(|at| &items[at]);
            if item.unwrap_or(written).contains(&makes_rows)
                || (item.is_none() && written.class() == "CONSTANT")
            {
                return Err(cannot_merge("GROUP BY"));
            }
            let value = self.copy_of(item.unwrap_or(written));
            *written = identity.of(value.clone());
            let mut shown = build::call("min", vec![value.clone()]);
            if select.items("group_sets").len() > 1 {
                let is_left_out = build::operator("GROUPING_FUNCTION", vec![written.clone()]);
                let is_there = build::compare(is_left_out, "COMPARE_EQUAL", build::integer(0));
                shown = build::call("if", vec![is_there, shown, build::null()]);
            }
            let aliases =
                items.iter().filter(|item| outline(item) == outline(&value)).map(|item| item.text("alias"));
            let names =
                aliases.map(|alias| outline(&build::column(&[alias]))).chain([outline(&value)]).collect();
            keys.push(Key { identity, names, grouped: written.clone(), shown });
        }
        // `GROUP BY ALL` does not allow the keys that a collation adds to the order.
        let has_collated_order = is_all && !written.is_empty() && orders_by_collation(select, result);
        if keys.is_empty() && !has_collated_order {
            return Ok(());
        }
        select.items_mut("select_list").iter_mut().for_each(keep_name);
        let named = select["select_list"].clone();
        for clause in ["select_list", "having", "qualify", "modifiers"] {
            respell(&mut select[clause], &keys, false);
        }
        let is_changed = |at: usize| select["select_list"][at] != named[at];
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
            select["group_sets"] = serde_json::json!([(0..written.len()).collect_vec()]);
            select["aggregate_handling"] = "STANDARD_HANDLING".into();
        }
        select["group_expressions"] = written.into();
        Ok(())
    }

    /// `targets` are those of `DISTINCT ON`.
    pub(super) fn distinct_by_identity(
        &mut self,
        select: &mut Node,
        targets: &[Lineage],
        result: &mut Columns,
    ) -> Result<()> {
        let Some(distinct) = select.items("modifiers").iter().position(|it| it.kind() == "DISTINCT_MODIFIER")
        else {
            return Ok(());
        };
        let items = select.items("select_list").to_vec();
        for (target, key) in
            select["modifiers"][distinct].items_mut("distinct_on_targets").iter_mut().zip(targets)
        {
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
            if !result.matches(&items) || items[at].contains(&|node| is_window(node) || makes_rows(node)) {
                return Err(cannot_merge("DISTINCT"));
            }
            let mut least =
                self.workspace.template("SELECT min(0) OVER (PARTITION BY 0)")?["select_list"][0].take();
            least["partitions"][0] = identity.of(self.copy_of(&items[at]));
            least["arguments"][0]["expression"] = self.copy_of(&items[at]);
            least[SPELLING_NOTE] = true.into();
            keep_name(&mut select["select_list"][at]);
            select["select_list"][at].replace_with(least);
            let orders =
                select.items_mut("modifiers").iter_mut().flat_map(|modifier| modifier.items_mut("orders"));
            for order in orders.filter(|order| outline(&order["expression"]) == outline(&items[at])) {
                order["expression"] = build::integer(at + 1);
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

/// A bare column gives its name to the result, which it no longer can once it is rewritten.
fn keep_name(item: &mut Node) {
    if let Some(name) = item.names("column_names").pop().filter(|_| item.text("alias").is_empty()) {
        item["alias"] = name.into();
    }
}

/// Equal for two ways of writing one expression.
fn outline(expression: &Node) -> Node {
    let mut outline = expression.clone();
    outline.visit_mut(&mut |node| {
        if node.class() == "COLUMN_REF" {
            let written = || node.names("column_names").join(".").to_lowercase().into();
            *node = Some(node[COLUMN_NOTE].clone()).filter(|note| !note.is_null()).unwrap_or_else(written);
        } else if let Some(fields) = node.as_object_mut() {
            fields.retain(|key, _| {
                key != "alias" && !key.starts_with("query_location") && !key.starts_with("quern_")
            });
        }
    });
    outline
}

/// Puts each key's shown spelling in its place, wherever a whole group is meant and not its rows.
fn respell(node: &mut Node, keys: &[Key], is_in_subquery: bool) {
    let key_of = |node: &Node| {
        let outline = (!node.class().is_empty()).then(|| outline(node))?;
        keys.iter().find(|key| key.names.contains(&outline))
    };
    if let Some(key) = key_of(node) {
        return node.replace_with(key.shown.clone());
    } else if is_aggregate(node) && !is_in_subquery {
        return;
    } else if node.kind() == "GROUPING_FUNCTION" {
        for operand in node.operands_mut() {
            key_of(operand).inspect(|key| operand.replace_with(key.grouped.clone()));
        }
        return;
    }
    // Any spelling names the group.
    let is_equality =
        matches!(node.kind(), "COMPARE_EQUAL" | "COMPARE_NOTEQUAL" | "COMPARE_IN" | "COMPARE_NOT_IN");
    let tested =
        node.operands().into_iter().filter(|operand| operand.class() != "CONSTANT").exactly_one().ok();
    if let Some(key) = tested.filter(|_| is_equality).and_then(key_of) {
        node.operands_mut().into_iter().for_each(|operand| operand.wrap(|value| key.identity.of(value)));
    }
    let is_in_subquery = is_in_subquery || node.kind() == "SELECT_NODE";
    match node {
        Node::Array(items) => items.iter_mut().for_each(|item| respell(item, keys, is_in_subquery)),
        Node::Object(fields) => fields.values_mut().for_each(|child| respell(child, keys, is_in_subquery)),
        _ => {}
    }
}
