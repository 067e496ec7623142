//! Turns a filter into SQL over the rows of one semantic model and the tables that they lead to.

use quern_config::datasets::LinkSettings;

use super::links::{count_routes, end, is_same_table, leads};
use crate::jinja::{CALL_MARK, DATE_PART_MARK, Jinja};
use crate::project::{Element, Exact, SemanticModel};
use crate::sql::{Dialect, column_in, column_name};

const GRAINS: [&str; 10] =
    ["microsecond", "millisecond", "second", "minute", "hour", "day", "week", "month", "quarter", "year"];
/// As in MetricFlow.
const MOST_JOINS: usize = 2;

pub(super) struct Scope<'a> {
    pub models: &'a [SemanticModel],
    pub links: &'a [LinkSettings],
    pub dialect: Dialect,
    pub model: &'a SemanticModel,
    /// What `metric_time` means.
    pub time: &'a Element,
    pub is_cumulative: bool,
}

/// An element, and each entity on the way to it with the model that it leads to.
type Found<'a> = (&'a Element, Vec<(&'a Element, &'a SemanticModel)>);

impl<'a> Scope<'a> {
    pub(super) fn condition(&self, template: &str) -> Exact<String> {
        let sql = Jinja::for_filters().render(template).and_then(|rendered| {
            self.dialect.rewrite(&rendered, |name| match name.strip_prefix(CALL_MARK) {
                Some(name) => self.value(name),
                None => Err(format!("`{name}` stands outside `Dimension`, `TimeDimension` and `Entity`")),
            })
        });
        let sql = sql.and_then(|sql| match sql.contains(&format!("\"{CALL_MARK}")) {
            true => Err("a call stands inside quotes".to_owned()),
            false => Ok(sql),
        });
        sql.map_err(|why| format!("in a filter, {why}"))
    }

    fn value(&self, name: &str) -> Exact<String> {
        let mut parts: Vec<&str> = name.split("__").collect();
        let date_part = parts.pop_if(|last| last.starts_with(DATE_PART_MARK));
        let grain = parts.pop_if(|last| GRAINS.contains(last));
        let (element, table) = match parts.as_slice() {
            ["metric_time"] => (self.time, self.model.table.as_str()),
            [path @ .., last] if path.len() <= MOST_JOINS => self.reach(name, path, last)?,
            _ => return Err(format!("`{name}` is not within {MOST_JOINS} joins")),
        };
        if self.is_cumulative && std::ptr::eq(element, self.time) {
            return Err(format!("`{name}` chooses among the days of a cumulative metric"));
        }
        let sql = self.dialect.on_table(&element.expr, table)?;
        match (date_part.map(|part| &part[DATE_PART_MARK.len()..]), grain) {
            (None, None) if element.kind != "time" && column_in(&element.expr).is_some() => Ok(sql),
            (None, None) if element.kind != "time" => Ok(format!("({sql})")),
            _ if element.kind != "time" => Err(format!("`{}` is not a time", element.about.name)),
            (None, _) => match grain.or(element.grain.as_deref()).filter(|grain| GRAINS.contains(grain)) {
                Some(grain) => Ok(format!("date_trunc('{grain}', {sql})")),
                None => Err(format!("`{}` has no granularity that Quern knows", element.about.name)),
            },
            (Some("dow"), None | Some("day")) => Ok(format!("date_part('isodow', {sql})")),
            (Some(part @ ("year" | "quarter" | "month" | "day" | "doy")), None | Some("day")) => {
                Ok(format!("date_part('{part}', {sql})"))
            }
            (Some(part), _) => Err(format!("the date part `{part}` is unknown at this grain")),
        }
    }

    /// SQL names only the table, so the way that dbt names must be the one that Quern will take.
    fn reach(&self, name: &str, path: &[&str], last: &str) -> Exact<(&'a Element, &'a str)> {
        let (element, steps) = match self.find(self.model, path, last).as_slice() {
            [only] => only.clone(),
            [] => return Err(format!("`{name}` is nothing that `{}` leads to", self.model.about.name)),
            _ => return Err(format!("`{name}` is in several semantic models")),
        };
        let mut here = self.model;
        for (entity, next) in &steps {
            let (table, column) = end(here, entity)?;
            if !self.links.iter().any(|link| leads(link, &column_name(&table, &column), &next.table)) {
                return Err(format!("no link leads from `{}` to `{}`", here.about.name, next.about.name));
            }
            here = next;
        }
        let (from, to) = (&self.model.table, &here.table);
        if !steps.is_empty()
            && (is_same_table(from, to) || count_routes(self.links, from, to, steps.len()) > 1)
        {
            return Err(format!("`{name}` takes one of several ways from {from} to {to}"));
        }
        Ok((element, to))
    }

    fn find(&self, model: &'a SemanticModel, path: &[&str], last: &str) -> Vec<Found<'a>> {
        let within = |model: &'a SemanticModel| model.dimension(last).or(model.entity(last));
        let [first, rest @ ..] = path else {
            return Vec::from_iter(model.entity(last).map(|entity| (entity, Vec::new())));
        };
        let is_own = model.entity(first).is_some_and(|entity| entity.kind != "foreign")
            || model.primary_entity.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(first));
        if let Some(element) = within(model).filter(|_| is_own && rest.is_empty()) {
            return vec![(element, Vec::new())];
        }
        let Some(entity) = model.entity(first) else { return Vec::new() };
        let others =
            self.models.iter().filter(|next| !std::ptr::eq(*next, model) && next.key(first).is_some());
        let onward = others.flat_map(|next| {
            let found = match rest {
                [] => Vec::from_iter(within(next).map(|element| (element, Vec::new()))),
                _ => self.find(next, rest, last),
            };
            found.into_iter().map(move |(element, steps)| (element, [vec![(entity, next)], steps].concat()))
        });
        onward.collect()
    }
}
