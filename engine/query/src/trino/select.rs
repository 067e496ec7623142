//! Queries and their clauses in Trino's SQL.

use itertools::Itertools;
use quern_core::Result;
use quern_core::names::quote_identifier;

use super::{Writer, untranslatable};
use crate::bind::facts::SCAN_NOTE;
use crate::guard::TABLE_NOTE;
use crate::syntax::functions::{is_aggregate, is_window};
use crate::syntax::{Node, Syntax, literal, same_name};

impl Writer<'_> {
    pub(super) fn query(&self, query: &Node) -> Result<String> {
        let mut ctes = Vec::new();
        for cte in query["cte_map"].items("map") {
            let name = named(cte.text("key"), &cte["value"].names("aliases"));
            ctes.push(format!("{name} AS ({})", self.query(&cte["value"]["query_node"])?));
        }
        let mut sql = if ctes.is_empty() { String::new() } else { format!("WITH {} ", ctes.join(", ")) };
        sql += &match (query.kind(), query.text("setop_type")) {
            ("SELECT_NODE", _) => self.select(query)?,
            ("SET_OPERATION_NODE", operation @ ("UNION" | "EXCEPT" | "INTERSECT")) => {
                let side = |side: &Node| self.query(side).map(|sql| format!("SELECT * FROM ({sql})"));
                let sides: Vec<String> = query.items("children").iter().map(side).try_collect()?;
                sides.join(&format!(" {operation} {}", if query["setop_all"] == true { "ALL " } else { "" }))
            }
            _ => return Err(untranslatable("a recursive CTE or UNION BY NAME")),
        };
        for modifier in query.items("modifiers") {
            match (modifier.kind(), literal::limit_of(query)) {
                ("DISTINCT_MODIFIER", _) if modifier.items("distinct_on_targets").is_empty() => {}
                ("ORDER_MODIFIER", _) => {
                    sql += &format!(" {}", self.ordering(query, modifier.items("orders"))?)
                }
                ("LIMIT_MODIFIER", Some((rows, 0))) => sql += &format!(" LIMIT {rows}"),
                ("LIMIT_MODIFIER", Some((rows, skipped))) => {
                    sql += &format!(" OFFSET {skipped} LIMIT {rows}")
                }
                _ => return Err(untranslatable("DISTINCT ON, or a LIMIT that is not a plain number")),
            }
        }
        Ok(sql)
    }

    fn select(&self, select: &Node) -> Result<String> {
        if !select["sample"].is_null() {
            return Err(untranslatable("USING SAMPLE"));
        }
        let distinct = if select.modifier("DISTINCT_MODIFIER").is_some() { "DISTINCT " } else { "" };
        if select["qualify"].is_null() {
            let items: Vec<String> =
                select.items("select_list").iter().map(|item| self.item(item, select)).try_collect()?;
            return Ok(format!("SELECT {distinct}{}{}", items.join(", "), self.clauses(select)?));
        }
        // Trino has no QUALIFY, so its condition becomes one more column.
        let (mut inner, mut outer) = (Vec::new(), Vec::new());
        for (at, item) in plain_items(select, "QUALIFY")?.iter().enumerate() {
            inner.push(format!("{} AS quern_{at}", self.expression(item)?));
            let alias = Some(item.text("alias").to_owned()).filter(|alias| !alias.is_empty());
            let name = alias.or(item.names("column_names").pop()).unwrap_or_else(|| format!("quern_{at}"));
            outer.push(format!("quern_{at} AS {}", quote_identifier(&name)));
        }
        inner.push(format!("{} AS quern_keeps", self.expression(&resolved(&select["qualify"], select))?));
        let (outer, inner, clauses) = (outer.join(", "), inner.join(", "), self.clauses(select)?);
        Ok(format!("SELECT {distinct}{outer} FROM (SELECT {inner}{clauses}) WHERE quern_keeps"))
    }

    /// From `FROM` to `HAVING`.
    fn clauses(&self, select: &Node) -> Result<String> {
        let mut sql = String::new();
        if select["from_table"].kind() != "EMPTY" {
            sql += &format!(" FROM {}", self.table(&select["from_table"])?);
        }
        if !select["where_clause"].is_null() {
            sql += &format!(" WHERE {}", self.expression(&resolved(&select["where_clause"], select))?);
        }
        sql.extend(self.grouping(select)?.map(|keys| format!(" GROUP BY {keys}")));
        if !select["having"].is_null() {
            sql += &format!(" HAVING {}", self.expression(&resolved(&select["having"], select))?);
        }
        Ok(sql)
    }

    fn item(&self, item: &Node, select: &Node) -> Result<String> {
        if item.class() != "STAR" {
            let alias = Some(item.text("alias")).filter(|alias| !alias.is_empty());
            return Ok(self.expression(item)?
                + &alias.map_or(String::new(), |it| format!(" AS {}", quote_identifier(it))));
        }
        let lists = ["exclude_list", "qualified_exclude_list", "replace_list", "rename_list"];
        if item["columns"] == true
            || !item["expr"].is_null()
            || lists.iter().any(|list| !item.items(list).is_empty())
        {
            return Err(self.refusal_of(item));
        }
        // Trino moves the shared columns to the front.
        if tables(&select["from_table"]).iter().any(|table| !table.items("using_columns").is_empty()) {
            return Err(untranslatable("`*` over a join with USING"));
        }
        Ok(match item.text("relation_name") {
            "" => "*".to_owned(),
            relation => format!("{}.*", quote_identifier(relation)),
        })
    }

    fn grouping(&self, select: &Node) -> Result<Option<String>> {
        if select.text("aggregate_handling") == "FORCE_AGGREGATES" {
            let is_key = |item: &Node| !item.contains(&is_aggregate) && item.class() != "WINDOW";
            let keys =
                plain_items(select, "GROUP BY ALL")?.iter().positions(is_key).map(|at| at + 1).join(", ");
            return Ok(Some(keys).filter(|keys| !keys.is_empty()));
        }
        let key = |at: &Node| {
            let key = &select["group_expressions"][at.as_u64().unwrap_or_default() as usize];
            let position = key["literal"]
                .text("text")
                .parse::<usize>()
                .ok()
                .filter(|_| key["literal"]["kind"] == "INTEGER");
            let item = position.and_then(|at| plain_items(select, "").ok()?.get(at.wrapping_sub(1)));
            self.expression(item.unwrap_or(&resolved(key, select)))
        };
        let set = |set: &Node| {
            set.as_array().into_iter().flatten().map(key).process_results(|mut keys| keys.join(", "))
        };
        let sets: Vec<String> = select.items("group_sets").iter().map(set).try_collect()?;
        Ok(match &sets[..] {
            [] => None,
            [only] if !only.is_empty() => Some(only.clone()),
            _ => Some(format!("GROUPING SETS (({}))", sets.join("), ("))),
        })
    }

    fn ordering(&self, query: &Node, orders: &[Node]) -> Result<String> {
        if let [all] = orders
            && all["expression"].class() == "STAR"
        {
            let keys =
                (1..=plain_items(query, "ORDER BY ALL")?.len()).map(|at| format!("{at}{}", direction(all)));
            return Ok(format!("ORDER BY {}", keys.format(", ")));
        }
        self.order_by(orders, |key| {
            // Inside an expression DuckDB takes a name for a column first, and Trino for an alias.
            let mut key = key.clone();
            if key.class() != "COLUMN_REF" {
                key.visit_mut(&mut |node| {
                    if let (Some(scan), [name]) = (node.note(SCAN_NOTE), &node.names("column_names")[..]) {
                        node["column_names"] =
                            vec![self.statement.facts.scans[scan].alias.clone(), name.clone()].into();
                    }
                });
            }
            self.expression(&key)
        })
    }

    pub(super) fn order_by(&self, orders: &[Node], key: impl Fn(&Node) -> Result<String>) -> Result<String> {
        let keys = orders.iter().map(|order| Ok(key(&order["expression"])? + &direction(order)));
        Ok(format!("ORDER BY {}", keys.collect::<Result<Vec<_>>>()?.join(", ")))
    }

    fn table(&self, table: &Node) -> Result<String> {
        let relation = match (table.kind(), table.note(TABLE_NOTE)) {
            _ if !table["sample"].is_null() => return Err(untranslatable("TABLESAMPLE")),
            ("JOIN", _) => return self.join(table),
            ("BASE_TABLE", Some(scan)) => {
                self.stored_table(scan, &self.statement.facts.scans[scan].fields)?
            }
            ("BASE_TABLE", None) => quote_identifier(table.text("table_name")),
            ("SUBQUERY", _) => format!("({})", self.query(&table["subquery"]["node"])?),
            ("EXPRESSION_LIST", _) => {
                let row = |row: &Node| {
                    self.list(row.as_array().map_or(&[], Vec::as_slice)).map(|row| format!("ROW({row})"))
                };
                format!(
                    "(VALUES {})",
                    table.items("values").iter().map(row).process_results(|mut rows| rows.join(", "))?
                )
            }
            _ => return Err(untranslatable("a table function, PIVOT or DESCRIBE")),
        };
        Ok(format!("{relation} AS {}", named(table.text("alias"), &table.names("column_name_alias"))))
    }

    fn join(&self, join: &Node) -> Result<String> {
        let (left, right) = (self.table(&join["left"])?, self.table(&join["right"])?);
        let right = if join["right"].kind() == "JOIN" { format!("({right})") } else { right };
        let kind = match (join.text("ref_type"), join.text("join_type")) {
            ("CROSS", _) => return Ok(format!("{left} CROSS JOIN {right}")),
            ("REGULAR", kind @ ("INNER" | "LEFT" | "RIGHT" | "FULL")) => kind,
            ("REGULAR", kind) | (kind, _) => return Err(untranslatable(format_args!("a {kind} join"))),
        };
        let condition = match &join.names("using_columns")[..] {
            [] => format!("ON {}", self.expression(&join["condition"])?),
            names => format!("USING ({})", names.iter().map(|name| quote_identifier(name)).join(", ")),
        };
        Ok(format!("{left} {kind} JOIN {right} {condition}"))
    }
}

