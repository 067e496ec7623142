//! The `plugins` section: options, grants and limits by name.

use std::collections::BTreeMap;

use quern_core::Secret;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use crate::datasets::DEFAULT_DATASET;
use crate::{ByteSize, Findings, OneOrMany, Project, TimeSpan};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PluginSettings {
    /// Passed to every call. A link's or a column's own options are laid over these.
    pub options: Map<String, Json>,
    pub grants: Grants,
    pub limits: PluginLimits,
}

/// What a plugin may reach. With none, it has no files, network, environment or SQL.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Grants {
    /// Folders that it may read, under the paths written here.
    pub read: OneOrMany<String>,
    /// `HOST:PORT` addresses that it may connect to by TCP.
    pub network: OneOrMany<String>,
    /// Its whole environment.
    pub env: BTreeMap<String, Secret>,
    /// The dataset on which a tool may run read-only SQL.
    pub sql: Option<String>,
}

impl Grants {
    /// Such as `read:data` and `env:TOKEN`; never a variable's value.
    pub fn in_brief(&self) -> Vec<String> {
        let read = self.read.iter().map(|folder| format!("read:{folder}"));
        let network = self.network.iter().map(|address| format!("network:{address}"));
        let env = self.env.keys().map(|name| format!("env:{name}"));
        let sql = self.sql.iter().map(|dataset| format!("sql:{dataset}"));
        read.chain(network).chain(env).chain(sql).collect()
    }

    pub(crate) fn validate(
        &self,
        plugin: &str,
        project: &Project,
        datasets: &[&str],
        findings: &mut Findings,
    ) {
        let at = |grant| ["plugins", plugin, "grants", grant];
        for folder in self.read.iter().filter(|folder| !project.resolve(folder).is_dir()) {
            findings.error(&at("read"), format!("`{folder}` is not a folder"), "grant a folder that exists");
        }
        for address in self.network.iter().filter(|address| !has_port(address)) {
            findings.error(&at("network"), format!("`{address}` is not an address"), "write it as HOST:PORT");
        }
        let datasets = if datasets.is_empty() { &[DEFAULT_DATASET] } else { datasets };
        if let Some(dataset) = self.sql.as_deref().filter(|dataset| !datasets.contains(dataset)) {
            findings.unknown(&at("sql"), "dataset", dataset, datasets);
        }
    }
}

/// For one call. Each replaces its `plugin_` namesake under `limits`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PluginLimits {
    pub time: Option<TimeSpan>,
    pub memory: Option<ByteSize>,
    pub output: Option<ByteSize>,
}

fn has_port(address: &str) -> bool {
    address.rsplit_once(':').is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok())
}
