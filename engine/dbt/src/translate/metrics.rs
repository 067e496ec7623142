//! Turns metrics into definitions, handing each filter down to the measures beneath it.

use itertools::Itertools;
use quern_config::DatasetSettings;
use quern_config::datasets::Definition;
use quern_core::names::quote_identifier;

use super::Added;
use super::measures::Measures;
use super::words::{is_same_name, synonyms};
use crate::project::{Accumulated, Exact, Formula, Input, Metric, Project};
use crate::sql::Dialect;

const DEEPEST: usize = 32;
/// Counts each use, since a few metrics that share their inputs can stand for millions.
const MOST_INPUTS: usize = 500;

pub(super) fn add(project: &Project, dialect: Dialect, dataset: &mut DatasetSettings, added: &mut Added) {
    let own = dataset.clone();
    let measures = Measures { project, dataset: &own, dialect };
    for (name, metric) in project.metrics.iter().filter(|(name, _)| declared(&own, name).is_none()) {
        let mut writer = Writer { measures: &measures, open: Vec::new(), inputs: 0, parts: Vec::new() };
        let (about, what) = (&metric.about, format!("the metric `{name}`"));
        match writer.define(metric, name, &[]) {
            Ok(mut definition) => {
                definition.description = about.description.clone().or(definition.description);
                definition.synonyms = synonyms(name, &about.label);
                for (name, definition) in [(name.clone(), definition)].into_iter().chain(writer.parts) {
                    added.places.push(("metrics", name.clone(), about.position.clone()));
                    dataset.metrics.insert(name, definition);
                }
                if joins_time_spine(metric) {
                    let what = format!("`join_to_timespine` of {what}");
                    added.leave_out(
                        about,
                        &what,
                        "a period with no rows gets no row",
                        "its other figures are dbt's",
                    );
                }
            }
            Err(why) => {
                let hint = "change it in dbt, or declare a metric of this name under the dataset's `metrics`";
                added.leave_out(about, &what, &why, hint);
            }
        }
    }
}

/// The dataset's own metric that takes the place of this one.
fn declared<'a>(dataset: &'a DatasetSettings, name: &str) -> Option<&'a String> {
    dataset.metrics.keys().find(|own| is_same_name(own, name))
}

fn joins_time_spine(metric: &Metric) -> bool {
    match &metric.formula {
        Ok(Formula::Simple(used)) => used.joins_time_spine,
        Ok(Formula::Cumulative(Accumulated::Measure(used), ..)) => used.joins_time_spine,
        _ => false,
    }
}

struct Writer<'a> {
    measures: &'a Measures<'a>,
    /// The metrics on the way to the one at hand.
    open: Vec<&'a str>,
    inputs: usize,
    /// Filtered inputs that need a metric of their own, since they differ from the others in table or date.
    parts: Vec<(String, Definition)>,
}

impl<'a> Writer<'a> {
    /// `called` starts the names of its parts.
    fn define(&mut self, metric: &'a Metric, called: &str, outer: &[String]) -> Exact<Definition> {
        let name = metric.about.name.as_str();
        self.inputs += 1;
        if self.open.contains(&name) {
            return Err(format!("that is a circle: {} -> {name}", self.open.join(" -> ")));
        } else if self.open.len() >= DEEPEST || self.inputs > MOST_INPUTS {
            return Err(format!("that is more than {MOST_INPUTS} inputs or {DEEPEST} levels of them"));
        }
        self.open.push(name);
        let filters = [&metric.filters, outer].concat();
        let definition = match metric.formula.as_ref().map_err(String::clone)? {
            Formula::Simple(used) => self.measures.define(used, &filters, false)?,
            Formula::Cumulative(of, days, day) => {
                let each_day = self.accumulated(of, &filters)?;
                Definition { cumulative: Some(*days), over_time: Some(*day), ..each_day }
            }
            Formula::Ratio(above, below) => {
                let (sql, whole) = self.operands(&[above, below], called, &filters)?;
                Definition { sql: sql.join(" / "), ..whole }
            }
            Formula::Derived(expr, inputs) => {
                let (sql, whole) = self.operands(&inputs.iter().collect_vec(), called, &filters)?;
                let sql = self.measures.dialect.rewrite(expr, |name| {
                    let named = |it: &Input| it.alias.as_ref().unwrap_or(&it.name).eq_ignore_ascii_case(name);
                    let place = inputs.iter().positions(named).exactly_one();
                    Ok(sql[place.map_err(|_| format!("`{name}` is not exactly one of its inputs"))?].clone())
                })?;
                Definition { sql, ..whole }
            }
        };
        self.open.pop();
        Ok(definition)
    }

