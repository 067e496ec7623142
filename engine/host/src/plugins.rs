//! The set of plugins in one snapshot of a project.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use quern_config::plugins::PluginSettings;
use quern_config::{Position, Problem, Problems, Project, Settings};
use quern_core::{Error, ErrorCode, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use crate::builtin::BUILTINS;
use crate::code::{Code, hash_of};
use crate::plugin::Plugin;
use crate::sandbox::Policy;
use crate::{Host, Kind, Origin};

const LARGEST_COMPONENT: u64 = 256 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PluginInfo {
    pub name: String,
    pub kinds: Vec<Kind>,
    pub origin: Origin,
    /// SHA-256 of the component.
    pub hash: String,
    /// Such as `read:data` or `env:TOKEN`; never a value.
    pub grants: Vec<String>,
}

/// Cheap to clone. The project's own plugins come first, by name, and then the built-ins.
#[derive(Clone)]
pub struct Plugins(Arc<[Arc<Plugin>]>);

impl Plugins {
    /// The built-ins with default settings, for tests. Compiled code is cached beside the executable.
    pub fn builtin() -> Self {
        let mut settings = Settings::default();
        settings.project =
            Project::new(std::env::current_exe().unwrap_or_default().with_file_name("quern-cache"));
        Self::load(&Host::new(settings.project.root()), &settings, None)
            .expect("only built-ins, with no settings")
    }

    /// The built-ins and each `NAME.wasm` in the project's `plugins` folder, which need not exist.
    /// Dropped-in components are compiled and checked now, built-ins on first use. What is unchanged
    /// since `previous` is carried over with its instances.
    pub fn load(host: &Host, settings: &Settings, previous: Option<&Self>) -> Result<Self, Problem> {
        let project = &settings.project;
        let before = |name: &str| previous.and_then(|plugins| plugins.find(name));
        let files = component_files(project)?;
        let mut codes = Vec::new();
        for (name, path) in &files {
            let kept = before(name).map(|plugin| &plugin.code);
            codes.push((name.as_str(), read_code(host, project, path, kept)?));
        }
        for builtin in BUILTINS.iter().filter(|builtin| !files.contains_key(builtin.name)) {
            let kept = before(builtin.name).filter(|plugin| plugin.code.origin() == Origin::Builtin);
            let code = kept.map_or_else(|| Arc::new(Code::embedded(host, builtin)), |kept| kept.code.clone());
            codes.push((builtin.name, code));
        }

        let unset = PluginSettings::default();
        let mut plugins = Vec::new();
        for (name, code) in codes {
            let own = settings.plugins.get(name).unwrap_or(&unset);
            let policy = policy(settings, own);
            let same = |old: &&Arc<Plugin>| {
                Arc::ptr_eq(&old.code, &code) && old.policy == policy && old.options == own.options
            };
            if let Some(unchanged) = before(name).filter(same) {
                plugins.push(Arc::clone(unchanged));
                continue;
            }
            let plugin = Plugin::new(name, code, policy, own.options.clone());
            if *own != unset {
                let at_its_line = |error| Problem::from_error(settings.position(&["plugins", name]), error);
                plugin.check_settings().map_err(at_its_line)?;
            }
            plugins.push(Arc::new(plugin));
        }
        let plugins = Self(plugins.into());
        match settings.plugins.keys().find(|name| plugins.find(name).is_none()) {
            None => Ok(plugins),
            Some(name) => Err(Problem::new(
                settings.position(&["plugins", name]),
                format!("`plugins.{name}` has settings for a plugin, but there is no plugins/{name}.wasm"),
            )
            .suggesting(name, plugins.0.iter().map(|plugin| &plugin.name))),
        }
    }

    /// One plugin with its settings, whatever state the others are in, and with none to answer in its place.
    pub(crate) fn alone(host: &Host, settings: &Settings, name: &str) -> Result<Self> {
        let file = settings.project.plugins_dir().join(format!("{name}.wasm"));
        let code = match BUILTINS.iter().find(|builtin| builtin.name == name).filter(|_| !file.exists()) {
            Some(builtin) => Arc::new(Code::embedded(host, builtin)),
            None => read_code(host, &settings.project, &file, None).map_err(Problems::from)?,
        };
        let own = settings.plugins.get(name).cloned().unwrap_or_default();
        let policy = policy(settings, &own);
        Ok(Self(Arc::new([Arc::new(Plugin::new(name, code, policy, own.options))])))
    }

    /// The same plugins with these options laid over their own.
    pub(crate) fn with_options(&self, options: &Map<String, Json>) -> Self {
        Self(self.0.iter().map(|plugin| Arc::new(plugin.with_options(options))).collect())
    }

    pub fn list(&self) -> Vec<PluginInfo> {
        let info = |plugin: &Arc<Plugin>| PluginInfo {
            name: plugin.name.clone(),
            kinds: plugin.code.kinds().to_vec(),
            origin: plugin.code.origin(),
            hash: plugin.code.hash().to_owned(),
            grants: plugin.policy.grants.in_brief(),
        };
        self.0.iter().map(info).collect()
    }

    /// Compiles nothing.
    pub fn names_of(&self, kind: Kind) -> Vec<String> {
        self.of_kind(kind).map(|plugin| plugin.name.clone()).collect()
    }

    /// Empty for an unknown name. Compiles nothing.
    pub fn kinds_of(&self, name: &str) -> &[Kind] {
        self.find(name).map_or(&[], |plugin| plugin.code.kinds())
    }

    /// Whether a reload left every plugin as it was, so that what was computed with them still holds.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().zip(other.0.iter()).all(|(a, b)| Arc::ptr_eq(a, b))
    }

    /// Changes with any plugin's code or options; for the key of a cache on disk.
    pub fn fingerprint(&self) -> String {
        let each = self.0.iter().map(|it| format!("{} {} {}\n", it.name, it.code.hash(), it.own_options()));
        hash_of(each.collect::<String>().as_bytes())
    }

    pub(crate) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Plugin> {
        self.0.iter().map(Arc::as_ref).filter(move |plugin| plugin.code.kinds().contains(&kind))
    }

    pub(crate) fn get(&self, name: &str, kind: Kind) -> Result<&Plugin> {
        self.of_kind(kind).find(|plugin| plugin.name == name).ok_or_else(|| {
            let message = match self.kinds_of(name).first() {
                Some(other) => {
                    format!("plugin `{name}` is a {}, not a {}", other.in_words(), kind.in_words())
                }
                None => format!("there is no {} named `{name}`", kind.in_words()),
            };
            Error::new(ErrorCode::InvalidConfig, message).suggesting(name, self.names_of(kind))
        })
    }

    fn find(&self, name: &str) -> Option<&Arc<Plugin>> {
        self.0.iter().find(|plugin| plugin.name == name)
    }
}

