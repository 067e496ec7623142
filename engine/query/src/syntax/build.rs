//! Makes nodes. Fields that are left out take DuckDB's defaults.

use serde_json::json;

use super::{Node, Syntax};

/// `json!` would copy each subtree, which is quadratic when nodes are wrapped level by level.
fn with<const N: usize>(mut node: Node, children: [(&str, Node); N]) -> Node {
    for (key, child) in children {
        node[key] = child;
    }
    node
}

pub(crate) fn column<S: AsRef<str>>(parts: &[S]) -> Node {
    let names: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
    json!({"class": "COLUMN_REF", "type": "COLUMN_REF", "column_names": names})
}

pub(crate) fn star(relation: &str) -> Node {
    json!({"class": "STAR", "type": "STAR", "relation_name": relation})
}

pub(crate) fn constant(kind: &str, text: &str) -> Node {
    json!({"class": "CONSTANT", "type": "VALUE_CONSTANT", "literal": {"kind": kind, "text": text}})
}

pub(crate) fn text(text: &str) -> Node {
    constant("STRING", text)
}

pub(crate) fn integer(number: impl ToString) -> Node {
    constant("INTEGER", &number.to_string())
}

pub(crate) fn boolean(flag: bool) -> Node {
    constant("BOOLEAN", &flag.to_string())
}

pub(crate) fn null() -> Node {
    constant("NULL_LITERAL", "")
}

pub(crate) fn call(function: &str, arguments: Vec<Node>) -> Node {
    let arguments = arguments.into_iter().map(argument).collect();
    let call = json!({
        "class": "FUNCTION", "type": "FUNCTION", "function_name": function,
        "order_bys": {"type": "ORDER_MODIFIER"},
    });
    with(call, [("arguments", arguments)])
}

pub(crate) fn argument(expression: Node) -> Node {
    with(json!({}), [("expression", expression)])
}

pub(crate) fn arithmetic(left: Node, operator: &str, right: Node) -> Node {
    with(call(operator, vec![left, right]), [("is_operator", true.into())])
}

pub(crate) fn cast(value: Node, type_name: &str) -> Node {
    let cast = json!({
        "class": "CAST", "type": "OPERATOR_CAST",
        "type_expr": {"class": "TYPE", "type": "TYPE", "type_name": type_name},
    });
    with(cast, [("child", value)])
}

pub(crate) fn lenient_integer(text: Node) -> Node {
    with(cast(text, "BIGINT"), [("try_cast", true.into())])
}

pub(crate) fn compare(left: Node, kind: &str, right: Node) -> Node {
    with(json!({"class": "COMPARISON", "type": kind}), [("left", left), ("right", right)])
}

pub(crate) fn operator(kind: &str, operands: Vec<Node>) -> Node {
    with(json!({"class": "OPERATOR", "type": kind}), [("children", operands.into())])
}

pub(crate) fn coalesce(operands: Vec<Node>) -> Node {
    operator("OPERATOR_COALESCE", operands)
}

/// `kind` is `CONJUNCTION_AND` or `CONJUNCTION_OR`.
pub(crate) fn conjunction(kind: &str, mut parts: Vec<Node>) -> Node {
    match parts.len() {
        0 => boolean(kind == "CONJUNCTION_AND"),
        1 => parts.remove(0),
        _ => with(json!({"class": "CONJUNCTION", "type": kind}), [("children", parts.into())]),
    }
}

pub(crate) fn and(parts: Vec<Node>) -> Node {
    conjunction("CONJUNCTION_AND", parts)
}

pub(crate) fn lambda(parameter: &str, body: Node) -> Node {
    let lambda = json!({"class": "LAMBDA", "type": "LAMBDA", "syntax_type": "LAMBDA_KEYWORD"});
    with(lambda, [("lhs", column(&[parameter])), ("expr", body)])
}

pub(crate) fn aliased(expression: Node, alias: &str) -> Node {
    with(expression, [("alias", alias.into())])
}

/// A table or view of the workspace, which no CTE can shadow.
pub(crate) fn local_table(name: &str, alias: &str) -> Node {
    json!({"type": "BASE_TABLE", "schema_name": "main", "table_name": name, "alias": alias})
}

pub(crate) fn no_table() -> Node {
    json!({"type": "EMPTY"})
}

pub(crate) fn select(items: Vec<Node>, from: Node) -> Node {
    let select = json!({"type": "SELECT_NODE", "aggregate_handling": "STANDARD_HANDLING", "cte_map": {}});
    with(select, [("select_list", items.into()), ("from_table", from)])
}

pub(crate) fn subquery(query: Node, alias: &str, columns: &[String]) -> Node {
    let table = json!({"type": "SUBQUERY", "alias": alias, "column_name_alias": columns});
    with(table, [("subquery", with(json!({}), [("node", query)]))])
}

pub(crate) fn limit(rows: u64, offset: u64) -> Node {
    // DuckDB takes no larger number.
    let [rows, offset] = [rows, offset].map(|count| count.min(1 << 61));
    let offset = (offset > 0).then(|| integer(offset));
    json!({"type": "LIMIT_MODIFIER", "limit_type": "ROW_COUNT", "limit": integer(rows), "offset": offset})
}

/// `c0`, `c1` and so on, for renaming a subquery's columns by position.
pub(crate) fn numbered_columns(count: usize) -> Vec<String> {
    (0..count).map(|at| format!("c{at}")).collect()
}

/// Puts each query in the place of the table that `template` reads under its name.
pub(crate) fn splice(mut template: Node, mut queries: Vec<(&str, Node)>) -> Node {
    template.visit_mut(&mut |node| {
        let named = queries.iter().position(|(name, _)| *name == node.text("table_name"));
        if let Some((_, query)) = named.map(|at| queries.swap_remove(at)) {
            *node = subquery(query, node.text("alias"), &node.names("column_name_alias"));
        }
    });
    template
}
