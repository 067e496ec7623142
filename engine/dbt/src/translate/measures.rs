//! Turns a use of a measure into one aggregate.

use itertools::Itertools;
use quern_config::DatasetSettings;
use quern_config::datasets::Definition;

use super::filters::Scope;
use crate::project::{Aggregated, Aggregation, Exact, Measure, Project, SemanticModel};
use crate::sql::{Dialect, column_name, day_column_in};

pub(super) struct Measures<'a> {
    pub project: &'a Project,
    pub dataset: &'a DatasetSettings,
    pub dialect: Dialect,
}

impl<'a> Measures<'a> {
    pub(super) fn define(
        &self,
        used: &'a Aggregated,
        filters: &[String],
        is_cumulative: bool,
    ) -> Exact<Definition> {
        let (model, measure) = self.find(used)?;
        let name = measure.time_dimension.as_ref().or(model.time_dimension.as_ref());
        let name = name.ok_or("it has no `agg_time_dimension`")?;
        let time = model
            .dimension(name)
            .ok_or_else(|| format!("`{}` has no dimension `{name}`", model.about.name))?;
        let date =
            day_column_in(&time.expr).ok_or_else(|| format!("its time dimension `{name}` is computed"))?;

        let (models, links, dialect) = (&self.project.models, &self.dataset.links, self.dialect);
        let scope = Scope { models, links, dialect, model, time, is_cumulative };
        let filters = used.measure.filters.iter().chain(filters).filter(|filter| !filter.trim().is_empty());
        let conditions: Vec<String> = filters.unique().map(|filter| scope.condition(filter)).try_collect()?;

        let over_time = match measure.non_additive.clone()? {
            None => None,
            Some(_) if is_cumulative => {
                return Err("it accumulates a measure that is not additive".to_owned());
            }
            Some(_) if !conditions.is_empty() => {
                return Err("its filter changes which date its `non_additive_dimension` picks".to_owned());
            }
            Some((across, end)) if across.eq_ignore_ascii_case(name) => Some(end),
            Some((across, _)) => {
                return Err(format!("it is dated by `{name}`, and not additive across `{across}`"));
            }
        };
        let grain = time.grain.as_deref().unwrap_or("day");
        if (is_cumulative || over_time.is_some()) && grain != "day" {
            return Err(format!("it picks among dates, and `{name}` counts time by the `{grain}`"));
        }

        let mut sql =
            aggregate(measure.aggregation.clone()?, &dialect.on_table(&measure.expr, &model.table)?);
        match conditions.as_slice() {
            [] => {}
            [only] => sql = format!("{sql} FILTER (WHERE {only})"),
            all => sql = format!("{sql} FILTER (WHERE ({}))", all.join(") AND (")),
        }
        Ok(Definition {
            description: measure.about.description.clone(),
            table: Some(model.table.clone()),
            date: Some(column_name(&model.table, &date)),
            over_time,
            ..Definition::of_sql(
                used.fill.map_or_else(|| sql.clone(), |fill| format!("coalesce({sql}, {fill})")),
            )
        })
    }

    fn find(&self, used: &'a Aggregated) -> Exact<(&'a SemanticModel, &'a Measure)> {
        let mut models = self.project.models.iter();
        if let Some((name, measure)) = used.own.as_deref() {
            let model = models.find(|model| model.about.name == *name);
            return Ok((model.ok_or_else(|| format!("it rests on the semantic model `{name}`"))?, measure));
        }
        let name = &used.measure.name;
        let all = models.flat_map(|model| model.measures.iter().map(move |measure| (model, measure)));
        match all.filter(|(_, measure)| measure.about.name.eq_ignore_ascii_case(name)).at_most_one() {
            Ok(found) => {
                found.ok_or_else(|| format!("no semantic model that was read has the measure `{name}`"))
            }
            Err(_) => Err(format!("several measures are called `{name}`")),
        }
    }
}

fn aggregate(aggregation: Aggregation, value: &str) -> String {
    match aggregation {
        Aggregation::Plain(function) => format!("{function}({value})"),
        // MetricFlow counts by adding up, so a count of no rows is null.
        Aggregation::Count if value == "1" => "sum(1)".to_owned(),
        Aggregation::Count => format!("sum(CASE WHEN ({value}) IS NOT NULL THEN 1 ELSE 0 END)"),
        Aggregation::SumBoolean => format!("sum(CASE WHEN {value} THEN 1 ELSE 0 END)"),
        Aggregation::CountDistinct => format!("count(DISTINCT {value})"),
        Aggregation::Percentile { fraction, is_discrete: true } => {
            format!("quantile_disc({value}, {fraction})")
        }
        // On decimals, DuckDB would round to the column's own places.
        Aggregation::Percentile { fraction, .. } => {
            format!("quantile_cont(CAST({value} AS DOUBLE), {fraction})")
        }
    }
}
