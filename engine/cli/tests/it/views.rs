//! A dataset's views, and what `quern check` says of metrics, labels and dates.

use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use crate::harness::{Server, ask, quern};

const SOURCES: &str = "\
sources:
  shop: { kind: sqlite, database: shop.db }
  notes: { kind: files, path: review.csv }
datasets:
  retail:
    sources: [shop, notes]
    links: [{ from: notes.review.store_ref, to: shop.store.id, normalize: strip-prefix }]
";
const TAKINGS: &str = "takings: { sql: 'SELECT s.city, sum(amount) AS income FROM shop.sale JOIN shop.store s ON s.id = store_id GROUP BY 1', description: Money by city. }";

/// The declarations start on line 8.
fn config(declarations: &str) -> String {
    declarations.lines().fold(SOURCES.to_owned(), |all, line| format!("{all}    {}\n", line.trim_start()))
}

fn project(declarations: &str) -> ScratchProject {
    let project = ScratchProject::with_config(&config(declarations));
    project.sqlite(
        "shop.db",
        "CREATE TABLE store (id INTEGER PRIMARY KEY, city TEXT, rent INT, opened INT);
         INSERT INTO store VALUES (1, 'Ayr', 700, 2019), (2, 'Hull', 900, 2021);
         CREATE TABLE sale (id INTEGER PRIMARY KEY, store_id INTEGER REFERENCES store (id), amount INT, sold DATE);
         INSERT INTO sale VALUES (1, 1, 5, '2024-01-02'), (2, 1, 7, '2024-02-03'), (3, 2, 20, '2024-02-04');",
    );
    project.write("review.csv", "store_ref,stars\nstore_1,4\nstore_1,2\nstore_2,5\n");
    project
}

fn sql(project: &ScratchProject, sql: &str) -> Json {
    quern(project, &["sql", sql, "--json"]).json()
}

/// Each as `line: message`.
fn problems(project: &ScratchProject) -> Vec<String> {
    let report = quern(project, &["check", "--json"]).json();
    let problems = report["problems"].as_array().unwrap_or_else(|| panic!("{report}"));
    problems.iter().map(|it| format!("{}: {}", it["line"], it["message"].as_str().unwrap())).collect()
}

fn assert_problems(declarations: &str, wanted: &[&str]) {
    let found = problems(&project(declarations));
    let are_wanted =
        found.len() == wanted.len() && found.iter().zip(wanted).all(|(it, start)| it.starts_with(start));
    assert!(are_wanted, "{declarations}\n{found:#?}");
}

#[test]
fn a_view_is_a_table_to_sql_declarations_and_questions() {
    let project = project(&format!(
        "views: {{ {TAKINGS}, best: {{ sql: 'FROM views.takings WHERE income > 15;' }} }}
         tables: {{ views.takings: {{ label: city }} }}
         columns: {{ views.takings.city: {{ values: {{ Kingston: Hull }} }}, views.best.initial: {{ extract: {{ from: city, pattern: '^(.)' }} }} }}
         metrics: {{ turnover: {{ sql: sum(views.takings.income) }} }}"
    ));
    assert_eq!(problems(&project), [""; 0]);
    assert_eq!(sql(&project, "FROM views.best")["rows"], json!([["Kingston", 20, "K"]]));
    assert_eq!(sql(&project, "SELECT count(*) FROM takings a, views.takings b")["rows"], json!([[4]]));
    let described = sql(&project, "SELECT column_name, column_type FROM (DESCRIBE views.takings)");
    assert_eq!(described["rows"], json!([["city", "VARCHAR"], ["income", "BIGINT"]]));
    let answer = ask(&project, "What is the turnover of takings in Ayr?");
    assert_eq!(answer["rows"], json!([[12]]), "{answer}");
    assert!(quern(&project, &["profile", "views.takings"]).stdout.contains("12 to 20"));
}

