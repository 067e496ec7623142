//! Hands a store the joins of a `SELECT` whose tables are all its own.
//!
//! The joined tables become one table reference, which the other passes treat like any other.

use std::sync::Arc;

use itertools::Itertools;
use quern_dataset::{Column, Table};
use quern_sources::{Join, Support};

use super::{is_inspected, plain_column};
use crate::bind::facts::{Facts, RelationFacts, Sum, TableUse};
use crate::bind::grain::may_repeat_rows;
use crate::bind::input::{Field, Input};
use crate::bind::view_name;
use crate::syntax::{
    ColumnName, Comparator, Expr, ExprKind, FromItem, JoinType, Pairing, QueryNode, Select, StoredField,
    Tree, build, same_name,
};

pub(super) fn push(tree: &mut QueryNode, facts: &mut Facts) {
    tree.visit_mut(|node: &mut Select| {
        let Some(select) = node.id.filter(|_| node.from_table.join().is_some()) else { return };
        let mut chain = Chain::default();
        if !facts.selects[select].is_opaque
            && chain.extend(&node.from_table, facts).is_some()
            && !has_alias_like_a_column(node)
            && !is_measured_through_joins(select, facts)
            && let Some(input) = chain.as_one_input(facts)
        {
            chain.replace(node, select, input, facts);
        }
    });
}

/// Tables joined from left to right on equal columns.
#[derive(Default)]
struct Chain {
    scans: Vec<usize>,
    joins: Vec<Join>,
    /// What an inner join's `ON` asks besides, which a `WHERE` can ask as well.
    other_conditions: Vec<Expr>,
}

impl Chain {
    fn extend(&mut self, from: &FromItem, facts: &Facts) -> Option<()> {
        let Some(join) = from.join() else { return self.add_table(from, facts).map(drop) };
        self.extend(&join.left, facts)?;
        let keeps_unmatched = join.join_type == JoinType::Left;
        let is_plain =
            join.ref_type == Pairing::Regular && (keeps_unmatched || join.join_type == JoinType::Inner);
        let scan = self.add_table(&join.right, facts).filter(|_| is_plain && from.sample.is_none())?;
        let mut on = Vec::new();
        for conjunct in join.condition.iter().flat_map(Expr::conjuncts) {
            let columns = |earlier, own| self.equal_columns(earlier, own, facts);
            let pair = match &conjunct.kind {
                ExprKind::Comparison { comparator: Comparator::Equal, left, right } => {
                    columns(left, right).or_else(|| columns(right, left))
                }
                _ => None,
            };
            match pair {
                Some(pair) => on.push(pair),
                None if keeps_unmatched => return None,
                None => self.other_conditions.push(conjunct.clone()),
            }
        }
        let table = facts.scans[scan].input.table.stored.clone();
        (!on.is_empty())
            .then(|| self.joins.push(Join { table, prefix: self.prefix(scan, facts), on, keeps_unmatched }))
    }

    fn add_table(&mut self, table: &FromItem, facts: &Facts) -> Option<usize> {
        let scan = table.scan()?;
        let own = &facts.scans[scan];
        let first = &facts.scans[*self.scans.first().unwrap_or(&scan)];
        let can_join = own.input.remote().is_some()
            && own.input.table.name.source == first.input.table.name.source
            && own.implicit_fields.is_empty()
            && own.needs_all_rows.is_none()
            && !(own.needs_no_rows || own.is_joined_by_store || is_inspected(scan, facts));
        can_join.then(|| self.scans.push(scan)).map(|()| scan)
    }

    /// Their names in the store's scan, where `own` is a column of the last table.
    fn equal_columns(&self, earlier: &Expr, own: &Expr, facts: &Facts) -> Option<(String, String)> {
        let scan = *self.scans.last()?;
        let earlier_scan =
            Some(earlier.stored()?.scan).filter(|it| *it != scan && self.scans.contains(it))?;
        let (earlier, own) = (plain_column(earlier, earlier_scan, facts)?, plain_column(own, scan, facts)?);
        let names = (self.prefix(earlier_scan, facts) + &earlier.name, self.prefix(scan, facts) + &own.name);
        (earlier.data_type == own.data_type).then_some(names)
    }

    /// What the store's scan puts before a table's column names.
    fn prefix(&self, scan: usize, facts: &Facts) -> String {
        if self.scans[0] == scan { String::new() } else { format!("{}.", facts.scans[scan].alias) }
    }