/// DuckDB hands a subquery's order on to what reads it. Trino drops any inner `ORDER BY` that has no limit.
pub(super) fn refuse_borrowed_order(statement: &Node) -> Result<()> {
    let is_ordered = |query: &Node| query.modifier("ORDER_MODIFIER").is_some();
    let is_limited = |query: &Node| query.modifier("LIMIT_MODIFIER").is_some();
    let is_summary = statement.items("select_list").iter().any(|item| item.contains(&is_aggregate));
    let (mut is_dropped, mut is_needed) = (false, !is_ordered(statement) && !is_summary);
    statement.visit(&mut |node| {
        is_dropped |= is_ordered(node) && !is_limited(node) && !std::ptr::eq(node, statement);
        is_needed |= is_limited(node) && !is_ordered(node);
        is_needed |= is_window(node) && node.items("orders").is_empty();
    });
    if is_dropped && is_needed {
        return Err(untranslatable("an ORDER BY in a subquery or CTE, which Trino would ignore")
            .with_hint("repeat the ORDER BY in the query or window that needs the order"));
    }
    Ok(())
}

fn named(alias: &str, columns: &[String]) -> String {
    match columns {
        [] => quote_identifier(alias),
        _ => format!(
            "{} ({})",
            quote_identifier(alias),
            columns.iter().map(|name| quote_identifier(name)).join(", ")
        ),
    }
}

