//! A backup is one SQLite file in the state's own format, whichever database holds the state.

use std::fs::{self, File};
use std::path::Path;

use indexmap::IndexMap;
use quern_core::{Error, ErrorCode, Result};

use crate::db::{Db, Row, SqlValue, Transaction, params};
use crate::{StateDb, migrate};

/// In the order in which they were made, so that a table follows those that it refers to.
const COLUMNS: &str = "SELECT t.name, c.name, c.type FROM sqlite_schema t, pragma_table_info(t.name) c \
    WHERE t.type = 'table' AND t.name NOT IN ('quern_migrations', 'sqlite_sequence') ORDER BY t.rowid, c.cid";
const ROWS_AT_ONCE: usize = 500;

/// The rows of each table.
pub type Copied = IndexMap<String, u64>;

struct StateTable {
    name: String,
    /// Each with its declared type.
    columns: Vec<(String, String)>,
}

impl StateDb {
    /// Writes the state as of one moment, while servers go on using it. `file` must not exist.
    pub async fn back_up(&self, file: &Path) -> Result<Copied> {
        let unwritable = |cause: std::io::Error| {
            Error::invalid(format!("{} cannot be written: {cause}", file.display()))
                .with_hint("name a new file in a folder that can be written")
        };
        if file.exists() {
            return Err(unwritable(std::io::ErrorKind::AlreadyExists.into()));
        }
        let beside = std::path::absolute(file).map_err(unwritable)?.with_file_name("");
        let folder = tempfile::tempdir_in(beside).map_err(unwritable)?;
        let staged = folder.path().join("backup.db");
        let vacuum = async |db: &Db| db.query("VACUUM INTO $1", params![&*staged.to_string_lossy()]).await;
        self.flush().await?;
        match self.db().await? {
            state @ Db::Sqlite(_) => vacuum(state).await?,
            state @ Db::Postgres(_) => vacuum(&download(state, folder.path()).await?).await?,
        };
        // Reading it back as a restore would proves that it can be restored.
        let copy = open_backup(&staged, &folder.path().join("proof.db")).await?;
        let copied = count_rows(&mut copy.transaction().await?, &tables(&copy).await?).await?;
        File::open(&staged).and_then(|written| written.sync_all()).map_err(unwritable)?;
        fs::rename(&staged, file).map_err(unwritable)?;
        Ok(copied)
    }

    /// Fills an empty state from a backup of this release or an earlier one, all or nothing.
    pub async fn restore(&self, file: &Path) -> Result<Copied> {
        let folder = tempfile::tempdir().map_err(Error::internal)?;
        let backup = open_backup(file, &folder.path().join("backup.db")).await?;
        // The names come from this release's own migrations, never from the file.
        let tables = tables(&empty_state(folder.path()).await?).await?;
        let mut state = self.db().await?.transaction().await?;
        state.lock("quern restore").await?;
        let present = count_rows(&mut state, &tables).await?;
        if let Some((table, rows)) = present.iter().find(|(_, rows)| **rows > 0) {
            let message = format!("the state is not empty ({rows} in `{table}`), so nothing was restored");
            return Err(Error::new(ErrorCode::Conflict, message)
                .with_hint("move .quern/state.db* away, or point `store.url` at a new database"));
        }
        for table in &tables {
            let (names, name, limit) = (table.column_list(), &table.name, table.rows_at_once());
            let next =
                format!("SELECT {names}, rowid FROM {name} WHERE rowid > $1 ORDER BY rowid LIMIT {limit}");
            let mut rows = backup.query(&next, params![i64::MIN]).await?;
            while let Some(last) = rows.last() {
                let after: i64 = last.get(table.columns.len())?;
                table.insert(&mut state, rows).await?;
                rows = backup.query(&next, params![after]).await?;
            }
        }
        let copied = count_rows(&mut state, &tables).await?;
        state.commit().await?;
        Ok(copied)
    }
}

