//! Running the tool calls of one turn.

use std::time::{Duration, Instant};

use futures::StreamExt;
use quern_core::wording::clipped;
use quern_core::{Check, Error, Outcome, Result, StepKind};
use quern_query::{Query, RESULT_SHAPE};
use serde_json::Value as Json;

use super::ToolLoop;
use super::calls::RunSql;
use super::results::{self, Kept, Origin};
use crate::look_ups::{LookUp, RunNative, Tool, Toolbox};
use crate::model::{ToolCall, ToolResult, text};
use crate::repair::{self, Attempt, MOST_TRIES, Setback};
use crate::{Consultation, rows, sql_text};

const CALLS_AT_ONCE: usize = 4;
const CALLS_IN_A_TURN: usize = 12;
const SLOW: Duration = Duration::from_secs(10);

enum Ran {
    LookUp(Json),
    Query(Option<Box<Kept>>, Option<Box<Setback>>),
}

/// What came of one call.
pub(super) struct Returned {
    pub shown: Option<Json>,
    pub setback: Option<Setback>,
}

impl Returned {
    pub(super) fn failed(setback: Setback) -> Self {
        Self { shown: None, setback: Some(setback) }
    }
}

pub(super) fn arguments(call: &ToolCall) -> Result<Json> {
    let written = if call.arguments.trim().is_empty() { "{}" } else { &call.arguments };
    serde_json::from_str(written)
        .map_err(|cause| Error::invalid(format!("the arguments of {} are not JSON: {cause}", call.name)))
}

