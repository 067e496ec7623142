//! Checks a typed plan against a schema and writes its SQL.

mod breakdown;
mod groups;
mod rows;
mod series;
mod stacking;
mod timing;
mod writer;

use itertools::Itertools;
use quern_core::Value;
use quern_core::names::quote_identifier;
use quern_core::words::split_identifier;

pub use self::breakdown::ALL_OTHERS;
use self::rows::Wanted;
use self::timing::Moved;
use crate::error::{Result, invalid};
use crate::routes::Leaning;
use crate::schema::Schema;
use crate::tree::lookup::Fact;
use crate::tree::operator::{Lookup, Writer};
use crate::tree::operators::{Aggregate, Expr};
use crate::tree::wording::names::Number;
use crate::tree::wording::sentence::{restate, takes_verb};
use crate::tree::wording::{Style, Wording};
use crate::tree::{Order, Page, Plan};
use crate::values::ValueKind;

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
    /// The places in [`Schema::links`] of the links that it follows, all of them between base tables.
    pub links: Vec<usize>,
    pub assumptions: Vec<String>,
    /// What is computed, in plain words.
    pub restatement: String,
    /// Whether "is" and a figure can follow the restatement.
    pub takes_verb: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutputColumn {
    pub name: String,
    /// What it holds, in plain words.
    pub wording: String,
    /// For a count of rows, what one and what several of them are called.
    pub counted: Option<(String, String)>,
    pub unit: Option<String>,
    pub is_measure: bool,
    pub role: ColumnRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnRole {
    Selected,
    /// What the rows are ranked by.
    Rank,
    /// A figure that the selected column at this place is made of.
    PartOf(usize),
    /// How many rows the selected column at this place rests on.
    CountOf(usize),
    /// The unit of the selected column at this place.
    UnitOf(usize),
}

/// Equal for two plans that, however they are spelt, run the same statement with the same values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity(String);

#[derive(Clone)]
struct Compiler<'a> {
    schema: &'a Schema,
    leaning: Leaning,
    params: Vec<Value>,
    aliases: usize,
    links: Vec<usize>,
    assumptions: Vec<String>,
    /// While the rows of one aggregate are written: which they are, and where they count in time.
    fact: Option<Fact>,
    moved: Option<Moved>,
}

/// A `SELECT` before its columns are named.
struct Statement {
    columns: Vec<(String, Expr, ColumnRole)>,
    source: String,
    order: Vec<(String, bool)>,
    partition: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Nested,
    Asked,
    Supported,
}

type Namer<'n> = &'n mut dyn FnMut(&Expr, ColumnRole) -> String;

pub fn compile(plan: &Plan, schema: &Schema) -> Result<Compiled> {
    let (asked_sql, ..) = write(plan, schema, Purpose::Asked)?;
    let (sql, columns, compiler) = write(plan, schema, Purpose::Supported)?;
    let is_total =
        plan.group_by.is_empty() && plan.having.is_empty() && plan.select.iter().all(Expr::is_measure);
    let is_cut = plan.limit.is_some() || plan.page.is_some() || !plan.explained_by.is_empty();
    Ok(Compiled {
        restatement: restate(plan, schema),
        takes_verb: takes_verb(plan),
        sql,
        asked_sql,
        params: compiler.params,
        columns,
        is_single_row: (plan.overall.is_some() && plan.select.len() < 2)
            || (is_total && !plan.select.is_empty() && !is_cut),
        links: compiler.links.into_iter().map(|link| schema.base_link(link)).unique().collect(),
        assumptions: compiler.assumptions.into_iter().unique().collect(),
    })
}

/// Fails as [`compile`] does.
pub fn identify(plan: &Plan, schema: &Schema) -> Result<Identity> {
    let mut compiler = Compiler::new(schema);
    let sql = compiler.query(plan, Purpose::Asked, &mut |_, _| String::new())?;
    Ok(Identity(format!("{sql}\n{:?}", compiler.params)))
}

