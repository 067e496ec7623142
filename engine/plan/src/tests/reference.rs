//! Each operator of time, and each that sets figures against others, beside a plain loop over the same seeded rows.
//!
//! The rows have nulls, months with no sales, ties, and two fact tables that share the kinds of product.

use std::collections::BTreeSet;

use chrono::{Datelike, Days, Months, NaiveDate};
use itertools::{Itertools, iproduct};
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quern_core::DataType::{Date, Integer};
use serde_json::{Value as Json, json};

use super::shop::{connect, plan, rows_on, table};
use crate::{ALL_OTHERS, Calendar, Definition, KnownLink, Period, Pick, Reach, Schema, compile};

const KINDS: i64 = 3;

#[derive(Clone, Copy, Debug)]
struct Row {
    kind: Option<i64>,
    day: Option<NaiveDate>,
    amount: Option<i64>,
}

struct Shop {
    connection: duckdb::Connection,
    sales: Vec<Row>,
    targets: Vec<Row>,
    /// Of each kind, from 0.
    parents: Vec<Option<i64>>,
}

/// Few days and small amounts, so that they repeat. Some are the ends of long months.
fn rows(least: usize) -> impl Strategy<Value = Vec<Row>> {
    let day = (0..16u32, prop::sample::select(vec![0, 14, 27, 30]))
        .prop_map(|(month, day)| date(2023, 1, 1) + Months::new(month * 3 / 2) + Days::new(day));
    let row = (weighted(0.85, 0..KINDS), weighted(0.9, day), weighted(0.85, -2..6i64));
    prop::collection::vec(row.prop_map(|(kind, day, amount)| Row { kind, day, amount }), least..30)
}

fn shops() -> impl Strategy<Value = (Vec<Row>, Vec<Row>, Vec<Option<i64>>)> {
    let dated = rows(6).prop_filter("no date", |rows| rows.iter().any(|row| row.day.is_some()));
    (dated, rows(1), prop::collection::vec(weighted(0.8, 0..KINDS), KINDS as usize))
}

fn date(year: i32, month: u32, day: u32) -> NaiveDate {
    NaiveDate::from_ymd_opt(year, month, day).unwrap()
}

fn month_of(day: NaiveDate) -> NaiveDate {
    day.with_day(1).unwrap()
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or("-".to_owned(), |value| value.to_string())
}

fn sum<'r>(rows: impl IntoIterator<Item = &'r Row>) -> Option<i64> {
    rows.into_iter().filter_map(|row| row.amount).sum1()
}

fn percent(change: i64, before: i64) -> Option<f64> {
    (before != 0).then(|| 100.0 * change as f64 / before.abs() as f64)
}

fn schema() -> Schema {
    let facts = |name| table(name, &[("id", Integer), ("kind", Integer), ("day", Date), ("amount", Integer)]);
    let metric =
        |name: &str, sql: &str| Definition { name: name.into(), sql: sql.into(), ..Definition::default() };
    let paid = |name| metric(name, "sum(sales.amount)");
    Schema {
        tables: vec![
            table("kinds", &[("id", Integer), ("parent", Integer)]),
            facts("sales"),
            facts("targets"),
        ],
        links: [0, 1, 2]
            .map(|from| KnownLink { from, to: 0, pairs: vec![(1, 0)], is_discovered: false })
            .into(),
        metrics: vec![
            paid("paid"),
            metric("goal", "sum(targets.amount)"),
            metric("attainment", "paid / goal"),
            Definition { over_time: Some(Pick::Last), ..paid("balance") },
            Definition { over_time: Some(Pick::Average), ..paid("mean balance") },
            Definition {
                over_time: Some(Pick::First),
                cumulative: Some(Reach::Window(40, Period::Day)),
                ..paid("recent")
            },
            Definition { cumulative: Some(Reach::ToDate(Period::Year)), ..paid("so far") },
        ],
        calendar: Calendar { week_starts: 6, fiscal_year_starts: Some(4) },
        ..Schema::default()
    }
}

fn by(period: &str) -> Json {
    json!({ "column": "sales.day", "period": period })
}

fn during(term: Json, period: &str) -> Json {
    json!({ "compare": { "term": term, "op": "eq", "values": [period] } })
}

