//! Brings the state up to this release's format, from the numbered files in `migrations/`.

use chrono::Utc;
use include_dir::{Dir, include_dir};
use quern_core::{Error, ErrorCode, Result};

use crate::db::{Db, Row, params};

static SQLITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../migrations/sqlite");
static POSTGRES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../migrations/postgres");

const CREATE_LEDGER: &str =
    "CREATE TABLE IF NOT EXISTS quern_migrations (version BIGINT PRIMARY KEY, applied_at BIGINT NOT NULL)";
const APPLIED: &str = "SELECT version FROM quern_migrations";

/// All missing migrations are applied in one transaction, by one process at a time.
pub(crate) async fn apply(db: &Db) -> Result<()> {
    let known = migrations(if db.is_postgres() { &POSTGRES } else { &SQLITE });
    // A state that is up to date, as it nearly always is, needs no write lock.
    if let Ok(applied) = db.query(APPLIED, params![]).await
        && missing(&known, &applied)?.is_empty()
    {
        return Ok(());
    }
    let mut transaction = db.relaxed_transaction().await?;
    transaction.lock("quern migrations").await?;
    transaction.run_script(CREATE_LEDGER).await?;
    let applied = transaction.query(APPLIED, params![]).await?;
    for (version, script) in missing(&known, &applied)? {
        transaction.run_script(script).await?;
        let row = params![version, Utc::now()];
        transaction.insert("quern_migrations (version, applied_at)", vec![row]).await?;
    }
    transaction.commit().await
}

type Migration = (i64, &'static str);

fn migrations(folder: &'static Dir) -> Vec<Migration> {
    let numbered = |file: &'static include_dir::File| {
        Some((file.path().to_str()?.split('_').next()?.parse().ok()?, file.contents_utf8()?))
    };
    let mut migrations: Vec<Migration> = folder.files().filter_map(numbered).collect();
    migrations.sort_unstable();
    migrations
}

fn missing(known: &[Migration], applied: &[Row]) -> Result<Vec<Migration>> {
    let applied = applied.iter().map(|row| row.get(0)).collect::<Result<Vec<i64>>>()?;
    let latest = known.last().map_or(0, |(version, _)| *version);
    if let Some(newer) = applied.iter().max().filter(|version| **version > latest) {
        let message = format!(
            "the state has format {newer}, from a newer Quern; this one knows formats up to {latest}"
        );
        return Err(Error::new(ErrorCode::InvalidConfig, message).with_hint(
            "upgrade Quern, or restore a backup made by this release; the state was not changed",
        ));
    }
    Ok(known.iter().copied().filter(|(version, _)| !applied.contains(version)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::{ScratchStore, both_stores};

    #[test]
    fn both_databases_have_the_same_versions() {
        let versions =
            |folder| migrations(folder).into_iter().map(|(version, _)| version).collect::<Vec<_>>();
        assert_eq!(versions(&SQLITE), versions(&POSTGRES));
        assert_eq!(versions(&SQLITE).len(), SQLITE.files().count());
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn replicas_can_migrate_at_the_same_moment() {
        for scratch in both_stores() {
            let replicas: Vec<_> = (0..4).map(|_| scratch.reopened()).collect();
            futures::future::try_join_all(replicas.iter().map(crate::StateDb::ready)).await.unwrap();
            let applied = scratch.store.db().await.unwrap().query(APPLIED, params![]).await.unwrap();
            assert_eq!(applied.len(), SQLITE.files().count());
        }
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn replicas_keep_their_transactions_behind_a_pooler() {
        for mode in quern_testkit::PoolMode::ALL {
            let scratch = ScratchStore::behind_a_pooler(mode);
            let count_up = async |replica: crate::StateDb| {
                let db = replica.db().await?;
                for _ in 0..10 {
                    let mut transaction = db.transaction().await?;
                    transaction.lock("count").await?;
                    let least =
                        transaction.query("SELECT min(version) FROM quern_migrations", params![]).await?;
                    let next = params![least[0].get::<i64>(0)? - 1, 0_i64];
                    transaction.insert("quern_migrations", vec![next]).await?;
                    transaction.commit().await?;
                }
                db.transaction().await?.execute("DELETE FROM quern_migrations", params![]).await
            };
            futures::future::try_join_all((0..4).map(|_| count_up(scratch.reopened()))).await.unwrap();
            let kept = scratch.store.db().await.unwrap().query(APPLIED, params![]).await.unwrap();
            assert_eq!(kept.len(), POSTGRES.files().count() + 40, "{mode:?}");
        }
    }

    #[tokio::test]
    async fn a_state_from_a_newer_release_is_refused() {
        for scratch in both_stores() {
            let db = scratch.store.db().await.unwrap();
            db.execute("INSERT INTO quern_migrations VALUES (9999, 0)", params![]).await.unwrap();
            let error = scratch.reopened().ready().await.unwrap_err();
            assert!(error.message.contains("format 9999, from a newer Quern"), "{error}");
        }
    }
}
