//! Which tables a question names, and which of a large dataset's the planner sees.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use quern_core::TableRef;
use quern_core::words::{split_identifier, stem, value_key};
use quern_dataset::Dataset;
use quern_plan::{Plan, Schema};
use quern_planner::{Languages, nearest_tables};

/// In a larger dataset, only the tables whose names a question comes near are described.
const MOST_TABLES: usize = 60;
const RIVALS_SHOWN: usize = 3;

/// The stems of a text's words.
pub(super) struct Said(HashSet<String>);

pub(super) fn stems(text: &str) -> Vec<String> {
    split_identifier(text).iter().map(|word| stem(word)).collect()
}

impl Said {
    pub(super) fn new(text: &str) -> Self {
        Self(stems(text).into_iter().collect())
    }

    /// Whether it has every word of a name.
    pub(super) fn has(&self, name: &str) -> bool {
        let words = stems(name);
        !words.is_empty() && words.iter().all(|word| self.0.contains(word))
    }

    fn shared_with(&self, table: &TableRef) -> BTreeSet<String> {
        table.parts().flat_map(stems).filter(|word| self.0.contains(word)).collect()
    }

    /// Whether `other` has all the words by which `table` was named.
    fn fits_as_well(&self, other: &TableRef, table: &TableRef) -> bool {
        let shared = self.shared_with(table);
        stems(&table.table).iter().any(|word| shared.contains(word))
            && shared.is_subset(&self.shared_with(other))
            && (self.has(&other.table) || !self.has(&table.table))
    }
}

#[derive(Default)]
pub(super) struct Choice {
    pub tables: Vec<TableRef>,
    /// Those that the question comes near, and that there was no room for.
    left_out: Vec<TableRef>,
    /// A workbook's name for its only table, and a source's for its only one, where the question has them.
    implied: Vec<(TableRef, String)>,
}

impl Choice {
    pub(super) fn new(mut all: Vec<TableRef>, asked: &str, dataset: &Dataset, languages: &Languages) -> Self {
        let said = Said::new(asked);
        let implied = implied_names(&all, &said, dataset);
        if all.len() <= MOST_TABLES {
            return Self { tables: all, left_out: Vec::new(), implied };
        }
        // Among tables of one name, a schema or a source that is named decides.
        all.sort_by_cached_key(|table| std::cmp::Reverse(said.shared_with(table).len()));
        let mut nearest = nearest_tables(asked, all.clone(), languages, all.len());
        let mut left_out = nearest.split_off(nearest.len().min(MOST_TABLES));
        nearest.extend(implied.iter().map(|(table, _)| table.clone()));
        nearest.extend(nearest_tables(&declarations(dataset), all, languages, MOST_TABLES));
        left_out.retain(|table| !nearest.contains(table));
        Self { tables: nearest.into_iter().unique().collect(), left_out, implied }
    }

    /// A name that means anything else in the dataset is not given.
    pub(super) fn add_implied_names(&self, schema: &mut Schema) {
        for (table, name) in &self.implied {
            let (words, key) = (stems(name), value_key(name));
            let is_value = schema.all_columns().any(|id| schema.column(id).spellings(&key).next().is_some());
            if !is_value && names(schema).all(|taken| stems(taken) != words) {
                let known = schema.tables.iter_mut().filter(|known| known.name == *table);
                known.for_each(|known| known.synonyms.push(name.clone()));
            }
        }
    }

    /// What to ask back, where a table that the planner never saw fits the question as well as one of its plan.
    pub(super) fn question_back(&self, question: &str, plan: &Plan) -> Option<String> {
        self.left_out.first()?;
        let said = Said::new(question);

        let is_rivalled =
            |table: &&TableRef| self.left_out.iter().any(|other| said.fits_as_well(other, table));
        let table = self.tables.iter().filter(|table| reads(plan, table)).find(is_rivalled)?;
        let all = self.tables.iter().chain(&self.left_out);
        let rivals = all.filter(|other| said.fits_as_well(other, table)).collect_vec();
        let (count, some) = (rivals.len(), rivals.iter().take(RIVALS_SHOWN).join(", "));
        Some(format!(
            "{count} tables fit that question, such as {some}. Which do you mean? Ask again with its name."
        ))
    }
}

/// Whether a plan names the table or one of its columns.
pub(super) fn reads(plan: &Plan, table: &TableRef) -> bool {
    let table = table.to_string();
    let mut rests = plan.names().into_iter().filter_map(|name| name.strip_prefix(&table));
    rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Every name of a table, a column, a metric or a term.
pub(super) fn names(schema: &Schema) -> impl Iterator<Item = &String> {
    let tables = schema.tables.iter().flat_map(|table| table.synonyms.iter().chain([&table.name.table]));
    let columns = schema.tables.iter().flat_map(|table| &table.columns);
    let defined = schema.metrics.iter().chain(&schema.terms);
    tables
        .chain(columns.flat_map(|column| column.synonyms.iter().chain(&column.path)))
        .chain(defined.flat_map(|known| known.synonyms.iter().chain([&known.name])))
}

fn implied_names(all: &[TableRef], said: &Said, dataset: &Dataset) -> Vec<(TableRef, String)> {
    let of_table = |table: &TableRef| {
        let workbook = dataset.source(&table.source).ok().and_then(|source| source.workbook_of(table));
        workbook.into_iter().chain([table.source.clone()])
    };
    let by_name =
        all.iter().flat_map(|table| of_table(table).map(move |name| (name, table))).into_group_map();
    // A letter or two, as in `a` or `in`, is more likely to be another word.
    let said = by_name.into_iter().filter(|(name, _)| name.chars().count() > 2 && said.has(name));
    let by_words = said.into_group_map_by(|(name, _)| stems(name)).into_values();
    let only = by_words.filter_map(|alike| {
        let table = alike.iter().flat_map(|(_, tables)| tables).all_equal_value().ok()?;
        Some(((*table).clone(), alike.iter().map(|(name, _)| name).min()?.clone()))
    });
    only.sorted().collect()
}

/// Whatever the dataset declares is worth describing.
fn declarations(dataset: &Dataset) -> String {
    let settings = dataset.settings();
    let linked = settings.links.iter().flat_map(|link| link.from.iter().chain(link.to.iter()));
    let defined = settings.metrics.values().chain(settings.terms.values());
    let defined = defined.flat_map(|known| known.table.iter().chain([&known.sql]));
    settings.tables.keys().chain(settings.columns.keys()).chain(linked).chain(defined).join(" ")
}
