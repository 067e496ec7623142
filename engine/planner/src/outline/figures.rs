//! Metrics, and the other terms that have a value for a group of rows.

use itertools::Itertools;
use quern_core::words::split_identifier;
use quern_plan::{Aggregate, ColumnId, Definition, Expr, Fact, Metric, ValueKind};

use super::Outline;
use crate::language::Part;
use crate::phrase::Term;

impl Outline<'_> {
    /// None, where its SQL cannot be read.
    pub(crate) fn metric(&self, definition: &Definition) -> Option<Term> {
        let metric: Expr = Metric(definition.name.clone()).into();
        Some(Term::computed(self.schema.facts(&metric, 0).first()?.table, metric))
    }

    /// For each of a metric's names, which of its words are of this part.
    fn parts_of_names(&self, metric: &Definition, part: Part) -> Vec<Vec<bool>> {
        let is_part =
            |word: &String| self.languages.singulars(word).iter().any(|it| self.languages.is_part(it, part));
        let names = metric.synonyms.iter().chain([&metric.name]);
        names.map(|name| split_identifier(name).iter().map(is_part).collect()).collect()
    }

    fn is_budget(&self, metric: &Definition) -> bool {
        self.parts_of_names(metric, Part::Benchmark).concat().contains(&true)
    }

    /// The metrics that are called revenue or the like, or else some kind of it, such as "room revenue".
    pub(crate) fn sales_metrics(&self) -> Vec<Term> {
        let further_words = |metric: &Definition| {
            let names = self
                .parts_of_names(metric, Part::Sales)
                .into_iter()
                .filter(|words| words.last() == Some(&true));
            names.map(|words| words.len()).min().filter(|_| !self.is_budget(metric))
        };
        let called_so =
            self.schema.metrics.iter().filter_map(|metric| Some((further_words(metric)?, metric)));
        called_so
            .min_set_by_key(|(words, _)| *words)
            .into_iter()
            .filter_map(|(_, metric)| self.metric(metric))
            .collect()
    }

    /// Whether it is a budget, a target or the like, which another figure is held against.
    pub(crate) fn is_benchmark(&self, term: &Term) -> bool {
        let name = term.expression().and_then(Expr::metric);
        let mut metrics = self.schema.metrics.iter().filter(|metric| Some(metric.name.as_str()) == name);
        let is_in_table =
            || self.table_words(term.table).iter().any(|it| self.languages.is_part(it, Part::Benchmark));
        metrics.any(|metric| self.is_budget(metric))
            || term.column().is_some_and(|id| self.has_part(id, Part::Benchmark) || is_in_table())
    }

    /// The one column that says how many of something each row is about.
    pub(crate) fn units_column(&self, table: usize) -> Option<ColumnId> {
        let is_units = |id: &ColumnId| {
            self.is_quantity(*id)
                && self.has_part(*id, Part::Quantity)
                && !self.has_part(*id, Part::Stock)
                && !self.has_part(*id, Part::Price)
        };
        self.schema
            .columns_of(table)
            .filter(is_units)
            .exactly_one()
            .ok()
            .filter(|_| self.label(table).is_empty())
    }

    /// A number on each row: a quantity, or something computed from the row's columns.
    pub(crate) fn is_amount(&self, term: &Term) -> bool {
        !term.is_measure()
            && (term.expression().is_some() || term.column().is_some_and(|id| self.is_quantity(id)))
    }

    pub(crate) fn kind_of(&self, term: &Term) -> ValueKind {
        term.column().filter(|_| !term.is_count()).map_or(ValueKind::Number, |id| self.kind(id))
    }

    /// A measure as it is, a quantity added up, and rows counted.
    pub(crate) fn figure(&self, term: &Term) -> Option<Term> {
        match term.plain() {
            _ if self.is_amount(term) => Some(term.aggregated(Aggregate::Sum)),
            Some(id) => self.identifies(id).then(|| Term::count(term.table)),
            None if term.is_rows() => Some(Term::count(term.table)),
            None => (term.is_measure() && term.overall.is_none()).then(|| term.clone()),
        }
    }

    /// The rows that some measures read.
    pub(crate) fn facts<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> Vec<Fact> {
        let each = terms.into_iter().filter(|term| term.is_measure()).flat_map(|term| {
            match term.expression().filter(|expr| expr.is_measure()) {
                Some(expr) => self.schema.facts(expr, term.table),
                None => vec![Fact { table: term.table, date: None }],
            }
        });
        each.unique().collect()
    }

    /// Whether it is taken at one date, as a balance is.
    pub(crate) fn is_standing(&self, term: &Term) -> bool {
        term.expression().is_some_and(|expr| self.schema.is_standing(expr))
            || term.column().is_some_and(|id| self.is_quantity(id) && self.snapshot_date(id).is_some())
    }
}
