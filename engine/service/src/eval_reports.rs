//! The reports that `quern eval` has left in the project's state.

use std::path::PathBuf;

use quern_core::{Caller, Error, ErrorCode, Result, Scope};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::Service;
use crate::withholding::{Record, withheld};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct EvalSummary {
    /// The name of the run's folder.
    #[serde(default)]
    pub id: String,
    pub suite: String,
    pub started_at: chrono::DateTime<chrono::Utc>,
    /// The report's headline figures.
    pub summary: Json,
}

impl Service {
    /// The finished runs, newest first.
    pub async fn eval_reports(&self, caller: &Caller) -> Result<Vec<EvalSummary>> {
        let files = self.report_files(caller)?;
        let read = |(id, file): (String, PathBuf)| {
            Some(EvalSummary { id, ..serde_json::from_slice(&std::fs::read(file).ok()?).ok()? })
        };
        let reading = tokio::task::spawn_blocking(move || files.into_iter().filter_map(read).collect());
        let mut reports: Vec<EvalSummary> = reading.await.map_err(Error::internal)?;
        reports.sort_by_key(|report| std::cmp::Reverse(report.started_at));
        Ok(reports)
    }

    /// One run's `report.json`.
    pub async fn eval_report(&self, id: &str, caller: &Caller) -> Result<Json> {
        let found = self.report_files(caller)?.into_iter().find(|(known, _)| known == id);
        let (_, file) = found.ok_or_else(|| {
            Error::new(ErrorCode::NotFound, format!("there is no eval report `{id}`"))
                .with_hint("`quern eval SUITE` makes one")
        })?;
        let unreadable = |cause: &dyn std::fmt::Display| {
            Error::new(ErrorCode::StateUnavailable, format!("the eval report `{id}` cannot be read: {cause}"))
        };
        let bytes = tokio::fs::read(file).await.map_err(|cause| unreadable(&cause))?;
        let report: Json = serde_json::from_slice(&bytes).map_err(|cause| unreadable(&cause))?;
        let made_at =
            chrono::DateTime::deserialize(&report["started_at"]).map_err(|cause| unreadable(&cause))?;
        let record = Record::new(None, made_at, &Json::Null).saying(&report);
        match self.withheld(&[record], caller).await?[..] {
            [false] => Ok(report),
            _ => Err(withheld(format_args!("the eval report `{id}`"))),
        }
    }

    /// A report holds questions and rows of any dataset, so it is for admins of them all.
    fn report_files(&self, caller: &Caller) -> Result<Vec<(String, PathBuf)>> {
        caller.require(Scope::Admin)?;
        if caller.datasets.is_some() {
            return Err(Error::new(ErrorCode::Forbidden, "eval reports span datasets")
                .with_hint("use an admin's token that is not limited to some datasets"));
        }
        let runs =
            std::fs::read_dir(self.settings.project.state_dir().join("eval")).into_iter().flatten().flatten();
        let reports =
            runs.map(|run| (run.file_name().to_string_lossy().into_owned(), run.path().join("report.json")));
        Ok(reports.filter(|(_, file)| file.is_file()).collect())
    }
}
