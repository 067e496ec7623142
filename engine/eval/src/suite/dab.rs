//! DataAgentBench's layout: a `query_NAME` folder for each dataset, with a `queryN` folder for each question.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use quern_config::yaml;
use quern_core::{Error, ErrorCode, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{BenchmarkDataset, Case, Expected, ExpectedResult, SourceData};
use crate::files;

const CONFIG: &str = "db_config.yaml";

#[derive(Deserialize, JsonSchema)]
struct Config {
    db_clients: IndexMap<String, Client>,
}

#[derive(Deserialize, JsonSchema)]
struct Client {
    db_type: String,
    db_name: Option<String>,
    db_path: Option<PathBuf>,
    sql_file: Option<PathBuf>,
    dump_folder: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a question as a JSON string, or an object with `query`")]
enum WrittenQuery {
    Text(String),
    Object { query: String },
}

pub(super) fn dataset_folders(path: &Path) -> Option<Vec<PathBuf>> {
    let configs =
        [CONFIG.to_owned(), format!("*/{CONFIG}")].map(|pattern| files::matching(path, &pattern)).concat();
    let folders: Vec<PathBuf> =
        configs.iter().filter_map(|config| config.parent()).map(Path::to_owned).collect();
    (!folders.is_empty()).then_some(folders)
}

pub(super) fn read(folders: &[PathBuf], hints: bool) -> Result<(Vec<Case>, Vec<BenchmarkDataset>)> {
    let (mut cases, mut datasets) = (Vec::new(), Vec::new());
    for folder in folders {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let name = name.strip_prefix("query_").unwrap_or(&name);
        cases.extend(questions(folder, name)?);
        datasets.push(dataset(folder, name, hints)?);
    }
    Ok((cases, datasets))
}

fn questions(folder: &Path, dataset: &str) -> Result<Vec<Case>> {
    let numbered =
        |query: PathBuf| Some((files::stem(&query).strip_prefix("query")?.parse::<u32>().ok()?, query));
    let mut queries: Vec<_> = files::matching(folder, "query*").into_iter().filter_map(numbered).collect();
    queries.sort();
    let case = |(number, query): (u32, PathBuf)| {
        let (WrittenQuery::Text(question) | WrittenQuery::Object { query: question }) =
            files::read_json(&query.join("query.json"))?;
        Ok(Case {
            id: format!("{dataset}/{number}"),
            dataset: Some(dataset.to_owned()),
            question,
            expected: Expected { result: Some(ExpectedResult::GroundTruth(query)), ..Expected::default() },
            ..Case::default()
        })
    };
    queries.into_iter().map(case).collect()
}

fn dataset(folder: &Path, name: &str, hints: bool) -> Result<BenchmarkDataset> {
    let config: Config = yaml::read_file(&folder.join(CONFIG))?;
    let source = |(client, declared): (String, Client)| {
        let place = format!("{}: {client}", folder.join(CONFIG).display());
        Ok((client, data(folder, declared).map_err(|error| error.within(place))?))
    };
    let sources = config.db_clients.into_iter().map(source).collect::<Result<_>>()?;
    let descriptions =
        ["db_description.txt"].into_iter().chain(hints.then_some("db_description_withhint.txt"));
    let present = descriptions.map(|file| folder.join(file)).filter(|file| file.is_file());
    let texts = present.map(|file| files::read_text(&file)).collect::<Result<Vec<_>>>()?;
    Ok(BenchmarkDataset {
        name: name.to_owned(),
        sources,
        knowledge: texts.join("\n\n"),
        ..Default::default()
    })
}

fn data(folder: &Path, client: Client) -> Result<SourceData> {
    let path = |path: Option<PathBuf>, key: &str| {
        let missing =
            || Error::new(ErrorCode::InvalidConfig, format!("a {} client needs `{key}`", client.db_type));
        path.map(|path| folder.join(path)).ok_or_else(missing)
    };
    match client.db_type.as_str() {
        "sqlite" => Ok(SourceData::Sqlite(path(client.db_path, "db_path")?)),
        "duckdb" => Ok(SourceData::Duckdb(path(client.db_path, "db_path")?)),
        "postgres" | "postgresql" => Ok(SourceData::PostgresScript(path(client.sql_file, "sql_file")?)),
        "mongo" | "mongodb" => {
            // `mongodump` writes a folder for each database.
            let dump = path(client.dump_folder, "dump_folder")?;
            let named = client.db_name.map(|name| dump.join(name)).filter(|inner| inner.is_dir());
            let only =
                files::matching(&dump, "*/*.bson").first().and_then(|file| file.parent()).map(Path::to_owned);
            Ok(SourceData::MongoDump(named.or(only).unwrap_or(dump)))
        }
        other => Err(Error::new(ErrorCode::InvalidConfig, format!("`{other}` is not a kind of database"))
            .with_hint("`db_type` is one of postgres, mongo, sqlite and duckdb")),
    }
}
