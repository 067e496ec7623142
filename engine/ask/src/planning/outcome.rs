//! Runs the readings of a question, and makes the answer, the clarification or the refusal.

use itertools::Itertools;
use quern_core::{Answer, Check, Request, Result, Status, StepKind, Value};
use quern_plan::{ColumnRole, Compiled, Plan, compile, restate};
use quern_planner::{Candidate, Interpretation, Refusal, Turn};
use quern_query::{ExpectedShape, Query};
use serde_json::Value as Json;

use super::readings::{Decision, LEAST_OFFERED, Reading, decide};
use super::rivals::{Rival, result};
use super::view::View;
use super::{Planned, Planner, Support, Understood, wording};

/// What is left of the trust in a plan that follows a link which nobody declared.
const TRUST_IN_DISCOVERY: f64 = 0.9;

/// A reading that is this likely and fails says why, where a less likely one is offered among its rivals.
const LIKELY: f64 = 0.5;

impl Planner<'_> {
    pub(crate) async fn settle(&self, understood: &Understood, request: &Request) -> Result<Planned> {
        let Understood { view, reading, open_question } = understood;
        let refused = |it: &Refusal| Planned {
            unknown_words: it.words.clone(),
            ..Answer::from(it.error.clone()).into()
        };
        let candidates = match reading {
            Interpretation::Plans(candidates) => candidates,
            Interpretation::NotUnderstood(refusal) => return Ok(refused(refusal)),
            Interpretation::Refused(error) => return Ok(Answer::from(error.clone()).into()),
        };
        let mut rivals = self.run_rivals(view, candidates, request).await;
        let likely = rivals.iter().skip(1).take_while(|rival| rival.candidate.trust >= LEAST_OFFERED).count();
        rivals.truncate(1 + likely);
        let readings = Reading::list(rivals.iter().map(|rival| &rival.candidate), &view.schema)?;
        let (Rival { candidate, outcome, is_traced }, probability) =
            (rivals.swap_remove(0), readings[0].probability);
        let has_failed = outcome.as_ref().is_some_and(|outcome| result(outcome).is_none());
        let has_rival = rivals.iter().any(|rival| rival.outcome.as_ref().and_then(result).is_some());
        let answer_from = if open_question.is_some() { f64::INFINITY } else { self.answer_from };
        let (omissions, unknown_words) = (view.omissions(), candidates.refusal.words.clone());
        let planned = match (decide(probability, &candidate.features(None), answer_from), outcome) {
            (Decision::Refuse, _) if open_question.is_none() => refused(&candidates.refusal),
            (Decision::AskBack | Decision::Refuse, _) if !has_failed || has_rival && probability < LIKELY => {
                return Ok(Planned {
                    unknown_words,
                    ..Planned::offering(readings, omissions, open_question.as_deref(), None)
                });
            }
            (_, Some(outcome)) if is_traced => outcome?.trusted(probability),
            _ => self.run(view, &candidate, request).await?,
        };
        Ok(Planned { readings, omissions, unknown_words, ..planned })
    }

    pub(super) async fn run(&self, view: &View, candidate: &Candidate, request: &Request) -> Result<Planned> {
        let Some(amend) = self.handling.amend else {
            return self.run_as_it_is(view, candidate, None, request).await;
        };
        let (plan, max_rows) = amend(candidate.plan.clone())?;
        // It may now name columns that a question cannot.
        let (wider, mut amended) = (self.view_of_plan(&plan, request).await?, candidate.clone());
        amended.plan = plan;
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
        let mut text = wording::answer(plan, compiled, &output, &support);
        if plan.limit_per.is_empty()
            && !plan.at_place
            && plan.limit.is_some_and(|limit| output.rows.len() as u64 > limit)
        {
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
