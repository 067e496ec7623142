//! `ai_classify` and `ai_extract`: SQL functions that have a model read each distinct text once.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, BooleanArray, Date32Array, Float64Array, Int64Array, StringArray,
};
use arrow::datatypes::{DataType as Arrow, Date32Type};
use chrono::NaiveDate;
use futures::{StreamExt, TryStreamExt};
use indexmap::{IndexMap, IndexSet};
use quern_core::{DataType, Error, ErrorCode, Request, Result};
use quern_dataset::Dataset;
use quern_query::ScalarFunction;
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};
use tokio::runtime::Handle;

use crate::Agent;
use crate::model::{Budget, Model, Role, text};
use crate::prompts::RowsVariables;

const TEXTS_IN_A_BATCH: usize = 20;
const BATCHES_AT_ONCE: usize = 4;
/// For the instructions and the marks round each text.
const PROMPT_RESERVE: usize = 600;

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    Label,
    Text,
    Integer,
    Number,
    Boolean,
    Date,
}

const FUNCTIONS: [(&str, Kind); 6] = [
    ("ai_classify", Kind::Label),
    ("ai_extract", Kind::Text),
    ("ai_extract_integer", Kind::Integer),
    ("ai_extract_number", Kind::Number),
    ("ai_extract_boolean", Kind::Boolean),
    ("ai_extract_date", Kind::Date),
];

pub(crate) fn is_function(name: &str) -> bool {
    FUNCTIONS.iter().any(|(known, _)| *known == name)
}

impl Agent {
    /// The functions for one request, which share its budget. Call this inside the async runtime.
    pub fn row_functions(
        &self,
        dataset: &Dataset,
        budget: Arc<Budget>,
        request: &Request,
    ) -> Vec<ScalarFunction> {
        let reader = Arc::new(Reader {
            agent: self.clone(),
            forbidden_by: (!dataset.settings().send_values).then(|| dataset.name().to_owned()),
            budget,
            request: request.clone(),
            runtime: Handle::current(),
            known: tokio::sync::Mutex::default(),
        });
        FUNCTIONS
            .into_iter()
            .map(|(name, kind)| Function { name, kind, reader: reader.clone() }.into_scalar())
            .collect()
    }
}

struct Function {
    name: &'static str,
    kind: Kind,
    reader: Arc<Reader>,
}

impl Function {
    fn into_scalar(self) -> ScalarFunction {
        let task =
            if self.kind == Kind::Label { DataType::List(Box::new(DataType::Text)) } else { DataType::Text };
        let returns = match self.kind {
            Kind::Label | Kind::Text => DataType::Text,
            Kind::Integer => DataType::Integer,
            Kind::Number => DataType::Double,
            Kind::Boolean => DataType::Boolean,
            Kind::Date => DataType::Date,
        };
        ScalarFunction::new(self.name, vec![vec![DataType::Text, task]], returns, move |it| self.call(it))
    }

