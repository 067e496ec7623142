//! Spreadsheets through the binary: `files` sources, `quern sheet` and the upload routes.

use quern_testkit::{ScratchPostgres, ScratchProject};
use reqwest::multipart::{Form, Part};
use rust_xlsxwriter::{Format, Workbook};
use serde_json::{Value as Json, json};

use crate::harness::{Server, ask, command, eventually, quern, reply};

const VIEW: &str = "safe.harmonized_observations_v1";
const HILL: &str = "Hill Farm\n\nDate;Plot;Cultivar;Yield (t/ha)\n20.07.2024;P1;Apex;8,2\n20.07.2024;P2;Nova;7,9\n;P3;=Lyra;19\n";

fn project(more_settings: &str) -> ScratchProject {
    let project = ScratchProject::with_config(&format!("include: [config/catalogs/*.yaml]\n{more_settings}"));
    project.write(
        "config/catalogs/field_trials.yaml",
        include_str!("../../../../config/catalogs/field_trials.yaml"),
    );
    project
}

fn on_postgres(database: &ScratchPostgres) -> String {
    format!("store: {{ url: \"{}\" }}\n", database.url)
}

/// Years across under a merged header, in another unit than `HILL`.
fn vale() -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Vale").unwrap();
    sheet.write(0, 0, "Site: Vale").unwrap().write_column(1, 0, ["Genotype", "", "Apex", "Nova"]).unwrap();
    sheet.merge_range(1, 1, 1, 2, "Grain yield, kg/ha", &Format::new()).unwrap();
    sheet.write_row_matrix(2, 1, [[2022, 2023], [6100, 6400], [7300, 7600]]).unwrap();
    workbook.save_to_buffer().unwrap()
}

fn rows(project: &ScratchProject, sql: &str) -> Json {
    let run = quern(project, &["sql", sql, "--json"]);
    assert_eq!(run.status, 0, "{run:?}");
    run.json()["rows"].clone()
}

async fn upload(server: &Server, name: &str, bytes: impl Into<Vec<u8>>) -> (u16, Json) {
    let form = Form::new().part("file", Part::bytes(bytes.into()).file_name(name.to_owned()));
    reply(server.client.post(format!("{}/uploads", server.url)).multipart(form)).await
}

async fn uploaded(server: &Server, name: &str, bytes: impl Into<Vec<u8>>) -> String {
    let (status, upload) = upload(server, name, bytes).await;
    assert_eq!(status, 200, "{upload}");
    format!("/uploads/{}", upload["id"].as_str().unwrap())
}

#[test]
fn two_layouts_and_units_give_one_answer_with_its_cells() {
    let project = project("");
    project.write("hill.csv", HILL);
    project.write("vale.xlsx", vale());
    let run = quern(&project, &["sheet", "import", "hill.csv", "vale.xlsx"]);
    assert!(run.stdout.contains("hill.csv: imported 3 observations (2 valid, 1 invalid)"), "{run:?}");
    let average = format!(
        "SELECT variety, avg(normalized_value) FROM {VIEW} WHERE validation_status = 'valid' GROUP BY 1 ORDER BY 1"
    );
    assert_eq!(rows(&project, &average), json!([["Apex", 6900.0], ["Nova", 7600.0]]));

    let answer = ask(&project, "Which variety has the highest average yield?");
    assert_eq!(answer["rows"][0][0], "Nova", "{answer}");
    let files: Vec<&Json> =
        answer["sources"].as_array().unwrap().iter().map(|source| &source["file"]).collect();
    assert!(files.contains(&&json!("hill.csv")) && files.contains(&&json!("vale.xlsx")), "{answer}");
}

#[test]
fn an_import_asks_whether_blank_plots_were_treated() {
    let project = project("");
    let plots = "1,Apex,Spray,8\n2,Apex,,6\n3,Apex,,6.1\n4,Nova,Spray,7.5\n5,Nova,,5.5\n6,Nova,,5.6\n";
    project.write("trial 2017.csv", format!("Plot,Variety,Treatment,Yield (t/ha)\n{plots}"));
    let import = |flags: &[&str]| quern(&project, &[&["sheet", "import", "trial 2017.csv"], flags].concat());
    let asked = import(&[]);
    assert!(
        asked.status != 0 && asked.stderr.contains("C3") && asked.stderr.contains("--keep-blank"),
        "{asked:?}"
    );
    for (flag, treated) in [("--keep-blank", 2), ("--fill-down", 6)] {
        assert_eq!(import(&[flag, "Treatment"]).status, 0);
        assert_eq!(rows(&project, &format!("SELECT count(treatment) FROM {VIEW}")), json!([[treated]]));
    }
}

