//! `quern state`.

use std::path::PathBuf;

use quern_core::Result;

use crate::invocation::{Exit, Invocation};
use crate::terminal::{self, Progress};

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Write the state to a new file; servers may keep running
    Backup { file: PathBuf },
    /// Fill an empty state, on SQLite or PostgreSQL, from a backup
    Restore { file: PathBuf },
}

pub(crate) async fn run(action: Action, invocation: &Invocation) -> Result<Exit> {
    let quern = invocation.open().await?;
    let progress = Progress::start();
    let (done, file, rows) = match &action {
        Action::Backup { file } => ("Backed up to", file, quern.service().state_db.back_up(file).await?),
        Action::Restore { file } => ("Restored from", file, quern.service().state_db.restore(file).await?),
    };
    drop(progress);
    invocation.print(&serde_json::json!({ "file": file, "rows": rows }), || {
        let lines = rows.iter().map(|(table, count)| vec![table.clone(), count.to_string()]);
        format!("{done} {}:\n{}", file.display(), terminal::table(&["table", "rows"], lines))
    });
    Ok(Exit::Done)
}
