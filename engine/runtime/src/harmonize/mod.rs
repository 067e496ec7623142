//! Uploads, observations and the harmonizer's routes.

pub mod questions;
pub mod uploads;

use std::sync::Arc;

use quern_ask::Asker;
use quern_service::Service;

#[derive(Clone)]
pub struct Harmonizer {
    asker: Asker,
    service: Arc<Service>,
}

impl From<Asker> for Harmonizer {
    fn from(asker: Asker) -> Self {
        Self { service: asker.service.clone(), asker }
    }
}
