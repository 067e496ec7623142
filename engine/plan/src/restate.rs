//! Says in plain English what a plan computes.

use itertools::Itertools;
use quern_core::wording::{self, as_text};
use serde_json::Value as Json;

use crate::compile::{OutputColumn, Role};
use crate::schema::{ColumnId, Kind, Schema};
use crate::{Aggregate, Filter, Op, Period, Plan, Term};
use quern_core::words::{split_identifier, value_key};

const PLACES: [&str; 8] = ["city", "town", "county", "state", "region", "district", "country", "continent"];

pub struct Wording<'a> {
    schema: &'a Schema,
    plan: &'a Plan,
    anchor: Option<usize>,
}

impl<'a> Wording<'a> {
    pub fn new(schema: &'a Schema, plan: &'a Plan) -> Self {
        Self { schema, plan, anchor: schema.find_table(&plan.from).ok() }
    }

    /// A noun phrase, such as "the average rating of reviews where the shop's city is Leeds".
    pub fn sentence(&self) -> String {
        let plan = self.plan;
        let (measures, plain): (Vec<_>, Vec<_>) = plan.select.iter().partition(|term| term.is_measure());
        let is_ranked = plan.limit.is_some() && !plan.order_by.is_empty();
        let mut text = if !measures.is_empty() && (plain.is_empty() || !is_ranked) {
            let overall =
                plan.overall.map(|overall| format!("{} ", aggregate_word(overall))).unwrap_or_default();
            let measured = listed(measures.iter().map(|term| self.measure(term)), "and");
            format!("the {overall}{measured}{}", self.groups(&plain))
        } else if plan.select.is_empty() {
            format!("the {}", plural(&self.table(self.anchor)))
        } else {
            self.list()
        };
        let conditions =
            plan.filters.iter().chain(&plan.having).filter(|filter| self.measure_named(filter).is_none());
        let (places, conditions): (Vec<_>, Vec<_>) =
            conditions.partition(|filter| self.place(filter).is_some());
        if !places.is_empty() {
            text.push_str(&format!(
                " in {}",
                places.iter().filter_map(|filter| self.place(filter)).join(", ")
            ));
        }
        let conditions = conditions.iter().map(|filter| self.filter(filter)).join(" and ");
        if !conditions.is_empty() {
            text.push_str(&format!(" where {conditions}"));
        }
        text.push_str(&self.ranking());
        if plan.keep_empty {
            text.push_str(", counting those with none");
        }
        if !plan.via.is_empty() {
            text.push_str(&format!(", linked by {}", plan.via.join(" and ")));
        }
        text
    }

    /// The value of a filter that reads well as "in Leeds", and that no other column of places holds.
    fn place(&self, filter: &Filter) -> Option<String> {
        let Filter::Compare { term, op: Op::Eq, values } = filter else { return None };
        let is_place = |id: &ColumnId| {
            split_identifier(&self.schema.column(*id).name())
                .last()
                .is_some_and(|word| PLACES.contains(&word.as_str()))
        };
        let id = self.id(term).filter(|id| is_place(id) && Some(id.table) == self.anchor)?;
        let mut others = self.schema.columns_of(id.table).filter(|other| *other != id && is_place(other));
        let is_shared = others.any(|other| {
            values.iter().any(|value| {
                self.schema.column(other).spellings(&value_key(&as_text(value))).next().is_some()
            })
        });
        (!is_shared && values.iter().all(Json::is_string))
            .then(|| listed(values.iter().map(|value| as_text(value).trim().to_owned()).unique(), "or"))
    }

    pub fn output(&self, term: &Term, role: Role) -> OutputColumn {
        let id = self.id(term);
        let wording = match (role, id) {
            (Role::CountOf(_), Some(id)) => plural(&self.table(Some(id.table))),
            _ => self
                .plan
                .overall
                .map(aggregate_word)
                .into_iter()
                .chain([self.term(term, id.map(|id| id.table)).as_str()])
                .join(" "),
        };
        let is_stored = !term.is_measure() && term.period.is_none() && term.divided_by.is_none();
        let name = match (role, id) {
            (Role::CountOf(_), _) => "row_count".to_owned(),
            (Role::UnitOf(_), _) => "unit".to_owned(),
            (_, Some(id)) if is_stored => self.schema.column(id).name(),
            _ if term.divided_by.is_some() => if term.percent { "percentage" } else { "ratio" }.to_owned(),
            _ => split_identifier(&wording).join("_"),
        };
        let counts = matches!(term.aggregate, Some(Aggregate::Count | Aggregate::CountDistinct));
        let unit = match term.divided_by {
            Some(_) => term.percent.then(|| "%".to_owned()),
            None => term.unit.clone().or_else(|| self.schema.column(id?).unit.clone()).filter(|_| !counts),
        };
        OutputColumn { name, wording, unit, is_measure: term.is_measure(), role }
    }

