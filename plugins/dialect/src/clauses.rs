//! `LIMIT`, `GROUP BY`, `ORDER BY` and `FROM dual`.

use sqlparser::ast::{
    Expr, GroupByExpr, GroupByWithModifier, LimitClause, Offset, OffsetRows, OrderByExpr, OrderBySort, Query,
    Select, SetExpr, Top, TopQuantity, Value,
};

use crate::template::integer_of;
use crate::{Pass, Source};

/// DuckDB puts nulls last in either direction.
pub(crate) fn place_nulls(key: &mut OrderByExpr, pass: &mut Pass) {
    let is_descending = key.options.sort == Some(OrderBySort::Desc);
    let come_first = match pass.source {
        Source::Postgres => is_descending,
        Source::Sqlite | Source::MySql => !is_descending,
        Source::Any => false,
    };
    if come_first && key.options.nulls_first.is_none() {
        key.options.nulls_first = Some(true);
        pass.note("nulls were sorted to where the dialect has them");
    }
}

pub(crate) fn rewrite_select(select: &mut Select, pass: &mut Pass) {
    if let GroupByExpr::Expressions(keys, modifiers) = &mut select.group_by
        && modifiers[..] == [GroupByWithModifier::Rollup]
    {
        modifiers.clear();
        *keys = vec![Expr::Rollup(keys.drain(..).map(|key| vec![key]).collect())];
        pass.note("WITH ROLLUP became ROLLUP (...)");
    }
    // Elsewhere, `dual` may be a table of the dataset.
    if let [only] = &select.from[..]
        && pass.source == Source::MySql
        && only.to_string().eq_ignore_ascii_case("dual")
    {
        select.from.clear();
        pass.note("FROM dual was left out");
    }
}

pub(crate) fn rewrite_limit(query: &mut Query, pass: &mut Pass) {
    let limited = |limit, offset: Option<Expr>| LimitClause::LimitOffset {
        limit: Some(limit),
        offset: offset.map(|value| Offset { value, rows: OffsetRows::None }),
        limit_by: Vec::new(),
    };
    if let Some(LimitClause::OffsetCommaLimit { offset, limit }) = &query.limit_clause {
        query.limit_clause = Some(limited(limit.clone(), Some(offset.clone())));
        pass.note("LIMIT offset, count became LIMIT count OFFSET offset");
    }
    if let Some(LimitClause::LimitOffset { limit, .. }) = &mut query.limit_clause
        && limit.take_if(|count| integer_of(count).is_some_and(|count| count < 0)).is_some()
    {
        pass.note("a negative LIMIT, which is no limit, was left out");
    }
    if let SetExpr::Select(select) = &mut *query.body
        && query.limit_clause.is_none()
        && let Some(Top { with_ties: false, percent: false, quantity: Some(quantity) }) = &select.top
    {
        let count = match quantity {
            TopQuantity::Expr(count) => count.clone(),
            TopQuantity::Constant(count) => Expr::value(Value::Number(count.to_string(), false)),
        };
        select.top = None;
        query.limit_clause = Some(limited(count, None));
        pass.note("TOP became LIMIT");
    }
}
