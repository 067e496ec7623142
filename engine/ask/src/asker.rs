//! What questions need of a snapshot.

use std::sync::Arc;

use quern_dataset::Dataset;
use quern_planner::Languages;
use quern_service::Service;

use crate::planning::{PlanHandling, Planner, Samples};

/// Cheap to clone.
#[derive(Clone)]
pub struct Asker {
    pub service: Arc<Service>,
    pub(crate) languages: Languages,
    samples: Arc<Samples>,
}

impl Asker {
    /// Takes over the values that `previous` has sampled.
    pub fn new(service: Service, languages: Languages, previous: Option<&Self>) -> Self {
        let samples = previous.map(|old| old.samples.clone()).unwrap_or_default();
        Self { service: Arc::new(service), languages, samples }
    }

    pub fn planner<'a>(&'a self, dataset: &'a Arc<Dataset>, handling: PlanHandling<'a>) -> Planner<'a> {
        let Self { service, languages, samples } = self;
        Planner { dataset, engine: &service.engine, languages, samples, handling }
    }
}
