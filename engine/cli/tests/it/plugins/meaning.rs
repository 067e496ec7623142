//! The SQL that built-ins write gives what it stands for, on the real engines.

use duckdb::arrow::array::StringArray;
use quern_config::PluginUse;
use quern_core::names::quote_text;
use quern_host::{Dialect, Plugins};
use quern_testkit::ScratchPostgres;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::json;

const TABLE: &str = include_str!("habits/table.sql");

/// The expressions of a file, one a line.
fn habits(file: &str) -> impl Iterator<Item = String> {
    let expressions = file.lines().filter(|line| !line.is_empty() && !line.starts_with("--"));
    expressions.map(|expression| format!("SELECT CAST(({expression}) AS TEXT) AS v FROM t ORDER BY id"))
}

fn duckdb_with_table() -> duckdb::Connection {
    let duckdb = duckdb::Connection::open_in_memory().unwrap();
    duckdb.execute_batch(TABLE).unwrap();
    duckdb
}

fn on_duckdb(duckdb: &duckdb::Connection, sql: &str, from: Dialect) -> Vec<Option<String>> {
    let sql =
        Plugins::builtin().rewrite(sql, from, Dialect::DuckDb).unwrap().map_or(sql.to_owned(), |it| it.sql);
    let rows = duckdb.prepare(&sql).and_then(|mut it| it.query_map([], |row| row.get(0))?.collect());
    rows.unwrap_or_else(|error| panic!("{sql}: {error}"))
}

fn as_array(values: &[Option<String>]) -> String {
    let each: Vec<String> =
        values.iter().map(|value| value.as_deref().map_or("NULL".to_owned(), quote_text)).collect();
    format!("ARRAY[{}]::TEXT[]", each.join(", "))
}

#[test]
fn rewritten_sqlite_gives_what_sqlite_gives() {
    let (duckdb, sqlite) = (duckdb_with_table(), rusqlite::Connection::open_in_memory().unwrap());
    sqlite.execute_batch(TABLE).unwrap();
    let on_sqlite = |sql: &str| -> Vec<Option<String>> {
        sqlite.prepare(sql).and_then(|mut it| it.query_map([], |row| row.get(0))?.collect()).unwrap()
    };
    let (foreign, false_friends) = include_str!("habits/sqlite.sql").split_once("-- False friends").unwrap();
    for (file, from) in
        [(foreign, Dialect::Any), (foreign, Dialect::Sqlite), (false_friends, Dialect::Sqlite)]
    {
        habits(file).for_each(|sql| assert_eq!(on_duckdb(&duckdb, &sql, from), on_sqlite(&sql), "{sql}"));
    }
}

#[test]
fn rewritten_postgres_gives_what_postgres_gives() {
    let (duckdb, postgres) = (duckdb_with_table(), ScratchPostgres::with(TABLE));
    let (foreign, false_friends) =
        include_str!("habits/postgres.sql").split_once("-- False friends").unwrap();
    for (file, from) in
        [(foreign, Dialect::Any), (foreign, Dialect::Postgres), (false_friends, Dialect::Postgres)]
    {
        for sql in habits(file) {
            let got = as_array(&on_duckdb(&duckdb, &sql, from));
            assert_eq!(
                postgres.count(&format!("SELECT count(*) WHERE ARRAY({sql}) = {got}")),
                1,
                "{sql} gave {got}"
            );
        }
    }
}

/// Each line is an expression, ` => ` and its value, worked out from MySQL's rules.
#[test]
fn rewritten_mysql_follows_its_rules() {
    let duckdb = duckdb_with_table();
    for (expression, value) in
        include_str!("habits/mysql.txt").lines().map(|line| line.split_once(" => ").unwrap())
    {
        let got = on_duckdb(&duckdb, &format!("SELECT CAST(({expression}) AS CHAR)"), Dialect::MySql);
        assert_eq!(got[0].as_deref().unwrap_or("NULL"), value, "{expression}");
    }
}

#[test]
fn a_normalisers_sql_form_agrees_with_it_on_any_key() {
    let uuid = "ab0e8400-e29b-41d4-a716-446655440000";
    let pieces = [
        "shop", "S", "é", "×", "字", "😀", "0", "00", "7", "_", "-", ".", ":", "#", "/", " ", "\u{A0}", "\n",
        "'", "\\", uuid,
    ];
    let mut random = StdRng::seed_from_u64(3);
    let mut key =
        |_| (0..random.random_range(0..6)).map(|_| *pieces.choose(&mut random).unwrap()).collect::<String>();
    let keys = StringArray::from_iter_values((0..3000).map(&mut key));
    let (plugins, duckdb, postgres) = (Plugins::builtin(), duckdb_with_table(), ScratchPostgres::with(""));
    for using in [
        json!("strip-prefix"),
        json!("trim"),
        json!("unpad"),
        json!({ "plugin": "strip-prefix", "options": { "prefixes": ["S", "Sé"] } }),
    ] {
        let using: PluginUse = serde_json::from_value(using).unwrap();
        let canonical = plugins.normalize(std::slice::from_ref(&using), &keys).unwrap();
        let [given, wanted] = [&keys, &canonical]
            .map(|it| as_array(&it.iter().map(|key| key.map(str::to_owned)).collect::<Vec<_>>()));
        let differing = |dialect| {
            let form = plugins.sql_form(&using, dialect, "given").unwrap().unwrap();
            format!(
                "SELECT count(*) FROM (SELECT unnest({given}) AS given, unnest({wanted}) AS wanted) AS pairs WHERE {form} IS DISTINCT FROM wanted"
            )
        };
        assert_eq!(
            duckdb.query_row(&differing(Dialect::DuckDb), [], |row| row.get::<_, i64>(0)).unwrap(),
            0,
            "{using:?}"
        );
        assert_eq!(postgres.count(&differing(Dialect::Postgres)), 0, "{using:?}");
    }
}
