//! One measured value with its lineage, and the rules of its quality.

use std::sync::Arc;

use chrono::NaiveDate;
use indexmap::IndexMap;
use itertools::Itertools;
use quern_sheets::{Warning, address};
use quern_state::uploads::{Fingerprints, StagedCell, StoredObservation};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ValidationStatus {
    Valid,
    Warning,
    Invalid,
}

impl ValidationStatus {
    pub const ALL: [Self; 3] = [Self::Valid, Self::Warning, Self::Invalid];

    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum QualityFlag {
    MissingRequiredDimension,
    MissingObservationDate,
    MissingUnit,
    MissingMeasureValue,
    DuplicateCandidate,
    OutlierCandidate,
}

impl QualityFlag {
    pub const ALL: [Self; 6] = [
        Self::MissingRequiredDimension,
        Self::MissingObservationDate,
        Self::MissingUnit,
        Self::MissingMeasureValue,
        Self::DuplicateCandidate,
        Self::OutlierCandidate,
    ];

    pub fn as_str(self) -> &'static str {
        self.into()
    }

    fn makes_invalid(self) -> bool {
        matches!(
            self,
            Self::MissingRequiredDimension | Self::MissingObservationDate | Self::MissingMeasureValue
        )
    }
}

/// The column that observations came from.
#[derive(Debug)]
pub struct Origin {
    pub block_id: String,
    pub sheet: Option<String>,
    pub column: String,
    pub(super) index: u16,
}

/// When and of what a value was measured. A row's observations share one, unless the table is wide.
#[derive(Clone, Debug, Default)]
pub struct Circumstances {
    pub date: Option<NaiveDate>,
    pub year: Option<i32>,
    /// By their names in the catalog.
    pub dimensions: IndexMap<String, String>,
    pub other_dimensions: IndexMap<String, String>,
    /// The row's date and dimension cells as they were written, by column.
    pub written: IndexMap<String, String>,
}

#[derive(Debug)]
pub struct Observation {
    pub origin: Arc<Origin>,
    /// From 1.
    pub row: u32,
    pub circumstances: Arc<Circumstances>,
    pub variable: Arc<str>,
    /// The cell as text.
    pub written: Option<Box<str>>,
    pub value: Option<f64>,
    pub unit: Option<Arc<str>>,
    pub normalized_value: Option<f64>,
    pub normalized_unit: Option<Arc<str>>,
    pub(super) flags: u8,
}

impl Observation {
    pub fn cell(&self) -> String {
        address(self.row - 1, self.origin.index)
    }

    pub fn quality_flags(&self) -> impl Iterator<Item = QualityFlag> {
        QualityFlag::ALL.into_iter().filter(|flag| self.flags & 1 << *flag as u8 != 0)
    }

    pub(super) fn flag_if(&mut self, holds: bool, flag: QualityFlag) {
        self.flags |= u8::from(holds) << flag as u8;
    }

    pub fn status(&self) -> ValidationStatus {
        match self.flags {
            0 => ValidationStatus::Valid,
            _ if self.quality_flags().any(QualityFlag::makes_invalid) => ValidationStatus::Invalid,
            _ => ValidationStatus::Warning,
        }
    }

    /// They are stored, so what goes into them never changes. An observation with no value has none.
    pub(crate) fn fingerprints(&self) -> Option<Fingerprints> {
        let value = self.value?;
        let Circumstances { date, year, dimensions, other_dimensions, .. } = &*self.circumstances;
        let mut parts: Vec<String> = if dimensions.is_empty() { other_dimensions } else { dimensions }
            .iter()
            .map(|(name, value)| format!("{name}={value}").to_lowercase())
            .collect();
        parts.sort_unstable();
        parts.push(
            date.map(|date| date.to_string()).or(year.map(|year| year.to_string())).unwrap_or_default(),
        );
        parts.push(self.variable.to_lowercase());
        let placement = format!("{}\n{}\n{}\n{value}", self.origin.block_id, self.cell(), self.variable);
        Some(Fingerprints { identity: fingerprint(&parts.join("\n")), placement: fingerprint(&placement) })
    }

    pub(crate) fn staged(&self) -> StagedCell {
        StagedCell {
            block_id: self.origin.block_id.clone(),
            source_sheet: self.origin.sheet.clone(),
            source_column: self.origin.column.clone(),
            source_cell: self.cell(),
            written: self.written.as_deref().map(str::to_owned),
            context: serde_json::json!(self.circumstances.written),
        }
    }

    pub(crate) fn stored(&self, fingerprints: Option<Fingerprints>) -> StoredObservation {
        let Circumstances { date, year, dimensions, other_dimensions, .. } = &*self.circumstances;
        let as_json = |values: &IndexMap<String, String>| serde_json::to_string(values).unwrap_or_default();
        StoredObservation {
            identity_hash: fingerprints.map(|it| it.identity),
            placement_hash: fingerprints.map(|it| it.placement),
            observation_date: date.map(|date| date.to_string()),
            observation_year: year.map(i64::from),
            dimensions: as_json(dimensions),
            other_dimensions: (!other_dimensions.is_empty()).then(|| as_json(other_dimensions)),
            variable: self.variable.to_string(),
            value: self.value,
            unit: self.unit.as_deref().map(str::to_owned),
            normalized_value: self.normalized_value,
            normalized_unit: self.normalized_unit.as_deref().map(str::to_owned),
            validation_status: self.status().as_str().to_owned(),
            quality_flags: self.quality_flags().map(QualityFlag::as_str).join(","),
            source_sheet: self.origin.sheet.clone(),
            source_row_index: self.row,
            source_column: self.origin.column.clone(),
            source_cell: self.cell(),
        }
    }
}

fn fingerprint(text: &str) -> i64 {
    Sha256::digest(text).iter().take(8).fold(0, |number, byte| number << 8 | i64::from(*byte))
}

#[derive(Debug, Default)]
pub struct Harmonized {
    /// By block, row and column.
    pub observations: Vec<Observation>,
    pub warnings: Vec<Warning>,
}
