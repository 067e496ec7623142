//! Expressions in Trino's SQL.

use itertools::Itertools;
use quern_core::names::{quote_identifier, quote_text};
use quern_core::{DataType, Result, Value};
use quern_sources::{parse_duckdb_type, trino_literal};

use super::{Writer, untranslatable};
use crate::bind::facts::{FIELD_NOTE, SCAN_NOTE};
use crate::bind::input::Field;
use crate::syntax::functions::{is_aggregate, is_volatile, makes_rows};
use crate::syntax::{Node, Syntax, build, literal};

impl Writer<'_> {
    pub(super) fn list(&self, expressions: &[Node]) -> Result<String> {
        expressions.iter().map(|it| self.expression(it)).process_results(|mut all| all.join(", "))
    }

    pub(super) fn expression(&self, node: &Node) -> Result<String> {
        if !node.contains(&|part| self.varies(part)) {
            return self.constant(node);
        }
        let children = node.items("children");
        let part = |key: &str| self.expression(&node[key]);
        Ok(match (node.class(), node.kind()) {
            ("COLUMN_REF", _) => {
                node.names("column_names").iter().map(|name| quote_identifier(name)).join(".")
            }
            ("FUNCTION", _) => self.call(node)?,
            ("WINDOW", _) => self.window(node)?,
            ("CAST", _) => self.cast(node)?,
            ("SUBQUERY", _) => self.subquery(node)?,
            ("COMPARISON", kind) => {
                let (left, right) = (&node["left"], &node["right"]);
                format!("({} {} {})", self.beside(left, right)?, comparison(kind)?, self.beside(right, left)?)
            }
            ("BETWEEN", "COMPARE_BETWEEN") => {
                let bound = |key: &str| self.beside(&node[key], &node["input"]);
                format!("({} BETWEEN {} AND {})", part("input")?, bound("lower")?, bound("upper")?)
            }
            ("CONJUNCTION", kind) => {
                let parts: Vec<String> = children.iter().map(|it| self.expression(it)).try_collect()?;
                format!("({})", parts.join(if kind == "CONJUNCTION_AND" { " AND " } else { " OR " }))
            }
            ("CASE", _) => {
                let case = |check: &Node| {
                    Ok(format!(
                        "WHEN {} THEN {}",
                        self.expression(&check["when_expr"])?,
                        self.expression(&check["then_expr"])?
                    ))
                };
                let cases = node.items("case_checks").iter().map(case).collect::<Result<Vec<_>>>()?;
                format!("CASE {} ELSE {} END", cases.join(" "), part("else_expr")?)
            }
            (_, kind @ ("COMPARE_IN" | "COMPARE_NOT_IN")) => {
                let items: Vec<String> =
                    children[1..].iter().map(|item| self.beside(item, &children[0])).try_collect()?;
                let not = if kind == "COMPARE_IN" { "" } else { "NOT " };
                format!("({} {not}IN ({}))", self.expression(&children[0])?, items.join(", "))
            }
            (_, "OPERATOR_NOT") => format!("(NOT {})", self.list(children)?),
            (_, "OPERATOR_IS_NULL") => format!("({} IS NULL)", self.list(children)?),
            (_, "OPERATOR_IS_NOT_NULL") => format!("({} IS NOT NULL)", self.list(children)?),
            (_, "OPERATOR_COALESCE") => format!("coalesce({}, NULL)", self.list(children)?),
            _ => return Err(self.refusal_of(node)),
        })
    }

    pub(super) fn refusal_of(&self, node: &Node) -> quern_core::Error {
        let written =
            self.statement.workspace.render_expression(node).unwrap_or_else(|_| node.kind().to_owned());
        untranslatable(format_args!("`{}`", self.statement.functions.as_written(&written)))
    }

    fn varies(&self, node: &Node) -> bool {
        let is_clock = matches!(node.items("column_names"), [only] if only == "current_date" || only == "current_timestamp");
        let is_fixed =
            matches!(node.class(), "CONSTANT" | "CAST" | "FUNCTION" | "OPERATOR" | "CASE" | "COMPARISON")
                || (is_clock && node.note(SCAN_NOTE).is_none());
        !is_fixed
            || is_aggregate(node)
            || is_volatile(node)
            || makes_rows(node)
            || self.statement.functions.is_callers(&node.function())
    }

    /// DuckDB works out every constant, so that its own rules for literals and casts hold.
    fn constant(&self, node: &Node) -> Result<String> {
        match (node["literal"].text("kind"), literal::value(node)) {
            ("NULL_LITERAL", _) => return Ok("NULL".to_owned()),
            (_, Some(value)) => return Ok(trino_literal(&value)),
            _ => {}
        }
        let workspace = &self.statement.workspace;
        let sql = workspace.render_expression(node)?;
        let row = workspace.rows(&format!("SELECT c, typeof(c) FROM (SELECT {sql} AS c)"))?.concat();
        let [value, Value::Text(type_name)] = &row[..] else { return Err(self.refusal_of(node)) };
        match (value, parse_duckdb_type(type_name)) {
            (Value::Text(_), DataType::Interval) => self.interval(&sql).ok_or_else(|| self.refusal_of(node)),
            (Value::Text(id), DataType::Uuid) => Ok(format!("UUID {}", quote_text(id))),
            (Value::Text(_), data_type) if data_type != DataType::Text => Err(self.refusal_of(node)),
            (Value::List(_), _) => Err(self.refusal_of(node)),
            _ => Ok(trino_literal(value)),
        }
    }

    /// Trino has one type for months and another for seconds.
    fn interval(&self, sql: &str) -> Option<String> {
        let parts = format!(
            "SELECT months, epoch_us(c - to_months(months::INTEGER)) FROM (SELECT {sql} AS c, 12 * year(c) + month(c) AS months)"
        );
        match self.statement.workspace.rows(&parts).ok()?.concat()[..] {
            [Value::Integer(months), Value::Integer(0)] => Some(format!("(INTERVAL '1' MONTH * {months})")),
            [Value::Integer(0), Value::Integer(micros)] if micros % 1_000_000 == 0 => {
                Some(format!("(INTERVAL '1' SECOND * {})", micros / 1_000_000))
            }
            _ => None,
        }
    }

    pub(super) fn field_of(&self, node: &Node) -> Option<&Field> {
        let field = &self.statement.facts.scans[node.note(SCAN_NOTE)?].input.fields[node.note(FIELD_NOTE)?];
        (node.items("column_names").last()? == field.name.as_str()).then_some(field)
    }

    fn type_of(&self, node: &Node) -> Option<DataType> {
        match node.class() {
            "CAST" => self.target_of(node).ok(),
            "COMPARISON" | "CONJUNCTION" | "BETWEEN" => Some(DataType::Boolean),
            _ if matches!(
                node.function().as_str(),
                "count" | "count_star" | "year" | "month" | "day" | "length"
            ) =>
            {
                Some(DataType::Integer)
            }
            _ => self.field_of(node).map(|field| field.column.data_type.clone()),
        }
    }

    /// DuckDB reads a text constant as the type that it is compared with, and Trino does not.
    fn beside(&self, node: &Node, other: &Node) -> Result<String> {
        let wanted = self.type_of(other).filter(|wanted| wanted.is_date_like() || *wanted == DataType::Uuid);
        match wanted.filter(|_| literal::text(node).is_some()) {
            Some(wanted) => self.constant(&build::cast(node.clone(), &wanted.to_string())),
            None => self.expression(node),
        }
    }

    fn target_of(&self, cast: &Node) -> Result<DataType> {
        let mut of_null = cast.clone();
        of_null["child"] = build::null();
        let workspace = &self.statement.workspace;
        let type_name =
            workspace.rows(&format!("SELECT typeof({})", workspace.render_expression(&of_null)?))?.concat();
        match type_name.iter().join("").as_str() {
            // These round where their nearest type here does not.
            "FLOAT" | "TIMESTAMP_S" | "TIMESTAMP_MS" => Err(self.refusal_of(cast)),
            name if name.starts_with("ENUM") => {
                Err(untranslatable("the order of an enum, which Trino reads as text"))
            }
            name => Ok(parse_duckdb_type(name)),
        }
    }

    /// Where the operand's type is not known here, the SQL is such that Trino rejects a type that it would
    /// convert differently.
    fn cast(&self, cast: &Node) -> Result<String> {
        use DataType::{Boolean, Date, Decimal, Double, Integer, Text, Timestamp, TimestampTz, Uuid};
        let (value, from, to) =
            (self.expression(&cast["child"])?, self.type_of(&cast["child"]), self.target_of(cast)?);
        Ok(match (&from, &to) {
            _ if cast["try_cast"] == true => return Err(self.refusal_of(cast)),
            (Some(from), to) if from == to => value,
            (None, Text) => format!("concat({value}, '')"),
            (Some(Integer | Decimal { .. } | Date | Boolean | Uuid), Text) => {
                format!("CAST({value} AS varchar)")
            }
            (None, Integer) => format!("bitwise_or({value}, 0)"),
            (Some(Decimal { .. } | Boolean | Text), Integer) => format!("CAST({value} AS bigint)"),
            (_, Double | Date | Boolean | Uuid) | (Some(Integer | Decimal { .. } | Text), Decimal { .. }) => {
                format!("CAST({value} AS {to})")
            }
            (Some(Date | TimestampTz), Timestamp) => format!("CAST({value} AS timestamp(6))"),
            _ => return Err(self.refusal_of(cast)),
        })
    }

    fn subquery(&self, node: &Node) -> Result<String> {
        let query = self.query(&node["subquery"]["node"])?;
        Ok(match (node.text("subquery_type"), node.text("comparison_type")) {
            ("SCALAR", _) => format!("({query})"),
            ("EXISTS", _) => format!("EXISTS ({query})"),
            ("ANY", "COMPARE_EQUAL") => format!("({} IN ({query}))", self.expression(&node["child"])?),
            ("ANY", kind) => {
                format!("({} {} ANY ({query}))", self.expression(&node["child"])?, comparison(kind)?)
            }
            _ => return Err(self.refusal_of(node)),
        })
    }
}

fn comparison(kind: &str) -> Result<&'static str> {
    Ok(match kind {
        "COMPARE_EQUAL" => "=",
        "COMPARE_NOTEQUAL" => "<>",
        "COMPARE_LESSTHAN" => "<",
        "COMPARE_LESSTHANOREQUALTO" => "<=",
        "COMPARE_GREATERTHAN" => ">",
        "COMPARE_GREATERTHANOREQUALTO" => ">=",
        "COMPARE_DISTINCT_FROM" => "IS DISTINCT FROM",
        "COMPARE_NOT_DISTINCT_FROM" => "IS NOT DISTINCT FROM",
        other => return Err(untranslatable(other)),
    })
}
