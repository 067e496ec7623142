//! Everything that a project's files define, frozen.

use std::sync::Arc;

use indexmap::IndexMap;
use quern_agent::Agent;
use quern_catalog::Dataset;
use quern_config::{DatasetSettings, PluginUse, Position, Problem, Problems, Settings, SourceSettings};
use quern_core::{Caller, Error, ErrorCode, Result};
use quern_host::{Host, Kind, Plugins};
use quern_query::Engine;
use quern_sources::Source;
use quern_store::Store;
use tokio::sync::Semaphore;

use crate::tools::Registry;
use crate::uploads;

type Sources = IndexMap<String, Arc<dyn Source>>;

/// Each has an instance and a thread of its own, and its SQL needs further threads.
const PLUGIN_TOOLS_AT_ONCE: usize = 16;

pub struct Snapshot {
    /// Rises with each applied reload.
    pub generation: u64,
    pub settings: Settings,
    pub(crate) sources: Sources,
    pub(crate) datasets: IndexMap<String, Arc<Dataset>>,
    pub(crate) plugins: Plugins,
    pub(crate) engine: Engine,
    pub(crate) agent: Agent,
    pub(crate) tools: Registry,
    pub(crate) store: Store,
    pub(crate) plugin_tool_turns: Arc<Semaphore>,
}

impl Snapshot {
    /// Carries over from `previous` whatever has not changed: pools, profiles and compiled plugins.
    pub(crate) fn build(
        settings: Settings,
        host: &Host,
        engine: &Engine,
        previous: Option<&Self>,
    ) -> Result<Self, Problems> {
        let project = &settings.project;
        let plugins = host.load(&project.plugins_dir(), &settings, previous.map(|old| &old.plugins));
        let agent = Agent::load(project, settings.models.as_ref(), previous.map(|old| &old.agent));
        let (plugins, agent) = match (plugins, agent) {
            (Ok(plugins), Ok(agent)) => (plugins, agent),
            (plugins, agent) => {
                let errors = plugins
                    .err()
                    .map(located)
                    .into_iter()
                    .chain(agent.err().into_iter().flat_map(|found| found.0));
                return Err(errors.collect::<Vec<_>>().into());
            }
        };
        let missing = plugin_problems(&settings, |using, kind| {
            // Only a plugin that is not there is looked at closely, since that compiles it.
            if plugins.kinds_of(&using.plugin).contains(&kind) {
                Ok(())
            } else {
                plugins.validate(using, kind)
            }
        });
        if !missing.is_empty() {
            return Err(missing.into());
        }
        let tools = Registry::build(&settings, &plugins)?;

        let same_store = previous.filter(|old| old.settings.store == settings.store);
        let store = same_store.map_or_else(|| Store::new(project, &settings.store), |old| old.store.clone());
        let mut sources = open_sources(&settings, previous);
        for (name, catalog) in &settings.catalogs {
            let unchanged = same_store.filter(|old| old.settings.catalogs.get(name) == Some(catalog));
            let source = unchanged.and_then(|old| old.sources.get(catalog.view_name(name).0).cloned());
            let source = source.unwrap_or_else(|| uploads::observation_source(name, catalog, &store));
            sources.insert(source.name().to_owned(), source);
        }
        let datasets = settings.datasets.iter().map(|(name, declared)| {
            (name.clone(), build_dataset(name, declared, &settings, &sources, &plugins, previous))
        });
        Ok(Self {
            generation: previous.map_or(1, |old| old.generation + 1),
            datasets: datasets.collect(),
            plugin_tool_turns: previous.map_or_else(
                || Arc::new(Semaphore::new(PLUGIN_TOOLS_AT_ONCE)),
                |old| old.plugin_tool_turns.clone(),
            ),
            engine: engine.with_settings(&settings.limits, settings.checks),
            settings,
            sources,
            plugins,
            agent,
            tools,
            store,
        })
    }

    /// Has each plugin that the settings use look at its options.
    pub(crate) fn try_plugin_options(&self) -> Vec<Problem> {
        plugin_problems(&self.settings, |using, kind| self.plugins.validate(using, kind))
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.settings.warnings.iter().chain(self.tools.warnings())
    }

    pub fn dataset_names(&self, caller: &Caller) -> Vec<&str> {
        self.datasets.keys().map(String::as_str).filter(|name| caller.may_see(name)).collect()
    }

    /// As [`Self::dataset`], for whatever shows anything of it.
    pub(crate) async fn served(&self, name: Option<&str>, caller: &Caller) -> Result<&Arc<Dataset>> {
        let dataset = self.dataset(name, caller)?;
        dataset.require_served().await.map(|()| dataset)
    }

