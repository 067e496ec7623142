//! The envelopes' flat form of a plan, and its translation to and from Quern's typed one.

use itertools::Itertools;
use quern_core::{Answer, Error, Result, Status};
use quern_plan::{Aggregate, All, Compare, Expr, Filter, Op, Order, Plan};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::shaping::{group_keys, measures, shaped};
use crate::observations::SafeView;
use crate::observations::columns::VARIABLE;

/// The alias of a plan's first aggregation, and the name by which `ordering` means it.
const METRIC: &str = "metric_value";
const EVERY_ROW: &str = "*";
const DEFAULT_RECORDS: usize = 25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PlanStatus {
    #[default]
    Supported,
    Unsupported,
    ClarificationRequired,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Intent {
    #[default]
    SelectRecords,
    Aggregate,
    Unsupported,
    ClarificationRequired,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ResultType {
    #[default]
    Records,
    Aggregation,
    TopGroup,
    Unsupported,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct QueryPlan {
    pub status: PlanStatus,
    intent: Intent,
    source_relation: String,
    selected_measures: Vec<String>,
    selected_dimensions: Vec<String>,
    pub filters: Vec<Condition>,
    pub aggregations: Vec<FlatAggregate>,
    pub grouping: Vec<String>,
    ordering: Vec<Ordering>,
    /// The default is 25 records, or every group.
    pub limit: Option<usize>,
    ambiguity_flags: Vec<String>,
    pub validation_notes: Vec<String>,
    unit_handling: UnitHandling,
    pub trace: Vec<PhraseMapping>,
    pub target_measure: Option<String>,
    pub result_type: ResultType,
    /// Quern's typed plan, present when the other fields cannot say all of it. It is then what runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    typed_plan: Option<Json>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Condition {
    pub field_name: String,
    pub operator: Operator,
    #[serde(default)]
    pub value: Json,
    source_text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Operator {
    Eq,
    In,
    Ne,
    Gte,
    Lte,
    Gt,
    Lt,
    Contains,
    IsNull,
    NotNull,
}

const OPERATORS: [(Operator, Op); 10] = [
    (Operator::Eq, Op::Eq),
    (Operator::In, Op::Eq),
    (Operator::Ne, Op::Ne),
    (Operator::Gte, Op::Ge),
    (Operator::Lte, Op::Le),
    (Operator::Gt, Op::Gt),
    (Operator::Lt, Op::Lt),
    (Operator::Contains, Op::Contains),
    (Operator::IsNull, Op::IsNull),
    (Operator::NotNull, Op::NotNull),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct FlatAggregate {
    pub function: Aggregate,
    /// `*` counts rows.
    pub field_name: String,
    #[serde(default)]
    alias: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Ordering {
    /// A column, or an aggregation's alias.
    field_name: String,
    direction: Direction,
    source_text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Direction {
    Asc,
    Desc,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct UnitHandling {
    mode: UnitMode,
    normalized_unit: Option<String>,
    note: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum UnitMode {
    CanonicalNormalized,
    #[default]
    None,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct PhraseMapping {
    pub source_text: String,
    pub mapped_to: String,
    #[serde(default)]
    pub note: Option<String>,
}

impl QueryPlan {
    pub(super) fn unanswered(answer: &Answer, view: &SafeView<'_>) -> Self {
        let (status, intent) = match answer.status {
            Status::NeedsClarification => (PlanStatus::ClarificationRequired, Intent::ClarificationRequired),
            _ => (PlanStatus::Unsupported, Intent::Unsupported),
        };
        Self {
            status,
            intent,
            source_relation: view.name(),
            result_type: ResultType::Unsupported,
            ambiguity_flags: answer.options.clone(),
            ..Self::default()
        }
    }

    /// `plan` has been through [`shaped`].
    pub(super) fn describing(plan: &Plan, view: &SafeView<'_>) -> Self {
        let measured = measures(plan);
        let own_filters = if let [only] = measured.as_slice() { only.filters() } else { &[] };
        let filters =
            plan.filters.iter().chain(own_filters).flat_map(|filter| conditions(filter, view)).collect_vec();
        let field = |term: &Expr| term.column().map_or(EVERY_ROW, |column| bare(column, view)).to_owned();
        let alias =
            |place: usize| if place == 0 { METRIC.to_owned() } else { format!("{METRIC}_{}", place + 1) };
        let aggregation = |(place, term): (usize, &&Expr)| {
            Some(FlatAggregate { function: term.aggregate()?, field_name: field(term), alias: alias(place) })
        };
        let place_of = |term: &Expr| measured.iter().position(|measure| *measure == term);
        let ordering = |order: &Order| Ordering {
            field_name: place_of(&order.term).map_or_else(|| field(&order.term), alias),
            direction: if order.descending { Direction::Desc } else { Direction::Asc },
            source_text: None,
        };
        let variable = filters.iter().find(|it| it.field_name == VARIABLE && it.operator == Operator::Eq);
        let target_measure = variable.and_then(|condition| condition.value.as_str()).map(str::to_owned);
        let grouping = group_keys(plan).into_iter().map(field).collect_vec();
        let mut flat = Self {
            intent: if plan.is_aggregated() { Intent::Aggregate } else { Intent::SelectRecords },
            result_type: if plan.is_aggregated() { ResultType::Aggregation } else { ResultType::Records },
            source_relation: view.name(),
            selected_measures: target_measure.iter().cloned().collect(),
            selected_dimensions: grouping.clone(),
            aggregations: measured.iter().enumerate().filter_map(aggregation).collect(),
            ordering: plan.order_by.iter().map(ordering).collect(),
            limit: plan.limit.map(|limit| limit as usize),
            filters,
            grouping,
            target_measure,
            ..Self::default()
        };
        let asked_unit = measured.first().and_then(|term| term.unit()).map(str::to_owned);
        if let Some(unit) = asked_unit.or_else(|| flat.measure_unit(view)) {
            flat.unit_handling =
                UnitHandling { mode: UnitMode::CanonicalNormalized, normalized_unit: Some(unit), note: None };
        }
        if !flat.typed(view).is_ok_and(|again| comparable(&again) == comparable(plan)) {
            flat.typed_plan = Some(serde_json::json!(plan));
        }
        flat
    }

    pub(crate) fn typed(&self, view: &SafeView<'_>) -> Result<Plan> {
        if self.status != PlanStatus::Supported {
            return Err(
                Error::invalid("this plan's status is not `supported`").with_hint("plan another question")
            );
        }
        if !self.source_relation.is_empty() && self.source_relation != view.name() {
            return Err(Error::invalid("this plan is not about the observations")
                .with_hint(format!("use {}", view.name())));
        }
        if let Some(typed) = &self.typed_plan {
            return self.vouched_for(typed, view);
        }
        let measured = self.aggregations.iter().map(|it| (it.alias.as_str(), it.term(view))).collect_vec();
        let order = |ordering: &Ordering| {
            let aliased = measured.iter().find(|(alias, _)| *alias == ordering.field_name);
            let term = aliased.map_or_else(|| view.column(&ordering.field_name), |(_, term)| term.clone());
            Order { term, descending: ordering.direction == Direction::Desc }
        };
        let mut filters = self.filters.iter().map(|condition| condition.filter(view)).collect_vec();
        let measure = self.target_measure.iter().map(|name| view.compare(VARIABLE, Op::Eq, name.as_str()));
        filters.extend(measure.filter(|filter| !filters.contains(filter)).collect_vec());
        let grouped = self.grouping.iter().map(|name| view.column(name));
        Ok(shaped(Plan {
            from: view.name(),
            distinct: measured.is_empty() && !self.grouping.is_empty(),
            select: grouped.chain(measured.iter().map(|(_, term)| term.clone())).collect(),
            order_by: self.ordering.iter().map(order).collect(),
            limit: self.limit.filter(|_| !self.ordering.is_empty()).map(|limit| limit as u64),
            filters,
            ..Plan::default()
        }))
    }

    /// An edit of the flat fields beside a typed plan would otherwise be ignored in silence.
    fn vouched_for(&self, typed: &Json, view: &SafeView<'_>) -> Result<Plan> {
        let plan =
            Plan::deserialize(typed).map_err(|cause| Error::invalid(format!("`typed_plan`: {cause}")))?;
        let own = Self::describing(&plan, view);
        if (&own.filters, &own.aggregations, &own.grouping, &own.ordering, &own.target_measure)
            == (&self.filters, &self.aggregations, &self.grouping, &self.ordering, &self.target_measure)
        {
            return Ok(plan);
        }
        Err(Error::invalid("the plan's fields do not agree with its `typed_plan`")
            .with_hint("change both, or leave `typed_plan` out"))
    }

    /// A ranking keeps its ties, so only an unordered result is cut at `limit`.
    pub(crate) fn most_rows(&self) -> Option<usize> {
        match self.limit {
            Some(_) if !self.ordering.is_empty() => None,
            None if self.aggregations.is_empty() && self.grouping.is_empty() => Some(DEFAULT_RECORDS),
            limit => limit,
        }
    }

    pub(super) fn measure_unit(&self, view: &SafeView<'_>) -> Option<String> {
        Some(view.catalog.measures.get(self.target_measure.as_ref()?)?.unit.clone())
    }

    pub(super) fn is_whole(&self) -> bool {
        self.typed_plan.is_none()
    }
}

impl Condition {
    fn filter(&self, view: &SafeView<'_>) -> Filter {
        let op = OPERATORS.iter().find(|(known, _)| *known == self.operator).map_or(Op::Eq, |(_, op)| *op);
        Filter::compare(view.column(&self.field_name), op, self.values().to_vec())
    }

    pub(super) fn values(&self) -> &[Json] {
        match &self.value {
            Json::Null => &[],
            Json::Array(values) => values,
            value => std::slice::from_ref(value),
        }
    }
}

impl FlatAggregate {
    fn term(&self, view: &SafeView<'_>) -> Expr {
        let term = if self.field_name == EVERY_ROW { Expr::default() } else { view.column(&self.field_name) };
        term.aggregated(self.function)
    }
}

fn bare<'a>(column: &'a str, view: &SafeView<'_>) -> &'a str {
    column.strip_prefix(&format!("{}.", view.name())).unwrap_or(column)
}

/// Nothing, for a filter that the flat form cannot say.
fn conditions(filter: &Filter, view: &SafeView<'_>) -> Vec<Condition> {
    let (column, op, values) = match filter {
        Filter::All(All(parts)) => return parts.iter().flat_map(|part| conditions(part, view)).collect(),
        Filter::Compare(Compare { term: Expr::NamedColumn(column), op, values })
            if column.table.is_none() =>
        {
            (bare(&column.name, view), *op, values.as_slice())
        }
        _ => return Vec::new(),
    };
    let condition = |operator, value: &Json| Condition {
        field_name: column.to_owned(),
        operator,
        value: value.clone(),
        source_text: None,
    };
    match (OPERATORS.iter().find(|(_, known)| *known == op), values) {
        (None, [least, most]) if op == Op::Between => {
            vec![condition(Operator::Gte, least), condition(Operator::Lte, most)]
        }
        (None, _) => Vec::new(),
        (Some((operator, _)), []) => vec![condition(*operator, &Json::Null)],
        (Some((operator, _)), [value]) => vec![condition(*operator, value)],
        (Some((operator, _)), _) => {
            vec![condition(if op == Op::Eq { Operator::In } else { *operator }, &values.into())]
        }
    }
}

/// Without the differences that do not change what a plan computes.
fn comparable(plan: &Plan) -> Plan {
    let split = |filter: &Filter| match filter {
        Filter::Compare(Compare { term, op: Op::Between, values }) => [Op::Ge, Op::Le]
            .into_iter()
            .zip(values)
            .map(|(op, end)| Filter::compare(term.clone(), op, [end.clone()]))
            .collect(),
        Filter::All(All(parts)) => parts.clone(),
        other => vec![other.clone()],
    };
    let mut plan = Plan { filters: plan.filters.iter().flat_map(split).collect(), ..plan.clone() };
    for term in plan.select.iter_mut().chain(plan.order_by.iter_mut().map(|order| &mut order.term)) {
        if *term == Expr::count(&plan.from) {
            *term = Expr::default().aggregated(Aggregate::Count);
        }
    }
    plan
}
