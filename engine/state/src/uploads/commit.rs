//! Every change to observations: one transaction each, and one at a time in a catalog.

use std::collections::HashSet;

use quern_core::Result;

use super::{StagedCell, StoredObservation, StoredUpload, UploadStatus, no_such_upload};
use crate::StateDb;
use crate::db::{TableRow, Transaction, params};

const ROWS_AT_ONCE: usize = 8192;
const HASHES_AT_ONCE: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprints {
    /// Equal for observations of one thing at one time.
    pub identity: i64,
    /// Equal for one value in one cell.
    pub placement: i64,
}

/// How the fingerprints of another committed upload compare with a new file's.
#[derive(Debug, PartialEq)]
pub struct SharedRows {
    pub upload_id: String,
    pub file_name: String,
    /// Of its observations with an identity that the new file has too.
    pub positions: Vec<i64>,
    /// How many have a placement that the new file has too.
    pub in_place: usize,
    pub total: usize,
}

/// Observations of another upload that a commit replaces.
#[derive(Debug, PartialEq)]
pub struct Removal {
    pub upload_id: String,
    /// When absent, all of them.
    pub positions: Option<Vec<i64>>,
}

pub(super) fn lock_name(catalog: &str) -> String {
    format!("quern uploads {catalog}")
}

impl StateDb {
    pub async fn shared_rows(&self, upload: &StoredUpload, new: &[Fingerprints]) -> Result<Vec<SharedRows>> {
        shared_rows(&mut self.begin_change(upload).await?, upload, new).await
    }

    /// Replaces the upload's own earlier rows, and those of others that `make_room` names. An error from it, or
    /// among the rows, undoes the whole commit.
    pub async fn commit_upload(
        &self,
        upload: &StoredUpload,
        fingerprints: &[Fingerprints],
        mut rows: impl Iterator<Item = Result<(StagedCell, StoredObservation)>> + Send,
        make_room: impl FnOnce(Vec<SharedRows>) -> Result<Vec<Removal>> + Send,
    ) -> Result<()> {
        let mut transaction = self.begin_change(upload).await?;
        for removal in make_room(shared_rows(&mut transaction, upload, fingerprints).await?)? {
            take_out(&mut transaction, &removal).await?;
        }
        clear(&mut transaction, &upload.id, UploadStatus::Committed).await?;
        let mut count = 0_usize;
        loop {
            let (mut staged, mut observations) = (Vec::new(), Vec::new());
            for row in rows.by_ref().take(ROWS_AT_ONCE) {
                let (cell, observation) = row?;
                let placed = |mut values: Vec<_>| {
                    values.extend(params![&upload.id, count]);
                    values
                };
                staged.push(placed(cell.values()));
                observations.push(placed(observation.values()));
                count += 1;
            }
            if staged.is_empty() {
                break;
            }
            let into = |table: &str, columns: &str| format!("{table} ({columns}, upload_id, position)");
            transaction.insert(&into("staging_rows", StagedCell::COLUMNS), staged).await?;
            transaction.insert(&into("observations", StoredObservation::COLUMNS), observations).await?;
        }
        let statement = "UPDATE uploads SET observation_count = $1 WHERE id = $2";
        transaction.execute(statement, params![count, &upload.id]).await?;
        self.end_change(transaction, upload).await
    }

    pub async fn withdraw_upload(&self, upload: &StoredUpload) -> Result<()> {
        let mut transaction = self.begin_change(upload).await?;
        clear(&mut transaction, &upload.id, UploadStatus::Withdrawn).await?;
        self.end_change(transaction, upload).await
    }

    pub async fn delete_upload(&self, upload: &StoredUpload) -> Result<()> {
        let mut transaction = self.begin_change(upload).await?;
        clear(&mut transaction, &upload.id, UploadStatus::Withdrawn).await?;
        transaction.execute("DELETE FROM upload_files WHERE upload_id = $1", params![&upload.id]).await?;
        transaction.execute("DELETE FROM uploads WHERE id = $1", params![&upload.id]).await?;
        let deleted = params![&upload.id, &upload.catalog, upload.created_at, chrono::Utc::now()];
        transaction.insert("deleted_uploads (id, catalog, uploaded_at, deleted_at)", vec![deleted]).await?;
        self.end_change(transaction, upload).await
    }