    fn as_one_input(&self, facts: &Facts) -> Option<Input> {
        let mut fields = Vec::new();
        for scan in &self.scans {
            let (table, prefix) = (&facts.scans[*scan], self.prefix(*scan, facts));
            fields.extend(table.input.fields.iter().map(|field| Field {
                name: joined_name(table, &field.name),
                column: Column { name: prefix.clone() + &field.column.name, ..field.column.clone() },
                in_star: field.in_star,
                kept_from: None,
            }));
        }
        let first = &facts.scans[self.scans[0]].input;
        let estimated_rows = self.scans.iter().map(|scan| facts.scans[*scan].input.estimated_rows()).max();
        let table = Arc::new(Table {
            primary_key: Vec::new(),
            unique_keys: Vec::new(),
            estimated_rows,
            ..(*first.table).clone()
        });
        let input =
            Input { table, fields, source: first.source.clone(), in_place: None, joins: self.joins.clone() };
        let is_unambiguous = input.fields.iter().map(|field| field.name.to_lowercase()).all_unique()
            && input.fields.iter().filter(|field| field.in_star).map(|field| &field.column.name).all_unique();
        let is_exact = first.remote()?.shape_support(&input.scan_of(&[].into())) == Support::Exact;
        (is_unambiguous && is_exact).then_some(input)
    }

    fn replace(self, node: &mut Select, select: usize, input: Input, facts: &mut Facts) {
        let (joined, relation) = (facts.scans.len(), facts.relations.len());
        let alias = format!("joined_{joined}");
        let mut whole = TableUse { select, alias: alias.clone(), ..TableUse::unread(Arc::new(input)) };
        let mut offsets = vec![None; joined];
        let mut offset = 0;
        for scan in &self.scans {
            let part = &mut facts.scans[*scan];
            (part.is_joined_by_store, offsets[*scan]) = (true, Some(offset));
            whole.fields.extend(part.fields.iter().map(|field| offset + field));
            for mut condition in part.conditions.clone() {
                condition.node.visit_mut(|column: &mut ColumnName| {
                    let name = column.column_names.first_mut();
                    if let Some(name) = name.filter(|it| part.input.field_named(it).is_some()) {
                        *name = joined_name(part, name);
                    }
                });
                whole.conditions.push(condition);
            }
            whole.semi_joins.extend(
                part.semi_joins.drain(..).filter(|semi_join| !self.scans.contains(&semi_join.other.scan)),
            );
            offset += part.input.fields.len();
        }

        let kept = self.other_conditions.into_iter().chain(node.where_clause.take());
        node.where_clause = Some(build::and(kept.collect()));
        node.from_table = build::local_table(&view_name(joined), &alias, Some(joined), &[]);
        node.from_table.relation = Some(relation);
        node.visit_mut(|select: &mut Select| select.select_list.iter_mut().for_each(Expr::keep_name));
        node.visit_mut(|column: &mut ColumnName| {
            let Some(StoredField { scan, field }) = column.stored else { return };
            let Some(offset) = offsets.get(scan).copied().flatten() else { return };
            let (written, own) = (&mut column.column_names, &facts.scans[scan]);
            let name = &own.input.fields[field].name;
            let is_qualified = written.len() > 1 && written[0] == own.alias && written[1] == *name;
            written.splice(..=usize::from(is_qualified), [alias.clone(), joined_name(own, name)]);
            column.stored = Some(StoredField { scan: joined, field: offset + field });
        });

        facts.scans.push(whole);
        let semi_joins = facts.scans.iter_mut().flat_map(|scan| &mut scan.semi_joins);
        for key in semi_joins.flat_map(|semi_join| [&mut semi_join.own, &mut semi_join.other]) {
            if let Some(offset) = offsets.get(key.scan).copied().flatten() {
                (key.scan, key.field) = (joined, offset + key.field);
            }
        }
        facts.relations.push(RelationFacts { alias, scan: Some(joined), unique_keys: Vec::new() });
        facts.selects[select].relations = vec![relation];
        facts.selects[select].is_joined_by_store = true;
    }
}

fn joined_name(table: &TableUse, field: &str) -> String {
    format!("{}.{field}", table.alias)
}

/// In `HAVING` and the like, DuckDB may take such a name for the alias, so it cannot be renamed.
fn has_alias_like_a_column(select: &Select) -> bool {
    let is_alias = |name: &String| {
        let mut items = select.select_list.iter();
        items.any(|item| same_name(&item.alias, name) && item.column_names().last() != Some(name))
    };
    let clauses = select.late_expressions().skip(select.select_list.len()).chain(&select.group_expressions);
    let mut columns = clauses.flat_map(Expr::nodes::<ColumnName>);
    columns.any(|column| column.stored.is_some() && column.column_names.first().is_some_and(is_alias))
}

/// `fan_out` can measure only the joins that happen in the workspace.
fn is_measured_through_joins(select: usize, facts: &Facts) -> bool {
    let passes_through = |sum: &&Sum| sum.rows.iter().flatten().any(|(own, _)| *own == select);
    facts.sums.iter().filter(passes_through).any(|sum| may_repeat_rows(sum, facts))
}
