//! Rewrites PostgreSQL, SQLite and MySQL for DuckDB, on the parse tree.
//!
//! From a named dialect, it also rewrites what DuckDB would run with another meaning, such as `7 / 2`.
//! From `any`, it touches only what DuckDB lacks. What has no equivalent stays, for DuckDB to refuse.

mod clauses;
mod dates;
mod formats;
mod functions;
mod operators;
mod template;
mod text;

use std::convert::Infallible;
use std::ops::ControlFlow;

use quern_plugin::{Error, Result, Rewriter, Rewritten};
use serde::Deserialize;
use sqlparser::ast::{Expr, OrderByExpr, Query, Select, VisitMut, VisitorMut};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToDuckDb {}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Postgres,
    Sqlite,
    MySql,
    Any,
}

impl Source {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "postgres" => Self::Postgres,
            "sqlite" => Self::Sqlite,
            "mysql" => Self::MySql,
            "any" => Self::Any,
            _ => return None,
        })
    }

    fn may_be(self, dialect: Self) -> bool {
        self == dialect || self == Self::Any
    }
}

/// One walk over a query, from the leaves up, so that nothing it writes is rewritten again.
struct Pass {
    source: Source,
    changes: Vec<String>,
}

impl Pass {
    fn note(&mut self, change: impl Into<String>) {
        let change = change.into();
        if !self.changes.contains(&change) {
            self.changes.push(change);
        }
    }
}

impl VisitorMut for Pass {
    type Break = Infallible;

    fn post_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Infallible> {
        let rewritten = match expr {
            Expr::Function(call) => functions::rewrite(call, self.source),
            _ => operators::rewrite(expr, self.source),
        };
        if let Some((replacement, change)) = rewritten {
            *expr = template::enclosed(replacement);
            self.note(change);
        }
        ControlFlow::Continue(())
    }

    fn post_visit_order_by_expr(&mut self, key: &mut OrderByExpr) -> ControlFlow<Infallible> {
        clauses::place_nulls(key, self);
        ControlFlow::Continue(())
    }

    fn post_visit_select(&mut self, select: &mut Select) -> ControlFlow<Infallible> {
        clauses::rewrite_select(select, self);
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, query: &mut Query) -> ControlFlow<Infallible> {
        clauses::rewrite_limit(query, self);
        ControlFlow::Continue(())
    }
}

impl Rewriter for ToDuckDb {
    fn rewrite(&self, sql: &str, from: &str, to: &str) -> Result<Option<Rewritten>> {
        let Some(source) = Source::named(from).filter(|_| to == "duckdb") else { return Ok(None) };
        let mut pass = Pass { source, changes: Vec::new() };
        let mut query = match text::parse(sql, &mut pass) {
            Ok(query) => query,
            Err(_) if source == Source::Any => return Ok(None),
            Err(cause) => return Err(Error::new(format!("this is not one {from} query: {cause}"))),
        };
        let ControlFlow::Continue(()) = query.visit(&mut pass);
        Ok((!pass.changes.is_empty()).then(|| Rewritten { sql: text::print(query), changes: pass.changes }))
    }
}

quern_plugin::export_rewriter!(ToDuckDb);
