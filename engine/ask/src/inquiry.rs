//! A question in its dataset: what is tried, and in which order.

use std::sync::Arc;

use itertools::Itertools;
use quern_agent::{Budget, Consultation, LoopEnd, PastTurn, PlanDrafts, Prompt, Toolbox, sql_text};
use quern_config::models::ModelMode;
use quern_core::{Answer, Check, Error, ErrorCode, Mode, Request, Result, Status};
use quern_dataset::Dataset;
use quern_dataset::lessons::{Definition, Learned, Lesson, Recalled};
use quern_query::Query;
use quern_state::conversations::ConversationTurn;

use crate::asker::Asker;
use crate::conversation::SessionState;
use crate::planning::{PlanHandling, Planned, Planner, Understood};

/// The trust in SQL that a person gave or approved for this very question.
const TRUST_IN_A_CORRECTION: f64 = 0.9;
/// The checks cover the data and the vetting covers the words, but nothing covers the model's reading.
const TRUST_IN_A_MODELS_PLAN: f64 = 0.6;

/// How a question was asked, whichever dataset it goes to.
pub(crate) struct Asked<'a> {
    pub asker: &'a Asker,
    pub request: &'a Request,
    pub mode: Mode,
    /// Set when only a typed plan may answer.
    pub by_plan: Option<PlanHandling<'a>>,
    /// The session's earlier ones, oldest first.
    pub turns: Vec<ConversationTurn>,
    pub budget: Arc<Budget>,
}

pub(crate) struct Inquiry<'a> {
    asked: &'a Asked<'a>,
    /// With each corrected phrase replaced by its meaning.
    question: String,
    /// With the corrections' definitions declared in it.
    pub dataset: Arc<Dataset>,
    turns: Vec<&'a ConversationTurn>,
    previous: SessionState,
    pub recalled: Recalled,
    /// What the planner made of it, where routing has found that out already.
    pub understood: Option<Understood>,
    pub assumptions: Vec<String>,
}

pub(crate) struct Concluded {
    pub planned: Planned,
    pub state: SessionState,
    /// What a repair found, when the checks passed after it.
    pub lesson: Option<Lesson>,
    /// The model failed, so the answer is the planner's.
    pub fallback_used: bool,
}

impl From<Planned> for Concluded {
    fn from(mut planned: Planned) -> Self {
        let state = SessionState { turn: planned.turn.take(), ..SessionState::default() };
        Self { planned, state, lesson: None, fallback_used: false }
    }
}

impl From<Error> for Concluded {
    fn from(error: Error) -> Self {
        Planned::from(Answer::from(error)).into()
    }
}

impl From<LoopEnd> for Concluded {
    fn from(LoopEnd { answer, lesson }: LoopEnd) -> Self {
        let (by_the_loop, options) = (answer.error.is_none(), answer.options.clone());
        let state = SessionState { by_the_loop, options, ..SessionState::default() };
        Self { planned: answer.into(), state, lesson, fallback_used: false }
    }
}

impl<'a> Inquiry<'a> {
    /// `learned` holds the corrections that serve the caller, oldest first.
    pub(crate) fn new(
        asked: &'a Asked<'a>,
        question: &str,
        dataset: &Arc<Dataset>,
        turns: &'a [ConversationTurn],
        learned: &Result<Vec<Learned>>,
    ) -> Self {
        let turns = turns.iter().filter(|turn| turn.dataset.as_deref() == Some(dataset.name())).collect_vec();
        let previous = SessionState::after(turns.iter().copied());
        let question = previous.chosen(question).unwrap_or(question);
        let recalled = Recalled::new(question, learned.as_deref().unwrap_or_default(), &dataset.synonyms());
        let unread = |error| format!("no correction was applied, since none could be read: {error}");
        Self {
            asked,
            question: recalled.reworded(question),
            dataset: recalled.amend(dataset),
            turns,
            previous,
            recalled,
            understood: None,
            assumptions: learned.as_ref().err().map(unread).into_iter().collect(),
        }
    }