    fn list(&self) -> String {
        let plan = self.plan;
        let owner = plan.select.first().and_then(|term| self.id(term)).map(|id| id.table).or(self.anchor);
        let shown = listed(plan.select.iter().map(|term| self.term(term, owner)), "and");
        let is_by_row = !plan.is_aggregated() || !plan.group_by.is_empty();
        match plan.limit {
            _ if plan.distinct || !is_by_row => {
                format!("the {}{shown}", if plan.limit.is_some() { "" } else { "distinct " })
            }
            Some(1) => format!("the {shown} of the {}", self.table(owner)),
            _ => format!("the {shown} of the {}", plural(&self.table(owner))),
        }
    }

    fn groups(&self, plain: &[&Term]) -> String {
        let entities = self
            .plan
            .group_by
            .iter()
            .filter_map(|term| self.id(term).filter(|id| self.schema.key(id.table).contains(id)));
        let entities = entities.map(|id| id.table).unique().collect_vec();
        let keys = self.plan.group_by.iter().chain(plain.iter().copied()).map(|term| match self.id(term) {
            Some(id) if entities.contains(&id.table) => self.table(Some(id.table)),
            _ => self.term(term, self.anchor),
        });
        let keys = listed(keys.unique(), "and");
        if keys.is_empty() { keys } else { format!(" for each {keys}") }
    }

    fn ranking(&self) -> String {
        let plan = self.plan;
        let Some(first) = plan.order_by.first() else {
            return plan.limit.map(|limit| format!(", any {limit} of them")).unwrap_or_default();
        };
        let end = |descending| if descending { "highest" } else { "lowest" };
        let Some(limit) = plan.limit else {
            let orders = plan.order_by.iter().map(|order| {
                format!("{} {} first", end(order.descending), self.term(&order.term, self.anchor))
            });
            return format!(", {}", { orders }.join(", then "));
        };
        let within = listed(plan.limit_per.iter().map(|term| self.term(term, self.anchor)), "and");
        format!(
            "{} with the {}{} {}{}{within}",
            if plan.filters.iter().all(|filter| self.measure_named(filter).is_some())
                && plan.having.is_empty()
            {
                ""
            } else {
                ","
            },
            if limit == 1 { String::new() } else { format!("{limit} ") },
            end(first.descending),
            self.term(&first.term, self.anchor),
            if within.is_empty() { "" } else { " in each " },
        )
    }

    /// An aggregate with the rows that it reads.
    fn measure(&self, term: &Term) -> String {
        match self
            .id(term)
            .filter(|id| term.divided_by.is_none() && self.schema.tables[id.table].measures.is_none())
        {
            Some(id) => {
                let is_whole = self.plan.group_by.is_empty() && self.plan.select.len() == 1;
                let of = self.anchor.filter(|_| is_whole).unwrap_or(id.table);
                format!("{} of {}", self.term(term, Some(id.table)), plural(&self.table(Some(of))))
            }
            None => self.term(term, self.anchor),
        }
    }