impl Shop {
    fn new((sales, targets, parents): (Vec<Row>, Vec<Row>, Vec<Option<i64>>)) -> Self {
        let sql = |value: String| if value == "-" { "NULL".to_owned() } else { format!("'{value}'") };
        let facts = [("sales", &sales), ("targets", &targets)].map(|(name, rows)| {
            let mut rows = rows.iter().enumerate().map(|(id, row)| {
                format!("({id}, {})", [cell(row.kind), cell(row.day), cell(row.amount)].map(sql).join(", "))
            });
            format!(
                "CREATE TABLE {name} (id INT, kind INT, day DATE, amount INT); INSERT INTO {name} VALUES {};",
                rows.join(", ")
            )
        });
        let kinds = parents
            .iter()
            .enumerate()
            .map(|(id, parent)| format!("({id}, {})", sql(cell(*parent))))
            .join(", ");
        let script = format!(
            "CREATE SCHEMA shop; USE shop; CREATE TABLE kinds (id INT, parent INT); INSERT INTO kinds VALUES {kinds}; {}",
            facts.concat()
        );
        Self { connection: connect(&script), sales, targets, parents }
    }

    fn run(&self, mut json: Json) -> Vec<Vec<String>> {
        json.as_object_mut().unwrap().entry("from").or_insert("sales".into());
        rows_on(&self.connection, &compile(&plan(json), &schema()).unwrap())
    }

    /// In any order, and numbers to nine places.
    #[track_caller]
    fn assert(&self, json: Json, expected: impl IntoIterator<Item = Vec<String>>) {
        let rounded =
            |cell: String| cell.parse::<f64>().map_or(cell, |number| format!("{:.9}", number + 0.0));
        let plain = |rows: Vec<Vec<String>>| {
            rows.into_iter().map(|row| row.into_iter().map(rounded).join(" ")).sorted().collect_vec()
        };
        assert_eq!(plain(self.run(json.clone())), plain(expected.into_iter().collect()), "{json}");
    }

    fn days(&self) -> impl Iterator<Item = NaiveDate> + Clone {
        let (first, last) = self.sales.iter().filter_map(|row| row.day).minmax().into_option().unwrap();
        first.iter_days().take_while(move |day| *day <= last)
    }

    fn months(&self) -> Vec<NaiveDate> {
        self.days().map(month_of).dedup().collect()
    }

    fn sold(&self, fits: impl Fn(&Row, NaiveDate) -> bool) -> impl Iterator<Item = &Row> {
        self.sales.iter().filter(move |row| row.day.is_some_and(|day| fits(row, day)))
    }

    /// None, before the first month.
    fn of_month(&self, month: NaiveDate, kind: Option<Option<i64>>) -> Option<i64> {
        let rows = self.sold(|row, day| month_of(day) == month && kind.is_none_or(|kind| kind == row.kind));
        self.months().contains(&month).then(|| sum(rows).unwrap_or(0))
    }
}