    pub(crate) async fn conclude(mut self) -> Concluded {
        let mut concluded = Box::pin(self.try_each_way()).await.unwrap_or_else(Concluded::from);
        let answer = &mut concluded.planned.answer;
        self.credit(answer);
        answer.dataset = Some(self.dataset.name().to_owned());
        answer.assumptions.extend(self.assumptions);
        concluded
    }

    pub(crate) async fn understand(&self) -> Result<Understood> {
        self.planner().understand(&self.question, self.previous.turn.as_ref(), self.asked.request).await
    }

    /// What the model would first be sent in `mode`, were the question left to it.
    pub(crate) async fn prompt(&self, mode: Mode) -> Result<Prompt> {
        let consultation = self.consultation();
        if self.model_mode(mode) != Some(ModelMode::Hybrid) {
            return consultation.loop_prompt().await;
        }
        let unknown_words = self.understand().await?.unknown_words();
        Ok(self.plan_drafts(&consultation, mode, &unknown_words).await?.into_prompt())
    }

    fn planner(&self) -> Planner<'_> {
        self.asked.asker.planner(&self.dataset, self.asked.by_plan.unwrap_or_default())
    }

    fn consultation(&self) -> Consultation<'_> {
        let Asked { asker, request, budget, .. } = self.asked;
        let past = |turn: &&ConversationTurn| PastTurn {
            question: turn.question.clone(),
            sql: turn.sql.clone().unwrap_or_default(),
            answer: turn.answer.clone(),
        };
        let shows_values = self.dataset.settings().send_values;
        Consultation {
            question: &self.question,
            toolbox: Toolbox { shows_values, ..asker.service.toolbox(&self.dataset, request) },
            history: self.turns.iter().map(past).collect(),
            lessons: &self.recalled.similar,
            languages: &asker.languages,
            budget,
        }
    }

    fn model_mode(&self, mode: Mode) -> Option<ModelMode> {
        let agent = &self.asked.asker.service.agent;
        match mode {
            Mode::Deterministic => None,
            _ if self.asked.by_plan.is_some() => agent.can_draft_plans().then_some(ModelMode::Hybrid),
            Mode::Auto => agent.automatic_mode(),
            Mode::Agent => Some(ModelMode::Agent),
            Mode::Hybrid | Mode::LocalLlmHybrid | Mode::LocalLlmToolOrchestrated => Some(ModelMode::Hybrid),
        }
    }

    async fn try_each_way(&mut self) -> Result<Concluded> {
        if let Some(answer) = self.replay().await {
            return Ok(Planned::from(answer).into());
        }
        let (understood, way) = (self.understood.take(), self.model_mode(self.asked.mode));
        // The planner cannot see what the loop said, and would read a follow-up as a new question.
        if way == Some(ModelMode::Agent) && (self.asked.mode == Mode::Agent || self.previous.by_the_loop) {
            return self.run_loop().await;
        }
        let (planned, lesson) = Box::pin(self.plan_and_repair(understood)).await?;
        let by_model = match (way, planned.answer.error.as_ref().map(|error| error.code)) {
            (Some(ModelMode::Hybrid), Some(ErrorCode::NotUnderstood)) => {
                Box::pin(self.run_drafts(&planned.unknown_words)).await
            }
            (Some(ModelMode::Agent), Some(ErrorCode::NotUnderstood | ErrorCode::CheckFailed)) => {
                self.run_loop().await
            }
            _ => return Ok(Concluded { lesson, ..planned.into() }),
        };
        use ErrorCode::{BudgetExceeded, InvalidConfig, ModelFailed, NoModel, NotUnderstood};
        by_model.or_else(|error| match error.code {
            BudgetExceeded | InvalidConfig | ModelFailed | NoModel | NotUnderstood => {
                Ok(falling_back(planned, &error))
            }
            _ => Err(error),
        })
    }

    /// Runs the SQL that was given as this question's correction. If that no longer passes, it is passed over.
    async fn replay(&self) -> Option<Answer> {
        let Asked { asker: Asker { service, .. }, request, mode, by_plan, budget, .. } = self.asked;
        let entry = self.recalled.exact.as_ref().filter(|_| by_plan.is_none())?;
        let sql = entry.lesson.sql.clone()?;
        let mut query = Query::new(&sql);
        if *mode != Mode::Deterministic {
            query.functions = service.agent.row_functions(&self.dataset, budget.clone(), request);
        }
        let mut answer = Answer::from(service.engine.run(&self.dataset, query, request).await.ok()?);
        answer.answer = quern_agent::plainly(&answer);
        answer.confidence = Check::confidence(TRUST_IN_A_CORRECTION, &answer.checks);
        answer.assumptions.push(entry.assumption());
        answer.trace.sql = Some(sql);
        answer.failed_check().is_none().then_some(answer)
    }

    /// The planner's answer. A join that fails for want of a normaliser is tried once more with it.
    async fn plan_and_repair(&self, understood: Option<Understood>) -> Result<(Planned, Option<Lesson>)> {
        let (previous, request) = (self.previous.turn.as_ref(), self.asked.request);
        let planned = self.planner().answer(&self.question, previous, understood, request).await?;
        let Some(check) = planned.answer.failed_check() else { return Ok((planned, None)) };
        let sql = planned.answer.trace.sql.as_deref().unwrap_or_default();
        let Some(fix) = quern_agent::relink(&self.consultation().toolbox, sql, check).await else {
            return Ok((planned, None));
        };
        let relinked = Planner { dataset: &fix.applied_to(&self.dataset), ..self.planner() };
        let mut repaired = relinked.answer(&self.question, previous, None, request).await?;
        if repaired.answer.status != Status::Answered {
            return Ok((planned, None));
        }
        repaired.answer.assumptions.push(fix.assumption());
        Ok((repaired, Some(fix.lesson(&self.question))))
    }

    async fn run_loop(&self) -> Result<Concluded> {
        Box::pin(self.consultation().run_loop()).await.map(Concluded::from)
    }

    /// Runs the plans that a model drafts until one passes the checks.
    async fn run_drafts(&self, unknown_words: &[String]) -> Result<Concluded> {
        let (consultation, planner, request) = (self.consultation(), self.planner(), self.asked.request);
        let mut drafts = self.plan_drafts(&consultation, self.asked.mode, unknown_words).await?;
        loop {
            let plan = drafts.next().await?;
            let compiled = match planner.compile(&plan, request).await {
                Ok(compiled) => compiled,
                Err(error) => {
                    drafts.reject(error).await?;
                    continue;
                }
            };
            let mut planned = planner.run_plan(&plan, TRUST_IN_A_MODELS_PLAN, request).await?;
            if let Some(check) = planned.answer.failed_check() {
                if drafts.report(&compiled.asked_sql, check).await? {
                    continue;
                }
                return Ok(planned.into());
            }
            let mut read_as = format!("a model read the question as: {}", compiled.restatement);
            if !unknown_words.is_empty() {
                let unknown = unknown_words.iter().map(|word| format!("\"{word}\"")).join(", ");
                read_as.push_str(&format!(" (the planner does not know {unknown})"));
            }
            planned.answer.assumptions.insert(0, read_as);
            planned.answer.assumptions.append(&mut drafts.assumptions);
            return Ok(Concluded { lesson: drafts.lesson(), ..planned.into() });
        }
    }

    async fn plan_drafts<'c>(
        &self,
        consultation: &'c Consultation<'c>,
        mode: Mode,
        unknown_words: &[String],
    ) -> Result<PlanDrafts<'c>> {
        let mut values = self.planner().values_in(&self.question, &self.asked.request.untraced()).await?;
        if mode == Mode::LocalLlmToolOrchestrated {
            values.extend(consultation.values_near(unknown_words).await);
        }
        consultation.plan_drafts(values, unknown_words).await
    }

    /// Says in the answer which definitions it rests on. A link counts when its two tables were joined.
    fn credit(&self, answer: &mut Answer) {
        let named = sql_text::names(answer.trace.sql.as_deref().unwrap_or_default());
        let is_read = |column: &str| {
            column.rsplit('.').skip(1).any(|table| {
                named.contains(&table.to_lowercase()) && !column.starts_with(&format!("{table}."))
            })
        };
        for entry in &self.recalled.definitions {
            match &entry.lesson.definition {
                Some(Definition::Link { from, to, .. }) if !(is_read(from) && is_read(to)) => {}
                _ => answer.assumptions.push(entry.assumption()),
            }
        }
    }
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
