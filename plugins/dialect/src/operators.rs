//! Operators and casts.

use sqlparser::ast::{BinaryOperator as Op, CastKind, DataType, ExactNumberInfo, Expr};

use crate::Source::{self, Any, MySql, Postgres, Sqlite};
use crate::template::{enclosed, fill, text, text_of};

pub(crate) fn rewrite(expr: &Expr, source: Source) -> Option<(Expr, String)> {
    let (replacement, change) = match expr {
        Expr::BinaryOp { left, op, right } => binary(left, op, right, source)?,
        Expr::Cast { kind, expr, data_type, format: None } => cast(kind, expr, data_type, source)?,
        Expr::Like { negated, any: false, expr, pattern, escape_char } => {
            like(*negated, expr, pattern, escape_char.as_deref(), source)?
        }
        Expr::RLike { negated, expr, pattern, .. } => {
            let template =
                if *negated { "NOT regexp_matches(a, b, 'i')" } else { "regexp_matches(a, b, 'i')" };
            (fill(template, &[expr, pattern]), "REGEXP became regexp_matches, in any letter case as in MySQL")
        }
        Expr::Substring { expr, substring_from: Some(pattern), substring_for: None, .. }
            if source.may_be(Postgres) =>
        {
            (first_match(expr, pattern)?, "substring with a pattern became regexp_extract")
        }
        _ => return None,
    };
    Some((replacement, change.to_owned()))
}

fn binary(left: &Expr, op: &Op, right: &Expr, source: Source) -> Option<(Expr, &'static str)> {
    let (template, change) = match (op, source) {
        (Op::Divide, Postgres) => ("a // b", "/ became //, which drops the remainder of two integers"),
        (Op::Divide, Sqlite) => {
            ("a // nullif(b, 0)", "/ became //, which drops the remainder of two integers")
        }
        (Op::Divide, MySql) => ("a / nullif(b, 0)", "a division by zero gives null"),
        (Op::Modulo, Sqlite | MySql) => ("a % nullif(b, 0)", "a division by zero gives null"),
        (Op::MyIntegerDivide, _) => ("CAST(trunc(a // nullif(b, 0)) AS BIGINT)", "DIV became //"),
        (Op::Spaceship, MySql) => ("a IS NOT DISTINCT FROM b", "<=> became IS NOT DISTINCT FROM"),
        (Op::Is, _) => ("a IS NOT DISTINCT FROM b", "IS became IS NOT DISTINCT FROM"),
        (Op::IsNot, _) => ("a IS DISTINCT FROM b", "IS NOT became IS DISTINCT FROM"),
        (Op::PGBitwiseXor, Postgres) => ("xor(a, b)", "# became xor"),
        (Op::Regexp, _) => ("regexp_matches(a, b)", "REGEXP became regexp_matches"),
        _ if source == Sqlite
            && [left, right].into_iter().any(|side| is_concatenation(side) && *op != Op::StringConcat) =>
        {
            let [left, right] = [left, right].map(|side| Box::new(enclosed(side.clone())));
            return Some((
                Expr::BinaryOp { left, op: op.clone(), right },
                "|| was put in parentheses, as it binds tightest",
            ));
        }
        _ => return None,
    };
    Some((fill(template, &[left, right]), change))
}

fn is_concatenation(expr: &Expr) -> bool {
    matches!(expr, Expr::BinaryOp { op: Op::StringConcat, .. })
}

fn cast(kind: &CastKind, value: &Expr, to: &DataType, source: Source) -> Option<(Expr, &'static str)> {
    use DataType as Type;
    let is_named =
        |name: &str| matches!(to, Type::Custom(custom, _) if custom.to_string().eq_ignore_ascii_case(name));
    let data_type = match (to, source) {
        (Type::Int(_) | Type::Integer(_) | Type::BigInt(_), Sqlite) => {
            // Through text, since a double is not scaled to a decimal exactly.
            let truncated = "CAST(trunc(CAST(CAST(a AS VARCHAR) AS DECIMAL(38, 18))) AS BIGINT)";
            return Some((fill(truncated, &[value]), "a cast to an integer drops the fraction"));
        }
        (Type::JSONB, _) => Type::JSON,
        (Type::Unsigned | Type::UnsignedInteger | Type::SignedInteger, _) | (Type::Signed, MySql) => {
            Type::BigInt(None)
        }
        (Type::Real | Type::Float(_), Sqlite) | (Type::Float(ExactNumberInfo::None), Postgres) => {
            Type::DoublePrecision
        }
        // DuckDB's own has three decimal places.
        (Type::Numeric(ExactNumberInfo::None) | Type::Decimal(ExactNumberInfo::None), Postgres) => {
            Type::Decimal(ExactNumberInfo::PrecisionAndScale(38, 12))
        }
        (Type::Decimal(ExactNumberInfo::None), MySql) => {
            Type::Decimal(ExactNumberInfo::PrecisionAndScale(10, 0))
        }
        _ if is_named("unsigned") => Type::BigInt(None),
        _ => return None,
    };
    let cast = Expr::Cast { kind: kind.clone(), expr: Box::new(value.clone()), data_type, format: None };
    Some((cast, "types were given DuckDB's names"))
}

fn like(
    negated: bool,
    value: &Expr,
    pattern: &Expr,
    escape: Option<&Expr>,
    source: Source,
) -> Option<(Expr, &'static str)> {
    let may_escape =
        matches!(source, Postgres | MySql) && text_of(pattern).is_none_or(|it| it.contains('\\'));
    let implied_escape = (may_escape && escape.is_none()).then(|| text("\\"));
    let (operator, change) = match source {
        Any => return None,
        Postgres => implied_escape.as_ref().map(|_| ("LIKE", "LIKE was given its escape character"))?,
        Sqlite | MySql => ("ILIKE", "LIKE became ILIKE, to match in any letter case"),
    };
    let test = format!("a {}{operator} b", if negated { "NOT " } else { "" });
    Some(match escape.or(implied_escape.as_ref()) {
        Some(escape) => (fill(&format!("{test} ESCAPE c"), &[value, pattern, escape]), change),
        None => (fill(&test, &[value, pattern]), change),
    })
}

/// PostgreSQL gives the first group if the pattern has one, and null if nothing matches.
fn first_match(value: &Expr, pattern: &Expr) -> Option<Expr> {
    let written = text_of(pattern).filter(|written| written.trim().parse::<i64>().is_err())?;
    let template = format!(
        "CASE WHEN regexp_matches(a, b) THEN regexp_extract(a, b, {}) END",
        u8::from(has_group(written))
    );
    Some(fill(&template, &[value, pattern]))
}

fn has_group(pattern: &str) -> bool {
    let mut rest = pattern.bytes().peekable();
    while let Some(byte) = rest.next() {
        match byte {
            b'\\' => drop(rest.next()),
            b'[' => drop(rest.by_ref().skip(1).find(|byte| *byte == b']')),
            b'(' if rest.peek() != Some(&b'?') => return true,
            _ => {}
        }
    }
    false
}
