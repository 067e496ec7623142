//! A small lending library, and the planner's reading of a question about it.

use std::sync::Arc;

use chrono::NaiveDate;
use quern_core::DataType::{self, Date, Double, Integer, Text};
use quern_core::TableRef;
use quern_plan::{Definition, KnownColumn, KnownLink, KnownTable, Schema, Values};

use crate::{Ground, Interpretation, Languages, Turn, Weights, understand};

fn table(name: &str, columns: &[(&str, DataType, &[&str])]) -> KnownTable {
    let column = |(name, data_type, values): &(&str, DataType, &[&str])| KnownColumn {
        values: vec![Arc::new(Values::new(values.iter().map(|value| (*value).to_owned())))],
        ..KnownColumn::new(*name, data_type.clone())
    };
    KnownTable {
        key: vec![0],
        ..KnownTable::new(TableRef::new("db", name), columns.iter().map(column).collect())
    }
}

pub(crate) fn schema() -> Schema {
    let mut tables = vec![
        table(
            "authors",
            &[
                ("author_id", Integer, &[]),
                ("name", Text, &["Ada Finch", "Örs Bán"]),
                ("country", Text, &["Canada", "Hungary"]),
            ],
        ),
        table(
            "books",
            &[
                ("id", Integer, &[]),
                ("author_id", Integer, &[]),
                ("title", Text, &["The Most", "Salt and Stone"]),
                ("genre", Text, &["poetry", "crime"]),
                ("numPages", Integer, &[]),
                ("price", Double, &[]),
                ("weight", Double, &[]),
            ],
        ),
        table(
            "members",
            &[
                ("id", Integer, &[]),
                ("Fname", Text, &["Ivy"]),
                ("Lname", Text, &["O'Hara"]),
                ("age", Integer, &[]),
                ("is_active", Text, &["Y", "N"]),
            ],
        ),
        table(
            "loans",
            &[
                ("id", Integer, &[]),
                ("book_id", Integer, &[]),
                ("member_id", Integer, &[]),
                ("loan_date", Date, &[]),
                ("amount", Double, &[]),
            ],
        ),
        table(
            "branches",
            &[
                ("id", Integer, &[]),
                ("name", Text, &["Dockside"]),
                ("country", Text, &[]),
                ("steward", Integer, &[]),
                ("ranking", Integer, &[]),
                ("total_budget", Double, &[]),
                ("age", Integer, &[]),
                ("subsidy", Double, &[]),
                ("rent_2023", Double, &[]),
                ("rent_2024", Double, &[]),
                ("shelving_kg_m", Double, &[]),
            ],
        ),
        table("holidays", &[("id", Integer, &[]), ("occasion", Text, &["Midsummer"])]),
        table(
            "vans",
            &[
                ("id", Integer, &[]),
                ("plate", Text, &[]),
                ("van_type", Text, &[]),
                ("engine_type", Text, &[]),
            ],
        ),
        table(
            "delivery_runs",
            &[
                ("id", Integer, &[]),
                ("van_id", Integer, &[]),
                ("dr_type", Text, &["urgent"]),
                ("finished_on", Date, &[]),
                ("crates", Integer, &[]),
                ("total_tolls", Double, &[]),
                ("run_total", Double, &[]),
            ],
        ),
    ];
    tables.push(table(
        "stall_hires",
        &[
            ("id", Integer, &[]),
            ("booked_on", Date, &[]),
            ("vacated_on", Date, &[]),
            ("hire_fee", Double, &[]),
            ("spare_stock", Integer, &[]),
        ],
    ));
    tables.push(table(
        "clerks",
        &[("id", Integer, &[]), ("name", Text, &["Una Reed"]), ("reports_to", Integer, &[])],
    ));
    tables[1].columns[6].unit = Some("g".to_owned());
    let link = |from, column, to| KnownLink { from, to, pairs: vec![(column, 0)], is_discovered: false };
    Schema {
        tables,
        links: vec![link(1, 1, 0), link(3, 1, 1), link(3, 2, 2), link(4, 3, 2), link(7, 1, 6), link(9, 2, 9)],
        metrics: vec![Definition {
            name: "takings".to_owned(),
            sql: "sum(stall_hires.hire_fee)".to_owned(),
            ..Definition::default()
        }],
        converter: Some(Arc::new(|from, to| (from == "g" && to == "kg").then_some((0.001, 0.0)))),
        ..Schema::default()
    }
    .with_roles()
}

pub(crate) fn read(question: &str, previous: Option<&Turn>, schema: &Schema) -> Interpretation {
    let today = NaiveDate::from_ymd_opt(2025, 3, 15).unwrap();
    understand(
        question,
        previous,
        Ground { schema, languages: &Languages::builtin(), weights: &Weights::builtin(), today },
    )
}