impl ToolLoop<'_> {
    /// Runs the calls side by side, and names their results in the order of the calls.
    pub(super) async fn run_calls(&mut self, calls: &[ToolCall]) -> Vec<Returned> {
        let admitted: Vec<Result<Json>> =
            calls.iter().enumerate().map(|(at, call)| self.admit(at, call)).collect();
        let mut running = Vec::new();
        for (call, arguments) in calls.iter().zip(admitted) {
            running.push(Box::pin(self.run_call(call, arguments)));
        }
        let outcomes: Vec<Result<Ran>> =
            futures::stream::iter(running).buffered(CALLS_AT_ONCE).collect().await;
        let (toolbox, mut returned) = (self.consultation.toolbox, Vec::new());
        let room = self.model.settings.max_prompt_tokens / 10;
        for outcome in outcomes {
            returned.push(match outcome {
                Ok(Ran::LookUp(found)) => Returned { shown: Some(found), setback: None },
                Ok(Ran::Query(kept, setback)) => Returned {
                    shown: kept.map(|kept| self.results.add(*kept).preview(toolbox.shows_values, room)),
                    setback: setback.map(|setback| *setback),
                },
                Err(error) => Returned::failed(self.setback(error).await),
            });
        }
        returned
    }

    fn admit(&mut self, position: usize, call: &ToolCall) -> Result<Json> {
        if position >= CALLS_IN_A_TURN {
            return Err(Error::invalid(format!("only {CALLS_IN_A_TURN} calls run in one turn")));
        }
        let offered = super::offers(self.consultation.toolbox.shows_values);
        if offered.iter().all(|tool| tool.name != call.name) {
            let names: Vec<&str> = offered.iter().map(|tool| tool.name).collect();
            return Err(Error::invalid(format!("there is no tool `{}`", clipped(&call.name, 80)))
                .with_hint(format!("the tools are {}", names.join(", "))));
        }
        if super::is_ending(call) {
            return Err(Error::invalid(format!("{} was not run", call.name))
                .with_hint("call it alone, after you have seen the other calls' results"));
        }
        let arguments = arguments(call)?;
        if self.succeeded.contains(&signature(call)) {
            return Err(
                Error::invalid("this very call was made before").with_hint("use its result, or finish")
            );
        }
        Ok(arguments)
    }

    async fn run_call(&self, call: &ToolCall, arguments: Result<Json>) -> Result<Ran> {
        let toolbox = self.consultation.toolbox;
        let mut step = toolbox.request.tracer.step(StepKind::Tool, clipped(&call.name, 80));
        step.set("tool", clipped(&call.name, 80)).set("arguments", arguments.clone().unwrap_or_default());
        let outcome = match (&*call.name, arguments) {
            (_, Err(error)) => Err(error),
            (RunSql::NAME, Ok(arguments)) => self.run_sql(&toolbox, arguments).await,
            (RunNative::NAME, Ok(arguments)) => self.run_native(&toolbox, arguments).await,
            (name, Ok(arguments)) => toolbox.call(name, arguments).await.map(Ran::LookUp),
        };
        if let Err(error) = &outcome {
            step.set("error", &*error.message);
        }
        outcome
    }

    /// Stored rows have lost their lineage, so no link or check would apply to them. An earlier result is
    /// therefore written into the statement, unless it is native, or was slow and is all that is read.
    async fn run_sql(&self, toolbox: &Toolbox<'_>, arguments: Json) -> Result<Ran> {
        let RunSql { sql } = RunSql::read(arguments)?;
        let earlier = self.results.read_by(&sql);
        let is_alone = earlier.len() == 1 && repair::tables_in(toolbox.dataset, &sql).await.is_empty();
        let (stored, written): (Vec<&Kept>, Vec<&Kept>) = earlier
            .iter()
            .partition(|kept| kept.origin == Origin::Native || (kept.origin == Origin::SlowSql && is_alone));
        let with = |sql: &str, tables: &[&Kept]| {
            let named: Vec<_> = tables.iter().map(|kept| (&*kept.name, &*kept.sql)).collect();
            sql_text::with_tables(sql, &named)
        };
        let tables = stored.iter().filter_map(|kept| Some((kept.name.clone(), kept.output.kept.clone()?)));
        let query = Query {
            keep: true,
            tables: tables.collect(),
            links: self.discovered.clone(),
            functions: self.functions.clone(),
            ..Query::new(with(&sql, &written))
        };
        let inherited = earlier.iter().flat_map(|kept| &kept.fixes);
        let dataset = &inherited.fold(toolbox.dataset.clone(), |dataset, fix| fix.applied_to(&dataset));
        let started = Instant::now();
        let Attempt { sql, output, setback, fixes } =
            repair::run(&Toolbox { dataset, ..*toolbox }, query.clone()).await;
        let Some(output) = output else { return Ok(Ran::Query(None, setback.map(Box::new))) };
        let is_slow = started.elapsed() > SLOW || stored.iter().any(|kept| kept.origin == Origin::SlowSql);
        let repaired = Query { sql: sql.clone(), ..query };
        let read = toolbox.engine.validate(dataset, repaired, &toolbox.request.untraced()).await?.tables;
        let mut kept = Kept {
            fixes,
            reads_data: read.iter().any(|table| dataset.source(&table.source).is_ok()),
            is_unchecked: !stored.is_empty()
                || sql_text::names(&sql).iter().any(|name| rows::is_function(name)),
            origin: if is_slow { Origin::SlowSql } else { Origin::QuickSql },
            ..Kept::new(with(&sql, &stored), output)
        };
        earlier.iter().for_each(|earlier| kept.inherit(earlier));
        Ok(Ran::Query(Some(Box::new(kept)), setback.map(Box::new)))
    }

    async fn run_native(&self, toolbox: &Toolbox<'_>, arguments: Json) -> Result<Ran> {
        let found = RunNative::read(arguments)?.run(toolbox).await?;
        if found.columns.is_empty() {
            return Ok(Ran::LookUp(serde_json::json!({"row_count": 0})));
        }
        let sql = results::as_sql(&found.columns, &found.rows);
        let query = Query { keep: true, checks: false, ..Query::new(&sql) };
        let mut output = toolbox.engine.run(toolbox.dataset, query, &toolbox.request.untraced()).await?;
        output.assumptions.push("a native query was used, to which no links or checks apply".to_owned());
        output.assumptions.extend(found.assumptions);
        if found.truncated {
            // A failure, so that nothing computed from a part can pass for the whole.
            let detail = format!("the native query has more than {} rows", found.rows.len());
            let cut = Check::new(RESULT_SHAPE, Outcome::Fail, detail);
            output.checks.push(cut.with_hint("aggregate or filter it in the store, or use run_sql"));
        }
        Ok(Ran::Query(Some(Box::new(Kept { is_unchecked: true, ..Kept::new(sql, output) })), None))
    }

    pub(super) async fn setback(&self, error: Error) -> Setback {
        let toolbox = self.consultation.toolbox;
        let setback = Setback::of_error(&toolbox, "", error).await;
        setback.record(&toolbox, None);
        setback
    }

    /// What the model is told of one call.
    pub(super) fn told(&self, call: &ToolCall, returned: &Returned) -> Result<ToolResult> {
        // In characters, so about a sixth of the prompt.
        let most = self.model.settings.max_prompt_tokens / 2;
        let shown = returned.shown.iter().map(|shown| text::as_data(&clipped(&shown.to_string(), most)));
        let mut parts: Vec<String> = shown.collect();
        if let Some(setback) = &returned.setback {
            let Consultation { question, toolbox, .. } = self.consultation;
            let tries_left = (MOST_TRIES + 1).saturating_sub(self.setbacks);
            let variables = setback.variables(question, toolbox.shows_values, tries_left);
            parts.push(toolbox.agent.prompts.text(&variables)?);
        }
        let is_error = returned.setback.is_some();
        Ok(ToolResult { call_id: call.id.clone(), content: parts.join("\n"), is_error })
    }
}

pub(super) fn signature(call: &ToolCall) -> String {
    format!("{} {}", call.name, arguments(call).unwrap_or_default())
}