#[test]
fn a_column_of_uncalculated_formulas_gives_no_number_and_the_others_do() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["item", "price", "gross"]).unwrap();
    sheet.write_column(1, 0, ["tea", "milk"]).unwrap().write_column(1, 1, [4, 7]).unwrap();
    sheet.write_formula(1, 2, "B2*1.2").unwrap().write_formula(2, 2, "B3*1.2").unwrap();
    let project = ScratchProject::with_config("sources: { sales: { kind: files, path: data, union: true } }");
    project.write("data/week.xlsx", workbook.save_to_buffer().unwrap());
    for sql in ["SELECT sum(gross) FROM sales", "SELECT count(*) FROM sales WHERE gross > 1", "FROM sales"] {
        let run = quern(&project, &["sql", sql]);
        assert!(
            run.status != 0 && run.stderr.contains("C2") && run.stderr.contains("recalculate"),
            "{run:?}"
        );
    }
    assert_ne!(ask(&project, "What is the total gross?")["status"], "answered");
    assert_eq!(ask(&project, "What is the total price?")["rows"], json!([[11]]));
}

#[test]
fn numbers_beside_a_stray_word_are_numbers_in_one_file_and_in_a_stack() {
    let project = ScratchProject::with_config("sources: { sales: { kind: files, path: data, union: true } }");
    project
        .write("data/a.csv", "item;price\ntea;9,5\nsaffron;1.250,50\nrice;80\nsalt;ask us\noil;20\nrye;3\n");
    assert_eq!(rows(&project, "SELECT sum(price), max(price) FROM sales"), json!([[1363.0, 1250.5]]));
    project.write("data/b.csv", "item;price\nmilk;100\nfigs;7\n");
    assert_eq!(
        rows(&project, "SELECT item FROM sales WHERE price > 50 ORDER BY price"),
        json!([["rice"], ["milk"], ["saffron"]])
    );
    assert_eq!(rows(&project, "SELECT raw(price) FROM sales WHERE item = 'salt'"), json!([["ask us"]]));
    let answer = ask(&project, "What is the total price?");
    let casts = answer["checks"].as_array().unwrap().iter().find(|check| check["name"] == "failed_casts");
    assert_eq!(
        (&answer["rows"], &casts.unwrap()["facts"]["lost"]),
        (&json!([[1470.0]]), &json!(1)),
        "{answer}"
    );
}

#[test]
fn values_in_different_units_are_shown_and_not_ranked() {
    let project = ScratchProject::with_config("sources: { shop: { kind: files, path: data } }");
    project.write("data/goods.csv", "item,price,weight\ntea,$4,2 kg\nmilk,€15,500 g\nrye,$30,10 kg\n");
    assert_eq!(
        rows(&project, "SELECT price, weight FROM goods WHERE item = 'milk'"),
        json!([["€15", "500 g"]])
    );
    for column in ["price", "weight"] {
        let answer = quern(&project, &["sql", &format!("SELECT max({column}) FROM goods"), "--json"]).json();
        let casts = answer["checks"].as_array().unwrap().iter().find(|check| check["name"] == "failed_casts");
        assert_eq!(casts.unwrap()["outcome"], "fail", "{answer}");
        assert!(answer["rows"][0][0].is_null(), "{answer}");
        assert_ne!(ask(&project, &format!("Which item has the highest {column}?"))["status"], "answered");
    }
}

