//! Tells from keys whether a join can repeat the rows that a sum adds up.

use std::collections::BTreeSet;

use itertools::Itertools;
use quern_core::Result;

use super::facts::{Equality, Facts, Sum};

/// Going by declared keys alone.
pub(crate) fn may_repeat_rows(sum: &Sum, facts: &Facts) -> bool {
    !keeps_grain(sum, facts, &mut |_, _| Ok(false)).unwrap_or(false)
}

type IsUnique<'a> = dyn FnMut(usize, &[&Equality]) -> Result<bool> + 'a;

/// Whether, in each `SELECT` on the way, the rows that the sum depends on leave no other row a choice.
pub(crate) fn keeps_grain(sum: &Sum, facts: &Facts, is_unique_in_data: &mut IsUnique) -> Result<bool> {
    if !sum.is_followed() {
        return Ok(false);
    }
    for (select, fixed) in sum.rows.iter().flatten().copied().into_group_map() {
        let select = &facts.selects[select];
        let mut fixed: BTreeSet<usize> = fixed.into_iter().collect();
        let mut open = select.relations.clone();
        open.retain(|it| !fixed.contains(it) && !select.is_joined_by_store);
        while !open.is_empty() {
            let keys_of = |relation: usize| {
                let is_fixed = |key: &&Equality| {
                    key.relation == relation && key.given.iter().all(|it| fixed.contains(it))
                };
                select.equalities.iter().filter(is_fixed).collect_vec()
            };
            let is_declared = |relation: &usize| {
                let keys = keys_of(*relation);
                let is_given =
                    |column: &usize| keys.iter().any(|key| key.column == *column && key.call.is_none());
                facts.relations[*relation].unique_keys.iter().any(|unique| unique.iter().all(is_given))
            };
            let mut next = open.iter().position(is_declared);
            for (at, relation) in open.iter().enumerate() {
                let keys = keys_of(*relation);
                if let Some(scan) =
                    facts.relations[*relation].scan.filter(|_| next.is_none() && !keys.is_empty())
                {
                    next = is_unique_in_data(scan, &keys)?.then_some(at);
                }
            }
            let Some(next) = next else { return Ok(false) };
            fixed.insert(open.remove(next));
        }
    }
    Ok(true)
}
