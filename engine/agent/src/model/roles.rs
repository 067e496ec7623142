//! Which model serves which role.

use std::sync::Arc;

use quern_config::models::{BudgetSettings, ModelMode, ModelSettings, ModelsSettings};
use quern_core::{Error, ErrorCode, Result};
use strum::{Display, IntoStaticStr};

use super::Model;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Role {
    Intent,
    Plan,
    Agent,
    Rows,
    Synthesis,
    /// `quern check`, which calls every model.
    Check,
}

#[derive(Default)]
pub(crate) struct Models {
    /// By their keys under `models`.
    pub configured: Vec<Arc<Model>>,
    mode: Option<ModelMode>,
    pub budget: BudgetSettings,
}

impl Models {
    /// An unchanged model keeps its connections and what was learned of its provider.
    pub(crate) fn new(
        settings: Option<&ModelsSettings>,
        previous: Option<&Self>,
    ) -> Result<Self, Vec<Error>> {
        let Some(settings) = settings else { return Ok(Self::default()) };
        let keyed: [(&'static str, &Option<ModelSettings>); 6] = [
            ("default", &settings.default),
            ("intent", &settings.intent),
            ("plan", &settings.plan),
            ("agent", &settings.agent),
            ("rows", &settings.rows),
            ("synthesis", &settings.synthesis),
        ];
        let (mut configured, mut errors) = (Vec::new(), Vec::new());
        for (key, wanted) in keyed {
            let Some(wanted) = wanted else { continue };
            let kept =
                previous.and_then(|models| models.by_key(key)).filter(|model| model.settings == *wanted);
            match kept.cloned().map_or_else(|| Model::new(key, wanted.clone()).map(Arc::new), Ok) {
                Ok(model) => configured.push(model),
                Err(error) => errors.push(error),
            }
        }
        if errors.is_empty() {
            Ok(Self { configured, mode: settings.mode, budget: settings.budget })
        } else {
            Err(errors)
        }
    }

    pub(crate) fn get(&self, role: Role) -> Option<&Model> {
        self.by_key(role.into()).or_else(|| self.by_key("default")).map(Arc::as_ref)
    }

    pub(crate) fn require(&self, role: Role) -> Result<&Model> {
        self.get(role).ok_or_else(|| {
            Error::new(ErrorCode::NoModel, format!("no model is configured for the role `{role}`"))
                .with_hint("add `models.default` to tools.yaml, or set QUERN_MODEL_URL and QUERN_MODEL")
        })
    }

    /// What `auto` does after the planner, if there is a model to do it with.
    pub(crate) fn automatic_mode(&self) -> Option<ModelMode> {
        match (self.get(Role::Plan), self.get(Role::Agent)) {
            (None, None) => None,
            _ if self.mode.is_some() => self.mode,
            (Some(_), None) => Some(ModelMode::Hybrid),
            (Some(_), Some(agent)) if agent.is_local() && self.by_key("agent").is_none() => {
                Some(ModelMode::Hybrid)
            }
            (_, Some(_)) => Some(ModelMode::Agent),
        }
    }

    fn by_key(&self, key: &str) -> Option<&Arc<Model>> {
        self.configured.iter().find(|model| model.key == key)
    }
}
