//! Checks a typed plan against a schema and writes its SQL.

mod condition;
mod fragment;
mod measures;
mod rows;

use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_core::{Error, ErrorCode, Result, Value};

pub use self::fragment::{Fragment, Piece};
use self::measures::{Formula, aggregate_call};
use self::rows::Wanted;
use crate::restate::Wording;
use crate::routes::Leaning;
use crate::schema::{ColumnId, Kind, Schema};
use crate::{Aggregate, Filter, Order, Plan, Term};

#[derive(Clone, Debug, PartialEq)]
pub struct Compiled {
    pub sql: String,
    /// The same statement without the supporting columns.
    pub asked_sql: String,
    /// The values of `$1`, `$2` and so on.
    pub params: Vec<Value>,
    /// The columns that the plan selects, then those that support them.
    pub columns: Vec<OutputColumn>,
    /// Whether there is exactly one row, whatever the data.
    pub is_single_row: bool,
    /// The places in [`Schema::links`] of the links that it follows.
    pub links: Vec<usize>,
    pub assumptions: Vec<String>,
    /// What is computed, in plain words.
    pub restatement: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutputColumn {
    pub name: String,
    /// What it holds, in plain words.
    pub wording: String,
    pub unit: Option<String>,
    pub is_measure: bool,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Selected,
    /// What the rows are ranked by.
    Rank,
    /// How many rows the selected column at this place rests on.
    CountOf(usize),
    /// The unit of the selected column at this place.
    UnitOf(usize),
}

struct Compiler<'a> {
    schema: &'a Schema,
    leaning: Leaning,
    params: Vec<Value>,
    aliases: usize,
    links: Vec<usize>,
    assumptions: Vec<String>,
}

/// A `SELECT` before its columns are named.
struct Statement {
    columns: Vec<(String, Term, Role)>,
    source: String,
    order: Vec<(String, bool)>,
    partition: Vec<String>,
}

