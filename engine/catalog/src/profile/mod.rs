//! Profiles: what a bounded sample says about a table.

mod content;
pub(crate) mod sample;
mod summary;

use chrono::Utc;
use quern_config::datasets::DeclaredType;
use quern_core::{DataType, Request, Result};

pub use self::summary::{ColumnProfile, FrequentValue, TableProfile, TextContent};
use crate::cache::{self, AN_HOUR, Key};
use crate::dataset::blocking;
use crate::discovery::is_named_as_code;
use crate::{Column, Dataset, Table};

impl Dataset {
    /// Reads this table alone, and only when no profile of its present schema is cached.
    pub async fn profile(&self, table: &Table, request: &Request) -> Result<TableProfile> {
        let key = Key::new(&("profile", self.name(), &table.name), &self.state_of(table));
        if let Some(known) = self.cache.get(&key, AN_HOUR) {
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

    /// The types that a table's text columns should be declared to have. Codes that happen to be digits
    /// stay text, and so do lists and dicts, which text functions can still search.
    pub fn proposed_types(table: &Table, profile: &TableProfile) -> Vec<(String, DeclaredType)> {
        let plain = table
            .columns
            .iter()
            .filter(|column| column.is_plain() && !table.primary_key.contains(&column.name));
        let proposed = |column: &Column| match profile.column(&column.name)?.looks_like? {
            TextContent::Date => Some((column.name.clone(), DeclaredType::Timestamp)),
            TextContent::Number if !is_named_as_code(&column.name) => {
                Some((column.name.clone(), DeclaredType::Number))
            }
            _ => None,
        };
        plain.filter_map(proposed).collect()
    }

    /// Makes the next profile and discovery read the stores again.
    pub fn discard_profiles(&self) {
        self.cache.distrust_the_past();
    }

    /// Everything that a measurement of this table depends on, but for the rows on a server.
    pub(crate) fn state_of(&self, table: &Table) -> impl serde::Serialize + use<> {
        let version = self.source(&table.name.source).ok().and_then(|source| source.version());
        (
            table.name.clone(),
            cache::shape(&table.stored),
            table.columns.clone(),
            version,
            self.plugins().fingerprint(),
        )
    }
}
