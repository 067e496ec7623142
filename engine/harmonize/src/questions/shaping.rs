//! Plans and their rows in the two shapes that the envelopes know: records and groups.

use itertools::Itertools;
use quern_ask::Planned;
use quern_core::Answer;
use quern_core::wording::as_text;
use quern_plan::{Aggregate, Expr, Plan};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use crate::observations::{NamedRow, named_rows};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct Group {
    /// With several keys, all of them as one text.
    pub group_value: Json,
    pub metric_value: Json,
    pub record_count: Option<u64>,
    pub normalized_unit: Option<String>,
    /// Every key and measure by name, where there is more than one of either.
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<NamedRow>,
}

/// Groups get their keys and then every measure, even one that only ranks them. Records get every column.
pub(super) fn shaped(plan: Plan) -> Plan {
    if plan.is_aggregated() && plan.overall.is_none() {
        let select = group_keys(&plan).into_iter().chain(measures(&plan)).cloned().collect();
        Plan { select, group_by: Vec::new(), ..plan }
    } else if lists_records(&plan) {
        Plan { select: Vec::new(), ..plan }
    } else {
        plan
    }
}

pub(super) fn lists_records(plan: &Plan) -> bool {
    !plan.is_aggregated()
        && !plan.distinct
        && plan.select.iter().all(|term| term.unit().is_none() && term.period().is_none())
}

pub(super) fn group_keys(plan: &Plan) -> Vec<&Expr> {
    let keys = plan.select.iter().chain(&plan.group_by).filter(|term| !term.is_measure());
    if plan.is_aggregated() || plan.distinct { keys.unique().collect() } else { Vec::new() }
}

pub(super) fn measures(plan: &Plan) -> Vec<&Expr> {
    plan.terms().filter(|term| term.is_measure()).unique().collect()
}

pub(super) fn records(answer: &Answer) -> Vec<NamedRow> {
    named_rows(answer.columns.iter().map(|column| column.name.as_str()), answer.rows.clone())
}

/// The rows of an aggregated plan that has been through [`shaped`].
pub(super) fn groups(plan: &Plan, planned: &Planned) -> Vec<Group> {
    let keys = if plan.overall.is_some() { 0 } else { group_keys(plan).len() };
    let counts_rows = plan.overall.is_none()
        && plan.select.get(keys).is_some_and(|term| term.aggregate() == Some(Aggregate::Count));
    let group = |(place, (row, named)): (usize, (&Vec<Json>, NamedRow))| {
        let metric_value = row.get(keys).cloned().unwrap_or_default();
        let support =
            planned.support.get(place).and_then(|all| all.iter().find(|support| support.column == keys));
        let supporting_count = support.and_then(|support| support.count);
        Group {
            group_value: match row.get(..keys).unwrap_or_default() {
                [] => Json::Null,
                [only] => only.clone(),
                several => several.iter().map(as_text).join(" / ").into(),
            },
            record_count: if counts_rows { metric_value.as_u64() } else { supporting_count },
            normalized_unit: support.filter(|_| !counts_rows).and_then(|support| support.unit.clone()),
            values: (keys > 1 || row.len() > keys + 1).then_some(named),
            metric_value,
        }
    };
    planned.answer.rows.iter().zip(records(&planned.answer)).enumerate().map(group).collect()
}
