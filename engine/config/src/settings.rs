//! The whole of a project's settings.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::{JsonSchema, SchemaGenerator};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::auth::AuthSettings;
use crate::catalogs::CatalogSettings;
use crate::models::ModelsSettings;
use crate::plugins::PluginSettings;
use crate::sources::{self, SourceFormat};
use crate::tools::{self, ToolSettings};
use crate::yaml::Node;
use crate::{
    CheckThresholds, DatasetSettings, Environment, Limits, OneOrMany, PlannerSettings, Position, Problem,
    Project, SourceSettings, StateSettings,
};

/// Quern's `tools.yaml`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The version of this format.
    #[schemars(range(min = 1, max = 1))]
    pub version: Option<u32>,
    /// Further files or globs, from the project folder, merged into this one.
    pub include: OneOrMany<String>,
    #[schemars(with = "IndexMap<String, Json>")]
    pub sources: IndexMap<String, SourceSettings>,
    /// When there are none, all sources form the dataset `default`.
    pub datasets: IndexMap<String, DatasetSettings>,
    pub tools: IndexMap<String, ToolSettings>,
    pub toolsets: IndexMap<String, Vec<String>>,
    pub planner: PlannerSettings,
    pub models: Option<ModelsSettings>,
    pub plugins: IndexMap<String, PluginSettings>,
    pub catalogs: IndexMap<String, CatalogSettings>,
    pub store: StateSettings,
    pub auth: Option<AuthSettings>,
    pub limits: Limits,
    pub checks: CheckThresholds,

    #[serde(skip)]
    pub project: Project,
    #[serde(skip)]
    pub environment: Environment,
    /// What was skipped or looks wrong, but does not stop the project from loading.
    #[serde(skip)]
    pub warnings: Vec<Problem>,
    /// Every YAML file that was read.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// The settings that were taken from a dbt project: the path of each, and its place there.
    #[serde(skip)]
    pub imported: Vec<(Vec<String>, Position)>,
    #[serde(skip)]
    pub(crate) written: Option<Arc<Node>>,
}

impl Settings {
    /// Where a setting was written, by keys and list indexes: `["datasets", "retail", "links", "0"]`.
    /// For one that was not written, the nearest setting above it.
    pub fn position(&self, path: &[&str]) -> Position {
        match (self.imported_from(path), &self.written) {
            (Some(position), _) => position.clone(),
            (None, Some(root)) => root.position_of(path),
            (None, None) => Position::of_file(self.project.display(self.project.config_file())),
        }
    }

    /// Where in a dbt project a setting, or one above it, comes from.
    pub fn imported_from(&self, path: &[&str]) -> Option<&Position> {
        let is_above = |above: &[String]| path.get(..above.len()).is_some_and(|start| above == start);
        self.imported.iter().find(|(above, _)| is_above(above)).map(|(_, position)| position)
    }

    /// The sources that hold the catalogs' observations.
    pub fn observation_sources(&self) -> impl Iterator<Item = &str> {
        self.catalogs.iter().map(|(name, catalog)| catalog.view_name(name).0)
    }

    /// The JSON Schema of `tools.yaml`, for editors.
    pub fn json_schema(formats: &[SourceFormat]) -> Json {
        let mut generator = SchemaGenerator::default();
        let source = sources::schema(formats, &mut generator);
        let mut schema = generator.into_root_schema_for::<Self>().to_value();
        schema["properties"]["sources"]["additionalProperties"] = source;
        schema["$defs"]["ToolSettings"]["properties"]["kind"] = tools::kind_schema(formats);
        schema
    }
}
