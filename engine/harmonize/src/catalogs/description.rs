//! A catalog as a caller is told of it.

use itertools::Itertools;
use quern_core::Request;
use schemars::JsonSchema;
use serde::Serialize;

use super::access::CatalogInUse;
use crate::harmonizer::Harmonizer;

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
                units: [&measure.unit].into_iter().chain(&measure.units).unique().cloned().collect(),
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