    fn metric(&self, name: &str) -> Exact<&'a Metric> {
        if declared(self.measures.dataset, name).is_some() {
            return Err(format!("it filters or accumulates `{name}`, which the dataset declares itself"));
        }
        let found = self.measures.project.metrics.get(name);
        found.ok_or_else(|| format!("it rests on `{name}`, which is no enabled metric of the project"))
    }

    fn accumulated(&self, of: &'a Accumulated, filters: &[String]) -> Exact<Definition> {
        let input = match of {
            Accumulated::Measure(used) => return self.measures.define(used, filters, true),
            Accumulated::Metric(input) => input,
        };
        let metric = self.metric(&input.name)?;
        let definition = match &metric.formula {
            Ok(Formula::Simple(used)) => {
                self.measures.define(used, &[&metric.filters, &input.filters, filters].concat(), true)
            }
            Ok(_) => Err("only a simple metric can be accumulated".to_owned()),
            Err(why) => Err(why.clone()),
        };
        definition.map_err(|why| format!("it rests on `{}`: {why}", input.name))
    }

    /// The SQL for each input, and a definition with the table and date that this SQL needs.
    fn operands(
        &mut self,
        inputs: &[&Input],
        called: &str,
        filters: &[String],
    ) -> Exact<(Vec<String>, Definition)> {
        let mut operands = Vec::new();
        for (place, input) in inputs.iter().enumerate() {
            let filters = [&input.filters, filters].concat();
            let own = declared(self.measures.dataset, &input.name).filter(|_| filters.is_empty());
            let mut name = format!("{called}__{}", input.alias.as_ref().unwrap_or(&input.name));
            if inputs[..place].iter().any(|other| other.name == input.name && other.alias == input.alias) {
                name = format!("{name}_{}", place + 1);
            }
            let known_parts = self.parts.len();
            let definition = match own {
                Some(_) => Definition::default(),
                None => (self.define(self.metric(&input.name)?, &name, &filters))
                    .map_err(|why| format!("it rests on `{}`: {why}", input.name))?,
            };
            if filters.is_empty() {
                // It is there under its own name, with its own parts.
                self.parts.truncate(known_parts);
                name.clone_from(own.unwrap_or(&input.name));
            }
            operands.push((name, definition, !filters.is_empty()));
        }

        let mut rows = operands.iter().map(|(_, it, _)| (it.table.clone(), it.date.clone(), it.over_time));
        if let Ok((table @ Some(_), date, None)) = rows.all_equal_value()
            && operands.iter().any(|(_, _, is_filtered)| *is_filtered)
        {
            let sql = operands.iter().map(|(_, definition, _)| format!("({})", definition.sql)).collect();
            return Ok((sql, Definition { table, date, ..Definition::default() }));
        }
        let sql = operands.iter().map(|(name, ..)| quote_identifier(name)).collect();
        let filtered = operands.into_iter().filter(|(_, _, is_filtered)| *is_filtered);
        self.parts.extend(filtered.map(|(name, part, _)| (name, Definition { description: None, ..part })));
        Ok((sql, Definition::default()))
    }
}
