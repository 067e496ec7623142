//! A question answered in the terms of the observations and aggregations routes.

use quern_ask::Planned;
use quern_core::{Mode, Request, Result, Status};
use quern_plan::{Aggregate, Filter, Plan};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::asking::{AnswerBasis, unless_failed, why_unanswered};
use super::query_plan::{Condition, Operator, QueryPlan, ResultType};
use super::shaping::{Group, groups, lists_records, records, shaped};
use crate::harmonizer::Harmonizer;
use crate::observations::columns::{DATE, FLAGS, NORMALIZED_UNIT, STATUS};
use crate::observations::{NamedRow, SafeView};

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
    pub(super) result: QuestionResult,
    /// The answer in words, or why there is none.
    pub(super) explanation: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct QuestionResult {
    question: String,
    supported: bool,
    recognized_intent: IntentType,
    pub query_plan: BriefPlan,
    result_type: ResultType,
    pub results: Results,
    #[serde(flatten)]
    pub basis: AnswerBasis,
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
    pub records: Vec<NamedRow>,
    /// For a single top group, every group in order.
    pub aggregations: Vec<Group>,
    top_group: Option<Group>,
    pub count: usize,
}

impl Harmonizer {
    pub async fn nl_query(&self, asked: NlQuery, request: &Request) -> Result<NlQueryReply> {
        let view = self.safe_view(asked.catalog.as_deref(), None, request).await?;
        view.corrected(&asked.question).await?.nl_query(&asked.question, Vec::new()).await
    }
}

impl SafeView<'_> {
    pub(super) async fn nl_query(&self, question: &str, narrowing: Vec<Filter>) -> Result<NlQueryReply> {
        let with_lineage = |plan: Plan| {
            let most_rows = Some(self.most_rows(&plan));
            let select = if lists_records(&plan) { self.every_column() } else { plan.select };
            (Plan { select, ..plan }, most_rows)
        };
        let planned = self.ask(question, Mode::Deterministic, narrowing, false, with_lineage).await;
        self.nl_reply(question, planned).await
    }

    pub(super) async fn nl_reply(&self, question: &str, mut planned: Planned) -> Result<NlQueryReply> {
        unless_failed(&planned.answer)?;
        let (query_plan, results) = match planned.plan.take().map(|(plan, _)| shaped(plan)) {
            Some(plan) => (BriefPlan::new(&plan, self), self.results(plan, &planned).await?),
            None => Default::default(),
        };
        let (answer, question) = (planned.answer, question.to_owned());
        let supported = answer.status == Status::Answered;
        let recognized_intent = if supported { query_plan.intent_type } else { IntentType::Unsupported };
        let result_type = match recognized_intent {
            IntentType::Aggregate => ResultType::Aggregation,
            IntentType::ListRecords => ResultType::Records,
            IntentType::TopGroup => ResultType::TopGroup,
            IntentType::Unsupported => ResultType::Unsupported,
        };
        let explanation = if supported { answer.answer.clone() } else { why_unanswered(&answer).join("\n") };
        let basis = answer.into();
        let result = QuestionResult {
            question,
            supported,
            recognized_intent,
            query_plan,
            result_type,
            results,
            basis,
        };
        Ok(NlQueryReply { result, explanation })
    }

    async fn results(&self, plan: Plan, planned: &Planned) -> Result<Results> {
        let mut results = Results::default();
        if plan.is_aggregated() {
            results.aggregations = groups(&plan, planned);
            results.top_group = results.aggregations.first().filter(|_| plan.limit.is_some()).cloned();
        } else {
            results.records = records(&planned.answer);
        }
        if results.top_group.is_some() && plan.limit == Some(1) && plan.limit_per.is_empty() {
            let (every_group, request) = (Plan { limit: None, ..plan }, self.request.untraced());
            let planned = self.harmonizer.asker.run_plan(&self.dataset, &every_group, &request).await?;
            results.aggregations = groups(&every_group, &planned);
        }
        results.count = results.records.len() + results.aggregations.len();
        Ok(results)
    }

    fn most_rows(&self, plan: &Plan) -> usize {
        let is_open_list = !plan.is_aggregated() && plan.limit.is_none();
        if is_open_list { DEFAULT_RECORDS } else { self.harmonizer.service.settings.limits.max_rows }
    }
}

impl BriefPlan {
    fn new(plan: &Plan, view: &SafeView<'_>) -> Self {
        let flat = QueryPlan::describing(plan, view);
        let entries: Vec<_> = flat.filters.iter().map(named_filters).collect();
        let is_whole = flat.is_whole()
            && flat.grouping.len() <= 1
            && flat.aggregations.len() <= 1
            && !entries.iter().any(Vec::is_empty);
        let mut filters: Map<String, Json> = entries.into_iter().flatten().collect();
        if let Some(unit) = flat.measure_unit(view) {
            filters.entry(NORMALIZED_UNIT).or_insert(unit.into());
        }
        let first = flat.aggregations.first();
        let asks_for_invalid = |condition: &Condition| {
            condition.field_name == STATUS
                && condition.operator != Operator::Ne
                && condition.values().iter().any(|status| status == "invalid")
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
            limit: view.most_rows(plan),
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
