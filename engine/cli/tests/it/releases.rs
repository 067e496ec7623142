//! Each release's project, state and plugin still work, and its replies are still given.
//!
//! A reply may gain fields. It keeps every field that it had, with its type, and those in [`EXACT`]
//! keep their values too.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use quern_testkit::ScratchProject;
use regex::Regex;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::harness::{Server, quern};

const EXACT: [&str; 10] = [
    "exit",
    "status",
    "code",
    "rows",
    "truncated",
    "normalized_value",
    "metric_value",
    "source_cell",
    "data_range",
    "hours",
];
/// What these hold is for people, or depends on how a query was split.
const FREE: [&str; 4] = ["steps", "facts", "input_schema", "parameters"];

#[derive(Deserialize)]
struct Calls {
    plugin: String,
    fill_state: Vec<Vec<String>>,
    commands: Vec<Vec<String>>,
    /// A path, and for a POST its body.
    requests: Vec<Vec<Json>>,
}

#[tokio::test]
async fn every_release_still_works() {
    let releases = fs::read_dir(crate_folder().join("tests/releases")).unwrap();
    for release in releases.map(|entry| entry.unwrap().path()) {
        let calls: Calls = serde_json::from_slice(&fs::read(release.join("calls.json")).unwrap()).unwrap();
        let is_recording = std::env::var_os("RECORD_RELEASE").as_deref() == release.file_name();
        if is_recording {
            record_state(&release, &calls);
        }
        let project = project_of(&release, &calls);
        project.write(".quern/state.db", fs::read(release.join("state.db")).unwrap());
        let replies = replies(&project, &calls).await;
        if is_recording {
            let lines: Vec<String> =
                replies.iter().map(|(call, reply)| format!("{}\n", json!([call, outline(reply)]))).collect();
            fs::write(release.join("replies.jsonl"), lines.concat()).unwrap();
        }
        let recorded = fs::read_to_string(release.join("replies.jsonl")).unwrap();
        assert_eq!(recorded.lines().count(), replies.len());
        for (call, promised) in
            recorded.lines().map(|line| serde_json::from_str::<(String, Json)>(line).unwrap())
        {
            if let Err(broken) = keeps(&promised, &outline(&replies[&call]), false) {
                panic!("{}: `{call}` no longer has {broken}\n{}", release.display(), replies[&call]);
            }
        }
    }
}

#[test]
fn a_lost_field_a_changed_type_and_a_changed_result_are_breaks() {
    let promised = outline(&json!({ "rows": [[1]], "checks": [{ "name": "a" }], "hint": null }));
    let verdict = |reply| keeps(&promised, &outline(&reply), false);
    assert_eq!(verdict(json!({ "rows": [[1]], "checks": [{ "name": "b", "new": 1 }], "hint": "c" })), Ok(()));
    assert_eq!(
        verdict(json!({ "rows": [[2]], "checks": [{ "name": "a" }], "hint": null })),
        Err(".rows = [[1]]".into())
    );
    assert!(verdict(json!({ "rows": [[1]], "checks": [{ "name": 1 }], "hint": null })).is_err());
    assert!(verdict(json!({ "rows": [[1]], "checks": [{ "name": "a" }] })).is_err());
}

fn crate_folder() -> PathBuf {
    std::env::var("CARGO_MANIFEST_DIR").unwrap().into()
}

fn project_of(release: &Path, calls: &Calls) -> ScratchProject {
    let (project, folder) = (ScratchProject::empty(), release.join("project"));
    let mut unread = vec![folder.clone()];
    while let Some(path) = unread.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => unread.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => {
                project.write(path.strip_prefix(&folder).unwrap().to_str().unwrap(), fs::read(&path).unwrap())
            }
        }
    }
    project.write(
        "plugins/undash.wasm",
        fs::read(crate_folder().join("../../plugins/fixtures").join(&calls.plugin)).unwrap(),
    );
    project
}

fn run(project: &ScratchProject, arguments: &[String]) -> Json {
    let run = quern(project, &arguments.iter().map(String::as_str).chain(["--json"]).collect::<Vec<_>>());
    json!({ "exit": run.status, "reply": run.json() })
}

