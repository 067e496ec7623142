//! Tells what is asked for from what groups it and what only narrows it.

use itertools::Itertools;

use super::{Outcome, Parse};
use crate::item::{Mention, Node, Test};
use crate::language::Cue;

const SAID_TWICE: u32 = 6;

/// What is shown, or grouped by.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Target {
    /// The rows of a table, by whatever names them.
    Entity(usize),
    Term(Mention),
}

/// Each target goes with its place among the items.
#[derive(Default)]
pub(super) struct Demand {
    pub shown: Vec<(usize, Target)>,
    pub groups: Vec<(usize, Target)>,
    pub distinct: bool,
    pub everything: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// What comes next is asked for.
    Asking,
    /// Just after something that was asked for.
    Listing,
    Narrowing,
}

impl Target {
    pub(super) fn table(&self) -> usize {
        match self {
            Self::Entity(table) => *table,
            Self::Term(it) => it.table,
        }
    }

    pub(super) fn term(&self) -> Option<&Mention> {
        if let Self::Term(it) = self { Some(it) } else { None }
    }

    pub(super) fn is_measure(&self) -> bool {
        self.term().is_some_and(Mention::is_measure)
    }
}

impl Demand {
    /// What is shown, and then what it is grouped by.
    pub(super) fn targets(&self) -> impl Iterator<Item = &Target> {
        self.shown.iter().chain(&self.groups).map(|(_, target)| target)
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = &Mention> {
        self.targets().filter_map(Target::term)
    }

    pub(super) fn shown(&self) -> impl Iterator<Item = &Target> {
        self.shown.iter().map(|(_, target)| target)
    }

    pub(super) fn shown_terms(&self) -> impl Iterator<Item = &Mention> {
        self.shown().filter_map(Target::term)
    }
}

impl Parse<'_> {
    pub(super) fn assign_roles(&mut self) -> Outcome<Demand> {
        let (mut demand, mut stage) = (Demand::default(), Stage::Asking);
        let (mut is_in_clause, mut is_grouping) = (false, false);
        for at in 0..self.items.len() {
            let was_grouping = std::mem::take(&mut is_grouping);
            stage = match self.items[at].node.clone() {
                Node::Cue(cue) => {
                    demand.distinct |=
                        cue == Cue::Distinct && (stage == Stage::Asking || self.follows(at, &[Cue::Of]));
                    demand.everything |= cue == Cue::Everything;
                    is_in_clause = !matches!(cue, Cue::Ask | Cue::Stop)
                        && (is_in_clause
                            || matches!(cue, Cue::That | Cue::With | Cue::Have | Cue::Not | Cue::Relates));
                    is_grouping = self.groups_by(at)
                        || was_grouping
                            && (cue == Cue::Distinct
                                || matches!(cue, Cue::And | Cue::Comma) && self.continues_groups(at));
                    if is_grouping && cue != Cue::Each {
                        Stage::Narrowing
                    } else {
                        self.stage_after(at, cue, stage, is_in_clause)?
                    }
                }
                // "For each honey grade" is one group, and not two.
                Node::Term(_) if was_grouping && self.term(self.previous(at)).is_some() => {
                    return self.stuck(at - 1);
                }
                Node::Table(_) | Node::Term(_) if was_grouping && stage != Stage::Asking => {
                    demand.groups.push((at, self.group_at(at)?));
                    is_grouping = true;
                    Stage::Narrowing
                }
                Node::Table(_) if stage == Stage::Asking && self.is_second_owner(at, &demand) => {
                    return self.stuck(at);
                }
                Node::Table(table) if stage == Stage::Asking => {
                    demand.shown.push((at, Target::Entity(table)));
                    Stage::Listing
                }
                Node::FullName(table) if stage == Stage::Asking && self.table(at + 1).is_none() => {
                    let parts = self.outline.label(table).iter().map(|id| Mention::of(*id, self.outline));
                    demand.shown.extend(parts.map(|it| (at, Target::Term(it))));
                    Stage::Listing
                }
                // "Yield records" are the records of that measure, which another sense of the word gives.
                Node::Term(_) if self.table(at + 1).is_some() && self.items[at + 1].determiner.is_none() => {
                    return self.stuck(at);
                }
                Node::Term(it) if stage == Stage::Asking => {
                    demand.shown.push((at, Target::Term(it)));
                    Stage::Listing
                }
                Node::Term(it) => {
                    self.explain_term(at, it)?;
                    Stage::Narrowing
                }
                Node::Table(_) if is_in_clause && self.is_had_in_full(at) => return self.stuck(at),
                Node::Table(_) => Stage::Narrowing,
                // "In each of York and Leeds".
                Node::Test(Test { subject: Some(it), each, .. }) if was_grouping && !each.is_empty() => {
                    demand.groups.push((at, Target::Term(it)));
                    Stage::Narrowing
                }
                Node::Test(_) if was_grouping && self.modifies_noun(at) => {
                    is_grouping = true;
                    stage
                }
                Node::Test(_) if self.follows(at, &[Cue::Per]) => return self.stuck(at),
                Node::Test(_) if stage == Stage::Asking && self.modifies_noun(at) => Stage::Asking,
                Node::Test(_) | Node::Rank(..) => Stage::Narrowing,
                Node::FullName(_) | Node::Value(..) | Node::Literal(_) | Node::Unit(_) => {
                    return self.stuck(at);
                }
            };
        }
        self.count_per_group(&mut demand);
        self.weigh_repeats(&demand)?;
        Ok(demand)
    }

