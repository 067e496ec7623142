//! Lets through one read-only statement, and nothing else.
//!
//! What writes has no form in the tree, so it fails to parse. Every other kind of node is named here, with no
//! catch-all, so a new one does not compile until it is decided on.

mod growth;

use quern_config::Limits;
use quern_core::{Error, ErrorCode, Result, Value};

use crate::functions::matching;
use crate::syntax::{
    Argument, BaseTable, Child, Expr, ExprKind, FromItem, FromKind, QualifiedName, QueryNode, Show, ShowType,
    Tree, build, children, literal, same_name,
};
use crate::workspace::{Workspace, not_read_only, too_deep};

const MOST_TABLE_REFERENCES: usize = 500;
const TABLE_FUNCTIONS: [&str; 6] = ["unnest", "range", "generate_series", "repeat", "json_each", "json_tree"];
/// They change state, bind SQL of their own, or tell of the workspace.
const REFUSED_FUNCTIONS: [&str; 14] = [
    "nextval",
    "setval",
    "currval",
    "setseed",
    "write_log",
    "sleep_ms",
    "pg_sleep",
    "getenv",
    "getvariable",
    "current_setting",
    "json_serialize_plan",
    "pg_get_viewdef",
    "pg_get_constraintdef",
    "get_block_size",
];
const FILE_ENDINGS: [&str; 10] =
    [".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".gz", ".xlsx", ".db", ".duckdb"];

/// A statement that passed the guard, with its parameters in place. Only [`guard`] makes one.
pub(crate) struct GuardedSql {
    tree: QueryNode,
    tables: Vec<Vec<String>>,
}

impl GuardedSql {
    /// The name of each table that the statement reads, as it was written.
    pub(crate) fn tables(&self) -> &[Vec<String>] {
        &self.tables
    }

    /// Whether only `DESCRIBE` looks at its tables.
    pub(crate) fn reads_no_rows(&self) -> bool {
        let described = self.tree.outermost::<Show>().filter(|show| show.show_type == ShowType::Describe);
        described.flat_map(|show| show.nodes().filter_map(FromItem::scan)).count() == self.tables.len()
    }

    pub(crate) fn into_tree(self) -> QueryNode {
        self.tree
    }
}

pub(crate) fn check_size(sql: &str, limits: &Limits) -> Result<()> {
    if sql.len() > limits.sql_size.bytes() {
        let message =
            format!("the SQL is {} bytes long, over `limits.sql_size` ({})", sql.len(), limits.sql_size);
        return Err(Error::new(ErrorCode::LimitExceeded, message).with_hint("shorten it, or raise the limit"));
    }
    if sql.contains('\0') {
        return Err(Error::new(ErrorCode::SyntaxError, "the SQL holds a NUL character")
            .with_hint("remove it, or pass the value as a parameter"));
    }
    Ok(())
}

pub(crate) fn guard(
    sql: &str,
    params: &[Value],
    limits: &Limits,
    workspace: &Workspace,
) -> Result<GuardedSql> {
    growth::check_brackets(sql, limits)?;
    let mut statements = workspace.parse(sql)?;
    let mut tree = match statements.len() {
        0 => {
            return Err(
                Error::new(ErrorCode::SyntaxError, "the SQL holds no statement").with_hint("write a SELECT")
            );
        }
        1 => statements.remove(0),
        count => {
            return Err(Error::new(ErrorCode::NotReadOnly, format!("the SQL holds {count} statements"))
                .with_hint("send one SELECT at a time"));
        }
    };
    let mut guard = Guard {
        workspace,
        params,
        depth_left: limits.sql_depth,
        highest_param: 0,
        ctes: Vec::new(),
        tables: Vec::new(),
    };
    guard.admit_query(&mut tree)?;
    growth::contain(&mut tree, sql)?;
    if guard.highest_param < params.len() {
        let message =
            format!("{} parameters were given, and the SQL uses {}", params.len(), guard.highest_param);
        return Err(Error::invalid(message).with_hint("refer to them as $1, $2 and so on"));
    }
    Ok(GuardedSql { tree, tables: guard.tables })
}

struct Guard<'a> {
    workspace: &'a Workspace,
    params: &'a [Value],
    depth_left: usize,
    highest_param: usize,
    ctes: Vec<String>,
    tables: Vec<Vec<String>>,
}