fn write<'a>(
    plan: &Plan,
    schema: &'a Schema,
    purpose: Purpose,
) -> Result<(String, Vec<OutputColumn>, Compiler<'a>)> {
    let mut compiler = Compiler::new(schema);
    let leaning = Leaning::default();
    let wording =
        Wording::new(compiler.lookup(schema.find_table(&plan.from)?), plan, &leaning).in_style(Style::Header);
    let mut columns: Vec<OutputColumn> = Vec::new();
    let sql = compiler.query(plan, purpose, &mut |term, role| {
        let mut column = output(term, role, wording);
        let numbered = (2..).map(|number| format!("{}_{number}", column.name));
        let is_free = |name: &String| !columns.iter().any(|taken| taken.name.eq_ignore_ascii_case(name));
        column.name = [column.name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        columns.push(column.clone());
        quote_identifier(&column.name)
    })?;
    if !plan.explained_by.is_empty() {
        columns = breakdown::columns(plan, wording.lookup);
    }
    Ok((sql, columns, compiler))
}

fn numbered() -> impl FnMut(&Expr, ColumnRole) -> String {
    let mut places = 0..;
    move |_, _| format!("part{}", places.next().unwrap_or_default())
}

fn output(term: &Expr, role: ColumnRole, words: Wording) -> OutputColumn {
    let owner = words.lookup.column(term).map_or(words.subject, |id| id.table);
    let wording = words.about(owner).term(term);
    let wording =
        if term.is_measure() || words.plan.select.len() < 2 { words.overall(&wording) } else { wording };
    let noun = |number| match role {
        ColumnRole::CountOf(_) => Some(words.rows(owner, number)),
        _ => words.counted(term.bare(), number),
    };
    let counted = noun(Number::One).zip(noun(Number::Many));
    let name = match role {
        ColumnRole::CountOf(_) => Some("row_count".to_owned()),
        ColumnRole::UnitOf(_) => Some("unit".to_owned()),
        _ => term.bare().operator().header(words.lookup),
    };
    let name = name.unwrap_or_else(|| split_identifier(&wording).join("_"));
    OutputColumn {
        name,
        wording,
        counted,
        unit: words.lookup.unit(term),
        is_measure: term.is_measure(),
        role,
    }
}

impl<'a> Compiler<'a> {
    fn new(schema: &'a Schema) -> Self {
        Self {
            schema,
            leaning: Leaning::default(),
            params: Vec::new(),
            aliases: 0,
            links: Vec::new(),
            assumptions: Vec::new(),
            fact: None,
            moved: None,
        }
    }

    fn lookup(&self, anchor: usize) -> Lookup<'a> {
        Lookup { schema: self.schema, anchor, fact: self.fact }
    }

    /// A plan inside another. Its columns are `part0`, `part1` and so on.
    fn nested(&mut self, plan: &Plan) -> Result<String> {
        let outer = (self.leaning.clone(), self.fact.take(), self.moved.take());
        let sql = self.query(plan, Purpose::Nested, &mut numbered());
        (self.leaning, self.fact, self.moved) = outer;
        Ok(sql?.replace('\n', " "))
    }

    fn query(&mut self, plan: &Plan, purpose: Purpose, name: Namer) -> Result<String> {
        let anchor = self.schema.find_table(&plan.from)?;
        self.leaning.links.extend(self.schema.links_via(&plan.via, anchor)?);
        if !plan.explained_by.is_empty() {
            return self.breakdown(plan, anchor);
        }
        let plan = &self.spelt_out(plan, anchor)?;
        if plan.is_aggregated() || plan.distinct {
            self.refuse_lists(plan, anchor)?;
        }
        let supported = purpose == Purpose::Supported && plan.overall.is_none() && !plan.distinct;
        let mut statement = if plan.is_aggregated() {
            self.grouped(plan, anchor, supported)
        } else {
            self.listed(plan, anchor, supported)
        }?;
        if statement.order.is_empty() && purpose != Purpose::Nested && plan.is_aggregated() {
            let keys = statement.columns.iter().filter(|(_, term, _)| !term.is_measure());
            statement.order = keys.map(|(sql, ..)| (sql.clone(), false)).collect();
        }
        let Some(overall) = plan.overall else { return Ok(statement.sql(plan, name)) };
        let terms = statement.columns.iter().map(|(_, term, _)| term).collect_vec();
        let only = terms.iter().positions(|term| term.is_measure() || terms.len() == 1).exactly_one();
        let figure = only.map_err(|_| {
            invalid("`overall` needs exactly one selected term", "move the others to `group_by`")
        })?;
        let (alias, (before, after, _)) = (self.alias("groups"), overall.forms());
        let columns = terms.iter().enumerate().map(|(place, term)| {
            let (before, after) = if place == figure { (before, after) } else { ("", "") };
            format!("{before}{alias}.part{place}{after} AS {}", name(term, ColumnRole::Selected))
        });
        let keys = (0..terms.len())
            .filter(|place| *place != figure)
            .map(|it| format!("{alias}.part{it}"))
            .join(", ");
        let keys = if keys.is_empty() { keys } else { format!("\nGROUP BY {keys}\nORDER BY {keys}") };
        let (columns, inner) = ({ columns }.join(", "), statement.sql(plan, &mut numbered()));
        Ok(format!("SELECT {columns}\nFROM ({inner}) AS {alias}{keys}"))
    }

    /// Fills in what a plan may leave unsaid.
    fn spelt_out(&self, plan: &Plan, anchor: usize) -> Result<Plan> {
        let mut plan = plan.clone();
        if plan.limit == Some(0) || ((plan.at_place || !plan.limit_per.is_empty()) && !plan.is_ranked()) {
            let hint = "give `limit` from 1, and `order_by` with `limit_per` or `at_place`";
            return Err(invalid("the plan's limit keeps nothing in order", hint));
        }
        if plan.page.is_some() && (plan.limit.is_some() || plan.order_by.is_empty()) {
            return Err(invalid(
                "the plan's page is not of one ordered list",
                "give `order_by`, and no `limit`",
            ));
        }
        if plan.select.is_empty() && plan.is_aggregated() {
            plan.select = plan.group_by.clone();
        } else if plan.select.is_empty() {
            let own = self.schema.columns_of(anchor).filter(|id| self.schema.column(*id).path.len() == 1);
            plan.select = own.map(|id| Expr::of_column(self.schema.column_name(id))).collect();
        }
        if plan.select.is_empty() {
            return Err(invalid("the plan selects nothing", "give `select` at least one term"));
        }
        // A distinct value takes its place from the first of its rows.
        for Order { term, descending } in &mut plan.order_by {
            if plan.distinct && !term.is_measure() && !plan.select.contains(term) && plan.group_by.is_empty()
            {
                let first = if *descending { Aggregate::Max } else { Aggregate::Min };
                let filters = term.filters().to_vec();
                *term = term.clone().with_filters(Vec::new()).aggregated(first).with_filters(filters);
            }
        }
        // Groups by the selected terms alone are distinct already.
        plan.distinct &= !plan.is_aggregated() || !plan.group_by.is_empty();
        Ok(plan)
    }

    /// Counting or grouping whole lists would look like counting their items.
    fn refuse_lists(&self, plan: &Plan, anchor: usize) -> Result<()> {
        let terms = plan.terms().chain(&plan.group_by).chain(plan.tested());
        let mut columns = terms.flat_map(|term| self.lookup(anchor).columns(term));
        let Some(id) = columns.find(|id| self.schema.column(*id).kind() == ValueKind::List) else {
            return Ok(());
        };
        let problem =
            format!("{} holds lists, whose items a plan cannot count or group", self.schema.column_name(id));
        Err(invalid(problem, "write SQL with `unnest`"))
    }

    /// A list has only the rows that meet the conditions of its terms.
    fn listed(&mut self, plan: &Plan, anchor: usize, supported: bool) -> Result<Statement> {
        let (mut terms, mut filters) = (Vec::new(), plan.filters.iter().collect_vec());
        for term in plan.terms().chain(&plan.limit_per) {
            if let Expr::Filtered(own) = term {
                filters.extend(&own.filters);
                terms.push(*own.of.clone());
            } else {
                terms.push(term.clone());
            }
        }
        let wanted = Wanted { is_list: true, ..Wanted::new(anchor, anchor, &terms, filters) };
        let mut rows = self.rows(&wanted)?;
        let mut writer = self.on_row(&rows.aliases, anchor);
        let statement = Statement::new(plan, rows.values(terms.len())?, [], supported, &mut writer);
        rows.conditions.extend(statement.is_ranked(plan));
        Ok(Statement { source: rows.sql("\n"), ..statement })
    }
}

