//! `quern plugin`.

use std::path::PathBuf;

use itertools::Itertools;
use quern_config::{Problems, Project, Settings};
use quern_core::{Error, Result};
use quern_host::authoring::{self, Language, PluginSource, TestReport};
use quern_host::{Host, Kind, Origin, PluginInfo, Plugins};
use quern_runtime::source_formats;
use serde_json::json;

use crate::invocation::{Exit, Invocation};
use crate::terminal;

const HASH_DIGITS_SHOWN: usize = 12;

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Write a working plugin and its cases in plugins/NAME
    New {
        name: String,
        /// normalizer, extractor, converter, rewriter, classifier or tool
        #[arg(long, default_value = "normalizer")]
        kind: Kind,
        /// rust or python
        #[arg(long, visible_alias = "lang", default_value = "rust")]
        language: Language,
    },
    /// Make plugins/NAME.wasm from plugins/NAME; with no name, make all
    Build { names: Vec<String> },
    /// Run plugins/NAME/tests.yaml, building first if the code has changed; with no name, run all
    Test {
        name: Option<String>,
        /// Run these cases instead
        #[arg(long, value_name = "FILE", requires = "name")]
        cases: Option<PathBuf>,
    },
    /// Show each plugin's name, kinds, origin, hash and grants
    List,
}

pub(crate) async fn run(action: Action, invocation: &Invocation) -> Result<Exit> {
    match action {
        Action::New { name, kind, language } => new(&name, kind, language, invocation),
        Action::Build { names } => build(&names, invocation),
        Action::Test { name, cases } => test(name, cases, invocation).await,
        Action::List => list(invocation),
    }
}

fn new(name: &str, kind: Kind, language: Language, invocation: &Invocation) -> Result<Exit> {
    let project = &invocation.project;
    let files = authoring::scaffold(project, name, kind, language)?;
    let files: Vec<String> = files.iter().map(|file| project.display(file)).collect();
    invocation.print(&json!({ "files": files }), || {
        format!("wrote {}\nEdit the code and its cases, then run: quern plugin test {name}", files.join(", "))
    });
    Ok(Exit::Done)
}

fn build(names: &[String], invocation: &Invocation) -> Result<Exit> {
    let project = &invocation.project;
    let sources = match names {
        [] => PluginSource::all(project),
        _ => names.iter().map(|name| PluginSource::named(project, name)).collect::<Result<_>>()?,
    };
    if sources.is_empty() {
        return Err(nothing_to("build"));
    }
    let (mut built, mut lines) = (Vec::new(), Vec::new());
    for source in sources {
        let (kinds, file) = (source.build()?, project.display(&source.component()));
        lines.push(format!("built {file} ({})", kinds.iter().join(", ")));
        built.push(json!({ "name": source.name, "kinds": kinds, "file": file }));
    }
    invocation.print(&json!({ "built": built }), || lines.join("\n"));
    Ok(Exit::Done)
}

async fn test(name: Option<String>, cases: Option<PathBuf>, invocation: &Invocation) -> Result<Exit> {
    let project = &invocation.project;
    let mut tested = authoring::tested_plugins(project);
    match (name, cases) {
        (Some(name), Some(cases)) => tested = vec![(name, cases)],
        (Some(name), None) if !tested.iter().any(|(known, _)| *known == name) => {
            return Err(Error::invalid(format!("there is no plugins/{name}/tests.yaml"))
                .with_hint("write that file, or name another with --cases"));
        }
        (name, _) => tested.retain(|(known, _)| name.as_ref().is_none_or(|name| name == known)),
    }
    if tested.is_empty() {
        return Err(nothing_to("test"));
    }
    let sources = PluginSource::all(project);
    let mut reports = Vec::new();
    for (name, cases) in tested {
        sources
            .iter()
            .filter(|source| source.name == name && source.is_stale())
            .try_for_each(|source| source.build().map(drop))?;
        reports.push(quern_runtime::test_plugin(settings(project)?, name, cases).await?);
    }
    invocation.print(&json!({ "plugins": reports }), || reports.iter().map(in_words).join("\n"));
    Ok(if reports.iter().all(|report| report.failed.is_empty()) { Exit::Done } else { Exit::Failed })
}

pub(super) fn in_words(report: &TestReport) -> String {
    let TestReport { plugin, passed, failed } = report;
    let misses = failed
        .iter()
        .map(|miss| format!("{}: expected {}, got {}\n", miss.position, miss.expected, miss.got))
        .join("");
    format!("{misses}{plugin}: {passed} passed, {} failed", failed.len())
}

fn list(invocation: &Invocation) -> Result<Exit> {
    let project = &invocation.project;
    let plugins = Plugins::load(&Host::new(project.cache_dir()), &settings(project)?, None)
        .map_err(Problems::from)?
        .list();
    let row = |plugin: &PluginInfo| {
        let origin = if plugin.origin == Origin::Builtin { "builtin" } else { "project" };
        let hash = plugin.hash[..HASH_DIGITS_SHOWN].to_owned();
        let (kinds, grants) = (plugin.kinds.iter().join(", "), plugin.grants.join(", "));
        vec![plugin.name.clone(), kinds, origin.to_owned(), hash, grants]
    };
    invocation.print(&json!({ "plugins": plugins }), || {
        terminal::table(&["name", "kinds", "origin", "hash", "grants"], plugins.iter().map(row))
    });
    Ok(Exit::Done)
}

/// A plugin can be written in a folder that is not yet a project.
fn settings(project: &Project) -> Result<Settings> {
    if project.config_file().exists() || *project != Project::new(project.root()) {
        return Ok(Settings::load(project, &source_formats())?);
    }
    let mut settings = Settings::default();
    settings.project = project.clone();
    Ok(settings)
}

fn nothing_to(verb: &str) -> Error {
    Error::invalid(format!("there is no plugin to {verb} in plugins/"))
        .with_hint("start one with `quern plugin new NAME`")
}
