//! Reads dbt's SQL expressions, and replaces the names in them.

use std::collections::HashSet;
use std::ops::ControlFlow;

use itertools::Itertools;
use quern_core::names::quote_identifier;
use sqlparser::ast::{
    BinaryOperator as Operator, DataType, Expr, Function, FunctionArg, FunctionArgExpr, FunctionArguments,
    InTarget, UnaryOperator, Value, visit_expressions,
};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::keywords::ALL_KEYWORDS;
use sqlparser::parser::Parser;
use sqlparser::tokenizer::{Location, Token, Tokenizer};

use crate::project::Exact;

/// Expressions are walked by recursion, and a long sum is a deep tree.
const MOST_TOKENS: usize = 4000;

/// A name as it may stand after a dot.
pub(crate) fn identifier(name: &str) -> String {
    let is_plain = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_plain { name.to_owned() } else { quote_identifier(name) }
}

pub(crate) fn table_name(source: &str, schema: Option<&str>, table: &str) -> String {
    let is_keyword = ALL_KEYWORDS.contains(&source.to_uppercase().as_str());
    let source = if is_keyword { quote_identifier(source) } else { identifier(source) };
    [source].into_iter().chain(schema.map(identifier)).chain([identifier(table)]).join(".")
}

pub(crate) fn column_name(table: &str, column: &str) -> String {
    format!("{table}.{}", identifier(column))
}

/// How the SQL of the project's warehouse differs from Quern's.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub truncates: bool,
}

impl Dialect {
    /// An expression over the rows of `table`, with its columns named in full.
    pub(crate) fn on_table(self, sql: &str, table: &str) -> Exact<String> {
        if sql.contains("{{") || sql.contains("{%") {
            return Err(format!("the Jinja in `{}` needs dbt; read the project's manifest", sql.trim()));
        }
        self.rewrite(sql, |column| Ok(column_name(table, column)))
    }