impl Statement {
    /// `values` has the SQL of the plan's terms, then of its `limit_per`. The source is left empty.
    fn new(
        plan: &Plan,
        mut values: Vec<String>,
        support: impl IntoIterator<Item = (String, Expr, ColumnRole)>,
        shows_rank: bool,
        writer: &mut dyn Writer,
    ) -> Self {
        let partition = values.split_off(plan.select.len() + plan.order_by.len());
        let ordered = values.split_off(plan.select.len()).into_iter().zip(&plan.order_by).collect_vec();
        let selected =
            values.into_iter().zip(&plan.select).map(|(sql, term)| (sql, term.clone(), ColumnRole::Selected));
        let rank = ordered
            .first()
            .filter(|(_, by)| shows_rank && plan.limit.is_some() && !plan.select.contains(&by.term));
        let rank = rank.map(|(sql, by)| (sql.clone(), by.term.clone(), ColumnRole::Rank));
        let order =
            ordered.into_iter().map(|(sql, by)| (writer.as_kind(&by.term, sql), by.descending)).collect();
        let columns = selected.chain(support).chain(rank).collect();
        Self { columns, source: String::new(), order, partition }
    }

    /// The condition that a row has what a limit ranks it by.
    fn is_ranked(&self, plan: &Plan) -> Option<String> {
        plan.limit.and(self.order.first()).map(|(sql, _)| format!("{sql} IS NOT NULL"))
    }

