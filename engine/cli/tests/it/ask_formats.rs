//! `quern ask` with `--format` and `--output`.

use quern_testkit::ScratchProject;

use crate::harness::quern;

const QUESTION: &str = "What is the total weight by town?";

fn parcels(more: &str) -> ScratchProject {
    let sources = "sources: { s: { kind: sqlite, database: s.db } }\nlimits: { max_rows: 2 }";
    let project = ScratchProject::with_config(&format!("{sources}\n{more}\n"));
    let script = "CREATE TABLE parcels (id INTEGER PRIMARY KEY, town TEXT, weight INTEGER);
        INSERT INTO parcels (town, weight) VALUES ('York', 1), ('York', 2), ('=Hull', 4), ('Leeds, West', 8);";
    project.sqlite("s.db", script);
    project
}

#[test]
fn every_row_is_written_as_sql_would_write_it() {
    let project = parcels("");
    let run = quern(&project, &["ask", QUESTION, "--format", "csv"]);
    let mut rows: Vec<&str> = run.stdout.lines().skip(1).collect();
    rows.sort_unstable();
    assert_eq!((run.status, rows), (0, vec!["\"Leeds, West\",8", "'=Hull,4", "York,3"]), "{run:?}");
    assert!(run.stderr.contains("got a leading '") && run.stderr.contains("confidence"), "{run:?}");

    assert_eq!(quern(&project, &["ask", QUESTION, "--output", "towns.jsonl"]).stdout, "");
    assert_eq!(project.read("towns.jsonl").lines().count(), 3);
    let answer = quern(&project, &["ask", QUESTION, "--output", "towns.parquet", "--json"]).json();
    assert_eq!(answer["status"], "answered");
    assert!(std::fs::read(project.path("towns.parquet")).unwrap().starts_with(b"PAR1"));

    let table = quern(&project, &["ask", "How many parcels are in York?", "--format", "table"]);
    assert!(table.stdout.starts_with('┌') && table.stdout.trim_end().ends_with('┘'), "{table:?}");
    let count = quern(&project, &["ask", "How many parcels are in York?", "--format", "csv"]);
    assert_eq!(count.stdout.lines().skip(1).collect::<Vec<_>>(), ["2"]);
}

#[test]
fn what_is_not_an_answer_goes_to_stderr_and_leaves_the_file() {
    let project = parcels("planner: { answer_from: 1 }");
    project.write("out.csv", "before");
    for (question, said) in [("How many parcles are there?", "\n  1. "), ("Delete all parcels", "no answer")]
    {
        for flags in [["--format", "csv"], ["--output", "out.csv"], ["--output", "out.txt"]] {
            let run = quern(&project, &["ask", question, flags[0], flags[1]]);
            assert!(run.status == 3 && run.stdout.is_empty() && run.stderr.contains(said), "{run:?}");
        }
    }
    assert_eq!((project.read("out.csv").as_str(), project.path("out.txt").exists()), ("before", false));
}

#[test]
fn flags_that_cannot_work_are_wrong_usage() {
    let project = parcels("");
    for arguments in [
        &["ask", "--format", "csv"][..],
        &["ask", QUESTION, "--format", "csv", "--json"],
        &["ask", QUESTION, "--output", "absent/out.csv"],
    ] {
        let run = quern(&project, arguments);
        assert_eq!(run.status, 2, "{run:?}");
    }
}