    fn call(&self, arguments: &[ArrayRef]) -> Result<ArrayRef> {
        let [texts, tasks] = arguments else {
            return Err(Error::internal("a model function takes two arguments"));
        };
        let texts = strings(texts)?;
        let mut rows_by_task: IndexMap<Vec<String>, Vec<(usize, &str)>> = IndexMap::new();
        for (row, text) in texts.iter().enumerate().filter(|(row, _)| tasks.is_valid(*row)) {
            let Some(text) = text.filter(|text| !text.trim().is_empty()) else { continue };
            let task =
                tasks.as_list_opt::<i32>().map_or_else(|| tasks.slice(row, 1), |lists| lists.value(row));
            let task = strings(&task)?.iter().flatten().map(str::to_owned).collect();
            rows_by_task.entry(task).or_default().push((row, text));
        }
        let mut values = vec![Json::Null; texts.len()];
        for (words, rows) in rows_by_task {
            let task = Task { kind: self.kind, words };
            let wanted: Vec<&str> = rows.iter().map(|(_, text)| *text).collect();
            let reading = self.reader.read(&task, &wanted);
            let read = self.reader.runtime.block_on(reading).map_err(|error| error.within(self.name))?;
            rows.iter().zip(read).for_each(|((row, _), value)| values[*row] = value);
        }
        let values = values.iter();
        Ok(match self.kind {
            Kind::Label | Kind::Text => Arc::new(values.map(Json::as_str).collect::<StringArray>()),
            Kind::Integer => Arc::new(values.map(Json::as_i64).collect::<Int64Array>()),
            Kind::Number => Arc::new(values.map(Json::as_f64).collect::<Float64Array>()),
            Kind::Boolean => Arc::new(values.map(Json::as_bool).collect::<BooleanArray>()),
            Kind::Date => Arc::new(
                values.map(|value| date(value).map(Date32Type::from_naive_date)).collect::<Date32Array>(),
            ),
        })
    }
}

fn strings(array: &ArrayRef) -> Result<StringArray> {
    Ok(arrow::compute::cast(array, &Arrow::Utf8).map_err(Error::internal)?.as_string::<i32>().clone())
}

fn date(value: &Json) -> Option<NaiveDate> {
    value.as_str()?.parse().ok()
}

struct Task {
    kind: Kind,
    /// The labels, or the one instruction.
    words: Vec<String>,
}

impl Task {
    fn variables(&self, texts: &[&str]) -> RowsVariables {
        let texts = texts.iter().map(|text| (*text).to_owned()).collect();
        let (labels, instruction) = match self.kind {
            Kind::Label => (self.words.clone(), String::new()),
            _ => (Vec::new(), self.words.concat()),
        };
        RowsVariables { labels, instruction, kind: self.kind.into(), texts }
    }

    /// Keyed by number, so that a skipped text cannot shift the rest.
    fn reply_schema(&self, count: usize) -> Json {
        let value = match self.kind {
            Kind::Label => json!({"type": "string", "enum": self.words}),
            Kind::Text | Kind::Date => json!({"type": "string"}),
            Kind::Integer | Kind::Number | Kind::Boolean => json!({"type": <&str>::from(self.kind)}),
        };
        let keys: Vec<String> = (1..=count).map(|number| number.to_string()).collect();
        let properties: Json =
            keys.iter().map(|key| (key.clone(), json!({"$ref": "#/$defs/value"}))).collect();
        let value = json!({"anyOf": [value, {"type": "null"}]});
        json!({"type": "object", "properties": properties, "required": keys, "additionalProperties": false, "$defs": {"value": value}})
    }

    fn admits(&self, value: &Json) -> bool {
        value.is_null()
            || match self.kind {
                Kind::Label => self.words.iter().any(|label| value == label),
                Kind::Text => value.is_string(),
                Kind::Integer => value.is_i64(),
                Kind::Number => value.is_number(),
                Kind::Boolean => value.is_boolean(),
                Kind::Date => date(value).is_some(),
            }
    }
}

struct Reader {
    agent: Agent,
    /// The dataset, if it keeps its values from models.
    forbidden_by: Option<String>,
    budget: Arc<Budget>,
    request: Request,
    runtime: Handle,
    /// For each task's cache file, the values by the hash of their text. The lock is held while the
    /// model reads, so that two of DuckDB's threads never pay for one text.
    known: tokio::sync::Mutex<HashMap<PathBuf, HashMap<String, Json>>>,
}

