//! Reads a project's folder, with the little of its Jinja that needs no dbt.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use itertools::Itertools;
use quern_config::dbt::DbtSettings;
use quern_config::yaml::{self, Content, Node};
use quern_config::{Position, Problem, Problems, Project};
use regex::Regex;
use serde_json::Value as Json;

use super::fields::Fields;
use super::relations::Relations;
use super::resources::{MODEL_SECTIONS, SECTIONS};
use crate::jinja::Jinja;
use crate::project::left_out;

pub const EXTENSIONS: [&str; 4] = ["yml", "yaml", "md", "sql"];
/// Also an end to a loop of symlinks.
pub const DEEPEST_FOLDER: usize = 12;
const PROJECT_FILE: &str = "dbt_project.yml";
const PATHS: [(&str, &[&str]); 4] = [
    ("model-paths", &["models"]),
    ("seed-paths", &["seeds"]),
    ("snapshot-paths", &["snapshots"]),
    ("docs-paths", &["macros", "analyses"]),
];
const RENDERED: [&str; 7] = ["description", "label", "expr", "alias", "schema", "identifier", "enabled"];

static DOCS_BLOCK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)\{%-?\s*docs\s+(\w+)\s*-?%\}(.*?)\{%-?\s*enddocs\s*-?%\}"));
static CONFIG_CALL: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)\{\{-?\s*config\s*\((.*?)\)\s*-?\}\}"));
static CONFIG_KEY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"\b(alias|materialized|enabled)["']?\s*[=:]\s*(?:["']?(\w+)["']?\s*(?:,|\}|$)|([^,]*))"#)
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// The project's own file, and the folders whose files are read. With no such file, the whole folder is.
pub fn folders(root: &Path) -> (PathBuf, Vec<PathBuf>) {
    let file = root.join(PROJECT_FILE);
    if !file.exists() {
        return (file, vec![root.to_owned()]);
    }
    let settings = yaml::read_text(&file, "").and_then(|text| yaml::parse(&text, "")).unwrap_or_default();
    let named =
        PATHS.iter().flat_map(|(key, default)| match settings.first().filter(|it| it.at(key).is_some()) {
            Some(settings) => settings.list(key).iter().filter_map(Node::text).collect(),
            None => default.to_vec(),
        });
    (file, named.map(|folder| root.join(folder)).collect())
}

pub(super) fn read(
    home: &Project,
    root: &Path,
    dbt: &DbtSettings,
) -> Result<(Vec<Node>, Relations, Vec<Problem>), Problems> {
    let (project_file, folders) = folders(root);
    let mut files = Files::default();
    let mut paths = Vec::from_iter(project_file.exists().then(|| project_file.clone()));
    for folder in folders.iter().filter(|folder| folder.exists()) {
        list(home, folder, DEEPEST_FOLDER, &mut paths)?;
    }
    let read = paths.iter().unique_by(|path| path.canonicalize().unwrap_or_else(|_| path.to_path_buf()));
    let mistakes = read.filter_map(|path| files.add(home, path, *path == project_file).err()).collect_vec();
    if !mistakes.is_empty() {
        return Err(mistakes.into());
    }

    let Files { settings, mut documents, docs, configs } = files;
    let mut omitted = Vec::new();
    let mut vars = serde_json::Map::new();
    if let Some(settings) = &settings {
        let own = settings.word("name").and_then(|name| settings.at("vars")?.get(name));
        for scope in settings.at("vars").into_iter().chain(own).map(Node::to_json) {
            vars.extend(if let Json::Object(scope) = scope { scope } else { serde_json::Map::new() });
        }
        for section in ["models", "seeds", "snapshots", "semantic-models", "metrics"] {
            settings.get(section).into_iter().for_each(|it| list_unread_settings(it, &mut omitted));
        }
    }
    let jinja = Jinja::for_settings(docs, vars);
    for document in &mut documents {
        for section in SECTIONS {
            document.get_mut(section).into_iter().for_each(|it| render(it, "", &jinja, &mut omitted));
        }
    }
    let relations = relations(&documents, &configs, dbt);
    Ok((documents, relations, omitted))
}

fn list(home: &Project, folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<(), Problem> {
    let entries =
        std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(|cause| {
            Problem::new(
                Position::of_file(home.display(folder)),
                format!("this folder cannot be listed: {cause}"),
            )
        })?;
    let shown = entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    for path in shown.map(|entry| entry.path()).sorted() {
        if path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known)) {
            found.push(path);
        } else if depth > 0 && path.is_dir() {
            list(home, &path, depth - 1, found)?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Files {
    settings: Option<Node>,
    documents: Vec<Node>,
    docs: HashMap<String, String>,
    /// What each SQL file's `config` call says of its table, by the file's name.
    configs: HashMap<String, Node>,
}

impl Files {
    fn add(&mut self, home: &Project, path: &Path, is_project_file: bool) -> Result<(), Problem> {
        let name = home.display(path);
        let text = yaml::read_text(path, &name)?;
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("md") => {
                let blocks = DOCS_BLOCK.captures_iter(&text);
                self.docs.extend(blocks.map(|block| (block[1].to_owned(), block[2].trim().to_owned())));
            }
            Some("sql") => {
                let mut config = Node::map(Position::of_file(name));
                for call in CONFIG_CALL.captures_iter(&text) {
                    for key in CONFIG_KEY.captures_iter(&call[1]) {
                        let computed = || format!("{{{{ {} }}}}", key[3].trim());
                        let value = key.get(2).map_or_else(computed, |word| word.as_str().to_owned());
                        // Only dbt can tell whether such a model is enabled; the store tells whether it is built.
                        if &key[1] != "enabled" || key.get(2).is_some() {
                            config.set(&key[1], Node::string(config.position.clone(), value));
                        }
                    }
                }
                self.configs.insert(path.file_stem().unwrap_or_default().to_string_lossy().into(), config);
            }
            _ if is_project_file => self.settings = yaml::parse(&text, &name)?.into_iter().next(),
            _ => self.documents.extend(yaml::parse(&text, &name)?),
        }
        Ok(())
    }
}

/// Settings by folder need dbt's whole order of precedence.
fn list_unread_settings(node: &Node, omitted: &mut Vec<Problem>) {
    for entry in node.entries() {
        let is_on = entry.value.text().is_some_and(|value| value.eq_ignore_ascii_case("true"));
        if matches!(entry.key.trim_start_matches('+'), "alias" | "enabled") && !is_on {
            let what = format!("the setting `{}`", entry.key);
            let problem = left_out(&entry.position, &what, "settings by folder are not read");
            omitted.push(problem.with_hint("set `dbt.path` to the project's target/manifest.json"));
        }
        list_unread_settings(&entry.value, omitted);
    }
}

/// What cannot be rendered stays as it is, and is refused where it is needed.
fn render(node: &mut Node, owner: &str, jinja: &Jinja, omitted: &mut Vec<Problem>) {
    let owner = node.owned("name").unwrap_or_else(|| owner.to_owned());
    match &mut node.content {
        Content::List(items) => items.iter_mut().for_each(|item| render(item, &owner, jinja, omitted)),
        Content::Map(entries) => {
            for entry in entries.iter_mut().filter(|entry| entry.key != "meta") {
                render(&mut entry.value, &owner, jinja, omitted);
                let template = entry.value.text().filter(|text| text.contains('{'));
                let Some(template) = template.filter(|_| RENDERED.contains(&entry.key.as_str())) else {
                    continue;
                };
                match (jinja.render(template), entry.key.as_str()) {
                    (Ok(text), _) => entry.value.content = Content::Quoted(text),
                    (Err(why), "enabled") => {
                        omitted.push(left_out(
                            &entry.position,
                            &format!("`{owner}`"),
                            &format!("in `enabled`, {why}"),
                        ));
                    }
                    (Err(why), key @ ("description" | "label")) => {
                        omitted.push(left_out(&entry.position, &format!("the {key} of `{owner}`"), &why));
                        entry.value = Node::null(entry.position.clone());
                    }
                    (Err(_), _) => {}
                }
            }
        }
        _ => {}
    }
}

fn relations(documents: &[Node], configs: &HashMap<String, Node>, dbt: &DbtSettings) -> Relations {
    let mut relations = Relations::new(dbt);
    let mut add = |name: &str, version: Option<&str>, default: &str, layers: &[Option<&Node>]| {
        let mut config = Node::map(Position::of_file(name));
        for entry in layers.iter().flatten().flat_map(|layer| layer.entries()) {
            config.set(&entry.key, entry.value.clone());
        }
        let table = relations.table(None, config.word("alias").unwrap_or(default));
        relations.add_model(name, version, &config, table);
    };
    for (name, config) in configs {
        add(name, None, name, &[Some(config)]);
    }
    for model in documents.iter().flat_map(|it| MODEL_SECTIONS.iter().flat_map(|section| it.list(section))) {
        let name = model.word("name").unwrap_or_default();
        add(name, None, name, &[model.at("config"), configs.get(name)]);
        let numbers = model.list("versions").iter().filter_map(|version| version.word("v"));
        let highest = numbers.max_by_key(|number| (number.len(), *number));
        for version in model.list("versions") {
            let number = version.word("v");
            let default = format!("{name}_v{}", number.unwrap_or_default());
            let is_latest = number == model.word("latest_version").or(highest);
            let file = configs.get(version.word("defined_in").unwrap_or(&default));
            let file = file.or_else(|| configs.get(name).filter(|_| is_latest));
            let layers = [model.at("config"), version.at("config"), file];
            add(name, number, &default, &layers);
            if is_latest {
                add(name, None, &default, &layers);
            }
        }
    }
    documents.iter().flat_map(|it| it.list("sources")).for_each(|source| relations.add_source(source));
    relations
}
