//! When a model is consulted on the planner's outcome, and what its reply may change.

use itertools::Itertools;
use quern_agent::{Consultation, Draft, PastTurn, Prompt, Rewording};
use quern_config::models::ModelMode;
use quern_core::wording::clipped;
use quern_core::{Error, ErrorCode, Mode, Result, Status};
use quern_planner::FoundValue;

use super::{Concluded, Inquiry, Task};
use crate::planning::{Planned, Reading};

const MOST_DRAFTS: usize = 5;
/// A small model's choice is answered only if it is the planner's first, and at least this likely.
const LEAST_TO_AGREE: f64 = 0.7;
/// A rewording that the planner can hardly read is no help.
const LEAST_FOR_A_REWORDING: f64 = 0.3;
const LONGEST_REWORDING_QUOTED: usize = 300;

impl Inquiry<'_> {
    /// What the model would first be sent in `mode`, were the question left to it.
    pub(crate) async fn prompt(&self, mode: Mode) -> Result<Prompt> {
        let is_hybrid = self.model_mode(mode) == Some(ModelMode::Hybrid);
        if !is_hybrid && self.skips_the_planner(mode) {
            return self.consultation(&[]).loop_prompt().await;
        }
        let own = self.plan(self.planner(), Task::Question(&self.question), None).await?;
        let consultation = self.consultation(&own.readings);
        match (is_hybrid, &own.answer.error) {
            (false, _) => consultation.loop_prompt().await,
            (true, None) => consultation.choice_prompt(),
            (true, Some(_)) => {
                consultation.rewording_prompt(&self.values(mode, &own).await?, &own.unknown_words).await
            }
        }
    }

    pub(super) fn model_mode(&self, mode: Mode) -> Option<ModelMode> {
        let agent = &self.asked.asker.service.agent;
        match mode {
            Mode::Deterministic => None,
            _ if self.asked.by_plan.is_some() => agent.has_plan_model().then_some(ModelMode::Hybrid),
            Mode::Auto => agent.automatic_mode(),
            Mode::Agent => Some(ModelMode::Agent),
            Mode::Hybrid | Mode::LocalLlmHybrid | Mode::LocalLlmToolOrchestrated => Some(ModelMode::Hybrid),
        }
    }

    /// The planner cannot see what the loop said, and would read a follow-up to that as a new question.
    pub(super) fn skips_the_planner(&self, mode: Mode) -> bool {
        mode == Mode::Agent || self.previous.by_the_loop
    }

    pub(super) fn consultation(&self, readings: &[Reading]) -> Consultation<'_> {
        let turns = self.turns.iter().filter(|turn| turn.dataset.as_deref() == Some(self.dataset.name()));
        let history = turns.map(|turn| PastTurn {
            question: turn.question.clone(),
            sql: turn.sql.clone().unwrap_or_default(),
            answer: turn.answer.clone(),
        });
        let drafts = readings.iter().take(MOST_DRAFTS).cloned();
        Consultation {
            question: &self.question,
            toolbox: self.toolbox(),
            history: history.collect(),
            lessons: &self.recalled.similar,
            drafts: drafts
                .map(|Reading { sentence, sql, params, .. }| Draft { sentence, sql, params })
                .collect(),
            languages: &self.asked.asker.languages,
            budget: &self.asked.budget,
        }
    }

    /// `own` is the planner's outcome, which stands if it is very sure or the model fails.
    pub(super) async fn consult(&self, way: ModelMode, own: Concluded) -> Result<Concluded> {
        let Planned { answer, readings, .. } = &own.planned;
        let alone_from = self.asked.asker.service.settings.planner.answer_alone_from;
        let is_sure =
            answer.status == Status::Answered && readings.iter().any(|it| it.probability >= alone_from);
        match (way, answer.error.as_ref().map(|error| error.code)) {
            _ if is_sure => Ok(own),
            (ModelMode::Agent, None | Some(ErrorCode::NotUnderstood | ErrorCode::CheckFailed)) => {
                Box::pin(self.let_the_loop_answer(own)).await
            }
            (ModelMode::Hybrid, None) => Box::pin(self.let_the_model_choose(own)).await,
            (ModelMode::Hybrid, Some(ErrorCode::NotUnderstood)) => {
                Box::pin(self.offer_a_rewording(&own.planned)).await.or_else(|error| own.despite(error))
            }
            _ => Ok(own),
        }
    }

    async fn let_the_loop_answer(&self, own: Concluded) -> Result<Concluded> {
        let ended = self.consultation(&own.planned.readings).run_loop().await;
        let end = match ended {
            Ok(end) => end,
            Err(error) => return own.despite(error),
        };
        match end.answer.error.as_ref().filter(|_| own.planned.answer.error.is_none()) {
            Some(failure) if end.has_given_up => Ok(own.falling_back(failure)),
            Some(objection) => Ok(own.doubted(None, objection.message.clone())),
            None => {
                let mut concluded = Concluded::from(end);
                concluded.planned.readings = own.planned.readings;
                Ok(concluded)
            }
        }
    }

    async fn let_the_model_choose(&self, own: Concluded) -> Result<Concluded> {
        let chosen = self.consultation(&own.planned.readings).choose().await;
        let place = match chosen {
            Ok(Some(place)) => place,
            Ok(None) => return Ok(own.doubted(None, "a model found that no reading fits".to_owned())),
            Err(error) => return own.despite(error),
        };
        let (reading, is_answered) =
            (&own.planned.readings[place], own.planned.answer.status == Status::Answered);
        if place > 0 || !(is_answered || reading.probability >= LEAST_TO_AGREE) {
            let choice = format!("a model read the question as: {}", reading.sentence);
            return Ok(own.doubted(Some(place), choice));
        }
        let mut agreed = if is_answered {
            own
        } else {
            let mut answered = self.plan_and_repair(Task::Plan(&reading.candidate()), None).await?;
            answered.planned.readings = own.planned.readings;
            answered
        };
        agreed.planned.is_confirmed_by_model = true;
        agreed.planned.answer.assumptions.push("a model chose the same reading as the planner".to_owned());
        Ok(agreed)
    }

    /// Nothing vouches for a model's words, so what the planner reads in them is only ever offered.
    async fn offer_a_rewording(&self, own: &Planned) -> Result<Concluded> {
        let values = self.values(self.asked.mode, own).await?;
        let Rewording { question, assumptions } =
            self.consultation(&[]).reword(&values, &own.unknown_words).await?;
        let quoted = clipped(&question, LONGEST_REWORDING_QUOTED);
        let (previous, request) = (self.previous.turn.as_ref(), self.asked.request.untraced());
        let planned = self.planner().answer(&question, previous, None, &request).await?;
        let is_likely = planned.readings.iter().any(|reading| reading.probability >= LEAST_FOR_A_REWORDING);
        if planned.answer.error.is_some() || !planned.unknown_words.is_empty() || !is_likely {
            let unread = format!("a model's rewording, \"{quoted}\", has no answer either");
            return Err(Error::new(ErrorCode::NotUnderstood, unread));
        }
        let mut reworded = format!("a model reworded the question as \"{quoted}\"");
        if !own.unknown_words.is_empty() {
            let unknown = own.unknown_words.iter().map(|word| format!("\"{word}\"")).join(", ");
            reworded.push_str(&format!(" (the planner does not know {unknown})"));
        }
        let mut offered = Concluded::from(planned).doubted(None, reworded);
        offered.planned.answer.assumptions.extend(assumptions);
        offered.state.offer = Some(self.offer(Some(question)).await);
        Ok(offered)
    }

    /// The stored values that the question names, and in one mode those near the words that the planner lacks.
    async fn values(&self, mode: Mode, own: &Planned) -> Result<Vec<FoundValue>> {
        let mut values = self.planner().values_in(&self.question, &self.asked.request.untraced()).await?;
        if mode == Mode::LocalLlmToolOrchestrated {
            values.extend(self.consultation(&[]).values_near(&own.unknown_words).await);
        }
        Ok(values)
    }
}

