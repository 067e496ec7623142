//! Which of a plan's periods the data covers only in part.

use chrono::{Days, NaiveDate};
use itertools::Itertools;
use quern_core::DataType;
use quern_core::wording::as_text;

use crate::calendar::{self, Period};
use crate::compile::compile;
use crate::error::Result;
use crate::schema::{ColumnId, Schema};
use crate::tree::Plan;
use crate::tree::operator::Lookup;
use crate::tree::operators::{Aggregate, Baseline, Compare, Expr, Filter, Op};
use crate::values::ValueKind;

/// From a first day to a last one.
type Stretch = (NaiveDate, NaiveDate);

/// The periods that a plan takes of one date.
pub struct Coverage<'a> {
    schema: &'a Schema,
    date: ColumnId,
    /// What its filters allow, and the earlier stretches that it sets those against.
    asked: Vec<Stretch>,
    shown: Option<Period>,
}

impl<'a> Coverage<'a> {
    /// One for each date by which the plan's sums and counts are grouped or filtered.
    pub fn of(plan: &Plan, schema: &'a Schema) -> Vec<Self> {
        let Ok(anchor) = schema.find_table(&plan.from) else { return Vec::new() };
        let lookup = Lookup::new(schema, anchor);
        let measures = plan.terms().chain(plan.tested()).filter(|term| term.is_measure()).collect_vec();
        let all = measures.iter().flat_map(|term| with_operands(term)).collect_vec();
        let own = all.iter().map(|term| term.filters()).filter(|filters| !filters.is_empty());
        let filters = [&plan.filters[..]].into_iter().chain(own).collect_vec();
        let keys = plan.select.iter().chain(&plan.group_by).filter(|term| !term.is_measure()).collect_vec();
        let earlier = all.iter().find_map(|term| match term {
            Expr::Change(change) if let Baseline::Previous { period, .. } = change.against => Some(period),
            _ => None,
        });
        let facts =
            measures.iter().filter(|term| !schema.is_standing(term)).flat_map(|term| lookup.facts(term));
        let each = facts.unique().flat_map(|fact| {
            let lookup = Lookup { fact: Some(fact), ..lookup };
            let tested = filters.iter().copied().flatten().flat_map(Filter::terms);
            let dates = tested.chain(keys.iter().copied()).filter_map(|term| lookup.column(term));
            let of_date = |date| {
                let mut asked =
                    filters.iter().filter_map(|filters| allowed(filters, date, lookup)).collect_vec();
                let back = |(first, last): &Stretch| {
                    let back = |day| calendar::step_back(day, earlier?, 1);
                    back(*first).zip(last.succ_opt().and_then(back).and_then(|it| it.pred_opt()))
                };
                asked.extend(asked.first().and_then(back));
                let periods =
                    keys.iter().filter(|key| lookup.column(key) == Some(date)).filter_map(|it| it.period());
                let shown =
                    periods.filter(|period| period.days().is_some()).min_by_key(|period| period.days());
                Self { schema, date, asked, shown }
            };
            dates.filter(|id| schema.column(*id).kind() == ValueKind::Date).map(of_date).collect_vec()
        });
        each.filter(|it| it.shown.is_some() || !it.asked.is_empty()).unique_by(|it| it.date).collect()
    }

    /// Gives the first date, the last one, and how many there are.
    pub fn sql(&self) -> Result<String> {
        let date = Expr::of_column(self.schema.column_name(self.date));
        // Moments hardly repeat, and a store can count them without sending them.
        let is_moment =
            matches!(self.schema.column(self.date).data_type, DataType::Timestamp | DataType::TimestampTz);
        let count = if is_moment { Aggregate::Count } else { Aggregate::CountDistinct };
        let select =
            [Aggregate::Min, Aggregate::Max, count].map(|function| date.clone().aggregated(function)).into();
        let plan = Plan { from: self.schema.table_name(self.date.table), select, ..Plan::default() };
        Ok(compile(&plan, self.schema)?.asked_sql)
    }

    /// From what [`Self::sql`] gave. A gap at either end that is usual between two dates does not count.
    pub fn remarks(&self, first: NaiveDate, last: NaiveDate, count: u64) -> Vec<String> {
        let usual = (last - first).num_days() / i64::try_from(count.max(2) - 1).unwrap_or(1);
        let (slack, name) =
            ((usual * 3 / 2).max(2), format!("the data in {}", self.schema.table_name(self.date.table)));
        let unbounded = [(NaiveDate::MIN, NaiveDate::MAX)];
        let mut remarks = Vec::new();
        for (place, &(from, to)) in
            if self.asked.is_empty() { &unbounded[..] } else { &self.asked }.iter().enumerate()
        {
            let around = |day| match self.shown {
                Some(period) => self.schema.calendar.days_around(day, period),
                None => Some((from, to)).filter(|_| from > NaiveDate::MIN && to < NaiveDate::MAX),
            };
            let incomplete = |(start, end): Stretch, why: String| {
                format!("The period from {start} to {end} is incomplete: {why}")
            };
            if let Some(period) = around(from.max(first)).filter(|_| first <= to && from <= last) {
                if from <= first && (first - period.0.max(from)).num_days() > slack {
                    remarks.push(incomplete(period, format!("{name} begins on {first}")));
                } else if period.0 < from && place == 0 {
                    remarks.push(incomplete(period, format!("the question begins on {from}")));
                }
            }
            if let Some(period) = around(to.min(last)).filter(|_| first <= to && from <= last) {
                if last <= to && (period.1.min(to) - last).num_days() > slack {
                    remarks.push(incomplete(period, format!("{name} ends on {last}")));
                } else if period.1 > to && place == 0 {
                    remarks.push(incomplete(period, format!("the question ends on {to}")));
                }
            }
            if self.asked.len() > 1 && self.shown.is_none() && (to < first || last < from) {
                remarks.push(incomplete((from, to), format!("{name} only runs from {first} to {last}")));
            }
        }
        remarks.into_iter().unique().collect()
    }
}

fn with_operands(term: &Expr) -> Vec<&Expr> {
    [term].into_iter().chain(term.operands().into_iter().flat_map(with_operands)).collect()
}

/// None, where no filter bounds the date.
fn allowed(filters: &[Filter], date: ColumnId, lookup: Lookup) -> Option<Stretch> {
    let of_filter = |filter: &Filter| {
        let Filter::Compare(Compare { term, op, values }) = filter else { return None };
        let periods = values.iter().filter_map(|value| lookup.schema.calendar.bounds(&as_text(value)));
        let (first, after) = periods.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)))?;
        let before = |day: NaiveDate| day.checked_sub_days(Days::new(1));
        Some(match op {
            _ if lookup.column(term) != Some(date) => return None,
            Op::Eq | Op::Between => (first, before(after)?),
            Op::Ge => (first, NaiveDate::MAX),
            Op::Gt => (after, NaiveDate::MAX),
            Op::Le => (NaiveDate::MIN, before(after)?),
            Op::Lt => (NaiveDate::MIN, before(first)?),
            _ => return None,
        })
    };
    let each = filters.iter().flat_map(Filter::conjuncts).filter_map(of_filter);
    each.reduce(|one, other| (one.0.max(other.0), one.1.min(other.1)))
}
