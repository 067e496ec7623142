//! The layout of defog's sql-eval: CSV files of questions, over one PostgreSQL script for each database.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::{Error, ErrorCode, Result};
use regex::Regex;
use serde::Deserialize;

use super::{Behaviour, BenchmarkDataset, Case, Expected, ExpectedResult, SourceData};
use crate::{files, sql_script};

/// The file of questions that the data cannot answer.
const UNANSWERABLE: &str = "idk";
/// The same questions are published for these too.
const OTHER_DIALECTS: [&str; 5] = ["_bigquery", "_mysql", "_snowflake", "_sqlite", "_tsql"];
/// More columns than this in one `{a,b}` would make thousands of statements.
const MOST_CHOICES: usize = 8;

static ASKS_FOR_ORDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\b(order|sort|arrange)(e?d)?\b").expect("a fixed pattern"));
static CHOICE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"'[^']*'|\{([^{}]*)\}").expect("a fixed pattern"));

#[derive(Deserialize)]
struct QuestionRecord {
    question: String,
    query: String,
    db_name: String,
    query_category: Option<String>,
    instructions: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct DatabaseMetadata {
    table_metadata: IndexMap<String, Vec<ColumnMetadata>>,
    glossary: String,
}

#[derive(Deserialize)]
struct ColumnMetadata {
    column_name: String,
    #[serde(default)]
    column_description: String,
}

pub(super) fn question_files(path: &Path) -> Option<Vec<PathBuf>> {
    let is_csv = files::has_ending(path, "csv");
    let mut tables = if is_csv { vec![path.to_owned()] } else { files::matching(path, "*.csv") };
    let has_questions = |file: &PathBuf| {
        let header = csv::Reader::from_path(file).and_then(|mut reader| reader.headers().cloned());
        header.is_ok_and(|header| header.iter().any(|name| name == "db_name"))
    };
    let is_other_dialect =
        |file: &PathBuf| OTHER_DIALECTS.iter().any(|dialect| files::stem(file).ends_with(dialect));
    tables.retain(|file| is_csv || (has_questions(file) && !is_other_dialect(file)));
    (!tables.is_empty()).then_some(tables)
}

pub(super) fn read(tables: &[PathBuf], hints: bool) -> Result<(Vec<Case>, Vec<BenchmarkDataset>)> {
    let mut cases = Vec::new();
    for file in tables {
        let text = files::read_text(file)?;
        for (index, row) in csv::Reader::from_reader(text.as_bytes()).deserialize().enumerate() {
            let row = row.map_err(|cause| files::unreadable(file, cause))?;
            let id = format!("{}-{}", files::stem(file), index + 1);
            let read = case(row, id, files::stem(file) == UNANSWERABLE, hints);
            let place = format!("{}, question {}", file.display(), index + 1);
            cases.push(read.map_err(|error| error.within(place))?);
        }
    }
    let folder = tables.first().and_then(|file| file.parent()).unwrap_or(Path::new("."));
    let names = cases.iter().filter_map(|case| case.dataset.as_deref()).unique();
    let datasets = names.map(|name| dataset(folder, name, hints)).collect::<Result<_>>()?;
    Ok((cases, datasets))
}

fn case(row: QuestionRecord, id: String, is_unanswerable: bool, hints: bool) -> Result<Case> {
    let is_ordered =
        row.query_category.as_deref() == Some("order_by") || ASKS_FOR_ORDER.is_match(&row.question);
    let expected = match is_unanswerable {
        true => Expected { behaviour: Behaviour::NoAnswer, ..Expected::default() },
        false => Expected {
            result: Some(ExpectedResult::Sql(alternatives(&row.query)?)),
            ordered: (!is_ordered).then_some(false),
            any_column_order: true,
            ..Expected::default()
        },
    };
    // An unanswerable question's instruction is to say so in SQL, which Quern does with a status.
    let instructions = row.instructions.filter(|_| hints && !is_unanswerable);
    Ok(Case {
        id,
        dataset: Some(row.db_name),
        category: if is_unanswerable { Some(UNANSWERABLE.to_owned()) } else { row.query_category },
        question: [Some(row.question), instructions].into_iter().flatten().join("\n"),
        expected,
        ..Case::default()
    })
}

/// `;` parts alternatives. `{a,b}` stands for any of those columns, at least one, and `{}` repeats them.
fn alternatives(gold: &str) -> Result<Vec<String>> {
    let mut all = Vec::new();
    for statement in sql_script::statements(gold) {
        let listed =
            CHOICE.captures_iter(&statement).find_map(|found| found.get(1).filter(|list| !list.is_empty()));
        let Some(listed) = listed.map(|list| list.as_str()) else {
            all.push(statement);
            continue;
        };
        let columns: Vec<&str> = listed.split(',').map(str::trim).collect();
        if columns.len() > MOST_CHOICES {
            return Err(Error::new(
                ErrorCode::InvalidConfig,
                format!("`{{{listed}}}` offers more than {MOST_CHOICES} columns"),
            ));
        }
        for chosen in columns.iter().powerset().skip(1).map(|chosen| chosen.iter().join(", ")) {
            let fill = |found: &regex::Captures| {
                if found.get(1).is_some() { chosen.clone() } else { found[0].to_owned() }
            };
            all.push(CHOICE.replace_all(&statement, fill).into_owned());
        }
    }
    Ok(all.into_iter().unique().collect())
}

fn dataset(folder: &Path, name: &str, hints: bool) -> Result<BenchmarkDataset> {
    let file = |ending: &str| {
        let nested = folder.join(name).join(format!("{name}.{ending}"));
        if nested.is_file() { nested } else { folder.join(format!("{name}.{ending}")) }
    };
    let mut dataset = BenchmarkDataset::of_one(name, SourceData::PostgresScript(file("sql")));
    if hints && file("json").is_file() {
        let metadata: DatabaseMetadata = files::read_json(&file("json"))?;
        let described = metadata.table_metadata.iter().flat_map(|(table, columns)| {
            let columns = columns.iter().filter(|column| !column.column_description.is_empty());
            columns
                .map(move |column| format!("- {table}.{}: {}", column.column_name, column.column_description))
        });
        dataset.knowledge = described.chain([String::new(), metadata.glossary.clone()]).join("\n");
    }
    Ok(dataset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_stand_for_any_of_their_columns() {
        let gold = "SELECT {a, b}, '{x;y}' FROM t GROUP BY {};SELECT 1;";
        let expected = [
            "SELECT a, '{x;y}' FROM t GROUP BY a",
            "SELECT b, '{x;y}' FROM t GROUP BY b",
            "SELECT a, b, '{x;y}' FROM t GROUP BY a, b",
            "SELECT 1",
        ];
        assert_eq!(alternatives(gold).unwrap(), expected);
    }
}