fn record_state(release: &Path, calls: &Calls) {
    let project = project_of(release, calls);
    for arguments in &calls.fill_state {
        let done = run(&project, arguments);
        assert_eq!(done["exit"], 0, "{done}");
    }
    assert_eq!(quern(&project, &["state", "backup", "state.db"]).status, 0);
    fs::copy(project.path("state.db"), release.join("state.db")).unwrap();
}

async fn replies(project: &ScratchProject, calls: &Calls) -> Map<String, Json> {
    let server = Server::start(project).await;
    let trace = server.get("/traces").await.1["traces"][0]["trace_id"].as_str().unwrap().to_owned();
    let upload = server.get("/uploads").await.1["uploads"][0]["id"].as_str().unwrap().to_owned();
    let mut replies: Map<String, Json> = calls
        .commands
        .iter()
        .map(|arguments| (format!("quern {}", arguments.join(" ")), run(project, arguments)))
        .collect();
    for request in &calls.requests {
        let written = request[0].as_str().unwrap();
        let path = written.replace("{trace}", &trace).replace("{upload}", &upload);
        let (call, (status, reply)) = match request.get(1) {
            Some(body) => (format!("POST {written} {body}"), server.post(&path, body.clone()).await),
            None => (format!("GET {written}"), server.get(&path).await),
        };
        replies.insert(call, json!({ "status": status, "reply": reply }));
    }
    let paths = server.get("/openapi.json").await.1["paths"].as_object().unwrap().clone();
    let routes = paths.iter().flat_map(|(path, methods)| {
        methods.as_object().unwrap().keys().map(move |method| format!("{method} {path}"))
    });
    replies.insert("routes".to_owned(), routes.map(|route| (route, json!(true))).collect());
    replies.insert(
        "flags".to_owned(),
        flags(project, &[]).into_iter().map(|flag| (flag, json!(true))).collect(),
    );
    replies
}

/// Every command under `command` with each of its flags, from their help.
fn flags(project: &ScratchProject, command: &[&str]) -> BTreeSet<String> {
    let help = quern(project, &[command, &["-h"]].concat()).stdout;
    let own = help.split("Common options:").next().filter(|_| !command.is_empty()).unwrap_or(&help);
    let named = Regex::new(r"(?m)^ +(?:-\w, )?(--[\w-]+)").unwrap();
    let mut found: BTreeSet<String> =
        named.captures_iter(own).map(|flag| [command, &[&flag[1]]].concat().join(" ")).collect();
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for name in listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
    {
        found.extend(flags(project, &[command, &[name]].concat()));
    }
    found
}

/// A reply with each value that may change replaced by the empty one of its type.
fn outline(reply: &Json) -> Json {
    match reply {
        Json::Object(fields) => Json::from_iter(fields.iter().map(|(name, value)| match name.as_str() {
            name if EXACT.contains(&name) => (name, value.clone()),
            name if FREE.contains(&name) => (name, Json::Null),
            name => (name, outline(value)),
        })),
        Json::Array(items) => {
            let mut seen = BTreeSet::new();
            items.iter().map(outline).filter(|item| seen.insert(item.to_string())).collect()
        }
        Json::String(_) => json!(""),
        Json::Number(_) => json!(0),
        Json::Bool(_) => json!(false),
        Json::Null => Json::Null,
    }
}

/// Says where `given` lacks something that was `promised`.
fn keeps(promised: &Json, given: &Json, is_exact: bool) -> Result<(), String> {
    match (promised, given) {
        _ if promised == given => Ok(()),
        (Json::Null, _) if !is_exact => Ok(()),
        (Json::Object(fields), Json::Object(now)) => fields.iter().try_for_each(|(name, value)| {
            let now = now.get(name).ok_or_else(|| format!(".{name}"))?;
            keeps(value, now, EXACT.contains(&name.as_str())).map_err(|broken| format!(".{name}{broken}"))
        }),
        (Json::Array(items), Json::Array(now)) if !is_exact => {
            let lost = items.iter().find(|item| now.iter().all(|other| keeps(item, other, false).is_err()));
            lost.map_or(Ok(()), |item| Err(format!(" with an item like {item}")))
        }
        _ => Err(format!(" = {promised}")),
    }
}
