//! Conditions as what follows a noun: "whose price is above 5", "with a book whose genre is poetry".
//!
//! Several conditions on a linked row go in brackets, so that a bare "and" always returns to the first noun.

use itertools::Itertools;

use super::english::{opened, with_article};
use super::names::Number;
use super::{Style, Wording};
use crate::routes::{Hop, Route};
use crate::tree::operator::Lookup;
use crate::tree::operators::{Filter, Has, Not};

impl Wording<'_> {
    /// The conditions on the noun of a sentence. It must be linked to a row of `required`.
    pub(super) fn conditions(self, filters: &[&Filter], required: Option<usize>) -> String {
        match (filters, &self.clauses(filters, required)[..]) {
            ([only @ Filter::Any(_)], [_]) if self.is_near(only) => only.operator().words(self),
            (_, clauses) => clauses.join(" and "),
        }
    }

    /// The conditions on a noun inside a sentence, after a space.
    pub(crate) fn narrowing(self, filters: &[Filter]) -> String {
        let untold = filters.iter().filter(|filter| self.measure_named(filter).is_none()).collect_vec();
        opened(" ", &bracketed(&self.in_style(Style::Prose).clauses(&untold, None)))
    }

    /// A condition inside `any`, `all` or `not`. Each looks for linked rows of its own.
    pub(crate) fn part(self, filter: &Filter) -> String {
        match filter {
            Filter::Any(_) | Filter::Not(_) => self.clause(filter),
            Filter::All(_) if self.spans(filter).is_some() => self.clause(filter),
            _ => bracketed(&self.clauses(&[filter], None)),
        }
    }

    /// Whether a row of the subject has one value for what a condition tests.
    pub(crate) fn is_near(self, filter: &Filter) -> bool {
        self.fork_to(filter).is_none()
    }

    pub(crate) fn has(self, Has { table, filters }: &Has, is_denied: bool) -> String {
        let Lookup { schema, anchor, .. } = self.lookup;
        let table = schema.find_table(table).unwrap_or(anchor);
        let (inner, filters) = (
            Self { lookup: Lookup::new(schema, table), subject: table, ..self },
            filters.iter().collect_vec(),
        );
        match self.about(anchor).path(table).first() {
            Some(&first) => {
                let clauses = inner.about(first.to).clauses(&filters, Some(table));
                self.linked(&self.path(anchor), first, is_denied, &clauses)
            }
            None if let Some((&last, before)) = self.path(anchor).split_last() => {
                self.linked(before, last, is_denied, &inner.clauses(&filters, None))
            }
            None => {
                let clauses = bracketed(&inner.clauses(&filters, None));
                let clauses = if clauses.is_empty() { "of any kind" } else { &clauses };
                format!("{}{clauses}", if is_denied { "other than those " } else { "" })
            }
        }
    }

    /// Conditions that lie beyond the same link to many rows hold of the same row there.
    fn clauses(self, filters: &[&Filter], required: Option<usize>) -> Vec<String> {
        let filters = filters.iter().flat_map(|filter| filter.conjuncts()).collect_vec();
        let (near, far): (Vec<&Filter>, Vec<_>) = filters.iter().partition(|filter| self.is_near(filter));
        let (linked, own): (Vec<_>, Vec<_>) =
            near.into_iter().partition(|filter| is_about_linked_rows(filter));
        let mut clauses = own.into_iter().map(|filter| self.clause(filter)).collect_vec();
        let required = required.filter(|table| {
            let path = self.path(*table);
            !filters.iter().any(|filter| self.path(self.home(filter)).starts_with(&path))
        });
        let required_fork = required.and_then(|table| self.fork(table));
        if let Some((&last, before)) = required.map(|table| self.path(table)).unwrap_or_default().split_last()
            && required_fork.is_none()
        {
            clauses.push(self.linked(before, last, false, &[]));
        }
        let forks = far.iter().filter_map(|filter| self.fork_to(filter)).chain(required_fork.clone());
        for fork in forks.unique().map(Some) {
            let Some((&last, before)) = fork.as_deref().and_then(<[Hop]>::split_last) else { continue };
            let beyond = far.iter().copied().filter(|filter| self.fork_to(filter) == fork).collect_vec();
            let inner = self.about(last.to).clauses(&beyond, required.filter(|_| required_fork == fork));
            clauses.push(self.linked(before, last, false, &inner));
        }
        // Whatever followed "with no book" would seem to be denied as well.
        let linked = linked.into_iter().sorted_by_key(|filter| matches!(filter, Filter::Not(_)));
        clauses.extend(linked.map(|filter| self.clause(filter)));
        clauses
    }

    fn clause(self, filter: &Filter) -> String {
        let words = filter.operator().words(self);
        if matches!(filter, Filter::Any(_) | Filter::All(_)) { format!("({words})") } else { words }
    }

    fn linked(self, before: &[Hop], hop: Hop, is_denied: bool, clauses: &[String]) -> String {
        let noun = self.lookup.schema.hop_noun(hop, Number::One);
        let noun = if is_denied { format!("no {noun}") } else { with_article(&noun) };
        let opening =
            if before.is_empty() { "with".to_owned() } else { format!("whose {} has", self.chain(before)) };
        format!("{opening} {noun}{}", opened(" ", &bracketed(clauses)))
    }

    /// The path to a table as far as its first link to many rows, if it has one.
    fn fork(self, table: usize) -> Option<Route> {
        let mut path = self.path(table);
        path.truncate(path.iter().position(|hop| self.is_to_many(*hop))? + 1);
        Some(path)
    }

    /// Parts that look for linked rows of their own start from the anchor, so they are said of it.
    fn fork_to(self, filter: &Filter) -> Option<Route> {
        let home = self.home(filter);
        let is_anchored = self.spans(filter).is_some() && home != self.subject;
        self.fork(home).or_else(|| Some(self.path(home)).filter(|path| is_anchored && !path.is_empty()))
    }

    /// The table on whose rows a condition is tested.
    pub(crate) fn home(self, filter: &Filter) -> usize {
        let Lookup { schema, anchor, .. } = self.lookup;
        match self.spans(filter) {
            Some(tables)
                if tables.contains(&self.subject) || schema.fixes(self.subject, &tables, self.leaning) =>
            {
                self.subject
            }
            Some(_) => anchor,
            None => schema
                .grain(&filter.operator().tables(self.lookup).unwrap_or_default())
                .unwrap_or(self.subject),
        }
    }

    /// The tables of a condition whose parts read several.
    fn spans(self, filter: &Filter) -> Option<Vec<usize>> {
        let tables = filter.operator().tables(self.lookup).ok()?;
        (tables.len() > 1 && !filter.operator().conditions().is_empty()).then_some(tables)
    }
}

fn is_about_linked_rows(filter: &Filter) -> bool {
    match filter {
        Filter::Not(Not(denied)) => is_about_linked_rows(denied),
        _ => matches!(filter, Filter::Has(_)),
    }
}

fn bracketed(clauses: &[String]) -> String {
    if clauses.len() > 1 { format!("({})", clauses.join(" and ")) } else { clauses.concat() }
}
