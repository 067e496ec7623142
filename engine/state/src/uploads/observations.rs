//! Staged cells and observations, as rows of the state.

use quern_core::Result;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use crate::StateDb;
use crate::db::{TableRow, params, table_row};

const FROM_POSITION: &str = "WHERE upload_id = $1 AND position >= $2 ORDER BY position LIMIT $3";

table_row! {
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
}

table_row! {
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct StoredObservation {
        /// Both are null when there is no value.
        pub identity_hash: Option<i64>,
        pub placement_hash: Option<i64>,
        pub observation_date: Option<String>,
        pub observation_year: Option<i64>,
        /// Both JSON objects.
        pub dimensions: String,
        pub other_dimensions: Option<String>,
        pub variable: String,
        pub value: Option<f64>,
        pub unit: Option<String>,
        pub normalized_value: Option<f64>,
        pub normalized_unit: Option<String>,
        pub validation_status: String,
        /// Parted by commas.
        pub quality_flags: String,
        pub source_sheet: Option<String>,
        pub source_row_index: u32,
        pub source_column: String,
        pub source_cell: String,
    }
}

impl StateDb {
    /// Changes with the catalog's observations. Reads between two equal revisions saw one state.
    pub async fn observation_revision(&self, catalog: &str) -> Result<String> {
        let statement = "SELECT revision FROM observation_revisions WHERE catalog = $1";
        let rows = self.db().await?.query(statement, params![catalog]).await?;
        rows.first().map_or(Ok(String::new()), |row| row.get(0))
    }

    /// Up to `limit` of an upload's observations from the position `from` on, and where to go on from.
    pub async fn observations(
        &self,
        upload: &str,
        from: u64,
        limit: usize,
    ) -> Result<(Vec<StoredObservation>, Option<u64>)> {
        let statement =
            format!("SELECT position, {} FROM observations {FROM_POSITION}", StoredObservation::COLUMNS);
        let rows = self.db().await?.query(&statement, params![upload, from, limit]).await?;
        let last = rows.last().filter(|_| rows.len() == limit).map(|row| row.get::<u64>(0)).transpose()?;
        let observations = rows.iter().map(|row| StoredObservation::read(row, 1)).collect::<Result<_>>()?;
        Ok((observations, last.map(|position| position + 1)))
    }

    /// Some of the distinct JSON objects of dimensions that the catalog's observations have.
    pub async fn observed_dimensions(&self, catalog: &str, limit: usize) -> Result<Vec<Json>> {
        let statement = "SELECT DISTINCT dimensions FROM observations JOIN uploads ON id = upload_id WHERE catalog = $1 LIMIT $2";
        let rows = self.db().await?.query(statement, params![catalog, limit]).await?;
        rows.iter().map(|row| row.json(0)).collect()
    }

    pub async fn staged_cells(&self, upload: &str, offset: u64, limit: usize) -> Result<Vec<StagedCell>> {
        let statement = format!("SELECT {} FROM staging_rows {FROM_POSITION}", StagedCell::COLUMNS);
        self.db().await?.select(&statement, params![upload, offset, limit]).await
    }
}
