//! Holding a model's plan to the question's own words before it is run.

use itertools::Itertools;
use quern_core::wording::as_text;
use quern_core::{Error, ErrorCode, Result};
use quern_dataset::Dataset;
use quern_dataset::knowledge::words;
use quern_plan::{Aggregate, All, Any, Compare, Expr, Filter, Has, Not, Op, Plan, Versus};
use quern_planner::Signal;

use super::mentions::Mentions;
use super::menu::{is_choice, not_a_plan};
use super::offers::COMPARISONS;
use super::outline::ShownSchema;

const SHORTEST_PART: usize = 4;

struct Vetted<'a> {
    plan: &'a Plan,
    dataset: &'a Dataset,
    outline: &'a ShownSchema,
    mentions: &'a Mentions,
    /// Every condition, nested ones too.
    conditions: Vec<&'a Filter>,
    /// For each table, column and definition in the plan, the names that it goes by.
    parts: Vec<Vec<&'a str>>,
}

/// A fault that the model may mend is an invalid request; one that it cannot is not understood.
pub(super) fn vet(plan: &Plan, dataset: &Dataset, outline: &ShownSchema, mentions: &Mentions) -> Result<()> {
    let mut conditions = Vec::new();
    plan.filters.iter().chain(&plan.having).for_each(|filter| flatten(filter, &mut conditions));
    let parts = plan.names().into_iter().unique().map(|name| names_of(name, dataset, outline)).collect();
    let vetted = Vetted { plan, dataset, outline, mentions, conditions, parts };
    let left_out = [vetted.words_left_out(), vetted.signals_left_out()].concat();
    if !left_out.is_empty() {
        return Err(not_a_plan(format!("the plan leaves out {}", left_out.join(", "))));
    }
    if plan.limit.is_some() && plan.order_by.is_empty() && !plan.select.iter().all(Expr::is_measure) {
        return Err(not_a_plan("the plan has a limit but no order"));
    }
    vetted.explains_unknown_words()
}

fn flatten<'a>(filter: &'a Filter, all: &mut Vec<&'a Filter>) {
    all.push(filter);
    match filter {
        Filter::Any(Any(parts)) | Filter::All(All(parts)) | Filter::Has(Has { filters: parts, .. }) => {
            parts.iter().for_each(|part| flatten(part, all))
        }
        Filter::Not(Not(inner)) => flatten(inner, all),
        _ => {}
    }
}

fn names_of<'a>(name: &'a str, dataset: &'a Dataset, outline: &'a ShownSchema) -> Vec<&'a str> {
    if let Some((_, column)) = outline.columns().find(|(_, column)| column.name.to_string() == name) {
        return column.names().collect();
    }
    let table = outline.tables.iter().map(|shown| &shown.table).find(|table| table.name.to_string() == name);
    let defined = dataset.terms().get(name).or_else(|| dataset.metrics().get(name));
    let synonyms = table.map(|table| &table.synonyms).or(defined.map(|defined| &defined.synonyms));
    std::iter::once(table.map_or(name, |table| &table.name.table))
        .chain(synonyms.into_iter().flatten().map(String::as_str))
        .collect()
}