proptest! {
    #![proptest_config(Config { cases: 16, rng_seed: RngSeed::Fixed(16), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn a_change_looks_back_past_the_filter_and_counts_empty_periods(shop in shops(), is_yearly: bool) {
        let (shop, (period, step)) = (Shop::new(shop), if is_yearly { ("year", 12) } else { ("month", 1) });
        let (day, step) = (json!({ "column": "sales.day" }), Months::new(step));
        let change = |shown| json!({ "change": { "of": { "metric": "paid" }, "against": { "previous": { "date": day, "period": period } }, "shown": shown } });
        let kinds: BTreeSet<_> = shop.sold(|_, day| day.year() == 2024 || (day + step).year() == 2024).map(|row| row.kind).collect();
        let months = shop.months().into_iter().filter(|month| month.year() == 2024);
        let expected = iproduct!(months, kinds.iter().copied()).map(|(month, kind)| {
            let (after, before) = (shop.of_month(month, Some(kind)).unwrap(), shop.of_month(month - step, Some(kind)));
            vec![month.to_string(), cell(kind), cell(before.map(|it| after - it)), cell(before.and_then(|it| percent(after - it, it)))]
        });
        let select = json!([by("month"), { "column": "kind" }, change("difference"), change("percentage")]);
        shop.assert(json!({ "select": select, "filters": [during(day.clone(), "2024")] }), expected);

        let [before, after] = [2023, 2024].map(|year| sum(shop.sold(|_, day| day.year() == year)).unwrap_or(0));
        let side = |year| json!({ "metric": "paid", "filters": [during(day.clone(), year)] });
        let between = json!({ "change": { "of": side("2024"), "against": { "figure": side("2023") }, "shown": "percentage" } });
        shop.assert(json!({ "select": [between] }), [vec![cell(percent(after - before, before))]]);
    }

    #[test]
    fn running_totals_and_moving_averages_count_empty_periods(shop in shops(), length in 1..5u32) {
        let (shop, day) = (Shop::new(shop), json!({ "column": "sales.day" }));
        let running = |within: Json| json!({ "running_total": { "of": { "metric": "paid" }, "date": day, "within": within } });
        let moving = json!({ "moving_average": { "of": { "metric": "paid" }, "date": day, "period": "month", "length": length } });
        let start = date(2023, 7, 1);
        let expected = shop.months().into_iter().filter(|month| *month >= start).map(|month| {
            let since = |first| sum(shop.sold(|_, day| first <= day && month_of(day) <= month)).unwrap_or(0).to_string();
            let window = (0..length).filter_map(|lag| shop.of_month(month - Months::new(lag), None)).collect_vec();
            let mean = window.iter().sum::<i64>() as f64 / window.len() as f64;
            vec![month.to_string(), since(start), since(start.max(date(month.year(), 1, 1))), mean.to_string()]
        });
        let filters = json!([{ "compare": { "term": day, "op": "ge", "values": ["2023-07"] } }]);
        shop.assert(json!({ "select": [by("month"), running(Json::Null), running("year".into()), moving], "filters": filters }), expected);
    }

    #[test]
    fn each_fact_table_has_its_own_grain_and_date(shop in shops()) {
        let shop = Shop::new(shop);
        let own = json!({ "own_date": ["sales.day", "targets.day"] });
        let is_in_year = |row: &&Row| row.day.is_some_and(|day| (date(2023, 4, 1)..date(2024, 4, 1)).contains(&day));
        let key = |row: &Row| (row.kind, row.day.map(month_of));
        let keys: BTreeSet<_> = shop.sales.iter().chain(&shop.targets).filter(is_in_year).map(key).collect();
        let expected = keys.into_iter().map(|own| {
            let [paid, goal] = [&shop.sales, &shop.targets].map(|rows| sum(rows.iter().filter(|row| key(row) == own)));
            let ratio = paid.zip(goal.filter(|goal| *goal != 0)).map(|(paid, goal)| paid as f64 / goal as f64);
            vec![cell(own.0), cell(own.1), cell(paid), cell(goal), cell(ratio)]
        });
        let month = json!({ "own_date": own["own_date"], "period": "month" });
        let select = json!([{ "column": "kinds.id" }, month, { "metric": "paid" }, { "metric": "goal" }, { "metric": "attainment" }]);
        shop.assert(json!({ "select": select, "filters": [during(own, "FY2024")] }), expected);

        let of_one = json!({ "from": "sales", "select": [{ "metric": "attainment" }], "filters": [during(json!({ "column": "sales.day" }), "2024")] });
        prop_assert!(compile(&plan(of_one), &schema()).is_err());
    }

    #[test]
    fn a_balance_is_never_added_across_dates(shop in shops()) {
        let shop = Shop::new(shop);
        let years = shop.sales.iter().filter_map(|row| row.day).into_group_map_by(|day| day.year());
        let expected = years.iter().flat_map(|(year, days)| {
            let last = shop.sold(|_, day| Some(&day) == days.iter().max()).into_group_map_by(|row| row.kind);
            last.into_iter().map(|(kind, rows)| vec![year.to_string(), cell(kind), cell(sum(rows))]).collect_vec()
        });
        shop.assert(json!({ "select": [by("year"), { "column": "kind" }, { "metric": "balance" }] }), expected);

        let daily = shop.days().filter_map(|own| sum(shop.sold(|_, day| day == own))).collect_vec();
        let mean = (!daily.is_empty()).then(|| daily.iter().sum::<i64>() as f64 / daily.len() as f64);
        shop.assert(json!({ "select": [{ "metric": "mean balance" }] }), [vec![cell(mean)]]);
    }

    #[test]
    fn a_cumulative_metric_has_a_value_on_each_day_that_has_rows_in_reach(shop in shops()) {
        let shop = Shop::new(shop);
        let values = |reaches: fn(NaiveDate, NaiveDate) -> bool| {
            let of_day = |own| Some((own, shop.sold(|_, day| day <= own && reaches(day, own)).collect_vec())).filter(|it| !it.1.is_empty());
            shop.days().filter_map(of_day).map(|(day, rows)| vec![month_of(day).to_string(), cell(sum(rows))]).collect_vec()
        };
        let recent = values(|day, own| (own - day).num_days() < 40).into_iter().unique_by(|row| row[0].clone());
        shop.assert(json!({ "select": [by("month"), { "metric": "recent" }] }), recent);
        let so_far = values(|day, own| day.year() == own.year()).into_iter().rev().unique_by(|row| row[0].clone());
        shop.assert(json!({ "select": [by("month"), { "metric": "so far" }] }), so_far);
    }

    #[test]
    fn places_percentiles_and_own_groups_mind_ties_and_nulls(shop in shops(), percent in 0..=100u8) {
        let (shop, amount) = (Shop::new(shop), json!({ "column": "amount" }));
        let ids = |fits: &dyn Fn(&Row) -> bool| shop.sales.iter().positions(fits).map(|id| vec![id.to_string()]).collect_vec();
        let amounts = shop.sales.iter().filter_map(|row| row.amount).sorted().collect_vec();
        let second = amounts.iter().rev().dedup().nth(1).copied();
        let ranked = json!({ "select": [{ "column": "id" }], "order_by": [{ "term": amount, "descending": true }], "limit": 2, "at_place": true });
        shop.assert(ranked, ids(&|row| row.amount.is_some() && row.amount == second));

        let between = amounts.len().checked_sub(1).map(|last| {
            let at = last as f64 * f64::from(percent) / 100.0;
            let (low, high) = (amounts[at.floor() as usize] as f64, amounts[at.ceil() as usize] as f64);
            low + (high - low) * at.fract()
        });
        shop.assert(json!({ "select": [{ "percentile": { "of": amount, "percent": percent } }] }), [vec![cell(between)]]);

        let is_above = |row: &Row| {
            let own = shop.sales.iter().filter(|it| it.kind.is_some() && it.kind == row.kind).filter_map(|it| it.amount).collect_vec();
            row.amount.is_some_and(|amount| amount * own.len() as i64 > own.iter().sum())
        };
        let average = json!({ "from": "sales", "select": [{ "column": "amount", "aggregate": "avg" }] });
        let versus = json!({ "versus": { "term": amount, "op": "gt", "plan": average, "within": [{ "column": "kind" }] } });
        shop.assert(json!({ "select": [{ "column": "id" }], "filters": [versus] }), ids(&is_above));
    }

    #[test]
    fn calendars_durations_verdicts_and_hierarchies(shop in shops()) {
        let (shop, day) = (Shop::new(shop), json!({ "column": "sales.day" }));
        let expected = shop.sales.iter().map(|row| {
            let sunday = row.day.map(|day| day - Days::new(day.weekday().num_days_from_sunday().into()));
            let fiscal = row.day.map(|day| date(day.year() - i32::from(day.month() < 4), 4, 1));
            vec![cell(sunday), cell(fiscal), cell(row.day.zip(fiscal).map(|(day, first)| (day - first).num_days()))]
        });
        let elapsed = json!({ "elapsed": { "from": by("fiscal_year"), "to": day, "counted_in": "days" } });
        shop.assert(json!({ "select": [by("week"), by("fiscal_year"), elapsed] }), expected);

        let is_low = sum(shop.sold(|_, day| month_of(day) == date(2023, 4, 1))).unwrap_or(0) < 2;
        let whether = json!({ "whether": { "compare": { "term": { "metric": "paid" }, "op": "lt", "values": [2] } } });
        shop.assert(json!({ "select": [whether], "filters": [during(day, "2023-04")] }), [vec![is_low.to_string()]]);

        let ancestors = |kind: usize| std::iter::successors(shop.parents[kind], |it| shop.parents[*it as usize]).take(KINDS as usize);
        let below = (0..KINDS as usize).filter(|kind| ancestors(*kind).contains(&0)).map(|kind| vec![kind.to_string()]);
        let top = json!({ "compare": { "term": { "column": "id" }, "op": "eq", "values": [0] } });
        shop.assert(json!({ "from": "kinds", "select": [{ "column": "id" }], "filters": [{ "below": { "parent": "parent", "filters": [top] } }] }), below);
    }

    #[test]
    fn each_dimension_of_a_breakdown_adds_up_to_the_change(shop in shops()) {
        let (shop, day) = (Shop::new(shop), json!({ "column": "sales.day" }));
        let change = json!({ "change": { "of": { "metric": "paid" }, "against": { "previous": { "date": day, "period": "year" } } } });
        let dimensions = json!([[{ "column": "kind" }], [{ "column": "amount" }]]);
        let rows = shop.run(json!({ "select": [change], "filters": [during(day, "2024")], "explained_by": dimensions }));
        let of = |year, fits: &dyn Fn(&Row) -> bool| sum(shop.sold(|row, day| day.year() == year && fits(row))).unwrap_or(0);
        let by_dimension = rows.iter().into_group_map_by(|row| &row[0]);
        prop_assert_eq!(by_dimension.len(), 2);
        for (dimension, rows) in by_dimension {
            let value = |row: &Row| if dimension == "kind" { row.kind } else { row.amount }.map_or("(none)".to_owned(), |it| it.to_string());
            let named = rows.iter().map(|row| &row[1]).filter(|value| *value != ALL_OTHERS).collect_vec();
            for row in &rows {
                let fits = |sale: &Row| if row[1] == ALL_OTHERS { !named.contains(&&value(sale)) } else { value(sale) == row[1] };
                let (before, after) = (of(2023, &fits), of(2024, &fits));
                prop_assert_eq!(&row[2..], [before, after, after - before].map(|it| it.to_string()));
            }
            let total: i64 = rows.iter().map(|row| row[4].parse::<i64>().unwrap()).sum();
            prop_assert_eq!(total, of(2024, &|_| true) - of(2023, &|_| true));
        }
    }
}
