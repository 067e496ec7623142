//! What a native query may say to Trino.

use quern_core::Result;
use sqlparser::ast::{Query, SetExpr};

use crate::SqlRules;
use crate::native::sql::syntax_error;

pub(super) const RULES: SqlRules =
    SqlRules { functions: include_str!("functions.txt"), check_query, ..SqlRules::STANDARD };

fn check_query(query: &Query) -> Result<()> {
    // The parser keeps no catalog for this form.
    if names_a_whole_table(&query.body) {
        return Err(syntax_error("write `SELECT * FROM name` in place of `TABLE name`"));
    }
    Ok(())
}

fn names_a_whole_table(body: &SetExpr) -> bool {
    match body {
        SetExpr::SetOperation { left, right, .. } => names_a_whole_table(right) || names_a_whole_table(left),
        other => matches!(other, SetExpr::Table(_)),
    }
}
