//! What users corrected and what repairs found, with who may rely on each.

use chrono::{DateTime, Utc};
use quern_core::{Error, Result};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::StateDb;
use crate::db::{Row, StoredByName, WhereClause, params};

const COLUMNS: &str = "id, created_at, caller, dataset, origin, status, decided_by, lesson";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CorrectionOrigin {
    User,
    /// A repair after which the checks passed.
    Repair,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CorrectionStatus {
    /// Serves only the caller who made it.
    Pending,
    /// Serves everyone.
    Approved,
    /// Serves nobody.
    Revoked,
}

impl StoredByName for CorrectionOrigin {}
impl StoredByName for CorrectionStatus {}

/// The store does not look inside `lesson`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "Correction")]
pub struct StoredCorrection<L> {
    pub id: String,
    pub created_at: DateTime<Utc>,
    pub caller: String,
    pub dataset: String,
    pub origin: CorrectionOrigin,
    pub status: CorrectionStatus,
    /// Who approved or revoked it.
    pub decided_by: Option<String>,
    #[serde(flatten)]
    pub lesson: L,
}

impl StateDb {
    /// Stores a pending correction, unless the caller has the same one already. A repair that was
    /// revoked stays revoked however often it recurs, but a user may say the same thing again.
    pub async fn add_correction<L: Serialize + DeserializeOwned>(
        &self,
        caller: &str,
        dataset: &str,
        origin: CorrectionOrigin,
        lesson: &L,
    ) -> Result<StoredCorrection<L>> {
        let lesson = serde_json::to_string(lesson).map_err(Error::internal)?;
        let live = if origin == CorrectionOrigin::User { "AND status <> 'revoked'" } else { "" };
        let same = format!(
            "SELECT {COLUMNS} FROM corrections WHERE dataset = $1 AND caller = $2 AND lesson = $3 {live}"
        );
        let mut transaction = self.db().await?.transaction().await?;
        transaction.lock("quern corrections").await?;
        if let Some(known) =
            transaction.query(&same, params![dataset, caller, lesson.as_str()]).await?.first()
        {
            return correction(known);
        }
        let id = uuid::Uuid::now_v7().to_string();
        let row =
            params![id.as_str(), Utc::now(), caller, dataset, origin, CorrectionStatus::Pending, lesson];
        transaction
            .insert("corrections (id, created_at, caller, dataset, origin, status, lesson)", vec![row])
            .await?;
        transaction.commit().await?;
        self.correction(&id).await?.ok_or_else(|| Error::internal("a correction vanished as it was stored"))
    }

    pub async fn correction<L: DeserializeOwned>(&self, id: &str) -> Result<Option<StoredCorrection<L>>> {
        let statement = format!("SELECT {COLUMNS} FROM corrections WHERE id = $1");
        self.db().await?.query(&statement, params![id]).await?.first().map(correction).transpose()
    }

    /// Everyone's, whatever their status, oldest first.
    pub async fn corrections<L: DeserializeOwned>(
        &self,
        dataset: Option<&str>,
    ) -> Result<Vec<StoredCorrection<L>>> {
        let mut conditions = WhereClause::default();
        conditions.compare("dataset =", dataset);
        let statement =
            format!("SELECT {COLUMNS} FROM corrections {} ORDER BY created_at, id", conditions.sql());
        self.db().await?.query(&statement, conditions.params).await?.iter().map(correction).collect()
    }

    /// The approved ones and the caller's own pending ones, oldest first.
    pub async fn corrections_serving<L: DeserializeOwned>(
        &self,
        caller: &str,
        dataset: &str,
    ) -> Result<Vec<StoredCorrection<L>>> {
        let statement = format!(
            "SELECT {COLUMNS} FROM corrections WHERE dataset = $1 \
             AND (status = 'approved' OR (status = 'pending' AND caller = $2)) ORDER BY created_at, id"
        );
        self.db().await?.query(&statement, params![dataset, caller]).await?.iter().map(correction).collect()
    }

    pub async fn decide_correction(
        &self,
        id: &str,
        status: CorrectionStatus,
        decided_by: &str,
    ) -> Result<()> {
        let statement = "UPDATE corrections SET status = $1, decided_by = $2 WHERE id = $3";
        self.db().await?.execute(statement, params![status, decided_by, id]).await.map(drop)
    }
}

fn correction<L: DeserializeOwned>(row: &Row) -> Result<StoredCorrection<L>> {
    Ok(StoredCorrection {
        id: row.get(0)?,
        created_at: row.get(1)?,
        caller: row.get(2)?,
        dataset: row.get(3)?,
        origin: row.get(4)?,
        status: row.get(5)?,
        decided_by: row.get(6)?,
        lesson: row.json(7)?,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;
    use crate::scratch::both_stores;

    #[tokio::test]
    async fn a_correction_serves_its_caller_then_everyone_then_nobody() {
        for scratch in both_stores() {
            let (store, lesson) = (&scratch.store, json!({"approach": "x"}));
            let added = store.add_correction("ann", "shop", CorrectionOrigin::Repair, &lesson).await.unwrap();
            let served = async |caller| {
                scratch.reopened().corrections_serving::<Json>(caller, "shop").await.unwrap().len()
            };
            assert_eq!((served("ann").await, served("bob").await), (1, 0));

            store.decide_correction(&added.id, CorrectionStatus::Approved, "root").await.unwrap();
            assert_eq!((served("ann").await, served("bob").await), (1, 1));

            store.decide_correction(&added.id, CorrectionStatus::Revoked, "root").await.unwrap();
            store.add_correction("ann", "shop", CorrectionOrigin::Repair, &lesson).await.unwrap();
            assert_eq!((served("ann").await, served("bob").await), (0, 0));
        }
    }
}
