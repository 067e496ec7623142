//! Says in plain English what a whole plan computes.

use itertools::Itertools;
use quern_core::wording::as_text;
use quern_core::words::{split_identifier, value_key};
use serde_json::Value as Json;

use super::operator::Lookup;
use super::operators::{Compare, Expr, Filter, Op};
use super::wording::{Wording, listed};
use super::{Order, Page, Plan};
use crate::schema::{ColumnId, Schema};

const PLACES: [&str; 8] = ["city", "town", "county", "state", "region", "district", "country", "continent"];

/// A noun phrase, such as "the average rating of reviews where the shop's city is Leeds".
pub fn restate(plan: &Plan, schema: &Schema) -> String {
    match schema.find_table(&plan.from) {
        Ok(anchor) => Wording::new(Lookup { schema, anchor }, plan).sentence(),
        Err(_) => format!("the {}", plan.from),
    }
}

impl Wording<'_> {
    pub(super) fn sentence(self) -> String {
        let plan = self.plan;
        let (measures, plain): (Vec<_>, Vec<_>) = plan.select.iter().partition(|term| term.is_measure());
        let is_ranked = plan.limit.is_some() && !plan.order_by.is_empty();
        let mut text = if !measures.is_empty() && (plain.is_empty() || !is_ranked) {
            let measured = listed(measures.iter().map(|term| self.measure(term)), "and");
            format!("the {}{}", self.overall(measured), self.groups(&plain))
        } else if plan.select.is_empty() {
            format!("the {}", self.tables(self.lookup.anchor))
        } else {
            self.list()
        };
        let untold =
            plan.filters.iter().chain(&plan.having).filter(|filter| self.measure_named(filter).is_none());
        let places = untold.clone().filter_map(|filter| self.place(filter)).join(", ");
        let conditions =
            self.conditions(untold.clone().filter(|filter| self.place(filter).is_none()), " and ");
        text += &clause(" in ", places);
        text += &clause(" where ", conditions);
        text += &self.ranking(untold.count() > 0);
        if let Some(Page { offset, rows }) = plan.page {
            text += &format!(", {rows} of them after the first {offset}");
        }
        if plan.keep_empty {
            text += ", counting those with none";
        }
        text + &clause(", linked by ", plan.via.join(" and "))
    }

    /// A measure's words, with those for what the plan makes of it over the groups.
    pub(crate) fn overall(self, measure: String) -> String {
        let word = self.plan.overall.map(|overall| overall.forms().2);
        word.into_iter().chain([measure.as_str()]).join(" ")
    }

    /// The value of a filter that reads well as "in Leeds", and that no other column of places holds.
    fn place(self, filter: &Filter) -> Option<String> {
        let Filter::Compare(Compare { term, op: Op::Eq, values }) = filter else { return None };
        let schema = self.lookup.schema;
        let is_place = |id: &ColumnId| {
            let words = split_identifier(&schema.column(*id).name());
            words.last().is_some_and(|word| PLACES.contains(&word.as_str()))
        };
        let id = self.lookup.column(term).filter(|id| is_place(id) && id.table == self.lookup.anchor)?;
        let others = schema.columns_of(id.table).filter(|other| *other != id && is_place(other));
        let keys = values.iter().map(|value| value_key(&as_text(value)));
        let is_shared = others
            .cartesian_product(keys)
            .any(|(other, key)| schema.column(other).spellings(&key).next().is_some());
        (!is_shared && !values.is_empty() && values.iter().all(Json::is_string))
            .then(|| listed(values.iter().map(|value| as_text(value).trim().to_owned()).unique(), "or"))
    }

    fn list(self) -> String {
        let plan = self.plan;
        let owner = self.lookup.column(&plan.select[0]).map_or(self.lookup.anchor, |id| id.table);
        let shown = listed(plan.select.iter().map(|term| self.term_of(Some(owner), term)), "and");
        let is_by_row = !plan.is_aggregated() || !plan.group_by.is_empty();
        match plan.limit {
            None if plan.distinct || !is_by_row => format!("the distinct {shown}"),
            _ if plan.distinct || !is_by_row => format!("the {shown}"),
            Some(1) => format!("the {shown} of the {}", self.table(owner)),
            _ => format!("the {shown} of the {}", self.tables(owner)),
        }
    }

    fn groups(self, plain: &[&Expr]) -> String {
        let grouped = self.plan.group_by.iter().filter_map(|term| self.lookup.column(term));
        let entities = grouped.filter(|id| self.lookup.schema.key(id.table).contains(id)).collect_vec();
        let keys = self.plan.group_by.iter().chain(plain.iter().copied()).map(|term| {
            match self.lookup.column(term) {
                Some(id) if entities.iter().any(|key| key.table == id.table) => self.table(id.table),
                _ => self.term(term),
            }
        });
        clause(" for each ", listed(keys.unique(), "and"))
    }

    fn ranking(self, follows_condition: bool) -> String {
        let plan = self.plan;
        let end = |order: &Order| {
            format!("{} {}", if order.descending { "highest" } else { "lowest" }, self.term(&order.term))
        };
        match (plan.order_by.first(), plan.limit) {
            (None, Some(limit)) => format!(", any {limit} of them"),
            (_, None) => {
                clause(", ", plan.order_by.iter().map(|order| end(order) + " first").join(", then "))
            }
            (Some(first), Some(limit)) => {
                let comma = if follows_condition || !plan.having.is_empty() { "," } else { "" };
                let count = if limit == 1 { String::new() } else { format!("{limit} ") };
                let within = listed(plan.limit_per.iter().map(|term| self.term(term)), "and");
                format!("{comma} with the {count}{}{}", end(first), clause(" in each ", within))
            }
        }
    }

    /// An aggregate with the rows that it reads.
    fn measure(self, term: &Expr) -> String {
        match self.lookup.column(term) {
            Some(id) if !term.is_quotient() && self.lookup.schema.tables[id.table].measures.is_none() => {
                let is_whole = self.plan.group_by.is_empty() && self.plan.select.len() == 1;
                let of = if is_whole { self.lookup.anchor } else { id.table };
                format!("{} of {}", self.term_of(Some(id.table), term), self.tables(of))
            }
            _ => self.term(term),
        }
    }
}

fn clause(opening: &str, text: String) -> String {
    if text.is_empty() { text } else { format!("{opening}{text}") }
}
