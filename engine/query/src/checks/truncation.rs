//! `truncation`: rows that the answer leaves out.

use quern_core::{Check, Outcome};

use super::case::{Checker, Delivered};

pub const TRUNCATION: &str = "truncation";
pub(super) const CHECKER: Checker = Checker::OfResult(TRUNCATION, judge);

fn judge(&Delivered { query, output, .. }: &Delivered) -> Option<Check> {
    output.truncated.then(|| {
        let limit = if query.max_rows.is_some() { "max_rows" } else { "limits.max_rows" };
        let all = output.row_count.map_or(String::new(), |rows| format!(" of {rows}"));
        let detail = format!("only the first {} rows{all} are shown, as `{limit}` says", output.rows.len());
        Check::new(TRUNCATION, Outcome::Warn, detail)
            .with_hint("aggregate, raise the limit, or export every row with --format")
            .with_weight(0.95)
    })
}
