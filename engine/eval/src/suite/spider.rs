//! Spider's layout: questions with gold SQL, over one file for each database.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use quern_core::{Error, ErrorCode, Result};
use serde::Deserialize;

use super::{Behaviour, BenchmarkDataset, Case, Expected, ExpectedResult, SourceData};
use crate::files;

const FOLLOW_UP: &str = "follow-up";

/// A line of a `.jsonl` file.
#[derive(Default, Deserialize)]
struct QuestionLine {
    id: Option<String>,
    dataset: String,
    #[serde(default)]
    after: Vec<String>,
    question: String,
    sql: Option<String>,
    #[serde(default)]
    unanswerable: bool,
    unscored: Option<String>,
}

/// An item of `dev.json`, as Spider is published.
#[derive(Deserialize)]
struct PublishedQuestion {
    db_id: String,
    question: String,
    query: String,
}

pub(super) fn question_files(path: &Path) -> Option<Vec<PathBuf>> {
    let is_json = files::has_ending(path, "json") || files::has_ending(path, "jsonl");
    let candidates = match is_json {
        true => vec![path.to_owned()],
        false => vec![path.join("questions.jsonl"), path.join("dev.json")],
    };
    if let Some(file) = candidates.into_iter().find(|file| file.is_file()) {
        return Some(vec![file]);
    }
    // Beside YAML suites, such files are data.
    let several = files::matching(path, "*.jsonl");
    (!several.is_empty() && files::matching(path, "**/*.y*ml").is_empty()).then_some(several)
}

pub(super) fn read(question_files: &[PathBuf]) -> Result<(Vec<Case>, Vec<BenchmarkDataset>)> {
    let mut cases = Vec::new();
    for file in question_files {
        let lines = read_lines(file)?.into_iter().enumerate();
        cases.extend(lines.map(|(index, line)| line.into_case(format!("{}-{index}", files::stem(file)))));
    }
    let folder = question_files.first().and_then(|file| file.parent()).unwrap_or(Path::new("."));
    let names = cases.iter().filter_map(|case| case.dataset.as_deref()).unique();
    let dataset = |name| -> Result<_> {
        let file = folder.join(format!("{name}.dataset.json"));
        let declarations = if file.is_file() { files::read_json(&file)? } else { Default::default() };
        Ok(BenchmarkDataset { declarations, ..BenchmarkDataset::of_one(name, database(folder, name)) })
    };
    let datasets = names.map(dataset).try_collect()?;
    Ok((cases, datasets))
}

/// A database that is missing is reported when it is opened, since the run may leave it out.
fn database(folder: &Path, name: &str) -> SourceData {
    let beside = |ending: &str| folder.join(format!("{name}.{ending}"));
    let nested = |parent: &str| folder.join(parent).join(name).join(format!("{name}.sqlite"));
    let existing = |file: PathBuf| file.is_file().then_some(file);
    let sqlite =
        [nested("database"), nested("test_database"), beside("sqlite")].into_iter().find_map(existing);
    sqlite
        .map(SourceData::Sqlite)
        .or_else(|| existing(beside("sql")).map(SourceData::SqliteScript))
        .or_else(|| ["csv", "json"].map(beside).into_iter().find_map(existing).map(SourceData::TableFile))
        .unwrap_or_else(|| SourceData::Sqlite(beside("sqlite")))
}

fn read_lines(file: &Path) -> Result<Vec<QuestionLine>> {
    if files::has_ending(file, "json") {
        let line = |item: PublishedQuestion| QuestionLine {
            dataset: item.db_id,
            question: item.question,
            sql: Some(item.query),
            ..QuestionLine::default()
        };
        return Ok(files::read_json::<Vec<PublishedQuestion>>(file)?.into_iter().map(line).collect());
    }
    let parse = |(index, text): (usize, &str)| {
        QuestionLine::parse(text).map_err(|cause| {
            Error::new(ErrorCode::InvalidConfig, format!("{}:{}: {cause}", file.display(), index + 1))
                .with_hint(
                    "each line is a JSON object with `dataset`, `question`, and `sql` or `\"unanswerable\": true`",
                )
        })
    };
    let text = files::read_text(file)?;
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}

impl QuestionLine {
    fn parse(text: &str) -> Result<Self, String> {
        let line: Self = serde_json::from_str(text)
            .map_err(|cause| cause.to_string().replace(" at line 1 column ", " at column "))?;
        match (&line.sql, line.unanswerable) {
            (None, false) => Err("this question has no `sql`".to_owned()),
            (Some(_), true) => Err("this question is unanswerable, and has `sql`".to_owned()),
            _ => Ok(line),
        }
    }

    fn into_case(self, default_id: String) -> Case {
        Case {
            id: self.id.unwrap_or(default_id),
            dataset: Some(self.dataset),
            category: (!self.after.is_empty()).then(|| FOLLOW_UP.to_owned()),
            after: self.after,
            question: self.question,
            unscored: self.unscored,
            expected: Expected {
                behaviour: if self.unanswerable { Behaviour::NoAnswer } else { Behaviour::Answer },
                result: self.sql.map(|sql| ExpectedResult::Sql(vec![sql])),
                any_column_order: true,
                ..Expected::default()
            },
            ..Case::default()
        }
    }
}
