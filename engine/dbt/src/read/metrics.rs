//! Reads metrics. The older YAML and the manifests keep under `type_params` what the newer YAML has on top.

use quern_config::datasets::{Cumulative, OverTime, Span};
use quern_config::yaml::Node;

use super::fields::{Fields, about};
use super::semantic;
use crate::project::{Accumulated, Aggregated, Exact, Formula, Input, Metric};

/// A key outside these could change what a metric computes.
const KNOWN_KEYS: &str = "name type label description filter type_params config meta tags group hidden \
    time_granularity measure expr agg percentile percentile_type agg_time_dimension non_additive_dimension \
    fill_nulls_with join_to_timespine numerator denominator metrics input_metric input_metrics alias \
    offset_window offset_to_grain window grain_to_date period_agg cumulative_type_params \
    conversion_type_params metric metric_aggregation_params input_measures is_private";

/// `model` is the semantic model within which it is written, if any.
pub(super) fn read(node: &Node, model: Option<&str>) -> Metric {
    let filters = filters(node);
    let formula = filters.clone().and_then(|_| formula(node, model));
    Metric { about: about(node), filters: filters.unwrap_or_default(), formula }
}

fn formula(node: &Node, model: Option<&str>) -> Exact<Formula> {
    node.required("name")?;
    let kind = node.keyword("type").unwrap_or_else(|| "simple".to_owned());
    if !["simple", "ratio", "derived", "cumulative"].contains(&kind.as_str()) {
        return Err(format!("Quern has no metrics of the type `{kind}`"));
    }
    let parameters = node.at("type_params").unwrap_or(node);
    known_keys(parameters)?;
    // A manifest adds dbt's bookkeeping here, and dbt has checked the rest.
    if node.get("metadata").is_none() {
        known_keys(node)?;
    }
    let input_at = |key: &str| input(parameters.at(key).ok_or_else(|| format!("it has no `{key}`"))?);
    Ok(match kind.as_str() {
        "simple" => Formula::Simple(aggregated(node, parameters, model)?),
        "ratio" => Formula::Ratio(input_at("numerator")?, input_at("denominator")?),
        "derived" => {
            let inputs = parameters.list("metrics").iter().chain(parameters.list("input_metrics"));
            Formula::Derived(
                parameters.required("expr")?.to_owned(),
                inputs.map(input).collect::<Exact<_>>()?,
            )
        }
        _ => cumulative(node, parameters)?,
    })
}

fn known_keys(node: &Node) -> Exact<()> {
    let mut given = node.entries().iter().filter(|entry| !entry.value.is_null());
    match given.find(|entry| !KNOWN_KEYS.split(' ').any(|known| known == entry.key)) {
        Some(unknown) => Err(format!("its key `{}` is unknown", unknown.key)),
        None => Ok(()),
    }
}

fn filters(node: &Node) -> Exact<Vec<String>> {
    let is_parsed = node.at("filter.where_filters").is_some();
    let all = node.list(if is_parsed { "filter.where_filters" } else { "filter" }).iter();
    let templates = all.map(|filter| filter.text().or(filter.word("where_sql_template")).map(str::to_owned));
    templates.collect::<Option<_>>().ok_or_else(|| "its filter is not text; put it in quotes".to_owned())
}

fn input(node: &Node) -> Exact<Input> {
    known_keys(node)?;
    let name = node.text().map_or_else(|| node.required("name"), Ok)?.to_owned();
    if let Some(key) = ["offset_window", "offset_to_grain"].iter().find(|key| node.at(key).is_some()) {
        return Err(format!("it takes `{name}` with an `{key}`"));
    }
    Ok(Input { name, alias: node.owned("alias"), filters: filters(node)? })
}

fn aggregated(node: &Node, parameters: &Node, model: Option<&str>) -> Exact<Aggregated> {
    let (mut aggregated, options) = match parameters.at("measure") {
        Some(measure) => (Aggregated { measure: input(measure)?, ..Aggregated::default() }, measure),
        None => {
            let how = parameters.at("metric_aggregation_params").unwrap_or(parameters);
            let model = how.word("semantic_model").or(model).ok_or("it has no `measure`")?;
            let measure = semantic::measure(about(node), parameters.word("expr"), how);
            let own = Some(Box::new((model.to_owned(), measure)));
            (Aggregated { own, ..Aggregated::default() }, parameters)
        }
    };
    let fill = options.word("fill_nulls_with").map(str::parse).transpose();
    aggregated.fill = fill.map_err(|_| "its `fill_nulls_with` is not a whole number")?;
    aggregated.joins_time_spine = options.is_set("join_to_timespine");
    Ok(aggregated)
}

fn cumulative(node: &Node, parameters: &Node) -> Exact<Formula> {
    parameters.at("cumulative_type_params").map(known_keys).transpose()?;
    let setting = |key: &str| parameters.at(&format!("cumulative_type_params.{key}")).or(parameters.at(key));
    let keyword = |key: &str| setting(key).and_then(Node::text).map(str::to_lowercase);
    let of = match setting("metric").or(setting("input_metric")) {
        Some(metric) if parameters.at("measure").is_none() => Accumulated::Metric(input(metric)?),
        _ => Accumulated::Measure(Box::new(aggregated(node, parameters, None)?)),
    };
    let days = match (setting("window"), keyword("grain_to_date")) {
        (None, None) => Cumulative::All,
        (None, Some(grain)) => Cumulative::ToDate(span(&grain)?),
        (Some(written), None) => window(written)?,
        (Some(_), Some(_)) => return Err("it has both `window` and `grain_to_date`".to_owned()),
    };
    let day = match keyword("period_agg").as_deref() {
        None | Some("first") => OverTime::First,
        Some("last") => OverTime::Last,
        Some("average") => OverTime::Average,
        Some(other) => return Err(format!("the `period_agg` `{other}` is unknown")),
    };
    Ok(Formula::Cumulative(of, days, day))
}

fn window(node: &Node) -> Exact<Cumulative> {
    let parts = node.text().and_then(|text| text.trim().split_once(' '));
    let (count, grain) = parts.or(node.word("count").zip(node.word("granularity"))).unwrap_or_default();
    let count = count.parse().map_err(|_| "its `window` is not a length such as `7 days`")?;
    Ok(Cumulative::Window(count, span(grain.trim().to_lowercase().trim_end_matches('s'))?))
}

fn span(grain: &str) -> Exact<Span> {
    serde_json::from_value(grain.into()).map_err(|_| format!("it counts time by the `{grain}`"))
}
