//! Datasets that run on Trino. `scripts/trino test` runs the ignored tests.

use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use serde_json::{Value as Json, json};

use crate::harness::{Server, eventually, quern};

const REVIEWS: &str = r"
    CREATE TABLE review AS
    SELECT id, 'shopref_' || (1 + id % 7) AS shop_ref, nullif(id * 7 % 6, 0) AS rating, (id * 1.25)::numeric(6, 2) AS price,
           timestamp '2020-01-01 10:00:00.000001' + id * interval '5 days' AS posted,
           (ARRAY['it''s fine', ' café ', NULL, 'A b'])[1 + id % 4] AS note
    FROM generate_series(1, 40) AS id;
    CREATE TABLE spelling AS SELECT unnest(ARRAY[
        'shop_7', 'SHOP8', 'a-9', 'id_-3', 'ключ_4', 'x:y z', E'k_5\n', 'k_007', ' k_6 ', 'k_1.0', '',
        'u_a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', NULL
    ]) AS key;
    CREATE TABLE spelt AS SELECT unnest(ARRAY['7', '8', '9', '-3', '4', 'y z', '5', '6', '1', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11']) AS key;
    CREATE TABLE typed AS SELECT 9007199254740993 AS big, 0.1::real AS small, 'NaN'::float8 AS odd, '\x00ff'::bytea AS raw,
        'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid AS id, time '01:02:03.5' AS at, timestamptz '2020-01-02 03:00+02' AS seen,
        'ab'::char(4) AS code, '[1]'::jsonb AS doc, true AS flag";

struct Stores {
    project: ScratchProject,
    postgres: ScratchPostgres,
    mongo: ScratchMongo,
}

/// The dataset `local` runs in Quern, and `remote` on the Trino at `url`.
fn stores(url: &str) -> Stores {
    let (postgres, mongo) = (ScratchPostgres::with(REVIEWS), ScratchMongo::empty());
    let shop = |n: usize| {
        let (city, state) =
            [(json!("Leeds"), "N"), (json!("leeds"), "N"), (json!("St. Ives"), "S"), (Json::Null, "S")]
                [n % 4]
                .clone();
        let any = if n == 2 { json!("none") } else { json!(n) };
        json!({"shop_id": format!("shopid_{}", n + 1), "city": city, "state": state, "home": {"floor": n}, "size": n as f64 + 0.5, "any": any, "opened": {"$date": format!("2020-01-31T1{n}:00:00Z")}})
    };
    mongo.insert_json("shop", &(0..9).map(shop).collect());
    let mut local = json!({
        "sources": ["shops", "reviews", "cluster"],
        "time_zone": "Asia/Shanghai",
        "links": [
            {"from": "reviews.review.shop_ref", "to": "shops.shop.shop_id", "normalize": "strip-prefix"},
            {"from": "reviews.spelling.key", "to": "reviews.spelt.key", "normalize": ["trim", "strip-prefix", "unpad"]},
        ],
        "columns": {
            "shops.shop.city": {"values": {"Saint Ives": ["St. Ives"]}},
            "reviews.review.word": {"extract": {"from": "note", "pattern": "(\\w+)"}},
        },
    });
    let mut remote = local.clone();
    remote["trino"] = json!({"source": "cluster", "catalogs": {"reviews": postgres.name, "shops": format!("{0}.{0}", mongo.name)}});
    // An extracted column would keep `SELECT *` off Trino.
    local["columns"].as_object_mut().unwrap().remove("reviews.review.word");
    let extracting = remote.clone();
    remote["columns"] = local["columns"].clone();
    let config = json!({
        "sources": {
            "shops": {"kind": "mongodb", "uri": mongo.uri, "database": mongo.name},
            "reviews": {"kind": "postgres", "url": postgres.url},
            "cluster": {"kind": "trino", "url": url},
            "lake": {"kind": "trino", "url": url, "catalog": postgres.name, "schema": "public"},
        },
        "datasets": {"local": local, "remote": remote, "extracting": extracting, "lake": {"sources": ["lake"]}},
    });
    Stores { project: ScratchProject::with_config(&config.to_string()), postgres, mongo }
}

fn trino_url() -> String {
    std::env::var("QUERN_TEST_TRINO_URL").expect("QUERN_TEST_TRINO_URL is not set; run scripts/trino test")
}

async fn on_trino(sql: String) -> Vec<Json> {
    let client = reqwest::Client::new();
    let (mut request, mut rows) =
        (client.post(format!("{}/v1/statement", trino_url())).body(sql), Vec::new());
    loop {
        let page: Json = request.header("X-Trino-User", "test").send().await.unwrap().json().await.unwrap();
        assert_eq!(page["error"]["message"], Json::Null);
        rows.extend(page["data"].as_array().cloned().unwrap_or_default());
        let Some(next) = page["nextUri"].as_str() else { return rows };
        request = client.get(next);
    }
}

async fn stores_in_trino() -> (Stores, Server) {
    let stores = stores(&trino_url());
    let url = url::Url::parse(&stores.postgres.url).unwrap();
    on_trino(format!(
        r#"CREATE CATALOG {} USING postgresql WITH ("connection-url" = 'jdbc:postgresql://{}:{}{}', "connection-user" = '{}', "connection-password" = '{}')"#,
        stores.postgres.name,
        url.host_str().unwrap(),
        url.port().unwrap_or(5432),
        url.path(),
        url.username(),
        url.password().unwrap_or_default(),
    ))
    .await;
    let ScratchMongo { name, uri } = &stores.mongo;
    on_trino(format!(r#"CREATE CATALOG {name} USING mongodb WITH ("mongodb.connection-url" = '{uri}')"#))
        .await;
    let server = Server::start(&stores.project).await;
    (stores, server)
}

async fn ask(server: &Server, dataset: &str, sql: &str) -> Json {
    let mut answer = server.post("/sql", json!({"dataset": dataset, "sql": sql})).await.1;
    answer["trace"].take();
    answer
}

#[test]
fn what_cannot_be_translated_is_refused_without_calling_trino() {
    let unused = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    unused.set_nonblocking(true).unwrap();
    let stores = stores(&format!("http://{}", unused.local_addr().unwrap()));
    stores.postgres.execute(r#"CREATE TABLE "Spelt" (key text)"#);
    stores.postgres.execute("CREATE TYPE size AS ENUM ('small', 'large'); CREATE TABLE box (size size)");
    // Too large to be read whole, and its one odd value lies in the middle.
    let parcel = |n| json!({"weight": if n == 1_200 { json!("heavy") } else { json!(n) }, "label": "x".repeat(15_000)});
    stores.mongo.insert_json("parcel", &(0..2_400).map(parcel).collect());
    for (sql, named) in [
        ("SELECT median(rating) FROM reviews.review", "`median`"),
        ("SELECT word FROM reviews.review", "reviews.review.word"),
        ("SELECT \"any\" FROM shops.shop", "several types"),
        ("SELECT weight FROM shops.parcel", "several types"),
        ("SELECT max(size) FROM reviews.box", "order of an enum"),
        ("SELECT count(*) FROM reviews.typed WHERE odd > 1", "holds NaN"),
        ("SELECT TRY_CAST(note AS INTEGER) FROM reviews.review", "TRY_CAST"),
        ("WITH best AS (SELECT id FROM reviews.review ORDER BY price DESC) FROM best LIMIT 1", "ORDER BY"),
        ("SELECT count(*) FROM reviews.\"Spelt\"", "reviews.spelt"),
    ] {
        let answer = quern(&stores.project, &["sql", "--dataset=extracting", "--json", sql]).json();
        assert_eq!(answer["error"]["code"], "unsupported", "{answer}");
        assert!(answer["error"]["message"].as_str().unwrap().contains(named), "{answer}");
    }
    assert!(unused.accept().is_err());
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Trino: scripts/trino test"]
async fn trino_gives_the_rows_that_quern_gives() {
    let (_stores, server) = stores_in_trino().await;
    let mut differences = Vec::new();
    for sql in include_str!("on_trino.sql").lines().skip(1) {
        let (local, remote) = (ask(&server, "local", sql).await, ask(&server, "remote", sql).await);
        assert!(local["rows"].as_array().is_some_and(|rows| !rows.is_empty()), "{sql}\n{local}");
        if (&local["columns"], &local["rows"]) != (&remote["columns"], &remote["rows"]) {
            differences.push(format!(
                "{sql}\n  here:  {}\n  there: {} {}",
                local["rows"], remote["rows"], remote["error"]
            ));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Trino: scripts/trino test"]
async fn trino_measures_the_checks() {
    let (_stores, server) = stores_in_trino().await;
    for (sql, name, outcome) in [
        ("SELECT count(*) FROM review JOIN shop ON shop_ref = shop_id", "join_match", "pass"),
        ("SELECT count(*) FROM review JOIN shop ON shop_ref = shop_id", "key_collision", "pass"),
        ("SELECT count(*) FROM review JOIN shop ON note = state", "join_match", "fail"),
        ("SELECT sum(size) FROM review JOIN shop ON shop_ref = shop_id", "fan_out", "warn"),
        ("SELECT count(*) FROM shop WHERE city = 'Lees'", "unknown_value", "fail"),
    ] {
        let answer = ask(&server, "remote", sql).await;
        let found = answer["checks"].as_array().unwrap().iter().find(|check| check["name"] == name);
        assert_eq!(found.map(|check| &check["outcome"]), Some(&json!(outcome)), "{sql}\n{answer}");
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Trino: scripts/trino test"]
async fn a_trino_catalog_is_a_source() {
    let (_stores, server) = stores_in_trino().await;
    for sql in [
        "FROM typed",
        "SELECT rating, count(*), sum(price), max(note) FROM review WHERE posted > '2020-02-01' AND note LIKE '%f%' GROUP BY 1 ORDER BY 1",
    ] {
        let (direct, through_trino) = (ask(&server, "local", sql).await, ask(&server, "lake", sql).await);
        assert_eq!(
            (&through_trino["status"], &through_trino["rows"]),
            (&json!("answered"), &direct["rows"]),
            "{through_trino}"
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Trino: scripts/trino test"]
async fn a_caller_who_leaves_stops_the_query_in_trino() {
    let (stores, server) = stores_in_trino().await;
    let tables = (0..8).map(|copy| format!("review AS r{copy}")).collect::<Vec<_>>().join(", ");
    let endless =
        format!("SELECT max(r0.id * r1.id + r2.id * r3.id + r4.id * r5.id + r6.id * r7.id) FROM {tables}");
    let is_running = async || {
        let own = format!("source = 'quern' AND query LIKE '%{}%r7%'", stores.postgres.name);
        !on_trino(format!("SELECT 1 FROM system.runtime.queries WHERE state = 'RUNNING' AND {own}"))
            .await
            .is_empty()
    };
    tokio::select! {
        answer = ask(&server, "remote", &endless) => panic!("{answer}"),
        () = eventually("the query runs", async || is_running().await.then_some(())) => {}
    }
    eventually("the query stops", async || (!is_running().await).then_some(())).await;
}