impl Guard<'_> {
    fn admit_children(&mut self, parent: &mut dyn Tree) -> Result<()> {
        children(parent).try_for_each(|child| match child {
            Child::Query(query) => self.admit_query(query),
            Child::From(item) => self.admit_from(item),
            Child::Expr(expression) => self.admit_expression(expression),
        })
    }

    fn admit_query(&mut self, query: &mut QueryNode) -> Result<()> {
        self.depth_left = self.depth_left.checked_sub(1).ok_or_else(too_deep)?;
        let (outer, mut ctes) = (self.ctes.len(), std::mem::take(query.clauses_mut().0));
        for cte in &mut ctes.map {
            self.admit_children(cte)?;
            self.ctes.push(cte.key.clone());
        }
        match query {
            QueryNode::Select(_) | QueryNode::SetOperation(_) => self.admit_children(query)?,
            QueryNode::RecursiveCte(cte) => {
                self.admit_children(&mut cte.modifiers)?;
                self.admit_query(&mut cte.left)?;
                // Only the recursive half of a CTE can read the CTE.
                self.ctes.push(cte.cte_name.clone());
                self.admit_query(&mut cte.right)?;
                self.admit_children(&mut cte.key_targets)?;
            }
        }
        *query.clauses_mut().0 = ctes;
        self.ctes.truncate(outer);
        self.depth_left += 1;
        Ok(())
    }

    fn admit_from(&mut self, item: &mut FromItem) -> Result<()> {
        match &mut item.kind {
            FromKind::BaseTable(table) => self.list_table(table)?,
            FromKind::TableFunction { function, column_name_alias, .. } => match function.function().as_str()
            {
                matching::TABLE_FUNCTION => {
                    *item = matching::expand(function, &item.alias, column_name_alias, self.workspace)?;
                }
                name if TABLE_FUNCTIONS.contains(&name) => {}
                name => return Err(not_read_only(format_args!("the table function `{name}`"))),
            },
            FromKind::ShowRef(show) if show.query.is_none() => {
                return Err(Error::new(ErrorCode::Unsupported, "SHOW does not list a dataset's tables")
                    .with_hint(
                        "`quern profile` and GET /datasets/NAME list them; DESCRIBE source.table works",
                    ));
            }
            FromKind::Empty {}
            | FromKind::ExpressionList { .. }
            | FromKind::Join(_)
            | FromKind::Pivot(_)
            | FromKind::ShowRef(_)
            | FromKind::Subquery { .. } => {}
        }
        self.admit_children(item)
    }

    fn admit_expression(&mut self, expression: &mut Expr) -> Result<()> {
        let depth_inside = self.depth_left.checked_sub(1).ok_or_else(too_deep)?;
        match &mut expression.kind {
            ExprKind::Parameter { identifier } => {
                return self.parameter(identifier).map(|value| expression.replace_with(value));
            }
            ExprKind::Function(call) => {
                (call.catalog, call.schema) = Default::default();
                admit_call(&call.function_name, &mut call.qualified_name, &mut call.arguments)?;
            }
            ExprKind::Window(call) => {
                (call.catalog, call.schema) = Default::default();
                admit_call(&call.function_name, &mut call.qualified_name, &mut call.arguments)?;
            }
            ExprKind::Between { .. }
            | ExprKind::Case { .. }
            | ExprKind::Cast { .. }
            | ExprKind::Collate { .. }
            | ExprKind::ColumnRef(_)
            | ExprKind::Comparison { .. }
            | ExprKind::Conjunction { .. }
            | ExprKind::Constant { .. }
            | ExprKind::Default {}
            | ExprKind::Lambda { .. }
            | ExprKind::Operator { .. }
            | ExprKind::PositionalReference { .. }
            | ExprKind::Star(_)
            | ExprKind::Subquery(_)
            | ExprKind::Type(_) => {}
        }
        self.depth_left = depth_inside;
        self.admit_children(expression)?;
        self.depth_left += 1;
        Ok(())
    }

    fn list_table(&mut self, table: &mut BaseTable) -> Result<()> {
        let mut name = table.qualified_name.path.clone();
        name.retain(|part| !part.is_empty());
        let is_cte = |name: &str| self.ctes.iter().any(|cte| same_name(cte, name));
        match name.as_slice() {
            [only] if is_cte(only) => return Ok(()),
            [recurring, only] if recurring == "recurring" && is_cte(only) => return Ok(()),
            _ => {}
        }
        if table.at_clause.is_some() {
            return Err(Error::new(
                ErrorCode::Unsupported,
                "AT is not supported: tables are read as they are now",
            ));
        }
        if self.tables.len() == MOST_TABLE_REFERENCES {
            let message = format!("the SQL refers to tables more than {MOST_TABLE_REFERENCES} times");
            return Err(
                Error::new(ErrorCode::LimitExceeded, message).with_hint("split it into several queries")
            );
        }
        table.scan = Some(self.tables.len());
        self.tables.push(name);
        Ok(())
    }

    fn parameter(&mut self, name: &str) -> Result<Expr> {
        let number = name.parse::<usize>().unwrap_or(0);
        let Some(value) = number.checked_sub(1).and_then(|at| self.params.get(at)) else {
            return Err(Error::invalid(format!("the parameter ${name} has no value"))
                .with_hint("number parameters from $1, and give a value for each in `params`"));
        };
        self.highest_param = self.highest_param.max(number);
        Ok(literal::node(value))
    }
}

/// `name.lower()` is parsed as a function in the schema `name`. Turning it into `lower(name)` shows the
/// column to the later passes, and leaves no way to call a macro of an attached file.
fn admit_call(name: &str, qualified: &mut QualifiedName, arguments: &mut Vec<Argument>) -> Result<()> {
    let name = name.to_lowercase();
    if REFUSED_FUNCTIONS.contains(&name.as_str()) {
        return Err(not_read_only(format_args!("the function `{name}`")));
    }
    let mut qualifiers = std::mem::take(&mut qualified.path);
    qualifiers.pop();
    qualifiers.retain(|part| !part.is_empty());
    if !qualifiers.is_empty() && qualifiers != ["main"] && qualifiers != ["pg_catalog"] {
        arguments.insert(0, build::argument(build::column(&qualifiers)));
    }
    Ok(())
}

/// DuckDB would read `FROM 'data.csv'` from disk. For a name that is no table, says that it is refused.
pub(crate) fn refuse_file(name: &[String]) -> Result<()> {
    let [only] = name else { return Ok(()) };
    if only.contains(['/', '\\']) || FILE_ENDINGS.iter().any(|end| only.to_lowercase().ends_with(end)) {
        return Err(not_read_only(format_args!("reading the file `{only}`")));
    }
    Ok(())
}