impl Concluded {
    /// The readings as a question back, with the reason among the assumptions.
    fn doubted(self, favoured: Option<usize>, reason: String) -> Self {
        let mut planned = self.planned.asking_back(favoured);
        planned.answer.assumptions.insert(0, reason);
        planned.into()
    }

    /// The planner's outcome if the fault is the model's, and otherwise the fault.
    fn despite(self, error: Error) -> Result<Self> {
        use ErrorCode::{BudgetExceeded, InvalidConfig, ModelFailed, NoModel, NotUnderstood};
        match error.code {
            BudgetExceeded | InvalidConfig | ModelFailed | NoModel | NotUnderstood => {
                Ok(self.falling_back(&error))
            }
            _ => Err(error),
        }
    }

    /// The planner's outcome, with why the model did no better.
    fn falling_back(mut self, failure: &Error) -> Self {
        let answer = &mut self.planned.answer;
        match &mut answer.error {
            Some(error) => {
                error.message = format!("{}; and {}", error.message.trim_end_matches('.'), failure.message);
                error.hint = failure.hint.clone().or(error.hint.take());
                answer.answer.clone_from(&error.message);
            }
            None => {
                answer.assumptions.push(format!("this is the planner's reading alone: {}", failure.message))
            }
        }
        Self { fallback_used: true, ..self }
    }
}
