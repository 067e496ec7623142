//! Binds a `WHERE` or `ON`, and records what each of its conjuncts tells of the rows.

use quern_core::{Collation, Result};

use super::facts::{Condition, Equality, SemiJoin};
use super::lineage::{Lineage, Sides, rejects_nulls};
use super::{Binder, Place};
use crate::functions::keys::KeyCalls;
use crate::syntax::{Connective, Expr, ExprKind};

impl Binder<'_> {
    /// `filtered` are the relations whose rows are gone for good when they fail the condition.
    pub(super) fn condition(&mut self, condition: &mut Expr, filtered: &[usize]) -> Result<()> {
        if let ExprKind::Conjunction { connective: Connective::And, children } = &mut condition.kind {
            return children.iter_mut().try_for_each(|part| self.condition(part, filtered));
        }
        let place = Place { in_filter: true, ..Place::default() };
        let lineage = self.within(place, |binder| binder.conjunct(condition, Some(filtered)))?;
        let Some(formula) = lineage.formula.as_ref().filter(|_| !lineage.is_respelt) else { return Ok(()) };
        let (Some(scan), Some(relation)) = (formula.scan, self.filterable(&lineage, filtered)) else {
            return Ok(());
        };
        let is_own_table =
            |it: &super::scope::Relation| it.id == relation && it.scan == Some(scan) && !it.is_optional;
        let is_final = self.relations().iter().any(is_own_table);
        // Dropping a row early may leave an outer join's padding in its place, which must fail as well.
        if !is_final && !rejects_nulls(&formula.node) {
            return Ok(());
        }
        let note = is_final.then_some(self.conditions_noted);
        condition.condition = note;
        self.conditions_noted += usize::from(is_final);
        let node = (*formula.node).clone();
        self.facts.scans[scan].conditions.push(Condition { node, note, through_ctes: lineage.through_ctes });
        Ok(())
    }

    /// The one relation that a value depends on, if a filter on the value can reach the table below.
    fn filterable(&self, value: &Lineage, filtered: &[usize]) -> Option<usize> {
        let [only] = value.relations()[..] else { return None };
        (filtered.contains(&only) && !value.blocks_filters && value.formula.is_some()).then_some(only)
    }

    /// Records that in every row which passes, the two values are equal.
    pub(super) fn note_equality(&mut self, sides: Sides, calls: Option<&KeyCalls>, filtered: &[usize]) {
        let select = self.current_select();
        for (at, own, other) in [(0, sides[0], sides[1]), (1, sides[1], sides[0])] {
            let is_known = other.is_constant() || other.column.is_some();
            if let Some((relation, column)) = own.column.filter(|_| is_known) {
                let (given, call) = (other.relations(), calls.map(|calls| calls[at].clone()));
                self.facts.selects[select].equalities.push(Equality { relation, column, given, call });
            }
            if self.filterable(own, filtered).is_some() {
                self.note_semi_join(sides, calls, at);
            }
        }
    }

    /// The rows of `side` matter only where the other side has their key.
    fn note_semi_join(&mut self, sides: Sides, calls: Option<&KeyCalls>, side: usize) {
        let (own, other) = (sides[side], sides[1 - side]);
        let (Some(own_key), Some(other_key)) = (own.stored(), other.stored()) else { return };
        if own_key.scan == other_key.scan || !own_key.is_whole_column() || other_key.is_item {
            return;
        }
        if calls.is_none() && (own.data_type.is_none() || own.data_type != other.data_type || own.is_respelt)
        {
            return;
        }
        // One spelling of such a key stands for all in a list, and a normaliser may tell them apart.
        if [own, other].iter().any(|side| side.collation == Collation::Caseless) {
            return;
        }
        let semi_join = SemiJoin {
            own: own_key.clone(),
            other: other_key.clone(),
            calls: calls.map(|calls| [calls[side].clone(), calls[1 - side].clone()]),
            through_ctes: own.through_ctes.clone(),
        };
        self.facts.scans[own_key.scan].semi_joins.push(semi_join);
    }

    /// For `value IN (subquery)` as a conjunct: each side's rows matter only where the other has the value.
    pub(super) fn note_membership(&mut self, sides: Sides, calls: Option<&KeyCalls>, filtered: &[usize]) {
        if self.filterable(sides[0], filtered).is_some() {
            self.note_semi_join(sides, calls, 0);
        }
        if sides[1].formula.is_some() && !sides[1].blocks_filters && self.is_inside_subquery(sides[1]) {
            self.note_semi_join(sides, calls, 1);
        }
    }

    /// A subquery may select a column of the query around it, which is no business of its own to filter.
    fn is_inside_subquery(&self, value: &Lineage) -> bool {
        let is_outer = |select: usize| self.scopes.iter().any(|scope| scope.select == select);
        !value.rows.is_empty() && value.rows.iter().flatten().all(|(select, _)| !is_outer(*select))
    }
}
