//! The manual's examples work, and its links lead somewhere.
//!
//! `console` and `sql` blocks are run in a demo project. `sh` blocks are checked for their flags, and
//! `yaml` blocks for their keys. A word after the language, as in `sql no_run`, leaves a block out.

use std::path::{Path, PathBuf};
use std::process::Command;

use quern_config::{Project, Settings};
use quern_runtime::source_formats;
use quern_testkit::ScratchProject;
use regex::Regex;

use crate::harness::{self, demo, quern};

const WRONG_SHAPE: [&str; 4] = ["unknown key", "does not fit", "not valid YAML", "cannot be `"];

fn pages() -> Vec<(PathBuf, String)> {
    let repository = Path::new(&std::env::var("CARGO_MANIFEST_DIR").unwrap()).join("../..");
    let docs = std::fs::read_dir(repository.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([repository.join("README.md")])
        .filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Gives every page's failures at once.
fn check_pages(language: &str, check: impl Fn(Vec<&str>) -> Vec<String>) {
    let (mut failures, mut examples) = (Vec::new(), 0);
    for (path, page) in pages() {
        let found: Vec<&str> = blocks(&page, language).collect();
        examples += found.len();
        if !found.is_empty() {
            failures.extend(check(found).into_iter().map(|failure| format!("{}: {failure}", path.display())));
        }
    }
    assert!(examples > 0, "the manual has no `{language}` block");
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// Runs a line of shell in the project, with `quern` standing for the binary and then `last_argument`.
fn shell(project: &ScratchProject, line: &str, last_argument: &str) -> harness::Run {
    let script = format!("quern() {{ \"$QUERN\" \"$@\" {last_argument}; }}\n{line}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).env("QUERN", harness::binary()).current_dir(project.root());
    harness::finish(shell.env_remove("QUERN_MODEL_URL").stdin(std::process::Stdio::null()))
}

#[test]
fn console_examples_print_what_they_show() {
    check_pages("console", |blocks| {
        let (project, mut failures) = (demo(), Vec::new());
        let transcript = format!("\n{}", blocks.concat().replace("\\\n", " "));
        for example in transcript.split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let run = shell(&project, command, "");
            let printed = format!("{}{}", run.stdout, run.stderr);
            let is_printed = |line: &&str| {
                let parts: Vec<String> =
                    line.trim().split('…').map(|part| regex::escape(part.trim())).collect();
                Regex::new(&parts.join(".*")).unwrap().is_match(&printed)
            };
            let missing = shown.lines().find(|line| !is_printed(line));
            if missing.is_some() || (shown.trim().is_empty() && run.status != 0) {
                failures.push(format!("`{command}` did not print {missing:?}, but:\n{printed}"));
            }
        }
        failures
    });
}

#[test]
fn sql_examples_are_answered() {
    let project = demo();
    check_pages("sql", |blocks| {
        let statements = blocks
            .iter()
            .flat_map(|block| block.split(";\n"))
            .filter(|sql| sql.to_uppercase().contains("SELECT"));
        let runs = statements.map(|sql| (sql, quern(&project, &["sql", sql])));
        runs.filter(|(_, run)| run.status != 0).map(|(sql, run)| format!("{sql}\n{}", run.stderr)).collect()
    });
}

#[test]
fn shell_examples_use_flags_that_exist() {
    let project = ScratchProject::empty();
    // Up to a comment, a pipe, a redirection or a substitution, so that nothing else is ever run.
    let command = Regex::new(r#"(?m)^quern( +("[^"`]*"|'[^']*'|[^\s"'`#|&;<>()]+))+"#).unwrap();
    check_pages("sh", |blocks| {
        let script = blocks.concat().replace("\\\n", " ").replace('$', "");
        let runs =
            command.find_iter(&script).map(|line| (line.as_str(), shell(&project, line.as_str(), "--help")));
        runs.filter(|(_, run)| run.status != 0).map(|(line, run)| format!("{line}\n{}", run.stderr)).collect()
    });
}

#[test]
fn settings_examples_use_keys_that_exist() {
    let schema = Settings::json_schema(&source_formats());
    let is_section = |line: &str| {
        line.split_once(':')
            .is_some_and(|(key, _)| key != "version" && schema["properties"].get(key).is_some())
    };
    check_pages("yaml", |blocks| {
        let settings = blocks
            .iter()
            .filter(|block| block.lines().find(|line| !line.starts_with(['#', 'v'])).is_some_and(is_section));
        let problems = settings.flat_map(|block| {
            Settings::load_leniently(
                &Project::new(ScratchProject::with_config(block).root()),
                &source_formats(),
            )
            .1
        });
        let wrong = problems.filter(|problem| WRONG_SHAPE.iter().any(|sign| problem.message.contains(sign)));
        wrong.map(|problem| problem.to_string()).collect()
    });
}

#[test]
fn links_lead_to_files_and_headings() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|it| it.is_alphanumeric() || " -_".contains(*it));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let prose: String = page.split('`').step_by(2).collect();
        for found in link.captures_iter(&prose) {
            let target = if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            let has_heading = |name: regex::Match| {
                let text = std::fs::read_to_string(&target).unwrap_or_default();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == name.as_str())
            };
            if !target.exists() || !found.get(2).is_none_or(has_heading) {
                broken.push(format!("{}: {}", path.display(), &found[0]));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
