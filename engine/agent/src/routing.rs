//! Choosing the dataset for a question that names none.

use std::sync::Arc;

use itertools::Itertools;
use quern_catalog::Dataset;
use quern_catalog::knowledge::{Index, words};
use quern_core::{Answer, Error, ErrorCode, Mode, Request, StepKind};
use quern_query::Engine;
use serde_json::json;

use crate::Agent;
use crate::context::schema::{DESCRIBED_WHOLE, vocabulary};
use crate::conversation::{Exchange, State};
use crate::inquiry::{Concluded, has_code};
use crate::lessons::{Learned, Recalled};
use crate::model::{Budget, Role, text};
use crate::planned::Understanding;
use crate::prompts::{DatasetOutline, IntentVariables};

/// The planner reads values, so it is tried on the likeliest datasets only.
const PLANNED_AMONG: usize = 4;
/// Words alone decide when the best dataset scores this many times the next.
const CLEAR_LEAD: f64 = 2.0;
const TABLES_OUTLINED: usize = 30;

/// A question, and the datasets that its caller may see, each with the corrections that serve them.
pub struct Unrouted<'a> {
    pub question: &'a str,
    pub mode: Mode,
    pub datasets: &'a [(Arc<Dataset>, Vec<Learned>)],
    pub engine: &'a Engine,
    pub history: &'a [Exchange],
    pub budget: &'a Budget,
}

pub enum Routed {
    /// The question is an earlier one when this turn only chose its dataset.
    To {
        dataset: String,
        question: String,
        assumption: Option<String>,
    },
    Stopped(Box<Concluded>),
}

impl Agent {
    pub async fn route(&self, unrouted: &Unrouted<'_>, request: &Request) -> Routed {
        let Unrouted { question, datasets, history, .. } = *unrouted;
        let is_offered = |name: &&str| datasets.iter().any(|(dataset, _)| dataset.name() == *name);
        let previous = State::after(history);
        if let (Some(waiting), Some(dataset)) =
            (&previous.unrouted, previous.chosen(question).filter(is_offered))
        {
            return Routed::To { dataset: dataset.to_owned(), question: waiting.clone(), assumption: None };
        }
        let current = history.last().and_then(|exchange| exchange.dataset.as_deref()).filter(is_offered);
        let mut step = request.tracer.step(StepKind::Retrieval, "chose the dataset");
        let scores = self.scores(unrouted).await;
        step.set(
            "scores",
            scores
                .iter()
                .map(|(at, score)| (datasets[*at].0.name(), json!(score)))
                .collect::<serde_json::Value>(),
        );
        let to = |dataset: &str, reason: &str| Routed::To {
            dataset: dataset.to_owned(),
            question: question.to_owned(),
            assumption: Some(format!("the question was put to the dataset `{dataset}`, {reason}")),
        };
        let mut understanding = Vec::new();
        for (at, _) in scores.iter().take(PLANNED_AMONG) {
            let (dataset, learned) = &datasets[*at];
            let turn = previous.turn.as_ref().filter(|_| current == Some(dataset.name()));
            let recalled = Recalled::new(question, learned, &[]);
            let (amended, reworded) = (recalled.amend(dataset), recalled.reworded(question));
            match self
                .planner(&amended, unrouted.engine)
                .plan_only(&reworded, turn, &request.untraced())
                .await
            {
                Ok(Understanding::Stopped(answer)) if has_code(&answer, ErrorCode::NotReadOnly) => {
                    return Routed::Stopped(Box::new(Concluded::new(*answer, State::default())));
                }
                Ok(Understanding::Stopped(answer)) if answer.error.is_some() && recalled.exact.is_none() => {}
                Ok(_) => understanding.push(dataset.name()),
                Err(_) => {}
            }
        }
        let leader = match &scores[..] {
            [(at, best), rest @ ..]
                if *best > 0.0 && rest.first().is_none_or(|(_, next)| *best >= CLEAR_LEAD * next) =>
            {
                Some(datasets[*at].0.name())
            }
            _ => None,
        };
        match (&understanding[..], current, leader) {
            (several, Some(current), _) if several.contains(&current) => to(current, "as the one before was"),
            ([only], ..) => to(only, "which accounts for all its words"),
            ([], Some(current), leader) if leader.is_none_or(|leader| leader == current) => {
                to(current, "as the one before was")
            }
            ([], _, Some(leader)) => to(leader, "whose names fit it best"),
            ([], ..) => match self.intent(unrouted, &scores, request).await {
                Some(Ok(dataset)) => to(&dataset, "which the model chose"),
                Some(Err(refusal)) => Routed::Stopped(Box::new(refusal.into())),
                None => which_of(question, scores.iter().map(|(at, _)| datasets[*at].0.name())),
            },
            (several, ..) => which_of(question, several.iter().copied()),
        }
    }

