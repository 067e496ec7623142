//! The `datasets` section: which sources belong together, and what their data means.

use indexmap::IndexMap;
use quern_core::names::suggestion;
use quern_core::{Error, ErrorCode, TIME_ZONES, Tz};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use crate::calendar::CalendarSettings;
use crate::dbt::{DbtSettings, TableNotes};
pub use crate::definitions::{Cumulative, Definition, OverTime, Span};
use crate::references::{Names, circle, declared_as, ways_from};
use crate::sources::DeclaredSources;
use crate::{Findings, OneOrMany};

/// The dataset that all sources form when none is declared.
pub const DEFAULT_DATASET: &str = "default";

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DatasetSettings {
    pub description: Option<String>,
    pub sources: Vec<String>,
    /// Where days and months begin, such as `Europe/London`. By default, the zone that the dataset's servers
    /// share, or else UTC.
    pub time_zone: Option<String>,
    #[serde(default)]
    pub calendar: CalendarSettings,
    /// Takes descriptions, links and metrics from a dbt project.
    pub dbt: Option<DbtSettings>,
    /// What the dbt project says, by `source.table`.
    #[serde(skip)]
    pub notes: IndexMap<String, TableNotes>,
    #[serde(default)]
    pub links: Vec<LinkSettings>,
    /// By `source.table`.
    #[serde(default)]
    pub tables: IndexMap<String, TableSettings>,
    /// By `source.table.column`.
    #[serde(default)]
    pub columns: IndexMap<String, ColumnSettings>,
    /// Named queries. Each is the table `views.NAME`.
    #[serde(default)]
    pub views: IndexMap<String, ViewSettings>,
    /// Named aggregates.
    #[serde(default)]
    pub metrics: IndexMap<String, Definition>,
    /// Named conditions.
    #[serde(default)]
    pub terms: IndexMap<String, Definition>,
    /// Tables and columns that SQL, profiles and prompts never see.
    #[serde(default)]
    pub hide: Vec<String>,
    /// Whether values from cells may be sent to a model.
    #[serde(default = "yes")]
    pub send_values: bool,
    /// Whether a question may be answered along a link that was found in the data and not declared.
    #[serde(default = "yes")]
    pub discover_links: bool,
    /// Runs every query of this dataset on Trino.
    pub trino: Option<TrinoRouting>,
}

fn yes() -> bool {
    true
}

impl DatasetSettings {
    pub fn of_sources(sources: Vec<String>) -> Self {
        serde_json::from_value(json!({ "sources": sources })).expect("every other key has a default")
    }

    pub(crate) fn validate(&self, name: &str, sources: &DeclaredSources<'_>, findings: &mut Findings) {
        for (index, source) in self.sources.iter().enumerate() {
            sources.require(source, &["datasets", name, "sources", &index.to_string()], findings);
        }
        if let Some(zone) = self.time_zone.as_ref().filter(|zone| zone.parse::<Tz>().is_err()) {
            let known = TIME_ZONES.iter().map(|zone| zone.name());
            let hint =
                suggestion(zone, known).unwrap_or("write an IANA name, such as Europe/London".to_owned());
            findings.error(&["datasets", name, "time_zone"], format!("`{zone}` is not a time zone"), hint);
        }
        for (index, link) in self.links.iter().enumerate() {
            self.validate_link(link, &["datasets", name, "links", &index.to_string()], findings);
        }
        for (column, declared) in &self.columns {
            self.validate_column(column, declared, &["datasets", name, "columns", column], findings);
        }
        for (term, definition) in &self.terms {
            definition.validate_as_term(&["datasets", name, "terms", term], findings);
        }
        for metric in self.metrics.keys() {
            findings.mistake(&["datasets", name, "metrics", metric, "sql"], self.mistake_in_metric(metric));
        }
        self.validate_views(name, findings);
        if let Some(dbt) = self.dbt.as_ref().filter(|dbt| !self.sources.contains(&dbt.source)) {
            let at = ["datasets", name, "dbt", "source"];
            findings.unknown(&at, "source of this dataset", &dbt.source, &self.sources);
        }
        self.validate_trino_routing(name, sources, findings);
    }

    /// The metrics that one names in its own SQL.
    pub fn metrics_named_by(&self, metric: &str) -> Vec<&str> {
        self.unaggregated_in(metric)
            .iter()
            .filter_map(|name| declared_as(name, self.metrics.keys()))
            .collect()
    }

    /// SQL that cannot be read here is for `quern check` to report.
    fn unaggregated_in(&self, metric: &str) -> Vec<String> {
        self.metrics.get(metric).and_then(|it| Names::of(&it.sql).ok()).unwrap_or_default().unaggregated
    }

    fn mistake_in_metric(&self, metric: &str) -> Option<Error> {
        let mut named = self.unaggregated_in(metric).into_iter();
        let unknown = named.find(|name| declared_as(name, self.metrics.keys()).is_none()).map(|name| {
            Error::new(ErrorCode::InvalidConfig, format!("`{name}` is not a metric of this dataset"))
                .with_hint("declare it; a column belongs inside an aggregate, such as sum()")
                .suggesting(&name, self.metrics.keys().filter(|other| *other != metric))
        });
        unknown.or_else(|| circle("metric", metric, &ways_from(metric, |name| self.metrics_named_by(name))))
    }

    fn validate_trino_routing(&self, name: &str, sources: &DeclaredSources<'_>, findings: &mut Findings) {
        let Some(TrinoRouting { source, catalogs }) = &self.trino else { return };
        let at = ["datasets", name, "trino", "source"];
        if !sources.format_of(source).is_some_and(|format| format.runs_datasets) {
            let message = format!("`{source}` is not a source of the kind `trino`");
            findings.error(&at, message, "declare it under `sources`");
        } else if !self.sources.contains(source) {
            let message = format!("`{source}` is not a source of this dataset");
            findings.error(&at, message, "add it to the dataset's `sources`");
        }
        for mapped in catalogs.keys().filter(|mapped| !self.sources.contains(mapped)) {
            let at = ["datasets", name, "trino", "catalogs", mapped];
            findings.unknown(&at, "source of this dataset", mapped, &self.sources);
        }
    }

