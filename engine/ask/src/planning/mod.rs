//! Questions answered without a model, and typed plans run against a dataset.

mod advice;
mod declarations;
mod incomplete;
mod memory;
mod naming;
mod outcome;
mod readings;
mod rereading;
mod rivals;
mod stored_values;
mod value_search;
mod view;
mod wording;

use std::sync::Arc;
use std::time::Instant;

use chrono::NaiveDate;
use itertools::Itertools;
use quern_core::{Answer, Error, ErrorCode, Request, Result, blocking};
use quern_dataset::{Dataset, TimeZone};
use quern_plan::{Compiled, Plan, PlanError, compile, identify};
use quern_planner::{Candidate, FoundValue, Ground, Interpretation, Languages, Turn, Weights};
use quern_query::{Engine, Query};

pub(crate) use self::memory::Memory;
pub use self::readings::{MOST_OPTIONS, Reading, is_worth_offering};
pub use self::rivals::TriedReading;
use self::value_search::Certainty;
use self::view::{Focus, View};

/// Each after the first follows a column that turned out wider than its sample.
const MOST_PLANS: usize = 4;

#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub(crate) dataset: &'a Arc<Dataset>,
    pub(crate) engine: &'a Engine,
    pub(crate) languages: &'a Languages,
    pub(crate) weights: &'a Weights,
    pub(crate) memory: &'a Memory,
    pub(crate) handling: PlanHandling<'a>,
    /// The least probability at which a reading is answered.
    pub(crate) answer_from: f64,
}

/// Gives the plan to run in the place of the chosen one, and the most rows to return.
type Amend<'a> = dyn Fn(Plan) -> Result<(Plan, Option<usize>)> + Sync + 'a;

/// What becomes of a plan once it is chosen.
#[derive(Clone, Copy, Default)]
pub struct PlanHandling<'a> {
    pub amend: Option<&'a Amend<'a>>,
    /// The answer has SQL and no rows, and rival readings stay apart even where they would agree.
    pub is_unrun: bool,
}

impl PlanHandling<'_> {
    pub(crate) const UNRUN: Self = Self { amend: None, is_unrun: true };
}

pub struct Planned {
    pub answer: Answer,
    /// As it was compiled, with the words for what was asked.
    pub plan: Option<(Plan, String)>,
    /// How the planner read the question, likeliest first. No two read alike or gave the same rows.
    pub readings: Vec<Reading>,
    /// A model chose the reading that answered.
    pub is_confirmed_by_model: bool,
    /// The parts of the dataset that the readings did not consider.
    pub(crate) omissions: Vec<String>,
    /// What the next question of the session may build on.
    pub(crate) turn: Option<Turn>,
    /// The words that could not be accounted for.
    pub(crate) unknown_words: Vec<String>,
    /// For each row, what each of its aggregates rests on.
    pub support: Vec<Vec<Support>>,
    /// Gives the answer's columns again, with no cap on rows.
    pub query: Option<Query>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Support {
    /// The place of the aggregate in the row.
    pub column: usize,
    pub count: Option<u64>,
    pub unit: Option<String>,
}

/// What the planner made of a question, and what it saw of the dataset.
pub(crate) struct Understood {
    view: View,
    reading: Interpretation,
    /// What to ask back, however likely a reading is.
    open_question: Option<String>,
}

impl From<Answer> for Planned {
    fn from(answer: Answer) -> Self {
        Self {
            answer,
            plan: None,
            readings: Vec::new(),
            is_confirmed_by_model: false,
            omissions: Vec::new(),
            turn: None,
            unknown_words: Vec::new(),
            support: Vec::new(),
            query: None,
        }
    }
}

impl Planner<'_> {
    /// Refuses with `not_understood` what a model might still answer.
    pub(crate) async fn answer(
        &self,
        question: &str,
        previous: Option<&Turn>,
        mut known: Option<Understood>,
        request: &Request,
    ) -> Result<Planned> {
        for _ in 0..MOST_PLANS {
            let understood = match known.take() {
                Some(understood) => understood,
                None => self.understand(question, previous, request).await?,
            };
            let planned = self.settle(&understood, request).await;
            if !self.has_outgrown(&understood.view) {
                return self.tell_of_incomplete_periods(planned?, &understood.view, request).await;
            }
        }
        Err(keeps_changing())
    }

    /// Fails with a hint that the plan can be mended by.
    pub async fn compile(&self, plan: &Plan, request: &Request) -> Result<Compiled> {
        Ok(compile(plan, &self.view_of_plan(plan, request).await?.schema)?)
    }

