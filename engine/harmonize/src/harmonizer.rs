//! What harmonising needs of a snapshot.

use std::sync::Arc;

use parking_lot::Mutex;
use quern_ask::Asker;
use quern_config::files::ReadSettings;
use quern_service::Service;
use quern_sheets::Workbook;

/// An upload's id, and the settings that it was read with.
type ParseKey = (String, ReadSettings);

/// Cheap to clone.
#[derive(Clone)]
pub struct Harmonizer {
    pub(crate) asker: Asker,
    pub(crate) service: Arc<Service>,
    /// Paging through a sheet and editing its mapping would otherwise parse the file at every step.
    pub(crate) last_parsed: Arc<Mutex<Option<(ParseKey, Workbook)>>>,
}

impl From<Asker> for Harmonizer {
    fn from(asker: Asker) -> Self {
        Self { service: asker.service.clone(), asker, last_parsed: Arc::default() }
    }
}
