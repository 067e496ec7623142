//! Binds one `SELECT`.

use quern_core::{DataType, Result};

use super::facts::SelectFacts;
use super::lineage::{Lineage, MOST_ROW_PATHS, Origin};
use super::order::{is_all, orders_by_collated_position, position, split_row_keys};
use super::scope::{BoundColumn, BoundColumns, Scope};
use super::{Binder, Names, Place};
use crate::syntax::functions::{is_aggregate, is_grouped, makes_rows};
use crate::syntax::{Expr, ExprKind, Modifier, Select, expressions_mut, same_name};

impl Binder<'_> {
    pub(super) fn enter_select(&mut self) -> usize {
        let select = self.facts.selects.len();
        self.facts.selects.push(SelectFacts::default());
        self.scopes.push(Scope { select, ..Scope::default() });
        select
    }

    pub(super) fn select(&mut self, select: &mut Select, names: Names) -> Result<BoundColumns> {
        let id = self.enter_select();
        select.id = Some(id);
        self.table(&mut select.from_table)?;
        if select.sample.is_some() {
            self.keep_all_rows(0..self.relations().len(), "the query is sampled");
        }
        let relations: Vec<usize> = self.relations().iter().map(|relation| relation.id).collect();
        self.facts.selects[id].relations.clone_from(&relations);

        let mut result = self.select_list(select, names)?;
        if let Some(condition) = &mut select.where_clause {
            self.condition(condition, &relations)?;
        }
        let mut groups = Vec::new();
        for key in &mut select.group_expressions {
            groups.push(self.output_or_expression(key, &result, false)?);
        }
        for clause in select.having.iter_mut().chain(&mut select.qualify) {
            self.within(Place { in_filter: true, ..Place::default() }, |binder| binder.expression(clause))?;
        }
        select.modifiers.orders_mut().for_each(split_row_keys);
        let (mut orders, mut targets) = (Vec::new(), Vec::new());
        for modifier in &mut select.modifiers.list {
            let keys = expressions_mut(modifier).map(|key| self.output_or_expression(key, &result, true));
            let keys = keys.collect::<Result<Vec<_>>>()?;
            match modifier {
                Modifier::Order { .. } => orders.extend(keys),
                Modifier::Distinct { .. } => targets.extend(keys),
                Modifier::Limit { .. } => {}
            }
        }
        self.settle_columns(select, &groups, &mut result);
        let needs_items =
            self.merges_spellings(select, &result) || orders_by_collated_position(select, &result);
        self.spell_out_stars(select, needs_items)?;
        self.collate_order(select, orders, &result)?;
        self.group_by_identity(select, groups, &mut result)?;
        self.distinct_by_identity(select, &targets, &mut result)?;
        self.scopes.pop();
        Ok(result)
    }

    fn select_list(&mut self, select: &mut Select, names: Names) -> Result<BoundColumns> {
        let mut result = BoundColumns::default();
        for item in &mut select.select_list {
            if let ExprKind::Star(star) = &mut item.kind {
                self.star(star, &mut result)?;
                continue;
            }
            let spreads = item.contains(&Expr::is_star) || is_struct_unnest(item);
            let (alias, was_column) = (item.alias.clone(), item.column().is_some());
            let mut name = match item.column_names().last() {
                _ if !alias.is_empty() || spreads => alias.clone(),
                Some(last) => last.clone(),
                // Rewriting must not change what the column is called.
                None if names == Names::Seen => self.workspace.render_expression(item)?,
                None => String::new(),
            };
            let lineage = self.expression(item)?;
            if let Some(own) = item.column_names().last().filter(|_| was_column && alias.is_empty()) {
                name.clone_from(own);
            } else if !spreads && !makes_rows(item) {
                item.alias.clone_from(&name);
            }
            result.is_open |=
                spreads || (makes_rows(item) && lineage.origins.iter().any(|it| self.is_document(it)));
            if let Some(scope) = self.scopes.last_mut().filter(|_| !alias.is_empty()) {
                scope.aliases.push((alias, lineage.clone()));
            }
            if is_recursive_unnest(item) && matches!(lineage.data_type, Some(DataType::Struct(_))) {
                spread(name, lineage, &mut result.columns);
            } else {
                result.columns.push(BoundColumn { name, lineage, ..BoundColumn::default() });
            }
        }
        Ok(result)
    }

    /// Binds a key of `GROUP BY` or `ORDER BY`, which may name or number a column of the result.
    fn output_or_expression(
        &mut self,
        key: &mut Expr,
        result: &BoundColumns,
        prefers_output: bool,
    ) -> Result<Lineage> {
        if is_all(key) {
            return Ok(Lineage::default());
        }
        let named = || match key.column_names() {
            [name] if prefers_output => self.scopes.last()?.alias(name).cloned(),
            _ => None,
        };
        let numbered = || Some(result.columns.get(position(key)?)?.lineage.clone());
        match numbered().or_else(named) {
            Some(lineage) => Ok(lineage),
            None => self.expression(key),
        }
    }

    fn is_document(&self, origin: &Origin) -> bool {
        matches!(self.facts.field(origin).column.data_type, DataType::Struct(_))
    }

    /// Settles what the readers of this `SELECT` may conclude about its columns.
    fn settle_columns(&mut self, select: &Select, groups: &[Lineage], result: &mut BoundColumns) {
        let distinct = select.modifiers.distinct();
        let is_plain_distinct = distinct.is_some_and(<[_]>::is_empty);
        let grouped = is_grouped(select);
        let has_one_grouping = select.group_sets.len() <= 1;
        let picks_rows = select.modifiers.is_limited()
            || (distinct.is_some() && !is_plain_distinct)
            || select.qualify.is_some()
            || select.computes(&Expr::is_window);

        if grouped || !select.modifiers.list.is_empty() {
            self.facts.read(&result.columns);
        }

        result.unique_keys = if result.is_open {
            Vec::new()
        } else if is_plain_distinct {
            vec![(0..result.columns.len()).collect()]
        } else if grouped && has_one_grouping && !select.computes(&makes_rows) {
            grouping_key(select, groups, result).into_iter().collect()
        } else {
            Vec::new()
        };
        for column in &mut result.columns {
            // A filter on an outer query's column, passed on here, must not reach that query's table.
            let is_outer = column.lineage.rows.iter().any(|path| Some(path[0].0) != select.id);
            column.lineage.blocks_filters |= picks_rows || !has_one_grouping || is_outer;
            column.lineage.column = None;
            column.lineage.rows.truncate(MOST_ROW_PATHS + 1);
            if grouped || distinct.is_some() || select.qualify.is_some() {
                column.lineage.rows.clear();
            }
        }
    }
}