#[test]
fn links_hold_inside_a_view_through_it_and_on_it() {
    let project = project(
        "views: { rated: { sql: 'SELECT city, avg(stars) AS stars FROM notes.review JOIN shop.store ON store_ref = id GROUP BY 1' },\
                  good: { sql: 'FROM notes.review WHERE stars > 3' },\
                  large: { sql: 'SELECT store_id AS place, amount AS worth FROM shop.sale WHERE amount > 6' },\
                  coded: { sql: \"SELECT 'x_' || id AS code FROM shop.store\" } }",
    );
    let rated = sql(&project, "FROM views.rated ORDER BY 1");
    assert_eq!(rated["rows"], json!([["Ayr", 3.0], ["Hull", 5.0]]), "{rated}");
    assert_eq!(rated["sources"][0]["cells"], json!(["A2:B4"]));
    assert!(rated["assumptions"].to_string().contains("strip-prefix"));
    let through = sql(&project, "SELECT city FROM views.good JOIN shop.store ON store_ref = id ORDER BY 1");
    assert_eq!(through["rows"], json!([["Ayr"], ["Hull"]]), "{through}");
    let answer = ask(&project, "What is the total worth by store city?");
    assert_eq!(answer["rows"], json!([["Ayr", 7], ["Hull", 20]]), "{answer}");

    let linked = project.read("config/tools.yaml").replace("notes.review.store_ref", "views.coded.code");
    project.write("config/tools.yaml", linked);
    let on = sql(&project, "SELECT count(*) FROM views.coded JOIN shop.store ON code = id");
    assert_eq!(on["rows"], json!([[2]]), "{on}");
}

#[test]
fn a_check_that_fails_inside_a_view_fails_for_its_reader() {
    let project = project(
        "views: { rents: { sql: 'SELECT sum(rent) AS paid FROM shop.store s JOIN shop.sale ON s.id = store_id' },\
                  again: { sql: FROM views.rents } }",
    );
    let answer = sql(&project, "SELECT paid FROM views.again");
    let fan_out = answer["checks"].as_array().unwrap().iter().find(|it| it["name"] == "fan_out").unwrap();
    assert_eq!(fan_out["outcome"], "fail", "{answer}");
    assert!(fan_out["detail"].as_str().unwrap().starts_with("in views.again: in views.rents: "));
    assert!(answer["confidence"].as_f64().unwrap() < 0.9);
}

#[test]
fn a_view_shows_nothing_hidden() {
    let project = project(
        "views: { all: { sql: FROM shop.store }, rents: { sql: SELECT rent AS paid FROM shop.store } }
         hide: [shop.store.rent]",
    );
    assert_eq!(sql(&project, "FROM views.all ORDER BY id LIMIT 1")["rows"], json!([[1, "Ayr", 2019]]));
    let refused = sql(&project, "FROM views.rents");
    assert_eq!(refused["error"]["code"], "invalid_config");
    assert!(!refused.to_string().replace("rents", "").contains("rent"), "{refused}");
    assert_eq!(problems(&project), ["8: there is no column `rent` in shop.store"]);
}

#[test]
fn a_mistaken_view_is_reported_at_its_line() {
    let circle = "8: the view `a` is circular: `a` names `b`, which names `a`";
    assert_problems(
        "views: { a: { sql: FROM views.b }, b: { sql: FROM Views.A } }",
        &[circle, "8: the view `b`"],
    );
    assert_problems("views: { a: { sql: FROM views.b } }", &["8: `b` is not a view"]);
    assert_problems("views: { a: { sql: FROM a } }", &["8: dataset `retail` has no table `a`"]);
    assert_problems("views: { store: { sql: FROM store } }", &[]);
    assert_problems(
        "views: { a: { sql: FROM shop.stores } }",
        &["8: dataset `retail` has no table `shop.stores`"],
    );
    assert_problems("views: { a: { sql: SELECT 1 AS n } }\nhide: [views.a.n]", &["9: hiding `views.a.n`"]);
    for unguarded in ["DELETE FROM shop.sale", "FROM read_csv('review.csv')", "SELECT 1; SELECT 2"] {
        let project = project(&format!("views: {{ a: {{ sql: \"{unguarded}\" }} }}"));
        assert_eq!(problems(&project).len(), 1, "{unguarded}");
        assert_eq!(sql(&project, "FROM views.a")["error"]["code"], "invalid_config", "{unguarded}");
    }
}

