//! An answer in sections and findings, each pointing at its sources. No model writes any of it.

use futures::future::BoxFuture;
use itertools::Itertools;
use quern_core::{Mode, Request, Result};
use quern_plan::{Aggregate, Expr, Plan};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::corpus::{ContextDocument, SourceType};
use super::inquiry::{Group, Reading};
use super::nl_query::{NlQueryReply, Outcome};
use super::query_plan::QueryPlan;
use super::retrieval::{Context, ContextRequest, Section, Source};
use super::view::{NORMALIZED_VALUE, STATUS, Subject, UPLOAD, VARIABLE, View};
use crate::harmonize::Harmonizer;
use crate::harmonize::uploads::QueryMetadata;
use quern_tools::{invalid, text_of};

const MOST_FINDINGS: usize = 5;

/// Give at least one of `question`, `upload_session_id` and `variable`.
#[derive(Deserialize, JsonSchema)]
pub struct RagRequest {
    #[serde(flatten)]
    about: ContextRequest,
    /// The default is true.
    include_context: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
pub struct RagAnswer {
    #[serde(flatten)]
    outcome: Outcome,
    answer_summary: String,
    answer_sections: Vec<Section>,
    key_findings: Vec<Finding>,
    quality_notes: Vec<String>,
    context_documents: Vec<ContextDocument>,
    sources: Vec<Source>,
    query_metadata_snapshot: Option<QueryMetadata>,
}

#[derive(Serialize, JsonSchema)]
struct Finding {
    label: String,
    statement: String,
    evidence_source_ids: Vec<String>,
}

impl Harmonizer {
    pub fn rag_answer<'a>(
        &'a self,
        asked: RagRequest,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<RagAnswer>> {
        Box::pin(async move {
            let NlQueryReply { outcome, explanation } =
                Box::pin(self.result_for(&asked.about, request)).await?;
            let variable = asked.about.variable.clone().or_else(|| outcome.query_plan.variable.clone());
            let context = match asked.include_context {
                Some(false) => Context::default(),
                _ => self.retrieval_context(ContextRequest { variable, ..asked.about }, request).await?,
            };
            let grounds = &outcome.grounds;
            let metadata = json!({ "trace_id": grounds.trace_id, "count": outcome.results.count, "evidence": grounds.evidence });
            let result = ContextDocument::new(
                SourceType::QueryResult,
                &grounds.trace_id,
                "The query's result",
                &explanation,
                metadata,
            );
            let of_result = |title: &str, body: String| Section {
                title: title.to_owned(),
                body,
                source_ids: vec![result.document_id.clone()],
            };
            let quality_notes = quality_notes(&outcome);
            let mut sections = vec![of_result("Answer", explanation.clone())];
            sections.extend(
                (!quality_notes.is_empty()).then(|| of_result("Data quality", quality_notes.join("\n"))),
            );
            sections.extend(context.explanation_sections);
            let finding = |(label, statement)| Finding {
                label,
                statement,
                evidence_source_ids: vec![result.document_id.clone()],
            };
            Ok(RagAnswer {
                key_findings: findings(&outcome).into_iter().map(finding).collect(),
                sources: [Source::from(&result)].into_iter().chain(context.sources).collect(),
                answer_summary: explanation,
                answer_sections: sections,
                quality_notes,
                context_documents: context.context_documents,
                query_metadata_snapshot: context.query_metadata_snapshot,
                outcome,
            })
        })
    }

    async fn result_for(&self, about: &ContextRequest, request: &Request) -> Result<NlQueryReply> {
        let given = |text: &Option<String>| {
            text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
        };
        let [question, upload, variable] =
            [&about.question, &about.upload_session_id, &about.variable].map(given);
        if question.is_none() && upload.is_none() && variable.is_none() {
            return Err(invalid("there is nothing to answer")
                .with_hint("give `question`, `upload_session_id` or `variable`"));
        }
        let text = question.as_deref().unwrap_or_default();
        let inquiry = self
            .inquiry(
                Subject::new(&about.catalog, &about.upload_session_id),
                text,
                Mode::Deterministic,
                request,
            )
            .await?;
        let narrowing = [(UPLOAD, upload), (VARIABLE, variable)].into_iter();
        let narrowing =
            narrowing.filter_map(|(column, value)| Some(inquiry.view.equals(column, &value?))).collect();
        let reading = match question {
            Some(_) => inquiry.read(self, narrowing).await?,
            None => {
                let plan = Plan { filters: narrowing, ..overview(&inquiry.view) };
                Reading {
                    flat: QueryPlan::describing(&plan, &inquiry.view),
                    plan: Ok(plan),
                    explanation: Vec::new(),
                }
            }
        };
        inquiry.answer(text, reading).await
    }
}

/// What is said when no question is asked: the average of each measure.
fn overview(view: &View) -> Plan {
    let select: Vec<Expr> = vec![view.term(VARIABLE), view.term(NORMALIZED_VALUE).aggregated(Aggregate::Avg)];
    Plan { from: view.name(), select, ..Plan::default() }
}

fn findings(outcome: &Outcome) -> Vec<(String, String)> {
    let metric = outcome.query_plan.metric.as_deref().unwrap_or_default();
    let of_group = |group: &Group| {
        let label = if group.group_value.is_null() { "All".to_owned() } else { text_of(&group.group_value) };
        let unit = group.normalized_unit.iter().map(|unit| format!(" {unit}")).join("");
        let count = group.record_count.iter().map(|count| format!(" (observations: {count})")).join("");
        (label.clone(), format!("{label}: {metric} is {}{unit}{count}.", text_of(&group.metric_value)))
    };
    let results = &outcome.results;
    let more = if outcome.grounds.truncated { ", and there are more" } else { "" };
    let listed = (!results.records.is_empty())
        .then(|| ("Records".to_owned(), format!("{} records are listed{more}.", results.count)));
    results.aggregations.iter().take(MOST_FINDINGS).map(of_group).chain(listed).collect()
}

fn quality_notes(outcome: &Outcome) -> Vec<String> {
    let doubts = outcome.grounds.checks.iter().filter(|check| check.outcome != quern_core::Outcome::Pass);
    let statuses = outcome.results.records.iter().filter_map(|record| record.get(STATUS)?.as_str());
    let flagged = statuses.filter(|status| *status != "valid").sorted().dedup_with_count();
    let flagged = flagged.map(|(count, status)| format!("Listed records with the status {status}: {count}."));
    doubts
        .map(|check| check.detail.clone())
        .chain(flagged)
        .chain(outcome.grounds.assumptions.clone())
        .collect()
}