/// The result's columns that hold the grouping keys, if all are there.
fn grouping_key(select: &Select, groups: &[Lineage], result: &BoundColumns) -> Option<Vec<usize>> {
    let items = &select.select_list;
    if select.groups_by_all() {
        let keys = (0..items.len()).filter(|at| !items[*at].contains(&is_aggregate));
        return (items.len() == result.columns.len()).then(|| keys.collect());
    }
    let holding = |key: &Lineage| {
        result.columns.iter().position(|it| key.column.is_some() && it.lineage.column == key.column)
    };
    groups.iter().map(holding).collect()
}

/// With `recursive` or `max_depth`, `unnest` spreads documents over several columns.
fn is_struct_unnest(item: &Expr) -> bool {
    item.function() == "unnest" && item.arguments().len() > 1
}

fn is_recursive_unnest(item: &Expr) -> bool {
    let Some((_, [_, option], _)) = item.signature().filter(|_| item.function() == "unnest") else {
        return false;
    };
    same_name(&option.name, "recursive") || same_name(&option.expression.alias, "recursive")
}

/// A column for each innermost field of a document.
fn spread(name: String, lineage: Lineage, columns: &mut Vec<BoundColumn>) {
    match &lineage.data_type {
        Some(DataType::Struct(fields)) => {
            for (field, _) in fields {
                spread(field.clone(), lineage.clone().within(field), columns);
            }
        }
        _ => columns.push(BoundColumn { name, lineage, ..BoundColumn::default() }),
    }
}
