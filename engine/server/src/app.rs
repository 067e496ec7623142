//! What the requests of one server share.

use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use quern_runtime::Quern;
use tokio_util::sync::CancellationToken;

use crate::access::Gate;
use crate::admission::Admission;
use crate::metrics::Metrics;

pub(crate) struct App {
    pub(crate) quern: Quern,
    pub(crate) gate: Gate,
    pub(crate) admission: Admission,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) openapi: OnceLock<Bytes>,
    /// Cancels every request and stream that is left when the server stops.
    pub(crate) stopped: CancellationToken,
}

impl App {
    pub(crate) fn new(quern: Quern, listens_on_loopback: bool) -> Arc<Self> {
        Arc::new(Self {
            quern,
            gate: Gate::new(listens_on_loopback),
            admission: Admission::default(),
            metrics: Arc::new(Metrics::new()),
            openapi: OnceLock::new(),
            stopped: CancellationToken::new(),
        })
    }
}
