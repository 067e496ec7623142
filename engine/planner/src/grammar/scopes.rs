//! Turns down readings whose conditions cannot be placed with certainty.

use itertools::Itertools;
use quern_plan::{Compare, Expr, Filter, Op, Plan, ValueKind};

use super::roles::{Demand, Target};
use super::shares::own_filters;
use super::{Outcome, Parse};
use crate::item::{Item, Node, Test};
use crate::language::Cue;

/// A test with its place among the items.
type Placed<'a> = (usize, &'a Test);

impl Parse<'_> {
    /// Turns down conditions that cannot all be about the same rows.
    pub(super) fn check_scopes(&self, demand: &Demand) -> Outcome {
        let tests = self.tests().collect_vec();
        let doubtful = contradiction(&tests)
            .or_else(|| test_of_own_filter(&tests, demand))
            .or_else(|| self.false_group(demand))
            .or_else(|| self.date_for_thing(demand))
            .or_else(|| test_of_one_count(&tests, demand))
            .or_else(|| self.table_in_two_parts(demand))
            .or_else(|| self.test_between_measures(&tests, demand));
        doubtful.map_or(Ok(()), |at| self.stuck(at))
    }

    /// "Members with loans of every book" is no grouping.
    fn false_group(&self, demand: &Demand) -> Option<usize> {
        let sums_up = |node: &Node| match node {
            Node::Term(it) => it.is_measure() || it.is_tally,
            other => matches!(other, Node::Rank(..)),
        };
        if self.previous.is_some() || self.position(sums_up).is_some() {
            return None;
        }
        demand.groups.iter().map(|(at, _)| *at).find(|group| {
            self.has_cue(self.clause_before(*group), &[Cue::Have, Cue::That, Cue::With, Cue::Relates])
        })
    }

    /// "Who are the latest hires" is not answered by their dates.
    fn date_for_thing(&self, demand: &Demand) -> Option<usize> {
        let [(at, Target::Term(it))] = &demand.shown[..] else { return None };
        let is_date = it.term.period().is_none() && self.outline.kind(it.column?) == ValueKind::Date;
        (self.opens_with_which && self.is(1, &[Cue::Be]) && is_date).then_some(*at)
    }

    /// In "states that border the state of", one table plays two parts.
    fn table_in_two_parts(&self, demand: &Demand) -> Option<usize> {
        let (first, Target::Entity(table)) = demand.shown.first()? else { return None };
        let is_object = |at: usize| {
            let verb = self.before(at, &[Cue::To, Cue::With, Cue::By, Cue::For]);
            self.table(at - 1).is_some() || self.is(verb, &[Cue::Relates])
        };
        let mut sentence =
            (first + 1..self.items.len()).take_while(|at| !self.is(*at, &[Cue::Stop, Cue::Ask]));
        sentence.find(|at| self.table(*at) == Some(*table) && is_object(*at))
    }

    /// A condition between two measures may be about the first alone.
    fn test_between_measures(&self, tests: &[Placed], demand: &Demand) -> Option<usize> {
        let measures = demand.shown.iter().filter(|(_, target)| target.is_measure());
        measures.tuple_windows().find_map(|((first, one), (second, other))| {
            let is_one_sentence = !self.has_cue(*first..*second, &[Cue::Stop]);
            let between = tests.iter().map(|(at, _)| *at).find(|at| (*first..*second).contains(at));
            between.filter(|_| is_one_sentence && one != other)
        })
    }

    /// "In total" must have been said of something that the plan adds up or counts.
    pub(super) fn reject_idle_total(&self, plan: &Plan) -> Outcome {
        let is_of_measure = |item: &Item| match &item.node {
            Node::Term(it) | Node::Rank(it, _) => it.is_measure() || it.is_tally,
            Node::Test(test) => test.is_on_groups(),
            _ => false,
        };
        let is_used = plan.is_aggregated() || self.items.iter().any(is_of_measure);
        self.total.clone().filter(|_| !is_used).map_or(Ok(()), Err)
    }

    /// Nobody asks for the value that they have just given, or for the first of one total.
    pub(super) fn reject_tautology(&self, plan: &Plan) -> Outcome {
        let is_given = |term: &Expr| {
            let plain = term.clone().with_aggregate(None);
            plan.filters.iter().any(|filter| match filter {
                Filter::Compare(Compare { term, op: Op::Eq, values }) => *term == plain && values.len() == 1,
                _ => false,
            })
        };
        // "The average of the top ten" would otherwise be the average of all.
        let cuts_total =
            plan.limit.is_some() && plan.group_by.is_empty() && plan.select.iter().all(Expr::is_measure);
        if !plan.select.is_empty() && (plan.select.iter().all(is_given) || cuts_total) {
            self.stuck(usize::MAX)
        } else {
            Ok(())
        }
    }
}

/// The second of two tests of one term that no row could both meet.
fn contradiction(tests: &[Placed]) -> Option<usize> {
    tests.iter().tuple_combinations().find_map(|((_, one), (at, other))| {
        let is_same_term = one.subject.as_ref()?.term == other.subject.as_ref()?.term;
        (is_same_term && one.filter != other.filter && !leave_room(one, other)).then_some(*at)
    })
}

/// A test of a term by which something shown is already narrowed.
fn test_of_own_filter(tests: &[Placed], demand: &Demand) -> Option<usize> {
    let own = demand.shown_terms().flat_map(|it| own_filters(&it.term)).flat_map(Filter::terms).collect_vec();
    let is_of_own = |test: &Test| test.subject.as_ref().is_some_and(|it| own.contains(&&it.term));
    tests.iter().find(|(_, test)| is_of_own(test)).map(|(at, _)| *at)
}

/// In "how many shops and staff are in York", each has a town of its own.
fn test_of_one_count(tests: &[Placed], demand: &Demand) -> Option<usize> {
    let counted =
        demand.shown_terms().filter(|it| it.counts_rows()).map(|it| it.table).unique().collect_vec();
    if counted.len() < 2 || !demand.groups.is_empty() {
        return None;
    }
    tests.iter().find(|(_, test)| counted.contains(&test.table)).map(|(at, _)| *at)
}

/// Whether two tests of one term can both hold, as the two ends of a range do.
pub(super) fn leave_room(one: &Test, other: &Test) -> bool {
    let bound = |test: &Test| match &test.filter {
        Filter::Compare(Compare { op, values, .. }) => {
            Some((*op, values.first().and_then(|value| value.as_f64())))
        }
        _ => None,
    };
    match (bound(one), bound(other)) {
        (Some((Op::Gt | Op::Ge, low)), Some((Op::Lt | Op::Le, high)))
        | (Some((Op::Lt | Op::Le, high)), Some((Op::Gt | Op::Ge, low))) => {
            low.zip(high).is_none_or(|(low, high)| low < high)
        }
        (Some((Op::Contains | Op::StartsWith | Op::EndsWith, _)), _) => true,
        (Some(_), Some(_)) => false,
        _ => true,
    }
}