    /// The columns of `owner` go without their table's name.
    fn term(&self, term: &Term, owner: Option<usize>) -> String {
        let mut text = match (&term.metric, self.id(term), term.aggregate) {
            (Some(metric), _, _) => metric.clone(),
            (_, None, _) => {
                let table =
                    term.table.as_ref().map_or(self.anchor, |table| self.schema.find_table(table).ok());
                format!("number of {}", plural(&self.table(table)))
            }
            (_, Some(id), aggregate) => {
                let column = self.column(term, id, owner);
                match aggregate {
                    None => column,
                    Some(Aggregate::Count | Aggregate::CountDistinct) => {
                        format!("{} {}", aggregate.map_or("", aggregate_word), plural(&column))
                    }
                    Some(Aggregate::Sum) if column.contains("total") => format!("summed {column}"),
                    Some(aggregate) => format!("{} {column}", aggregate_word(aggregate)),
                }
            }
        };
        let own = term.filters.iter().filter(|filter| self.measure_named(filter).is_none());
        let own = own.map(|filter| self.filter(filter)).join(" and ");
        if !own.is_empty() {
            text.push_str(&format!(" where {own}"));
        }
        if term.all_groups {
            text.push_str(" overall");
        }
        match &term.divided_by {
            Some(divisor) if term.percent => {
                format!("{text}, as a percentage of the {}", self.term(divisor, owner))
            }
            Some(divisor) => format!("{text}, divided by the {}", self.term(divisor, owner)),
            None => text,
        }
    }

    fn column(&self, term: &Term, id: ColumnId, owner: Option<usize>) -> String {
        let is_measured = self.schema.tables[id.table].measures.is_some_and(|long| long.value == id.column);
        let measure =
            term.filters.iter().chain(&self.plan.filters).find_map(|filter| self.measure_named(filter));
        let mut name =
            spaced(&measure.filter(|_| is_measured).unwrap_or_else(|| self.schema.column(id).name()));
        // The unit is told with the figure.
        let unit = self.schema.column(id).unit.as_ref().map(|unit| format!(" {}", spaced(unit)));
        name.truncate(unit.and_then(|unit| name.strip_suffix(&unit)).map_or(name.len(), str::len));
        let table = self.table(Some(id.table));
        if owner != Some(id.table) && !is_measured && !name.contains(table.trim_end_matches('s')) {
            name = format!("{table} {name}");
        }
        let period = match term.period {
            None => "",
            Some(Period::Decade) => "decade of ",
            Some(Period::Year) => "year of ",
            Some(Period::Quarter) => "quarter of ",
            Some(Period::Month | Period::MonthOfYear) => "month of ",
            Some(Period::Week) => "week of ",
            Some(Period::Day) => "day of ",
            Some(Period::DayOfWeek) => "weekday (Monday is 1) of ",
        };
        let dates =
            self.schema.columns_of(id.table).filter(|id| self.schema.column(*id).kind() == Kind::Date);
        if let Some(period) = period.strip_suffix(" of ").filter(|_| dates.count() == 1) {
            return period.to_owned();
        }
        format!("{period}{name}{}", term.unit.as_ref().map(|unit| format!(" in {unit}")).unwrap_or_default())
    }

    /// The measure of a long table that a filter picks, where the measure's own wording says it.
    fn measure_named(&self, filter: &Filter) -> Option<String> {
        let Filter::Compare { term, op: Op::Eq, values } = filter else { return None };
        let id = self.id(term)?;
        let long = self.schema.tables[id.table].measures.filter(|long| long.name == id.column)?;
        let ordered = self.plan.order_by.iter().map(|order| &order.term);
        let mut terms =
            self.plan.select.iter().chain(ordered).chain(self.plan.having.iter().flat_map(Filter::terms));
        let is_shown = terms.any(|term| self.id(term) == Some(ColumnId { column: long.value, ..id }));
        values.iter().exactly_one().ok().filter(|_| is_shown).map(as_text)
    }

    fn filter(&self, filter: &Filter) -> String {
        match filter {
            Filter::Compare { term, op, values } => {
                let is_date = term.period.is_none()
                    && self.id(term).is_some_and(|id| self.schema.column(id).kind() == Kind::Date);
                let shown = |value: &Json| as_text(value).trim().to_owned();
                let values =
                    listed(values.iter().map(shown).unique(), if *op == Op::Between { "and" } else { "or" });
                format!("{} {} {values}", self.term(term, self.anchor), relation(*op, is_date))
                    .trim_end()
                    .to_owned()
            }
            Filter::Versus { term, op, plan } => {
                let is_member = !plan.select.iter().any(Term::is_measure);
                let among = if is_member { " among" } else { "" };
                let inner = Wording::new(self.schema, plan).sentence();
                format!("{} {}{among} ({inner})", self.term(term, self.anchor), relation(*op, false))
            }
            Filter::Has { table, filters } => self.linked("some", table, filters),
            Filter::Defined(name) => format!("\"{name}\" holds"),
            Filter::Not(inner) => match &**inner {
                Filter::Has { table, filters } => self.linked("no", table, filters),
                Filter::Compare { term, op: Op::Eq, values } => {
                    self.filter(&Filter::compare(term.clone(), Op::Ne, values.clone()))
                }
                Filter::Compare { term, op: Op::NotNull, .. } => {
                    self.filter(&Filter::compare(term.clone(), Op::IsNull, []))
                }
                other => format!("it is not so that {}", self.filter(other)),
            },
            Filter::Any(parts) => format!("({})", parts.iter().map(|part| self.filter(part)).join(" or ")),
            Filter::All(parts) => format!("({})", parts.iter().map(|part| self.filter(part)).join(" and ")),
        }
    }