    fn sql(&self, plan: &Plan, name: Namer) -> String {
        let columns =
            self.columns.iter().map(|(sql, term, role)| format!("{sql} AS {}", name(term, *role))).join(", ");
        let mut sql =
            format!("SELECT {}{columns}\n{}", if plan.distinct { "DISTINCT " } else { "" }, self.source);
        let direction = |descending: bool| if descending { " DESC NULLS LAST" } else { "" };
        let order =
            self.order.iter().map(|(sql, descending)| format!("{sql}{}", direction(*descending))).join(", ");
        let ranked_limit = plan.limit.filter(|_| !plan.order_by.is_empty());
        if let Some(limit) = ranked_limit {
            let keys = self.partition.join(", ");
            let within = if keys.is_empty() { keys } else { format!("PARTITION BY {keys} ") };
            let is_dense = plan.at_place || plan.distinct && !plan.is_aggregated();
            let (rank, test) =
                (if is_dense { "dense_rank" } else { "rank" }, if plan.at_place { "=" } else { "<=" });
            sql.push_str(&format!("\nQUALIFY {rank}() OVER ({within}ORDER BY {order}) {test} {limit}"));
        }
        if !order.is_empty() {
            sql.push_str(&format!("\nORDER BY {}", self.partition.iter().chain([&order]).join(", ")));
        }
        if let (Some(limit), None) = (plan.limit, ranked_limit) {
            sql.push_str(&format!("\nLIMIT {limit}"));
        }
        if let Some(Page { offset, rows }) = plan.page {
            sql.push_str(&format!("\nLIMIT {rows} OFFSET {offset}"));
        }
        sql
    }
}