    /// The revision of the last change made from this project folder, by any process. It costs no query.
    pub fn last_local_revision(&self) -> String {
        std::fs::read_to_string(self.revision_note()).unwrap_or_default()
    }

    fn revision_note(&self) -> std::path::PathBuf {
        self.project().cache_dir().join("observations-v1")
    }

    async fn begin_change(&self, upload: &StoredUpload) -> Result<Transaction> {
        let mut transaction = self.db().await?.transaction().await?;
        transaction.lock(&lock_name(&upload.catalog)).await?;
        let found = transaction.query("SELECT id FROM uploads WHERE id = $1", params![&upload.id]).await?;
        if found.is_empty() { Err(no_such_upload(&upload.id)) } else { Ok(transaction) }
    }

    async fn end_change(&self, mut transaction: Transaction, upload: &StoredUpload) -> Result<()> {
        let statement = "INSERT INTO observation_revisions (catalog, revision) VALUES ($1, $2) \
                         ON CONFLICT (catalog) DO UPDATE SET revision = $2";
        let revision = uuid::Uuid::new_v4().to_string();
        transaction.execute(statement, params![&upload.catalog, &revision]).await?;
        transaction.commit().await?;
        // The commit stands without the note: readers then see it with their next look at the store.
        let note = self.revision_note();
        let _ = note.parent().map(std::fs::create_dir_all);
        let _ = std::fs::write(note, revision);
        Ok(())
    }
}

async fn clear(transaction: &mut Transaction, id: &str, status: UploadStatus) -> Result<()> {
    transaction.execute("DELETE FROM staging_rows WHERE upload_id = $1", params![id]).await?;
    transaction.execute("DELETE FROM observations WHERE upload_id = $1", params![id]).await?;
    let statement = "UPDATE uploads SET status = $1, observation_count = 0 WHERE id = $2";
    transaction.execute(statement, params![status, id]).await.map(drop)
}

async fn take_out(transaction: &mut Transaction, removal: &Removal) -> Result<()> {
    let id = &removal.upload_id;
    let Some(all) = &removal.positions else { return clear(transaction, id, UploadStatus::Replaced).await };
    for positions in all.chunks(ROWS_AT_ONCE) {
        let listed = positions.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
        let statement = format!("DELETE FROM observations WHERE upload_id = $1 AND position IN ({listed})");
        transaction.execute(&statement, params![id]).await?;
    }
    let statement = "UPDATE uploads SET observation_count = observation_count - $1, \
                     status = CASE WHEN observation_count = $1 THEN 'replaced' ELSE status END WHERE id = $2";
    transaction.execute(statement, params![all.len(), id]).await.map(drop)
}

async fn shared_rows(
    transaction: &mut Transaction,
    upload: &StoredUpload,
    new: &[Fingerprints],
) -> Result<Vec<SharedRows>> {
    let (identities, placements): (HashSet<i64>, HashSet<i64>) =
        new.iter().map(|prints| (prints.identity, prints.placement)).unzip();
    let others = "SELECT id, file_name FROM uploads WHERE catalog = $1 AND id <> $2 AND status = 'committed' ORDER BY created_at";
    let hashes = "SELECT position, identity_hash, placement_hash FROM observations \
                  WHERE upload_id = $1 AND position >= $2 AND identity_hash IS NOT NULL ORDER BY position LIMIT $3";
    let mut found = Vec::new();
    for other in transaction.query(others, params![&upload.catalog, &upload.id]).await? {
        let (upload_id, file_name): (String, String) = (other.get(0)?, other.get(1)?);
        let (mut positions, mut in_place, mut total, mut from) = (Vec::new(), 0, 0, 0_i64);
        loop {
            let rows = transaction.query(hashes, params![&upload_id, from, HASHES_AT_ONCE]).await?;
            for row in &rows {
                from = row.get::<i64>(0)? + 1;
                positions.extend(identities.contains(&row.get(1)?).then_some(from - 1));
                in_place += usize::from(placements.contains(&row.get(2)?));
            }
            total += rows.len();
            if rows.len() < HASHES_AT_ONCE {
                break;
            }
        }
        found.push(SharedRows { upload_id, file_name, positions, in_place, total });
    }
    Ok(found)
}
