//! The words that ask for a figure in time: "growth", "month over month", "the year before", "3-month moving average".

use std::ops::Range;

use itertools::Itertools;
use quern_plan::Period;

use super::{Lattice, Sense, Source};
use crate::language::{Cue, Entry};
use crate::marks::Marks;
use crate::phrase::{Clause, Literal, Phrase, Term};

const ALWAYS_MARKS: [Cue; 7] =
    [Cue::Change, Cue::Rise, Cue::Fall, Cue::Growth, Cue::Why, Cue::Running, Cue::Indirect];

impl Lattice<'_> {
    /// Trees "grow" and fees "fall due". A verb is one of change only beside a period or a metric, and one of meeting a
    /// target only beside that.
    pub(super) fn forget_idle_verbs(&mut self) {
        let terms = || self.senses.iter().filter(|sense| sense.is_name()).filter_map(Sense::term);
        let is_date = |sense: &Sense| matches!(&sense.phrase, Phrase::Literal(it) if it.may_be_date());
        let has_period = self.senses.iter().any(is_date)
            || (0..self.tokens.len())
                .any(|at| self.period(at).is_some() || self.find(at, held_by!(Successive)).is_some());
        let may_change = has_period
            || terms().any(Term::is_measure)
            || self.says(&[Cue::Why, Cue::Fastest, Cue::Highest, Cue::Most]);
        let has_target = terms().any(|term| self.outline.is_benchmark(term));
        for at in 0..self.tokens.len() {
            let is_idle = self.cue_at(at, &[Cue::Rise, Cue::Fall]).is_some()
                && (!may_change || self.cue_at(at, &[Cue::Relates]) > Some(1));
            let is_of_pronoun = self.cue_at(at + 1, &[Cue::They]).is_some();
            self.entries[at].retain(|(_, entry)| match entry {
                Entry::Cue(Cue::Rise | Cue::Fall | Cue::Growth) => !is_idle,
                Entry::Cue(Cue::Met | Cue::Missed) => has_target,
                Entry::Cue(Cue::Versus) => !is_of_pronoun,
                _ => true,
            });
        }
    }

    pub(super) fn add_trends(&mut self) {
        self.outline.speaks_of_change.set(self.says(&[Cue::Change]));
        for at in 0..self.tokens.len() {
            let worded = self.entries[at]
                .iter()
                .filter_map(|(length, entry)| Some((at + length, self.phrase_of(at, entry)?)));
            let longer = [self.step_back(at), self.moving_average(at)].into_iter().flatten();
            let all = worded.chain(longer.map(|(end, marks)| (end, Clause::marked(marks).into())));
            let senses = all
                .map(|(end, phrase)| Sense::new(at..end, phrase, Source::Language, self.rivalry(&(at..end))));
            let senses = senses.chain(self.ends_of_periods(at)).collect_vec();
            self.senses.extend(senses);
        }
    }

    /// Words such as "percent" and "than" speak of a change only beside one.
    fn phrase_of(&self, at: usize, entry: &Entry) -> Option<Phrase> {
        let marks = match *entry {
            Entry::Successive(period) => Marks { step: Some(period), ..Marks::of(&[Marks::SUCCESSIVE]) },
            Entry::ToDate(period) => Marks { to_date: Some(period), ..Marks::default() },
            Entry::Cue(Cue::Compare) => Marks::of(&[Cue::Versus]),
            Entry::Cue(cue) if ALWAYS_MARKS.contains(&cue) => Marks::of(&[cue]),
            Entry::Cue(Cue::Percentage) if self.speaks_of_change() || self.says(&[Cue::Share]) => {
                Marks::of(&[Cue::Percentage])
            }
            Entry::Cue(Cue::Fastest) if self.speaks_of_change() => {
                let marks = Marks::of(&[Cue::Percentage]);
                return Some(Clause { marks, ..Clause::ranking(Cue::Highest, None) }.into());
            }
            Entry::Cue(cue @ (Cue::More | Cue::Less)) if self.weighs_two() => Marks::of(&[cue]),
            Entry::Cue(Cue::Than) if self.weighs_two() => return Some(Phrase::Cue(Cue::Versus)),
            // "2024 over 2023"
            Entry::Cue(Cue::Over) if self.speaks_of_change() && at > 0 => {
                return Some(Phrase::Cue(Cue::Versus));
            }
            _ => return None,
        };
        Some(Clause::marked(marks).into())
    }

    fn speaks_of_change(&self) -> bool {
        self.says(&[Cue::Change, Cue::Rise, Cue::Fall, Cue::Growth, Cue::Versus])
            || self.weighs_two()
            || (0..self.tokens.len()).any(|at| self.find(at, held_by!(Successive)).is_some())
    }

    /// As in "did we sell more than…" and "how much more … than…".
    fn weighs_two(&self) -> bool {
        let is_how_much = |at| {
            self.follows(at, &[Cue::Sum, Cue::HowMany, Cue::Why])
                && self.cue_at(at, &[Cue::More, Cue::Less]).is_some()
        };
        let dates =
            self.senses.iter().filter(|it| matches!(&it.phrase, Phrase::Literal(it) if it.may_be_date()));
        let has_two_dates = !dates.map(|it| it.tokens.end).all_equal();
        self.says(&[Cue::Than])
            && (self.is_yes_or_no()
                || has_two_dates
                || self.says(&[Cue::Why])
                || (0..self.tokens.len()).any(is_how_much))
    }

    /// "The previous year", "the month before", "the same quarter a year earlier".
    pub(super) fn step_back(&self, start: usize) -> Option<(usize, Marks)> {
        let past = |at: usize, cues| Some(at + self.cue_at(at, cues)?);
        let same = past(start, &[Cue::Same])
            .and_then(|at| self.period(at).map(|it| it.0).or(past(at, &[Cue::Duration])));
        let at = same.map_or(start, |at| past(at, &[Cue::In, Cue::Of]).unwrap_or(at));
        let at = same.and_then(|_| past(at, &[Cue::A, Cue::Filler])).unwrap_or(at);
        // Beside "this year", "last year" is a date.
        let is_baseline = same.is_some() || self.follows(start, &[Cue::Versus]) && !self.says(&[Cue::This]);
        let leading: &[Cue] = if is_baseline { &[Cue::Previous, Cue::Past] } else { &[Cue::Previous] };
        let (end, step) = match past(at, leading) {
            Some(next) => {
                self.period(next)
                    .map(|(end, it)| (end, Some(it)))
                    .or(past(next, &[Cue::Duration]).zip(Some(None)))?
            }
            None => {
                self.period(at).and_then(|(end, period)| Some((past(end, &[Cue::Earlier])?, Some(period))))?
            }
        };
        self.speaks_of_change().then_some((end, Marks { step, ..Marks::of(&[Cue::Previous]) }))
    }

    /// "3-month moving average", "rolling 3 month average", or the "over 3 months" of one.
    fn moving_average(&self, start: usize) -> Option<(usize, Marks)> {
        let past = |at: usize, cue| self.cue_at(at, &[cue]).map(|length| at + length);
        let span = |at| {
            let (next, length) = self.number(at)?;
            let (end, step) = self.period(next)?;
            Some((
                end,
                Marks { step: Some(step), length: length.as_u64()?.try_into().ok(), ..Marks::default() },
            ))
        };
        if let Some(next) = past(start, Cue::Over) {
            return span(next).filter(|_| self.says(&[Cue::Moving]));
        }
        let opened = past(start, Cue::Moving);
        let at = opened.unwrap_or(start);
        let (at, marks) = span(at).unwrap_or((at, Marks::default()));
        let end = past(past(at, Cue::Moving).or(opened.map(|_| at))?, Cue::Average)?;
        Some((end, marks.merged(Marks::of(&[Cue::Moving]))?))
    }

    /// For a balance, "the end of 2024" is 2024.
    fn ends_of_periods(&self, at: usize) -> Vec<Sense> {
        let is_standing = |sense: &Sense| sense.term().is_some_and(|term| self.outline.is_standing(term));
        let Some(length) = self.cue_at(at, &[Cue::EndOf]).filter(|_| self.senses.iter().any(is_standing))
        else {
            return Vec::new();
        };
        let is_date =
            |sense: &&Sense| matches!(&sense.phrase, Phrase::Literal(it) if Literal::may_be_date(it));
        let dates = self.senses.iter().filter(|sense| sense.tokens.start == at + length).filter(is_date);
        dates.map(|date| Sense { tokens: at..date.tokens.end, ..date.clone() }).collect()
    }

    /// The stretches of several words that no reading may take apart.
    pub(crate) fn set_phrases(&self) -> impl Iterator<Item = Range<usize>> {
        let is_set = |sense: &&Sense| match &sense.phrase {
            Phrase::Clause(clause) if !clause.groups.is_empty() => {
                sense.source == Source::Language && (sense.tokens.len() > 2 || self.names_a_metric())
            }
            Phrase::Clause(clause) => clause.marks.step.or(clause.marks.to_date).is_some(),
            Phrase::Literal(Literal::Percentile(_)) => true,
            _ => false,
        };
        let fiscal = (0..self.tokens.len()).filter_map(|at| {
            let (end, period) = self.period(at)?;
            matches!(period, Period::FiscalYear | Period::FiscalQuarter).then_some(at..end)
        });
        self.senses.iter().filter(is_set).map(|sense| sense.tokens.clone()).chain(fiscal)
    }
}
