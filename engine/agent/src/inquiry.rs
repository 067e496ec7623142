//! One question on its way to an answer: what is tried, and in which order.

use std::sync::Arc;

use quern_catalog::Dataset;
use quern_config::models::ModelMode;
use quern_core::{Answer, Check, Error, ErrorCode, Mode, Request, Result, Status};
use quern_query::{Engine, Query};
use serde_json::Value as Json;

use crate::conversation::{Exchange, State};
use crate::lessons::{Learned, Lesson, Recalled};
use crate::model::{Budget, Role};
use crate::planned::{Planned, Planner, Understanding};
use crate::prompts::Prompt;
use crate::tools::{NativeBounds, Toolbox};
use crate::{Agent, context, repair, wording};

/// The trust in SQL that a person gave or approved for this very question.
const TRUST_IN_A_CORRECTION: f64 = 0.9;

/// A question, with all that the caller's side knows about it.
pub struct Asked<'a> {
    pub question: &'a str,
    pub mode: Mode,
    pub dataset: &'a Arc<Dataset>,
    pub engine: &'a Engine,
    pub bounds: &'a NativeBounds,
    /// The session's earlier turns in this dataset, oldest first.
    pub history: &'a [Exchange],
    /// The corrections that serve this caller, oldest first.
    pub learned: &'a [Learned],
    pub budget: Arc<Budget>,
}

pub struct Concluded {
    pub answer: Answer,
    /// To be stored with the turn, and handed back as [`Exchange::state`].
    pub state: Json,
    /// What a repair found, when the checks passed after it.
    pub lesson: Option<Lesson>,
    /// The model failed, so the answer is the planner's.
    pub fallback_used: bool,
}

impl Concluded {
    pub(crate) fn new(answer: Answer, state: State) -> Self {
        Self { answer, state: state.stored(), lesson: None, fallback_used: false }
    }
}

impl From<Error> for Concluded {
    fn from(error: Error) -> Self {
        Self::new(error.into(), State::default())
    }
}

impl From<Planned> for Concluded {
    fn from(planned: Planned) -> Self {
        Self::new(planned.answer, State { turn: planned.turn, ..State::default() })
    }
}

pub(crate) struct Inquiry<'a> {
    pub agent: &'a Agent,
    pub engine: &'a Engine,
    pub bounds: &'a NativeBounds,
    pub request: &'a Request,
    /// With each corrected phrase replaced by its meaning.
    pub question: String,
    pub mode: Mode,
    /// With the corrections' definitions declared in it.
    pub dataset: Arc<Dataset>,
    pub history: &'a [Exchange],
    pub previous: State,
    pub recalled: Recalled<'a>,
    pub budget: Arc<Budget>,
}

impl Agent {
    pub async fn answer(&self, asked: Asked<'_>, request: &Request) -> Concluded {
        let inquiry = Inquiry::new(self, asked, request);
        let mut concluded = Box::pin(inquiry.conclude()).await.unwrap_or_else(Concluded::from);
        inquiry.recalled.credit(&mut concluded.answer);
        concluded
    }

    /// The typed plan for a question, from the planner or else from the model. The plan is not run.
    pub async fn plan(&self, asked: Asked<'_>, request: &Request) -> Result<Understanding> {
        let inquiry = Inquiry::new(self, asked, request);
        let understood =
            inquiry.planner().plan_only(&inquiry.question, inquiry.previous.turn.as_ref(), request).await?;
        let may_ask = inquiry.mode != Mode::Deterministic && self.models().get(Role::Plan).is_some();
        match &understood {
            Understanding::Stopped(answer) if may_ask && has_code(answer, ErrorCode::NotUnderstood) => {
                let prepared = Box::pin(inquiry.model_plan_only(&inquiry.unknown_words().await?)).await;
                Ok(prepared.map_or(understood, |prepared| Understanding::Planned(Box::new(prepared))))
            }
            _ => Ok(understood),
        }
    }

    /// What the model would first be sent, were the question left to it. No model is called.
    pub async fn prompt(&self, asked: Asked<'_>, request: &Request) -> Result<Prompt> {
        let inquiry = Inquiry::new(self, asked, request);
        let chat = match inquiry.model_mode() {
            Some(ModelMode::Hybrid) => inquiry.plan_request(&inquiry.unknown_words().await?).await?.chat,
            _ => inquiry.opening(self.models().get(Role::Agent).map(|model| &**model)).await?.chat,
        };
        Ok(chat.into())
    }
}

impl<'a> Inquiry<'a> {
    pub(crate) fn new(agent: &'a Agent, asked: Asked<'a>, request: &'a Request) -> Self {
        let previous = State::after(asked.history);
        let question = previous.chosen(asked.question).unwrap_or(asked.question).to_owned();
        let recalled = Recalled::new(&question, asked.learned, &context::synonyms(asked.dataset));
        Self {
            agent,
            engine: asked.engine,
            bounds: asked.bounds,
            request,
            question: recalled.reworded(&question),
            mode: asked.mode,
            dataset: recalled.amend(asked.dataset),
            history: asked.history,
            previous,
            recalled,
            budget: asked.budget,
        }
    }

