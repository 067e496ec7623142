use std::path::Path;

use mongodb::bson::{Document, doc};
use quern_core::{ErrorCode, Request, TableRef, Value};
use quern_sources::{Aggregate, Author, Comparison, Filter, NativeQuery, Scan, Sort, is_schema_change};
use quern_testkit::ScratchMongo;
use serde_json::json;

use crate::store::{Store, eventually, only};

/// Documents with `n` from 0 to 1,499, where the one with `n` = 1,100 is `odd`.
fn with_one(odd: Document) -> ScratchMongo {
    let database = ScratchMongo::empty();
    let mut documents: Vec<Document> = (0..1_500).map(|n| doc! { "_id": n, "n": n, "x": 0.5 }).collect();
    documents[1_100].extend(odd);
    database.insert("t", documents);
    database
}

#[tokio::test]
async fn every_type_arrives_exactly() {
    let database = ScratchMongo::empty();
    database.insert_json(
        "t",
        &json!([
            {
                "_id": {"$oid": "507f1f77bcf86cd799439011"}, "big": 9_007_199_254_740_993_i64, "price": {"$numberDecimal": "0.10"},
                "at": {"$date": "2020-01-02T03:04:05.006Z"}, "id": {"$uuid": "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
                "raw": {"$binary": {"base64": "AP8=", "subType": "00"}}, "home": {"town": "Leeds", "at": [1.5, 2]},
                "any": {"a": 1}, "size": 1, "a.b": true, "twins": {"a": 1, "A": 2}
            },
            {"_id": {"$oid": "507f1f77bcf86cd799439012"}, "price": 3, "home": {"flat": true}, "any": "none", "size": "large"}
        ]),
    );
    let store = Store::mongo(&database);
    assert_eq!(
        store.types("t").await.join("; "),
        r#"VARCHAR; BIGINT; DECIMAL(38,2); TIMESTAMPTZ; UUID; BLOB; STRUCT("town" VARCHAR, "at" DOUBLE[], "flat" BOOLEAN); JSON; VARCHAR; BOOLEAN; JSON"#
    );
    assert_eq!(
        store.read("t", Scan::all).await,
        json!([
            [
                "507f1f77bcf86cd799439011", "9007199254740993", "0.10", "2020-01-02T03:04:05.006Z", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
                "AP8=", {"town": "Leeds", "at": [1.5, 2.0], "flat": null}, {"a": 1}, "1", true, {"a": 1, "A": 2}
            ],
            ["507f1f77bcf86cd799439012", null, "3.00", null, null, null, {"town": null, "at": null, "flat": true}, "none", "large", null, null]
        ])
    );
    assert_eq!(store.read("t", only("a.b")).await, json!([[true], [null]]));
    let notes = store.0.notes(&only("size")(store.table("t").await)).await.unwrap();
    assert_eq!(notes, ["store.t.size is read as VARCHAR because its values are mixed: integer, string"]);
}

#[tokio::test]
async fn a_value_of_another_type_than_described_is_never_passed_over() {
    let database = with_one(doc! { "n": "many", "x": f64::NAN });
    let table = Store::mongo(&with_one(doc! {})).table("t").await;
    let none = || Scan::new(table.clone(), Vec::new());
    let large = vec![Filter::compare("n", Comparison::Gt, Value::Integer(5_000))];
    let least = vec![Sort { column: "n".into(), descending: false, nulls_first: false }];
    for scan in [
        only("n")(table.clone()),
        Scan { filters: large.clone(), ..none() },
        Scan { filters: large, aggregates: Some(vec![Aggregate::CountRows]), ..none() },
        Scan { filters: vec![Filter::compare("x", Comparison::Gt, Value::Integer(1))], ..none() },
        Scan { aggregates: Some(vec![Aggregate::Sum("n".into())]), ..none() },
        Scan { aggregates: Some(vec![Aggregate::Max("x".into())]), ..none() },
        Scan { aggregates: Some(Vec::new()), ..only("n")(table.clone()) },
        Scan { order: least, limit: Some(1), ..none() },
    ] {
        let store = Store::mongo(&database);
        let shown = store.0.explain(&scan).unwrap();
        assert!(store.rows(scan).await.is_err_and(|error| is_schema_change(&error)), "{shown}");
        assert_eq!(store.types("t").await, ["BIGINT", "VARCHAR", "DOUBLE"]);
    }
    assert_eq!(Store::mongo(&database).read("t", only("n")).await[1_100], json!(["many"]));
}

#[tokio::test]
async fn a_field_that_appears_late_is_found() {
    let database = with_one(doc! { "late": true });
    let store = Store::mongo(&database);
    let without_it = Store::mongo(&with_one(doc! {})).table("t").await;
    assert!(is_schema_change(&store.rows(Scan::all(without_it)).await.unwrap_err()));
    assert_eq!(store.read("t", Scan::all).await[1_100], json!([1_100, 1_100, 0.5, true]));
    let in_full = Store::mongo(&database).0.describe_in_full(&TableRef::new("store", "t")).await.unwrap();
    assert!(in_full.column("late").is_some());
}

#[tokio::test]
async fn a_sum_does_not_overflow_into_a_double() {
    let database = with_one(doc! { "n": i64::MAX });
    let sum =
        |table| Scan { aggregates: Some(vec![Aggregate::Sum("n".into())]), ..Scan::new(table, Vec::new()) };
    let expected = i128::from(i64::MAX) + (0..1_500).sum::<i128>() - 1_100;
    assert_eq!(Store::mongo(&database).read("t", sum).await, json!([[expected.to_string()]]));
}

#[tokio::test]
async fn a_collation_that_ignores_case_does_not_change_an_answer() {
    let database = ScratchMongo::empty();
    let client = mongodb::Client::with_uri_str(&database.uri).await.unwrap();
    let loose = doc! { "locale": "en", "strength": 2 };
    for command in [
        doc! { "create": "t", "collation": &loose },
        doc! { "create": "v", "viewOn": "t", "pipeline": [], "collation": &loose },
    ] {
        client.database(&database.name).run_command(command).await.unwrap();
    }
    database.insert_json("t", &json!([{"name": "a"}, {"name": "A"}]));
    let store = Store::mongo(&database);
    let filter = Filter::compare("name", Comparison::Eq, Value::Text("a".into()));
    let rows = store.read("t", |table| Scan { filters: vec![filter.clone()], ..only("name")(table) }).await;
    assert_eq!(rows, json!([["a"]]));
    assert_ne!(
        store.0.filter_support(&Scan::all(store.table("v").await), &filter),
        quern_sources::Support::Exact
    );
    assert_eq!(store.read("v", only("name")).await, json!([["a"], ["A"]]));
}

#[tokio::test]
async fn a_pipeline_reads_only_the_allowed_collections() {
    let database = ScratchMongo::empty();
    database.insert_json("open", &json!([{"_id": 1, "at": {"$date": "2020-01-02T00:00:00Z"}}, {"_id": 2}]));
    database.insert_json("closed", &json!([{"_id": 1}]));
    let allowed = [format!("{}.open", database.name)];
    let settings = json!({"kind": "mongodb", "uri": database.uri, "database": database.name, "allowedCollections": allowed});
    let store = Store::open(settings, Path::new("."));
    assert_eq!(store.names().await, ["open"]);
    let run = async |database: Option<&str>, pipeline| {
        let query =
            NativeQuery::Pipeline { database: database.map(Into::into), collection: "open".into(), pipeline };
        store.native(query, Author::Caller).await
    };
    let dated =
        run(None, json!([{"$match": {"at": {"$gte": {"$date": "2020-01-01T00:00:00Z"}}}}])).await.unwrap();
    assert_eq!(json!(dated.into_objects()), json!([{"_id": 1, "at": "2020-01-02T00:00:00Z"}]));
    assert_eq!(run(None, json!([{"$unionWith": "closed"}])).await.unwrap_err().code, ErrorCode::Forbidden);
    assert_eq!(run(Some("other"), json!([])).await.unwrap_err().code, ErrorCode::Forbidden);
}

#[tokio::test]
async fn a_misspelt_or_dropped_collection_is_not_an_empty_one() {
    let database = ScratchMongo::empty();
    database.insert_json("orders", &json!([{"_id": 1}]));
    database.insert_json("returns", &json!([]));
    let store = Store::mongo(&database);
    let lookup = json!([{"$lookup": {"from": "order", "pipeline": [], "as": "found"}}]);
    for (collection, pipeline) in [("order", json!([])), ("orders", lookup)] {
        let query = NativeQuery::Pipeline { database: None, collection: collection.into(), pipeline };
        for author in [Author::Caller, Author::Project] {
            let error = store.native(query.clone(), author).await.unwrap_err();
            assert!(error.code == ErrorCode::UnknownTable && error.hint.unwrap().contains("orders"));
        }
    }
    let count = |table| Scan { aggregates: Some(vec![Aggregate::CountRows]), ..Scan::new(table, Vec::new()) };
    assert_eq!(store.read("returns", count).await, json!([[0]]));
    let orders = store.table("orders").await;
    let client = mongodb::Client::with_uri_str(&database.uri).await.unwrap();
    client.database(&database.name).run_command(doc! { "drop": "orders" }).await.unwrap();
    for scan in [count(orders.clone()), Scan::all(orders)] {
        assert!(is_schema_change(&store.rows(scan).await.unwrap_err()));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn cancelling_stops_the_pipeline_in_the_server() {
    let database = with_one(Document::new());
    let admin = mongodb::Client::with_uri_str(&database.uri).await.unwrap().database("admin");
    let is_running = async || {
        let current = doc! { "currentOp": 1, "ns": format!("{}.t", database.name) };
        !admin.run_command(current).await.unwrap().get_array("inprog").unwrap().is_empty()
    };
    let spread = [json!({"$set": {"copies": {"$range": [0, 5_000]}}}), json!({"$unwind": "$copies"})];
    let pipeline = json!([spread[0], spread[1], spread[0], spread[1], {"$count": "all"}]);
    let query = NativeQuery::Pipeline { database: None, collection: "t".into(), pipeline };
    let call = quern_sources::NativeCall { query, author: Author::Caller, max_rows: 1 };
    let (store, request) = (Store::mongo(&database), Request::local());
    let cancel = async {
        eventually("the pipeline runs", is_running).await;
        request.cancel.cancel();
    };
    let (outcome, ()) = tokio::join!(store.0.native(&call, &request), cancel);
    assert_eq!(outcome.unwrap_err().code, ErrorCode::Cancelled);
    eventually("the pipeline stops", async || !is_running().await).await;
}
