//! Vocabularies for harmonising spreadsheets: dimensions, measures, units and plausible ranges.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Findings, Problem};

/// Columns that every safe view has, whichever its catalog.
pub(crate) const FIXED_VIEW_COLUMNS: [&str; 17] = [
    "upload_session_id",
    "observation_date",
    "variable",
    "value",
    "unit",
    "normalized_value",
    "normalized_unit",
    "validation_status",
    "quality_flags",
    "observation_year",
    "date_precision",
    "dimensions_json",
    "source_file",
    "source_sheet",
    "source_row_index",
    "source_column",
    "source_cell",
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct CatalogSettings {
    pub description: Option<String>,
    /// The safe view's name in SQL, as `source.table`. `CATALOG.observations` when absent.
    pub view: Option<String>,
    /// Other words for an observation, in questions.
    pub synonyms: Vec<String>,
    /// Headers that name the observation's date.
    pub date_synonyms: Vec<String>,
    /// Headers that name its year.
    pub year_synonyms: Vec<String>,
    pub dimensions: IndexMap<String, DimensionSettings>,
    /// A row with none of these dimensions is invalid.
    pub require_any: Vec<String>,
    pub measures: IndexMap<String, MeasureSettings>,
    /// Other spellings of units, each with the unit that it stands for.
    pub unit_aliases: IndexMap<String, String>,
    /// Regular expressions for the headers of wide tables. Each named group is a dimension.
    pub header_patterns: Vec<String>,
    /// Other words, in questions, for `valid`, `warning`, `invalid` and the quality flags.
    pub quality_synonyms: IndexMap<String, Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct DimensionSettings {
    pub description: Option<String>,
    /// Other names, in headers and in questions.
    pub synonyms: Vec<String>,
    /// Abbreviations that count in headers only.
    pub headers: Vec<String>,
    /// Known values, each with its other spellings, which are merged into it.
    pub values: IndexMap<String, Vec<String>>,
    /// A row without it is invalid.
    pub required: bool,
    /// Left out of `SELECT *` on the safe view, but there when named.
    pub secondary: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MeasureSettings {
    #[serde(default)]
    pub description: Option<String>,
    /// The unit that values are normalised to.
    pub unit: String,
    /// Further units to look for in headers. Any unit that the converter can turn into `unit` may be mapped.
    #[serde(default)]
    pub units: Vec<String>,
    /// The lowest plausible value, in `unit`.
    #[serde(default)]
    pub min: Option<f64>,
    /// The highest plausible value, in `unit`.
    #[serde(default)]
    pub max: Option<f64>,
    /// Other names, in headers and in questions.
    #[serde(default)]
    pub synonyms: Vec<String>,
    /// Abbreviations that count in headers only.
    #[serde(default)]
    pub headers: Vec<String>,
    /// Words that make a header name something else, as `straw` does in `straw yield`.
    #[serde(default)]
    pub except: Vec<String>,
}

impl CatalogSettings {
    /// The source and the table of the safe view, for the catalog of this name.
    pub fn view_name<'a>(&'a self, catalog: &'a str) -> (&'a str, &'a str) {
        match self.view.as_deref() {
            Some(view) => view.split_once('.').unwrap_or((catalog, view)),
            None => (catalog, "observations"),
        }
    }

    /// Reports what the schema cannot check.
    pub fn validate(&self, catalog: &str, findings: &mut Findings) {
        let mut report = |path: &[&str], message: String, hint: Option<String>| {
            let position = findings.position(&[&["catalogs", catalog], path].concat());
            findings.errors.push(Problem { position, message, hint });
        };
        let nearest = |wrong: &str| quern_core::names::suggestion(wrong, self.dimensions.keys());
        for name in self.dimensions.keys() {
            if FIXED_VIEW_COLUMNS.contains(&name.to_lowercase().as_str()) {
                let hint = Some("give the dimension another name".to_owned());
                report(&["dimensions", name], format!("every safe view already has a column `{name}`"), hint);
            }
        }
        for name in self.require_any.iter().filter(|name| !self.dimensions.contains_key(*name)) {
            report(&["require_any"], format!("`{name}` is not a dimension of this catalog"), nearest(name));
        }
        for (name, measure) in &self.measures {
            if measure.min.zip(measure.max).is_some_and(|(min, max)| min > max) {
                report(&["measures", name, "min"], "`min` is above `max`".to_owned(), None);
            }
        }
        for pattern in &self.header_patterns {
            match regex::Regex::new(pattern) {
                Err(cause) => {
                    report(&["header_patterns"], format!("not a regular expression: {cause}"), None)
                }
                Ok(regex) => {
                    let groups = regex.capture_names().flatten();
                    for group in groups.filter(|group| !self.dimensions.contains_key(*group)) {
                        let message = format!("the group `{group}` is not a dimension of this catalog");
                        report(&["header_patterns"], message, nearest(group));
                    }
                }
            }
        }
    }
}
