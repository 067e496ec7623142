//! Functions and aggregates.

use sqlparser::ast::{
    Expr, Function, FunctionArg, FunctionArgExpr, FunctionArgumentClause, FunctionArguments, Ident,
};

use crate::Source::{self, MySql, Postgres, Sqlite};
use crate::dates;
use crate::template::{fill, integer_of};

/// A function's name and number of arguments, and what it is in DuckDB.
type Equivalent = (&'static str, usize, &'static str);

/// DuckDB lacks these, whichever dialect they come from.
const FOREIGN: &[Equivalent] = &[
    ("adddate", 2, "CAST(a AS TIMESTAMP) + b"),
    ("btrim", 1, "trim(a)"),
    ("btrim", 2, "trim(a, b)"),
    ("char", 1, "chr(a)"),
    ("curdate", 0, "current_date"),
    ("date_sub", 2, "CAST(a AS TIMESTAMP) - b"),
    ("datediff", 2, "TRY_CAST(a AS DATE) - TRY_CAST(b AS DATE)"),
    ("from_unixtime", 1, "make_timestamp(CAST(CAST(a AS DOUBLE) * 1000000 AS BIGINT))"),
    ("getdate", 0, "now()"),
    ("iif", 3, "CASE WHEN a THEN b ELSE c END"),
    ("isnull", 1, "a IS NULL"),
    ("isnull", 2, "coalesce(a, b)"),
    ("json_unquote", 1, "json_extract_string(a, '$')"),
    ("locate", 2, "strpos(lower(b), lower(a))"),
    ("mid", 3, "substr(a, b, c)"),
    ("nvl", 2, "coalesce(a, b)"),
    ("rand", 0, "random()"),
    ("regexp_like", 2, "regexp_matches(a, b)"),
    ("regexp_like", 3, "regexp_matches(a, b, c)"),
    ("regexp_substr", 2, "CASE WHEN regexp_matches(a, b) THEN regexp_extract(a, b) END"),
    ("subdate", 2, "CAST(a AS TIMESTAMP) - b"),
    ("truncate", 2, "trunc(a, b)"),
    ("unix_timestamp", 0, "CAST(floor(epoch(now())) AS BIGINT)"),
    ("unix_timestamp", 1, "CAST(floor(epoch(TRY_CAST(a AS TIMESTAMP))) AS BIGINT)"),
];

/// DuckDB has functions of these names too, which give something else.
const FALSE_FRIENDS_IN_MYSQL: &[Equivalent] = &[
    ("date_add", 2, "CAST(a AS TIMESTAMP) + b"),
    ("day", 1, "day(TRY_CAST(a AS DATE))"),
    ("dayofweek", 1, "dayofweek(TRY_CAST(a AS DATE)) + 1"),
    ("instr", 2, "strpos(lower(a), lower(b))"),
    ("length", 1, "strlen(a)"),
    ("log", 1, "ln(a)"),
    ("month", 1, "month(TRY_CAST(a AS DATE))"),
    ("regexp_like", 2, "regexp_matches(a, b, 'i')"),
    ("weekday", 1, "isodow(TRY_CAST(a AS DATE)) - 1"),
    ("year", 1, "year(TRY_CAST(a AS DATE))"),
];

/// The call keeps its arguments, `DISTINCT`, `FILTER` and `OVER` under the new name, and is then `a`.
fn renaming(name: &str, source: Source) -> Option<(&'static str, &'static str)> {
    Some(match name {
        "every" => ("bool_and", "a"),
        "json_agg" | "jsonb_agg" | "json_arrayagg" => ("list", "to_json(a)"),
        "json_build_array" | "jsonb_build_array" => ("json_array", "a"),
        "json_build_object" | "jsonb_build_object" => ("json_object", "a"),
        "jsonb_array_length" => ("json_array_length", "a"),
        "to_jsonb" => ("to_json", "a"),
        "std" => ("stddev_pop", "a"),
        "total" => ("sum", "CAST(coalesce(a, 0) AS DOUBLE)"),
        "stddev" if source == MySql => ("stddev_pop", "a"),
        "variance" if source == MySql => ("var_pop", "a"),
        _ => return None,
    })
}

