//! Whether two results are the same.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;
use quern_core::Answer;

use super::datum::Datum;

/// Rows that are left over after sorting are paired by search, up to this many.
const MOST_ROWS_SEARCHED: usize = 2000;
/// Many columns with the same values could be arranged in endless ways.
const MOST_ARRANGEMENTS: usize = 5000;

pub(crate) type ResultRow = Vec<Datum>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Gold {
    pub(crate) sql: Option<String>,
    pub(crate) rows: Vec<ResultRow>,
    /// Where order counts, the runs of rows that tie, within which it does not.
    pub(crate) runs: Option<Vec<Range<usize>>>,
    /// A limit keeps some of the rows that tie, so that others would be as right.
    pub(crate) cuts_a_tie: bool,
}

/// From the furthest from right to the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difference {
    ColumnCount,
    RowCount,
    Values,
    ColumnOrder,
    RowOrder,
}

pub(crate) fn rows_of(answer: &Answer) -> Vec<ResultRow> {
    let is_number = |name: &str| ["DECIMAL", "DOUBLE", "FLOAT"].iter().any(|number| name.starts_with(number));
    let row = |row: &Vec<_>| {
        let cells = row.iter().zip(&answer.columns);
        cells.map(|(value, column)| Datum::from_json(value, is_number(&column.type_name))).collect()
    };
    answer.rows.iter().map(row).collect()
}

pub(crate) fn difference(
    gold: &Gold,
    given: &[ResultRow],
    any_column_order: bool,
    tolerance: f64,
) -> Option<Difference> {
    let width = gold.rows.first().map_or(0, Vec::len);
    if !gold.rows.is_empty() && given.iter().any(|row| row.len() != width) {
        return Some(Difference::ColumnCount);
    }
    if gold.rows.len() != given.len() {
        return Some(Difference::RowCount);
    }
    let mut nearest = Difference::Values;
    for columns in arrangements(&gold.rows, given, width, tolerance) {
        let arranged: Vec<ResultRow> =
            given.iter().map(|row| columns.iter().map(|at| row[*at].clone()).collect()).collect();
        if !same_rows(&gold.rows, &arranged, tolerance) {
            continue;
        }
        let mut runs = gold.runs.iter().flatten();
        let is_in_order =
            runs.all(|run| same_rows(&gold.rows[run.clone()], &arranged[run.clone()], tolerance));
        match (any_column_order || columns.is_sorted(), is_in_order) {
            (true, true) => return None,
            (true, false) => nearest = Difference::RowOrder,
            (false, _) => nearest = nearest.max(Difference::ColumnOrder),
        }
    }
    Some(nearest)
}

/// As [`difference`], but a row that repeats counts once on each side, where it first comes.
pub(crate) fn difference_of_distinct(
    gold: &Gold,
    given: &[ResultRow],
    any_column_order: bool,
    tolerance: f64,
) -> Option<Difference> {
    // Rounding can part rows on one side only, which must not spoil a result that is strictly right.
    difference(gold, given, any_column_order, tolerance)?;
    let rows_at = |rows: &[ResultRow], kept: &[usize]| kept.iter().map(|at| rows[*at].clone()).collect_vec();
    let kept = first_occurrences(&gold.rows);
    let moved = |old: usize| kept.partition_point(|at| *at < old);
    let runs =
        gold.runs.as_ref().map(|runs| runs.iter().map(|run| moved(run.start)..moved(run.end)).collect());
    let distinct = Gold { rows: rows_at(&gold.rows, &kept), runs, ..Gold::default() };
    difference(&distinct, &rows_at(given, &first_occurrences(given)), any_column_order, tolerance)
}

fn first_occurrences(rows: &[ResultRow]) -> Vec<usize> {
    let order = |a: &usize, b: &usize| row_order(&rows[*a], &rows[*b]);
    (0..rows.len()).sorted_by(order).dedup_by(|a, b| order(a, b).is_eq()).sorted().collect()
}

