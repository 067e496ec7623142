//! What a store's folder gives to the list of stores.

use std::path::Path;
use std::sync::Arc;

use quern_config::files::ReadSettings;
use quern_config::yaml::Node;
use quern_config::{Findings, Limits, Project, SourceFormat, SourceSettings};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::{Source, SourceKind};

/// The keys that a store has beside `kind`.
pub trait StoreSettings {
    /// Makes a source without connecting to it. Relative paths start at `root`, the project folder.
    fn open(&self, name: &str, root: &Path, limits: &Limits) -> Arc<dyn Source>;

    /// Reports the mistakes that the JSON Schema lets through, at the path `at`.
    fn validate(&self, _at: &[&str], _findings: &mut Findings) {}

    /// The reason to leave out, with a warning, an entry that was written for MCP Toolbox.
    fn why_skipped(_written: &Node) -> Option<&'static str>
    where
        Self: Sized,
    {
        None
    }

    /// The name of the server's database, for the list of tools.
    fn database(&self) -> Option<String> {
        None
    }

    /// How the source reads the file at this absolute path, if that is one of its own.
    fn read_settings(&self, _file: &Path, _project: &Project) -> Option<ReadSettings> {
        None
    }
}

pub(crate) struct Store {
    pub(crate) kind: &'static SourceKind,
    pub(crate) format: SourceFormat,
    pub(crate) read: fn(&SourceSettings) -> serde_json::Result<Box<dyn StoreSettings>>,
    pub(crate) is_same: fn(&SourceSettings, &SourceSettings) -> bool,
}

impl Store {
    pub(crate) const fn of<S>(kind: &'static SourceKind) -> Self
    where
        S: StoreSettings + DeserializeOwned + JsonSchema + PartialEq + 'static,
    {
        let format = SourceFormat {
            kind: kind.name,
            schema: S::json_schema,
            validate: |declared, at, findings| match declared.read::<S>() {
                Ok(settings) => settings.validate(at, findings),
                Err(cause) => findings.error(at, cause.to_string(), "correct this source's settings"),
            },
            why_skipped: S::why_skipped,
            tools: kind.tools,
            runs_datasets: kind.capabilities.runs_datasets,
        };
        Self {
            kind,
            format,
            read: |declared| Ok(Box::new(declared.read::<S>()?)),
            is_same: |one, other| matches!((one.read::<S>(), other.read::<S>()), (Ok(one), Ok(other)) if one == other),
        }
    }
}
