//! A store's keys excuse a check only while they hold.

use quern_core::Outcome;
use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use serde_json::json;

use crate::fixture::Fixture;

const DEALS: &str = "CREATE TABLE buyer (id int PRIMARY KEY); INSERT INTO buyer VALUES (1);
    CREATE TABLE deal (buyer_id int CONSTRAINT tie REFERENCES buyer, cost int); INSERT INTO deal VALUES (1, 5)";
const STRAYS: &str = "INSERT INTO deal SELECT n, 1 FROM generate_series(2, 10) n";
const JOINED: &str = "SELECT sum(cost) FROM deal JOIN buyer ON buyer_id = buyer.id";

fn over(database: &ScratchPostgres) -> Fixture {
    Fixture::new(
        ScratchProject::empty(),
        &format!("sources: {{ p: {{ kind: postgres, url: '{}' }} }}", database.url),
    )
}

#[test]
fn a_foreign_key_that_may_be_broken_is_measured() {
    let readded = "ALTER TABLE deal ADD FOREIGN KEY (buyer_id) REFERENCES buyer";
    for change in [
        format!("ALTER TABLE deal DROP CONSTRAINT tie; {STRAYS}; {readded} NOT VALID"),
        format!("ALTER TABLE deal ALTER CONSTRAINT tie NOT ENFORCED; {STRAYS}"),
        format!("ALTER TABLE deal DISABLE TRIGGER ALL; {STRAYS}"),
        format!("CREATE TABLE heir () INHERITS (deal); {}", STRAYS.replace("deal", "heir")),
        format!(
            "DROP TABLE deal; CREATE TABLE deal (buyer_id int REFERENCES buyer, cost int) PARTITION BY LIST (cost);
            CREATE TABLE part PARTITION OF deal DEFAULT; ALTER TABLE part DISABLE TRIGGER ALL; {STRAYS}"
        ),
    ] {
        let database = ScratchPostgres::with(DEALS);
        let fixture = over(&database);
        assert!(fixture.check(JOINED, "join_match").unwrap().detail.starts_with("a foreign key ties"));
        database.execute(&change);
        assert_eq!(fixture.outcome(JOINED, "join_match"), Outcome::Fail, "{change}");
    }
}

#[test]
fn a_foreign_key_under_a_loose_collation_is_measured() {
    let database = ScratchPostgres::with(
        "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
        CREATE TABLE buyer (id text COLLATE loose PRIMARY KEY); INSERT INTO buyer VALUES ('ann');
        CREATE TABLE deal (buyer_id text COLLATE loose REFERENCES buyer, cost int); INSERT INTO deal VALUES ('ANN', 5)",
    );
    assert_eq!(over(&database).outcome(JOINED, "join_match"), Outcome::Fail);
}

#[test]
fn a_sqlite_foreign_key_is_measured() {
    let project = ScratchProject::empty();
    project.sqlite(
        "a.db",
        &format!("PRAGMA foreign_keys = OFF; {DEALS}; INSERT INTO deal VALUES (2, 1), (3, 1)"),
    );
    let fixture = Fixture::new(project, "sources: { s: { kind: sqlite, database: a.db } }");
    assert_eq!(fixture.outcome(JOINED, "join_match"), Outcome::Fail);
}

#[test]
fn a_key_that_was_dropped_does_not_clear_a_sum() {
    let database = ScratchPostgres::with(DEALS);
    let fixture = over(&database);
    assert_eq!(fixture.outcome(JOINED, "fan_out"), Outcome::Pass);
    database.execute("ALTER TABLE buyer DROP CONSTRAINT buyer_pkey CASCADE; INSERT INTO buyer VALUES (1)");
    assert_eq!(fixture.outcome(JOINED, "fan_out"), Outcome::Fail);

    let database = ScratchMongo::empty();
    database.insert_json("buyer", &json!([{"id": 1}]));
    database.insert_json("deal", &json!([{"buyer_id": 1, "cost": 5}]));
    database.command(
        json!({"createIndexes": "buyer", "indexes": [{"key": {"id": 1}, "name": "i", "unique": true}]}),
    );
    let yaml = format!(
        "sources: {{ m: {{ kind: mongodb, uri: '{}', database: {} }} }}",
        database.uri, database.name
    );
    let fixture = Fixture::new(ScratchProject::empty(), &yaml);
    assert_eq!(fixture.outcome(JOINED, "fan_out"), Outcome::Pass);
    database.command(json!({"dropIndexes": "buyer", "index": "i"}));
    database.insert_json("buyer", &json!([{"id": 1}]));
    assert_eq!(fixture.outcome(JOINED, "fan_out"), Outcome::Fail);
}
