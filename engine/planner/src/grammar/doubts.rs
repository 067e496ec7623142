//! Phrasings that people mean in two ways. Both are read, so that the asker can choose if they differ.

use quern_plan::{Aggregate, Compare, Filter, Op, ValueKind};

use super::roles::{Demand, Target};
use super::{Outcome, Parse};
use crate::item::{Mention, Node, Test};
use crate::language::Part;

impl Parse<'_> {
    /// "The average age of men and women" may be one figure or two.
    pub(super) fn part_or_pool(&mut self, demand: &mut Demand) -> Outcome {
        let is_pooled = |it: &Mention| it.is_measure() && it.term.aggregate() != Some(Aggregate::Sum);
        let is_one_figure = matches!(&demand.shown[..], [(_, Target::Term(it))] if is_pooled(it))
            && demand.groups.is_empty()
            && self.previous.is_none()
            && self.rank().is_none();
        let listed = self.tests().filter(|(_, test)| !test.each.is_empty()).find_map(|(at, test)| {
            let is_text = self.outline.kind(test.column()?) == ValueKind::Text;
            Some((at, test.subject.clone().filter(|_| is_text)?))
        });
        if let Some((at, subject)) = listed.filter(|_| is_one_figure)
            && self.choose(at, [(false, 0), (true, 0)])?
        {
            demand.groups.push((at, Target::Term(subject)));
        }
        Ok(())
    }

    /// "Authors with over 500 pages" may have them in one book, or in all.
    pub(super) fn add_up_or_not(&mut self, demand: &Demand) -> Outcome {
        for at in 0..self.items.len() {
            let Some(Test { filter: Filter::Compare(Compare { op, values, .. }), subject: Some(it), .. }) =
                self.test(at).cloned()
            else {
                continue;
            };
            let is_of_many = matches!(self.holder(at, demand, None), Some((_, Target::Entity(holder)))
                if !self.outline.leads_to_one(holder, it.table));
            // "A book with over 500 pages" is one row, and "over 500 pages of books" need not be.
            let is_of_one = self.clause_before(at).any(|place| self.table(place) == Some(it.table))
                || self.table(at + 1) == Some(it.table);
            let is_tally = it.plain().is_some_and(|id| self.outline.is_tally(id));
            if is_tally && is_of_many && !is_of_one && self.choose(at, [(true, 0), (false, 0)])? {
                let total = self.aggregated(&it, Aggregate::Sum, at)?;
                let filter = Filter::compare(total.term.clone(), op, values);
                self.items[at].node = Node::Test(Test::on(total, filter));
            }
        }
        Ok(())
    }

    /// "The top shops by total sales, with name and sales" may show that total, or each sale.
    pub(super) fn repeat_rank_or_not(&mut self, at: usize, by: &Mention, demand: &mut Demand) -> Outcome {
        for (_, target) in &mut demand.shown {
            let is_its_column =
                target.term().is_some_and(|it| self.is_bare_quantity(it) && it.column == by.column);
            if by.is_measure() && is_its_column && self.choose(at, [(true, 0), (false, 0)])? {
                *target = Target::Term(by.clone());
            }
        }
        Ok(())
    }

    /// "How many staff" may add up a column of that name, and "how many ratings" count its rows or its values.
    pub(super) fn count_or_tally(&mut self, at: usize, it: Mention) -> Outcome<Mention> {
        let counted = self.count_of(&it, false);
        if !self.is_bare_quantity(&it) || counted.term.aggregate() != Some(Aggregate::CountDistinct) {
            return Ok(counted);
        }
        let rows = it.with_aggregate(Some(Aggregate::Count));
        self.choose(at, [(Mention { is_tally: true, ..it }, 0), (rows, 0), (counted, 0)])
    }

    /// "With a discount" may leave out a discount of 0.
    pub(super) fn presence_of(&mut self, at: usize, it: &Mention) -> Outcome<Filter> {
        let is_known = Filter::compare(it.term.clone(), Op::NotNull, []);
        Ok(if self.is_bare_quantity(it) && self.choose(at, [(true, 0), (false, 0)])? {
            Filter::all(vec![is_known, Filter::compare(it.term.clone(), Op::Gt, [0.into()])])
        } else {
            is_known
        })
    }

    /// The top of a ranking is its lowest number, as often as its highest.
    pub(super) fn direction_of(&mut self, at: usize, by: &Mention, descending: bool) -> Outcome<bool> {
        if by.column.is_some_and(|id| self.outline.has_part(id, Part::Rank)) {
            return self.choose(at, [(!descending, 0), (descending, 0)]);
        }
        Ok(descending)
    }
}