impl fmt::Debug for Plugins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|plugin| &plugin.name)).finish()
    }
}

fn policy(settings: &Settings, own: &PluginSettings) -> Policy {
    Policy {
        time: own.limits.time.unwrap_or(settings.limits.plugin_time),
        memory: own.limits.memory.unwrap_or(settings.limits.plugin_memory),
        output: own.limits.output.unwrap_or(settings.limits.plugin_output),
        grants: own.grants.clone(),
        project_dir: settings.project.root().to_owned(),
    }
}

/// Hidden files are left out: they are editors' and builds' work in progress.
fn component_files(project: &Project) -> Result<BTreeMap<String, PathBuf>, Problem> {
    let dir = project.plugins_dir();
    let unreadable = |cause| rejected(project, &dir, format_args!("cannot be read: {cause}"));
    let entries = match fs::read_dir(&dir) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(BTreeMap::new()),
        other => other.map_err(unreadable)?,
    };
    let mut files = BTreeMap::new();
    for entry in entries {
        let entry = entry.map_err(unreadable)?;
        let file_name = entry.file_name().to_string_lossy().into_owned();
        let Some(name) = file_name.strip_suffix(".wasm").filter(|_| !file_name.starts_with('.')) else {
            continue;
        };
        if !is_plugin_name(name) {
            return Err(
                rejected(project, &entry.path(), "does not have a plugin's name").with_hint(NAME_RULE)
            );
        }
        files.insert(name.to_owned(), entry.path());
    }
    Ok(files)
}

pub(crate) const NAME_RULE: &str =
    "a plugin's name is a lower-case letter and then up to 63 lower-case letters, digits, `-` and `_`";

/// The name also names a SQL function and an MCP tool.
pub(crate) fn is_plugin_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
}

fn read_code(
    host: &Host,
    project: &Project,
    path: &Path,
    before: Option<&Arc<Code>>,
) -> Result<Arc<Code>, Problem> {
    let unreadable = |cause| rejected(project, path, format_args!("cannot be read: {cause}"));
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() || metadata.len() > LARGEST_COMPONENT {
        let most = LARGEST_COMPONENT >> 20;
        return Err(rejected(project, path, format_args!("is not a file of at most {most} MiB")));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    let hash = hash_of(&bytes);
    if let Some(same) = before.filter(|code| code.origin() == Origin::Project && code.hash() == hash) {
        return Ok(Arc::clone(same));
    }
    Code::compile_now(host, &bytes, hash).map(Arc::new).map_err(|cause| {
        rejected(project, path, cause).with_hint("make it with `quern plugin build`, or remove the file")
    })
}

fn rejected(project: &Project, path: &Path, what: impl fmt::Display) -> Problem {
    Problem::new(Position::of_file(project.display(path)), format!("it {what}"))
}
