use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use serde_json::{Value as Json, json};

use crate::harness::quern;

const NUMBERS: &str = "CREATE TEMP TABLE numbers AS WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 300) SELECT n FROM c;";
const ONE_SOURCE: &str = "sources:\n  s: { kind: sqlite, database: s.db }\n";

fn sentence(link: &Json) -> String {
    let listed = |key: &str| {
        let names = link[key].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
        names.map(|name| name.strip_prefix("s.").unwrap_or(name)).collect::<Vec<_>>().join(", ")
    };
    format!("{} -> {} with {}", listed("from"), listed("to"), listed("normalize"))
        .trim_end_matches(" with ")
        .to_owned()
}

pub(super) fn sentences(links: &Json) -> Vec<String> {
    let mut all: Vec<String> =
        links.as_array().unwrap_or_else(|| panic!("{links}")).iter().map(sentence).collect();
    all.sort();
    all
}

#[test]
fn each_schema_gets_its_links_and_no_other() {
    let mut mistakes = Vec::new();
    for schema in include_str!("schemas.sql").split("-- schema: ").skip(1) {
        let (title, script) = schema.split_once('\n').unwrap();
        let project = ScratchProject::with_config(ONE_SOURCE);
        project.sqlite("s.db", &format!("{NUMBERS}{script}"));
        let expected: Vec<&str> = script.lines().filter_map(|line| line.strip_prefix("-- link: ")).collect();
        let found = sentences(&quern(&project, &["profile", "--json"]).json()["proposals"]);
        if found != expected {
            mistakes.push(format!("{title}: {found:#?}"));
        }
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

#[test]
fn rivals_that_the_data_cannot_tell_apart_are_shown_and_not_written() {
    let project = ScratchProject::with_config(ONE_SOURCE);
    let tables = "CREATE TABLE old_shops AS SELECT n AS id FROM numbers WHERE n <= 30;
        CREATE TABLE new_shops AS SELECT n AS id FROM numbers WHERE n <= 30;
        CREATE TABLE sales AS SELECT n % 30 + 1 AS shop_id FROM numbers;";
    project.sqlite("s.db", &format!("{NUMBERS}{tables}"));
    let profile = quern(&project, &["profile", "--write", "--json"]).json();
    assert_eq!(
        sentences(&profile["undecided"][0]),
        ["sales.shop_id -> new_shops.id", "sales.shop_id -> old_shops.id"]
    );
    assert_eq!(project.read("config/tools.yaml"), ONE_SOURCE);
}

#[test]
fn a_link_between_servers_is_found_written_and_then_used() {
    let (mongo, postgres) = (
        ScratchMongo::empty(),
        ScratchPostgres::with(
            "CREATE TABLE review AS SELECT 'ref_' || n % 9 AS shop_ref, '0' || n % 9 + 1 || ' May 2020' AS day FROM generate_series(1, 18) n",
        ),
    );
    mongo.insert_json("shop", &(0..9).map(|n| json!({ "shop_id": format!("id_{n}") })).collect());
    let sources = format!(
        "# Ours.\nsources:\n  m: {{ kind: mongodb, uri: \"{}\", database: {} }} # shops\n  p: {{ kind: postgres, url: ${{URL}} }}\n",
        mongo.uri, mongo.name
    );
    let project = ScratchProject::with_config(&format!("{sources}\n# The end.\n"));
    project.write(".env", format!("URL={}\n", postgres.url));

    let shown = quern(&project, &["profile"]).stdout;
    assert!(
        shown.contains(
            "p.review.shop_ref -> m.shop.shop_id with strip-prefix\n    the names agree; 9 of 9 keys match"
        ),
        "{shown}"
    );
    assert_eq!(
        quern(&project, &["profile", "--write", "--write-types", "--json"]).json()["files_changed"],
        json!(["config/tools.yaml"])
    );
    let added = "datasets:
  default:
    sources: [m, p]
    links:
      - { from: p.review.shop_ref, to: m.shop.shop_id, normalize: strip-prefix }
    columns:
      p.review.day: { type: timestamp }
";
    assert_eq!(project.read("config/tools.yaml"), format!("{sources}{added}\n# The end.\n"));

    let joined = quern(
        &project,
        &["sql", "--json", "SELECT count(*), max(day(day)) FROM review JOIN shop ON shop_ref = shop_id"],
    );
    assert_eq!(joined.json()["rows"], json!([[18, 9]]), "{joined:?}");
    // A column that now holds dates can date its table.
    assert!(quern(&project, &["profile", "--write"]).stdout.contains("p.review: { date: \"day\" }"));
    let again = quern(&project, &["profile", "--write", "--write-types", "--json"]).json();
    assert_eq!((&again["files_changed"], &again["links"][0]["match_rate"]), (&json!([]), &json!(1.0)));
}

#[test]
fn a_link_is_written_to_the_included_file_that_holds_its_dataset() {
    let main = format!("include: [config/shop.yaml]\n{ONE_SOURCE}");
    let project = ScratchProject::with_config(&main);
    project.write("config/shop.yaml", "\u{feff}datasets:\r\n  shop: { sources: [s] } # all of it\r\n");
    project.sqlite("s.db", r#"CREATE TABLE "a shop" (id); CREATE TABLE "sales.eu" ("Shop Id"); INSERT INTO "a shop" VALUES (1), (2); INSERT INTO "sales.eu" VALUES (1), (1), (2);"#);
    assert_eq!(quern(&project, &["profile", "--write"]).status, 0);
    let link = r#"{ from: "s.\"sales.eu\".Shop Id", to: "s.a shop.id" }"#;
    assert_eq!(
        project.read("config/shop.yaml"),
        format!("\u{feff}datasets:\r\n  shop: {{ sources: [s], links: [{link}] }} # all of it\r\n")
    );
    assert_eq!(project.read("config/tools.yaml"), main);
    assert_eq!(quern(&project, &["profile", "--json"]).json()["links"][0]["origin"], "declared");
}

#[test]
fn profiles_that_write_at_once_declare_a_link_once() {
    let project = ScratchProject::with_config(ONE_SOURCE);
    let tables = "CREATE TABLE shops AS SELECT n AS id FROM numbers WHERE n <= 30;
        CREATE TABLE sales AS SELECT n % 30 + 1 AS shop_id FROM numbers;";
    project.sqlite("s.db", &format!("{NUMBERS}{tables}"));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(quern(&project, &["profile", "--write"]).status, 0));
        }
    });
    assert_eq!(project.read("config/tools.yaml").matches("s.sales.shop_id").count(), 1);
}
