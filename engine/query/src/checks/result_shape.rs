//! `result_shape`: a result that is empty, is cut through a tie, or breaks what a plan promised.

use quern_core::wording::counted;
use quern_core::{Check, Outcome};

use super::case::{Checker, Delivered};

pub const RESULT_SHAPE: &str = "result_shape";
pub(super) const CHECKER: Checker = Checker::OfResult(RESULT_SHAPE, |result| Some(judge(result)));

fn judge(&Delivered { query, output, tie_after }: &Delivered) -> Check {
    let (expected, columns) = (&query.expected, output.columns.len());
    let least_rows = output.row_count.unwrap_or(output.rows.len() as u64 + u64::from(output.truncated));
    let broken = match (expected.columns, expected.min_rows, expected.max_rows) {
        (Some(promised), ..) if promised != columns => {
            Some(format!("{columns} columns where the plan promised {promised}"))
        }
        (_, Some(least), _) if output.row_count.is_some_and(|rows| rows < least) => {
            Some(format!("{least_rows} rows where the plan promised at least {least}"))
        }
        (.., Some(most)) if least_rows > most => {
            Some(format!("{least_rows} rows where the plan promised at most {most}"))
        }
        _ => None,
    };
    let is_all_null =
        !output.rows.is_empty() && !output.truncated && output.rows.iter().flatten().all(|it| it.is_null());
    if let Some(broken) = broken {
        Check::new(RESULT_SHAPE, Outcome::Fail, format!("the result has {broken}"))
            .with_hint("check the query's grouping and joins")
    } else if output.row_count == Some(0) {
        Check::new(RESULT_SHAPE, Outcome::Warn, "the result has no rows")
            .with_hint("loosen one filter at a time to see which leaves none")
    } else if is_all_null {
        Check::new(RESULT_SHAPE, Outcome::Warn, "every value in the result is null")
            .with_hint("no row passed the filters, or the column is empty in those that did")
    } else if let Some(rows) = tie_after.map(|rows| counted(rows, "row")) {
        let detail = format!("the result is cut after {rows}, and the next row ties with the last");
        Check::new(RESULT_SHAPE, Outcome::Warn, detail)
            .with_hint("keep ties with QUALIFY rank() OVER (ORDER BY …) <= n, or add a column to the order")
            .with_fact("tie", true)
    } else {
        let more = if output.row_count.is_none() { "at least " } else { "" };
        let shown = counted(columns.saturating_sub(expected.supporting_columns) as u64, "column");
        Check::new(RESULT_SHAPE, Outcome::Pass, format!("{more}{} of {shown}", counted(least_rows, "row")))
    }
}
