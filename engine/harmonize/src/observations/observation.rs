//! One measured value with its lineage, and the rules of its quality.

use std::sync::Arc;

use chrono::NaiveDate;
use indexmap::IndexMap;
use quern_sheets::{Warning, address};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ValidationStatus {
    Valid,
    Warning,
    Invalid,
}

impl ValidationStatus {
    pub const ALL: [Self; 3] = [Self::Valid, Self::Warning, Self::Invalid];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Warning => "warning",
            Self::Invalid => "invalid",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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
        match self {
            Self::MissingRequiredDimension => "missing_required_dimension",
            Self::MissingObservationDate => "missing_observation_date",
            Self::MissingUnit => "missing_unit",
            Self::MissingMeasureValue => "missing_measure_value",
            Self::DuplicateCandidate => "duplicate_candidate",
            Self::OutlierCandidate => "outlier_candidate",
        }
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

    /// Equal for two observations of one thing at one time, in whichever file. It is stored.
    pub fn identity(&self) -> Option<i64> {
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
        self.value.map(|_| fingerprint(&parts.join("\n")))
    }

    /// Equal for one number in one cell, as a corrected copy of a file has for the most part. It is stored.
    pub fn placement(&self) -> Option<i64> {
        self.value.map(|value| {
            fingerprint(&format!("{}\n{}\n{}\n{value}", self.origin.block_id, self.cell(), self.variable))
        })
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
