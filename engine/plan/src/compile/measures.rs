//! Computes each aggregate at the grain of its own table, and only then sets them side by side.

use itertools::Itertools;
use quern_core::{Error, ErrorCode, Result};

use super::condition::{combined, quotient};
use super::fragment::{Fragment, Piece};
use super::rows::{Scope, Wanted};
use super::{Compiler, invalid};
use crate::schema::{Kind, find_definition};
use crate::{Aggregate, Filter, Plan, Term};

/// One call of an aggregate function.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Call {
    grain: Grain,
    body: Body,
}

/// The rows that a call reads.
#[derive(Clone, Debug, PartialEq)]
struct Grain {
    table: usize,
    filters: Vec<Filter>,
    /// Without the rows that the dataset keeps out of averages.
    is_sifted: bool,
    all_groups: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Body {
    Term(Term),
    Defined(Fragment),
}

/// A measure as arithmetic over calls.
#[derive(Clone, Debug)]
pub(super) enum Formula {
    Call(usize),
    Sql(String),
    Sequence(Vec<Formula>),
    Quotient(Box<Formula>, Box<Formula>, bool),
}

/// The groups of a plan: where they come from, and the SQL of their keys and calls there.
pub(super) struct Groups {
    pub source: String,
    pub keys: Vec<String>,
    pub calls: Vec<String>,
}

impl Formula {
    pub(super) fn sql(&self, calls: &[String]) -> String {
        match self {
            Self::Call(place) => calls[*place].clone(),
            Self::Sql(sql) => sql.clone(),
            Self::Sequence(parts) => format!("({})", parts.iter().map(|part| part.sql(calls)).join("")),
            Self::Quotient(dividend, divisor, percent) => {
                quotient(&dividend.sql(calls), &divisor.sql(calls), *percent)
            }
        }
    }
}

impl Compiler<'_> {
    /// Adds the calls that a measure needs to `calls`.
    pub(super) fn formula(&mut self, term: &Term, plan: &Plan, calls: &mut Vec<Call>) -> Result<Formula> {
        let anchor = self.schema.find_table(&plan.from)?;
        let mut call = |table: usize, is_sifted: bool, body: Body| {
            let grain =
                Grain { table, filters: term.filters.clone(), is_sifted, all_groups: term.all_groups };
            let call = Call { grain, body };
            Formula::Call(calls.iter().position(|known| *known == call).unwrap_or_else(|| {
                calls.push(call);
                calls.len() - 1
            }))
        };
        let own = if let Some(name) = &term.metric {
            if term.aggregate.is_some() || term.column.is_some() {
                return Err(invalid(
                    format!("the metric `{name}` is an aggregate already"),
                    "give `metric` alone",
                ));
            }
            let metric = Fragment::parse(
                &find_definition(&self.schema.metrics, "metric", name)?.sql,
                self.schema,
                None,
            )?;
            let whole = metric.grain(self.schema).unwrap_or(anchor);
            let parts = metric.0.into_iter().map(|piece| match piece {
                Piece::Sql(sql) => Ok(Formula::Sql(sql)),
                Piece::Aggregate(inner) => {
                    Ok(call(inner.grain(self.schema).unwrap_or(whole), false, Body::Defined(inner)))
                }
                Piece::Column(_) => {
                    Err(Error::new(ErrorCode::InvalidConfig, format!("the metric `{name}` is no aggregate"))
                        .with_hint("put each of its columns inside sum, count, avg, min or max"))
                }
            });
            Formula::Sequence({ parts }.try_collect()?)
        } else if term.is_measure() {
            let table = match (&term.column, &term.table) {
                (Some(_), _) => self.column_of(term, anchor)?.table,
                (None, Some(table)) => self.schema.find_table(table)?,
                (None, None) => anchor,
            };
            let bare = Term {
                filters: Vec::new(),
                divided_by: None,
                all_groups: false,
                percent: false,
                ..term.clone()
            };
            call(table, self.is_sifted(term, table, plan)?, Body::Term(bare))
        } else {
            return Err(invalid("an aggregate is compared or divided with a plain column", "aggregate both"));
        };
        Ok(match &term.divided_by {
            Some(divisor) => {
                Formula::Quotient(Box::new(own), Box::new(self.formula(divisor, plan, calls)?), term.percent)
            }
            None => own,
        })
    }

    /// Adds a call that reads the same rows as another, such as the count behind an average.
    pub(super) fn beside(&self, formula: &Formula, term: Term, calls: &mut Vec<Call>) -> Option<Formula> {
        let Formula::Call(place) = formula else { return None };
        calls.push(Call { grain: calls[*place].grain.clone(), body: Body::Term(term) });
        Some(Formula::Call(calls.len() - 1))
    }

