//! "Not", "or" and "both".

use std::ops::Range;

use itertools::Itertools;
use quern_plan::{Aggregate, All, Compare, Filter, Op};

use super::roles::{Demand, Target};
use super::{CONNECTING, Outcome, Parse};
use crate::item::{Mention, Node, Test};
use crate::language::Cue;

const CLAUSE_OPENERS: [Cue; 7] =
    [Cue::That, Cue::Be, Cue::Have, Cue::With, Cue::Relates, Cue::Not, Cue::They];

impl Parse<'_> {
    /// What the condition at a place is about: the noun before it, or the subject after a main verb or an "and".
    pub(super) fn holder(
        &self,
        at: usize,
        demand: &Demand,
        other_than: Option<usize>,
    ) -> Option<(usize, Target)> {
        let noun = |place: usize| match self.node(place)? {
            Node::Table(table) | Node::FullName(table) => Some(Target::Entity(*table)),
            Node::Term(it) if it.counts_rows() || it.term.metric().is_some() => {
                Some(Target::Entity(it.table))
            }
            Node::Term(it) => {
                let id = it.column?;
                let is_counted = it.term.aggregate() == Some(Aggregate::CountDistinct);
                let plain = it.with_aggregate(None);
                let is_entity = (self.outline.identifies(id) && Some(id.table) != other_than)
                    || (it.is_measure() && !is_counted);
                Some(if is_entity { Target::Entity(id.table) } else { Target::Term(plain) })
            }
            _ => None,
        };
        let nouns = (0..at).filter_map(|place| Some((place, noun(place)?)));
        let nouns = nouns
            .filter(|(_, target)| other_than.is_none_or(|table| *target != Target::Entity(table)))
            .collect_vec();
        let (nearest, _) = nouns.last()?;
        let opener = self.before(at, &CLAUSE_OPENERS);
        let is_conjoined = self.is(opener, &[Cue::And, Cue::But, Cue::Or]) && opener > *nearest;
        let is_relative = self.has_cue(*nearest..at, &[Cue::That, Cue::With]);
        let is_main_verb = !is_relative && self.has_cue(*nearest..at, &[Cue::Have, Cue::Be]);
        if !is_conjoined && !is_main_verb {
            return self.most_telling(&nouns, nouns.len() - 1, demand);
        }
        let clause = (0..at)
            .rev()
            .find(|place| is_conjoined && self.is(*place, &[Cue::That, Cue::With]) && *place < opener);
        let asked = demand.shown.first().map_or(0, |(place, _)| *place);
        let subject = match clause {
            Some(clause) => nouns.iter().rposition(|(place, _)| *place < clause),
            None => nouns.iter().position(|(place, _)| *place >= asked),
        };
        self.most_telling(&nouns, subject.unwrap_or(0), demand)
    }

    /// In "the name and city with the most", the name says that a whole row is meant.
    fn most_telling(
        &self,
        nouns: &[(usize, Target)],
        chosen: usize,
        demand: &Demand,
    ) -> Option<(usize, Target)> {
        let (place, target) = nouns.get(chosen)?;
        let is_shown = |place: &usize| demand.shown.iter().any(|(shown, _)| shown == place);
        let entity = nouns.iter().find(|(other, entity)| {
            is_shown(other) && is_shown(place) && *entity == Target::Entity(target.table())
        });
        Some((*place, entity.map_or(target, |(_, entity)| entity).clone()))
    }

    /// "A price above 9 and a price below 2" cannot be one row's, so each is required of some row.
    pub(super) fn pair_exclusive_tests(&mut self) {
        let tests = self.tests().map(|(at, test)| (at, test.clone())).collect_vec();
        let [(first, one), (second, other)] = &tests[..] else { return };
        let subjects = one.subject.as_ref().zip(other.subject.as_ref());
        let is_same_term = subjects.is_some_and(|(one, other)| one.term == other.term && !one.is_measure());
        let joints = (*first..*second).filter_map(|at| self.cue(at)).collect_vec();
        let is_conjoined = joints.contains(&Cue::And)
            && !joints.iter().any(|cue| matches!(cue, Cue::Or | Cue::Not | Cue::Count | Cue::Ask));
        if is_same_term
            && is_conjoined
            && !super::scopes::leave_room(one, other)
            && (*first..*second).all(|at| self.term(at).is_none())
        {
            let each = vec![one.filter.clone(), other.filter.clone()];
            self.items[*first].node = Node::Cue(Cue::Both);
            self.items[*second].node =
                Node::Test(Test { filter: Filter::any(each.clone()), each, ..other.clone() });
        }
    }

    /// "Shops with cakes and bread" have each; "shops in York and Leeds" are in either.
    pub(super) fn require_each(&mut self, demand: &Demand) -> Outcome {
        for at in 0..self.items.len() {
            let Some(test) = self.test(at).filter(|test| !test.each.is_empty()).cloned() else { continue };
            let is_both = self.find_cue(0, &[Cue::Both]).is_some_and(|both| both < at);
            let first = demand.shown.first().map_or(at, |(place, _)| place + 1);
            let holder =
                self.owner(first - 1).map(Target::Entity).filter(|owner| owner.table() != test.table);
            let holder = holder.or_else(|| Some(self.holder(first, demand, Some(test.table))?.1));
            let measures_it = demand.shown_terms().any(|it| {
                it.is_measure()
                    && it.table == test.table
                    && it.term.aggregate() != Some(Aggregate::CountDistinct)
            });
            let is_had = self.has_cue(first..at, &[Cue::Have, Cue::Relates, Cue::With]);
            let holder = match holder.filter(|_| !measures_it) {
                Some(Target::Entity(table)) if !self.outline.leads_to_one(table, test.table) => {
                    Target::Entity(table)
                }
                Some(Target::Term(it)) if (is_both || is_had) && it.column != test.column() => {
                    Target::Term(it)
                }
                _ if is_both && !measures_it => return self.stuck(at),
                _ => continue,
            };
            let others = self.tests().filter(|(place, other)| *place != at && other.table == test.table);
            let (alongside, shared): (Vec<_>, Vec<_>) =
                others.map(|(at, it)| (at, it.filter.clone())).unzip();
            let each = test.each.iter().map(|filter| {
                self.having_some(&holder, test.table, [shared.clone(), vec![filter.clone()]].concat())
            });
            self.items[at].node = Node::Test(Test::new(All(each.collect()).into(), holder.table()));
            self.mute(alongside);
            self.mute_table(test.table, demand);
        }
        Ok(())
    }

    /// That the holder has a row of `table` which meets the filters.
    fn having_some(&self, holder: &Target, table: usize, filters: Vec<Filter>) -> Filter {
        let has = Filter::has(self.table_name(table), filters);
        match holder {
            Target::Entity(own) => Filter::has(self.table_name(*own), vec![has]),
            Target::Term(it) => {
                let filters = vec![super::joins::simplified(has, &self.table_name(it.table))];
                Filter::versus(it.term.clone(), Op::Eq, self.inner_plan(it.table, it.term.clone(), filters))
            }
        }
    }

    pub(super) fn negate(&mut self, demand: &Demand) -> Outcome {
        while let Some(at) = self.find_cue(0, &[Cue::Not, Cue::Except]) {
            let Range { start, end } = self.reach_of_denial(at, demand)?;
            self.disjoin(start..end)?;
            let tests = (start..end).filter_map(|place| self.test(place).cloned()).collect_vec();
            let holder = self.holder_of_denial(start..end, demand);
            let own = holder.as_ref().map(Target::table);
            let is_entity = |table: &usize| holder != Some(Target::Entity(*table));
            let named = (start..end).filter_map(|place| self.table(place)).filter(is_entity).collect_vec();
            let denied = match (&tests[..], holder) {
                ([test], _) if test.is_on_groups() => return self.stuck(at),
                ([test], holder)
                    if named.iter().all(|table| *table == test.table)
                        && own.is_none_or(|own| self.outline.leads_to_one(own, test.table)) =>
                {
                    self.deny_test(at, test, holder)
                }
                _ if self.has_own_subject(at) => return self.stuck(at),
                (_, Some(holder)) if !tests.iter().any(Test::is_on_groups) => {
                    self.deny(at, &holder, &named, &tests)?
                }
                _ => return self.stuck(at),
            };
            self.mute(start..end);
            self.items[start].node = Node::Test(denied);
        }
        Ok(())
    }

    /// In "shops with a cake with nuts but not a plum cake", the second cake is another row, which the shop lacks.
    fn holder_of_denial(&self, denial: Range<usize>, demand: &Demand) -> Option<Target> {
        let at = denial.start;
        let (nearest, holder) = self.holder(at, demand, None)?;
        let is_another_row = self.is(self.before(at, &CLAUSE_OPENERS), &[Cue::And, Cue::But])
            && holder == Target::Entity(holder.table())
            && denial.clone().any(|place| self.table(place) == Some(holder.table()))
            && !self.has_cue(nearest..denial.end, &[Cue::Be]);
        let owner = is_another_row.then(|| self.holder(at, demand, Some(holder.table()))).flatten();
        Some(owner.map_or(holder, |(_, owner)| owner))
    }

    /// The places that the "not" at `at` is about.
    fn reach_of_denial(&self, at: usize, demand: &Demand) -> Outcome<Range<usize>> {
        let is_asked =
            |place: usize| demand.shown.iter().chain(&demand.groups).any(|(known, _)| *known == place);
        let ends = |place: &usize| match self.node(*place) {
            None
            | Some(Node::Rank(..) | Node::Cue(Cue::And | Cue::Comma | Cue::Stop | Cue::But | Cue::Ask)) => {
                true
            }
            Some(Node::Cue(Cue::Or)) if self.is(place + 1, &CLAUSE_OPENERS) => true,
            Some(_) => is_asked(*place),
        };
        let end = (at + 1..).find(ends).unwrap_or(at);
        if let Some(inner) = (at + 1..end).find(|place| self.is(*place, &[Cue::Not, Cue::Except])) {
            return self.stuck(inner);
        }
        let may_go_on =
            self.table(end + 1).is_some() || self.test(end + 1).is_some_and(|test| test.column().is_none());
        if self.is(end, &[Cue::And]) && may_go_on && !is_asked(end + 1) {
            return self.stuck(end);
        }
        // In "where English is not official", both tests are on one row, and that row is denied.
        let stated = self.before(at, &[Cue::Be]);
        let is_one_row = stated.wrapping_add(1) < at
            && self.follows(stated, &[Cue::That])
            && self.test(stated).zip(self.test(at + 1)).is_some_and(|(one, other)| one.table == other.table);
        Ok(if is_one_row { stated..end } else { at..end })
    }

    /// Whether a noun stands between "that" and "not", as in "books that members have not".
    fn has_own_subject(&self, not: usize) -> bool {
        let subject = self.before(not, &[Cue::Be, Cue::Have]);
        self.follows(subject, &[Cue::That]) && self.is_noun(subject)
    }

    fn deny_test(&self, at: usize, test: &Test, holder: Option<Target>) -> Test {
        // Of one row, "plum but not cherry" would say no more than "plum".
        let is_equality = |it: &Test| matches!(it.filter, Filter::Compare(Compare { op: Op::Eq, .. }));
        let mut earlier = (0..at).filter_map(|place| self.test(place));
        let is_second =
            is_equality(test) && earlier.any(|it| it.column() == test.column() && is_equality(it));
        match &holder {
            // "Cities without a bakery" are not the cities of the other shops.
            Some(holder @ Target::Term(it))
                if it.column != test.column() && (self.is_had(at) || is_second) =>
            {
                Test::new(self.having_some(holder, test.table, vec![test.filter.clone()]).negated(), it.table)
            }
            _ => test.clone().negated(),
        }
    }

    fn is_had(&self, not: usize) -> bool {
        self.follows(not, &[Cue::With, Cue::Have]) || self.is(not + 1, &[Cue::Have, Cue::Relates])
    }

    /// That the holder has no row of the tables named which meets the tests.
    fn deny(&self, at: usize, holder: &Target, named: &[usize], tests: &[Test]) -> Outcome<Test> {
        let Some(table) = named.first().copied().or(tests.first().map(|test| test.table)) else {
            return self.stuck(at);
        };
        if table == holder.table()
            && (tests.len() != 1 || matches!(holder, Target::Entity(_)) && !self.is(at, &[Cue::Except]))
        {
            return self.stuck(at);
        }
        let further =
            named.iter().filter(|other| **other != table && !tests.iter().any(|test| test.table == **other));
        let further = further.map(|other| Filter::has(self.table_name(*other), Vec::new()));
        let filters = tests.iter().map(|test| test.filter.clone()).chain(further).collect();
        let head = holder.term().filter(|it| !it.is_owned && it.table != table).and_then(Mention::plain);
        if let Some((head, twin)) = head.and_then(|head| Some((head, self.outline.twin(head, table)?))) {
            // In "countries with lakes but no rivers", each table has a country of its own.
            let others = self.inner_plan(table, self.outline.term(twin), filters);
            let filter = Filter::versus(self.outline.term(head), Op::Ne, others);
            return Ok(Test::new(filter, head.table));
        }
        let filter = match holder {
            Target::Term(it) if it.table == table || !it.is_owned && self.is_had(at) => {
                self.having_some(holder, table, filters).negated()
            }
            _ => Filter::has(
                self.table_name(holder.table()),
                vec![Filter::has(self.table_name(table), filters).negated()],
            ),
        };
        Ok(Test::new(filter, holder.table()))
    }

    /// Joins the tests on each side of every "or" among some places.
    pub(super) fn disjoin(&mut self, places: Range<usize>) -> Outcome {
        while let Some(at) = places.clone().find(|place| self.is(*place, &[Cue::Or])) {
            let connecting = [&CONNECTING[..], &[Cue::By, Cue::Named]].concat();
            let mut left = self.before(at, &[Cue::Of, Cue::Comma]);
            if self.table(left).is_some() && self.test(self.previous(left)).is_some() {
                left -= 1;
            }
            let mut right = self.after(at, &connecting);
            let further = self.after(right, &connecting);
            if self.test(further).is_some_and(|test| self.table(right) == Some(test.table)) {
                right = further;
            }
            let sides = [left, right].map(|place| match self.node(place) {
                Some(Node::Test(test)) if !test.is_on_groups() => Some(test.clone()),
                Some(Node::Table(table)) if self.table(left).is_some() && self.table(right).is_some() => {
                    Some(Test::new(Filter::has(self.table_name(*table), Vec::new()), *table))
                }
                _ => None,
            });
            let [Some(one), Some(other)] = sides else { return self.stuck(at) };
            // "A and B or C" has two meanings.
            let is_mixed =
                |place: usize| self.is(place, &[Cue::And, Cue::But]) && one.column() != other.column();
            if is_mixed(self.before(left, &connecting))
                || is_mixed(right + 1) && self.test(self.after(right + 1, &connecting)).is_some()
            {
                return self.stuck(at);
            }
            let subject = one.subject.clone().filter(|_| one.column() == other.column());
            self.mute(left..right + 1);
            self.items[right].node = Node::Test(Test {
                subject,
                ..Test::new(Filter::any(vec![one.filter, other.filter]), one.table)
            });
        }
        Ok(())
    }

    /// Leaves items in their places, with nothing more to say.
    pub(super) fn mute(&mut self, places: impl IntoIterator<Item = usize>) {
        places.into_iter().for_each(|place| self.items[place].node = Node::Cue(Cue::Of));
    }

    fn mute_table(&mut self, table: usize, demand: &Demand) {
        let is_unasked = |place: &usize| {
            self.table(*place) == Some(table) && !demand.shown.iter().any(|(shown, _)| shown == place)
        };
        self.mute((0..self.items.len()).filter(is_unasked).collect_vec());
    }
}
