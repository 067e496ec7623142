//! From a file's arrival to a mapping that is ready to commit.

use std::path::Path;

use chrono::Utc;
use quern_config::catalogs::CatalogSettings;
use quern_config::files::ReadSettings;
use quern_core::{Error, Request, Result, Scope, blocking};
use quern_sheets::{Grid, PARSER_VERSION, ReadLimits, Window, Workbook};
use quern_sources::store_settings;
use quern_state::uploads::{Review, StoredUpload, UploadStatus};

use super::Upload;
use super::parsing::sha256;
use crate::catalogs::{CatalogInUse, Vocabulary};
use crate::harmonizer::Harmonizer;
use crate::mapping::{Edits, Mapping, Preview, header_digest};

const LONGEST_NAME: usize = 200;

pub struct NewUpload {
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// When absent, the catalog that knows the most of the file's columns.
    pub catalog: Option<String>,
    pub read: ReadSettings,
}

impl NewUpload {
    pub fn of_file(
        file: &Path,
        catalog: Option<String>,
        read: ReadSettings,
        limits: ReadLimits,
    ) -> Result<Self> {
        let bytes = limits.read_file(file)?;
        Ok(Self { bytes, file_name: file.to_string_lossy().into_owned(), catalog, read })
    }

    /// Browsers and terminals may give a whole path.
    fn name(&self) -> String {
        let last = self.file_name.rsplit(['/', '\\']).next().unwrap_or_default();
        let name: String = last.chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect();
        if name.trim_matches(['.', ' ']).is_empty() { "upload".to_owned() } else { name }
    }
}

/// Needs no project. No column is given a name from a catalog.
pub fn preview_without_catalog(file: NewUpload, limits: ReadLimits, with_cells: bool) -> Result<Preview> {
    let workbook = Workbook::read(&file.name(), file.bytes, &file.read, limits)?;
    let catalog = CatalogSettings::default();
    let no_units = |_: &[f64], _: &str, _: &str| Err(Error::internal("an empty catalog has no units"));
    let vocabulary = Vocabulary::new(&catalog, &no_units);
    Ok(Mapping::default().suggested(&workbook, &vocabulary).preview(&workbook, &vocabulary, with_cells))
}

impl Harmonizer {
    /// How the first `files` source that has this file reads it.
    pub fn read_settings_for(&self, file: &Path) -> ReadSettings {
        let settings = &self.service.settings;
        let file = std::path::absolute(file).unwrap_or_default();
        let mut sources = settings.sources.values().flat_map(store_settings);
        sources.find_map(|source| source.read_settings(&file, &settings.project)).unwrap_or_default()
    }

