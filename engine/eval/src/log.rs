//! A run's folder, and the log from which a run that was cut off goes on.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use chrono::{DateTime, TimeDelta, Utc};
use quern_core::{Answer, Error, Mode, Result};
use serde::{Deserialize, Serialize};

use crate::suite::SuiteFormat;
use crate::{Trial, Verdict, files};

pub(crate) const FORMAT_VERSION: u32 = 1;
const LOG: &str = "log.jsonl";
const ROWS_KEPT: usize = 100;

/// The log's first line: what must stay the same for its trials to belong together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunConditions {
    pub(crate) version: u32,
    pub(crate) suite: String,
    pub(crate) layout: SuiteFormat,
    /// Where it was given for the whole run.
    pub(crate) mode: Option<Mode>,
    pub(crate) hints: bool,
    pub(crate) learn: bool,
    #[serde(default)]
    pub(crate) distinct_rows: bool,
    pub(crate) models: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct LogEntry {
    #[serde(flatten)]
    pub(crate) trial: Trial,
    /// The text in DataAgentBench's submission.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) submitted: Option<String>,
    pub(crate) answer: Answer,
}

pub(crate) struct Log {
    pub(crate) folder: PathBuf,
    file: File,
}

impl Log {
    /// Makes `runs/SUITE-TIME`, or a folder of the next second where that is taken.
    pub(crate) fn new_folder(runs: &Path, suite: &str, mut time: DateTime<Utc>) -> Result<PathBuf> {
        std::fs::create_dir_all(runs).map_err(|cause| files::unwritable(runs, cause))?;
        loop {
            let folder = runs.join(format!("{suite}-{}", time.format("%Y%m%dT%H%M%SZ")));
            match std::fs::create_dir(&folder) {
                Ok(()) => return Ok(folder),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => time += TimeDelta::seconds(1),
                Err(cause) => return Err(files::unwritable(&folder, cause)),
            }
        }
    }

    pub(crate) fn latest_folder(runs: &Path, suite: &str) -> Option<PathBuf> {
        files::matching(runs, &format!("{}-????????T??????Z", glob::Pattern::escape(suite))).pop()
    }

    /// With `resume`, also the trials that stand. Those that failed are asked again.
    pub(crate) fn open(
        folder: PathBuf,
        conditions: &RunConditions,
        resume: bool,
    ) -> Result<(Self, Vec<LogEntry>)> {
        let path = folder.join(LOG);
        let mut entries = match (path.exists(), resume) {
            (false, _) => Vec::new(),
            (true, true) => read(&path, conditions)?,
            (true, false) => {
                return Err(Error::invalid(format!("{} holds a run already", folder.display()))
                    .with_hint("go on with it with --resume, or name another folder"));
            }
        };
        entries.retain(|entry| entry.trial.verdict != Verdict::Failed);
        files::write(&path, files::json_lines([conditions])? + &files::json_lines(&entries)?)?;
        let file =
            File::options().append(true).open(&path).map_err(|cause| files::unwritable(&path, cause))?;
        Ok((Self { folder, file }, entries))
    }

    pub(crate) fn append(&self, entry: &mut LogEntry) -> Result<()> {
        entry.answer.truncated |= entry.answer.rows.len() > ROWS_KEPT;
        entry.answer.rows.truncate(ROWS_KEPT);
        let line = files::json_lines([entry])?;
        (&self.file)
            .write_all(line.as_bytes())
            .map_err(|cause| files::unwritable(&self.folder.join(LOG), cause))
    }
}

fn read(path: &Path, conditions: &RunConditions) -> Result<Vec<LogEntry>> {
    let bytes = std::fs::read(path).map_err(|cause| files::unreadable(path, cause))?;
    // A line that a crash cut short has no end.
    let mut lines = bytes.split_inclusive(|byte| *byte == b'\n').filter(|line| line.ends_with(b"\n"));
    let first = lines.next().unwrap_or_default();
    if serde_json::from_slice::<RunConditions>(first).ok().as_ref() != Some(conditions) {
        let logged = String::from_utf8_lossy(first);
        let message = format!("{} was run under other conditions: {}", path.display(), logged.trim());
        return Err(
            Error::invalid(message).with_hint("give the same flags and models, or leave out --resume")
        );
    }
    let entry = |(index, line)| {
        serde_json::from_slice(line)
            .map_err(|cause| files::unreadable(path, format!("line {}: {cause}", index + 2)))
    };
    lines.enumerate().map(entry).collect()
}
