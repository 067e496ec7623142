//! Runs the readings of a question, and makes the answer, the clarification or the refusal.

use itertools::Itertools;
use quern_core::{Answer, Check, Error, Request, Result, Status, StepKind, Value};
use quern_plan::{ColumnRole, Compiled, Plan, compile, restate};
use quern_planner::{Candidate, Interpretation, Turn};
use quern_query::{ExpectedShape, Query};
use serde_json::Value as Json;

use super::view::View;
use super::{Planned, Planner, Support, Understood, wording};

/// What is left of the trust in a plan that follows a link which nobody declared.
const TRUST_IN_DISCOVERY: f64 = 0.9;

impl Planner<'_> {
    /// Rival readings that give the same rows need no clarification.
    pub(crate) async fn settle(&self, understood: &Understood, request: &Request) -> Result<Planned> {
        let Understood { view, reading } = understood;
        let (first, rivals) = match reading {
            Interpretation::Plans(candidates) if candidates.len() == 1 || self.can_run_all(candidates) => {
                candidates.split_first().ok_or_else(|| Error::internal("a reading has no plan"))?
            }
            _ => return Ok(stopped(reading.clone(), view)),
        };
        let planned = self.run(view, first, request).await?;
        for rival in rivals {
            if !agree(&planned.answer, &self.run(view, rival, &request.untraced()).await?.answer) {
                return Ok(stopped(reading.clone(), view));
            }
        }
        Ok(planned)
    }

    fn can_run_all(&self, rivals: &[Candidate]) -> bool {
        let is_taken =
            |rival: &Candidate| self.handling.amend.is_none_or(|amend| amend(rival.plan.clone()).is_ok());
        !self.handling.is_unrun && rivals.iter().all(is_taken)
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
        let trust = candidate.trust * if links.is_empty() { 1.0 } else { TRUST_IN_DISCOVERY };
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
        answer.confidence = Check::confidence(trust, &answer.checks);
        answer.trace.sql = Some(compiled.asked_sql);
        answer.trace.params = compiled.params.iter().map(Value::to_json).collect();
        let plan = Some((candidate.plan.clone(), compiled.restatement));
        if let Some(check) = answer.failed_check() {
            let error = check.refusal();
            let Answer { checks, assumptions, trace, .. } = answer;
            return Ok(Planned { plan, ..Answer { checks, assumptions, trace, ..error.into() }.into() });
        }
        let turn = Some(Turn::of_plan(candidate.plan.clone()));
        Ok(Planned { plan, turn, support, query: Some(asked), ..answer.into() })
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

fn stopped(reading: Interpretation, view: &View) -> Planned {
    match reading {
        Interpretation::Plans(candidates) => {
            clarification("That can be read in several ways. Which do you mean?", candidates, view)
        }
        Interpretation::Incomplete { question, choices } => clarification(&question, choices, view),
        Interpretation::Refused(error) => Answer::from(error).into(),
        Interpretation::Unlinked(mut error) => {
            if let (Some(hint), Some(unsearched)) = (&mut error.hint, &view.unsearched) {
                hint.push_str(&format!("; the search for one was not whole: {unsearched}"));
            }
            Answer::from(error).into()
        }
        Interpretation::NotUnderstood { words, error } => {
            Planned { unknown_words: words, ..Answer::from(error).into() }
        }
    }
}

fn clarification(question: &str, candidates: Vec<Candidate>, view: &View) -> Planned {
    let turn = Turn::of_choices(&candidates.into_iter().map(|it| it.plan).collect_vec(), &view.schema);
    let answer = Answer { assumptions: view.omissions(), ..Answer::clarification(question, turn.options()) };
    Planned { turn: Some(turn), ..answer.into() }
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
    one.status == other.status
        && !one.truncated
        && !other.truncated
        && (one.status != Status::Answered || rows(one) == rows(other))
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