/// Fails with a message and a hint that a person or a model can mend the plan by.
pub fn compile(plan: &Plan, schema: &Schema) -> Result<Compiled> {
    Ok(Compiled {
        asked_sql: compile_as(plan, schema, Use::Asked)?.sql,
        ..compile_as(plan, schema, Use::Supported)?
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Nested,
    Asked,
    Supported,
}

fn compile_as(plan: &Plan, schema: &Schema, purpose: Use) -> Result<Compiled> {
    let mut compiler = Compiler {
        schema,
        leaning: Leaning::default(),
        params: Vec::new(),
        aliases: 0,
        links: Vec::new(),
        assumptions: Vec::new(),
    };
    let wording = Wording::new(schema, plan);
    let mut columns: Vec<OutputColumn> = Vec::new();
    let sql = compiler.query(plan, purpose, &mut |term, role| {
        let mut column = wording.output(term, role);
        let plain = column.name.clone();
        for number in 2.. {
            if !columns.iter().any(|taken| taken.name.eq_ignore_ascii_case(&column.name)) {
                break;
            }
            column.name = format!("{plain}_{number}");
        }
        columns.push(column.clone());
        quote_identifier(&column.name)
    })?;
    let is_total =
        plan.group_by.is_empty() && plan.having.is_empty() && plan.select.iter().all(Term::is_measure);
    Ok(Compiled {
        sql,
        asked_sql: String::new(),
        params: compiler.params,
        columns,
        is_single_row: plan.overall.is_some()
            || (is_total && !plan.select.is_empty() && plan.limit.is_none()),
        links: compiler.links.into_iter().unique().collect(),
        assumptions: compiler.assumptions.into_iter().unique().collect(),
        restatement: wording.sentence(),
    })
}

fn invalid(problem: impl Into<String>, hint: &str) -> Error {
    Error::new(ErrorCode::InvalidRequest, problem).with_hint(hint)
}

impl Compiler<'_> {
    /// A plan inside another. Its column is `c0`.
    fn nested(&mut self, plan: &Plan) -> Result<String> {
        let outer = self.leaning.clone();
        let sql = self.query(plan, Use::Nested, &mut |_, _| "c0".to_owned());
        self.leaning = outer;
        Ok(sql?.replace('\n', " "))
    }

    fn query(
        &mut self,
        plan: &Plan,
        purpose: Use,
        name: &mut dyn FnMut(&Term, Role) -> String,
    ) -> Result<String> {
        let anchor = self.schema.find_table(&plan.from)?;
        for referring in &plan.via {
            let links =
                self.schema.links_from(self.schema.find_column(referring, Some(anchor))?).collect_vec();
            if links.is_empty() {
                return Err(invalid(
                    format!("no link starts at `{referring}`"),
                    "`via` takes referring columns",
                ));
            }
            self.leaning.links.extend(links);
        }
        let plan = &self.spelt_out(plan, anchor)?;
        if plan.is_aggregated() || plan.distinct {
            let ordered = plan.order_by.iter().map(|order| &order.term);
            let tested = plan.having.iter().flat_map(Filter::terms);
            let mut terms = plan.select.iter().chain(&plan.group_by).chain(ordered).chain(tested);
            terms.try_for_each(|term| self.refuse_list(term, anchor))?;
        }
        let supported = purpose == Use::Supported && plan.overall.is_none() && !plan.distinct;
        let mut statement = if plan.is_aggregated() {
            self.grouped(plan, anchor, supported)
        } else {
            self.listed(plan, anchor, supported)
        }?;
        if statement.order.is_empty() && purpose != Use::Nested && plan.is_aggregated() {
            let keys = statement.columns.iter().filter(|(_, term, _)| !term.is_measure());
            statement.order = keys.map(|(sql, ..)| (sql.clone(), false)).collect();
        }
        let Some(overall) = plan.overall else { return Ok(statement.sql(plan, name)) };
        let [(_, term, _)] = &statement.columns[..] else {
            return Err(invalid(
                "`overall` needs exactly one selected term",
                "move the others to `group_by`",
            ));
        };
        let alias = self.alias("groups");
        let total = aggregate_call(overall, &format!("{alias}.c0"));
        let inner = statement.sql(plan, &mut |_, _| "c0".to_owned());
        Ok(format!("SELECT {total} AS {}\nFROM ({inner}) AS {alias}", name(term, Role::Selected)))
    }

    /// Fills in what a plan may leave unsaid.
    fn spelt_out(&self, plan: &Plan, anchor: usize) -> Result<Plan> {
        let mut plan = plan.clone();
        if plan.limit == Some(0)
            || (!plan.limit_per.is_empty() && (plan.limit.is_none() || plan.order_by.is_empty()))
        {
            return Err(invalid(
                "the plan's limit keeps nothing in order",
                "give `limit` from 1, and `order_by` with `limit_per`",
            ));
        }
        if plan.select.is_empty() && plan.is_aggregated() {
            plan.select = plan.group_by.clone();
        } else if plan.select.is_empty() {
            let own = self.schema.columns_of(anchor).filter(|id| self.schema.column(*id).path.len() == 1);
            plan.select = own.map(|id| Term::column(self.schema.column_name(id))).collect();
        }
        if plan.select.is_empty() {
            return Err(invalid("the plan selects nothing", "give `select` at least one term"));
        }
        // A distinct value takes its place from the first of its rows.
        for Order { term, descending } in &mut plan.order_by {
            if plan.distinct && !term.is_measure() && !plan.select.contains(term) && plan.group_by.is_empty()
            {
                term.aggregate = Some(if *descending { Aggregate::Max } else { Aggregate::Min });
            }
        }
        // Groups by the selected terms alone are distinct already.
        plan.distinct &= !plan.is_aggregated() || !plan.group_by.is_empty();
        Ok(plan)
    }

    fn listed(&mut self, plan: &Plan, anchor: usize, supported: bool) -> Result<Statement> {
        let ordered = plan.order_by.iter().map(|order| &order.term);
        let terms = plan.select.iter().chain(ordered).chain(&plan.limit_per).cloned().collect_vec();
        let filters = plan.filters.iter().chain(terms.iter().flat_map(|term| &term.filters)).collect();
        let mut rows = self.rows(&Wanted {
            anchor,
            grain: anchor,
            terms: &terms,
            filters,
            also: Vec::new(),
            is_list: true,
        })?;
        let values: Vec<String> = (0..terms.len()).map(|place| rows.term(place)).try_collect()?;
        let (selected, rest) = values.split_at(plan.select.len());
        let (ranked, partition) = rest.split_at(plan.order_by.len());
        let mut columns = selected
            .iter()
            .zip(&plan.select)
            .map(|(sql, term)| (sql.clone(), term.clone(), Role::Selected))
            .collect_vec();
        let mut order = Vec::new();
        for (sql, Order { term, descending }) in ranked.iter().zip(&plan.order_by) {
            order.push((self.comparable(term, sql, anchor)?, *descending));
        }
        if let (Some(_), Some(first)) = (plan.limit, plan.order_by.first()) {
            rows.conditions.push(format!("{} IS NOT NULL", order[0].0));
            if supported && !plan.select.contains(&first.term) {
                columns.push((ranked[0].clone(), first.term.clone(), Role::Rank));
            }
        }
        Ok(Statement { columns, source: rows.sql("\n"), order, partition: partition.to_vec() })
    }

    /// Numbers that are stored as text are ordered as numbers.
    fn comparable(&mut self, term: &Term, sql: &str, anchor: usize) -> Result<String> {
        let is_stored =
            !term.is_measure() && term.period.is_none() && term.unit.is_none() && term.divided_by.is_none();
        Ok(if is_stored {
            self.read_as_kind(self.column_of(term, anchor)?, sql.to_owned())
        } else {
            sql.to_owned()
        })
    }

    fn grouped(&mut self, plan: &Plan, anchor: usize, supported: bool) -> Result<Statement> {
        let ordered = plan.order_by.iter().map(|order| &order.term);
        let tested = plan.having.iter().flat_map(Filter::terms).collect_vec();
        let terms = plan
            .select
            .iter()
            .chain(ordered)
            .chain(&plan.limit_per)
            .chain(tested.iter().copied())
            .collect_vec();
        let mut keys: Vec<Term> = Vec::new();
        for term in plan.group_by.iter().chain(terms.iter().copied().filter(|term| !term.is_measure())) {
            if !keys.contains(term) {
                keys.push(term.clone());
            }
        }
        let mut calls = Vec::new();
        let mut formulas = Vec::new();
        for term in terms.iter().copied().filter(|term| term.is_measure()) {
            formulas.push((term, self.formula(term, plan, &mut calls)?));
        }
        let mut support = Vec::new();
        for (place, term) in plan.select.iter().enumerate().filter(|_| supported) {
            if let Some((_, formula)) = formulas.iter().find(|(known, _)| *known == term) {
                support.extend(self.support(place, term, formula, anchor, &mut calls)?);
            }
        }
        let groups = self.groups(plan, &keys, &calls)?;
        let value = |term: &Term| match formulas.iter().find(|(known, _)| *known == term) {
            Some((_, formula)) => formula.sql(&groups.calls),
            None => keys
                .iter()
                .zip(&groups.keys)
                .find(|(key, _)| *key == term)
                .map(|(_, sql)| sql.clone())
                .unwrap_or_default(),
        };
        let mut columns =
            plan.select.iter().map(|term| (value(term), term.clone(), Role::Selected)).collect_vec();
        columns.extend(
            support.into_iter().map(|(formula, term, role)| (formula.sql(&groups.calls), term, role)),
        );
        let mut order = Vec::new();
        for Order { term, descending } in &plan.order_by {
            order.push((self.comparable(term, &value(term), anchor)?, *descending));
        }
        let lefts = tested.iter().map(|term| (value(term), self.kind_of(term, anchor))).collect_vec();
        let mut lefts = lefts.into_iter();
        let mut tests: Vec<String> =
            plan.having.iter().map(|filter| self.group_condition(filter, &mut lefts)).try_collect()?;
        if let (Some(_), Some(first)) = (plan.limit, plan.order_by.first()) {
            tests.push(format!("{} IS NOT NULL", order[0].0));
            if supported && !plan.select.contains(&first.term) {
                columns.push((value(&first.term), first.term.clone(), Role::Rank));
            }
        }
        let having =
            if tests.is_empty() { String::new() } else { format!("\nHAVING {}", tests.join(" AND ")) };
        let partition = plan.limit_per.iter().map(value).collect();
        Ok(Statement { columns, source: format!("{}{having}", groups.source), order, partition })
    }

    /// The count behind an aggregate of a column, and its unit where each row has its own.
    fn support(
        &self,
        place: usize,
        term: &Term,
        formula: &Formula,
        anchor: usize,
        calls: &mut Vec<measures::Call>,
    ) -> Result<Vec<(Formula, Term, Role)>> {
        if term.column.is_none()
            || matches!(term.aggregate, Some(Aggregate::Count | Aggregate::CountDistinct))
        {
            return Ok(Vec::new());
        }
        let id = self.column_of(term, anchor)?;
        let of = |column, aggregate| {
            Term::column(self.schema.column_name(ColumnId { column, ..id })).aggregated(aggregate)
        };
        let mut wanted = vec![(of(id.column, Aggregate::Count), Role::CountOf(place))];
        wanted.extend(
            self.schema.column(id).unit_column.map(|unit| (of(unit, Aggregate::Max), Role::UnitOf(place))),
        );
        Ok(wanted
            .into_iter()
            .filter_map(|(term, role)| Some((self.beside(formula, term.clone(), calls)?, term, role)))
            .collect())
    }

    fn kind_of(&self, term: &Term, anchor: usize) -> Kind {
        let keeps_kind =
            matches!(term.aggregate, None | Some(Aggregate::Min | Aggregate::Max)) && term.period.is_none();
        let column = self.column_of(term, anchor).ok().filter(|_| keeps_kind);
        column.map_or(Kind::Number, |id| self.schema.column(id).kind())
    }
}

impl Statement {
    fn sql(&self, plan: &Plan, name: &mut dyn FnMut(&Term, Role) -> String) -> String {
        let columns =
            self.columns.iter().map(|(sql, term, role)| format!("{sql} AS {}", name(term, *role))).join(", ");
        let mut sql =
            format!("SELECT {}{columns}\n{}", if plan.distinct { "DISTINCT " } else { "" }, self.source);
        let direction = |descending: bool| if descending { " DESC NULLS LAST" } else { "" };
        let order =
            self.order.iter().map(|(sql, descending)| format!("{sql}{}", direction(*descending))).join(", ");
        let ranked_limit = plan.limit.filter(|_| !plan.order_by.is_empty());
        if let Some(limit) = ranked_limit {
            let within = if self.partition.is_empty() {
                String::new()
            } else {
                format!("PARTITION BY {} ", self.partition.join(", "))
            };
            let rank = if plan.distinct && !plan.is_aggregated() { "dense_rank" } else { "rank" };
            sql.push_str(&format!("\nQUALIFY {rank}() OVER ({within}ORDER BY {order}) <= {limit}"));
        }
        if !order.is_empty() {
            sql.push_str(&format!("\nORDER BY {}", self.partition.iter().chain([&order]).join(", ")));
        }
        if let (Some(limit), None) = (plan.limit, ranked_limit) {
            sql.push_str(&format!("\nLIMIT {limit}"));
        }
        sql
    }
}
