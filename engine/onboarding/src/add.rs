//! Adds a source to a project, which it starts if there is none.

use itertools::Itertools;
use quern_config::datasets::DEFAULT_DATASET;
use quern_config::{Project, Settings, SourceSettings};
use quern_core::{Error, Result, Secret, TableRef};
use quern_sources::{Location, is_same_source, locate, source_kind, store_settings};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value as Json, json};
use sqlparser::keywords::{ALL_KEYWORDS, ALL_KEYWORDS_INDEX, RESERVED_FOR_TABLE_ALIAS};

use crate::write::{Draft, LockedSettings, empty_settings};

#[derive(Clone, Debug)]
pub struct AddSource {
    /// A URL, a path, a glob, or `${NAME}` for a variable that holds a URL.
    pub location: Secret,
    /// By default, that of the database or the file.
    pub name: Option<String>,
    /// Made if it does not exist.
    pub dataset: Option<String>,
    /// Adds the source without trying it.
    pub offline: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AddedSource {
    pub name: String,
    pub kind: &'static str,
    pub dataset: String,
    /// Null where the source was not tried.
    pub tables: Option<Vec<String>>,
    /// The variable in `.env` that holds the password.
    pub variable: Option<String>,
    pub files_changed: Vec<String>,
    pub warnings: Vec<String>,
}

/// Writes nothing unless the source answers and the project still loads.
pub async fn add_source(project: &Project, asked: &AddSource) -> Result<AddedSource> {
    let settings = match project.config_file().exists() {
        true => LockedSettings::wait_for(project)?.settings,
        false => empty_settings(project)?,
    };
    let reference = asked.location.expose().strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    let location = match reference {
        Some(variable) => Secret::new(settings.environment.get(variable).ok_or_else(|| {
            Error::invalid(format!("the environment variable {variable} is not set"))
                .with_hint("set it, or add it to .env")
        })?),
        None => asked.location.clone(),
    };
    let Location { mut entry, url_key, secret_key, name } = locate(&location, project)?;
    let source: SourceSettings = serde_json::from_value(entry.clone()).map_err(Error::internal)?;
    let mut added = AddedSource {
        name: free_name(&settings, &source, asked.name.as_deref(), &name)?,
        kind: source_kind(source.kind())?.name,
        dataset: chosen_dataset(&settings, asked.dataset.as_deref())?,
        tables: None,
        variable: None,
        files_changed: Vec::new(),
        warnings: Vec::new(),
    };
    let tables = if asked.offline { None } else { Some(added.try_out(&source, &settings).await?) };

    // Trying a source can take long, so others were free to edit the project meanwhile.
    let locked = LockedSettings::wait_for(project)?;
    let (settings, is_new) = (&locked.settings, !project.config_file().exists());
    added.name = free_name(settings, &source, asked.name.as_deref(), &name)?;
    added.dataset = chosen_dataset(settings, asked.dataset.as_deref())?;
    let renamed = |table| TableRef { source: added.name.clone(), ..table }.to_string();
    added.tables = tables.map(|tables| tables.into_iter().map(renamed).collect());

    let mut draft = Draft::new(&locked);
    let whole_key = url_key.filter(|key| entry[key] == location.expose());
    if let Some(key) = whole_key.filter(|_| reference.is_some()) {
        entry[key] = asked.location.expose().into();
    } else if let Some(key) = secret_key {
        added.variable =
            Some(move_to_env(&mut entry[key], &format!("{}_{key}", added.name), settings, &mut draft)?);
    }
    if is_new {
        draft.text(project.config_file())?.push_str("version: 1\n");
    }
    if is_new || added.variable.is_some() {
        keep_out_of_git(project, &mut draft)?;
    }
    draft.add(project.config_file(), &["sources"], json!({ &added.name: entry }))?;
    join_dataset(&added, settings, &mut draft)?;
    added.files_changed = draft.save()?;
    Ok(added)
}

impl AddedSource {
    async fn try_out(&mut self, declared: &SourceSettings, settings: &Settings) -> Result<Vec<TableRef>> {
        let source = store_settings(declared)?.open(&self.name, settings.project.root(), &settings.limits);
        let tried = async { Ok::<_, Error>((source.ping().await?, source.tables().await?)) }.await;
        source.close().await;
        let (warnings, tables) = tried.map_err(|error| {
            let hint = error.hint.iter().map(|hint| format!("{hint}; ")).collect::<String>();
            error.with_hint(format!("{hint}nothing was added, and --offline adds a source without trying it"))
        })?;
        self.warnings = warnings;
        Ok(tables)
    }
}

fn free_name(settings: &Settings, source: &SourceSettings, asked: Option<&str>, own: &str) -> Result<String> {
    let taken = || settings.sources.keys().map(String::as_str).chain(settings.observation_sources());
    let is_taken = |name: &str| taken().any(|taken| taken.eq_ignore_ascii_case(name));
    match (asked, settings.sources.iter().find(|(_, known)| is_same_source(known, source))) {
        (Some(name), _) if is_taken(name) => {
            Err(Error::invalid(format!("there is a source called `{name}` already"))
                .with_hint("choose another --name"))
        }
        (Some(name), _) => Ok(name.to_owned()),
        (None, Some((name, _))) => {
            Err(Error::invalid(format!("it was added already, as the source `{name}`"))
                .with_hint("to add it a second time, give it a --name"))
        }
        (None, None) => Ok(numbered_until_free(&identifier(own), is_taken)),
    }
}

/// A name that SQL takes without quotes.
fn identifier(text: &str) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).join("_");
    let keyword = ALL_KEYWORDS.binary_search(&name.to_uppercase().as_str());
    let is_reserved = keyword.is_ok_and(|at| RESERVED_FOR_TABLE_ALIAS.contains(&ALL_KEYWORDS_INDEX[at]));
    if name.starts_with(char::is_alphabetic) && !is_reserved {
        name
    } else {
        format!("data_{name}").trim_end_matches('_').to_owned()
    }
}

