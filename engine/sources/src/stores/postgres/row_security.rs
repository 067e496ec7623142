//! Finds where row security leaves rows out, so that what is left is not taken for the whole.

use quern_core::{Error, ErrorCode, TableRef};
use quern_postgres::{Connection, ErrorKind, Result, Row, Statement, Type};

use super::dialect::qualified;
use super::introspect::IMPATIENCE;
use crate::Restriction;

/// Far cheaper to plan than the search itself, which most reads do not need.
const MAY_APPLY: &str = "SELECT WHERE EXISTS (SELECT FROM unnest($1) AS name JOIN pg_class ON oid = to_regclass(name) \
    WHERE relrowsecurity OR relkind IN ('v', 'm')) OR ($2 <> '' AND EXISTS (SELECT FROM pg_class WHERE relrowsecurity))";
/// The planner takes the search for a long one, and compiling it would take far longer than running it.
const NO_COMPILING: &str = "SELECT set_config('jit', 'off', true)";

/// `statement` is the text of a native query, for the functions that it calls, or empty.
pub(super) async fn restrictions(
    connection: &mut Connection,
    tables: &[TableRef],
    statement: &str,
) -> Result<Vec<Restriction>> {
    let names: Vec<String> = tables.iter().map(qualified).collect();
    let bound = |sql| Statement::new(sql).bind(Type::TEXT_ARRAY, &names).bind(Type::TEXT, statement);
    if connection.query(bound(MAY_APPLY)).await?.rows.is_empty() {
        return Ok(Vec::new());
    }
    let mut found = Vec::new();
    let search = [Statement::new(NO_COMPILING), bound(include_str!("row_security.sql"))];
    for guarded in &connection.batch(&search).await?[1].rows {
        let restriction = judge(connection, guarded, tables).await?;
        if !found.contains(&restriction) {
            found.push(restriction);
        }
    }
    Ok(found)
}

async fn judge(connection: &mut Connection, guarded: &Row, tables: &[TableRef]) -> Result<Restriction> {
    let (role, relation): (&str, &str) = (guarded.get(1)?, guarded.get(2)?);
    let (is_root, is_certain, has_policy, is_own): (bool, bool, bool, bool) =
        (guarded.get(3)?, guarded.get(4)?, guarded.get(5)?, guarded.get(6)?);
    // What lies under a view may be hidden, so it is not named.
    let subject = match tables.get((guarded.get::<i32>(0)? as usize).wrapping_sub(1)) {
        Some(table) if is_root => table.to_string(),
        Some(view) => format!("a table behind {view}"),
        None => "a table behind one of the query's functions".to_owned(),
    };
    let nothing = format!("row security lets the role `{role}` see no row of {subject}");
    let hint = match (has_policy, is_certain) {
        (false, false) => return Ok(Restriction::Partial(nothing)),
        (false, true) => "give the role a policy for SELECT on the table, or BYPASSRLS",
        (true, true) if is_own && hides_every_row(connection, relation).await? => {
            "no row passes its policies; if they read a setting, give that in the source's `options`"
        }
        (true, _) => {
            return Ok(Restriction::Partial(format!(
                "row security applies to {subject}, so this covers only the rows that the role `{role}` may see"
            )));
        }
    };
    Ok(Restriction::Total(Error::new(ErrorCode::Forbidden, nothing).with_hint(hint)))
}

/// A table that takes no room has nothing to hide. A search that fails, or is slow, proves nothing.
async fn hides_every_row(connection: &mut Connection, relation: &str) -> Result<bool> {
    let search = Statement::once(format!(
        "SELECT WHERE NOT EXISTS (SELECT FROM {relation}) AND (pg_relation_size(to_regclass($1)) > 0 \
         OR EXISTS (SELECT FROM pg_partition_tree(to_regclass($1)) WHERE pg_relation_size(relid) > 0))"
    ));
    match connection.batch(&[Statement::new(IMPATIENCE), search.bind(Type::TEXT, relation)]).await {
        Err(error) if error.kind == ErrorKind::Failed => Ok(false),
        replies => Ok(!replies?[1].rows.is_empty()),
    }
}
