//! Builds the `FROM` and `WHERE` that give each row of one table once for each group that it is in.
//!
//! A link to one row is a plain join. A link to many is never joined as it stands: it becomes `EXISTS`
//! where it only filters, and a join to its distinct keys where it supplies a group.

use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_core::{DataType, Error};

use super::Compiler;
use crate::error::{Result, invalid};
use crate::routes::Hop;
use crate::schema::ColumnId;
use crate::tree::operator::Writer;
use crate::tree::operators::{Expr, Filter, Not};

/// The tables that one `SELECT` can name.
#[derive(Clone, Debug, Default)]
pub(super) struct Aliases(Vec<(usize, String)>);

impl Aliases {
    pub(super) fn of_one(table: usize, alias: &str) -> Self {
        Self(vec![(table, alias.to_owned())])
    }

    fn of(&self, table: usize) -> Option<&str> {
        self.0.iter().find(|(known, _)| *known == table).map(|(_, alias)| alias.as_str())
    }

    pub(super) fn has(&self, table: usize) -> bool {
        self.of(table).is_some()
    }
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    pub aliases: Aliases,
    pub from: String,
    pub conditions: Vec<String>,
    /// The SQL of each wanted term that was reached, by its place in [`Wanted::terms`].
    terms: Vec<(usize, String)>,
}

impl Rows {
    pub(super) fn sql(&self, separator: &str) -> String {
        let from = format!("FROM {}", self.from.replace('\n', separator));
        if self.conditions.is_empty() {
            return from;
        }
        format!("{from}{separator}WHERE {}", self.conditions.join(" AND "))
    }

    /// The SQL of the first so many wanted terms.
    pub(super) fn values(&self, count: usize) -> Result<Vec<String>> {
        let of = |place| self.terms.iter().find(|(known, _)| *known == place).map(|(_, sql)| sql.clone());
        let values: Option<_> = (0..count).map(of).collect();
        Ok(values.ok_or_else(|| Error::internal("a term's table was not joined"))?)
    }
}

pub(super) struct Wanted<'a> {
    /// The table from which bare names are read.
    pub anchor: usize,
    /// The table from which routes are found.
    pub root: usize,
    /// The table whose rows are given.
    pub grain: usize,
    pub terms: &'a [Expr],
    pub filters: Vec<&'a Filter>,
    /// Tables that an aggregate reads besides its own.
    pub also: Vec<usize>,
    /// A list shows every combination, so links to many are joined after all.
    pub is_list: bool,
}

impl<'a> Wanted<'a> {
    pub(super) fn new(anchor: usize, grain: usize, terms: &'a [Expr], filters: Vec<&'a Filter>) -> Self {
        Self { anchor, root: anchor, grain, terms, filters, also: Vec::new(), is_list: false }
    }
}

/// A [`Wanted`] with the table of each of its parts, and the links that connect them.
struct Placed<'a> {
    wanted: &'a Wanted<'a>,
    tree: Vec<Hop>,
    term_tables: Vec<usize>,
    /// The tables that are read beside those of the terms and the grain.
    also: Vec<usize>,
    filters: Vec<&'a Filter>,
    filter_tables: Vec<usize>,
}

impl Placed<'_> {
    fn children(&self, table: usize, parent: Option<usize>) -> Vec<Hop> {
        let both_ways = self.tree.iter().flat_map(|hop| [*hop, hop.reversed()]);
        both_ways.filter(|hop| hop.from == table && Some(hop.to) != parent).collect()
    }

    fn beyond(&self, hop: Hop, tables: &[usize]) -> bool {
        tables.contains(&hop.to)
            || self.children(hop.to, Some(hop.from)).into_iter().any(|next| self.beyond(next, tables))
    }
}