impl Vetted<'_> {
    fn compares_with(&self, text: &str) -> bool {
        self.conditions.iter().any(|condition| matches!(condition, Filter::Compare(Compare { values, .. }) if values.iter().any(|value| as_text(value) == text)))
    }

    fn covers(&self, phrase: &str) -> bool {
        let names = self.parts.iter().flatten().copied().chain(self.plan.names());
        let planned: Vec<String> = names.flat_map(words::stems).collect();
        // A name may be several words run together.
        let is_in = |word: &String, name: &String| {
            name == word || (word.len() >= SHORTEST_PART && name.contains(word))
        };
        words::keywords(phrase).iter().all(|word| planned.iter().any(|name| is_in(word, name)))
    }

    fn words_left_out(&self) -> Vec<String> {
        let Self { plan, dataset, outline, mentions, .. } = *self;
        let by_words = mentions.values.iter().into_group_map_by(|found| &found.words);
        let values = by_words.iter().filter(|(words, found)| {
            !self.covers(words) && !found.iter().any(|found| self.compares_with(&found.value))
        });
        let figures = mentions
            .figures
            .iter()
            .filter(|figure| figure.as_u64().is_none_or(|count| Some(count) != plan.limit));
        let literals = figures
            .map(as_text)
            .chain(mentions.quotes.iter().cloned())
            .filter(|text| !self.compares_with(text));
        let defined = dataset
            .terms()
            .keys()
            .chain(dataset.metrics().keys())
            .filter(|name| !plan.names().contains(&name.as_str()));
        let columns =
            outline.columns().map(|(_, column)| &column.name.column).filter(|_| !plan.select.is_empty());
        let tables = outline.tables.iter().map(|shown| &shown.table.name.table);
        let named = defined
            .chain(columns.chain(tables).filter(|name| !self.covers(name)))
            .filter(|name| mentions.has_phrase(name));
        let left_out = values.map(|(words, _)| *words).chain(named).cloned().chain(literals);
        left_out.sorted().dedup().map(|words| format!("\"{words}\"")).collect()
    }

    fn signals_left_out(&self) -> Vec<String> {
        let plan = self.plan;
        let mut terms: Vec<&Expr> = plan.terms().collect();
        for condition in &self.conditions {
            terms.extend(condition.terms());
            if let Filter::Versus(Versus { plan, .. }) = condition {
                terms.extend(&plan.select);
            }
        }
        let has = |wanted: &[Aggregate]| {
            terms.iter().any(|term| {
                term.metric().is_some()
                    || term.aggregate().is_some_and(|aggregate| wanted.contains(&aggregate))
            })
        };
        let compares = |wanted: Op| {
            self.conditions.iter().any(|condition| matches!(condition, Filter::Compare(Compare { op, .. }) | Filter::Versus(Versus { op, .. }) if *op == wanted))
        };
        let is_number = |term: &&Expr| {
            self.outline.columns().any(|(_, column)| {
                column.data_type.is_numeric()
                    && term.column() == Some(&column.name.to_string())
                    && column.names().any(|name| self.mentions.touches(name))
            })
        };
        let counts = has(&[Aggregate::Count, Aggregate::CountDistinct]);
        let called_for = COMPARISONS[..4].iter().filter(|(.., signal)| self.mentions.calls_for(*signal));
        let is_compared = called_for.clone().any(|(_, op, _)| compares(*op));
        let met = [
            // "The number of seats" may be a column.
            (Signal::Count, "the count", counts || terms.iter().any(is_number)),
            (Signal::Sum, "the total", counts || has(&[Aggregate::Sum])),
            (Signal::Average, "the average", has(&[Aggregate::Avg])),
            (Signal::Median, "the median", has(&[Aggregate::Median])),
            (
                Signal::Extreme,
                "the highest or lowest",
                has(&[Aggregate::Min, Aggregate::Max])
                    || (!plan.order_by.is_empty()
                        && (plan.limit.is_some() || self.mentions.calls_for(Signal::Order))),
            ),
            (Signal::Each, "the groups", plan.select.is_empty() || !plan.select.iter().all(Expr::is_measure)),
            (Signal::Order, "the order", !plan.order_by.is_empty()),
            (
                Signal::Negation,
                "the negation",
                compares(Op::Ne)
                    || self.conditions.iter().any(|condition| matches!(condition, Filter::Not(_))),
            ),
            (Signal::Either, "the \"or\"", self.conditions.iter().any(|condition| is_choice(condition))),
        ];
        let met =
            met.into_iter().chain(called_for.map(|(.., signal)| (*signal, "the comparison", is_compared)));
        // A signal's word may be part of a name, as in `average_speed`.
        let in_names = |signal| self.parts.iter().any(|names| self.mentions.is_in_name(signal, names[0]));
        met.filter(|(signal, _, is_met)| self.mentions.calls_for(*signal) && !is_met && !in_names(*signal))
            .map(|(_, what, _)| what.to_owned())
            .dedup()
            .collect()
    }

    /// The model may read an unknown word as something of the schema. It may not pass over one.
    fn explains_unknown_words(&self) -> Result<()> {
        let is_found = |word: &&String| {
            self.mentions.values.iter().any(|found| found.words == **word) || self.compares_with(word)
        };
        let unknown: Vec<&String> =
            self.mentions.unknown_words.iter().filter(|word| !is_found(word) && !self.covers(word)).collect();
        // A column that was found by its value needs no word of its own.
        let by_value = |column: &&str| self.mentions.values.iter().any(|found| found.column == *column);
        let filtered = self.conditions.iter().flat_map(|condition| condition.terms());
        let filtered: Vec<&str> = filtered.filter_map(|term| term.column()).filter(by_value).collect();
        let chosen = self
            .plan
            .names()
            .into_iter()
            .unique()
            .zip(&self.parts)
            .filter(|(name, _)| !filtered.contains(name));
        let unnamed =
            chosen.filter(|(_, names)| !names.iter().any(|name| self.mentions.touches(name))).count();
        if unknown.len() <= unnamed {
            return Ok(());
        }
        let unknown = unknown.iter().map(|word| format!("\"{word}\"")).join(", ");
        Err(Error::new(ErrorCode::NotUnderstood, format!("nothing in its plan stands for {unknown}")))
    }
}
