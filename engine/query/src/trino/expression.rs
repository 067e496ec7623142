//! Expressions in Trino's SQL.

use itertools::Itertools;
use quern_core::names::{quote_identifier, quote_text};
use quern_core::{DataType, Error, Result, Value};
use quern_sources::{parse_duckdb_type, trino_literal};

use super::{Writer, untranslatable};
use crate::bind::input::Field;
use crate::syntax::functions::{is_aggregate, is_volatile, makes_rows};
use crate::syntax::{
    Comparator, Connective, Expr, ExprKind, Operator, Subquery, SubqueryType, build, comma_list, literal,
};

const GIVING_INTEGERS: [&str; 6] = ["count", "count_star", "year", "month", "day", "length"];

impl Writer<'_> {
    pub(super) fn list(&self, expressions: &[Expr]) -> Result<String> {
        comma_list(expressions.iter().map(|it| self.expression(it)))
    }

    pub(super) fn expression(&self, node: &Expr) -> Result<String> {
        if !node.contains(&|part| self.varies(part)) {
            return self.constant(node);
        }
        Ok(match &node.kind {
            ExprKind::ColumnRef(column) => {
                column.column_names.iter().map(|name| quote_identifier(name)).join(".")
            }
            ExprKind::Function(call) => self.call(node, call.order_bys.orders(), call.filter.as_ref())?,
            ExprKind::Window(window) => self.window(node, window)?,
            ExprKind::Cast { child, .. } => self.cast(node, child)?,
            ExprKind::Subquery(subquery) => self.subquery(subquery)?,
            ExprKind::Comparison { comparator, left, right } => {
                let (first, symbol) = (self.beside(left, right)?, symbol(*comparator)?);
                format!("({first} {symbol} {})", self.beside(right, left)?)
            }
            ExprKind::Between { input, lower, upper } => {
                let bound = |bound| self.beside(bound, input);
                format!("({} BETWEEN {} AND {})", self.expression(input)?, bound(lower)?, bound(upper)?)
            }
            ExprKind::Conjunction { connective, children } => {
                let parts: Vec<String> = children.iter().map(|it| self.expression(it)).try_collect()?;
                format!("({})", parts.join(if *connective == Connective::And { " AND " } else { " OR " }))
            }
            ExprKind::Case { case_checks, else_expr } => {
                let mut sql = "CASE".to_owned();
                for case in case_checks {
                    sql += &format!(" WHEN {}", self.expression(&case.when_expr)?);
                    sql += &format!(" THEN {}", self.expression(&case.then_expr)?);
                }
                format!("{sql} ELSE {} END", self.expression(else_expr)?)
            }
            ExprKind::Operator { operator, children } => match operator {
                Operator::In | Operator::NotIn => {
                    let items = comma_list(children[1..].iter().map(|item| self.beside(item, &children[0])))?;
                    let not = if *operator == Operator::In { "" } else { "NOT " };
                    format!("({} {not}IN ({items}))", self.expression(&children[0])?)
                }
                Operator::Not => format!("(NOT {})", self.list(children)?),
                Operator::IsNull => format!("({} IS NULL)", self.list(children)?),
                Operator::IsNotNull => format!("({} IS NOT NULL)", self.list(children)?),
                Operator::Coalesce => format!("coalesce({}, NULL)", self.list(children)?),
                _ => return Err(self.refusal_of(node)),
            },
            _ => return Err(self.refusal_of(node)),
        })
    }

    pub(super) fn refusal_of(&self, node: &Expr) -> Error {
        match self.statement.workspace.render_expression(node) {
            Ok(written) => {
                untranslatable(format_args!("`{}`", self.statement.functions.as_written(&written)))
            }
            Err(error) => error,
        }
    }

    fn varies(&self, node: &Expr) -> bool {
        use ExprKind::{Case, Cast, Comparison, Constant, Function, Operator};
        let is_clock =
            matches!(node.column_names(), [only] if only == "current_date" || only == "current_timestamp");
        let is_fixed = matches!(
            node.kind,
            Constant { .. } | Cast { .. } | Function(_) | Operator { .. } | Case { .. } | Comparison { .. }
        ) || (is_clock && node.stored().is_none());
        !is_fixed
            || is_aggregate(node)
            || is_volatile(node)
            || makes_rows(node)
            || self.statement.functions.is_callers(&node.function())
    }

    /// DuckDB works out every constant, so that its own rules for literals and casts hold.
    fn constant(&self, node: &Expr) -> Result<String> {
        if literal::is_null(node) {
            return Ok("NULL".to_owned());
        } else if let Some(value) = literal::value(node) {
            return Ok(trino_literal(&value));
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

    pub(super) fn field_of(&self, node: &Expr) -> Option<&Field> {
        let field = node.stored().map(|it| &self.statement.facts.scans[it.scan].input.fields[it.field])?;
        (*node.column_names().last()? == field.name).then_some(field)
    }

    fn type_of(&self, node: &Expr) -> Option<DataType> {
        match node.kind {
            ExprKind::Cast { .. } => self.target_of(node).ok(),
            ExprKind::Comparison { .. } | ExprKind::Conjunction { .. } | ExprKind::Between { .. } => {
                Some(DataType::Boolean)
            }
            _ if GIVING_INTEGERS.contains(&node.function().as_str()) => Some(DataType::Integer),
            _ => self.field_of(node).map(|field| field.column.data_type.clone()),
        }
    }

    /// DuckDB reads a text constant as the type that it is compared with, and Trino does not.
    fn beside(&self, node: &Expr, other: &Expr) -> Result<String> {
        let wanted = self.type_of(other).filter(|wanted| wanted.is_date_like() || *wanted == DataType::Uuid);
        match wanted.filter(|_| literal::text(node).is_some()) {
            Some(wanted) => self.constant(&build::cast(node.clone(), &wanted.to_string())),
            None => self.expression(node),
        }
    }

    fn target_of(&self, cast: &Expr) -> Result<DataType> {
        let (workspace, of_null) = (&self.statement.workspace, cast.over([build::null()]));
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
    fn cast(&self, cast: &Expr, operand: &Expr) -> Result<String> {
        use DataType::{Boolean, Date, Decimal, Double, Integer, Text, Timestamp, TimestampTz, Uuid};
        let (value, from, to) = (self.expression(operand)?, self.type_of(operand), self.target_of(cast)?);
        Ok(match (&from, &to) {
            _ if cast.is_lenient() => return Err(self.refusal_of(cast)),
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

    fn subquery(&self, subquery: &Subquery) -> Result<String> {
        let query = self.query(&subquery.subquery.node)?;
        Ok(match (&subquery.child, subquery.comparison_type, subquery.subquery_type) {
            (Some(value), Comparator::Equal, _) => format!("({} IN ({query}))", self.expression(value)?),
            (Some(value), other, _) => {
                format!("({} {} ANY ({query}))", self.expression(value)?, symbol(other)?)
            }
            (None, _, SubqueryType::Exists) => format!("EXISTS ({query})"),
            (None, _, SubqueryType::NotExists) => format!("(NOT EXISTS ({query}))"),
            (None, ..) => format!("({query})"),
        })
    }
}

fn symbol(comparator: Comparator) -> Result<&'static str> {
    Ok(match comparator {
        Comparator::Equal => "=",
        Comparator::NotEqual => "<>",
        Comparator::Less => "<",
        Comparator::LessOrEqual => "<=",
        Comparator::Greater => ">",
        Comparator::GreaterOrEqual => ">=",
        Comparator::DistinctFrom => "IS DISTINCT FROM",
        Comparator::NotDistinctFrom => "IS NOT DISTINCT FROM",
        Comparator::Invalid => return Err(Error::internal("a comparison has no operator")),
    })
}
