//! Profiles: what a bounded sample says about a table.

mod content;
pub(crate) mod sample;
mod summary;

use chrono::Utc;
use quern_core::{DataType, Request, Result};

pub use self::summary::{ColumnProfile, FrequentValue, TableProfile, TextContent};
use crate::cache::{CacheKey, MAX_AGE};
use crate::dataset::blocking;
use crate::{Dataset, Table};

impl Dataset {
    /// Reads this table alone, and only when no profile of its present schema is cached.
    pub async fn profile(&self, table: &Table, request: &Request) -> Result<TableProfile> {
        let key = CacheKey::new(&("profile", self.name(), &table.name), &self.state_of(table));
        if let Some(known) = self.cache.get(&key, MAX_AGE) {
            return Ok(known);
        }
        let sample = self.sample(table, request).await?;
        let plugins = self.plugins().clone();
        let (name, estimate) = (table.name.clone(), table.estimated_rows);
        let profile = blocking(move || {
            let columns = sample.columns.iter().map(|column| {
                let is_text = column.data_type == DataType::Text;
                let looks_like = is_text.then(|| content::of_text(&column.cells, &plugins)).flatten();
                ColumnProfile {
                    looks_like,
                    ..ColumnProfile::of(&column.name, &column.data_type, &column.cells)
                }
            });
            TableProfile {
                table: name,
                rows: if sample.complete { Some(sample.rows) } else { estimate },
                sampled_rows: sample.rows,
                complete: sample.complete,
                profiled_at: Utc::now(),
                columns: columns.collect(),
            }
        })
        .await?;
        self.cache.put(&key, &profile);
        Ok(profile)
    }

    /// Makes the next profile and discovery read the stores again.
    pub fn discard_profiles(&self) {
        self.cache.invalidate_all();
    }
}
