//! Queries and their clauses in Trino's SQL.

use itertools::Itertools;
use quern_core::Result;
use quern_core::names::quote_identifier;
use serde::Serialize;

use super::{Writer, untranslatable};
use crate::syntax::functions::is_aggregate;
use crate::syntax::{
    ColumnName, Direction, Expr, FromItem, FromKind, JoinClause, JoinType, Modifier, Nulls, Order, Pairing,
    QueryNode, Select, SetOperator, Tree, Window, comma_list, identifiers, literal, same_name,
};

impl Writer<'_> {
    pub(super) fn query(&self, query: &QueryNode) -> Result<String> {
        let mut ctes = Vec::new();
        for cte in &query.clauses().0.map {
            let body = self.query(&cte.value.query_node)?;
            ctes.push(format!("{} AS ({body})", named(&cte.key, &cte.value.aliases)));
        }
        let mut sql = if ctes.is_empty() { String::new() } else { format!("WITH {} ", ctes.join(", ")) };
        sql += &match query {
            QueryNode::Select(select) => self.select(select)?,
            QueryNode::SetOperation(operation) if operation.setop_type != SetOperator::UnionByName => {
                let side = |side| self.query(side).map(|sql| format!("SELECT * FROM ({sql})"));
                let sides: Vec<String> = operation.children.iter().map(side).try_collect()?;
                let all = if operation.setop_all { "ALL " } else { "" };
                sides.join(&format!(" {} {all}", keyword(operation.setop_type)))
            }
            _ => return Err(untranslatable("a recursive CTE or UNION BY NAME")),
        };
        for modifier in &query.modifiers().list {
            match (modifier, literal::limit_of(query.modifiers())) {
                (Modifier::Distinct { distinct_on_targets }, _) if distinct_on_targets.is_empty() => {}
                (Modifier::Order { orders }, _) => sql += &format!(" {}", self.ordering(query, orders)?),
                (Modifier::Limit { .. }, Some((rows, 0))) => sql += &format!(" LIMIT {rows}"),
                (Modifier::Limit { .. }, Some((rows, skipped))) => {
                    sql += &format!(" OFFSET {skipped} LIMIT {rows}")
                }
                _ => return Err(untranslatable("DISTINCT ON, or a LIMIT that is not a plain number")),
            }
        }
        Ok(sql)
    }

    fn select(&self, select: &Select) -> Result<String> {
        if select.sample.is_some() {
            return Err(untranslatable("USING SAMPLE"));
        }
        let distinct = if select.modifiers.distinct().is_some() { "DISTINCT " } else { "" };
        let Some(qualify) = &select.qualify else {
            let items = comma_list(select.select_list.iter().map(|item| self.item(item, select)))?;
            return Ok(format!("SELECT {distinct}{items}{}", self.clauses(select)?));
        };
        // Trino has no QUALIFY, so its condition becomes one more column.
        let (mut inner, mut outer) = (Vec::new(), Vec::new());
        for (at, item) in plain_items(&select.select_list, "QUALIFY")?.iter().enumerate() {
            inner.push(format!("{} AS quern_{at}", self.expression(item)?));
            let name = Some(&item.alias).filter(|alias| !alias.is_empty()).or(item.column_names().last());
            let name = name.cloned().unwrap_or_else(|| format!("quern_{at}"));
            outer.push(format!("quern_{at} AS {}", quote_identifier(&name)));
        }
        inner.push(format!("{} AS quern_keeps", self.expression(&resolved(qualify, select))?));
        let (outer, inner, clauses) = (outer.join(", "), inner.join(", "), self.clauses(select)?);
        Ok(format!("SELECT {distinct}{outer} FROM (SELECT {inner}{clauses}) WHERE quern_keeps"))
    }

    /// From `FROM` to `HAVING`.
    fn clauses(&self, select: &Select) -> Result<String> {
        let mut sql = String::new();
        if !matches!(select.from_table.kind, FromKind::Empty {}) {
            sql += &format!(" FROM {}", self.table(&select.from_table)?);
        }
        if let Some(condition) = &select.where_clause {
            sql += &format!(" WHERE {}", self.expression(&resolved(condition, select))?);
        }
        sql.extend(self.grouping(select)?.map(|keys| format!(" GROUP BY {keys}")));
        if let Some(condition) = &select.having {
            sql += &format!(" HAVING {}", self.expression(&resolved(condition, select))?);
        }
        Ok(sql)
    }

    fn item(&self, item: &Expr, select: &Select) -> Result<String> {
        let Some(star) = item.star() else {
            let (sql, alias) = (self.expression(item)?, &item.alias);
            return Ok(if alias.is_empty() { sql } else { format!("{sql} AS {}", quote_identifier(alias)) });
        };
        if !star.is_bare() {
            return Err(self.refusal_of(item));
        }
        // Trino moves the shared columns to the front.
        let mut joins = tables(&select.from_table).into_iter().filter_map(FromItem::join);
        if joins.any(|join| !join.using_columns.is_empty()) {
            return Err(untranslatable("`*` over a join with USING"));
        }
        Ok(match star.relation_name.as_str() {
            "" => "*".to_owned(),
            relation => format!("{}.*", quote_identifier(relation)),
        })
    }

    fn grouping(&self, select: &Select) -> Result<Option<String>> {
        let items = |clause| plain_items(&select.select_list, clause);
        if select.groups_by_all() {
            let is_key = |item: &Expr| !item.contains(&is_aggregate) && !item.is_window();
            let keys = items("GROUP BY ALL")?.iter().positions(is_key).map(|at| at + 1).join(", ");
            return Ok(Some(keys).filter(|keys| !keys.is_empty()));
        }
        let key = |at: &usize| {
            let key = &select.group_expressions[*at];
            let item = literal::position(key).and_then(|at| items("GROUP BY").ok()?.get(at));
            self.expression(item.unwrap_or(&resolved(key, select)))
        };
        let set = |set: &Vec<usize>| comma_list(set.iter().map(key));
        let sets: Vec<String> = select.group_sets.iter().map(set).try_collect()?;
        Ok(match &sets[..] {
            [] => None,
            [only] if !only.is_empty() => Some(only.clone()),
            _ => Some(format!("GROUPING SETS (({}))", sets.join("), ("))),
        })
    }

    fn ordering(&self, query: &QueryNode, orders: &[Order]) -> Result<String> {
        if let [all] = orders
            && all.expression.is_star()
        {
            let items = query.select().map_or(&[][..], |select| &select.select_list);
            let keys =
                (1..=plain_items(items, "ORDER BY ALL")?.len()).map(|at| format!("{at}{}", direction(all)));
            return Ok(format!("ORDER BY {}", keys.format(", ")));
        }
        self.order_by(orders, |key| {
            // Inside an expression DuckDB takes a name for a column first, and Trino for an alias.
            let mut key = key.clone();
            if key.column().is_none() {
                key.visit_mut(|column: &mut ColumnName| {
                    if let (Some(stored), [_]) = (column.stored, &column.column_names[..]) {
                        column.column_names.insert(0, self.statement.facts.scans[stored.scan].alias.clone());
                    }
                });
            }
            self.expression(&key)
        })
    }

    pub(super) fn order_by(&self, orders: &[Order], key: impl Fn(&Expr) -> Result<String>) -> Result<String> {
        let keys = orders.iter().map(|order| Ok(key(&order.expression)? + &direction(order)));
        Ok(format!("ORDER BY {}", comma_list(keys)?))
    }

    fn table(&self, table: &FromItem) -> Result<String> {
        let relation = match &table.kind {
            _ if table.sample.is_some() => return Err(untranslatable("TABLESAMPLE")),
            FromKind::Join(join) => return self.join(join),
            FromKind::BaseTable(named) => match named.scan {
                Some(scan) => self.stored_table(scan, &self.statement.facts.scans[scan].fields)?,
                None => quote_identifier(&named.table_name),
            },
            FromKind::Subquery { subquery, .. } => format!("({})", self.query(&subquery.node)?),
            FromKind::ExpressionList { values, .. } => {
                let rows = values.iter().map(|row| self.list(row).map(|row| format!("ROW({row})")));
                format!("(VALUES {})", comma_list(rows)?)
            }
            _ => return Err(untranslatable("a table function, PIVOT or DESCRIBE")),
        };
        Ok(format!("{relation} AS {}", named(&table.alias, table.column_aliases())))
    }

    fn join(&self, join: &JoinClause) -> Result<String> {
        use JoinType::{Full, Inner, Left, Right};
        let (left, right) = (self.table(&join.left)?, self.table(&join.right)?);
        let right = if join.right.join().is_some() { format!("({right})") } else { right };
        let refusal = |kind: String| Err(untranslatable(format_args!("a {kind} join")));
        let kind = match (join.ref_type, join.join_type) {
            (Pairing::Cross, _) => return Ok(format!("{left} CROSS JOIN {right}")),
            (Pairing::Regular, kind @ (Inner | Left | Right | Full)) => keyword(kind),
            (Pairing::Regular, kind) => return refusal(keyword(kind)),
            (pairing, _) => return refusal(keyword(pairing)),
        };
        let condition = match &join.condition {
            Some(condition) => format!("ON {}", self.expression(condition)?),
            None => format!("USING ({})", identifiers(&join.using_columns)),
        };
        Ok(format!("{left} {kind} JOIN {right} {condition}"))
    }
}

