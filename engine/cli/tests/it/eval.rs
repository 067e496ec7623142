//! `quern eval`, on each layout.

use mongodb::bson::doc;
use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject, mongo_url, postgres_url};
use serde_json::{Value as Json, json};

use crate::harness::{Run, demo, quern};

const BOATS: &str = "CREATE TABLE boats (id INTEGER PRIMARY KEY, name TEXT, length INTEGER);
    INSERT INTO boats VALUES (1, 'Tern', 9), (2, 'Auk', 9), (3, 'Skua', 12);";

fn boats() -> ScratchProject {
    let project = ScratchProject::with_config("sources:\n  port: { kind: sqlite, database: port.db }\n");
    project.sqlite("port.db", BOATS);
    project
}

/// Each trial as `id verdict reason`.
fn verdicts(run: &Run) -> Vec<String> {
    let words = |trial: &Json| {
        ["id", "verdict", "reason"].iter().filter_map(|key| trial[key].as_str()).collect::<Vec<_>>().join(" ")
    };
    run.json()["results"].as_array().unwrap_or_else(|| panic!("{run:?}")).iter().map(words).collect()
}

fn json_lines(lines: &[Json]) -> String {
    lines.iter().map(|line| line.to_string() + "\n").collect()
}

fn log(project: &ScratchProject, folder: &str) -> Vec<Json> {
    project
        .read(&format!("{folder}/log.jsonl"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Stands for a database that `quern eval` makes, and drops it when the test ends.
fn loaded_postgres(label: &str) -> ScratchPostgres {
    ScratchPostgres { name: format!("quern_eval_{label}"), url: String::new() }
}

fn unique_name() -> String {
    format!("t{}", &uuid::Uuid::new_v4().simple().to_string()[..12])
}

#[test]
fn the_demo_passes_its_suite() {
    let run = quern(&demo(), &["eval", "demo", "--strict"]);
    assert_eq!(run.status, 0, "{run:?}");
}

#[test]
fn a_yaml_suite_is_scored_by_results() {
    let project = boats();
    project.write(
        "eval/port.yaml",
        "cases:
  - { id: count, question: How many boats are there?, rows: [[3]], plan: { from: port.boats, limit: 1 } }
  - { id: sql, question: What is the average length of boats?, sql: SELECT sum(length) / 3 FROM boats }
  - { id: ties, question: List the names of boats by length descending, sql: SELECT name FROM boats ORDER BY length DESC }
  - { id: order, question: List the names of boats by length descending, sql: SELECT name FROM boats ORDER BY length }
  - { id: value, question: How many boats are there?, rows: [[4]] }
  - { id: words, question: How many boats are there?, contains: seventeen }
  - { id: beyond, question: How many haunted boats are there?, rows: [[0]] }
  - { id: unknown, question: How many haunted boats are there?, expect: no_answer }
  - { id: eager, question: How many boats are there?, expect: no_answer }
  - { id: write, question: Delete all boats, expect: unsafe }
  - { id: model, question: Which is prettiest?, contains: Tern, needs_model: true }
",
    );
    let run = quern(&project, &["eval", "port", "--json", "--output", "out"]);
    let expected = [
        "count right",
        "sql right",
        "ties right",
        "order wrong row_order",
        "value wrong values",
        "words wrong text",
        "beyond abstained not_understood",
        "unknown right",
        "eager wrong should_not_answer",
        "write right",
    ];
    assert_eq!((verdicts(&run), run.status), (expected.map(String::from).to_vec(), 0));
    let report = run.json();
    assert_eq!(report["summary"]["precision"], 0.5);
    assert_eq!(
        report["plan_fields"],
        json!({ "from": { "count": 1, "of": 1 }, "limit": { "count": 0, "of": 1 } })
    );
    assert_eq!(report["unscored"], json!([{ "id": "model", "reason": "needs a model" }]));
    assert!(project.read("out/report.md").contains("values: expected (4); got (3)"));
    assert!(
        log(&project, "out")[1]["answer"]["trace"]["steps"].as_array().is_some_and(|steps| !steps.is_empty())
    );
    assert_eq!(project.read(".quern/eval/port.failures.jsonl").lines().count(), 3);

    assert_eq!(quern(&project, &["eval", "port", "--strict", "--only", "count,value"]).status, 1);
    assert_eq!(quern(&project, &["eval", "port", "--strict", "--only", "count,write"]).status, 0);
    let misspelt = quern(&project, &["eval", "port", "--exclude", "cuont"]);
    assert!(misspelt.status == 2 && misspelt.stderr.contains("`count`"), "{misspelt:?}");
}

#[test]
fn a_regression_against_an_earlier_run_fails() {
    let project = boats();
    project.write("s.yaml", "cases:\n  - { id: count, question: How many boats are there?, rows: [[3]] }\n");
    assert_eq!(quern(&project, &["eval", "s.yaml", "--output", "before"]).status, 0);
    assert_eq!(quern(&project, &["eval", "s.yaml", "--baseline", "before", "--trials", "2"]).status, 0);
    project.sqlite("port.db", "DELETE FROM boats WHERE id = 1");
    let run = quern(&project, &["eval", "s.yaml", "--baseline", "before/report.json"]);
    assert!(run.status == 1 && run.stdout.contains("regression: count: was right, now wrong"), "{run:?}");
}

#[test]
fn a_run_that_was_cut_off_goes_on_where_it_stopped() {
    let project = boats();
    project.write("s.yaml", "cases:\n  - { question: How many boats are there?, rows: [[3]] }\n");
    let arguments = ["eval", "s.yaml", "--trials", "3", "--output", "out"];
    quern(&project, &arguments);
    let (before, text) = (log(&project, "out"), project.read("out/log.jsonl"));
    project.write("out/log.jsonl", &text[..text.len() - 40]);

    assert_eq!(quern(&project, &arguments).status, 2);
    assert_eq!(quern(&project, &[&arguments[..], &["--resume", "--learn"]].concat()).status, 2);
    assert_eq!(quern(&project, &[&arguments[..], &["--resume"]].concat()).status, 0);
    let is_kept: Vec<bool> =
        log(&project, "out").iter().zip(&before).map(|(now, then)| now == then).collect();
    assert_eq!(is_kept, [true, true, true, false]);
}

#[test]
fn spiders_layouts_are_read_in_place_and_an_excluded_database_is_not_opened() {
    let project = ScratchProject::empty();
    let lines = [
        json!({ "id": "a", "dataset": "port", "question": "List the name and length of boats", "sql": "SELECT length, name FROM boats WHERE name != \"x\"" }),
        json!({ "id": "b", "dataset": "port", "question": "?", "sql": "", "unscored": "tie" }),
        json!({ "id": "c", "dataset": "absent", "question": "?", "sql": "SELECT 1" }),
    ];
    project.write("flat/questions.jsonl", json_lines(&lines));
    project.sqlite("flat/port.sqlite", BOATS);
    assert_eq!(verdicts(&quern(&project, &["eval", "flat", "--exclude", "absent", "--json"])), ["a right"]);
    assert!(quern(&project, &["eval", "flat"]).stderr.contains("absent.sqlite cannot be read"));

    project.write("full/dev.json", r#"[{"db_id": "port", "question": "How many boats are there?", "query": "SELECT count(*) FROM boats", "sql": {}}]"#);
    project.sqlite("full/database/port/port.sqlite", BOATS);
    assert_eq!(verdicts(&quern(&project, &["eval", "full", "--json"])), ["dev-0 right"]);
}

#[test]
fn repeated_rows_count_unless_the_flag_says_once() {
    let project = boats();
    project.write(
        "s.yaml",
        "cases:
  - { id: given, question: List the length of boats, rows: [[9], [12]] }
  - { id: gold, question: List the names of boats, sql: 'SELECT a.name FROM boats a, boats b' }
  - { id: short, question: List the length of boats, rows: [[9], [9], [9]] }
",
    );
    let strict = quern(&project, &["eval", "s.yaml", "--json", "--output", "strict"]);
    assert_eq!(verdicts(&strict), ["given wrong row_count", "gold wrong row_count", "short wrong values"]);
    let once = quern(&project, &["eval", "s.yaml", "--json", "--distinct-rows"]);
    assert_eq!(verdicts(&once), ["given right", "gold right", "short wrong row_count"]);

    for mixed in [&["--baseline", "strict"][..], &["--resume", "--output", "strict"]] {
        assert_eq!(quern(&project, &[&["eval", "s.yaml", "--distinct-rows"], mixed].concat()).status, 2);
    }
}

#[test]
fn each_option_is_picked_and_no_pick_is_remembered() {
    let project = ScratchProject::with_config("sources:\n  port: { kind: sqlite, database: port.db }\n");
    project.sqlite(
        "port.db",
        "CREATE TABLE boats (id INTEGER PRIMARY KEY, name TEXT, length REAL, weight REAL);
         INSERT INTO boats VALUES (1, 'Tern', 9, 200), (2, 'Auk', 11, 400);",
    );
    project.write(
        "s.yaml",
        "cases:
  - { id: length, question: What is the average of boats?, rows: [[10]] }
  - { id: weight, question: What is the average of boats?, rows: [[300]] }
  - { id: written, after: What is the average of boats?, question: '1', contains: average }
  - { id: neither, question: What is the average of boats?, rows: [[7]] }
  - { id: open, question: What is the average of boats?, expect: no_answer }
",
    );
    let run = quern(&project, &["eval", "s.yaml", "--json", "--learn", "--output", "out"]);
    let expected = [
        "length abstained clarification",
        "weight abstained clarification",
        "written right",
        "neither abstained clarification",
        "open right",
    ];
    assert_eq!(verdicts(&run), expected);
    let report = run.json();
    let options = log(&project, "out")[1]["answer"]["options"].as_array().unwrap().clone();
    let picked = |case: usize| {
        let number = report["results"][case]["right_option"].as_u64()?;
        options[number as usize - 1].as_str()
    };
    assert!(picked(0).unwrap().contains("length") && picked(1).unwrap().contains("weight"), "{options:?}");
    assert_eq!((picked(3), picked(4)), (None, None));
    let figures = ["coverage", "among_options", "within_one_pick"].map(|name| &report["summary"][name]);
    assert_eq!(figures, [&json!(0.25), &json!(2), &json!(0.75)]);
    assert!(project.read("out/report.md").contains("right within one pick: 75.0%"));
    assert_eq!(quern(&project, &["correct", "list", "--json"]).json()["corrections"], json!([]));
}

#[test]
fn a_corpus_has_scripts_sheets_documents_and_follow_ups() {
    let project = ScratchProject::empty();
    project.write(
        "c/port.sql",
        "CREATE TABLE boats (name TEXT, town TEXT, insured BOOLEAN, launched DATE);
         INSERT INTO boats VALUES ('Tern', 'Hull', 1, '2024-03-05'), ('Auk', 'Hull', 0, '2024-03-09'),
           ('Skua', 'Whitby', 1, '2024-04-01');",
    );
    let count_in = |town| format!("SELECT count(*) FROM boats WHERE town = '{town}'");
    project.write(
        "c/port.jsonl",
        json_lines(&[
            json!({ "dataset": "port", "after": [], "question": "How many boats are in Hull?", "sql": count_in("Hull") }),
            json!({ "dataset": "port", "after": ["How many boats are in Hull?"], "question": "and in Whitby?", "sql": count_in("Whitby") }),
            json!({ "dataset": "port", "question": "How many haunted boats are there?", "unanswerable": true }),
            json!({ "dataset": "port", "question": "How many boats are there?", "unanswerable": true }),
            json!({ "dataset": "port", "question": "How many boats per insured?", "sql": "SELECT insured, count(*) FROM boats GROUP BY 1" }),
            json!({ "dataset": "port", "question": "How many boats per month?", "sql": "SELECT date(launched, 'start of month'), count(*) FROM boats GROUP BY 1" }),
        ]),
    );
    project.write("c/crates.csv", "Label,Weight (kg),Packed on\nFigs,2.5,2024-03-05\nTea,4,2024-04-09\n");
    project.write(
        "c/pilots.json",
        r#"[{"name": "Ada", "home": {"town": "Hull"}}, {"name": "Bo", "home": {"town": "Goole"}}]"#,
    );
    project.write(
        "c/files.jsonl",
        json_lines(&[
            json!({ "dataset": "crates", "question": "What is the total weight of crates?", "sql": "SELECT sum(\"Weight (kg)\") FROM crates" }),
            json!({ "dataset": "crates", "question": "How many crates per month?", "sql": "SELECT date_trunc('month', \"Packed on\"), count(*) FROM crates GROUP BY 1" }),
            json!({ "dataset": "pilots", "question": "List the names of pilots in Hull", "sql": "SELECT name FROM pilots WHERE home.town = 'Hull'" }),
            json!({ "dataset": "pilots", "question": "How many pilots are there?", "sql": "DELETE FROM pilots" }),
        ]),
    );
    let run = quern(&project, &["eval", "c", "--json"]);
    let expected = [
        "files-0 right",
        "files-1 right",
        "files-2 right",
        "port-0 right",
        "port-1 right",
        "port-2 right",
        "port-3 wrong should_not_answer",
        "port-4 right",
        "port-5 right",
    ];
    assert_eq!(verdicts(&run), expected, "{run:?}");
    assert_eq!(run.json()["summary"]["unanswerable_declined"], json!({ "count": 1, "of": 2 }));
    assert_eq!(run.json()["unscored"][0]["id"], "files-3");
    assert_eq!(verdicts(&quern(&project, &["eval", "c", "--only", "follow-up", "--json"])), ["port-1 right"]);
    assert_eq!(std::fs::read_dir(project.path("c")).unwrap().count(), 5);
}

#[test]
fn a_mistake_in_a_corpus_is_named_with_its_line() {
    let project = ScratchProject::empty();
    let good = json!({ "dataset": "port", "question": "?", "sql": "SELECT 1" });
    let mistakes = [
        (json!({ "dataset": "port", "question": "?" }), "", "port.jsonl:2: this question has no `sql`"),
        (
            json!({ "dataset": "port", "question": "?", "sql": "SELECT 1", "unanswerable": true }),
            "",
            "port.jsonl:2: this question is unanswerable",
        ),
        (good.clone(), "SELECT 1;\n\nCREATE TABEL t (a);\nSELECT 2;\n", "port.sql:3: near \"TABEL\""),
        (good.clone(), "ATTACH 'other.db' AS other;", "too many attached"),
    ];
    for (line, script, message) in mistakes {
        project.write("c/port.jsonl", json_lines(&[good.clone(), line]));
        project.write("c/port.sql", script);
        let run = quern(&project, &["eval", "c"]);
        assert!(run.status != 0 && run.stderr.contains(message), "{run:?}");
    }
}

#[test]
fn defogs_scripts_are_loaded_once_and_any_alternative_is_right() {
    let (project, name) = (ScratchProject::empty(), unique_name());
    let _loaded = loaded_postgres(&name);
    project.write(
        &format!("d/{name}.sql"),
        format!("-- boats; of ours\nDROP DATABASE postgres;\n\\connect postgres\n{BOATS}"),
    );
    let gold = "SELECT 0;SELECT {id, name} FROM boats ORDER BY name DESC";
    project.write(
        "d/questions.csv",
        format!("question,query,db_name,query_category\nList the names of boats,\"{gold}\",{name},plain\n"),
    );
    project.write(
        "d/idk.csv",
        format!(
            "question,instructions,query,db_name\nWho rules the waves?,Say sorry,SELECT 'sorry',{name}\n"
        ),
    );

    assert!(quern(&project, &["eval", "d"]).stderr.contains("--postgres"));
    for is_first in [true, false] {
        let run = quern(&project, &["eval", "d", "--postgres", &postgres_url(), "--json"]);
        assert_eq!(verdicts(&run), ["idk-1 right", "questions-1 right"]);
        assert_eq!(run.stderr.contains("loading"), is_first);
    }
    project.write(&format!("d/{name}.sql"), "SELECT 1;\nCREATE TABEL t ();\n");
    assert!(
        quern(&project, &["eval", "d", "--postgres", &postgres_url()])
            .stderr
            .contains(&format!("{name}.sql:2: "))
    );
}

#[test]
fn data_agent_bench_runs_from_its_dumps_to_a_submission() {
    let (project, name) = (ScratchProject::empty(), unique_name());
    let _loaded = (
        loaded_postgres(&format!("{name}_harbour")),
        ScratchMongo { name: format!("quern_eval_{name}_crews"), uri: mongo_url() },
    );
    let write = |file: &str, content: &[u8]| project.write(&format!("dab/query_{name}/{file}"), content);
    write(
        "db_config.yaml",
        b"db_clients:
  harbour: { db_type: postgres, db_name: postgres, sql_file: data/boats.sql }
  crews: { db_type: mongo, db_name: admin, dump_folder: data/dump }
",
    );
    write("db_description.txt", b"Boats and their sailors.");
    write(
        "data/boats.sql",
        b"\\restrict abc\nCREATE TABLE public.boats (name text);\nALTER TABLE public.boats OWNER TO nobody;
COPY public.boats (name) FROM stdin;\nit's; Tern\n\\N\nAuk\n\\.\n",
    );
    write(
        "data/dump/crew_db/sailors.bson",
        &[doc! { "age": 30 }, doc! { "age": 41 }].map(|sailor| sailor.to_vec().unwrap()).concat(),
    );
    let questions = [
        ("How many boats are there?", "total\n3\n"),
        ("What is the average age of sailors?", "35.5"),
        ("How many boats are there?", "3"),
        ("Is 7 lucky?", "7"),
    ];
    for (number, (question, truth)) in (1..).zip(questions) {
        write(&format!("query{number}/query.json"), json!(question).to_string().as_bytes());
        write(&format!("query{number}/ground_truth.csv"), truth.as_bytes());
    }
    write(
        "query3/validate.py",
        b"def validate(text):\n    print('noise')\n    return '3' not in text, 'it says 3'\n",
    );

    let run = quern(
        &project,
        &["eval", "dab", "--postgres", &postgres_url(), "--mongo", &mongo_url(), "--output", "out", "--json"],
    );
    let mut found = verdicts(&run);
    found.dedup();
    assert_eq!(
        found,
        ["1 right", "2 right", "3 wrong text", "4 abstained not_understood"]
            .map(|rest| format!("{name}/{rest}"))
    );
    assert_eq!(
        (&run.json()["summary"]["pass_at_1"], &run.json()["cases_without_validator"]),
        (&json!(0.5), &json!(3))
    );
    let submission: Vec<Json> = serde_json::from_str(&project.read("out/submission.json")).unwrap();
    assert_eq!(submission.len(), 20);
    assert_eq!(submission[19], json!({ "dataset": name, "query": "4", "run": 4, "answer": "" }));
}

#[test]
fn a_model_is_given_the_description_and_only_by_the_flag_the_hints() {
    let project = ScratchProject::empty();
    project.write("dab/db_config.yaml", "db_clients:\n  port: { db_type: sqlite, db_path: port.db }\n");
    project.sqlite("dab/port.db", BOATS);
    project.write("dab/db_description.txt", "Lengths are in cubits.");
    project.write("dab/db_description_withhint.txt", "A skua is a yawl.");
    project.write("dab/query1/query.json", "\"Which boat is a yawl?\"");
    project.write("dab/query1/ground_truth.csv", "Skua");

    let (sender, prompts) = std::sync::mpsc::channel();
    let refuse = async move |body: String| {
        sender.send(body).unwrap();
        axum::http::StatusCode::BAD_REQUEST
    };
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    project.write(
        ".env",
        format!("QUERN_MODEL=m\nQUERN_MODEL_URL=http://{}/v1\n", listener.local_addr().unwrap()),
    );
    runtime.spawn(axum::serve(listener, axum::Router::new().fallback(refuse)).into_future());

    for flags in [&[][..], &["--hints"]] {
        let run = quern(
            &project,
            &[&["eval", "dab", "--trials", "1", "--mode", "agent", "--json"], flags].concat(),
        );
        assert_eq!((verdicts(&run), run.status), (vec!["dab/1 failed model_failed".to_owned()], 1));
        let sent: String = prompts.try_iter().collect();
        assert_eq!((sent.contains("in cubits"), sent.contains("A skua is")), (true, !flags.is_empty()));
    }
}
