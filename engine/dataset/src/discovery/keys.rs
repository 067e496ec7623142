//! The keys of one column, and how many of another's they include under each normaliser.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use arrow::array::{Array, StringArray};
use itertools::Itertools;
use quern_config::PluginUse;
use quern_core::Result;
use quern_host::{Kind, Plugins};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// Before a normaliser is run over a whole column, this many referring keys show whether it can help.
const PROBED_KEYS: usize = 64;
pub(crate) const LONGEST_CHAIN: usize = 2;

/// How many distinct keys of a referring column have a partner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Overlap {
    pub normalize: Vec<PluginUse>,
    /// Distinct keys sampled from the referring column.
    pub keys: u64,
    pub matched: u64,
    /// Distinct keys read from the referred column.
    pub referred_keys: u64,
    /// Referred keys that the normalisers merged with another.
    pub collisions: u64,
    /// The share of the referred column that was read; below 1 only for a very large one.
    pub referred_share_read: f64,
    /// A few referring keys with no partner.
    pub unmatched: Vec<String>,
}

impl Overlap {
    /// The share of referring keys with a partner, scaled up where the referred column was read in part.
    pub fn share(&self) -> f64 {
        (self.matched as f64 / self.keys.max(1) as f64 / self.referred_share_read).min(1.0)
    }

    pub fn normalizer_names(&self) -> Vec<&str> {
        self.normalize.iter().map(|step| step.plugin.as_str()).collect()
    }
}

/// A cell as the text by which keys are compared.
pub(crate) fn key_text(cell: &Json) -> Option<String> {
    match cell {
        Json::Null => None,
        Json::String(text) => Some(text.clone()).filter(|text| !text.trim().is_empty()),
        Json::Number(number) if number.is_f64() => number.as_f64().map(|number| number.to_string()),
        other => Some(other.to_string()),
    }
}

/// A column's distinct keys, with each normalised form made at most once.
pub(crate) struct Keys {
    raw: StringArray,
    pub(crate) share_read: f64,
    forms: RefCell<HashMap<Vec<PluginUse>, Arc<NormalForm>>>,
}

pub(crate) struct NormalForm {
    /// One for each raw key.
    keys: StringArray,
    set: HashSet<Box<str>>,
}

impl NormalForm {
    fn new(keys: StringArray) -> Self {
        Self { set: keys.iter().flatten().map(Box::from).collect(), keys }
    }

    pub(crate) fn contains(&self, key: &str) -> bool {
        self.set.contains(key)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.set.iter().map(AsRef::as_ref)
    }
}

impl Keys {
    pub(crate) fn new(keys: impl Iterator<Item = String>, share_read: f64) -> Self {
        let raw = StringArray::from_iter_values(keys.unique().collect_vec());
        Self { raw, share_read, forms: RefCell::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.raw.len()
    }

    pub(crate) fn raw(&self) -> impl Iterator<Item = &str> {
        self.raw.iter().flatten()
    }

    pub(crate) fn form(&self, chain: &[PluginUse], plugins: &Plugins) -> Result<Arc<NormalForm>> {
        if let Some(known) = self.forms.borrow().get(chain) {
            return Ok(known.clone());
        }
        let form = match chain.split_last() {
            None => Arc::new(NormalForm::new(self.raw.clone())),
            Some((last, earlier)) => {
                let before = self.form(earlier, plugins)?;
                let after = plugins.normalize(std::slice::from_ref(last), &before.keys)?;
                if after == before.keys { before } else { Arc::new(NormalForm::new(after)) }
            }
        };
        self.forms.borrow_mut().insert(chain.to_vec(), form.clone());
        Ok(form)
    }

    fn probe(&self) -> Self {
        Self::new(self.raw().step_by(self.len() / PROBED_KEYS + 1).map(str::to_owned), 1.0)
    }
}

/// Measures pairs of columns under the installed normalisers.
pub(crate) struct KeyMatcher<'a> {
    pub(crate) plugins: &'a Plugins,
    normalizers: Vec<PluginUse>,
}

/// A column's keys, with a few of them kept apart for cheap trials.
pub(crate) struct KeyColumn {
    pub(crate) all: Keys,
    probe: Keys,
}

impl From<Keys> for KeyColumn {
    fn from(all: Keys) -> Self {
        Self { probe: all.probe(), all }
    }
}

impl<'a> KeyMatcher<'a> {
    /// Leaves out the normalisers that cannot run without options.
    pub(crate) fn new(plugins: &'a Plugins) -> Self {
        let installed = plugins.names_of(Kind::Normalizer).into_iter().map(PluginUse::named);
        let normalizers = installed.filter(|it| plugins.validate(it, Kind::Normalizer).is_ok()).collect();
        Self { plugins, normalizers }
    }