    fn validate_link(&self, link: &LinkSettings, at: &[&str], findings: &mut Findings) {
        if link.from.len() != link.to.len() || link.from.is_empty() {
            let message =
                format!("`from` names {} columns and `to` names {}", link.from.len(), link.to.len());
            findings.error(at, message, "give both sides the same number of columns, at least one");
        }
        for (side, columns) in [("from", &link.from), ("to", &link.to)] {
            for column in columns.iter() {
                self.validate_column_name(column, &[at, &[side]].concat(), findings);
            }
        }
    }

    fn validate_column(&self, name: &str, column: &ColumnSettings, at: &[&str], findings: &mut Findings) {
        self.validate_column_name(name, at, findings);
        if column
            .extract
            .as_ref()
            .is_some_and(|extract| extract.pattern.is_some() == extract.plugin.is_some())
        {
            let at = [at, &["extract"]].concat();
            findings.error(&at, "`extract` needs either `pattern` or `plugin`", "give one of the two");
        }
        if column.unit.is_some() && column.unit_column.is_some() {
            findings.error(at, "this column has both `unit` and `unit_column`", "keep one of them");
        }
    }

    /// Only the source can be judged here; `quern check` asks the stores about the rest.
    fn validate_column_name(&self, name: &str, at: &[&str], findings: &mut Findings) {
        match name.split('.').collect::<Vec<_>>().as_slice() {
            [source, _, _, ..] => {
                let source = source.trim_matches('"');
                if !self.is_views(source)
                    && !self.sources.iter().any(|known| known.eq_ignore_ascii_case(source))
                {
                    findings.unknown(at, "source of this dataset", source, &self.sources);
                }
            }
            _ => findings.error(
                at,
                format!("`{name}` is not a column's full name"),
                "write source.table.column",
            ),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ViewSettings {
    /// One query over the dataset's tables. It names another view in full, as `views.NAME`.
    pub sql: String,
    pub description: Option<String>,
}

/// From the referring columns to those that they refer to.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LinkSettings {
    pub from: OneOrMany<String>,
    pub to: OneOrMany<String>,
    /// Key normalisers, applied to both sides in order.
    #[serde(default)]
    pub normalize: OneOrMany<PluginUse>,
}

/// A plugin with the options of one use. It may be written as the name alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "WrittenPluginUse")]
pub struct PluginUse {
    pub plugin: String,
    pub options: Map<String, Json>,
}

impl PluginUse {
    pub fn named(plugin: impl Into<String>) -> Self {
        Self { plugin: plugin.into(), options: Map::new() }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
enum WrittenPluginUse {
    Name(String),
    WithOptions {
        plugin: String,
        #[serde(default)]
        options: Map<String, Json>,
    },
}

impl From<WrittenPluginUse> for PluginUse {
    fn from(written: WrittenPluginUse) -> Self {
        match written {
            WrittenPluginUse::Name(plugin) => Self::named(plugin),
            WrittenPluginUse::WithOptions { plugin, options } => Self { plugin, options },
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TableSettings {
    pub description: Option<String>,
    pub synonyms: Vec<String>,
    /// The columns by which a row is shown.
    pub label: OneOrMany<String>,
    /// The column that a period means where a question names no date.
    pub date: Option<String>,
    /// A SQL condition for rows that averages leave out unless a question asks for them.
    pub exclude_from_averages: Option<String>,
    /// For a table in long format, with one row for each measurement.
    pub measures: Option<MeasureSettings>,
}

/// Each value of the column `name` names a measure, whose number is in the column `value`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MeasureSettings {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ColumnSettings {
    pub description: Option<String>,
    /// Makes this a new column, taken from the text of another.
    pub extract: Option<ExtractSettings>,
    /// What the column holds, where it is stored as something else.
    #[serde(rename = "type")]
    pub declared_type: Option<DeclaredType>,
    pub unit: Option<String>,
    /// The column of the same table that gives each row's unit.
    pub unit_column: Option<String>,
    pub synonyms: Vec<String>,
    /// Other names for a value. Stored ones are merged into it.
    pub values: IndexMap<String, OneOrMany<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DeclaredType {
    Text,
    Integer,
    /// Digits kept exactly.
    Decimal,
    Double,
    /// Other names for `double`.
    Number,
    Float,
    Boolean,
    Date,
    Timestamp,
    Duration,
    List,
    Json,
}

/// Either `pattern`, or `plugin` with its `options`.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExtractSettings {
    /// A column of the same table.
    pub from: String,
    /// A regular expression; the value is its first group.
    pub pattern: Option<String>,
    pub plugin: Option<String>,
    #[serde(default)]
    pub options: Map<String, Json>,
}

impl ExtractSettings {
    /// `pattern: P` is short for the built-in `pattern` plugin with the option `pattern`.
    pub fn plugin_use(&self) -> PluginUse {
        let mut options = self.options.clone();
        options.extend(self.pattern.iter().map(|pattern| ("pattern".to_owned(), pattern.as_str().into())));
        PluginUse { plugin: self.plugin.clone().unwrap_or_else(|| "pattern".to_owned()), options }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TrinoRouting {
    /// A source of the kind `trino`.
    pub source: String,
    /// For each source of the dataset, Trino's `catalog` or `catalog.schema` over the same store.
    pub catalogs: IndexMap<String, String>,
}
