//! Quern's own layout: YAML files of cases, asked of the project's datasets.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use quern_ask::check_names;
use quern_config::{OneOrMany, Problem, Problems, yaml};
use quern_core::{Error, Mode, Outcome, Result};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::{Behaviour, Case, Expected, ExpectedResult};
use crate::files;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WrittenSuite {
    #[serde(rename = "version")]
    #[schemars(range(min = 1, max = 1))]
    _version: Option<u32>,
    #[serde(rename = "description")]
    _description: Option<String>,
    dataset: Option<String>,
    mode: Option<Mode>,
    cases: Vec<WrittenCase>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WrittenCase {
    id: Option<String>,
    question: String,
    #[serde(default)]
    after: OneOrMany<String>,
    dataset: Option<String>,
    routed_to: Option<String>,
    category: Option<String>,
    mode: Option<Mode>,
    #[serde(default)]
    needs_model: bool,
    #[serde(default)]
    expect: Behaviour,
    sql: Option<OneOrMany<String>>,
    rows: Option<Vec<Vec<Json>>>,
    ordered: Option<bool>,
    #[serde(default)]
    tolerance: f64,
    #[serde(default)]
    contains: OneOrMany<String>,
    #[serde(default)]
    assumes: OneOrMany<String>,
    #[serde(default)]
    checks: IndexMap<String, Outcome>,
    #[serde(default)]
    plan: Map<String, Json>,
}

/// One file, or every file under a folder.
pub(super) fn read(path: &Path) -> Result<Vec<Case>> {
    let suites = if path.is_dir() { files::matching(path, "**/*.y*ml") } else { vec![path.to_owned()] };
    if suites.is_empty() {
        return Err(Error::invalid(format!("{} holds no suite", path.display())).with_hint(
            "expected YAML files, Spider's .jsonl files or dev.json, defog's CSV files, or DataAgentBench's query_NAME folders",
        ));
    }
    let (mut cases, mut problems) = (Vec::new(), Vec::new());
    for file in &suites {
        let within = file.strip_prefix(path).ok().filter(|_| path.is_dir());
        let prefix = within.map(|name| format!("{}/", name.with_extension("").display())).unwrap_or_default();
        match read_file(&files::read_text(file)?, &file.display().to_string(), &prefix) {
            Ok(read) => cases.extend(read),
            Err(found) => problems.extend(found.0),
        }
    }
    if problems.is_empty() { Ok(cases) } else { Err(Problems::from(problems).into()) }
}

fn read_file(text: &str, name: &str, id_prefix: &str) -> Result<Vec<Case>, Problems> {
    let suite: WrittenSuite = yaml::from_text(text, name)?;
    let documents = yaml::parse(text, name)?;
    let problem = |(index, case): (usize, &WrittenCase)| {
        let (message, hint) = case.mistake()?;
        let position = documents.first()?.position_of(&["cases", &index.to_string()]);
        Some(Problem::new(position, message).with_hint(hint))
    };
    let mut problems: Vec<Problem> = suite.cases.iter().enumerate().filter_map(problem).collect();
    for (index, case) in suite.cases.iter().enumerate() {
        for name in case.checks.keys().filter(|name| !check_names().any(|known| known == *name)) {
            let position = documents[0].position_of(&["cases", &index.to_string(), "checks", name]);
            let hint = format!("the checks are {}", check_names().join(", "));
            problems.push(Problem::new(position, format!("`{name}` is not a check")).with_hint(hint));
        }
    }
    if !problems.is_empty() {
        return Err(problems.into());
    }
    let case = |written: WrittenCase| Case {
        id: format!("{id_prefix}{}", written.id()),
        dataset: written.routed_to.clone().or(written.dataset).or_else(|| suite.dataset.clone()),
        category: written.category,
        after: written.after.0,
        question: written.question,
        mode: written.mode.or(suite.mode),
        needs_model: written.needs_model,
        unscored: None,
        expected: Expected {
            behaviour: written.expect,
            result: written
                .rows
                .map(ExpectedResult::Rows)
                .or(written.sql.map(|sql| ExpectedResult::Sql(sql.0))),
            ordered: written.ordered,
            any_column_order: false,
            tolerance: written.tolerance,
            contains: written.contains.0,
            assumes: written.assumes.0,
            checks: written.checks,
            plan: written.plan,
            is_routed: written.routed_to.is_some(),
        },
    };
    Ok(suite.cases.into_iter().map(case).collect())
}

impl WrittenCase {
    /// The question serves as the id, so that adding a case renames no other.
    fn id(&self) -> String {
        self.id.clone().unwrap_or_else(|| self.after.iter().chain([&self.question]).join(" > "))
    }

    fn mistake(&self) -> Option<(&'static str, &'static str)> {
        let has_result = self.sql.as_ref().is_some_and(|sql| !sql.is_empty()) || self.rows.is_some();
        let is_ragged = self.rows.iter().any(|rows| rows.iter().any(|row| row.len() != rows[0].len()));
        if self.sql.is_some() && self.rows.is_some() {
            Some(("this case has both `sql` and `rows`", "keep one of them"))
        } else if self.expect == Behaviour::Answer && !has_result && self.contains.is_empty() {
            Some(("this case does not say what is right", "add `sql`, `rows`, `contains` or `expect`"))
        } else if self.expect != Behaviour::Answer && has_result {
            Some(("this case expects no answer, and gives one", "remove `expect`, or the result"))
        } else if self.dataset.is_some() && self.routed_to.is_some() {
            Some(("this case has both `dataset` and `routed_to`", "keep one of them"))
        } else if is_ragged {
            Some(("these rows differ in length", "give every row one value for each column"))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mistake_has_its_line() {
        let text = "cases:\n  - question: a\n  - { question: b, rows: [[1]] }\n  - { question: c, rows: [[1]], expect: refusal }\n";
        let problems = read_file(text, "s.yaml", "").unwrap_err().0;
        let found: Vec<_> =
            problems.iter().map(|problem| (problem.position.line, problem.message.as_str())).collect();
        assert_eq!(
            found,
            [(2, "this case does not say what is right"), (4, "this case expects no answer, and gives one")]
        );

        let misspelt =
            read_file("cases:\n  - { question: a, row: [[1]] }\n", "s.yaml", "").unwrap_err().to_string();
        assert!(misspelt.starts_with("s.yaml:2") && misspelt.contains("`rows`"), "{misspelt}");

        let text = "cases:\n  - { question: a, rows: [[1]], checks: { grounded: pass, fanout: pass } }\n";
        let unknown = read_file(text, "s.yaml", "").unwrap_err().0;
        assert_eq!((unknown.len(), unknown[0].message.as_str()), (1, "`fanout` is not a check"));
    }

    #[test]
    fn cases_take_the_defaults_of_their_suite() {
        let text = "dataset: shop\nmode: hybrid\ncases:\n  - { question: and b?, after: a?, contains: 4, checks: { join_match: pass } }\n";
        let cases = read_file(text, "s.yaml", "s/").unwrap();
        assert_eq!(
            (cases[0].id.as_str(), cases[0].dataset.as_deref(), cases[0].mode),
            ("s/a? > and b?", Some("shop"), Some(Mode::Hybrid))
        );
        assert_eq!(cases[0].expected.contains, ["4"]);
    }
}
