//! Bounds what a short statement grows into while DuckDB parses and plans it, which nothing can interrupt.

use std::collections::HashMap;

use itertools::Itertools;
use quern_config::Limits;
use quern_core::{Error, ErrorCode, Result};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Token, Tokenizer};

use crate::syntax::{
    Child, Expr, ExprKind, FromItem, FromKind, Materialized, QueryNode, Select, Tree, children, same_name,
};
use crate::workspace::too_deep;

/// A CTE that would stand for more copies of others is computed once instead.
const MOST_INLINED: u64 = 32;
const MOST_COPIES_BY_STARS: u64 = 10_000;
/// How many more nodes than its statement has bytes an expression may have, with its aliases written out.
const MOST_REPEATED_NODES: u64 = 50_000;

/// The parser looks at the depth only of what it has finished, so brackets are counted before it starts.
pub(super) fn check_brackets(sql: &str, limits: &Limits) -> Result<()> {
    let may_open = sql.matches(['(', '[', '{']).count() + sql.to_ascii_lowercase().matches("case").count();
    if may_open <= limits.sql_depth {
        return Ok(());
    }
    let mut tokens = Vec::new();
    // DuckDB reports what is malformed, and reads no further either.
    let _ = Tokenizer::new(&DuckDbDialect, sql).tokenize_with_location_into_buf(&mut tokens);
    let mut depth = 0_usize;
    for token in tokens {
        match token.token {
            Token::LParen | Token::LBracket | Token::LBrace => depth += 1,
            Token::Word(word) if word.keyword == Keyword::CASE => depth += 1,
            Token::RParen | Token::RBracket | Token::RBrace => depth = depth.saturating_sub(1),
            Token::Word(word) if word.keyword == Keyword::END => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > limits.sql_depth {
            return Err(too_deep());
        }
    }
    Ok(())
}

/// CTEs, stars and aliases can each double a statement at every step. The first is mended, the others refused.
pub(super) fn contain(tree: &mut QueryNode, sql: &str) -> Result<()> {
    Growth { ctes: Vec::new(), most_nodes: sql.len() as u64 + MOST_REPEATED_NODES }.of_query(tree).map(drop)
}

struct Growth {
    ctes: Vec<(String, Copies)>,
    most_nodes: u64,
}

#[derive(Clone, Copy, Default)]
struct Copies {
    /// Of CTEs, were each reference replaced by its query.
    ctes: u64,
    /// Of tables' column lists, were each star written out.
    columns: u64,
}

impl Growth {
    fn of_child(&mut self, child: Child) -> Result<Copies> {
        match child {
            Child::Query(query) => self.of_query(query),
            Child::From(FromItem { kind: FromKind::BaseTable(table), .. }) => {
                let mut ctes = self.ctes.iter().rev().filter(|_| table.scan.is_none());
                let cte = ctes.find(|(name, _)| same_name(name, &table.table_name));
                Ok(cte.map_or(Copies { ctes: 0, columns: 1 }, |(_, copies)| *copies))
            }
            Child::From(item) => self.of_children(item),
            Child::Expr(expression) => self.of_children(expression),
        }
    }

    fn of_children(&mut self, parent: &mut dyn Tree) -> Result<Copies> {
        children(parent).try_fold(Copies::default(), |all, child| {
            let copies = self.of_child(child)?;
            Ok(Copies { ctes: all.ctes + copies.ctes, columns: all.columns + copies.columns })
        })
    }

    fn of_query(&mut self, query: &mut QueryNode) -> Result<Copies> {
        let (outer, mut ctes) = (self.ctes.len(), std::mem::take(query.clauses_mut().0));
        for cte in &mut ctes.map {
            let mut copies = self.of_children(cte)?;
            if copies.ctes >= MOST_INLINED {
                cte.value.materialized = Materialized::Always;
                copies.ctes = 0;
            }
            self.ctes.push((cte.key.clone(), Copies { ctes: copies.ctes + 1, ..copies }));
        }
        let mut all = Copies::default();
        for child in children(query) {
            let gives_columns = !matches!(child, Child::Expr(_));
            let copies = self.of_child(child)?;
            all.ctes += copies.ctes;
            if gives_columns {
                all.columns = all.columns.max(copies.columns);
            }
        }
        *query.clauses_mut().0 = ctes;
        self.ctes.truncate(outer);
        all.columns = (all.columns * query.select().map_or(1, stars)).max(1);
        if all.columns > MOST_COPIES_BY_STARS {
            return Err(too_large("stars", "name the columns that each subquery needs"));
        }
        if query.select().is_some_and(|select| largest_expression(select) > self.most_nodes) {
            return Err(too_large(
                "expressions",
                "compute a value that is used twice in a subquery of its own",
            ));
        }
        Ok(all)
    }
}

/// How many times over a `SELECT` may pass on one column.
fn stars(select: &Select) -> u64 {
    let whole = select.select_list.iter().filter_map(Expr::star).filter(|star| star.expr.is_none());
    let mut by_table = whole.counts_by(|star| star.relation_name.to_lowercase());
    (by_table.remove("").unwrap_or(0) + by_table.into_values().max().unwrap_or(0)) as u64
}

fn largest_expression(select: &Select) -> u64 {
    let (mut aliases, mut largest) = (HashMap::new(), 0);
    let conditions = [&select.where_clause, &select.having, &select.qualify].into_iter().flatten();
    for expression in select.select_list.iter().chain(conditions) {
        let nodes = written_out(expression, &aliases);
        aliases.insert(expression.alias.to_lowercase(), nodes);
        largest = largest.max(nodes);
    }
    largest
}

fn written_out(expression: &Expr, aliases: &HashMap<String, u64>) -> u64 {
    if let [name] = expression.column_names() {
        return aliases.get(&name.to_lowercase()).copied().unwrap_or(1);
    }
    let mut sizes =
        expression.operands().into_iter().map(|operand| written_out(operand, aliases)).collect_vec();
    if matches!(expression.kind, ExprKind::Between { .. }) || expression.function() == "nullif" {
        sizes.extend(sizes.first().copied());
    }
    sizes.into_iter().fold(1, u64::saturating_add)
}

fn too_large(what: &str, hint: &str) -> Error {
    let message = format!("the SQL repeats its own {what} so often that it is too large to plan");
    Error::new(ErrorCode::LimitExceeded, message).with_hint(hint)
}
