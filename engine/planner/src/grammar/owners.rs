//! Which table a column or a value belongs to, going by its neighbours.

use itertools::Itertools;
use quern_plan::ColumnId;

use super::{Outcome, Parse};
use crate::item::{Mention, Node, Test};
use crate::language::{Cue, Part};

/// For a column of another table than the one named with it.
const WRONG_OWNER: u32 = 5;
/// For a column or a value of another table than the one last spoken of.
pub(super) const FAR: u32 = 2;

impl Parse<'_> {
    /// Makes a sense dearer when its table is not the one that its neighbours speak of.
    pub(super) fn weigh_neighbours(&mut self) -> Outcome {
        for at in 0..self.items.len() {
            self.leaning.tables.extend(self.table(at));
            self.cost += match self.node(at) {
                // "The dearest loans" are not those of the dearest books.
                Some(Node::Term(it))
                    if it.is_implied && self.table(at + 1).is_some_and(|noun| noun != it.table) =>
                {
                    return self.stuck(at);
                }
                Some(Node::Term(Mention { table, column: Some(_), .. }) | Node::FullName(table)) => {
                    self.cost_of_column(at, *table)? + self.cost_of_reference(at)
                }
                Some(Node::Value(id, _)) if self.describes_another(at, *id) => return self.stuck(at),
                Some(Node::Value(id, _)) => self.cost_of_value(at, *id),
                Some(Node::Test(flag)) => self.cost_of_flag(at, flag)?,
                _ => 0,
            };
        }
        Ok(())
    }

    /// "Active loans" are not the loans of active members.
    fn cost_of_flag(&self, at: usize, flag: &Test) -> Outcome<u32> {
        let Some(id) = flag.column() else { return Ok(0) };
        match self.table(at + 1) {
            Some(noun) if self.touches_next(at) && !self.outline.leads_to_one(id.table, noun) => {
                self.stuck(at)
            }
            _ => Ok(self.cost_of_value(at, id)),
        }
    }

    fn cost_of_column(&self, at: usize, table: usize) -> Outcome<u32> {
        let outline = self.outline;
        let column = self.term(at).and_then(|it| it.column);
        let is_name =
            column.is_none_or(|id| outline.is_only(id, Part::Label) || outline.is_only(id, Part::Key));
        let is_label = self.plain(at).is_some_and(|id| outline.is_namesake(id));
        let is_aggregated = self.follows(at, &[Cue::Average, Cue::Sum, Cue::Median]);
        match self.owner(at) {
            Some(owner) if owner == table => Ok(0),
            Some(owner) if (is_name || is_label) && !outline.leads_to_one(owner, table) => self.stuck(at),
            // "The average rating of shops" is that of their reviews.
            Some(owner) if is_aggregated && outline.leads_to_one(table, owner) => Ok(FAR),
            Some(_) => Ok(WRONG_OWNER),
            None if is_name && self.is_of_another_column(at) => self.stuck(at),
            None => Ok(self.cost_without_owner(at, table, is_name)),
        }
    }

    fn cost_without_owner(&self, at: usize, table: usize, is_name: bool) -> u32 {
        let is_possessed =
            (0..at).rev().find(|at| !self.is_in_list(*at)).is_some_and(|at| self.is(at, &[Cue::Their]));
        let is_asked_for = self.is_asked_for(at);
        let is_shown = is_asked_for || self.follows(at, &[Cue::And, Cue::Or, Cue::Their]);
        match self.topic() {
            Some(topic) if topic != table && is_possessed && is_name => WRONG_OWNER,
            Some(topic) if topic == table && is_shown => 0,
            Some(_) if is_asked_for => FAR,
            _ if self.is_near(at, table) => 0,
            _ => FAR,
        }
    }

    /// Whether a column is of the table last spoken of.
    fn is_near(&self, at: usize, table: usize) -> bool {
        let last_spoken = (0..at).rev().find_map(|at| self.table_of(at));
        let mut clause = (0..at).rev().take_while(|at| self.table_of(*at).is_none());
        let is_relative = clause.any(|at| self.is(at, &[Cue::That])) && !self.follows(at, &[Cue::And]);
        last_spoken == Some(table) || !is_relative && self.follows_no_other_table(at, table)
    }

    fn follows_no_other_table(&self, at: usize, table: usize) -> bool {
        (0..at).rev().find_map(|at| self.table(at)).is_none_or(|last| last == table)
    }

    fn is_in_list(&self, at: usize) -> bool {
        self.term(at).is_some() || self.is(at, &[Cue::And, Cue::Comma])
    }

    /// The name "of the song" is not the name of the row that holds a song.
    fn is_of_another_column(&self, at: usize) -> bool {
        let end = (at..).find(|at| !self.is_in_list(*at)).unwrap_or(at);
        let (Some(it), Some(other)) = (self.term(at), self.term(end + 1)) else { return false };
        self.is(end, &[Cue::Of, Cue::For]) && it.term != other.term && !other.is_implied
    }

    /// A table's own key says it better than a column that refers to it.
    fn cost_of_reference(&self, at: usize) -> u32 {
        let referred = self.term(at).and_then(|it| self.outline.schema.referred(it.column?));
        let is_named = |id: ColumnId| self.tables().contains(&id.table);
        if referred.is_some_and(is_named) { FAR } else { 0 }
    }

    /// In "members who take poetry courses", poetry is said of the courses.
    fn describes_another(&self, at: usize, id: ColumnId) -> bool {
        let is_modifier = self.table(at + 1).is_some_and(|table| table != id.table)
            && self.items[at + 1].is_plural
            && self.touches_next(at);
        let verb = self.previous(at);
        is_modifier
            && self.is(verb, &[Cue::Relates, Cue::Have])
            && (0..verb).any(|place| self.table(place) == Some(id.table))
    }

    fn cost_of_value(&self, at: usize, id: ColumnId) -> u32 {
        let is_near = match self.table(at + 1) {
            Some(owner) => owner == id.table,
            None => self.follows_no_other_table(at, id.table),
        };
        // "Towns in York" are not towns called York.
        let container = self.before(at, &[Cue::In, Cue::From, Cue::Be, Cue::Relates, Cue::That]);
        let is_in_itself = self.outline.is_label(id)
            && self.follows(at, &[Cue::In, Cue::From])
            && self.table(container) == Some(id.table);
        (if is_near { 0 } else { FAR }) + if is_in_itself { WRONG_OWNER } else { 0 }
    }

    /// The table that the question speaks of first, other than to count its rows.
    fn topic(&self) -> Option<usize> {
        let is_counted = |at: usize| {
            let before = self.before(at, &[Cue::Of, Cue::Distinct]);
            self.is(before, &[Cue::Count, Cue::Most, Cue::Fewest])
                || self.literal(before).is_some() && self.follows(before, &[Cue::Than, Cue::AtLeast])
        };
        let owned = |at: usize| self.plain(at).filter(|_| self.follows(at, &[Cue::Each]));
        let named = |at: usize| self.table(at).or_else(|| Some(owned(at)?.table));
        (0..self.items.len()).filter(|at| !is_counted(*at)).find_map(named).or_else(|| self.tables().next())
    }

    /// The table named with a column: before it, after an adjective, or after its list and "of".
    pub(super) fn owner(&self, at: usize) -> Option<usize> {
        if let Some(table) = self.table(self.previous(at)) {
            return Some(table);
        }
        if self.term(at).is_some_and(|it| it.is_implied) {
            return self.table_of(at + 1);
        }
        let is_listed = |at: usize| {
            matches!(self.node(at), Some(Node::Term(_) | Node::FullName(_)))
                || self.is(at, &[Cue::And, Cue::Comma, Cue::Average, Cue::Highest, Cue::Lowest, Cue::Sum])
        };
        let is_one_entity = self.table(at).is_some() && !self.items[at].is_plural;
        let end = (at + usize::from(is_one_entity)..=self.items.len()).find(|at| !is_listed(*at))?;
        if !self.is(end, &[Cue::Of, Cue::For]) || self.cue(end - 1).is_some() {
            return None;
        }
        let mut next = self.after(end, &[Cue::Each, Cue::Distinct, Cue::Top, Cue::Bottom, Cue::Those]);
        while self.is(next, &[Cue::Highest, Cue::Lowest]) || self.is_modifier(next) {
            next += 1;
        }
        // "Shop owners" are owners.
        let last = (next..).take_while(|at| self.table(*at).is_some()).last()?;
        self.table(last).filter(|_| self.term(last + 1).is_none())
    }

    fn is_modifier(&self, at: usize) -> bool {
        matches!(self.node(at), Some(Node::Value(..) | Node::Test(_) | Node::Literal(_)))
            || self.term(at).is_some_and(|it| it.is_implied)
    }
}
