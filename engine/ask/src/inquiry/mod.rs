//! A question in its dataset: what is tried, and in which order.

mod consulting;
mod replay;

use std::sync::Arc;

use quern_agent::{Budget, LoopEnd, Toolbox, sql_text};
use quern_config::models::ModelMode;
use quern_core::{Answer, Error, Mode, Request, Result, Status};
use quern_dataset::Dataset;
use quern_dataset::lessons::{Definition, Learned, Lesson, Offer, Recalled};
use quern_planner::{Candidate, asks_for_help};
use quern_state::conversations::ConversationTurn;

use crate::asker::Asker;
use crate::conversation::SessionState;
use crate::planning::{PlanHandling, Planned, Planner, Understood};
use crate::resolution::Resolver;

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
    /// As they were sent.
    words: String,
    /// With each corrected phrase replaced by its meaning.
    question: String,
    /// With the corrections' definitions declared in it.
    pub dataset: Arc<Dataset>,
    /// The session's, in any dataset.
    turns: &'a [ConversationTurn],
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
    /// The reading that the caller picked, to be remembered.
    pub pick: Option<Lesson>,
    /// The model failed, so the answer is the planner's.
    pub fallback_used: bool,
}

/// What the planner is to answer.
#[derive(Clone, Copy)]
enum Task<'a> {
    Question(&'a str),
    Plan(&'a Candidate),
}

impl From<Planned> for Concluded {
    fn from(mut planned: Planned) -> Self {
        let state = SessionState { turn: planned.turn.take(), ..SessionState::default() };
        Self { planned, state, lesson: None, pick: None, fallback_used: false }
    }
}

impl From<Error> for Concluded {
    fn from(error: Error) -> Self {
        Planned::from(Answer::from(error)).into()
    }
}

impl From<LoopEnd> for Concluded {
    fn from(LoopEnd { answer, lesson, .. }: LoopEnd) -> Self {
        let (by_the_loop, options) = (answer.error.is_none(), answer.options.clone());
        let state = SessionState { by_the_loop, options, ..SessionState::default() };
        Self { planned: answer.into(), state, lesson, pick: None, fallback_used: false }
    }
}

impl Asked<'_> {
    fn resolver<'r>(&'r self, dataset: &'r Arc<Dataset>) -> Resolver<'r> {
        let planner = self.asker.planner(dataset, PlanHandling::default());
        Resolver { service: &self.asker.service, planner, request: self.request }
    }
}

impl<'a> Inquiry<'a> {
    /// `learned` holds the corrections that serve the caller, oldest first.
    pub(crate) async fn open(
        asked: &'a Asked<'a>,
        words: &str,
        dataset: &Arc<Dataset>,
        turns: &'a [ConversationTurn],
        learned: &Result<Vec<Learned>>,
    ) -> Self {
        let (at, mut previous) = SessionState::last_in(dataset.name(), turns).unwrap_or_default();
        if let Some(turn) = &mut previous.turn {
            turn.is_interrupted =
                turns[at + 1..].iter().any(|later| later.dataset.as_deref() == Some(dataset.name()));
        }
        let question = previous.chosen(words).unwrap_or(words);
        let mut recalled =
            Recalled::new(question, learned.as_deref().unwrap_or_default(), &dataset.synonyms());
        let (question, dataset) = (recalled.reworded(question), recalled.amend(dataset));
        Box::pin(asked.resolver(&dataset).keep_what_holds(&mut recalled, &question, turns)).await;
        let unread = |error| format!("no correction was applied, since none could be read: {error}");
        Self {
            asked,
            words: words.to_owned(),
            question,
            dataset,
            turns,
            previous,
            recalled,
            understood: None,
            assumptions: learned.as_ref().err().map(unread).into_iter().collect(),
        }
    }

    pub(crate) async fn conclude(mut self) -> Concluded {
        let mut concluded = Box::pin(self.try_each_way()).await.unwrap_or_else(Concluded::from);
        concluded.planned.trace_readings(self.asked.request);
        let (answer, state) = (&mut concluded.planned.answer, &mut concluded.state);
        if answer.status == Status::NeedsClarification && state.turn.is_some() && state.offer.is_none() {
            state.offer = Some(self.offer(None).await);
        }
        self.credit(answer);
        answer.dataset = Some(self.dataset.name().to_owned());
        answer.assumptions.extend(self.assumptions);
        concluded
    }

    pub(crate) async fn understand(&self) -> Result<Understood> {
        self.planner().understand(&self.question, self.previous.turn.as_ref(), self.asked.request).await
    }

    fn planner(&self) -> Planner<'_> {
        self.asked.asker.planner(&self.dataset, self.asked.by_plan.unwrap_or_default())
    }

    fn toolbox(&self) -> Toolbox<'_> {
        let shows_values = self.dataset.settings().send_values;
        Toolbox { shows_values, ..self.asked.asker.service.toolbox(&self.dataset, self.asked.request) }
    }

    async fn offer(&self, reworded: Option<String>) -> Offer {
        Offer { day: self.dataset.todays().await[0], reworded }
    }

    async fn try_each_way(&mut self) -> Result<Concluded> {
        if let Some(concluded) = Box::pin(self.take_pick()).await? {
            return Ok(concluded);
        }
        if self.asked.by_plan.is_none() && asks_for_help(&self.question, &self.asked.asker.languages) {
            return Ok(Planned::from(Box::pin(self.planner().help(self.asked.request)).await?).into());
        }
        if let Some(concluded) = Box::pin(self.replay()).await {
            return Ok(concluded);
        }
        let (understood, way) = (self.understood.take(), self.model_mode(self.asked.mode));
        if way == Some(ModelMode::Agent) && self.skips_the_planner(self.asked.mode) {
            return Box::pin(self.consultation(&[]).run_loop()).await.map(Concluded::from);
        }
        let own = Box::pin(self.plan_and_repair(Task::Question(&self.question), understood)).await?;
        match way {
            Some(way) => Box::pin(self.consult(way, own)).await,
            None => Ok(own),
        }
    }

    /// The planner's outcome. A join that fails for want of a normaliser is tried once more with it.
    async fn plan_and_repair(&self, task: Task<'_>, understood: Option<Understood>) -> Result<Concluded> {
        let planned = self.plan(self.planner(), task, understood).await?;
        let Some(check) = planned.answer.failed_check() else { return Ok(planned.into()) };
        let sql = planned.answer.trace.sql.as_deref().unwrap_or_default();
        let Some(fix) = quern_agent::relink(&self.toolbox(), sql, check).await else {
            return Ok(planned.into());
        };
        let relinked = Planner { dataset: &fix.applied_to(&self.dataset), ..self.planner() };
        let mut repaired = self.plan(relinked, task, None).await?;
        if repaired.answer.error.is_some() {
            return Ok(planned.into());
        }
        repaired.answer.assumptions.push(fix.assumption());
        Ok(Concluded { lesson: Some(fix.lesson(&self.question)), ..repaired.into() })
    }

    async fn plan(
        &self,
        planner: Planner<'_>,
        task: Task<'_>,
        understood: Option<Understood>,
    ) -> Result<Planned> {
        let (previous, request) = (self.previous.turn.as_ref(), self.asked.request);
        match task {
            Task::Question(question) => {
                Box::pin(planner.answer(question, previous, understood, request)).await
            }
            Task::Plan(candidate) => Box::pin(planner.run_plan(candidate, request)).await,
        }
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
