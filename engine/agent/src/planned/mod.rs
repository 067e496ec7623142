//! Questions answered without a model, and typed plans run against a dataset.

mod outcome;
mod stored_values;
mod view;
mod wording;

use std::sync::Arc;

use itertools::Itertools;
use quern_catalog::{Dataset, TimeZone};
use quern_core::{Answer, Error, ErrorCode, Request, Result, Value};
pub use quern_planner::{Aggregate, Filter, FoundValue, Languages, Op, Order, Period, Plan, Term, Turn};
use quern_planner::{Candidate, Reading, compile};
use quern_query::{Engine, Query};
use serde_json::Value as Json;

use self::view::{Focus, View};

/// Each after the first follows a column that turned out wider than its sample.
const MOST_PLANS: usize = 4;

#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub dataset: &'a Arc<Dataset>,
    pub engine: &'a Engine,
    pub languages: &'a Languages,
    pub max_rows: Option<usize>,
}

pub struct Planned {
    pub answer: Answer,
    pub plan: Option<Plan>,
    /// What the next question of the session may build on.
    pub turn: Option<Turn>,
    /// The words that could not be accounted for.
    pub unknown_words: Vec<String>,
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

pub enum Understanding {
    Planned(Box<Prepared>),
    /// A refusal or a clarification.
    Stopped(Box<Answer>),
}

#[derive(Clone, Debug)]
pub struct Prepared {
    pub plan: Plan,
    pub sql: String,
    pub params: Vec<Json>,
    pub restatement: String,
    pub assumptions: Vec<String>,
}

impl From<Answer> for Planned {
    fn from(answer: Answer) -> Self {
        Self { answer, plan: None, turn: None, unknown_words: Vec::new(), support: Vec::new(), query: None }
    }
}

impl Planner<'_> {
    /// Refuses with `not_understood` what a model might still answer.
    pub async fn answer(
        &self,
        question: &str,
        previous: Option<&Turn>,
        request: &Request,
    ) -> Result<Planned> {
        for _ in 0..MOST_PLANS {
            let (view, reading) = self.read(question, previous, request).await?;
            let planned = match reading {
                Reading::Plans(candidates) => self.settle(&view, &candidates, request).await,
                stopped => Ok(outcome::stopped(stopped, &view)),
            };
            if !self.has_outgrown(&view) {
                return planned;
            }
        }
        Err(keeps_changing())
    }

    /// Runs nothing, so rival readings are a clarification even where they would agree.
    pub async fn plan_only(
        &self,
        question: &str,
        previous: Option<&Turn>,
        request: &Request,
    ) -> Result<Understanding> {
        let (view, reading) = self.read(question, previous, request).await?;
        Ok(match reading {
            Reading::Plans(candidates) if candidates.len() == 1 => {
                Understanding::Planned(Box::new(prepared(&view, &candidates[0])?))
            }
            stopped => Understanding::Stopped(Box::new(outcome::stopped(stopped, &view).answer)),
        })
    }

    /// Fails with a hint that the plan can be mended by.
    pub async fn prepare(&self, plan: &Plan, request: &Request) -> Result<Prepared> {
        prepared(&self.view_of_plan(plan, request).await?, &Candidate::new(plan.clone(), 1.0))
    }

    /// `trust` is the confidence in the plan's author, which the checks then lower.
    pub async fn run_plan(&self, plan: &Plan, trust: f64, request: &Request) -> Result<Planned> {
        for _ in 0..MOST_PLANS {
            let view = self.view_of_plan(plan, request).await?;
            let planned = self.run(&view, &Candidate::new(plan.clone(), trust), request).await;
            if !self.has_outgrown(&view) {
                return planned;
            }
        }
        Err(keeps_changing())
    }

    /// The stored values that a question names.
    pub async fn values_in(&self, question: &str, request: &Request) -> Result<Vec<FoundValue>> {
        let mut view = self.view(Focus::Question(question, None), request).await?;
        self.look_up_beyond_samples(&mut view, question, request).await?;
        Ok(quern_planner::values_in(question, &view.schema, self.languages))
    }

    /// The costly steps, a search of large tables and a search for links, are taken only at need.
    async fn read(
        &self,
        question: &str,
        previous: Option<&Turn>,
        request: &Request,
    ) -> Result<(View, Reading)> {
        let mut view = self.view(Focus::Question(question, previous), request).await?;
        let mut reading = self.understand(question, previous, &view).await?;
        let has_unknown_words = matches!(&reading, Reading::NotUnderstood { words, .. } if !words.is_empty());
        if has_unknown_words && self.look_up_beyond_samples(&mut view, question, request).await? {
            reading = self.understand(question, previous, &view).await?;
        }
        if matches!(reading, Reading::Unlinked(_)) && self.discover_links(&mut view, request).await? {
            reading = self.understand(question, previous, &view).await?;
        }
        let reading = view.doubt(reading);
        Ok((view, reading))
    }

    async fn understand(&self, question: &str, previous: Option<&Turn>, view: &View) -> Result<Reading> {
        let (question, previous) = (question.to_owned(), previous.cloned());
        let (schema, languages) = (view.schema.clone(), self.languages.clone());
        let todays = self.dataset.todays().await;
        let on =
            move |today| quern_planner::understand(&question, previous.as_ref(), &schema, &languages, today);
        let work = move || todays.into_iter().map(on).collect_vec();
        let mut readings = tokio::task::spawn_blocking(work).await.map_err(Error::internal)?;
        let plans = |reading: &Reading| match reading {
            Reading::Plans(candidates) => candidates.iter().map(|it| it.plan.clone()).collect(),
            _ => Vec::new(),
        };
        if !readings.iter().map(plans).all_equal()
            && let TimeZone::Disputed { error, .. } = self.dataset.time_zone().await?
        {
            return Ok(Reading::Refused(error));
        }
        Ok(readings.swap_remove(0))
    }

    async fn view_of_plan(&self, plan: &Plan, request: &Request) -> Result<View> {
        let mut view = self.view(Focus::Plan(plan), request).await?;
        if compile(plan, &view.schema).is_err_and(|error| quern_planner::is_unlinked(&error)) {
            self.discover_links(&mut view, request).await?;
        }
        Ok(view)
    }
}

fn keeps_changing() -> Error {
    Error::new(ErrorCode::Conflict, "the columns' types kept changing while the question was answered")
        .with_hint("ask again")
}

fn prepared(view: &View, candidate: &Candidate) -> Result<Prepared> {
    let compiled = compile(&candidate.plan, &view.schema)?;
    Ok(Prepared {
        assumptions: view.assumptions(candidate, &compiled),
        plan: candidate.plan.clone(),
        sql: compiled.asked_sql,
        params: compiled.params.iter().map(Value::to_json).collect(),
        restatement: compiled.restatement,
    })
}