impl StateTable {
    fn column_list(&self) -> String {
        self.columns.iter().map(|(name, _)| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
    }

    /// One row may hold a whole uploaded file.
    fn rows_at_once(&self) -> usize {
        if self.columns.iter().any(|(_, declared)| declared == "BLOB") { 1 } else { ROWS_AT_ONCE }
    }

    async fn insert(&self, into: &mut Transaction, rows: Vec<Row>) -> Result<()> {
        let typed = |row: Row| {
            let cells = row.into_cells().into_iter().zip(&self.columns);
            cells.map(|(cell, (_, declared))| with_typed_null(cell, declared)).collect()
        };
        into.insert(&format!("{} ({})", self.name, self.column_list()), rows.into_iter().map(typed).collect())
            .await
    }
}

/// SQLite's null has no type, and PostgreSQL wants one.
fn with_typed_null(cell: SqlValue, declared: &str) -> SqlValue {
    match (cell, declared) {
        (SqlValue::Text(None), "BIGINT" | "INTEGER") => SqlValue::Integer(None),
        (SqlValue::Text(None), "DOUBLE PRECISION" | "REAL") => SqlValue::Real(None),
        (SqlValue::Text(None), "BLOB") => SqlValue::Bytes(None),
        (cell, _) => cell,
    }
}

async fn empty_state(folder: &Path) -> Result<Db> {
    let db = Db::sqlite(folder.join("state.db")).await?;
    migrate::apply(&db).await?;
    Ok(db)
}

async fn download(postgres: &Db, folder: &Path) -> Result<Db> {
    let copy = empty_state(folder).await?;
    let (mut from, mut into) = (postgres.snapshot().await?, copy.relaxed_transaction().await?);
    for table in tables(&copy).await? {
        let (names, name) = (table.column_list(), &table.name);
        from.execute(&format!("DECLARE all_{name} CURSOR FOR SELECT {names} FROM {name}"), params![]).await?;
        loop {
            let rows =
                from.query(&format!("FETCH {} FROM all_{name}", table.rows_at_once()), params![]).await?;
            if rows.is_empty() {
                break;
            }
            table.insert(&mut into, rows).await?;
        }
    }
    into.commit().await?;
    Ok(copy)
}

/// Migrates a copy, so that the backup itself is never changed.
async fn open_backup(file: &Path, copy: &Path) -> Result<Db> {
    let unusable = |cause: &dyn std::fmt::Display| {
        Error::new(ErrorCode::InvalidFile, format!("{} cannot be restored: {cause}", file.display()))
            .with_hint("name a file that `quern state backup` wrote")
    };
    let not_a_backup = |_| unusable(&"it is not a whole backup of Quern's state");
    std::io::copy(
        &mut File::open(file).map_err(|cause| unusable(&cause))?,
        &mut File::create(copy).map_err(Error::internal)?,
    )
    .map_err(|cause| unusable(&cause))?;
    let backup = Db::sqlite(copy.to_owned()).await.map_err(not_a_backup)?;
    let sound = "SELECT 1 FROM quern_migrations, pragma_quick_check WHERE quick_check = 'ok'";
    if backup.query(sound, params![]).await.map_err(not_a_backup)?.is_empty() {
        return Err(unusable(&"it is damaged"));
    }
    migrate::apply(&backup).await.map_err(|error| error.within(file.display()))?;
    Ok(backup)
}

async fn tables(sqlite: &Db) -> Result<Vec<StateTable>> {
    let mut columns: IndexMap<String, Vec<(String, String)>> = IndexMap::new();
    for row in sqlite.query(COLUMNS, params![]).await? {
        columns.entry(row.get(0)?).or_default().push((row.get(1)?, row.get(2)?));
    }
    Ok(columns.into_iter().map(|(name, columns)| StateTable { name, columns }).collect())
}

async fn count_rows(state: &mut Transaction, tables: &[StateTable]) -> Result<Copied> {
    let mut counts = Copied::new();
    for StateTable { name, .. } in tables {
        for row in state.query(&format!("SELECT count(*) FROM {name}"), params![]).await? {
            counts.insert(name.clone(), row.get(0)?);
        }
    }
    Ok(counts)
}
