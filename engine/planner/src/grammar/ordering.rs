//! Sorting, limits, and superlatives.

use quern_plan::{ColumnId, ValueKind};

use super::{Outcome, Parse};
use crate::item::{Item, Mention, Node};
use crate::language::Cue;

const EXTREMES: [Cue; 6] = [Cue::Highest, Cue::Lowest, Cue::Most, Cue::Fewest, Cue::Commonest, Cue::Rarest];
const SORTING: [Cue; 4] = [Cue::Order, Cue::Ascending, Cue::Descending, Cue::Alphabetical];

#[derive(Default)]
struct OrderPhrase {
    terms: Vec<Mention>,
    /// How many terms came before each direction, and whether it descends.
    directions: Vec<(usize, bool)>,
    /// What "from the oldest to the youngest" goes by.
    implied: Option<Mention>,
    is_alphabetical: bool,
}

impl OrderPhrase {
    fn is_clear(&self) -> bool {
        let is_empty = self.terms.is_empty() && self.directions.is_empty() && !self.is_alphabetical;
        let disagrees =
            self.implied.as_ref().zip(self.terms.first()).is_some_and(|(one, other)| one.term != other.term);
        // It is not said whether the last word reverses one term or all.
        let has_loose_end = self.terms.len() > 1 && self.directions == [(self.terms.len(), true)];
        !(is_empty || disagrees || has_loose_end)
    }

    fn into_order(self) -> Vec<(Option<Mention>, bool)> {
        let descends = |place: usize| match self.directions[..] {
            [(0, only)] => only,
            [(_, only)] if self.terms.len() <= 1 => only,
            _ => self.directions.contains(&(place + 1, true)),
        };
        if self.terms.is_empty() {
            return vec![(self.implied, descends(0))];
        }
        self.terms.iter().enumerate().map(|(place, it)| (Some(it.clone()), descends(place))).collect()
    }
}

