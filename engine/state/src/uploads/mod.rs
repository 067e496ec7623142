//! Uploaded files in three layers: their bytes, their staged cells and their observations.
//!
//! The store does not look inside a mapping or a preview.

mod commit;
mod mappings;
mod observations;
#[cfg(test)]
mod tests;

use chrono::{DateTime, Utc};
pub use commit::{Fingerprints, Removal, SharedRows};
pub use observations::{StagedCell, StoredObservation};
use quern_core::{Error, ErrorCode, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::StateDb;
use crate::db::{StoredByName, TableRow, params, table_row};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum UploadStatus {
    PreviewReady,
    Committed,
    /// Its observations were taken out. The file is kept, and can be committed again.
    Withdrawn,
    /// Withdrawn by a later upload.
    Replaced,
    /// Its last commit failed, and it has no observations.
    Failed,
}

impl StoredByName for UploadStatus {}

table_row! {
    #[derive(Clone, Debug, PartialEq)]
    pub struct StoredUpload {
        pub id: String,
        pub created_at: DateTime<Utc>,
        pub caller: String,
        pub catalog: String,
        pub status: UploadStatus,
        pub file_name: String,
        pub mime_type: String,
        pub size_bytes: u64,
        pub sha256: String,
        pub sheet_count: usize,
        pub shape: String,
        pub observation_count: u64,
    }
}

table_row! {
    #[derive(Clone, Debug, PartialEq)]
    pub struct DeletedUpload {
        pub id: String,
        pub catalog: String,
        pub uploaded_at: DateTime<Utc>,
        pub deleted_at: DateTime<Utc>,
    }
}

table_row! {
    /// How an upload is read and mapped just now, as JSON.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Review {
        pub parser_version: String,
        pub previewed_at: DateTime<Utc>,
        pub mapping: String,
        pub preview: String,
    }
}

impl StateDb {
    /// Returns the id under which the bytes are kept: an earlier upload's, when the catalog has them already.
    pub async fn add_upload(&self, upload: &StoredUpload, review: Review, bytes: Vec<u8>) -> Result<String> {
        let mut transaction = self.db().await?.transaction().await?;
        transaction.lock(&commit::lock_name(&upload.catalog)).await?;
        let same = "SELECT id FROM uploads WHERE catalog = $1 AND sha256 = $2";
        if let Some(known) = transaction.query(same, params![&upload.catalog, &upload.sha256]).await?.first()
        {
            return known.get(0);
        }
        let row = [upload.clone().values(), review.values()].concat();
        transaction
            .insert(&format!("uploads ({}, {})", StoredUpload::COLUMNS, Review::COLUMNS), vec![row])
            .await?;
        transaction.insert("upload_files (upload_id, content)", vec![params![&upload.id, bytes]]).await?;
        transaction.commit().await?;
        Ok(upload.id.clone())
    }

    pub async fn upload(&self, id: &str) -> Result<(StoredUpload, Review)> {
        let statement =
            format!("SELECT {}, {} FROM uploads WHERE id = $1", StoredUpload::COLUMNS, Review::COLUMNS);
        let rows = self.db().await?.query(&statement, params![id]).await?;
        let row = rows.first().ok_or_else(|| no_such_upload(id))?;
        Ok((StoredUpload::read(row, 0)?, Review::read(row, StoredUpload::WIDTH)?))
    }

    /// The newest first.
    pub async fn uploads(&self) -> Result<Vec<StoredUpload>> {
        let statement = format!("SELECT {} FROM uploads ORDER BY created_at DESC, id", StoredUpload::COLUMNS);
        self.db().await?.select(&statement, params![]).await
    }

    pub async fn uploads_deleted_since(&self, since: DateTime<Utc>) -> Result<Vec<DeletedUpload>> {
        let statement =
            format!("SELECT {} FROM deleted_uploads WHERE deleted_at >= $1", DeletedUpload::COLUMNS);
        self.db().await?.select(&statement, params![since]).await
    }

    pub async fn upload_bytes(&self, id: &str) -> Result<Vec<u8>> {
        let statement = "SELECT content FROM upload_files WHERE upload_id = $1";
        let rows = self.db().await?.query(statement, params![id]).await?;
        rows.first().ok_or_else(|| no_such_upload(id))?.get(0)
    }

    /// Fails if the mapping is no longer `earlier`'s, so that of two edits at once neither is lost.
    pub async fn revise_upload(&self, id: &str, earlier: &Review, review: Review) -> Result<()> {
        let statement = "UPDATE uploads SET parser_version = $1, previewed_at = $2, mapping = $3, preview = $4 \
                         WHERE id = $5 AND mapping = $6";
        let params = [review.values(), params![id, &earlier.mapping]].concat();
        match self.db().await?.execute(statement, params).await? {
            0 => Err(Error::new(ErrorCode::Conflict, "the upload was changed or deleted meanwhile")
                .with_hint("load it again")),
            _ => Ok(()),
        }
    }

    /// An upload with observations keeps them, and its status.
    pub async fn mark_upload_failed(&self, id: &str) -> Result<()> {
        let statement = "UPDATE uploads SET status = 'failed' WHERE id = $1 AND status <> 'committed'";
        self.db().await?.execute(statement, params![id]).await.map(drop)
    }
}

pub fn no_such_upload(id: &str) -> Error {
    Error::new(ErrorCode::NotFound, format!("there is no upload `{id}`"))
        .with_hint("`quern sheet list` and GET /uploads list them")
}
