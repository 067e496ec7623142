//! Keys inside lists: found, written, checked and joined on.

use quern_testkit::{ScratchMongo, ScratchProject};
use serde_json::{Value as Json, json};

use super::links::sentences;
use crate::harness::quern;

const SOURCE: &str = "sources:\n  s: { kind: duckdb, database: s.duckdb }\n";
const BLOG: &str =
    "CREATE TABLE tags AS SELECT n AS id, 'tag ' || chr(96 + n::INT) AS name FROM range(1, 7) t(n);
    CREATE TABLE authors AS SELECT n AS id FROM range(1, 5) t(n);
    CREATE TABLE topics AS SELECT 'T' || n AS code FROM range(1, 4) t(n);
    CREATE TABLE products AS SELECT n AS id FROM range(1, 11) t(n);
    CREATE TABLE ratings AS SELECT n AS id FROM range(1, 201) t(n);
    CREATE TABLE posts AS SELECT n AS id,
        CASE n WHEN 1 THEN NULL WHEN 2 THEN [] ELSE [n % 3 + 1, n % 3 + 4, NULL] END AS tag_ids,
        [(n % 4 + 1)::VARCHAR] AS authorIds, ['t' || n % 3 + 1] AS topics, [n % 5 + 1, 5] AS ratings,
        [{'product_id': n % 10 + 1, 'quantity': n % 4 + 1, 'line_no': 1}] AS offers,
        CASE WHEN n > 1 THEN [n - 1] ELSE [] END AS parent_ids
    FROM range(1, 13) t(n);";

fn blog(more: &str) -> ScratchProject {
    let project = ScratchProject::with_config(&format!("{SOURCE}{more}"));
    project.duckdb("s.duckdb", BLOG);
    project
}

#[test]
fn keys_in_a_list_are_found_written_and_joined_on() {
    let project = blog("");
    let links = [
        "posts.authorIds -> authors.id",
        "posts.offers.product_id -> products.id",
        "posts.parent_ids -> posts.id",
        "posts.tag_ids -> tags.id",
        "posts.topics -> topics.code with fold-case",
    ];
    assert_eq!(sentences(&quern(&project, &["profile", "--write", "--json"]).json()["proposals"]), links);
    let again = quern(&project, &["profile", "--json"]).json();
    assert_eq!(sentences(&again["links"]), links);
    assert!(again["links"].as_array().unwrap().iter().all(|link| link["match_rate"] == 1.0), "{again}");
    let checked = quern(&project, &["check"]);
    assert!(checked.stdout.contains("The project is ready."), "{checked:?}");

    for (joined, count) in [
        ("JOIN tags t ON list_contains(tag_ids, t.id)", 20),
        ("JOIN authors a ON list_contains(authorIds, a.id)", 12),
        ("JOIN topics t ON list_contains(p.topics, t.code)", 12),
        (", unnest(offers) o(offer) JOIN products ON offer.product_id = products.id", 12),
    ] {
        let answer =
            quern(&project, &["sql", "--json", &format!("SELECT count(*) FROM posts p {joined}")]).json();
        assert_eq!((&answer["rows"], &answer["confidence"]), (&json!([[count]]), &json!(1.0)), "{answer}");
        assert!(answer["assumptions"].to_string().contains("was matched to"), "{answer}");
    }
}

#[test]
fn check_measures_the_items_of_a_declared_list() {
    let declared = |from: &str| {
        let link = format!("{{ from: s.posts.{from}, to: s.topics.code }}");
        quern(&blog(&format!("datasets:\n  d: {{ sources: [s], links: [{link}] }}\n")), &["check"])
    };
    let unmatched = declared("topics");
    assert!(unmatched.stderr.contains("only 0 of 3 keys"), "{unmatched:?}");
    assert!(unmatched.stderr.contains("fold-case"), "{unmatched:?}");
    let misspelt = declared("offers.prodcut_id");
    assert!(misspelt.status == 2 && misspelt.stderr.contains("product_id"), "{misspelt:?}");
}

#[test]
fn an_array_of_object_ids_refers_to_its_collection() {
    let mongo = ScratchMongo::empty();
    let id = |n: u32| json!({ "$oid": format!("{:024x}", n * 7919) });
    mongo.insert_json("tags", &(0..6).map(|n| json!({ "_id": id(n) })).collect::<Json>());
    mongo.insert_json(
        "posts",
        &(0..9).map(|n| json!({ "tags": [id(n % 3), id(n % 3 + 3)] })).collect::<Json>(),
    );
    let source = format!("{{ kind: mongodb, uri: \"{}\", database: {} }}", mongo.uri, mongo.name);
    let project = ScratchProject::with_config(&format!("sources:\n  s: {source}\n"));
    let found = quern(&project, &["profile", "--write", "--json"]).json();
    assert_eq!(sentences(&found["proposals"]), ["posts.tags -> tags._id"]);
    let sql = "SELECT count(*) FROM posts p JOIN tags t ON list_contains(p.tags, t._id)";
    assert_eq!(quern(&project, &["sql", "--json", sql]).json()["rows"], json!([[18]]));
}
