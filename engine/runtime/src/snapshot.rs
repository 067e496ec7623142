//! Everything that a project's files define, frozen.

use std::sync::Arc;

use indexmap::IndexMap;
use quern_agent::Agent;
use quern_ask::Asker;
use quern_config::{DatasetSettings, PluginUse, Problem, Problems, Settings, SourceSettings};
use quern_core::Result;
use quern_dataset::Dataset;
use quern_harmonize::Harmonizer;
use quern_harmonize::observations::{add_catalog_words, observation_source};
use quern_harmonize::tools::toolsets;
use quern_host::{Host, Kind, Plugins};
use quern_planner::{Languages, Weights};
use quern_query::Engine;
use quern_service::Service;
use quern_sources::Source;
use quern_sources::{is_same_source, store_settings};
use quern_state::StateDb;
use quern_tools::Registry;

type Sources = IndexMap<String, Arc<dyn Source>>;

pub struct Snapshot {
    /// Rises with each applied reload.
    pub generation: u64,
    pub asker: Asker,
    pub harmonizer: Harmonizer,
    pub tools: Arc<Registry>,
}

impl Snapshot {
    /// Carries over from `previous` whatever has not changed: pools, profiles and compiled plugins.
    pub(crate) fn build(
        settings: Settings,
        host: &Host,
        engine: &Engine,
        previous: Option<&Self>,
    ) -> Result<Self, Problems> {
        let settings = quern_dbt::import(settings)?;
        let (project, served) = (&settings.project, previous.map(|old| &*old.asker.service));
        let plugins = Plugins::load(host, &settings, served.map(|old| &old.plugins));
        let agent = Agent::load(project, settings.models.as_ref(), served.map(|old| &old.agent));
        let loaded =
            (plugins.map_err(Problems::from), agent, Languages::load(project), Weights::load(project));
        let (plugins, agent, languages, weights) = match loaded {
            (Ok(plugins), Ok(agent), Ok(languages), Ok(weights)) => (plugins, agent, languages, weights),
            (plugins, agent, languages, weights) => {
                let problems =
                    [plugins.err(), agent.err(), languages.err(), weights.err()].into_iter().flatten();
                return Err(problems.flat_map(|problems| problems.0).collect::<Vec<_>>().into());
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

        let same_state = served.filter(|old| old.settings.store == settings.store);
        let state_db =
            same_state.map_or_else(|| StateDb::new(project, &settings.store), |old| old.state_db.clone());
        let mut sources = open_sources(&settings, served)?;
        for (name, catalog) in &settings.catalogs {
            let unchanged = same_state.filter(|old| old.settings.catalogs.get(name) == Some(catalog));
            let source = unchanged.and_then(|old| old.sources.get(catalog.view_name(name).0).cloned());
            let source = source.unwrap_or_else(|| observation_source(name, catalog, &state_db));
            sources.insert(source.name().to_owned(), source);
        }
        let engine = engine.with_settings(&settings.limits, settings.checks);
        let datasets = settings.datasets.iter().map(|(name, declared)| {
            let dataset = build_dataset(name, declared, &settings, &sources, &plugins, served);
            // Even an unchanged dataset runs its views under this snapshot's limits.
            let has_views = !declared.views.is_empty();
            (name.clone(), if has_views { dataset.with_view_runner(engine.view_runner()) } else { dataset })
        });
        let service = Service {
            datasets: datasets.collect(),
            engine,
            kept_results: served.map(|old| old.kept_results.clone()).unwrap_or_default(),
            settings,
            sources,
            plugins,
            agent,
            state_db,
        };
        let asker = Asker::new(service, languages, weights, previous.map(|old| &old.asker));
        let tools = Registry::build(&asker, &toolsets(), previous.map(|old| &*old.tools))?;
        Ok(Self {
            generation: previous.map_or(1, |old| old.generation + 1),
            harmonizer: asker.clone().into(),
            asker,
            tools: Arc::new(tools),
        })
    }

    /// Has each plugin that the settings use look at its options.
    pub(crate) fn try_plugin_options(&self) -> Vec<Problem> {
        let Service { settings, plugins, .. } = &*self.asker.service;
        plugin_problems(settings, |using, kind| plugins.validate(using, kind))
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.asker.service.settings.warnings.iter().chain(self.tools.warnings())
    }
}

pub(crate) fn open_sources(settings: &Settings, previous: Option<&Service>) -> Result<Sources, Problem> {
    let open = |(name, declared): (&String, &SourceSettings)| {
        let unchanged = previous.and_then(|old| {
            let source = old.sources.get(name)?;
            let has_old_limits = source.capabilities().obeys_limits && old.settings.limits != settings.limits;
            (is_same_source(old.settings.sources.get(name)?, declared) && !has_old_limits)
                .then(|| source.clone())
        });
        let own = store_settings(declared)
            .map_err(|error| Problem::from_error(settings.position(&["sources", name]), error))?;
        let source = unchanged.unwrap_or_else(|| own.open(name, settings.project.root(), &settings.limits));
        Ok((name.clone(), source))
    };
    settings.sources.iter().map(open).collect()
}

fn build_dataset(
    name: &str,
    declared: &DatasetSettings,
    settings: &Settings,
    sources: &Sources,
    plugins: &Plugins,
    previous: Option<&Service>,
) -> Arc<Dataset> {
    let mut declared = declared.clone();
    for (catalog_name, catalog) in &settings.catalogs {
        if declared.sources.iter().any(|source| source == catalog.view_name(catalog_name).0) {
            add_catalog_words(&mut declared, catalog_name, catalog);
        }
    }
    let same_ground = previous.and_then(|old| old.datasets.get(name)).filter(|old| {
        let is_current =
            |source: &Arc<dyn Source>| sources.get(source.name()).is_some_and(|new| Arc::ptr_eq(new, source));
        old.settings().sources == declared.sources
            && old.sources().filter(|source| !old.settings().is_views(source.name())).all(is_current)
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