    /// The named dataset, or the caller's only one. One that the caller may not see does not exist.
    pub(crate) fn dataset(&self, name: Option<&str>, caller: &Caller) -> Result<&Arc<Dataset>> {
        let visible = self.dataset_names(caller);
        let name = match (name, visible.as_slice()) {
            (Some(name), _) if visible.contains(&name) => name,
            (None, [only]) => only,
            (Some(name), _) => {
                let error = Error::new(ErrorCode::UnknownDataset, format!("there is no dataset `{name}`"));
                return Err(error.suggesting(name, &visible));
            }
            (None, []) => {
                let error = Error::new(ErrorCode::UnknownDataset, "there is no dataset to ask");
                return Err(error.with_hint("add a source with `quern add URL_OR_FILE`"));
            }
            (None, _) => {
                let error =
                    Error::new(ErrorCode::UnknownDataset, "there are several datasets, so one must be named");
                return Err(error.suggesting("", &visible));
            }
        };
        Ok(&self.datasets[name])
    }
}

pub(crate) fn open_sources(settings: &Settings, previous: Option<&Snapshot>) -> Sources {
    let open = |(name, declared): (&String, &SourceSettings)| {
        let unchanged = previous.filter(|old| {
            let obeys_limits = matches!(declared, SourceSettings::Files(_));
            old.settings.sources.get(name) == Some(declared)
                && !(obeys_limits && old.settings.limits != settings.limits)
        });
        let source = unchanged.and_then(|old| old.sources.get(name).cloned());
        (
            name.clone(),
            source.unwrap_or_else(|| {
                quern_sources::open(name, declared, settings.project.root(), &settings.limits)
            }),
        )
    };
    settings.sources.iter().map(open).collect()
}

fn build_dataset(
    name: &str,
    declared: &DatasetSettings,
    settings: &Settings,
    sources: &Sources,
    plugins: &Plugins,
    previous: Option<&Snapshot>,
) -> Arc<Dataset> {
    let mut declared = declared.clone();
    for (catalog_name, catalog) in &settings.catalogs {
        if declared.sources.iter().any(|source| source == catalog.view_name(catalog_name).0) {
            uploads::add_vocabulary(&mut declared, catalog_name, catalog);
        }
    }
    let same_ground = previous.and_then(|old| old.datasets.get(name)).filter(|old| {
        let is_current =
            |source: &Arc<dyn Source>| sources.get(source.name()).is_some_and(|new| Arc::ptr_eq(new, source));
        old.settings().sources == declared.sources
            && old.sources().all(is_current)
            && old.plugins().is_same_as(plugins)
    });
    match same_ground {
        Some(old) if *old.written_settings() == declared => Arc::clone(old),
        Some(old) => old.amended(declared),
        None => {
            let cache = Some(settings.project.cache_dir());
            Dataset::new(name, declared, sources.values().cloned(), plugins.clone(), cache)
        }
    }
}

/// What `judge` says of each use of a plugin, at the line of that use.
fn plugin_problems(settings: &Settings, judge: impl Fn(&PluginUse, Kind) -> Result<()>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut report = |at: &[&str], verdict: Result<()>| {
        problems.extend(verdict.err().map(|error| Problem::from_error(settings.position(at), error)));
    };
    for (name, dataset) in &settings.datasets {
        for (index, link) in dataset.links.iter().enumerate() {
            for using in link.normalize.iter() {
                report(
                    &["datasets", name, "links", &index.to_string(), "normalize"],
                    judge(using, Kind::Normalizer),
                );
            }
        }
        for (column, declared) in &dataset.columns {
            if let Some(extract) = &declared.extract {
                let at = ["datasets", name, "columns", column, "extract"];
                report(&at, judge(&extract.plugin_use(), Kind::Extractor));
            }
        }
    }
    problems
}

/// An error about a prompt or a plugin starts with its place, as `FILE: ` or `FILE:LINE: `.
fn located(error: Error) -> Problem {
    let split =
        error.message.split_once(": ").filter(|(place, _)| place.contains('.') && !place.contains('`'));
    let (place, message) = split.unwrap_or(("the project", &error.message));
    let mut parts = place.split(':');
    let file = parts.next().unwrap_or(place);
    let line = parts.next().and_then(|line| line.parse().ok()).unwrap_or(0);
    Problem { position: Position::at_line(file, line), message: message.to_owned(), hint: error.hint.clone() }
}