    /// Stores nothing.
    pub async fn preview(&self, file: NewUpload, with_cells: bool, request: &Request) -> Result<Preview> {
        request.caller.require(Scope::Upload)?;
        if file.catalog.is_none() && self.service.settings.catalogs.is_empty() {
            let limits = self.read_limits();
            return blocking(move || preview_without_catalog(file, limits, with_cells)).await;
        }
        let workbook = self.parse(&file.name(), file.bytes, &file.read).await?;
        let catalog = self.best_catalog(file.catalog.as_deref(), &workbook, request).await?;
        let preview = move |vocabulary: &Vocabulary<'_>| {
            Ok(Mapping::default().suggested(&workbook, vocabulary).preview(&workbook, vocabulary, with_cells))
        };
        self.with_vocabulary(&catalog, false, preview).await
    }

    pub async fn add_upload(&self, file: NewUpload, request: &Request) -> Result<Upload> {
        request.caller.require(Scope::Upload)?;
        let file_name = file.name();
        self.catalog(file.catalog.as_deref(), &request.caller)?;
        let workbook = self.parse(&file_name, file.bytes.clone(), &file.read).await?;
        let catalog = self.best_catalog(file.catalog.as_deref(), &workbook, request).await?;
        let (sha256, bytes) = blocking(move || Ok((sha256(&file.bytes), file.bytes))).await?;
        let upload = StoredUpload {
            id: uuid::Uuid::now_v7().to_string(),
            created_at: Utc::now(),
            caller: request.caller.name.clone(),
            catalog: catalog.name.to_owned(),
            status: UploadStatus::PreviewReady,
            file_name,
            mime_type: workbook.format().mime_type().to_owned(),
            size_bytes: bytes.len() as u64,
            sha256,
            sheet_count: workbook.sheet_count(),
            shape: header_digest(&workbook),
            observation_count: 0,
        };
        let mapping = Mapping { read: file.read, ..Mapping::default() };
        let review = self.review(&catalog, workbook, mapping, Edits::default()).await?;
        let id = self.service.state_db.add_upload(&upload, review, bytes).await?;
        Ok(Upload { already_uploaded: id != upload.id, ..self.shown_upload(&id, &request.caller).await? })
    }

    /// Changes the draft mapping. Observations change only with the next commit.
    pub async fn edit_upload(&self, id: &str, edits: Edits, request: &Request) -> Result<Upload> {
        let (upload, earlier) = self.upload_to_read(id, request).await?;
        let catalog = self.catalog(Some(&upload.catalog), &request.caller)?;
        let mut mapping = match &edits.saved_mapping {
            Some(name) => self.saved_mapping(&upload, name).await?,
            None if edits.reset => Mapping::default(),
            None => stored_mapping(&earlier.mapping)?,
        };
        if let Some(read) = &edits.read {
            mapping.read = mapping.read.overlaid(read);
        }
        let as_read = self.workbook(&upload, &mapping.read).await?;
        mapping.read = edits.with_bounds(mapping.read, &as_read)?;
        let workbook = self.workbook(&upload, &mapping.read).await?;
        let review = self.review(&catalog, workbook, mapping, edits).await?;
        self.service.state_db.revise_upload(id, &earlier, review).await?;
        self.shown_upload(id, &request.caller).await
    }

    /// Offers the upload's edits to later files of the same shape.
    pub async fn save_mapping(&self, id: &str, name: &str, request: &Request) -> Result<Upload> {
        let (upload, review) = self.upload_to_read(id, request).await?;
        if name.trim().is_empty() || name.len() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(Error::invalid(format!("a mapping's name is one line of 1 to {LONGEST_NAME} bytes")));
        }
        let mapping = serde_json::to_string(&stored_mapping(&review.mapping)?.for_other_files())
            .map_err(Error::internal)?;
        self.service.state_db.save_mapping(&upload.catalog, name, &upload.shape, &mapping).await?;
        self.shown_upload(id, &request.caller).await
    }

    pub async fn upload_cells(&self, id: &str, window: &Window, request: &Request) -> Result<Grid> {
        let (upload, review) = self.upload_to_read(id, request).await?;
        self.workbook(&upload, &stored_mapping(&review.mapping)?.read).await?.grid(window)
    }

    async fn best_catalog(
        &self,
        name: Option<&str>,
        workbook: &Workbook,
        request: &Request,
    ) -> Result<CatalogInUse<'_>> {
        let mut best = (self.catalog(name, &request.caller)?, 0);
        let rivals = self.visible_catalogs(&request.caller);
        if name.is_some() || rivals.len() == 1 {
            return Ok(best.0);
        }
        for catalog in rivals {
            let workbook = workbook.clone();
            let count = move |vocabulary: &Vocabulary<'_>| {
                Ok(Mapping::default().suggested(&workbook, vocabulary).recognised_columns())
            };
            let recognised = self.with_vocabulary(&catalog, false, count).await?;
            if recognised > best.1 {
                best = (catalog, recognised);
            }
        }
        Ok(best.0)
    }

    async fn review(
        &self,
        catalog: &CatalogInUse<'_>,
        workbook: Workbook,
        mapping: Mapping,
        edits: Edits,
    ) -> Result<Review> {
        let review = move |vocabulary: &Vocabulary<'_>| {
            let mapping = mapping.edited(&edits, &workbook, vocabulary)?;
            Ok(Review {
                parser_version: PARSER_VERSION.to_owned(),
                previewed_at: Utc::now(),
                preview: serde_json::to_string(&mapping.preview(&workbook, vocabulary, false))
                    .map_err(Error::internal)?,
                mapping: serde_json::to_string(&mapping).map_err(Error::internal)?,
            })
        };
        self.with_vocabulary(catalog, true, review).await
    }

    async fn saved_mapping(&self, upload: &StoredUpload, name: &str) -> Result<Mapping> {
        let saved = self.service.state_db.saved_mappings(&upload.catalog, &upload.shape).await?;
        match saved.iter().find(|(known, _)| known == name) {
            Some((_, mapping)) => stored_mapping(mapping),
            None => {
                Err(Error::invalid(format!("no mapping `{name}` was saved for files with these columns"))
                    .suggesting(name, saved.iter().map(|(name, _)| name)))
            }
        }
    }
}

pub(super) fn stored_mapping(json: &str) -> Result<Mapping> {
    serde_json::from_str(json).map_err(Error::internal)
}
