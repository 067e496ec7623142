//! Counts and aggregates.

use itertools::Itertools;
use quern_plan::{Aggregate, ColumnId};

use super::{Outcome, Parse, Stuck};
use crate::item::{Item, Mention, Node};
use crate::language::Cue;

const AGGREGATING: [Cue; 5] = [Cue::Sum, Cue::Average, Cue::Median, Cue::Highest, Cue::Lowest];
/// For supplying a measure that the question left out.
const SUPPLIED: u32 = 4;
pub(super) const WHICH_MEASURE: &str = "Which measure do you mean?";

fn aggregate_of(cue: Cue) -> Option<Aggregate> {
    Some(match cue {
        Cue::Sum => Aggregate::Sum,
        Cue::Average | Cue::OnAverage => Aggregate::Avg,
        Cue::Median => Aggregate::Median,
        Cue::Highest => Aggregate::Max,
        Cue::Lowest => Aggregate::Min,
        _ => return None,
    })
}

impl Parse<'_> {
    pub(super) fn take_total(&mut self) {
        let said = self.items.extract_if(.., |item| item.node == Node::Cue(Cue::InTotal));
        self.total = said.last().map(|item| Stuck(item.tokens));
    }

    /// From the right, so that "average number of" meets a count that is whole.
    pub(super) fn form_measures(&mut self) -> Outcome {
        for at in (0..self.items.len()).rev() {
            match self.cue(at) {
                Some(Cue::Count) => self.form_count(at)?,
                Some(Cue::Most | Cue::Fewest)
                    if !self.is(at + 1, &[Cue::To])
                        && self.span_of_extremes(at.wrapping_sub(2).min(at)).is_none() =>
                {
                    self.form_most(at)?
                }
                Some(cue) if AGGREGATING.contains(&cue) => self.form_aggregates(at)?,
                _ => {}
            }
        }
        if let Some(at) = self.find_cue(0, &[Cue::OnAverage]) {
            let first = self.position(|node| matches!(node, Node::Term(it) if self.is_amount(it)));
            let Some(first) = first else { return self.stuck(at) };
            self.items.remove(at);
            let first = first - usize::from(at < first);
            self.items.insert(first, Item { node: Node::Cue(Cue::Average), ..self.items[first].clone() });
            self.form_aggregates(first)?;
        }
        Ok(())
    }

    /// The place of the noun that a cue governs, past any words that narrow it.
    fn governed(&self, at: usize) -> usize {
        let mut next = self.after(at, &[Cue::Of, Cue::Distinct, Cue::Those]);
        loop {
            let is_measured = self.literal(next).is_some()
                && self.term(next + 1).is_some()
                && self.table(next + 2).is_some();
            next = match self.node(next) {
                _ if is_measured => next + 2,
                Some(Node::Test(_) | Node::Literal(_) | Node::Cue(Cue::Distinct)) => next + 1,
                Some(Node::Cue(Cue::Not)) if self.test(next + 1).is_some() => next + 1,
                _ => return next,
            };
        }
    }

    /// Puts a measure at `at`, and what narrows its noun after it.
    fn place_measure(&mut self, at: usize, noun: usize, measures: Vec<Node>) {
        let is_narrowing = |place: &usize| {
            !self.is(*place, &[Cue::Of, Cue::Distinct])
                && (self.cue(*place).is_none() || self.is(*place, &[Cue::Not, Cue::Those]))
        };
        let narrowing =
            (at + 1..noun).filter(is_narrowing).map(|place| self.items[place].clone()).collect_vec();
        let (count, with) = (measures.len(), (!narrowing.is_empty()).then_some(Node::Cue(Cue::With)));
        let after = at + count + usize::from(with.is_some());
        self.merge(at..noun + 1, measures.into_iter().chain(with));
        self.items.splice(after..after, narrowing);
    }

    fn form_count(&mut self, at: usize) -> Outcome {
        let noun = self.governed(at);
        let is_distinct = self.has_cue(at..noun, &[Cue::Distinct]);
        let counted = match self.node(noun) {
            Some(Node::Table(table)) => Mention::count(*table, self.outline),
            Some(Node::Term(it)) if it.column.is_some_and(|id| self.outline.truth(id).is_some()) => {
                return self.stuck(noun);
            }
            // "How many loans returned" does not count the days on which they were.
            Some(Node::Term(it))
                if it.is_owned
                    && !self.items[noun].is_plural
                    && it.column.is_some_and(|id| self.outline.is_temporal(id)) =>
            {
                return self.stuck(noun);
            }
            // "How many days of leave" asks for a length of time, and not for a count of dates.
            Some(Node::Term(it))
                if it.term.period().is_some()
                    && !is_distinct
                    && !self.is(self.before(at, &[Cue::Ask]), &[Cue::In]) =>
            {
                return self.stuck(noun);
            }
            Some(Node::Term(it)) if !it.is_measure() && is_distinct => self.count_of(it, true),
            Some(Node::Term(it)) if !it.is_measure() => self.count_or_tally(noun, it.clone())?,
            Some(Node::Term(_)) => return self.stuck(at),
            // "How many dogs" counts the rows that hold the value.
            _ if let Some(table) = self.test(noun - 1).map(|test| test.table) => {
                self.items.insert(noun, Item { node: Node::Table(table), ..self.items[noun - 1].clone() });
                self.cost += 2;
                Mention::count(table, self.outline)
            }
            // "Review count".
            _ => {
                if let Some(table) = self.table(self.previous(at)).filter(|_| !self.items[at - 1].is_plural) {
                    self.cost += SUPPLIED + 2;
                    self.merge(at - 1..at + 1, [Node::Term(Mention::count(table, self.outline))]);
                }
                return Ok(());
            }
        };
        // "How many shops and products" counts both.
        let also = self
            .table(noun + 2)
            .filter(|_| self.is(noun + 1, &[Cue::And]) && counted.counts_rows() && self.is_asked_for(at));
        if let Some(table) = also.filter(|_| self.items[noun + 2].is_plural) {
            self.items[noun + 2].node = Node::Term(Mention::count(table, self.outline));
        }
        self.place_measure(at, noun, vec![Node::Term(counted)]);
        Ok(())
    }

    /// "The number of pages" is stored; "the number of cities" is how many different ones there are.
    pub(super) fn count_of(&self, it: &Mention, is_distinct: bool) -> Mention {
        if !is_distinct && it.column.is_some_and(|id| self.outline.is_tally(id)) {
            return Mention { is_tally: true, ..it.clone() };
        }
        let counts_values = it.term.filters().is_empty() || is_distinct;
        it.with_aggregate(Some(if counts_values { Aggregate::CountDistinct } else { Aggregate::Count }))
    }

    /// "The most reviews" is "the highest number of reviews".
    fn form_most(&mut self, at: usize) -> Outcome {
        let extreme = Node::Cue(if self.is(at, &[Cue::Most]) { Cue::Highest } else { Cue::Lowest });
        let noun = self.governed(at);
        if self.term(noun).is_some_and(|it| self.is_amount(it)) {
            self.merge(at..at + 1, [extreme]);
            return Ok(());
        }
        self.merge(at..at + 1, [extreme, Node::Cue(Cue::Count)]);
        self.form_count(at + 1)
    }

    /// One aggregate, or a list of them over one noun: "the average, lowest and highest price".
    fn form_aggregates(&mut self, last: usize) -> Outcome {
        let mut cues = vec![last];
        while let Some(&first) = cues.last() {
            let before = self.before(first, &[Cue::And, Cue::Comma]);
            if before.wrapping_add(1) == first || !self.is(before, &AGGREGATING) {
                break;
            }
            cues.push(before);
        }
        let first = cues[cues.len() - 1];
        let aggregates = cues.iter().rev().filter_map(|at| aggregate_of(self.cue(*at)?)).collect_vec();
        let noun = self.governed(last);
        let Some(it) = self.term(noun).cloned() else { return Ok(()) };
        let is_extreme = matches!(aggregates[..], [Aggregate::Max | Aggregate::Min]);
        let describes_noun = it.is_implied || self.table(noun + 1).is_some() && self.touches_next(noun);
        if is_extreme
            && (describes_noun || it.is_measure() || self.limit.is_some() || !self.is_value_of_extreme(first))
        {
            return Ok(());
        }
        let terms = aggregates.iter().map(|aggregate| self.aggregated(&it, *aggregate, noun).map(Node::Term));
        let nodes = Itertools::intersperse(terms, Ok(Node::Cue(Cue::And))).try_collect()?;
        // In "average price and weight", the aggregate may reach the second noun too.
        let next = self.after(noun, &[Cue::And, Cue::Comma]);
        let is_bare = |other: &Mention| self.is_bare_quantity(other) && !other.is_tally;
        if let (Some(other), [aggregate]) =
            (self.term(next).filter(|other| next > noun + 1 && is_bare(other)).cloned(), &aggregates[..])
        {
            let is_compared =
                self.cue(self.after(next, &[Cue::Be])).is_some_and(super::comparisons::is_operator);
            if !is_compared && !is_extreme && !self.follows(first, &[Cue::Highest, Cue::Lowest]) {
                self.items[next].node = Node::Term(self.aggregated(&other, *aggregate, next)?);
            }
        }
        self.items.drain(first..last);
        self.place_measure(first, noun - (last - first), nodes);
        Ok(())
    }

    /// Whether "highest" asks for the value itself, as opposed to picking what has it.
    fn is_value_of_extreme(&self, at: usize) -> bool {
        self.is_asked_for(at) || self.follows(at, &[Cue::Than, Cue::Over, Cue::Under])
    }

    pub(super) fn aggregated(&self, it: &Mention, aggregate: Aggregate, at: usize) -> Outcome<Mention> {
        let is_count = it.term.aggregate().is_some_and(Aggregate::counts);
        let is_extreme = aggregate.is_extreme();
        match it.plain() {
            Some(id)
                if self.outline.is_quantity(id)
                    || self.outline.is_year(id)
                    || (is_extreme && self.outline.is_ordered(id)) =>
            {
                Ok(Mention { is_tally: false, ..it.with_aggregate(Some(aggregate)) })
            }
            None if aggregate == Aggregate::Sum
                && (is_count || it.term.metric().is_some() || it.term.aggregate() == Some(aggregate)) =>
            {
                Ok(it.clone())
            }
            None if !is_extreme && aggregate != Aggregate::Sum && it.overall.is_none() => {
                Ok(Mention { overall: Some(aggregate), ..it.clone() })
            }
            _ => self.stuck(at),
        }
    }

    /// An aggregate with no noun takes the last one spoken of, or else each that it could mean.
    pub(super) fn fill_in_measures(&mut self) -> Outcome {
        while let Some(at) = self.find_cue(0, &[Cue::Count, Cue::Sum, Cue::Average, Cue::Median]) {
            let aggregate = self.cue(at).and_then(aggregate_of);
            let noun = self.governed(at);
            let earlier = self.previous.and_then(|plan| self.measured_in(plan));
            let repeated = aggregate.and_then(|aggregate| self.repeated_measure(at, aggregate));
            let filled = match (aggregate, earlier) {
                _ if let Some(repeated) = repeated => repeated,
                (None, _) => self.implied_count(at).map_or_else(|| self.stuck(at), Ok)?,
                (Some(aggregate), Some(earlier)) if self.table(noun).is_none() => {
                    self.aggregated(&earlier, aggregate, at)?
                }
                (Some(aggregate), _) => self.supply_measure(at, noun, aggregate)?,
            };
            let of = self.table(at + 1).map(|_| Node::Cue(Cue::Of));
            self.merge(at..at + 1, [Node::Term(filled)].into_iter().chain(of));
        }
        Ok(())
    }

    /// In "top shops by total sales; show the name and the total", it is that total.
    fn repeated_measure(&self, at: usize, aggregate: Aggregate) -> Option<Mention> {
        let is_bare = self.is_end_or(at + 1, &[Cue::Stop, Cue::And, Cue::Comma]);
        let earlier = self.items[..at].iter().filter_map(|item| match &item.node {
            Node::Term(it) | Node::Rank(it, _) => Some(it),
            Node::Test(test) => test.subject.as_ref(),
            _ => None,
        });
        let alike = earlier.filter(|it| is_bare && it.term.aggregate() == Some(aggregate));
        alike.dedup_by(|one, other| one.term == other.term).exactly_one().ok().cloned()
    }

    /// A bare "how many" repeats an earlier count, or counts the table last spoken of.
    fn implied_count(&self, at: usize) -> Option<Mention> {
        let is_count = |it: &&Mention| it.term.aggregate().is_some_and(Aggregate::counts);
        if let Some(count) = (0..at).filter_map(|at| self.term(at)).find(is_count) {
            return Some(count.clone());
        }
        let table = self.previous.and_then(|plan| self.outline.schema.find_table(&plan.from).ok());
        let table = table.or_else(|| (0..at).rev().find_map(|at| self.table_of(at)))?;
        Some(Mention::count(table, self.outline))
    }

    fn supply_measure(&mut self, at: usize, noun: usize, aggregate: Aggregate) -> Outcome<Mention> {
        self.gap = Some(WHICH_MEASURE);
        let named = self.table(noun).or_else(|| self.items.iter().find_map(|item| item.node.table()));
        let has_own = named.is_some_and(|named| !self.quantities(named).is_empty());
        let is_meant = |table: &usize| {
            named.is_none_or(|named| *table == named || !has_own && self.outline.leads_to_one(*table, named))
        };
        let each =
            (0..self.outline.schema.tables.len()).filter(is_meant).flat_map(|table| self.quantities(table));
        let mut options = each.filter_map(|it| self.aggregated(&it, aggregate, at).ok()).collect_vec();
        let counted = self.table(noun).filter(|_| aggregate == Aggregate::Sum);
        options.extend(counted.map(|table| Mention::count(table, self.outline)));
        self.choose(at, options.into_iter().map(|it| (it, SUPPLIED)))
    }

    /// What can be measured in a table: its numbers, or in long format each named measure.
    pub(super) fn quantities(&self, table: usize) -> Vec<Mention> {
        let (outline, schema) = (self.outline, self.outline.schema);
        let Some(long) = schema.tables[table].measures else {
            let quantities = schema.columns_of(table).filter(|id| outline.is_quantity(*id));
            return quantities.map(|id| Mention::of(id, outline)).collect();
        };
        let name = ColumnId { table, column: long.name };
        let stored = schema.column(name).values.iter().flat_map(|values| values.all()).sorted().dedup();
        stored.map(|name| Mention::of_measure(table, long, std::slice::from_ref(name), outline)).collect()
    }
}
