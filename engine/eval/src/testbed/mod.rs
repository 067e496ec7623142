//! Opens Quern on the data that a suite asks about.
//!
//! A benchmark's datasets take the place of the project's. Its models, limits, prompts, plugins and
//! knowledge stay.

mod mongo;
mod postgres;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use quern_config::{DatasetSettings, Project, Settings};
use quern_core::{Error, Result, Secret};
use quern_runtime::{Quern, source_formats};
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::files;
use crate::score::Oracle;
use crate::suite::{BenchmarkDataset, SourceData, Suite, SuiteFormat};

/// An answer that is cut short cannot be compared.
const MOST_ROWS: usize = 1_000_000;
/// Only databases whose names start so are ever made or replaced.
const DATABASE_PREFIX: &str = "quern_eval_";

/// Where a benchmark's dumps are loaded.
#[derive(Clone, Debug, Default)]
pub struct Servers {
    pub postgres: Option<Secret>,
    pub mongo: Option<Secret>,
}

pub(crate) struct Testbed {
    querns: Vec<Quern>,
    /// For each of a benchmark's datasets, which of `querns` has it, and who runs its gold SQL.
    places: HashMap<String, (usize, Oracle)>,
    _knowledge: Option<TempDir>,
}

impl Testbed {
    pub(crate) async fn open(
        suite: &Suite,
        project: &Project,
        servers: &Servers,
        on_load: &dyn Fn(&Path),
    ) -> Result<Self> {
        let mut base = match suite.layout == SuiteFormat::Yaml || project.config_file().exists() {
            true => Settings::load(project, &source_formats())?,
            false => Settings::from_text(project, "sources: {}", &source_formats())?,
        };
        base.limits.max_rows = base.limits.max_rows.max(MOST_ROWS);
        if suite.layout != SuiteFormat::Yaml {
            (base.sources, base.datasets, base.tools, base.toolsets, base.catalogs) = Default::default();
        }
        let knowledge = copy_with_knowledge(project, &suite.datasets)?;
        if let Some(folder) = &knowledge {
            base.project = Project::new(folder.path()).with_state_dir(project.state_dir());
        }

        let (mut groups, mut places) = (vec![base.clone()], HashMap::new());
        for dataset in &suite.datasets {
            // Datasets that use the same name for different sources cannot share a Quern.
            let has_room =
                |group: &Settings| dataset.sources.iter().all(|(name, _)| !group.sources.contains_key(name));
            let place = groups.iter().position(has_room).unwrap_or_else(|| {
                groups.push(base.clone());
                groups.len() - 1
            });
            let oracle = add_dataset(dataset, &mut groups[place], servers, on_load).await?;
            places.insert(dataset.name.clone(), (place, oracle));
        }
        let querns = futures::future::try_join_all(groups.into_iter().map(Quern::open_on)).await?;
        Ok(Self { querns, places, _knowledge: knowledge })
    }

    /// Who answers the questions of a dataset, and who runs its gold SQL.
    pub(crate) fn of(&self, dataset: Option<&str>) -> (&Quern, &Oracle) {
        match dataset.and_then(|name| self.places.get(name)) {
            Some((place, oracle)) => (&self.querns[*place], oracle),
            None => (&self.querns[0], &Oracle::Quern),
        }
    }

    pub(crate) async fn close(&self) -> Result<()> {
        futures::future::try_join_all(self.querns.iter().map(async |quern| quern.service().close().await))
            .await
            .map(drop)
    }
}

async fn add_dataset(
    dataset: &BenchmarkDataset,
    settings: &mut Settings,
    servers: &Servers,
    on_load: &dyn Fn(&Path),
) -> Result<Oracle> {
    let mut oracle = Oracle::Quern;
    for (name, data) in &dataset.sources {
        let label = if *name == dataset.name { name.clone() } else { format!("{}_{name}", dataset.name) };
        let (entry, own) = source(data, &label, servers, on_load).await?;
        settings.sources.insert(name.clone(), serde_json::from_value(entry).map_err(Error::internal)?);
        if *name == dataset.name {
            oracle = own;
        }
    }
    let names = dataset.sources.iter().map(|(name, _)| name.clone()).collect();
    settings.datasets.insert(dataset.name.clone(), DatasetSettings::of_sources(names));
    Ok(oracle)
}