    /// "The names of authors and members" are two lists, and not pairs.
    fn is_second_owner(&self, at: usize, demand: &Demand) -> bool {
        let first = at.wrapping_sub(2);
        self.table(first).is_some()
            && self.is(at - 1, &[Cue::And])
            && self.follows(first, &[Cue::Of])
            && [first, at].iter().all(|place| self.items[*place].is_plural)
            && demand.shown.last().is_some_and(|(_, last)| last.term().is_some())
            && self.is_last_of_sentence(at)
    }

    /// "Customers who bought every product" is more than a link.
    fn is_had_in_full(&self, at: usize) -> bool {
        let is_every = self.items[at].determiner == Some(Cue::All) || self.follows(at, &[Cue::Each]);
        let verb = self.before(at, &[Cue::Each, Cue::In, Cue::To]);
        is_every && self.is(verb, &[Cue::Have, Cue::Relates, Cue::With])
    }

    /// "Reviews per shop" asks how many.
    fn count_per_group(&mut self, demand: &mut Demand) {
        if let ([(at, Target::Entity(table))], [(group, _), ..]) = (&demand.shown[..], &demand.groups[..])
            && self.is(at + 1, &[Cue::Per])
            && *group == at + 2
        {
            let (at, count) = (*at, Mention::count(*table, self.outline));
            self.items[at].node = Node::Term(count.clone());
            demand.shown = vec![(at, Target::Term(count))];
        }
    }

    /// Makes a reading dearer when one sentence asks for the same term twice.
    fn weigh_repeats(&mut self, demand: &Demand) -> Outcome {
        let is_said_twice = |((first, one), (second, other)): &(&(usize, Target), &(usize, Target))| {
            one.term().zip(other.term()).is_some_and(|(one, other)| one.term == other.term)
                && !self.has_cue(*first..*second, &[Cue::Stop, Cue::Ask])
        };
        match demand.shown.iter().tuple_combinations().find(is_said_twice) {
            // "Their name and the name of the mentor" are two names.
            Some((_, (at, second))) if !second.is_measure() && self.is(at + 1, &[Cue::Of]) => {
                return self.stuck(*at);
            }
            Some(_) => self.cost += SAID_TWICE,
            None => {}
        }
        Ok(())
    }

    fn modifies_noun(&self, at: usize) -> bool {
        let next = self.after(at, &[Cue::Not, Cue::Distinct]);
        matches!(self.node(next), Some(Node::Table(_) | Node::Term(_) | Node::FullName(_)))
            || (self.test(next).is_some() && self.modifies_noun(next))
    }

    /// "By" groups in "revenue by shop", and not in "sold by shops" or "by the shop in York".
    fn groups_by(&self, at: usize) -> bool {
        match self.cue(at) {
            Some(Cue::Each | Cue::Per) => true,
            Some(Cue::By) => {
                let is_plain = |it: &Mention| {
                    it.plain().is_some_and(|id| {
                        self.outline.schema.referred(id).is_none() || self.outline.is_key(id)
                    })
                };
                let is_passive = self.follows(at, &[Cue::Relates])
                    || self.test(self.previous(at)).is_some()
                        && self.table(at + 1).is_some()
                        && self.items[at + 1].is_plural;
                let is_narrowed = self.is(at + 2, &[Cue::That, Cue::With, Cue::Named]);
                let is_bare = self.items.get(at + 1).is_some_and(|next| next.determiner.is_none());
                !is_passive
                    && is_bare
                    && (self.term(at + 1).is_some_and(is_plain)
                        || (self.table(at + 1).is_some() && !is_narrowed && !self.items[at + 1].is_plural))
            }
            _ => false,
        }
    }

