//! Works out what a star stands for, and spells it out where DuckDB would get it wrong.

use quern_core::{Error, ErrorCode, Result};

use super::Binder;
use super::scope::{Column, Columns, Relation, Scope};
use crate::syntax::{Node, Syntax, build, same_name};

/// One column of a star; or, with no column, all those of a relation that is not fully known.
struct Member {
    /// `None` where its relation's own star brings it.
    value: Option<Node>,
    column: Option<Column>,
}

impl Binder<'_> {
    pub(super) fn star(&mut self, star: &mut Node, result: &mut Columns) -> Result<()> {
        let innermost = self.scopes.len() - 1;
        self.facts.selects[self.scopes[innermost].select].is_opaque = true;
        let mut replacements = Vec::new();
        for replacement in star.items_mut("replace_list") {
            replacements
                .push((replacement.text("key").to_owned(), self.expression(&mut replacement["value"])?));
        }
        let scope = &self.scopes[innermost];
        if is_pattern(star) || covered(scope, star).is_empty() {
            // A star over a document's fields reads that column, which may belong to an outer query.
            if !star.text("relation_name").is_empty() {
                self.column_reference(&mut build::column(&[star.text("relation_name")]));
            }
            self.read_everything(innermost);
            result.is_open = true;
            return Ok(());
        }
        let lists = ["exclude_list", "qualified_exclude_list", "replace_list", "rename_list"];
        let is_bare = lists.iter().all(|list| star.items(list).is_empty());
        let members = members(scope, star);
        // Columns may stay unread only while each keeps its name and no name is asked for.
        let names_clash = covered(scope, star).len() > 1 || !result.columns.is_empty();
        if !is_bare || names_clash {
            let columns = scope.relations.iter().flat_map(|relation| &relation.offers.columns);
            for (scan, field) in columns.filter(|column| !column.is_hidden).filter_map(|column| column.field)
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
    pub(super) fn spell_out_stars(&mut self, select: &mut Node, is_wanted: bool) -> Result<()> {
        let innermost = self.scopes.len() - 1;
        let scope = &self.scopes[innermost];
        let is_read = |column: &Column| {
            column.field.is_some_and(|(scan, at)| self.facts.scans[scan].fields.contains(&at))
        };
        let columns = || scope.relations.iter().flat_map(|relation| &relation.offers.columns);
        let has_rewritten_using = scope.merged.iter().any(|merged| merged.is_rewritten);
        let has_star = select.items("select_list").iter().any(|item| item.class() == "STAR");
        let shows_too_much = columns().any(|column| column.is_hidden && is_read(column));
        if !has_star || !(is_wanted || has_rewritten_using || shows_too_much) {
            return Ok(());
        }
        let mut items = Vec::new();
        for item in select.items("select_list") {
            if item.class() != "STAR" || covered(scope, item).is_empty() {
                items.push(item.clone());
                continue;
            }
            let members = members(scope, item);
            if has_rewritten_using
                && (is_pattern(item) || members.iter().any(|member| member.column.is_none()))
            {
                return Err(Error::new(
                    ErrorCode::Unsupported,
                    "this star cannot be combined with USING on a linked key",
                )
                .with_hint("name the columns, or join with ON"));
            }
            if is_pattern(item) {
                items.push(item.clone());
            } else {
                items.extend(members.into_iter().filter_map(|member| member.value));
            }
        }
        select["select_list"] = items.into();
        self.read_everything(innermost);
        Ok(())
    }
}

/// `COLUMNS(…)`, or a star with `LIKE`.
fn is_pattern(star: &Node) -> bool {
    star["columns"] == true || !star["expr"].is_null()
}

fn covered<'a>(scope: &'a Scope, star: &Node) -> Vec<&'a Relation> {
    let name = star.text("relation_name");
    scope.relations.iter().filter(|relation| name.is_empty() || same_name(&relation.alias, name)).collect()
}

fn members(scope: &Scope, star: &Node) -> Vec<Member> {
    let mut members = Vec::new();
    for relation in covered(scope, star) {
        for (at, offered) in
            relation.offers.columns.iter().enumerate().filter(|(_, column)| !column.is_hidden)
        {
            let means_it = |name: &Node| {
                let table = name.text("table");
                same_name(name.as_str().unwrap_or(name.text("column")), &offered.name)
                    && (table.is_empty() || same_name(table, &relation.alias))
            };
            if star.items("exclude_list").iter().chain(star.items("qualified_exclude_list")).any(means_it) {
                continue;
            }
            let merged = scope.merged.iter().find(|merged| merged.members.contains(&(relation.id, at)));
            let (mut value, lineage) = match merged.filter(|_| star.text("relation_name").is_empty()) {
                Some(merged) if merged.members[0] == (relation.id, at) => {
                    (merged.value.clone(), merged.lineage.clone())
                }
                Some(_) => continue,
                None => (relation.reference(at), relation.lineage(scope.select, at)),
            };
            let entry = |list| star.items(list).iter().find(|entry| means_it(&entry["key"]));
            if let Some(replacement) = entry("replace_list") {
                value = replacement["value"].clone();
            }
            let name =
                entry("rename_list").map_or(offered.name.as_str(), |rename| rename.text("value")).to_owned();
            let value = Some(build::aliased(value, &name)).filter(|_| !relation.offers.is_open);
            members.push(Member { value, column: Some(Column { name, lineage, ..offered.clone() }) });
        }
        if relation.offers.is_open {
            members.push(Member { value: Some(build::star(&relation.alias)), column: None });
        }
    }
    members
}
