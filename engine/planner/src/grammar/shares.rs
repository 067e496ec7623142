//! Shares, percentages and ratios.

use std::ops::Range;

use itertools::Itertools;
use quern_plan::{Aggregate, Expr, Filter};

use super::{CONNECTING, Outcome, Parse};
use crate::item::{Mention, Node, Test};
use crate::language::Cue;

impl Parse<'_> {
    pub(super) fn form_shares(&mut self) -> Outcome {
        let Some(at) = self.find_cue(0, &[Cue::Percentage, Cue::Share, Cue::Ratio]) else { return Ok(()) };
        let first = self.phrase(at + 1);
        let quotient = if self.is(first.end, &[Cue::To, Cue::OutOf])
            || (self.is(first.end, &[Cue::Per]) && self.is(at, &[Cue::Ratio]))
        {
            self.ratio(at, first)?
        } else if self.is(at, &[Cue::Ratio]) {
            return self.stuck(at);
        } else {
            self.share(at, first)?
        };
        self.items[at].node = Node::Term(quotient);
        Ok(())
    }

    /// The nouns and tests from `start`, up to the first word that does more than connect them.
    fn phrase(&self, start: usize) -> Range<usize> {
        let is_inside =
            |at: &usize| self.is(*at, &CONNECTING) || self.is_noun(*at) || self.test(*at).is_some();
        start..(start..).find(|at| !is_inside(at)).unwrap_or(start)
    }

    /// What a phrase measures, and the places of its tests.
    fn measured(&self, phrase: &Range<usize>) -> Outcome<(Mention, Vec<usize>)> {
        let mut nouns = phrase.clone().filter(|at| self.is_noun(*at));
        let tests = phrase.clone().filter(|at| self.test(*at).is_some()).collect_vec();
        // A value can stand for its rows, as in "the percentage of novels".
        let as_noun = || tests.first().copied().filter(|at| self.items[*at].is_plural);
        let Some(first) = nouns.next().or_else(as_noun) else { return self.stuck(phrase.start) };
        let table = self.items[first].node.table().unwrap_or(0);
        let measure = self.term(first).cloned().unwrap_or_else(|| Mention::count(table, self.outline));
        let is_explained = |at: usize| {
            self.table(at).is_some_and(|table| {
                table == measure.table
                    || tests.iter().any(|test| self.test(*test).is_some_and(|it| it.table == table))
            })
        };
        let is_sound = |at: &usize| self.test(*at).is_some_and(|test| !test.is_on_groups());
        match nouns.find(|at| !is_explained(*at)).or_else(|| tests.iter().copied().find(|at| !is_sound(at))) {
            Some(at) => self.stuck(at),
            None => Ok((measure, tests)),
        }
    }

    fn narrowed(&self, measure: &Mention, tests: &[usize]) -> Outcome<Expr> {
        let term =
            if measure.is_measure() { measure.clone() } else { self.aggregated(measure, Aggregate::Sum, 0)? }
                .term;
        let tests = tests.iter().filter_map(|at| self.test(*at)).map(|test| &test.filter);
        let filters = term.filters().iter().chain(tests).cloned().collect();
        Ok(term.with_filters(filters))
    }

    fn ratio(&mut self, at: usize, first: Range<usize>) -> Outcome<Mention> {
        let second = self.phrase(first.end + 1);
        let ((dividend, above), (divisor, mut below)) = (self.measured(&first)?, self.measured(&second)?);
        let is_part = self.is(first.end, &[Cue::OutOf]);
        // A last test that has no counterpart on the first side holds for both.
        let column = |place: usize| self.test(place).map(Test::column);
        let is_shared = |place: &mut usize| {
            above.iter().all(|other| column(*other) != column(*place))
                && (is_part || self.is(*place - 1, &[Cue::In]))
        };
        let shared = below.extract_if(.., is_shared).collect_vec();
        let is_by_row = !dividend.is_measure()
            && !divisor.is_measure()
            && above.is_empty()
            && below.is_empty()
            && dividend.table == divisor.table;
        let each = self.find_cue(second.end, &[Cue::Each]).and_then(|each| self.table(each + 1));
        let (under, over) = if is_by_row && each == Some(dividend.table) {
            (divisor.term, dividend.term.clone())
        } else {
            (self.narrowed(&divisor, &below)?, self.narrowed(&dividend, &above)?)
        };
        if over == under {
            return self.stuck(at);
        }
        self.keep_only(at + 1..second.end, &shared);
        Ok(Mention { term: over.divided_by(under, self.is(at, &[Cue::Percentage])), ..dividend })
    }

    /// The part is told by the main verb's tests, or the only test, or else by the groups.
    fn share(&mut self, at: usize, phrase: Range<usize>) -> Outcome<Mention> {
        let (measure, tests) = self.measured(&phrase)?;
        let verb = phrase.clone().rev().find(|at| self.is(*at, &[Cue::Be, Cue::Have, Cue::Relates]));
        let noun =
            phrase.clone().find(|at| self.test(*at).is_none() && self.cue(*at).is_none()).unwrap_or(at);
        let is_grouped = self.says(&[Cue::Each, Cue::Per, Cue::By]);
        let is_part = |place: &usize| verb.map_or(tests.len() == 1 || *place < noun, |verb| *place > verb);
        let (mut part, mut whole): (Vec<usize>, Vec<usize>) = tests.iter().partition(|place| is_part(place));
        // "Were returned in 2024" may be of all loans, or of that year's.
        let is_date = |place: usize| {
            self.test(place).and_then(Test::column).is_some_and(|id| self.outline.is_temporal(id))
        };
        if matches!(part[..], [_, .., last] if is_date(last)) && self.choose(at, [(true, 0), (false, 0)])? {
            whole.extend(part.pop());
        }
        let all = self.narrowed(&measure, &[])?;
        let is_additive =
            all.metric().is_some() || matches!(all.aggregate(), Some(Aggregate::Count | Aggregate::Sum));
        if !is_additive
            || (part.is_empty() && !is_grouped)
            || self.is(phrase.end, &[Cue::Not, Cue::Or, Cue::And, Cue::But])
        {
            return self.stuck(at);
        }
        let divisor = if part.is_empty() { all.over_all_groups() } else { all };
        let term = self.narrowed(&measure, &part)?.divided_by(divisor, self.is(at, &[Cue::Percentage]));
        self.keep_only(phrase, &whole);
        Ok(Mention { term, ..measure })
    }

    fn keep_only(&mut self, places: Range<usize>, kept: &[usize]) {
        let kept = kept.iter().map(|at| self.items[*at].clone()).collect_vec();
        self.items.splice(places, kept);
    }
}

/// The filters of a measure that say which measure of a long table it is.
pub(super) fn own_filters(term: &Expr) -> &[Filter] {
    if term.is_quotient() { &[] } else { term.filters() }
}