#[tokio::test]
async fn a_view_follows_its_data_and_its_sql_with_memory_for_one_query() {
    let declared = |sql: &str| {
        let view =
            format!("views: {{ days: {{ sql: {sql} }} }}\ncolumns: {{ views.days.day: {{ type: date }} }}");
        config(&view) + "limits: { total_memory: 64MiB }\n"
    };
    let project = project("");
    project
        .write("config/tools.yaml", declared("\"SELECT strftime(sold, '%d %b %Y') AS day FROM shop.sale\""));
    let server = Server::start(&project).await;
    let latest = async || server.post("/sql", json!({ "sql": "SELECT max(day) FROM views.days" })).await.1;
    assert_eq!(latest().await["rows"], json!([["2024-02-04"]]), "{}", latest().await);
    project.sqlite("shop.db", "INSERT INTO sale VALUES (4, 2, 1, '2024-03-09')");
    assert_eq!(latest().await["rows"], json!([["2024-03-09"]]));
    server
        .applies(|| project.write("config/tools.yaml", declared("SELECT min(sold) AS day FROM shop.sale")))
        .await;
    assert_eq!(latest().await["rows"], json!([["2024-01-02"]]));
}

#[test]
fn a_mistaken_metric_label_or_date_is_reported_at_its_line() {
    let sales = "gross sales: { sql: sum(amount), table: shop.sale, date: shop.sale.sold }";
    assert_problems(
        &format!(
            "metrics: {{ {sales}, net: {{ sql: 'round(\"Gross Sales\" - sum(rent) FILTER (WHERE opened > 0))' }} }}
             terms: {{ big: {{ sql: amount > 6, table: shop.sale }} }}
             tables: {{ shop.store: {{ label: [city, id], date: opened }}, shop.sale: {{ date: sold }} }}"
        ),
        &[],
    );
    for (declarations, problem) in [
        ("metrics: { a: { sql: a + 1 } }", "8: the metric `a` is circular: `a` names `a`"),
        ("metrics: { a: { sql: round(amount) } }", "8: `amount` is not a metric"),
        ("metrics: { a: { sql: sum(amuont) } }", "8: no table has a column `amuont`"),
        ("metrics: { a: { sql: sum(rent), table: shop.sale } }", "8: shop.sale has no column `rent`"),
        ("metrics: { a: { sql: count(*), table: shop.sales } }", "8: dataset `retail` has no table"),
        ("metrics: { a: { sql: sum(rent), date: shop.store.city } }", "8: a `date` must hold dates or years"),
        ("terms: { a: { sql: rent > 1, table: shop.sale } }", "8: shop.sale has no column `rent`"),
        ("tables: { shop.store: { label: town } }", "8: shop.store has no column `town`"),
        (
            "tables: { shop.store: { date: rent } }",
            "8: a `date` must hold dates or years, and shop.store.rent holds 700",
        ),
    ] {
        assert_problems(declarations, &[problem]);
    }
}

#[tokio::test]
async fn a_metric_that_rests_on_what_is_hidden_is_not_shown() {
    let project = project(
        "metrics: { margin: { sql: sales - costs }, doubled: { sql: 2 * margin }, sales: { sql: sum(shop.sale.amount) },\
                    costs: { sql: sum(rent), table: shop.store }, dated: { sql: count(shop.sale.id), date: shop.sale.sold } }
         hide: [shop.store.rent, shop.sale.sold]",
    );
    let (_, described) = Server::start(&project).await.get("/datasets/retail").await;
    assert_eq!(described["metrics"], json!({ "sales": "sum(shop.sale.amount)" }), "{described}");
}

#[test]
fn a_model_is_told_of_views_labels_the_calendar_and_how_metrics_stand_over_time() {
    let project = project(&format!(
        "views: {{ {TAKINGS} }}
         calendar: {{ week_starts: sunday, fiscal_year_starts: april }}
         tables: {{ shop.store: {{ label: city, date: opened }} }}
         metrics: {{ stock: {{ sql: sum(amount), table: shop.sale, date: shop.sale.sold, over_time: last }},\
                     recent: {{ sql: 2 * stock, cumulative: {{ window: [7, day] }} }} }}"
    ));
    let prompt = quern(&project, &["prompt", "--json", "--mode", "agent", "How is business?"]).json();
    for told in [
        "views.takings (view; about 2 rows; Money by city.)",
        "show a row by city; a period means opened",
        "(over shop.sale; dated by shop.sale.sold; never add it across dates: take its value on a period's last",
        "(cumulative over the 7 days up to each day; compute the metrics \"stock\"",
        "Weeks start on Sunday\nThe fiscal year starts in April",
    ] {
        assert!(prompt["system"].as_str().is_some_and(|it| it.contains(told)), "{told}: {prompt}");
    }
}