    /// The candidate's trust is the answer's confidence, which the checks then lower.
    pub(crate) async fn run_plan(&self, candidate: &Candidate, request: &Request) -> Result<Planned> {
        for _ in 0..MOST_PLANS {
            let view = self.view_of_plan(&candidate.plan, request).await?;
            let planned = self.run(&view, candidate, request).await;
            if !self.has_outgrown(&view) {
                return self.tell_of_incomplete_periods(planned?, &view, request).await;
            }
        }
        Err(keeps_changing())
    }

    /// The stored values that a question names.
    pub(crate) async fn values_in(&self, question: &str, request: &Request) -> Result<Vec<FoundValue>> {
        let mut view = self.view(Focus::Question(question, None), request).await?;
        self.search_values(&mut view, question, Certainty::Unsure, request).await?;
        Ok(quern_planner::values_in(question, &view.schema, self.languages))
    }

    /// The costly steps, a fresh look at the servers and the searches for values and links, are taken only at need.
    pub(crate) async fn understand(
        &self,
        question: &str,
        previous: Option<&Turn>,
        request: &Request,
    ) -> Result<Understood> {
        let (began, focus) = (Instant::now(), Focus::Question(question, previous));
        let mut view = self.view(focus, request).await?;
        let mut reading = self.read(question, previous, &view).await?;
        let certainty = match &reading {
            Interpretation::Refused(_) => return Ok(Understood { reading, view, open_question: None }),
            Interpretation::NotUnderstood(_) => Certainty::Unsure,
            Interpretation::Plans(readings)
                if readings.candidates[0].is_guess() || !readings.refusal.words.is_empty() =>
            {
                Certainty::Unsure
            }
            _ => Certainty::Sure,
        };
        let may_be_stale =
            certainty == Certainty::Unsure && self.dataset.sources().any(|source| source.version().is_none());
        let loose_words = if may_be_stale { self.loose_words(&view, question) } else { Vec::new() };
        let refresh = self.memory.allow_refresh(self.dataset.name(), loose_words);
        if refresh.is_some() {
            self.dataset.distrust_names(began);
            self.distrust_values(&view, question, began);
            view = self.view(focus, request).await?;
        }
        let has_changed =
            self.search_values(&mut view, question, certainty, request).await? || refresh.is_some();
        drop(refresh);
        if has_changed {
            reading = self.read(question, previous, &view).await?;
        }
        if reading.refusal().is_some_and(|it| it.is_for_want_of_a_link)
            && self.discover_links(&mut view, request).await?
        {
            reading = self.read(question, previous, &view).await?;
        }
        view.add_roles();
        let reading = view.doubt(reading);
        let open_question =
            reading.candidates().first().and_then(|best| view.question_back(question, &best.plan));
        Ok(Understood { view, reading, open_question })
    }

    /// One reading for each of the days that it may be today.
    async fn read_on(
        &self,
        days: Vec<NaiveDate>,
        question: &str,
        previous: Option<&Turn>,
        view: &View,
    ) -> Result<Vec<Interpretation>> {
        let (question, previous) = (question.to_owned(), previous.cloned());
        let (schema, languages, weights) =
            (view.schema.clone(), self.languages.clone(), self.weights.clone());
        blocking(move || {
            let schema = (*schema).clone().with_roles();
            let ground = |today| Ground { schema: &schema, languages: &languages, weights: &weights, today };
            Ok(days
                .into_iter()
                .map(|today| quern_planner::understand(&question, previous.as_ref(), ground(today)))
                .collect())
        })
        .await
    }

    async fn read(&self, question: &str, previous: Option<&Turn>, view: &View) -> Result<Interpretation> {
        let mut readings = self.read_on(self.dataset.todays().await, question, previous, view).await?;
        let plans = |reading: &Interpretation| reading.candidates().first().map(|it| it.plan.clone());
        if !readings.iter().map(plans).all_equal()
            && let TimeZone::Disputed { error, .. } = self.dataset.time_zone().await?
        {
            return Ok(Interpretation::Refused(error));
        }
        Ok(readings.swap_remove(0))
    }

    async fn view_of_plan(&self, plan: &Plan, request: &Request) -> Result<View> {
        let mut view = self.view(Focus::Plan(plan), request).await?;
        if matches!(identify(plan, &(*view.schema).clone().with_roles()), Err(PlanError::Unlinked(_))) {
            self.discover_links(&mut view, request).await?;
        }
        view.add_roles();
        Ok(view)
    }
}

fn keeps_changing() -> Error {
    Error::new(ErrorCode::Conflict, "the columns' types kept changing while the question was answered")
        .with_hint("ask again")
}
