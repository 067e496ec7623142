//! The whole of a project's settings.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::auth::AuthSettings;
use crate::catalogs::CatalogSettings;
use crate::models::ModelsSettings;
use crate::plugins::PluginSettings;
use crate::tools::ToolSettings;
use crate::yaml::Node;
use crate::{
    CheckThresholds, DatasetSettings, Environment, Limits, OneOrMany, Position, Problem, Project,
    SourceSettings, StoreSettings,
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
    pub sources: IndexMap<String, SourceSettings>,
    /// When there are none, all sources form the dataset `default`.
    pub datasets: IndexMap<String, DatasetSettings>,
    pub tools: IndexMap<String, ToolSettings>,
    pub toolsets: IndexMap<String, Vec<String>>,
    pub models: Option<ModelsSettings>,
    pub plugins: IndexMap<String, PluginSettings>,
    pub catalogs: IndexMap<String, CatalogSettings>,
    pub store: StoreSettings,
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
    #[serde(skip)]
    pub(crate) written: Option<Arc<Node>>,
}

impl Settings {
    /// Where a setting was written, by keys and list indexes: `["datasets", "retail", "links", "0"]`.
    /// For one that was not written, the nearest setting above it.
    pub fn position(&self, path: &[&str]) -> Position {
        match &self.written {
            Some(root) => root.position_of(path),
            None => Position::of_file(self.project.display(self.project.config_file())),
        }
    }

    /// Whether a dataset may name this source: one under `sources`, even if its own entry has a
    /// mistake, or the observations of a catalog.
    pub(crate) fn declares_source(&self, name: &str) -> bool {
        let written = self.written.as_ref().and_then(|root| root.get("sources")?.get(name)).is_some();
        written || self.sources.contains_key(name) || self.observation_sources().any(|source| source == name)
    }

    /// The sources that hold the catalogs' observations.
    pub fn observation_sources(&self) -> impl Iterator<Item = &str> {
        self.catalogs.iter().map(|(name, catalog)| catalog.view_name(name).0)
    }

    /// The JSON Schema of `tools.yaml`, for editors.
    pub fn json_schema() -> serde_json::Value {
        schemars::schema_for!(Self).to_value()
    }
}

/// Gathers mistakes and warnings while settings are read, so that all are reported at once.
#[derive(Debug, Default)]
pub struct Findings {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub(crate) written: Option<Arc<Node>>,
}

impl Findings {
    /// A mistake at a path, as [`Settings::position`] reads it.
    pub fn error(&mut self, at: &[&str], message: impl Into<String>, hint: impl Into<String>) {
        self.errors.push(Problem::new(self.position(at), message).with_hint(hint));
    }

    pub fn warning(&mut self, at: &[&str], message: impl Into<String>, hint: impl Into<String>) {
        self.warnings.push(Problem::new(self.position(at), message).with_hint(hint));
    }

    /// A name that refers to no `what`, with the nearest that do.
    pub fn unknown<S: AsRef<str>>(
        &mut self,
        at: &[&str],
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) {
        let problem = Problem::new(self.position(at), format!("`{name}` is not a {what}"));
        self.errors.push(problem.with_hint("declare it, or remove this mention").suggesting(name, known));
    }

    fn position(&self, at: &[&str]) -> Position {
        self.written.as_ref().map_or_else(|| Position::of_file("tools.yaml"), |root| root.position_of(at))
    }
}