    fn linked(&self, quantifier: &str, table: &str, filters: &[Filter]) -> String {
        let inner = Self { anchor: self.schema.find_table(table).ok(), ..*self };
        let tests = filters.iter().map(|filter| inner.filter(filter)).join(" and ");
        let tests = if tests.is_empty() { tests } else { format!(" (where {tests})") };
        format!("there is {quantifier} {}{tests}", inner.table(inner.anchor))
    }

    fn id(&self, term: &Term) -> Option<ColumnId> {
        let near = term.table.as_ref().and_then(|table| self.schema.find_table(table).ok());
        self.schema.find_column(term.column.as_ref()?, near.or(self.anchor)).ok()
    }

    fn table(&self, table: Option<usize>) -> String {
        table.map_or_else(
            || "row".to_owned(),
            |table| {
                // A name with a number in it is for machines.
                let known = &self.schema.tables[table];
                let synonym = known.synonyms.first().filter(|_| known.name.table.contains(char::is_numeric));
                singular(spaced(synonym.unwrap_or(&known.name.table)).trim_start_matches("tbl "))
            },
        )
    }
}

fn spaced(name: &str) -> String {
    let words = split_identifier(name);
    if words.is_empty() { name.to_owned() } else { words.join(" ") }
}

fn singular(noun: &str) -> String {
    if ["ss", "us", "is", "series", "species", "news"].iter().any(|ending| noun.ends_with(ending)) {
        return noun.to_owned();
    }
    let endings = [
        ("ovies", "ovie"),
        ("ies", "y"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("s", ""),
    ];
    let stem =
        endings.iter().find_map(|(ending, base)| Some(format!("{}{base}", noun.strip_suffix(ending)?)));
    stem.unwrap_or_else(|| noun.to_owned())
}

/// For names as tables have them, which may be in the plural already or be no noun at all.
fn plural(noun: &str) -> String {
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    if noun.ends_with('s') && !ends_with(&["ss", "us"]) {
        noun.to_owned()
    } else if noun.ends_with(|last: char| !last.is_ascii_alphabetic()) || ends_with(&["ed", "data", "info"]) {
        format!("{noun} rows")
    } else {
        wording::plural(noun)
    }
}

fn listed(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    match items.collect_vec().split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

fn aggregate_word(aggregate: Aggregate) -> &'static str {
    match aggregate {
        Aggregate::Count => "number of",
        Aggregate::CountDistinct => "number of distinct",
        Aggregate::Sum => "total",
        Aggregate::Avg => "average",
        Aggregate::Median => "median",
        Aggregate::Min => "minimum",
        Aggregate::Max => "maximum",
    }
}

fn relation(op: Op, is_date: bool) -> &'static str {
    match (op, is_date) {
        (Op::Eq, true) => "is in",
        (Op::Ne, true) => "is not in",
        (Op::Lt, true) => "is before",
        (Op::Le, true) => "is in or before",
        (Op::Gt, true) => "is after",
        (Op::Ge, true) => "is in or after",
        (Op::Eq, _) => "is",
        (Op::Ne, _) => "is not",
        (Op::Lt, _) => "is below",
        (Op::Le, _) => "is at most",
        (Op::Gt, _) => "is above",
        (Op::Ge, _) => "is at least",
        (Op::Between, _) => "is between",
        (Op::Contains, _) => "contains",
        (Op::StartsWith, _) => "starts with",
        (Op::EndsWith, _) => "ends with",
        (Op::IsNull, _) => "is missing",
        (Op::NotNull, _) => "is known",
    }
}
