//! Questions back, the picks that settle them, and corrections of follow-ups. No model takes part.

use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use crate::harness::{Server, ask, quern, reply};

/// Pets with no visit count in one reading (1.5), and not in the other (2).
const AMBIGUOUS: &str = "What is the average number of visits per pet?";
const MISSPELT: &str = "How many vistis are there?";

const CLINIC: &str = "CREATE TABLE pets (pet_id INTEGER PRIMARY KEY, name TEXT, species TEXT, town TEXT);
    INSERT INTO pets VALUES (1, 'Rex', 'dog', 'Leeds'), (2, 'Tom', 'cat', 'York'), (3, 'Bo', 'dog', 'York'),
        (4, 'Kit', 'cat', 'York');
    CREATE TABLE visits (visit_id INTEGER PRIMARY KEY, pet_id INTEGER REFERENCES pets, fee REAL, day DATE);
    INSERT INTO visits (pet_id, fee, day) VALUES (1, 10, date('now')), (1, 20, date('now')), (1, 30, date('now')),
        (2, 40, date('now')), (2, 50, date('now')), (4, 60, date('now'));";

fn settings(dataset: &str, more: &str) -> String {
    let source = "sources: { clinic: { kind: sqlite, database: clinic.db } }";
    format!("{source}\ndatasets:\n  vet: {{ sources: [clinic], {dataset} }}\n{more}\n")
}

fn clinic(more: &str) -> ScratchProject {
    let project = ScratchProject::with_config(&settings("", more));
    project.sqlite("clinic.db", CLINIC);
    project
}

fn say(project: &ScratchProject, session: &str, words: &str) -> Json {
    quern(project, &["ask", words, "--json", "--session", session]).json()
}

/// The number of the option of [`AMBIGUOUS`] that leaves out the pets with no visit.
fn without_the_rest(asked: &Json) -> String {
    let mut options = asked["options"].as_array().unwrap_or_else(|| panic!("{asked}")).iter();
    let place = options.position(|option| !option.to_string().contains("those with none"));
    (place.unwrap() + 1).to_string()
}

fn corrections(project: &ScratchProject) -> Vec<Json> {
    quern(project, &["correct", "list", "--json"]).json()["corrections"].as_array().unwrap().clone()
}

fn correct(project: &ScratchProject, wrong: &Json, sql: &str) -> Json {
    let trace = wrong["trace_id"].as_str().unwrap();
    quern(project, &["correct", "add", "--json", "--trace", trace, "--sql", sql]).json()
}

fn readings(answer: &Json) -> &Vec<Json> {
    let step = answer["trace"]["steps"].as_array().unwrap().iter().find(|step| step["kind"] == "readings");
    step.unwrap_or_else(|| panic!("{answer}"))["readings"].as_array().unwrap()
}

#[track_caller]
fn assert_rows(answer: &Json, rows: &Json) {
    assert_eq!(&answer["rows"], rows, "{answer}");
}

#[track_caller]
fn assert_asks(answer: &Json, options: usize) {
    let offered = answer["options"].as_array().map(Vec::len);
    assert!(answer["status"] == "needs_clarification" && offered == Some(options), "{answer}");
    assert_rows(answer, &json!([]));
}

#[tokio::test]
async fn the_threshold_decides_between_an_answer_and_a_question_back_and_is_reloaded() {
    let project = clinic("");
    let server = Server::start(&project).await;
    let send =
        async |words: &str| server.post("/query", json!({"question": words, "session_id": "s"})).await.1;
    let set = |planner: &str| {
        project.write("config/tools.yaml", settings("", &format!("planner: {{ {planner} }}")))
    };
    let answer = send(MISSPELT).await;
    assert_rows(&answer, &json!([[6]]));

    let probability = &readings(&answer)[0]["probability"];
    server.applies(|| set(&format!("answer_from: {probability}"))).await;
    assert_rows(&server.post("/query", json!({"question": MISSPELT})).await.1, &json!([[6]]));

    server.applies(|| set("answer_from: 1")).await;
    let asked = send(MISSPELT).await;
    assert_asks(&asked, 1);
    assert!(asked["answer"].as_str().unwrap().starts_with("Did you mean"), "{asked}");
    assert_asks(&send("visits").await, 1);
    assert_asks(&send(MISSPELT).await, 1);
    assert_eq!(send("2").await["error"]["message"], "there is no option 2");
    assert_rows(&send("1").await, &json!([[6]]));

    for key in ["answer_from", "answer_alone_from"] {
        let reason = quern(&clinic(&format!("planner: {{ {key}: 85 }}")), &["check"]);
        assert!(reason.status == 2 && format!("{reason:?}").contains(key), "{reason:?}");
    }
}