impl Parse<'_> {
    /// "Top 3", "the 3 largest", and "the 3 shops with the most".
    pub(super) fn take_limit(&mut self) -> Outcome {
        for at in (0..self.items.len()).rev() {
            let Some(number) = self.literal(at).filter(|it| !it.may_be_date()).and_then(|it| it.integer())
            else {
                continue;
            };
            let before = self.previous(at);
            let is_ranked = self.find_cue(at, &EXTREMES).is_some() || self.find_cue(at, &SORTING).is_some();
            let opens_noun =
                before == usize::MAX || self.is(before, &[Cue::Ask, Cue::Be, Cue::Of, Cue::For, Cue::Only]);
            let is_entity = self.table(at + 1).is_some()
                || self.test(at + 1).is_some()
                || self.plain(at + 1).is_some_and(|id| self.outline.kind(id) != ValueKind::Number);
            let is_first = self.is(before, &[Cue::First]) && (is_ranked || self.previous.is_some());
            if self.is(before, &[Cue::Top, Cue::Bottom])
                || is_first
                || self.is(at + 1, &EXTREMES)
                || (opens_noun && is_entity && is_ranked)
            {
                if self.limit.replace(number).is_some() || number == 0 {
                    return self.stuck(at);
                }
                self.items.drain(at - usize::from(is_first)..=at);
            }
        }
        if let Some(at) = self.find_cue(0, &[Cue::Top, Cue::Bottom]) {
            self.top = Some(self.is(at, &[Cue::Top]));
            self.items.remove(at);
        }
        Ok(())
    }

    /// Takes out "sorted by price", "in descending order of age" and "from the oldest to the youngest".
    pub(super) fn take_order(&mut self) -> Outcome {
        let is_span = |at: &usize| self.span_of_extremes(*at).is_some();
        let Some(mut start) = (0..self.items.len()).find(|at| self.is(*at, &SORTING) || is_span(at)) else {
            return Ok(());
        };
        // "By price, descending".
        let named = self.before(start, &[Cue::In, Cue::Comma]);
        if self.term(named).is_some()
            && self.is(self.before(named, &[Cue::Their]), &[Cue::By])
            && !self.is(start, &[Cue::Order])
            && self.top.is_none()
        {
            start = self.before(named, &[Cue::Their]);
        }
        let (phrase, end) = self.read_order(start)?;
        let breaks_off = !phrase.terms.is_empty() && self.term(end).is_some();
        if breaks_off || !phrase.is_clear() {
            return self.stuck(start);
        }
        self.is_alphabetical = phrase.is_alphabetical;
        self.order = phrase.into_order();
        let start = self.before(start, &[Cue::In, Cue::And, Cue::Comma, Cue::Be, Cue::Ask]).wrapping_add(1);
        self.items.drain(start..end);
        Ok(())
    }

    /// The phrase that begins at `start`, and where it ends.
    fn read_order(&self, start: usize) -> Outcome<(OrderPhrase, usize)> {
        let mut phrase = OrderPhrase::default();
        let OrderPhrase { terms, directions, implied, is_alphabetical } = &mut phrase;
        let (mut at, mut end) = (start, start);
        while at < self.items.len() {
            if let Some((after, from_highest, of)) = self.span_of_extremes(at) {
                directions.push((terms.len(), from_highest));
                (*implied, at, end) = (of, after, after);
                continue;
            }
            let is_governed = self.is(
                self.before(at, &[Cue::Their]),
                &[Cue::By, Cue::Of, Cue::In, Cue::And, Cue::Ascending, Cue::Descending],
            );
            match self.node(at) {
                Some(Node::Cue(Cue::Ascending)) => directions.push((terms.len(), false)),
                Some(Node::Cue(Cue::Descending)) => directions.push((terms.len(), true)),
                Some(Node::Cue(Cue::Alphabetical)) => *is_alphabetical = true,
                Some(Node::Cue(Cue::Order)) => {}
                Some(Node::Cue(
                    Cue::By
                    | Cue::Of
                    | Cue::In
                    | Cue::Their
                    | Cue::Comma
                    | Cue::And
                    | Cue::They
                    | Cue::Have
                    | Cue::Relates,
                )) => {
                    at += 1;
                    continue;
                }
                Some(Node::Term(it)) if is_governed => terms.push(it.clone()),
                Some(Node::Table(table))
                    if terms.last().is_some_and(|it| it.table == *table) && self.is(at - 1, &[Cue::Of]) => {}
                Some(Node::Table(table) | Node::FullName(table)) if is_governed && terms.is_empty() => {
                    terms.extend(self.outline.label(*table).iter().map(|id| Mention::of(*id, self.outline)));
                    if terms.is_empty() {
                        return self.stuck(at);
                    }
                }
                _ => break,
            }
            at += 1;
            end = at;
        }
        Ok((phrase, end))
    }

    /// "From the highest to the lowest": where it ends, whether it descends, and any term that it names.
    pub(super) fn span_of_extremes(&self, at: usize) -> Option<(usize, bool, Option<Mention>)> {
        let first = at + usize::from(self.is(at, &[Cue::From]));
        let to = first + 1 + usize::from(self.term(first + 1).is_some());
        let is_high = |at| self.is(at, &[Cue::Highest, Cue::Most]);
        if !self.is(first, &EXTREMES)
            || !self.is(to, &[Cue::To])
            || !self.is(to + 1, &EXTREMES)
            || is_high(first) == is_high(to + 1)
        {
            return None;
        }
        let named = self.term(first + 1).or(self.term(to + 2));
        Some((to + 2 + usize::from(self.term(to + 2).is_some()), is_high(first), named.cloned()))
    }

    /// Each rank ends up after the noun that it picks among.
    pub(super) fn form_ranks(&mut self) -> Outcome {
        while let Some(at) = self.find_cue(0, &[Cue::Highest, Cue::Lowest]) {
            let descending = self.is(at, &[Cue::Highest]);
            let noun = self.after(at, &[Cue::Of]);
            let Some(by) = self.term(noun).cloned() else {
                let earlier = self.previous.and_then(|plan| self.ranked_in(plan));
                let Some(by) = earlier.filter(|_| self.table_of(noun).is_none()) else {
                    return self.stuck(at);
                };
                self.merge(at..at + 1, [Node::Rank(by, descending)]);
                continue;
            };
            // In "the 3 latest order ids", the ids are only what is shown.
            let is_shown =
                |id| self.limit.is_some() && self.outline.is_key(id) && !self.outline.is_temporal(id);
            if by.plain().is_some_and(|id| !self.outline.is_ordered(id) || is_shown(id)) {
                return self.stuck(noun);
            }
            let described = (noun + 1..).find(|at| self.test(*at).is_none()).unwrap_or(noun);
            let is_described =
                self.table(described).is_some() || self.term(described).is_some_and(|_| by.is_implied);
            let rank = Node::Rank(by.clone(), descending);
            if is_described {
                let item = Item { node: rank, ..self.items[noun].clone() };
                self.items.insert(described + 1, item);
                self.items.drain(at..=noun);
            } else if let Some(test) = self.test(noun + 1).filter(|_| by.is_implied) {
                // "The oldest Canadian" has a value for its noun. In "last less than an hour", "last" is a verb.
                if test.column().is_some_and(|id| self.outline.kind(id) == ValueKind::Number) {
                    return self.stuck(at);
                }
                self.merge(at..noun + 1, [Node::Table(test.table), rank]);
            } else if self.is_asked_for(at) && self.limit.is_some() && !by.is_implied {
                self.merge(at..noun + 1, [Node::Term(by), rank]);
            } else {
                self.merge(at..noun + 1, [rank]);
            }
        }
        while let Some(at) = self.find_cue(0, &[Cue::Commonest, Cue::Rarest]) {
            self.form_commonest(at)?;
        }
        self.rank_by()
    }

    /// "The most common city", or "which city is the most common".
    fn form_commonest(&mut self, at: usize) -> Outcome {
        let is_commonest = self.is(at, &[Cue::Commonest]);
        // "The genre that is most often used in tracks".
        let among = self.after(at, &[Cue::Relates, Cue::In, Cue::By, Cue::For]);
        let subject = self.before(at, &[Cue::Be, Cue::That, Cue::Relates]);
        if let Some(table) = self.table(among).filter(|_| among > at + 1 && self.table(subject).is_some()) {
            self.merge(at..among + 1, [Node::Rank(Mention::count(table, self.outline), is_commonest)]);
            return Ok(());
        }
        let noun = if self.term(at + 1).is_some() { at + 1 } else { subject };
        let may_repeat = |id: &ColumnId| !self.outline.identifies(*id) || self.outline.is_label(*id);
        let Some(id) = self.plain(noun).filter(may_repeat) else { return self.stuck(at) };
        let counted = self.owner(noun).or_else(|| self.table(self.after(at.max(noun), &[Cue::In, Cue::For])));
        let rank = Node::Rank(Mention::count(counted.unwrap_or(id.table), self.outline), is_commonest);
        self.items[at].node = rank;
        if noun > at {
            self.items.swap(at, noun);
        }
        Ok(())
    }

    /// "Top 3 shops by revenue".
    fn rank_by(&mut self) -> Outcome {
        let Some(descending) = self.top.filter(|_| self.rank().is_none()) else { return Ok(()) };
        let mut after_by = (0..self.items.len()).filter(|at| self.is(*at, &[Cue::By]));
        let found =
            after_by.find_map(|at| Some((at, self.term(at + 1).filter(|it| self.is_ordered(it))?.clone())));
        let Some((at, by)) = found else { return Ok(()) };
        if let Some(second) = self.term(at + 3).filter(|_| self.is(at + 2, &[Cue::And])).cloned() {
            self.gap = Some(super::measures::WHICH_MEASURE);
            let by = self.choose(at, [(by, 0), (second, 0)])?;
            self.merge(at..at + 4, [Node::Rank(by, descending)]);
        } else {
            self.merge(at..at + 2, [Node::Rank(by, descending)]);
        }
        Ok(())
    }
}
