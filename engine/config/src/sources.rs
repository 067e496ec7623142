//! The `sources` section: one entry for each store.

use std::path::PathBuf;

use indexmap::IndexMap;
use quern_core::Secret;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::files::FilesSettings;
use crate::{DatasetSettings, Findings, Settings, TimeSpan};

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum SourceSettings {
    Postgres(PostgresSettings),
    Mongodb(MongoSettings),
    Sqlite(DatabaseFile),
    Duckdb(DatabaseFile),
    Files(FilesSettings),
    Trino(TrinoSettings),
}

impl SourceSettings {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Postgres(_) => "postgres",
            Self::Mongodb(_) => "mongodb",
            Self::Sqlite(_) => "sqlite",
            Self::Duckdb(_) => "duckdb",
            Self::Files(_) => "files",
            Self::Trino(_) => "trino",
        }
    }
}

/// Either `url`, or `host` and `database` with the rest.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PostgresSettings {
    pub url: Option<Secret>,
    pub host: Option<String>,
    pub port: Option<u16>,
    pub user: Option<String>,
    pub password: Option<Secret>,
    pub database: Option<String>,
    /// Further parameters of a connection URL, such as `sslmode` and `sslrootcert`.
    #[serde(rename = "queryParams")]
    pub query_params: IndexMap<String, Secret>,
    #[serde(rename = "connectTimeout")]
    pub connect_timeout: Option<TimeSpan>,
    #[schemars(range(min = 1))]
    pub max_connections: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MongoSettings {
    pub uri: Secret,
    /// The default is the URI's database. With neither, tables are `source.database.collection`.
    pub database: Option<String>,
    /// When given, only these `database.collection` names can be read.
    #[serde(rename = "allowedCollections")]
    pub allowed_collections: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DatabaseFile {
    /// The file, from the project folder. It is opened read-only and never created.
    pub database: PathBuf,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TrinoSettings {
    /// The coordinator, such as `http://127.0.0.1:8080`.
    pub url: Secret,
    pub user: Option<String>,
    pub password: Option<Secret>,
    /// Its tables are this source's. With none, the source only runs the queries of datasets that name it.
    pub catalog: Option<String>,
    /// With none, tables are `source.schema.table`.
    pub schema: Option<String>,
}

pub(crate) fn validate(settings: &Settings, findings: &mut Findings) {
    for (name, dataset) in &settings.datasets {
        validate_trino_routing(settings, name, dataset, findings);
    }
    for (index, (name, source)) in settings.sources.iter().enumerate() {
        let at = ["sources", name.as_str()];
        if name.is_empty() || name.contains('.') {
            findings.error(&at, format!("`{name}` cannot name a source"), "use a name without dots");
        }
        if let Some(twin) = settings.sources.keys().take(index).find(|other| other.eq_ignore_ascii_case(name))
        {
            findings.error(
                &at,
                format!("the sources `{twin}` and `{name}` are one name in SQL"),
                "rename one of them",
            );
        }
        if let SourceSettings::Postgres(postgres) = source {
            validate_postgres(postgres, &at, findings);
        }
    }
}

fn validate_postgres(postgres: &PostgresSettings, at: &[&str], findings: &mut Findings) {
    match (&postgres.url, &postgres.host) {
        (Some(_), Some(_)) => findings.error(at, "this source has both `url` and `host`", "keep one of them"),
        (None, None) => findings.error(
            at,
            "this source does not say where the server is",
            "add `url`, or `host`, `port`, `user`, `password` and `database`",
        ),
        (None, Some(_)) if postgres.database.is_none() => {
            findings.error(at, "this source names no database", "add `database`");
        }
        _ => {}
    }
}

fn validate_trino_routing(
    settings: &Settings,
    name: &str,
    dataset: &DatasetSettings,
    findings: &mut Findings,
) {
    let Some(routing) = &dataset.trino else { return };
    let at = ["datasets", name, "trino", "source"];
    let source = &routing.source;
    if !matches!(settings.sources.get(source), Some(SourceSettings::Trino(_))) {
        findings.error(
            &at,
            format!("`{source}` is not a source of the kind `trino`"),
            "declare it under `sources`",
        );
    } else if !dataset.sources.contains(source) {
        findings.error(
            &at,
            format!("`{source}` is not a source of this dataset"),
            "add it to the dataset's `sources`",
        );
    }
    for mapped in routing.catalogs.keys().filter(|mapped| !dataset.sources.contains(mapped)) {
        findings.unknown(
            &["datasets", name, "trino", "catalogs", mapped],
            "source of this dataset",
            mapped,
            &dataset.sources,
        );
    }
}