#[test]
fn the_trace_scores_each_reading_and_those_with_the_same_rows_are_one() {
    let project = clinic("");
    let asked = ask(&project, AMBIGUOUS);
    assert_asks(&asked, 2);
    let scored = readings(&asked);
    assert_eq!(scored.iter().map(|reading| reading["sentence"].clone()).collect::<Json>(), asked["options"]);
    assert!(scored.iter().map(|reading| reading["probability"].as_f64().unwrap()).sum::<f64>() <= 1.0);
    assert!(scored.iter().all(|reading| reading["plan"].is_object() && reading["sql"].is_string()));

    project.sqlite("clinic.db", "DELETE FROM pets WHERE name = 'Bo'");
    let answer = ask(&project, AMBIGUOUS);
    assert_rows(&answer, &json!([[2.0]]));
    assert!(readings(&answer).len() == 1 && answer["confidence"].as_f64() >= Some(0.88), "{answer}");
}

#[test]
fn a_pick_answers_its_question_from_then_on_until_it_is_revoked() {
    let project = clinic("");
    let picked = say(&project, "a", &without_the_rest(&say(&project, "a", AMBIGUOUS)));
    assert_rows(&picked, &json!([[2.0]]));
    let [stored] = &corrections(&project)[..] else { panic!("{picked}") };
    assert_eq!((&stored["question"], &stored["status"]), (&json!(AMBIGUOUS), &json!("pending")));
    let id = stored["id"].as_str().unwrap();

    let again = say(&project, "b", &AMBIGUOUS.to_lowercase());
    assert_rows(&again, &json!([[2.0]]));
    assert!([picked, again].iter().all(|answer| answer["assumptions"].to_string().contains(id)));
    assert_rows(&say(&project, "b", "and for cats?"), &json!([[1.5]]));

    assert_eq!(quern(&project, &["correct", "revoke", id]).status, 0);
    assert_asks(&ask(&project, AMBIGUOUS), 2);
}

#[test]
fn a_pick_finds_its_dataset_among_several() {
    let project = clinic("  owners: { sources: [clinic], hide: [clinic.visits] }");
    let number = without_the_rest(&say(&project, "a", AMBIGUOUS));
    assert_rows(&say(&project, "a", &number), &json!([[2.0]]));
    assert_rows(&ask(&project, AMBIGUOUS), &json!([[2.0]]));
}

#[tokio::test]
async fn a_pick_serves_no_other_caller_until_it_is_approved() {
    let token = |name| format!("{name}-0123456789abcdef0123456789");
    let tokens = [("ann", "query"), ("bob", "query"), ("root", "admin")].map(|(name, scope)| {
        format!("    {name}: {{ token: {}, scopes: [{scope}], datasets: [vet] }}\n", token(name))
    });
    let project = clinic(&format!("auth:\n  tokens:\n{}", tokens.concat()));
    let server = Server::start(&project).await;
    let post = async |who, path: &str, body: Json| {
        reply(server.client.post(format!("{}{path}", server.url)).bearer_auth(token(who)).json(&body)).await.1
    };
    let send =
        async |who, words: &str| post(who, "/query", json!({"question": words, "session_id": "s"})).await;
    send("ann", &without_the_rest(&send("ann", AMBIGUOUS).await)).await;
    assert_rows(&send("ann", AMBIGUOUS).await, &json!([[2.0]]));
    assert_asks(&send("bob", AMBIGUOUS).await, 2);

    let id = corrections(&project)[0]["id"].as_str().unwrap().to_owned();
    assert_eq!(post("root", &format!("/corrections/{id}/approve"), json!({})).await["status"], "approved");
    assert_rows(&send("bob", AMBIGUOUS).await, &json!([[2.0]]));
}

/// The two zones are 25 hours apart, so it is never the same day in both.
#[test]
fn a_pick_counts_a_relative_date_from_the_day_on_which_it_is_replayed() {
    let project = clinic("");
    let move_to = |zone: &str, answer_from: f64| {
        let planner = format!("planner: {{ answer_from: {answer_from} }}");
        project.write("config/tools.yaml", settings(&format!("time_zone: {zone}"), &planner));
    };
    let question = "How many visits were there yesterday?";
    move_to("Pacific/Kiritimati", 0.5);
    let unpicked = ask(&project, question);
    move_to("Pacific/Pago_Pago", 1.0);
    assert_asks(&say(&project, "a", question), 1);
    let picked = say(&project, "a", "1");
    move_to("Pacific/Kiritimati", 1.0);
    let replayed = ask(&project, question);
    assert_eq!(replayed["status"], "answered", "{replayed}");
    let day = |answer: &Json| answer["trace"]["params"][0].as_str().unwrap().to_owned();
    assert!(day(&replayed) > day(&picked) && day(&replayed) >= day(&unpicked), "{replayed}");
}

