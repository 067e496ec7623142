//! Which tools a snapshot has, and how a name finds one.

use std::sync::Arc;

use indexmap::IndexMap;
use quern_ask::Asker;
use quern_config::{Problem, Problems};
use quern_core::{Caller, Error, ErrorCode, Result, Scope};
use tokio::sync::Semaphore;

use crate::builtin::DEFAULT_TOOLS;
use crate::declared;
use crate::tool::Tool;

/// Each has an instance and a thread of its own, and its SQL needs further threads.
const PLUGIN_TOOLS_AT_ONCE: usize = 16;
/// Any other error in building a tool is a mistake in the settings.
const REASONS_TO_SKIP: &[ErrorCode] = &[ErrorCode::NotReadOnly, ErrorCode::Unsupported, ErrorCode::Forbidden];

/// One of Quern's own, by its name. Its tools are not in the default list.
pub type Toolset = (&'static str, &'static [Arc<Tool>]);

pub struct Registry {
    pub(crate) asker: Asker,
    own_toolsets: Vec<Toolset>,
    declared: IndexMap<String, Arc<Tool>>,
    toolsets: IndexMap<String, Vec<Arc<Tool>>>,
    plugin_turns: Arc<Semaphore>,
    warnings: Vec<Problem>,
}

impl Registry {
    pub fn build(asker: &Asker, own_toolsets: &[Toolset], previous: Option<&Self>) -> Result<Self, Problems> {
        let (settings, plugins) = (&asker.service.settings, &asker.service.plugins);
        let mut registry = Self {
            asker: asker.clone(),
            own_toolsets: own_toolsets.to_vec(),
            declared: IndexMap::new(),
            toolsets: IndexMap::new(),
            plugin_turns: previous.map_or_else(
                || Arc::new(Semaphore::new(PLUGIN_TOOLS_AT_ONCE)),
                |old| old.plugin_turns.clone(),
            ),
            warnings: Vec::new(),
        };
        let mut mistakes = Vec::new();
        for (name, tool) in settings.tools.iter().chain(&declared::undeclared_plugins(settings, plugins)) {
            let at = |error| Problem::from_error(settings.position(&["tools", name]), error);
            match declared::build(name, tool, settings, plugins, &registry.plugin_turns) {
                Ok(tool) => {
                    if DEFAULT_TOOLS.iter().any(|own| own.name == *name) {
                        let error = Error::invalid(format!("`{name}` takes the place of Quern's own tool"));
                        registry.warnings.push(at(error.with_hint("rename it to have both")));
                    }
                    registry.declared.insert(name.clone(), Arc::new(tool));
                }
                Err(error) if REASONS_TO_SKIP.contains(&error.code) => {
                    registry.warnings.push(at(error.within(format!("the tool `{name}` is skipped"))));
                }
                Err(error) => mistakes.push(at(error.within(format!("the tool `{name}`")))),
            }
        }
        for (name, members) in &settings.toolsets {
            let tools = registry.members(name, members, &mut mistakes);
            registry.toolsets.insert(name.clone(), tools);
        }
        if mistakes.is_empty() { Ok(registry) } else { Err(mistakes.into()) }
    }

    fn members(&self, toolset: &str, names: &[String], mistakes: &mut Vec<Problem>) -> Vec<Arc<Tool>> {
        let settings = &self.asker.service.settings;
        if self.own_toolset(toolset).is_some() {
            let position = settings.position(&["toolsets", toolset]);
            let problem = Problem::new(position, format!("`{toolset}` is one of Quern's own toolsets"));
            mistakes.push(problem.with_hint("choose another name"));
        }
        let mut tools = Vec::new();
        for (index, name) in names.iter().enumerate() {
            // A tool that was skipped must not come back as the built-in of the same name.
            let is_declared = settings.tools.contains_key(name);
            match self.declared(name).or_else(|| self.own(name).filter(|_| !is_declared)) {
                Some(tool) => tools.push(tool.clone()),
                None if is_declared => {}
                None => {
                    let position = settings.position(&["toolsets", toolset, &index.to_string()]);
                    let problem = Problem::new(position, format!("`{name}` is not a tool"));
                    mistakes.push(problem.suggesting(name, self.defaults().map(|tool| &tool.name)));
                }
            }
        }
        tools
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The tools that the caller may use: those of a toolset, or the default list.
    pub fn list(&self, toolset: Option<&str>, caller: &Caller) -> Result<Vec<Arc<Tool>>> {
        caller.require(Scope::Query)?;
        Ok(self.listed(toolset)?.filter(|tool| tool.is_for(caller)).cloned().collect())
    }

    fn own_toolset(&self, name: &str) -> Option<&[Arc<Tool>]> {
        self.own_toolsets.iter().find(|(own, _)| *own == name).map(|(_, tools)| *tools)
    }

    fn own(&self, name: &str) -> Option<&Arc<Tool>> {
        let unlisted = self.own_toolsets.iter().flat_map(|(_, tools)| *tools);
        DEFAULT_TOOLS.iter().chain(unlisted).find(|tool| tool.name == name)
    }

    pub fn declared(&self, name: &str) -> Option<&Arc<Tool>> {
        self.declared.get(name)
    }

    fn defaults(&self) -> impl Iterator<Item = &Arc<Tool>> {
        let unreplaced = DEFAULT_TOOLS.iter().filter(|own| !self.declared.contains_key(&own.name));
        unreplaced.chain(self.declared.values())
    }

    fn listed(&self, toolset: Option<&str>) -> Result<Box<dyn Iterator<Item = &Arc<Tool>> + '_>> {
        let Some(name) = toolset else { return Ok(Box::new(self.defaults())) };
        match self.toolsets.get(name).map(Vec::as_slice).or_else(|| self.own_toolset(name)) {
            Some(tools) => Ok(Box::new(tools.iter())),
            None => Err(Error::new(ErrorCode::NotFound, format!("there is no toolset `{name}`"))
                .with_hint("declare it under `toolsets`")),
        }
    }

    /// A tool that the caller may not use does not exist. Outside a toolset, unlisted built-ins answer too.
    pub(crate) fn find(&self, name: &str, toolset: Option<&str>, caller: &Caller) -> Result<Arc<Tool>> {
        let found = match toolset {
            None => self.declared(name).or_else(|| self.own(name)),
            Some(_) => self.listed(toolset)?.find(|tool| tool.name == name),
        };
        if let Some(tool) = found.filter(|tool| tool.is_for(caller)) {
            return Ok(tool.clone());
        }
        let known = self.listed(toolset)?.filter(|tool| tool.is_for(caller)).map(|tool| &tool.name);
        Err(Error::new(ErrorCode::NotFound, format!("there is no tool `{name}`")).suggesting(name, known))
    }
}
