//! Nouns that a question means and does not name: "actuals", an undeclared "revenue", someone's "reports".

use itertools::Itertools;
use quern_plan::Aggregate;

use super::{Lattice, Sense, Source};
use crate::language::{Cue, Part};
use crate::marks::Marks;
use crate::phrase::{Clause, Condition, Noun, Term};
use crate::proposals::products;
use crate::ranker::Feature;
use crate::text::TokenKind;

impl Lattice<'_> {
    pub(super) fn add_implied_nouns(&mut self) {
        let each = (0..self.tokens.len())
            .flat_map(|at| [self.actuals(at), self.worth(at), self.undeclared_sales(at), self.hierarchy(at)]);
        let senses = each.flatten().chain(self.subjects_of_yes_or_no()).collect_vec();
        self.senses.extend(senses);
    }

    fn actuals(&self, at: usize) -> Vec<Sense> {
        let Some(length) = self.cue_at(at, &[Cue::Actual]) else { return Vec::new() };
        let sense = |metric: Term| Sense {
            meaning: metric.expression().and_then(|it| it.metric()).map(str::to_owned),
            ..Sense::new(
                at..at + length,
                Noun::of(metric),
                Source::Language,
                [Feature::distance("actuals for a metric")],
            )
        };
        self.outline.sales_metrics().into_iter().map(sense).collect()
    }

    /// "The value of orders" is their sales, and "order value" those of each.
    fn worth(&self, at: usize) -> Vec<Sense> {
        let (outline, Some(length)) = (
            self.outline,
            self.cue_at(at, &[Cue::Worth]).filter(|_| !self.senses_at(at).any(Sense::is_exact)),
        ) else {
            return Vec::new();
        };
        let rows = self
            .senses
            .iter()
            .filter(|it| it.is_exact() && it.tokens.end == at && !self.is_plural(&it.tokens));
        let rows = rows
            .filter_map(|it| Some((it.tokens.start, it.term().filter(|term| term.is_rows())?)))
            .collect_vec();
        let of_metric = |metric: Term| {
            let each = rows
                .iter()
                .filter(|(_, rows)| outline.relation(metric.table, rows.table).is_to_one())
                .map(|(start, rows)| {
                    let noun = Noun::of(metric.clone())
                        .with(Clause { groups: vec![(*rows).clone()], ..Clause::default() });
                    Sense::new(*start..at + length, noun, Source::Name, [Feature("worth", "of each row")])
                });
            let all = Sense::new(
                at..at + length,
                Noun::of(metric.clone()),
                Source::Language,
                [Feature::distance("worth for a metric")],
            );
            each.chain([all]).collect_vec()
        };
        outline.sales_metrics().into_iter().flat_map(of_metric).collect()
    }

    /// Whether price times quantity is revenue is for the dataset's owner to say, so it is only offered.
    fn undeclared_sales(&self, at: usize) -> Vec<Sense> {
        let outline = self.outline;
        let is_figure = |sense: &Sense| {
            sense.source == Source::Name
                && sense.term().is_some_and(|it| it.is_measure() || sense.is_exact() && outline.is_amount(it))
        };
        if !self.forms[at].iter().any(|form| self.language.is_part(form, Part::Sales))
            || self.senses_at(at).any(is_figure)
        {
            return Vec::new();
        }
        let sense = |product: crate::proposals::Product| {
            let term =
                Term::computed(product.quantity.table, product.expr(outline).aggregated(Aggregate::Sum));
            Sense::new(at..at + 1, Noun::of(term), Source::NearName, [Feature::UNDECLARED])
        };
        products(outline).into_iter().map(sense).collect()
    }

    /// A table that refers to itself has rows that are "reports", and rows that those are "under".
    fn hierarchy(&self, at: usize) -> Vec<Sense> {
        let outline = self.outline;
        let superiors = outline.all_tables().filter_map(|table| {
            let role = outline.schema.tables[table].role.filter(|_| outline.is_superior(table))?;
            Some((table, role.of))
        });
        // In "who reports to whom", it is a verb.
        let is_of_whom = self
            .cue_at(self.tokens.iter().rposition(|it| it.kind == TokenKind::Word).unwrap_or(0), &[Cue::Whom])
            .is_some();
        let reports = self.cue_at(at, &[Cue::Reports]).filter(|_| !is_of_whom);
        let under = self.cue_at(at, &[Cue::Under]).filter(|_| self.says(&[Cue::Indirect]));
        let senses = superiors.flat_map(|(superior, table)| {
            let own = Noun { is_plural: true, ..Noun::of(Term::rows(table)) };
            let has_one = Clause::of(Condition::Linked(superior, Vec::new())).naming(superior);
            [
                reports.zip(Some(own.with(has_one))),
                under.zip(Some(own.with(Clause::default().naming(superior)))),
            ]
        });
        let sense = |(length, noun)| {
            Sense::new(at..at + length, noun, Source::Name, [Feature("name", "of a place in a hierarchy")])
        };
        senses.flatten().map(sense).collect()
    }

    /// "Has Ada ever paid late?" names no rows, and its first word stands in for them.
    fn subjects_of_yes_or_no(&self) -> Vec<Sense> {
        let named = self.senses.iter().filter(|sense| matches!(sense.source, Source::Name | Source::Value));
        let tables =
            named.filter_map(Sense::term).map(|term| term.table).unique().filter(|_| self.is_yes_or_no());
        let noun = |table| Noun::of(Term::rows(table)).with(Clause::marked(Marks::of(&[Marks::WHETHER])));
        tables
            .map(|table| {
                Sense::new(
                    0..1,
                    noun(table),
                    Source::Language,
                    [Feature::distance("yes or no, of unnamed rows")],
                )
            })
            .collect()
    }
}