#[test]
fn a_pick_or_a_rival_reading_is_withheld_once_its_column_is_hidden() {
    let project = clinic("planner: { answer_from: 0.4 }");
    project.sqlite("clinic.db", "ALTER TABLE pets ADD birthplace TEXT; UPDATE pets SET birthplace = 'York'");
    let question = "How many York pets are there?";
    let answer = ask(&project, question);
    let rival = readings(&answer)[1]["plan"]["filters"][0].to_string();
    let column = ["birthplace", "town"].into_iter().find(|column| rival.contains(column)).unwrap();
    project.write("config/tools.yaml", settings("", ""));
    assert_asks(&say(&project, "a", question), 2);
    say(&project, "a", "2");
    assert_eq!(corrections(&project).len(), 1);

    project.write("config/tools.yaml", settings(&format!("hide: [clinic.pets.{column}]"), ""));
    assert_eq!(corrections(&project).len(), 0);
    assert!(!ask(&project, question).to_string().contains(column));
    assert_eq!(correct(&project, &answer, "SELECT 1")["error"]["code"], "not_found");
}

const SEVEN: &str = "SELECT count(*) + 3 FROM clinic.pets";

fn follow(project: &ScratchProject, session: &str, first: &str) -> Json {
    say(project, session, first);
    say(project, session, "and in York?")
}

#[track_caller]
fn assert_holds_only_after_pets(project: &ScratchProject) {
    assert_rows(&follow(project, "same", "Count the pets in Leeds"), &json!([[7]]));
    assert_rows(&follow(project, "other", "How many dogs are in Leeds?"), &json!([[1]]));
    assert_ne!(ask(project, "and in York?")["rows"], json!([[7]]));
}

#[test]
fn a_correction_of_a_follow_up_holds_only_after_what_it_followed() {
    let project = clinic("");
    let stored = correct(&project, &follow(&project, "a", "How many pets are in Leeds?"), SEVEN);
    assert_eq!(stored["after"]["question"], "How many pets are in Leeds?", "{stored}");
    assert_holds_only_after_pets(&project);
    let prompt = quern(&project, &["prompt", "--mode", "agent", "--session", "other", "and in York?"]);
    assert!(prompt.status == 0 && !prompt.stdout.contains(SEVEN), "{prompt:?}");
}

#[test]
fn one_that_does_not_say_what_it_followed_is_placed_by_its_conversation() {
    let project = clinic("");
    correct(&project, &follow(&project, "a", "How many pets are in Leeds?"), SEVEN);
    project.sqlite(".quern/state.db", "UPDATE corrections SET lesson = json_remove(lesson, '$.after')");
    assert_holds_only_after_pets(&project);

    project.sqlite(".quern/state.db", "DELETE FROM conversation_turns");
    assert_rows(&follow(&project, "later", "How many pets are in Leeds?"), &json!([[3]]));
}

#[test]
fn a_whole_question_is_corrected_everywhere_though_it_came_second_or_by_a_pick() {
    let project = clinic("");
    say(&project, "a", "How many dogs are in Leeds?");
    correct(&project, &say(&project, "a", "How many visits are there?"), SEVEN);
    say(&project, "a", AMBIGUOUS);
    assert_eq!(correct(&project, &say(&project, "a", "1"), SEVEN)["question"], AMBIGUOUS);
    say(&project, "b", "How many cats are there?");
    for question in ["How many visits are there?", AMBIGUOUS] {
        assert_rows(&say(&project, "b", question), &json!([[7]]));
    }
    assert_ne!(say(&project, "b", "and in York?")["rows"], json!([[2]]), "it went back to the cats");
}

#[test]
fn a_correction_does_not_repeat_an_earlier_turn_that_is_withheld() {
    let project = clinic("");
    follow(&project, "a", "How many pets have species dog?");
    project.write("config/tools.yaml", settings("hide: [clinic.pets.species]", ""));
    let added = quern(&project, &["correct", "add", "--json", "and in York?", "--sql", SEVEN]);
    assert!(added.status == 0 && !added.stdout.contains("species"), "{added:?}");
}

#[test]
fn a_pick_for_a_follow_up_holds_only_after_what_it_followed() {
    let project = clinic("");
    project.sqlite("clinic.db", "ALTER TABLE pets ADD birthplace TEXT; UPDATE pets SET birthplace = 'York'");
    assert_asks(&follow(&project, "a", "How many pets are there?"), 2);
    let picked = say(&project, "a", "birthplace");
    assert_rows(&picked, &json!([[4]]));
    assert_rows(&follow(&project, "same", "Count the pets"), &json!([[4]]));
    assert_asks(&follow(&project, "other", "How many dogs are there?"), 2);
}
