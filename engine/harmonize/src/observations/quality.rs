//! Normalises observations, and flags those that are empty, implausible or there twice.

use std::sync::Arc;

use ahash::AHashMap;
use indexmap::IndexMap;
use quern_core::Result;

use super::observation::{Circumstances, Observation, QualityFlag};
use crate::catalogs::Vocabulary;

/// Converts each measure and unit in one batch, and sets the flags that depend on the value.
pub(super) fn normalize(observations: &mut [Observation], vocabulary: &Vocabulary<'_>) -> Result<()> {
    let mut groups: IndexMap<_, Vec<usize>> = IndexMap::new();
    for (at, observation) in observations.iter_mut().enumerate() {
        observation.flag_if(observation.value.is_none(), QualityFlag::MissingMeasureValue);
        groups.entry((Arc::clone(&observation.variable), observation.unit.clone())).or_default().push(at);
    }
    for ((variable, unit), members) in groups {
        let measure = vocabulary.catalog.measures.get(&*variable);
        let convertible =
            measure.zip(unit.as_deref()).filter(|(_, unit)| vocabulary.converts(unit, &variable));
        let Some((measure, unit)) = convertible else {
            members.iter().for_each(|at| {
                observations[*at].flag_if(unit.is_none() || measure.is_some(), QualityFlag::MissingUnit)
            });
            continue;
        };
        let values: Vec<f64> = members.iter().map(|at| observations[*at].value.unwrap_or_default()).collect();
        let values =
            if unit == measure.unit { values } else { vocabulary.convert(&values, unit, &measure.unit)? };
        let target: Arc<str> = measure.unit.as_str().into();
        for (at, value) in members.into_iter().zip(values) {
            let observation = &mut observations[at];
            // Six places, or six digits of a smaller value.
            let value = rounded(value, (5.0 - value.abs().log10().floor()).clamp(6.0, 300.0) as i32);
            observation.normalized_value = observation.value.map(|_| value).filter(|value| value.is_finite());
            observation.normalized_unit = Some(Arc::clone(&target));
            let is_implausible =
                measure.min.is_some_and(|min| value < min) || measure.max.is_some_and(|max| value > max);
            observation.flag_if(observation.value.is_some() && is_implausible, QualityFlag::OutlierCandidate);
        }
    }
    Ok(())
}

pub(super) fn rounded(value: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    // Beyond this, a double has no digits left to round.
    if value.abs() * scale < 9e15 { (value * scale).round() / scale } else { value }
}

/// Every member of a group with one sheet, time, variable and set of dimensions.
pub(super) fn flag_duplicates(observations: &mut [Observation]) {
    let hasher = ahash::RandomState::new();
    let key = |observation: &Observation| {
        let Circumstances { date, year, dimensions, other_dimensions, .. } = &*observation.circumstances;
        let described = dimensions
            .iter()
            .chain(other_dimensions)
            .fold(0_u64, |sum, pair| sum.wrapping_add(hasher.hash_one(pair)));
        hasher.hash_one((&observation.origin.sheet, date, year, &observation.variable, described))
    };
    let keys: Vec<u64> = observations.iter().map(key).collect();
    let mut counts: AHashMap<u64, u32> = AHashMap::with_capacity(keys.len());
    keys.iter().for_each(|key| *counts.entry(*key).or_default() += 1);
    for (observation, key) in observations.iter_mut().zip(keys) {
        observation.flag_if(counts[&key] > 1, QualityFlag::DuplicateCandidate);
    }
}