    pub(crate) fn planner(&self) -> Planner<'_> {
        self.agent.planner(&self.dataset, self.engine)
    }

    /// The tools as a model may have them.
    pub(crate) fn toolbox(&self) -> Toolbox<'_> {
        Toolbox {
            agent: self.agent,
            dataset: &self.dataset,
            engine: self.engine,
            bounds: self.bounds,
            request: self.request,
            shows_values: self.dataset.settings().send_values,
        }
    }

    async fn unknown_words(&self) -> Result<Vec<String>> {
        let request = self.request.untraced();
        Ok(Box::pin(self.planner().answer(&self.question, self.previous.turn.as_ref(), &request))
            .await?
            .unknown_words)
    }

    fn model_mode(&self) -> Option<ModelMode> {
        match self.mode {
            Mode::Deterministic => None,
            Mode::Auto => self.agent.models().automatic_mode(),
            Mode::Agent => Some(ModelMode::Agent),
            Mode::Hybrid | Mode::LocalLlmHybrid | Mode::LocalLlmToolOrchestrated => Some(ModelMode::Hybrid),
        }
    }

    async fn conclude(&self) -> Result<Concluded> {
        if let Some(answer) = self.replay().await {
            return Ok(Concluded::new(answer, State::default()));
        }
        let way = self.model_mode();
        // The planner cannot see what the loop said, and would read a follow-up as a new question.
        let continues_the_loop = way == Some(ModelMode::Agent) && self.previous.by_the_loop;
        if self.mode == Mode::Agent || continues_the_loop {
            return Box::pin(self.investigate()).await;
        }
        let (planned, lesson) = Box::pin(self.plan_and_repair()).await?;
        let not_understood = has_code(&planned.answer, ErrorCode::NotUnderstood);
        let by_model = match way {
            Some(ModelMode::Hybrid) if not_understood => {
                Box::pin(self.fill_in_plan(&planned.unknown_words)).await
            }
            Some(ModelMode::Agent) if not_understood || has_code(&planned.answer, ErrorCode::CheckFailed) => {
                Box::pin(self.investigate()).await
            }
            _ => return Ok(Concluded { lesson, ..planned.into() }),
        };
        match by_model {
            Err(error)
                if matches!(
                    error.code,
                    ErrorCode::ModelFailed
                        | ErrorCode::BudgetExceeded
                        | ErrorCode::NoModel
                        | ErrorCode::InvalidConfig
                        | ErrorCode::NotUnderstood
                ) =>
            {
                Ok(falling_back(planned, &error))
            }
            outcome => outcome,
        }
    }

    /// The planner's answer. A join that fails for want of a normaliser is tried once more with it.
    async fn plan_and_repair(&self) -> Result<(Planned, Option<Lesson>)> {
        let previous = self.previous.turn.as_ref();
        let planned = self.planner().answer(&self.question, previous, self.request).await?;
        let Some(check) = planned.answer.failed_check() else { return Ok((planned, None)) };
        let sql = planned.answer.trace.sql.as_deref().unwrap_or_default();
        let Some(fix) = repair::relink(&self.toolbox(), sql, check).await else { return Ok((planned, None)) };
        let dataset = fix.applied_to(&self.dataset);
        let mut repaired =
            self.agent.planner(&dataset, self.engine).answer(&self.question, previous, self.request).await?;
        if repaired.answer.status != Status::Answered {
            return Ok((planned, None));
        }
        repaired.answer.assumptions.push(fix.assumption());
        Ok((repaired, Some(fix.lesson(&self.question))))
    }

    /// Runs the SQL that was given as this question's correction. If that no longer passes, it is passed over.
    async fn replay(&self) -> Option<Answer> {
        let entry = self.recalled.exact?;
        let sql = entry.lesson.sql.clone()?;
        let mut query = Query::new(&sql);
        if self.mode != Mode::Deterministic {
            query.functions =
                crate::rows::functions(self.agent, &self.dataset, self.budget.clone(), self.request);
        }
        let mut answer = Answer::from(self.engine.run(&self.dataset, query, self.request).await.ok()?);
        answer.answer = wording::plainly(&answer);
        answer.confidence = Check::confidence(TRUST_IN_A_CORRECTION, &answer.checks);
        answer.assumptions.push(entry.assumption());
        answer.trace.sql = Some(sql);
        answer.failed_check().is_none().then_some(answer)
    }
}

pub(crate) fn has_code(answer: &Answer, code: ErrorCode) -> bool {
    answer.error.as_ref().is_some_and(|error| error.code == code)
}

/// The planner's refusal, with why the model did no better.
fn falling_back(mut planned: Planned, failure: &Error) -> Concluded {
    if let Some(error) = &mut planned.answer.error {
        error.message = format!("{}; and {}", error.message.trim_end_matches('.'), failure.message);
        error.hint = failure.hint.clone().or(error.hint.take());
        planned.answer.answer.clone_from(&error.message);
    }
    Concluded { fallback_used: true, ..planned.into() }
}
