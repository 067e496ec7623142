//! What `hide` takes out of a dataset.

mod mention;
mod provenance;
mod verdict;

use std::sync::Arc;

use quern_config::DatasetSettings;
use quern_core::{ColumnRef, TableRef};
use quern_sources::{Kin, SourceKind};

pub use self::mention::has_word;
pub(crate) use self::provenance::repeating;
pub(crate) use self::verdict::Verdicts;
use crate::Dataset;
use crate::path::{after_table, is_default_schema, same_but_for_case, split_name};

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
        let names = [Some(table.table.as_str()), table.table.strip_suffix(TableRef::TOTALS_SUFFIX)];
        same_but_for_case(&table.source, &self.table.source)
            && same_but_for_case(
                table.schema.as_deref().unwrap_or(""),
                self.table.schema.as_deref().unwrap_or(""),
            )
            && names.into_iter().flatten().any(|name| same_but_for_case(name, &self.table.table))
            && (self.path.is_empty() || columns.iter().any(|column| takes_out(&self.path, column)))
    }
}

/// Hiding a field hides the column around it, since a document is read whole.
pub(crate) fn takes_out(path: &[String], column: &str) -> bool {
    path.first()
        .is_some_and(|first| same_but_for_case(column, first) || same_but_for_case(column, &path.join(".")))
}

impl Dataset {
    /// No store is asked. An entry whose store has never answered is taken in every way that it can be read.
    pub fn hidden(&self) -> Vec<Hidden> {
        let mut parts: Vec<Hidden> = self.locate_entries().iter().flat_map(|it| it.parts.clone()).collect();
        for part in parts.clone() {
            let Kin { ancestors, heirs } = self.kin(&part.table);
            let kin = heirs.into_iter().chain(ancestors.into_iter().filter(|_| !part.path.is_empty()));
            parts.extend(kin.map(|table| Hidden::new(&part.entry, table, &part.path, self.settings())));
        }
        parts
    }

    pub fn hides(&self, column: &ColumnRef) -> bool {
        self.hidden().iter().any(|part| part.is_among(&column.table, std::slice::from_ref(&column.column)))
    }

    /// A store's own remark, unless it names what is hidden.
    pub fn discreetly(&self, remark: String) -> String {
        let remark = self.masked(remark);
        if self.hidden().iter().any(|part| part.is_named_in(&remark)) {
            return "a store's remark is withheld, since it names what the dataset hides".to_owned();
        }
        remark
    }

    /// A native query cannot be held to `hide`, so callers may send none to such a source.
    pub fn hides_part_of(&self, source: &str) -> bool {
        self.hide.iter().any(|name| same_but_for_case(&name[0], source))
    }

    /// The dataset as it would be with no `hide`, for judging what must outlast it. No caller is served from it.
    pub fn unhidden(&self) -> Arc<Self> {
        self.amended(DatasetSettings { hide: Vec::new(), ..self.written_settings().clone() })
    }

    /// What follows the table in each entry about it. A spreadsheet's totals share the entries of their table,
    /// and a table that inherits those of its ancestors. A column is hidden in both directions.
    pub(crate) fn hidden_paths(&self, table: &TableRef, listing: &[TableRef]) -> Vec<Vec<String>> {
        let is_spreadsheet = || self.source(&table.source).is_ok_and(|it| it.kind() == SourceKind::Files);
        let summed = table.table.strip_suffix(TableRef::TOTALS_SUFFIX).filter(|_| is_spreadsheet());
        let summed = summed.map(|name| TableRef { table: name.to_owned(), ..table.clone() });
        let kin = self.kin(table);
        let paths = |table| self.hide.iter().filter_map(move |name| after_table(name, table, listing));
        let whole = std::iter::once(table).chain(&summed).chain(&kin.ancestors).flat_map(paths);
        let columns = kin.heirs.iter().flat_map(paths).filter(|path| !path.is_empty());
        whole.chain(columns).map(<[String]>::to_vec).collect()
    }

    fn kin(&self, table: &TableRef) -> Kin {
        self.source(&table.source).map(|source| source.kin(table)).unwrap_or_default()
    }

    pub(crate) fn hides_table(&self, table: &TableRef, listing: &[TableRef]) -> bool {
        !self.hide.is_empty() && self.hidden_paths(table, listing).iter().any(Vec::is_empty)
    }

    pub(crate) fn visible(&self, listing: &[TableRef]) -> Vec<TableRef> {
        listing.iter().filter(|table| !self.hides_table(table, listing)).cloned().collect()
    }
}

/// The settings without the links, metrics and terms that rest on what they hide.
pub(crate) fn shown(written: &DatasetSettings) -> DatasetSettings {
    let entries: Vec<String> = written.hide.iter().map(|entry| plainly(entry)).collect();
    // A field that is declared as a column stays when its document is hidden.
    let lifted = written.columns.keys().map(|name| plainly(name)).filter(|name| !entries.contains(name));
    let lifted: Vec<String> = lifted
        .filter(|name| {
            entries
                .iter()
                .any(|entry| entry.matches('.').count() > 1 && name.starts_with(&format!("{entry}.")))
        })
        .collect();
    let is_shown = |text: &String| {
        let text = lifted.iter().fold(plainly(text), |text, name| text.replace(name, ""));
        !entries.iter().any(|entry| has_word(&text, entry))
    };
    let mut shown = written.clone();
    shown.links.retain(|link| link.from.iter().chain(link.to.iter()).all(is_shown));
    shown.metrics.retain(|_, metric| is_shown(&metric.sql));
    shown.terms.retain(|_, term| is_shown(&term.sql));
    shown
}

/// Text in which each full name has one spelling.
fn plainly(text: &str) -> String {
    text.to_lowercase().replace('"', "").replace(".public.", ".").replace(".main.", ".")
}

/// Each table and path that an entry could mean, going by its text alone.
fn readings(entry: &[String]) -> Vec<(TableRef, &[String])> {
    let mut found = Vec::new();
    if let [source, table, path @ ..] = entry {
        found.push((TableRef::new(source, table), path));
    }
    if let [source, schema, table, path @ ..] = entry {
        let schema = Some(schema.clone()).filter(|name| !is_default_schema(name));
        found.push((TableRef { schema, ..TableRef::new(source, table) }, path));
    }
    found
}