#[test]
fn durations_order_add_up_and_average() {
    let project = ScratchProject::with_config("sources: { work: { kind: files, path: data } }");
    project
        .write("data/jobs.csv", "job,team,duration\na,x,9:30:00\nb,x,30:00:00\nc,y,255:00:00\nd,y,\ne,z,\n");
    assert_eq!(rows(&project, "SELECT job FROM jobs ORDER BY duration DESC LIMIT 1"), json!([["c"]]));
    assert_eq!(
        rows(&project, "SELECT sum(duration), epoch(avg(duration)) FROM jobs"),
        json!([["PT294H30M", 353_400.0]])
    );
    assert_eq!(
        rows(&project, "SELECT sum(duration) FROM jobs GROUP BY team ORDER BY sum(duration)"),
        json!([["PT39H30M"], ["PT255H"], [null]])
    );
    assert_eq!(
        rows(&project, "SELECT sum(duration) OVER (ORDER BY job) FROM jobs ORDER BY job LIMIT 2"),
        json!([["PT9H30M"], ["PT39H30M"]])
    );
    assert_eq!(ask(&project, "What is the total duration?")["rows"], json!([["PT294H30M"]]));
    assert_eq!(ask(&project, "Which job has the highest duration?")["rows"][0][0], "c");
}

#[test]
fn nothing_is_imported_twice_and_a_saved_mapping_serves_the_next_file() {
    let project = project("");
    project.write("a.csv", "who,mass\nApex,3\nNova,4\n");
    project.write("map.yaml", "columns:\n  - {column: who, semantic_role: dimension, canonical_dimension: variety}\n  - {column: mass, semantic_role: measure, canonical_measure: yield, unit: t/ha}\n");
    let import = |arguments: &[&str]| quern(&project, &[&["sheet", "import"], arguments].concat());
    assert!(import(&["a.csv"]).stderr.contains("--year"));
    assert_eq!(
        import(&["a.csv", "--year", "2020", "--mapping", "map.yaml", "--save-mapping", "farm"]).status,
        0
    );
    assert!(import(&["a.csv"]).stdout.contains("imported already"));

    project.write("a.csv", "who,mass\nApex,3.5\n");
    assert_eq!(import(&["a.csv", "--year", "2020"]).status, 3);
    assert_eq!(import(&["a.csv", "--replace"]).status, 0);
    assert_eq!(
        rows(
            &project,
            &format!("SELECT variety, normalized_value, observation_date, observation_year FROM {VIEW}")
        ),
        json!([["Apex", 3500.0, null, 2020]])
    );

    let id =
        quern(&project, &["sheet", "list", "--json"]).json()["uploads"][0]["id"].as_str().unwrap().to_owned();
    assert_eq!(quern(&project, &["sheet", "download", &id]).status, 2, "a.csv is not overwritten");
    assert_eq!(quern(&project, &["sheet", "delete", &id]).status, 0);
    assert_eq!(rows(&project, &format!("SELECT count(*) FROM {VIEW}")), json!([[0]]));
}

