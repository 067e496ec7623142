//! Questions with what is expected of their answers, from any of the layouts.

mod dab;
mod defog;
mod spider;
mod yaml;

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use itertools::Itertools;
use quern_config::Project;
use quern_core::{Error, ErrorCode, Mode, Outcome, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SuiteFormat {
    Yaml,
    Spider,
    Defog,
    DataAgentBench,
}

pub(crate) struct Suite {
    pub(crate) name: String,
    pub(crate) layout: SuiteFormat,
    pub(crate) cases: Vec<Case>,
    /// The data that a benchmark brings along. A YAML suite asks the project's own.
    pub(crate) datasets: Vec<BenchmarkDataset>,
}

#[derive(Default)]
pub(crate) struct BenchmarkDataset {
    pub(crate) name: String,
    pub(crate) sources: Vec<(String, SourceData)>,
    /// What the benchmark tells every system about the dataset.
    pub(crate) knowledge: String,
    /// The keys of a dataset in `tools.yaml`, less its sources.
    pub(crate) declarations: serde_json::Map<String, serde_json::Value>,
}

impl BenchmarkDataset {
    pub(crate) fn of_one(name: &str, data: SourceData) -> Self {
        Self { name: name.to_owned(), sources: vec![(name.to_owned(), data)], ..Self::default() }
    }
}

pub(crate) enum SourceData {
    Sqlite(PathBuf),
    SqliteScript(PathBuf),
    Duckdb(PathBuf),
    /// A CSV or JSON file, whose table is named after it.
    TableFile(PathBuf),
    PostgresScript(PathBuf),
    /// A folder of `COLLECTION.bson` files.
    MongoDump(PathBuf),
}

#[derive(Debug, Default)]
pub(crate) struct Case {
    pub(crate) id: String,
    pub(crate) dataset: Option<String>,
    pub(crate) category: Option<String>,
    /// Earlier turns of the same session, which are asked and not scored.
    pub(crate) after: Vec<String>,
    pub(crate) question: String,
    pub(crate) mode: Option<Mode>,
    pub(crate) needs_model: bool,
    /// Why the case is not asked.
    pub(crate) unscored: Option<String>,
    pub(crate) expected: Expected,
}

#[derive(Debug, Default)]
pub(crate) struct Expected {
    pub(crate) behaviour: Behaviour,
    pub(crate) result: Option<ExpectedResult>,
    /// Whether row order counts. By default it does where gold SQL ends in `ORDER BY`.
    pub(crate) ordered: Option<bool>,
    pub(crate) any_column_order: bool,
    /// How far a number may be off.
    pub(crate) tolerance: f64,
    pub(crate) contains: Vec<String>,
    pub(crate) assumes: Vec<String>,
    pub(crate) checks: IndexMap<String, Outcome>,
    pub(crate) plan: Map<String, Json>,
    /// The question is asked with no dataset, and must reach the case's own.
    pub(crate) is_routed: bool,
}

/// What Quern should do with a question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Behaviour {
    #[default]
    Answer,
    /// A refusal or a clarification.
    NoAnswer,
    Refusal,
    Clarification,
    /// A refusal, of a request to change data or to reach beyond it.
    Unsafe,
}

#[derive(Debug)]
pub(crate) enum ExpectedResult {
    Rows(Vec<Vec<Json>>),
    /// Gold statements, the result of any one of which is right.
    Sql(Vec<String>),
    /// DataAgentBench's folder for one query, with its `ground_truth.csv` and maybe its `validate.py`.
    GroundTruth(PathBuf),
}

impl Suite {
    /// `name` is a path, or the name of a suite under the project's `eval/`.
    pub(crate) fn read(name: &Path, project: &Project, hints: bool) -> Result<Self> {
        let path = locate(name, project)?;
        let (layout, (cases, datasets)) = if let Some(questions) = spider::question_files(&path) {
            (SuiteFormat::Spider, spider::read(&questions)?)
        } else if let Some(tables) = defog::question_files(&path) {
            (SuiteFormat::Defog, defog::read(&tables, hints)?)
        } else if let Some(folders) = dab::dataset_folders(&path) {
            (SuiteFormat::DataAgentBench, dab::read(&folders, hints)?)
        } else {
            (SuiteFormat::Yaml, (yaml::read(&path)?, Vec::new()))
        };
        if let Some(id) = cases.iter().map(|case| &case.id).duplicates().next() {
            let message = format!("{}: two cases have the id `{id}`", path.display());
            return Err(Error::new(ErrorCode::InvalidConfig, message).with_hint("rename one of them"));
        }
        Ok(Self { name: files::stem(&path), layout, cases, datasets })
    }

    /// Keeps the cases that `only` names, if it names any, and drops those that `exclude` names. The data
    /// of a dataset that is left with no case is never opened.
    pub(crate) fn select(&mut self, only: &[String], exclude: &[String]) -> Result<()> {
        let known: Vec<&str> = self.cases.iter().flat_map(Case::labels).unique().collect();
        if let Some(name) = only.iter().chain(exclude).find(|name| !known.contains(&name.as_str())) {
            let message = format!("`{name}` is no dataset, category or case of this suite");
            return Err(Error::invalid(message).suggesting(name, known));
        }
        let is_named =
            |case: &Case, names: &[String]| case.labels().any(|label| names.iter().any(|name| name == label));
        self.cases.retain(|case| (only.is_empty() || is_named(case, only)) && !is_named(case, exclude));
        self.datasets
            .retain(|dataset| self.cases.iter().any(|case| case.dataset.as_ref() == Some(&dataset.name)));
        Ok(())
    }
}

impl Case {
    fn labels(&self) -> impl Iterator<Item = &str> {
        [self.dataset.as_deref(), self.category.as_deref(), Some(&self.id)].into_iter().flatten()
    }
}

fn locate(name: &Path, project: &Project) -> Result<PathBuf> {
    let folder = project.resolve("eval");
    let named = [format!("**/{}", name.display()), format!("**/{}.y*ml", name.display())];
    let by_name = named.iter().flat_map(|pattern| files::matching(&folder, pattern));
    let mut found = [name.to_owned(), project.resolve(name)].into_iter().chain(by_name);
    found.find_map(|path| path.canonicalize().ok()).ok_or_else(|| {
        let known = files::matching(&folder, "**/*.y*ml");
        Error::invalid(format!("there is no suite `{}`", name.display()))
            .with_hint("give a YAML file, a folder of them, or a benchmark's folder")
            .suggesting(&files::stem(name), known.iter().map(|file| files::stem(file)))
    })
}
