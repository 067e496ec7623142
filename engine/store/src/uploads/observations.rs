//! Staged cells and observations, as rows of the state.

use quern_core::Result;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use super::Fingerprints;
use crate::Store;
use crate::db::{Row, SqlValue, params};

pub(super) const STAGED_COLUMNS: &str =
    "block_id, source_sheet, source_column, source_cell, written, context";
pub(super) const OBSERVATION_COLUMNS: &str = "identity_hash, placement_hash, observation_date, observation_year, dimensions, other_dimensions, variable, value, unit, \
     normalized_value, normalized_unit, validation_status, quality_flags, source_sheet, source_row_index, source_column, source_cell";

/// What an observation's cells said, before anything was made of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct StagedCell {
    pub block_id: String,
    pub source_sheet: Option<String>,
    pub source_column: String,
    pub source_cell: String,
    pub written: Option<String>,
    /// The row's date and dimension cells, by column.
    pub context: Json,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredObservation {
    pub fingerprints: Option<Fingerprints>,
    pub date: Option<String>,
    pub year: Option<i64>,
    /// Both JSON objects.
    pub dimensions: String,
    pub other_dimensions: Option<String>,
    pub variable: String,
    pub value: Option<f64>,
    pub unit: Option<String>,
    pub normalized_value: Option<f64>,
    pub normalized_unit: Option<String>,
    pub status: String,
    /// Parted by commas.
    pub flags: String,
    pub sheet: Option<String>,
    pub row: u32,
    pub column: String,
    pub cell: String,
}

impl StagedCell {
    pub(super) fn cells(self, upload: &str, position: usize) -> Vec<SqlValue> {
        params![
            upload,
            position,
            self.block_id,
            self.source_sheet,
            self.source_column,
            self.source_cell,
            self.written,
            self.context.to_string()
        ]
    }

    fn of(row: &Row) -> Result<Self> {
        Ok(Self {
            block_id: row.get(0)?,
            source_sheet: row.get(1)?,
            source_column: row.get(2)?,
            source_cell: row.get(3)?,
            written: row.get(4)?,
            context: row.json(5)?,
        })
    }
}

impl StoredObservation {
    pub(super) fn cells(self, upload: &str, position: usize) -> Vec<SqlValue> {
        let (identity, placement) =
            self.fingerprints.map(|prints| (prints.identity, prints.placement)).unzip();
        params![
            upload,
            position,
            identity,
            placement,
            self.date,
            self.year,
            self.dimensions,
            self.other_dimensions,
            self.variable,
            self.value,
            self.unit,
            self.normalized_value,
            self.normalized_unit,
            self.status,
            self.flags,
            self.sheet,
            self.row,
            self.column,
            self.cell,
        ]
    }

    fn of(row: &Row) -> Result<Self> {
        let hashes = row.get::<Option<i64>>(0)?.zip(row.get(1)?);
        Ok(Self {
            fingerprints: hashes.map(|(identity, placement)| Fingerprints { identity, placement }),
            date: row.get(2)?,
            year: row.get(3)?,
            dimensions: row.get(4)?,
            other_dimensions: row.get(5)?,
            variable: row.get(6)?,
            value: row.get(7)?,
            unit: row.get(8)?,
            normalized_value: row.get(9)?,
            normalized_unit: row.get(10)?,
            status: row.get(11)?,
            flags: row.get(12)?,
            sheet: row.get(13)?,
            row: row.get(14)?,
            column: row.get(15)?,
            cell: row.get(16)?,
        })
    }
}

impl Store {
    /// Changes with the catalog's observations. Reads between two equal revisions saw one state.
    pub async fn observation_revision(&self, catalog: &str) -> Result<String> {
        let rows = self
            .db()
            .await?
            .query("SELECT revision FROM observation_revisions WHERE catalog = $1", params![catalog])
            .await?;
        rows.first().map_or(Ok(String::new()), |row| row.get(0))
    }

    /// Up to `limit` of an upload's observations from the position `from` on, and where to go on from.
    pub async fn observations(
        &self,
        upload: &str,
        from: u64,
        limit: usize,
    ) -> Result<(Vec<StoredObservation>, Option<u64>)> {
        let statement = format!(
            "SELECT {OBSERVATION_COLUMNS}, position FROM observations WHERE upload_id = $1 AND position >= $2 ORDER BY position LIMIT $3"
        );
        let rows = self.db().await?.query(&statement, params![upload, from, limit]).await?;
        let last = rows.last().filter(|_| rows.len() == limit).map(|row| row.get::<u64>(17)).transpose()?;
        Ok((
            rows.iter().map(StoredObservation::of).collect::<Result<_>>()?,
            last.map(|position| position + 1),
        ))
    }

    /// Some of the distinct JSON objects of dimensions that the catalog's observations have.
    pub async fn observed_dimensions(&self, catalog: &str, limit: usize) -> Result<Vec<Json>> {
        let statement = "SELECT DISTINCT dimensions FROM observations JOIN uploads ON id = upload_id WHERE catalog = $1 LIMIT $2";
        self.db()
            .await?
            .query(statement, params![catalog, limit])
            .await?
            .iter()
            .map(|row| row.json(0))
            .collect()
    }

    pub async fn staged_cells(&self, upload: &str, offset: u64, limit: usize) -> Result<Vec<StagedCell>> {
        let statement = format!(
            "SELECT {STAGED_COLUMNS} FROM staging_rows WHERE upload_id = $1 AND position >= $2 ORDER BY position LIMIT $3"
        );
        self.db()
            .await?
            .query(&statement, params![upload, offset, limit])
            .await?
            .iter()
            .map(StagedCell::of)
            .collect()
    }
}
