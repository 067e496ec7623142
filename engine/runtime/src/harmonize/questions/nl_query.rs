//! A question answered in the terms of the observations and aggregations routes.

use futures::future::BoxFuture;
use quern_core::{Answer, Mode, Request, Result, Status};
use quern_plan::{Aggregate, Plan};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::inquiry::{Grounds, Group, Inquiry, Reading, Record, groups_of, records};
use super::query_plan::{Condition, Operator, QueryPlan, ResultType};
use super::view::{DATE, FLAGS, NORMALIZED_UNIT, STATUS, Subject, View};
use crate::harmonize::Harmonizer;

const DEFAULT_RECORDS: usize = 50;

#[derive(Deserialize, JsonSchema)]
pub struct NlQuery {
    #[schemars(length(min = 1))]
    question: String,
    /// The default is the caller's first.
    catalog: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct NlQueryReply {
    #[serde(flatten)]
    pub(super) outcome: Outcome,
    /// The answer in words, or why there is none.
    pub(super) explanation: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Outcome {
    pub question: String,
    pub supported: bool,
    recognized_intent: IntentType,
    pub query_plan: BriefPlan,
    result_type: ResultType,
    pub results: Results,
    #[serde(flatten)]
    pub grounds: Grounds,
}

#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum IntentType {
    Aggregate,
    ListRecords,
    TopGroup,
    #[default]
    Unsupported,
}

#[derive(Default, Serialize, JsonSchema)]
pub(super) struct BriefPlan {
    intent_type: IntentType,
    pub variable: Option<String>,
    group_by: Option<String>,
    /// `count`, or a function and a column, such as `avg_normalized_value`.
    pub metric: Option<String>,
    filters: Map<String, Json>,
    /// Whether invalid rows were asked for, or are among those aggregated. Lists always have them.
    include_invalid: bool,
    limit: usize,
    top_k: Option<u64>,
    /// Quern's typed plan, present when the other fields cannot say all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    typed_plan: Option<Json>,
}

#[derive(Default, Serialize, JsonSchema)]
pub(super) struct Results {
    pub records: Vec<Record>,
    /// For a single top group, every group in order.
    pub aggregations: Vec<Group>,
    top_group: Option<Group>,
    pub count: usize,
}

impl Harmonizer {
    pub fn nl_query<'a>(
        &'a self,
        asked: NlQuery,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<NlQueryReply>> {
        Box::pin(async move {
            let inquiry = self
                .inquiry(Subject::catalog(&asked.catalog), &asked.question, Mode::Deterministic, request)
                .await?;
            Box::pin(inquiry.answer(&asked.question, inquiry.read(self, Vec::new()).await?)).await
        })
    }
}

impl Inquiry<'_> {
    pub(super) async fn answer(&self, question: &str, reading: Reading) -> Result<NlQueryReply> {
        let (answer, query_plan, results) = match reading.plan {
            Err(stopped) => (*stopped, BriefPlan::default(), Results::default()),
            Ok(plan) => {
                let brief = BriefPlan::new(&plan, &reading.flat, &self.view);
                let (answer, results) = self.results(&plan, brief.limit).await?;
                (answer, brief, results)
            }
        };
        let supported = answer.status == Status::Answered;
        let recognized_intent = if supported { query_plan.intent_type } else { IntentType::Unsupported };
        let result_type = match recognized_intent {
            IntentType::Aggregate => ResultType::Aggregation,
            IntentType::ListRecords => ResultType::Records,
            IntentType::TopGroup => ResultType::TopGroup,
            IntentType::Unsupported => ResultType::Unsupported,
        };
        let explanation = if supported {
            answer.answer.clone()
        } else {
            self.stopped(answer.clone())?.explanation.join("\n")
        };
        let (question, grounds) = (question.to_owned(), self.finish(answer));
        let outcome =
            Outcome { question, supported, recognized_intent, query_plan, result_type, results, grounds };
        Ok(NlQueryReply { outcome, explanation })
    }

