use std::os::unix::fs::PermissionsExt;

use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use serde_json::json;

use crate::harness::quern;

#[test]
fn a_project_is_made_from_urls_and_files_alone() {
    let (project, mongo) = (ScratchProject::empty(), ScratchMongo::empty());
    let postgres = ScratchPostgres::with("CREATE TABLE one AS SELECT 1 AS n");
    mongo.insert_json("two", &json!([{ "n": 2 }]));
    project.sqlite("data/My Shop.db", "CREATE TABLE three AS SELECT 3 AS n");
    project.duckdb("data/order.db", "CREATE TABLE four AS SELECT 4 AS n");
    project.write("2024/five.csv", "n,word\n5,five\n");
    let mut mongo_url = url::Url::parse(&mongo.uri).unwrap();
    mongo_url.set_path(&mongo.name);

    let additions: [&[&str]; 5] = [
        &[&postgres.url, "--name", "pg"],
        &[mongo_url.as_str()],
        &["data/My Shop.db"],
        &["./data/../data/order.db"],
        &["2024/*.csv"],
    ];
    for arguments in additions {
        let run = quern(&project, &[&["add"], arguments].concat());
        assert_eq!(run.status, 0, "{run:?}");
    }
    let yaml = project.read("config/tools.yaml");
    for line in [
        "  pg: { kind: postgres, url: \"${PG_URL}\" }",
        "  my_shop: { kind: sqlite, database: \"data/My Shop.db\" }",
        "  data_order: { kind: duckdb, database: data/order.db }",
        "  data_2024: { kind: files, path: \"2024/*.csv\" }",
    ] {
        assert!(yaml.lines().any(|written| written == line), "{line} is not in {yaml}");
    }
    assert_eq!(std::fs::metadata(project.path(".env")).unwrap().permissions().mode() & 0o077, 0);
    assert_eq!(project.read(".gitignore"), ".quern/\n.env\n");
    let sum = quern(
        &project,
        &[
            "sql",
            "--json",
            "SELECT one.n + two.n + three.n + four.n + five.n FROM one, two, three, four, five",
        ],
    );
    assert_eq!(sum.json()["rows"], json!([[15]]), "{sum:?}");
}

#[test]
fn an_awkward_password_is_kept_exactly_and_never_shown() {
    let project = ScratchProject::empty();
    project.write(".env", "SHOP_URL=taken");
    let url = "postgres://me:it's$HOME\\#1@127.0.0.1/shop";
    let run = quern(&project, &["add", "--offline", "--json", url]);
    assert_eq!(run.json()["variable"], "SHOP_URL_2", "{run:?}");
    assert!(![run.stdout, run.stderr, project.read("config/tools.yaml")].concat().contains("HOME"));
    let environment = quern_config::Environment::load(&quern_config::Project::new(project.root())).unwrap();
    assert_eq!(
        (environment.get("SHOP_URL").unwrap(), environment.get("SHOP_URL_2").unwrap()),
        ("taken".to_owned(), url.to_owned())
    );
}

#[test]
fn a_source_joins_the_dataset_that_is_named() {
    let project = ScratchProject::with_config("sources:\n  a: { kind: sqlite, database: a.db } # first\n");
    ["a.db", "b.db", "c.db"].iter().for_each(|file| project.sqlite(file, "CREATE TABLE t (n)"));
    assert_eq!(quern(&project, &["add", "b.db", "--dataset", "other"]).status, 0);
    assert_eq!(quern(&project, &["add", "c.db"]).status, 2);
    assert_eq!(quern(&project, &["add", "c.db", "--dataset", "default"]).status, 0);
    let expected = "sources:
  a: { kind: sqlite, database: a.db } # first
  b: { kind: sqlite, database: b.db }
  c: { kind: sqlite, database: c.db }
datasets:
  default:
    sources: [a, c]
  other:
    sources: [b]
";
    assert_eq!(project.read("config/tools.yaml"), expected);
}

#[test]
fn nothing_is_written_for_a_source_that_does_not_work() {
    let config = "sources:\n  a: { kind: sqlite, database: a.db }\n";
    let project = ScratchProject::with_config(config);
    project.sqlite("a.db", "CREATE TABLE t (n)");
    project.write("notes.db", "not a database");
    let mut wrong_password = url::Url::parse(&quern_testkit::postgres_url()).unwrap();
    wrong_password.set_password(Some("hunter2")).unwrap();
    let cases: [(&[&str], &str); 7] = [
        (&[wrong_password.as_str()], "--offline"),
        (&["missing.db"], "no file or folder"),
        (&["notes.db"], "neither a SQLite nor a DuckDB"),
        (&["a.db"], "already, as the source `a`"),
        (&["mysql://me:hunter2@db/x"], "mysql://"),
        (&["host=db password=hunter2"], "no file or folder"),
        (&["postgres://me:hunter2@db/x", "--offline", "--name", "x.y"], "cannot name a source"),
    ];
    for (arguments, cause) in cases {
        let run = quern(&project, &[&["add"], arguments].concat());
        assert!(run.status != 0 && run.stderr.contains(cause) && !run.stderr.contains("hunter2"), "{run:?}");
        assert_eq!(project.read("config/tools.yaml"), config);
        assert!(!project.path(".env").exists());
    }
}

#[test]
fn a_folder_is_added_with_all_that_it_holds() {
    let project = ScratchProject::empty();
    let parts =
        ["sales.parquet/part-00000", "sales.parquet/part-00001", "costs/year=2023/a0", "costs/year=2024/a0"];
    for (part, n) in parts.iter().zip([1, 2, 4, 8]) {
        let file = project.path(&format!("{part}.parquet"));
        project.duckdb("scratch.db", &format!("COPY (SELECT {n} n) TO '{}'", file.display()));
    }
    project.write("exports/north/stock.csv", "item,n\nx,16\n");
    project.write("exports/south/stock.csv", "item,n\nx,32\n");
    for (folder, tables) in [
        ("sales.parquet", json!(["sales.sales"])),
        ("costs/", json!(["costs.costs"])),
        ("exports", json!(["exports.north_stock", "exports.south_stock"])),
    ] {
        let run = quern(&project, &["add", "--json", folder]);
        assert_eq!(run.json()["tables"], tables, "{run:?}");
    }
    let sql =
        "SELECT (SELECT sum(n) FROM sales), (SELECT sum(n) FROM costs WHERE year = 2024), n FROM south_stock";
    assert_eq!(quern(&project, &["sql", "--json", sql]).json()["rows"], json!([[3, 8, 32]]));
}

#[test]
fn commands_that_edit_at_once_lose_nothing() {
    let project = ScratchProject::empty();
    let urls: Vec<String> = (0..8).map(|at| format!("postgres://me:word{at}@127.0.0.1/shop")).collect();
    std::thread::scope(|scope| {
        for url in &urls {
            scope.spawn(|| assert_eq!(quern(&project, &["add", "--offline", url]).status, 0));
        }
    });
    let settings = quern_config::Settings::load(
        &quern_config::Project::new(project.root()),
        &quern_runtime::source_formats(),
    )
    .unwrap();
    let url_of = |name: &String| settings.environment.get(&format!("{}_URL", name.to_uppercase())).unwrap();
    let mut kept: Vec<String> = settings.sources.keys().map(url_of).collect();
    kept.sort();
    assert_eq!(kept, urls);
}
