//! The links that are declared, in the settings or by a store's foreign keys.

use std::sync::Arc;

use quern_config::datasets::LinkSettings;
use quern_core::{DataType, Error, ErrorCode, Result, TableRef};

use crate::path::{after_table, split_name};
use crate::table::descend;
use crate::{Dataset, Link, LinkEnd, LinkOrigin, Table};

impl Dataset {
    /// The declared links and foreign keys with both ends among `tables`. No store is asked.
    ///
    /// Fails when such a link names a column that is not there: its keys must not be compared raw.
    pub fn links_among(&self, tables: &[Arc<Table>]) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        for declared in &self.settings().links {
            let link = self.declared_link(declared, tables).map_err(|error| {
                let place =
                    format!("the link from `{}` in dataset `{}`", declared.from.join(", "), self.name());
                Error { code: ErrorCode::InvalidConfig, ..error }.within(place)
            })?;
            links.extend(link);
        }
        Ok(with_foreign_keys(links, tables))
    }

    /// Every declared link and foreign key whose stores answer. This describes every table.
    pub async fn links(&self) -> Vec<Link> {
        let tables = self.all_tables().await.tables;
        self.sound_links(&tables)
    }

    /// As [`Dataset::links_among`], less the mistaken ones, which `validate` reports.
    pub fn sound_links(&self, tables: &[Arc<Table>]) -> Vec<Link> {
        let declared =
            self.settings().links.iter().filter_map(|link| self.declared_link(link, tables).ok()?);
        with_foreign_keys(declared.collect(), tables)
    }

    /// The referring end of each declared link that starts in `tables`, as a link to itself. Its other end
    /// need not be there, nor its store be up.
    pub fn links_from(&self, tables: &[Arc<Table>]) -> Vec<Link> {
        let to_itself =
            |declared: &LinkSettings| LinkSettings { to: declared.from.clone(), ..declared.clone() };
        let links = self.settings().links.iter();
        links.filter_map(|link| self.declared_link(&to_itself(link), tables).ok()?).collect()
    }

    fn declared_link(&self, declared: &LinkSettings, tables: &[Arc<Table>]) -> Result<Option<Link>> {
        let (Some(from), Some(to)) = (self.locate(&declared.from, tables), self.locate(&declared.to, tables))
        else {
            return Ok(None);
        };
        let normalize = declared.normalize.0.clone();
        Ok(Some(Link { from: end(&from)?, to: end(&to)?, normalize, origin: LinkOrigin::Declared }))
    }

    /// Each name's table and column path, if all the names lie in `tables`.
    fn locate<'a>(
        &self,
        names: &[String],
        tables: &'a [Arc<Table>],
    ) -> Option<Vec<(&'a Table, Vec<String>)>> {
        let locate_one = |name: &String| {
            let parts = split_name(name);
            let listing = self.introspection(&parts[0]).ok()?.known_tables()?;
            let paths = tables
                .iter()
                .filter_map(|table| Some((&**table, after_table(&parts, &table.name, &listing)?)));
            let (table, path) =
                paths.filter(|(_, path)| !path.is_empty()).min_by_key(|(_, path)| path.len())?;
            Some((table, path.to_vec()))
        };
        names.iter().map(locate_one).collect()
    }
}

fn end(located: &[(&Table, Vec<String>)]) -> Result<LinkEnd> {
    let table = one_table(located.iter().map(|(table, _)| &table.name))?;
    let columns = located.iter().map(|(table, path)| key_column(table, path)).collect::<Result<_>>()?;
    Ok(LinkEnd { table: table.clone(), columns })
}

/// The exact name of a column or a field. A link's may lie in the documents of a list, as `items.product_id` does.
pub(crate) fn key_column(table: &Table, path: &[String]) -> Result<String> {
    let in_a_list = |at: usize| {
        let (list, DataType::List(item)) = table.field(&path[..at]).ok()? else { return None };
        Some(descend(&item, &path[at..]).map(|(fields, _)| format!("{list}.{}", fields.join("."))))
    };
    let own = table.field(path).map(|(name, _)| name);
    own.or_else(|error| (1..path.len()).find_map(in_a_list).unwrap_or(Err(error)))
}

pub(crate) fn one_table<'a>(tables: impl Iterator<Item = &'a TableRef>) -> Result<&'a TableRef> {
    itertools::Itertools::all_equal_value(&mut { tables }).map_err(|_| {
        Error::new(ErrorCode::InvalidConfig, "the columns of one side of a link must be in one table")
            .with_hint("declare a link for each table")
    })
}

/// A declared link replaces a foreign key with the same ends.
fn with_foreign_keys(mut links: Vec<Link>, tables: &[Arc<Table>]) -> Vec<Link> {
    let by_name: std::collections::HashMap<_, _> = tables.iter().map(|table| (&table.name, table)).collect();
    for table in tables {
        for key in &table.stored.foreign_keys {
            let to = by_name.get(&key.target).and_then(|target| LinkEnd::of(target, &key.target_columns));
            let (Some(from), Some(to)) = (LinkEnd::of(table, &key.columns), to) else { continue };
            let link = Link { from, to, normalize: Vec::new(), origin: LinkOrigin::ForeignKey };
            if link.from.columns.len() == link.to.columns.len()
                && !links.iter().any(|known| known.has_same_ends(&link))
            {
                links.push(link);
            }
        }
    }
    links
}
