//! Spider's layout: questions with gold SQL, over one SQLite file for each database.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use quern_core::{Error, ErrorCode, Result};
use serde::Deserialize;

use super::{BenchmarkDataset, Case, Expected, ExpectedResult, SourceData};
use crate::files;

/// A line of `questions.jsonl`.
#[derive(Deserialize)]
struct QuestionLine {
    id: Option<String>,
    dataset: String,
    question: String,
    sql: String,
    unscored: Option<String>,
}

/// An item of `dev.json`, as Spider is published.
#[derive(Deserialize)]
struct PublishedQuestion {
    db_id: String,
    question: String,
    query: String,
}

pub(super) fn questions_file(path: &Path) -> Option<PathBuf> {
    let is_json = files::has_ending(path, "json") || files::has_ending(path, "jsonl");
    let candidates = match is_json {
        true => vec![path.to_owned()],
        false => vec![path.join("questions.jsonl"), path.join("dev.json")],
    };
    candidates.into_iter().find(|file| file.is_file())
}

pub(super) fn read(file: &Path) -> Result<(Vec<Case>, Vec<BenchmarkDataset>)> {
    let lines = read_lines(file)?;
    let folder = file.parent().unwrap_or(file);
    let datasets = lines.iter().map(|line| &line.dataset).unique().map(|name| {
        let beside = folder.join(format!("{name}.sqlite"));
        let nested = ["database", "test_database"]
            .map(|parent| folder.join(parent).join(name).join(format!("{name}.sqlite")));
        let file = nested.into_iter().find(|file| file.is_file()).unwrap_or(beside);
        BenchmarkDataset::of_one(name, SourceData::Sqlite(file))
    });
    let datasets = datasets.collect();
    let cases = lines.into_iter().enumerate().map(|(index, line)| Case {
        id: line.id.unwrap_or_else(|| format!("{}-{index}", files::stem(file))),
        dataset: Some(line.dataset),
        question: line.question,
        unscored: line.unscored,
        expected: Expected {
            result: Some(ExpectedResult::Sql(vec![line.sql])),
            any_column_order: true,
            ..Expected::default()
        },
        ..Case::default()
    });
    Ok((cases.collect(), datasets))
}

fn read_lines(file: &Path) -> Result<Vec<QuestionLine>> {
    if files::has_ending(file, "json") {
        let line = |item: PublishedQuestion| QuestionLine {
            id: None,
            dataset: item.db_id,
            question: item.question,
            sql: item.query,
            unscored: None,
        };
        return Ok(files::read_json::<Vec<PublishedQuestion>>(file)?.into_iter().map(line).collect());
    }
    let parse = |(index, text): (usize, &str)| {
        serde_json::from_str(text).map_err(|cause| {
            let cause = cause.to_string().replace(" at line 1 column ", " at column ");
            Error::new(ErrorCode::InvalidConfig, format!("{}:{}: {cause}", file.display(), index + 1))
                .with_hint("each line is a JSON object with `dataset`, `question` and `sql`")
        })
    };
    let text = files::read_text(file)?;
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}