/// Its entry under `sources`, and who would run gold SQL on it.
async fn source(
    data: &SourceData,
    label: &str,
    servers: &Servers,
    on_load: &dyn Fn(&Path),
) -> Result<(Json, Oracle)> {
    let (SourceData::Sqlite(path)
    | SourceData::Duckdb(path)
    | SourceData::PostgresScript(path)
    | SourceData::MongoDump(path)) = data;
    std::fs::metadata(path).map_err(|cause| {
        files::unreadable(path, cause).with_hint("fetch it, or leave its dataset out with --exclude")
    })?;
    let needs = |server: &str, flag: &str, variable: &str| {
        Error::invalid(format!("{} must be loaded into a {server} server", path.display())).with_hint(
            format!(
                "name one with {flag} URL or {variable}; only databases named {DATABASE_PREFIX}* are written"
            ),
        )
    };
    let (database, on_load) = (database_name(label), || on_load(path));
    let file = |kind| json!({ "kind": kind, "database": path.to_string_lossy() });
    Ok(match data {
        SourceData::Sqlite(_) => (file("sqlite"), Oracle::Sqlite(path.clone())),
        SourceData::Duckdb(_) => (file("duckdb"), Oracle::Quern),
        SourceData::PostgresScript(_) => {
            let server = servers
                .postgres
                .as_ref()
                .ok_or_else(|| needs("PostgreSQL", "--postgres", "QUERN_EVAL_POSTGRES_URL"))?;
            let url = postgres::load(server, &database, path, on_load).await?;
            (json!({ "kind": "postgres", "url": url.expose() }), Oracle::postgres(&url)?)
        }
        SourceData::MongoDump(_) => {
            let server =
                servers.mongo.as_ref().ok_or_else(|| needs("MongoDB", "--mongo", "QUERN_EVAL_MONGO_URL"))?;
            mongo::load(server, &database, path, on_load).await?;
            (json!({ "kind": "mongodb", "uri": server.expose(), "database": database }), Oracle::Quern)
        }
    })
}

/// A name that both servers take unquoted, within their 63 bytes.
fn database_name(label: &str) -> String {
    let plain = label.to_ascii_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    match plain == label && plain.len() <= 50 {
        true => format!("{DATABASE_PREFIX}{plain}"),
        false => format!("{DATABASE_PREFIX}{plain:.41}_{}", hex::encode(&Sha256::digest(label)[..4])),
    }
}

/// Changes when a dump does, so that one that is loaded already is not loaded again.
fn fingerprint(dumps: &[PathBuf]) -> Result<String> {
    let mut digest = Sha256::new();
    for dump in dumps {
        let stamp = std::fs::metadata(dump).and_then(|file| Ok((file.len(), file.modified()?)));
        digest.update(format!("{dump:?} {:?}", stamp.map_err(|cause| files::unreadable(dump, cause))?));
    }
    Ok(format!("quern eval 1 {}", hex::encode(&digest.finalize()[..12])))
}

/// The project's knowledge, prompts and plugins, with each dataset's description as a pinned document.
/// None where no dataset has a description.
fn copy_with_knowledge(project: &Project, datasets: &[BenchmarkDataset]) -> Result<Option<TempDir>> {
    let described: Vec<_> = datasets.iter().filter(|dataset| !dataset.knowledge.trim().is_empty()).collect();
    if described.is_empty() {
        return Ok(None);
    }
    let folder = tempfile::tempdir().map_err(|cause| files::unwritable(&std::env::temp_dir(), cause))?;
    let parts = ["kb/**/*", "prompts/**/*", "plugins/*.wasm"];
    for file in
        parts.iter().flat_map(|part| files::matching(project.root(), part)).filter(|file| file.is_file())
    {
        let content = std::fs::read(&file).map_err(|cause| files::unreadable(&file, cause))?;
        files::write(&folder.path().join(project.display(&file)), content)?;
    }
    for BenchmarkDataset { name, knowledge, .. } in described {
        let quoted = serde_json::Value::from(name.as_str());
        let document = format!(
            "---\ndatasets: [{quoted}]\npinned: true\n---\n# The dataset {name}\n\n{}\n",
            knowledge.trim()
        );
        files::write(&folder.path().join(format!("kb/domain/{}.md", database_name(name))), document)?;
    }
    Ok(Some(folder))
}
