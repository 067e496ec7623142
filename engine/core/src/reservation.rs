//! The memory that one request holds outside DuckDB: its body, its rows and its reply.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OwnedSemaphorePermit;

/// One permit for each KiB. The last clone gives them back.
#[derive(Clone, Debug, Default)]
pub struct Reservation(Arc<Mutex<Vec<OwnedSemaphorePermit>>>);

impl Reservation {
    pub fn kib(&self) -> u64 {
        self.0.lock().iter().map(|permit| permit.num_permits() as u64).sum()
    }

    pub fn add(&self, permit: OwnedSemaphorePermit) {
        self.0.lock().push(permit);
    }

    pub fn shrink_to(&self, bytes: u64) {
        let mut wanted = bytes.div_ceil(1024) as usize;
        for permit in self.0.lock().iter_mut() {
            let kept = wanted.min(permit.num_permits());
            drop(permit.split(permit.num_permits() - kept));
            wanted -= kept;
        }
    }
}
