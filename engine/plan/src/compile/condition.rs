//! Filters and plain terms as SQL. Every value is bound.

use itertools::Itertools;
use quern_core::wording::as_text;
use quern_core::{DataType, Error, Result, Value};
use serde_json::Value as Json;

use super::fragment::Fragment;
use super::rows::Scope;
use super::{Compiler, invalid};
use crate::schema::{ColumnId, Kind, find_definition};
use crate::{Filter, Op, Period, Plan, Term, calendar};

impl Compiler<'_> {
    pub(super) fn column_of(&self, term: &Term, anchor: usize) -> Result<ColumnId> {
        let name = term.column.as_ref().ok_or_else(|| {
            invalid("a term names no column", "give it a `column`, a `metric`, or `aggregate: count`")
        })?;
        let near = term.table.as_ref().map(|table| self.schema.find_table(table)).transpose()?;
        self.schema.find_column(name, near.or(Some(anchor)))
    }

    pub(super) fn table_of(&self, term: &Term, anchor: usize) -> Result<usize> {
        if term.is_measure() {
            return Err(invalid("an aggregate cannot filter or group rows", "put the condition in `having`"));
        }
        Ok(self.column_of(term, anchor)?.table)
    }

    /// Counting or grouping whole lists would look like counting their items.
    pub(super) fn refuse_list(&self, term: &Term, anchor: usize) -> Result<()> {
        match self.column_of(term, anchor).ok().filter(|id| self.schema.column(*id).kind() == Kind::List) {
            Some(id) => Err(invalid(
                format!(
                    "{} holds lists, whose items a plan cannot count or group",
                    self.schema.column_name(id)
                ),
                "write SQL with `unnest`",
            )),
            None => Ok(()),
        }
    }

    pub(super) fn defined(&self, name: &str) -> Result<Fragment> {
        Fragment::parse(&find_definition(&self.schema.terms, "term", name)?.sql, self.schema, None)
    }

    /// A term's value on one row: as stored, unless it is converted or reduced to a period.
    pub(super) fn plain(&mut self, term: &Term, scope: &Scope, anchor: usize) -> Result<String> {
        let id = self.column_of(term, anchor)?;
        if term.period.is_none() && term.unit.is_none() && term.divided_by.is_none() {
            return Ok(self.stored(id, scope));
        }
        let value = self.typed(term, scope, anchor)?;
        let Some(divisor) = &term.divided_by else { return Ok(value) };
        if scope.alias(self.table_of(divisor, anchor)?).is_none() {
            return Err(invalid("a column is divided by one of another table", "divide aggregates instead"));
        }
        Ok(quotient(&value, &self.typed(divisor, scope, anchor)?, term.percent))
    }

    /// As [`Self::plain`], with numbers and dates that are stored as text read as what they are.
    pub(super) fn typed(&mut self, term: &Term, scope: &Scope, anchor: usize) -> Result<String> {
        let id = self.column_of(term, anchor)?;
        let (name, kind) = (self.schema.column_name(id), self.schema.column(id).kind());
        let mut sql = self.read_as_kind(id, self.stored(id, scope));
        if let Some(unit) = &term.unit {
            let stored = self.schema.column(id).unit.as_deref().ok_or_else(|| {
                invalid(format!("the unit of {name} is not known"), "declare the column's `unit`")
            })?;
            let (factor, offset) = self.schema.convert(stored, unit).ok_or_else(|| {
                invalid(
                    format!("{name} is in {stored}, which cannot be converted to {unit}"),
                    "use a unit of that kind",
                )
            })?;
            if stored != unit {
                self.assumptions.push(format!("{name} was converted from {stored} to {unit}"));
                sql = format!("(CAST({sql} AS DOUBLE) * {factor:e} + {offset:e})");
            }
        }
        Ok(match (term.period, kind) {
            (None, _) | (Some(Period::Year), Kind::Number) => sql,
            (Some(Period::Decade), Kind::Number) => format!("(CAST({sql} AS BIGINT) // 10 * 10)"),
            (Some(Period::Decade), Kind::Date) => format!("(year({sql}) // 10 * 10)"),
            (Some(Period::Year), Kind::Date) => format!("year({sql})"),
            (Some(Period::Quarter), Kind::Date) => format!("CAST(date_trunc('quarter', {sql}) AS DATE)"),
            (Some(Period::Month), Kind::Date) => format!("CAST(date_trunc('month', {sql}) AS DATE)"),
            (Some(Period::Week), Kind::Date) => format!("CAST(date_trunc('week', {sql}) AS DATE)"),
            (Some(Period::Day), Kind::Date) => format!("CAST({sql} AS DATE)"),
            (Some(Period::MonthOfYear), Kind::Date) => format!("month({sql})"),
            (Some(Period::DayOfWeek), Kind::Date) => format!("isodow({sql})"),
            _ => return Err(invalid(format!("{name} holds no dates"), "declare it with `type: date`")),
        })
    }

    pub(super) fn read_as_kind(&mut self, id: ColumnId, sql: String) -> String {
        let column = self.schema.column(id);
        match column.kind() {
            // SQL itself reads these as what they stand for.
            _ if column.collation.value_type().is_some() => sql,
            // A plain cast drops the offset, and so orders moments wrongly.
            Kind::Date if column.values.iter().any(|values| values.has_offsets()) => {
                let name = self.schema.column_name(id);
                self.assumptions.push(format!("the times in {name} were moved to the dataset's time zone"));
                format!("CAST(TRY_CAST({sql} AS TIMESTAMPTZ) AS TIMESTAMP)")
            }
            Kind::Number if column.is_stored_as_text() => format!("TRY_CAST({sql} AS DOUBLE)"),
            Kind::Date if column.is_stored_as_text() => format!("TRY_CAST({sql} AS TIMESTAMP)"),
            _ => sql,
        }
    }

    /// What lies outside the scope is reached with `EXISTS`.
    pub(super) fn condition(&mut self, filter: &Filter, scope: &Scope, anchor: usize) -> Result<String> {
        let tables = self.tables_tested(filter, anchor)?;
        let outside = tables.iter().copied().find(|table| scope.alias(*table).is_none());
        let is_leaf = !matches!(filter, Filter::Any(_) | Filter::Not(_));
        if let Some(table) =
            outside.filter(|_| is_leaf && (tables.len() == 1 || !matches!(filter, Filter::All(_))))
        {
            let from =
                if scope.alias(anchor).is_some() { anchor } else { scope.tables().next().unwrap_or(anchor) };
            if let (Filter::Defined(name), [_, _, ..]) = (filter, &tables[..]) {
                return self.defined_across_tables(name, scope, from);
            }
            return self.exists(scope, from, table, &[filter]);
        }
        if let Some(term) = denied_term(filter) {
            let name = self.schema.column_name(self.column_of(term, anchor)?);
            self.assumptions.push(format!("rows with no value in {name} are left out"));
        }
        match filter {
            Filter::Compare { term, op, values } => self.comparison(term, *op, values, scope, anchor),
            Filter::Versus { term, op, plan } => {
                let is_member = matches!(op, Op::Eq | Op::Ne) && !plan.select.iter().any(Term::is_measure);
                let left =
                    if is_member { self.plain(term, scope, anchor) } else { self.typed(term, scope, anchor) };
                self.versus(&left?, *op, plan)
            }
            Filter::Has { table, filters } => {
                let table = self.schema.find_table(table)?;
                self.exists(scope, anchor, table, &filters.iter().collect_vec())
            }
            Filter::Defined(name) => {
                Ok(format!("({})", self.defined(name)?.render(&|id| self.stored(id, scope))))
            }
            Filter::Not(inner) => Ok(format!("NOT ({})", self.condition(inner, scope, anchor)?)),
            Filter::Any(parts) | Filter::All(parts) => {
                let tests = parts.iter().map(|part| self.condition(part, scope, anchor)).try_collect()?;
                combined(filter, tests)
            }
        }
    }

    pub(super) fn versus(&mut self, left: &str, op: Op, plan: &Plan) -> Result<String> {
        let [term] = &plan.select[..] else {
            return Err(invalid(
                "a plan to compare with must select one term",
                "give its `select` one entry",
            ));
        };
        let is_single = term.is_measure() && (plan.group_by.is_empty() || plan.overall.is_some());
        let inner = self.nested(plan)?;
        let alias = self.alias("inner");
        let known = format!("SELECT {alias}.c0 FROM ({inner}) AS {alias} WHERE {alias}.c0 IS NOT NULL");
        match (op, symbol(op)) {
            (_, Some(symbol)) if is_single => {
                Ok(format!("{left} {symbol} (SELECT {alias}.c0 FROM ({inner}) AS {alias})"))
            }
            (Op::Eq, _) => Ok(format!("{left} IN ({known})")),
            (Op::Ne, _) => Ok(format!("{left} NOT IN ({known})")),
            _ => Err(invalid(
                "only `eq` and `ne` compare with many rows",
                "select one aggregate in the inner plan",
            )),
        }
    }

    fn comparison(
        &mut self,
        term: &Term,
        op: Op,
        values: &[Json],
        scope: &Scope,
        anchor: usize,
    ) -> Result<String> {
        let id = self.column_of(term, anchor)?;
        let column = self.schema.column(id);
        let is_derived = term.period.is_some() || term.unit.is_some() || term.divided_by.is_some();
        let stored = self.plain(term, scope, anchor)?;
        let is_text_test = matches!(op, Op::Contains | Op::StartsWith | Op::EndsWith);
        match (op, column.kind()) {
            (Op::IsNull | Op::NotNull, _) if matches!(column.data_type, DataType::List(_)) => {
                Ok(format!("coalesce(len({stored}), 0) {} 0", if op == Op::IsNull { "=" } else { ">" }))
            }
            (Op::IsNull | Op::NotNull, _) => self.test(&stored, op, Vec::new()),
            (Op::Eq | Op::Ne | Op::Contains, Kind::List) if !values.is_empty() => {
                let is_list = matches!(column.data_type, DataType::List(_));
                let holds = values.iter().map(|value| match (self.bind(Value::Text(as_text(value))), is_list) {
                    (item, true) => format!("list_contains(CAST({stored} AS VARCHAR[]), {item})"),
                    (part, false) if op == Op::Contains => format!("contains(lower({stored}), lower({part}))"),
                    (item, false) => {
                        format!("contains({stored}, '\"' || {item} || '\"') OR contains({stored}, '''' || {item} || '''')")
                    }
                });
                Ok(format!("{}({})", if op == Op::Ne { "NOT " } else { "" }, { holds }.join(" OR ")))
            }
            _ if is_text_test => {
                let text =
                    if column.is_stored_as_text() { stored } else { format!("CAST({stored} AS VARCHAR)") };
                self.test(&text, op, values.iter().map(|value| Value::Text(as_text(value))).collect())
            }
            (_, Kind::Date)
                if !matches!(term.period, Some(Period::Decade | Period::MonthOfYear | Period::DayOfWeek)) =>
            {
                let moment = self.read_as_kind(id, self.stored(id, scope));
                self.date_test(&moment, op, values)
            }
            (Op::Eq | Op::Ne, Kind::Number)
                if column.is_stored_as_text() && values.iter().all(Json::is_string) =>
            {
                self.test(&stored, op, values.iter().map(Value::from_json).collect())
            }
            (_, Kind::Number | Kind::Date) => {
                let number = if is_derived { stored } else { self.read_as_kind(id, stored) };
                self.number_test(&number, op, values)
            }
            (_, Kind::Flag) => {
                let flags = values.iter().map(|value| match as_text(value).to_lowercase().as_str() {
                    "true" | "1" => Ok(Value::Boolean(true)),
                    "false" | "0" => Ok(Value::Boolean(false)),
                    _ => Err(invalid(
                        format!("{value} is neither true nor false"),
                        "compare with true or false",
                    )),
                });
                let flags = { flags }.try_collect()?;
                self.test(&stored, op, flags)
            }
            (Op::Lt | Op::Le | Op::Gt | Op::Ge | Op::Between, Kind::Text)
                if values.iter().any(Json::is_number) =>
            {
                self.number_test(&format!("TRY_CAST({stored} AS DOUBLE)"), op, values)
            }
            _ => self.test(&stored, op, values.iter().map(|value| Value::Text(as_text(value))).collect()),
        }
    }

    pub(super) fn number_test(&mut self, left: &str, op: Op, values: &[Json]) -> Result<String> {
        let number = |value: &Json| match as_text(value).trim().parse::<serde_json::Number>() {
            Ok(number) => Ok(Value::from_json(&Json::Number(number))),
            Err(_) => {
                Err(invalid(format!("{value} is compared with a number, and is none"), "give a number"))
            }
        };
        let numbers = values.iter().map(number).try_collect()?;
        self.test(left, op, numbers)
    }

    /// A value stands for its whole period, so that "until March" includes the evening of the 31st.
    pub(super) fn date_test(&mut self, left: &str, op: Op, values: &[Json]) -> Result<String> {
        let moments: Option<Vec<_>> =
            values.iter().map(|value| as_text(value).replace(' ', "T").parse().ok()).collect();
        if let Some(moments) = moments {
            return self.test(left, op, moments.into_iter().map(Value::Timestamp).collect());
        }
        let period = |value: &Json| {
            let (first, after) = calendar::bounds(&as_text(value)).ok_or_else(|| {
                invalid(format!("{value} is not a date"), "write 2024-03-31, 2024-03, 2024-Q1 or 2024")
            })?;
            Ok::<_, Error>((Value::Date(first), Value::Date(after)))
        };
        let periods: Vec<_> = values.iter().map(period).try_collect()?;
        let mut within = |first: &Value, after: &Value| {
            format!("{left} >= {} AND {left} < {}", self.bind(first.clone()), self.bind(after.clone()))
        };
        match (op, &periods[..]) {
            (Op::Eq | Op::Ne, [_, ..]) => {
                let any = periods.iter().map(|(first, after)| within(first, after)).join(" OR ");
                Ok(format!("{}({any})", if op == Op::Ne { "NOT " } else { "" }))
            }
            (Op::Between, [(first, _), (_, after)]) => Ok(format!("({})", within(first, after))),
            (Op::Lt | Op::Ge, [(first, _)]) => self.test(left, op, vec![first.clone()]),
            (Op::Le, [(_, after)]) => self.test(left, Op::Lt, vec![after.clone()]),
            (Op::Gt, [(_, after)]) => self.test(left, Op::Ge, vec![after.clone()]),
            _ => Err(wrong_count(op)),
        }
    }

    pub(super) fn test(&mut self, left: &str, op: Op, values: Vec<Value>) -> Result<String> {
        let bound: Vec<String> = values.into_iter().map(|value| self.bind(value)).collect();
        let text_test = |function: &str| {
            let each = bound.iter().map(|part| format!("{function}(lower({left}), lower({part}))"));
            format!("({})", { each }.join(" OR "))
        };
        Ok(match (op, &bound[..], symbol(op)) {
            (_, [value], Some(symbol)) => format!("{left} {symbol} {value}"),
            (Op::Eq, [_, ..], _) => format!("{left} IN ({})", bound.join(", ")),
            (Op::Ne, [_, ..], _) => format!("{left} NOT IN ({})", bound.join(", ")),
            (Op::Between, [low, high], _) => format!("{left} BETWEEN {low} AND {high}"),
            (Op::Contains, [_, ..], _) => text_test("contains"),
            (Op::StartsWith, [_, ..], _) => text_test("starts_with"),
            (Op::EndsWith, [_, ..], _) => text_test("ends_with"),
            (Op::IsNull, [], _) => format!("{left} IS NULL"),
            (Op::NotNull, [], _) => format!("{left} IS NOT NULL"),
            _ => return Err(wrong_count(op)),
        })
    }

    fn bind(&mut self, value: Value) -> String {
        self.params.push(value);
        format!("${}", self.params.len())
    }
}

