//! Conditions on groups, such as "with more than 3 reviews".

use itertools::Itertools;
use quern_plan::{Compare, Expr, Filter, Op, Plan};

use super::roles::{Demand, Target};
use super::{Outcome, Parse};
use crate::item::{Mention, Node, Test};
use crate::language::Cue;

impl Parse<'_> {
    /// A condition on groups becomes one on rows, unless those groups are what the answer shows.
    pub(super) fn nest_group_tests(&mut self, demand: &Demand) -> Outcome {
        for at in 0..self.items.len() {
            let Some(test) = self.test(at).filter(|test| test.is_on_groups()).cloned() else { continue };
            let Some((_, holder)) = self.holder(at, demand, Some(test.table)) else {
                if demand.groups.is_empty() && self.previous.is_none() {
                    return self.stuck(at);
                }
                continue;
            };
            if test.subject.as_ref().is_some_and(|it| self.counts_at_most_one(&holder, it)) {
                return self.stuck(at);
            }
            if self.shows_groups_of(&holder, demand) && !self.says(&[Cue::Or]) {
                self.grouped = Some(holder);
                continue;
            }
            let is_of_holder = |table: usize| self.outline.leads_to_one(holder.table(), table);
            let is_beyond =
                |it: &Test| !it.is_on_groups() && (it.table == test.table || !is_of_holder(it.table));
            let clause = || {
                (at..self.items.len()).take_while(|place| !self.is(*place, &[Cue::Or, Cue::And, Cue::But]))
            };
            let (inner, beyond): (Vec<_>, Vec<_>) = self
                .tests()
                .filter(|(place, it)| is_beyond(it) && (holder.term().is_some() || clause().contains(place)))
                .unzip();
            let is_placed = |table: usize| {
                table == test.table || is_of_holder(table) || beyond.iter().any(|it| it.table == table)
            };
            let mut sentence = clause().take_while(|place| !self.is(*place, &[Cue::Stop]));
            if let Some(place) = sentence.find(|place| !self.table(*place).is_none_or(is_placed)) {
                return self.stuck(place);
            }
            let key = self.single_key(at, &holder)?;
            let filters = beyond.iter().map(|it| it.filter.clone()).collect();
            let plan = Plan {
                having: vec![test.filter.clone()],
                keep_empty: self.counts_empty(at, &holder, &test)?,
                ..self.inner_plan(holder.table(), key.clone(), filters)
            };
            if holder.term().is_none() {
                self.mute(inner);
            }
            self.items[at].node = Node::Test(Test::new(Filter::versus(key, Op::Eq, plan), holder.table()));
        }
        Ok(())
    }

    /// A loan has one book, so "loans of more than 3 books" is about something else.
    pub(super) fn counts_at_most_one(&self, holder: &Target, counted: &Mention) -> bool {
        counted.counts_rows()
            && holder.term().is_none()
            && self.outline.leads_to_one(holder.table(), counted.table)
    }

    /// Whether the answer has a row for each holder, neither ranked by its own column nor grouped again.
    fn shows_groups_of(&self, holder: &Target, demand: &Demand) -> bool {
        let plain = demand.targets().filter(|target| !target.is_measure()).collect_vec();
        let is_of_holder = |target: &&Target| {
            holder.term().is_some() || self.outline.leads_to_one(holder.table(), target.table())
        };
        let ranks_holder = |node: &Node| match node {
            Node::Rank(by, _) => !by.is_measure() && by.table == holder.table(),
            _ => false,
        };
        let mut keys = demand.groups.iter().filter_map(|(_, group)| group.term()?.plain());
        let is_regrouped = holder.term().is_none()
            && demand.targets().any(Target::is_measure)
            && keys.any(|id| id.table != holder.table() || !self.outline.identifies(id));
        !plain.is_empty()
            && plain.iter().all(is_of_holder)
            && self.position(ranks_holder).is_none()
            && !is_regrouped
    }

    /// Whether rows with nothing to count pass "fewer than 3". People mean it either way.
    pub(super) fn counts_empty(&mut self, at: usize, holder: &Target, test: &Test) -> Outcome<bool> {
        let is_count = test.subject.as_ref().is_some_and(|it| it.counts_rows() && it.table != holder.table());
        match &test.filter {
            Filter::Compare(Compare { op: Op::Eq, values, .. }) if is_count => {
                Ok(values.iter().any(|value| *value == 0))
            }
            Filter::Compare(Compare { op: Op::Lt | Op::Le, .. }) if is_count => {
                self.choose(at, [(true, 0), (false, 0)])
            }
            _ => Ok(false),
        }
    }

    pub(super) fn single_key(&self, at: usize, holder: &Target) -> Outcome<Expr> {
        match (holder, &self.outline.identity(holder.table())[..]) {
            (Target::Term(it), _) => Ok(it.term.clone()),
            (_, [key]) => Ok(self.outline.term(*key)),
            _ => self.stuck(at),
        }
    }
}
