//! Files that must load, and what they must mean.

use std::time::Duration;

use quern_config::{ByteSize, Settings};
use serde::Deserialize;

use crate::{load, load_text};

#[derive(Deserialize)]
pub(crate) struct Server {
    host: Option<String>,
    port: Option<u16>,
    pub(crate) password: Option<String>,
    database: Option<String>,
}

pub(crate) fn postgres(settings: &Settings) -> Server {
    assert_eq!(settings.sources["pg"].kind(), "postgres");
    settings.sources["pg"].read().unwrap()
}

#[test]
fn without_datasets_all_sources_form_the_default() {
    let settings =
        load_text("sources: { a: { kind: sqlite, database: a.db }, b: { kind: duckdb, database: b } }");
    assert_eq!(settings.unwrap().datasets["default"].sources[..2], ["a", "b"]);
}

#[test]
fn the_wanted_type_decides_what_a_scalar_means() {
    let settings =
        load_text("sources: { pg: { kind: postgres, host: h, port: '5432', password: 007, database: 1e3 } }");
    let settings = settings.unwrap();
    assert_eq!(postgres(&settings).port, Some(5432));
    assert_eq!(postgres(&settings).password.unwrap(), "007");
    assert_eq!(postgres(&settings).database.as_deref(), Some("1e3"));
}

#[test]
fn variables_come_from_dotenv_or_their_default_and_never_from_comments() {
    let text = "# ${UNSET}\nsources: { pg: { kind: postgres, host: db-${QUERN_ZONE}, port: ${QUERN_PORT:6000}, database: d } }";
    let settings =
        load(&[("config/tools.yaml", text.as_bytes()), (".env", b"QUERN_ZONE=north\r\n")]).unwrap();
    assert_eq!(postgres(&settings).host.as_deref(), Some("db-north"));
    assert_eq!(postgres(&settings).port, Some(6000));
}

#[test]
fn a_normaliser_is_a_name_a_map_or_a_list_of_those() {
    let settings = load_text(
        "sources: { s: { kind: sqlite, database: s.db } }
datasets:
  d:
    sources: [s]
    links:
      - { from: s.a.x, to: s.b.x, normalize: trim }
      - { from: [s.a.x, s.a.y], to: [s.b.x, s.b.y], normalize: [trim, { plugin: unpad, options: { n: 2 } }] }",
    );
    let links = settings.unwrap().datasets["d"].links.clone();
    assert_eq!(links[0].normalize[0].plugin, "trim");
    assert_eq!(links[1].from.len(), 2);
    assert_eq!(links[1].normalize[1].options["n"], 2);
}

#[test]
fn limits_take_units() {
    let limits = load_text("limits: { query_time: 1.5min, plugin_time: 3, sql_size: 2 KiB, body_size: 10 }")
        .unwrap()
        .limits;
    assert_eq!(
        (limits.query_time.0, limits.plugin_time.0),
        (Duration::from_secs(90), Duration::from_secs(3))
    );
    assert_eq!((limits.sql_size, limits.body_size), (ByteSize(2048), ByteSize(10)));
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let text = "sources:\n  pg: &base\n    kind: postgres\n    host: hôte\n    database: d\n  other: { <<: *base, host: x }\n";
    let clean = load_text(text).unwrap().sources;
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{text}").into_bytes(), text.replace('\n', "\r\n").into_bytes(), utf16] {
        assert_eq!(load(&[("config/tools.yaml", &saved)]).unwrap().sources, clean);
    }
}

#[test]
fn includes_may_overlap_and_refer_to_each_other() {
    let settings = load(&[
        ("config/tools.yaml", b"include: [config/*.yaml, config/none/*.yaml]"),
        ("config/a.yaml", b"include: config/tools.yaml\nsources: { a: { kind: sqlite, database: a.db } }"),
        ("config/.#a.yaml", b"an editor's lock file"),
    ]);
    assert_eq!(settings.unwrap().sources.len(), 1);
}

#[test]
fn settings_never_print_a_sources_password() {
    let settings = load_text("sources: { pg: { kind: postgres, host: h, database: d, password: hunter2 } }");
    assert!(!format!("{:?}", settings.unwrap()).contains("hunter2"));
}

#[test]
fn a_source_is_the_same_however_it_is_written() {
    let text = "sources:
  a: { kind: postgres, host: h, database: d, connectTimeout: 1min }
  b: { kind: postgres, host: h, database: d, connectTimeout: 60s, queryParams: {}, user: null }
  c: { kind: postgres, host: h, database: d, connectTimeout: 1min, password: new }
  d: { kind: sqlite, database: d }
  e: { kind: duckdb, database: d }";
    let sources = load_text(text).unwrap().sources;
    let is_same = |one: &str, other: &str| quern_sources::is_same_source(&sources[one], &sources[other]);
    assert_eq!([is_same("a", "b"), is_same("a", "c"), is_same("d", "e")], [true, false, false]);
}
