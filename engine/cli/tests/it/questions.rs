//! Questions with no model, through the binary.

use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use crate::harness::{ask, demo, quern};

/// The regression gate: every case of every suite on the demo data is right.
#[test]
fn the_suites_on_the_demo_are_all_right() {
    let run = quern(&demo(), &["eval", "eval/suites", "--strict", "--jobs", "2"]);
    assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
}

#[test]
fn a_language_file_adds_a_language_and_its_mistakes_are_placed() {
    let project = demo();
    let file = "version: 1\ncues: { how_many: [hoeveel], filler: [zijn, er], stop: ['?'] }\nplurals: [s]\nrelated: { shop: [winkel] }\n";
    project.write("kb/languages/nl.yaml", file);
    let answer = ask(&project, "Hoeveel winkels zijn er?");
    assert_eq!(answer["rows"], json!([[16]]), "{answer}");

    project.write("kb/languages/nl.yaml", file.replace("how_many", "how_mny"));
    let run = quern(&project, &["check"]);
    let said = format!("{}{}", run.stdout, run.stderr);
    assert!(
        run.status == 2 && said.contains("kb/languages/nl.yaml:2") && said.contains("how_many"),
        "{said}"
    );
}

const CLINIC: &str =
    "CREATE TABLE pets (pet_id INTEGER PRIMARY KEY, name TEXT, species TEXT, born DATE, is_neutered INT);
    INSERT INTO pets VALUES (1, 'Rex', 'dog', '2020-05-01', 1), (2, 'Tom', 'cat', '2024-02-01', 0),
        (3, 'Bo', 'dog', '2025-01-01', 0), (4, 'Kit', 'cat', '2021-01-01', 1);
    CREATE TABLE visits (visit_id INTEGER PRIMARY KEY, pet_id INTEGER REFERENCES pets, fee REAL);
    INSERT INTO visits VALUES (1, 1, 10), (2, 1, 20), (3, 1, 30), (4, 2, 40), (5, 2, 50), (6, 4, 60);";

const POLICIES: &str = "Pet No,Insurer,Premium (GBP) / 2024,Premium (GBP) / 2025,Food (g)
1,Acorn,100,110,500
2,Birch,200,220,100
3,Acorn,300,330,900
Total,,600,660,1500
";

fn clinic() -> ScratchProject {
    let project = ScratchProject::with_config(
        "sources:
  clinic: { kind: sqlite, database: clinic.db }
  cover: { kind: files, path: policies.csv }
datasets:
  all:
    sources: [clinic, cover]
    links: [{ from: cover.policies.Pet No, to: clinic.pets.pet_id }]",
    );
    project.sqlite("clinic.db", CLINIC);
    project.write("policies.csv", POLICIES);
    project
}

fn ask_in_session(project: &ScratchProject, question: &str) -> Json {
    quern(project, &["ask", question, "--json", "--session", "one"]).json()
}

#[test]
fn an_average_count_can_take_in_those_with_none() {
    for (takes_them_in, average) in [(true, 1.5), (false, 2.0)] {
        let project = clinic();
        let asked = ask_in_session(&project, "What is the average number of visits per pet?");
        assert_eq!(asked["status"], "needs_clarification", "{asked}");
        let mut options = asked["options"].as_array().unwrap().iter().map(|option| option.as_str().unwrap());
        let option = options.find(|option| option.contains("those with none") == takes_them_in).unwrap();
        let answer = ask_in_session(&project, option);
        assert_eq!(answer["rows"], json!([[average]]), "{answer}");
    }
}

#[test]
fn a_sheet_is_asked_about_by_the_years_and_units_in_its_headers() {
    let project = clinic();
    for (question, rows) in [
        ("What is the total premium in 2025?", json!([[660]])),
        ("What is the total 2024 premium?", json!([[600]])),
        ("What is the total Premium (GBP) / 2024?", json!([[600]])),
        ("What is the average premium for dogs in 2024?", json!([[200.0]])),
        ("What is the total food in kg?", json!([[1.5]])),
        ("What percentage of dogs are neutered?", json!([[50.0]])),
    ] {
        let answer = ask(&project, question);
        assert_eq!(answer["rows"], rows, "{question}: {answer}");
    }
    for question in ["What is the total premium in 2020?", "How many dogs were there in 2020?"] {
        assert_eq!(ask(&project, question)["status"], "refused", "{question}");
    }
}

#[test]
fn a_grouping_says_which_rows_it_has_no_group_for() {
    let answer = ask_in_session(&clinic(), "How many visits by insurer?");
    assert_eq!(answer["rows"], json!([["Acorn", 3], ["Birch", 2]]), "{answer}");
    assert!(
        answer["assumptions"].to_string().contains("clinic.pets that have none in cover.policies"),
        "{answer}"
    );
}

#[test]
fn no_word_is_guessed_at_while_a_store_is_down() {
    let project = clinic();
    std::fs::remove_file(project.path("clinic.db")).unwrap();
    let guessed = ask_in_session(&project, "How many pets are there?");
    assert_eq!(guessed["error"]["code"], "source_unavailable", "{guessed}");
    let plain = ask_in_session(&project, "How many policies are there?");
    assert_eq!(plain["rows"], json!([[3]]), "{plain}");
    assert!(plain["assumptions"].to_string().contains("source `clinic` is unavailable"), "{plain}");
}

#[test]
fn a_count_over_a_repeated_key_is_refused() {
    let project = clinic();
    project.write("policies.csv", "Pet No,Insurer\n1,Acorn\n1,Acorn\n2,Birch\n");
    let config = project.read("config/tools.yaml");
    let link = "from: clinic.visits.pet_id, to: cover.policies.Pet No";
    project.write(
        "config/tools.yaml",
        config.replace("from: cover.policies.Pet No, to: clinic.pets.pet_id", link),
    );
    let answer = ask_in_session(&project, "How many visits by insurer?");
    assert_eq!(answer["error"]["code"], "check_failed", "{answer}");
    assert!(answer["error"]["message"].as_str().unwrap().contains("more than once"), "{answer}");
}

#[test]
fn a_list_is_not_taken_for_one_value() {
    let project = ScratchProject::with_config("sources: { shop: { kind: files, path: orders.jsonl } }");
    let orders = [json!({"tags": ["gift", "rush"]}), json!({"tags": ["gift"]}), json!({"tags": []})];
    project.write("orders.jsonl", orders.map(|order| order.to_string()).join("\n"));
    assert_eq!(ask_in_session(&project, "How many orders have no tags?")["rows"], json!([[1]]));
    assert_eq!(ask_in_session(&project, "How many different tags are there?")["status"], "refused");
}
