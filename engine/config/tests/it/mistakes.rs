//! Each file in `broken/` lies beside the report that it must produce. `UPDATE_EXPECTED=1` rewrites those.

use std::fs;

use crate::{load, load_text};

#[test]
fn each_broken_file_gives_its_report() {
    let files: Vec<_> = glob::glob("tests/it/broken/*.yaml").unwrap().map(Result::unwrap).collect();
    assert!(!files.is_empty());
    for file in files {
        let report = format!("{}\n", load_text(&fs::read_to_string(&file).unwrap()).unwrap_err());
        let expected = file.with_extension("txt");
        if std::env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(&expected, &report).unwrap();
        }
        assert_eq!(report, fs::read_to_string(&expected).unwrap(), "{}", file.display());
    }
}

#[test]
fn a_mistake_in_an_include_names_that_file() {
    let report = load(&[
        (
            "config/tools.yaml",
            b"include: config/more/*.yaml\nsources: { a: { kind: sqlite, database: a.db } }",
        ),
        ("config/more/b.yaml", b"sources:\n  a: { kind: sqlite, database: other.db }"),
    ]);
    let report = report.unwrap_err().to_string();
    assert!(
        report.starts_with("config/more/b.yaml:2:3: `a` is already defined at config/tools.yaml:2:12"),
        "{report}"
    );
}

#[test]
fn no_report_shows_a_password() {
    let settings =
        b"sources:\n  a: { kind: postgres, host: h, database: d, port: '${PW}', password: [hunter2] }\n";
    for env in ["PW=hunter2", "A=1\nPW=hunter2 'x"] {
        let report =
            load(&[("config/tools.yaml", settings), (".env", env.as_bytes())]).unwrap_err().to_string();
        assert!(!report.contains("hunter2"), "{report}");
    }
}

#[test]
fn nesting_and_aliases_are_limited() {
    let nested = |depth| {
        format!("plugins: {{ p: {{ options: {{ a: {}{} }} }} }}", "[".repeat(depth), "]".repeat(depth))
    };
    assert!(load_text(&nested(124)).is_ok());
    for depth in [125, 100_000] {
        assert!(load_text(&nested(depth)).unwrap_err().to_string().contains("more than 128 levels"));
    }

    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 10].join(", "));
    let laughs = format!("a0: &a0 x\n{}", (1..12).map(level).collect::<String>());
    assert!(load_text(&laughs).unwrap_err().to_string().contains("aliases written out"));
}
