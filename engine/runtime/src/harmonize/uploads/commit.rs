//! Validates an upload's observations, stores them, and takes them out again.

use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::{Error, ErrorCode, Request, Result};
use quern_harmonize::{Harmonized, Observation, QualityFlag, ValidationStatus, Vocabulary};
use quern_sheets::Warning;
use quern_store::uploads::{
    Commit, Fingerprints, OnOverlap, Overlap, Review, StagedCell, StoredObservation, StoredUpload,
    UploadStatus,
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::review::stored_mapping;
use super::view::View;
use crate::harmonize::Harmonizer;

const SAMPLES: usize = 10;
const MOST_FLAGGED_SHOWN: usize = 100;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Validation {
    pub observation_count: usize,
    pub by_status: IndexMap<&'static str, usize>,
    pub by_flag: IndexMap<&'static str, usize>,
    pub by_variable: IndexMap<String, usize>,
    /// The first few observations.
    pub samples: Vec<Map<String, Json>>,
    /// The first hundred that have a flag.
    pub flagged: Vec<Map<String, Json>>,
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
        let snapshot = self;
        let (upload, review) = snapshot.upload_to_read(id, request).await?;
        let Prepared { fingerprints, validation, .. } = snapshot.harmonize(&upload, &review, request).await?;
        let overlaps = snapshot
            .service
            .store
            .overlaps(&upload, &fingerprints.into_iter().flatten().collect_vec())
            .await?;
        Ok(Validation { overlaps, ..validation })
    }

    pub async fn commit_upload(
        &self,
        id: &str,
        on_overlap: Option<OnOverlap>,
        request: &Request,
    ) -> Result<Committed> {
        let snapshot = self;
        let (upload, review) = snapshot.upload_to_read(id, request).await?;
        let outcome = snapshot.commit(&upload, &review, on_overlap, request).await;
        let is_callers_to_fix = |error: &Error| {
            matches!(error.code, ErrorCode::InvalidRequest | ErrorCode::Conflict | ErrorCode::Cancelled)
        };
        if outcome.as_ref().is_err_and(|error| !is_callers_to_fix(error))
            && let Err(error) = snapshot.service.store.mark_upload_failed(id).await
        {
            tracing::warn!("upload {id} could not be marked as failed: {error}");
        }
        outcome
    }

    /// Takes its observations out, and keeps its file and mapping.
    pub async fn withdraw_upload(&self, id: &str, request: &Request) -> Result<()> {
        let snapshot = self;
        snapshot.service.store.withdraw_upload(&snapshot.upload_to_work_on(id, request).await?.0).await
    }

    pub async fn delete_upload(&self, id: &str, request: &Request) -> Result<()> {
        let snapshot = self;
        snapshot.service.store.delete_upload(&snapshot.upload_to_work_on(id, request).await?.0).await
    }
}

impl Harmonizer {
    async fn commit(
        &self,
        upload: &StoredUpload,
        review: &Review,
        on_overlap: Option<OnOverlap>,
        request: &Request,
    ) -> Result<Committed> {
        let Prepared { observations, fingerprints, validation } =
            self.harmonize(upload, review, request).await?;
        let (count, known) = (observations.len(), fingerprints.iter().copied().flatten().collect_vec());
        let rows =
            observations.into_iter().zip(fingerprints).map(|(observation, fingerprints)| {
                match request.cancel.is_cancelled() {
                    true => Err(Error::new(
                        ErrorCode::Cancelled,
                        "the commit was cancelled, and nothing was changed",
                    )),
                    false => {
                        Ok((staged(&observation), StoredObservation { fingerprints, ..stored(&observation) }))
                    }
                }
            });
        let overlaps = self
            .service
            .store
            .commit_upload(Commit { upload, fingerprints: &known, rows, on_overlap })
            .await?;
        let validation = Validation { overlaps, ..validation };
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
        let (limits, view, upload) = (self.read_limits(), View::of(catalog.settings), upload.clone());
        let prepare = move |vocabulary: &Vocabulary<'_>| {
            let Harmonized { observations, warnings } =
                quern_harmonize::observe(&workbook, &mapping, vocabulary, limits)?;
            let prints = |observation: &Observation| {
                Some(Fingerprints { identity: observation.identity()?, placement: observation.placement()? })
            };
            let validation = Validation { warnings, ..validation(&observations, &view, &upload)? };
            Ok(Prepared { fingerprints: observations.iter().map(prints).collect(), observations, validation })
        };
        self.with_vocabulary(&catalog, true, prepare).await
    }
}

fn validation(observations: &[Observation], view: &View, upload: &StoredUpload) -> Result<Validation> {
    let count = |test: &dyn Fn(&Observation) -> bool| {
        observations.iter().filter(|observation| test(observation)).count()
    };
    let by_status = ValidationStatus::ALL
        .map(|status| (status.as_str(), count(&|observation| observation.status() == status)));
    let by_flag = QualityFlag::ALL
        .map(|flag| (flag.as_str(), count(&|observation| observation.quality_flags().contains(&flag))));
    let mut by_variable: IndexMap<&str, usize> = IndexMap::new();
    observations.iter().for_each(|observation| *by_variable.entry(&observation.variable).or_default() += 1);
    let flagged = observations.iter().filter(|observation| observation.status() != ValidationStatus::Valid);
    Ok(Validation {
        observation_count: observations.len(),
        by_status: by_status.into(),
        by_flag: by_flag.into_iter().filter(|(_, count)| *count > 0).collect(),
        by_variable: by_variable.into_iter().map(|(variable, count)| (variable.to_owned(), count)).collect(),
        samples: view.records(upload, &observations.iter().take(SAMPLES).map(stored).collect_vec())?,
        flagged: view.records(upload, &flagged.take(MOST_FLAGGED_SHOWN).map(stored).collect_vec())?,
        warnings: Vec::new(),
        overlaps: Vec::new(),
    })
}

fn staged(observation: &Observation) -> StagedCell {
    StagedCell {
        block_id: observation.origin.block_id.clone(),
        source_sheet: observation.origin.sheet.clone(),
        source_column: observation.origin.column.clone(),
        source_cell: observation.cell(),
        written: observation.written.as_deref().map(str::to_owned),
        context: json!(observation.circumstances.written),
    }
}

fn stored(observation: &Observation) -> StoredObservation {
    let circumstances = &observation.circumstances;
    let as_json =
        |dimensions: &IndexMap<String, String>| serde_json::to_string(dimensions).unwrap_or_default();
    StoredObservation {
        fingerprints: None,
        date: circumstances.date.map(|date| date.to_string()),
        year: circumstances.year.map(i64::from),
        dimensions: as_json(&circumstances.dimensions),
        other_dimensions: Some(&circumstances.other_dimensions)
            .filter(|others| !others.is_empty())
            .map(as_json),
        variable: observation.variable.to_string(),
        value: observation.value,
        unit: observation.unit.as_deref().map(str::to_owned),
        normalized_value: observation.normalized_value,
        normalized_unit: observation.normalized_unit.as_deref().map(str::to_owned),
        status: observation.status().as_str().to_owned(),
        flags: observation.quality_flags().map(QualityFlag::as_str).join(","),
        sheet: observation.origin.sheet.clone(),
        row: observation.row,
        column: observation.origin.column.clone(),
        cell: observation.cell(),
    }
}
