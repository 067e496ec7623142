//! The format of `kb/weights.yaml`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use ahash::AHashMap;
use itertools::Itertools;
use quern_config::{Position, Problem, Problems, Project, yaml};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::Feature;

const VERSION: u32 = 1;
const BUILT_IN: &str = include_str!("../../../../kb/weights.yaml");

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WeightsFile {
    version: u32,
    /// The questions that the weights were fitted on, with their credit.
    #[serde(default)]
    fitted_on: Vec<String>,
    #[serde(default)]
    weights: BTreeMap<String, BTreeMap<String, f64>>,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Weights {
    by_group: Arc<AHashMap<String, AHashMap<String, f64>>>,
    fitted_on: Arc<[String]>,
}

impl Weights {
    /// Within a project's `kb` folder.
    pub const FILE: &str = "weights.yaml";

    pub fn builtin() -> Self {
        static BUILT: LazyLock<Weights> = LazyLock::new(|| {
            Weights::read(BUILT_IN, Weights::FILE).expect("a test reads the built-in weights")
        });
        BUILT.clone()
    }

    /// Each cost at its group's default, and all else at zero.
    pub fn unfitted() -> Self {
        Self { by_group: Arc::default(), fitted_on: Arc::default() }
    }

    /// The project's file replaces the built-in weights.
    pub fn load(project: &Project) -> Result<Self, Problems> {
        let path = project.kb_dir().join(Self::FILE);
        if !path.exists() {
            return Ok(Self::builtin());
        }
        let shown = project.display(&path);
        Self::read(&yaml::read_text(&path, &shown)?, &shown)
    }

    pub fn read(text: &str, shown: &str) -> Result<Self, Problems> {
        let file: WeightsFile = yaml::from_text(text, shown)?;
        if file.version != VERSION {
            let message = format!("this release reads weights of version {VERSION}");
            let hint = "run `quern fit` again, or delete the file to use the built-in weights";
            return Err(Problem::new(Position::of_file(shown), message).with_hint(hint).into());
        }
        let groups = file.weights.into_iter().map(|(group, names)| (group, names.into_iter().collect()));
        Ok(Self { by_group: Arc::new(groups.collect()), fitted_on: file.fitted_on.into() })
    }

    pub fn crediting(self, sources: impl IntoIterator<Item = String>) -> Self {
        Self { fitted_on: self.fitted_on.iter().cloned().chain(sources).unique().collect(), ..self }
    }

    pub fn to_yaml(&self) -> String {
        let mut text = format!(
            "# What each feature adds to a reading's score. `quern fit` writes this file.\nversion: {VERSION}\n"
        );
        let sources = self.fitted_on.iter().map(|source| format!("\n  - {}", json!(source))).join("");
        let _ = writeln!(text, "fitted_on:{}", if sources.is_empty() { " []" } else { &sources });
        text.push_str(if self.by_group.is_empty() { "weights: {}\n" } else { "weights:\n" });
        for (group, names) in self.by_group.iter().sorted_by_key(|(group, _)| *group) {
            let each = names.iter().sorted_by_key(|(name, _)| *name);
            let each = each.map(|(name, weight)| format!("{}: {weight:.2}", json!(name))).collect_vec();
            let lines = each.chunks(4).map(|line| line.join(", ")).join(",\n    ");
            let _ = writeln!(text, "  {}: {{\n    {lines} }}", json!(group));
        }
        text
    }

    pub(crate) fn of(&self, feature: Feature) -> f64 {
        let fitted = self.by_group.get(feature.0).and_then(|names| names.get(feature.1));
        fitted.copied().unwrap_or_else(|| feature.prior())
    }

    pub fn score(&self, features: &[Feature]) -> f64 {
        features.iter().map(|feature| self.of(*feature)).sum()
    }

    /// Rounded as the file has them. One that stayed near its default is left out, to keep the file small.
    pub(super) fn with(&self, fitted: impl IntoIterator<Item = (Feature, f64)>) -> Self {
        let mut by_group = (*self.by_group).clone();
        for (feature, weight) in fitted {
            let names = by_group.entry(feature.0.to_owned()).or_default();
            match (weight - feature.prior()).abs() < 0.03 {
                true => names.remove(feature.1),
                false => names.insert(feature.1.to_owned(), (weight * 100.0).round() / 100.0),
            };
        }
        by_group.retain(|_, names| !names.is_empty());
        Self { by_group: Arc::new(by_group), ..self.clone() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn weights_are_read_as_they_were_written(values in prop::collection::vec(-9.0..9.0, 0..7), credit in "[ -~é]{0,20}") {
            let features = ["no", "a, b: c", "#", "null", "1", "x"].map(|name| Feature("on: it", name));
            let written = Weights::unfitted().with(features.into_iter().zip(values)).crediting([credit]);
            let read = Weights::read(&written.to_yaml(), "weights.yaml").unwrap();
            prop_assert_eq!(&read.fitted_on, &written.fitted_on);
            prop_assert_eq!(features.map(|it| read.of(it)), features.map(|it| written.of(it)));
        }
    }
}
