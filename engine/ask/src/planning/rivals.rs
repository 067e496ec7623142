//! Runs a question's readings, since what each gives, and which of them agree, tells how likely they are.

use itertools::Itertools;
use quern_core::{Answer, Request, Result, Status};
use quern_plan::Plan;
use quern_planner::{Candidate, Feature, Interpretation, Outcome, Readings, Turn};
use serde_json::Value as Json;

use super::readings::LEAST_OFFERED;
use super::view::View;
use super::{Planned, Planner};

/// For one question.
const MOST_RUN: usize = 5;
/// A reading that is this likely even if all its rivals disagree needs none of them run.
const SURE_ALONE: f64 = 0.9;
/// Of the likeliest reading's probability. One below it would teach a fit next to nothing.
const LEAST_TRIED: f64 = 0.004;

/// The readings that gave the same rows, under the likeliest of them.
pub(super) struct Rival {
    /// Its trust is the sum of their probabilities.
    pub candidate: Candidate,
    /// None, where it was too unlikely to run.
    pub outcome: Option<Result<Planned>>,
    pub is_traced: bool,
}

/// A reading that was run so that its result can be judged.
pub struct TriedReading {
    pub plan: Plan,
    pub features: Vec<Feature>,
    /// Equal for the readings of a question that gave the same rows.
    pub result: usize,
    /// None, where it failed.
    pub answer: Option<Answer>,
}

/// By the place of the candidate.
struct Runs {
    results: Vec<Option<Result<Planned>>>,
    outcomes: Vec<Option<Outcome>>,
}

impl Planner<'_> {
    /// Runs the likeliest reading that is not yet run, until one is sure or all that could be offered are. Likeliest first.
    pub(super) async fn run_rivals(&self, view: &View, readings: &Readings, request: &Request) -> Vec<Rival> {
        let (mut runs, untraced) = (Runs::of(readings), request.untraced());
        for count in 0..MOST_RUN {
            let pools = readings.pools(self.weights, &runs.outcomes).into_iter();
            let mut waiting = pools
                .filter(|pool| runs.results[pool.reading].is_none() && pool.probability >= LEAST_OFFERED);
            let Some(place) = waiting.next().map(|pool| pool.reading) else { break };
            let ran = self
                .run(
                    view,
                    &readings.candidates[place],
                    if place == 0 && count == 0 { request } else { &untraced },
                )
                .await;
            runs.add(place, ran, !self.handling.is_unrun);
            let assumed = runs.with_rivals_like(place);
            let best = readings.pools(self.weights, &assumed).swap_remove(0);
            if runs.outcomes[best.reading].is_some() && best.probability >= self.answer_from.max(SURE_ALONE) {
                runs.outcomes = assumed;
                break;
            }
        }
        let is_first_traced = readings.pools(self.weights, &[])[0].reading == 0;
        let rival = |pool: quern_planner::Pool| {
            let mut candidate = readings.candidates[pool.reading].clone();
            candidate.trust = pool.probability * view.trust_in(&candidate.plan);
            Rival {
                candidate,
                outcome: runs.results[pool.reading].take(),
                is_traced: pool.reading == 0 && is_first_traced,
            }
        };
        readings.pools(self.weights, &runs.outcomes).into_iter().map(rival).collect()
    }

    /// Runs all but the wildest readings of a question, and gives them with the features of "none of these". Nothing is stored.
    pub async fn try_readings(
        &self,
        question: &str,
        previous: Option<Plan>,
        request: &Request,
    ) -> Result<(Vec<TriedReading>, Vec<Feature>)> {
        let understood = self.understand(question, previous.map(Turn::of_plan).as_ref(), request).await?;
        let Interpretation::Plans(mut readings) = understood.reading else { return Ok(Default::default()) };
        let least = readings.candidates[0].trust * LEAST_TRIED;
        readings.candidates.retain(|candidate| candidate.trust >= least);
        let mut runs = Runs::of(&readings);
        for (place, candidate) in readings.candidates.iter().enumerate() {
            runs.add(place, self.run(&understood.view, candidate, request).await, true);
        }
        let ran = readings.candidates.into_iter().zip(runs.results).zip(runs.outcomes).enumerate();
        let tried = ran.map(|(place, ((candidate, ran), outcome))| TriedReading {
            features: candidate.features(outcome),
            result: outcome.map_or(place, |outcome| outcome.result),
            answer: ran.as_ref().and_then(result).cloned(),
            plan: candidate.plan,
        });
        Ok((tried.collect(), readings.none))
    }
}

impl Runs {
    fn of(readings: &Readings) -> Self {
        let each = || readings.candidates.iter();
        Self { results: each().map(|_| None).collect(), outcomes: each().map(|_| None).collect() }
    }

    /// As if each reading that was not run gave as much as this one did, and other rows.
    fn with_rivals_like(&self, place: usize) -> Vec<Option<Outcome>> {
        let assumed = |result| self.outcomes[place].map(|outcome| Outcome { result, ..outcome });
        let each = self.results.iter().zip(&self.outcomes).enumerate();
        each.map(|(at, (ran, outcome))| if ran.is_some() { *outcome } else { assumed(at) }).collect()
    }

    fn add(&mut self, place: usize, ran: Result<Planned>, has_rows: bool) {
        self.outcomes[place] = result(&ran).filter(|_| has_rows).map(|answer| {
            let agrees =
                |other: &Option<Result<Planned>>| other.as_ref().is_some_and(|other| agree(&ran, other));
            let earlier = self.results.iter().position(agrees).and_then(|at| self.outcomes[at]);
            let is_blank = |cell: &Json| cell.is_null() || plain(cell) == "0";
            Outcome {
                result: earlier.map_or(place, |outcome| outcome.result),
                rows: answer.rows.len(),
                is_blank: answer.rows.iter().flatten().all(is_blank),
                is_uniform: answer.rows.len() > 1 && answer.rows.iter().map(|row| row.last()).all_equal(),
            }
        });
        self.results[place] = Some(ran);
    }
}

pub(super) fn result(outcome: &Result<Planned>) -> Option<&Answer> {
    outcome.as_ref().ok().map(|planned| &planned.answer).filter(|answer| answer.status == Status::Answered)
}

/// A sum and an average of one row differ only in type.
fn plain(cell: &Json) -> String {
    let number = cell.as_f64().or_else(|| cell.as_str().filter(|text| text.contains('.'))?.parse().ok());
    number.map_or_else(|| cell.to_string(), |number| number.to_string())
}

/// The order of columns and the repeating of rows are not worth a question back. The order of a sorted list is.
fn agree(one: &Result<Planned>, other: &Result<Planned>) -> bool {
    let order = |it: &Result<Planned>| {
        let plan = it.iter().flat_map(|planned| &planned.plan).find(|(plan, _)| plan.limit.is_none());
        plan.map(|(plan, _)| plan.order_by.clone()).unwrap_or_default()
    };
    // Under one order, only ties can come out differently.
    let is_order_in_question = order(one) != order(other);
    let rows = |answer: &Answer| {
        let rows = answer.rows.iter().map(|row| row.iter().map(plain).sorted().collect_vec()).unique();
        if is_order_in_question { rows.collect_vec() } else { rows.sorted().collect() }
    };
    result(one)
        .zip(result(other))
        .is_some_and(|(one, other)| !one.truncated && !other.truncated && rows(one) == rows(other))
}