/// DuckDB hands a subquery's order on to what reads it. Trino drops any inner `ORDER BY` that has no limit.
pub(super) fn refuse_borrowed_order(statement: &QueryNode) -> Result<()> {
    let is_ordered = |query: &QueryNode| !query.modifiers().orders().is_empty();
    let is_limited = |query: &QueryNode| query.modifiers().is_limited();
    let is_summary =
        statement.select().is_some_and(|it| it.select_list.iter().any(|item| item.contains(&is_aggregate)));
    let is_dropped = statement.nodes().skip(1).any(|inner| is_ordered(inner) && !is_limited(inner));
    let is_needed = !(is_ordered(statement) || is_summary)
        || statement.nodes().any(|query| is_limited(query) && !is_ordered(query))
        || statement.nodes::<Window>().any(|window| window.orders.is_empty());
    if is_dropped && is_needed {
        return Err(untranslatable("an ORDER BY in a subquery or CTE, which Trino would ignore")
            .with_hint("repeat the ORDER BY in the query or window that needs the order"));
    }
    Ok(())
}

/// DuckDB's name for an operator or a kind of join.
fn keyword(variant: impl Serialize) -> String {
    std::fmt::from_fn(|text| variant.serialize(text)).to_string()
}

fn named(alias: &str, columns: &[String]) -> String {
    match columns {
        [] => quote_identifier(alias),
        _ => format!("{} ({})", quote_identifier(alias), identifiers(columns)),
    }
}

