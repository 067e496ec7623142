//! Every change to observations: one transaction each, and one at a time in a catalog.

use std::collections::HashSet;

use quern_core::{Error, ErrorCode, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::observations::{OBSERVATION_COLUMNS, STAGED_COLUMNS};
use super::{StagedCell, StoredObservation, StoredUpload, UploadStatus, no_such_upload};
use crate::Store;
use crate::db::{Transaction, params};

const ROWS_AT_ONCE: usize = 8192;
const HASHES_AT_ONCE: usize = 100_000;
/// Fewer equal cells than this, in files of different names, may be chance.
const FEWEST_COPIED_CELLS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprints {
    /// Equal for observations of one thing at one time.
    pub identity: i64,
    /// Equal for one value in one cell.
    pub placement: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnOverlap {
    /// Withdraws an earlier copy of the file, and from other uploads the observations that overlap.
    Replace,
    KeepBoth,
}

/// An earlier upload that holds some of the same observations.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Overlap {
    pub upload_id: String,
    pub file_name: String,
    /// How many of its observations the new file has too.
    pub observations: usize,
    /// It seems to be an earlier version of the same file, so `replace` withdraws all of it.
    pub is_earlier_copy: bool,
    #[serde(skip)]
    positions: Vec<i64>,
}

pub struct Commit<'a, Rows> {
    pub upload: &'a StoredUpload,
    pub fingerprints: &'a [Fingerprints],
    /// An error among them undoes the whole commit.
    pub rows: Rows,
    pub on_overlap: Option<OnOverlap>,
}

pub(super) fn lock_name(catalog: &str) -> String {
    format!("quern uploads {catalog}")
}

impl Store {
    pub async fn overlaps(
        &self,
        upload: &StoredUpload,
        fingerprints: &[Fingerprints],
    ) -> Result<Vec<Overlap>> {
        overlaps(&mut self.begin_change(upload).await?, upload, fingerprints).await
    }

    /// Replaces the upload's own earlier rows. Fails with `conflict` on an overlap that it has no word on.
    pub async fn commit_upload<Rows>(&self, commit: Commit<'_, Rows>) -> Result<Vec<Overlap>>
    where
        Rows: Iterator<Item = Result<(StagedCell, StoredObservation)>> + Send,
    {
        let Commit { upload, fingerprints, mut rows, on_overlap } = commit;
        let mut transaction = self.begin_change(upload).await?;
        let found = overlaps(&mut transaction, upload, fingerprints).await?;
        match on_overlap {
            None if !found.is_empty() => return Err(undecided(upload, &found)),
            Some(OnOverlap::Replace) => {
                for overlap in &found {
                    take_out(&mut transaction, overlap).await?;
                }
            }
            _ => {}
        }
        clear(&mut transaction, &upload.id, UploadStatus::Committed).await?;
        let mut count = 0;
        loop {
            let (mut staged, mut observations) = (Vec::new(), Vec::new());
            for row in rows.by_ref().take(ROWS_AT_ONCE) {
                let (cell, observation) = row?;
                staged.push(cell.cells(&upload.id, count));
                observations.push(observation.cells(&upload.id, count));
                count += 1;
            }
            if staged.is_empty() {
                break;
            }
            transaction
                .insert(&format!("staging_rows (upload_id, position, {STAGED_COLUMNS})"), staged)
                .await?;
            transaction
                .insert(&format!("observations (upload_id, position, {OBSERVATION_COLUMNS})"), observations)
                .await?;
        }
        transaction
            .execute("UPDATE uploads SET observation_count = $1 WHERE id = $2", params![count, &upload.id])
            .await?;
        self.end_change(transaction, upload).await?;
        Ok(found)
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
        match transaction.query("SELECT id FROM uploads WHERE id = $1", params![&upload.id]).await?.is_empty()
        {
            true => Err(no_such_upload(&upload.id)),
            false => Ok(transaction),
        }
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
    transaction.execute(statement, params![status.as_str(), id]).await.map(drop)
}

async fn take_out(transaction: &mut Transaction, overlap: &Overlap) -> Result<()> {
    let id = &overlap.upload_id;
    if overlap.is_earlier_copy {
        return clear(transaction, id, UploadStatus::Replaced).await;
    }
    for positions in overlap.positions.chunks(ROWS_AT_ONCE) {
        let listed = positions.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
        transaction
            .execute(
                &format!("DELETE FROM observations WHERE upload_id = $1 AND position IN ({listed})"),
                params![id],
            )
            .await?;
    }
    let statement = "UPDATE uploads SET observation_count = observation_count - $1, \
                     status = CASE WHEN observation_count = $1 THEN 'replaced' ELSE status END WHERE id = $2";
    transaction.execute(statement, params![overlap.positions.len(), id]).await.map(drop)
}

async fn overlaps(
    transaction: &mut Transaction,
    upload: &StoredUpload,
    new: &[Fingerprints],
) -> Result<Vec<Overlap>> {
    let (identities, placements): (HashSet<i64>, HashSet<i64>) =
        new.iter().map(|prints| (prints.identity, prints.placement)).unzip();
    let others = "SELECT id, file_name FROM uploads WHERE catalog = $1 AND id <> $2 AND status = 'committed' ORDER BY created_at";
    let hashes = "SELECT position, identity_hash, placement_hash FROM observations \
                  WHERE upload_id = $1 AND position >= $2 AND identity_hash IS NOT NULL ORDER BY position LIMIT $3";
    let mut found = Vec::new();
    for other in transaction.query(others, params![&upload.catalog, &upload.id]).await? {
        let (upload_id, file_name): (String, String) = (other.get(0)?, other.get(1)?);
        let (mut positions, mut in_place, mut all, mut from) = (Vec::new(), 0, 0, 0_i64);
        loop {
            let rows = transaction.query(hashes, params![&upload_id, from, HASHES_AT_ONCE]).await?;
            for row in &rows {
                from = row.get::<i64>(0)? + 1;
                positions.extend(identities.contains(&row.get(1)?).then_some(from - 1));
                in_place += usize::from(placements.contains(&row.get(2)?));
            }
            all += rows.len();
            if rows.len() < HASHES_AT_ONCE {
                break;
            }
        }
        let has_same_name = file_name == upload.file_name;
        // Values that repeat, such as scores, agree in half of their cells by chance.
        let is_copied =
            in_place >= FEWEST_COPIED_CELLS && in_place * 10 >= all * if has_same_name { 5 } else { 9 };
        let is_earlier_copy = is_copied || has_same_name && positions.len() * 2 >= all;
        let observations = if is_copied { in_place.max(positions.len()) } else { positions.len() };
        if observations > 0 {
            found.push(Overlap { upload_id, file_name, observations, is_earlier_copy, positions });
        }
    }
    Ok(found)
}

fn undecided(upload: &StoredUpload, found: &[Overlap]) -> Error {
    let described = found.iter().take(5).map(|overlap| {
        let Overlap { upload_id, file_name, observations, .. } = overlap;
        let copy = if overlap.is_earlier_copy { ", which seems to be an earlier copy of it" } else { "" };
        format!("{observations} in {file_name} (upload {upload_id}){copy}")
    });
    let message = format!(
        "{}: some of its observations are stored already: {}",
        upload.file_name,
        described.collect::<Vec<_>>().join("; ")
    );
    Error::new(ErrorCode::Conflict, message)
        .with_hint("say whether to replace them or keep both: `on_overlap` is `replace` or `keep_both`; in the terminal, --replace or --keep-both")
}
