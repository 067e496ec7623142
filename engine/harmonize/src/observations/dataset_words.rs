//! What a catalog teaches the datasets that hold its observations.

use indexmap::IndexMap;
use quern_config::catalogs::CatalogSettings;
use quern_config::datasets::{ColumnSettings, MeasureSettings};
use quern_config::{DatasetSettings, OneOrMany};

use super::columns::{DATE, FLAGS, NORMALIZED_UNIT, NORMALIZED_VALUE, STATUS, UNIT, VALUE, VARIABLE};
use super::observation::{QualityFlag, ValidationStatus};

/// Gives a dataset the catalog's words. What the dataset declares itself is kept.
pub fn add_catalog_words(dataset: &mut DatasetSettings, name: &str, catalog: &CatalogSettings) {
    let (source, table) = catalog.view_name(name);
    let view = format!("{source}.{table}");
    let about_table = dataset.tables.entry(view.clone()).or_default();
    about_table.description = about_table.description.take().or(catalog.description.clone());
    about_table.synonyms.extend(catalog.synonyms.iter().cloned());
    about_table.exclude_from_averages.get_or_insert_with(|| "validation_status = 'invalid'".to_owned());
    about_table.measures.get_or_insert_with(|| MeasureSettings {
        name: VARIABLE.to_owned(),
        value: NORMALIZED_VALUE.to_owned(),
    });

    let mut teach = |column: &str, taught: ColumnSettings| {
        let own = dataset.columns.entry(format!("{view}.{column}")).or_default();
        own.description = own.description.take().or(taught.description);
        own.unit_column = own.unit_column.take().or(taught.unit_column.filter(|_| own.unit.is_none()));
        own.synonyms.extend(taught.synonyms);
        own.values = taught.values.into_iter().chain(std::mem::take(&mut own.values)).collect();
    };
    let blank = ColumnSettings::default;
    for (column, dimension) in &catalog.dimensions {
        let (description, synonyms) = (dimension.description.clone(), dimension.synonyms.clone());
        teach(column, ColumnSettings { description, synonyms, values: named(&dimension.values), ..blank() });
    }
    teach(DATE, ColumnSettings { synonyms: catalog.date_synonyms.clone(), ..blank() });
    let measures = catalog.measures.iter().map(|(name, measure)| (name, &measure.synonyms));
    teach(VARIABLE, ColumnSettings { values: named(measures), ..blank() });
    teach(VALUE, ColumnSettings { unit_column: Some(UNIT.to_owned()), ..blank() });
    teach(NORMALIZED_VALUE, ColumnSettings { unit_column: Some(NORMALIZED_UNIT.to_owned()), ..blank() });
    let with_words = |value: &str| {
        (value.to_owned(), OneOrMany(catalog.quality_synonyms.get(value).cloned().unwrap_or_default()))
    };
    let statuses = ValidationStatus::ALL.map(|status| with_words(status.as_str())).into();
    teach(STATUS, ColumnSettings { synonyms: vec!["status".to_owned()], values: statuses, ..blank() });
    let flags = QualityFlag::ALL.map(|flag| with_words(flag.as_str())).into();
    teach(FLAGS, ColumnSettings { values: flags, ..blank() });
}

fn named<'a>(
    values: impl IntoIterator<Item = (&'a String, &'a Vec<String>)>,
) -> IndexMap<String, OneOrMany<String>> {
    values.into_iter().map(|(value, others)| (value.clone(), OneOrMany(others.clone()))).collect()
}
