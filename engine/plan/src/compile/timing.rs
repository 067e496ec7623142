//! Where the rows of an aggregate count in time.
//!
//! A row counts at its own date, unless a series moves it some periods on, or a cumulative metric repeats it on later
//! days. Filters and keys then see the moved date, so every period of the plan moves with it.

use itertools::Itertools;

use super::Compiler;
use super::groups::Grain;
use super::rows::{Aliases, Rows, Wanted};
use super::stacking::{Source, group_by, partition_by};
use crate::calendar::Period;
use crate::error::{Result, invalid};
use crate::schema::ColumnId;
use crate::standing::{Pick, Reach};
use crate::tree::extent::{Series, Standing};
use crate::tree::operator::Writer;
use crate::tree::operators::{Compare, Expr, Filter, Op};
use crate::values::ValueKind;

/// What filters and keys see in the place of a date.
#[derive(Clone)]
pub(super) struct Moved {
    pub column: ColumnId,
    pub day: Option<String>,
    pub shift: Option<String>,
}

pub(super) struct Timing {
    pub moved: Moved,
    pub series: Option<Series>,
    standing: Option<Standing>,
    /// The places of the keys that are periods of the date.
    pub periods: Vec<usize>,
    /// The join that repeats a row for each lag, and the column of the lag.
    pub lags: Option<(String, String)>,
    /// Whether a key is a single day.
    is_daily: bool,
    /// The alias of the days of a cumulative metric.
    days: String,
}

impl Moved {
    pub(super) fn sql(&self, own: &str) -> String {
        let day = self.day.as_deref().unwrap_or(own);
        self.shift.as_ref().map_or_else(|| day.to_owned(), |shift| format!("({day} + {shift})"))
    }
}

impl Timing {
    /// None, for an aggregate that takes its rows as they are.
    pub(super) fn of(compiler: &mut Compiler, grain: &Grain, wanted: &mut Wanted) -> Result<Option<Self>> {
        let (schema, lookup, extent) = (compiler.schema, compiler.lookup(wanted.anchor), &grain.extent);
        let date = match &extent.series {
            Some((date, _)) => lookup.bare_column(date),
            None if extent.standing.is_some() => extent.date.or_else(|| schema.date_of(grain.table)),
            None => return Ok(None),
        };
        let column =
            date.filter(|id| schema.fixes(grain.table, &[id.table], &compiler.leaning)).ok_or_else(|| {
                let problem = format!("the rows of {} have no one date", schema.table_name(grain.table));
                invalid(problem, "declare the table's `date`")
            })?;
        let periods = wanted.terms.iter().positions(|key| lookup.column(key) == Some(column)).collect_vec();
        if periods.iter().any(|place| wanted.terms[*place].period().is_none()) && extent.series.is_some() {
            return Err(invalid("a series is grouped by a bare date", "give that term a `period`"));
        }
        let mut timing = Self {
            moved: Moved { column, day: None, shift: None },
            series: extent.series.as_ref().map(|(_, series)| series.clone()),
            standing: extent.standing,
            is_daily: periods.iter().any(|place| wanted.terms[*place].period() == Some(Period::Day)),
            periods,
            lags: None,
            days: compiler.alias("days"),
        };
        let is_dated = !timing.periods.is_empty() || !timing.date_filters(compiler, wanted).is_empty();
        match extent.standing.and_then(|standing| standing.reach) {
            Some(Reach::All) if !is_dated && timing.series.is_none() => return Ok(None),
            Some(_) => timing.moved.day = Some(format!("{}.day", timing.days)),
            None => {}
        }
        if let Some(Series::Lags(period, lags)) = &timing.series {
            require_movable(compiler, wanted, column, is_dated)?;
            let alias = compiler.alias("lags");
            let step = match (schema.column(column).kind(), period) {
                (ValueKind::Number, Period::Year) => Some("1".to_owned()),
                (kind, _) => period.interval(1).filter(|_| kind == ValueKind::Date),
            };
            let problem = format!("{} cannot be moved by a {}", schema.column_name(column), period.noun());
            let step = step.ok_or_else(|| invalid(problem, "use a date, and a period that has a length"))?;
            timing.moved.shift = Some(format!("{alias}.lag * {step}"));
            let join = format!(" CROSS JOIN (SELECT unnest([{}]) AS lag) AS {alias}", lags.iter().join(", "));
            timing.lags = Some((join, format!("{alias}.lag")));
        }
        wanted.also.push(column.table);
        compiler.moved = Some(timing.moved.clone());
        Ok(Some(timing))
    }

