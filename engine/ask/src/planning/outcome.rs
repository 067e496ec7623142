//! Runs the readings of a question, and makes the answer, the clarification or the refusal.

use itertools::Itertools;
use quern_core::{Answer, Check, Error, Request, Result, Status, StepKind, Value};
use quern_plan::{ColumnRole, Compiled, Plan, compile, restate};
use quern_planner::{Candidate, Interpretation, Turn};
use quern_query::{ExpectedShape, Query};
use serde_json::Value as Json;

use super::readings::{Decision, Reading, decide, unlikely};
use super::view::View;
use super::{Planned, Planner, Support, Understood, wording};

/// What is left of the trust in a plan that follows a link which nobody declared.
const TRUST_IN_DISCOVERY: f64 = 0.9;

/// The readings that gave the same rows, under the likeliest of them.
struct Pool {
    /// Its trust is the sum of their probabilities.
    candidate: Candidate,
    outcome: Result<Planned>,
    is_traced: bool,
}

impl Planner<'_> {
    pub(crate) async fn settle(&self, understood: &Understood, request: &Request) -> Result<Planned> {
        let Understood { view, reading } = understood;
        let (candidates, gap) = match reading {
            Interpretation::Plans(candidates) => (candidates, None),
            Interpretation::Incomplete { question, choices } => (choices, Some(question.as_str())),
            Interpretation::Refused(error) => return Ok(Answer::from(error.clone()).into()),
            Interpretation::Unlinked(error) => return Ok(Answer::from(unlinked(error.clone(), view)).into()),
            Interpretation::NotUnderstood { words, error } => {
                return Ok(Planned { unknown_words: words.clone(), ..Answer::from(error.clone()).into() });
            }
        };
        let pools = self.pool(view, candidates, request).await;
        let scored = pools.iter().map(|pool| pool.candidate.clone()).collect_vec();
        let readings = Reading::list(&scored, &view.schema)?;
        let has_result = pools.iter().any(|pool| result(&pool.outcome).is_some());
        let (first, likeliest) = pools
            .into_iter()
            .zip(&readings)
            .next()
            .ok_or_else(|| Error::internal("a reading has no plan"))?;
        // A question that leaves something out is never answered, however likely one way to fill it in.
        let decision =
            decide(likeliest.probability, if gap.is_some() { f64::INFINITY } else { self.answer_from });
        let probability = likeliest.probability;
        let omissions = view.omissions();
        let planned = match decision {
            Decision::Refuse => Answer::from(unlikely()).into(),
            Decision::AskBack if has_result => return Ok(Planned::offering(readings, omissions, gap, None)),
            // Where every reading fails, there is nothing to choose between, and the first says why.
            _ if first.is_traced => first.outcome?.trusted(probability),
            _ => self.run(view, &first.candidate, request).await?,
        };
        Ok(Planned { readings, omissions, ..planned })
    }

    /// Runs the candidates, of which only the first is traced. The likeliest pool comes first.
    async fn pool(&self, view: &View, candidates: &[Candidate], request: &Request) -> Vec<Pool> {
        let (mut pools, untraced) = (Vec::<Pool>::new(), request.untraced());
        for (candidate, probability) in candidates.iter().zip(probabilities(candidates)) {
            let is_traced = pools.is_empty();
            let outcome = self.run(view, candidate, if is_traced { request } else { &untraced }).await;
            let agrees = |pool: &&mut Pool| {
                let both = result(&pool.outcome).zip(result(&outcome));
                !self.handling.is_unrun && both.is_some_and(|(one, other)| agree(one, other))
            };
            match pools.iter_mut().find(agrees) {
                Some(pool) => pool.candidate.trust += probability,
                None => {
                    let candidate = Candidate { trust: probability, ..candidate.clone() };
                    pools.push(Pool { candidate, outcome, is_traced });
                }
            }
        }
        pools.sort_by(|one, other| other.candidate.trust.total_cmp(&one.candidate.trust));
        pools
    }

    pub(super) async fn run(&self, view: &View, candidate: &Candidate, request: &Request) -> Result<Planned> {
        let Some(amend) = self.handling.amend else {
            return self.run_as_it_is(view, candidate, None, request).await;
        };
        let (plan, max_rows) = amend(candidate.plan.clone())?;
        // It may now name columns that a question cannot.
        let (wider, amended) =
            (self.view_of_plan(&plan, request).await?, Candidate { plan, ..candidate.clone() });
        let mut planned = self.run_as_it_is(&wider, &amended, max_rows, request).await?;
        planned.plan = Some((amended.plan, restate(&candidate.plan, &view.schema)));
        Ok(planned)
    }

    async fn run_as_it_is(
        &self,
        view: &View,
        candidate: &Candidate,
        max_rows: Option<usize>,
        request: &Request,
    ) -> Result<Planned> {
        let compiled = compile(&candidate.plan, &view.schema)?;
        request
            .tracer
            .step(StepKind::Plan, &compiled.restatement)
            .set("plan", serde_json::json!(candidate.plan));
        let links = view.discovered(&compiled);
        let asked = Query { links, ..Query::new(&compiled.asked_sql).with_params(compiled.params.clone()) };
        let (mut answer, support) = match self.handling.is_unrun {
            true => (Answer::new(Status::Answered, &compiled.restatement), Vec::new()),
            false => {
                self.execute(&candidate.plan, &compiled, Query { max_rows, ..asked.clone() }, request).await?
            }
        };
        answer.assumptions = [view.assumptions(candidate, &compiled), answer.assumptions]
            .concat()
            .into_iter()
            .unique()
            .collect();
        answer.trace.sql = Some(compiled.asked_sql);
        answer.trace.params = compiled.params.iter().map(Value::to_json).collect();
        let plan = Some((candidate.plan.clone(), compiled.restatement));
        if let Some(check) = answer.failed_check() {
            let error = check.refusal();
            let Answer { checks, assumptions, trace, .. } = answer;
            return Ok(Planned { plan, ..Answer { checks, assumptions, trace, ..error.into() }.into() });
        }
        let turn = Some(Turn::of_plan(candidate.plan.clone()));
        Ok(Planned { plan, turn, support, query: Some(asked), ..answer.into() }.trusted(candidate.trust))
    }

    async fn execute(
        &self,
        plan: &Plan,
        compiled: &Compiled,
        asked: Query,
        request: &Request,
    ) -> Result<(Answer, Vec<Vec<Support>>)> {
        let rows = compiled.is_single_row.then_some(1);
        let width = compiled.columns.iter().filter(|column| column.role == ColumnRole::Selected).count();
        let expected = ExpectedShape {
            columns: Some(compiled.columns.len()),
            supporting_columns: compiled.columns.len() - width,
            min_rows: rows,
            max_rows: rows,
            counts_first_table: true,
        };
        let query = Query { sql: compiled.sql.clone(), expected, ..asked };
        let output = self.engine.run(self.dataset, query, request).await?;

        let support = output.rows.iter().map(|row| support(compiled, row)).collect_vec();
        let mut text = wording::answer(compiled, &output, &support);
        if plan.limit_per.is_empty() && plan.limit.is_some_and(|limit| output.rows.len() as u64 > limit) {
            text.push_str(" All that tie for the last place are kept.");
        }
        let mut answer = Answer { answer: text, ..Answer::from(output) };
        // The supporting columns are in the sentence, and no part of the result.
        answer.columns.truncate(width);
        answer.rows.iter_mut().for_each(|row| row.truncate(width));
        Ok((answer, support))
    }
}

