//! A table in the part that one link gives it: a person as a deal's seller, an employee as another's manager.
//!
//! A role has one link that leads to it, so roles hang from base tables as trees, and no route crosses one.

use itertools::Itertools;

use crate::schema::{ColumnId, KnownLink, KnownTable, Role, Schema};

/// Each is a copy of its table's columns, which every search of names goes through.
const MOST_ROLES: usize = 96;

impl Schema {
    /// Appends a role for each link of a table to itself, and for each of several links between two tables,
    /// and then one for each link that leaves those. Call it when the links and the values are complete.
    pub fn with_roles(mut self) -> Self {
        if self.tables.iter().any(|table| table.role.is_some()) {
            return self;
        }
        let links =
            self.links.iter().unique_by(|link| (link.from, link.to, &link.pairs)).cloned().collect_vec();
        let first = self.tables.len();
        for link in &links {
            if self.needs_role(link) {
                self.add_role(link.from, link);
            }
        }
        for role in first..self.tables.len() {
            let base = self.base(role);
            for link in links.iter().filter(|link| link.from == base) {
                self.add_role(role, link);
            }
        }
        self
    }

    pub(crate) fn needs_role(&self, link: &KnownLink) -> bool {
        link.from == link.to || self.rivals(link).next().is_some()
    }

    /// See [`Role::column`].
    pub(crate) fn telling_column(&self, link: &KnownLink) -> Option<usize> {
        let mut referring = link.pairs.iter().map(|(referring, _)| *referring);
        let is_own = |column: &usize| {
            self.rivals(link).flat_map(|rival| &rival.pairs).all(|(theirs, _)| theirs != column)
        };
        referring.clone().find(is_own).or_else(|| referring.next())
    }

    /// The other links between the same two tables.
    fn rivals(&self, link: &KnownLink) -> impl Iterator<Item = &KnownLink> {
        self.links
            .iter()
            .filter(|other| (other.from, other.to) == (link.from, link.to) && other.pairs != link.pairs)
    }

    fn add_role(&mut self, from: usize, link: &KnownLink) {
        let Some(column) = self.telling_column(link) else { return };
        let role = Role { of: link.to, column: ColumnId { table: from, column } };
        let base = &self.tables[link.to];
        let is_namesake = |table: &KnownTable| {
            table.role.is_some_and(|known| known.column == role.column) && table.name.table == base.name.table
        };
        if self.tables.iter().any(is_namesake)
            || self.tables.iter().flat_map(|it| it.role).count() == MOST_ROLES
        {
            return;
        }
        let table = KnownTable { role: Some(role), synonyms: Vec::new(), ..base.clone() };
        let key = self.key(link.to).iter().map(|id| id.column).collect();
        self.links.push(KnownLink { from, to: self.tables.len(), ..link.clone() });
        self.tables.push(KnownTable { key, ..table });
    }

    /// The stored table whose rows a role has. A base table is its own.
    pub fn base(&self, table: usize) -> usize {
        self.tables[table].role.map_or(table, |role| role.of)
    }

    /// The link between base tables that a link to a role repeats. Any other link is its own.
    pub fn base_link(&self, link: usize) -> usize {
        let own = &self.links[link];
        let Some(role) = self.tables[own.to].role else { return link };
        let ends = (self.base(own.from), role.of);
        self.links.iter().position(|it| (it.from, it.to) == ends && it.pairs == own.pairs).unwrap_or(link)
    }

    /// The base table that a role hangs from: the deals, for a seller and for the seller's country.
    pub(crate) fn giver(&self, table: usize) -> Option<usize> {
        let referring = self.tables[table].role?.column.table;
        Some(self.giver(referring).unwrap_or(referring))
    }
}
