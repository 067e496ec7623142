//! Binds one `SELECT`.

use quern_core::{DataType, Result};

use super::facts::{SELECT_NOTE, Select};
use super::lineage::{Lineage, MOST_ROW_PATHS, Origin};
use super::order::{orders_by_collated_position, position, split_row_keys};
use super::scope::{Column, Columns, Scope};
use super::{Binder, Names, Place};
use crate::syntax::functions::{computes, is_aggregate, is_grouped, is_window, makes_rows};
use crate::syntax::{Node, Syntax, same_name};

impl Binder<'_> {
    pub(super) fn enter_select(&mut self) -> usize {
        let select = self.facts.selects.len();
        self.facts.selects.push(Select::default());
        self.scopes.push(Scope { select, ..Scope::default() });
        select
    }

    pub(super) fn select(&mut self, select: &mut Node, names: Names) -> Result<Columns> {
        let id = self.enter_select();
        select[SELECT_NOTE] = id.into();
        self.table(&mut select["from_table"])?;
        if !select["sample"].is_null() {
            self.keep_all_rows(0..self.relations().len(), "the query is sampled");
        }
        let relations: Vec<usize> = self.relations().iter().map(|relation| relation.id).collect();
        self.facts.selects[id].relations.clone_from(&relations);

        let mut result = self.select_list(select, names)?;
        if !select["where_clause"].is_null() {
            self.condition(&mut select["where_clause"], &relations)?;
        }
        let mut groups = Vec::new();
        for key in select.items_mut("group_expressions") {
            groups.push(self.output_or_expression(key, &result, false)?);
        }
        for clause in ["having", "qualify"] {
            if !select[clause].is_null() {
                let place = Place { in_filter: true, ..Place::default() };
                self.within(place, |binder| binder.expression(&mut select[clause]))?;
            }
        }
        select.items_mut("modifiers").iter_mut().for_each(split_row_keys);
        let (mut orders, mut targets) = (Vec::new(), Vec::new());
        for (clause, key) in select.items_mut("modifiers").iter_mut().flat_map(Syntax::keyed_operands_mut) {
            let lineage = self.output_or_expression(key, &result, true)?;
            match clause {
                "orders" => orders.push(lineage),
                "distinct_on_targets" => targets.push(lineage),
                _ => {}
            }
        }
        self.shape(select, &groups, &mut result);
        let needs_items =
            self.merges_spellings(select, &result) || orders_by_collated_position(select, &result);
        self.spell_out_stars(select, needs_items)?;
        self.collate_order(select, orders, &result)?;
        self.group_by_identity(select, groups, &mut result)?;
        self.distinct_by_identity(select, &targets, &mut result)?;
        self.scopes.pop();
        Ok(result)
    }

    fn select_list(&mut self, select: &mut Node, names: Names) -> Result<Columns> {
        let mut result = Columns::default();
        for item in select.items_mut("select_list") {
            if item.class() == "STAR" {
                self.star(item, &mut result)?;
                continue;
            }
            let spreads = item.contains(&|node| node.class() == "STAR") || is_struct_unnest(item);
            let alias = item.text("alias").to_owned();
            let was_column = item.class() == "COLUMN_REF";
            let mut name = match item.names("column_names").pop() {
                _ if !alias.is_empty() || spreads => alias.clone(),
                Some(last) => last,
                // Rewriting must not change what the column is called.
                None if names == Names::Seen => self.workspace.render_expression(item)?,
                None => String::new(),
            };
            let lineage = self.expression(item)?;
            if was_column && alias.is_empty() && item.class() == "COLUMN_REF" {
                name = item.names("column_names").pop().unwrap_or(name);
            } else if !spreads && !makes_rows(item) {
                item["alias"] = name.clone().into();
            }
            result.is_open |=
                spreads || (makes_rows(item) && lineage.origins.iter().any(|it| self.is_document(it)));
            if let Some(scope) = self.scopes.last_mut().filter(|_| !alias.is_empty()) {
                scope.aliases.push((alias, lineage.clone()));
            }
            if is_recursive_unnest(item) && matches!(lineage.data_type, Some(DataType::Struct(_))) {
                spread(name, lineage, &mut result.columns);
            } else {
                result.columns.push(Column { name, lineage, ..Column::default() });
            }
        }
        Ok(result)
    }

    /// Binds a key of `GROUP BY` or `ORDER BY`, which may name or number a column of the result.
    fn output_or_expression(
        &mut self,
        key: &mut Node,
        result: &Columns,
        prefers_output: bool,
    ) -> Result<Lineage> {
        if key.class() == "STAR" && key["expr"].is_null() {
            return Ok(Lineage::default());
        }
        let named = || match key.names("column_names").as_slice() {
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
    fn shape(&mut self, select: &Node, groups: &[Lineage], result: &mut Columns) {
        let distinct = select.modifier("DISTINCT_MODIFIER");
        let is_plain_distinct = distinct.is_some_and(|it| it.items("distinct_on_targets").is_empty());
        let grouped = is_grouped(select);
        let has_one_grouping = select.items("group_sets").len() <= 1;
        let picks_rows = select.items("modifiers").iter().any(|it| it.kind().starts_with("LIMIT"))
            || (distinct.is_some() && !is_plain_distinct)
            || !select["qualify"].is_null()
            || computes(select, &is_window);

        if grouped || !select.items("modifiers").is_empty() {
            self.read_all(&result.columns);
        }

        result.unique_keys = if result.is_open {
            Vec::new()
        } else if is_plain_distinct {
            vec![(0..result.columns.len()).collect()]
        } else if grouped && has_one_grouping && !computes(select, &makes_rows) {
            grouping_key(select, groups, result).into_iter().collect()
        } else {
            Vec::new()
        };
        for column in &mut result.columns {
            // A filter on an outer query's column, passed on here, must not reach that query's table.
            let is_outer = column.lineage.rows.iter().any(|path| Some(path[0].0) != select.note(SELECT_NOTE));
            column.lineage.blocks_filters |= picks_rows || !has_one_grouping || is_outer;
            column.lineage.column = None;
            column.lineage.rows.truncate(MOST_ROW_PATHS + 1);
            if grouped || distinct.is_some() || !select["qualify"].is_null() {
                column.lineage.rows.clear();
            }
        }
    }
}

/// The result's columns that hold the grouping keys, if all are there.
fn grouping_key(select: &Node, groups: &[Lineage], result: &Columns) -> Option<Vec<usize>> {
    let items = select.items("select_list");
    if select.text("aggregate_handling") == "FORCE_AGGREGATES" {
        let keys = (0..items.len()).filter(|at| !items[*at].contains(&is_aggregate));
        return (items.len() == result.columns.len()).then(|| keys.collect());
    }
    let holding = |key: &Lineage| {
        result.columns.iter().position(|it| key.column.is_some() && it.lineage.column == key.column)
    };
    groups.iter().map(holding).collect()
}

/// With `recursive` or `max_depth`, `unnest` spreads documents over several columns.
fn is_struct_unnest(item: &Node) -> bool {
    item.function() == "unnest" && item.arguments().len() > 1
}

fn is_recursive_unnest(item: &Node) -> bool {
    matches!(item.items("arguments"), [_, option] if same_name(option.text("name"), "recursive") || same_name(option["expression"].text("alias"), "recursive"))
        && item.function() == "unnest"
}

/// A column for each innermost field of a document.
fn spread(name: String, lineage: Lineage, columns: &mut Vec<Column>) {
    match &lineage.data_type {
        Some(DataType::Struct(fields)) => {
            fields
                .iter()
                .for_each(|(field, _)| spread(field.clone(), lineage.clone().within(field), columns));
        }
        _ => columns.push(Column { name, lineage, ..Column::default() }),
    }
}
