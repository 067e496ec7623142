//! "Directly or indirectly": what was said of a row's superior holds of any above it.

use std::rc::Rc;

use quern_plan::{Below, Filter};

use super::Draft;
use super::writing::filters;
use crate::language::Cue;
use crate::outline::Outline;
use crate::phrase::{Condition, Term};

pub(super) fn reach_down(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    let clause = &mut draft.noun.clause;
    if !clause.marks.has(&[Cue::Indirect]) {
        return vec![draft];
    }
    let role_of = |table: usize| outline.schema.tables[table].role.filter(|_| outline.is_superior(table));
    let (mut above, others): (Vec<_>, Vec<_>) =
        clause.conditions.drain(..).partition(|it| role_of(it.table()).is_some());
    above.retain(|it| !matches!(it, Condition::Linked(_, inside) if inside.is_empty()));
    let Some(role) = above.first().and_then(|it| role_of(it.table())) else { return Vec::new() };
    above.iter_mut().flat_map(Condition::tested_mut).for_each(|term| term.table = role.of);
    let Some(filters) = filters(outline, &above) else { return Vec::new() };
    let below = Filter::from(Below { parent: outline.schema.column_name(role.column), filters });
    clause.conditions = [others, vec![Condition::Given(Rc::new(below), Term::rows(role.of))]].concat();
    clause.named.retain(|table| role_of(*table).is_none());
    vec![draft]
}
