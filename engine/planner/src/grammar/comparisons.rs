//! Conditions that compare a term with numbers, dates or text.

use std::ops::Range;

use itertools::Itertools;
use quern_plan::{Filter, Op, Period, ValueKind};
use serde_json::Value as Json;

use super::{Outcome, Parse};
use crate::item::{Literal, Mention, Node, Test};
use crate::language::{Cue, Part};

/// A comparison that has yet to find its term.
#[derive(Default)]
pub(super) struct Comparison {
    pub places: Range<usize>,
    pub op: Op,
    pub literals: Vec<Literal>,
    pub unit: Option<String>,
    /// The term that stood inside it, as in "a higher price than 5".
    pub inner: Option<Mention>,
    pub is_explicit: bool,
    pub is_about_time: bool,
    pub is_conjunction: bool,
    pub is_negated: bool,
}

pub(super) fn operator(cue: Cue) -> Option<Op> {
    Some(match cue {
        Cue::More | Cue::Over | Cue::After => Op::Gt,
        Cue::Less | Cue::Under | Cue::Before => Op::Lt,
        Cue::AtLeast | Cue::Since | Cue::OrMore => Op::Ge,
        Cue::AtMost | Cue::Until | Cue::OrLess => Op::Le,
        Cue::Equal | Cue::Only => Op::Eq,
        Cue::Unequal => Op::Ne,
        Cue::Between => Op::Between,
        Cue::Contains => Op::Contains,
        Cue::StartsWith => Op::StartsWith,
        Cue::EndsWith => Op::EndsWith,
        _ => return None,
    })
}

pub(super) fn is_operator(cue: Cue) -> bool {
    operator(cue).is_some()
}

