//! The other names that a dataset declares.

use crate::Dataset;

impl Dataset {
    /// The groups of names that a dataset declares for one thing.
    pub fn synonyms(&self) -> Vec<Vec<String>> {
        let settings = self.settings();
        let group = |name: &str, others: &[String]| {
            [&[name.rsplit('.').next().unwrap_or(name).to_owned()], others].concat()
        };
        let tables = settings.tables.iter().map(|(name, table)| group(name, &table.synonyms));
        let columns = settings.columns.iter().map(|(name, column)| group(name, &column.synonyms));
        let values = settings.columns.values().flat_map(|column| &column.values);
        let values = values.map(|(value, names)| [std::slice::from_ref(value), names].concat());
        let named = settings.metrics.iter().chain(&settings.terms);
        let named = named.map(|(name, definition)| group(name, &definition.synonyms));
        let noted = settings.notes.iter().flat_map(|(name, it)| it.columns.iter().chain([(name, &it.about)]));
        let noted = noted.map(|(name, note)| group(name, &note.synonyms));
        let all = tables.chain(columns).chain(values).chain(named).chain(noted);
        all.filter(|names| names.len() > 1).collect()
    }
}
