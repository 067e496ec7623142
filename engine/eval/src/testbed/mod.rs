//! Opens Quern on the data that a suite asks about.
//!
//! A benchmark's datasets take the place of the project's. Its models, limits, prompts, plugins and
//! knowledge stay.

mod mongo;
mod postgres;
mod scratch;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use quern_config::{DatasetSettings, Project, Settings};
use quern_core::{Error, Result, Secret};
use quern_runtime::{Quern, source_formats};
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use self::scratch::Scratch;
use crate::files;
use crate::score::{Judge, Oracle};
use crate::suite::{BenchmarkDataset, Case, SourceData, Suite, SuiteFormat};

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
    pub(crate) suite: Suite,
    querns: Vec<Quern>,
    /// For each of a benchmark's datasets, which of `querns` has it, and who runs its gold SQL.
    places: HashMap<String, (usize, Oracle)>,
    _knowledge: Option<TempDir>,
    _scratch: Option<Scratch>,
}

impl Testbed {
    pub(crate) async fn open(
        suite: Suite,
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
        let mut loader = Loader { servers, on_load, scratch: None };
        for dataset in &suite.datasets {
            // Datasets that use the same name for different sources cannot share a Quern.
            let has_room =
                |group: &Settings| dataset.sources.iter().all(|(name, _)| !group.sources.contains_key(name));
            let place = groups.iter().position(has_room).unwrap_or_else(|| {
                groups.push(base.clone());
                groups.len() - 1
            });
            let oracle = loader.add_dataset(dataset, &mut groups[place]).await?;
            places.insert(dataset.name.clone(), (place, oracle));
        }
        let querns = futures::future::try_join_all(groups.into_iter().map(Quern::open_on)).await?;
        Ok(Self { suite, querns, places, _knowledge: knowledge, _scratch: loader.scratch })
    }

    /// Each case, with the Quern that has its data.
    pub(crate) fn cases(&self) -> impl Iterator<Item = (&Quern, &Case)> {
        self.suite.cases.iter().map(|case| (self.place_of(case).0, case))
    }

    /// Computes a case's gold once, for any number of answers. Fails when gold SQL does not run.
    pub(crate) async fn judge_of<'a>(&self, case: &'a Case, distinct_rows: bool) -> Result<Judge<'a>> {
        let (quern, oracle) = self.place_of(case);
        Judge::of(case, quern, oracle, distinct_rows).await
    }

    fn place_of(&self, case: &Case) -> (&Quern, &Oracle) {
        match case.dataset.as_ref().and_then(|name| self.places.get(name)) {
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

/// Makes sources of a benchmark's files.
struct Loader<'a> {
    servers: &'a Servers,
    on_load: &'a dyn Fn(&Path),
    scratch: Option<Scratch>,
}

impl Loader<'_> {
    async fn add_dataset(&mut self, dataset: &BenchmarkDataset, settings: &mut Settings) -> Result<Oracle> {
        let mut oracle = Oracle::Quern;
        for (name, data) in &dataset.sources {
            let label = if *name == dataset.name { name.clone() } else { format!("{}_{name}", dataset.name) };
            let (entry, own) = self.source(data, &label).await?;
            settings.sources.insert(name.clone(), serde_json::from_value(entry).map_err(Error::internal)?);
            if *name == dataset.name {
                oracle = own;
            }
        }
        let mut declared = dataset.declarations.clone();
        declared
            .insert("sources".to_owned(), dataset.sources.iter().map(|(name, _)| name.as_str()).collect());
        let declared: DatasetSettings = serde_json::from_value(declared.into())
            .map_err(|cause| Error::invalid(format!("the declarations of `{}`: {cause}", dataset.name)))?;
        settings.datasets.insert(dataset.name.clone(), declared);
        Ok(oracle)
    }

    /// Its entry under `sources`, and who would run gold SQL on it.
    async fn source(&mut self, data: &SourceData, label: &str) -> Result<(Json, Oracle)> {
        let (SourceData::Sqlite(path)
        | SourceData::SqliteScript(path)
        | SourceData::Duckdb(path)
        | SourceData::TableFile(path)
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
        let Self { servers, on_load, .. } = *self;
        let (database, on_load) = (database_name(label), || on_load(path));
        let entry = |kind, file: &Path| json!({ "kind": kind, "database": file.to_string_lossy() });
        Ok(match data {
            SourceData::Sqlite(_) => (entry("sqlite", path), Oracle::Sqlite(path.clone())),
            SourceData::SqliteScript(_) => {
                let built = self.scratch()?.sqlite(&database, path)?;
                (entry("sqlite", &built), Oracle::Sqlite(built))
            }
            SourceData::Duckdb(_) => (entry("duckdb", path), Oracle::Quern),
            SourceData::TableFile(_) => {
                let copy = self.scratch()?.duckdb(&database, path)?;
                (json!({ "kind": "files", "path": path.to_string_lossy() }), Oracle::Duckdb(copy))
            }
            SourceData::PostgresScript(_) => {
                let server = servers
                    .postgres
                    .as_ref()
                    .ok_or_else(|| needs("PostgreSQL", "--postgres", "QUERN_EVAL_POSTGRES_URL"))?;
                let url = postgres::load(server, &database, path, on_load).await?;
                (json!({ "kind": "postgres", "url": url.expose() }), Oracle::postgres(&url)?)
            }
            SourceData::MongoDump(_) => {
                let server = servers
                    .mongo
                    .as_ref()
                    .ok_or_else(|| needs("MongoDB", "--mongo", "QUERN_EVAL_MONGO_URL"))?;
                mongo::load(server, &database, path, on_load).await?;
                (json!({ "kind": "mongodb", "uri": server.expose(), "database": database }), Oracle::Quern)
            }
        })
    }

    fn scratch(&mut self) -> Result<&Scratch> {
        let scratch = self.scratch.take().map_or_else(Scratch::new, Ok)?;
        Ok(self.scratch.insert(scratch))
    }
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
