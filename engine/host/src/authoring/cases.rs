//! Runs a YAML file of inputs and expected outputs against one plugin.

use std::path::Path;

use arrow::array::{Array, AsArray, Float64Array, StringArray};
use arrow::datatypes::{Float64Type, Int64Type};
use indexmap::IndexMap;
use quern_config::{PluginUse, Position, Problem, Problems, Settings, yaml};
use quern_core::{DataType, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use crate::{Dialect, Failure, Host, Plugins, SqlCallback};

const VERSION: u32 = 1;
const RELATIVE_TOLERANCE: f64 = 1e-12;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    version: Option<u32>,
    cases: Vec<Case>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Case {
    /// Laid over those in `tools.yaml`.
    options: Map<String, Json>,
    /// Each key with its canonical form.
    normalize: Option<IndexMap<String, Option<String>>>,
    /// Each text of one column with its value.
    extract: Option<IndexMap<String, Json>>,
    /// Words of what the extractor says that it assumed.
    assumption: Option<String>,
    convert: Option<Conversion>,
    rewrite: Option<String>,
    /// The dialect of `rewrite`.
    from: Option<Dialect>,
    classify: Option<Failure>,
    call: Option<Map<String, Json>>,
    /// Of an object, only the keys given here are compared.
    expect: Json,
    /// Words of the error that the case must end in.
    error: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Conversion {
    value: f64,
    from: String,
    to: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct TestReport {
    pub plugin: String,
    pub passed: usize,
    pub failed: Vec<Miss>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Miss {
    #[serde(flatten)]
    pub position: Position,
    pub expected: Json,
    pub got: Json,
}

/// One thing that a case expects, at this path inside the case.
struct Expectation<'a> {
    at: Vec<&'a str>,
    expected: Json,
    got: Json,
    holds: bool,
}

impl<'a> Expectation<'a> {
    fn of_values(at: Vec<&'a str>, expected: Json, got: Json) -> Self {
        Self { holds: agrees(&expected, &got), at, expected, got }
    }

    fn of_words(key: &'a str, words: &str, got: Option<String>) -> Self {
        let holds = got.as_ref().is_some_and(|text| text.contains(words));
        Self { at: vec![key], expected: json!({ key: words }), got: json!({ key: got }), holds }
    }
}

/// `sql` serves a tool that has the grant.
pub fn test(settings: &Settings, name: &str, file: &Path, sql: &SqlCallback<'_>) -> Result<TestReport> {
    let shown = settings.project.display(file);
    let (tree, cases) = read(file, &shown)?;
    let plugins = Plugins::alone(&Host::new(settings.project.cache_dir()), settings, name)?;
    let mut report = TestReport { plugin: name.to_owned(), passed: 0, failed: Vec::new() };
    for (index, case) in cases.iter().enumerate() {
        let expectations = match (case.run(&plugins.with_options(&case.options), name, sql), &case.error) {
            (Ok(expectations), None) => expectations,
            (Err(error), None) => {
                let got = json!({ "error": error.message });
                vec![Expectation::of_values(Vec::new(), json!({ "error": null }), got)]
            }
            (outcome, Some(words)) => {
                vec![Expectation::of_words("error", words, outcome.err().map(|error| error.message))]
            }
        };
        for Expectation { at, expected, got, holds } in expectations {
            if holds {
                report.passed += 1;
            } else {
                let position = tree.position_of(&[&["cases", &index.to_string()], &at[..]].concat());
                report.failed.push(Miss { position, expected, got });
            }
        }
    }
    Ok(report)
}

fn read(file: &Path, shown: &str) -> Result<(yaml::Node, Vec<Case>), Problems> {
    let text = yaml::read_text(file, shown)?;
    let CaseFile { version, cases } = yaml::from_text(&text, shown)?;
    let tree = yaml::parse(&text, shown)?.pop().unwrap_or_else(|| yaml::Node::null(Position::of_file(shown)));
    let wrong = |at: &[&str], message: &str| Problem::new(tree.position_of(at), message);
    if version.is_some_and(|version| version != VERSION) {
        return Err(wrong(&["version"], "this Quern reads version 1 of a plugin's cases").into());
    }
    if cases.is_empty() {
        return Err(wrong(&["cases"], "there are no cases").into());
    }
    let written = tree.get("cases").map_or(&[][..], yaml::Node::items);
    let problem = |(case, written): (&Case, &yaml::Node)| {
        Some(Problem::new(written.position.clone(), case.mistake(written.get("expect").is_some())?))
    };
    let problems: Vec<Problem> = cases.iter().zip(written).filter_map(problem).collect();
    if problems.is_empty() { Ok((tree, cases)) } else { Err(problems.into()) }
}

impl Case {
    fn mistake(&self, has_expect: bool) -> Option<&'static str> {
        let batches = [self.normalize.as_ref().map(IndexMap::len), self.extract.as_ref().map(IndexMap::len)];
        let singles =
            [self.convert.is_some(), self.rewrite.is_some(), self.classify.is_some(), self.call.is_some()];
        let batch = batches.into_iter().flatten().next();
        if batches.iter().flatten().count() + singles.iter().filter(|given| **given).count() != 1 {
            Some(
                "a case needs exactly one of `normalize`, `extract`, `convert`, `rewrite`, `classify` and `call`",
            )
        } else if batch.is_some() && has_expect {
            Some("`normalize` and `extract` map each input to its output, and take no `expect`")
        } else if batch.map_or(!has_expect, |inputs| inputs == 0) && self.error.is_none() {
            Some("this case expects nothing: give it an output or an `error`")
        } else if self.assumption.is_some() && self.extract.is_none() {
            Some("`assumption` goes with `extract`")
        } else {
            None
        }
    }

    fn run(&self, plugins: &Plugins, name: &str, sql: &SqlCallback<'_>) -> Result<Vec<Expectation<'_>>> {
        let using = PluginUse::named(name);
        let got = if let Some(keys) = &self.normalize {
            return normalize(plugins, using, keys);
        } else if let Some(texts) = &self.extract {
            return self.extract(plugins, &using, texts);
        } else if let Some(Conversion { value, from, to }) = &self.convert {
            json!(plugins.convert(&Float64Array::from(vec![*value]), from, to)?.value(0))
        } else if let Some(query) = &self.rewrite {
            let from = self.from.unwrap_or(Dialect::Any);
            json!(plugins.rewrite(query, from, Dialect::DuckDb)?.map(|it| it.sql))
        } else if let Some(failure) = &self.classify {
            json!(plugins.classify(failure)?)
        } else {
            plugins.describe_tool(name)?;
            plugins.call_tool(name, &json!(self.call), sql)?
        };
        Ok(vec![Expectation::of_values(vec!["expect"], self.expect.clone(), got)])
    }

    fn extract<'a>(
        &self,
        plugins: &Plugins,
        using: &PluginUse,
        texts: &'a IndexMap<String, Json>,
    ) -> Result<Vec<Expectation<'a>>> {
        let column = StringArray::from_iter_values(texts.keys());
        let settled = plugins.settle(using, &column)?;
        let (data_type, values) = plugins.extract(&settled.using, &column)?;
        let compare = |(row, (text, expected)): (usize, (&'a String, &Json))| {
            let got = cell(&data_type, &values, row)?;
            Ok(Expectation::of_values(vec!["extract", text], expected.clone(), got))
        };
        let assumed = |words: &str| Ok(Expectation::of_words("assumption", words, settled.assumption));
        texts.iter().enumerate().map(compare).chain(self.assumption.as_deref().map(assumed)).collect()
    }
}

fn normalize<'a>(
    plugins: &Plugins,
    using: PluginUse,
    keys: &'a IndexMap<String, Option<String>>,
) -> Result<Vec<Expectation<'a>>> {
    plugins.validate(&using, crate::Kind::Normalizer)?;
    for dialect in [Dialect::DuckDb, Dialect::Postgres, Dialect::Sqlite, Dialect::Trino] {
        plugins.sql_form(&using, dialect, "key")?;
    }
    let canonical = plugins.normalize(&[using], &StringArray::from_iter_values(keys.keys()))?;
    let compared = keys.iter().zip(&canonical).map(|((key, expected), got)| {
        Expectation::of_values(vec!["normalize", key], json!(expected), json!(got))
    });
    Ok(compared.collect())
}