    /// "By city and year", and not "for each city and its count".
    fn continues_groups(&self, at: usize) -> bool {
        let is_plain = self.term(at + 1).is_some_and(|it| !it.is_measure()) || self.table(at + 1).is_some();
        is_plain && self.is(at, &[Cue::And]) && self.is_end_or(at + 2, &[Cue::Stop, Cue::Comma])
    }

    fn group_at(&self, at: usize) -> Outcome<Target> {
        match self.node(at) {
            Some(Node::Table(table)) => Ok(Target::Entity(*table)),
            Some(Node::Term(it)) if !it.is_measure() && it.term.filters().is_empty() => {
                Ok(Target::Term(it.clone()))
            }
            _ => self.stuck(at),
        }
    }

    fn stage_after(&self, at: usize, cue: Cue, stage: Stage, is_in_clause: bool) -> Outcome<Stage> {
        let next = self.after(at, &[Cue::And, Cue::Distinct]);
        let is_before_term = matches!(self.node(next), Some(Node::Term(_) | Node::FullName(_)));
        let asks_next =
            self.is(next, &[Cue::Their]) || self.term(next).is_some_and(|it| it.is_measure() || it.is_tally);
        let no_object = [Cue::To, Cue::By, Cue::In, Cue::From, Cue::With, Cue::Stop, Cue::As];
        Ok(match cue {
            // "Who reports to" asks for nothing.
            Cue::Ask if at > 0 && self.is_end_or(at + 1, &no_object) => return self.stuck(at),
            Cue::Ask | Cue::Stop => Stage::Asking,
            Cue::And | Cue::Comma if stage != Stage::Narrowing || asks_next => Stage::Asking,
            Cue::And | Cue::Comma
                if is_before_term
                    && self.items[next].determiner.is_none()
                    && !(is_in_clause && self.test(next + 1).is_some()) =>
            {
                Stage::Asking
            }
            Cue::And | Cue::Comma if self.table(next).is_some() && !is_in_clause => Stage::Asking,
            Cue::With if asks_next || self.opens_list_of_columns(at) => Stage::Asking,
            // "Names only."
            Cue::Only if stage == Stage::Listing && self.is_last_of_sentence(at) => stage,
            Cue::Be
            | Cue::Their
            | Cue::Distinct
            | Cue::Of
            | Cue::Each
            | Cue::Again
            | Cue::Those
            | Cue::Both
                if stage == Stage::Asking =>
            {
                stage
            }
            Cue::Not
                if stage == Stage::Asking && self.test(at + 1).is_some() && self.modifies_noun(at + 1) =>
            {
                stage
            }
            Cue::Only if stage == Stage::Asking || self.is(at + 1, &[Cue::Ask]) => stage,
            // "Only sold by one shop" says no more than its count does.
            Cue::Only if self.tests().any(|(place, test)| place >= at && test.is_on_groups()) => {
                Stage::Narrowing
            }
            Cue::Distinct if self.follows(at, &[Cue::Of]) && self.table(at + 1).is_some() => Stage::Narrowing,
            Cue::Everything if stage == Stage::Asking => Stage::Listing,
            Cue::Relates if self.ties_nothing(at) => return self.stuck(at),
            Cue::Relates
            | Cue::Of
            | Cue::In
            | Cue::For
            | Cue::From
            | Cue::To
            | Cue::By
            | Cue::With
            | Cue::Have
            | Cue::Be
            | Cue::That
            | Cue::As
            | Cue::Their
            | Cue::They
            | Cue::Those
            | Cue::And
            | Cue::Comma
            | Cue::But
            | Cue::Or
            | Cue::Both
            | Cue::Not
            | Cue::Except
            | Cue::Each
            | Cue::Named => Stage::Narrowing,
            _ => return self.stuck(at),
        })
    }

    /// "The top shops by sales, with name and town."
    fn opens_list_of_columns(&self, with: usize) -> bool {
        let is_listed = |at: &usize| {
            self.is(*at, &[Cue::And, Cue::Comma])
                || self.term(*at).is_some() && self.items[*at].determiner.is_none()
        };
        let last = (with + 1..).take_while(is_listed).last();
        self.follows(with, &[Cue::Comma])
            && self.rank().is_some_and(|rank| rank < with)
            && last.is_some_and(|last| last > with + 2 && self.is_last_of_sentence(last))
    }
}
