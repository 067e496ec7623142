//! Questions in plain words.

mod setting;
mod tools;

use std::time::Instant;

use futures::future::BoxFuture;
use quern_agent::Concluded;
use quern_agent::planned::Understanding;
pub use quern_agent::{DataTool, Prompt, data_tools};
use quern_core::{Answer, Error, ErrorCode, Mode, Request, Result, Status};
use quern_store::corrections::CorrectionOrigin;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, json};

use self::setting::Settled;
use crate::{Quern, Snapshot};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// In plain words. After a clarification, one of its options or that option's number.
    pub question: String,
    /// When left out, the one that the question fits.
    pub dataset: Option<String>,
    /// From an earlier answer, to follow on from it.
    pub session_id: Option<String>,
    #[serde(default)]
    pub mode: Mode,
}

impl Question {
    pub fn new(question: impl Into<String>) -> Self {
        Self { question: question.into(), ..Self::default() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Learning {
    On,
    Off,
}

impl Quern {
    pub fn ask<'a>(&'a self, question: Question, request: &'a Request) -> BoxFuture<'a, Answer> {
        Box::pin(async move { self.snapshot().ask(question, Learning::On, request).await })
    }

    /// As [`Self::ask`], but no repair is remembered.
    pub fn ask_without_learning<'a>(
        &'a self,
        question: Question,
        request: &'a Request,
    ) -> BoxFuture<'a, Answer> {
        Box::pin(async move { self.snapshot().ask(question, Learning::Off, request).await })
    }

    /// The typed plan for a question, which is not run. Nothing is stored, so a model call stays in
    /// the request's tracer until the caller finishes the request.
    pub fn plan<'a>(
        &'a self,
        question: Question,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Understanding>> {
        Box::pin(async move {
            let snapshot = self.snapshot();
            match snapshot.settle(&question, request).await? {
                Settled::On(setting) => {
                    Box::pin(snapshot.agent.plan(setting.asked(&snapshot), request)).await
                }
                Settled::Stopped(concluded) => Ok(Understanding::Stopped(Box::new(concluded.answer))),
            }
        })
    }

    /// What a model would first be sent for a question. No model is called.
    pub async fn prompt(&self, question: Question, request: &Request) -> Result<Prompt> {
        let (snapshot, mode) = (self.snapshot(), question.mode);
        match snapshot.settle(&Question { mode: Mode::Deterministic, ..question }, request).await? {
            Settled::On(setting) => {
                Box::pin(
                    snapshot.agent.prompt(quern_agent::Asked { mode, ..setting.asked(&snapshot) }, request),
                )
                .await
            }
            Settled::Stopped(concluded) => Err(concluded.answer.error.unwrap_or_else(|| {
                Error::new(ErrorCode::UnknownDataset, "the question fits no one dataset")
                    .with_hint("name one with --dataset")
            })),
        }
    }
}

impl Snapshot {
    async fn ask(&self, question: Question, learning: Learning, request: &Request) -> Answer {
        let started = Instant::now();
        if let Err(error) = self.admit(&question, &request.caller) {
            return self.finish(error.into(), started, request);
        }
        let limit = self.settings.limits.question_time;
        let limited = Request { cancel: request.cancel.child_token(), ..request.clone() };
        let stops_the_stores = limited.cancel.clone().drop_guard();
        let concluding = Box::pin(self.conclude(&question, &limited));
        let Concluded { mut answer, state, lesson, fallback_used } =
            match tokio::time::timeout(limit.0, concluding).await {
                Ok(outcome) => outcome.unwrap_or_else(Concluded::from),
                Err(_) => Error::new(ErrorCode::Timeout, format!("the question took more than {limit}"))
                    .with_hint("narrow it, or raise `limits.question_time`")
                    .into(),
            };
        drop(stops_the_stores);
        if let (Some(lesson), Some(dataset), Learning::On) = (lesson, &answer.dataset, learning)
            && let Err(error) = self
                .briefly(self.store.add_correction(
                    &request.caller.name,
                    dataset,
                    CorrectionOrigin::Repair,
                    &lesson,
                ))
                .await
        {
            tracing::warn!("a repair was not remembered: {error}");
        }
        let session_id = question.session_id.unwrap_or_else(|| uuid::Uuid::new_v4().to_string());
        let grounds = self.grounds_of(&answer, request);
        self.store.record_turn(&session_id, &question.question, &answer, &state, &grounds, request);
        // The follow-up may reach another replica, which must not take an earlier turn for the last.
        if self.settings.store.postgres_url().is_some()
            && let Err(error) = self.briefly(self.store.flush()).await
        {
            tracing::warn!("this turn is not yet shared with other replicas: {error}");
        }
        answer.session_id = Some(session_id);
        answer.trace.question = Some(question.question);
        let notes = [
            ("mode", json!(question.mode)),
            (
                "output_validated",
                json!(
                    !fallback_used && matches!(answer.status, Status::Answered | Status::NeedsClarification)
                ),
            ),
            ("fallback_used", json!(fallback_used)),
        ];
        self.finish_noting(
            answer,
            started,
            request,
            Map::from_iter(notes.map(|(name, note)| (name.to_owned(), note))),
        )
    }

    async fn conclude(&self, question: &Question, request: &Request) -> Result<Concluded> {
        let setting = match self.settle(question, request).await? {
            Settled::On(setting) => setting,
            Settled::Stopped(concluded) => return Ok(*concluded),
        };
        let mut concluded = Box::pin(self.agent.answer(setting.asked(self), request)).await;
        concluded.answer.dataset = Some(setting.dataset.name().to_owned());
        concluded.answer.assumptions.extend(setting.assumptions);
        Ok(concluded)
    }
}
