//! Reads the SQL of a metric or a term far enough to check its names.

use std::ops::ControlFlow;

use quern_core::{Error, ErrorCode, Result};
use sqlparser::ast::{Expr, visit_expressions, visit_relations};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::parser::Parser;
use sqlparser::tokenizer::Token;

/// The dotted names in an expression. One with a subquery gives none, since it may define aliases.
pub(crate) fn column_names(sql: &str) -> Result<Vec<Vec<String>>> {
    let unreadable = |cause: String| {
        Error::new(ErrorCode::SyntaxError, format!("this is not one SQL expression: {cause}"))
            .with_hint("write it as it would stand after SELECT or WHERE, with source.table.column names")
    };
    let mut parser =
        Parser::new(&DuckDbDialect).try_with_sql(sql).map_err(|cause| unreadable(cause.to_string()))?;
    let expression = parser.parse_expr().map_err(|cause| unreadable(cause.to_string()))?;
    let rest = parser.peek_token().token;
    if rest != Token::EOF {
        return Err(unreadable(format!("`{rest}` follows it")));
    }
    if visit_relations(&expression, |_| ControlFlow::Break(())).is_break() {
        return Ok(Vec::new());
    }
    let mut names = Vec::new();
    let walk = visit_expressions(&expression, |part| {
        match part {
            Expr::Lambda(_) => return ControlFlow::Break(()),
            Expr::CompoundIdentifier(parts) => {
                names.push(parts.iter().map(|part| part.value.clone()).collect())
            }
            _ => {}
        }
        ControlFlow::Continue(())
    });
    Ok(if walk.is_break() { Vec::new() } else { names })
}