fn numbered_until_free(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

fn chosen_dataset(settings: &Settings, asked: Option<&str>) -> Result<String> {
    // A catalog's own dataset is no home for other sources, unless it is asked for.
    let has_sources = |name: &&String| {
        settings.datasets.len() == 1
            || settings.datasets[*name].sources.iter().any(|source| settings.sources.contains_key(source))
    };
    let known: Vec<&String> = settings.datasets.keys().filter(has_sources).collect();
    match (asked, known.as_slice()) {
        (Some(name), _) => Ok(name.to_owned()),
        (None, []) => Ok(DEFAULT_DATASET.to_owned()),
        (None, [only]) => Ok((*only).clone()),
        (None, several) => {
            let hint = format!("give --dataset with a new name, or one of: {}", several.iter().join(", "));
            Err(Error::invalid("there are several datasets, so one must be named").with_hint(hint))
        }
    }
}

fn join_dataset(added: &AddedSource, settings: &Settings, draft: &mut Draft) -> Result<()> {
    let is_default_implied = settings.datasets.is_empty()
        || (settings.datasets.contains_key(DEFAULT_DATASET) && !draft.is_written(DEFAULT_DATASET)?);
    if is_default_implied && added.dataset == DEFAULT_DATASET {
        return Ok(());
    }
    // Once a dataset is written down, the other sources no longer form one by themselves.
    draft.spell_out(DEFAULT_DATASET)?;
    match settings.datasets.contains_key(&added.dataset) {
        true => draft.add_to_dataset(&added.dataset, &["sources"], json!([added.name])),
        false => draft.add_to_dataset(&added.dataset, &[], json!({ "sources": [added.name] })),
    }
}

/// Leaves `${VARIABLE}` in the value's place, and gives the variable's name.
fn move_to_env(value: &mut Json, name: &str, settings: &Settings, draft: &mut Draft) -> Result<String> {
    let name = name.to_ascii_uppercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let name = if name.starts_with(char::is_alphabetic) { name } else { format!("SOURCE_{name}") };
    let variable = numbered_until_free(&name, |name| settings.environment.get(name).is_some());
    let quoted = value.as_str().unwrap_or_default().replace('\'', r"'\''");
    append_line(draft.text(&settings.project.env_file())?, &format!("{variable}='{quoted}'"));
    *value = format!("${{{variable}}}").into();
    Ok(variable)
}

fn keep_out_of_git(project: &Project, draft: &mut Draft) -> Result<()> {
    let ignored = draft.text(&project.resolve(".gitignore"))?;
    for pattern in [".quern/", ".env"] {
        if !ignored.lines().any(|line| line.trim().trim_matches('/') == pattern.trim_matches('/')) {
            append_line(ignored, pattern);
        }
    }
    Ok(())
}

fn append_line(text: &mut String, line: &str) {
    let is_open = !text.is_empty() && !text.ends_with('\n');
    text.extend([if is_open { "\n" } else { "" }, line, "\n"]);
}