fn cell(data_type: &DataType, values: &dyn Array, row: usize) -> Result<Json> {
    Ok(match data_type {
        _ if values.is_null(row) => Json::Null,
        DataType::Integer => json!(values.as_primitive::<Int64Type>().value(row)),
        DataType::Double => json!(values.as_primitive::<Float64Type>().value(row)),
        DataType::Boolean => json!(values.as_boolean().value(row)),
        DataType::Json => {
            serde_json::from_str(values.as_string::<i32>().value(row)).map_err(Error::internal)?
        }
        DataType::List(_) => values.as_list::<i32>().value(row).as_string::<i32>().iter().collect(),
        _ => json!(arrow::util::display::array_value_to_string(values, row).map_err(Error::internal)?),
    })
}

fn agrees(expected: &Json, got: &Json) -> bool {
    match (expected, got) {
        (Json::Number(one), Json::Number(other)) if one.is_f64() || other.is_f64() => one
            .as_f64()
            .zip(other.as_f64())
            .is_some_and(|(one, other)| (one - other).abs() <= one.abs() * RELATIVE_TOLERANCE),
        (Json::Array(expected), Json::Array(got)) => {
            expected.len() == got.len()
                && expected.iter().zip(got).all(|(expected, got)| agrees(expected, got))
        }
        (Json::Object(expected), Json::Object(got)) if !expected.is_empty() => {
            expected.iter().all(|(key, expected)| got.get(key).is_some_and(|got| agrees(expected, got)))
        }
        _ => expected == got,
    }
}