impl Reader {
    async fn read(&self, task: &Task, texts: &[&str]) -> Result<Vec<Json>> {
        if let Some(dataset) = &self.forbidden_by {
            return Err(Error::new(
                ErrorCode::Forbidden,
                format!("dataset `{dataset}` sends no values to a model"),
            )
            .with_hint("use a pattern, or set `send_values: true` on the dataset"));
        }
        if task.words.iter().all(|word| word.trim().is_empty()) {
            return Err(Error::invalid("the second argument is empty")
                .with_hint("give the labels, or say what to extract"));
        }
        let model = self.agent.models.require(Role::Rows)?;
        let prompt = self.agent.prompts.text(&task.variables(&[]))?;
        let identity =
            json!([model.settings.url.expose(), model.settings.model, prompt, task.reply_schema(0)]);
        let file =
            self.agent.cache_dir.join("rows-v1").join(hash(&identity.to_string())).with_extension("jsonl");
        let mut known = self.known.lock().await;
        let known = known.entry(file.clone()).or_insert_with(|| {
            let saved = std::fs::read_to_string(&file).unwrap_or_default();
            saved.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
        });
        let new: IndexSet<&str> =
            texts.iter().copied().filter(|text| !known.contains_key(&hash(text))).collect();
        self.budget.take_row_values(new.len())?;
        let batches = batches(&new, model.settings.max_prompt_tokens.saturating_sub(PROMPT_RESERVE))?;
        let mut replies = futures::stream::iter(batches)
            .map(|batch| self.read_batch(model, task, batch))
            .buffer_unordered(BATCHES_AT_ONCE);
        while let Some(values) = replies.try_next().await? {
            if let Err(error) = append(&file, &values) {
                tracing::debug!("the model's values were not cached: {error}");
            }
            known.extend(values);
        }
        Ok(texts.iter().map(|text| known.get(&hash(text)).cloned().unwrap_or_default()).collect())
    }

    /// A text whose value is missing or of the wrong type is asked about once more, and never made null.
    async fn read_batch(
        &self,
        model: &Model,
        task: &Task,
        mut texts: Vec<&str>,
    ) -> Result<Vec<(String, Json)>> {
        let mut values = Vec::new();
        for _ in 0..2 {
            let mut chat = self.agent.prompts.chat(&task.variables(&texts))?;
            chat.reply_schema = Some(task.reply_schema(texts.len()));
            let reply = model.json(Role::Rows, &chat, &self.budget, &self.request).await?;
            let mut number = 0;
            texts.retain(|text| {
                number += 1;
                let value = reply.get(number.to_string()).filter(|value| task.admits(value));
                values.extend(value.map(|value| (hash(text), value.clone())));
                value.is_none()
            });
            if texts.is_empty() {
                return Ok(values);
            }
        }
        Err(Error::new(
            ErrorCode::ModelFailed,
            format!("the model twice gave no valid value for {} texts", texts.len()),
        )
        .with_hint("reword the labels or the instruction, or set a stronger `models.rows`"))
    }
}

fn batches<'a>(texts: &IndexSet<&'a str>, room: usize) -> Result<Vec<Vec<&'a str>>> {
    let (mut batches, mut used): (Vec<Vec<&str>>, usize) = (Vec::new(), 0);
    for &words in texts {
        let size = text::tokens(words);
        if size > room {
            return Err(Error::new(
                ErrorCode::LimitExceeded,
                format!("a text of about {size} tokens does not fit in a prompt"),
            )
            .with_hint("shorten it with left(text, N), or raise the model's `max_prompt_tokens`"));
        }
        match batches.last_mut() {
            Some(batch) if batch.len() < TEXTS_IN_A_BATCH && used + size <= room => batch.push(words),
            _ => {
                batches.push(vec![words]);
                used = 0;
            }
        }
        used += size;
    }
    Ok(batches)
}

fn append(file: &std::path::Path, values: &[(String, Json)]) -> std::io::Result<()> {
    file.parent().map(std::fs::create_dir_all).transpose()?;
    let lines: String = values.iter().map(|entry| format!("{}\n", json!(entry))).collect();
    std::fs::OpenOptions::new().create(true).append(true).open(file)?.write_all(lines.as_bytes())
}

fn hash(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..16])
}
