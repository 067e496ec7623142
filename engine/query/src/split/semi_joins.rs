//! Chooses the semi-joins: reads that wait for the keys of the smaller side of a join.

use quern_core::DataType;

use super::Read;
use crate::bind::facts::{Facts, SemiJoin};

/// Nothing is known of a filter but that it is meant to leave out most rows.
const ROWS_FOR_EACH_THAT_PASSES: u64 = 20;
/// The keys of a larger table that nothing filters are not worth waiting for.
const LARGEST_UNFILTERED: u64 = 1_000;

/// Reads are settled from the smallest up, and wait only for settled ones, so none waits for itself.
pub(super) fn choose(reads: &mut [Read], facts: &Facts) {
    let rows = |read: &Read| facts.scans[read.scan].input.estimated_rows();
    let is_filtered =
        |read: &Read| read.is_narrowed() || !read.conditions.is_empty() || read.keys_from.is_some();
    let expected = |read: &Read| {
        let passing = if is_filtered(read) { rows(read) / ROWS_FOR_EACH_THAT_PASSES } else { rows(read) };
        read.native.as_ref().and_then(|scan| scan.limit).map_or(passing, |limit| limit.min(passing))
    };
    let mut open: Vec<usize> = (0..reads.len()).collect();
    while let Some(next) = (0..open.len()).min_by_key(|at| expected(&reads[open[*at]])) {
        let settled = open.remove(next);
        for at in open.iter().copied() {
            let (own, other) = (&reads[at], &reads[settled]);
            let is_small =
                rows(other) <= LARGEST_UNFILTERED && rows(other) * ROWS_FOR_EACH_THAT_PASSES <= rows(own);
            if own.keys_from.is_some() || !(is_filtered(other) || is_small) {
                continue;
            }
            let mut semi_joins = facts.scans[own.scan].semi_joins.iter();
            let Some(semi_join) = semi_joins.find(|it| can_send(it, own, other, facts)) else { continue };
            // Listing the keys of a table costs as much as grouping it by them.
            if !is_filtered(other) && semi_join.calls.is_some() && own.is_grouped() {
                continue;
            }
            let calls = semi_join.calls.as_ref();
            let through =
                calls.map_or(String::new(), |[call, _]| format!(", through {}", call.chain.title()));
            let (key, others) = (&facts.field(&semi_join.own).name, facts.column(&semi_join.other));
            let pushed = format!("the keys of {others} as a filter on {key}{through}, if they are few");
            reads[at].pushed.push(pushed);
            reads[at].keys_from = Some(semi_join.clone());
        }
    }
}

fn can_send(semi_join: &SemiJoin, own: &Read, other: &Read, facts: &Facts) -> bool {
    let key = &facts.field(&semi_join.own).column;
    semi_join.other.scan == other.scan
        && other.fields.contains(&semi_join.other.field)
        && own.native.as_ref().is_some_and(|scan| scan.limit.is_none())
        && key.is_plain()
        && matches!(key.data_type, DataType::Integer | DataType::Text | DataType::Uuid | DataType::Date)
}