pub(crate) fn rewrite(call: &Function, source: Source) -> Option<(Expr, String)> {
    let [name] = &call.name.0[..] else { return None };
    let name = name.as_ident()?.value.to_lowercase();
    let replacement = match renaming(&name, source) {
        Some((new_name, around)) => fill(around, &[&Expr::Function(renamed(call, new_name))]),
        None if name == "group_concat" => with_separator(call)?,
        None => scalar(&name, &plain_arguments(call)?, source)?,
    };
    Some((replacement, format!("{name}() was written as DuckDB has it")))
}

fn renamed(call: &Function, name: &str) -> Function {
    Function { name: vec![Ident::new(name)].into(), ..call.clone() }
}

/// `None` for a call with anything that only an aggregate has.
fn plain_arguments(call: &Function) -> Option<Vec<&Expr>> {
    let FunctionArguments::List(list) = &call.args else { return None };
    let is_plain = call.filter.is_none()
        && call.over.is_none()
        && call.within_group.is_empty()
        && list.clauses.is_empty()
        && list.duplicate_treatment.is_none();
    let each = list.args.iter().map(|argument| match argument {
        FunctionArg::Unnamed(FunctionArgExpr::Expr(expr)) => Some(expr),
        _ => None,
    });
    each.collect::<Option<_>>().filter(|_| is_plain)
}

fn scalar(name: &str, arguments: &[&Expr], source: Source) -> Option<Expr> {
    let false_friends = if source == MySql { FALSE_FRIENDS_IN_MYSQL } else { &[] };
    let mut listed = false_friends.iter().chain(FOREIGN);
    if let Some((.., template)) = listed.find(|(known, count, _)| *known == name && *count == arguments.len())
    {
        return Some(fill(template, arguments));
    }
    // DuckDB's own `max(x, 3)` lists the three greatest.
    let could_be_top_n = || source == Source::Any && matches!(arguments, [_, n] if integer_of(n) > Some(0));
    match (name, arguments) {
        ("max" | "min", [_, _, ..]) if source.may_be(Sqlite) && !could_be_top_n() => {
            Some(null_if_any_is(if name == "max" { "greatest" } else { "least" }, arguments))
        }
        ("greatest" | "least" | "concat", [_, ..]) if source == MySql => {
            Some(null_if_any_is(name, arguments))
        }
        ("substring_index", [text, mark, count]) => {
            let kept = match integer_of(count)? {
                count if count < 0 => format!("{count}, -1"),
                count => format!("1, {count}"),
            };
            Some(fill(&format!("array_to_string(list_slice(string_split(a, b), {kept}), b)"), &[text, mark]))
        }
        _ => (source.may_be(Sqlite).then(|| dates::from_sqlite(name, arguments, source)).flatten())
            .or_else(|| source.may_be(Postgres).then(|| dates::from_postgres(name, arguments)).flatten())
            .or_else(|| source.may_be(MySql).then(|| dates::from_mysql(name, arguments)).flatten()),
    }
}

/// DuckDB's function passes over nulls.
fn null_if_any_is(function: &str, arguments: &[&Expr]) -> Expr {
    let mut call = fill(&format!("{function}()"), &[]);
    if let Expr::Function(Function { args: FunctionArguments::List(list), .. }) = &mut call {
        list.args =
            arguments.iter().map(|it| FunctionArg::Unnamed(FunctionArgExpr::Expr((*it).clone()))).collect();
    }
    arguments.iter().rev().fold(call, |rest, it| fill("CASE WHEN a IS NOT NULL THEN b END", &[it, &rest]))
}

/// MySQL's `group_concat(x ORDER BY y SEPARATOR ';')`.
fn with_separator(call: &Function) -> Option<Expr> {
    let mut call = renamed(call, "string_agg");
    let FunctionArguments::List(list) = &mut call.args else { return None };
    let Some(FunctionArgumentClause::Separator(separator)) = list.clauses.pop() else { return None };
    list.args.push(FunctionArg::Unnamed(FunctionArgExpr::Expr(Expr::Value(separator))));
    (list.args.len() == 2).then_some(Expr::Function(call))
}