    /// The overlap under the shortest chain of normalisers that matches the most keys and merges none.
    pub(crate) fn best(&self, from: &KeyColumn, to: &KeyColumn, longest_chain: usize) -> Result<Overlap> {
        let mut best = overlap(&from.all, &to.all, &[], self.plugins)?;
        let mut chains: Vec<Vec<PluginUse>> = vec![Vec::new()];
        for _ in 0..longest_chain {
            if best.matched == best.keys {
                break;
            }
            let longer = chains.iter().cartesian_product(&self.normalizers);
            chains = longer
                .map(|(chain, next)| chain.iter().chain([next]).cloned().collect_vec())
                .filter(|chain| self.changes(from, chain) || self.changes(to, chain))
                .collect();
            for chain in &chains {
                // A plugin that fails on these keys is no candidate for them.
                if !self.trial(from, to, chain).is_ok_and(|probed| probed.matched > 0) {
                    continue;
                }
                let Ok(tried) = overlap(&from.all, &to.all, chain, self.plugins) else { continue };
                let is_gentler = tried.matched == best.matched
                    && tried.normalize.len() == best.normalize.len()
                    && self.rewriting(from, chain) < self.rewriting(from, &best.normalize);
                if tried.collisions == 0 && (tried.matched > best.matched || is_gentler) {
                    best = tried;
                }
            }
        }
        Ok(best)
    }

    /// Whether half of a few keys match, as stored or under one normaliser. Most pairs end here.
    pub(crate) fn is_promising(&self, from: &KeyColumn, to: &KeyColumn) -> bool {
        let chains = self.normalizers.iter().map(std::slice::from_ref);
        let changing = chains.filter(|chain| self.changes(from, chain) || self.changes(to, chain));
        let mut chains = [&[][..]].into_iter().chain(changing);
        chains.any(|chain| self.trial(from, to, chain).is_ok_and(|probed| probed.share() >= 0.5))
    }

    /// Tries a few keys only, unless they could all miss because only a part of `to` was read.
    fn trial(&self, from: &KeyColumn, to: &KeyColumn, chain: &[PluginUse]) -> Result<Overlap> {
        let tried = if to.all.share_read < 1.0 { &from.all } else { &from.probe };
        overlap(tried, &to.all, chain, self.plugins)
    }

    /// Whether the chain's last step changes some keys and keeps most.
    fn changes(&self, column: &KeyColumn, chain: &[PluginUse]) -> bool {
        let form = |chain| column.probe.form(chain, self.plugins);
        let (Ok(before), Ok(after)) = (form(&chain[..chain.len() - 1]), form(chain)) else { return false };
        !Arc::ptr_eq(&before, &after) && after.keys.null_count() * 2 <= after.keys.len()
    }

    /// How much of the keys a chain alters. Of two that work, the one that does less is the safer.
    fn rewriting(&self, column: &KeyColumn, chain: &[PluginUse]) -> usize {
        let Ok(form) = column.probe.form(chain, self.plugins) else { return usize::MAX };
        let pairs = column.probe.raw().zip(&form.keys);
        pairs.map(|(raw, key)| strsim::levenshtein(raw, key.unwrap_or_default())).sum()
    }
}

pub(crate) fn overlap(from: &Keys, to: &Keys, chain: &[PluginUse], plugins: &Plugins) -> Result<Overlap> {
    let (referring, referred) = (from.form(chain, plugins)?, to.form(chain, plugins)?);
    let pairs = from.raw().zip(&referring.keys);
    let unmatched = pairs.filter(|(_, key)| !key.is_some_and(|key| referred.contains(key)));
    let unmatched: Vec<&str> = unmatched.map(|(raw, _)| raw).collect();
    Ok(Overlap {
        normalize: chain.to_vec(),
        keys: from.len() as u64,
        matched: (from.len() - unmatched.len()) as u64,
        referred_keys: to.len() as u64,
        collisions: (to.len() - referred.keys.null_count() - referred.set.len()) as u64,
        referred_share_read: to.share_read,
        unmatched: unmatched.into_iter().take(3).map(str::to_owned).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_normaliser_is_found_against_a_small_part_of_a_large_column() {
        let referring = Keys::new((0..6400).map(|number| format!("ref_{number}")), 1.0).into();
        // None of these is among the probed keys, which are every 101st.
        let referred = Keys::new((1..=32).map(|number| format!("id_{number}")), 0.005).into();
        let plugins = Plugins::builtin();
        let matcher = KeyMatcher { plugins: &plugins, normalizers: vec![PluginUse::named("strip-prefix")] };
        assert!(matcher.is_promising(&referring, &referred));
        let best = matcher.best(&referring, &referred, 1).unwrap();
        assert_eq!((best.normalizer_names(), best.share()), (vec!["strip-prefix"], 1.0));
    }
}