    /// A question that filters or groups by what the exclusion tests has asked for those rows.
    fn is_sifted(&mut self, term: &Term, table: usize, plan: &Plan) -> Result<bool> {
        let is_average = matches!(term.aggregate, Some(Aggregate::Avg | Aggregate::Median));
        let known = &self.schema.tables[table];
        let Some(sql) = known.exclude_from_averages.as_ref().filter(|_| is_average && !plan.average_all)
        else {
            return Ok(false);
        };
        let tested = Fragment::parse(sql, self.schema, Some(table))?.columns();
        let filtered = plan.filters.iter().chain(&term.filters).flat_map(Filter::terms);
        let mut named =
            filtered.chain(&plan.group_by).chain(plan.select.iter().filter(|term| !term.is_measure()));
        if named.any(|term| self.column_of(term, table).is_ok_and(|column| tested.contains(&column))) {
            return Ok(false);
        }
        self.assumptions.push(format!("averages leave out the rows of {} where {sql}", known.name));
        Ok(true)
    }

    pub(super) fn groups(&mut self, plan: &Plan, keys: &[Term], calls: &[Call]) -> Result<Groups> {
        let anchor = self.schema.find_table(&plan.from)?;
        let mut grains: Vec<Grain> = Vec::new();
        for call in calls {
            if !grains.contains(&call.grain) {
                grains.push(call.grain.clone());
            }
        }
        let is_whole = |grain: &Grain| grain.all_groups && !keys.is_empty();
        let needs_spine = (plan.keep_empty && !keys.is_empty()) || grains.iter().all(is_whole);
        if let ([grain], false) = (&grains[..], needs_spine) {
            return self.of_one_grain(plan, keys, calls, grain, "\n");
        }
        let mut stacked = Vec::new();
        let mut wholes = String::new();
        let mut values = vec![String::new(); calls.len()];
        let alias = self.alias("groups");
        if needs_spine {
            stacked.push(self.spine(plan, keys, calls, anchor)?);
        }
        for grain in &grains {
            let groups =
                self.of_one_grain(plan, if is_whole(grain) { &[] } else { keys }, calls, grain, " ")?;
            let select = format!("SELECT {} {}", columns(&groups.keys, &groups.calls), groups.source);
            let holder = if is_whole(grain) { self.alias("whole") } else { alias.clone() };
            for (place, call) in calls.iter().enumerate().filter(|(_, call)| call.grain == *grain) {
                let value = format!("max({holder}.value{place})");
                values[place] = if call.counts() { format!("coalesce({value}, 0)") } else { value };
            }
            if is_whole(grain) {
                wholes.push_str(&format!("\nCROSS JOIN ({select}) AS {holder}"));
            } else {
                stacked.push(select);
            }
        }
        let keys: Vec<String> = (0..keys.len()).map(|place| format!("{alias}.key{place}")).collect();
        let source =
            format!("FROM ({}) AS {alias}{wholes}{}", stacked.join("\n  UNION ALL "), group_by(&keys, "\n"));
        Ok(Groups { source, keys, calls: values })
    }

    /// The calls of other grains come out as `NULL`.
    fn of_one_grain(
        &mut self,
        plan: &Plan,
        keys: &[Term],
        calls: &[Call],
        grain: &Grain,
        separator: &str,
    ) -> Result<Groups> {
        let anchor = self.schema.find_table(&plan.from)?;
        let own = calls.iter().filter(|call| call.grain == *grain);
        let also =
            own.flat_map(|call| if let Body::Defined(sql) = &call.body { sql.columns() } else { Vec::new() });
        let mut rows = self.rows(&Wanted {
            anchor,
            grain: grain.table,
            terms: keys,
            filters: plan.filters.iter().chain(&grain.filters).collect(),
            also: also.map(|column| column.table).collect(),
            is_list: false,
        })?;
        if let Some(sql) =
            self.schema.tables[grain.table].exclude_from_averages.as_ref().filter(|_| grain.is_sifted)
        {
            let excluded = Fragment::parse(sql, self.schema, Some(grain.table))?
                .render(&|id| self.stored(id, &rows.scope));
            rows.conditions.push(format!("NOT coalesce({excluded}, FALSE)"));
        }
        let keys: Vec<String> = (0..keys.len()).map(|place| rows.term(place)).try_collect()?;
        let sql = |call: &Call| {
            if call.grain == *grain {
                self.call(&call.body, &rows.scope, anchor)
            } else {
                Ok("NULL".to_owned())
            }
        };
        let calls = calls.iter().map(sql).try_collect()?;
        let source = format!("{}{}", rows.sql(separator), group_by(&keys, separator));
        Ok(Groups { source, keys, calls })
    }

    /// Every group, whether or not it has rows to aggregate. Filters on those rows do not apply to it.
    fn spine(&mut self, plan: &Plan, keys: &[Term], calls: &[Call], anchor: usize) -> Result<String> {
        let grain = if plan.keep_empty { self.table_of_groups(keys, calls, anchor)? } else { anchor };
        let mut filters = Vec::new();
        for filter in &plan.filters {
            let mut is_on_measured = false;
            for table in self.tables_tested(filter, anchor)? {
                let first_many = |to| {
                    let route = self.schema.route(grain, to, &self.leaning)?;
                    Ok::<_, Error>(route.into_iter().find(|hop| !hop.is_to_one(self.schema)))
                };
                let branch = first_many(table)?;
                for call in calls {
                    is_on_measured |= branch.is_some() && branch == first_many(call.grain.table)?;
                }
            }
            filters.extend((!is_on_measured).then_some(filter));
        }
        let rows =
            self.rows(&Wanted { anchor, grain, terms: keys, filters, also: Vec::new(), is_list: false })?;
        let keys: Vec<String> = (0..keys.len()).map(|place| rows.term(place)).try_collect()?;
        Ok(format!("SELECT {} {}", columns(&keys, &vec!["NULL".to_owned(); calls.len()]), rows.sql(" ")))
    }

