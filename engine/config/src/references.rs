//! What the SQL of a metric, a term or a view names, as far as that shows without a store.

use std::collections::HashSet;
use std::ops::ControlFlow;

use quern_core::names::AGGREGATES;
use quern_core::{Error, ErrorCode, Result};
use sqlparser::ast::{Expr, Query, Visit, Visitor};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::parser::Parser;
use sqlparser::tokenizer::Token;

/// The names in an expression, but for those in its subqueries and lambdas, which may define their own.
#[derive(Debug, Default, PartialEq)]
pub struct Names {
    /// The dotted ones, and the bare ones inside an aggregate.
    pub columns: Vec<Vec<String>>,
    /// The bare ones outside any aggregate: other metrics in a metric, and columns in a condition.
    pub unaggregated: Vec<String>,
}

impl Names {
    pub fn of(sql: &str) -> Result<Self> {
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
        let mut walk = Walk::default();
        let _ = expression.visit(&mut walk);
        Ok(walk.names)
    }

    /// The same names in a condition, where each is a column.
    #[must_use]
    pub fn all_columns(self) -> Vec<Vec<String>> {
        self.columns.into_iter().chain(self.unaggregated.into_iter().map(|name| vec![name])).collect()
    }
}

/// Each count is of the nodes around the one that is visited.
#[derive(Default)]
struct Walk {
    names: Names,
    aggregates: usize,
    scopes: usize,
}

impl Walk {
    fn count_of(&mut self, expression: &Expr) -> Option<&mut usize> {
        match expression {
            Expr::Lambda(_) | Expr::CompoundFieldAccess { .. } => Some(&mut self.scopes),
            Expr::Function(call) if AGGREGATES.contains(call.name.to_string().to_lowercase().as_str()) => {
                Some(&mut self.aggregates)
            }
            _ => None,
        }
    }
}

impl Visitor for Walk {
    type Break = ();

    fn pre_visit_query(&mut self, _: &Query) -> ControlFlow<()> {
        self.scopes += 1;
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, _: &Query) -> ControlFlow<()> {
        self.scopes -= 1;
        ControlFlow::Continue(())
    }

    fn pre_visit_expr(&mut self, expression: &Expr) -> ControlFlow<()> {
        match expression {
            _ if self.scopes > 0 => {}
            Expr::Identifier(name) if self.aggregates == 0 => {
                self.names.unaggregated.push(name.value.clone())
            }
            Expr::Identifier(name) => self.names.columns.push(vec![name.value.clone()]),
            Expr::CompoundIdentifier(parts) => {
                self.names.columns.push(parts.iter().map(|part| part.value.clone()).collect());
            }
            _ => {}
        }
        if let Some(count) = self.count_of(expression) {
            *count += 1;
        }
        ControlFlow::Continue(())
    }

    fn post_visit_expr(&mut self, expression: &Expr) -> ControlFlow<()> {
        if let Some(count) = self.count_of(expression) {
            *count -= 1;
        }
        ControlFlow::Continue(())
    }
}

/// The declared name that `written` means: exactly, or else in another letter case.
pub(crate) fn declared_as<'a>(
    written: &str,
    mut declared: impl Iterator<Item = &'a String> + Clone,
) -> Option<&'a str> {
    let exact = declared.clone().find(|name| *name == written);
    exact.or_else(|| declared.find(|name| name.to_lowercase() == written.to_lowercase())).map(String::as_str)
}

/// The shortest way from `start` to each name that it rests on, without `start` at its head.
pub(crate) fn ways_from<'a>(start: &'a str, named_by: impl Fn(&str) -> Vec<&'a str>) -> Vec<Vec<&'a str>> {
    let (mut ways, mut seen, mut next) = (vec![Vec::new()], HashSet::new(), 0);
    while let Some(way) = ways.get(next).cloned() {
        let further = named_by(way.last().copied().unwrap_or(start)).into_iter();
        ways.extend(further.filter(|name| seen.insert(*name)).map(|name| [&way[..], &[name]].concat()));
        next += 1;
    }
    ways.split_off(1)
}

/// An error if one of the ways from the `what` called `start` leads back to it.
pub(crate) fn circle(what: &str, start: &str, ways: &[Vec<&str>]) -> Option<Error> {
    let way = ways.iter().find(|way| way.last() == Some(&start))?;
    let message =
        format!("the {what} `{start}` is circular: `{start}` names `{}`", way.join("`, which names `"));
    Some(Error::new(ErrorCode::InvalidConfig, message).with_hint("write one of them without the others"))
}