    async fn results(&self, plan: &Plan, limit: usize) -> Result<(Answer, Results)> {
        let planned = self.run(&self.view.with_lineage(plan), Some(limit)).await?;
        let mut results = Results::default();
        if plan.is_aggregated() {
            results.aggregations = groups_of(plan, &planned);
            results.top_group = results.aggregations.first().filter(|_| plan.limit.is_some()).cloned();
        } else {
            results.records = records(&planned.answer);
        }
        if results.top_group.is_some() && plan.limit == Some(1) && plan.limit_per.is_empty() {
            let every_group = Plan { limit: None, ..plan.clone() };
            results.aggregations = groups_of(&every_group, &self.run(&every_group, Some(limit)).await?);
        }
        results.count = results.records.len() + results.aggregations.len();
        Ok((planned.answer, results))
    }
}

impl BriefPlan {
    fn new(plan: &Plan, flat: &QueryPlan, view: &View) -> Self {
        let entries: Vec<_> = flat.filters.iter().map(named_filters).collect();
        let is_whole = flat.is_whole()
            && flat.grouping.len() <= 1
            && flat.aggregations.len() <= 1
            && !entries.iter().any(Vec::is_empty);
        let mut filters: Map<String, Json> = entries.into_iter().flatten().collect();
        if let Some(unit) = flat.target_measure.as_deref().and_then(|measure| view.unit_of(measure)) {
            filters.entry(NORMALIZED_UNIT).or_insert(unit.into());
        }
        let first = flat.aggregations.first();
        let asks_for_invalid = |condition: &Condition| {
            let mut statuses = condition
                .value
                .as_array()
                .map_or(std::slice::from_ref(&condition.value), Vec::as_slice)
                .iter();
            condition.field_name == STATUS
                && condition.operator != Operator::Ne
                && statuses.any(|status| status == "invalid")
        };
        Self {
            intent_type: match (plan.is_aggregated(), plan.limit) {
                (false, _) => IntentType::ListRecords,
                (true, None) => IntentType::Aggregate,
                (true, Some(_)) => IntentType::TopGroup,
            },
            variable: flat.target_measure.clone(),
            group_by: flat.grouping.first().cloned(),
            metric: first.map(|it| match it.function {
                Aggregate::Count => "count".to_owned(),
                function => format!("{}_{}", json!(function).as_str().unwrap_or_default(), it.field_name),
            }),
            filters,
            include_invalid: plan.average_all
                || first.is_some_and(|it| it.function == Aggregate::Count)
                || flat.filters.iter().any(asks_for_invalid),
            limit: if plan.is_aggregated() || plan.limit.is_some() {
                view.snapshot.service.settings.limits.max_rows
            } else {
                DEFAULT_RECORDS
            },
            top_k: plan.limit,
            typed_plan: (!is_whole).then(|| json!(plan)),
        }
    }
}

/// A condition as the filters of the observations route, if it has any for it.
fn named_filters(condition: &Condition) -> Vec<(String, Json)> {
    let Condition { field_name, operator, value, .. } = condition;
    let days = value.as_str().and_then(quern_plan::calendar::bounds).filter(|_| field_name == DATE);
    let from = days.map(|(first, _)| (format!("{DATE}_from"), json!(first)));
    let to = days.map(|(_, after)| (format!("{DATE}_to"), json!(after.pred_opt())));
    match (field_name.as_str(), operator) {
        (DATE, Operator::Eq) => from.into_iter().chain(to).collect(),
        (DATE, Operator::Gte) => Vec::from_iter(from),
        (DATE, Operator::Lte) => Vec::from_iter(to),
        (STATUS, Operator::In) => vec![("validation_statuses".to_owned(), value.clone())],
        (FLAGS, Operator::Eq | Operator::Contains) => vec![("quality_flag".to_owned(), value.clone())],
        (_, Operator::Eq) => vec![(field_name.clone(), value.clone())],
        _ => Vec::new(),
    }
}
