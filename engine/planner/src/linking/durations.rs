//! "Days to ship", "the time from order to delivery": a word of duration stands for the time between two dates.

use itertools::Itertools;
use quern_plan::{ColumnId, Elapsed, Period, TimeUnit};

use super::{Lattice, Sense, Source};
use crate::language::{Cue, Entry};
use crate::phrase::{Noun, Term};
use crate::ranker::Feature;

impl Lattice<'_> {
    pub(super) fn add_durations(&mut self) {
        let units = (0..self.tokens.len()).filter_map(|at| Some((at, self.time_unit(at)?))).collect_vec();
        let said = units.first().map_or(TimeUnit::Days, |(_, (_, unit))| *unit);
        let general =
            (0..self.tokens.len()).filter_map(|at| Some((at, (self.cue_at(at, &[Cue::Duration])?, said))));
        let words = general.chain(units.iter().copied()).collect_vec();
        for (from, to, feature) in if words.is_empty() { Vec::new() } else { self.spans_of_time() } {
            for &(at, (length, counted_in)) in &words {
                let [from_date, to_date] = [from, to].map(|id| Box::new(self.outline.expr(id)));
                let term = Term::computed(to.table, Elapsed { from: from_date, to: to_date, counted_in });
                let is_column = self.senses_at(at).any(|sense| {
                    sense.is_name() && sense.term().is_some_and(|it| self.outline.is_amount(it))
                });
                let rival = is_column.then_some(Feature::implausible("a column's name as a duration"));
                let features = [feature, self.outline.mention(to.table)].into_iter().chain(rival);
                self.senses.push(Sense::new(at..at + length, Noun::of(term), Source::Language, features));
            }
        }
    }

    /// It is in the plural, or follows a number.
    fn time_unit(&self, at: usize) -> Option<(usize, TimeUnit)> {
        let unit = self.find(at, |entry| match entry {
            Entry::Period(Period::Day) => Some(TimeUnit::Days),
            Entry::Period(Period::Week) => Some(TimeUnit::Weeks),
            Entry::Period(Period::Month) => Some(TimeUnit::Months),
            Entry::Period(Period::Year) => Some(TimeUnit::Years),
            Entry::Unit(unit) if unit == "h" => Some(TimeUnit::Hours),
            Entry::Unit(unit) if unit == "min" => Some(TimeUnit::Minutes),
            _ => None,
        });
        unit.filter(|_| self.is_plural(&(at..at + 1)) || at > 0 && self.number(at - 1).is_some())
    }

    /// Each first and last date that may be meant. A date that is not named is the one that the rows go by.
    fn spans_of_time(&self) -> Vec<(ColumnId, ColumnId, Feature)> {
        let outline = self.outline;
        let opens = [Cue::From, Cue::After, Cue::Since, Cue::Past, Cue::Between, Cue::Of];
        // The date after "from" comes first, and otherwise the one that is said first.
        let place = |id: ColumnId| {
            let starts =
                self.told_dates().filter(|(told, _)| *told == id).map(|(_, sense)| sense.tokens.start);
            let is_opened = |at: usize| {
                self.follows(at, &opens)
                    || self.follows(at, &[Cue::Filler, Cue::Their]) && self.follows(at - 1, &opens)
            };
            starts.map(|at| (!is_opened(at), at)).min()
        };
        let mut spans = Vec::new();
        for table in outline.tables().filter(|table| !outline.is_role(*table)) {
            let (dates, own) = (outline.moments(table), outline.own_date(table));
            for (&from, &to) in dates.iter().cartesian_product(&dates).filter(|(from, to)| from != to) {
                let is_in_order = from.column < to.column;
                let feature = match (place(from), place(to)) {
                    (Some(first), Some(last)) if first < last && is_in_order => {
                        Feature("time between", "two named dates")
                    }
                    (Some(_), Some(_)) if is_in_order => {
                        Feature::distance("dates that are named out of order")
                    }
                    (None, Some(_)) if own == Some(from) => {
                        Feature("time between", "the rows' date and a named one")
                    }
                    (Some((false, _)), None) if is_in_order && dates.last() == Some(&to) => {
                        Feature::guessed("the date at which a time ends")
                    }
                    (_, _) if dates.len() == 2 && is_in_order && outline.is_mentioned(table) => {
                        Feature::guessed("the dates of a time")
                    }
                    _ => continue,
                };
                spans.push((from, to, feature));
            }
        }
        spans
    }
}