fn row_order(a: &ResultRow, b: &ResultRow) -> Ordering {
    a.iter().zip(b).map(|(a, b)| a.order(b)).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

/// The ways to give each gold column a given column that has the same values.
fn arrangements(gold: &[ResultRow], given: &[ResultRow], width: usize, tolerance: f64) -> Vec<Vec<usize>> {
    let columns = |rows: &[ResultRow]| -> Vec<ResultRow> {
        (0..width)
            .map(|at| rows.iter().map(|row| row[at].clone()).sorted_by(Datum::order).collect())
            .collect()
    };
    let given = columns(given);
    let mut found = vec![Vec::new()];
    for wanted in columns(gold) {
        let fitting: Vec<usize> =
            given.iter().positions(|column| same_row(&wanted, column, tolerance)).collect();
        let longer = found.iter().cartesian_product(&fitting).filter(|(taken, at)| !taken.contains(*at));
        found = longer.map(|(taken, at)| [&taken[..], &[*at]].concat()).take(MOST_ARRANGEMENTS).collect();
    }
    found
}

fn same_row(a: &ResultRow, b: &ResultRow, tolerance: f64) -> bool {
    a.iter().zip(b).all(|(a, b)| a.matches(b, tolerance))
}

/// As bags: duplicates count, and order does not.
pub(super) fn same_rows(a: &[ResultRow], b: &[ResultRow], tolerance: f64) -> bool {
    fn sorted(rows: &[ResultRow]) -> impl Iterator<Item = &ResultRow> {
        rows.iter().sorted_by(|a, b| row_order(a, b))
    }
    // Rounding can sort rows differently, so those that do not line up get a second chance.
    let (left, mut right): (Vec<_>, Vec<_>) =
        sorted(a).zip(sorted(b)).filter(|(a, b)| !same_row(a, b, tolerance)).unzip();
    let mut take_partner = |row: &&ResultRow| {
        let partner = right.iter().position(|other| same_row(row, other, tolerance));
        partner.map(|at| right.swap_remove(at)).is_some()
    };
    a.len() == b.len() && left.len() <= MOST_ROWS_SEARCHED && left.iter().all(&mut take_partner)
}

/// The runs of ties in a result, from two readings of it that break ties in opposite ways.
pub(super) fn runs_of_ties(rising: &[ResultRow], falling: &[ResultRow]) -> Vec<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for end in 1..=rising.len().min(falling.len()) {
        // A run reads backwards in the other reading, so it can end only where its first row does there.
        if same_row(&rising[start], &falling[end - 1], 0.0)
            && same_rows(&rising[start..end], &falling[start..end], 0.0)
        {
            runs.push(start..end);
            start = end;
        }
    }
    runs.extend((start < rising.len()).then_some(start..rising.len()));
    runs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Value as Json, json};

    use super::*;

    fn rows(table: Json) -> Vec<ResultRow> {
        let table: Vec<Vec<Json>> = serde_json::from_value(table).unwrap();
        table.iter().map(|row| row.iter().map(|value| Datum::from_json(value, false)).collect()).collect()
    }

    #[test]
    fn each_difference_is_named() {
        let gold = Gold {
            rows: rows(json!([["a", 1], ["b", 1], ["c", 2]])),
            runs: Some(vec![0..2, 2..3]),
            ..Gold::default()
        };
        let cases = [
            (json!([["b", 1], ["a", 1], ["c", 2]]), None),
            (json!([["c", 2], ["a", 1], ["b", 1]]), Some(Difference::RowOrder)),
            (json!([[1, "a"], [1, "b"], [2, "c"]]), Some(Difference::ColumnOrder)),
            (json!([["a", 2], ["b", 1], ["c", 1]]), Some(Difference::Values)),
            (json!([["a", 1], ["b", 1], ["c", 2], ["c", 2]]), Some(Difference::RowCount)),
            (json!([]), Some(Difference::RowCount)),
            (json!([["a", 1, 0], ["b", 1, 0], ["c", 2, 0]]), Some(Difference::ColumnCount)),
        ];
        for (given, expected) in cases {
            assert_eq!(difference(&gold, &rows(given.clone()), false, 0.0), expected, "{given}");
        }
        assert_eq!(difference(&Gold::default(), &[], false, 0.0), None);
    }

    #[test]
    fn a_repeated_row_counts_where_it_first_comes() {
        let gold = Gold {
            rows: rows(json!([["a"], ["a"], ["b"], ["c"], ["a"], ["d"]])),
            runs: Some(vec![0..2, 2..5, 5..6]),
            ..Gold::default()
        };
        let cases = [
            (json!([["a"], ["c"], ["b"], ["d"]]), None),
            (json!([["a"], ["b"], ["b"], ["c"], ["d"], ["d"], ["b"]]), None),
            (json!([["a"], ["b"], ["d"], ["c"]]), Some(Difference::RowOrder)),
            (json!([["a"], ["a"], ["b"], ["c"], ["a"], ["a"]]), Some(Difference::RowCount)),
        ];
        for (given, expected) in cases {
            assert_eq!(difference_of_distinct(&gold, &rows(given.clone()), false, 0.0), expected, "{given}");
        }
        let repeated = Gold { rows: rows(json!([[0.3], [0.3]])), ..Gold::default() };
        assert_eq!(difference_of_distinct(&repeated, &rows(json!([[0.3], [0.1 + 0.2]])), false, 0.0), None);
    }

    #[test]
    fn rounding_that_changes_the_sort_is_no_difference() {
        assert!(same_rows(
            &rows(json!([[1.500_000_01, "a"], [1.5, "b"]])),
            &rows(json!([[1.5, "a"], [1.500_000_01, "b"]])),
            0.0
        ));
    }

    #[test]
    fn ties_are_found_from_two_readings() {
        let (rising, falling) = (
            rows(json!([["x"], ["a"], ["b"], ["c"], ["a"]])),
            rows(json!([["x"], ["c"], ["b"], ["a"], ["a"]])),
        );
        assert_eq!(runs_of_ties(&rising, &falling), [0..1, 1..4, 4..5]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn shuffling_is_free_and_any_changed_cell_is_not(
            (table, shuffled) in prop::collection::vec([0..3_i128, 0..3, 0..3], 1..8).prop_flat_map(|table| (Just(table.clone()), Just(table).prop_shuffle())),
            columns in Just(vec![0, 1, 2]).prop_shuffle(),
        ) {
            let gold = Gold { rows: table.iter().map(|row| row.map(Datum::Integer).to_vec()).collect(), ..Gold::default() };
            let mut given: Vec<ResultRow> = shuffled.iter().map(|row| columns.iter().map(|at| Datum::Integer(row[*at])).collect()).collect();
            prop_assert_eq!(difference(&gold, &given, true, 0.0), None);
            given[0][0] = Datum::Integer((shuffled[0][columns[0]] + 1) % 3);
            prop_assert_eq!(difference(&gold, &given, true, 0.0), Some(Difference::Values));
        }
    }
}
