//! Works out what a star stands for, and spells it out where DuckDB would get it wrong.

use quern_core::{Error, ErrorCode, Result};

use super::Binder;
use super::scope::{BoundColumn, BoundColumns, Relation, Scope};
use crate::syntax::{Expr, Select, Star, StoredField, build, same_name};

/// One column of a star; or, with no column, all those of a relation that is not fully known.
struct Member {
    /// `None` where its relation's own star brings it.
    value: Option<Expr>,
    column: Option<BoundColumn>,
}

impl Binder<'_> {
    pub(super) fn star(&mut self, star: &mut Star, result: &mut BoundColumns) -> Result<()> {
        let innermost = self.scopes.len() - 1;
        self.facts.selects[self.scopes[innermost].select].is_opaque = true;
        let mut replacements = Vec::new();
        for replacement in &mut star.replace_list {
            replacements.push((replacement.key.clone(), self.expression(&mut replacement.value)?));
        }
        let scope = &self.scopes[innermost];
        if star.is_pattern() || covered(scope, star).is_empty() {
            // A star over a document's fields reads that column, which may belong to an outer query.
            if !star.relation_name.is_empty() {
                self.column_reference(&mut build::column(&[&star.relation_name]));
            }
            self.read_everything(innermost);
            result.is_open = true;
            return Ok(());
        }
        let members = members(scope, star);
        // Columns may stay unread only while each keeps its name and no name is asked for.
        let names_clash = covered(scope, star).len() > 1 || !result.columns.is_empty();
        if !star.is_bare() || names_clash {
            for StoredField { scan, field } in
                scope.relations.iter().flat_map(Relation::shown).filter_map(|it| it.field)
            {
                let scan = &mut self.facts.scans[scan];
                if scan.fields.insert(field) {
                    scan.idle_fields.insert(field);
                }
            }
        }
        for member in members {
            let Some(mut column) = member.column else {
                result.is_open = true;
                continue;
            };
            if let Some((_, lineage)) = replacements.iter().find(|(name, _)| same_name(name, &column.name)) {
                column.lineage = lineage.clone();
            }
            result.columns.push(column);
        }
        Ok(())
    }

    /// DuckDB does not know of a rewritten `USING`, nor that a lineage column which is named elsewhere
    /// stays out of a star. With `is_wanted`, a later step needs an item for each column.
    pub(super) fn spell_out_stars(&mut self, select: &mut Select, is_wanted: bool) -> Result<()> {
        let innermost = self.scopes.len() - 1;
        let scope = &self.scopes[innermost];
        let is_read = |column: &BoundColumn| {
            column.field.is_some_and(|it| self.facts.scans[it.scan].fields.contains(&it.field))
        };
        let columns = || scope.relations.iter().flat_map(|relation| &relation.offers.columns);
        let has_rewritten_using = scope.merged.iter().any(|merged| merged.is_rewritten);
        let has_star = select.select_list.iter().any(Expr::is_star);
        let shows_too_much = columns().any(|column| column.is_hidden && is_read(column));
        if !has_star || !(is_wanted || has_rewritten_using || shows_too_much) {
            return Ok(());
        }
        let mut items = Vec::new();
        for item in &select.select_list {
            let Some(star) = item.star().filter(|star| !covered(scope, star).is_empty()) else {
                items.push(item.clone());
                continue;
            };
            let members = members(scope, star);
            if has_rewritten_using
                && (star.is_pattern() || members.iter().any(|member| member.column.is_none()))
            {
                return Err(Error::new(
                    ErrorCode::Unsupported,
                    "this star cannot be combined with USING on a linked key",
                )
                .with_hint("name the columns, or join with ON"));
            }
            if star.is_pattern() {
                items.push(item.clone());
            } else {
                items.extend(members.into_iter().filter_map(|member| member.value));
            }
        }
        select.select_list = items;
        self.read_everything(innermost);
        Ok(())
    }
}

fn covered<'a>(scope: &'a Scope, star: &Star) -> Vec<&'a Relation> {
    let name = &star.relation_name;
    scope.relations.iter().filter(|relation| name.is_empty() || same_name(&relation.alias, name)).collect()
}

fn members(scope: &Scope, star: &Star) -> Vec<Member> {
    let mut members = Vec::new();
    for relation in covered(scope, star) {
        for (at, offered) in
            relation.offers.columns.iter().enumerate().filter(|(_, column)| !column.is_hidden)
        {
            let means_it = |table: &str, column: &str| {
                same_name(column, &offered.name) && (table.is_empty() || same_name(table, &relation.alias))
            };
            if star.exclude_list.iter().any(|name| means_it("", name))
                || star.qualified_exclude_list.iter().any(|name| means_it(&name.table, &name.column))
            {
                continue;
            }
            let merged = scope.merged.iter().find(|merged| merged.members.contains(&(relation.id, at)));
            let (mut value, lineage) = match merged.filter(|_| star.relation_name.is_empty()) {
                Some(merged) if merged.members[0] == (relation.id, at) => {
                    (merged.value.clone(), merged.lineage.clone())
                }
                Some(_) => continue,
                None => (relation.reference(at), relation.lineage(scope.select, at)),
            };
            if let Some(replacement) = star.replace_list.iter().find(|it| means_it("", &it.key)) {
                value = replacement.value.clone();
            }
            let renaming = star.rename_list.iter().find(|it| means_it(&it.key.table, &it.key.column));
            let name = renaming.map_or(&offered.name, |renaming| &renaming.value).clone();
            let value = Some(build::aliased(value, &name)).filter(|_| !relation.offers.is_open);
            members.push(Member { value, column: Some(BoundColumn { name, lineage, ..offered.clone() }) });
        }
        if relation.offers.is_open {
            members.push(Member { value: Some(build::star(&relation.alias)), column: None });
        }
    }
    members
}