fn direction(order: &Order) -> String {
    let nulls = if order.null_order == Nulls::First { "FIRST" } else { "LAST" };
    format!("{} NULLS {nulls}", if order.direction == Direction::Descending { " DESC" } else { "" })
}

/// The select list, where positions in it are positions in the result.
fn plain_items<'a>(items: &'a [Expr], clause: &str) -> Result<&'a [Expr]> {
    if items.is_empty() || items.iter().any(Expr::is_star) {
        return Err(untranslatable(format_args!("{clause} over `*` or a set operation")));
    }
    Ok(items)
}

/// The items of a `FROM` clause, and its joins.
fn tables(from: &FromItem) -> Vec<&FromItem> {
    match from.join() {
        Some(join) => [vec![from], tables(&join.left), tables(&join.right)].concat(),
        None => vec![from],
    }
}

/// Spells out the select list's aliases, which Trino knows only in `ORDER BY`.
fn resolved(expression: &Expr, select: &Select) -> Expr {
    // Only over stored tables is a name with no note sure to be no column.
    let is_plain = |table: &&FromItem| {
        table.scan().is_some() || table.join().is_some_and(|join| join.using_columns.is_empty())
    };
    let mut expression = expression.clone();
    if tables(&select.from_table).iter().all(is_plain) {
        spell_out(&mut expression, &select.select_list);
    }
    expression
}

fn spell_out(expression: &mut Expr, items: &[Expr]) {
    match expression.column_names() {
        [name] if expression.stored().is_none() => {
            if let Some(item) = items.iter().rfind(|item| same_name(&item.alias, name)) {
                *expression = item.clone();
            }
        }
        _ => expression.operands_mut().into_iter().for_each(|operand| spell_out(operand, items)),
    }
}
