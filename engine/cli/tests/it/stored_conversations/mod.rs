//! Conversations that 0.1.0 stored take a follow-up, or the reply to a clarification.
//!
//! 0.1.0 wrote `state.sql`, whose plans have every key that its planner used, and `replies.jsonl` has its results.

use quern_testkit::ScratchProject;
use serde_json::Value as Json;

use crate::harness::quern;

fn project_with_state_at(path: &str) -> ScratchProject {
    let project = ScratchProject::empty();
    project.write("config/tools.yaml", include_str!("tools.yaml"));
    project.sqlite("port.db", include_str!("port.sql"));
    project.sqlite(path, include_str!("state.sql"));
    project
}

fn assert_replies_as_before(project: &ScratchProject) {
    for line in include_str!("replies.jsonl").lines() {
        let before: Json = serde_json::from_str(line).unwrap();
        let [question, session] = ["question", "session"].map(|key| before[key].as_str().unwrap());
        let now = quern(project, &["ask", question, "--session", session, "--json"]).json();
        assert_eq!((&now["columns"], &now["rows"]), (&before["columns"], &before["rows"]), "{session}");
    }
}

#[test]
fn they_go_on_in_the_state_that_it_left() {
    assert_replies_as_before(&project_with_state_at(".quern/state.db"));
}

#[test]
fn they_go_on_after_its_backup_is_restored() {
    let project = project_with_state_at("backup.db");
    let restored = quern(&project, &["state", "restore", "backup.db"]);
    assert_eq!(restored.status, 0, "{restored:?}");
    assert_replies_as_before(&project);
}
