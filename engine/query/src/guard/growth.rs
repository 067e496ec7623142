//! Bounds what a short statement grows into while DuckDB parses and plans it, which nothing can interrupt.

use std::collections::HashMap;

use itertools::Itertools;
use quern_config::Limits;
use quern_core::{Error, ErrorCode, Result};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Token, Tokenizer};

use super::TABLE_NOTE;
use crate::syntax::{Node, Syntax, same_name};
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
pub(super) fn contain(tree: &mut Node, sql: &str) -> Result<()> {
    Growth { ctes: Vec::new(), most_nodes: sql.len() as u64 + MOST_REPEATED_NODES }.copies(tree).map(drop)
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
    fn copies(&mut self, node: &mut Node) -> Result<Copies> {
        if node.kind().ends_with("_NODE") {
            return self.of_query(node);
        }
        if node.kind() == "BASE_TABLE" {
            let mut ctes = self.ctes.iter().rev().filter(|_| node.note(TABLE_NOTE).is_none());
            let cte = ctes.find(|(name, _)| same_name(name, node.text("table_name")));
            return Ok(cte.map_or(Copies { ctes: 0, columns: 1 }, |(_, copies)| *copies));
        }
        let mut all = Copies::default();
        for child in children(node) {
            let copies = self.copies(child)?;
            all = Copies { ctes: all.ctes + copies.ctes, columns: all.columns + copies.columns };
        }
        Ok(all)
    }

    fn of_query(&mut self, query: &mut Node) -> Result<Copies> {
        let outer = self.ctes.len();
        for cte in query["cte_map"].items_mut("map") {
            let mut copies = self.copies(&mut cte["value"])?;
            if copies.ctes >= MOST_INLINED {
                cte["value"]["materialized"] = "CTE_MATERIALIZE_ALWAYS".into();
                copies.ctes = 0;
            }
            self.ctes.push((cte.text("key").to_owned(), Copies { ctes: copies.ctes + 1, ..copies }));
        }
        let (is_select, mut all) = (query.kind() == "SELECT_NODE", Copies::default());
        for (key, clause) in query.as_object_mut().into_iter().flatten().filter(|(key, _)| *key != "cte_map")
        {
            for part in if clause.is_array() { children(clause) } else { vec![clause] } {
                let copies = self.copies(part)?;
                all.ctes += copies.ctes;
                if key == "from_table" || !is_select {
                    all.columns = all.columns.max(copies.columns);
                }
            }
        }
        self.ctes.truncate(outer);
        all.columns = (all.columns * if is_select { stars(query) } else { 1 }).max(1);
        if all.columns > MOST_COPIES_BY_STARS {
            return Err(too_large("stars", "name the columns that each subquery needs"));
        }
        if largest_expression(query) > self.most_nodes {
            return Err(too_large(
                "expressions",
                "compute a value that is used twice in a subquery of its own",
            ));
        }
        Ok(all)
    }
}

fn children(node: &mut Node) -> Vec<&mut Node> {
    match node {
        Node::Array(items) => items.iter_mut().collect(),
        Node::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    }
}

/// How many times over a `SELECT` may pass on one column.
fn stars(select: &Node) -> u64 {
    let stars = select.items("select_list").iter().filter(|item| item.class() == "STAR");
    let whole = stars.filter(|star| star["expr"].is_null());
    let mut by_table = whole.counts_by(|star| star.text("relation_name").to_lowercase());
    (by_table.remove("").unwrap_or(0) + by_table.into_values().max().unwrap_or(0)) as u64
}

fn largest_expression(select: &Node) -> u64 {
    let (mut aliases, mut largest) = (HashMap::new(), 0);
    let conditions = ["where_clause", "having", "qualify"].map(|clause| &select[clause]);
    for expression in select.items("select_list").iter().chain(conditions) {
        let nodes = written_out(expression, &aliases);
        aliases.insert(expression.text("alias").to_lowercase(), nodes);
        largest = largest.max(nodes);
    }
    largest
}

fn written_out(expression: &Node, aliases: &HashMap<String, u64>) -> u64 {
    if let [name] = expression.names("column_names").as_slice() {
        return aliases.get(&name.to_lowercase()).copied().unwrap_or(1);
    }
    let mut sizes =
        expression.operands().into_iter().map(|operand| written_out(operand, aliases)).collect_vec();
    if expression.class() == "BETWEEN" || expression.function() == "nullif" {
        sizes.extend(sizes.first().copied());
    }
    sizes.into_iter().fold(1, u64::saturating_add)
}

fn too_large(what: &str, hint: &str) -> Error {
    let message = format!("the SQL repeats its own {what} so often that it is too large to plan");
    Error::new(ErrorCode::LimitExceeded, message).with_hint(hint)
}
