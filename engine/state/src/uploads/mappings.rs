//! Mappings that were saved for further files of the same shape.

use chrono::Utc;
use quern_core::Result;

use crate::StateDb;
use crate::db::params;

impl StateDb {
    /// Takes the place of the catalog's mapping of that name.
    pub async fn save_mapping(&self, catalog: &str, name: &str, shape: &str, mapping: &str) -> Result<()> {
        let statement = "INSERT INTO saved_mappings (catalog, name, created_at, shape, mapping) VALUES ($1, $2, $3, $4, $5) \
                         ON CONFLICT (catalog, name) DO UPDATE SET created_at = $3, shape = $4, mapping = $5";
        let row = params![catalog, name, Utc::now(), shape, mapping];
        self.db().await?.execute(statement, row).await.map(drop)
    }

    /// Names with their mappings, the newest first.
    pub async fn saved_mappings(&self, catalog: &str, shape: &str) -> Result<Vec<(String, String)>> {
        let statement = "SELECT name, mapping FROM saved_mappings WHERE catalog = $1 AND shape = $2 ORDER BY created_at DESC";
        let rows = self.db().await?.query(statement, params![catalog, shape]).await?;
        rows.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect()
    }
}
