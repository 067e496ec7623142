//! Finds the term that a comparison is about.

use itertools::Itertools;
use quern_core::words::fold;
use quern_plan::{ColumnId, Compare, Filter, Op, ValueKind};
use serde_json::Value as Json;

use super::comparisons::{Comparison, is_operator};
use super::{Outcome, Parse};
use crate::item::{Literal, Mention, Node, YEARS};
use crate::language::{Cue, Part};

impl Parse<'_> {
    /// Finds what is compared, and widens the comparison's places to take it in.
    pub(super) fn subject_of(&mut self, it: &mut Comparison) -> Outcome<Mention> {
        let is_text = matches!(it.literals[0], Literal::Text(_));
        let may_be_date = it.literals.iter().all(Literal::may_be_date) && it.unit.is_none();
        let is_surely_date =
            it.is_about_time || !matches!(it.literals[0], Literal::Number(_) | Literal::Text(_));
        let fits = |term: &Mention| match term.plain() {
            Some(id) if is_text => {
                matches!(self.outline.kind(id), ValueKind::Text | ValueKind::List | ValueKind::Number)
            }
            Some(id) if self.outline.is_temporal(id) => may_be_date || self.outline.is_year(id),
            Some(id) => !is_surely_date && self.outline.kind(id) == ValueKind::Number,
            None => !is_surely_date && !is_text,
        };
        let links = [
            Cue::Be,
            Cue::Of,
            Cue::That,
            Cue::In,
            Cue::Not,
            Cue::Named,
            Cue::As,
            Cue::Both,
            Cue::From,
            Cue::For,
        ];
        let mut before = self.before(it.places.start, &links);
        if self.table(before).is_some()
            && self.is(before + 1, &[Cue::Be])
            && self.follows(before, &[Cue::Of])
            && !self.is_asked_for(before.wrapping_sub(2))
        {
            before = before.wrapping_sub(2);
        }
        let has = |cues: &[Cue]| self.has_cue(before..it.places.start, cues);
        let stated = self.term(before).filter(|term| {
            let is_temporal = term.plain().is_some_and(|id| self.outline.is_temporal(id));
            let is_loose = has(&[Cue::In, Cue::From, Cue::For])
                || (may_be_date
                    && !it.is_explicit
                    && has(&[Cue::Of])
                    && self.table_of(it.places.end).is_some());
            let is_alone = || self.previous.is_none() && !self.has_noun_outside(before..before + 1);
            let is_wanted = self.is_asked_for(before) && (term.is_measure() || is_alone());
            fits(term)
                && !is_wanted
                && (is_temporal || !is_loose)
                && it.inner.as_ref().is_none_or(|inner| inner.term == term.term)
        });
        let is_negated = has(&[Cue::Not]);
        let noun = self.after(it.places.end - 1, &[Cue::Distinct, Cue::Of]);
        let is_unit_noun = noun == it.places.end && (it.is_explicit || !may_be_date);
        let following =
            self.term(noun).filter(|term| fits(term) && is_unit_noun && !term.is_measure()).cloned();
        if let Some(stated) =
            stated.filter(|stated| following.as_ref().is_none_or(|term| term.term == stated.term)).cloned()
        {
            // In "per month in 2024", the month still groups.
            let opener = self.previous(before);
            let is_group =
                self.is(opener, &[Cue::Each, Cue::Per]) || self.is(opener, &[Cue::By]) && may_be_date;
            it.places.start = before + usize::from(is_group);
            it.is_negated ^= is_negated;
            it.places.end += usize::from(following.is_some());
            return Ok(stated);
        }
        if let Some(inner) = it.inner.clone() {
            it.places.end += usize::from(following.is_some_and(|term| term.term == inner.term));
            return if fits(&inner) { Ok(inner) } else { self.stuck(it.places.start) };
        }
        if let Some(term) = following {
            it.places.end += 1;
            self.take_open_end(it);
            return Ok(term);
        }
        if is_text {
            return self.searched_in(it);
        }
        if let Some(counted) = self.counted_after(it).filter(|_| !is_surely_date && !may_be_date) {
            return Ok(counted);
        }
        self.unstated_subject(it, may_be_date)
    }

    /// "More than 3 reviews". What narrows the noun is left after it.
    fn counted_after(&mut self, it: &mut Comparison) -> Option<Mention> {
        let start = self.after(it.places.end - 1, &[Cue::Distinct, Cue::Of]);
        let noun = (start..).find(|at| self.test(*at).is_none())?;
        let is_had =
            it.is_explicit || self.follows(it.places.start, &[Cue::Have, Cue::With, Cue::By, Cue::Relates]);
        let counted = match self.node(noun) {
            _ if !is_had || it.unit.is_some() => return None,
            Some(Node::Table(table)) => Mention::count(*table, self.outline),
            Some(Node::Term(term)) if !term.is_measure() => self.count_of(term, true),
            _ => return None,
        };
        self.items[start..=noun].rotate_right(1);
        it.places.end = start + 1;
        self.take_open_end(it);
        Some(counted)
    }

    /// "With 'tea' in its name", or "called 'Tea'".
    fn searched_in(&mut self, it: &mut Comparison) -> Outcome<Mention> {
        let named = self.after(it.places.end - 1, &[Cue::In, Cue::Their]);
        if let Some(term) =
            self.term(named).filter(|term| !term.is_measure() && self.is(it.places.end, &[Cue::In])).cloned()
        {
            it.places.end = named + 1;
            it.op = if it.is_explicit { it.op } else { Op::Contains };
            return Ok(term);
        }
        let holder = self.before(it.places.start, &[Cue::Named, Cue::That, Cue::Be, Cue::With, Cue::Have]);
        let is_named = self.has_cue(holder..it.places.start, &[Cue::Named])
            || matches!(it.op, Op::StartsWith | Op::EndsWith);
        let is_worded = self.is(it.places.start, &[Cue::Word]);
        let counted = self.term(holder).filter(|it| it.counts_rows()).map(|it| it.table);
        match (self.table(holder).or(counted).map(|table| self.outline.label(table)), self.term(holder)) {
            (Some([label]), _) if is_named => Ok(Mention::of(*label, self.outline)),
            (_, Some(term))
                if (it.is_explicit || is_worded)
                    && term.plain().is_some_and(|id| self.outline.kind(id) == ValueKind::Text) =>
            {
                it.op = if it.is_explicit { it.op } else { Op::Contains };
                let term = term.clone();
                if !self.is_asked_for(holder) {
                    it.places.start = holder;
                }
                Ok(term)
            }
            _ => self.stuck(it.places.end - 1),
        }
    }

    /// The term of the comparison before, a table's key, a column in the unit, or a date.
    fn unstated_subject(&mut self, it: &mut Comparison, may_be_date: bool) -> Outcome<Mention> {
        let (at, outline) = (it.places.start, self.outline);
        let joint = self.before(at, &[Cue::Be, Cue::In, Cue::Not]);
        let joint = if self.table(joint).is_some() && it.is_explicit { self.previous(joint) } else { joint };
        let earlier =
            self.test(self.previous(joint)).filter(|_| self.is(joint, &[Cue::And, Cue::Or, Cue::But]));
        let is_alike = |term: &Mention| match term.plain() {
            Some(id) => outline.is_temporal(id) == may_be_date && outline.is_ordered(id),
            None => !may_be_date,
        };
        if let Some(term) = earlier.and_then(|test| test.subject.clone()).filter(is_alike) {
            return Ok(term);
        }
        let last_table = (0..at).rev().find_map(|at| self.table_of(at));
        if let Some(unit) = &it.unit {
            let columns = last_table.into_iter().flat_map(|table| outline.schema.columns_of(table));
            let fitting = columns.filter(|id| outline.converts_to(*id, unit));
            return self.choose(at, fitting.map(|id| (Mention::of(id, outline), 1)));
        }
        if let Some(table) =
            self.table(self.previous(at)).filter(|_| !it.is_explicit && !self.items[at - 1].is_plural)
            && let [key] = outline.identity(table)[..]
        {
            let is_number = outline.kind(key) == ValueKind::Number;
            return if is_number { Ok(Mention::of(key, outline)) } else { self.stuck(at) };
        }
        let is_amount = it.is_explicit && !it.is_about_time && matches!(it.op, Op::Gt | Op::Lt);
        let has_dated_column = (0..self.items.len()).any(|at| self.year_in_name(at).is_some());
        if !may_be_date || is_amount || has_dated_column {
            return self.stuck(it.places.end - 1);
        }
        let dates = self.dates_near(at);
        self.choose(at, dates)
    }

    /// In a table with a column for each year, "the budget in 2024" only says which column is meant.
    pub(super) fn take_years_of_columns(&mut self) {
        let years = (0..self.items.len()).filter_map(|at| self.year_in_name(at)).unique().collect_vec();
        let [year] = years[..] else { return };
        for at in (0..self.items.len()).rev() {
            let before = self.before(at, &[Cue::In, Cue::For, Cue::Of]);
            let is_compared = self.plain(before).is_some_and(|id| self.outline.is_temporal(id))
                || self.cue(before).is_some_and(|cue| is_operator(cue) || cue == Cue::Than);
            if self.literal(at).and_then(Literal::integer) == Some(year) && !is_compared {
                let start = if self.follows(at, &[Cue::In, Cue::For]) { at - 1 } else { at };
                self.items.drain(start..=at);
                return;
            }
        }
    }

    fn year_in_name(&self, at: usize) -> Option<u64> {
        let numbers = self.outline.words(self.term(at)?.column?).iter().filter_map(|word| word.parse().ok());
        numbers.filter(|year| YEARS.contains(year)).exactly_one().ok()
    }

    /// In "shipped in 2023", the value 'shipped' also points at `ship_date`.
    fn is_date_of_verb(&self, date: usize, id: ColumnId) -> bool {
        let verb = self.test(self.before(date, &[Cue::In])).map(|test| &test.filter);
        let Some(Filter::Compare(Compare { values, .. })) = verb else { return false };
        let opens =
            |word: &String| values.iter().filter_map(Json::as_str).any(|value| fold(value).starts_with(word));
        self.outline.words(id).iter().any(|word| word.len() > 3 && opens(word))
    }

    /// The date columns that a bare date may be about. A table that only groups is the least likely.
    fn dates_near(&self, at: usize) -> Vec<(Mention, u32)> {
        let (outline, schema) = (self.outline, self.outline.schema);
        let is_group = |place: usize| self.follows(place, &[Cue::Each, Cue::Per, Cue::By]);
        let mut places = (0..at).rev().chain(at..self.items.len());
        let nearest = places.find(|place| !is_group(*place) && self.table_of(*place).is_some());
        let mut named = Vec::new();
        for (place, item) in self.items.iter().enumerate() {
            let measure = self.term(place).filter(|term| term.is_measure());
            let is_measured = measure.is_some_and(|term| !term.counts_rows() || place + 2 >= at);
            let cost = if Some(place) == nearest || is_measured { 0 } else { 3 };
            named.extend(item.node.table().map(|table| (table, cost)));
        }
        let earlier = self.previous.into_iter().flat_map(|plan| self.tables_in(plan).into_iter().rev());
        named.extend(earlier.enumerate().map(|(place, table)| (table, if place == 0 { 0 } else { 2 })));
        let reached = |id: ColumnId| {
            let each = named.iter().filter(|(table, _)| outline.leads_to_one(*table, id.table));
            let cost = each.map(|(table, cost)| cost + if *table == id.table { 0 } else { 4 }).min()?;
            let own_cost = if self.is_date_of_verb(at, id) { 0 } else { outline.date_cost(id) };
            Some((Mention::of(id, outline), cost + own_cost))
        };
        // "Members in 1990" does not say that they were born then.
        let is_event = |id: &_| outline.is_temporal(*id) && !outline.has_part(*id, Part::Personal);
        let dates = schema.all_columns().filter(is_event).filter_map(reached).collect_vec();
        let least = dates.iter().map(|(_, cost)| *cost).min().unwrap_or(0);
        let likely = dates.into_iter().filter(|(_, cost)| *cost <= least + 1);
        likely.map(|(term, cost)| (term, cost.min(2))).collect()
    }
}
