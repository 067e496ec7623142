//! What the passes need to know about DuckDB's functions.

use std::collections::HashSet;
use std::sync::LazyLock;

use quern_core::names::AGGREGATES;

use super::{Expr, Select};

static TAKING_TEXT: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("text_functions.txt").split_whitespace().collect());

const MAKING_ROWS: [&str; 4] = ["unnest", "unlist", "generate_subscripts", "regexp_split_to_table"];
const VOLATILE: [&str; 6] = ["random", "uuid", "uuidv4", "uuidv7", "gen_random_uuid", "error"];
const SUMMING: [&str; 7] = ["sum", "avg", "mean", "fsum", "favg", "kahan_sum", "sumkahan"];

pub(crate) fn is_aggregate(node: &Expr) -> bool {
    node.call().is_some() && AGGREGATES.contains(node.function().as_str())
}

/// Whether it tests one text for holding another.
pub(crate) fn is_text_test(function: &str) -> bool {
    function.contains("~~")
        || ["contains", "starts_with", "ends_with", "prefix", "suffix", "^@"].contains(&function)
}

/// Whether it works on its arguments' letters, whatever they stand for.
pub(crate) fn takes_text(function: &str) -> bool {
    is_text_test(function)
        || TAKING_TEXT.contains(function)
        || ["regexp_", "json", "str_", "string_"].iter().any(|family| function.starts_with(family))
}

/// An aggregate whose result changes when a row is repeated, and whose author seldom wants that.
pub(crate) fn is_sum_or_average(node: &Expr) -> bool {
    SUMMING.contains(&node.function().as_str()) && !node.is_distinct()
}

pub(crate) fn makes_rows(node: &Expr) -> bool {
    MAKING_ROWS.contains(&node.function().as_str())
}

pub(crate) fn is_volatile(node: &Expr) -> bool {
    VOLATILE.contains(&node.function().as_str())
}

pub(crate) fn is_grouped(select: &Select) -> bool {
    !select.group_sets.is_empty()
        || select.groups_by_all()
        || select.having.is_some()
        || select.computes(&is_aggregate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_aggregate_of_the_linked_duckdb_is_known() {
        let duckdb = duckdb::Connection::open_in_memory().unwrap();
        let sql = "SELECT DISTINCT function_name FROM duckdb_functions() WHERE function_type = 'aggregate'";
        let mut statement = duckdb.prepare(sql).unwrap();
        let names = statement.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap);
        let unknown: Vec<_> = names.filter(|name| !AGGREGATES.contains(name.as_str())).collect();
        assert_eq!(unknown, [""; 0]);
    }
}