    /// The filters that only pick dates.
    pub(super) fn date_filters<'w>(&self, compiler: &Compiler, wanted: &Wanted<'w>) -> Vec<&'w Filter> {
        let lookup = compiler.lookup(wanted.anchor);
        let is_on_date = |filter: &&Filter| {
            let terms = filter.terms();
            !matches!(filter, Filter::Compare(Compare { op: Op::IsNull | Op::NotNull, .. }))
                && !terms.is_empty()
                && terms.iter().all(|term| lookup.column(term) == Some(self.moved.column))
        };
        wanted.filters.iter().flat_map(|filter| filter.conjuncts()).filter(is_on_date).collect()
    }

    /// A table with a `day` for each from the first date to the last, or for each year where those are numbers.
    pub(super) fn all_days(&self, compiler: &mut Compiler, alias: &str) -> Result<String> {
        let (id, table) = (self.moved.column, compiler.alias("table"));
        let date = self.own_date(compiler, &Aliases::of_one(id.table, &table))?;
        let ends = match compiler.schema.column(id).kind() {
            ValueKind::Number => format!("CAST(min({date}) AS BIGINT), CAST(max({date}) AS BIGINT)"),
            _ => format!("CAST(min({date}) AS DATE), CAST(max({date}) AS DATE), INTERVAL 1 DAY"),
        };
        let name = compiler.schema.tables[id.table].name.sql();
        Ok(format!("(SELECT unnest(generate_series({ends})) AS day FROM {name} AS {table}) AS {alias}"))
    }

    fn own_date(&self, compiler: &mut Compiler, aliases: &Aliases) -> Result<String> {
        let date = Expr::of_column(compiler.schema.column_name(self.moved.column));
        compiler.on_row(aliases, self.moved.column.table).value(&date)
    }

    pub(super) fn grouped(
        &self,
        compiler: &mut Compiler,
        mut rows: Rows,
        keys: Vec<String>,
        calls: Vec<String>,
    ) -> Result<Source> {
        let own = self.own_date(compiler, &rows.aliases)?;
        let day = self.moved.day.clone().unwrap_or_else(|| own.clone());
        rows.conditions.push(format!("{own} IS NOT NULL"));
        if let Some(reach) = self.standing.and_then(|standing| standing.reach) {
            let (own, calendar) = (format!("CAST({own} AS DATE)"), compiler.schema.calendar);
            let since = match reach {
                Reach::All => String::new(),
                Reach::Window(length, period) => {
                    format!(" AND {own} > {day} - {}", period.interval(length).unwrap_or_default())
                }
                Reach::ToDate(period) => {
                    format!(" AND {} = {}", period.of_date(&own, calendar)?, period.of_date(&day, calendar)?)
                }
            };
            rows.from += &format!(" JOIN {} ON {own} <= {day}{since}", self.all_days(compiler, &self.days)?);
        }
        rows.from.extend(self.lags.iter().map(|(join, _)| join.as_str()));
        if let (Some(shift), true) = (&self.moved.shift, self.is_daily) {
            // The 31st would otherwise be added to the last day of a shorter month.
            rows.conditions.push(format!("{day} + {shift} - {shift} = {day}"));
        }
        let lag = self.lags.as_ref().map(|(_, lag)| lag.clone());
        let all = keys.iter().chain(&lag).chain(self.standing.map(|_| &day)).cloned().collect_vec();
        let mut source = Source { sql: rows.sql(" ") + &group_by(&all, " "), keys, calls, lag };
        let Some(Standing { pick, reach }) = self.standing else { return Ok(source) };
        // Where no period is shown, a cumulative figure is the one that it has come to.
        let pick = if reach.is_some() && self.periods.is_empty() { Pick::Last } else { pick };
        let (extreme, taken) = match pick {
            Pick::First => ("min", "taken at the first"),
            Pick::Last => ("max", "taken at the last"),
            Pick::Average => ("", "averaged over each"),
        };
        let date = compiler.schema.column_name(self.moved.column);
        let (which, period) = (
            if reach.is_some() { "day" } else { &date },
            if self.periods.is_empty() { "" } else { " of a period" },
        );
        compiler
            .assumptions
            .push(format!("the figure is {taken} {which}{period}, and is not added up across dates"));
        if pick == Pick::Average {
            return Ok(source
                .regrouped(&source.select(None), &compiler.alias("dates"), |_, it| format!("avg({it})")));
        }
        // One snapshot serves all the groups, so that they add up to the whole.
        let shared =
            source.keys.iter().enumerate().filter(|(at, _)| reach.is_some() || self.periods.contains(at));
        let window = partition_by(shared.map(|(_, key)| key).chain(&source.lag));
        source.sql += &format!(" QUALIFY {day} = {extreme}({day}) OVER ({window})");
        Ok(source)
    }
}

fn require_movable(compiler: &Compiler, wanted: &Wanted, date: ColumnId, is_dated: bool) -> Result<()> {
    for filter in wanted.filters.iter().flat_map(|filter| filter.conjuncts()) {
        if let Filter::Defined(term) = filter
            && term.fragment(compiler.schema)?.columns().iter().all(|column| *column == date)
        {
            return Err(invalid(format!("the term `{}` cannot be moved in time", term.0), "name the dates"));
        }
    }
    is_dated.then_some(()).ok_or_else(|| {
        invalid("there is no period to set against an earlier one", "name a period, or group by one")
    })
}
