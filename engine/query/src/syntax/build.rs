//! Makes nodes.

use super::{
    Argument, BaseTable, Call, ColumnName, Comparator, Connective, Enclosed, Expr, ExprKind, FromItem,
    FromKind, LambdaSyntax, LimitUnit, Literal, LiteralKind, Modifier, Operator, QueryNode, Select, Star,
    Tree, TypeName,
};

pub(crate) fn column<S: AsRef<str>>(parts: &[S]) -> Expr {
    let column_names = parts.iter().map(|part| part.as_ref().to_owned()).collect();
    ExprKind::ColumnRef(Box::new(ColumnName { column_names, ..ColumnName::default() })).into()
}

pub(crate) fn star(relation: &str) -> Expr {
    ExprKind::Star(Box::new(Star { relation_name: relation.to_owned(), ..Star::default() })).into()
}

pub(crate) fn constant(kind: LiteralKind, text: impl ToString) -> Expr {
    ExprKind::Constant { literal: Literal { kind, text: text.to_string() } }.into()
}

pub(crate) fn text(text: &str) -> Expr {
    constant(LiteralKind::String, text)
}

pub(crate) fn integer(number: impl ToString) -> Expr {
    constant(LiteralKind::Integer, number)
}

pub(crate) fn boolean(flag: bool) -> Expr {
    constant(LiteralKind::Boolean, flag)
}

pub(crate) fn null() -> Expr {
    constant(LiteralKind::NullLiteral, "")
}

/// For a call that needs more than [`call`] gives it.
pub(crate) fn plain_call(function: &str, arguments: Vec<Expr>) -> Call {
    let arguments = arguments.into_iter().map(argument).collect();
    Call { function_name: function.to_owned(), arguments, ..Call::default() }
}

impl From<Call> for Expr {
    fn from(call: Call) -> Self {
        ExprKind::Function(Box::new(call)).into()
    }
}

pub(crate) fn call(function: &str, arguments: Vec<Expr>) -> Expr {
    plain_call(function, arguments).into()
}

pub(crate) fn argument(expression: Expr) -> Argument {
    Argument { name: String::new(), expression }
}

pub(crate) fn arithmetic(left: Expr, operator: &str, right: Expr) -> Expr {
    Call { is_operator: true, ..plain_call(operator, vec![left, right]) }.into()
}

pub(crate) fn cast(value: Expr, type_name: &str) -> Expr {
    conversion(value, type_name, false)
}

pub(crate) fn lenient_integer(text: Expr) -> Expr {
    conversion(text, "BIGINT", true)
}

fn conversion(value: Expr, type_name: &str, try_cast: bool) -> Expr {
    let target =
        ExprKind::Type(Box::new(TypeName { type_name: type_name.to_owned(), ..TypeName::default() }));
    ExprKind::Cast { child: Box::new(value), try_cast, type_expr: Box::new(target.into()) }.into()
}

pub(crate) fn equal(left: Expr, right: Expr) -> Expr {
    ExprKind::Comparison { comparator: Comparator::Equal, left: Box::new(left), right: Box::new(right) }
        .into()
}

pub(crate) fn operator(operator: Operator, children: Vec<Expr>) -> Expr {
    ExprKind::Operator { operator, children }.into()
}

pub(crate) fn coalesce(operands: Vec<Expr>) -> Expr {
    operator(Operator::Coalesce, operands)
}

pub(crate) fn is_not_null(value: Expr) -> Expr {
    operator(Operator::IsNotNull, vec![value])
}

pub(crate) fn and(parts: Vec<Expr>) -> Expr {
    conjunction(Connective::And, parts)
}

pub(crate) fn or(parts: Vec<Expr>) -> Expr {
    conjunction(Connective::Or, parts)
}

fn conjunction(connective: Connective, mut children: Vec<Expr>) -> Expr {
    match children.len() {
        0 => boolean(connective == Connective::And),
        1 => children.remove(0),
        _ => ExprKind::Conjunction { connective, children }.into(),
    }
}

/// `parameters` is a column, or a `row` of them.
pub(crate) fn lambda(parameters: Expr, body: Expr) -> Expr {
    let (lhs, expr) = (Box::new(parameters), Box::new(body));
    ExprKind::Lambda { lhs, expr, syntax_type: LambdaSyntax::LambdaKeyword }.into()
}

/// The list of what `change` makes of each item.
pub(crate) fn list_transform(list: Expr, change: impl FnOnce(Expr) -> Expr) -> Expr {
    let item = column(&["quern_item"]);
    call("list_transform", vec![list, lambda(item.clone(), change(item))])
}

pub(crate) fn aliased(expression: Expr, alias: &str) -> Expr {
    Expr { alias: alias.to_owned(), ..expression }
}

/// A table or view of the workspace, which no CTE can shadow.
pub(crate) fn local_table(name: &str, alias: &str, scan: Option<usize>, columns: &[String]) -> FromItem {
    let (schema_name, table_name) = ("main".to_owned(), name.to_owned());
    let column_name_alias = columns.to_vec();
    let table = BaseTable { schema_name, table_name, column_name_alias, scan, ..BaseTable::default() };
    FromItem { alias: alias.to_owned(), kind: FromKind::BaseTable(Box::new(table)), ..FromItem::default() }
}

pub(crate) fn select(select_list: Vec<Expr>, from_table: FromItem) -> Select {
    Select { select_list, from_table, ..Select::default() }
}

pub(crate) fn subquery(query: impl Into<QueryNode>, alias: &str, columns: &[String]) -> FromItem {
    let subquery = Enclosed { node: query.into(), named_param_map: Vec::new() };
    let kind = FromKind::Subquery { subquery, column_name_alias: columns.to_vec() };
    FromItem { alias: alias.to_owned(), kind, ..FromItem::default() }
}

pub(crate) fn limit(rows: u64, offset: u64) -> Modifier {
    // DuckDB takes no larger number.
    let count = |count: u64| Box::new(integer(count.min(1 << 61)));
    let offset = (offset > 0).then(|| count(offset));
    Modifier::Limit { limit: Some(count(rows)), offset, limit_type: LimitUnit::RowCount }
}

/// `c0`, `c1` and so on, for renaming a subquery's columns by position.
pub(crate) fn numbered_columns(count: usize) -> Vec<String> {
    (0..count).map(|at| format!("c{at}")).collect()
}

/// Puts the queries in the places of the tables that `template` reads, in their order.
pub(crate) fn splice(mut template: QueryNode, queries: impl IntoIterator<Item = QueryNode>) -> QueryNode {
    let tables = template.find_mut(|item: &mut FromItem| matches!(item.kind, FromKind::BaseTable(_)));
    for (table, query) in tables.zip(queries) {
        *table = subquery(query, &table.alias, table.column_aliases());
    }
    template
}