    /// Every dataset's position with how well its words fit the question, the best first.
    async fn scores(&self, unrouted: &Unrouted<'_>) -> Vec<(usize, f64)> {
        let mut texts = Vec::new();
        for (dataset, learned) in unrouted.datasets {
            let names = dataset.tables().await.tables;
            let mut body: Vec<String> = dataset.settings().description.iter().cloned().collect();
            if names.len() <= DESCRIBED_WHOLE {
                body.extend(dataset.describe(&names).await.tables.iter().map(|table| vocabulary(table)));
            }
            body.extend(crate::context::synonyms(dataset).concat());
            body.extend(dataset.metrics().keys().chain(dataset.terms().keys()).cloned());
            body.extend(
                learned.iter().map(|entry| format!("{} {}", entry.lesson.question, entry.lesson.approach)),
            );
            let own = self.knowledge().documents().iter().filter(|document| {
                !document.draft && document.datasets.iter().any(|name| name == dataset.name())
            });
            body.extend(own.map(|document| document.text.clone()));
            // Each word counts once, so that a large schema does not win by its size.
            let once = |text: &str| words::split(text).into_iter().unique().join(" ");
            let title = names.iter().map(|name| &*name.table).chain([dataset.name()]).join(" ");
            texts.push((once(&title), once(&body.join(" "))));
        }
        let count = texts.len();
        let hits = Index::new(texts).search(unrouted.question, &[], count, |_| true);
        let found = hits.iter().filter(|hit| hit.pass < 3).map(|hit| (hit.position, hit.score));
        found.chain((0..count).map(|at| (at, 0.0))).unique_by(|(at, _)| *at).collect()
    }

    /// The model's choice or a refusal; nothing when there is no model, it fails, or it cannot tell.
    async fn intent(
        &self,
        unrouted: &Unrouted<'_>,
        scores: &[(usize, f64)],
        request: &Request,
    ) -> Option<Result<String, Error>> {
        let model = self.models().get(Role::Intent).filter(|_| unrouted.mode != Mode::Deterministic)?;
        let (mut datasets, mut room) = (Vec::new(), model.settings().max_prompt_tokens / 2);
        for (at, _) in scores {
            let dataset = &unrouted.datasets[*at].0;
            let tables: Vec<String> = dataset
                .tables()
                .await
                .tables
                .into_iter()
                .take(TABLES_OUTLINED)
                .map(|name| name.table)
                .collect();
            let description =
                text::clipped(dataset.settings().description.as_deref().unwrap_or_default(), 400);
            let Some(left) =
                room.checked_sub(text::tokens(&description) + text::tokens(&tables.join(", ")) + 10)
            else {
                break;
            };
            room = left;
            datasets.push(DatasetOutline { name: dataset.name().to_owned(), description, tables });
        }
        datasets.sort_by(|a, b| a.name.cmp(&b.name));
        let names: Vec<String> = datasets.iter().map(|outline| outline.name.clone()).collect();
        let mut chat = self
            .prompts()
            .chat(&IntentVariables { question: unrouted.question.to_owned(), datasets })
            .ok()?;
        chat.reply_schema = Some(json!({
            "type": "object",
            "properties": {
                "intent": {"type": "string", "enum": ["read", "change", "other"]},
                "dataset": {"type": "string", "enum": names.iter().map(String::as_str).chain(["none"]).unique().collect::<Vec<_>>()},
            },
            "required": ["intent", "dataset"],
            "additionalProperties": false,
        }));
        let reply = model.json(Role::Intent, &chat, unrouted.budget, request).await.ok()?;
        if reply["intent"] == "change" {
            let refusal = Error::new(
                ErrorCode::NotReadOnly,
                "this reads as a request to change data, and Quern only reads",
            );
            return Some(Err(refusal.with_hint("if it is a question, name its dataset")));
        }
        names.into_iter().find(|name| reply["dataset"] == *name).map(Ok)
    }
}

fn which_of<'a>(question: &str, names: impl Iterator<Item = &'a str>) -> Routed {
    let options: Vec<String> = names.map(str::to_owned).collect();
    let answer = Answer::clarification("Which dataset is this question about?", options.clone());
    let state = State { options, unrouted: Some(question.to_owned()), ..State::default() };
    Routed::Stopped(Box::new(Concluded::new(answer, state)))
}
