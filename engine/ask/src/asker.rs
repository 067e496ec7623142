//! What questions need of a snapshot.

use std::sync::Arc;

use quern_core::{Request, Result, Scope};
use quern_dataset::Dataset;
use quern_planner::{Languages, Weights};
use quern_service::Service;

use crate::planning::{Memory, PlanHandling, Planner};

const MOST_EXAMPLES: usize = 6;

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

    /// Only questions that the planner understands with no model are offered.
    pub async fn example_questions(&self, dataset: Option<&str>, request: &Request) -> Result<Vec<String>> {
        request.caller.require(Scope::Query)?;
        let dataset = self.service.served(dataset, &request.caller).await?;
        self.planner(dataset, PlanHandling::UNRUN).suggest(MOST_EXAMPLES, &request.untraced()).await
    }
}
