//! What a record rests on, noted when it is made.

use chrono::{DateTime, Utc};
use quern_core::{Answer, Check, Evidence, Outcome, Request, Status, Step, StepKind};
use quern_dataset::has_word;
use quern_query::TableRead;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};

use crate::Service;

#[derive(Serialize, Deserialize)]
pub(super) struct Grounds {
    pub(super) began: DateTime<Utc>,
    /// The [`mark`] of each entry of `hide` that applied, and whose data the record therefore never held.
    pub(super) hidden: Vec<String>,
    pub(super) extent: Extent,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Extent {
    /// A prompt, a hint or an option can quote any part of its dataset.
    Anything,
    /// `uploads` is known when the cells that it names are all that it shows.
    Reads { tables: Vec<TableRead>, uploads: Option<Vec<String>> },
}

impl Extent {
    /// For a record that holds only what its caller sent.
    pub(crate) const NOTHING: Self = Self::Reads { tables: Vec::new(), uploads: None };

    pub(crate) fn of_answer(answer: &Answer, request: &Request) -> Self {
        match answer.status {
            Status::Answered => Self::of_result(&answer.sources, &answer.checks, &request.tracer.steps()),
            _ => Self::Anything,
        }
    }

    pub(crate) fn of_result(sources: &[Evidence], checks: &[Check], steps: &[Step]) -> Self {
        let (mut tables, mut has_window) = (Vec::new(), false);
        for step in steps {
            let reads = step.detail.get("reads").and_then(|reads| Vec::<TableRead>::deserialize(reads).ok());
            match (step.kind, reads) {
                (StepKind::Sql, Some(reads)) if !step.detail.contains_key("error") => tables.extend(reads),
                (StepKind::Sql | StepKind::Model | StepKind::Tool | StepKind::Repair, _) => {
                    return Self::Anything;
                }
                _ => continue,
            }
            has_window |= has_word(&step.detail["sql"].as_str().unwrap_or_default().to_lowercase(), "over");
        }
        let uploads: Vec<String> = sources.iter().filter_map(|source| source.upload_id.clone()).collect();
        // A finding quotes, and a window function reads, rows that are not among the result's sources.
        let is_exact =
            !uploads.is_empty() && !has_window && checks.iter().all(|it| it.outcome == Outcome::Pass);
        Self::Reads { tables, uploads: is_exact.then_some(uploads) }
    }
}

impl Service {
    /// A record with no dataset may rest on any.
    pub(crate) fn grounds(&self, dataset: Option<&str>, extent: Extent, request: &Request) -> Json {
        let datasets = self.datasets.values().filter(|it| dataset.is_none_or(|name| name == it.name()));
        let hidden = datasets.flat_map(|it| it.settings().hide.iter().map(|entry| mark(it.name(), entry)));
        json!(Grounds { began: request.began, hidden: hidden.collect(), extent })
    }
}

/// Short, since every record has one for each entry.
pub(super) fn mark(dataset: &str, entry: &str) -> String {
    hex::encode(&Sha256::digest(json!([dataset, entry]).to_string())[..6])
}
