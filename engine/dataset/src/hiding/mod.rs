//! What `hide` takes out of a dataset.

mod entries;
mod mention;
mod provenance;

use std::sync::Arc;

use parking_lot::Mutex;
use quern_config::DatasetSettings;
use quern_config::datasets::Definition;
use quern_config::references::Names;
use quern_core::{ColumnRef, TableRef};
use quern_sources::Kin;

use self::entries::EntryState;
pub use self::mention::has_word;
pub(crate) use self::provenance::repeating;
use crate::introspection::{self, Introspection, Introspections};
use crate::path::{after_table, same_but_for_case, split_name};

/// A table or a column that an entry of `hide` means.
#[derive(Clone, Debug)]
pub struct Hidden {
    /// As it is written.
    pub entry: String,
    table: TableRef,
    /// Empty for the whole table.
    path: Vec<String>,
    /// A declared column is read from it, so the store's queries for that column name it too.
    pub is_extracted_from: bool,
}

impl Hidden {
    fn new(entry: &str, table: TableRef, path: &[String], settings: &DatasetSettings) -> Self {
        let extractions = settings.columns.iter().filter_map(|(name, column)| {
            let own = after_table(&split_name(name), &table, std::slice::from_ref(&table))?.join(".");
            Some(column.extract.as_ref().map_or(own, |extract| extract.from.clone()))
                .filter(|from| column.extract.is_some() || from.contains('.'))
        });
        let is_source =
            |from: String| path.first().is_some_and(|it| same_but_for_case(it, &split_name(&from)[0]));
        let is_extracted_from = { extractions }.any(is_source);
        Self { entry: entry.to_owned(), table, path: path.to_vec(), is_extracted_from }
    }

    /// Whether reading these columns of a table, or of its totals, reads what is hidden.
    pub fn is_among(&self, table: &TableRef, columns: &[String]) -> bool {
        is_or_sums(table, &self.table)
            && (self.path.is_empty() || columns.iter().any(|column| takes_out(&self.path, column)))
    }
}

/// Whether `table` is `other`, or holds its totals.
fn is_or_sums(table: &TableRef, other: &TableRef) -> bool {
    let names = [Some(table.table.as_str()), table.table.strip_suffix(TableRef::TOTALS_SUFFIX)];
    same_but_for_case(&table.source, &other.source)
        && same_but_for_case(table.schema.as_deref().unwrap_or(""), other.schema.as_deref().unwrap_or(""))
        && names.into_iter().flatten().any(|name| same_but_for_case(name, &other.table))
}

/// Hiding a field hides the column around it, since a document is read whole.
pub(crate) fn takes_out(path: &[String], column: &str) -> bool {
    path.first()
        .is_some_and(|first| same_but_for_case(column, first) || same_but_for_case(column, &path.join(".")))
}

/// The entries of one dataset's `hide`, held against its sources.
pub(crate) struct Hiding {
    dataset: String,
    settings: Arc<DatasetSettings>,
    sources: Introspections,
    /// The entries, split at their dots.
    names: Vec<Vec<String>>,
    states: Arc<Mutex<Vec<EntryState>>>,
}

impl Hiding {
    /// What `earlier` found out about the same entries is shared.
    pub(crate) fn new(
        dataset: &str,
        settings: Arc<DatasetSettings>,
        sources: Introspections,
        earlier: Option<&Self>,
    ) -> Self {
        // An entry may name a declared column.
        let hides_the_same = |earlier: &&Self| {
            settings.hide == earlier.settings.hide
                && earlier.settings.columns.keys().all(|name| settings.columns.contains_key(name))
        };
        let states = match earlier.filter(hides_the_same) {
            Some(earlier) => earlier.states.clone(),
            None => {
                Arc::new(Mutex::new(settings.hide.iter().map(|it| EntryState::new(it, &settings)).collect()))
            }
        };
        let names = settings.hide.iter().map(|name| split_name(name)).collect();
        Self { dataset: dataset.to_owned(), settings, sources, names, states }
    }

    pub(crate) fn hidden(&self) -> Vec<Hidden> {
        let named: Vec<Hidden> = self.locate_entries().iter().flat_map(|it| it.parts.clone()).collect();
        let inherited = named.iter().flat_map(|part| {
            self.inheritors(part).map(|table| Hidden::new(&part.entry, table, &part.path, &self.settings))
        });
        named.iter().cloned().chain(inherited).collect()
    }

    pub(crate) fn hides(&self, column: &ColumnRef) -> bool {
        self.hidden().iter().any(|part| part.is_among(&column.table, std::slice::from_ref(&column.column)))
    }

