//! A plugin that misbehaves fails that one call, by name, and works again on the next.

use std::io::ErrorKind;
use std::net::TcpListener;

use arrow::array::StringArray;
use quern_config::PluginUse;
use quern_core::{Error, ErrorCode};
use quern_host::{Dialect, Plugins};
use serde_json::json;

use crate::project::{Folder, normalize};

#[track_caller]
fn assert_blames(error: &Error, plugin: &str, words: &str) {
    assert_eq!(error.code, ErrorCode::PluginFailed, "{error}");
    assert!(
        error.message.starts_with(&format!("plugin `{plugin}`")) && error.message.contains(words),
        "{error}"
    );
}

fn trespass(plugins: &Plugins, key: &str) -> Result<String, Error> {
    normalize(plugins, "trespasser", key).map(Option::unwrap)
}

#[test]
fn each_fault_is_named_and_the_next_call_works() {
    let plugins =
        Folder::with("misfit", "misfit", "plugins: { misfit: { limits: { time: 1s, output: 1 MiB } } }")
            .load();
    for (fault, words) in [
        ("loop", "ran past its time limit of 1"),
        ("hoard", "more than its 256 MiB of memory"),
        ("trap", "trapped"),
        ("recurse", "call stack exhausted"),
        ("extra", "returned 2 values for a batch of 1"),
        ("short", "returned 0 values for a batch of 1"),
        ("flood", "more than its 1 MiB of output"),
        ("garble", "not UTF-8"),
        ("overrun", "ends do not match"),
        ("misplace", "not in the batch"),
        ("refuse", ": these keys are not mine"),
    ] {
        assert_blames(&normalize(&plugins, "misfit", fault).unwrap_err(), "misfit", words);
        assert_eq!(normalize(&plugins, "misfit", "well").unwrap().as_deref(), Some("well"), "after {fault}");
    }
}

#[test]
fn output_under_the_limit_passes() {
    let plugins =
        Folder::with("misfit", "misfit", "plugins: { misfit: { limits: { output: 4100 KiB } } }").load();
    assert_eq!(normalize(&plugins, "misfit", "flood").unwrap().unwrap().len(), 4 << 20);
}

#[test]
fn a_looping_call_holds_up_no_other() {
    let plugins = Folder::with("misfit", "misfit", "").load();
    std::thread::scope(|scope| {
        let looping = scope.spawn(|| normalize(&plugins, "misfit", "loop"));
        let mut answered = 0;
        while !looping.is_finished() {
            answered += usize::from(normalize(&plugins, "misfit", "well").is_ok());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert!(answered > 2);
        assert_blames(&looping.join().unwrap().unwrap_err(), "misfit", "time limit of 2");
    });
}

#[test]
fn values_and_sql_forms_are_not_taken_on_trust() {
    let (plugins, misfit) = (Folder::with("misfit", "misfit", "").load(), PluginUse::named("misfit"));
    let extract = |text| plugins.extract(&misfit, &StringArray::from(vec![text])).unwrap_err();
    assert_blames(&extract("7"), "misfit", "returned a value that is no");
    assert_blames(&extract("short"), "misfit", "0 values for a batch of 1");
    assert_blames(&plugins.sql_form(&misfit, Dialect::Postgres, "id").unwrap_err(), "misfit", "not allowed");
}

#[test]
fn nothing_is_reached_without_a_grant() {
    let plugins =
        Folder::with("trespasser", "trespasser", "plugins: { trespasser: { limits: { time: 1s } } }").load();
    for key in ["read:config/tools.yaml", "write:left.txt", "env:PATH"] {
        assert_blames(&trespass(&plugins, key).unwrap_err(), "trespasser", "denied");
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let refused = trespass(&plugins, &format!("connect:{}", listener.local_addr().unwrap().port()));
    assert_blames(&refused.unwrap_err(), "trespasser", "which it was not granted");
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_blames(&trespass(&plugins, "sleep:").unwrap_err(), "trespasser", "time limit");
}

#[test]
fn a_grant_opens_what_it_names_and_no_more() {
    let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let [granted, other] = listeners.each_ref().map(|listener| listener.local_addr().unwrap().port());
    let grants = format!("{{ read: lookup, env: {{ TOKEN: open-sesame }}, network: '127.0.0.1:{granted}' }}");
    let folder = Folder::with(
        "trespasser",
        "trespasser",
        &format!("plugins: {{ trespasser: {{ grants: {grants} }} }}"),
    );
    folder.write("lookup/codes.txt", "a=1");
    std::os::unix::fs::symlink(folder.path("config/tools.yaml"), folder.path("lookup/link")).unwrap();
    let plugins = folder.load();

    assert_eq!(trespass(&plugins, "read:codes.txt").unwrap(), "a=1");
    assert_eq!(trespass(&plugins, "env:TOKEN").unwrap(), "open-sesame");
    assert_eq!(trespass(&plugins, &format!("connect:{granted}")).unwrap(), "connected");
    for key in
        ["read:../config/tools.yaml", "read:link", "write:new.txt", "env:PATH", &format!("connect:{other}")]
    {
        assert_blames(&trespass(&plugins, key).unwrap_err(), "trespasser", "");
    }
    assert!(!folder.path("lookup/new.txt").exists());
    let shown = format!("{:?} {:?}", trespass(&plugins, "blurt:TOKEN").unwrap_err(), plugins.list()[0]);
    assert!(shown.contains("env:TOKEN") && !shown.contains("sesame"), "{shown}");
}

#[test]
fn a_tool_without_the_grant_runs_no_sql() {
    let plugins = Folder::with("released-1.0.0", "old", "").load();
    let refused = plugins.call_tool("old", &json!({ "sql": "SELECT 1" }), &|_, _, _| unreachable!());
    assert_blames(&refused.unwrap_err(), "old", "ran SQL, which it was not granted");
}
