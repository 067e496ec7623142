//! Pages, kept results, exports and evidence.

use quern_core::{ErrorCode, Request};
use quern_query::{Destination, ExportFormat, Output, Query};
use quern_testkit::ScratchProject;
use serde_json::json;

use crate::fixture::{Fixture, RUNTIME};
use crate::shops::shops;

fn export(fixture: &Fixture, sql: &str, format: ExportFormat, file: &str) -> quern_core::Result<Output> {
    let to = Destination::File(fixture.project.path(file));
    RUNTIME.block_on(fixture.engine.export(&fixture.dataset, Query::new(sql), format, to, &Request::local()))
}

#[test]
fn a_kept_result_is_paged_in_order_and_joined_as_a_table() {
    let (shops, request) = (shops(), Request::local());
    let first = Query {
        keep: true,
        max_rows: Some(2),
        ..Query::new("SELECT name, staff, staff FROM shop ORDER BY name DESC")
    };
    let first = shops.run_as(first, &request).unwrap();
    assert_eq!((first.rows.len(), first.truncated, first.row_count), (2, true, Some(6)));

    let kept = first.kept.unwrap();
    let last = shops.run_as(Query { offset: 4, ..kept.query() }, &request).unwrap();
    assert_eq!(json!(last.rows), json!([["Birch Books", 2, 2], ["Acorn Bakery", 4, 4]]));
    let sql = "SELECT count(*) FROM earlier e JOIN shop s USING (name) WHERE e.staff > 3";
    let joined =
        shops.run_as(Query { tables: vec![("earlier".to_owned(), kept)], ..Query::new(sql) }, &request);
    assert_eq!(json!(joined.unwrap().rows), json!([[2]]));
}

#[test]
fn links_still_apply_to_the_keys_of_a_kept_result() {
    let (shops, request) = (shops(), Request::local());
    let first = Query { keep: true, ..Query::new("SELECT shop_id AS id FROM shop WHERE staff = 4") };
    let tables = vec![("earlier".to_owned(), shops.run_as(first, &request).unwrap().kept.unwrap())];
    let sql = "SELECT count(*) FROM review WHERE shop_id IN (FROM earlier)";
    let output = shops.run_as(Query { tables, ..Query::new(sql) }, &request).unwrap();
    assert_eq!(json!(output.rows), json!([[2]]));
    assert!(
        output.checks.iter().all(|check| check.outcome == quern_core::Outcome::Pass),
        "{:?}",
        output.checks
    );
}

#[test]
fn text_exports_keep_digits_quotes_and_nulls() {
    let shops = shops();
    let sql =
        r#"SELECT 9007199254740993 AS id, e'a,"b"\nc' AS note, '' AS empty, NULL AS none, [1, 2] AS id"#;
    export(&shops, sql, ExportFormat::Csv, "out.csv").unwrap();
    assert_eq!(
        shops.project.read("out.csv"),
        "id,note,empty,none,id_1\n9007199254740993,\"a,\"\"b\"\"\nc\",\"\",,\"[1,2]\"\n"
    );
    export(&shops, sql, ExportFormat::Jsonl, "out.jsonl").unwrap();
    let line = r#"{"id":"9007199254740993","note":"a,\"b\"\nc","empty":"","none":null,"id_1":[1,2]}"#;
    assert_eq!(shops.project.read("out.jsonl"), format!("{line}\n"));
}

#[test]
fn text_in_a_csv_export_never_becomes_a_formula() {
    let shops = shops();
    let sql = r#"SELECT '=1+1' AS "@a", '-2+3' AS b, -9007199254740993 AS c, '-1.5' AS d, '-' AS e"#;
    let output = export(&shops, sql, ExportFormat::Csv, "out.csv").unwrap();
    assert_eq!(shops.project.read("out.csv"), "'@a,b,c,d,e\n'=1+1,'-2+3,-9007199254740993,-1.5,-\n");
    assert!(output.assumptions[0].starts_with("3 of the cells got a leading '"), "{:?}", output.assumptions);
    assert!(export(&shops, sql, ExportFormat::Jsonl, "out.jsonl").unwrap().assumptions.is_empty());
    assert!(shops.project.read("out.jsonl").starts_with(r#"{"@a":"=1+1","#));
}

#[test]
fn a_parquet_export_has_every_row_and_exact_sums() {
    let shops = shops();
    let sql = "SELECT name, staff::HUGEINT * 9007199254740993 AS large FROM shop, range(500)";
    assert_eq!(export(&shops, sql, ExportFormat::Parquet, "out.parquet").unwrap().row_count, Some(3000));
    assert_eq!(
        export(&shops, "SELECT name FROM shop", ExportFormat::Parquet, "streamed.parquet").unwrap().row_count,
        Some(6)
    );
    let least = format!("SELECT min(large)::VARCHAR FROM '{}'", shops.project.path("out.parquet").display());
    let least: String =
        duckdb::Connection::open_in_memory().unwrap().query_row(&least, [], |row| row.get(0)).unwrap();
    assert_eq!(least, "9007199254740993");
}

#[test]
fn a_failed_export_leaves_the_old_file_alone() {
    let shops = shops();
    shops.project.write("out/rows.csv", "old");
    let fails_late = "SELECT CASE WHEN range < 300000 THEN range ELSE error('late') END FROM range(300001)";
    assert_eq!(
        export(&shops, fails_late, ExportFormat::Csv, "out/rows.csv").unwrap_err().code,
        ErrorCode::QueryFailed
    );
    assert_eq!(shops.project.read("out/rows.csv"), "old");
    assert_eq!(std::fs::read_dir(shops.project.root().join("out")).unwrap().count(), 1);
}

#[test]
fn an_answer_leads_to_the_cells_of_the_rows_that_it_used() {
    let project = ScratchProject::empty();
    project.write("plots.csv", "plot,crop,mass\nA1,rye,4\nA2,rye,5\nB1,oats,9\nB2,rye,1\n");
    let plots = Fixture::new(project, "sources: { farm: { kind: files, path: plots.csv } }");
    for (sql, cells) in [
        ("SELECT sum(mass) FROM plots WHERE crop = 'rye'", json!(["A2:C3", "A5:C5"])),
        ("SELECT sum(mass) FROM plots", json!(["A2:C5"])),
        ("SELECT plot FROM plots ORDER BY mass DESC LIMIT 1", json!(["A4:C4"])),
        ("WITH light AS (FROM plots WHERE mass < 2) SELECT * FROM light", json!(["A5:C5"])),
    ] {
        let sources = plots.run(sql).sources;
        assert_eq!((sources[0].file.as_str(), json!(sources[0].cells)), ("plots.csv", cells), "{sql}");
    }
    assert_eq!(plots.run("FROM plots WHERE _row = 2").columns.len(), 3);
}
