//! Whatever is pushed down, and wherever the tables lie, a query gives what one DuckDB gives.

mod queries;
mod tables;

use std::collections::BTreeMap;

use itertools::Itertools;
use quern_core::{Request, StepKind};
use quern_query::Query;
use quern_sources::{json_rows, parse_duckdb_type};
use rand::prelude::*;
use serde_json::Value as Json;

use self::queries::Generator;
use self::tables::{STORES, World, plain};

const QUERIES_FOR_EACH_WORLD: u64 = 50;
const MOST_REPORTED: usize = 20;

pub(crate) fn count_from(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |count| count.parse().unwrap())
}

#[test]
fn pushdown_changes_no_result() {
    let first_seed = count_from("QUERN_TEST_SEED", 0);
    let worlds = count_from("QUERN_TEST_QUERIES", 100).div_ceil(QUERIES_FOR_EACH_WORLD);
    let (mut faults, mut seen) = (Vec::new(), BTreeMap::new());
    for seed in first_seed..first_seed + worlds {
        let mut random = StdRng::seed_from_u64(seed);
        let world = World::new(&mut random);
        for _ in 0..QUERIES_FOR_EACH_WORLD {
            let (template, is_ordered) = Generator::query(&mut random, &world);
            let sql = template.replace(['@', '«', '»'], "");
            faults.extend(
                compare(&template, &sql, is_ordered, &world, &mut seen)
                    .err()
                    .map(|fault| format!("seed {seed}: {sql}\n  {fault}"))
                    .inspect(|fault| println!("{fault}")),
            );
        }
        println!("after seed {seed}: {} differences, {seen:?}", faults.len());
        if faults.len() >= MOST_REPORTED {
            break;
        }
    }

    assert_eq!(faults.len(), 0);
    for piece in [
        "filtered",
        "grouped",
        "limited",
        "with rows",
        "with an enum",
        "with a zone",
        "with strays",
        "with merged keys",
    ] {
        assert!(seen.contains_key(piece), "no query was {piece}");
    }
}

fn compare(
    template: &str,
    sql: &str,
    is_ordered: bool,
    world: &World,
    seen: &mut BTreeMap<&str, u64>,
) -> Result<(), String> {
    let comparable = |rows: &[Vec<Json>]| {
        let rows = rows.iter().map(|row| row.iter().map(canonical).join(" | "));
        if is_ordered { rows.collect_vec() } else { rows.sorted().collect() }
    };
    let unplaced = STORES.iter().fold(plain(template), |sql, store| sql.replace(&format!("@{store}."), ""));
    let unplaced = unplaced.replace('«', "TRY_CAST(").replace('»', " AS BIGINT)");
    let expected = comparable(&in_one_duckdb(&unplaced, world));
    let mut count = |what, happened: bool| *seen.entry(what).or_default() += u64::from(happened);
    count("queries", true);
    count("with rows", !expected.is_empty());
    for pushdown in [true, false] {
        let request = Request::local();
        // The checks take most of the time, and touch the result only through a limit and the keys they list.
        let checks = pushdown && sql.len().is_multiple_of(4);
        let query = Query { pushdown, checks, ..Query::new(sql) };
        let output =
            world.quern.run_as(query, &request).map_err(|error| format!("pushdown {pushdown}: {error:?}"))?;
        let (rows, steps) = (comparable(&output.rows), request.tracer.steps());
        let checking = steps.iter().position(|step| step.kind == StepKind::Check).unwrap_or(steps.len());
        let native = steps[..checking]
            .iter()
            .filter(|step| step.kind == StepKind::NativeQuery)
            .map(|step| &step.detail["query"])
            .join("\n    ");
        if rows != expected {
            let at = rows.iter().zip(&expected).take_while(|(a, b)| a == b).count();
            let sizes = format!("{} rows for {}", rows.len(), expected.len());
            return Err(format!(
                "pushdown {pushdown}: {sizes}; {:?} for {:?}\n    {native}",
                rows.get(at),
                expected.get(at)
            ));
        } else if steps.iter().any(|step| step.summary.contains("could not be split")) {
            return Err("splitting broke the statement".to_owned());
        } else if let Some(check) =
            output.checks.iter().find(|check| check.detail.contains("could not be checked"))
        {
            return Err(check.detail.clone());
        }
        let assumes = |text: &str| pushdown && output.assumptions.iter().any(|it| it.contains(text));
        count("with an enum", pushdown && sql.contains("'g_"));
        count("with a zone", world.zone != "UTC" && assumes("days begin"));
        count("with strays", template.contains('«') && assumes("mixed"));
        count("with merged keys", world.has_spellings && assumes("count as one"));
        for (piece, marks) in [
            ("filtered", ["WHERE", "$match"]),
            ("grouped", ["count(", "$sum"]),
            ("limited", ["ORDER BY", "$sort"]),
            ("joined", ["JOIN", "$lookup"]),
        ] {
            count(piece, pushdown && marks.iter().any(|mark| native.contains(mark)));
        }
    }
    seen.retain(|_, count| *count > 0);
    Ok(())
}

fn in_one_duckdb(sql: &str, world: &World) -> Vec<Vec<Json>> {
    let mut statement = world.plain.prepare(sql).expect(sql);
    let batches = statement.query_arrow([]).expect(sql);
    batches.flat_map(|batch| json_rows(&batch, &[parse_duckdb_type("VARCHAR")]).unwrap()).collect()
}

/// The stores differ in what they call a decimal or a time, so only the values are compared.
fn canonical(cell: &Json) -> String {
    let Some(text) = cell.as_str().map(plain).or_else(|| cell.as_f64().map(|number| number.to_string()))
    else {
        return cell.to_string();
    };
    match text.parse::<f64>() {
        Ok(number) => (number + 0.0).to_string(),
        Err(_) if text.starts_with("2024-") => text.replace('T', " ").trim_end_matches('Z').to_owned(),
        Err(_) => format!("{text:?}"),
    }
}