    /// Replaces each name and drops comments. All else is copied, since a printed tree does not keep every text.
    pub(crate) fn rewrite(self, sql: &str, mut replace: impl FnMut(&str) -> Exact<String>) -> Exact<String> {
        let mut names = HashSet::new();
        let walk = visit_expressions(&parse(sql)?, |part| {
            match part {
                Expr::Identifier(name) => drop(names.insert(name.span.start)),
                Expr::CompoundIdentifier(parts) => names.extend(parts.first().map(|name| name.span.start)),
                _ => {}
            }
            self.obstacle(part).map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        if let ControlFlow::Break(why) = walk {
            return Err(why);
        }
        let lines: Vec<Vec<char>> =
            sql.split('\n').map(|line| line.chars().chain(['\n']).collect()).collect();
        let letters = lines.concat();
        let offset = |at: Location| {
            lines[..at.line as usize - 1].iter().map(Vec::len).sum::<usize>() + at.column as usize - 1
        };
        let tokens = Tokenizer::new(&DuckDbDialect, sql).tokenize_with_location();
        let mut written = String::new();
        for token in tokens.map_err(|cause| cause.to_string())? {
            match &token.token {
                Token::Whitespace(_) if written.is_empty() || written.ends_with(' ') => {}
                Token::Whitespace(_) => written.push(' '),
                Token::Word(word) if names.contains(&token.span.start) && !written.ends_with('.') => {
                    written.push_str(&replace(&word.value)?);
                }
                _ => written.extend(&letters[offset(token.span.start)..offset(token.span.end)]),
            }
        }
        Ok(written.trim_end().to_owned())
    }

    fn obstacle(self, part: &Expr) -> Option<String> {
        match part {
            Expr::Subquery(_)
            | Expr::Exists { .. }
            | Expr::In { target: InTarget::Subquery(_) | InTarget::Table { .. }, .. }
            | Expr::Function(Function { args: FunctionArguments::Subquery(_), .. }) => {
                Some("its SQL has a subquery".to_owned())
            }
            Expr::Function(Function { over: Some(_), .. }) => {
                Some("its SQL has a window function".to_owned())
            }
            Expr::Lambda(_) => Some("its SQL has a lambda".to_owned()),
            Expr::BinaryOp { left, op: Operator::Divide, right }
                if self.truncates && !is_fraction(left) && !is_fraction(right) =>
            {
                Some(format!(
                    "this store rounds `{part}` if both sides are whole; write `1.0 * {part}` in dbt"
                ))
            }
            _ => None,
        }
    }
}

fn parse(sql: &str) -> Exact<Expr> {
    let unreadable = |cause: String| format!("`{}` is not one SQL expression: {cause}", sql.trim());
    let tokens = Tokenizer::new(&DuckDbDialect, sql).tokenize_with_location();
    let tokens = tokens.map_err(|cause| unreadable(cause.to_string()))?;
    if tokens.iter().filter(|it| !matches!(it.token, Token::Whitespace(_))).count() > MOST_TOKENS {
        return Err(format!("its SQL has more than {MOST_TOKENS} words and signs"));
    }
    let mut parser = Parser::new(&DuckDbDialect).with_tokens_with_locations(tokens);
    let expression = parser.parse_expr().map_err(|cause| unreadable(cause.to_string()))?;
    match parser.peek_token().token {
        Token::EOF => Ok(expression),
        rest => Err(unreadable(format!("`{rest}` follows it"))),
    }
}

/// A call's name, in lower case, and its arguments.
fn call(function: &Function) -> (String, Vec<&Expr>) {
    let all = if let FunctionArguments::List(list) = &function.args { list.args.as_slice() } else { &[] };
    let arguments = all.iter().filter_map(|argument| match argument {
        FunctionArg::Unnamed(FunctionArgExpr::Expr(value)) => Some(value),
        _ => None,
    });
    (function.name.to_string().to_lowercase(), arguments.collect())
}

/// Whether the type is a fractional one, whatever the columns hold.
fn is_fraction(expression: &Expr) -> bool {
    match expression {
        Expr::Value(value) => matches!(&value.value, Value::Number(digits, _) if digits.contains('.')),
        Expr::Cast { data_type, .. } => {
            let name = data_type.to_string().to_lowercase();
            ["float", "double", "real", "numeric", "dec"].iter().any(|start| name.starts_with(start))
        }
        Expr::Nested(inner) | Expr::UnaryOp { expr: inner, .. } => is_fraction(inner),
        Expr::BinaryOp { left, right, .. } => is_fraction(right) || is_fraction(left),
        Expr::Function(function) => {
            let (name, arguments) = call(function);
            matches!(name.as_str(), "nullif" | "coalesce")
                && arguments.first().is_some_and(|it| is_fraction(it))
        }
        _ => false,
    }
}

/// The column, if the expression is nothing more.
pub(crate) fn column_in(sql: &str) -> Option<String> {
    if let Ok(Expr::Identifier(name)) = parse(sql) { Some(name.value) } else { None }
}

/// The column whose days are those of the expression: itself, or one that is cut to its day.
pub(crate) fn day_column_in(sql: &str) -> Option<String> {
    fn within(expression: &Expr) -> Option<String> {
        match expression {
            Expr::Identifier(name) => Some(name.value.clone()),
            Expr::Nested(inner) | Expr::Cast { expr: inner, data_type: DataType::Date, .. } => within(inner),
            Expr::Function(function) => match call(function) {
                (name, arguments) if name == "date" => within(arguments.into_iter().exactly_one().ok()?),
                (name, arguments) if name == "date_trunc" => {
                    let (grain, time) = arguments.into_iter().collect_tuple()?;
                    within(time).filter(|_| grain.to_string().eq_ignore_ascii_case("'day'"))
                }
                _ => None,
            },
            _ => None,
        }
    }
    within(&parse(sql).ok()?)
}

pub(crate) fn is_condition(sql: &str) -> bool {
    fn judge(expression: &Expr) -> bool {
        use Operator::{And, Eq, Gt, GtEq, Lt, LtEq, NotEq, Or};
        match expression {
            Expr::Nested(inner) => judge(inner),
            Expr::Value(value) => matches!(value.value, Value::Boolean(_)),
            Expr::BinaryOp { op, .. } => matches!(op, And | Or | Eq | NotEq | Gt | GtEq | Lt | LtEq),
            Expr::Case { conditions, else_result, .. } => {
                conditions.iter().map(|branch| &branch.result).chain(else_result.as_deref()).all(judge)
            }
            Expr::UnaryOp { op: UnaryOperator::Not, .. }
            | Expr::Cast { data_type: DataType::Boolean | DataType::Bool, .. }
            | Expr::IsNull(_)
            | Expr::IsNotNull(_)
            | Expr::IsTrue(_)
            | Expr::IsFalse(_)
            | Expr::IsDistinctFrom(..)
            | Expr::In { .. }
            | Expr::Between { .. }
            | Expr::Like { .. }
            | Expr::ILike { .. } => true,
            _ => false,
        }
    }
    parse(sql).is_ok_and(|expression| judge(&expression))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use quern_core::names::quote_text;

    use super::*;

    const PLAIN: Dialect = Dialect { truncates: false };

    #[test]
    fn a_division_is_refused_only_where_it_may_round() {
        let carried = |sql| Dialect { truncates: true }.on_table(sql, "s.t").is_ok();
        assert_eq!(["a / b", "a / 100", "a::int / b", "1.0 * (a / b)"].map(carried), [false; 4]);
        assert_eq!(["1.0 * a / b", "a / 100.0", "a / nullif(b::float, 0)"].map(carried), [true; 3]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn only_names_change(
            parts in prop::collection::vec(("[xé \"]{1,3}", "[x'\\\\\n\r é\"-]{0,6}", "\n|\r\n|\t| -- x\n|/\\* 'x \\*/"), 1..4),
        ) {
            let written = parts.iter().map(|(name, text, gap)| {
                format!("lower({}){gap}= {} AND - -x.y > 1", quote_identifier(name), quote_text(text))
            });
            let expected = parts.iter().map(|(name, text, _)| {
                format!("lower({}) = {} AND - -s.t.x.y > 1", column_name("s.t", name), quote_text(text))
            });
            let [written, expected] = [written.collect_vec(), expected.collect_vec()].map(|it| it.join(" OR "));
            prop_assert_eq!(PLAIN.on_table(&written, "s.t"), Ok(expected));
        }

        #[test]
        fn no_text_panics(sql in "(CASE |WHEN |END|[xé1'\"().,/*\n\r -]){0,14}") {
            let _ = (PLAIN.on_table(&sql, "s.t"), day_column_in(&sql), is_condition(&sql));
        }
    }
}
