//! The project's catalogs: who sees each, and what it teaches the datasets that hold its observations.

use std::sync::Arc;

use indexmap::IndexMap;
use quern_catalog::Dataset;
use quern_config::catalogs::CatalogSettings;
use quern_config::datasets::{ColumnSettings, MeasureSettings};
use quern_config::{DatasetSettings, OneOrMany};
use quern_core::{Caller, Error, ErrorCode, Request, Result, TableRef};
use quern_harmonize::{QualityFlag, ValidationStatus};
use schemars::JsonSchema;
use serde::Serialize;

use crate::harmonize::Harmonizer;

pub(crate) struct CatalogInUse<'a> {
    pub name: &'a str,
    pub settings: &'a CatalogSettings,
    /// The caller's first dataset with its observations.
    pub dataset: &'a Arc<Dataset>,
    pub view: TableRef,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CatalogDescription {
    pub name: String,
    pub description: Option<String>,
    pub dataset: String,
    /// The safe view's name in SQL.
    pub view: String,
    pub dimensions: Vec<DimensionDescription>,
    pub measures: Vec<MeasureDescription>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DimensionDescription {
    pub name: String,
    pub description: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MeasureDescription {
    pub name: String,
    pub description: Option<String>,
    /// The unit that values are normalised to.
    pub unit: String,
    /// The usual units, `unit` first. Any other that converts to it may be mapped too.
    pub units: Vec<String>,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Harmonizer {
    pub fn catalogs(&self, request: &Request) -> Vec<CatalogDescription> {
        let described = |catalog: CatalogInUse<'_>| {
            let is_shown = |name: &String| !catalog.dataset.hides(&catalog.view.column(name));
            let dimensions = catalog.settings.dimensions.iter().filter(|(name, _)| is_shown(name));
            let measures = catalog.settings.measures.iter().map(|(name, measure)| MeasureDescription {
                name: name.clone(),
                description: measure.description.clone(),
                unit: measure.unit.clone(),
                units: [&measure.unit]
                    .into_iter()
                    .chain(measure.units.iter().filter(|unit| **unit != measure.unit))
                    .cloned()
                    .collect(),
                min: measure.min,
                max: measure.max,
            });
            CatalogDescription {
                name: catalog.name.to_owned(),
                description: catalog.settings.description.clone(),
                dataset: catalog.dataset.name().to_owned(),
                view: catalog.view.to_string(),
                dimensions: dimensions
                    .map(|(name, dimension)| DimensionDescription {
                        name: name.clone(),
                        description: dimension.description.clone(),
                    })
                    .collect(),
                measures: measures.collect(),
            }
        };
        self.visible_catalogs(&request.caller).into_iter().map(described).collect()
    }
}

impl Harmonizer {
    /// Those whose observations are in a dataset that the caller may see.
    pub(crate) fn visible_catalogs<'a>(&'a self, caller: &Caller) -> Vec<CatalogInUse<'a>> {
        let in_use = |(name, settings): (&'a String, &'a CatalogSettings)| {
            let (source, table) = settings.view_name(name);
            let holds_it =
                |dataset: &&Arc<Dataset>| dataset.settings().sources.iter().any(|listed| listed == source);
            let dataset = self
                .service
                .datasets
                .values()
                .filter(holds_it)
                .find(|dataset| caller.may_see(dataset.name()))?;
            Some(CatalogInUse { name, settings, dataset, view: TableRef::new(source, table) })
        };
        self.service.settings.catalogs.iter().filter_map(in_use).collect()
    }

    /// The named catalog, or else the caller's first.
    pub(crate) fn catalog(&self, name: Option<&str>, caller: &Caller) -> Result<CatalogInUse<'_>> {
        let visible = self.visible_catalogs(caller);
        let names: Vec<&str> = visible.iter().map(|catalog| catalog.name).collect();
        visible.into_iter().find(|catalog| name.is_none_or(|name| name == catalog.name)).ok_or_else(|| {
            let message = name
                .map_or("there is no catalog to harmonise spreadsheets with".to_owned(), |name| {
                    format!("there is no catalog `{name}`")
                });
            let hint =
                "declare one under `catalogs` in tools.yaml; `quern init` writes two in config/catalogs";
            Error::new(ErrorCode::NotFound, message)
                .with_hint(hint)
                .suggesting(name.unwrap_or_default(), names)
        })
    }
}

/// Gives a dataset the catalog's words. What the dataset declares itself is kept.
pub(crate) fn add_vocabulary(dataset: &mut DatasetSettings, name: &str, catalog: &CatalogSettings) {
    let (source, table) = catalog.view_name(name);
    let view = format!("{source}.{table}");
    let about_table = dataset.tables.entry(view.clone()).or_default();
    about_table.description = about_table.description.take().or(catalog.description.clone());
    about_table.synonyms.extend(catalog.synonyms.iter().cloned());
    about_table.exclude_from_averages.get_or_insert_with(|| "validation_status = 'invalid'".to_owned());
    about_table.measures.get_or_insert_with(|| MeasureSettings {
        name: "variable".to_owned(),
        value: "normalized_value".to_owned(),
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
    teach("observation_date", ColumnSettings { synonyms: catalog.date_synonyms.clone(), ..blank() });
    teach(
        "variable",
        ColumnSettings {
            values: named(catalog.measures.iter().map(|(name, measure)| (name, &measure.synonyms))),
            ..blank()
        },
    );
    teach("value", ColumnSettings { unit_column: Some("unit".to_owned()), ..blank() });
    teach("normalized_value", ColumnSettings { unit_column: Some("normalized_unit".to_owned()), ..blank() });
    let words_for = |values: &[&str]| {
        let with_words = |value: &&str| {
            (
                (*value).to_owned(),
                OneOrMany(catalog.quality_synonyms.get(*value).cloned().unwrap_or_default()),
            )
        };
        ColumnSettings { values: values.iter().map(with_words).collect(), ..blank() }
    };
    teach(
        "validation_status",
        ColumnSettings {
            synonyms: vec!["status".to_owned()],
            ..words_for(&ValidationStatus::ALL.map(ValidationStatus::as_str))
        },
    );
    teach("quality_flags", words_for(&QualityFlag::ALL.map(QualityFlag::as_str)));
}

fn named<'a>(
    values: impl IntoIterator<Item = (&'a String, &'a Vec<String>)>,
) -> IndexMap<String, OneOrMany<String>> {
    values.into_iter().map(|(value, others)| (value.clone(), OneOrMany(others.clone()))).collect()
}