    pub(crate) fn hides_part_of(&self, source: &str) -> bool {
        self.names.iter().any(|name| same_but_for_case(&name[0], source))
    }

    /// What follows the table in each entry that holds for it. A spreadsheet's totals share the entries of their table.
    pub(crate) fn hidden_paths(&self, table: &TableRef, listing: &[TableRef]) -> Vec<Vec<String>> {
        let has_totals =
            || self.introspection(&table.source).is_some_and(|it| it.source.capabilities().has_totals_tables);
        let summed = table.table.strip_suffix(TableRef::TOTALS_SUFFIX).filter(|_| has_totals());
        let summed = summed.map(|name| TableRef { table: name.to_owned(), ..table.clone() });
        let paths = |table| self.names.iter().filter_map(move |name| after_table(name, table, listing));
        let own = std::iter::once(table).chain(&summed).flat_map(paths);
        let Kin { ancestors, heirs } = self.kin(table);
        let from_heirs = heirs.iter().flat_map(paths).filter(|path| !path.is_empty());
        own.chain(from_heirs).chain(ancestors.iter().flat_map(paths)).map(<[String]>::to_vec).collect()
    }

    pub(crate) fn hides_table(&self, table: &TableRef, listing: &[TableRef]) -> bool {
        !self.names.is_empty() && self.hidden_paths(table, listing).iter().any(Vec::is_empty)
    }

    pub(crate) fn visible(&self, listing: &[TableRef]) -> Vec<TableRef> {
        listing.iter().filter(|table| !self.hides_table(table, listing)).cloned().collect()
    }

    /// A column is hidden in both directions, and a whole table only in its heirs.
    fn inheritors(&self, part: &Hidden) -> impl Iterator<Item = TableRef> {
        let Kin { ancestors, heirs } = self.kin(&part.table);
        heirs.into_iter().chain(ancestors.into_iter().filter(|_| !part.path.is_empty()))
    }

    fn kin(&self, table: &TableRef) -> Kin {
        self.introspection(&table.source).map(|it| it.source.kin(table)).unwrap_or_default()
    }

    fn introspection(&self, source: &str) -> Option<&Arc<Introspection>> {
        introspection::named(&self.sources, source)
    }
}

/// The settings without the links, metrics and terms that rest on what they hide.
pub(crate) fn shown(written: &DatasetSettings) -> DatasetSettings {
    let entries: Vec<String> = written.hide.iter().map(|entry| canonical(entry)).collect();
    // A field that is declared as a column stays when its document is hidden.
    let is_in_hidden_document = |name: &String| {
        let mut columns = entries.iter().filter(|entry| entry.matches('.').count() > 1);
        !entries.contains(name) && columns.any(|entry| name.starts_with(&format!("{entry}.")))
    };
    let lifted: Vec<String> =
        written.columns.keys().map(|name| canonical(name)).filter(is_in_hidden_document).collect();
    let is_shown = |text: &String| {
        let text = lifted.iter().fold(canonical(text), |text, name| text.replace(name, ""));
        !entries.iter().any(|entry| has_word(&text, entry))
    };
    let mut shown = written.clone();
    shown.links.retain(|link| link.from.iter().chain(link.to.iter()).all(is_shown));
    let stands = |definition: &Definition, is_term: bool| {
        let names = Names::of(&definition.sql).unwrap_or_default();
        let columns = if is_term { names.all_columns() } else { names.columns };
        let bare = columns.into_iter().map(|parts| parts.join(".")).chain(definition.date.clone());
        let mut in_full = bare.filter_map(|name| Some(format!("{}.{name}", definition.table.as_ref()?)));
        [&definition.sql].into_iter().chain(&definition.table).chain(&definition.date).all(is_shown)
            && in_full.all(|name| is_shown(&name))
    };
    if entries.is_empty() {
        return shown;
    }
    shown.terms.retain(|_, term| stands(term, true));
    shown.metrics.retain(|_, metric| stands(metric, false));
    let lacks_a_part = |shown: &DatasetSettings| {
        let is_whole =
            |name: &String| written.metrics_named_by(name).iter().all(|it| shown.metrics.contains_key(*it));
        shown.metrics.keys().position(|name| !is_whole(name))
    };
    while let Some(at) = lacks_a_part(&shown) {
        shown.metrics.shift_remove_index(at);
    }
    shown
}

/// Text in which each full name has one spelling.
fn canonical(text: &str) -> String {
    text.to_lowercase().replace('"', "").replace(".public.", ".").replace(".main.", ".")
}
