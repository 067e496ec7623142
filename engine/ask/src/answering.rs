//! The one path of a question: admit, route, conclude within the time limit, learn and record.

use std::sync::Arc;
use std::time::Instant;

use futures::future::BoxFuture;
use quern_agent::Prompt;
use quern_core::{Answer, Error, ErrorCode, Mode, Request, Result, Status};
use quern_dataset::Dataset;
use quern_dataset::lessons::Lesson;
use quern_plan::Plan;
use quern_planner::Candidate;
use quern_state::corrections::CorrectionOrigin;
use serde_json::{Map, json};

use crate::asker::Asker;
use crate::conversation::TURNS_RECALLED;
use crate::inquiry::{Asked, Concluded};
use crate::planning::{PlanHandling, Planned};
use crate::question::Question;
use crate::routing::{Routed, route};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Learning {
    On,
    Off,
}

impl Asker {
    pub fn ask<'a>(&'a self, question: Question, request: &'a Request) -> BoxFuture<'a, Answer> {
        Box::pin(async move { self.answer(question, None, Learning::On, request).await.answer })
    }

    /// As [`Self::ask`], but no repair or pick is remembered.
    pub fn ask_without_learning<'a>(
        &'a self,
        question: Question,
        request: &'a Request,
    ) -> BoxFuture<'a, Answer> {
        Box::pin(async move { self.answer(question, None, Learning::Off, request).await.answer })
    }

    /// As [`Self::ask`], for a caller who needs the typed plan: no correction's SQL is replayed, and a model is
    /// consulted only as in `hybrid` mode.
    pub fn ask_by_plan<'a>(
        &'a self,
        question: Question,
        handling: PlanHandling<'a>,
        request: &'a Request,
    ) -> BoxFuture<'a, Planned> {
        Box::pin(self.answer(question, Some(handling), Learning::On, request))
    }

    /// Runs a plan that no question's words gave, within a question's time. Nothing is stored.
    pub async fn run_plan(&self, dataset: &Arc<Dataset>, plan: &Plan, request: &Request) -> Result<Planned> {
        let planner = self.planner(dataset, PlanHandling::default());
        let candidate = Candidate::new(plan.clone(), 1.0);
        self.in_time(request, |limited| async move { planner.run_plan(&candidate, &limited).await }).await
    }

    /// What a model would first be sent for a question. No model is called.
    pub async fn prompt(&self, question: Question, request: &Request) -> Result<Prompt> {
        question.admit(&self.service.settings.limits, &request.caller)?;
        let asked = Asked { mode: Mode::Deterministic, ..self.asked(&question, None, request).await? };
        match Box::pin(route(&asked, &question)).await? {
            Routed::To(inquiry) => Box::pin(inquiry.prompt(question.mode)).await,
            Routed::Stopped(concluded) => Err(concluded.planned.answer.error.unwrap_or_else(|| {
                Error::new(ErrorCode::UnknownDataset, "the question fits no one dataset")
                    .with_hint("name one with --dataset")
            })),
        }
    }

    async fn answer(
        &self,
        question: Question,
        by_plan: Option<PlanHandling<'_>>,
        learning: Learning,
        request: &Request,
    ) -> Planned {
        let (service, caller, started) = (&self.service, &request.caller, Instant::now());
        if let Err(error) = question.admit(&service.settings.limits, caller) {
            return service.finish(error.into(), started, request).into();
        }
        let asked = &question;
        let conclude = |limited| async move { self.conclude(asked, by_plan, &limited).await };
        let Concluded { mut planned, state, lesson, pick, fallback_used } =
            self.in_time(request, conclude).await.unwrap_or_else(Concluded::from);
        let answer = &mut planned.answer;
        if let (Some(lesson), Some(dataset), Learning::On) = (lesson, &answer.dataset, learning) {
            let adding =
                service.state_db.add_correction(&caller.name, dataset, CorrectionOrigin::Repair, &lesson);
            if let Err(error) = service.briefly(adding).await {
                tracing::warn!("a repair was not remembered: {error}");
            }
        }
        if let (Some(pick), Some(dataset), Learning::On) = (pick, &answer.dataset, learning) {
            answer.assumptions.push(self.remember(&pick, dataset, request).await);
        }
        let session_id = question.session_id.unwrap_or_else(|| uuid::Uuid::new_v4().to_string());
        let grounds = service.grounds_of(answer, request);
        service.state_db.record_turn(
            &session_id,
            &question.question,
            answer,
            &state.stored(),
            &grounds,
            request,
        );
        // The follow-up may reach another replica, which must not take an earlier turn for the last.
        if service.settings.store.postgres_url().is_some()
            && let Err(error) = service.briefly(service.state_db.flush()).await
        {
            tracing::warn!("this turn is not yet shared with other replicas: {error}");
        }
        answer.session_id = Some(session_id);
        answer.trace.question = Some(question.question);
        let is_sound =
            !fallback_used && matches!(answer.status, Status::Answered | Status::NeedsClarification);
        let notes = [
            ("mode", json!(question.mode)),
            ("output_validated", json!(is_sound)),
            ("fallback_used", json!(fallback_used)),
        ];
        let notes = Map::from_iter(notes.map(|(name, note)| (name.to_owned(), note)));
        Planned { answer: service.finish_noting(planned.answer, started, request, notes), ..planned }
    }

    /// Stores a pick as the caller's pending correction, and gives the words that tell them so.
    async fn remember(&self, pick: &Lesson, dataset: &str, request: &Request) -> String {
        let adding =
            self.service.state_db.add_correction(&request.caller.name, dataset, CorrectionOrigin::User, pick);
        match self.service.briefly(adding).await {
            Ok(stored) => {
                format!("your pick is remembered as correction {}; revoke it to be asked again", stored.id)
            }
            Err(error) => format!("your pick was not remembered: {}", error.message),
        }
    }

    /// `work` gets a request that is cancelled when the time is up.
    async fn in_time<T, F: Future<Output = Result<T>>>(
        &self,
        request: &Request,
        work: impl FnOnce(Request) -> F,
    ) -> Result<T> {
        let limit = self.service.settings.limits.question_time;
        let limited = Request { cancel: request.cancel.child_token(), ..request.clone() };
        let _stops_the_stores = limited.cancel.clone().drop_guard();

        tokio::time::timeout(limit.0, Box::pin(work(limited))).await.unwrap_or_else(|_| {
            Err(Error::new(ErrorCode::Timeout, format!("the question took more than {limit}"))
                .with_hint("narrow it, or raise `limits.question_time`"))
        })
    }

    async fn conclude(
        &self,
        question: &Question,
        by_plan: Option<PlanHandling<'_>>,
        request: &Request,
    ) -> Result<Concluded> {
        let asked = self.asked(question, by_plan, request).await?;
        Ok(match Box::pin(route(&asked, question)).await? {
            Routed::To(inquiry) => Box::pin(inquiry.conclude()).await,
            Routed::Stopped(concluded) => *concluded,
        })
    }

    async fn asked<'a>(
        &'a self,
        question: &Question,
        by_plan: Option<PlanHandling<'a>>,
        request: &'a Request,
    ) -> Result<Asked<'a>> {
        let service = &self.service;
        let turns = match &question.session_id {
            Some(id) => service.briefly(service.turns(id, TURNS_RECALLED, &request.caller)).await?,
            None => Vec::new(),
        };
        let budget = service.agent.budget();
        Ok(Asked { asker: self, request, mode: question.mode, by_plan, turns, budget })
    }
}