    /// The rows that are measured cannot show the groups that have none of them.
    fn table_of_groups(&self, keys: &[Term], calls: &[Call], anchor: usize) -> Result<usize> {
        let tables: Vec<_> = keys.iter().map(|key| self.table_of(key, anchor)).try_collect()?;
        if tables.contains(&anchor) || calls.iter().all(|call| call.grain.table != anchor) {
            return Ok(anchor);
        }
        let fixes = |from: usize, to: usize| {
            let route = self.schema.route(from, to, &self.leaning);
            route.is_ok_and(|route| route.iter().all(|hop| hop.is_to_one(self.schema)))
        };
        tables.iter().copied().find(|from| tables.iter().all(|to| fixes(*from, *to))).ok_or_else(|| {
            invalid(
                "no one table lists the groups that have no rows",
                "group by one table, or drop `keep_empty`",
            )
        })
    }

    fn call(&mut self, body: &Body, scope: &Scope, anchor: usize) -> Result<String> {
        let term = match body {
            Body::Defined(fragment) => return Ok(fragment.render(&|id| self.stored(id, scope))),
            Body::Term(term) => term,
        };
        let aggregate = term.aggregate.unwrap_or(Aggregate::Count);
        if aggregate == Aggregate::Count && term.column.is_none() {
            return Ok("count(*)".to_owned());
        }
        let id = self.column_of(term, anchor)?;
        let kind = self.schema.column(id).kind();
        let value = match aggregate {
            Aggregate::Count | Aggregate::CountDistinct => self.plain(term, scope, anchor)?,
            Aggregate::Min | Aggregate::Max => self.typed(term, scope, anchor)?,
            _ if kind == Kind::Number => self.typed(term, scope, anchor)?,
            _ => {
                let problem =
                    format!("{} holds no numbers to add up or average", self.schema.column_name(id));
                return Err(invalid(problem, "count it instead, or declare it with `type: number`"));
            }
        };
        Ok(aggregate_call(aggregate, &value))
    }

    /// A condition on groups. `left` gives the SQL of each of its terms in turn.
    pub(super) fn group_condition(
        &mut self,
        filter: &Filter,
        left: &mut dyn Iterator<Item = (String, Kind)>,
    ) -> Result<String> {
        let mut next = || left.next().ok_or_else(|| Error::internal("a condition on groups lost its term"));
        match filter {
            Filter::Compare { op, values, .. } => match next()? {
                (sql, Kind::Date) => self.date_test(&sql, *op, values),
                (sql, Kind::Number) => self.number_test(&sql, *op, values),
                (sql, _) => self.test(&sql, *op, values.iter().map(quern_core::Value::from_json).collect()),
            },
            Filter::Versus { op, plan, .. } => self.versus(&next()?.0, *op, plan),
            Filter::Not(inner) => Ok(format!("NOT ({})", self.group_condition(inner, left)?)),
            Filter::Any(parts) | Filter::All(parts) => {
                let tests = parts.iter().map(|part| self.group_condition(part, left)).try_collect()?;
                combined(filter, tests)
            }
            Filter::Has { .. } | Filter::Defined(_) => {
                Err(invalid("`having` holds a condition on rows", "move it to `filters`"))
            }
        }
    }
}

impl Call {
    fn counts(&self) -> bool {
        match &self.body {
            Body::Term(term) => matches!(term.aggregate, Some(Aggregate::Count | Aggregate::CountDistinct)),
            Body::Defined(call) => {
                matches!(call.0.first(), Some(Piece::Sql(name)) if name.eq_ignore_ascii_case("count"))
            }
        }
    }
}

pub(super) fn aggregate_call(aggregate: Aggregate, value: &str) -> String {
    match aggregate {
        Aggregate::Count => format!("count({value})"),
        Aggregate::CountDistinct => format!("count(DISTINCT {value})"),
        Aggregate::Sum => format!("sum({value})"),
        Aggregate::Avg => format!("avg({value})"),
        // The median of decimals would be rounded to their scale.
        Aggregate::Median => format!("median(CAST({value} AS DOUBLE))"),
        Aggregate::Min => format!("min({value})"),
        Aggregate::Max => format!("max({value})"),
    }
}

fn columns(keys: &[String], calls: &[String]) -> String {
    let keys = keys.iter().enumerate().map(|(place, key)| format!("{key} AS key{place}"));
    keys.chain(calls.iter().enumerate().map(|(place, call)| format!("{call} AS value{place}"))).join(", ")
}

fn group_by(keys: &[String], separator: &str) -> String {
    if keys.is_empty() { String::new() } else { format!("{separator}GROUP BY {}", keys.join(", ")) }
}
