//! Conditions that compare a term with other rows: an average, an extreme, or one named row.

use quern_plan::{Aggregate, Filter, Op};

use super::comparisons::operator;
use super::{Outcome, Parse};
use crate::item::{Mention, Node, Test};
use crate::language::Cue;

const COMPARING: [Cue; 4] = [Cue::More, Cue::Less, Cue::Over, Cue::Under];

impl Parse<'_> {
    pub(super) fn compare_with_others(&mut self) -> Outcome {
        for at in (0..self.items.len()).rev() {
            let Some(op) = self.cue(at).filter(|cue| COMPARING.contains(cue)).and_then(operator) else {
                continue;
            };
            let inner = self.term(at + 1).filter(|_| self.is(at + 2, &[Cue::Than])).cloned();
            let other = self.after(at + usize::from(inner.is_some()), &[Cue::Than, Cue::That]);
            let is_other = match self.node(other) {
                Some(Node::Term(it)) => it.is_measure(),
                Some(Node::Cue(cue)) => matches!(cue, Cue::Average | Cue::Median | Cue::Each),
                Some(Node::Table(_) | Node::Test(_)) => self.is(at, &[Cue::More, Cue::Less]),
                _ => false,
            };
            if is_other {
                self.compare_with(at, op, inner, other)?;
            }
        }
        Ok(())
    }

    /// In "older than the average member", the standard is the members' own age.
    fn counterpart(&self, subject: &Mention, among: usize) -> Outcome<Mention> {
        let outline = self.outline;
        let Some(table) = self.table(among).filter(|table| *table != subject.table) else {
            return Ok(subject.clone());
        };
        match subject.plain().and_then(|id| outline.twin(id, table)) {
            Some(twin) => Ok(Mention::of(twin, outline)),
            None if outline.leads_to_one(table, subject.table)
                && outline.leads_to_one(subject.table, table) =>
            {
                Ok(subject.clone())
            }
            None => self.stuck(among),
        }
    }

    fn compare_with(&mut self, at: usize, op: Op, inner: Option<Mention>, other: usize) -> Outcome {
        let named = self.before(at, &[Cue::Be, Cue::That]);
        let stated = self.term(named).filter(|it| self.is_ordered(it)).filter(|it| {
            (!self.is_asked_for(named) || self.find_cue(at, &[Cue::Ask]).is_some())
                && inner.as_ref().is_none_or(|inner| inner.term == it.term)
        });
        let start = if stated.is_some() { named } else { at };
        let standard = self.term(other).cloned();
        let unaggregated = standard.as_ref().map(|it| it.with_aggregate(None));
        let Some(subject) = stated.cloned().or(inner).or(unaggregated) else { return self.stuck(at) };
        if subject.plain().is_none() && standard.is_none()
            || standard.as_ref().is_some_and(|it| it.overall.is_some())
        {
            return self.stuck(at);
        }
        let extreme =
            |beats_all: bool| if (op == Op::Gt) == beats_all { Aggregate::Max } else { Aggregate::Min };
        let mut end = other + usize::from(self.table(other).is_none());
        let aggregate = match self.node(other) {
            Some(Node::Cue(Cue::Average)) => Aggregate::Avg,
            Some(Node::Cue(Cue::Median)) => Aggregate::Median,
            Some(Node::Table(_)) => match self.items[other].determiner {
                // People say "than any" both for "than all" and for "than at least one".
                Some(Cue::Any) => self.choose(at, [(extreme(true), 0), (extreme(false), 0)])?,
                Some(Cue::All) => extreme(true),
                _ => return self.stuck(other),
            },
            Some(Node::Test(test)) if !test.column().is_some_and(|id| self.outline.identifies(id)) => {
                return self.stuck(other);
            }
            _ => extreme(true),
        };
        let mut filters: Vec<Filter> = self.test(other).map(|test| test.filter.clone()).into_iter().collect();
        let among = self.after(end - 1, &[Cue::Of, Cue::In, Cue::For]);
        if self.table(among).is_some() && filters.is_empty() {
            end = among + 1;
            let next = |end| self.after(end - 1, &[Cue::In, Cue::From, Cue::Of, Cue::With, Cue::Relates]);
            while let Some(test) = self.test(next(end)) {
                filters.push(test.filter.clone());
                end = next(end) + 1;
            }
        }
        // What follows might narrow either side.
        if !self.is_end_or(end, &[Cue::Stop, Cue::And, Cue::Comma, Cue::Or, Cue::But]) {
            return self.stuck(end);
        }
        let standard = match standard {
            Some(standard) => standard,
            None => self.aggregated(&self.counterpart(&subject, among)?, aggregate, at)?,
        };
        let plan = self.inner_plan(standard.table, standard.term, filters);
        let (term, own) = subject.term_and_filters();
        let filter = Filter::all(own.into_iter().chain([Filter::versus(term, op, plan)]).collect());
        self.merge(start..end, [Node::Test(Test::on(subject, filter))]);
        Ok(())
    }
}
