//! DuckDB's own parse tree, as types.
//!
//! Using DuckDB's parser means that Quern accepts exactly its dialect. The types have every field that it
//! serialises, under its own name, so a node or field that they do not know is an error before any pass sees it.
//! Fields that serde skips are notes, which the guard and the binder leave for later passes.

pub(crate) mod build;
mod expression;
mod from;
pub(crate) mod functions;
pub(crate) mod json;
pub(crate) mod literal;
mod query;
#[cfg(test)]
mod tests;
mod tree;

use quern_core::Result;
use quern_core::names::quote_identifier;

pub(crate) use self::expression::{
    Argument, Boundary, Call, ColumnName, Comparator, Connective, Exclusion, Expr, ExprKind, LambdaSyntax,
    Literal, LiteralKind, Operator, Role, Star, StoredField, Subquery, SubqueryType, Target, TypeName,
    Window,
};
pub(crate) use self::from::{
    BaseTable, FromItem, FromKind, JoinClause, JoinType, Pairing, Pivot, QualifiedName, Sample, Show,
    ShowType,
};
pub(crate) use self::query::{
    Direction, Enclosed, Grouping, LimitUnit, Materialized, Modifier, Modifiers, Nulls, Order, QueryNode,
    RecursiveCte, Select, SetOperation, SetOperator,
};
pub(crate) use self::tree::{Child, Tree, children, expressions_mut};

/// DuckDB compares names without regard to ASCII case, quoted or not.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

/// Quoted names with commas between them.
pub(crate) fn identifiers(names: &[String]) -> String {
    itertools::join(names.iter().map(|name| quote_identifier(name)), ", ")
}

/// Pieces of SQL with commas between them, unless one cannot be written.
pub(crate) fn comma_list(pieces: impl Iterator<Item = Result<String>>) -> Result<String> {
    itertools::process_results(pieces, |pieces| itertools::join(pieces, ", "))
}

/// Makes repeated names distinct in the way that DuckDB does for a subquery's columns.
pub(crate) fn distinct_names<'a>(names: impl IntoIterator<Item = &'a mut String>) {
    let mut seen = std::collections::HashSet::new();
    for name in names {
        let written = name.clone();
        let mut suffix = 0;
        while !seen.insert(name.to_ascii_lowercase()) {
            suffix += 1;
            *name = format!("{written}_{suffix}");
        }
    }
}
