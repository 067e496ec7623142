//! Vets the SQL that a normaliser offers for itself, since it will run inside a store.

use std::ops::ControlFlow;

use sqlparser::ast::{BinaryOperator, Expr, Ident, Value, visit_expressions_mut};
use sqlparser::dialect::PostgreSqlDialect;
use sqlparser::parser::Parser;
use sqlparser::tokenizer::Token;

const LONGEST: usize = 16 << 10;
const FUNCTIONS: &[&str] = &[
    "btrim",
    "coalesce",
    "concat",
    "instr",
    "left",
    "length",
    "lower",
    "ltrim",
    "nullif",
    "regexp_extract",
    "regexp_like",
    "regexp_matches",
    "regexp_replace",
    "replace",
    "right",
    "rtrim",
    "split_part",
    "starts_with",
    "strpos",
    "substr",
    "translate",
    "upper",
];

/// Prints the form from its parse tree, with `key` in place of the column of that name.
pub(crate) fn apply(form: &str, key: &str) -> Result<String, String> {
    if form.len() > LONGEST {
        return Err(format!("is longer than {} KiB", LONGEST >> 10));
    }
    let parse = || {
        let mut parser = Parser::new(&PostgreSqlDialect {}).try_with_sql(form)?;
        let expression = parser.parse_expr()?;
        parser.expect_token(&Token::EOF).map(|_| expression)
    };
    let mut expression = parse().map_err(|cause| format!("is not one expression: {cause}"))?;
    let vetted = visit_expressions_mut(&mut expression, |part| {
        if matches!(part, Expr::Identifier(name) if name.value == "key") {
            *part = Expr::Identifier(Ident::new(format!("({key})")));
        } else if !is_allowed(part) {
            return ControlFlow::Break(format!("uses `{part}`, which is not allowed there"));
        }
        ControlFlow::Continue(())
    });
    vetted.break_value().map_or_else(|| Ok(format!("({expression})")), Err)
}

fn is_allowed(part: &Expr) -> bool {
    use BinaryOperator as Op;
    match part {
        // Stores and their settings disagree on a backslash before a quote.
        Expr::Value(literal) => match &literal.value {
            Value::SingleQuotedString(text) => !text.contains(['\'', '\0']) && !text.ends_with('\\'),
            other => matches!(other, Value::Number(..) | Value::Null | Value::Boolean(_)),
        },
        Expr::Function(call) => {
            FUNCTIONS.contains(&call.name.to_string().to_lowercase().as_str())
                && matches!(call.args, sqlparser::ast::FunctionArguments::List(_))
        }
        Expr::BinaryOp { op, .. } => matches!(
            op,
            Op::Eq
                | Op::NotEq
                | Op::Lt
                | Op::LtEq
                | Op::Gt
                | Op::GtEq
                | Op::And
                | Op::Or
                | Op::Plus
                | Op::Minus
                | Op::StringConcat
                | Op::PGRegexMatch
        ),
        Expr::Collate { collation, .. } => collation.to_string() == "\"C\"",
        Expr::Case { .. }
        | Expr::Nested(_)
        | Expr::UnaryOp { .. }
        | Expr::IsNull(_)
        | Expr::IsNotNull(_)
        | Expr::Like { .. }
        | Expr::Substring { .. }
        | Expr::Trim { .. } => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::apply;

    #[test]
    fn the_key_is_replaced_as_a_column_and_not_as_text() {
        assert_eq!(apply("replace(key, 'key', '') -- note", "t.id").unwrap(), "(replace((t.id), 'key', ''))");
    }

    #[test]
    fn a_form_reads_nothing_but_the_key() {
        for form in [
            "(SELECT 'a')",
            "lower(password)",
            "pg_sleep(9)",
            "key); DROP TABLE t",
            "key || $1",
            "other.lower(key)",
            "key::regclass",
            r"key || 'a\'",
        ] {
            assert!(apply(form, "id").is_err(), "{form}");
        }
    }
}