impl Parse<'_> {
    pub(super) fn compare_with_literals(&mut self) -> Outcome {
        while let Some(at) = self.position(|node| matches!(node, Node::Literal(_))) {
            let mut comparison = self.comparison_at(at)?;
            let subject = self.subject_of(&mut comparison)?;
            self.take_deadline(&subject, &mut comparison)?;
            let test = self.tested(subject, &comparison)?;
            self.merge(comparison.places, [Node::Test(test)]);
        }
        while let Some(at) = self.find_cue(0, &[Cue::Missing]) {
            let named =
                if self.term(at + 1).is_some() { at + 1 } else { self.before(at, &[Cue::Be, Cue::Not]) };
            let Some(it) = self.term(named).filter(|it| !it.is_measure()).cloned() else {
                return self.stuck(at);
            };
            let op = if self.has_cue(named..at, &[Cue::Not]) { Op::NotNull } else { Op::IsNull };
            let filter = Filter::compare(it.term.clone(), op, []);
            self.merge(at.min(named)..at.max(named) + 1, [Node::Test(Test::on(it, filter))]);
        }
        self.convert_units()
    }

    fn comparison_at(&self, first: usize) -> Outcome<Comparison> {
        let mut before = self.before(first, &[Cue::Word]);
        let literals = Vec::from_iter(self.literal(first).cloned());
        let mut it =
            Comparison { places: before.wrapping_add(1)..first + 1, literals, ..Comparison::default() };
        let named = self.before(first, &[Cue::Of]);
        if self.is(before, &[Cue::Than]) {
            before = self.previous(before);
            it.inner = self.term(before).cloned();
            before = before.wrapping_sub(usize::from(it.inner.is_some()));
            if !self.is(before, &[Cue::More, Cue::Less]) {
                return self.stuck(first);
            }
        } else if self.term(named).is_some()
            && self.cue(self.previous(named)).is_some_and(is_operator)
            && !self.follows(named, &[Cue::Contains, Cue::Only])
        {
            // "Above age 20", "after the year of 2000".
            (it.inner, before) = (self.term(named).cloned(), named - 1);
        }
        let cue = self.cue(before);
        if let Some(op) = cue.and_then(operator) {
            (it.op, it.is_explicit, it.places.start) = (op, true, before);
            it.is_about_time = matches!(cue, Some(Cue::After | Cue::Before | Cue::Since | Cue::Until));
        }
        self.take_further_literals(&mut it, cue == Some(Cue::From));
        if it.op == Op::Between && it.literals.len() != 2 {
            return self.stuck(first);
        }
        if it.is_explicit && self.follows(it.places.start, &[Cue::Not]) {
            (it.is_negated, it.places.start) = (true, it.places.start - 1);
        }
        self.take_open_end(&mut it);
        Ok(it)
    }

    /// The other end of a range, or the rest of a list, and any unit.
    fn take_further_literals(&self, it: &mut Comparison, follows_from: bool) {
        loop {
            if let Some(Node::Unit(unit)) = self.node(it.places.end) {
                it.unit = Some(unit.clone());
                it.places.end += 1;
            }
            let joint = it.places.end;
            let is_range = it.literals.len() == 1
                && (it.op == Op::Between && self.is(joint, &[Cue::And, Cue::To])
                    || !it.is_explicit && self.is(joint, &[Cue::To, Cue::Until]));
            let is_list = matches!(it.op, Op::Eq | Op::StartsWith | Op::EndsWith)
                && self.is(joint, &[Cue::And, Cue::Or, Cue::Comma])
                || it.op == Op::Contains && self.is(joint, &[Cue::Or]);
            let next = self.after(joint, &[Cue::And, Cue::Or, Cue::In]);
            let is_alike = |next: &&Literal| next.may_be_date() == it.literals[0].may_be_date() || is_range;
            let has_own_noun = self.term(next + 1).is_some()
                && it.literals.len() == 1
                && self.term(self.before(it.places.start, &[Cue::Of, Cue::Be])).is_some();
            let Some(literal) =
                self.literal(next).filter(is_alike).filter(|_| is_range || (is_list && !has_own_noun))
            else {
                return;
            };
            it.literals.push(literal.clone());
            it.places.end = next + 1;
            it.is_conjunction = is_list && self.has_cue(joint..next, &[Cue::And]);
            if is_range {
                it.places.start -= usize::from(follows_from);
                (it.op, it.is_explicit) = (Op::Between, true);
            }
        }
    }

    /// "Or more", "onwards".
    pub(super) fn take_open_end(&self, it: &mut Comparison) {
        let end = self.cue(it.places.end).filter(|cue| matches!(cue, Cue::OrMore | Cue::OrLess));
        if let Some(op) = end.and_then(operator).filter(|_| it.op == Op::Eq && it.literals.len() == 1) {
            (it.op, it.is_explicit) = (op, true);
            it.places.end += 1;
        }
    }

    /// "By March" is until its start or its end, and "through March" is until its end or during it.
    fn take_deadline(&mut self, subject: &Mention, it: &mut Comparison) -> Outcome {
        let opener = self.previous(it.places.start);
        let is_bare_date = !it.is_explicit
            && self.literal(it.places.start).is_some()
            && subject.plain().is_some_and(|id| self.outline.is_temporal(id));
        if !is_bare_date || !self.is(opener, &[Cue::To, Cue::By]) {
            return Ok(());
        }
        if it.literals.len() > 1 {
            return self.stuck(opener);
        }
        let other = if self.is(opener, &[Cue::By]) { Op::Lt } else { Op::Eq };
        it.op = self.choose(opener, [(Op::Le, 0), (other, 0)])?;
        it.places.start = opener;
        Ok(())
    }

    fn tested(&self, mut subject: Mention, it: &Comparison) -> Outcome<Test> {
        let at = it.places.start;
        let (mut term, own) = subject.term_and_filters();
        let is_year = subject.plain().is_some_and(|id| self.outline.is_year(id));
        let is_date = subject.plain().is_some_and(|id| self.outline.kind(id) == ValueKind::Date);
        if let Some(unit) = &it.unit {
            let is_own =
                subject.column.is_some_and(|id| unit == "%" && self.outline.has_part(id, Part::Percent));
            term = term.with_unit(Some(unit.clone()).filter(|_| !is_own));
        }
        let are_months = it.literals.iter().all(|it| matches!(it, Literal::Month(_)));
        let mut ranges = Vec::new();
        for literal in &it.literals {
            term = if is_date { term.with_period(None) } else { term };
            let as_year = |text: &String| text.parse::<u32>().map(Json::from).or_else(|_| self.stuck(at));
            ranges.push(match literal {
                Literal::Number(number) if is_date => (number.to_string().into(), number.to_string().into()),
                Literal::Number(number) => (number.clone(), number.clone()),
                Literal::Text(text) => (text.as_str().into(), text.as_str().into()),
                Literal::Dates(first, last) if is_year => (as_year(first)?, as_year(last)?),
                Literal::Dates(first, last) => (first.as_str().into(), last.as_str().into()),
                Literal::Month(month) if is_date && it.op == Op::Eq && are_months => {
                    term = term.with_period(Some(Period::MonthOfYear));
                    ((*month).into(), (*month).into())
                }
                Literal::Month(_) => return self.stuck(at),
            });
        }
        let compare = |op, values: Vec<Json>| Filter::compare(term.clone(), op, values);
        let within = |(first, last): &(Json, Json)| {
            if first == last {
                compare(it.op, vec![first.clone()])
            } else {
                compare(Op::Between, vec![first.clone(), last.clone()])
            }
        };
        let (first, last) = (ranges[0].0.clone(), ranges[ranges.len() - 1].1.clone());
        let filter = match it.op {
            Op::Between => compare(Op::Between, vec![first, last]),
            Op::Lt | Op::Ge => compare(it.op, vec![first]),
            Op::Gt | Op::Le => compare(it.op, vec![last]),
            _ if ranges.iter().all(|(first, last)| first == last) => {
                compare(it.op, ranges.iter().map(|(value, _)| value.clone()).collect())
            }
            Op::Eq => Filter::any(ranges.iter().map(within).collect()),
            _ => return self.stuck(at),
        };
        let filter = Filter::all(
            own.into_iter().chain([if it.is_negated { filter.negated() } else { filter }]).collect(),
        );
        let each = ranges.iter().filter(|_| it.is_conjunction && !it.is_negated).map(within).collect();
        subject.is_implied = false;
        Ok(Test { each, ..Test::on(subject, filter) })
    }

    /// "In kilograms" converts the last term before it that has a unit.
    fn convert_units(&mut self) -> Outcome {
        while let Some(at) = self.position(|node| matches!(node, Node::Unit(_))) {
            let Some(Node::Unit(unit)) = self.node(at).cloned() else { break };
            let converts = |it: &Mention| it.column.is_some_and(|id| self.outline.converts_to(id, &unit));
            let mut places =
                (0..self.items.len()).filter(|place| self.term(*place).is_some_and(converts)).collect_vec();
            if places.is_empty() && self.previous.is_none() {
                // The compiler then says what the column lacks.
                let is_amount = |it: &Mention| it.column.is_some_and(|id| self.outline.is_quantity(id));
                places.extend((0..at).rfind(|place| self.term(*place).is_some_and(is_amount)));
            }
            if !self.follows(at, &[Cue::In]) || (places.is_empty() && self.previous.is_none()) {
                return self.stuck(at);
            }
            self.unit = Some(unit.clone()).filter(|_| places.is_empty());
            for place in places {
                if let Node::Term(it) = &mut self.items[place].node {
                    it.term = it.term.clone().with_unit(Some(unit.clone()));
                }
            }
            self.items.drain(at - 1..=at);
        }
        Ok(())
    }
}
