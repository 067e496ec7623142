//! Measures one join that someone has in mind.

use itertools::Itertools;
use quern_config::PluginUse;
use quern_core::{ColumnRef, Request, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::MOST_KEYS;
use super::keys::{KeyMatcher, Keys, LONGEST_CHAIN, Overlap, overlap};
use super::lists::keys_in;
use crate::cache::{CacheKey, MAX_AGE};
use crate::dataset::blocking;
use crate::linking::key_column;
use crate::{Dataset, Link};

const MOST_REFERRING_ROWS: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct JoinMeasure {
    /// With the keys compared as stored.
    pub raw: Overlap,
    /// Under the installed normalisers that match the most keys and merge none. It may be `raw`.
    pub best: Overlap,
    /// Whether no key repeats in the rows that were read.
    pub from_is_unique: bool,
    pub to_is_unique: bool,
}

impl Dataset {
    /// How many keys of `from` are in `to`, and which normaliser would match more.
    pub async fn measure_join(
        &self,
        from: &ColumnRef,
        to: &ColumnRef,
        request: &Request,
    ) -> Result<JoinMeasure> {
        let [(from, from_is_unique), (to, to_is_unique)] = self.read_both(from, to, request).await?;
        let plugins = self.plugins().clone();
        blocking(move || {
            let raw = overlap(&from, &to, &[], &plugins)?;
            let best = KeyMatcher::new(&plugins).best(&from.into(), &to.into(), LONGEST_CHAIN)?;
            Ok(JoinMeasure { raw, best, from_is_unique, to_is_unique })
        })
        .await?
    }

    /// How many keys of a link have a partner, from a cache where it can be. None for a composite key.
    pub async fn measure_link(&self, link: &Link, request: &Request) -> Result<Option<Overlap>> {
        let ends = link.from.column_refs().chain(link.to.column_refs());
        let Some((from, to)) = ends.collect_tuple() else { return Ok(None) };
        let (referring, referred) = (self.table(&from.table).await?, self.table(&to.table).await?);
        let state = (self.state_of(&referring), self.state_of(&referred));
        let key = CacheKey::new(&("overlap", self.name(), link), &state);
        if let Some(known) = self.cache.get(&key, MAX_AGE) {
            return Ok(Some(known));
        }
        let measured = self.measure_declared(&from, &to, &link.normalize, request).await?;
        self.cache.put(&key, &measured);
        Ok(Some(measured))
    }

    pub(crate) async fn measure_declared(
        &self,
        from: &ColumnRef,
        to: &ColumnRef,
        chain: &[PluginUse],
        request: &Request,
    ) -> Result<Overlap> {
        let [(from, _), (to, _)] = self.read_both(from, to, request).await?;
        let (plugins, chain) = (self.plugins().clone(), chain.to_vec());
        blocking(move || overlap(&from, &to, &chain, &plugins)).await?
    }

    async fn read_both(
        &self,
        from: &ColumnRef,
        to: &ColumnRef,
        request: &Request,
    ) -> Result<[(Keys, bool); 2]> {
        let referring = self.read_keys(from, MOST_REFERRING_ROWS, request);
        Ok(tokio::try_join!(referring, self.read_keys(to, MOST_KEYS, request))?.into())
    }

    /// Also says whether no key repeats.
    async fn read_keys(&self, column: &ColumnRef, most_rows: u64, request: &Request) -> Result<(Keys, bool)> {
        let table = self.table(&column.table).await?;
        let path: Vec<String> = column.column.split('.').map(str::to_owned).collect();
        let name = key_column(&table, &path)?;
        let outer = table.column(&name).map_or_else(|| table.require_column(&path[0]), Ok)?;
        let sample = self.sample_of(&table, vec![outer.clone()], most_rows, request).await?;
        blocking(move || {
            let sample = sample.with_listed_fields();
            let cells = sample.column(&name).into_iter().flat_map(|column| &column.cells);
            let all = cells.flat_map(keys_in).collect_vec();
            let (count, keys) = (all.len(), Keys::new(all.into_iter(), sample.share_of(&table)));
            let is_unique = keys.len() == count;
            (keys, is_unique)
        })
        .await
    }
}