#[tokio::test]
async fn an_upload_goes_from_preview_to_observations_on_either_store() {
    let database = ScratchPostgres::with("");
    for store in [String::new(), on_postgres(&database)] {
        let project = project(&store);
        let server = Server::start(&project).await;
        assert_eq!(upload(&server, "empty.csv", "").await.0, 400);
        let hill = uploaded(&server, "hill.csv", HILL).await;
        assert_eq!(upload(&server, "again.csv", HILL).await.1["already_uploaded"], true);
        let block = &server.get(&format!("{hill}/preview")).await.1["preview"]["blocks"][0];
        assert_eq!(
            (&block["data_range"], &block["type_suggestions"][3]["unit"]),
            (&json!("A4:D6"), &json!("t/ha"))
        );

        let unfit = json!({"block_id": "S1_B1", "column": "Yield (t/ha)", "semantic_role": "measure", "canonical_measure": "yield", "unit": "cm"});
        assert_eq!(server.post(&format!("{hill}/edits"), json!({"columns": [unfit]})).await.0, 422);
        assert_eq!(
            server.post(&format!("{hill}/validate"), json!({})).await.1["by_flag"],
            json!({"missing_observation_date": 1})
        );
        assert_eq!(server.post(&format!("{hill}/commit"), json!({})).await.1["harmonized_rows"], 3);
        let (_, averages) =
            server.get("/api/harmonized/aggregations?group_by=variable&metric=avg_normalized_value").await;
        assert_eq!(
            (&averages["items"][0]["metric_value"], &averages["items"][0]["record_count"]),
            (&json!(8050.0), &json!(2))
        );
        let (_, page) = server
            .get("/api/harmonized/observations?limit=1&offset=1&observation_date_from=2024-01-01")
            .await;
        assert_eq!((&page["total"], &page["items"][0]["source_cell"]), (&json!(2), &json!("D5")));
        assert_eq!(
            server.get("/api/harmonized/query-metadata").await.1["available_varieties"],
            json!(["=Lyra", "Apex", "Nova"])
        );
        assert!(
            server
                .get("/api/harmonized/observations?format=csv")
                .await
                .1
                .as_str()
                .unwrap()
                .contains(",'=Lyra,")
        );
        assert_eq!(server.get(&format!("{hill}/original")).await.1, HILL);

        let corrected = uploaded(&server, "hill.csv", HILL.replace("8,2", "8,4")).await;
        assert_eq!(server.post(&format!("{corrected}/commit"), json!({})).await.0, 409);
        server
            .post(&format!("{corrected}/edits"), json!({"blocks": [{"block_id": "S1_B1", "range": "A3:D5"}]}))
            .await;
        assert_eq!(
            server.post(&format!("{corrected}/commit"), json!({"on_overlap": "replace"})).await.0,
            200
        );
        assert_eq!(server.get(&hill).await.1["status"], "replaced");
        assert_eq!(server.get("/api/harmonized/summary").await.1["total"], 2);
        assert_eq!(server.post(&format!("{corrected}/withdraw"), json!({})).await.1["status"], "withdrawn");
        assert_eq!(server.get("/api/harmonized/observations").await.1["total"], 0);
    }
}

#[tokio::test]
async fn an_import_killed_in_mid_commit_leaves_nothing() {
    let project = project("");
    let plots: String = (0..40_000).map(|plot| format!("2024,P{plot},5000\n")).collect();
    project.write("big.csv", format!("year,plot,yield_kg_ha\n{plots}"));
    let mut import = command(&project).args(["sheet", "import", "big.csv"]).spawn().unwrap();
    // Only the commit writes this much to the log.
    let log = project.path(".quern/state.db-wal");
    eventually("the commit to be under way", async || {
        log.metadata().ok().filter(|log| log.len() > 2_000_000)
    })
    .await;
    import.kill().unwrap();
    import.wait().unwrap();
    let status = quern(&project, &["sheet", "list", "--json"]).json()["uploads"][0]["status"].clone();
    let stored = rusqlite::Connection::open(project.path(".quern/state.db")).unwrap();
    let count: i64 = stored
        .query_row(
            "SELECT (SELECT count(*) FROM observations) + (SELECT count(*) FROM staging_rows)",
            [],
            |row| row.get(0),
        )
        .unwrap();
    assert_eq!(count, if status == "committed" { 80_000 } else { 0 });
}

#[tokio::test]
async fn a_files_source_joins_stacks_and_follows_its_files() {
    let project = ScratchProject::with_config(
        "sources:\n  sales: { kind: files, path: 'sales/*.csv', union: true }\n  shops: { kind: sqlite, database: shops.db }\n",
    );
    project.sqlite(
        "shops.db",
        "CREATE TABLE shop (code TEXT, town TEXT); INSERT INTO shop VALUES ('007', 'Leeds')",
    );
    project.write("sales/a.csv", "code,amount\n007,1\n008,2\nTotal,3\n");
    project.write("sales/b.csv", "Amount;Code\n1,5;007\n");
    let server = Server::start(&project).await;
    let rows = async |sql: &str| server.post("/sql", json!({"sql": sql})).await.1["rows"].clone();
    let joined =
        "SELECT town, amount, _file, _row FROM sales.sales AS s JOIN shop ON shop.code = s.code ORDER BY 2";
    assert_eq!(
        rows(joined).await,
        json!([["Leeds", 1.0, "sales/a.csv", 2], ["Leeds", 1.5, "sales/b.csv", 2]])
    );
    assert_eq!(rows("SELECT amount FROM sales__summary").await, json!([[3]]));
    project.write("sales/b.csv", "Amount;Code\n10,25;007\n");
    assert_eq!(rows("SELECT sum(amount) FROM sales.sales").await, json!([[13.25]]));
}
