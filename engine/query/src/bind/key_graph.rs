//! Which columns hold the same key, and under which normaliser.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use itertools::Itertools;
use quern_config::PluginUse;
use quern_core::{ColumnRef, Result, TableRef};
use quern_dataset::{Dataset, Link, LinkEnd, LinkOrigin, Table};

use super::input::Input;

pub(crate) struct KeyGraph {
    links: Vec<Link>,
    /// The referring ends of links, whether or not the statement reads what they refer to.
    outward: Vec<Link>,
}

/// How two columns are connected: by one link, or by several through columns that both refer to.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub(crate) links: Vec<Link>,
    /// For a single link, whether the first column is its referring end.
    pub(crate) first_refers: Option<bool>,
}

impl Route {
    /// The distinct normaliser chains on the way. With more than one, no comparison is right.
    pub(crate) fn chains(&self) -> Vec<&Vec<PluginUse>> {
        self.links.iter().map(|link| &link.normalize).filter(|chain| !chain.is_empty()).unique().collect()
    }

    pub(crate) fn normalizes(&self) -> bool {
        !self.chains().is_empty()
    }
}

impl KeyGraph {
    pub(crate) async fn new(dataset: &Dataset, inputs: &[Arc<Input>], extra: &[Link]) -> Result<Self> {
        let stored = inputs.iter().filter(|input| input.source.is_some());
        let kept_from =
            inputs.iter().flat_map(|input| &input.fields).filter_map(|field| field.kept_from.as_ref());
        let kept_from =
            kept_from.map(|origin| &origin.table).filter(|table| dataset.source(&table.name.source).is_ok());
        let tables = stored.map(|input| &input.table).chain(kept_from);
        let mut tables: Vec<Arc<Table>> = tables.unique_by(|table| &table.name).cloned().collect();
        if inputs.len() > 1 {
            tables.extend(shared_targets(dataset, &tables).await);
        }
        let mut links = dataset.links_among(&tables)?;
        for link in extra.iter().cloned().chain(tables.iter().flat_map(|table| foreign_keys(table))) {
            let is_hidden =
                link.from.column_refs().chain(link.to.column_refs()).any(|end| dataset.hides(&end));
            if !is_hidden && !links.iter().any(|known| known.has_same_ends(&link)) {
                links.push(link);
            }
        }
        Ok(Self { links, outward: dataset.links_from(&tables) })
    }

    /// What makes two spellings in a referring column one key. The links that the statement can follow come first.
    pub(crate) fn route_within(&self, column: &ColumnRef) -> Option<Route> {
        let within = |links: &Vec<Link>| links.iter().filter_map(|link| link.within(column)).collect_vec();
        let links = [&self.links, &self.outward].into_iter().map(within).find(|links| !links.is_empty())?;
        Some(Route { links, first_refers: None })
    }

    /// The shortest way from one column to another.
    pub(crate) fn route(&self, first: &ColumnRef, second: &ColumnRef) -> Option<Route> {
        let mut seen = HashSet::from([folded(first)]);
        let mut ways = VecDeque::from([(folded(first), Route { links: Vec::new(), first_refers: None })]);
        while let Some((column, route)) = ways.pop_front() {
            for (link, next, refers) in self.neighbours(&column) {
                if !seen.insert(next.clone()) {
                    continue;
                }
                let links = route.links.iter().chain([link]).cloned().collect();
                let longer = Route { links, first_refers: route.links.is_empty().then_some(refers) };
                if next == folded(second) {
                    return Some(longer);
                }
                ways.push_back((next, longer));
            }
        }
        None
    }

    /// The links that `column` is an end of, each with its other end and whether `column` refers to that.
    pub(crate) fn neighbours(&self, column: &ColumnRef) -> Vec<(&Link, ColumnRef, bool)> {
        let column = folded(column);
        let mut found = Vec::new();
        for link in &self.links {
            for (from, to) in link.from.column_refs().zip(link.to.column_refs()) {
                let (from, to) = (folded(&from), folded(&to));
                if from == column {
                    found.push((link, to, true));
                } else if to == column {
                    found.push((link, from, false));
                }
            }
        }
        found
    }

    /// The column that this one refers to, even in a table that the statement does not read.
    pub(crate) fn target_of(&self, column: &ColumnRef, dataset: &Dataset) -> Option<String> {
        let referred = self.neighbours(column).into_iter().find(|(_, _, refers)| *refers);
        let known = referred.map(|(link, ..)| link.to.to_string());
        let declared =
            || dataset.settings().links.iter().find(|link| link.from.iter().any(|end| names(end, column)));
        known.or_else(|| Some(declared()?.to.iter().join(", ")))
    }

    pub(crate) fn is_referred_to(&self, column: &ColumnRef, dataset: &Dataset) -> bool {
        self.neighbours(column).iter().any(|(_, _, refers)| !refers)
            || dataset.settings().links.iter().any(|link| link.to.iter().any(|end| names(end, column)))
    }

    pub(crate) fn between(&self, a: &TableRef, b: &TableRef) -> Option<&Link> {
        let joins = |link: &&Link| [(a, b), (b, a)].contains(&(&link.from.table, &link.to.table));
        self.links.iter().find(joins)
    }
}

/// Whether the end of a declared link, as it is written, is this column.
pub(crate) fn names(written: &str, column: &ColumnRef) -> bool {
    written.replace('"', "").eq_ignore_ascii_case(&column.to_string())
}

fn folded(column: &ColumnRef) -> ColumnRef {
    column.table.column(column.column.to_lowercase())
}

/// Those to tables outside the statement too: they tell what kind of key a column holds.
fn foreign_keys(table: &Table) -> impl Iterator<Item = Link> {
    table.stored.foreign_keys.iter().map(|key| Link {
        from: LinkEnd { table: table.name.clone(), columns: key.columns.clone() },
        to: LinkEnd { table: key.target.clone(), columns: key.target_columns.clone() },
        normalize: Vec::new(),
        origin: LinkOrigin::ForeignKey,
    })
}

/// Tables that the statement does not read, but through which two of its columns may be linked.
async fn shared_targets(dataset: &Dataset, tables: &[Arc<Table>]) -> Vec<Arc<Table>> {
    let is_read = |name: &String| {
        let name = name.to_lowercase().replace('"', "");
        let names = |table: &TableRef| {
            name.starts_with(&table.source.to_lowercase())
                && name.contains(&format!(".{}.", table.table.to_lowercase()))
        };
        tables.iter().any(|table| names(&table.name))
    };
    let mut targets: Vec<Arc<Table>> = Vec::new();
    let ends =
        dataset.settings().links.iter().filter_map(|link| Some((link.from.first()?, link.to.first()?)));
    let outside = ends.filter_map(|(from, to)| match (is_read(from), is_read(to)) {
        (true, false) => Some(to),
        (false, true) => Some(from),
        _ => None,
    });
    let is_a_foreign_keys_target = |name: &str| {
        let mut keys = tables.iter().flat_map(|table| &table.stored.foreign_keys);
        keys.any(|key| name.starts_with(&format!("{}.", key.target).to_lowercase()))
    };
    for (name, count) in outside.counts().into_iter().sorted() {
        if count < 2 && !is_a_foreign_keys_target(&name.to_lowercase()) {
            continue;
        }
        // When its store is down the keys are compared as stored, and `join_match` measures that.
        let Ok(column) = dataset.resolve_column(name).await else { continue };
        if !tables.iter().chain(&targets).any(|known| known.name == column.table) {
            targets.extend(dataset.table(&column.table).await);
        }
    }
    targets
}
