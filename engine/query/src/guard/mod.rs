//! Lets through one read-only statement, and nothing else.

mod growth;

use quern_config::Limits;
use quern_core::{Error, ErrorCode, Result, Value};

use crate::functions::matching;
use crate::syntax::{Node, Syntax, build, literal, same_name};
use crate::workspace::{Workspace, not_read_only, too_deep};

/// The note on a table reference that gives its place in [`GuardedSql::tables`].
pub(crate) const TABLE_NOTE: &str = "quern_table";

const MOST_TABLE_REFERENCES: usize = 500;
const QUERY_NODES: [&str; 3] = ["SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE"];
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
    tree: Node,
    tables: Vec<Vec<String>>,
}

impl GuardedSql {
    /// The name of each table that the statement reads, as it was written.
    pub(crate) fn tables(&self) -> &[Vec<String>] {
        &self.tables
    }

    pub(crate) fn into_tree(self) -> Node {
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
    guard.admit(&mut tree)?;
    growth::contain(&mut tree, sql)?;
    if guard.highest_param < params.len() {
        let message =
            format!("{} parameters were given, and the SQL uses {}", params.len(), guard.highest_param);
        return Err(
            Error::new(ErrorCode::InvalidRequest, message).with_hint("refer to them as $1, $2 and so on")
        );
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
    fn admit(&mut self, node: &mut Node) -> Result<()> {
        let step = usize::from(!node.class().is_empty() || node.kind().ends_with("_NODE"));
        self.depth_left = self.depth_left.checked_sub(step).ok_or_else(too_deep)?;
        self.admit_node(node)?;
        self.depth_left += step;
        Ok(())
    }

    fn admit_node(&mut self, node: &mut Node) -> Result<()> {
        match (node.class(), node.kind()) {
            ("PARAMETER", _) => return self.bind_parameter(node),
            ("FUNCTION" | "WINDOW", _) => admit_call(node)?,
            ("", "BASE_TABLE") => self.list_table(node)?,
            ("", "TABLE_FUNCTION") => self.admit_table_function(node)?,
            ("", "SHOW_REF") if node["query"].is_null() => {
                return Err(Error::new(ErrorCode::Unsupported, "SHOW does not list a dataset's tables")
                    .with_hint(
                        "`quern profile` and GET /datasets/NAME list them; DESCRIBE source.table works",
                    ));
            }
            ("", kind) if kind.ends_with("_NODE") => return self.admit_query(node),
            _ => {}
        }
        match node {
            Node::Array(items) => items.iter_mut().try_for_each(|item| self.admit(item)),
            Node::Object(fields) => fields.values_mut().try_for_each(|child| self.admit(child)),
            _ => Ok(()),
        }
    }

    fn admit_query(&mut self, query: &mut Node) -> Result<()> {
        if !QUERY_NODES.contains(&query.kind()) {
            return Err(not_read_only(query.kind().split('_').next().unwrap_or_default()));
        }
        let outer = self.ctes.len();
        for cte in query["cte_map"].items_mut("map") {
            self.admit(&mut cte["value"])?;
            self.ctes.push(cte.text("key").to_owned());
        }
        let own_name = query.text("cte_name").to_owned();
        for (key, child) in query.as_object_mut().into_iter().flatten() {
            // Only the recursive half of a CTE can read the CTE.
            if key == "right" && !own_name.is_empty() {
                self.ctes.push(own_name.clone());
            }
            if key != "cte_map" {
                self.admit(child)?;
            }
        }
        self.ctes.truncate(outer);
        Ok(())
    }

    fn list_table(&mut self, table: &mut Node) -> Result<()> {
        let mut name = table["qualified_name"].names("path");
        name.retain(|part| !part.is_empty());
        let is_cte = |name: &str| self.ctes.iter().any(|cte| same_name(cte, name));
        match name.as_slice() {
            [only] if is_cte(only) => return Ok(()),
            [recurring, only] if recurring == "recurring" && is_cte(only) => return Ok(()),
            _ => {}
        }
        if !table["at_clause"].is_null() {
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
        table[TABLE_NOTE] = self.tables.len().into();
        self.tables.push(name);
        Ok(())
    }

    fn admit_table_function(&mut self, table: &mut Node) -> Result<()> {
        match table["function"].function().as_str() {
            matching::TABLE_FUNCTION => *table = matching::expand(table, self.workspace)?,
            name if TABLE_FUNCTIONS.contains(&name) => {}
            name => return Err(not_read_only(format_args!("the table function `{name}`"))),
        }
        Ok(())
    }

    fn bind_parameter(&mut self, parameter: &mut Node) -> Result<()> {
        let name = parameter.text("identifier");
        let number = name.parse::<usize>().unwrap_or(0);
        let Some(value) = number.checked_sub(1).and_then(|at| self.params.get(at)) else {
            return Err(Error::new(ErrorCode::InvalidRequest, format!("the parameter ${name} has no value"))
                .with_hint("number parameters from $1, and give a value for each in `params`"));
        };
        self.highest_param = self.highest_param.max(number);
        parameter.replace_with(literal::node(value));
        Ok(())
    }
}

/// `name.lower()` is parsed as a function in the schema `name`. Turning it into `lower(name)` shows the
/// column to the later passes, and leaves no way to call a macro of an attached file.
fn admit_call(call: &mut Node) -> Result<()> {
    let name = call.function();
    if REFUSED_FUNCTIONS.contains(&name.as_str()) {
        return Err(not_read_only(format_args!("the function `{name}`")));
    }
    let mut qualifiers = call["qualified_name"].names("path");
    qualifiers.pop();
    if let Some(fields) = call.as_object_mut() {
        fields.retain(|key, _| !["qualified_name", "schema", "catalog"].contains(&key.as_str()));
    }
    qualifiers.retain(|part| !part.is_empty());
    if !qualifiers.is_empty() && qualifiers != ["main"] && qualifiers != ["pg_catalog"] {
        call.push("arguments", build::argument(build::column(&qualifiers)));
        call.items_mut("arguments").rotate_right(1);
    }
    Ok(())
}

/// DuckDB would read `FROM 'data.csv'` from disk. For a name that is no table, says that it is refused.
pub(crate) fn refuse_file(name: &[String]) -> Result<()> {
    match name {
        [only]
            if only.contains(['/', '\\'])
                || FILE_ENDINGS.iter().any(|end| only.to_lowercase().ends_with(end)) =>
        {
            Err(not_read_only(format_args!("reading the file `{only}`")))
        }
        _ => Ok(()),
    }
}
