//! Noun phrases: the words that open them, compounds, and values as conditions.

use std::ops::Range;

use itertools::Itertools;
use quern_plan::{ColumnId, Filter, Op};
use serde_json::Value as Json;

use super::owners::FAR;
use super::{Outcome, Parse};
use crate::item::{Mention, Node, Test};
use crate::language::Cue;

impl Parse<'_> {
    /// Tells "which" that asks from "which" that relates, and turns down questions of yes or no.
    pub(super) fn settle_openers(&mut self) -> Outcome {
        if self.is(0, &[Cue::That]) && self.items[0].tokens.len() > 1 {
            self.items[0].node = Node::Cue(Cue::Ask);
        }
        if self.is(0, &[Cue::Be, Cue::Have, Cue::That]) {
            return self.stuck(0);
        }
        self.opens_with_which = self.is(0, &[Cue::Which]);
        // "Sort the shops by name" asks for shops.
        if self.is(0, &[Cue::Order]) && self.table_of(1).is_some() {
            let order = self.items[0].clone();
            self.items[0].node = Node::Cue(Cue::Ask);
            if let Some(by) = self.find_cue(0, &[Cue::By]) {
                self.items.insert(by, order);
            } else if !self.says(&[Cue::Ascending, Cue::Descending, Cue::Alphabetical]) {
                return self.stuck(0);
            }
        }
        for at in 0..self.items.len() {
            let sentence = (0..at).rev().take_while(|at| !self.is(*at, &[Cue::Stop])).collect_vec();
            let is_first = sentence.iter().all(|at| self.cue(*at).is_some());
            let is_before_noun = self.table_of(at + 1).is_some();
            let follows_preamble =
                self.follows(at, &[Cue::Comma]) && !sentence.iter().any(|at| self.is(*at, &[Cue::Ask]));
            let is_second = is_before_noun && self.is(self.before(at, &[Cue::In]), &[Cue::And]);
            if self.is(at, &[Cue::Which]) {
                self.items[at].node =
                    Node::Cue(if is_first || follows_preamble || is_second { Cue::Ask } else { Cue::That });
            }
        }
        Ok(())
    }

    pub(super) fn join_compounds(&mut self) -> Outcome {
        let mut at = 0;
        while at < self.items.len() {
            let is_adjacent = self.touches_next(at) && self.items[at + 1].determiner.is_none();
            let is_modifying = is_adjacent && !self.items[at].is_plural;
            // In "books cost more than", the column is the verb.
            let is_compared = self.cue(at + 2).is_some_and(super::comparisons::is_operator)
                || self.literal(at + 2).is_some()
                || self.is(at + 2, &[Cue::In])
                    && matches!(self.node(at + 3), Some(Node::Value(id, _)) if self.names(at + 1, *id));
            let is_adjacent = is_adjacent && (is_modifying || !is_compared);
            let merged = match (self.node(at), self.node(at + 1)) {
                (Some(Node::Table(table)), Some(Node::Cue(Cue::Rows))) => Node::Table(*table),
                (Some(Node::Table(one)), Some(Node::Table(other))) if one == other => Node::Table(*one),
                (Some(Node::Table(one)), Some(Node::Table(other))) if is_modifying => {
                    let is_possessive = self.follows(at, &[Cue::Each]) && self.items[at + 1].is_plural;
                    if is_possessive
                        || self.outline.routes(*one, *other).first().is_none_or(|route| route.len() > 2)
                    {
                        return self.stuck(at);
                    }
                    let head = Node::Table(*other);
                    self.cost += FAR;
                    head
                }
                (Some(Node::Table(table)), Some(Node::FullName(own))) if table == own => Node::FullName(*own),
                (Some(Node::Table(table)), Some(Node::Term(it)))
                    if is_adjacent
                        && !it.is_implied
                        && *table == it.table
                        && (is_modifying
                            || it.column.and_then(|id| self.outline.schema.referred(id)).is_none()) =>
                {
                    Node::Term(Mention { is_owned: true, ..it.clone() })
                }
                (Some(Node::Table(table)), Some(Node::Term(it)))
                    if is_modifying && !it.is_implied && self.outline.leads_to_one(*table, it.table) =>
                {
                    Node::Term(it.clone())
                }
                (Some(Node::Term(one)), Some(Node::Term(other))) if one.term == other.term => {
                    Node::Term(Mention { is_implied: false, ..other.clone() })
                }
                _ => {
                    at += 1;
                    continue;
                }
            };
            self.merge(at..at + 2, [merged]);
        }
        Ok(())
    }

    /// Turns each value, or list of values, into a test, with any mention of its column.
    pub(super) fn test_values(&mut self) {
        while let Some(first) = self.position(|node| matches!(node, Node::Value(..))) {
            let Some(Node::Value(id, stored)) = self.node(first).cloned() else { break };
            let (mut values, mut last, mut is_conjunction) = (vec![stored], first, false);
            loop {
                let joint = if self.names(last + 1, id) { last + 2 } else { last + 1 };
                let mut next = self.after(joint, &[Cue::And, Cue::Or, Cue::In, Cue::From]);
                next += usize::from(self.names(next, id));
                match self.node(next) {
                    Some(Node::Value(other, stored))
                        if *other == id && self.is(joint, &[Cue::And, Cue::Or, Cue::Comma]) =>
                    {
                        values.push(stored.clone());
                        is_conjunction = self.has_cue(joint..next, &[Cue::And]);
                        last = next;
                    }
                    _ => break,
                }
            }
            let subject = Mention::of(id, self.outline);
            let is = |stored: &[String]| {
                Filter::compare(subject.term.clone(), Op::Eq, stored.iter().cloned().map(Json::from))
            };
            let mut test = Test::on(subject.clone(), is(&values.concat()));
            test.each = values.iter().filter(|_| is_conjunction).map(|stored| is(stored)).collect();

            let (mut start, mut end) = (first, last + 1);
            let copulas = [
                Cue::Be,
                Cue::Of,
                Cue::As,
                Cue::Named,
                Cue::Equal,
                Cue::That,
                Cue::Not,
                Cue::Unequal,
                Cue::Both,
            ];
            let named = self.before(first, &copulas);
            if self.names(named, id)
                && (!self.is_asked_for(named) || named + 1 == first && self.has_noun_outside(named..end))
            {
                start = named;
                if self.has_cue(named..first, &[Cue::Not, Cue::Unequal]) {
                    test = test.negated();
                }
            }
            let named = self.after(last, &[Cue::As, Cue::Their, Cue::For]);
            let is_asked_table = self.is_asked_for(first) && self.table(named).is_some();
            if self.names(named, id) && start == first && !is_asked_table {
                end = named + 1;
            }
            let both = self.has_cue(start..first, &[Cue::Both]).then_some(Node::Cue(Cue::Both));
            self.merge(start..end, both.into_iter().chain([Node::Test(test)]));
        }
        // "Non-fiction books" are books, where "no fiction books" are none.
        while let Some((at, test)) =
            self.find_cue(0, &[Cue::Non]).and_then(|at| Some((at, self.test(at + 1)?.clone())))
        {
            self.merge(at..at + 2, [Node::Test(test.negated())]);
        }
    }

    /// Whether the item is that column, or the table whose rows it names.
    fn names(&self, at: usize, id: ColumnId) -> bool {
        match self.node(at) {
            Some(Node::Term(it)) => it.column == Some(id) && it.term.filters().is_empty(),
            Some(Node::FullName(table)) => self.outline.label(*table).contains(&id),
            Some(Node::Table(table)) => {
                let is_counted = self.is(self.before(at, &[Cue::Of, Cue::Distinct]), &[Cue::Count])
                    || self.is(self.before(self.previous(at), &[Cue::Of, Cue::Distinct]), &[Cue::Count]);
                *table == id.table && self.outline.identifies(id) && !is_counted && !self.items[at].is_plural
            }
            _ => false,
        }
    }

    pub(super) fn has_noun_outside(&self, places: Range<usize>) -> bool {
        (0..places.start).chain(places.end..self.items.len()).any(|at| self.is_noun(at))
    }
}
