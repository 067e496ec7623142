//! Uploaded files, from their arrival to their committed observations.

mod commit;
mod overlap;
mod parsing;
mod review;

use chrono::{DateTime, Utc};
use quern_core::{Caller, Error, Request, Result, Scope};
use quern_sheets::SheetSummary;
use quern_state::uploads::{Review, StoredUpload};
pub use quern_state::uploads::{StagedCell, UploadStatus};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::commit::{Committed, Validation};
pub use self::overlap::OnOverlap;
pub use self::review::{NewUpload, preview_without_catalog};
use crate::harmonizer::Harmonizer;
use crate::mapping::Preview;

/// Roughly, once it is unpacked and read into cells.
pub const MEMORY_FOR_A_FILE_BYTE: u64 = 16;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Upload {
    pub id: String,
    pub status: UploadStatus,
    pub catalog: String,
    /// The bytes just sent were there already, and this is their earlier upload.
    pub already_uploaded: bool,
    pub observation_count: u64,
    /// The mappings saved for files of this shape, the newest first.
    pub saved_mappings: Vec<String>,
    pub preview: Preview,
    pub raw_artifact: RawArtifact,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RawArtifact {
    pub id: String,
    pub original_filename: String,
    pub mime_type: String,
    pub file_size_bytes: u64,
    pub file_hash_sha256: String,
    pub uploaded_at: DateTime<Utc>,
    pub parser_version: String,
    pub storage_type: &'static str,
    /// Always null: the bytes are in Quern's own store.
    pub storage_path: Option<String>,
    pub preview_generated_at: DateTime<Utc>,
    pub parse_warning_summary: Vec<String>,
    pub sheet_manifest: Vec<SheetSummary>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct UploadSummary {
    pub id: String,
    pub status: UploadStatus,
    pub catalog: String,
    pub original_filename: String,
    pub file_size_bytes: u64,
    pub sheet_count: usize,
    pub uploaded_at: DateTime<Utc>,
    pub observation_count: u64,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct UploadList {
    pub count: usize,
    pub total: usize,
    /// The newest first.
    pub uploads: Vec<UploadSummary>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Paging {
    #[schemars(range(min = 1, max = 1000))]
    pub limit: usize,
    pub offset: usize,
}

impl Default for Paging {
    fn default() -> Self {
        Self { limit: 100, offset: 0 }
    }
}

impl Harmonizer {
    pub async fn uploads(&self, paging: &Paging, request: &Request) -> Result<UploadList> {
        request.caller.require(Scope::Upload)?;
        let mut all = self.service.state_db.uploads().await?;
        all.retain(|upload| self.shows_uploads_of(&upload.catalog, &request.caller));
        let total = all.len();
        let summary = |upload: StoredUpload| UploadSummary {
            id: upload.id,
            status: upload.status,
            catalog: upload.catalog,
            original_filename: upload.file_name,
            file_size_bytes: upload.size_bytes,
            sheet_count: upload.sheet_count,
            uploaded_at: upload.created_at,
            observation_count: upload.observation_count,
        };
        let uploads: Vec<UploadSummary> =
            all.into_iter().skip(paging.offset).take(paging.limit).map(summary).collect();
        Ok(UploadList { count: uploads.len(), total, uploads })
    }

    pub async fn upload(&self, id: &str, request: &Request) -> Result<Upload> {
        request.caller.require(Scope::Upload)?;
        self.shown_upload(id, &request.caller).await
    }

    /// The file's name and its bytes, as they were uploaded.
    pub async fn original(&self, id: &str, request: &Request) -> Result<(String, Vec<u8>)> {
        let (upload, _) = self.upload_to_read(id, request).await?;
        let bytes = self.original_bytes(&upload).await?;
        Ok((upload.file_name, bytes))
    }

    pub async fn staged_cells(
        &self,
        id: &str,
        paging: &Paging,
        request: &Request,
    ) -> Result<Vec<StagedCell>> {
        self.upload_to_work_on(id, request).await?;
        self.service.state_db.staged_cells(id, paging.offset as u64, paging.limit).await
    }

    pub(crate) async fn shown_upload(&self, id: &str, caller: &Caller) -> Result<Upload> {
        let (upload, review) = self.visible_upload(id, caller).await?;
        let saved = self.service.state_db.saved_mappings(&upload.catalog, &upload.shape).await?;
        let preview: Preview = serde_json::from_str(&review.preview).map_err(Error::internal)?;
        let about_file = preview.warnings.iter().map(|warning| warning.message.clone());
        let about_blocks = preview.blocks.iter().flat_map(|block| {
            block.warnings.iter().map(|warning| format!("{}: {}", block.layout.block_id, warning.message))
        });

        let raw_artifact = RawArtifact {
            id: upload.id.clone(),
            original_filename: upload.file_name,
            mime_type: upload.mime_type,
            file_size_bytes: upload.size_bytes,
            file_hash_sha256: upload.sha256,
            uploaded_at: upload.created_at,
            parser_version: review.parser_version,
            storage_type: "database",
            storage_path: None,
            preview_generated_at: review.previewed_at,
            parse_warning_summary: about_file.chain(about_blocks).collect(),
            sheet_manifest: preview.sheets.clone(),
        };
        Ok(Upload {
            id: upload.id,
            status: upload.status,
            catalog: upload.catalog,
            already_uploaded: false,
            observation_count: upload.observation_count,
            saved_mappings: saved.into_iter().map(|(name, _)| name).collect(),
            preview,
            raw_artifact,
        })
    }

    /// As [`Self::upload_to_work_on`], with the memory to read its file.
    async fn upload_to_read(&self, id: &str, request: &Request) -> Result<(StoredUpload, Review)> {
        let found = self.upload_to_work_on(id, request).await?;
        self.service.engine.reserve(found.0.size_bytes * MEMORY_FOR_A_FILE_BYTE, request).map(|()| found)
    }

    async fn upload_to_work_on(&self, id: &str, request: &Request) -> Result<(StoredUpload, Review)> {
        request.caller.require(Scope::Upload)?;
        self.visible_upload(id, &request.caller).await
    }
}
