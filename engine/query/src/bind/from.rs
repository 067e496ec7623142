//! Binds a `FROM` clause: tables, subqueries and joins.

use std::ops::Range;

use quern_core::Result;

use super::facts::RelationFacts;
use super::lineage::{Formula, Lineage, Origin, RowPath};
use super::scope::{BoundColumn, BoundColumns, Merged, Relation, Scope};
use super::{Binder, Names, view_name};
use crate::syntax::{
    ColumnName, Expr, FromItem, FromKind, JoinClause, JoinType, Pairing, Pivot, Show, ShowType, StoredField,
    Tree, build, distinct_names, expressions_mut, same_name,
};

impl Binder<'_> {
    /// Adds the clause's relations to the innermost scope.
    pub(super) fn table(&mut self, table: &mut FromItem) -> Result<()> {
        let first = self.relations().len();
        match &mut table.kind {
            FromKind::Empty {} => {}
            FromKind::Join(join) => self.join(join)?,
            FromKind::BaseTable(named) => match (named.table_name.clone(), named.scan) {
                (name, Some(scan)) => self.stored_table(table, &name, scan),
                (name, None) => self.cte_reference(table, name),
            },
            FromKind::Subquery { subquery, .. } => {
                let offers = self.query(&mut subquery.node, Names::Seen)?;
                self.add_relation(table, offers);
            }
            FromKind::TableFunction { function, .. } => {
                let (offers, holders) = self.table_function(function)?;
                if table.alias.is_empty() {
                    table.alias = function.function();
                }
                self.add_relation(table, offers).holders = holders;
            }
            FromKind::Pivot(pivot) => {
                let offers = self.pivot(pivot)?;
                self.add_relation(table, offers);
            }
            FromKind::ShowRef(show) => {
                self.description(show)?;
                self.add_relation(table, BoundColumns::open(Vec::new()));
            }
            FromKind::ExpressionList { values, .. } => {
                for value in values.iter_mut().flatten() {
                    let value = self.expression(value)?;
                    self.lose_collation(&value, "VALUES");
                }
                self.add_relation(table, BoundColumns::open(Vec::new()));
            }
        }
        if table.sample.is_some() {
            self.keep_all_rows(first..self.relations().len(), "the table is sampled");
        }
        Ok(())
    }

    pub(super) fn relations(&self) -> &[Relation] {
        self.scopes.last().map_or(&[], |scope| &scope.relations)
    }

    fn scope(&mut self) -> &mut Scope {
        let innermost = self.scopes.len() - 1;
        &mut self.scopes[innermost]
    }

    fn stored_table(&mut self, table: &mut FromItem, name: &str, scan: usize) {
        let input = self.facts.scans[scan].input.clone();
        let column = |(at, field): (usize, &super::input::Field)| BoundColumn {
            name: field.name.clone(),
            spelling: Some(field.column.name.clone()).filter(|own| field.in_star && *own != field.name),
            lineage: Lineage {
                origins: vec![Origin::new(scan, at)],
                formula: Some(Formula::new(Some(scan), build::column(&[&field.name]))),
                data_type: Some(field.column.data_type.clone()),
                collation: field.column.collation.clone(),
                unit: field.column.unit.clone(),
                is_measure: true,
                ..Lineage::default()
            },
            field: Some(StoredField { scan, field: at }),
            is_hidden: !field.in_star,
            is_declared: field.column.derivation.is_some(),
        };
        let columns = input.fields.iter().enumerate().map(column).collect();
        let offers = BoundColumns { columns, is_open: false, unique_keys: input.unique_keys() };

        let is_aliased = !table.alias.is_empty();
        let written = if is_aliased { &table.alias } else { name };
        // Two stores may each have a table of one name.
        let is_taken = !is_aliased && self.relations().iter().any(|other| same_name(&other.alias, written));
        let alias =
            if is_taken { format!("{}_{written}", input.table.name.source) } else { written.to_owned() };
        let view = build::local_table(&view_name(scan), &alias, Some(scan), table.column_aliases());
        let select = self.current_select();
        self.facts.selects[select].is_opaque |= !view.column_aliases().is_empty();
        *table = FromItem { sample: table.sample.take(), ..view };
        (self.facts.scans[scan].select, self.facts.scans[scan].alias) = (select, alias);
        self.add_relation(table, offers).table = (!is_aliased).then(|| input.table.name.clone());
    }

    fn cte_reference(&mut self, table: &mut FromItem, name: String) {
        let mut offers = BoundColumns::open(Vec::new());
        if let Some(cte) = self.ctes.iter().rev().find(|cte| same_name(&cte.name, &name)) {
            self.cte_uses[cte.id] += 1;
            offers = cte.result.clone();
            offers.columns.iter_mut().for_each(|column| column.lineage.through_ctes.push(cte.id));
        }
        if table.alias.is_empty() {
            table.alias = name;
        }
        self.add_relation(table, offers);
    }

    /// What it offers and, for the items of a list, the rows that hold the list.
    fn table_function(&mut self, function: &mut Expr) -> Result<(BoundColumns, Vec<RowPath>)> {
        let arguments = function.operands_mut().into_iter().map(|argument| self.expression(argument));
        let (arguments, name) = (arguments.collect::<Result<Vec<_>>>()?, function.function());
        let columns = match arguments.as_slice() {
            [list] if name == "unnest" => {
                vec![BoundColumn { name, lineage: list.items(), ..BoundColumn::default() }]
            }
            _ => Vec::new(),
        };
        let select = self.current_select();
        let read = arguments.into_iter().flat_map(|argument| argument.rows);
        let holders = read.filter(|path| !columns.is_empty() && path[0].0 == select).collect();
        Ok((BoundColumns::open(columns), holders))
    }

    /// Unless it is told otherwise, a pivot groups by every column that it does not name.
    fn pivot(&mut self, pivot: &mut Pivot) -> Result<BoundColumns> {
        self.enter_select();
        self.table(&mut pivot.source)?;
        self.read_everything(self.scopes.len() - 1);
        let (is_unpivot, groups) = (!pivot.unpivot_names.is_empty(), &pivot.groups);
        let (mut named, aggregates) = (Vec::new(), pivot.aggregates.len());
        for (at, expression) in
            pivot.aggregates.iter_mut().chain(expressions_mut(&mut pivot.pivots)).enumerate()
        {
            named.extend(expression.nodes::<ColumnName>().filter_map(|it| it.column_names.last().cloned()));
            let value = self.expression(expression)?;
            if is_unpivot || at < aggregates {
                self.lose_collation(&value, if is_unpivot { "UNPIVOT" } else { "PIVOT" });
            }
        }
        let shown = self.relations().iter().flat_map(Relation::shown).filter(|_| !is_unpivot).cloned();
        for column in shown.collect::<Vec<_>>() {
            let is_in = |names: &[String]| names.iter().any(|name| same_name(name, &column.name));
            if is_in(groups) || (groups.is_empty() && !is_in(&named)) {
                self.lose_link(&column.lineage, "PIVOT");
            }
        }
        let inner =
            self.scopes.pop().unwrap_or_default().relations.into_iter().flat_map(|it| it.offers.columns);
        let detached = inner.map(|column| BoundColumn { lineage: column.lineage.detached(), ..column });
        Ok(BoundColumns::open(detached.collect()))
    }

    fn description(&mut self, show: &mut Show) -> Result<()> {
        let Some(query) = &mut show.query else { return Ok(()) };
        let described = self.query(query, Names::Seen)?;
        self.facts.read(&described.columns);
        if show.show_type == ShowType::Describe {
            for scan in query.nodes().filter_map(FromItem::scan) {
                self.facts.scans[scan].needs_no_rows = true;
            }
        }
        Ok(())
    }

    fn add_relation(&mut self, table: &mut FromItem, mut offers: BoundColumns) -> &mut Relation {
        let (id, scan) = (self.facts.relations.len(), table.scan());
        if table.alias.is_empty() && !matches!(table.kind, FromKind::ShowRef(_)) {
            table.alias = format!("subquery_{id}");
        }
        table.relation = Some(id);
        let names = table.column_aliases();
        if !names.is_empty() {
            offers.columns.retain(|column| !column.is_hidden);
        }
        self.rename(&mut offers, names);
        distinct_names(offers.columns.iter_mut().map(|column| &mut column.name));
        let alias = table.alias.clone();
        let unique_keys = offers.unique_keys.clone();
        self.facts.relations.push(RelationFacts { alias: alias.clone(), scan, unique_keys });
        self.scope().relations.push_mut(Relation { id, alias, scan, offers, ..Relation::default() })
    }

    /// Stops filters from reaching these relations, as which rows they have decides more than their own fate.
    pub(super) fn keep_all_rows(&mut self, relations: Range<usize>, reason: &'static str) {
        let mut scans = Vec::new();
        for relation in &mut self.scope().relations[relations] {
            relation.offers.columns.iter_mut().for_each(|column| column.lineage.blocks_filters = true);
            scans.extend(relation.scan);
        }
        scans.into_iter().for_each(|scan| self.facts.scans[scan].needs_all_rows = Some(reason));
    }

    fn join(&mut self, join: &mut JoinClause) -> Result<()> {
        let start = self.relations().len();
        self.table(&mut join.left)?;
        let middle = self.relations().len();
        self.table(&mut join.right)?;
        let end = self.relations().len();
        let (left, right) = (start..middle, middle..end);

        if !matches!(join.ref_type, Pairing::Regular | Pairing::Natural | Pairing::Cross) {
            self.keep_all_rows(start..end, "its join pairs rows by position or nearness");
        }
        // The sides whose rows vanish when they fail the condition, and those that may be padded.
        let (filtered, padded) = match join.join_type {
            JoinType::Inner | JoinType::Semi => (start..end, 0..0),
            JoinType::Left | JoinType::Anti => (right.clone(), right.clone()),
            JoinType::Right => (left.clone(), left.clone()),
            _ => (0..0, start..end),
        };
        let filtered: Vec<usize> = self.relations()[filtered].iter().map(|relation| relation.id).collect();
        if let Some(condition) = &mut join.condition {
            self.condition(condition, &filtered)?;
        } else {
            self.using(join, left, right.clone(), &filtered)?;
        }
        for at in padded {
            self.scope().relations[at].is_optional = true;
        }
        if matches!(join.join_type, JoinType::Semi | JoinType::Anti) {
            self.scope().relations.truncate(middle);
        }
        join.ranking_expression.iter_mut().try_for_each(|ranking| self.expression(ranking).map(drop))
    }

    /// Binds `USING` and `NATURAL`, and spells them out as `ON` where a key needs its normaliser.
    fn using(
        &mut self,
        join: &mut JoinClause,
        left: Range<usize>,
        right: Range<usize>,
        filtered: &[usize],
    ) -> Result<()> {
        let mut names = join.using_columns.clone();
        if join.ref_type == Pairing::Natural {
            self.read_everything(self.scopes.len() - 1);
            let shown = self.relations()[left.clone()].iter().flat_map(Relation::shown);
            let candidates: Vec<String> = shown.map(|column| column.name.clone()).collect();
            for name in candidates {
                if self.side_of_using(&name, &right).is_some()
                    && !names.iter().any(|known| same_name(known, &name))
                {
                    names.push(name);
                }
            }
        }
        let (mut conditions, mut merged, mut is_rewritten) = (Vec::new(), Vec::new(), false);
        for name in &names {
            let (Some(first), Some(second)) =
                (self.side_of_using(name, &left), self.side_of_using(name, &right))
            else {
                self.read_everything(self.scopes.len() - 1);
                return Ok(());
            };
            let (mut own, mut other) = (first.value.clone(), second.value.clone());
            let sides = [first.lineage.clone(), second.lineage.clone()];
            is_rewritten |= self.join_on([&mut own, &mut other], sides, filtered)?;
            is_rewritten |= first.is_rewritten || second.is_rewritten;
            conditions.push(build::equal(own, other));
            merged.push(merge(first, second, join.join_type));
        }
        if is_rewritten {
            join.condition = Some(build::and(conditions));
            join.using_columns.clear();
            if join.ref_type == Pairing::Natural {
                join.ref_type = Pairing::Regular;
            }
            // A later USING can no longer tell which of two columns is meant, so it is spelled out too.
            merged.iter_mut().for_each(|column| column.is_rewritten = true);
        }
        if !matches!(join.join_type, JoinType::Semi | JoinType::Anti) {
            let known = &mut self.scope().merged;
            known.retain(|old| !merged.iter().any(|new| new.members.contains(&old.members[0])));
            known.extend(merged);
        }
        Ok(())
    }

    fn side_of_using(&mut self, name: &str, side: &Range<usize>) -> Option<Merged> {
        let scope = self.scopes.last()?;
        let relations = &scope.relations[side.clone()];
        let is_on_this_side =
            |merged: &&Merged| relations.iter().any(|relation| relation.id == merged.members[0].0);
        if let Some(merged) = scope.merged.iter().filter(is_on_this_side).find(|it| same_name(&it.name, name))
        {
            return Some(merged.clone());
        }
        let (relation, at) =
            relations.iter().find_map(|relation| Some((relation, relation.position(name)?)))?;
        let column = &relation.offers.columns[at];
        if let Some(StoredField { scan, field }) = column.field {
            self.facts.scans[scan].read(field);
            self.facts.scans[scan].implicit_fields.insert(field);
        }
        Some(Merged {
            name: column.name.clone(),
            value: relation.reference(at),
            lineage: relation.lineage(scope.select, at),
            members: vec![(relation.id, at)],
            is_rewritten: false,
        })
    }
}

fn merge(left: Merged, right: Merged, join_type: JoinType) -> Merged {
    let members = [left.members.as_slice(), &right.members].concat();
    match join_type {
        JoinType::Right => Merged { members, name: left.name, ..right },
        JoinType::Full => {
            let both = [left.lineage, right.lineage];
            let lineage = Lineage::computed(&both).choosing(&[&both[0], &both[1]]);
            Merged { members, lineage, value: build::coalesce(vec![left.value, right.value]), ..left }
        }
        _ => Merged { members, ..left },
    }
}