impl Planned {
    /// Sets the confidence of an answer: this trust in its plan, lowered by what the plan rests on.
    fn trusted(mut self, trust: f64) -> Self {
        if let Some(query) = &self.query {
            let trust = trust * if query.links.is_empty() { 1.0 } else { TRUST_IN_DISCOVERY };
            self.answer.confidence = Check::confidence(trust, &self.answer.checks);
        }
        self
    }
}

/// Rivals whose trusts add up to more than one share the highest of them.
fn probabilities(candidates: &[Candidate]) -> impl Iterator<Item = f64> {
    let trusts = || candidates.iter().map(|candidate| candidate.trust);
    let (sum, highest) = (trusts().sum::<f64>(), trusts().fold(0.0, f64::max));
    let scale = if sum > 1.0 + 1e-6 { highest / sum } else { 1.0 };
    trusts().map(move |trust| trust * scale)
}

fn result(outcome: &Result<Planned>) -> Option<&Answer> {
    outcome.as_ref().ok().map(|planned| &planned.answer).filter(|answer| answer.status == Status::Answered)
}

fn unlinked(mut error: Error, view: &View) -> Error {
    if let (Some(hint), Some(unsearched)) = (&mut error.hint, &view.unsearched) {
        hint.push_str(&format!("; the search for one was not whole: {unsearched}"));
    }
    error
}

/// A sum and an average of one row differ only in type.
fn plain(cell: &Json) -> String {
    let number = cell.as_f64().or_else(|| cell.as_str().filter(|text| text.contains('.'))?.parse().ok());
    number.map_or_else(|| cell.to_string(), |number| number.to_string())
}

fn agree(one: &Answer, other: &Answer) -> bool {
    let rows = |answer: &Answer| {
        answer.rows.iter().map(|row| row.iter().map(plain).collect_vec()).sorted().collect_vec()
    };
    !one.truncated && !other.truncated && rows(one) == rows(other)
}

fn support(compiled: &Compiled, row: &[Json]) -> Vec<Support> {
    let cell =
        |role| compiled.columns.iter().zip(row).find(|(column, _)| column.role == role).map(|(_, cell)| cell);
    let each = compiled.columns.iter().enumerate().filter_map(|(column, known)| {
        let count = cell(ColumnRole::CountOf(column))?.as_u64();
        let unit = cell(ColumnRole::UnitOf(column)).and_then(Json::as_str).map(str::to_owned);
        Some(Support { column, count, unit: unit.or_else(|| known.unit.clone()) })
    });
    each.collect()
}
