use std::path::Path;

use futures::StreamExt;
use quern_core::{ErrorCode, Request, Value};
use quern_sources::{
    Aggregate, Arithmetic, Author, Comparison, Computed, Filter, Join, NativeQuery, Scan, Sort, Support,
    is_schema_change,
};
use quern_testkit::ScratchPostgres;
use serde_json::{Value as Json, json};

use crate::store::{Store, eventually, only, rows_of};

const SETUP: &str = "CREATE EXTENSION postgis; CREATE EXTENSION citext; CREATE TYPE mood AS ENUM ('sad', 'glad');
    CREATE TYPE pair AS (a int, b text); CREATE DOMAIN price AS numeric(6, 2); CREATE DOMAIN prices AS price[];";

/// A type, a literal of it, its type in Quern, and its JSON.
fn cases() -> Vec<(&'static str, &'static str, &'static str, Json)> {
    let uuid = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
    vec![
        ("smallint", "-7", "BIGINT", json!(-7)),
        ("bigint", "9007199254740993", "BIGINT", json!("9007199254740993")),
        ("oid", "4000000000", "BIGINT", json!(4_000_000_000_u32)),
        ("real", "0.1", "DOUBLE", json!(0.1)),
        ("float8", "-Infinity", "DOUBLE", json!("-Infinity")),
        (
            "numeric",
            "-12345678901234567890.000000000000000001",
            "DECIMAL(38,18)",
            json!("-12345678901234567890.000000000000000001"),
        ),
        ("numeric", "NaN", "VARCHAR", json!("NaN")),
        ("numeric", "1e40", "VARCHAR", json!(format!("1{}", "0".repeat(40)))),
        ("numeric(5, 2)", "0.05", "DECIMAL(5,2)", json!("0.05")),
        ("numeric(5, -2)", "1200", "DECIMAL(38,0)", json!("1200")),
        ("money", "12.5", "DECIMAL(38,2)", json!("12.50")),
        ("price", "3.1", "DECIMAL(6,2)", json!("3.10")),
        ("boolean", "t", "BOOLEAN", json!(true)),
        ("char(5)", "ab", "VARCHAR", json!("ab")),
        ("citext", "Žluť", "VARCHAR", json!("Žluť")),
        ("mood", "glad", "VARCHAR", json!("glad")),
        ("bytea", "\\x00ff", "BLOB", json!("AP8=")),
        ("uuid", uuid, "UUID", json!(uuid)),
        ("date", "1999-12-31", "DATE", json!("1999-12-31")),
        ("date", "-infinity", "DATE", json!("-infinity")),
        ("time(3)", "24:00", "TIME", json!("24:00:00")),
        ("timetz", "10:00+02", "VARCHAR", json!("10:00:00+02")),
        ("timestamp", "2020-01-02 03:04:05.000006", "TIMESTAMP", json!("2020-01-02T03:04:05.000006")),
        ("timestamp(0)", "infinity", "TIMESTAMP", json!("infinity")),
        ("timestamptz", "2020-01-02 03:00+02", "TIMESTAMPTZ", json!("2020-01-02T01:00:00Z")),
        ("interval", "1 year 2 days 3.5 seconds", "INTERVAL", json!("P1Y2DT3.5S")),
        ("interval", "infinity", "VARCHAR", json!("infinity")),
        ("json", "[1, 9007199254740993]", "JSON", json!([1, "9007199254740993"])),
        ("jsonb", r#"{"a": null}"#, "JSON", json!({"a": null})),
        ("pair", "(1,x)", "JSON", json!({"a": 1, "b": "x"})),
        ("inet", "10.0.0.1", "VARCHAR", json!("10.0.0.1")),
        ("int4range", "[1,3]", "VARCHAR", json!("[1,4)")),
        (
            "geometry(Point, 4326)",
            "SRID=4326;POINT(0.1 51.123456789012345)",
            "VARCHAR",
            json!("POINT(0.1 51.123456789012344)"),
        ),
        ("geography", "POINT(1 2)", "VARCHAR", json!("POINT(1 2)")),
        ("int[]", "{1,NULL}", "BIGINT[]", json!([1, null])),
        ("text[]", "{}", "VARCHAR[]", json!([])),
        ("int[]", "{{1},{2}}", "JSON", json!([[1], [2]])),
        ("real[]", "{0.1}", "DOUBLE[]", json!([0.1])),
        ("numeric[]", "{1.5,2.25}", "DECIMAL(38,2)[]", json!(["1.50", "2.25"])),
        ("prices", "{1}", "DECIMAL(6,2)[]", json!(["1.00"])),
        ("mood[]", "{sad}", "VARCHAR[]", json!(["sad"])),
        ("jsonb[]", "{1}", "JSON[]", json!([1])),
    ]
}

#[tokio::test]
async fn every_type_arrives_exactly() {
    let cases = cases();
    let columns: Vec<String> =
        cases.iter().enumerate().map(|(at, case)| format!("c{at} {}", case.0)).collect();
    let values: Vec<String> = cases.iter().map(|case| format!("'{}'", case.1)).collect();
    let database = ScratchPostgres::with(&format!(
        "{SETUP} CREATE TABLE t ({}); INSERT INTO t VALUES ({}); INSERT INTO t DEFAULT VALUES",
        columns.join(", "),
        values.join(", ")
    ));
    let store = Store::postgres(&database);
    let (rows, types) = (store.read("t", Scan::all).await, store.types("t").await);
    let endless = cases.iter().position(|case| (case.0, case.1) == ("interval", "infinity")).unwrap();
    assert_eq!(store.sql("SELECT * FROM t", json!([])).await.unwrap_err().hint.unwrap(), "cast it to text");
    database.execute(&format!("UPDATE t SET c{endless} = NULL"));
    let native = store.sql("SELECT * FROM t", json!([])).await.unwrap().rows;
    for (at, (declared, _, data_type, value)) in cases.iter().enumerate() {
        assert_eq!(
            (types[at].as_str(), &rows[0][at], &rows[1][at]),
            (*data_type, value, &Json::Null),
            "{declared}"
        );
        if !data_type.ends_with(")[]") && at != endless {
            assert_eq!(&native[0][at], value, "{declared} in a native query");
        }
    }
    assert_eq!(store.names().await, ["t"]);
}

#[tokio::test]
async fn keys_schemas_and_case_twins_are_described() {
    let database = ScratchPostgres::with(
        r#"CREATE SCHEMA sales; CREATE TABLE sales.shop (id int PRIMARY KEY);
        CREATE TABLE "Items" (id int PRIMARY KEY, code text UNIQUE, shop int REFERENCES sales.shop);
        CREATE TABLE items (id int); CREATE VIEW cheap AS SELECT id FROM items;
        COMMENT ON COLUMN "Items".code IS 'On the label'; INSERT INTO items VALUES (1)"#,
    );
    let store = Store::postgres(&database);
    assert_eq!(store.names().await, ["Items", "cheap", "items", "sales.shop"]);
    let items = store.table("Items").await;
    assert_eq!(
        (&items.primary_key[..], &items.unique_keys[0][..]),
        (&["id".to_owned()][..], &["code".to_owned()][..])
    );
    assert_eq!(items.foreign_keys[0].target.to_string(), "store.sales.shop");
    assert_eq!(items.columns[1].comment.as_deref(), Some("On the label"));
    assert_eq!(store.table("items").await.estimated_rows, Some(1));
    assert_eq!(store.read("cheap", Scan::all).await, json!([[1]]));
    assert!(store.0.ping().await.unwrap()[0].contains("superuser"));
}

#[tokio::test]
async fn a_numeric_with_more_places_past_the_sample_widens_its_column() {
    let database = ScratchPostgres::with(
        "CREATE TABLE t AS SELECT n::numeric AS n FROM generate_series(1, 10000) n; INSERT INTO t VALUES (0.125)",
    );
    let sum =
        |table| Scan { aggregates: Some(vec![Aggregate::Sum("n".into())]), ..Scan::new(table, Vec::new()) };
    assert_eq!(Store::postgres(&database).read("t", sum).await, json!([["50005000.125"]]));
}

#[tokio::test]
async fn a_column_whose_type_changed_is_not_misread() {
    let database = ScratchPostgres::with("CREATE TABLE t AS SELECT 1::bigint AS n");
    let store = Store::postgres(&database);
    let stale = Scan::all(store.table("t").await);
    assert_eq!(store.sql("SELECT n FROM t", json!([])).await.unwrap().rows, [[json!(1)]]);
    database.execute("ALTER TABLE t ALTER n TYPE float8 USING n + 0.5");
    assert!(is_schema_change(&store.rows(stale).await.unwrap_err()));
    assert_eq!(store.sql("SELECT n FROM t", json!([])).await.unwrap().rows, [[json!(1.5)]]);
}

#[tokio::test]
async fn a_collation_that_ignores_case_does_not_change_an_answer() {
    let database = ScratchPostgres::with(
        "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
        CREATE TABLE t (name text COLLATE loose); INSERT INTO t VALUES ('a'), ('A')",
    );
    let filters = vec![Filter::compare("name", Comparison::Eq, Value::Text("a".into()))];
    let rows = Store::postgres(&database)
        .read("t", |table| Scan { filters: filters.clone(), ..Scan::all(table) })
        .await;
    assert_eq!(rows, json!([["a"]]));
}

#[tokio::test]
async fn a_null_is_not_the_greatest_value_where_not_null_does_not_hold() {
    let database = ScratchPostgres::with(
        "CREATE TABLE unchecked (n int); INSERT INTO unchecked VALUES (1), (NULL);
        ALTER TABLE unchecked ADD NOT NULL n NOT VALID;
        CREATE TABLE loosened (n int NOT NULL); INSERT INTO loosened VALUES (1)",
    );
    let store = Store::postgres(&database);
    let order = vec![Sort { column: "n".into(), descending: true, nulls_first: false }];
    let greatest = |table| Scan { order: order.clone(), limit: Some(1), ..Scan::all(table) };
    assert_eq!(store.read("unchecked", greatest).await, json!([[1]]));
    let stale = greatest(store.table("loosened").await);
    database.execute("ALTER TABLE loosened ALTER n DROP NOT NULL; INSERT INTO loosened VALUES (NULL)");
    assert!(is_schema_change(&store.rows(stale).await.unwrap_err()));
    assert_eq!(store.read("loosened", greatest).await, json!([[1]]));
}

#[tokio::test]
async fn a_key_is_unique_over_partitions_and_not_over_heirs() {
    let database = ScratchPostgres::with(
        "CREATE TABLE parent (id int PRIMARY KEY); CREATE TABLE heir () INHERITS (parent);
        INSERT INTO parent VALUES (1); INSERT INTO heir VALUES (1);
        CREATE TABLE whole (id int PRIMARY KEY) PARTITION BY LIST (id); CREATE TABLE part PARTITION OF whole DEFAULT",
    );
    let store = Store::postgres(&database);
    assert_eq!(store.read("parent", Scan::all).await, json!([[1], [1]]));
    assert!(store.table("parent").await.primary_key.is_empty());
    assert_eq!(store.table("whole").await.primary_key, ["id"]);
}

#[tokio::test]
async fn a_join_between_two_declared_collations_stays_local() {
    let database = ScratchPostgres::with(
        r#"CREATE TABLE t (plain text, bytes text COLLATE "C", english text COLLATE "en-x-icu");
        INSERT INTO t VALUES ('a', 'a', 'a')"#,
    );
    let store = Store::postgres(&database);
    let table = store.table("t").await;
    let joined_to = |column: &str| {
        let on = vec![("bytes".into(), format!("o.{column}"))];
        let join = Join { table: table.clone(), prefix: "o.".into(), on, keeps_unmatched: false };
        Scan { joins: vec![join], ..only("english")(table.clone()) }
    };
    assert_ne!(store.0.shape_support(&joined_to("english")), Support::Exact);
    for column in ["plain", "bytes"] {
        assert_eq!(store.rows(joined_to(column)).await.unwrap(), [[json!("a")]]);
    }
}

#[tokio::test]
async fn joins_and_arithmetic_run_in_the_server() {
    let database = ScratchPostgres::with(
        "CREATE TABLE line (sale int, price numeric(6, 2), units int); CREATE TABLE sale (id int, town text);
        INSERT INTO sale VALUES (1, 'Leeds'); INSERT INTO line VALUES (1, 1.10, 2000000000), (1, 0.05, 3), (2, 9, 1)",
    );
    let store = Store::postgres(&database);
    let column = |name: &str| Box::new(Arithmetic::Column(name.into()));
    let on = vec![("sale".into(), "s.id".into())];
    let scan = Scan {
        joins: vec![Join {
            table: store.table("sale").await,
            prefix: "s.".into(),
            on,
            keeps_unmatched: false,
        }],
        computed: vec![Computed {
            name: "total".into(),
            value: Arithmetic::Multiply(column("price"), column("units")),
        }],
        aggregates: Some(vec![Aggregate::Sum("total".into())]),
        ..Scan::new(store.table("line").await, vec!["s.town".into()])
    };
    assert_eq!(json!(store.rows(scan).await.unwrap()), json!([["Leeds", "2200000000.15"]]));
}

#[tokio::test(flavor = "multi_thread")]
async fn one_snapshot_outlasts_a_writer_and_an_abandoned_scan() {
    let database = ScratchPostgres::with("CREATE TABLE t AS SELECT n FROM generate_series(1, 300000) n");
    let store = Store::postgres(&database);
    let table = store.table("t").await;
    let reader = store.0.begin(&Request::local()).await.unwrap();
    database.execute("DELETE FROM t WHERE n <= 10");
    reader.scan(Scan::all(table.clone())).await.unwrap().next().await.unwrap().unwrap();
    let count = Scan { aggregates: Some(vec![Aggregate::CountRows]), ..Scan::new(table, Vec::new()) };
    let batches = reader.scan(count).await.unwrap().all().await.unwrap();
    assert_eq!(quern_sources::json_rows(&batches[0], &[]).unwrap(), [[json!(300_000)]]);
}

#[tokio::test]
async fn a_table_that_is_reloaded_during_a_query_is_not_read_as_empty() {
    let database = ScratchPostgres::with("CREATE TABLE t AS SELECT 1 AS n; CREATE VIEW v AS SELECT * FROM t");
    let store = Store::postgres(&database);
    for name in ["t", "v"] {
        let scan = Scan::all(store.table(name).await);
        let reader = store.0.begin(&Request::local()).await.unwrap();
        database.execute("TRUNCATE t; INSERT INTO t VALUES (2)");
        assert!(is_schema_change(&rows_of(&*reader, scan.clone()).await.unwrap_err()));
        assert_eq!(store.rows(scan).await.unwrap(), [[json!(2)]]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn cancelling_stops_the_statement_in_the_server() {
    let database = ScratchPostgres::with("CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(300)");
    let store = Store::postgres(&database);
    let sleeping =
        "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()";
    let request = Request::local();
    let batches =
        store.0.begin(&request).await.unwrap().scan(only("n")(store.table("slow").await)).await.unwrap();
    eventually("the statement runs", async || database.count(sleeping) == 1).await;
    request.cancel.cancel();
    assert_eq!(batches.all().await.unwrap_err().code, ErrorCode::Cancelled);
    eventually("the statement stops", async || database.count(sleeping) == 0).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn parameters_take_the_statement_s_types_and_connections_stay_few() {
    let database = ScratchPostgres::with(
        "CREATE TABLE t (id int, day date, code char(4)); INSERT INTO t VALUES (1, '2020-01-02', 'a\"b'), (2, NULL, 'c')",
    );
    let store = Store::postgres(&database);
    let sql = "SELECT id, $4 || '$1' FROM t WHERE id = ANY($1) AND day = $2 AND code = ANY($3) -- last";
    for _ in 0..200 {
        let result = store.sql(sql, json!([[1, 2], "2020-01-02", ["a\"b"], "'; --"])).await.unwrap();
        assert_eq!(json!(result.rows), json!([[1, "'; --$1"]]));
    }
    for _ in 0..20 {
        assert_eq!(
            store.sql("SELECT nothing FROM t", json!([])).await.unwrap_err().code,
            ErrorCode::UnknownColumn
        );
    }
    assert!(store.sql("SELECT generate_series(1, 4)", json!([])).await.unwrap().truncated);
    assert_eq!(store.sql("SELECT $1", json!([])).await.unwrap_err().code, ErrorCode::InvalidRequest);
    let open = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'quern' AND datname = current_database()";
    assert!(database.count(open) <= 5);
}

#[tokio::test]
async fn the_server_refuses_a_write_that_the_guard_cannot_see() {
    let database = ScratchPostgres::with(
        "CREATE TABLE t AS SELECT 1 AS n;
        CREATE FUNCTION wipe(t) RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING n'",
    );
    let store = Store::postgres(&database);
    let query = NativeQuery::Sql { sql: "SELECT wipe(t) FROM t".into(), params: Vec::new() };
    assert_eq!(store.native(query, Author::Project).await.unwrap_err().code, ErrorCode::NotReadOnly);
    assert!(
        store
            .sql("SELECT t.wipe FROM t", json!([]))
            .await
            .unwrap_err()
            .message
            .contains("not among the functions")
    );
    assert_eq!(database.count("SELECT count(*) FROM t"), 1);
}

#[tokio::test]
async fn a_native_query_inherits_neither_a_setting_nor_a_clock() {
    let database = ScratchPostgres::with(
        "CREATE FUNCTION enter() RETURNS text LANGUAGE sql AS $$SELECT set_config('app.tenant', 'a', false)$$",
    );
    let store = Store::postgres(&database);
    let rows = async |sql: &str| {
        let query = NativeQuery::Sql { sql: sql.to_owned(), params: Vec::new() };
        store.native(query, Author::Project).await.unwrap().rows
    };
    assert_eq!(rows("SELECT enter()").await, [[json!("a")]]);
    assert_eq!(rows("SELECT current_setting('app.tenant')").await, [[json!("")]]);
    for _ in 0..2 {
        assert_eq!(rows("SELECT 'now'::timestamptz = now()").await, [[json!(true)]]);
    }
}

#[tokio::test]
async fn tls_is_used_and_checked_as_asked() {
    let open = |mode| {
        let settings = json!({"kind": "postgres", "url": quern_testkit::postgres_url(), "queryParams": {"sslmode": mode}});
        Store::open(settings, Path::new("."))
    };
    for (mode, is_encrypted) in [("require", true), ("disable", false)] {
        let sql = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()".to_owned();
        let result = open(mode).native(NativeQuery::Sql { sql, params: Vec::new() }, Author::Project).await;
        assert_eq!(result.unwrap().rows, [[json!(is_encrypted)]]);
    }
    assert!(open("verify-full").0.ping().await.unwrap_err().message.contains("certificate"));
    let public = json!({"kind": "postgres", "url": quern_testkit::postgres_url(), "queryParams": {"sslrootcert": "system"}});
    let error = Store::open(public, Path::new(".")).0.ping().await.unwrap_err();
    assert!(error.message.contains("peer certificate"), "{error}");
}

#[tokio::test]
async fn no_error_shows_the_password() {
    let mut url = url::Url::parse(&quern_testkit::postgres_url()).unwrap();
    url.set_password(Some("hunter2")).unwrap();
    for url in [url.as_str(), "postgres://me:hunter2/x@127.0.0.1/db"] {
        let error =
            Store::open(json!({"kind": "postgres", "url": url}), Path::new(".")).0.ping().await.unwrap_err();
        assert!(error.message.contains("`store`") && !error.message.contains("hunter2"), "{error}");
        assert!(error.hint.unwrap().contains("password"));
    }
}
