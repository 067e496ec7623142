//! Settings that follow from what was written, or from what was left out.

use crate::datasets::DEFAULT_DATASET;
use crate::models::ModelsSettings;
use crate::{DatasetSettings, Findings, Position, Problem, Settings};

pub(crate) fn add(settings: &mut Settings, findings: &mut Findings) {
    add_datasets(settings, findings);
    if settings.models.is_none() {
        match ModelsSettings::from_environment(|name| settings.environment.get(name)) {
            Ok(models) => settings.models = models,
            Err(error) => {
                findings.errors.push(Problem::from_error(Position::of_file("the environment"), error))
            }
        }
    }
}

/// With no dataset declared, all sources form one. A catalog that no dataset lists gets its own.
fn add_datasets(settings: &mut Settings, findings: &mut Findings) {
    let declared = settings.written.as_ref().and_then(|root| root.get("datasets"));
    if declared.is_none_or(|datasets| datasets.entries().is_empty()) {
        let mut all: indexmap::IndexSet<String> = settings.sources.keys().cloned().collect();
        all.extend(settings.observation_sources().map(str::to_owned));
        if !all.is_empty() {
            let dataset = DatasetSettings::of_sources(Vec::from_iter(all));
            settings.datasets.insert(DEFAULT_DATASET.to_owned(), dataset);
        }
    }
    let mut taken: Vec<&str> = settings.sources.keys().map(String::as_str).collect();
    for (name, catalog) in &settings.catalogs {
        let source = catalog.view_name(name).0;
        if taken.contains(&source) {
            let message =
                format!("this catalog's observations would be the source `{source}`, which exists already");
            findings.error(&["catalogs", name], message, "rename the catalog's view, or the other source");
        }
        taken.push(source);
        if !settings.datasets.values().any(|dataset| dataset.sources.iter().any(|listed| listed == source)) {
            let dataset = settings.datasets.entry(name.clone());
            let dataset = dataset.or_insert_with(|| DatasetSettings::of_sources(Vec::new()));
            dataset.sources.push(source.to_owned());
        }
    }
}