impl Compiler<'_> {
    /// A role has only the rows that play it.
    pub(super) fn rows(&mut self, wanted: &Wanted) -> Result<Rows> {
        let roles = [wanted.anchor, wanted.grain].into_iter();
        let required =
            roles.filter_map(|role| Some([role, self.schema.giver(role)?])).flatten().collect_vec();
        self.rows_along(wanted, Vec::new(), &required)
    }

    /// Whether a row of `from`, which is in `scope`, has linked rows of `table` that meet `filters`.
    pub(super) fn exists(
        &mut self,
        scope: &Aliases,
        from: usize,
        table: usize,
        filters: &[&Filter],
    ) -> Result<String> {
        let route = self.schema.route(from, table, &self.leaning)?;
        let Some((first, rest)) = route.split_first() else {
            let tests = filters.iter().map(|filter| self.condition(filter, scope, table));
            let all = tests.process_results(|mut tests| tests.join(" AND "))?;
            return Ok(if filters.is_empty() { "TRUE".to_owned() } else { format!("({all})") });
        };
        let filters = filters.to_vec();
        let wanted = Wanted::new(table, first.to, &[], filters);
        let back = rest.iter().rev().map(|hop| hop.reversed()).collect();
        let inner = self.rows_along(&wanted, back, &[table])?;
        Ok(self.correlated(scope, *first, inner))
    }

    /// What lies outside the scope is reached with `EXISTS`.
    pub(super) fn condition(&mut self, filter: &Filter, scope: &Aliases, anchor: usize) -> Result<String> {
        let tables = filter.operator().tables(self.lookup(anchor))?;
        let from = scope.0.first().filter(|_| !scope.has(anchor)).map_or(anchor, |(first, _)| *first);
        let is_tested_by_parts = match filter {
            Filter::All(_) => tables.len() > 1,
            // A row that refers to nothing is left out, whether or not the table happens to be joined.
            Filter::Not(Not(denied)) if matches!(**denied, Filter::Compare(_)) => {
                !self.schema.fixes(from, &tables, &self.leaning)
            }
            _ => !filter.operator().conditions().is_empty(),
        };
        if is_tested_by_parts || tables.iter().all(|table| scope.has(*table)) {
            return filter.operator().sql(&mut self.on_row(scope, anchor));
        }
        // A condition that reads several tables is tested where they all meet.
        let grain = self.schema.grain(&tables).ok_or_else(|| {
            let names = filter.operator().names().join("`, `");
            let problem = format!("a condition on `{names}` reads tables that share no row");
            invalid(problem, "let it read one table and those that it refers to")
        })?;
        if !scope.has(grain) {
            return self.exists(scope, from, grain, &[filter]);
        }
        let mut seen = scope.clone();
        let (mut entered, mut tests) = (Vec::new(), Vec::new());
        for table in tables {
            for hop in self.schema.route(grain, table, &self.leaning)? {
                if !seen.has(hop.to) {
                    self.links.push(hop.link);
                    entered.push(self.enter(&mut seen, hop.to));
                    tests.push(self.link_condition(hop, &seen, &seen));
                }
            }
        }
        tests.push(filter.operator().sql(&mut self.on_row(&seen, anchor))?);
        Ok(format!("EXISTS (SELECT 1 FROM {} WHERE {})", entered.join(", "), tests.join(" AND ")))
    }

    fn rows_along(&mut self, wanted: &Wanted, mut tree: Vec<Hop>, required: &[usize]) -> Result<Rows> {
        let lookup = self.lookup(wanted.anchor);
        let (mut term_tables, mut also) = (Vec::new(), wanted.also.clone());
        for term in wanted.terms {
            let home = lookup.home(term)?;
            term_tables.push(home);
            also.extend(lookup.tables(term)?.into_iter().filter(|table| *table != home));
        }
        let filters = wanted.filters.iter().flat_map(|filter| filter.conjuncts()).collect_vec();
        let mut filter_tables: Vec<_> =
            filters.iter().map(|filter| self.home(filter, wanted, &term_tables)).try_collect()?;
        filter_tables.extend(required);
        for &table in [&[wanted.grain][..], &term_tables, &also, &filter_tables].into_iter().flatten() {
            self.connect(&mut tree, wanted.root, table)?;
        }
        self.walk(&Placed { wanted, tree, term_tables, also, filters, filter_tables }, wanted.grain, None)
    }

    /// Adds the part of the route to `table` that the tree lacks.
    fn connect(&self, tree: &mut Vec<Hop>, root: usize, table: usize) -> Result<()> {
        let is_in = |tree: &[Hop], table| table == root || tree.iter().any(|hop| hop.to == table);
        if !is_in(tree, table) {
            let route = self.schema.route(root, table, &self.leaning)?;
            let known = route.iter().rposition(|hop| is_in(tree, hop.to)).map_or(0, |last| last + 1);
            tree.extend(&route[known..]);
        }
        Ok(())
    }

    /// The table on whose rows a filter is tested.
    fn home(&self, filter: &Filter, wanted: &Wanted, joined: &[usize]) -> Result<usize> {
        let tables = filter.operator().tables(self.lookup(wanted.anchor))?;
        Ok(match tables[..] {
            [only] => only,
            _ if tables.contains(&wanted.grain) && wanted.grain != wanted.anchor => wanted.grain,
            // One side of an "or" may hold of a row that refers to nothing.
            _ if self.schema.fixes(wanted.grain, &tables, &self.leaning) => wanted.grain,
            _ => {
                let shown = tables.iter().find(|table| **table != wanted.anchor && joined.contains(table));
                shown.copied().unwrap_or(wanted.anchor)
            }
        })
    }

    fn walk(&mut self, placed: &Placed, table: usize, parent: Option<usize>) -> Result<Rows> {
        let mut rows = Rows::default();
        rows.from = self.enter(&mut rows.aliases, table);
        self.extend(&mut rows, placed, table, parent)?;
        for (place, term) in placed.wanted.terms.iter().enumerate() {
            if rows.aliases.has(placed.term_tables[place]) {
                rows.terms.push((place, self.on_row(&rows.aliases, placed.wanted.anchor).stored(term)?));
            }
        }
        for (filter, home) in placed.filters.iter().zip(&placed.filter_tables) {
            if rows.aliases.has(*home) {
                rows.conditions.push(self.condition(filter, &rows.aliases, placed.wanted.anchor)?);
            }
        }
        Ok(rows)
    }

    fn extend(
        &mut self,
        rows: &mut Rows,
        placed: &Placed,
        table: usize,
        parent: Option<usize>,
    ) -> Result<()> {
        for hop in placed.children(table, parent) {
            let is_read = placed.beyond(hop, &placed.also);
            let has_terms = placed.beyond(hop, &placed.term_tables);
            let is_filtered = placed.beyond(hop, &placed.filter_tables);
            if !is_read && !has_terms && !is_filtered {
                continue;
            }
            self.links.push(hop.link);
            // `join_match` counts the referring rows that lack a partner, and not these.
            if has_terms && !placed.wanted.is_list && self.schema.links[hop.link].to == hop.from {
                let [here, there] = [hop.from, hop.to].map(|table| self.schema.table_name(table));
                self.assumptions.push(format!("rows of {here} that have none in {there} are in no group"));
            }
            if has_terms && !placed.wanted.is_list && !hop.is_to_one(self.schema) {
                let table = self.schema.table_name(placed.wanted.grain);
                self.assumptions.push(format!(
                    "a row of {table} counts in each group that it is linked to, so the groups can add up to more \
                     than the whole, and shares to over 100%"
                ));
            }
            if hop.is_to_one(self.schema) || (has_terms && placed.wanted.is_list) {
                // A row is still listed when a detail of it is missing, and counted when it refers to nothing.
                let is_optional = match placed.wanted.is_list {
                    true => placed.term_tables.contains(&placed.wanted.grain) && hop.is_to_one(self.schema),
                    false => self.schema.links[hop.link].from == hop.from,
                };
                let join = if is_optional && !is_filtered { "LEFT JOIN" } else { "JOIN" };
                let joined = self.enter(&mut rows.aliases, hop.to);
                let on = self.link_condition(hop, &rows.aliases, &rows.aliases);
                rows.from.push_str(&format!("\n{join} {joined} ON {on}"));
                self.extend(rows, placed, hop.to, Some(table))?;
            } else if is_read {
                let hint = "aggregate the columns of one table, and of those that it refers to";
                return Err(invalid("an aggregate would count rows more than once", hint));
            } else {
                let inner = self.walk(placed, hop.to, Some(table))?;
                if has_terms {
                    self.join_distinct(rows, hop, &inner);
                } else {
                    let exists = self.correlated(&rows.aliases, hop, inner);
                    rows.conditions.push(exists);
                }
            }
        }
        Ok(())
    }

    fn join_distinct(&mut self, rows: &mut Rows, hop: Hop, inner: &Rows) {
        let alias = self.alias("groups");
        let (mut columns, mut on) = (Vec::new(), Vec::new());
        for (place, (here, there)) in hop.pairs(self.schema).into_iter().enumerate() {
            let theirs = self.stored(there, &inner.aliases);
            let theirs = if self.is_list(there) { format!("unnest({theirs})") } else { theirs };
            columns.push(format!("{theirs} AS link{place}"));
            on.push(self.matching(here, &rows.aliases, &format!("{alias}.link{place}")));
        }
        for (place, sql) in &inner.terms {
            columns.push(format!("{sql} AS key{place}"));
            rows.terms.push((*place, format!("{alias}.key{place}")));
        }
        let keys = format!("SELECT DISTINCT {} {}", columns.join(", "), inner.sql(" "));
        rows.from.push_str(&format!("\nJOIN ({keys}) AS {alias} ON {}", on.join(" AND ")));
    }

    fn correlated(&mut self, outer: &Aliases, hop: Hop, mut inner: Rows) -> String {
        self.links.push(hop.link);
        inner.conditions.insert(0, self.link_condition(hop, outer, &inner.aliases));
        format!("EXISTS (SELECT 1 {})", inner.sql(" "))
    }

    fn link_condition(&self, hop: Hop, here: &Aliases, there: &Aliases) -> String {
        let equal = |(from, to)| match self.is_list(to) {
            true => self.matching(to, there, &self.stored(from, here)),
            false => self.matching(from, here, &self.stored(to, there)),
        };
        hop.pairs(self.schema).into_iter().map(equal).join(" AND ")
    }

    fn is_list(&self, id: ColumnId) -> bool {
        matches!(self.schema.column(id).data_type, DataType::List(_))
    }

    /// That a column is a key, or holds it.
    fn matching(&self, id: ColumnId, scope: &Aliases, key: &str) -> String {
        let own = self.stored(id, scope);
        if self.is_list(id) { format!("list_contains({own}, {key})") } else { format!("{key} = {own}") }
    }

    fn enter(&mut self, scope: &mut Aliases, table: usize) -> String {
        let name = &self.schema.tables[table].name;
        let alias = self.alias(&name.table);
        let entered = format!("{} AS {alias}", name.sql());
        scope.0.push((table, alias));
        entered
    }

    /// The initial of a name and a number, which no keyword and no other alias can be.
    pub(super) fn alias(&mut self, name: &str) -> String {
        self.aliases += 1;
        let initial = name.chars().find(char::is_ascii_alphabetic).unwrap_or('t').to_ascii_lowercase();
        format!("{initial}{}", self.aliases)
    }

    /// A column as it is stored. Its table must be in the scope.
    pub(super) fn stored(&self, id: ColumnId, scope: &Aliases) -> String {
        let path = self.schema.column(id).path.iter().map(|part| quote_identifier(part)).join(".");
        format!("{}.{path}", scope.of(id.table).unwrap_or_default())
    }
}
