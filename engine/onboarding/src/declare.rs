//! Writes what a profile proposes into the project.

use quern_config::Project;
use quern_core::Result;
use serde_json::json;

use crate::profile::{DatasetProfile, ProposedDeclaration};
use crate::write::{Draft, LockedSettings};

/// Declares a profile's proposed links, labels, dates and metrics, its proposed types, or both.
/// Gives the files that changed.
pub fn declare(project: &Project, profile: &DatasetProfile, links: bool, types: bool) -> Result<Vec<String>> {
    // The files as they are now, which profiling may have outlasted.
    let locked = LockedSettings::wait_for(project)?;
    let (mut draft, dataset) = (Draft::new(&locked), profile.dataset.as_str());
    let written = locked.settings.datasets.get(dataset);
    for link in profile.links.proposals.iter().filter(|_| links).map(|proposed| &proposed.best) {
        let mut declared = written.into_iter().flat_map(|dataset| &dataset.links);
        if !declared.any(|known| known.from.0 == link.from && known.to.0 == link.to) {
            draft.add_to_dataset(dataset, &["links"], json!([link.declaration]))?;
        }
    }
    for ProposedDeclaration { section, name, key, value, .. } in
        profile.proposed_declarations.iter().filter(|_| links)
    {
        let mut tables = written.into_iter().flat_map(|dataset| &dataset.tables);
        let table = tables.find(|(known, _)| *section == "tables" && known.eq_ignore_ascii_case(name));
        let is_declared = match table {
            Some((_, table)) => {
                if *key == "date" {
                    table.date.is_some()
                } else {
                    !table.label.0.is_empty()
                }
            }
            None => {
                written.is_some_and(|dataset| *section == "metrics" && dataset.metrics.contains_key(name))
            }
        };
        if !is_declared {
            draft.add_to_dataset(
                dataset,
                &[section, table.map_or(name, |(known, _)| known)],
                json!({ *key: value }),
            )?;
        }
    }
    for proposed in profile.proposed_types.iter().filter(|_| types) {
        let declared = written.into_iter().flat_map(|dataset| &dataset.columns);
        let key = { declared }.find(|(name, _)| name.eq_ignore_ascii_case(&proposed.column));
        let typed = json!({ "type": proposed.declared_type });
        match key {
            Some((_, column)) if column.declared_type.is_some() => {}
            Some((name, _)) => draft.add_to_dataset(dataset, &["columns", name], typed)?,
            None => draft.add_to_dataset(dataset, &["columns"], json!({ &proposed.column: typed }))?,
        }
    }
    draft.save()
}
