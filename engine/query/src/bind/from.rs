//! Binds a `FROM` clause: tables, subqueries and joins.

use std::ops::Range;

use quern_core::Result;

use super::facts::{RELATION_NOTE, RelationFacts};
use super::lineage::{Formula, Lineage, Origin};
use super::scope::{Column, Columns, Merged, Relation, Scope};
use super::{Binder, Names, view_name};
use crate::guard::TABLE_NOTE;
use crate::syntax::{Node, Syntax, build, distinct_names, same_name};

impl Binder<'_> {
    /// Adds the clause's relations to the innermost scope.
    pub(super) fn table(&mut self, table: &mut Node) -> Result<()> {
        let first = self.relations().len();
        match table.kind() {
            "JOIN" => self.join(table)?,
            "BASE_TABLE" => match table.note(TABLE_NOTE) {
                Some(scan) => self.stored_table(table, scan),
                None => self.cte_reference(table),
            },
            "SUBQUERY" => {
                let offers = self.query(&mut table["subquery"]["node"], Names::Seen)?;
                self.add_relation(table, offers, None);
            }
            "TABLE_FUNCTION" => self.table_function(table)?,
            "PIVOT" => self.pivot(table)?,
            "SHOW_REF" => self.description(table)?,
            "EMPTY" => {}
            _ => {
                for value in table.operands_mut() {
                    let value = self.expression(value)?;
                    self.lose_collation(&value, "VALUES");
                }
                self.add_relation(table, Columns { is_open: true, ..Columns::default() }, None);
            }
        }
        if !table["sample"].is_null() {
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

    fn stored_table(&mut self, table: &mut Node, scan: usize) {
        let input = self.facts.scans[scan].input.clone();
        let column = |(at, field): (usize, &super::input::Field)| Column {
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
            field: Some((scan, at)),
            is_hidden: !field.in_star,
            is_declared: field.column.derivation.is_some(),
        };
        let columns = input.fields.iter().enumerate().map(column).collect();
        let offers = Columns { columns, is_open: false, unique_keys: input.unique_keys() };

        let is_aliased = !table.text("alias").is_empty();
        let written = if is_aliased { table.text("alias") } else { table.text("table_name") };
        // Two stores may each have a table of one name.
        let is_taken = !is_aliased && self.relations().iter().any(|other| same_name(&other.alias, written));
        let alias =
            if is_taken { format!("{}_{written}", input.table.name.source) } else { written.to_owned() };
        let mut view = build::local_table(&view_name(scan), &alias);
        for kept in ["column_name_alias", "sample", TABLE_NOTE] {
            view[kept] = table[kept].take();
        }
        let select = self.current_select();
        if !view.items("column_name_alias").is_empty() {
            self.facts.selects[select].is_opaque = true;
        }
        *table = view;
        (self.facts.scans[scan].select, self.facts.scans[scan].alias) = (select, alias);
        self.add_relation(table, offers, Some(scan)).table = (!is_aliased).then(|| input.table.name.clone());
    }

    fn cte_reference(&mut self, table: &mut Node) {
        let name = table.text("table_name").to_owned();
        let mut offers = Columns { is_open: true, ..Columns::default() };
        if let Some(cte) = self.ctes.iter().rev().find(|cte| same_name(&cte.name, &name)) {
            self.cte_uses[cte.id] += 1;
            offers = cte.result.clone();
            offers.columns.iter_mut().for_each(|column| column.lineage.through_ctes.push(cte.id));
        }
        if table.text("alias").is_empty() {
            table["alias"] = name.into();
        }
        self.add_relation(table, offers, None);
    }

    fn table_function(&mut self, table: &mut Node) -> Result<()> {
        let mut arguments = Vec::new();
        for argument in table["function"].operands_mut() {
            arguments.push(self.expression(argument)?);
        }
        let name = table["function"].function();
        let columns = match arguments.as_slice() {
            [list] if name == "unnest" => {
                vec![Column { name: name.clone(), lineage: list.items(), ..Column::default() }]
            }
            _ => Vec::new(),
        };
        if table.text("alias").is_empty() {
            table["alias"] = name.into();
        }
        let select = self.current_select();
        let read = arguments.into_iter().flat_map(|argument| argument.rows);
        let holders = read.filter(|path| !columns.is_empty() && path[0].0 == select).collect();
        self.add_relation(table, Columns { columns, is_open: true, unique_keys: Vec::new() }, None).holders =
            holders;
        Ok(())
    }

    /// Unless it is told otherwise, a pivot groups by every column that it does not name.
    fn pivot(&mut self, pivot: &mut Node) -> Result<()> {
        self.enter_select();
        self.table(&mut pivot["source"])?;
        self.read_everything(self.scopes.len() - 1);
        let (is_unpivot, groups) = (!pivot.items("unpivot_names").is_empty(), pivot.names("groups"));
        let mut named = Vec::new();
        for clause in ["aggregates", "pivots"] {
            for expression in pivot[clause].operands_mut() {
                expression.visit(&mut |node| named.extend(node.names("column_names").pop()));
                let value = self.expression(expression)?;
                if is_unpivot || clause == "aggregates" {
                    self.lose_collation(&value, if is_unpivot { "UNPIVOT" } else { "PIVOT" });
                }
            }
        }
        let offered =
            self.relations().iter().flat_map(|relation| relation.offers.columns.clone()).collect::<Vec<_>>();
        for column in offered.iter().filter(|column| !is_unpivot && !column.is_hidden) {
            let is_in = |names: &[String]| names.iter().any(|name| same_name(name, &column.name));
            if is_in(&groups) || (groups.is_empty() && !is_in(&named)) {
                self.lose_link(&column.lineage, "PIVOT");
            }
        }
        let inner =
            self.scopes.pop().unwrap_or_default().relations.into_iter().flat_map(|it| it.offers.columns);
        let columns = inner.map(|column| Column { lineage: column.lineage.detached(), ..column }).collect();
        self.add_relation(pivot, Columns { columns, is_open: true, unique_keys: Vec::new() }, None);
        Ok(())
    }

    fn description(&mut self, show: &mut Node) -> Result<()> {
        let described = self.query(&mut show["query"], Names::Seen)?;
        self.read_all(&described.columns);
        if show.text("show_type") == "DESCRIBE" {
            show.visit(&mut |node| {
                if let Some(scan) = node.note(TABLE_NOTE) {
                    self.facts.scans[scan].needs_no_rows = true;
                }
            });
        }
        self.add_relation(show, Columns { is_open: true, ..Columns::default() }, None);
        Ok(())
    }

    fn add_relation(&mut self, table: &mut Node, mut offers: Columns, scan: Option<usize>) -> &mut Relation {
        let id = self.facts.relations.len();
        if table.text("alias").is_empty() && table.kind() != "SHOW_REF" {
            table["alias"] = format!("subquery_{id}").into();
        }
        table[RELATION_NOTE] = id.into();
        let names = table.names("column_name_alias");
        if !names.is_empty() {
            offers.columns.retain(|column| !column.is_hidden);
        }
        self.rename(&mut offers, &names);
        distinct_names(offers.columns.iter_mut().map(|column| &mut column.name));
        let alias = table.text("alias").to_owned();
        self.facts.relations.push(RelationFacts {
            alias: alias.clone(),
            scan,
            unique_keys: offers.unique_keys.clone(),
        });
        let relations = &mut self.scope().relations;
        relations.push(Relation {
            id,
            alias,
            table: None,
            scan,
            offers,
            is_optional: false,
            holders: Vec::new(),
        });
        let last = relations.len() - 1;
        &mut relations[last]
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

    fn join(&mut self, join: &mut Node) -> Result<()> {
        let start = self.relations().len();
        self.table(&mut join["left"])?;
        let middle = self.relations().len();
        self.table(&mut join["right"])?;
        let end = self.relations().len();
        let (left, right) = (start..middle, middle..end);

        let kind = join.text("join_type").to_owned();
        if !matches!(join.text("ref_type"), "REGULAR" | "NATURAL" | "CROSS") {
            self.keep_all_rows(start..end, "its join pairs rows by position or nearness");
        }
        // The sides whose rows vanish when they fail the condition, and those that may be padded.
        let (filtered, padded) = match kind.as_str() {
            "INNER" | "SEMI" => (start..end, 0..0),
            "LEFT" | "ANTI" => (right.clone(), right.clone()),
            "RIGHT" => (left.clone(), left.clone()),
            _ => (0..0, start..end),
        };
        let filtered: Vec<usize> = self.relations()[filtered].iter().map(|relation| relation.id).collect();
        if !join["condition"].is_null() {
            self.condition(&mut join["condition"], &filtered)?;
        } else {
            self.using(join, left, right.clone(), &filtered)?;
        }
        for at in padded {
            self.scope().relations[at].is_optional = true;
        }
        if matches!(kind.as_str(), "SEMI" | "ANTI") {
            self.scope().relations.truncate(middle);
        }
        for expression in join.get_mut("ranking_expression").filter(|it| !it.is_null()).into_iter() {
            self.expression(expression)?;
        }
        Ok(())
    }

    /// Binds `USING` and `NATURAL`, and spells them out as `ON` where a key needs its normaliser.
    fn using(
        &mut self,
        join: &mut Node,
        left: Range<usize>,
        right: Range<usize>,
        filtered: &[usize],
    ) -> Result<()> {
        let mut names = join.names("using_columns");
        if join.text("ref_type") == "NATURAL" {
            self.read_everything(self.scopes.len() - 1);
            let shown = self.relations()[left.clone()]
                .iter()
                .flat_map(|it| &it.offers.columns)
                .filter(|it| !it.is_hidden);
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
            let mut condition = build::compare(first.value.clone(), "COMPARE_EQUAL", second.value.clone());
            is_rewritten |=
                self.join_on(&mut condition, [first.lineage.clone(), second.lineage.clone()], filtered)?;
            is_rewritten |= first.is_rewritten || second.is_rewritten;
            conditions.push(condition);
            merged.push(merge(first, second, join.text("join_type")));
        }
        if is_rewritten {
            join["condition"] = build::and(conditions);
            join["using_columns"] = Node::Array(Vec::new());
            if join.text("ref_type") == "NATURAL" {
                join["ref_type"] = "REGULAR".into();
            }
            // A later USING can no longer tell which of two columns is meant, so it is spelled out too.
            merged.iter_mut().for_each(|column| column.is_rewritten = true);
        }
        if !matches!(join.text("join_type"), "SEMI" | "ANTI") {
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
        if let Some((scan, field)) = column.field {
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

fn merge(left: Merged, right: Merged, join_type: &str) -> Merged {
    let members = [left.members.as_slice(), &right.members].concat();
    match join_type {
        "RIGHT" => Merged { members, name: left.name, ..right },
        "FULL" | "OUTER" => {
            let both = [left.lineage, right.lineage];
            let lineage = Lineage::computed(&both).choosing(&[&both[0], &both[1]]);
            Merged { members, lineage, value: build::coalesce(vec![left.value, right.value]), ..left }
        }
        _ => Merged { members, ..left },
    }
}
