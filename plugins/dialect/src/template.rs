//! Builds an expression from DuckDB SQL in which the names `a`, `b` and `c` stand for other expressions.

use std::convert::Infallible;
use std::ops::ControlFlow;

use sqlparser::ast::{Expr, UnaryOperator, Value, visit_expressions_mut};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::parser::Parser;

pub(crate) fn fill(template: &str, parts: &[&Expr]) -> Expr {
    let parsed = Parser::new(&DuckDbDialect).try_with_sql(template).and_then(|mut it| it.parse_expr());
    let mut filled = parsed.expect("a template is DuckDB SQL");
    let ControlFlow::Continue(()) = visit_expressions_mut(&mut filled, |place| {
        if let Expr::Identifier(name) = place
            && let [letter @ b'a'..=b'c'] = name.value.as_bytes()
        {
            *place = enclosed(parts[usize::from(letter - b'a')].clone());
        }
        ControlFlow::<Infallible>::Continue(())
    });
    filled
}

/// In parentheses, unless no operator beside it could split it.
pub(crate) fn enclosed(expr: Expr) -> Expr {
    match expr {
        Expr::Identifier(_)
        | Expr::CompoundIdentifier(_)
        | Expr::Value(_)
        | Expr::Function(_)
        | Expr::Cast { .. }
        | Expr::Case { .. }
        | Expr::Subquery(_)
        | Expr::Nested(_) => expr,
        _ => Expr::Nested(Box::new(expr)),
    }
}

pub(crate) fn text(text: &str) -> Expr {
    Expr::value(Value::SingleQuotedString(text.to_owned()))
}

pub(crate) fn text_of(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Value(literal) => match &literal.value {
            Value::SingleQuotedString(text) => Some(text),
            _ => None,
        },
        _ => None,
    }
}

pub(crate) fn integer_of(expr: &Expr) -> Option<i64> {
    match expr {
        Expr::Value(literal) => match &literal.value {
            Value::Number(digits, _) => digits.parse().ok(),
            _ => None,
        },
        Expr::UnaryOp { op: UnaryOperator::Minus, expr } => integer_of(expr).map(|number| -number),
        _ => None,
    }
}
