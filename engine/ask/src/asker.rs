//! What questions need of a snapshot.

use std::sync::Arc;

use quern_dataset::Dataset;
use quern_planner::{Languages, Weights};
use quern_service::Service;

use crate::planning::{Memory, PlanHandling, Planner};

/// Cheap to clone.
#[derive(Clone)]
pub struct Asker {
    pub service: Arc<Service>,
    pub(crate) languages: Languages,
    pub weights: Weights,
    memory: Arc<Memory>,
}

impl Asker {
    /// Takes over the values that `previous` has read.
    pub fn new(service: Service, languages: Languages, weights: Weights, previous: Option<&Self>) -> Self {
        let memory = previous.map(|old| old.memory.clone()).unwrap_or_default();
        Self { service: Arc::new(service), languages, weights, memory }
    }

    pub fn planner<'a>(&'a self, dataset: &'a Arc<Dataset>, handling: PlanHandling<'a>) -> Planner<'a> {
        let Self { service, languages, weights, memory } = self;
        let answer_from = service.settings.planner.answer_from;
        Planner { dataset, engine: &service.engine, languages, weights, memory, handling, answer_from }
    }
}
