//! An answer in sections and findings, each pointing at its sources. No model writes any of it.

use std::time::Instant;

use itertools::Itertools;
use quern_ask::Planned;
use quern_core::wording::as_text;
use quern_core::{Error, Outcome, Request, Result};
use quern_plan::{Aggregate, Filter};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::nl_query::{NlQueryReply, QuestionResult};
use super::shaping::Group;
use crate::harmonizer::Harmonizer;
use crate::observations::columns::{NORMALIZED_VALUE, STATUS, UPLOAD, VARIABLE};
use crate::observations::{QueryMetadata, SafeView};
use crate::retrieval::{CitedSource, Context, ContextDocument, ContextRequest, Section, SourceType};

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
    result: QuestionResult,
    answer_summary: String,
    answer_sections: Vec<Section>,
    key_findings: Vec<Finding>,
    quality_notes: Vec<String>,
    context_documents: Vec<ContextDocument>,
    sources: Vec<CitedSource>,
    query_metadata_snapshot: Option<QueryMetadata>,
}

#[derive(Serialize, JsonSchema)]
struct Finding {
    label: String,
    statement: String,
    evidence_source_ids: Vec<String>,
}

impl Harmonizer {
    pub async fn rag_answer(&self, asked: RagRequest, request: &Request) -> Result<RagAnswer> {
        let about = asked.about;
        let [question, upload, variable] = [&about.question, &about.upload_session_id, &about.variable]
            .map(|text| text.as_deref().map(str::trim).filter(|text| !text.is_empty()));
        if question.or(upload).or(variable).is_none() {
            return Err(Error::invalid("there is nothing to answer")
                .with_hint("give `question`, `upload_session_id` or `variable`"));
        }
        let view = self.safe_view(about.catalog.as_deref(), upload, request).await?;
        let view = view.corrected(question.unwrap_or_default()).await?;
        let narrowing = view.matching([(UPLOAD, upload), (VARIABLE, variable)]);
        let reply = match question {
            Some(question) => view.nl_query(question, narrowing).await?,
            None => view.nl_reply("", view.overview(&narrowing).await?).await?,
        };
        let variable = about.variable.clone().or_else(|| reply.result.query_plan.variable.clone());
        let context = match asked.include_context {
            Some(false) => Context::default(),
            _ => view.context(&ContextRequest { variable, ..about }).await?,
        };
        Ok(RagAnswer::new(reply, context))
    }
}

impl SafeView<'_> {
    /// What is said when no question is asked: the average of each measure.
    async fn overview(&self, narrowing: &[Filter]) -> Result<Planned> {
        let (Harmonizer { asker, service, .. }, started) = (self.harmonizer, Instant::now());
        let select = vec![self.column(VARIABLE), self.column(NORMALIZED_VALUE).aggregated(Aggregate::Avg)];
        let mut planned = asker.run_plan(&self.dataset, &self.plan(select, narrowing), self.request).await?;
        planned.answer.dataset = Some(self.dataset.name().to_owned());
        planned.answer = service.finish(planned.answer, started, self.request);
        Ok(planned)
    }
}

impl RagAnswer {
    fn new(NlQueryReply { result, explanation }: NlQueryReply, context: Context) -> Self {
        let basis = &result.basis;
        let document = SourceType::QueryResult
            .document(&basis.trace_id, "The query's result", &explanation)
            .about(json!({ "trace_id": basis.trace_id, "count": result.results.count, "evidence": basis.evidence }));
        let quality_notes = quality_notes(&result);
        let mut answer_sections = vec![Section::citing(&document, "Answer", &explanation)];
        if !quality_notes.is_empty() {
            answer_sections.push(Section::citing(&document, "Data quality", &quality_notes.join("\n")));
        }
        answer_sections.extend(context.explanation_sections);
        let finding = |(label, statement)| Finding {
            label,
            statement,
            evidence_source_ids: vec![document.document_id.clone()],
        };
        Self {
            key_findings: findings(&result).into_iter().map(finding).collect(),
            sources: [CitedSource::from(&document)].into_iter().chain(context.sources).collect(),
            answer_summary: explanation,
            answer_sections,
            quality_notes,
            context_documents: context.context_documents,
            query_metadata_snapshot: context.query_metadata_snapshot,
            result,
        }
    }
}

fn findings(result: &QuestionResult) -> Vec<(String, String)> {
    let metric = result.query_plan.metric.as_deref().unwrap_or_default();
    let of_group = |group: &Group| {
        let label = if group.group_value.is_null() { "All".to_owned() } else { as_text(&group.group_value) };
        let unit = group.normalized_unit.iter().map(|unit| format!(" {unit}")).join("");
        let count = group.record_count.iter().map(|count| format!(" (observations: {count})")).join("");
        (label.clone(), format!("{label}: {metric} is {}{unit}{count}.", as_text(&group.metric_value)))
    };
    let results = &result.results;
    let more = if result.basis.truncated { ", and there are more" } else { "" };
    let listed = (!results.records.is_empty())
        .then(|| ("Records".to_owned(), format!("{} records are listed{more}.", results.count)));
    results.aggregations.iter().take(MOST_FINDINGS).map(of_group).chain(listed).collect()
}

fn quality_notes(result: &QuestionResult) -> Vec<String> {
    let doubts = result.basis.checks.iter().filter(|check| check.outcome != Outcome::Pass);
    let statuses = result.results.records.iter().filter_map(|record| record.get(STATUS)?.as_str());
    let flagged = statuses.filter(|status| *status != "valid").sorted().dedup_with_count();
    let flagged = flagged.map(|(count, status)| format!("Listed records with the status {status}: {count}."));
    doubts.map(|check| check.detail.clone()).chain(flagged).chain(result.basis.assumptions.clone()).collect()
}
