//! Reads semantic models and measures.

use quern_config::datasets::OverTime;
use quern_config::yaml::Node;

use super::fields::{Fields, about};
use crate::project::{About, Aggregation, Element, Exact, Measure, SemanticModel};
use crate::sql::identifier;

/// One under `semantic_models`, as the manifests also have it.
pub(super) fn apart(node: &Node, table: String) -> SemanticModel {
    let measure_of = |node| measure(about(node), node.word("expr"), node);
    SemanticModel {
        about: about(node),
        table,
        time_dimension: node.owned("defaults.agg_time_dimension"),
        primary_entity: node.owned("primary_entity"),
        entities: node.list("entities").iter().map(element).collect(),
        dimensions: node.list("dimensions").iter().map(element).collect(),
        measures: node.list("measures").iter().map(measure_of).collect(),
    }
}

/// One that is part of an entry under `models`.
pub(super) fn within_model(node: &Node, table: String) -> SemanticModel {
    let elements = |key: &str, derived: &str| {
        let columns = node.list("columns").iter().filter_map(|column| {
            let (role, name) = (column.at(key)?, column.word("name")?);
            Some(Element {
                about: About { name: role.word("name").unwrap_or(name).to_owned(), ..about(role) },
                kind: role.text().or(role.word("type")).unwrap_or_default().to_lowercase(),
                expr: identifier(name.trim_matches('"')),
                grain: column.keyword("granularity"),
            })
        });
        columns.chain(node.list(derived).iter().map(element)).collect()
    };
    let own = about(node);
    SemanticModel {
        about: About { name: node.owned("semantic_model.name").unwrap_or(own.name), ..own },
        table,
        time_dimension: node.owned("agg_time_dimension"),
        primary_entity: node.owned("primary_entity"),
        entities: elements("entity", "derived_semantics.entities"),
        dimensions: elements("dimension", "derived_semantics.dimensions"),
        measures: Vec::new(),
    }
}

fn element(node: &Node) -> Element {
    let about = about(node);
    Element {
        kind: node.keyword("type").unwrap_or_default(),
        expr: node.owned("expr").unwrap_or_else(|| identifier(&about.name)),
        grain: node.keyword("type_params.time_granularity").or(node.keyword("granularity")),
        about,
    }
}

/// `node` holds `agg` and the keys that go with it.
pub(super) fn measure(about: About, expr: Option<&str>, node: &Node) -> Measure {
    Measure {
        expr: expr.map_or_else(|| identifier(&about.name), str::to_owned),
        aggregation: aggregation(node),
        time_dimension: node.owned("agg_time_dimension"),
        non_additive: node.at("non_additive_dimension").map(non_additive).transpose(),
        about,
    }
}

fn aggregation(node: &Node) -> Exact<Aggregation> {
    let percentile = |fraction| {
        if node.is_set("agg_params.use_approximate_percentile") {
            return Err("its percentile is an approximate one".to_owned());
        }
        let is_discrete = node.is_set("agg_params.use_discrete_percentile")
            || node.keyword("percentile_type").as_deref() == Some("discrete");
        Ok(Aggregation::Percentile { fraction, is_discrete })
    };
    match node.required("agg")?.to_lowercase().as_str() {
        "sum" => Ok(Aggregation::Plain("sum")),
        "min" => Ok(Aggregation::Plain("min")),
        "max" => Ok(Aggregation::Plain("max")),
        "average" => Ok(Aggregation::Plain("avg")),
        "count" => Ok(Aggregation::Count),
        "count_distinct" => Ok(Aggregation::CountDistinct),
        "sum_boolean" => Ok(Aggregation::SumBoolean),
        "median" => percentile(0.5),
        "percentile" => {
            let written = node.word("agg_params.percentile").or(node.word("percentile"));
            let fraction = written.and_then(|it| it.parse().ok()).filter(|it| (0.0..=1.0).contains(it));
            percentile(fraction.ok_or("its `percentile` is not a number from 0 to 1")?)
        }
        other => Err(format!("the aggregation `{other}` is unknown")),
    }
}

fn non_additive(node: &Node) -> Exact<(String, OverTime)> {
    if !node.list("window_groupings").is_empty() || !node.list("group_by").is_empty() {
        return Err("its `non_additive_dimension` picks a date for each entity".to_owned());
    }
    let end = match node.keyword("window_choice").or(node.keyword("window_agg")).as_deref() {
        Some("min") => OverTime::First,
        Some("max") => OverTime::Last,
        _ => return Err("its `non_additive_dimension` picks neither `min` nor `max`".to_owned()),
    };
    Ok((node.required("name")?.to_owned(), end))
}