/// People expect "not red" to take in what has no colour, and SQL does not.
fn denied_term(filter: &Filter) -> Option<&Term> {
    match filter {
        Filter::Compare { term, op: Op::Ne, .. } => Some(term),
        Filter::Not(inner) => match &**inner {
            Filter::Compare { term, op, .. } if !matches!(op, Op::IsNull | Op::NotNull) => Some(term),
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn combined(filter: &Filter, tests: Vec<String>) -> Result<String> {
    if tests.is_empty() {
        return Err(invalid("an `any` or `all` is empty", "give it at least one filter, or leave it out"));
    }
    Ok(format!("({})", tests.join(if matches!(filter, Filter::Any(_)) { " OR " } else { " AND " })))
}

pub(super) fn quotient(dividend: &str, divisor: &str, percent: bool) -> String {
    format!("({}CAST({dividend} AS DOUBLE) / nullif({divisor}, 0))", if percent { "100 * " } else { "" })
}

fn symbol(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::Eq => "=",
        Op::Ne => "<>",
        Op::Lt => "<",
        Op::Le => "<=",
        Op::Gt => ">",
        Op::Ge => ">=",
        _ => return None,
    })
}

fn wrong_count(op: Op) -> Error {
    invalid(
        format!("the comparison {} has the wrong number of values", serde_json::json!(op)),
        "`between` takes two values, `is_null` and `not_null` none, `eq` and `ne` one or more, and the rest one",
    )
}