fn direction(order: &Node) -> String {
    let nulls = if order.text("null_order") == "NULLS FIRST" { "FIRST" } else { "LAST" };
    format!("{} NULLS {nulls}", if order.kind() == "DESCENDING" { " DESC" } else { "" })
}

/// The select list, where positions in it are positions in the result.
fn plain_items<'a>(query: &'a Node, clause: &str) -> Result<&'a [Node]> {
    let items = query.items("select_list");
    if items.is_empty() || items.iter().any(|item| item.class() == "STAR") {
        return Err(untranslatable(format_args!("{clause} over `*` or a set operation")));
    }
    Ok(items)
}

/// The items of a `FROM` clause, and its joins.
fn tables(from: &Node) -> Vec<&Node> {
    match from.kind() {
        "JOIN" => [vec![from], tables(&from["left"]), tables(&from["right"])].concat(),
        _ => vec![from],
    }
}

/// Spells out the select list's aliases, which Trino knows only in `ORDER BY`.
fn resolved(expression: &Node, select: &Node) -> Node {
    // Only over stored tables is a name with no note sure to be no column.
    let is_plain = |table: &&Node| {
        table.note(TABLE_NOTE).is_some()
            || (table.kind() == "JOIN" && table.items("using_columns").is_empty())
    };
    let mut expression = expression.clone();
    if tables(&select["from_table"]).iter().all(is_plain) {
        spell_out(&mut expression, select.items("select_list"));
    }
    expression
}

fn spell_out(expression: &mut Node, items: &[Node]) {
    match &expression.names("column_names")[..] {
        [name] if expression.note(SCAN_NOTE).is_none() => {
            if let Some(item) = items.iter().rfind(|item| same_name(item.text("alias"), name)) {
                *expression = item.clone();
            }
        }
        _ => expression.operands_mut().into_iter().for_each(|operand| spell_out(operand, items)),
    }
}
