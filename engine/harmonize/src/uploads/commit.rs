//! Validates an upload's observations, stores them, and takes them out again.

use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::{Error, ErrorCode, Request, Result};
use quern_sheets::Warning;
use quern_state::uploads::{Fingerprints, Review, StoredUpload, UploadStatus};
use schemars::JsonSchema;
use serde::Serialize;

use super::overlap::{OnOverlap, Overlap, overlaps, removals};
use super::review::stored_mapping;
use crate::catalogs::Vocabulary;
use crate::harmonizer::Harmonizer;
use crate::observations::columns::ViewColumns;
use crate::observations::{Harmonized, NamedRow, Observation, QualityFlag, ValidationStatus, observe};

const SAMPLES: usize = 10;
const MOST_FLAGGED_SHOWN: usize = 100;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Validation {
    pub observation_count: usize,
    pub by_status: IndexMap<&'static str, usize>,
    pub by_flag: IndexMap<&'static str, usize>,
    pub by_variable: IndexMap<String, usize>,
    /// The first few observations.
    pub samples: Vec<NamedRow>,
    /// The first hundred that have a flag.
    pub flagged: Vec<NamedRow>,
    pub warnings: Vec<Warning>,
    pub overlaps: Vec<Overlap>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Committed {
    pub id: String,
    pub status: UploadStatus,
    pub staging_rows: usize,
    pub harmonized_rows: usize,
    #[serde(flatten)]
    pub validation: Validation,
}

struct Prepared {
    observations: Vec<Observation>,
    fingerprints: Vec<Option<Fingerprints>>,
    validation: Validation,
}

impl Harmonizer {
    /// What a commit would store. Changes nothing.
    pub async fn validate_upload(&self, id: &str, request: &Request) -> Result<Validation> {
        let (upload, review) = self.upload_to_read(id, request).await?;
        let Prepared { fingerprints, validation, .. } = self.harmonize(&upload, &review, request).await?;
        let known = fingerprints.into_iter().flatten().collect_vec();
        let shared = self.service.state_db.shared_rows(&upload, &known).await?;
        Ok(Validation { overlaps: overlaps(&upload.file_name, shared), ..validation })
    }

    pub async fn commit_upload(
        &self,
        id: &str,
        on_overlap: Option<OnOverlap>,
        request: &Request,
    ) -> Result<Committed> {
        let (upload, review) = self.upload_to_read(id, request).await?;
        let outcome = self.commit(&upload, &review, on_overlap, request).await;
        let is_callers_to_fix = |error: &Error| {
            matches!(error.code, ErrorCode::InvalidRequest | ErrorCode::Conflict | ErrorCode::Cancelled)
        };
        if outcome.as_ref().is_err_and(|error| !is_callers_to_fix(error))
            && let Err(error) = self.service.state_db.mark_upload_failed(id).await
        {
            tracing::warn!("upload {id} could not be marked as failed: {error}");
        }
        outcome
    }

    /// Takes its observations out, and keeps its file and mapping.
    pub async fn withdraw_upload(&self, id: &str, request: &Request) -> Result<()> {
        self.service.state_db.withdraw_upload(&self.upload_to_work_on(id, request).await?.0).await
    }

    pub async fn delete_upload(&self, id: &str, request: &Request) -> Result<()> {
        self.service.state_db.delete_upload(&self.upload_to_work_on(id, request).await?.0).await
    }

    async fn commit(
        &self,
        upload: &StoredUpload,
        review: &Review,
        on_overlap: Option<OnOverlap>,
        request: &Request,
    ) -> Result<Committed> {
        let Prepared { observations, fingerprints, mut validation } =
            self.harmonize(upload, review, request).await?;
        let (count, known) = (observations.len(), fingerprints.iter().copied().flatten().collect_vec());
        let rows = observations.into_iter().zip(fingerprints).map(|(observation, fingerprints)| {
            if request.cancel.is_cancelled() {
                return Err(Error::new(
                    ErrorCode::Cancelled,
                    "the commit was cancelled, and nothing was changed",
                ));
            }
            Ok((observation.staged(), observation.stored(fingerprints)))
        });
        let make_room = |shared| {
            validation.overlaps = overlaps(&upload.file_name, shared);
            removals(&upload.file_name, &validation.overlaps, on_overlap)
        };
        self.service.state_db.commit_upload(upload, &known, rows, make_room).await?;
        Ok(Committed {
            id: upload.id.clone(),
            status: UploadStatus::Committed,
            staging_rows: count,
            harmonized_rows: count,
            validation,
        })
    }

    /// Always from the stored bytes, never from an earlier reading of them.
    async fn harmonize(&self, upload: &StoredUpload, review: &Review, request: &Request) -> Result<Prepared> {
        let (catalog, mapping) =
            (self.catalog(Some(&upload.catalog), &request.caller)?, stored_mapping(&review.mapping)?);
        let workbook =
            self.parse(&upload.file_name, self.original_bytes(upload).await?, &mapping.read).await?;
        let (limits, view, upload) = (self.read_limits(), ViewColumns::of(catalog.settings), upload.clone());
        let prepare = move |vocabulary: &Vocabulary<'_>| {
            let observed = observe(&workbook, &mapping, vocabulary, limits);
            let Harmonized { observations, warnings } =
                observed.map_err(|error| error.within(&upload.file_name))?;
            let validation = validation(&observations, warnings, &view, &upload)?;
            let fingerprints = observations.iter().map(Observation::fingerprints).collect();
            Ok(Prepared { observations, fingerprints, validation })
        };
        self.with_vocabulary(&catalog, true, prepare).await
    }
}

fn validation(
    observations: &[Observation],
    warnings: Vec<Warning>,
    view: &ViewColumns,
    upload: &StoredUpload,
) -> Result<Validation> {
    let statuses = observations.iter().map(Observation::status).counts();
    let flags = observations.iter().flat_map(Observation::quality_flags).counts();
    let by_status =
        ValidationStatus::ALL.map(|status| (status.as_str(), statuses.get(&status).copied().unwrap_or(0)));
    let mut by_variable: IndexMap<&str, usize> = IndexMap::new();
    observations.iter().for_each(|observation| *by_variable.entry(&observation.variable).or_default() += 1);
    let flagged = observations.iter().filter(|observation| observation.status() != ValidationStatus::Valid);
    Ok(Validation {
        observation_count: observations.len(),
        by_status: by_status.into(),
        by_flag: QualityFlag::ALL
            .iter()
            .filter_map(|flag| Some((flag.as_str(), *flags.get(flag)?)))
            .collect(),
        by_variable: by_variable.into_iter().map(|(variable, count)| (variable.to_owned(), count)).collect(),
        samples: view.named_rows(upload, observations.iter().take(SAMPLES))?,
        flagged: view.named_rows(upload, flagged.take(MOST_FLAGGED_SHOWN))?,
        warnings,
        overlaps: Vec::new(),
    })
}
