//! Which catalogs a caller sees, and with them whose uploads.

use std::sync::Arc;

use quern_config::catalogs::CatalogSettings;
use quern_core::{Caller, Error, ErrorCode, Result, TableRef};
use quern_dataset::Dataset;
use quern_state::uploads::{Review, StoredUpload, no_such_upload};

use crate::harmonizer::Harmonizer;

pub(crate) struct CatalogInUse<'a> {
    pub name: &'a str,
    pub settings: &'a CatalogSettings,
    /// The caller's first dataset with its observations.
    pub dataset: &'a Arc<Dataset>,
    pub view: TableRef,
}

impl Harmonizer {
    /// Those whose observations are in a dataset that the caller may see.
    pub(crate) fn visible_catalogs<'a>(&'a self, caller: &Caller) -> Vec<CatalogInUse<'a>> {
        let in_use = |(name, settings): (&'a String, &'a CatalogSettings)| {
            let (source, table) = settings.view_name(name);
            let holds_it =
                |dataset: &&Arc<Dataset>| dataset.settings().sources.iter().any(|listed| listed == source);
            let mut holders = self.service.datasets.values().filter(holds_it);
            let dataset = holders.find(|dataset| caller.may_see(dataset.name()))?;
            Some(CatalogInUse { name, settings, dataset, view: TableRef::new(source, table) })
        };
        self.service.settings.catalogs.iter().filter_map(in_use).collect()
    }

    /// The named catalog, or else the caller's first.
    pub(crate) fn catalog(&self, name: Option<&str>, caller: &Caller) -> Result<CatalogInUse<'_>> {
        let visible = self.visible_catalogs(caller);
        let names: Vec<&str> = visible.iter().map(|catalog| catalog.name).collect();
        visible.into_iter().find(|catalog| name.is_none_or(|name| name == catalog.name)).ok_or_else(|| {
            let message = name
                .map_or("there is no catalog to harmonise spreadsheets with".to_owned(), |name| {
                    format!("there is no catalog `{name}`")
                });
            let hint =
                "declare one under `catalogs` in tools.yaml; `quern init` writes two in config/catalogs";
            Error::new(ErrorCode::NotFound, message)
                .with_hint(hint)
                .suggesting(name.unwrap_or_default(), names)
        })
    }

    pub(crate) async fn visible_upload(&self, id: &str, caller: &Caller) -> Result<(StoredUpload, Review)> {
        let found = self.service.state_db.upload(id).await?;
        if self.shows_uploads_of(&found.0.catalog, caller) { Ok(found) } else { Err(no_such_upload(id)) }
    }

    /// The uploads of a catalog that was removed can still be downloaded and deleted, by those who see everything.
    pub(crate) fn shows_uploads_of(&self, catalog: &str, caller: &Caller) -> bool {
        caller.datasets.is_none() || self.catalog(Some(catalog), caller).is_ok()
    }
}
