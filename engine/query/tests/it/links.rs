//! A link holds wherever keys are told apart, and a key that cannot be read matches nothing.

use quern_core::Outcome;
use quern_testkit::ScratchProject;

use crate::fixture::Fixture;

fn ledger() -> Fixture {
    let project = ScratchProject::empty();
    project.sqlite(
        "a.db",
        "CREATE TABLE customer (id TEXT PRIMARY KEY, name TEXT);
        INSERT INTO customer VALUES ('C_1', 'Ann'), ('C_2', 'Bob'), ('C_3', 'Cy');
        CREATE TABLE sale (sale INTEGER PRIMARY KEY, ref TEXT, month INTEGER, total INTEGER);
        INSERT INTO sale VALUES (1, 'ref-1', 1, 10), (2, 'REF1', 1, 20), (3, 'c1', 2, 30), (4, 'ref-2', 1, 40),
            (5, 'ref-2', 2, 60), (6, NULL, 2, 1);
        CREATE TABLE invoice (number TEXT PRIMARY KEY);
        INSERT INTO invoice VALUES ('INV-1'), ('INV-2'), ('INV-3'), ('void');
        CREATE TABLE payment (memo TEXT);
        INSERT INTO payment VALUES ('paid INV-1'), ('INV-2 late'), ('cash'), ('cash'), ('void'), ('INV-1 again');",
    );
    let yaml = "
        sources: { a: { kind: sqlite, database: a.db } }
        datasets:
          ledger:
            sources: [a]
            links:
              - { from: a.sale.ref, to: a.customer.id, normalize: strip-prefix }
              - from: a.payment.memo
                to: a.invoice.number
                normalize: { plugin: key-pattern, options: { pattern: 'INV-([0-9]+)' } }";
    Fixture::new(project, yaml)
}

#[test]
fn each_statement_gives_its_rows() {
    ledger().assert_rows(include_str!("links.txt"));
}

#[test]
fn merging_spellings_is_stated_and_the_store_still_aggregates() {
    let (ledger, sql) = (ledger(), "SELECT ref, sum(total) FROM sale GROUP BY ref");
    let output = ledger.run(sql);
    assert_eq!(output.assumptions, ["keys of a.sale.ref that are the same under strip-prefix count as one"]);
    assert_eq!(output.columns[0].name, "ref");
    assert_eq!(ledger.rows_read(sql, "a"), [5]);
    assert_eq!(ledger.rows_read("SELECT DISTINCT ref FROM sale", "a"), [5]);
    let joined = "SELECT sum(t.total) FROM customer JOIN (SELECT ref, sum(total) AS total FROM sale GROUP BY 1) t ON ref = id";
    assert_eq!(ledger.outcome(joined, "fan_out"), Outcome::Pass);
}

#[test]
fn a_filter_on_one_spelling_names_the_others() {
    let ledger = ledger();
    let one = ledger.check("SELECT count(*) FROM sale WHERE ref = 'ref-1'", "unknown_value").unwrap();
    assert_eq!((one.outcome, &one.facts["nearest"]), (Outcome::Warn, &serde_json::json!(["REF1", "c1"])));
    assert_eq!(ledger.outcome("FROM sale WHERE ref = 'ref-2'", "unknown_value"), Outcome::Pass);
}

#[test]
fn a_grouping_that_cannot_follow_the_link_fails_its_check() {
    let ledger = ledger();
    for (sql, outcome) in [
        ("PIVOT sale ON month IN (1, 2) USING sum(total) GROUP BY ref", Outcome::Fail),
        ("PIVOT (SELECT raw(ref) AS ref, month FROM sale) ON month IN (1, 2)", Outcome::Pass),
        ("SELECT DISTINCT COLUMNS('ref') FROM sale", Outcome::Fail),
        ("SELECT DISTINCT COLUMNS('month') FROM sale", Outcome::Pass),
    ] {
        assert_eq!(ledger.outcome(sql, "join_match"), outcome, "{sql}");
    }
}
